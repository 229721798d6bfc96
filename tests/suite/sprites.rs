//! Sprites, particles, trails, text, hit-stop and shakes.

use std::f32::consts::PI;

use glam::Vec3;

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Picture, render};
use crate::script_probe::Probe;

fn on_black(body: &str) -> String {
    format!("{FLAT_VIEW} ink.scene {{ background = '#000' }} {body}")
}

fn painted(picture: &Picture) -> usize {
    picture.count(|pixel| pixel[0] > 127)
}

#[test]
fn each_shape_has_its_area() {
    for (shape, share) in [
        ("square", 1.0),
        ("disc", PI / 4.0),
        ("ring", PI / 4.0 * (1.0 - 0.84 * 0.84)),
        ("star", 1.0 - PI / 4.0),
    ] {
        let picture = render(
            &on_black(&format!(
                "ink.sprite {{ shape = '{shape}', size = {{1.5, 1}}, rotation = {{50, 60, 20}} }}"
            )),
            "",
        );
        assert!((painted(&picture) as f32 / (96.0 * 64.0 * share) - 1.0).abs() < 0.02, "{shape}");
    }
}

#[test]
fn sprites_blend_or_add_from_back_to_front_and_hide_behind_surfaces() {
    let body = on_black(
        "ink.sprite { color = '#0f0', intensity = 0.25, additive = true, position = {0, 0, 2} }
        ink.sprite { color = {1, 0, 0, 0.5}, position = {0, 0, 1} } ink.sprite { color = '#00f', size = 2 }
        ink.box { size = 0.2, position = {0.3, 0, 3}, material = ink.material { shading = 'unlit' } }",
    );
    let picture = render(&body, "");
    picture.expect_light(0.0, 0.0, Vec3::new(0.5, 0.25, 0.5));
    picture.expect(0.3, 0.0, 0xffffff);
    let glow = render(
        &on_black("ink.sprite { color = '#f00', intensity = 0.5, additive = true }"),
        "--transparent",
    );
    assert_eq!(glow.at(0.0, 0.0), [255, 0, 0, 128]);
}

#[test]
fn a_flipbook_reads_like_a_page() {
    let folder = Folder::new();
    let cells = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    folder.image(
        "book.png",
        16,
        &Vec::from_iter((0..256).map(|at| cells[at % 16 / 8 + at / 128 * 2])),
    );
    for (time, color) in [(0.0, 0x00ff00), (0.1, 0x0000ff), (0.35, 0xff0000)] {
        let body = on_black(
            "ink.sprite { texture = 'book.png', columns = 2, rows = 2, frame = 2, fps = 10 }",
        );
        folder.render(&body, &format!("--time {time}")).expect(0.0, 0.0, color);
    }
}

#[test]
fn a_particle_flies_by_the_formula_and_then_ends() {
    let body = on_black(
        "ink.particles { direction = {1, 0, 0}, spread = 0, variety = 0, speed = 2, drag = 2, gravity = {0, -3, 0}, end_scale = 1, size = 0.06 }:emit(1)",
    );
    let coasted = (1.0 - (-2.0_f32 * 0.5).exp()) / 2.0;
    render(&body, "--time 0.5").expect(2.0 * coasted, -3.0 * (0.5 - coasted) / 2.0, 0xffffff);
    assert_eq!(painted(&render(&body.replace("speed", "life = 0.4, speed"), "--time 0.5")), 0);
}

#[test]
fn a_stream_is_the_same_at_any_frame_rate_and_differs_by_its_seed() {
    let body = |fields: &str| {
        on_black(&format!(
            "ink.particles {{ rate = 47, size = 0.05, {fields} }}:animate {{ position = {{ {{-0.5, 0, 0}}, {{0.5, 0, 0}} }} }}"
        ))
    };
    let [slow, fast, other] = [("", 24), ("", 144), ("seed = 1", 24)]
        .map(|(fields, fps)| render(&body(fields), &format!("--time 0.75 --fps {fps}")));
    assert!(
        painted(&slow) > 40 && slow.differences(&fast, 0) <= 2 && slow.differences(&other, 0) > 40
    );
    assert!(
        painted(&render(&body(""), "")) == 0 && painted(&render(&body("prewarm = true"), "")) > 40
    );
}

