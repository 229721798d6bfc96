//! glTF files, generated here.

use std::sync::Arc;

use glam::Vec3;
use inkpop::asset::Library;
use serde_json::json;

use crate::gltf_builder::{Asset, scene};
use crate::harness::{Folder, Picture, linear};

#[track_caller]
fn expect_halves(picture: &Picture, left: u32, right: u32) {
    picture.expect(-0.25, 0.1, left);
    picture.expect(0.25, 0.1, right);
}

#[test]
fn alpha_modes_ignore_cut_and_blend() {
    let mode = |name: &str| Asset::new().with("materials/0/alphaMode", name).draw("");
    expect_halves(&mode("OPAQUE"), 0xff0000, 0x00ff00);
    expect_halves(&mode("MASK"), 0xff0000, 0x0000ff);
    mode("BLEND").expect_light(0.25, 0.0, Vec3::Z.lerp(Vec3::Y, 64.0 / 255.0));
}

#[test]
fn mirrored_nodes_keep_their_front_and_only_double_sides_show_a_back() {
    expect_halves(
        &Asset::new().with("nodes/0/scale", json!([-1, 1, 1])).draw(""),
        0x00ff00,
        0xff0000,
    );
    let turn = "model.rotation = {0, 180, 0}";
    expect_halves(&Asset::new().draw(turn), 0x0000ff, 0x0000ff);
    expect_halves(
        &Asset::new().with("materials/0/doubleSided", true).draw(turn),
        0x00ff00,
        0xff0000,
    );
}

#[test]
fn samplers_and_texture_transforms_place_the_texture() {
    let shifted = |wrap: u32| {
        let transform = json!({ "KHR_texture_transform": { "offset": [1, 0] } });
        Asset::new()
            .with("materials/0/pbrMetallicRoughness/baseColorTexture/extensions", transform)
            .with("samplers/0/wrapS", wrap)
            .draw("")
    };
    expect_halves(&shifted(10497), 0xff0000, 0x00ff00);
    expect_halves(&shifted(33648), 0x00ff00, 0xff0000);
    expect_halves(&shifted(33071), 0x00ff00, 0x00ff00);
}

#[test]
fn each_primitive_has_its_material_and_vertex_colours_multiply() {
    let mut asset = Asset::new();
    let upper = asset.accessor("SCALAR", 5121, 3, &[0, 2, 3]);
    let colors = asset.floats("VEC3", &[[0.5, 1.0, 0.0]; 4]);
    asset.push(
        "materials",
        json!({ "pbrMetallicRoughness": { "baseColorFactor": [1, 0.25, 1, 1] } }),
    );
    let second = json!({ "attributes": { "POSITION": 0, "COLOR_0": colors }, "indices": upper, "material": 1 });
    asset.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);
    let picture = asset.with("accessors/2/count", 3).draw("");
    picture.expect_light(-0.25, 0.25, Vec3::new(0.5, 0.25, 0.0));
    picture.expect(0.25, -0.25, 0x00ff00);
}

#[test]
fn a_normal_map_without_tangents_has_green_up() {
    let folder = Folder::new();
    folder.image("up.png", 1, &[[128, 238, 190, 255]]);
    let asset = Asset::new()
        .with("images/0", json!({ "uri": "up.png" }))
        .with("materials/0", json!({ "normalTexture": { "index": 0 } }));
    folder.write("card.glb", asset.glb());
    for (y, expected) in [(-1, 0xffffff), (1, 0xff0000)] {
        let more = format!(
            "model.override = {{ shade = '#f00' }} sun:set {{ direction = {{0, {y}, -0.1}}, shadows = false }}"
        );
        folder.render(&scene("card.glb", &more), "").expect(0.0, 0.0, expected);
    }
}

