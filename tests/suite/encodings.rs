//! Text encodings, line endings, and file names with unusual or control characters.

use serde_json::{Value, json};

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture};

#[test]
fn marks_line_ends_capitals_and_odd_paths_give_the_same_picture() {
    let draw = |place: &str, spell: fn(&str) -> String, save: fn(&str) -> String| {
        let (folder, asset) = (Folder::new(), Asset::new());
        let [script, effect, include, hook, model, buffer, grade, palette] = [
            "scene.lua",
            "fx.frag",
            "gain.glsl",
            "hook.glsl",
            "card.gltf",
            "card.bin",
            "look.cube",
            "inks.hex",
        ]
        .map(spell);
        let uri = buffer.replace(' ', "%20");
        let document = asset
            .clone()
            .with("buffers", json!([{ "uri": uri, "byteLength": asset.bytes.len() }]))
            .json;
        folder.write(&format!("{place}/{buffer}"), &asset.bytes);
        for (name, text) in [
            (&script, format!(
                "-- A comment\nlocal ink = require 'inkpop'\n{FLAT_VIEW} ink.sun {{}}\nink.scene {{ grade = '{grade}', palette = {{ colors = '{palette}' }} }}
                ink.model {{ '{model}', override = {{ shader = '{hook}' }} }}\nink.effect {{ '{effect}' }}\n"
            )),
            (&effect, format!("#include \"{include}\"\nvec4 effect(vec2 uv) {{ return GAIN(scene_color(uv)); }}")),
            (&include, "// A comment\n#define GAIN(color) \\\n  color.bgra\n".into()),
            (&hook, "void surface(inout Surface s) {\n s.emission = vec3(0, 0, 1);\n}\n".into()),
            (&model, format!("{document:#}")),
            (&grade, "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n".into()),
            (&palette, "ffffff\n00ff00\n0000ff\n000000\n".into()),
        ] {
            folder.write(&format!("{place}/{name}"), save(&text));
        }
        let (mut command, out) = (
            folder.command("render --size 32x32 --aa off --validate"),
            folder.path(&spell("out.png")),
        );
        Outcome::of(command.arg(format!("./{place}/{script}")).arg("-o").arg(&out))
            .expect_silence();
        Picture::open(&out)
    };
    let clean = draw(".", str::to_owned, str::to_owned);
    let untidy = draw(
        "-My Scenes/髪 & é's",
        |name| format!("Ñ 1 {}", name.to_uppercase()),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
    );
    assert!(clean == untidy && clean.count_of(0x00ff00) > 20 && clean.count_of(0xffffff) > 20);
}

#[test]
fn a_model_s_names_stay_text_in_the_terminal_json_and_svg() {
    let (folder, name) = (Folder::new(), "\u{1b}[2J\u{9b}\"</text><script>&'$(touch made)");
    let asset = Asset::new()
        .with("nodes/0/name", name)
        .with("materials/0/name", name)
        .with("meshes/0/name", name)
        .with("images/0", json!({ "name": name, "uri": format!("{name}.png") }))
        .with("extensionsUsed", json!([name]))
        .clip(name)
        .track((0, "scale"), "LINEAR", &[0.0], &[[1.0; 3]]);
    folder.write("card.glb", asset.glb());
    folder.write("needy.glb", asset.clone().with("extensionsRequired", json!([name])).glb());
    folder.write("<b>&.frag", "vec4 effect(vec2 uv) { return scene_color(uv); }");
    folder.scene(
        "local card = ink.model { 'card.glb' } ink.sun {} ink.effect { '<b>&.frag' } print(card.clips[1])
        if ink.args.fail then error(card.clips[1]) end",
    );
    let bench = "bench scene.lua --size 16x16 --frames 1 --validate --graph graph.svg --timeline trace.json";
    for (code, command) in [
        (0, "inspect card.glb"),
        (1, "inspect needy.glb"),
        (1, "check card.glb --set clip=other"),
        (1, "check scene.lua --set fail=true"),
        (0, bench),
    ] {
        let Outcome { stdout, stderr, .. } = folder.run(command).expect(code, &["[2J"]);
        assert!(!(stdout + &stderr).contains(['\u{1b}', '\u{9b}']), "{command}");
    }
    let listed: Value =
        serde_json::from_str(&folder.run("inspect card.glb --json").stdout).unwrap();
    assert_eq!(listed["materials"][0]["name"], name);
    let read = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    assert!(
        read("graph.svg").contains("&lt;b&gt;&amp;.frag") && !read("graph.svg").contains("<script")
    );
    assert!(
        serde_json::from_str::<Value>(&read("trace.json")).is_ok() && !folder.path("made").exists()
    );
}

#[test]
fn lua_in_another_encoding_is_refused_with_its_line() {
    let folder = Folder::new();
    let (latin_1, shift_jis) = (&b"caf\xe9"[..], &b"\x82\xb1\x82\xf1"[..]);
    for word in [latin_1, shift_jis] {
        let script = [&b"-- \xef\xbf\xbd is valid\r\n\r\nreturn '"[..], word, b"'"].concat();
        folder.write("words.lua", script);
        folder.run("check words.lua").expect(1, &["words.lua:3: ", "UTF-8"]);
        folder.refuses("require 'words'", &["words.lua:3: ", "UTF-8"]);
    }
    let units = "\u{feff}print '髪é'".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("words.lua", Vec::from_iter(units));
    folder.run("check words.lua").expect(0, &["髪é\n"]);
}

#[test]
fn another_encoding_is_accepted_in_comments_where_it_hides_no_code() {
    let folder = Folder::new();
    folder.write("look.cube", b"# caf\xe9\nTITLE \"caf\xe9\"\nLUT_1D_SIZE 2\n1 1 1\n0 0 0\n");
    folder.write("inks.gpl", b"GIMP Palette\n0 0 0 \xe9b\xe8ne\n");
    folder.scene("ink.effect { 'a.frag' } ink.scene { grade = 'look.cube', palette = { colors = 'inks.gpl' } }");
    // The second byte of the Shift-JIS character 0x955C is a backslash.
    for (line, is_accepted) in [
        (&b"// caf\xe9"[..], true),
        (b"/* \x95\x5c */", true),
        (b"// \x95\x5c", false),
        (b"float caf\xe9;", false),
    ] {
        let (start, end) = (b"vec4 effect(vec2 uv) {\n", b"\nuv *= 2.0;\nreturn uv.xyxy; }");
        folder.write("a.frag", [start, line, end].concat());
        match is_accepted {
            true => folder.run("check scene.lua").expect(0, &[]),
            false => folder.run("check scene.lua").expect(1, &["a.frag:2: ", "UTF-8"]),
        };
    }
}

#[test]
fn a_character_pasted_into_code_is_named() {
    let folder = Folder::new();
    for (stray, named) in [
        ('\u{a0}', "a special space (U+00A0)"),
        ('\u{3000}', "a special space (U+3000)"),
        ('“', "'“' (U+201C)"),
        ('−', "'−' (U+2212)"),
    ] {
        folder.refuses(&format!("local name, size = 'café', {stray}1"), &[named, "plain ASCII"]);
        folder.write("a.frag", format!("vec4 effect(vec2 uv) {{\nreturn vec4({stray}1.0); }}"));
        folder.scene("ink.effect { 'a.frag' }");
        folder.run("check scene.lua").expect(1, &["a.frag:2", named]);
    }
}
