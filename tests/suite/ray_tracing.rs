//! `--raytrace`: against the rasteriser, and against the equations where only rays can go.

use glam::Vec3;

use crate::desktop::Desktop;
use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture, ROOT, linear, recent_lavapipe, render};
use crate::reflection_refraction::{
    RED, SLAB, before_a_stripe, centroid_of, hue, metal_ball, snell,
};

const DIRECT: &str = "--raytrace=camera,shadows";
const REFLECTIONS: &str = "--raytrace=reflections";

#[track_caller]
fn expect_agreement(folder: &Folder, body: &str, flags: &str) -> Picture {
    let [rasterised, traced] =
        ["", DIRECT].map(|way| folder.render(body, &format!("--size 320x240 {flags} {way}")));
    let (differ, even) = rasterised.differences_off_edges(&traced, 2);
    assert!(even > 45_000 && differ < even / 500, "{differ} of {even} pixels differ");
    traced
}

#[test]
fn direct_light_agrees_with_the_rasteriser_on_shapes() {
    let folder = Folder::new();
    folder.image("holes.png", 2, &[[255, 0, 0, 255], [0; 4], [0, 0, 255, 255], [0, 255, 0, 255]]);
    let body = "ink.scene { background = '#246', ambient = '#334', fog = '#88888888', fog_start = 4, fog_end = 12 }
        ink.camera { position = {0, 2.5, 5}, target = {0, 0.5, 0} }
        ink.plane { size = 9, material = ink.material { shading = 'pbr', color = '#aaa' } }
        ink.sphere { radius = 0.7, position = {-1.4, 0.7, 0}, material = ink.material { color = '#f80', highlight = '#fff' } }
        ink.box { size = {1, 1.4, 0.8}, position = {0.2, 0.7, -0.5}, rotation = {0, 30, 0}, scale = {-1, 1, 1} }
        ink.torus { radius = 0.5, thickness = 0.4, position = {0, 0.2, 1.4}, material = ink.material { color = '#4c8' } }
        ink.plane { size = 1.4, position = {1.7, 0.8, 0.5}, rotation = {70, 0, 0}, material = ink.material { texture = 'holes.png', alpha_mode = 'mask' } }
        ink.sun { direction = {1, -2, -1} }
        ink.point_light { position = {-1, 2.5, 2}, range = 6, color = '#fa6', intensity = 0.5, shadows = true }
        ink.point_light { position = {-0.3, 1, 1}, range = 1.4, color = '#f0f', pop = true }";
    assert!(expect_agreement(&folder, body, "").count_of(0xff00ff) > 100);
}

#[test]
fn direct_light_agrees_on_an_animated_character() {
    let body = format!(
        "ink.scene {{ background = '#246', outline = false }} ink.camera {{ position = {{1.2, 1.3, 2}}, target = {{0, 0.8, 0}} }}
        ink.plane {{ size = 6 }} ink.sun {{ direction = {{1, -1.5, -1}} }}
        local hero = ink.model {{ [[{ROOT}/assets/duel/ember.glb]] }} hero:play(hero.clips[2])"
    );
    let [early, late] =
        ["--time 0", "--time 0.5"].map(|time| expect_agreement(&Folder::new(), &body, time));
    assert!(early.differences(&late, 16) > 1000);
}

#[test]
fn a_sequence_s_frame_is_the_same_as_when_it_is_rendered_alone() {
    let folder = Folder::new();
    let body = format!(
        "{FLAT_VIEW} ink.sun {{ direction = {{1, 0, -1}} }} ink.plane {{ size = 4, rotation = {{90, 0, 0}}, material = ink.material {{ shading = 'pbr' }} }}
        local hero = ink.model {{ [[{ROOT}/assets/duel/runner.glb]], position = {{-0.5, -0.8, 0.5}} }} hero:play(hero.clips[1])
        ink.after(0.15, function() ink.sphere {{ radius = 0.3, position = {{0.5, 0, 0.3}} }} end)"
    );
    let flags = "--raytrace --samples 8 --size 64x64 --aa 2";
    let alone = folder.render(&body, &format!("{flags} --time 0.2"));
    folder
        .run(&format!("render scene.lua {flags} --validate --fps 10 --range 0..2 -o %d.png"))
        .expect(0, &[]);
    assert!(
        alone == Picture::open(&folder.path("2.png"))
            && alone != Picture::open(&folder.path("1.png"))
    );
    folder.run(&format!("render scene.lua {flags} -o one.png")).expect(0, &["2/4 steps"]);
}

