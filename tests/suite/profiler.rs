//! `inkpop bench`, and the files that it writes.

use serde_json::{Value, json};

use crate::harness::{FLAT_VIEW, Folder, Outcome, ROOT};

#[path = "../../benches/passes/cases.rs"]
#[allow(dead_code, reason = "only the benchmark loads them")]
mod cases;

/// `ink.args.count` boxes under a lamp, with an effect whose name needs escaping.
fn boxes() -> Folder {
    let folder = Folder::new();
    folder.write("a<b&c.frag", "vec4 effect(vec2 uv) { return scene_color(uv); }");
    folder.scene(&format!(
        "{FLAT_VIEW} ink.point_light {{ position = {{0, 0, 2}} }} ink.effect {{ 'a<b&c.frag' }}
        for _ = 1, ink.args.count or 3 do ink.box {{}} end"
    ));
    folder
}

fn bench(folder: &Folder, flags: &str) -> Outcome {
    folder.run(&format!("bench scene.lua --size 64x64 --frames 3 --validate {flags}"))
}

fn parsed(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn text_of(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap_or(&Value::Null)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_benchmark_scene_is_timed_pass_by_pass() {
    let scenes = [
        ("duel", "lighting"),
        ("lights", "light_bins"),
        ("crowd", "skin"),
        ("field", "ink"),
        ("extras", "hull_mask"),
    ];
    for (scene, pass) in scenes {
        let folder = Folder::new();
        let mut command = folder.command("bench --frames 2 --size 160x90 --json --validate");
        let report = parsed(
            Outcome::of(command.arg(format!("{ROOT}/benches/scenes/{scene}.lua"))).expect(0, &[]),
        );
        for (list, name) in
            [("passes", pass), ("passes", "gbuffer"), ("cpu", "script"), ("cpu", "tweens")]
        {
            assert!(number(&named(&report[list], name)["p99"]) > 0.0, "{scene} {name}");
        }
        assert!(report["device"].is_string() && number(&report["frame"]["median"]) > 0.0);
    }
}

#[test]
fn cargo_bench_names_every_pass_of_the_manual() {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    let table = manual.split("| Pass | Work |").nth(1).unwrap().split("\n\n").next().unwrap();
    let first_cells = table.lines().filter_map(|line| line.split('|').nth(1));
    let passes: Vec<&str> =
        first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(passes.len() > 20);
    for pass in passes {
        assert!(
            cases::CASES.iter().any(|case| case.passes.split(' ').any(|one| one == pass)),
            "{pass}"
        );
    }
}

#[test]
fn a_report_counts_work_and_memory() {
    let folder = boxes();
    let report = parsed(bench(&folder, "--json").expect(0, &[]));
    let (gbuffer, output) =
        (named(&report["passes"], "gbuffer"), named(&report["passes"], "output"));
    assert_eq!([&gbuffer["draws"], &gbuffer["triangles"], &output["triangles"]], [1, 3 * 12, 1]);
    // A device may count the pixels around a triangle's edge too, or none at all.
    assert!(
        output["pixels"].as_u64().is_none_or(|pixels| (64 * 64..2 * 64 * 64).contains(&pixels))
    );
    assert!(number(&named(&report["memory"], "depth")["bytes"]) >= 64.0 * 64.0 * 4.0);
    assert!((1e-9..1.0).contains(&number(&report["script_share"])));
    let table = bench(&folder, "").expect(0, &[]).stdout;
    assert!(
        ["triangles", "GPU memory", "the script's share"].iter().all(|word| table.contains(word))
    );
}

#[test]
fn a_timeline_has_the_gpu_after_the_cpu_within_each_frame() {
    let folder = boxes();
    bench(&folder, "--timeline out/trace.json").expect(0, &[]);
    let trace: Value = serde_json::from_str(&text_of(&folder, "out/trace.json")).unwrap();
    let spans = |track: &str, name: &str| -> Vec<[f64; 2]> {
        let events = trace["traceEvents"].as_array().unwrap().iter();
        let wanted = events.filter(|event| event["cat"] == track && event["name"] == name);
        wanted
            .map(|event| [number(&event["ts"]), number(&event["ts"]) + number(&event["dur"])])
            .collect()
    };
    let parts = [
        ("CPU", "script"),
        ("CPU", "record"),
        ("GPU", "gbuffer"),
        ("GPU", "a<b&c.frag"),
        ("GPU", "output"),
    ];
    let frames = spans("Frames", "frame");
    assert_eq!(frames.len(), 3);
    for (index, [start, end]) in frames.into_iter().enumerate() {
        let moments = parts.iter().flat_map(|(track, name)| spans(track, name)[index]);
        let moments: Vec<f64> = [start].into_iter().chain(moments).chain([end]).collect();
        assert!(moments.is_sorted_by(|earlier, later| *earlier <= later + 0.01), "{moments:?}");
    }
}

#[test]
fn the_graph_is_drawn_with_its_passes_and_images() {
    let folder = boxes();
    bench(&folder, "--graph graph.svg").expect(0, &[]);
    let drawing = text_of(&folder, "graph.svg");
    for words in ["<svg", "light_bins", "depth: Depth 64x64", " ms", "a&lt;b&amp;c.frag"] {
        assert!(drawing.contains(words), "{words}");
    }
    bench(&folder, "--graph graph.png").expect(2, &["end the name with .svg"]);
}

#[test]
fn a_threshold_fails_only_a_run_that_is_slower_than_its_baseline() {
    let folder = boxes();
    bench(&folder, "--save saved.json").expect(0, &[]);
    let saved: Value = serde_json::from_str(&text_of(&folder, "saved.json")).unwrap();
    let against = |milliseconds: f64, flags: &str| {
        let mut report = saved.clone();
        report["frame"]["median"] = json!(milliseconds);
        for list in ["passes", "cpu"] {
            report[list]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|row| row["median"] = json!(milliseconds));
        }
        // The report is saved as a Windows editor would save it.
        folder.write("old.json", format!("\u{feff}{report:#}").replace('\n', "\r\n"));
        bench(&folder, &format!("--baseline old.json {flags}"))
    };
    assert!(against(1e6, "--threshold 0").expect(0, &[]).stdout.contains("-100.0%"));
    assert!(against(1e-6, "").expect(0, &[]).stdout.contains("baseline"));
    let slower = against(1e-6, "--threshold 10 --json")
        .expect(1, &["10% slower", "the frame", "pass gbuffer"]);
    assert_eq!(
        parsed(slower)["frame"]["baseline"],
        json!({ "median": 1e-6, "over_threshold": true })
    );
    against(1e6, "--aa off").expect(0, &["the baseline is of 64x64 with --aa fast"]);
}

#[test]
fn a_report_of_version_1_is_read_and_a_bad_one_is_named() {
    let folder = boxes();
    let time = json!({ "median": 1e6, "p99": 1e6 });
    let first = json!({
        "format": "inkpop bench report", "version": 1, "device": "A card", "size": [64, 64], "aa": "fast",
        "frame": time, "cpu_total": time, "passes": [{ "name": "gbuffer", "median": 2.0 }], "cpu": [],
    });
    let with = |key: &str, value: Value| {
        let mut report = first.clone();
        report[key] = value;
        report.to_string()
    };
    let read = |text: String| {
        folder.write("old.json", text);
        bench(&folder, "--baseline old.json --threshold 5")
    };
    read(first.to_string()).expect(0, &["A card"]);
    read(with("version", json!(2))).expect(1, &["old.json", "version 2", "update inkpop"]);
    read(with("passes", json!([{ "name": 4 }]))).expect(1, &["old.json", "passes[0].name"]);
    read(first.to_string()[..40].into()).expect(1, &["old.json", "line 1", "--save"]);
    read("[]".into()).expect(1, &["old.json", "--save"]);
    bench(&folder, "--baseline absent.json").expect(1, &["absent.json", "no such file"]);
    bench(&folder, "--threshold 5").expect(2, &["--baseline"]);
}

#[test]
fn a_sweep_runs_each_value_and_plots_it() {
    let folder = boxes();
    let report = parsed(
        bench(&folder, "--set count=9 --sweep count=1,20 --plot plot.svg --json").expect(0, &[]),
    );
    let runs = report["sweep"].as_array().unwrap();
    let triangles =
        |run: &Value| json!([run["value"], named(&run["passes"], "gbuffer")["triangles"]]);
    assert_eq!(Vec::from_iter(runs.iter().map(triangles)), [json!(["1", 12]), json!(["20", 240])]);
    assert!(
        ["<polyline", "count", "frame"]
            .iter()
            .all(|word| text_of(&folder, "plot.svg").contains(word))
    );
    assert!(bench(&folder, "--sweep count=0,20").expect(0, &[]).stdout.contains("count=20"));
    bench(&folder, "--sweep count=1").expect(2, &["lights=16,64,256"]);
}

#[test]
fn a_key_that_the_script_never_reads_is_named() {
    let folder = boxes();
    let cause = "the script never read ink.args.cuont in this run; did you mean 'count'?";
    for flags in ["--vs cuont=1", "--set count=1 --vs count=2 --vs cuont=1", "--sweep cuont=1,2"] {
        assert_eq!(bench(&folder, flags).expect(2, &[cause]).stdout, "");
    }
    bench(&folder, "--set cuont=1").expect(0, &["warning: --set cuont", cause]);
    folder
        .run("render scene.lua --size 8x8 --validate -o out.png --set cuont=1")
        .expect(0, &[cause]);
    folder.run("check scene.lua --set cuont=1").expect(0, &["never read ink.args.cuont"]);

    folder.scene("function ink.update(_, t) if t > 0.1 and ink.args.late then ink.box {} end end");
    bench(&folder, "--vs late=false").expect_silence();
}

#[test]
fn noting_reads_leaves_ink_args_a_plain_table() {
    let folder = Folder::new();
    for body in [
        "local count = 0 for _ in pairs(ink.args) do count = count + 1 end assert(count == 2)",
        "assert(ink.args.size == 2 and next(ink.args) == 'scale')",
        "assert(rawget(ink.args, 'size') == 2)",
        "assert(ink.box(ink.args).size.x == 2)",
        "assert(setmetatable(ink.args, { __index = { size = 9, more = 1 } }).size + ink.args.more == 3)",
        "ink.args.size = nil assert(ink.args.size == nil and ink.args.scale == 3)",
    ] {
        folder.scene(&format!("ink.camera {{}} ink.sun {{}} {body}"));
        let outcome = folder.run("check scene.lua --set size=2 --set scale=3").expect(0, &[]);
        assert_eq!(outcome.stderr, "no faults found\n", "{body}");
    }
}

#[test]
fn a_breakdown_names_the_light_the_map_the_object_the_material_and_the_function() {
    let folder = Folder::new();
    folder.scene(
        "ink.camera { position = {0, 2, 5} } ink.plane { size = 9 }
        ink.sun { name = 'key', direction = {1, -2, 0}, cascades = 1 } ink.sun { name = 'rim', pop = true }
        local ball = ink.sphere { name = 'ball', position = {0, 1, 0}, material = ink.material { name = 'rubber' } }
        local function spin() for _ = 1, 2000 do ball.position = {0, 1 + math.random(), 0} end return 7 end
        function ink.update() assert(ink.zone('moving', spin) == 7) end",
    );
    let report = parsed(bench(&folder, "--json --breakdown --timeline trace.json").expect(0, &[]));
    let share = |list: &str, start: &str| {
        let mut shares = report["breakdown"][list].as_array().unwrap().iter();
        shares
            .find(|one| one["name"].as_str().unwrap().starts_with(start))
            .unwrap_or_else(|| panic!("{start}: {report}"))
    };
    for (list, name, pass) in [
        ("lights", "key (scene.lua:", "shadows"),
        ("lights", "rim (scene.lua:", "pop"),
        ("shadow_maps", "cascade 1 of key", "shadows"),
        ("objects", "ball (scene.lua:", "shadows"),
        ("materials", "rubber (scene.lua:", "gbuffer"),
    ] {
        assert!(number(&share(list, name)["passes"][pass]) > 0.0, "{name}");
    }
    assert_eq!(report["breakdown"]["functions"].as_array().unwrap().len(), 2);
    assert!(number(&named(&report["zones"], "moving")["median"]) > 0.0);
    assert!(text_of(&folder, "trace.json").contains("\"moving\""));
    let script =
        number(&named(&report["cpu"], "script")["median"]) / number(&report["cpu_total"]["median"]);
    assert!((number(&report["script_share"]) - script).abs() < 1e-9);
    let output = named(&report["passes"], "output");
    assert_eq!([&output["bytes_read"], &output["bytes_written"]], [64 * 64 * 8, 64 * 64 * 4]);
}

#[test]
fn a_bench_starts_at_a_time_and_replays_input() {
    let folder = Folder::new();
    folder.scene(
        "ink.sun {} ink.bind { go = 'space' } ink.on('go', function() print 'pressed' end)
        ink.after(2, function() print 'later' end)",
    );
    folder.recording(&[(30, "space", true)]);
    let said = |flags| bench(&folder, flags).expect(0, &[]).stderr;
    assert!(!said("").contains("later"));
    let later = said("--time 2 --replay take.json");
    assert!(later.contains("pressed") && later.contains("later"), "{later}");
}

#[test]
fn the_overdraw_and_cost_views_count_surfaces_and_lights() {
    let scene = format!(
        "{FLAT_VIEW} ink.sun {{ shadows = false }} ink.box {{ size = {{1.6, 1, 0.1}} }}
        for z = 1, 3 do ink.box {{ size = {{0.4, 0.4, 0.1}}, position = {{0.5, 0, -z}} }} end"
    );
    // Heat runs from blue at 1 through green and red, by thirds of the logarithm of its range.
    let overdraw = crate::harness::render(&scene, "--view overdraw");
    overdraw.expect(-0.5, 0.0, 0x0000ff);
    overdraw.expect(0.5, 0.0, 0x808000);
    overdraw.expect(0.0, 0.9, 0x000000);
    crate::harness::render(&scene, "--view cost").expect(-0.5, 0.0, 0x00609f);
}

#[test]
fn a_pass_draws_only_the_tiles_that_need_it() {
    let folder = Folder::new();
    folder.scene(
        "ink.camera { position = {0, 9, 1} } ink.sun { direction = {1, -2, 0} } ink.sun { pop = true }
        ink.plane { size = 40, material = ink.material { shading = 'pbr' } } ink.sphere { radius = 0.3, position = {0, 0.2, 0} }",
    );
    let report = parsed(
        folder.run("bench scene.lua --size 512x512 --frames 1 --validate --json").expect(0, &[]),
    );
    assert!(number(&named(&report["passes"], "classify")["draws"]) > 0.0);
    // SwiftShader has no pipeline statistics.
    for pass in ["edges", "smooth", "pop"].map(|name| named(&report["passes"], name)) {
        assert!(pass["pixels"].as_u64().is_none_or(|pixels| pixels < 512 * 512 / 10), "{pass}");
    }
}

#[test]
fn a_mesh_is_simplified_only_where_no_pixel_shows_it() {
    let folder = Folder::new();
    let ball = |segments: u32, radius: f32| {
        format!(
            "{FLAT_VIEW} ink.sun {{ direction = {{1, -1, -1}}, shadows = false }} ink.sphere {{ segments = {segments}, radius = {radius} }}"
        )
    };
    let triangles = |radius| {
        folder.scene(&ball(256, radius));
        number(
            &named(
                &parsed(folder.run("bench scene.lua --size 128x128 --frames 1 --validate --json"))
                    ["passes"],
                "gbuffer",
            )["triangles"],
        )
    };
    assert!(triangles(0.2) < triangles(1.0) / 4.0 && triangles(1.0) > 60_000.0);
    let [simplified, plain] = [256, 62].map(|segments| folder.render(&ball(segments, 0.2), ""));
    assert!(simplified.differences(&plain, 8) < 12);
}

#[test]
fn a_moving_caster_redraws_only_its_own_part_of_a_shadow_map() {
    let folder = Folder::new();
    folder.scene(
        "ink.camera { position = {0, 20, 1} } ink.sun { direction = {1, -2, 0}, cascades = 1 } ink.plane { size = 30 }
        for side = -1, 1, 2 do ink.sphere { position = {6 * side, 1, 6 * side}, segments = 60 + 2 * side } end
        ink.box {}:animate { position = { {-2, 1, 0}, {2, 1, 0} }, seconds = 1 }",
    );
    assert_eq!(named(&parsed(bench(&folder, "--json"))["passes"], "shadows")["triangles"], 12);
    folder
        .run("render scene.lua --size 256x256 --aa off --validate --fps 4 --range 0..3 -o %d.png")
        .expect(0, &[]);
    folder.run("render scene.lua --size 256x256 --aa off --validate --fps 4 --range 3..3 -o alone%d.png").expect(0, &[]);
    let [kept, alone] =
        ["3.png", "alone3.png"].map(|name| crate::harness::Picture::open(&folder.path(name)));
    assert_eq!(kept.differences(&alone, 0), 0);
}
