//! `inkpop inspect`, and the progress of a load.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::{Mat4, Vec3};
use inkpop::asset::Library;
use serde_json::{Value, json};

use crate::gltf_builder::Asset;
use crate::harness::{Folder, Outcome};
use crate::vrm_files::avatar;

/// Runs without a Vulkan driver.
fn inspect(asset: &Asset, flags: &str) -> String {
    let folder = Folder::new();
    folder.write("ada.vrm", asset.glb());
    let mut command = folder.driverless(&format!("inspect ada.vrm {flags}"));
    Outcome::of(&mut command).expect(0, &[]).stdout
}

fn dancer() -> Asset {
    avatar()
        .with("materials/0/name", "skin")
        .with("extensions/VRMC_vrm/meta/commercialUsage", "corporation")
        .skinned(&[(4, Mat4::from_translation(Vec3::Y * 2.0))], &[&[(0, 1.0)][..]; 4])
        .clip("dance\u{1b}[2J")
        .track((4, "scale"), "STEP", &[1.5], &[[1.0; 3]])
}

#[test]
fn the_json_lists_everything_with_skinned_bounds() {
    let node = |name, parent: Option<u32>, triangles| json!({ "name": name, "parent": parent, "triangles": triangles });
    assert_eq!(
        serde_json::from_str::<Value>(&inspect(&dancer(), "--json")).unwrap(),
        json!({
            "format": "VRM 1.0",
            "bounds": { "min": [-0.5, 0.5, 1.0], "max": [0.5, 1.5, 1.0] },
            "triangles": 2,
            "licence": { "title": "Ada", "author": "A, B", "commercial_use": "corporation", "redistribution": "no" },
            "nodes": [node("card", None, 2), node("hips", None, 0), node("head", Some(1), 0), node("hair", Some(2), 0), node("tip", Some(3), 0)],
            "bones": { "hips": 1, "head": 2 },
            "materials": [{ "name": "skin" }],
            "bones_found_by": "file",
            "variants": [],
            "parts": [],
            "clips": [{ "name": "dance\u{1b}[2J", "seconds": 1.5 }],
            "morphs": [{ "name": "wide" }, { "name": "open" }],
            "expressions": [{ "name": "happy" }, { "name": "smug" }],
            "scenes": [{ "name": "" }],
            "cameras": [],
        })
    );
}

#[test]
fn the_text_is_a_tree_and_lists_without_control_codes() {
    let text = inspect(&dancer(), "");
    for part in [
        "VRM 1.0, 2 triangles\n",
        "  size  1.000, 1.000, 0.000\n",
        "  author: A, B\n",
        "  card  2 triangles\n  hips  [hips]\n    head  [head]\n      hair\n",
        "Clips\n  1  dance [2J  1.50 s\n",
        "Cameras: none",
    ] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

#[test]
fn a_model_without_meshes_has_no_bounds_and_an_absent_one_is_named() {
    let report = inspect(&Asset::new().with("nodes/0", json!({})), "--json");
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["bounds"], Value::Null);
    Folder::new()
        .run("inspect gone.glb")
        .expect(1, &["cannot open model 'gone.glb': no such file"]);
}

#[test]
fn another_thread_sees_a_load_advance_and_end() {
    let (folder, library, mut asset) = (Folder::new(), Library::default(), Asset::new());
    folder.image("big.png", 1024, &vec![[7; 4]; 1 << 20]);
    let view = asset.view(&std::fs::read(folder.path("big.png")).unwrap());
    for _ in 0..48 {
        let image = asset.push("images", json!({ "bufferView": view }));
        let texture = asset.push("textures", json!({ "source": image }));
        asset.push("materials", json!({ "emissiveTexture": { "index": texture } }));
    }
    let (path, is_loaded) = (folder.write("big.glb", asset.glb()), AtomicBool::new(false));
    let mut seen = Vec::new();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let loaded = library.model(&path, "big.glb", &Default::default());
            is_loaded.store(true, Relaxed);
            loaded.unwrap();
        });
        while !is_loaded.load(Relaxed) {
            seen.extend(library.progress());
            seen.dedup();
        }
    });
    assert!(seen.len() > 1 && seen.is_sorted_by_key(|progress| progress.share), "{seen:?}");
    assert!(seen.iter().all(|progress| progress.name == "big.glb" && progress.share < 1.0));
    assert_eq!(library.progress(), None);
}
