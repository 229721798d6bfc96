//! VMD and VPD files at play: curves, bones, IK, physics, cameras, and other formats' bodies.

use std::io::Cursor;
use std::path::Path;

use glam::{Quat, Vec3};

use crate::harness::{Folder, Picture, ROOT};
use crate::mmd_builder::{
    Bytes, LINEAR_CURVE, NO_ROTATION, Pmx, Vmd, axis_rotation, dance, dancer,
};
use crate::mmd_models::{POSE, pmd_leg, rewritten};
use crate::script_probe::{Probe, read_position};

const UNIT: f32 = 0.08;
const PLAY: &str = "local clip = model:play('m.vmd', { loop = false })";

/// Each file is round-tripped through an independent reader and writer, as far as those support the
/// format.
fn probe(model: &Pmx, motion: &Vmd) -> Probe {
    let (probe, mut bytes) = (Probe::of("m.pmx", &rewritten(&model.bytes())), Vec::new());
    let read = vmd_parser::vmd_read(&mut Cursor::new(motion.bytes())).unwrap();
    vmd_parser::vmd_write(&mut bytes, &read).unwrap();
    assert_eq!(bytes.len() + 8 + 30 * motion.switches.len(), motion.bytes().len());
    probe.folder.write("m.vmd", [&bytes[..], &motion.bytes()[bytes.len()..]].concat());
    probe
}

fn at(probe: &Probe, time: f64, node: &str) -> Vec3 {
    probe.at(time, &(PLAY.to_owned() + &read_position(node)))
}

#[track_caller]
fn expect_near(found: Vec3, expected: Vec3, slack: f32) {
    assert!(found.distance(expected) < slack, "{found}, not {expected}");
}

#[test]
fn each_lane_arrives_by_its_own_curve_and_axes_are_mirrored() {
    let mut file = Pmx::default();
    file.bone("とても長い骨の名前です", [0.0, 10.0, 0.0], -1);
    file.bone("先", [0.0, 10.0, -10.0], 0);
    // With x1 = 0 and x2 = 127, x is a half at s = 0.5, where y is (3 y1 + 3 y2 + 1) / 8.
    let curves = [LINEAR_CURVE, [0, 0, 127, 0], [0, 127, 127, 127], [0, 0, 127, 0]];
    let name = "とても長い骨の名前です";
    let motion = Vmd::default().curved(name, 60, [8.0; 3], axis_rotation(1, 80.0), curves).curved(
        name,
        0,
        [0.0; 3],
        NO_ROTATION,
        [[127, 0, 0, 127]; 4],
    );
    let probe = Probe::of("m.pmx", &file.bytes());
    probe.folder.write("m.vmd", motion.bytes());
    let root = Vec3::new(4.0, 11.0, -7.0) * UNIT;
    expect_near(at(&probe, 1.0, name), root, 1e-4);
    expect_near(
        at(&probe, 1.0, "先"),
        root + Quat::from_rotation_y(-10_f32.to_radians()) * Vec3::Z * 0.8,
        1e-4,
    );
}

#[test]
fn appends_follow_their_layers_and_a_fixed_axis_drops_the_swing() {
    let append = |source, ratio| Bytes::default().short(source).floats([ratio]);
    let mut file = Pmx::default();
    // The first bone inherits from a later bone that inherits from a third, which is correct only
    // if deform layers are respected.
    file.bone_with("孫", [0.0; 3], -1, (1, 0x100), append(2, -1.0));
    file.bone("元", [0.0; 3], -1);
    file.bone_with("子", [0.0; 3], -1, (0, 0x300), append(1, 0.5));
    file.bone_with("捩", [0.0; 3], -1, (0, 0x400), Bytes::default().floats([0.0, 0.0, 1.0]));
    for (parent, name) in [(0, "a"), (2, "b"), (3, "c")] {
        file.bone(name, [12.5, 0.0, 0.0], parent);
    }
    let askew = Quat::from_array(axis_rotation(1, 30.0)) * Quat::from_array(axis_rotation(2, 90.0));
    let motion = Vmd::default().key("元", 0, [0.0, 5.0, 0.0], axis_rotation(2, 60.0)).key(
        "捩",
        0,
        [0.0; 3],
        askew.into(),
    );
    let probe = probe(&file, &motion);
    let turned = |degrees: f32| Quat::from_rotation_z(degrees.to_radians()) * Vec3::X;
    for (node, expected) in
        [("a", turned(-30.0)), ("b", turned(30.0) + Vec3::Y * 0.2), ("c", Vec3::Y)]
    {
        expect_near(at(&probe, 0.0, node), expected, 1e-4);
    }
}

