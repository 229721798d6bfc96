//! Glass, metal and mirrors.

use glam::Vec3;
use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Picture, linear, render};

/// A white wall 2 m behind the origin, with a red stripe from x = -0.1 to 0.1.
pub fn before_a_stripe(then: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#fff', outline = {{ color = '#000', width = 24 }} }}
        local sun = ink.sun {{ direction = {{0, 0, -1}}, shadows = false }}
        local function flat(color) return ink.material {{ shading = 'unlit', color = color }} end
        local function glass(fields) return ink.material {{ glass = 1, fresnel = '#00000000', highlight = '#000' }}:set(fields or {{}}) end
        local wall = ink.plane {{ size = 40, position = {{0, 0, -2}}, rotation = {{90, 0, 0}}, material = flat '#fff' }}
        local stripe = ink.plane {{ size = {{0.2, 40}}, position = {{0, 0, -1.99}}, rotation = {{90, 0, 0}}, material = flat '#f00' }}
        {then}"
    )
}

/// The middle of the pixels of one colour, along the picture's middle row.
pub fn centroid_of(picture: &Picture, color: [u8; 3]) -> f32 {
    let places = (-950..950).map(|step| step as f32 / 1000.0);
    let found: Vec<f32> = places.filter(|&x| picture.at(x, 0.0)[..3] == color).collect();
    assert!(found.len() > 10, "only {} of {color:?}", found.len());
    found.iter().sum::<f32>() / found.len() as f32
}

pub const RED: [u8; 3] = [255, 0, 0];
pub const SLAB: &str = "ink.box { size = {3, 1, 0.6}, rotation = {0, 40, 0}, material = ";

/// How far a slab 0.6 m thick, turned by 40 degrees, moves what is behind it.
pub fn snell(ior: f32) -> f32 {
    let incidence = 40_f32.to_radians();
    let inside = (incidence.sin() / ior).asin();
    0.6 * (incidence - inside).sin() / inside.cos()
}

#[test]
fn a_slab_displaces_a_stripe_as_snell_says() {
    let sheet = "ink.plane { size = {3, 1}, rotation = {90, 40, 0}, material = ";
    for (shape, fields, moved) in [
        (SLAB, "", snell(1.5)),
        (SLAB, "ior = 2.4", snell(2.4)),
        (SLAB, "ior = 1", 0.0),
        (SLAB, "thickness = 0.3", snell(1.5) / 2.0),
        (sheet, "thickness = 0.6", snell(1.5)),
        (sheet, "", 0.0),
    ] {
        let picture =
            render(&before_a_stripe(&format!("{shape} glass {{ {fields} }} }}")), "--size 256x256");
        let found = centroid_of(&picture, RED);
        assert!((found - moved).abs() < 0.008, "{fields}: {found}, not {moved}");
        picture.expect(0.0, 0.8, 0xff0000);
    }
}

#[test]
fn ink_sprites_and_blended_surfaces_bend_with_what_is_behind() {
    for (thing, color) in [
        ("ink.box { size = {4, 9, 0.1}, position = {-2, 0, -1.5} }", [0, 0, 0]),
        ("ink.sprite { position = {0, 0, -1.5}, size = 0.2, color = '#00f' }", [0, 0, 255]),
        (
            "ink.box { size = 0.2, position = {0, 0, -1.5}, material = flat '#000':set { opacity = 0.5 } }",
            [188, 188, 188],
        ),
    ] {
        let body = format!("stripe:destroy() {thing} {SLAB} glass {{ outline = false }} }}");
        let picture = render(&before_a_stripe(&body), "--size 256x256");
        let level = picture.at(snell(1.5), 0.0);
        assert!(
            level[0].abs_diff(color[0]) <= 1 && level[2].abs_diff(color[2]) <= 1,
            "{thing}: {level:?}"
        );
        picture.expect(0.0, 0.0, 0xffffff);
    }
}

