//! Finding bones, planting feet, root motion, and a script's IK and aiming.

use glam::{Quat, Vec3, vec3};
use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{Folder, ROOT};
use crate::retargeting::{BONES, body, human_bones};
use crate::script_probe::{Probe, read_position};

fn named_body(place: impl Fn(Vec3) -> Vec3) -> Asset {
    body(|bone| (BONES[bone].1.into(), place(BONES[bone].3.into()), Quat::IDENTITY))
}

/// It lunges 30 cm ahead over its left foot, which stays where it is.
fn lunge() -> Asset {
    let times = Vec::from_iter((0..=30).map(|key| key as f32 / 30.0));
    let hips = Vec::from_iter(times.iter().map(|time| vec3(0.0, 1.0 - 0.3 * time, 0.3 * time)));
    let angles = |hips: &Vec3| {
        let (lean, fold) = (hips.z.atan2(hips.y), hips.length().min(1.0).acos());
        [lean - fold, 2.0 * fold, -lean - fold]
    };
    let keys = Vec::from_iter(hips.iter().map(|hips| hips.to_array()));
    let asset =
        named_body(|place| place).clip("lunge").track((1, "translation"), "LINEAR", &times, &keys);
    (0..3).fold(asset, |asset, joint| {
        let keys = Vec::from_iter(
            hips.iter().map(|hips| Quat::from_rotation_x(angles(hips)[joint]).to_array()),
        );
        asset.track((10 + joint, "rotation"), "LINEAR", &times, &keys)
    })
}

#[test]
fn a_standing_foot_stays_put_on_legs_of_other_proportions() {
    // Its knees are at a third of the leg, and its ankles are well off the ground.
    let target = named_body(|place| match place.y {
        0.0 => place.with_y(0.15),
        0.5 => place.with_y(0.4),
        _ => place,
    });
    let probe = Probe::new(&target.with("extensions/VRMC_vrm/humanoid/humanBones", human_bones()));
    let skin = json!([{ "joints": [1] }]);
    probe
        .folder
        .write("lunge.glb", lunge().with("skins", skin).with("nodes/1/name", "Pelvis").glb());
    for time in [0.1, 0.5, 0.9] {
        let play =
            format!("model:play('lunge.glb', {{ loop = false }}) {}", read_position("leftFoot"));
        probe.expect(time, &play, [0.1, 0.15, 0.0]);
    }
}

#[test]
fn a_skeleton_with_no_useful_names_is_matched_by_its_shape() {
    let (folder, path) = (Folder::new(), format!("{ROOT}/assets/duel/ember.glb"));
    let report = |file: &str| -> serde_json::Value {
        serde_json::from_str(&folder.run(&format!("inspect {file} --json")).expect(0, &[]).stdout)
            .unwrap()
    };
    let (named, file) = (report(&path), std::fs::read(&path).unwrap());
    let glb = gltf::Glb::from_slice(&file).unwrap();
    let mut asset =
        Asset { json: serde_json::from_slice(&glb.json).unwrap(), bytes: glb.bin.unwrap().into() };
    for (index, node) in asset.json["nodes"].as_array_mut().unwrap().iter_mut().enumerate() {
        node["name"] = format!("Bone.{index:03}").into();
    }
    folder.write("nameless.glb", asset.glb());
    let nameless = report("nameless.glb");
    assert_eq!([&named["bones_found_by"], &nameless["bones_found_by"]], ["names", "shape"]);
    for (bone, ..) in BONES {
        assert_eq!(named["bones"][bone], nameless["bones"][bone], "{bone}");
    }
    assert!(folder.run("inspect nameless.glb").expect(0, &[]).stdout.contains("found by shape"));

    let roots = asset.json["scenes"][0]["nodes"].take();
    let lying = json!({ "children": roots, "rotation": Quat::from_rotation_x(1.3).to_array() });
    let lying = asset.push("nodes", lying);
    folder.write("crawling.glb", asset.with("scenes/0/nodes", json!([lying])).glb());
    assert!(report("crawling.glb")["bones_found_by"].is_null());
}

#[test]
fn a_script_maps_the_bones_of_a_model_and_of_a_motion() {
    let nameless = |prefix: &'static str, scale: f32| {
        body(move |bone| {
            (format!("{prefix}{bone}"), scale * Vec3::from(BONES[bone].3), Quat::IDENTITY)
        })
    };
    let map = |prefix: &str| {
        let pairs = BONES
            .iter()
            .enumerate()
            .map(|(index, bone)| format!("{} = '{prefix}{index}',", bone.0));
        format!("{{ {} }}", String::from_iter(pairs))
    };
    let raise = [Quat::from_rotation_z(90_f32.to_radians()).to_array(); 2];
    let probe = Probe::new(&nameless("n", 0.5));
    let motion =
        nameless("m", 1.0).clip("raise").track((4, "rotation"), "LINEAR", &[0.0, 1.0], &raise);
    probe.folder.write("raise.glb", motion.glb());
    probe.expect_error("model:play 'raise.glb'", "give `bones`");
    let play =
        format!("model.bones = {} model:play('raise.glb', {{ bones = {} }})", map("n"), map("m"));
    probe.expect(0.5, &(play + &read_position("leftHand")), [0.1, 1.05, 0.0]);
    probe.expect_error("model.bones = { hip = 'n0' }", "did you mean 'hips'");
    probe.expect_error("model.bones = { head = 'n2' }", "the hips of 'card.glb' are not known");
}

