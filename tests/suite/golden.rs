//! Whole pictures against ones that have been looked at. `./dev update` draws them again.

use std::path::Path;

use crate::harness::{Folder, Picture, ROOT, updating};

/// Drivers differ along edges. A missing line or band changes several times this share.
const ALLOWED_SHARE: f32 = 0.003;

#[track_caller]
pub fn check(name: &str, scene: Option<&str>, flags: &str) {
    let folder = Folder::new();
    let mut command = folder.command(&format!("render -o out.png --validate {flags}"));
    crate::harness::Outcome::of(command.args(scene.map(|scene| format!("{ROOT}/{scene}"))))
        .expect(0, &[]);
    let golden = Path::new(ROOT).join(format!("tests/golden/{name}.png"));
    if updating() {
        std::fs::copy(folder.path("out.png"), &golden).unwrap();
    }
    let picture = Picture::open(&folder.path("out.png"));
    let share =
        picture.differences(&Picture::open(&golden), 24) as f32 / picture.0.pixels().len() as f32;
    assert!(share <= ALLOWED_SHARE, "{name}: {:.2}% of the pixels differ", 100.0 * share);
}

#[test]
fn demo() {
    check("demo", None, "--size 640x360 --aa 4 --time 1");
}

#[test]
fn atlas_plot() {
    check("atlas", Some("scripts/examples/curves.lua"), "--size 800x450 --view atlas");
}

#[test]
fn curves_example() {
    check("curves", Some("scripts/examples/curves.lua"), "--size 640x360 --aa fast");
}

#[test]
fn face_map_example() {
    check("face_map", Some("scripts/examples/face_map.lua"), "--size 640x360 --aa 4");
}

#[test]
fn shader_examples() {
    for (name, time) in [("halftone", 0.0), ("dissolve", 1.4), ("wobble", 0.02), ("skin", 0.0)] {
        check(
            name,
            Some(&format!("scripts/examples/{name}.lua")),
            &format!("--size 400x300 --aa 4 --time {time}"),
        );
    }
}
