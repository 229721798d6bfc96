//! `inkpop pack`, and command lines that name a scene and no command.

use std::fs::File;
use std::process::Command;

use encoding_rs::UTF_8;

use crate::archives::{green, zip};
use crate::desktop::Desktop;
use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Outcome};

/// Stands in for inkpop, whose unoptimised build is slow to copy, where a package is not run.
const RUNTIME: (&str, &str) = ("runtime", "This is an inkpop package. And more.");
const REQUIRE: &str = "local ink = require 'inkpop'";

fn packed_names(folder: &Folder, flags: &str) -> Vec<String> {
    let mut command = folder.driverless(&format!("pack {flags} -o out/game --runtime runtime"));
    Outcome::of(&mut command).expect(0, &["wrote out/game"]);
    let archive = zip::ZipArchive::new(File::open(folder.path("out/game")).unwrap()).unwrap();
    let names =
        archive.file_names().filter_map(|name| Some(name.unwrap().strip_prefix("files/")?.into()));
    let mut names = Vec::from_iter(names);
    names.sort();
    names
}

/// A command with the environment of the harness, for a package that has been moved to an empty folder.
fn moved(from: &Folder, name: &str, to: &Folder, flags: &str) -> Command {
    std::fs::rename(from.path(name), to.path(name)).unwrap();
    let mut command = to.shell(&format!("exec ./{name} {flags}"));
    command.env_remove("INKPOP_ALLOW");
    command
}

