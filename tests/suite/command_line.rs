//! The commands, their flags and their exit codes.

use serde_json::Value;

use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture};

#[test]
fn a_frame_is_the_same_whichever_others_are_rendered() {
    let folder = Folder::new();
    folder.scene(
        "ink.sphere { radius = 1.5 } ink.sun {}
        local orb, turn = ink.point_light { pop = true, color = '#f40' }, 0
        function ink.update(dt)
          for _, speed in pairs { a = 1, b = 5, c = 9 } do turn = turn + dt * speed * math.random() end
          orb.position = {2 * math.cos(turn), 2 * math.sin(turn), 1}
        end",
    );
    for (out, when) in [
        ("all/%03d.png", "--seconds 0.25"),
        ("part/%03d.png", "--range 5..5"),
        ("stepped/%03d.png", "--range 2..7:3"),
        ("one.png", "--time 0.20833333333"),
    ] {
        folder
            .run(&format!(
                "render scene.lua -o {out} {when} --fps 24 --size 64x64 --aa 2 --validate"
            ))
            .expect(0, &[]);
    }
    let [first, whole, part, one] = ["all/000.png", "all/005.png", "part/005.png", "one.png"]
        .map(|name| Picture::open(&folder.path(name)));
    assert!(whole == part && whole == one && first != whole);
    assert_eq!(folder.path("all").read_dir().unwrap().count(), 6);
    assert!(whole == Picture::open(&folder.path("stepped/005.png")));
    assert_eq!(folder.names_in("stepped"), ["002.png", "005.png"]);
}

#[test]
fn scripts_run_in_equal_steps_and_get_typed_arguments() {
    let folder = Folder::new();
    folder.scene("print(math.type(ink.args.n), ink.args.x + 1, ink.args.on == true, ink.args.s) function ink.update(dt, t) print(('%.1f %.1f'):format(dt * 72, t * 72)) end");
    let outcome = folder.run("render scene.lua -o a.png --size 8x8 --fps 24 --time 0.034722 --set n=3 --set x=0.5 --set on=true --set s=a=inf --validate");
    assert_eq!(
        outcome.expect(0, &[]).stderr,
        "integer\t1.5\ttrue\ta=inf\n0.0 0.0\n1.0 1.0\n1.0 2.0\n0.5 2.5\n"
    );
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_is_right() {
    for (flags, remedy) in [
        ("-o a.png --size 0x10", "1280x720"),
        ("-o a.png --aa best", "off, fast"),
        ("-o a.png --view normals", "normal"),
        ("-o a.png --time -1", "from 0"),
        ("-o a.png --range 5..2", "0..47"),
        ("-o a.png --range 0..2", "%04d"),
        ("-o %d.png --range 0..2 --time 1", "cannot be used with"),
        ("-o a.bmp", ".png"),
        ("-o %d.png --range 0..8:0", "0..47:4"),
        ("-o %d.png --range 0..4000000000", "86400 seconds"),
        ("-o a.png --bits 32", ".exr"),
        ("-o a.exr --bits 16", "for PNG"),
        ("-o a.png --view final,ink", "{view}"),
        ("-o a.mp4", "--seconds or --range"),
        ("-o a.mp4 --seconds 1 --size 33x20", "--size 34x20"),
        ("-o a.mp4 --seconds 1 --transparent", ".webm or .mov"),
        ("-o a.gif --seconds 1 --fps 60", "lower --fps"),
        ("-o a.mov --seconds 1 --resume", "%04d"),
    ] {
        Folder::new().run(&format!("render {flags}")).expect(2, &[remedy]);
    }
    Folder::new().run("check --view final,ink").expect(2, &["inkpop render"]);
}

#[test]
fn a_missing_driver_device_or_display_exits_with_3() {
    let folder = Folder::new();
    for command in ["devices", "render -o a.png"] {
        Outcome::of(&mut folder.driverless(command)).expect(3, &["mesa-vulkan-drivers"]);
    }
    folder.run("render -o a.png --device unheard-of").expect(3, &["inkpop devices"]);
    folder.run("run").expect(3, &["cannot open a window", "inkpop render"]);
}

#[test]
fn a_failure_leaves_finished_frames_and_older_files_whole() {
    let folder = Folder::new();
    folder.scene("function ink.update(_, t) assert(t < 0.05, 'late') end");
    folder.write("out/2.png", "older");
    folder
        .run("render scene.lua -o out/%d.png --range 0..3 --size 8x8 --validate")
        .expect(1, &["scene.lua:2: late"]);
    assert_eq!(Picture::open(&folder.path("out/1.png")).0.width(), 8);
    assert_eq!(std::fs::read(folder.path("out/2.png")).unwrap(), b"older");

    folder.write("out/taken.png/file", "");
    folder
        .run("render scene.lua -o out/taken.png --size 8x8 --validate")
        .expect(1, &["cannot write 'out/taken.png'"]);
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 4);
    folder
        .run("render absent.lua -o a.png")
        .expect(1, &["cannot open script 'absent.lua': no such file"]);
}