#[test]
fn a_raised_goal_bends_the_knee_forwards_until_the_motion_switches_ik_off() {
    let motion = Vmd::default()
        .key("左足ＩＫ", 0, [0.0, 4.0, 0.0], NO_ROTATION)
        .switch("左足ＩＫ", 30, false)
        .switch("左足ＩＫ", 0, true);
    let pmd = Probe::of("m.pmd", &pmd_leg());
    pmd.folder.write("m.vmd", motion.bytes());
    // Two bones of 5 units that span 6 make two triangles of 3, 4 and 5.
    expect_near(at(&pmd, 0.9, "左ひざ"), Vec3::new(0.0, 7.0, 4.0) * UNIT, 1e-3);
    expect_near(at(&pmd, 0.9, "左足首"), Vec3::Y * 4.0 * UNIT, 1e-3);
    let follower =
        pmd.at(0.9, &format!("{PLAY} return function() return model:node('連').rotation end"));
    expect_near(follower, Vec3::X * -(4_f32).atan2(3.0).to_degrees() / 2.0, 0.1);
    expect_near(at(&pmd, 1.0, "左足首"), Vec3::ZERO, 1e-5);

    let pmx = probe(&dancer(0, 0, 3), &motion);
    expect_near(at(&pmx, 0.9, "左足首"), Vec3::new(0.9, 5.0, 0.0) * UNIT, 1e-3);
    assert!(at(&pmx, 0.9, "左ひざ").z > 3.5 * UNIT);
}

#[test]
fn a_dance_keeps_feet_planted_and_knees_forward_on_any_humanoid() {
    let ember = std::fs::read(Path::new(ROOT).join("assets/duel/ember.glb")).unwrap();
    for probe in [Probe::of("m.pmx", &dancer(0, 0, 3).bytes()), Probe::of("m.glb", &ember)] {
        probe.folder.write("m.vmd", dance().bytes());
        let [standing, squatting] = [1.0, 50.0 / 30.0].map(|time| {
            ["leftFoot", "leftLowerLeg", "leftUpperLeg"].map(|bone| at(&probe, time, bone))
        });
        let (rest, size) = (
            probe.at(0.0, &read_position("leftFoot")),
            probe.at(0.0, &read_position("leftUpperLeg")).y / 0.86,
        );
        expect_near(standing[0], rest + Vec3::Z * 3.0 * UNIT * size, 3e-3);
        expect_near(squatting[0], standing[0], 3e-3);
        assert!(
            squatting[1].z > squatting[0].z + 0.2 && squatting[2].y < standing[2].y - 0.3 * size,
            "{squatting:?}"
        );
    }
}

#[test]
fn a_humanoid_clip_plays_on_a_pmx_with_its_ik_off() {
    let ember = std::fs::read(Path::new(ROOT).join("assets/duel/ember.glb")).unwrap();
    let (doll, own) = (Probe::of("m.pmx", &dancer(0, 0, 3).bytes()), Probe::of("m.glb", &ember));
    doll.folder.write("m.glb", &ember);
    for ends in [
        ["leftUpperLeg", "leftLowerLeg"],
        ["rightLowerLeg", "rightFoot"],
        ["leftLowerArm", "leftHand"],
    ] {
        let [found, expected] = [&doll, &own].map(|probe| {
            let [from, to] = ends.map(|bone| {
                probe.at(
                    0.3,
                    &("model:play('m.glb', { clip = 'idle' })".to_owned() + &read_position(bone)),
                )
            });
            (to - from).normalize()
        });
        expect_near(found, expected, 0.15);
    }
    let hand = doll.at(0.0, &("model:play 'idle'".to_owned() + &read_position("leftHand")));
    assert!(hand.x < 0.3 && hand.y < 0.95, "{hand}");
}

