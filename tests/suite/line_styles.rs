//! What varies a line: its kind, its distance, the light, and its material's own fields.

use glam::Vec3;

use crate::harness::{Folder, Picture, decode, linear, render};
use crate::ink::{is_inked, on_paper};

/// The picture is a fifth of 1080 high, so a width of 30 is 6 pixels.
const SMOOTH: &str = "--size 216x216 --aa fast";

/// The width of the vertical line near `x`, in the unit of the `width` field.
fn width_at(picture: &Picture, x: f32, y: f32) -> f32 {
    let across = (-12..12).map(|pixel| picture.at(x + (pixel as f32 + 0.5) / 108.0, y));
    5.0 * across.map(|pixel| 1.0 - decode(f32::from(pixel[1]) / 255.0)).sum::<f32>()
}

#[track_caller]
fn expect_width(picture: &Picture, x: f32, width: f32) {
    let found = width_at(picture, x, 0.0);
    assert!((found - width).abs() <= 0.1 * width, "at {x}: {found}, not {width}");
}

/// A rotated box, with its crease at x = 0 and its silhouettes at 0.707 on each side.
fn turned_box(material: &str) -> String {
    format!("ink.box {{ rotation = {{0, 45, 0}}, material = paper {{ {material} }} }}")
}

#[test]
fn widths_hold_from_a_fifth_of_a_pixel_to_twenty() {
    for width in [1.0, 2.5, 5.0, 12.0, 45.0, 100.0] {
        let body = "ink.box { size = {1, 1.6, 1}, rotation = {0, 0, 5}, material = paper() }";
        let picture = render(&on_paper(&format!("width = {width}"), body), SMOOTH);
        // The width is checked at every height, to catch a thin line that breaks into beads.
        for y in (-20..20).map(|row| row as f32 / 108.0) {
            let found = width_at(&picture, 0.5, y);
            assert!((found / width - 1.0).abs() < 0.15, "at {y}: {found}, not {width}");
        }
    }
}

#[test]
fn inner_lines_have_their_own_width_and_a_material_overrides_both() {
    for (material, outer, inner) in [
        ("", 30.0, 10.0),
        ("outline_width = 60", 60.0, 20.0),
        ("outline_inner_width = 40", 30.0, 40.0),
    ] {
        let picture =
            render(&on_paper("width = 30, inner_width = 10", &turned_box(material)), SMOOTH);
        expect_width(&picture, 0.707, outer);
        expect_width(&picture, 0.0, inner);
    }
}

#[test]
fn two_materials_keep_their_own_widths_and_colours() {
    let body = "ink.box { size = 0.6, position = {-0.5, 0, 0}, material = paper { outline_width = 10 } }
        ink.box { size = 0.6, position = {0.5, 0, 0}, material = paper { outline_width = 50, outline_color = '#f00' } }";
    let picture = render(&on_paper("", body), SMOOTH);
    expect_width(&picture, -0.2, 10.0);
    expect_width(&picture, 0.2, 50.0);
    picture.expect(0.2, 0.0, 0xff0000);
}

#[test]
fn lines_thin_in_proportion_beyond_the_fade_distance() {
    // The card is 5 m away.
    let card = "ink.plane { rotation = {90, 0, 0}, material = paper() }";
    for (distance, width) in [(8.0, 40.0), (2.5, 20.0), (0.5, 4.0)] {
        let outline = format!("width = 40, fade_distance = {distance}");
        expect_width(&render(&on_paper(&outline, card), SMOOTH), 0.5, width);
    }
}

#[test]
fn lines_thin_towards_the_light_and_around_slender_forms() {
    let ball = "ink.sun { direction = {-1, 0, 0}, key = true, intensity = 2, shadows = false } ink.sphere { radius = 0.7, material = paper() }";
    let scene = on_paper("width = 40, thin_by_light = 0.75", ball).replacen(
        "ink.sun { shadows = false }",
        "",
        1,
    );
    let picture = render(&scene, SMOOTH);
    expect_width(&picture, -0.7, 40.0);
    expect_width(&picture, 0.7, 10.0);

    // A form whose radius is 2% of the picture's height loses half of the share.
    let rods = "ink.cylinder { radius = 0.04, position = {-0.7, 0, 0}, material = paper() }
        ink.cylinder { radius = 0.6, position = {0.2, 0, 0}, material = paper() }";
    let picture = render(&on_paper("width = 20, thin_by_curvature = 0.8", rods), SMOOTH);
    expect_width(&picture, -0.7, 2.0 * 20.0 * (1.0 - 0.8 / 2.0));
    expect_width(&picture, 0.8, 20.0 * (1.0 - 0.8 / 16.0));
}

#[test]
fn ink_takes_the_surface_s_colour_and_as_much_light_as_it_is_told() {
    let line = |material: &str, light: &str| {
        let body = format!("ink.scene {{ background = '#fff', outline = {{ width = 60, color = '#804020' }} }}
            ink.camera {{ position = {{0, 0, 5}}, ortho = 2 }} ink.sun {{ direction = {{0, 0, -1}}, {light} }}
            ink.box {{ material = ink.material {{ color = '#ffc060', {material} }} }}");
        render(&body, "")
    };
    let (brown, surface) = (linear(0x804020), linear(0xffc060));
    line("outline_tint = 1", "").expect_light(0.52, 0.0, 0.2 * surface * surface);
    for (lighting, light) in [(0.0, 1.0), (0.5, 0.51), (1.0, 0.02)] {
        let picture = line(&format!("outline_lighting = {lighting}"), "intensity = 0.02");
        picture.expect_light(0.52, 0.0, brown * Vec3::splat(light));
    }
}

#[test]
fn a_material_chooses_its_tests_and_a_group_has_no_line_inside() {
    let flush = |left: &str, right: &str| {
        let side = |x, fields| {
            format!("ink.box {{ position = {{{x}, 0, 0}}, material = paper {{ {fields} }} }}")
        };
        side(-0.5, left) + &side(0.5, right)
    };
    let face = "outline_group = 'face'";
    for (outline, body, expected) in [
        ("", turned_box("outline_normal = false"), false),
        ("normal = false", turned_box("outline_normal = 80"), true),
        ("", flush("outline_id = true", ""), true),
        ("id = true", flush("outline_id = false", "outline_id = false"), false),
        ("id = true", flush(face, face), false),
        ("id = true", flush(face, "outline_group = 'hair'"), true),
        ("id = true", flush(face, ""), true),
    ] {
        let picture = render(&on_paper(outline, &body), "");
        assert_eq!(is_inked(&picture, 0.0, 0.0), expected, "{outline}: {body}");
    }
}

#[test]
fn a_mask_multiplies_the_width() {
    let folder = Folder::new();
    folder.image("mask.png", 1, &[[[0, 255, 255, 255]; 32], [[128, 255, 255, 255]; 32]].concat());
    let card =
        "ink.plane { rotation = {90, 0, 0}, material = paper { outline_texture = 'mask.png' } }";
    let picture = folder.render(&on_paper("width = 40", card), SMOOTH);
    assert_eq!(width_at(&picture, 0.5, 0.25), 0.0);
    assert!((width_at(&picture, 0.5, -0.25) - 20.0).abs() < 2.0);
}
