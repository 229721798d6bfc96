//! `inkpop new`.

use std::fs::read_to_string;

use crate::harness::{Folder, Picture};

#[test]
fn a_new_project_draws_and_has_its_editor_set_up() {
    let folder = Folder::new();
    folder.run("new films/first").expect(0, &["inkpop run films/first/scene.lua"]);
    let read = |name: &str| read_to_string(folder.path("films/first").join(name)).unwrap();
    assert!(read("types/inkpop.lua") == inkpop::script::reference::editor_types());
    let settings: serde_json::Value = serde_json::from_str(&read(".luarc.json")).unwrap();
    assert_eq!(settings["workspace.library"][0], "types");

    folder.write(
        "take.json",
        r#"{"format": "inkpop recording", "version": 1, "steps": 1, "events": [[1, {"cursor": [0.5, 0.5]}],
        [1, {"control": ["mouse_left", 1]}], [1, {"control": ["space", 1]}]]}"#,
    );
    let ball_pixels = |flags: &str| {
        let common = "films/first/scene.lua -o out.png --size 320x180 --aa off --validate";
        assert_eq!(folder.run(&format!("render {common} {flags}")).expect(0, &[]).stderr, "");
        let picture = Picture::open(&folder.path("out.png"));
        picture.count(|[r, g, b, _]| r > 240 && (90..150).contains(&g) && (70..140).contains(&b))
    };
    assert!(ball_pixels("") > 500);
    assert!(ball_pixels("--replay take.json --time 1") < 50);
}

#[test]
fn new_never_overwrites_a_file() {
    let folder = Folder::new();
    let (scene, settings) = (folder.write("scene.lua", "mine"), folder.write(".luarc.json", ""));
    folder.run("new .").expect(0, &["kept ./scene.lua", "wrote ./types/inkpop.lua"]);
    assert_eq!([scene, settings].map(|path| read_to_string(path).unwrap()), ["mine", ""]);
    folder.run("new scene.lua").expect(1, &["cannot write 'scene.lua/scene.lua'"]);
}
