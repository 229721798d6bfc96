//! Opacity from 1 to 0: on a whole model, on a shape, and in their ink and shadows.

use glam::Vec3;
use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Picture, ROOT, decode, distance, encode, render};

/// Renders a fighter in front of a toon post, sunk a little into a floor.
fn fighter(fields: &str, flags: &str) -> Picture {
    let folder = Folder::new();
    std::fs::copy(format!("{ROOT}/assets/duel/ember.glb"), folder.path("ember.glb")).unwrap();
    let body = format!(
        "ink.scene {{ background = '#79c', ambient = '#666', outline = {{ width = 8 }} }}
        ink.camera {{ position = {{0.5, 1.2, 2.6}}, target = {{0, 0.8, 0}} }} ink.sun {{ direction = {{-1, -1, -1}}, shadows = false }}
        ink.plane {{ size = 9, position = {{0, 0.05, 0}}, material = ink.material {{ shading = 'pbr' }} }}
        ink.box {{ size = {{0.2, 2, 0.2}}, position = {{0.1, 1, -1}} }}
        ink.model {{ 'ember.glb', {fields} }}"
    );
    folder.render(&body, &format!("--size 256x256 {flags}"))
}

#[test]
fn a_fading_model_is_a_mix_of_the_pictures_with_and_without_it() {
    let light = |pixel: &image::Rgba<u8>| {
        Vec3::from([0, 1, 2].map(|at| decode(f32::from(pixel[at]) / 255.0)))
    };
    for (own, flags) in [("", ""), ("hull = 6", ""), ("", "--tile-side 128")] {
        let whole = fighter(&format!("override = {{ {own} }}"), flags);
        let gone = fighter("opacity = 0", flags);
        let area = whole.differences(&gone, 8);
        assert!(area > 4000 && gone == fighter("visible = false", flags));
        for (fields, opacity) in [
            (format!("override = {{ opacity = 0.99, {own} }}"), 0.99),
            (format!("opacity = 0.4, override = {{ {own} }}"), 0.4),
        ] {
            let faded = fighter(&fields, flags);
            let pixels = faded.0.pixels().zip(whole.0.pixels().zip(gone.0.pixels()));
            let is_wrong = |&(found, (whole, gone)): &(&image::Rgba<u8>, _)| {
                distance(found.0, encode(light(gone).lerp(light(whole), opacity))) > 4
            };
            let wrong = pixels.filter(is_wrong).count();
            assert!(wrong < area / 100, "{fields} {flags}: {wrong} of {area}");
        }
    }
}

#[test]
fn fading_models_show_through_each_other() {
    let second = "model.opacity = 0.5 model.override = { color = '#f00' } sun.shadows = false
        ink.model { 'card.glb', opacity = 0.5, rotation = {0, 45, 0}, override = { color = '#0f0', shading = 'unlit' } }";
    let picture = Asset::new().with("materials/0", json!({})).draw(second);
    picture.expect_light(-0.2, 0.0, Vec3::new(0.25, 0.5, 0.25));
    picture.expect_light(0.2, 0.0, Vec3::new(0.5, 0.25, 0.25));
}

#[test]
fn an_override_s_opacity_multiplies_the_file_s() {
    let half = json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 0.5] } });
    let picture = Asset::new().with("materials/0", half).draw("model.override = { opacity = 0.5 }");
    picture.expect_light(0.0, 0.0, Vec3::new(0.25, 0.0, 0.75));
}

#[test]
fn a_shape_s_ink_and_hull_fade_with_it() {
    for fields in ["", "hull = 50"] {
        for opacity in [0.99, 0.6, 0.2] {
            let body = format!(
                "{FLAT_VIEW} ink.scene {{ background = '#000', outline = {{ color = '#f00', width = 100 }} }} ink.sun {{ direction = {{0, 0, -1}} }}
                ink.sphere {{ segments = 64, material = ink.material {{ color = '#0f0', opacity = {opacity}, {fields} }} }}"
            );
            let picture = render(&body, "");
            picture.expect_light(0.55, 0.0, Vec3::X * opacity);
            picture.expect_light(0.0, 0.0, Vec3::Y * opacity);
        }
    }
}

#[test]
fn a_shadow_is_as_deep_as_its_caster_is_opaque() {
    let folder = Folder::new();
    folder.write("card.glb", Asset::new().with("materials/0", json!({})).glb());
    for caster in [
        "ink.sphere { position = {0, 0, 7}, material = ink.material { opacity = OPACITY } }",
        "ink.torus { position = {0, 0.4, 7}, radius = 0.4, material = ink.material { opacity = OPACITY }, rotation = {90, 0, 0} }",
        "ink.model { 'card.glb', position = {0, 0, 7}, opacity = OPACITY }",
    ] {
        for (opacity, flags) in [(0.9, ""), (0.3, ""), (0.6, "--raytrace=shadows")] {
            let body = format!(
                "{FLAT_VIEW} ink.sun {{ direction = {{0, 0, -1}} }} {}
                ink.plane {{ size = 4, rotation = {{90, 0, 0}}, material = ink.material {{ shade = '#00f' }} }}",
                caster.replace("OPACITY", &opacity.to_string())
            );
            let picture = folder.render(&body, flags);
            picture.expect_light(0.0, 0.0, Vec3::ONE.lerp(Vec3::Z, opacity));
            picture.expect(0.9, -0.9, 0xffffff);
        }
    }
}

#[test]
fn a_clear_material_that_shows_through_draws_nothing() {
    let body = format!("{FLAT_VIEW} ink.sun {{}} ink.box {{ position = {{1, 0, 0}} }}");
    let clear = "ink.sphere { material = ink.material { show_through = 0.5, opacity = 0 } }";
    assert!(render(&body, "") == render(&format!("{body} {clear}"), ""));
}
