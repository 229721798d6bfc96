//! The manual's snippets, links and pictures.

use std::path::Path;

use inkpop::app::playback::Playback;
use inkpop::script::{Script, ScriptOptions, Source};
use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::gltf_builder::Asset;
use crate::harness::{Folder, Outcome, ROOT, example_scripts, read};
use crate::mmd_builder::{Bytes, Vmd, dance, dancer};
use crate::mmd_motions::camera_key;
use crate::other_formats::FBX;
use crate::retargeting::small_avatar;
use crate::sound::ffmpeg;

/// The objects that snippets use without creating them.
const PRELUDE: &str = "local hero, camera, lamp = ink.model { 'hero.vrm' }, ink.camera {}, ink.point_light {}
    local ball, door, target, crowd = ink.sphere {}, ink.box {}, ink.group { position = {1, 0, 0} }, { ink.box {} }";

fn pages() -> Vec<String> {
    let names = Path::new(ROOT).join("docs").read_dir().unwrap().flatten();
    let names = names.map(|entry| format!("docs/{}", entry.file_name().display()));
    names.filter(|name| name.ends_with(".md")).chain(["README.md".into()]).collect()
}

fn snippets_of(page: &str, language: &str) -> Vec<String> {
    let (text, opening) = (read(page), format!("```{language}\n"));
    text.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

fn snippets(language: &str) -> Vec<String> {
    pages().iter().flat_map(|page| snippets_of(page, language)).collect()
}

/// Writes the files that the snippets name.
fn write_fixtures(folder: &Folder) {
    let mut hero =
        small_avatar().with("nodes/0/name", "spare_sword").with("materials/0/name", "Face");
    let hair = hero.push("materials", json!({ "name": "Hair" }));
    let mut primitive = hero.json["meshes"][0]["primitives"][0].clone();
    primitive["material"] = hair.into();
    let mesh = hero.push("meshes", json!({ "primitives": [primitive] }));
    let node = hero.push("nodes", json!({ "mesh": mesh }));
    hero.push("scenes/0/nodes", node.into());
    let turn = |asset: Asset, name| {
        asset.clip(name).track((4, "rotation"), "LINEAR", &[0.0, 1.0], &[[0.0, 0.0, 0.0, 1.0]; 2])
    };
    let hero = ["idle", "walk", "wave", "Run"]
        .into_iter()
        .fold(hero, turn)
        .morphed("smile", &[(0, [1.0; 3])]);
    let hero = hero.with("extensions/VRMC_vrm/expressions/preset/happy", json!({})).glb();
    for name in ["hero.vrm", "hero.glb", "dungeon.glb", "dance.vrma"] {
        folder.write(name, &hero);
    }
    std::fs::copy(Path::new(ROOT).join("assets/duel/ember.glb"), folder.path("heroine.glb"))
        .unwrap();
    for name in ["hero.fbx", "kick.fbx"] {
        folder.write(name, FBX);
    }
    folder.image("Green.png", 1, &[[0, 255, 0, 255]]);
    folder.write("heroine.look.lua", "return { 'anime' }");
    let mut doll = dancer(1, 1, 4);
    doll.morph("笑い", 1, &[]);
    folder.write("model.pmx", doll.bytes());
    folder.write("dance.vmd", dance().bytes());
    let smile = Bytes::default().name("笑い", 15).word(0).floats([1.0]);
    folder.write("face.vmd", Vmd { morphs: vec![smile], ..Vmd::default() }.bytes());
    folder.write(
        "camera.vmd",
        Vmd { cameras: vec![camera_key(0, -50.0, 0.0, 30)], ..Vmd::default() }.bytes(),
    );
    for (name, source) in [("song.flac", "bell"), ("hit.wav", "hit"), ("line.flac", "voice")] {
        ffmpeg(folder, &format!("-i {ROOT}/assets/duel/{source}.flac {name}"));
    }
    folder.write("level.json", r#"{"start": [0, 1, 0]}"#);
    folder.write("crates.csv", "x,z,size\n1,2,0.5\n");
    folder.write("film.srt", read("scripts/short.srt"));
    folder.image("puff.png", 1, &[[255; 4]]);
    folder.write("wobble.glsl", read("scripts/examples/wobble.glsl"));
    for toy in ["buffer_a.frag", "image.frag"] {
        folder.write(toy, "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }");
    }
    for shader in snippets("glsl") {
        let name = shader.lines().next().and_then(|line| line.strip_prefix("// "));
        folder.write(name.expect("a shader's first line names its file"), &shader);
    }
}

#[test]
fn each_lua_snippet_runs_and_its_shaders_compile() {
    let (folder, all) = (Folder::new(), snippets("lua"));
    write_fixtures(&folder);
    assert!(all.len() > 25);
    for snippet in all {
        println!("{snippet}");
        let scene = folder.scene(&format!("{PRELUDE}\n{snippet}"));
        let script = Script::load(&ScriptOptions::new(Source::File(scene))).unwrap();
        Playback::new(script, 60.0).step_to(0.5).unwrap();
        if [".frag", ".glsl", ".comp"].iter().any(|extension| snippet.contains(extension)) {
            folder.run("check scene.lua").expect(0, &[]);
        }
    }
}

#[test]
fn the_starter_s_ball_still_hops_after_every_step_of_the_tutorial() {
    let folder = Folder::new();
    write_fixtures(&folder);
    let steps = snippets_of("docs/tutorial.md", "lua").concat();
    let check = "ink.after(0.5, function() print(('%.1f %.1f'):format(ball.world_position.x, ball.world_position.y)) end)";
    folder.write("scene.lua", [read("scripts/starter.lua"), steps, check.into()].concat());
    folder.recording(&[(1, "d", true), (15, "space", true)]);
    folder
        .run("render scene.lua --size 8x8 --aa off --time 0.6 --replay take.json -o out.png --validate")
        .expect(0, &["1.0 1.5"]);
}

#[test]
fn each_rust_snippet_is_in_the_source() {
    let bare = |text: &str| text.replace(char::is_whitespace, "");
    let source = [
        "examples/control.rs",
        "examples/own_pass.rs",
        "examples/viewport.rs",
        "examples/to_memory.rs",
        "engine/src/render/passes/lighting/occlusion.rs",
    ]
    .map(read)
    .concat();
    for snippet in snippets("rust") {
        assert!(bare(&source).contains(&bare(&snippet)), "{snippet}");
    }
}

#[test]
fn each_json_snippet_has_the_fields_that_inkpop_writes_or_is_read_by_it() {
    fn is_within(shown: &Value, real: &Value) -> bool {
        match shown {
            Value::Object(fields) => fields
                .iter()
                .all(|(name, shown)| real.get(name).is_some_and(|real| is_within(shown, real))),
            Value::Array(items) => {
                real.as_array().unwrap().iter().any(|real| is_within(&items[0], real))
            }
            _ => true,
        }
    }
    let folder = Folder::new();
    folder.scene("ink.box {} ink.sun {} function ink.update() ink.zone('a', math.random) end");
    let shown = snippets_of("docs/command-line.md", "json");
    for (shown, command) in
        shown.iter().zip(["bench scene.lua --size 8x8 --frames 1 --validate", "devices"])
    {
        let real = folder.run(&format!("{command} --json")).expect(0, &[]).stdout;
        let mut shown: Value = serde_json::from_str(shown).unwrap();
        // Not every device counts these.
        if let Some(pass) = shown.pointer_mut("/passes/0").and_then(Value::as_object_mut) {
            pass.retain(|name, _| {
                real.contains("pixels") || !["pixels", "triangles"].contains(&&**name)
            });
        }
        assert!(is_within(&shown, &serde_json::from_str(&real).unwrap()), "{real}");
    }
    folder.write("take.json", &snippets_of("docs/input-and-time.md", "json")[0]);
    folder.run("render scene.lua --size 8x8 --aa off --time 1 --replay take.json -o out.png --validate").expect_silence();
    assert_eq!(snippets("json").len(), 3);
}

/// A wrapper for the binary that makes each picture tiny and each film short.
const SHORTEN: &str = r#"#!/bin/bash
words=()
while (($#)); do
    case $1 in
    --size) shift ;;
    --seconds) words+=(--seconds 0.1); shift ;;
    --range) words+=(--range "${2%%..*}..3"); shift ;;
    *) words+=("$1") ;;
    esac
    shift
