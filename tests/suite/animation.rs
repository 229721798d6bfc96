//! Clips, from Lua.

use serde_json::json;

use crate::gltf_builder::Asset;
use crate::script_probe::{Probe, read_position};

/// In two seconds `slide` takes the card to x = 2, and `rise` takes it to y = 2 and its child to z = 2.
fn probe() -> Probe {
    let asset = Asset::new()
        .with("nodes/0/children", json!([1]))
        .with("materials/0/name", "paint")
        .morphed("wide", &[(1, [1.0, 0.0, 0.0])]);
    let mut asset = asset.clip("slide").track(
        (0, "translation"),
        "LINEAR",
        &[0.0, 2.0],
        &[[0.0; 3], [2.0, 0.0, 0.0]],
    );
    asset.push("nodes", json!({ "name": "child" }));
    let asset = asset
        .clip("Rise")
        .track((0, "translation"), "LINEAR", &[0.0, 2.0], &[[0.0; 3], [0.0, 2.0, 0.0]])
        .track((1, "translation"), "LINEAR", &[0.0, 2.0], &[[0.0; 3], [0.0, 0.0, 2.0]])
        .track((0, "weights"), "LINEAR", &[0.0, 2.0], &[[0.0], [1.0]])
        .clip("jump")
        .track((0, "translation"), "STEP", &[0.0, 1.0, 2.0], &[[0.0; 3], [1.0; 3], [2.0; 3]])
        .clip("swoop")
        .track(
            (0, "translation"),
            "CUBICSPLINE",
            &[0.0, 2.0],
            &[[0.0; 3], [0.0; 3], [0.0, 4.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0], [0.0; 3]],
        );
    Probe::new(&asset)
}

#[track_caller]
fn expect(cases: &[(&str, f64, [f32; 3])]) {
    let probe = probe();
    for &(body, time, place) in cases {
        probe.expect(time, &format!("{body} {}", read_position("child")), place);
    }
}

#[test]
fn clips_play_loop_seek_and_change_speed() {
    expect(&[
        ("", 0.5, [0.0; 3]),
        ("model:play 'slide'", 0.51, [0.51, 0.0, 0.0]),
        ("model:play(1)", 2.5, [0.5, 0.0, 0.0]),
        ("model:play 'rise'", 0.5, [0.0, 0.5, 0.5]),
        ("model:play('slide', { loop = false })", 2.5, [2.0, 0.0, 0.0]),
        ("model:play('slide', { speed = -2 })", 0.25, [1.5, 0.0, 0.0]),
        ("model:play('slide', { from = 1 })", 0.25, [1.25, 0.0, 0.0]),
        (
            "local clip = model:play 'slide' ink.after(1, function() clip.speed = 0.5 end)",
            2.0,
            [1.5, 0.0, 0.0],
        ),
        (
            "local clip = model:play 'slide' ink.after(1, function() clip.time = 0.2 end)",
            1.5,
            [0.7, 0.0, 0.0],
        ),
        ("function step() model:play 'slide' end", 1.5, [1.5, 0.0, 0.0]),
        ("model:play 'slide' ink.after(1, function() model:stop() end)", 1.5, [0.0; 3]),
    ]);
}

#[test]
fn step_and_cubic_keys_follow_their_formulas() {
    // A quarter of the way along, the Hermite weights are 5/32 for the far value and 9/64 for the
    // near slope.
    expect(&[
        ("model:play 'jump'", 1.9, [1.0; 3]),
        ("model:play 'swoop'", 0.5, [5.0 / 32.0, 2.0 * 4.0 * 9.0 / 64.0, 0.0]),
    ]);
}

#[test]
fn fades_and_layers_mix() {
    let fade = "model:play 'slide' ink.after(0.5, function() model:play('Rise', { fade = 1 }) end)";
    expect(&[
        (fade, 1.0, [0.5, 0.25, 0.25]),
        (fade, 1.5, [0.0, 1.0, 1.0]),
        (
            "local clip = model:play 'slide' ink.after(0.5, function() clip:stop(1) end)",
            1.0,
            [0.5, 0.0, 0.0],
        ),
        (
            "model:play('Rise', { layer = 2, mask = 'child' }) model:play 'slide'",
            1.0,
            [1.0, 0.0, 1.0],
        ),
        (
            "model:play 'slide' model:play('Rise', { layer = 2, weight = 0.25 })",
            1.0,
            [0.75, 0.25, 0.25],
        ),
    ]);
}

#[test]
fn stepped_poses_hold_while_the_model_itself_moves_smoothly() {
    let body = "model.pose_rate = 12 model:play 'slide' model:animate { position = { {0, 0, 0}, {0, 1, 0} } }";
    expect(&[
        (body, 0.26, [0.25, 0.26, 0.0]),
        (body, 0.33, [0.25, 0.33, 0.0]),
        (body, 0.34, [1.0 / 3.0, 0.34, 0.0]),
    ]);
}

