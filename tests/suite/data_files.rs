//! JSON, CSV and text, as editors and spreadsheets write them.

use inkpop::script::{Script, ScriptOptions, Source};

use crate::harness::Folder;

/// Spells a value with its types, and hands it over as the name of a group.
const SHOW: &str = "local function show(value) if type(value) ~= 'table' then return type(value) == 'string' and '<' .. value .. '>' or tostring(value) end \
    local parts = {} for key, item in pairs(value) do parts[#parts + 1] = (type(key) == 'string' and key .. '=' or '') .. show(item) end \
    return '{' .. table.concat(parts, ' ') .. '}' end ";

/// What `ink.read` gives, or its error.
fn read(name: &str, contents: impl AsRef<[u8]>, options: &str) -> String {
    let folder = Folder::new();
    folder.write(name, contents);
    let body = format!("{SHOW} ink.group {{ name = show(ink.read('{name}', {{ {options} }})) }}");
    match crate::scripts::load_in(&folder, &body) {
        Ok(mut script) => {
            let world = script.world();
            world.scene.name_of(world.made_called("group")[0]).unwrap().into()
        }
        Err(error) => error.to_string(),
    }
}

/// A text in each encoding and with each line ending.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let (little, big) = (wide(u16::to_le_bytes), wide(u16::to_be_bytes));
    vec![text.into(), text.replace('\n', "\r").into(), marked.into(), little, big]
}

#[test]
fn json_and_text_read_the_same_in_every_encoding() {
    let json =
        "{\"name\": \"Épée\",\n\"sizes\": [1, 2.5, null, 1e2],\n\"none\": null, \"on\": true}\n";
    for bytes in as_saved(json) {
        assert_eq!(read("a.JSON", &bytes, ""), "{name=<Épée> on=true sizes={1 2.5 false 100.0}}");
        assert_eq!(read("a.txt", &bytes, ""), format!("<{json}>"));
    }
    assert_eq!(read("map.tmj", "[1]", "format = 'json'"), "{1}");
    assert_eq!(read("empty.txt", "", ""), "<>");
}

#[test]
fn every_spreadsheet_s_csv_gives_the_same_rows() {
    for text in [
        "name,on,x\n\"É, \"\"b\"\"\nc\",true,-1234.5\n007,,2",
        "name;on;x\n\"É, \"\"b\"\"\nc\";TRUE;-1.234,5\n007;;2\n;;\n;;\n",
        "sep=|\nname|on|x|\n\"É, \"\"b\"\"\nc\"|True|−1\u{202f}234,5|\n\n007||2|\n",
        "\nname\t on \tx\n\"É, \"\"b\"\"\nc\"\ttrue\t-1,234.5\n007\t\t 2\n\n  \n",
        "name,on,x\n\"É, \"\"b\"\"\nc\",true,\"-1234,5\"\n007,,+2\n",
    ] {
        for bytes in as_saved(text) {
            assert_eq!(
                read("a.csv", bytes, ""),
                "{{name=<É, \"b\"\nc> on=true x=-1234.5} {name=<007> x=2}}",
                "{text}"
            );
        }
    }
}

#[test]
fn options_settle_what_a_csv_file_leaves_open() {
    for (text, options, expected) in [
        ("1,0,\n,,\n2,a\n,,\n", "header = false", "{{1 0} {<> <>} {2 <a>}}"),
        ("1,5;2\n", "header = false", "{{1.5 2}}"),
        ("a;b\n1.250;x", "decimal = ','", "{{a=1250 b=<x>}}"),
        ("a;b\n1.250;0.5", "", "{{a=1.25 b=0.5}}"),
        ("a,b\n1.250,12345678901234567890", "", "{{a=1.25 b=<12345678901234567890>}}"),
        ("a,b\n1.10,true", "convert = false", "{{a=<1.10> b=<true>}}"),
        ("a\n1,5\n", "separator = ';'", "{{a=1.5}}"),
        ("a,b\n", "", "{}"),
    ] {
        assert_eq!(read("a.csv", text, options), expected, "{text}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let deep = "[".repeat(100_000);
    let cases: [(&str, &[u8], &str, &str); 21] = [
        (
            "a.json",
            b"{\n\"a\": 1,\n}",
            "",
            "a.json:3: trailing comma at column 1; JSON allows none",
        ),
        (
            "a.json",
            b"{\n// note\n}",
            "",
            "a.json:2: key must be a string at column 1; JSON has no comments",
        ),
        ("a.json", b"[NaN]", "", "a.json:1: expected value at column 2; JSON has no NaN"),
        ("a.json", b"{\"a\": [1,\n", "", "the file ends too soon"),
        ("a.json", b"{\"a\": 1,\n\"a\": 2}", "", "a.json:2: an object has the key \"a\" twice"),
        ("a.json", b"1\n2", "", "a.json:2: trailing characters"),
        ("a.json", deep.as_bytes(), "", "a.json:1: recursion limit exceeded"),
        ("a.json", b"", "", "a.json:1: the file is empty"),
        ("a.json", b"1", "header = false", "read's 'header' is for CSV"),
        ("a.txt", b"a\ncaf\xe9", "", "a.txt:2: this line is not UTF-8"),
        ("a.txt", b"a\0b\0", "", "a.txt:1: this line is not UTF-8"),
        ("a.csv", b"", "", "a.csv:1: the file is empty"),
        ("a.csv", b"PK\x03\x04", "", "cannot read 'a.csv': it is a workbook"),
        (
            "a.csv",
            b"a;b\n\n1;1.250",
            "",
            "a.csv:3: 1.250 may have decimals or thousands; pass decimal",
        ),
        (
            "a.csv",
            b"a;b\n1.5;1\n2,5;1",
            "",
            "a.csv:3: 2,5 has a decimal comma, but 1.5 on line 2 has a point",
        ),
        (
            "a.csv",
            b"a,b\n\"1\n\",2\n3,\"4\n5,6\n",
            "",
            "a.csv:4: a quote opens in this row and never closes",
        ),
        (
            "a.csv",
            b"Prices,\na,b\n",
            "",
            "a.csv:2: \"b\" is in column 2, which line 1 does not name",
        ),
        (
            "a.csv",
            b"a,b\n1,2\n3\n",
            "",
            "a.csv:3: this row ends after cell 1, but line 1 names 2 columns",
        ),
        ("a.csv", b"a,b\n1,2\na,b\n", "", "a.csv:3: this row repeats the names of line 1"),
        ("a.csv", b"a,a\n1,2", "", "a.csv:1: two columns are named \"a\""),
        ("a.csv", b"a", "separator = ', '", "read's 'separator' must be one character"),
    ];
    for (name, bytes, options, cause) in cases {
        let message = read(name, bytes, options);
        assert!(message.starts_with("scene.lua:2: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn data_is_confined_and_watched_as_other_files_are() {
    let folder = Folder::with(&[("secret.txt", "a"), ("game/level.json", "1")]);
    let load = |file: &str| {
        let scene = folder.write("game/main.lua", format!("require 'inkpop'.read '{file}'"));
        let options = ScriptOptions::new(Source::File(scene));
        Script::load(&options).map(|_| options.watch).map_err(|error| error.message)
    };
    assert!(load("../secret.txt").err().unwrap().contains("--allow"));
    assert!(load("levl.json").err().unwrap().contains("did you mean 'level.json'?"));
    let watch = load("level.json").unwrap();
    assert!(!watch.has_changed());
    folder.write("game/level.json", "22");
    assert!(watch.has_changed());
}
