//! The shaders, put through the compilers and the checks of GPUs that are not at hand.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Folder, Outcome, ROOT, example_scripts, mesa_driver};

/// With more vector registers than this, GCN runs only one wave on each SIMD.
const RASTER_REGISTERS: f64 = 128.0;
/// The forward path of a character does not reach that yet: a face with a rim takes 148 on Polaris.
const CHARACTER_REGISTERS: f64 = 152.0;
/// Rays walk a hierarchy and light their hits in one shader.
const TRACING_REGISTERS: f64 = 208.0;

/// What Metal lets a stage bind without argument buffers. MoltenVK takes a buffer for the push
/// constants and one for the buffers' lengths, and a vertex shader has three vertex streams.
const METAL_LIMITS: [(&str, u64); 3] =
    [("textures", 16), ("storage_images", 8), ("buffers", 31 - 5)];

/// The words after `inkpop shaders` that between them use every one of the engine's shaders.
fn cases(folder: &Folder) -> Vec<String> {
    folder.write("toy.frag", "void mainImage(out vec4 c, vec2 p) { c = p.xyxy; }");
    let own = [
        ("toy.lua", "ink.effect { 'toy.frag' }"),
        ("lit_ink.lua", "ink.sun {} ink.box { material = ink.material { outline_lighting = 1 } }"),
    ];
    let own = own.map(|(name, body)| {
        folder.write(name, format!("local ink = require 'inkpop' {body}")).display().to_string()
    });
    let shipped = [
        "scripts/duel.lua --time 1",
        "scripts/duel.lua --time 1 --aa 2",
        "scripts/duel.lua --time 1 --raytrace --no-ray-queries",
        "scripts/cornell.lua --raytrace=camera,shadows,reflections,indirect --no-ray-queries",
        "scripts/comic.lua",
        "scripts/sketchbook.lua",
        "scripts/highlights.lua",
        "scripts/tones.lua",
        "scripts/short.lua --time 3.8",
        "scripts/short.lua --time 6.5",
        "scripts/starter.lua --view normal",
        "scripts/starter.lua --view atlas",
        "scripts/starter.lua --view overdraw",
        "benches/scenes/extras.lua",
        "benches/scenes/film.lua --time 1",
        "benches/scenes/film.lua --time 1 --transparent",
        "scripts/examples/glow.lua --view nearest",
        "benches/scenes/ghosts.lua",
        "benches/scenes/monitor.lua",
        "benches/scenes/page.lua",
    ];
    let examples = example_scripts().into_iter().map(|script| format!("{script} --time 0.5"));
    let shipped = shipped.map(|case| format!("{ROOT}/{case}"));
    own.into_iter().chain(shipped).chain(examples).collect()
}

/// The pipelines of a case, as RADV compiles them for a family of AMD's chips. It needs no GPU for that.
fn compiled_for(family: &str, folder: &Folder, case: &str) -> Vec<Value> {
    let mut command = folder.command(&format!("shaders {case} --json"));
    command.env("VK_ICD_FILENAMES", mesa_driver("radeon")).env("RADV_FORCE_FAMILY", family);
    println!("{family}: {case}");
    serde_json::from_str(&Outcome::of(&mut command).expect(0, &[]).stdout).unwrap()
}

fn words<'a>(pipeline: &'a Value, list: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    pipeline[list].as_array().unwrap().iter().map(|word| word.as_str().unwrap())
}

fn check_budgets(family: &str) {
    let folder = Folder::new();
    let listed = folder.run("copy-shader").expect(0, &[]).stdout;
    let mut unused = BTreeSet::from_iter(listed.lines().filter(|name| !name.ends_with(".glsl")));
    let (mut faults, mut most, mut count) = (BTreeSet::new(), [0.0f64; 2], 0);
    let with_queries =
        format!("{ROOT}/scripts/duel.lua --raytrace=camera,shadows,reflections,indirect");
    for case in cases(&folder).into_iter().chain([with_queries]) {
        for pipeline in compiled_for(family, &folder, &case) {
            words(&pipeline, "shaders").for_each(|shader| _ = unused.remove(shader));
            let has = |name| words(&pipeline, "defines").any(|define| define == name);
            let traces = has("RAY_SHADOWS");
            let budget = match () {
                _ if traces => TRACING_REGISTERS,
                _ if has("FORWARD") && has("CHARACTERS") => CHARACTER_REGISTERS,
                _ => RASTER_REGISTERS,
            };
            let stages = pipeline["statistics"].as_array().unwrap();
            assert!(!stages.is_empty(), "RADV reports statistics");
            for stage in stages {
                let [registers, spills, scratch] = ["VGPRs", "Spilled VGPRs", "Scratch size"]
                    .map(|name| stage["values"][name].as_f64().unwrap());
                if registers > budget || spills > 0.0 || !traces && scratch > 0.0 {
                    let shaders = &pipeline["shaders"];
                    faults.insert(format!("{case}: {shaders}: {registers} registers, {spills} spills, {scratch} bytes of scratch"));
                }
                most[usize::from(traces)] = most[usize::from(traces)].max(registers);
            }
            count += 1;
        }
    }
    println!(
        "{family}: {count} pipelines; at most {} registers, or {} for tracing",
        most[0], most[1]
    );
    assert!(faults.is_empty() && unused.is_empty(), "{faults:#?}\nno case uses {unused:?}");
}

