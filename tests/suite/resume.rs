//! `--resume` keeps exactly the pictures that the same command would draw again.

use std::fs::{self, File};
use std::time::UNIX_EPOCH;

use crate::harness::{Folder, Outcome};

const RENDER: &str = "render --size 16x16 --fps 10 --aa off --validate";

/// Runs `command` with `--resume`. Returns the names of the files that it wrote in `out/`, and its
/// messages.
fn resume(folder: &Folder, command: &str) -> (String, Outcome) {
    let path = |name: &String| folder.path("out").join(name);
    for name in folder.names_in("out") {
        File::options().write(true).open(path(&name)).unwrap().set_modified(UNIX_EPOCH).unwrap();
    }
    let outcome = folder.run(&format!("{command} --resume")).expect(0, &[]);
    let is_new = |name: &String| path(name).metadata().unwrap().modified().unwrap() != UNIX_EPOCH;
    (Vec::from_iter(folder.names_in("out").into_iter().filter(is_new)).join(" "), outcome)
}

#[test]
fn missing_damaged_and_foreign_pictures_are_drawn_again() {
    for kind in ["png", "exr"] {
        let folder = Folder::new();
        folder.scene(
            "local scene = ink.scene {} function ink.update(_, t) scene.background = {t, 0, 0} end",
        );
        let command = format!("{RENDER} scene.lua -o out/%d.{kind} --range 0..4");
        let name = |frame: usize| format!("out/{frame}.{kind}");
        let read = |frame| fs::read(folder.path(&name(frame))).unwrap();
        folder.run(&command).expect(0, &[]);
        let files = [0, 1, 2, 3, 4].map(read);
        folder.write(&name(0), &files[4]);
        folder.write(&name(1), &files[1][..files[1].len() - 5]);
        fs::remove_file(folder.path(&name(2))).unwrap();
        let (written, outcome) = resume(&folder, &command);
        assert_eq!(written, format!("0.{kind} 1.{kind} 2.{kind}"));
        outcome.expect(0, &[&format!("{} is stale", name(0)), "2 of 5 pictures were whole"]);
        assert!([0, 1, 2, 3, 4].map(read) == files);
    }
}

#[test]
fn a_change_of_any_setting_makes_a_picture_stale() {
    let folder = Folder::new();
    folder.scene("");
    folder.write("other.lua", "");
    folder.recording(&[]);
    folder.run("copy-shader post/output.frag").expect(0, &[]);
    let mut command = format!("{RENDER} scene.lua -o out/%d.png --range 0..0");
    folder.run(&command).expect(0, &[]);
    for (old, new) in [
        ("--fps 10", "--fps 20"),
        ("--aa off", "--aa 2"),
        ("16x16", "16x8"),
        ("scene.lua", "other.lua"),
        ("render", "render --set a=1"),
        ("a=1", "a=2"),
        ("render", "render --bits 16"),
        ("render", "render --transparent"),
        ("render", "render --replay take.json"),
        ("render", "render --shaders shaders"),
        ("render", "render --view normal"),
    ] {
        command = command.replace(old, new);
        let (written, outcome) = resume(&folder, &command);
        assert!(written == "0.png" && outcome.stderr.contains("is stale"), "{new}");
    }
    assert_eq!(resume(&folder, &command).0, "");
}

#[test]
fn a_changed_file_makes_the_frames_stale_from_its_first_use() {
    let folder = Folder::new();
    folder.write("lib.lua", "return 1");
    folder.write("a.frag", "#include \"gain.glsl\"\nvec4 effect(vec2 uv) { return vec4(GAIN); }");
    folder.write("gain.glsl", "#define GAIN 0.5");
    folder.image("late.png", 1, &[[255; 4]]);
    folder.scene(
        "require 'lib'
        ink.after(0.05, function() ink.effect { 'a.frag' } end)
        ink.after(0.15, function() ink.sprite { texture = 'late.png' } end)",
    );
    let command = format!("{RENDER} scene.lua -o out/%d.png --range 0..2");
    folder.run(&command).expect(0, &[]);
    folder.write("lib.lua", "return 1");
    assert_eq!(resume(&folder, &command).0, "");
    folder.image("late.png", 1, &[[128; 4]]);
    assert_eq!(resume(&folder, &command).0, "2.png");
    folder.write("gain.glsl", "#define GAIN 0.25");
    assert_eq!(resume(&folder, &command).0, "1.png 2.png");
    folder.write("lib.lua", "return 2");
    assert_eq!(resume(&folder, &command).0, "0.png 1.png 2.png");
}

#[test]
fn jobs_share_a_folder_wherever_their_copy_of_the_scene_is() {
    let folder = Folder::new();
    for copy in ["one", "deep/two"] {
        folder.write(&format!("{copy}/a.frag"), "vec4 effect(vec2 uv) { return vec4(time); }");
        folder.write(&format!("{copy}/scene.lua"), "require('inkpop').effect { 'a.frag' }");
    }
    let job = |flags: &str| format!("{RENDER} -o out/%d.png {flags}");
    folder.run(&job("one/scene.lua --range 0..3:2 --set a=1 --set b=2 --resume")).expect(0, &[]);
    let second = job("./deep/../deep/two/scene.lua --range 1..3:2 --set b=2 --set a=1");
    assert_eq!(resume(&folder, &second).0, "1.png 3.png");
    assert_eq!(resume(&folder, &job("one/scene.lua --seconds 0.5 --set a=1 --set b=2")).0, "4.png");
}