#[test]
fn lit_surfaces_without_a_light_get_one_warning() {
    let folder = Folder::new();
    folder.scene("ink.box {}");
    let outcome =
        folder.run("render scene.lua -o %d.png --range 0..2 --size 8x8 --validate").expect(0, &[]);
    assert_eq!(outcome.stderr.matches("lit surfaces and no light").count(), 1);
}

#[test]
fn a_damaged_cache_is_made_again() {
    let folder = Folder::new();
    folder.scene("");
    let render = || {
        Outcome::of(
            folder
                .command("render scene.lua -o a.png --size 8x8 --validate")
                .env("XDG_CACHE_HOME", folder.path("cache")),
        )
        .expect(0, &[])
    };
    render();
    let entries: Vec<_> = folder.path("cache/inkpop/v1").read_dir().unwrap().flatten().collect();
    entries.iter().for_each(|entry| std::fs::write(entry.path(), [7; 100]).unwrap());
    render();
    assert!(
        entries.len() > 3
            && entries.iter().all(|entry| std::fs::read(entry.path()).unwrap() != [7; 100])
    );
}

#[test]
fn devices_lists_what_device_can_choose() {
    let folder = Folder::new();
    let listed: Value =
        serde_json::from_str(&folder.run("devices --json").expect(0, &[]).stdout).unwrap();
    let usable =
        listed.as_array().unwrap().iter().find(|device| device["problem"].is_null()).unwrap();
    folder.scene("");
    let table = folder
        .run(&format!(
            "bench scene.lua --frames 1 --size 8x8 --validate --device {}",
            usable["index"]
        ))
        .expect(0, &[])
        .stdout;
    assert!(
        table.starts_with(usable["name"].as_str().unwrap()) && table.contains("  output "),
        "{table}"
    );
}

#[test]
fn each_view_shows_its_own_image() {
    let scene = format!(
        "{FLAT_VIEW} ink.scene {{ outline = {{ color = '#123', width = 30 }} }}
        ink.box {{ material = ink.material {{ color = '#c84', shade = '#426', emission = '#100' }} }}
        ink.sun {{ direction = {{0, 0.1, 1}}, color = '#0ff' }} ink.point_light {{ position = {{0, 0, 0.6}}, range = 0.2 }}
        ink.point_light {{ position = {{0.3, 0.3, 0.6}}, range = 0.2, color = '#0f0', pop = true }}"
    );
    let folder = Folder::new();
    for (view, [x, y], color) in [
        ("albedo", [0.3, 0.3], 0xcc8844),
        ("shade", [0.3, 0.3], 0x002266),
        ("emission", [0.3, 0.3], 0x110000),
        ("normal", [0.3, 0.3], 0x8080ff),
        ("light", [0.3, 0.3], 0x112266),
        ("pop", [0.3, 0.3], 0x00ff00),
        ("pop", [-0.3, 0.3], 0),
        ("bins", [0.0, 0.0], 0x0000ff),
        ("bins", [-0.9, 0.0], 0),
        ("edges", [0.49, 0.0], 0xffffff),
        ("ink", [0.5, 0.0], 0x112233),
        ("ink", [0.3, 0.3], 0xffffff),
    ] {
        folder.render(&scene, &format!("--view {view}")).expect(x, y, color);
    }
    for view in ["depth", "id", "shadows"] {
        let picture = folder.render(&scene, &format!("--view {view}"));
        assert!(picture.at(0.0, 0.0)[..3] != [0; 3] && picture.count_of(0) > 100, "{view}");
    }
}