#[test]
fn a_face_plays_over_a_body_and_a_pose_is_a_clip() {
    let probe = probe(&dancer(0, 0, 3), &dance());
    let mut face = Vmd::default().key("センター", 0, [0.0; 3], NO_ROTATION);
    face.morphs = [(0, 0.0), (60, 1.0)]
        .map(|(frame, weight)| Bytes::default().name("まばたき", 15).word(frame).floats([weight]))
        .into();
    probe.folder.write("face.vmd", face.bytes());
    let read = "return function() local place = model:node('センター').world_position return { model:morph('まばたき').weight, place.y, place.z } end";
    probe.expect(
        1.0,
        &format!("{PLAY} model:play('face.vmd', {{ layer = 2 }}) {read}"),
        [0.5, 7.7 * UNIT, 3.0 * UNIT],
    );
    for bytes in
        [encoding_rs::SHIFT_JIS.encode(POSE).0.into_owned(), format!("\u{feff}{POSE}").into()]
    {
        probe.folder.write("pose.vpd", bytes);
        probe.expect(0.5, &format!("model:play 'pose.vpd' {read}"), [0.5, 6.0 * UNIT, -3.0 * UNIT]);
    }
    probe.folder.write("pose.vpd", POSE.replace("-2.0", "x"));
    probe.expect_error("model:play 'pose.vpd'", "'pose.vpd': line 7: there should be 3 numbers");
}

pub fn camera_key(frame: usize, distance: f32, yaw: f32, fov: usize) -> Bytes {
    let record =
        Bytes::default().word(frame).floats([distance, 0.0, 10.0, 0.0, 0.0, yaw.to_radians(), 0.0]);
    record.raw([[20, 107, 20, 107]; 6].as_flattened()).word(fov).raw([0])
}

#[test]
fn a_camera_winds_and_cuts_and_a_light_turns() {
    let light = |frame, red| Bytes::default().word(frame).floats([red, 0.6, 0.6, 0.0, -1.0, 0.0]);
    let motion = Vmd {
        cameras: vec![
            camera_key(0, -50.0, 0.0, 20),
            camera_key(30, -50.0, 360.0, 40),
            camera_key(31, -25.0, 0.0, 60),
        ],
        lights: vec![light(0, 0.6), light(30, 0.0)],
        ..Vmd::default()
    };
    let probe = probe(&Pmx::default(), &motion);
    let stage = "local stage = ink.model { 'm.vmd' } stage:play(1, { loop = false }) local eye, sun = stage:camera(), stage:lights()[1]";
    let place = format!("{stage} return function() return eye.world_position end");
    probe.expect(0.25, &place, [4.0, 0.8, 0.0]);
    probe.expect(1.02, &place, [0.0, 0.8, 4.0]);
    probe.expect(31.0 / 30.0, &place, [0.0, 0.8, 2.0]);
    let read = "return function() local _ = eye.world_position return { eye.fov, sun.color.r, sun.parent.rotation.x } end";
    expect_near(probe.at(0.5, &format!("{stage} {read}")), Vec3::new(30.0, 0.75, -90.0), 0.05);
}

#[test]
fn the_command_line_plays_several_motions_with_one_warning() {
    let folder = Folder::new();
    folder.write("models/doll.pmx", dancer(1, 2, 8).bytes());
    let strays = dance()
        .key("尾", 0, [1.0; 3], NO_ROTATION)
        .key("耳", 0, [1.0; 3], NO_ROTATION)
        .key("羽", 0, [0.0; 3], NO_ROTATION);
    folder.write("dance.vmd", strays.bytes());
    folder.write(
        "camera.vmd",
        Vmd { cameras: vec![camera_key(0, -400.0, 0.0, 30)], ..Vmd::default() }.bytes(),
    );
    let draw = |more: &str| {
        let outcome = folder.run(&format!("render models/doll.pmx --motion dance.vmd {more} -o out.png --size 96x96 --aa off --validate"));
        assert_eq!(
            outcome
                .expect(0, &["'doll.pmx' lacks 2 of the bones", "尾, 耳"])
                .stderr
                .lines()
                .count(),
            1
        );
        Picture::open(&folder.path("out.png")).count_of(0xffbf99)
    };
    let (framed, far) = (draw(""), draw("--motion camera.vmd"));
    assert!(framed > 150 && (1..15).contains(&far), "{framed}, {far}");
    folder.run("check models/doll.pmx --motion gone.vmd").expect(2, &["gone.vmd", "no such file"]);
    folder.run("check --motion dance.vmd").expect(2, &["--motion is for a model"]);
}

