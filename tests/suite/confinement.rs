//! A scene reads only under its own folder or project, and where the user allows it.

use std::fs;
use std::os::unix::fs::symlink;

use inkpop::Renderer;
use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture, ROOT};

const REFUSED: &str = "outside the folders that the scene may read";

/// `scene/` holds a scene's files, and `private/` what it must not read.
fn neighbours() -> Folder {
    let (folder, card) = (Folder::new(), Asset::new());
    folder.write("private/secret.bin", &card.bytes);
    folder.write("private/secret.lua", "return {}");
    folder.write("private/secret.glsl", "vec4 effect(vec2 uv) { return vec4(1); }");
    folder.write("private/secret.cube", "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n");
    folder.write("private/secret.hex", "ffffff");
    folder.write("private/secret.glb", card.glb());
    folder.image("private/secret.png", 1, &[[255; 4]]);
    let buffers = json!([{ "uri": "../private/secret.bin", "byteLength": card.bytes.len() }]);
    folder.write("scene/buffer.gltf", card.with("buffers", buffers).json.to_string());
    folder
        .write("scene/texture.glb", Asset::textured_by("..%2FPRIVATE/../private/SECRET.png").glb());
    folder.write("scene/include.frag", "#include \"../private/secret.glsl\"");
    symlink("../private/secret.png", folder.path("scene/link.png")).unwrap();
    symlink("../private", folder.path("scene/linked")).unwrap();
    folder
}

/// Runs `body` as `scene/main.lua`.
fn check(folder: &Folder, body: &str, flags: &str) -> Outcome {
    folder.write("scene/main.lua", format!("local ink = require 'inkpop' ink.sun {{}} {body}"));
    folder.run(&format!("check scene/main.lua {flags}"))
}

#[test]
fn every_kind_of_file_is_refused_outside_and_read_once_allowed() {
    let folder = neighbours();
    let private = folder.path("private").canonicalize().unwrap();
    let absolute = format!("require '{}/secret'", private.display());
    for (body, code) in [
        ("ink.model { 'buffer.gltf' }", 1),
        ("ink.model { '../private/secret.glb' }", 1),
        ("ink.sprite { texture = '../private/secret.png' }", 1),
        ("ink.sprite { texture = 'link.png' }", 1),
        ("ink.sprite { texture = 'linked/secret.png' }", 1),
        ("ink.effect { '../private/secret.glsl' }", 1),
        ("ink.effect { 'include.frag' }", 1),
        ("ink.scene { grade = '../private/secret.cube' }", 1),
        ("ink.scene { palette = { colors = '../private/secret.hex' } }", 1),
        ("require '../private/secret'", 1),
        (&absolute, 1),
        // As with a missing texture, the model still opens.
        ("ink.model { 'texture.glb' }", 0),
    ] {
        let flag = format!("--allow {}", private.display());
        check(&folder, body, "").expect(code, &[REFUSED, &format!("{flag} ")]);
        assert_eq!(
            check(&folder, body, &flag).expect(0, &[]).stderr,
            "no faults found\n",
            "{body}"
        );
    }
}

#[test]
fn every_command_is_confined_and_heeds_the_variable() {
    let folder = neighbours();
    folder.write("scene/main.lua", "require('inkpop').effect { 'include.frag' }");
    for command in [
        "inspect scene/buffer.gltf",
        "check scene/buffer.gltf",
        "render scene/main.lua --size 8x8 --aa off -o out.png --validate",
        "bench scene/main.lua --size 8x8 --frames 1 --validate",
    ] {
        // An empty entry does not stand for the working directory.
        Outcome::of(folder.command(command).env("INKPOP_ALLOW", ":absent")).expect(1, &[REFUSED]);
        Outcome::of(folder.command(command).env("INKPOP_ALLOW", "absent:private")).expect(0, &[]);
    }
    folder.run("inspect scene/buffer.gltf --allow private").expect(0, &[]);
    folder.run("check scene/main.lua --allow absent").expect(2, &["no such folder"]);
}

#[test]
fn a_rust_program_s_scene_is_confined_and_its_own_pass_is_not() {
    let folder = neighbours();
    let scene = folder.write("scene/main.lua", "require '../private/secret'");
    assert!(Renderer::open(&scene, 8, 8).err().unwrap().to_string().contains(REFUSED));
    Renderer::open_allowing(&scene, 8, 8, &[folder.path("private")]).unwrap();

    folder.write("scene/main.lua", "");
    let pass = format!("#include \"{}\"", folder.path("private/secret.glsl").display());
    Renderer::open(&scene, 8, 8).unwrap().add_pass("own", &pass, &[]).unwrap();
    folder.write("scene/main.lua", "require('inkpop').effect { 'include.frag' }");
    let drawn = Renderer::open(&scene, 8, 8).unwrap().render(0.0);
    assert!(drawn.unwrap_err().to_string().contains(REFUSED));
}