#[test]
fn what_is_in_front_of_glass_is_not_bent() {
    for thing in [
        "ink.sprite { size = 0.1, color = '#00f',",
        "ink.box { size = 0.1, material = flat '#00f',",
    ] {
        let body = format!("{thing} position = {{-0.5, 0, 2}} }} {SLAB} glass() }}");
        let picture = render(&before_a_stripe(&body), "--size 256x256");
        assert!((centroid_of(&picture, [0, 0, 255]) + 0.5).abs() < 0.008, "{thing}");
    }
}

#[test]
fn glass_is_inked_round_a_clear_centre_even_with_a_hull() {
    for (fields, flags) in
        [("", ""), ("hull = 30", ""), ("", "--aa fast"), ("", "--aa 2 --tile-side 64")]
    {
        let body =
            format!("ink.sphere {{ radius = 0.8, material = glass {{ ior = 1, {fields} }} }}");
        let picture = render(&before_a_stripe(&body), &format!("--size 256x256 {flags}"));
        for (x, y, color) in [
            (0.0, 0.0, 0xff0000),
            (0.5, 0.0, 0xffffff),
            (0.8, 0.0, 0),
            (-0.565, 0.565, 0),
            (0.0, -0.8, 0),
        ] {
            picture.expect(x, y, color);
        }
    }
}

#[test]
fn a_ball_turns_the_picture_over_and_a_ring_shows_its_own_far_side() {
    let ball = "stripe.position = {0.3, 0, -1.99} ink.sphere { radius = 0.6, material = glass() }";
    // The lens's focal length is 0.9 m, so near its middle the wall is enlarged -0.9 / (2 - 0.9)
    // times.
    let found = centroid_of(&render(&before_a_stripe(ball), "--size 256x256"), RED);
    assert!((-0.25..-0.18).contains(&found), "{found}");

    let ring = "stripe:destroy() ink.torus { radius = 0.6, thickness = 0.4, material = glass { ior = 1, color = {0.7354, 1, 1} } }";
    render(&before_a_stripe(ring), "").expect_light(0.0, 0.0, Vec3::new(0.25, 1.0, 1.0));
}

#[test]
fn tints_multiply_through_layers_and_absorption_grows_with_depth() {
    let body = "stripe:destroy()
        ink.box { size = {1, 1, 0.1}, position = {-0.3, 0, 1}, material = glass { color = '#ff8' } }
        ink.box { size = {1, 1, 0.8}, position = {0.3, 0, 0}, material = glass { absorption = '#8ff', absorption_distance = 0.4 } }";
    let (picture, half) = (render(&before_a_stripe(body), ""), linear(0x888888).x);
    picture.expect(-0.5, 0.0, 0xffff88);
    picture.expect_light(0.5, 0.0, Vec3::new(half * half, 1.0, 1.0));
    picture.expect_light(0.0, 0.0, Vec3::new(half * half, 1.0, half));
    // The far block's outline shows through the near pane.
    picture.expect(-0.2, 0.0, 0);
}

#[test]
fn glass_has_a_banded_rim_a_highlight_and_pop_lights_and_keeps_its_alpha() {
    let ball = "stripe:destroy() wall.material = flat '#000' ink.scene { outline = false }
        ink.sphere { radius = 1, segments = 128, material = ink.material { glass = 1, ior = 1, fresnel = '#0f0' } }";
    let picture = render(&before_a_stripe(ball), "");
    // The bands start where N.V falls to 7/9 and to 5/9.
    for (x, green) in [(0.6, 0.0), (0.66, 0.25), (0.81, 0.25), (0.86, 1.0)] {
        picture.expect_light(x, 0.0, Vec3::Y * green);
    }
    picture.expect(0.0, 0.0, 0xffffff);
    let popped =
        format!("{ball} ink.sun {{ direction = {{-1, 0, 0}}, color = '#f00', pop = true }}");
    render(&before_a_stripe(&popped), "").expect(0.55, 0.0, 0xff0000);
    let alone = render(&before_a_stripe(&format!("{ball} wall:destroy()")), "--transparent");
    assert_eq!([0.0, 0.4, 0.9].map(|x| alone.at(x, 0.0)[3]), [255, 0, 255]);
}