/// A wall that is lit from the front right, behind the edge of a screen. The shadow's edge is at x = 0.
fn behind_a_screen(then: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ outline = false }}
        local paint = ink.material {{ shade = '#000', highlight = '#000' }}
        ink.plane {{ size = 4, rotation = {{90, 0, 0}}, material = paint }}
        ink.box {{ size = {{4, 9, 0.001}}, position = {{4, 0, 2}} }} {then}"
    )
}

#[test]
fn a_light_with_a_size_has_a_penumbra_that_its_curve_bands() {
    let sun = "local sun = ink.sun { direction = {-1, 0, -1}, size = 10 }";
    // The sun's angular radius is 5 degrees, so the penumbra runs from x = -0.38 to 0.32.
    let banded = render(&behind_a_screen(sun), "--raytrace=shadows");
    for (x, light) in [(-0.3, 1.0), (0.0, 0.4), (0.28, 0.0)] {
        banded.expect_light(x, 0.0, Vec3::splat(light));
    }
    let curve = "paint.curves = ink.curves { penumbra = { {0, 0}, {0.01, 0.5}, {0.99, 1} } }";
    let wide = render(&behind_a_screen(&format!("{sun} {curve}")), "--raytrace=shadows");
    for (x, light) in [(-0.42, 1.0), (-0.3, 0.5), (0.25, 0.5), (0.36, 0.0)] {
        wide.expect_light(x, 0.0, Vec3::splat(light));
    }
    let exact = render(&behind_a_screen(&format!("{sun} sun.size = 0")), "--raytrace=shadows");
    assert_eq!((exact.count_of(0xffffff), exact.count_of(0)), (64 * 128, 64 * 128));
}

#[test]
fn any_number_of_lamps_cast_shadows() {
    let lamps = "for _ = 1, 300 do ink.point_light { position = {20, 0, 20}, range = 999, shadows = true } end";
    let picture = render(&behind_a_screen(lamps), "--raytrace=shadows --size 16x16");
    assert_eq!((picture.count_of(0xffffff), picture.count_of(0)), (8 * 16, 8 * 16));
}

#[test]
fn glass_bends_absorbs_and_tints_its_shadow() {
    for (fields, moved) in
        [("", snell(1.5)), ("ior = 2.4", snell(2.4)), ("thickness = 0.3", snell(1.5) / 2.0)]
    {
        let body = before_a_stripe(&format!("{SLAB} glass {{ {fields} }} }}"));
        let found = centroid_of(&render(&body, &format!("--size 256x256 {REFLECTIONS}")), RED);
        assert!((found - moved).abs() < 0.008, "{fields}: {found}, not {moved}");
    }
    let block = "stripe:destroy() ink.box { size = {1, 1, 0.8}, material = glass { absorption = '#8ff', absorption_distance = 0.4 } }";
    let half = linear(0x888888).x;
    render(&before_a_stripe(block), REFLECTIONS).expect_light(
        0.2,
        0.0,
        Vec3::new(half * half, 1.0, 1.0),
    );
    let pane = "ink.sun { direction = {-1, 0, -1} } ink.box { size = {0.5, 0.5, 0.1}, position = {1.5, 0, 2}, material = ink.material { glass = 1, color = '#ff0' } }";
    render(&behind_a_screen(pane), "--raytrace=shadows").expect_light(
        -0.5,
        0.0,
        Vec3::new(0.55, 0.55, 0.0),
    );
}

#[test]
fn a_cube_of_glass_reflects_totally_at_its_side() {
    // The block is turned by 40 degrees. A ray into its front at x = 0.7 meets its side at 64.6
    // degrees, past the critical 41.8, and leaves the back 80 degrees to the left of where it was
    // going.
    let body = "stripe:destroy() ink.scene { outline = false }
        ink.box { size = {0.1, 9, 4}, position = {-4, 0, 0}, material = flat '#00f' }
        ink.box { size = 1.2, rotation = {0, 40, 0}, material = glass() }";
    render(&before_a_stripe(body), REFLECTIONS).expect(0.7, 0.0, 0x0000ff);
}