#[test]
#[ignore = "slow"]
fn every_shader_fits_its_registers_on_rdna_2() {
    check_budgets("navi21");
}

#[test]
#[ignore = "slow"]
fn every_shader_fits_its_registers_on_polaris() {
    check_budgets("polaris10");
}

#[test]
#[ignore = "slow"]
fn every_shader_translates_to_metal_and_binds_no_more_than_it_allows() {
    let (mut translated, mut faults) = (BTreeSet::new(), BTreeSet::new());
    let mut most = [0; METAL_LIMITS.len()];
    let scenes = Folder::new();
    for case in cases(&scenes) {
        let folder = Folder::new();
        // Like MoltenVK, this chip has no ray queries and gets none of lavapipe's workarounds.
        for pipeline in compiled_for("polaris10", &folder, &format!("{case} --spirv code")) {
            for ((kind, limit), most) in METAL_LIMITS.into_iter().zip(&mut most) {
                let count = pipeline[kind].as_u64().unwrap();
                *most = count.max(*most);
                if count > limit {
                    faults.insert(format!("{case}: {} binds {count} {kind}", pipeline["shaders"]));
                }
            }
        }
        for name in folder.names_in("code") {
            let path = folder.path("code").join(&name);
            if translated.insert(blake3::hash(&std::fs::read(&path).unwrap()).to_hex()) {
                let mut command = Command::new("spirv-cross");
                let metal =
                    Outcome::of(command.args(["--msl", "--msl-version", "20400"]).arg(path));
                if metal.code != Some(0) || !metal.stdout.contains(" main0(") {
                    faults.insert(format!("{case}: {name}: {}", metal.stderr));
                }
            }
        }
    }
    println!("{} modules; at most {most:?} of {METAL_LIMITS:?}", translated.len());
    assert!(faults.is_empty() && !translated.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "slow"]
fn gpu_assisted_validation_finds_no_access_out_of_bounds() {
    let folder = Folder::new();
    // With Debian's layer. The code that version 1.4 adds to a shader crashes lavapipe 26.
    let run = |words: &str| {
        let mut command = folder.command(&format!("{words} --validate --as-hardware"));
        // LLVM takes many minutes to optimise a shader that the layer has instrumented.
        command.env("GALLIVM_PERF", "nopt");
        Outcome::of(
            command.env("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT"),
        )
    };
    // First, that it is on: nothing else would notice this read.
    folder.run("copy-shader include/workarounds.glsl").expect(0, &[]);
    let text = std::fs::read_to_string(folder.path("shaders/include/workarounds.glsl")).unwrap();
    folder.write(
        "shaders/include/workarounds.glsl",
        text.replace("table[index]", "table[(index) + 100000u]"),
    );
    folder.scene("ink.sun {} ink.box {}");
    run("render scene.lua --size 16x16 --aa off -o out.png --shaders shaders")
        .expect(1, &["out of bounds"]);
    println!("{}", run("doctor --size 64x36").expect(0, &[]).stdout);
}

#[test]
fn shaders_lists_each_pipeline_and_writes_its_code() {
    let folder = Folder::with(&[("own.glsl", "vec4 effect(vec2 uv) { return vec4(uv, 0, 1); }")]);
    folder.scene("ink.box {} ink.effect { shader = 'own.glsl' }");
    let table = folder.run("shaders scene.lua --validate").expect(0, &[]).stdout;
    assert!(
        table.contains("registers") && table.contains("user/effect.frag with own.glsl"),
        "{table}"
    );
    let json = folder.run("shaders scene.lua --json --spirv code").expect(0, &[]).stdout;
    let pipelines: Vec<Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(pipelines.len() + 1, table.lines().count());
    let stages = pipelines.iter().flat_map(|pipeline| words(pipeline, "shaders"));
    assert_eq!(folder.names_in("code").len(), stages.count());
    let last = format!("code/{}-overlay.frag.spv", pipelines.len() - 1);
    assert!(std::fs::read(folder.path(&last)).unwrap().starts_with(&[3, 2, 0x23, 7]));
}
