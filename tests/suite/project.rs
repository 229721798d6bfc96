//! Rules of the project itself.

use std::path::Path;

use inkpop::script::reference;

use crate::harness::{Folder, ROOT, read, updating};

#[test]
fn generated_files_are_current() {
    for (name, text) in [
        ("types/inkpop.lua", reference::editor_types()),
        ("docs/reference.md", reference::markdown()),
    ] {
        if updating() {
            std::fs::write(Path::new(ROOT).join(name), &text).unwrap();
        }
        assert!(read(name) == text, "{name} is out of date; run ./dev reference");
    }
}

#[test]
fn the_readme_s_scene_draws() {
    let (readme, folder) = (read("README.md"), Folder::new());
    let scene = readme.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(scene.lines().count() <= 10);
    assert!(folder.render(scene, "--size 320x180").count_of(0x2f7bff) > 200);
}