#[test]
fn root_motion_is_kept_removed_or_handed_to_the_script() {
    let keys = [[0.0, 1.0, 0.0], [0.0, 1.2, 2.0]];
    let probe = Probe::new(&named_body(|place| place).clip("walk").track(
        (1, "translation"),
        "LINEAR",
        &[0.0, 1.0],
        &keys,
    ));
    let (hips, in_place) =
        (read_position("hips"), "model:play('walk', { root_motion = 'remove' })");
    probe.expect(2.5, &format!("model:play 'walk' {hips}"), [0.0, 1.1, 1.0]);
    probe.expect(2.5, &format!("{in_place} {hips}"), [0.0, 1.1, 0.0]);
    let walk = "model.rotation = {0, 90, 0} function step() model.position = model.position + model.root_motion end";
    probe.expect(2.5, &format!("{in_place} {walk} {hips}"), [5.0, 1.1, 0.0]);
}

#[test]
fn a_limb_reaches_its_target_and_bends_towards_its_pole() {
    let probe = Probe::new(&named_body(|place| place));
    let reach = "model.position = {1, 0, 0} local hand = model:node 'leftHand'
        local ball = ink.group {} hand.ik_target = ball ball.position = {1.2, 1.5, 0.48}";
    probe.expect(0.0, &(reach.to_owned() + &read_position("leftHand")), [1.2, 1.5, 0.48]);
    // Bones of 0.3 that span 0.48 stand 0.18 out of line.
    let elbow = read_position("leftLowerArm");
    probe.expect(0.0, &format!("{reach} {elbow}"), [1.38, 1.5, 0.24]);
    probe.expect(0.0, &format!("{reach} hand.ik_pole = {{1.2, -9, 0}} {elbow}"), [1.2, 1.32, 0.24]);
    probe.expect(0.0, &format!("{reach} ball.position = {{1.2, 9, 0}} {elbow}"), [1.2, 1.8, 0.0]);
    probe.expect(0.0, &format!("{reach} hand.target_weight = 0 {elbow}"), [1.5, 1.5, 0.0]);
    probe.expect(
        0.1,
        &format!("{reach} ink.after(0.05, function() hand.ik_target = nil end) {elbow}"),
        [1.5, 1.5, 0.0],
    );
    probe.expect_error("model:node 'hips'.ik_target = {0, 0, 0}", "the two bones above");
    probe.expect_error("ink.group { aim_target = {0, 0, 0} }", "is for a model's node");
}

#[test]
fn an_arm_aims_its_length_and_a_head_its_face() {
    let probe = Probe::new(&named_body(|place| place));
    let arm = "model:node 'leftUpperArm'.aim_target = {0.2, 1.5, 5}";
    probe.expect(0.0, &(arm.to_owned() + &read_position("leftHand")), [0.2, 1.5, 0.6]);
    let head = "local head = model:node 'head' head.aim_target = {5, 1.6, 0}
        local nose = ink.group { parent = head, position = {0, 0, 0.1} }
        return function() return nose.world_position end";
    probe.expect(0.0, head, [0.1, 1.6, 0.0]);
}

#[test]
fn a_still_first_clip_is_passed_over() {
    let file = Asset::new()
        .clip("pose")
        .track((0, "translation"), "LINEAR", &[0.0, 1.0], &[[0.0; 3]; 2])
        .clip("dance")
        .track((0, "translation"), "LINEAR", &[0.0, 1.0], &[[0.0; 3], [1.0, 0.0, 0.0]]);
    let probe = Probe::new(&Asset::new());
    probe.folder.write("moves.glb", file.glb());
    probe.expect(
        0.5,
        &format!("model:play 'moves.glb' {}", read_position("card")),
        [0.5, 0.0, 0.0],
    );
    probe
        .folder
        .run("render moves.glb --size 64x64 --aa off --fps 2 --range 0..1 -o %d.png")
        .expect(0, &[]);
    let [first, second] =
        ["0.png", "1.png"].map(|name| crate::harness::Picture::open(&probe.folder.path(name)));
    assert!(first.differences(&second, 8) > 100);
}

#[test]
fn a_clip_file_that_was_saved_in_mid_stride_plays_as_if_saved_at_rest() {
    let saved = |asset: Asset, bends: &[(usize, Vec3)]| {
        bends.iter().fold(asset, |asset, (bone, radians)| {
            let still = [Quat::IDENTITY.to_array(); 2];
            let asset = asset.track((bone + 1, "rotation"), "LINEAR", &[0.0, 1.0], &still);
            asset.with(
                &format!("nodes/{}/rotation", bone + 1),
                Quat::from_scaled_axis(*radians).to_array().to_vec(),
            )
        })
    };
    let bends = [
        (0, vec3(0.1, 1.5, 0.1)),
        (1, vec3(0.2, -0.3, 0.1)),
        (2, vec3(-0.5, 0.3, 0.0)),
        (3, vec3(0.3, 0.2, -1.1)),
        (4, vec3(0.0, -1.2, 0.0)),
        (9, vec3(-0.7, 0.2, 0.1)),
        (10, vec3(1.0, 0.0, 0.0)),
    ];
    let standing = named_body(|place| place).clip("stand").track(
        (1, "translation"),
        "LINEAR",
        &[0.0, 1.0],
        &[[0.0, 1.0, 0.0]; 2],
    );
    let probe = Probe::new(&crate::retargeting::small_avatar());
    probe.folder.write("stand.glb", saved(standing, &bends).glb());
    for (bone, .., place) in BONES {
        let ahead = format!(
            "model:play 'stand.glb' local mark = ink.group {{ parent = model:node '{bone}', position = {{0, 0, 1}} }}
            return function() return mark.world_position end"
        );
        probe.expect(0.5, &ahead, Vec3::from(place) / 2.0 + Vec3::Z);
    }
}