#[test]
fn ink_pop_lights_and_glass_show_in_a_mirror_in_a_mirror() {
    // Two mirrors form a periscope: the first shows what lies towards +X, and the second turns that
    // back to -Z.
    let body = format!(
        "{FLAT_VIEW} ink.scene {{ background = '#fff', outline = {{ color = '#000', width = 48 }} }}
        ink.sun {{ direction = {{0, 0, -1}}, shadows = false }}
        local mirror = ink.material {{ mirror = 1, outline = false, highlight = '#000', shade = '#fff' }}
        ink.plane {{ size = 4, rotation = {{90, 45, 0}}, material = mirror }}
        ink.plane {{ size = 4, position = {{4, 0, 0}}, rotation = {{90, 225, 0}}, material = mirror }}
        ink.box {{ size = 1.2, position = {{4, 0, -5}}, material = ink.material {{ color = '#f80', highlight = '#000' }} }}
        ink.point_light {{ position = {{4.3, 0.3, -4.2}}, range = 0.35, color = '#00f', pop = true }}
        ink.box {{ size = {{3, 0.2, 0.1}}, position = {{4, -0.3, -3}}, material = ink.material {{ glass = 1, color = '#0ff', outline = false, highlight = '#000', cast_shadows = false }} }}"
    );
    for flags in ["", "--aa fast", "--aa 2 --tile-side 48", "--as-hardware"] {
        let picture = render(&body, &format!("{REFLECTIONS} {flags}"));
        for (x, y, color) in [
            (0.0, 0.0, 0xff8800),
            (0.3, 0.3, 0x0000ff),
            (0.6, 0.0, 0),
            (0.0, 0.6, 0),
            (0.8, 0.0, 0xffffff),
            (0.0, -0.3, 0x008800),
            (0.6, -0.3, 0),
        ] {
            picture.expect(x, y, color);
        }
    }
}

#[test]
fn metal_takes_the_same_tones_as_from_a_probe() {
    let picture = render(&metal_ball(""), REFLECTIONS);
    picture.expect_light(-0.56, 0.0, hue(0xff0000));
    picture.expect(0.0, 0.56, 0xffffff);
    let greys = render(
        &metal_ball("left.material.color = '#444' right.material.color = '#bbb'"),
        REFLECTIONS,
    );
    greys.expect(-0.56, 0.0, 0x888888);
    greys.expect(0.56, 0.0, 0xffffff);
}

/// The minimum, mean and maximum of the picture's red channel, in linear light.
fn min_mean_max(picture: &Picture) -> [f32; 3] {
    let lights: Vec<f32> = picture.0.pixels().map(|pixel| linear(pixel.0[0].into()).z).collect();
    let over = |pick| lights.iter().copied().reduce(pick).unwrap();
    let [least, most] = [f32::min as fn(f32, f32) -> f32, f32::max].map(over);
    [least, lights.iter().sum::<f32>() / lights.len() as f32, most]
}

#[test]
fn white_shapes_vanish_in_a_furnace() {
    let body = "ink.scene { background = '#999', ambient = '#999' } ink.camera { position = {0, 3, 2}, target = {0, 0, 0} }
        local white = ink.material { shading = 'pbr', color = '#fff' }
        ink.plane { size = 3, material = white } ink.torus { radius = 0.7, thickness = 0.6, position = {0, 0.3, 0}, material = white }
        ink.sphere { radius = 0.4, position = {0, 0.5, 0}, material = white } ink.box { size = {3, 2, 0.2}, position = {0, 1, -1.1}, material = white }";
    let ([least, mean, most], even) =
        (min_mean_max(&render(body, "--raytrace --size 64x64 --samples 256")), linear(0x999999).x);
    assert!(
        (mean / even - 1.0).abs() < 0.01 && least > 0.9 * even && most < 1.1 * even,
        "{least}, {mean}, {most}"
    );
}

#[test]
fn a_glowing_room_s_light_is_the_sum_of_all_its_bounces() {
    let body = "ink.camera { position = {0, 0, 0.5}, target = {0, 0, 0}, fov = 90 }
        ink.box { size = 2, material = ink.material { shading = 'pbr', color = '#ccc', emission = '#777', double_sided = true } }";
    let [_, mean, _] = min_mean_max(&render(body, "--raytrace=indirect --size 32x32"));
    let expected = linear(0x777777).x / (1.0 - linear(0xcccccc).x);
    assert!((mean / expected - 1.0).abs() < 0.015, "{mean}, not {expected}");
}

