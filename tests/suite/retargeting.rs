//! One file's clips on another's model.

use glam::{Quat, Vec3, vec3};
use serde_json::{Value, json};

use crate::gltf_builder::Asset;
use crate::script_probe::{Probe, read_position};

/// VRM's name, Mixamo's, the parent's place in this list, and the place in a T-pose.
pub const BONES: [(&str, &str, usize, [f32; 3]); 15] = [
    ("hips", "Hips", 0, [0.0, 1.0, 0.0]),
    ("spine", "Spine", 0, [0.0, 1.2, 0.0]),
    ("head", "Head", 1, [0.0, 1.6, 0.0]),
    ("leftUpperArm", "LeftArm", 1, [0.2, 1.5, 0.0]),
    ("leftLowerArm", "LeftForeArm", 3, [0.5, 1.5, 0.0]),
    ("leftHand", "LeftHand", 4, [0.8, 1.5, 0.0]),
    ("rightUpperArm", "RightArm", 1, [-0.2, 1.5, 0.0]),
    ("rightLowerArm", "RightForeArm", 6, [-0.5, 1.5, 0.0]),
    ("rightHand", "RightHand", 7, [-0.8, 1.5, 0.0]),
    ("leftUpperLeg", "LeftUpLeg", 0, [0.1, 1.0, 0.0]),
    ("leftLowerLeg", "LeftLeg", 9, [0.1, 0.5, 0.0]),
    ("leftFoot", "LeftFoot", 10, [0.1, 0.0, 0.0]),
    ("rightUpperLeg", "RightUpLeg", 0, [-0.1, 1.0, 0.0]),
    ("rightLowerLeg", "RightLeg", 12, [-0.1, 0.5, 0.0]),
    ("rightFoot", "RightFoot", 13, [-0.1, 0.0, 0.0]),
];

/// Bone `i` is node `i + 1`. `build` gives each one's name, place and own axes in the world.
pub fn body(build: impl Fn(usize) -> (String, Vec3, Quat)) -> Asset {
    let mut asset = Asset::new().with("scenes/0/nodes", json!([0, 1]));
    for (index, bone) in BONES.iter().enumerate() {
        let (name, place, axes) = build(index);
        let (_, above, above_axes) =
            if index == 0 { (String::new(), Vec3::ZERO, Quat::IDENTITY) } else { build(bone.2) };
        let local = (above_axes.inverse() * (place - above), above_axes.inverse() * axes);
        asset.push("nodes", json!({ "name": name, "translation": local.0.to_array(), "rotation": local.1.to_array() }));
        if index > 0 {
            asset.push(&format!("nodes/{}/children", bone.2 + 1), (index + 1).into());
        }
    }
    asset
}

pub fn human_bones() -> Value {
    BONES.iter().zip(1..).map(|(bone, node)| (bone.0, json!({ "node": node }))).collect()
}

/// Half as tall as the others, with names that say nothing.
pub fn small_avatar() -> Asset {
    body(|bone| (format!("n{bone}"), Vec3::from(BONES[bone].3) / 2.0, Quat::IDENTITY))
        .with("extensions/VRMC_vrm/humanoid/humanBones", human_bones())
}

fn old_avatar() -> Asset {
    let bones: Value =
        BONES.iter().zip(1..).map(|(bone, node)| json!({ "bone": bone.0, "node": node })).collect();
    body(|bone| {
        (format!("n{bone}"), Vec3::from(BONES[bone].3) * vec3(-0.5, 0.5, 0.5), Quat::IDENTITY)
    })
    .with("extensions/VRM/humanoid/humanBones", bones)
}

/// In centimetres, with its arms half lowered and every bone's axes askew. Its clip points the
/// left arm forwards and drops the hips by a fifth.
fn mixamo() -> Asset {
    let axes = |bone: usize| Quat::from_scaled_axis(vec3(0.3, 0.2 * bone as f32, -0.5));
    let lowered = |bone: usize| {
        let Vec3 { x, y, z } = BONES[bone].3.into();
        let along = (x.abs() - 0.2).max(0.0) * 0.5_f32.sqrt();
        100.0
            * if along > 0.0 {
                vec3((0.2 + along) * x.signum(), y - along, z)
            } else {
                vec3(x, y, z)
            }
    };
    let forwards =
        Quat::from_rotation_y(-90_f32.to_radians()) * Quat::from_rotation_z(45_f32.to_radians());
    body(|bone| (format!("mixamorig:{}", BONES[bone].1), lowered(bone), axes(bone)))
        .clip("point")
        .track(
            (4, "rotation"),
            "LINEAR",
            &[0.0, 1.0],
            &[(axes(1).inverse() * forwards * axes(3)).to_array(); 2],
        )
        .track((1, "translation"), "LINEAR", &[0.0, 1.0], &[[0.0, 100.0, 0.0], [0.0, 60.0, 0.0]])
}