#[test]
fn nodes_nest_hide_by_name_and_carry_children() {
    let nodes = json!([
        { "name": "arm", "translation": [0, 0.5, 0], "scale": [0.5, 0.5, 0.5], "children": [1, 2] },
        { "name": "sword", "mesh": 0, "translation": [-1, 0, 0] },
        { "name": "shield", "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1] },
    ]);
    let asset = Asset::new().with("nodes", nodes);
    let picture = asset.draw("model:node('shield').visible = false  ink.box { parent = model:node 'arm', position = {0, -2, 0} }");
    for (x, y, color) in [(-0.6, 0.5, 0xff0000), (0.4, 0.5, 0x0000ff), (0.0, -0.5, 0xffffff)] {
        picture.expect(x, y, color);
    }
    asset.draw("").expect(0.4, 0.5, 0xff0000);

    let folder = Folder::new();
    folder.write("card.glb", asset.glb());
    folder.scene("ink.model { 'card.glb' }:node 'helmet'");
    folder
        .run("render scene.lua -o out.png")
        .expect(1, &["scene.lua:2: 'card.glb' has no node 'helmet'; it has arm, sword, shield"]);
}

#[test]
fn every_scene_s_nodes_are_listed_parents_first() {
    let nodes = json!([
        { "name": "leaf", "mesh": 0 },
        { "name": "other", "mesh": 0 },
        { "name": "trunk", "children": [3, 0] },
        { "name": "branch" },
        { "name": "in no scene", "mesh": 0 },
    ]);
    let scenes = json!([{ "nodes": [1] }, { "name": "tree", "nodes": [2] }, {}]);
    let model = Asset::new().with("nodes", nodes).with("scenes", scenes).with("scene", 1).load();
    let nodes = model.nodes.iter().map(|node| (&*node.name, node.parent, node.primitives.len()));
    assert_eq!(
        nodes.collect::<Vec<_>>(),
        [
            ("other", None, 1),
            ("trunk", None, 0),
            ("branch", Some(1), 0),
            ("leaf", Some(1), 1),
            ("in no scene", None, 0)
        ]
    );
    let roots: Vec<_> = model.scenes.iter().map(|scene| &scene.roots[..]).collect();
    assert_eq!(roots, [&[0][..], &[1], &[]]);
    assert_eq!(model.scenes[model.default_scene].name, "tree");
}

#[test]
fn an_override_touches_one_copy_and_starts_afresh_each_time() {
    let picture = Asset::new().draw(
        "model.override = { emission = '#00f' }  model.override = { color = '#808080' }  model.position = {0, 0.5, 0}
        ink.model { 'card.glb', position = {0, -0.5, 0} }",
    );
    picture.expect_light(-0.25, 0.5, linear(0x800000));
    picture.expect(-0.25, -0.5, 0xff0000);
}

#[test]
fn a_gltf_finds_its_files_as_people_save_them() {
    let folder = Folder::new();
    let asset = Asset::new()
        .with("buffers/0/uri", "donn%C3%A9es%20brutes.bin")
        .with("images/0", json!({ "uri": "maps\\grey.JPG" }));
    folder.write("my models/données brutes.bin", &asset.bytes);
    folder.write("my models/CARD.GLTF", format!("\u{feff}{:#}", asset.json).replace('\n', "\r\n"));
    let jpeg = folder.write("my models/maps/grey.JPG", "");
    image::RgbImage::from_pixel(8, 8, [128; 3].into()).save(jpeg).unwrap();
    folder.render(&scene("my models/CARD.GLTF", ""), "").expect(0.0, 0.0, 0x808080);
}

#[test]
fn a_file_used_twice_is_loaded_once() {
    let (folder, library) = (Folder::new(), Library::default());
    folder.write("sub/card.glb", Asset::new().glb());
    let [first, second] = ["sub/card.glb", "sub/../sub/card.glb"]
        .map(|name| library.model(&folder.path(name), name, &Default::default()).unwrap());
    assert!(Arc::ptr_eq(&first, &second));
}

/// A GLB of the square, in one linear colour.
pub fn plain_card([r, g, b]: [f32; 3]) -> Vec<u8> {
    Asset::new()
        .with("materials/0", json!({ "pbrMetallicRoughness": { "baseColorFactor": [r, g, b, 1] } }))
        .glb()
}