#[test]
fn colour_bleeds_onto_a_toon_surface_in_flat_bands_with_clean_edges() {
    let body = format!(
        "{FLAT_VIEW} ink.scene {{ outline = false, ambient = '#000' }}
        ink.plane {{ size = 4, rotation = {{90, 0, 0}} }}
        ink.plane {{ size = {{400, 1}}, position = {{-1, 0, 0.5}}, rotation = {{0, 0, -90}}, material = ink.material {{ color = '#000', emission = '#f00' }} }}"
    );
    let picture = render(&body, "--raytrace=indirect");
    // An endless strip 1 m high sends (1 - d / sqrt(d² + 1)) / 2 of its light to a point d away.
    for x in [-0.85_f32, -0.2, 0.8] {
        let arrives = (1.0 - (x + 1.0) / (x + 1.0).hypot(1.0)) / 2.0;
        let banded = ((4.0 * arrives.sqrt()).floor() / 4.0).powi(2);
        picture.expect_light(x, 0.0, Vec3::X * banded / (1.0 + banded));
    }
    for row in picture.0.rows() {
        let reds: Vec<u8> = row.skip(2).map(|pixel| pixel.0[0]).collect();
        assert_eq!(reds.chunk_by(|a, b| a == b).count(), 3, "{reds:?}");
    }
}

#[test]
fn odd_scenes_give_finite_pictures() {
    let lit = "ink.scene { background = '#48c', ray_depth = 64 } ink.camera { position = {0, 0, 0.2}, target = {0, 0, -1} } ink.sun {}";
    for scene in [
        "",
        "ink.box { size = {0, 0, 1} } ink.sphere { scale = 0 } ink.cylinder { height = 0, position = {0, -0.2, -2} } ink.plane { size = 1e-30 }",
        "ink.sphere { radius = 1, material = ink.material { glass = 1, ior = 2.4 } } ink.box { position = {0, 0, -3} }",
        "for side = -1, 1, 2 do ink.plane { size = 99, position = {0, 0, side}, rotation = {-90 * side, 0, 0}, material = ink.material { mirror = 1 } } end",
    ] {
        let folder = Folder::new();
        folder.scene(&format!("{lit} {scene}"));
        let parts = "--raytrace=camera,shadows,reflections,indirect --samples 4";
        folder
            .run(&format!("render scene.lua -o out.exr --validate --size 32x32 --aa off {parts}"))
            .expect_silence();
        let (create, set) = (
            |_, _: &_| Vec::new(),
            |all: &mut Vec<_>, _, pixel: (f32, f32, f32, f32)| all.push(pixel),
        );
        let picture =
            exr::prelude::read_first_rgba_layer_from_file(folder.path("out.exr"), create, set)
                .unwrap();
        let pixels = picture.layer_data.channel_data.pixels;
        assert!(
            pixels.iter().all(|pixel| (pixel.0 + pixel.1 + pixel.2).is_finite() && pixel.2 > 0.0),
            "{scene}"
        );
    }
}

#[test]
fn a_scene_that_is_too_large_names_the_limit() {
    let folder = Folder::new();
    folder.scene(&format!(
        "ink.sun {{}} for _ = 1, 2500 do local one = ink.model {{ [[{ROOT}/assets/duel/ember.glb]], position = {{0, 0, 99}} }} one:play(one.clips[1]) end"
    ));
    folder
        .run("render scene.lua -o out.png --size 8x8 --raytrace")
        .expect(1, &["limit for one buffer", "fewer triangles"]);
    folder.run("render scene.lua -o out.png --raytrace=fog").expect(2, &["choose from shadows"]);
}