done
case ${words[0]} in
run) words+=(--frames 2 --size 32x18 --validate) ;;
render) words+=(--size 32x18 --validate) ;;
esac
PATH=${PATH#*:} exec inkpop "${words[@]}"
"#;

/// Runs a shell snippet in the desktop's folder, with `SHORTEN` in place of the binary.
fn run_shortened(desktop: &Desktop, snippet: &str) -> Outcome {
    desktop.folder.write("short/inkpop", SHORTEN);
    let script = format!("chmod +x short/inkpop; PATH=$PWD/short:$PATH\n{snippet}");
    let mut shell = desktop.folder.shell(&script);
    Outcome::of(shell.env("DISPLAY", &desktop.display).env("SLURM_ARRAY_TASK_ID", "0"))
}

/// The pages that the README lists under "Guides".
fn guides() -> Vec<String> {
    let readme = read("README.md");
    let table = readme.split("### Guides").nth(1).unwrap().split("###").next().unwrap();
    table.split("](").skip(1).map(|rest| rest.split(')').next().unwrap().into()).collect()
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md");
    let contents = readme.split("## Manual").nth(1).unwrap();
    for page in pages().iter().filter(|page| page.starts_with("docs/")) {
        assert!(contents.contains(&format!("]({page})")), "{page}");
    }
}

#[test]
fn each_guide_opens_with_a_picture_and_an_example_that_runs_as_pasted() {
    // A reader has only the shipped scenes and assets, so nothing else is provided.
    let desktop = Desktop::new("64x64");
    run_shortened(&desktop, &format!("ln -s '{ROOT}/scripts' '{ROOT}/assets' .")).expect(0, &[]);
    assert!(guides().len() >= 15);
    for guide in guides() {
        println!("{guide}");
        let text = read(&guide);
        let (before, rest) = text.split("\n## ").next().unwrap().split_once("```").unwrap();
        assert!(before.contains("!["), "{guide} does not open with a picture");
        match rest.split("```").next().unwrap().split_once('\n').unwrap() {
            ("sh", commands) => drop(run_shortened(&desktop, commands).expect(0, &[])),
            ("lua", script) => {
                let is_source = |path: &String| read(path).ends_with(script);
                assert!(example_scripts().iter().any(is_source), "{guide} differs from its scene");
                desktop.folder.write("scene.lua", script);
                run_shortened(&desktop, "inkpop run scene.lua").expect(0, &[]);
            }
            (language, _) => panic!("{guide} opens with an example in {language}"),
        }
    }
}

#[test]
#[ignore = "slow"]
fn each_shell_snippet_runs() {
    let desktop = Desktop::new("64x64");
    let folder = &desktop.folder;
    write_fixtures(folder);
    folder.scene("ink.box {} ink.sun {}");
    let set_up = format!(
        "ln -s '{ROOT}/scripts' '{ROOT}/assets' .; ffmpeg -v error -f lavfi -i sine=d=1 song.wav"
    );
    Outcome::of(&mut folder.shell(&set_up)).expect(0, &[]);
    // Snippets that build, install or test inkpop are skipped. install.rs covers those that a test
    // can run.
    let is_use = |snippet: &String| !["./dev ", "cargo "].iter().any(|word| snippet.contains(word));
    for snippet in snippets("sh").into_iter().filter(is_use) {
        println!("{snippet}");
        run_shortened(&desktop, &format!("rm -f ./*.mp4\n{snippet}")).expect(0, &[]);
    }
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let anchor = |line: &str| {
        let title = line.trim_start_matches('#').trim().to_lowercase();
        title
            .replace(' ', "-")
            .replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for page in pages() {
        for link in read(&page).split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let own = Path::new(ROOT).join(&page);
            let path = if file.is_empty() { own } else { own.with_file_name(file) };
            assert!(link.starts_with("https://") || path.exists(), "{page}: {link}");
            let has_heading = || {
                std::fs::read_to_string(path)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{page}: {link}");
        }
    }
}
