//! Springs, expressions, gaze and constraints.

use glam::{Vec3, vec3};
use serde_json::{Value, json};

use crate::gltf_builder::Asset;
use crate::script_probe::{Probe, read_position};

/// A head at the origin. From it hang an eye, and `hair`, whose `tip` is half a metre to the right.
fn avatar() -> Asset {
    let nodes = json!([
        { "name": "card", "mesh": 0 },
        { "name": "head", "children": [2, 4] },
        { "name": "hair", "children": [3] },
        { "name": "tip", "translation": [0.5, 0, 0] },
        { "name": "eye" },
    ]);
    let bones = json!({ "hips": { "node": 0 }, "head": { "node": 1 }, "leftEye": { "node": 4 } });
    let asset = Asset::new().with("nodes", nodes).with("scenes/0/nodes", json!([0, 1]));
    let asset = asset.morphed("lids", &[(0, [1.0; 3])]).morphed("lips", &[(1, [1.0; 3])]);
    asset.with("extensions/VRMC_vrm/humanoid/humanBones", bones)
}

fn swinging(center: Option<usize>, collider: Option<Value>) -> Probe {
    let joint = json!({ "node": 2, "stiffness": 1, "gravityPower": 1, "dragForce": 0.1, "hitRadius": 0.05 });
    let mut springs = json!({ "springs": [{ "joints": [joint, { "node": 3 }] }] });
    if let Some(center) = center {
        springs["springs"][0]["center"] = center.into();
    }
    if let Some(shape) = collider {
        let extended = shape.get("extended").map(|shape| json!({ "shape": shape }));
        let extensions = json!({ "VRMC_springBone_extended_collider": extended });
        springs["colliders"] = json!([{ "node": 1, "shape": shape, "extensions": extensions }]);
        springs["colliderGroups"] = json!([{ "colliders": [0] }]);
        springs["springs"][0]["colliderGroups"] = json!([0]);
    }
    Probe::new(&avatar().with("extensions/VRMC_springBone", springs))
}

/// The hair tip's position by the VRM specification's formula, after the second in which hair
/// settles.
fn tip_by_the_formula(seconds: f32, head_at: impl Fn(f32) -> Vec3) -> Vec3 {
    let mut tails = [head_at(0.0) + Vec3::X * 0.5; 2];
    for tick in -59..=(seconds * 60.0).round() as i32 {
        let head = head_at((tick as f32 / 60.0).max(0.0));
        let free = tails[0] + 0.9 * (tails[0] - tails[1]) + (Vec3::X + Vec3::NEG_Y) / 60.0;
        tails = [head + 0.5 * (free - head).normalize(), tails[0]];
    }
    tails[0]
}

const DASH: &str = "model:animate { position = { {0, 0, 0}, {0, 0, 3} }, seconds = 1 }";

#[test]
fn a_spring_follows_the_formula_at_any_frame_rate() {
    let mut probe = swinging(None, None);
    for fps in [24.0, 30.0, 60.0, 144.0] {
        probe.fps = fps;
        for time in [0.0, 0.25, 1.25] {
            let expected = tip_by_the_formula(time, |time| Vec3::Z * 3.0 * time.min(1.0));
            probe.expect(time.into(), &format!("{DASH} {}", read_position("tip")), expected);
        }
    }
}

#[test]
fn a_centre_a_jump_and_a_change_of_scale_cause_no_swing() {
    let hanging = |time| tip_by_the_formula(time, |_| Vec3::ZERO);
    let tip = read_position("tip");
    swinging(Some(1), None).expect(0.25, &format!("{DASH} {tip}"), hanging(0.25) + Vec3::Z * 0.75);
    swinging(Some(1), None).expect(
        0.25,
        &format!("model.position = {{10, 0, 0}} {tip}"),
        hanging(0.25) + Vec3::X * 10.0,
    );
    let free = swinging(None, None);
    free.expect(
        0.25,
        &format!("ink.after(0.1, function() model.position = {{0, 9, 0}} end) {tip}"),
        hanging(0.25) + Vec3::Y * 9.0,
    );
    free.expect(0.25, &format!("model.scale = 10 {tip}"), hanging(0.25) * 10.0);
    free.expect(0.25, &format!("model.physics = false {tip}"), Vec3::X * 0.5);
    let vanish = "model.scale = 0 ink.after(0.1, function() model.scale = 1 end)";
    assert!(free.at(3.0, &format!("{vanish} {tip}")).abs_diff_eq(hanging(3.0), 0.01));
}

#[test]
fn colliders_keep_hair_out() {
    let sphere = json!({ "sphere": { "offset": [0.4, -0.35, 0], "radius": 0.2 } });
    let capsule = json!({ "capsule": { "offset": [0.4, -0.35, -3], "tail": [0.4, -0.35, 1], "radius": 0.2 } });
    for shape in [sphere, capsule] {
        let tip = swinging(None, Some(shape)).at(1.0, &read_position("tip"));
        assert!((tip.distance(vec3(0.4, -0.35, 0.0)) - 0.25).abs() < 0.003, "{tip}");
    }
}