#[test]
fn a_package_holds_what_the_scene_reads_or_names_and_nothing_beside_that() {
    let folder = Folder::with(&[RUNTIME]);
    let scene = format!(
        "{REQUIRE} ink.effect {{ 'tint.frag' }} -- notes.txt and 'secret.json' are not for players.
        function later(number, name)
          ink.read('levels/level' .. number .. '.json')
          ink.sound {{ ('sounds\\\\step%d.wav'):format(number) }}
          ink.model {{ '../art/hero.glb' }}
          require 'enemies.bat'
          return ink.read(name)
        end"
    );
    for (name, text) in [
        ("game/scene.lua", &*scene),
        ("game/tint.frag", "#include \"tint.glsl\"\nvec4 effect(vec2 uv) { return TINT; }"),
        ("game/tint.glsl", "#define TINT vec4(1)"),
        ("game/levels/level1.json", r#"{"sky": "sky.png"}"#),
        ("game/enemies/bat.lua", "return 'bat.png'"),
        ("art/types.txt", ""),
        ("types/inkpop.lua", ""),
    ] {
        folder.write(name, text);
    }
    folder.write("art/hero.glb", Asset::textured_by("skin.png").glb());
    let image = green(&folder);
    for name in "art/skin.png game/sky.png game/enemies/bat.png game/sounds/step1.wav game/extra/a.txt game/extra/.hidden \
        game/notes.txt game/secret.json game/.env game/levels/level1.json.bak game/levels/draft.json game/render.png"
        .split_whitespace()
    {
        folder.write(name, &image);
    }
    let mut expected = vec![
        "art/hero.glb",
        "art/skin.png",
        "game/enemies/bat.lua",
        "game/enemies/bat.png",
        "game/levels/level1.json",
        "game/scene.lua",
        "game/sky.png",
        "game/sounds/step1.wav",
        "game/tint.frag",
        "game/tint.glsl",
    ];
    assert_eq!(packed_names(&folder, "game"), expected);
    expected.insert(4, "game/extra/a.txt");
    assert_eq!(packed_names(&folder, "game --include game/extra"), expected);
}

#[test]
fn a_file_behind_a_link_is_packed_under_the_name_that_the_scene_uses() {
    let (folder, library) = (Folder::with(&[RUNTIME]), Folder::new());
    library.write("hero.glb", Asset::textured_by("skin.png").glb());
    library.write("skin.png", green(&library));
    std::os::unix::fs::symlink(library.path(""), folder.path("models")).unwrap();
    folder.scene("ink.model { 'models/hero.glb' }");
    folder.run("pack -o game --runtime runtime").expect(1, &["--allow"]);
    let flags = format!("--allow {}", library.path("").display());
    assert_eq!(packed_names(&folder, &flags), ["models/hero.glb", "models/skin.png", "scene.lua"]);
}

#[test]
fn pack_explains_what_would_not_run_and_replaces_only_a_package() {
    let folder = Folder::with(&[RUNTIME, ("other", "a program"), ("level.txt", "text")]);
    let refuses = |flags: &str, code, words: &[&str]| {
        folder.run(&format!("pack {flags}")).expect(code, words);
        assert!(!folder.path("game").exists());
    };
    folder.scene("ink.sphere { raduis = 1 }");
    refuses("-o game --runtime runtime", 1, &["scene.lua:2", "radius"]);
    let absolute = format!("ink.read '{}'", folder.path("level.txt").display());
    for body in [&absolute, &format!("pcall(function() {absolute} end)")] {
        folder.scene(body);
        refuses("-o game --runtime runtime", 1, &["another machine", "level.txt", "absolute"]);
    }
    folder.scene("");
    refuses("-o other --runtime runtime", 2, &["not a package"]);
    refuses("-o game --runtime other", 1, &["--runtime", "not an inkpop"]);
    refuses("-o game --runtime runtime --include absent", 1, &["--include absent: no such"]);
    refuses("-o game --runtime runtime --include /etc/passwd", 1, &["--allow"]);
    assert_eq!(std::fs::read(folder.path("other")).unwrap(), b"a program");

    folder.write("inkpop.exe", format!("MZ {}", RUNTIME.1));
    folder.run("pack -o game --runtime inkpop.exe").expect(0, &["wrote game.exe"]);
    refuses("-o game --runtime game.exe", 1, &["a package already"]);
}

#[test]
fn a_package_runs_from_an_empty_folder_in_its_sandbox_and_keeps_its_saved_data() {
    let (project, mut desktop) = (Folder::new(), Desktop::new("200x200"));
    let model = Asset::textured_by("skin.png").glb();
    project.write("hero.zip", zip(UTF_8, &[("hero.glb", &model), ("skin.png", &green(&project))]));
    project.scene(&format!(
        "{FLAT_VIEW} local data = ink.saved {{ runs = 0 }} data.runs = data.runs + 1 ink.save(data)
        print('run ' .. data.runs, pcall(ink.read, ('../../pri' .. 'vate'):lower()))
        ink.after(0.1, function() ink.model {{ 'hero.zip', override = {{ shading = 'unlit' }} }} end)"
    ));
    project.run("pack -o toy").expect(0, &["hero.zip", "wrote toy"]);
    desktop.folder.write("private", "secret");
    desktop.start(moved(&project, "toy", &desktop.folder, "--size 64x64 --validate"));
    desktop.wait_for(0x00ff00, 500);
    desktop.xdotool(
        "search --sync --onlyvisible --name ^toy.-.inkpop$ windowfocus --sync key F1 key Escape",
    );
    let log = desktop.closed();
    assert!(log.contains("run 1") && log.contains("outside the folders"), "{log}");

    std::fs::rename(desktop.folder.path("toy"), desktop.folder.path("renamed")).unwrap();
    desktop.start(desktop.folder.shell("exec ./renamed --size 64x64 --frames 1"));
    assert!(desktop.closed().contains("run 2"));
}

#[test]
fn a_scene_or_its_folder_needs_no_command() {
    let mut desktop = Desktop::new("200x200");
    desktop.folder.write("viewed/hero.glb", Asset::new().glb());
    desktop.folder.write("other.lua", "print 'other'");
    desktop.folder.scene("print 'main'");
    for (scene, said) in [(".", "main\n"), ("other.lua", "other\n"), ("viewed/hero.glb", "")] {
        desktop
            .start(desktop.folder.command(&format!("{scene} --size 16x16 --frames 1 --validate")));
        assert_eq!(desktop.closed(), said);
    }
    let folder = Folder::with(&[
        ("several/a.lua", ""),
        ("several/b.lua", ""),
        ("check/only.lua", ""),
        ("empty/.keep", ""),
    ]);
    folder.run("check check").expect(0, &["no faults"]);
    folder.run("several").expect(1, &["no scene.lua", "a.lua, b.lua"]);
    folder.run("empty").expect(1, &["inkpop new"]);
    folder.run("absent.lua").expect(1, &["no such file"]);
    folder.run("rendr").expect(2, &["render"]);
}