/// A model with one strand of hair, whose head has bowed by `degrees` after a third of a second.
fn hair(degrees: f32) -> Probe {
    let motion = Vmd::default().key("頭", 0, [0.0; 3], NO_ROTATION).key(
        "頭",
        10,
        [0.0; 3],
        axis_rotation(2, degrees),
    );
    probe(
        &dancer(1, 3, 3),
        &motion.key("センター", 100, [0.0; 3], NO_ROTATION).key(
            "センター",
            101,
            [30.0, 0.0, 0.0],
            NO_ROTATION,
        ),
    )
}

const TIP: &str = "return function() return (model:node('髪先0_2').world_position - model:node('髪0_0').world_position) / model.scale.x end";
const HANGING: Vec3 = Vec3::new(0.0, -3.0 * UNIT, 0.0);

#[test]
fn hair_hangs_whatever_the_head_does_and_has_settled_at_frame_0() {
    let probe = hair(50.0);
    expect_near(probe.at(2.5, &format!("{PLAY} {TIP}")), HANGING, 0.01);
    expect_near(probe.at(0.0, &format!("{PLAY} clip.time = 1 {TIP}")), HANGING, 0.02);
    let stiff = probe.at(1.0, &format!("{PLAY} model.physics = false {TIP}"));
    expect_near(stiff, Quat::from_rotation_z(50_f32.to_radians()) * HANGING, 1e-4);
}

#[test]
fn hair_swings_alike_at_any_frame_rate_and_scale() {
    let mut probe = hair(50.0);
    let swinging = probe.at(0.3, &format!("{PLAY} {TIP}"));
    assert!(swinging.distance(HANGING) > 0.01, "{swinging}");
    assert_eq!(probe.at(0.3, &format!("{PLAY} {TIP}")), swinging);
    for scale in [0.01, 100.0] {
        expect_near(probe.at(0.3, &format!("{PLAY} model.scale = {scale} {TIP}")), swinging, 1e-3);
    }
    probe.fps = 144.0;
    expect_near(probe.at(0.3, &format!("{PLAY} {TIP}")), swinging, 1e-3);
}

#[test]
fn hair_stays_calm_through_a_teleport_and_a_seek_and_trails_a_walk() {
    let probe = hair(0.0);
    for jump in ["model:set { position = {50, 0, 0}, rotation = {0, 90, 0} }", "clip.time = 4"] {
        expect_near(
            probe.at(0.2, &format!("{PLAY} ink.after(0.1, function() {jump} end) {TIP}")),
            HANGING,
            0.005,
        );
    }
    let trailing = probe
        .at(0.2, &format!("{PLAY} function step(_, t) model.position = {{2 * t, 0, 0}} end {TIP}"));
    assert!(trailing.x < -0.05, "{trailing}");
}

#[test]
fn look_at_turns_the_eyes_and_wins_over_a_motion() {
    let (mut file, head) = (dancer(1, 1, 4), 5);
    let both = file.bone("両目", [0.0, 21.0, 0.0], head);
    for (name, x) in [("左目", 0.5), ("右目", -0.5)] {
        file.bone_with(
            name,
            [x, 18.75, 0.0],
            head,
            (0, 0x100),
            Bytes::default().short(both).floats([1.0]),
        );
    }
    let probe = Probe::of("m.pmx", &file.bytes());
    probe.folder.write(
        "aside.vmd",
        Vmd::default().key("両目", 0, [0.0; 3], axis_rotation(1, 20.0)).bytes(),
    );
    for (then, angles) in [
        ("model.look_at = {3, 1.5, 3}", [[0.0, 15.0, 0.0], [0.0, 10.0, 0.0]]),
        ("model.look_at = ink.group { position = {0, 9, 1} }", [[-10.0, 0.0, 0.0]; 2]),
        ("model:play 'aside.vmd' model.look_at = {0, 1.5, 3}", [[0.0; 3]; 2]),
    ] {
        for (eye, angles) in ["左目", "右目"].into_iter().zip(angles) {
            let body = format!("{then} return function() return model:node('{eye}').rotation end");
            probe.expect(0.0, &body, angles);
        }
    }
}