#[test]
fn a_scene_cannot_tell_what_exists_outside() {
    let folder = neighbours();
    folder.image("scene/own.png", 1, &[[255; 4]]);
    folder.write("scene/detour.glb", Asset::textured_by("../private/../scene/OWN.png").glb());
    symlink(folder.path("scene"), folder.path("way_in")).unwrap();
    symlink("secret.png", folder.path("private/alias.png")).unwrap();
    let body = "for _, path in ipairs { '../private/secret.png', '../private/secrets.png', '../PRIVATE/secret.png',
          '../privat', '../private/alias.png', '../private/secret.png/a', 'link.png', 'linked/secrets.png',
          '../private/../scene/own.png', '../way_in/own.png' } do
          print(path, pcall(ink.sprite, { texture = path }))
        end
        print(pcall(require, '../private/secrets'))
        for _, model in ipairs { 'texture.glb', 'detour.glb', 'buffer.gltf' } do print(pcall(ink.model, { model })) end";
    let said = check(&folder, body, "").expect(0, &["way_in/own.png\ttrue"]).stderr;
    fs::remove_dir_all(folder.path("private")).unwrap();
    assert_eq!(check(&folder, body, "").stderr, said);
    assert!(!said.contains("did you mean"), "{said}");
    check(&folder, "ink.sprite { texture = 'onw.png' }", "").expect(1, &["mean 'own.png'?"]);
    symlink("loop.png", folder.path("scene/loop.png")).unwrap();
    check(&folder, "ink.sprite { texture = 'loop.png' }", "").expect(1, &["form a loop"]);
}

#[test]
fn a_project_is_in_scope_but_never_the_home_folder() {
    let (folder, body) = (neighbours(), "require '../private/secret'");
    check(&folder, body, "").expect(1, &[REFUSED]);
    folder.run("new .").expect(0, &[]);
    check(&folder, body, "").expect(0, &[]);
    for home in ["", "private"] {
        let mut command = folder.command("check scene/main.lua");
        Outcome::of(command.env("HOME", folder.path(home))).expect(1, &[REFUSED]);
    }
    // Only the nearest project counts, so one that is unpacked inside another cannot read the outer
    // one.
    folder.run("new scene").expect(0, &[]);
    check(&folder, body, "").expect(1, &[REFUSED]);
}

#[test]
fn a_scene_in_the_home_folder_reads_no_hidden_file() {
    let folder = neighbours();
    folder.write(".config/token.lua", "");
    for (body, code) in [("require 'private/secret'", 0), ("require '.config/token'", 1)] {
        folder.scene(body);
        Outcome::of(folder.command("check scene.lua").env("HOME", folder.path("")))
            .expect(code, &[]);
    }
}

#[test]
fn a_file_on_the_command_line_brings_its_folder() {
    let folder = neighbours();
    folder.write("private/look.lua", "require 'secret' return {}");
    folder.write("scene/card.glb", Asset::new().glb());
    folder.run("check scene/card.glb --look private/look.lua").expect(0, &[]);
    check(&folder, "ink.model { ink.args.model }", "--set model=../private/secret.glb")
        .expect(0, &[]);
    // A named link is read, and the other files beside its target are not.
    symlink("../private/look.lua", folder.path("scene/named.lua")).unwrap();
    folder.write("private/look.lua", "print 'read' require '../private/secret'");
    folder.run("check scene/named.lua").expect(1, &["read\n", REFUSED]);
}

#[test]
fn a_texture_path_from_another_machine_finds_the_file_beside_the_model() {
    let folder = Folder::new();
    folder.image("Skin.png", 1, &[[0, 255, 0, 255]]);
    for uri in [
        "/home/author/Skin.png",
        "file:///Users/author/skin.PNG",
        "C:\\art\\Skin.png",
        "../../Skin.png",
    ] {
        folder.write("card.glb", Asset::textured_by(uri).glb());
        let body =
            format!("{FLAT_VIEW} ink.model {{ 'card.glb', override = {{ shading = 'unlit' }} }}");
        let picture: Picture = folder.render(&body, "--size 16x16");
        assert!(picture.count_of(0x00ff00) > 10, "{uri}");
    }
}

#[test]
fn the_repository_s_scenes_need_no_flag() {
    let folder = Folder::new();
    for scene in ["scripts/examples/sprites.lua", "benches/scenes/page.lua"] {
        let mut command = folder.command("check");
        Outcome::of(command.arg(format!("{ROOT}/{scene}")).env_remove("INKPOP_ALLOW"))
            .expect(0, &[]);
    }
}
