//! Past each limit of docs/limits.md, the refusal is clear, and comes under a cap on memory and time.

use std::io::Cursor;

use image::ImageFormat;
use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{Folder, Outcome};
use crate::model_extensions::ktx2;

#[track_caller]
fn refused_within(folder: &Folder, mebibytes: u32, body: &str, words: &str) {
    folder.scene(body);
    let script = format!("ulimit -d {} -t 120; inkpop check scene.lua", mebibytes << 10);
    Outcome::of(&mut folder.shell(&script)).expect(1, &[words]);
}

/// A small file whose header claims a square of this side.
fn oversized_image(format: ImageFormat, side: u16) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let (wide, [low, high]) = (u32::from(side), side.to_le_bytes());
    if format == ImageFormat::Png {
        let mut writer = png::Encoder::new(&mut file, wide, wide).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0x78, 1]).unwrap();
    } else {
        image::RgbImage::new(1, 1).write_to(&mut file, format).unwrap();
    }
    let mut file = file.into_inner();
    let (at, bytes) = match format {
        ImageFormat::Bmp => (18, [low, high, 0, 0].repeat(2)),
        ImageFormat::Tga => (12, [low, high].repeat(2)),
        ImageFormat::Jpeg => (
            5 + file.windows(2).position(|mark| mark == [0xff, 0xc0]).unwrap(),
            [high, low].repeat(2),
        ),
        _ => return file,
    };
    file[at..][..bytes.len()].copy_from_slice(&bytes);
    file
}

#[test]
fn an_image_bomb_is_refused_by_its_header() {
    let folder = Folder::new();
    let formats = [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::Jpeg];
    let mut basis = ktx2([9; 4]);
    basis[20..28].copy_from_slice(&[16_388_u32.to_le_bytes(); 2].concat());
    for file in formats.map(|format| oversized_image(format, 20_000)) {
        folder.write("bomb.png", &file);
        refused_within(&folder, 300, "ink.material { texture = 'bomb.png' }", "16384");
    }
    folder.write("bomb.ktx2", basis);
    refused_within(&folder, 300, "ink.material { texture = 'bomb.ktx2' }", "bomb.ktx2");
}

#[test]
fn a_huge_or_endless_file_is_refused_unread() {
    let folder = Folder::new();
    for (name, body) in [
        ("huge.glb", "ink.model { 'huge.glb' }"),
        ("huge.pmx", "ink.model { 'huge.pmx' }"),
        ("huge.png", "ink.material { texture = 'huge.png' }"),
        ("huge.frag", "ink.effect { 'huge.frag' }"),
        ("huge.lua", "require 'huge'"),
    ] {
        std::fs::File::create(folder.path(name)).unwrap().set_len(4 << 30).unwrap();
        refused_within(&folder, 300, body, "GiB");
    }
    refused_within(&folder, 300, "ink.material { texture = '/dev/zero' }", "/dev/zero");
}

#[test]
fn deep_nesting_is_refused_or_read_without_overflowing_a_stack() {
    let folder = Folder::new();
    let deep = |open: &str, close: &str| [open.repeat(100_000), close.repeat(100_000)].concat();
    folder.write(
        "deep.gltf",
        format!(r#"{{"asset": {{"version": "2.0"}}, "extras": {}, "nodes": 1}}"#, deep("[", "]")),
    );
    folder.write("deep.frag", format!("vec4 effect(vec2 uv) {{ return vec4{}; }}", deep("(", ")")));
    for link in 0..300 {
        folder.write(&format!("{link}.frag"), format!("#include \"{}.frag\"", link + 1));
    }
    let nested = "local t = {} for _ = 1, 1e5 do t = {t} end";
    for (body, words) in [
        (format!("local t = {}", deep("{", "}")), "scene.lua"),
        (format!("{nested} ink.mesh {{ positions = t }}"), "scene.lua:2"),
        ("local function f() return 1 + f() end f()".into(), "stack overflow"),
        ("ink.model { 'deep.gltf' }".into(), "deep.gltf"),
        ("ink.effect { 'deep.frag' }".into(), "deep.frag"),
        ("ink.effect { '0.frag' }".into(), "200 files"),
    ] {
        refused_within(&folder, 600, &body, words);
    }
    let chain: Vec<_> = (1..=50_000)
        .map(|next| json!({ "children": [next] }))
        .chain([json!({ "mesh": 0 })])
        .collect();
    folder.write("chain.glb", Asset::new().with("nodes", chain).glb());
    let body = "local top = ink.model { 'chain.glb' } for _ = 1, 5e4 do top.parent = ink.group {} top = top.parent end
        assert(top.bounds) top:destroy() error 'all of it was read'";
    refused_within(&folder, 600, body, "all of it was read");
}

#[test]
fn too_many_lights_effects_or_bytes_name_the_limit() {
    let folder = Folder::new();
    folder.write("fx.frag", "");
    refused_within(&folder, 300, "while true do ink.point_light {} end", "50000 lights");
    refused_within(&folder, 300, "while true do ink.effect { 'fx.frag' } end", "64 effects");
    let hoard =
        "local all, one = {}, ('x'):rep(1 << 20) while true do all[#all + 1] = one .. #all end";
    refused_within(&folder, 1400, hoard, "1024 MiB");
}

#[test]
#[ignore = "slow"]
fn too_many_objects_or_materials_name_the_limit() {
    let folder = Folder::new();
    for (kind, words) in [("group", "4000000 objects"), ("material", "1000000 materials")] {
        // The objects are made over many steps, since an unoptimised build would exceed the time
        // limit in one. They are kept, since a material that nothing refers to is freed.
        folder.scene(&format!(
            "local kept = {{}}
            function ink.update() for _ = 1, 1e5 do kept[#kept + 1] = ink.{kind} {{}} end end"
        ));
        let script = "ulimit -d 4000000 -t 300; inkpop render scene.lua --time 1 -o out.png";
        Outcome::of(&mut folder.shell(script)).expect(1, &[words]);
    }
}