#[test]
fn the_window_refines_while_nothing_moves_and_starts_again_when_something_does() {
    let mut desktop = Desktop::new("128x128");
    let body = behind_a_screen("local sun = ink.sun { direction = {-1, 0, -1} }
        local tile = ink.box { size = 0.5, position = {-0.5, 0, 0}, rotation = {0, 0, 20}, material = ink.material { shading = 'unlit', color = '#f00' } }
        ink.bind { go = 'space' } ink.on('go', function() tile.material.color = '#0f0' end)");
    let refined = desktop.folder.render(&body, "--raytrace=shadows --aa 16");
    desktop.open("scene.lua --size 128x128 --raytrace=shadows --aa 16");
    desktop.wait_until("the refined picture", |desktop| {
        desktop.screenshot().differences(&refined, 2) == 0
    });
    desktop.focus();
    desktop.xdotool("key space");
    desktop.wait_for(0x00ff00, 800);
    desktop.xdotool("key Escape");
    assert!(!desktop.closed().contains("error"));
}

#[test]
#[ignore = "needs a driver with ray queries, which `./dev test --full` installs"]
fn ray_queries_and_our_own_tracer_agree() {
    let driver = recent_lavapipe();
    let folder = Folder::new();
    let run = |words: &str| {
        Outcome::of(&mut folder.shell(&format!("{driver} inkpop {words} --validate")))
    };
    folder.scene("ink.box {} ink.sun {}");
    for (flag, uses_them) in [("", true), ("--no-ray-queries", false)] {
        let report =
            run(&format!("bench scene.lua --size 8x8 --frames 1 --json --raytrace=shadows {flag}"));
        assert_eq!(report.expect(0, &[]).stdout.contains("ray structures"), uses_them);
    }
    for scene in ["cornell.lua", "duel.lua"] {
        let [queries, own] = ["", "--no-ray-queries"].map(|flag| {
            let flags = "--size 256x144 --aa off --time 1 --samples 16 --raytrace=camera,shadows,reflections,indirect";
            run(&format!("render '{ROOT}/scripts/{scene}' -o out.png {flags} {flag}")).expect_silence();
            Picture::open(&folder.path("out.png"))
        });
        let differ = queries.differences(&own, 8);
        println!("{scene}: {differ} pixels differ");
        assert!(differ < 256 * 144 / 200, "{scene}");
    }
}

#[test]
#[ignore = "needs a driver with ray queries, which `./dev test --full` installs"]
fn ray_queries_follow_a_refitted_pose_and_the_sides_of_opaque_meshes() {
    let (folder, driver) = (Folder::new(), recent_lavapipe());
    folder.scene(&format!(
        "ink.camera {{ position = {{0, 2, 6}}, target = {{0, 1, 0}} }} ink.sun {{ direction = {{1, -2, -1}} }}
        ink.box {{ size = {{9, 0.1, 9}} }} ink.model {{ '{ROOT}/assets/duel/toll.glb', look = false }}:play 'walk'
        ink.sphere {{ position = {{-2, 2.5, 0}}, scale = {{-1, 1, 1}}, material = ink.material {{ cast_shadows = false }} }}
        for place = 0, 3 do
          ink.mesh {{ positions = {{ {{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}} }}, position = {{1.5 * place - 2.5, 0.3, 1.5}},
            rotation = {{0, place % 2 * 180, 0}}, material = ink.material {{ color = '#f00', double_sided = place > 1 }} }}
        end"
    ));
    for (name, flag) in [("queries", ""), ("own", "--no-ray-queries")] {
        let flags = "--size 192x108 --aa off --range 0..17 --raytrace=camera,shadows --validate";
        let script = format!("{driver} inkpop render scene.lua -o {name}/%d.png {flags} {flag}");
        Outcome::of(&mut folder.shell(&script)).expect(0, &[]);
    }
    let open = |name: &str, frame| Picture::open(&folder.path(&format!("{name}/{frame}.png")));
    assert!(open("own", 0).differences(&open("own", 12), 8) > 200);
    for frame in 0..=17 {
        let differ = open("queries", frame).differences(&open("own", frame), 8);
        assert!(differ < 20, "{differ} pixels differ in frame {frame}");
    }
}

#[test]
fn rays_add_a_matcap_only_to_the_material_that_has_one() {
    let folder = Folder::new();
    folder.image("green.png", 1, &[[0, 255, 0, 255]]);
    let body = format!(
        "{FLAT_VIEW} ink.sun {{ direction = {{0, 0, -1}} }}
        ink.box {{ size = 0.8, position = {{-0.5, 0, 0}}, material = ink.material {{ color = '#f00', highlight = '#000', matcap = 'green.png' }} }}
        ink.box {{ size = 0.8, position = {{0.5, 0, 0}}, material = ink.material {{ color = '#f00', highlight = '#000' }} }}"
    );
    let traced = expect_agreement(&folder, &body, "");
    traced.expect(-0.5, 0.0, 0xffff00);
    traced.expect(0.5, 0.0, 0xff0000);
}

#[test]
fn rays_apply_hue_shifts_and_the_maps_of_hue_shift_and_pop() {
    let folder = Folder::new();
    folder.image("mask.png", 64, &[[[0, 0, 0, 255]; 32], [[255; 4]; 32]].concat());
    let body = format!(
        "{FLAT_VIEW} ink.sun {{ direction = {{1, 0, -1}} }} ink.sun {{ direction = {{0, 1, -0.2}}, color = '#ff0', pop = true }}
        ink.sphere {{ radius = 0.9, rotation = {{0, 30, 0}}, material = ink.material {{ color = '#f00', hue_shift = 120,
          hue_texture = 'mask.png', shift_texture = 'mask.png', shift_strength = 0.2, pop = 'mask.png' }} }}"
    );
    let traced = expect_agreement(&folder, &body, "");
    assert!([0xff0000, 0x00ff00, 0xffff00].into_iter().all(|color| traced.count_of(color) > 300));
}