#[test]
fn glass_casts_a_lighter_tinted_shadow() {
    for light in [
        "ink.sun { direction = {-1, 0, -1} }",
        "ink.point_light { position = {20, 0, 20}, range = 999, shadows = true, shadow_size = 2048 }",
    ] {
        let body = format!(
            "{FLAT_VIEW} {light} ink.scene {{ outline = false }}
            ink.plane {{ size = 4, rotation = {{90, 0, 0}}, material = ink.material {{ shade = '#000' }} }}
            ink.box {{ size = {{0.8, 0.8, 0.1}}, position = {{2, 0.5, 2}}, material = ink.material {{ glass = 1, color = '#ff0' }} }}
            ink.box {{ size = {{0.8, 0.8, 0.1}}, position = {{2, -0.5, 2}} }}"
        );
        let picture = render(&body, "");
        picture.expect_light(0.0, 0.5, Vec3::new(0.55, 0.55, 0.0));
        picture.expect(0.0, -0.5, 0);
        picture.expect(0.8, 0.5, 0xffffff);
    }
}

#[test]
fn an_unlit_surface_is_neither_glass_nor_metal() {
    let boxes = "for x, field in pairs { [-0.6] = 'glass', [0] = 'reflection', [0.6] = 'mirror' } do
        ink.box { size = 0.5, position = {x, 0, 0}, material = ink.material { shading = 'unlit', color = '#48c', [field] = 1 } } end";
    for flags in ["", "--raytrace=reflections"] {
        let picture = render(&before_a_stripe(boxes), flags);
        [-0.6, 0.0, 0.6].into_iter().for_each(|x| picture.expect(x, 0.0, 0x4488cc));
    }
}

#[test]
fn gltf_s_transmission_ior_and_volume_make_glass() {
    let optics = |extensions| {
        Asset::new().with("materials/0/extensions", extensions).load().materials[0].clone()
    };
    let thin = optics(json!({ "KHR_materials_transmission": { "transmissionFactor": 0.75 } }));
    assert_eq!((thin.glass, thin.ior, thin.thickness), (0.75, 1.5, Some(0.0)));
    let solid = optics(json!({
        "KHR_materials_ior": { "ior": 2 },
        "KHR_materials_volume": { "thicknessFactor": 0.3, "attenuationDistance": 4, "attenuationColor": [1, 0, 0] },
    }));
    assert_eq!((solid.ior, solid.thickness, solid.absorption_distance), (2.0, None, 4.0));
    assert!(solid.absorption.linear_rgb().abs_diff_eq(Vec3::X, 1e-5));
}

/// A ball of radius 0.8 between walls that the camera sees edge on.
pub fn metal_ball(then: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#fff', outline = false }} ink.sun {{ direction = {{0, 0, -1}} }}
        local function wall(color, x) return ink.box {{ size = {{0.1, 9, 9}}, position = {{x, 0, 0}}, material = ink.material {{ shading = 'unlit', color = color }} }} end
        local left, right = wall('#f00', -3), wall('#00f', 3)
        local metal = ink.material {{ reflection = 1, shade = '#888', highlight = '#000' }}
        ink.sphere {{ radius = 0.8, material = metal }} {then}"
    )
}

/// A pure colour's hue, with the little white that keeps black from having one.
pub fn hue(color: u32) -> Vec3 {
    (linear(color) + 0.02) / 1.02
}

#[test]
fn a_metal_ball_shows_a_red_wall_and_follows_it_as_it_changes() {
    let body = metal_ball(
        "ink.after(0.1, function() left.material.color = '#0f0' end) ink.after(0.3, function() left.position = {0, 4, 0} left.rotation = {0, 0, 90} end)",
    );
    let first = render(&body, "");
    first.expect_light(-0.56, 0.0, hue(0xff0000));
    first.expect_light(0.56, 0.0, hue(0x0000ff));
    first.expect(0.0, 0.56, 0xffffff);
    render(&body, "--time 0.2").expect_light(-0.56, 0.0, hue(0x00ff00));
    let moved = render(&body, "--time 0.4");
    moved.expect(-0.56, 0.0, 0xffffff);
    moved.expect_light(0.0, 0.56, hue(0x00ff00));
}