#[test]
fn a_mixamo_clip_plays_on_an_avatar_of_either_version() {
    for target in [small_avatar(), old_avatar()] {
        let probe = Probe::new(&target);
        probe.folder.write("point.glb", mixamo().glb());
        probe.expect(
            0.5,
            &format!("model:play 'point.glb' {}", read_position("leftHand")),
            [0.1, 0.65, 0.3],
        );
        let along = 0.3 * 0.5_f32.sqrt();
        probe.expect(
            0.5,
            &format!("model:play 'point.glb' {}", read_position("rightHand")),
            [-0.1 - along, 0.65 - along, 0.0],
        );
    }
}

#[test]
fn a_vrma_plays_on_any_humanoid_with_its_expressions() {
    let mut motion = body(|bone| (format!("m{bone}"), BONES[bone].3.into(), Quat::IDENTITY));
    let face = motion.push("nodes", json!({}));
    motion.push("scenes/0/nodes", face.into());
    let extension = json!({ "humanoid": { "humanBones": human_bones() }, "expressions": { "preset": { "happy": { "node": face } } } });
    let motion = motion
        .with("extensions/VRMC_vrm_animation", extension)
        .clip("")
        .track(
            (4, "rotation"),
            "LINEAR",
            &[0.0, 2.0],
            &[Quat::from_rotation_z(90_f32.to_radians()).to_array(); 2],
        )
        .track((face, "translation"), "LINEAR", &[0.0, 2.0], &[[0.0; 3], [1.0, 0.0, 0.0]]);
    let [avatar, other] =
        [small_avatar().with("extensions/VRMC_vrm/expressions/preset/happy", json!({})), mixamo()]
            .map(|target| {
                let probe = Probe::new(&target);
                probe.folder.write("wave.vrma", motion.glb());
                probe
            });
    avatar.expect(
        0.5,
        &format!("model:play 'wave.vrma' {}", read_position("leftHand")),
        [0.1, 1.05, 0.0],
    );
    avatar.expect(
        0.5,
        "model:play 'wave.vrma' return function() return model:expression('happy').weight end",
        [0.25, 0.0, 0.0],
    );
    other.expect(
        0.5,
        &format!("model.scale = 0.01 model:play 'wave.vrma' {}", read_position("leftHand")),
        [0.2, 2.1, 0.0],
    );
}

#[test]
fn other_creatures_match_by_name_and_keep_their_proportions() {
    let wag = |name: &str| {
        let asset = Asset::new().with("nodes/0", json!({ "name": name, "translation": [0, 1, 0] }));
        asset
            .clip("rest")
            .track((0, "scale"), "STEP", &[0.0], &[[1.0; 3]])
            .clip("wag")
            .track((0, "translation"), "LINEAR", &[0.0, 1.0], &[[0.0, 1.0, 0.0], [1.0, 1.0, 0.0]])
            .glb()
    };
    let probe = Probe::new(&Asset::new().with("nodes/0/translation", json!([0, 3, 0])));
    probe.folder.write("wag.glb", wag("card"));
    probe.folder.write("alien.glb", wag("feeler"));
    probe.expect(
        0.5,
        &format!("model:play('wag.glb', {{ clip = 'wag' }}) {}", read_position("card")),
        [0.5, 3.0, 0.0],
    );
    probe.expect_error("model:play 'alien.glb'", "moves nothing that 'card.glb' has");
}

#[test]
fn the_built_in_idle_lowers_the_arms_breathes_and_blinks() {
    for target in [small_avatar(), old_avatar()] {
        let hands = [0.0, 1.0].map(|time| {
            Probe::new(&target)
                .at(time, &format!("model:play 'idle' {}", read_position("leftHand")))
        });
        assert!(
            hands.iter().all(|hand| hand.y < 0.5 && (0.1..0.25).contains(&hand.x)),
            "{hands:?}"
        );
        assert!((0.001..0.03).contains(&hands[0].distance(hands[1])), "{hands:?}");
    }
    let probe =
        Probe::new(&small_avatar().with("extensions/VRMC_vrm/expressions/preset/blink", json!({})));
    for (time, lids) in [(1.0, 0.0), (1.77, 1.0), (2.0, 0.0)] {
        probe.expect(
            time,
            "model:play 'idle' return function() return model:expression('blink').weight end",
            [lids, 0.0, 0.0],
        );
    }
}

#[test]
fn eyes_that_are_found_by_name_follow_look_at_whichever_way_the_file_faces() {
    for way in [1.0, -1.0] {
        let flip = vec3(way, 1.0, way);
        let mut asset =
            body(|bone| (BONES[bone].1.into(), Vec3::from(BONES[bone].3) * flip, Quat::IDENTITY));
        for (name, x) in [("LeftEye", 0.03), ("RightEye", -0.03)] {
            let eye = asset.push("nodes", json!({ "name": name, "translation": [x * way, 0, 0] }));
            asset.push("nodes/3/children", eye.into());
        }
        let asset = asset.skinned(&[(1, glam::Mat4::IDENTITY)], &[&[(0, 1.0)][..]; 4]);
        let body = format!(
            "model.look_at = {{{way}, 1.6, {way}}} return function() return model:node('LeftEye').rotation end"
        );
        Probe::new(&asset).expect(0.0, &body, [0.0, 15.0, 0.0]);
    }
}