#[test]
fn extended_colliders_keep_hair_above_a_plane_or_inside_a_sphere() {
    let tip =
        |shape| swinging(None, Some(json!({ "extended": shape }))).at(2.0, &read_position("tip"));
    let above = tip(json!({ "plane": { "offset": [0, -0.15, 0], "normal": [0, 1, 0] } }));
    assert!((above.y + 0.1).abs() < 0.003, "{above}");
    let inside = tip(json!({ "sphere": { "offset": [0.5, 0, 0], "radius": 0.2, "inside": true } }));
    assert!((inside.distance(Vec3::X * 0.5) - 0.15).abs() < 0.003, "{inside}");
}

#[test]
fn stepped_playback_holds_the_hair_too() {
    let body = format!(
        "model.pose_rate = 4 {DASH} return function() return model:node('hair').rotation end"
    );
    let [early, late, next] = [0.25, 0.45, 0.5].map(|time| swinging(None, None).at(time, &body));
    assert!(early == late && late.distance(next) > 1.0, "{early} {late} {next}");
}

#[test]
fn expressions_override_one_another() {
    let bind = |index| json!([{ "node": 0, "index": index, "weight": 0.8 }]);
    for (happy, blink_is_binary, [lids, lips]) in [
        (json!({}), false, [0.8, 0.24]),
        (json!({ "overrideBlink": "blend" }), false, [0.56, 0.24]),
        (json!({ "overrideBlink": "block" }), false, [0.0, 0.24]),
        (json!({ "overrideBlink": "blend" }), true, [0.0, 0.24]),
        (json!({ "overrideBlink": "block", "isBinary": true }), false, [0.8, 0.0]),
    ] {
        let presets = json!({ "happy": happy, "blink": { "morphTargetBinds": bind(0), "isBinary": blink_is_binary } });
        let asset = avatar().with("extensions/VRMC_vrm/expressions/preset", presets);
        let body = "model:expression('happy').weight = 0.3 model:expression('blink').weight = 2
            return function() return { model:morph('lids').weight, model:morph('lips').weight, 0 } end";
        Probe::new(
            &asset.with("extensions/VRMC_vrm/expressions/preset/happy/morphTargetBinds", bind(1)),
        )
        .expect(0.0, body, [lids, lips, 0.0]);
    }
}

#[test]
fn eyes_follow_a_target_within_their_ranges() {
    let range = |output| json!({ "inputMaxValue": 90, "outputScale": output });
    let eyes = |kind: &str, most: f32| {
        let look = json!({ "type": kind, "rangeMapHorizontalOuter": range(most), "rangeMapHorizontalInner": range(most / 2.0), "rangeMapVerticalUp": range(most) });
        let left =
            json!({ "lookLeft": { "morphTargetBinds": [{ "node": 0, "index": 0, "weight": 1 }] } });
        Probe::new(
            &avatar()
                .with("extensions/VRMC_vrm/lookAt", look)
                .with("extensions/VRMC_vrm/expressions/preset", left),
        )
    };
    for (target, angles) in [
        ("{1, 0, 1}", [0.0, 10.0, 0.0]),
        ("{-1, 0, 1}", [0.0, -5.0, 0.0]),
        ("{0, 1, 1}", [-10.0, 0.0, 0.0]),
    ] {
        eyes("bone", 20.0).expect(0.0, &format!("model.look_at = {target} return function() return model:node('leftEye').rotation end"), angles);
    }
    let moving = "local fly = ink.group {} fly:animate { position = { {0, 0, 1}, {1, 0, 1} } } model.look_at = fly
        return function() return model.bounds and model:morph('lids').weight end";
    eyes("expression", 1.0).expect(1.0, moving, [0.5, 0.0, 0.0]);
}

#[test]
fn constraints_copy_roll_and_aim() {
    for (constraint, source, angles) in [
        (
            json!({ "rotation": { "source": 0, "weight": 0.5 } }),
            "rotation = {0, 0, 60}",
            [0.0, 0.0, 30.0],
        ),
        (
            json!({ "roll": { "source": 0, "rollAxis": "X" } }),
            "rotation = {40, 30, 0}",
            [40.0, 0.0, 0.0],
        ),
        (
            json!({ "aim": { "source": 0, "aimAxis": "PositiveX" } }),
            "position = {1, 1, 0}",
            [0.0, 0.0, 45.0],
        ),
    ] {
        let asset = avatar().with("nodes/2/extensions/VRMC_node_constraint/constraint", constraint);
        Probe::new(&asset).expect(0.0, &format!("model:node('card'):set {{ {source} }} return function() return model:node('hair').rotation end"), angles);
    }
}
