//! No output replaces an input, or another output.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{Folder, Outcome};

const RENDER: &str = "render --size 8x8 --fps 10 --aa off --validate";
const BENCH: &str = "bench --size 8x8 --frames 1 --validate";

#[track_caller]
fn expect_refusal(folder: &Folder, input: &str, command: &str) -> Outcome {
    let before = fs::read(folder.path(input)).unwrap();
    let outcome = folder.run(command).expect(2, &["never replaces an input"]);
    assert!(fs::read(folder.path(input)).unwrap() == before, "{command}");
    outcome
}

#[test]
fn a_picture_does_not_replace_a_texture_by_any_of_its_names() {
    let folder = Folder::new();
    let images = json!([{ "uri": "skin.png" }, { "uri": "unused.png" }]);
    folder.write("card.glb", Asset::textured_by("skin.png").with("images", images).glb());
    for name in ["skin.png", "unused.png", "other.png"] {
        folder.image(name, 1, &[[255; 4]]);
    }
    symlink("skin.png", folder.path("soft.png")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("skin.png"), folder.path("hard.png")).unwrap();
    for output in ["skin.png", "new/../skin.png", "here/skin.png", "soft.png", "hard.png"] {
        expect_refusal(&folder, "skin.png", &format!("{RENDER} card.glb -o {output}"))
            .expect(2, &[output]);
    }
    expect_refusal(&folder, "unused.png", &format!("{RENDER} card.glb -o unused.png"));
    folder.write("inner/card.glb", Asset::textured_by("../skin.png").glb());
    expect_refusal(&folder, "skin.png", &format!("{RENDER} inner/card.glb -o skin.png"));
    folder.scene("ink.model { 'card.glb' } ink.sun { shadows = false }");
    folder.run(&format!("{RENDER} scene.lua -o other.png")).expect_silence();
}

#[test]
fn a_sequence_does_not_replace_a_file_that_a_later_frame_reads() {
    let folder = Folder::new();
    folder.image("1.png", 1, &[[255; 4]]);
    folder.scene(
        "print 'loading' ink.after(0.45, function() pcall(ink.sprite, { texture = '1.png' }) end)",
    );
    expect_refusal(&folder, "1.png", &format!("{RENDER} scene.lua -o %d.png --range 0..5"));
    expect_refusal(
        &folder,
        "1.png",
        &format!("{RENDER} scene.lua -o %d.png --range 0..5 --resume"),
    );
    expect_refusal(&folder, "1.png", &format!("{RENDER} scene.lua -o 1.png --time 0.5"));
    assert_eq!(folder.names_in(""), ["1.png", "scene.lua"]);
    // Frames that the scene never reads are replaced, and the dry run prints nothing.
    let outcome = folder.run(&format!("{RENDER} scene.lua -o %d.png --range 0..2")).expect(0, &[]);
    assert_eq!(outcome.stderr.matches("loading").count(), 1);
}

#[test]
fn no_output_flag_replaces_a_named_file_a_module_or_a_shader() {
    let folder = Folder::new();
    folder.scene("require 'lib' ink.effect { 'a.frag' }");
    folder.write("lib.lua", "");
    folder.write("other.lua", "");
    folder.write("a.frag", "#include \"gain.svg\"\nvec4 effect(vec2 uv) { return vec4(GAIN); }");
    folder.write("gain.svg", "#define GAIN 0.5");
    folder.write("song.mp4", "a song");
    folder.recording(&[]);
    fs::copy(folder.path("take.json"), folder.path("take.png")).unwrap();
    folder.run("copy-shader post/output.frag").expect(0, &[]);
    folder.run(&format!("{BENCH} scene.lua --save report.json")).expect(0, &[]);
    for (input, command, flags) in [
        ("song.mp4", RENDER, "--seconds 1 --audio song.mp4 -o"),
        ("take.png", RENDER, "--replay take.png -o"),
        ("scene.lua", BENCH, "--save"),
        ("lib.lua", BENCH, "--timeline"),
        ("gain.svg", BENCH, "--graph"),
        ("gain.svg", BENCH, "--sweep a=1,2 --plot"),
        ("other.lua", BENCH, "--vs other.lua --save"),
        ("shaders/post/output.frag", BENCH, "--shaders shaders --save"),
        ("report.json", BENCH, "--baseline report.json --save"),
    ] {
        expect_refusal(&folder, input, &format!("{command} scene.lua {flags} {input}"));
    }
    expect_refusal(&folder, "other.lua", "run other.lua --record other.lua");
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::new();
    folder.scene("");
    fs::create_dir(folder.path("final")).unwrap();
    symlink("final", folder.path("depth")).unwrap();
    for flags in [
        format!("{BENCH} --save a.json --timeline ./a.json"),
        format!("{BENCH} --save final/a.svg --graph depth/a.svg"),
        format!("{RENDER} --view final,depth -o {{view}}/%d.png --range 0..3"),
        format!("{RENDER} -o %d/../a.png --range 0..3"),
    ] {
        folder.run(&format!("{flags} scene.lua")).expect(2, &["are one file"]);
    }
    assert_eq!(folder.names_in(""), ["depth", "final", "scene.lua"]);
}

#[test]
fn a_picture_that_cannot_take_its_name_is_kept_under_another() {
    let folder = Folder::new();
    folder.scene("");
    folder.write("out/1.png/in the way", "");
    folder
        .run(&format!("{RENDER} scene.lua -o out/%d.png --range 0..1"))
        .expect(1, &["cannot write 'out/1.png'", "kept as 'out/1-1.png'"]);
    assert_eq!(folder.names_in("out"), ["0.png", "1-1.png", "1.png"]);
}
