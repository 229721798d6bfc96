//! MToon's pixels against the formulas of its specification, to within two levels of 255.

use glam::{Vec3, vec3};
use serde_json::{Value, json};

use crate::gltf_builder::{Asset, scene};
use crate::harness::{Folder, Picture, distance, encode};
use crate::vrm_files::avatar;

const LIT: Vec3 = vec3(0.7, 0.5, 0.3);
const SHADE: Vec3 = vec3(0.2, 0.1, 0.25);

/// The square's normals turn from left to right, as a cylinder's do.
pub fn card(mut fields: Value) -> Asset {
    fields["shadeColorFactor"] = json!(SHADE.to_array());
    let normals = [-0.8, 0.8, 0.8, -0.8].map(|x| [x, 0.0, 0.6]);
    let material = json!({
        "pbrMetallicRoughness": { "baseColorFactor": LIT.extend(1.0).to_array() },
        "extensions": { "VRMC_materials_mtoon": fields },
    });
    Asset::new().attribute("NORMAL", &normals).with("materials/0", material)
}

/// Checks the pixels of the middle row, given their normals and whether the texture is red there.
#[track_caller]
fn expect_row(picture: &Picture, expected: impl Fn(Vec3, bool) -> Vec3) {
    for column in 33..95 {
        let x = (column as f32 + 0.5) / 64.0 - 1.0;
        let (found, wanted) =
            (picture.at(x, 0.0), encode(expected(vec3(1.6 * x, 0.0, 0.6).normalize(), x < 0.0)));
        assert!(distance(found, wanted) <= 2, "at {x}: {found:?}, not {wanted:?}");
    }
}

fn direct(cosine: f32, shift: f32, toony: f32) -> Vec3 {
    SHADE.lerp(LIT, ((cosine + shift + 1.0 - toony) / (2.0 - 2.0 * toony)).clamp(0.0, 1.0))
}

const FROM_THE_RIGHT: &str = "sun:set { direction = {-1, 0, 0}, shadows = false }";

#[test]
fn shift_and_toony_place_and_soften_the_band() {
    for (shift, toony) in [(0.0, 0.9), (0.3, 0.5), (-0.4, 0.0), (0.2, 0.9999)] {
        let picture = card(json!({ "shadingShiftFactor": shift, "shadingToonyFactor": toony }))
            .draw(FROM_THE_RIGHT);
        expect_row(&picture, |normal, _| direct(normal.x, shift, toony));
    }
}

#[test]
fn the_shift_and_shade_textures_count() {
    let fields =
        json!({ "shadingToonyFactor": 0.4, "shadingShiftTexture": { "index": 0, "scale": 0.6 } });
    expect_row(&card(fields).draw(FROM_THE_RIGHT), |normal, is_red| {
        direct(normal.x, if is_red { 0.6 } else { 0.0 }, 0.4)
    });
    let fields = json!({ "shadingShiftFactor": -1, "shadeMultiplyTexture": { "index": 0 } });
    expect_row(&card(fields).draw(FROM_THE_RIGHT), |_, is_red| {
        SHADE * if is_red { Vec3::X } else { Vec3::Y }
    });
}

#[test]
fn rim_and_matcap_add_by_the_light_that_arrives() {
    let fields = json!({
        "parametricRimColorFactor": [0.1, 0.2, 0.4], "parametricRimFresnelPowerFactor": 2, "parametricRimLiftFactor": 0.3,
        "matcapTexture": { "index": 0 }, "matcapFactor": [0.1, 0.1, 0.1], "rimLightingMixFactor": 0.5,
    });
    let picture = card(fields).draw("sun.intensity = 0.5");
    expect_row(&picture, |normal, is_red| {
        let rim = vec3(0.1, 0.2, 0.4) * (1.3 - normal.z).powi(2)
            + 0.1 * if is_red { Vec3::X } else { Vec3::Y };
        0.5 * LIT + rim * 0.75
    });
}

#[test]
fn it_takes_pop_lights_and_shadows_like_any_other() {
    let asset = card(json!({}));
    asset
        .draw("ink.sun { direction = {0, 0, -1}, color = '#f00', pop = true }")
        .expect(0.0, 0.0, 0xff0000);
    asset.draw("ink.box { position = {0, 0, 9} }").expect_light(0.0, 0.0, SHADE);
    asset
        .draw("sun:destroy() ink.point_light { position = {0, 0, 1}, intensity = 0.5 }")
        .expect_light(0.0, 0.0, 0.5 * LIT);
}

#[test]
fn the_outline_mixes_with_the_lit_colour() {
    let fields = json!({ "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.25, "outlineColorFactor": [0.5, 1, 0.2], "outlineLightingMixFactor": 0.75 });
    let picture = card(fields).draw("ink.scene { outline = true } model.rotation = {0, 180, 0} sun:set { direction = {0, 0, 1}, shadows = false }");
    picture.expect_light(0.66, 0.0, vec3(0.5, 1.0, 0.2) * Vec3::ONE.lerp(LIT, 0.75));
    picture.expect(0.73, 0.0, 0x0000ff);
}

#[test]
fn textures_scroll_and_spin() {
    let folder = Folder::new();
    let draw = |fields: Value| {
        let asset = Asset::new().with("materials/0/extensions/VRMC_materials_mtoon", fields);
        folder.write("card.glb", asset.glb());
        folder.render(&scene("card.glb", ""), "--time 0.5")
    };
    let scrolled = draw(json!({ "uvAnimationScrollXSpeedFactor": 0.5 }));
    for (x, color) in [(-0.3, 0xff0000), (-0.2, 0x00ff00), (0.3, 0xff0000)] {
        scrolled.expect(x, 0.0, color);
    }
    // After a quarter turn u is v, so the texture's left is at the top.
    let spun = draw(json!({ "uvAnimationRotationSpeedFactor": std::f32::consts::PI }));
    spun.expect(0.2, 0.2, 0xff0000);
    spun.expect(-0.2, -0.2, 0x00ff00);
    draw(json!({ "uvAnimationScrollXSpeedFactor": 0.5, "uvAnimationMaskTexture": { "index": 0 } }))
        .expect(-0.2, 0.0, 0xff0000);
}

#[test]
fn draw_order_outranks_depth() {
    let cards = "model.visible = false
        for order, color in ipairs { '#f00', '#0f0' } do
          ink.plane { rotation = {90, 0, 0}, position = {0, 0, -order}, material = ink.material { color = color, depth_write = false, draw_order = order } }
        end sun.shadows = false";
    Asset::new().draw(cards).expect(0.0, 0.0, 0x00ff00);
}

#[test]
fn an_expression_recolours_and_moves_a_material() {
    let binds = json!({
        "materialColorBinds": [{ "material": 0, "type": "color", "targetValue": [0, 0, 0, 1] }],
        "textureTransformBinds": [{ "material": 0, "offset": [1, 0] }],
    });
    let asset = avatar()
        .with("nodes/0/extensions", json!({}))
        .with("extensions/VRMC_vrm/expressions/custom/smug", binds);
    asset.draw("").expect(-0.25, 0.0, 0xff0000);
    asset.draw("model:expression('smug').weight = 0.5").expect_light(-0.25, 0.0, Vec3::Y * 0.5);
}