/// A strand, five units long, that hangs from a joint at this height.
fn pendulum(height: f32) -> Pmx {
    let mut file = Pmx::default();
    let root = file.bone("センター", [0.0; 3], -1);
    let hair = file.bone("髪", [0.0, height, 0.0], root);
    file.bone("先", [5.0, height, 0.0], hair);
    let bodies = [
        file.body(root, [-3.0, height, 0.0], [0.2, 0.0], 0),
        file.body(hair, [5.0, height, 0.0], [0.5, 0.0], 1),
    ];
    file.joint(bodies, [0.0, height, 0.0], 3.0);
    file
}

#[test]
fn a_key_switches_a_bones_physics_off_and_on_again() {
    let raised = axis_rotation(2, 90.0);
    let motion = Vmd::default().key("髪", 0, [0.0; 3], raised).without_physics().key(
        "髪",
        60,
        [0.0; 3],
        axis_rotation(2, 60.0),
    );
    let probe = Probe::of("m.pmx", &pendulum(10.0).bytes());
    probe.folder.write("m.vmd", motion.bytes());
    let along = 75_f32.to_radians();
    expect_near(
        at(&probe, 1.0, "先"),
        UNIT * Vec3::new(5.0 * along.cos(), 10.0 + 5.0 * along.sin(), 0.0),
        1e-3,
    );
    assert!(at(&probe, 6.0, "先").y < 6.0 * UNIT);
}

#[test]
fn hair_comes_to_rest_on_the_floor() {
    let tip = at(&probe(&pendulum(2.0), &Vmd::default()), 3.0, "先");
    assert!((tip.y / UNIT - 0.5).abs() < 0.1, "{tip}");
}

#[test]
fn visibility_keys_hide_the_model() {
    let switches = [(0, 1), (30, 0), (60, 1)]
        .map(|(frame, shows)| Bytes::default().word(frame).raw([shows]).word(0));
    let motion = Vmd { switches: switches.into(), ..Vmd::default() };
    let folder = Folder::new();
    folder.write("m.pmx", dancer(0, 0, 6).bytes());
    folder.write("m.vmd", motion.bytes());
    let scene = crate::gltf_builder::scene("m.pmx", PLAY);
    let shows = ["0.5", "1.5", "2.5"].map(|time| {
        folder.render(&scene, &format!("--time {time}")).count_of(0x0000ff) < 128 * 128
    });
    assert_eq!(shows, [true, false, true]);
}

#[test]
fn an_odd_mark_or_an_unfinished_tail_does_not_refuse_a_file() {
    let (folder, mut model) = (Folder::new(), dancer(1, 2, 6).bytes());
    model[3] = 0xa0;
    folder.write("m.pmx", &model);
    folder.run("inspect m.pmx").expect(0, &[]);
    folder.write("m.pmx", &model[..model.len() - 7]);
    folder.run("inspect m.pmx").expect(0, &["m.pmx: joint", "used up to there"]);
    let motion = dance().bytes();
    folder.write("m.vmd", &motion[..motion.len() - 6]);
    folder.run("inspect m.vmd").expect(0, &["m.vmd: shadow key", "used up to there"]);
}

#[test]
fn the_viewer_does_not_shrink_a_dancer_who_travels_far() {
    let folder = Folder::new();
    folder.write("m.pmx", dancer(0, 0, 6).bytes());
    folder.write(
        "m.look.lua",
        "return { viewer = function(model) print('scale', model.scale.y) end }",
    );
    let far = Vmd::default().key("全ての親", 0, [0.0; 3], NO_ROTATION).key(
        "全ての親",
        90,
        [400.0, 0.0, 0.0],
        NO_ROTATION,
    );
    folder.write("m.vmd", far.bytes());
    folder.run("check m.pmx --motion m.vmd --look ./m.look.lua").expect(0, &["scale\t1\n"]);
}
