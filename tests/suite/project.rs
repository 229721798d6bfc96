//! Rules of the project itself.

use std::path::{Path, PathBuf};

use inkpop::script::reference;

use crate::harness::{Folder, ROOT, read, updating};

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| files_under(entry.path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn imports_point_downwards_and_vulkan_stays_in_gpu() {
    let floor = |module: &str| match module {
        "app" | "main" => 5,
        "render" => 4,
        "graph" | "script" => 3,
        "scene" | "gpu" => 2,
        "asset" | "shader" => 1,
        _ => 0,
    };
    let source = Path::new(ROOT).join("engine/src");
    let files = files_under(source.clone());
    assert!(files.len() > 50);
    for file in files {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let (module, text) = (top.trim_end_matches(".rs"), std::fs::read_to_string(&file).unwrap());
        for path in text.split("crate::").skip(1) {
            let used = path.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            let allowed = used == module || floor(used) < floor(module) || floor(used) == 0;
            assert!(
                allowed && (module, used) != ("script", "gpu"),
                "{} uses {used}",
                file.display()
            );
        }
        let is_raw = [" ash::", "unsafe_code", "unsafe {"].iter().any(|word| text.contains(word));
        assert!(module == "gpu" || !is_raw, "{} uses ash or unsafe", file.display());
    }
}

#[test]
fn generated_files_are_current() {
    for (name, text) in [
        ("types/inkpop.lua", reference::editor_types()),
        ("docs/reference.md", reference::markdown()),
    ] {
        if updating() {
            std::fs::write(Path::new(ROOT).join(name), &text).unwrap();
        }
        assert!(read(name) == text, "{name} is out of date; run ./dev update");
    }
}

#[test]
fn the_readme_s_scene_draws() {
    let (readme, folder) = (read("README.md"), Folder::new());
    let scene = readme.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(scene.lines().count() <= 10);
    assert!(folder.render(scene, "--size 320x180").count_of(0x2f7bff) > 200);
}