#[test]
fn a_reflection_takes_the_tones_of_the_curves_or_the_ramp() {
    let greys = "left.material.color = '#444' right.material.color = '#bbb' ";
    let picture = render(&metal_ball(greys), "");
    picture.expect(-0.56, 0.0, 0x888888);
    picture.expect(0.56, 0.0, 0xffffff);
    let ramp = "metal.curves = ink.curves { ramp = { {0, '#00f'}, {0.5, '#f80'}, {0.8, '#fff'} } }";
    let picture = render(&metal_ball(&(greys.to_owned() + ramp)), "");
    picture.expect(-0.56, 0.0, 0x0000ff);
    picture.expect(0.56, 0.0, 0xff8800);
}

#[test]
fn a_mirror_shows_what_is_before_it_with_ink_and_shadows() {
    // The mirror is turned by 45 degrees, so it shows what lies towards +X, with -Z to the right.
    let body = format!(
        "{FLAT_VIEW} ink.scene {{ background = '#fff', outline = {{ color = '#000', width = 48 }} }}
        ink.sun {{ direction = {{1, -1, 0}} }}
        local mirror = ink.material {{ mirror = 1, outline = false }}
        ink.box {{ size = {{9, 9, 0.1}}, position = {{0, 0, -0.0707}}, rotation = {{0, 45, 0}}, material = mirror }}
        mirror.cast_shadows = false
        ink.box {{ size = 0.6, position = {{3, 0, -0.5}}, material = ink.material {{ color = '#f00', shade = '#00f' }} }}
        ink.box {{ size = {{0.1, 0.1, 0.2}}, position = {{1.5, 1.2, -0.5}} }}
        ink.box {{ size = {{4, 0.2, 0.2}}, position = {{-2.6, -0.7, 0.5}}, material = ink.material {{ color = '#0f0' }} }}"
    );
    for flags in ["", "--aa fast", "--aa 2 --tile-side 48", "--as-hardware"] {
        let picture = render(&body, flags);
        for (x, y, color) in [
            (0.5, 0.2, 0xff0000),
            (0.5, 0.0, 0x0000ff),
            (0.2, 0.1, 0),
            (0.5, 0.3, 0),
            (-0.5, 0.0, 0xffffff),
            (-0.5, -0.7, 0xffffff),
        ] {
            picture.expect(x, y, color);
        }
    }
    let polished =
        render(&(body + "mirror:set { mirror = 0.25, color = '#ff0', shade = '#ff0' }"), "");
    polished.expect_light(0.5, 0.2, Vec3::new(1.0, 0.75, 0.0));
}

#[test]
fn crowds_of_glass_and_metal_and_a_camera_inside_them_give_a_picture() {
    let body = before_a_stripe(
        "ink.scene { outline = false }
        for index = 1, 9 do
          ink.box { size = {0.5, 0.5, 0.01}, position = {0, 0, index / 9}, material = glass() }
          ink.sphere { radius = 0.08, position = {index / 5 - 1, 0.8, 0}, material = ink.material { reflection = 1 } }
        end
        ink.sphere { radius = 6, material = glass() }
        ink.sphere { scale = 0, material = ink.material { mirror = 1 } }
        ink.sphere { scale = 0, material = glass() }",
    );
    let picture = render(&body, "");
    picture.expect(0.0, 0.0, 0xff0000);
    assert_eq!(picture.count_of(0), 0);
}

#[test]
fn a_ball_through_a_long_lens_shows_what_is_behind_it_once() {
    let body = "ink.scene { background = '#00f', outline = false } ink.sun {} ink.camera { position = {0, 0, 10}, fov = 9 }
        ink.sphere { radius = 0.6, material = ink.material { glass = 1, fresnel = '#00000000', highlight = '#000' } }
        ink.box { size = {0.5, 1.2, 0.5}, position = {0.2, 0, -1.6}, material = ink.material { shading = 'unlit', color = '#f00' } }";
    let picture = render(body, "--size 320x180");
    let row = Vec::from_iter((0..320).map(|x| picture.0.get_pixel(x, 90)[0] > 128));
    assert_eq!(row.array_windows().filter(|&&[left, right]| right && !left).count(), 1);
}
