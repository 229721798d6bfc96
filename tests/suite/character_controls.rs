//! The controls that drawn characters need.

use glam::Vec3;

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Picture, linear, render};

const LIT: u32 = 0xffffff;
const SHADE: u32 = 0x0000ff;

/// A square that fills the view, as `card`, in the material `look`.
fn card(fields: &str, more: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ outline = false, background = '#000' }} local look = ink.material {{ shade = '#00f', {fields} }}
        local card = ink.plane {{ size = 2, rotation = {{90, 0, 0}}, material = look }} {more}"
    )
}

fn sun_from(degrees: f32) -> String {
    let (x, z) = degrees.to_radians().sin_cos();
    format!("ink.sun {{ direction = {{{}, -0.7, {}}}, shadows = false }}", -x, -z)
}

#[test]
fn a_face_map_follows_the_head_and_mirrors() {
    let folder = Folder::new();
    folder.image("face.png", 256, &Vec::from_iter((0..=255).map(|red| [red, 0, 0, 255])));
    for (light, head) in [(90.0_f32, 0.0), (60.0, 0.0), (-60.0, 0.0), (100.0, 40.0), (0.0, 120.0)] {
        let more =
            format!("look.head = ink.group {{ rotation = {{0, {head}, 0}} }} {}", sun_from(light));
        let picture = folder.render(&card("face_texture = 'face.png'", &more), "");
        // The map's value is (x + 1) / 2, and it is lit where that is above (1 - cosine) / 2.
        let (side, edge) = ((light - head).signum(), -(light - head).to_radians().cos());
        picture.expect(side * (edge + 0.03), 0.3, LIT);
        picture.expect(side * (edge - 0.03), 0.3, SHADE);
    }
}

#[test]
fn round_normals_shade_a_flat_face_as_a_ball() {
    let body = card(
        "round_normals = 1",
        "look:set { head = ink.group { position = {0.4, 0, 0} }, round_center = {0, 0, -9} } ink.sun { direction = {-1, 0, 0}, shadows = false }",
    );
    // The built-in band starts at a cosine of 0.06.
    let picture = render(&body, "");
    picture.expect(0.9, 0.0, SHADE);
    picture.expect(0.98, 0.0, LIT);
}

#[test]
fn a_vertex_colour_paints_shadow_in() {
    let red = Asset::new()
        .attribute("COLOR_0", &[[0.0; 3], [1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0; 3]])
        .with("materials/0", serde_json::json!({}));
    let picture = red.draw("model.override = { shade = '#0f0', vertex_colors = false, shift_vertex_color = 'r', shift_strength = -0.94 }");
    picture.expect(-0.03, 0.0, LIT);
    picture.expect(0.03, 0.0, 0x00ff00);
}

#[test]
fn a_hair_band_lies_at_its_height() {
    let folder = Folder::new();
    folder.image("up.png", 1, &[[255; 4]]);
    for (texture, middle) in [("nil", 0.4), ("'up.png'", 0.6)] {
        let ball = format!(
            "card:destroy() ink.sphere {{ radius = 1, segments = 96, material = look }} look.hair_band_texture = {texture} ink.sun {{}}"
        );
        let picture = folder.render(
            &card(
                "color = '#000', hair_band = '#f00', hair_band_height = 0.4, hair_band_width = 0.2",
                &ball,
            ),
            "",
        );
        let reds = [-0.13, -0.08, 0.08, 0.13].map(|offset| picture.at(0.0, middle + offset)[0]);
        assert_eq!(reds, [0, 255, 255, 0]);
    }
}

#[test]
fn eyes_show_through_a_veil_and_through_nothing_else() {
    let layers = "card:destroy()
        local function sheet(x, z, size, fields)
          ink.plane { size = size, position = {x, 0, z}, rotation = {90, 0, 0}, material = ink.material { shading = 'unlit' }:set(fields) }
        end
        sheet(0, 0, {2, 0.5}, { color = '#0f0', show_through = 0.5 })
        sheet(0, 0.1, {1.6, 2}, { color = '#f00', veil = true })
        sheet(0.3, 0.05, 0.2, { color = '#00f' }) sheet(0.6, 0.12, 0.2, { color = '#00f' })
        sheet(-0.5, 1, 0.2, { color = '#f00', veil = true })";
    let picture = render(&card("", layers), "");
    picture.expect_light(0.0, 0.0, Vec3::new(0.5, 0.5, 0.0));
    for (x, color) in [(0.9, 0x00ff00), (0.3, 0xff0000), (0.6, 0x0000ff), (-0.5, 0xff0000)] {
        picture.expect(x, 0.0, color);
    }
}

#[test]
fn a_light_reaches_only_its_layers() {
    let more = "ink.sphere { radius = 0.3, material = ink.material { light_layer = 32 } }
        ink.sun { direction = {0, 0, -1}, color = '#f00', layers = {1, 5} }
        ink.sun { direction = {0, 0, -1}, color = '#0f0', layers = {32}, key = true }
        ink.sun { direction = {0, 0, -1}, color = '#00f', layers = {2}, pop = true }";
    let picture = render(&card("", more), "");
    picture.expect(0.7, 0.0, 0xff0000);
    picture.expect(0.0, 0.0, 0x00ff00);
}

#[test]
fn a_limit_greys_coloured_light_and_the_scene_tints_shade() {
    let lit_by = |color: &str| {
        render(
            &card(
                "tint_limit = 0.25",
                &format!("ink.sun {{ direction = {{0, 0, -1}}, color = '{color}' }}"),
            ),
            "",
        )
    };
    lit_by("#f00").expect_light(0.0, 0.0, Vec3::new(1.0, 0.75, 0.75));
    lit_by("#fff4f0").expect(0.0, 0.0, 0xfff4f0);
    let tinted = |way: i32| {
        render(
            &card(
                "",
                &format!(
                    "ink.scene {{ shade_tint = '#808080' }} ink.sun {{ direction = {{0, 0, {way}}}, shadows = false }}"
                ),
            ),
            "",
        )
    };
    tinted(1).expect_light(0.0, 0.0, Vec3::Z * linear(0x808080));
    tinted(-1).expect(0.0, 0.0, LIT);
}

#[test]
fn a_flattened_model_keeps_its_shape_across_the_screen() {
    let folder = Folder::new();
    folder.write("empty.glb", Asset::new().with("nodes/0", serde_json::json!({})).glb());
    let area = |x: f32, flatten: f32| {
        let body = format!(
            "ink.camera {{ position = {{0, 0, 4}} }} ink.sun {{ direction = {{0, 0, -1}} }} ink.scene {{ outline = false, background = '#000' }}
            ink.box {{ size = {{0.6, 1, 2}}, material = ink.material {{ shade = '#fff' }}, parent = ink.model {{ 'empty.glb', position = {{{x}, 0, 0}}, flatten = {flatten} }} }}"
        );
        Picture::count_of(&folder.render(&body, "--size 400x200"), LIT) as f32
    };
    assert!((area(2.0, 1.0) / area(0.0, 1.0) - 1.0).abs() < 0.04);
    assert!(area(2.0, 0.0) / area(0.0, 0.0) > 1.5);
}
