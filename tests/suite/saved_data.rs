//! The table that a scene saves between runs.

use std::path::PathBuf;

use inkpop::script::{Script, ScriptOptions, Source};

use crate::desktop::Desktop;
use crate::harness::{Folder, Outcome};
use crate::scripts::{expect_errors, load};

const COUNTER: &str = "local data = ink.saved { runs = 0 } data.runs = data.runs + 1 ink.save(data) print('run ' .. data.runs)";
const SAVES: &str = ".data/inkpop/saves";

fn run(desktop: &Desktop, arguments: &str) -> Outcome {
    let mut command = desktop.folder.command(&format!("run --size 16x16 --frames 1 {arguments}"));
    Outcome::of(command.env("DISPLAY", &desktop.display))
}

/// Runs the counter once, and returns its file.
fn first_run(desktop: &Desktop) -> PathBuf {
    desktop.folder.scene(COUNTER);
    run(desktop, "scene.lua").expect(0, &["run 1"]);
    desktop.folder.path(SAVES).join(&desktop.folder.names_in(SAVES)[0])
}

#[test]
fn every_kind_of_value_comes_back_exactly_over_the_defaults() {
    const TABLE: &str = "{ whole = math.maxinteger, float = 2.0, sum = 0.1 + 0.2, third = 1 / 3e7, never = -math.huge, name = 'É\\0', on = false,
        list = { 'a' }, none = {}, sparse = { [3] = 1, ['3'] = 2, ['[3]'] = 3, ['[vec3]'] = { 1, 2, 3 } }, place = ink.vec3(0.1, 2, 3), color = ink.color '#123', options = { volume = 2 } }";
    let text = load(&format!("ink.save({TABLE})")).world().saved.table.clone().unwrap().to_string();
    let folder = Folder::new();
    let scene = folder.scene(&format!(
        "local function same(a, b) assert(math.type(a or 0) == math.type(b or 0), tostring(a)) if type(a) ~= 'table' then return assert(a == b, tostring(a)) end
          for key in pairs(a) do same(a[key], b[key]) end for key in pairs(b) do assert(a[key] ~= nil, key) end end
        local expected = {TABLE}
        expected.added, expected.options.added = 1, 2
        same(ink.saved {{ added = 1, on = true, list = {{ 'x', 'y' }}, none = {{ 1 }}, options = {{ volume = 1, added = 2 }} }}, expected)
        ink.save {{ 5 }} same(ink.saved {{}}, {{ 5 }})"
    ));
    let saved = Some(serde_json::from_str(&text).unwrap());
    Script::load(&ScriptOptions { saved, ..ScriptOptions::new(Source::File(scene)) })
        .map(drop)
        .unwrap();
}

#[test]
fn what_cannot_be_saved_is_named() {
    expect_errors(&[
        ("ink.save()", "2: argument 1 of ink.save must be a table"),
        ("ink.save { a = { print } }", "2: cannot save 'a.[1]', which is a function"),
        ("ink.save { a = 0/0 }", "2: cannot save 'a', which is NaN"),
        ("ink.save { a = ink.box {} }", "2: cannot save 'a', which belongs to this run"),
        ("ink.save { a = '\\xff' }", "2: cannot save 'a', which holds a string that is not UTF-8"),
        ("ink.save { [0.5] = 1 }", "2: cannot save the table, which has a key that is neither"),
        ("local a = {} a.a = a ink.save(a)", "2: a saved table is nested more than 32 deep"),
        (
            "local a = {} for _ = 1, 30 do a = { a, a } end ink.save(a)",
            "2: saved data may take 1 MiB",
        ),
    ]);
}

#[test]
fn only_the_window_keeps_data_apart_for_each_scene_and_a_replay_brings_its_own() {
    let desktop = Desktop::new("64x64");
    let (folder, file) = (&desktop.folder, first_run(&desktop));
    run(&desktop, "./scene.lua --record take.json").expect(0, &["run 2"]);
    let before = std::fs::read(&file).unwrap();
    for command in ["render -o a.png", "bench --frames 1", "check"] {
        folder.run(&format!("{command} scene.lua --size 8x8")).expect(0, &["run 1"]);
    }
    folder.run("render scene.lua --size 8x8 -o a.png --replay take.json").expect(0, &["run 2"]);
    folder.write("other/scene.lua", std::fs::read(folder.path("scene.lua")).unwrap());
    run(&desktop, "other/scene.lua").expect(0, &["run 1"]);
    assert_eq!((std::fs::read(&file).unwrap(), folder.names_in(SAVES).len()), (before, 2));
}

#[test]
fn a_reload_sees_the_newest_table_and_closing_writes_it() {
    let mut desktop = Desktop::new("64x64");
    desktop.folder.scene(COUNTER);
    desktop.open("scene.lua --size 16x16");
    let has_file = |desktop: &Desktop| desktop.folder.path(SAVES).exists();
    desktop.wait_until("the first save", has_file);
    desktop.folder.scene(&format!("{COUNTER} ink.quit()"));
    assert_eq!(desktop.closed(), "run 1\nrun 2\n");
    run(&desktop, "scene.lua").expect(0, &["run 3"]);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let desktop = Desktop::new("64x64");
    let file = first_run(&desktop);
    let text = |path: &PathBuf| std::fs::read_to_string(path).unwrap();
    std::fs::write(&file, r#"{"format": "inkpop saved data", "version": 1, "data": {"runs": 6}}"#)
        .unwrap();
    run(&desktop, "scene.lua").expect(0, &["run 7"]);

    let newer = r#"{"version": 2, "slots": []}"#;
    std::fs::write(&file, newer).unwrap();
    run(&desktop, "scene.lua")
        .expect(1, &["run 1", "cannot save the scene's data", "it has version 2"]);
    assert_eq!(text(&file), newer);

    std::fs::write(&file, "{\"format\": \"ink").unwrap();
    run(&desktop, "scene.lua").expect(0, &["run 1", "is damaged", "is kept as"]);
    let aside = desktop.folder.path(SAVES).join(&desktop.folder.names_in(SAVES)[0]);
    assert_eq!(text(&aside), "{\"format\": \"ink");
    assert!(text(&file).contains("\"runs\": 1"));
}

#[test]
fn the_frozen_file_of_version_1_opens_whole() {
    let desktop = Desktop::new("64x64");
    let file = first_run(&desktop);
    std::fs::write(file, crate::harness::read("tests/compatibility/0.2/saved.json")).unwrap();
    desktop.folder.scene("local data = ink.saved {} print(data.runs, data[3], data.best, data.list[2], data.place.z)");
    run(&desktop, "scene.lua").expect(0, &["7\tthird\tinf\t2.5\t3"]);
}