#[test]
fn what_the_script_sets_wins_until_it_is_released() {
    let body = "model:play 'Rise' local node = model:node 'child' node.position = {3, 0, 0} ink.after(1, function() node:release() end)";
    expect(&[(body, 0.5, [3.0, 0.5, 0.0]), (body, 1.5, [0.0, 1.5, 1.5])]);
    let body = "model:play 'Rise' local morph = model:morph 'wide' morph.weight = 2 ink.after(1, function() morph.weight = nil end)
        return function() return model.bounds.max.x end";
    probe().expect(0.5, body, [2.5, 0.0, 0.0]);
    probe().expect(1.5, body, [1.25, 0.0, 0.0]);
}

#[test]
fn cues_fire_once_for_each_pass_at_any_frame_rate() {
    let mut probe = probe();
    for fps in [24.0, 30.0, 144.0] {
        probe.fps = fps;
        for (options, time, counts) in [
            ("", 4.0, [3.0, 2.0, 2.0]),
            ("loop = false", 5.0, [1.0; 3]),
            ("speed = -1", 1.5, [1.0, 1.0, 0.0]),
        ] {
            let body = format!(
                "local n, clip = {{0, 0, 0}}, model:play('slide', {{ {options} }})
                for place, moment in ipairs {{ 0, 0.5, 'end' }} do clip:at(moment, function() n[place] = n[place] + 1 end) end
                return function() return n end"
            );
            probe.expect(time, &body, counts);
        }
    }
    let chain = "model:play('slide', { loop = false }):at('end', function() model:play 'Rise' end)";
    let replaced = "model:play('slide'):at(1, function() error 'too late' end) model:play 'Rise'";
    expect(&[(chain, 2.5, [0.0, 0.5, 0.5]), (replaced, 1.5, [0.0, 1.5, 1.5])]);
}

#[test]
fn overrides_apply_to_all_materials_or_to_one_and_copies_keep_their_own() {
    let body = "local other = ink.model { 'card.glb' }
        model:set { override_for = { paint = { shift = 0.5 } }, override = { shift = 0.25, shininess = 7 } }
        return function() return { model:material('paint').shift, model:material('paint').shininess, other:material('paint').shift } end";
    probe().expect(0.0, body, [0.5, 7.0, 0.0]);
}

#[test]
fn a_wrong_name_lists_those_that_exist() {
    let probe = probe();
    for (body, words) in [
        (
            "model:play 'slid'",
            "no clip 'slid'; did you mean 'slide'? it has slide, Rise, jump, swoop",
        ),
        ("model:play(9)", "no clip 9; it has slide"),
        ("model:play 'idle'", "no clip 'idle'"),
        ("model:play('slide', { sped = 2 })", "did you mean 'speed'?"),
        ("model:play('slide', { mask = { 'arm' } })", "it has card, child"),
        ("model:play('slide'):at(3, print)", "lasts 2 s"),
        ("model:play 'dance.glb'", "no such file"),
        ("model:morph 'tall'", "it has wide"),
        ("model:expression 'happy'", "it has none"),
        ("model.override_for = { skin = {} }", "no material 'skin'; it has paint"),
        ("model.scene = 2", "no scene 2"),
        ("model:camera()", "no camera 1; it has none"),
        (
            "local clip = model:play 'slide' model:destroy() clip.speed = 2",
            "this clip was destroyed",
        ),
        (
            "model:material('paint'):destroy() model.override = {} model:material 'paint'",
            "was destroyed",
        ),
    ] {
        probe.expect_error(body, words);
    }
}

#[test]
fn a_files_scenes_cameras_and_lights_come_only_when_asked_for() {
    let lamp = json!({ "type": "spot", "intensity": 16, "spot": { "outerConeAngle": 0.5 } });
    let mut asset = Asset::new()
        .with(
            "cameras",
            json!([{ "type": "perspective", "perspective": { "yfov": 0.5, "znear": 0.1 } }]),
        )
        .with("extensions/KHR_lights_punctual/lights", json!([lamp]))
        .with("nodes/0/camera", 0)
        .with("nodes/0/translation", json!([1, 2, 3]))
        .with("nodes/0/extensions/KHR_lights_punctual/light", 0);
    asset.push("nodes", json!({ "mesh": 0, "translation": [9, 0, 0] }));
    asset.push("scenes", json!({ "name": "other", "nodes": [1] }));
    let probe = Probe::new(&asset);
    let degrees = 0.5_f32.to_degrees();
    probe.expect(0.0, "local camera = model:camera() return function() return camera.world_position + camera.fov end", [1.0, 2.0, 3.0].map(|x| x + degrees));
    probe.expect(0.0, "local lamp = model:lights()[1] return function() return { lamp.angle, lamp.range, lamp.intensity } end", [degrees, 4.0, 1.0]);
    probe.expect(0.0, "return function() return model.bounds.center end", [1.0, 2.0, 3.0]);
    probe.expect(
        0.0,
        "model.scene = 'other' return function() return model.bounds.center end",
        [9.0, 0.0, 0.0],
    );
}