#[test]
fn a_trail_covers_the_way_that_it_has_come() {
    let body = on_black(
        "ink.trail { size = 0.25, life = 0.5, end_scale = 1 }:animate { position = { {-1, 0, 0}, {1, 0, 0} } }",
    );
    let picture = render(&body, "--time 0.75");
    assert!(painted(&picture).abs_diff(64 * 16) <= 16, "{}", painted(&picture));
    picture.expect(-0.45, 0.1, 0xffffff);
    picture.expect(0.45, -0.1, 0xffffff);
}

#[test]
fn text_is_anchored_scaled_outlined_and_never_markup() {
    let draw = |fields: &str, size: &str| {
        render(
            &on_black(&format!(
                "ink.text {{ size = 200, outline = 10, outline_color = '#00f', {fields} }}"
            )),
            size,
        )
    };
    let corner = draw("'<b>Жé', position = {1, 1}, anchor = {1, 1}", "--size 216x216");
    let inked = corner.0.enumerate_pixels().filter(|pixel| pixel.2[2] > 0);
    assert!(inked.clone().count() > 500 && inked.clone().all(|(x, y, _)| x > 100 && y > 170));
    assert!(corner.count_of(0x0000ff) > 100);
    let [small, large] = ["--size 216x216", "--size 648x648"]
        .map(|size| draw("'Hi\\nyou'", size).count(|pixel| pixel[0] > 187) as f32);
    assert!((large / small / 9.0 - 1.0).abs() < 0.1, "{small} {large}");
    assert_eq!(painted(&draw("'far', position = {9, -9}", "")) + painted(&draw("''", "")), 0);
}

#[test]
fn a_hit_stop_holds_time_and_a_shake_goes_on_through_it() {
    let probe = Probe::new(&Asset::new());
    let stop = "ink.after(0.5, function() ink.hit_stop(0.25) ink.hit_stop(0.1) end)";
    let clocks = format!(
        "{stop} local sum, now, tween = 0, 0, ink.group {{}}:animate {{ position = {{ {{0, 0, 0}}, {{1, 0, 0}} }} }}
        function step(dt, t) sum, now = sum + dt, t end return function() return {{ sum, now, tween.position.x }} end"
    );
    for (time, expected) in [(0.4, 0.4), (0.7, 0.5), (1.0, 0.75)] {
        probe.expect(time, &clocks, [expected; 3]);
    }
    let shaken = |time: f32| {
        let body = "local camera = ink.camera { position = {0, 0, 5}, ortho = 2 } ink.scene { background = '#000' } ink.sprite {} camera:shake(0.3, 0.5) ink.hit_stop(9)";
        render(body, &format!("--time {time}"))
    };
    assert!(shaken(0.1).differences(&shaken(0.13), 0) > 100);
    assert!(shaken(0.5) == render(&on_black("ink.sprite {}"), ""));
}

#[test]
fn emitters_without_a_seed_differ_and_are_the_same_in_every_run() {
    let bursts = |before: &str, fields: &str| {
        let mut script = crate::scripts::load(&format!(
            "{before} for _ = 1, 3 do ink.particles {{ {fields} }}:emit(1) end"
        ));
        let scene = &script.world().scene;
        Vec::from_iter(scene.sprites.particles.iter().flatten().map(|particle| particle.life))
    };
    let own = bursts("", "");
    assert!(own[0] != own[1] && own[1] != own[2] && own[0] != own[2], "{own:?}");
    assert_eq!(bursts("ink.box {} ink.sprite {} math.random()", ""), own);
    assert_eq!(bursts("", "seed = 0"), [own[0]; 3]);
}
