//! The CPU's time for a frame of a typical MMD dancer, from a generated model and motion.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/mmd_builder.rs"]
mod mmd_builder;

use std::process::Command;

const TARGET_MILLISECONDS: f64 = 3.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (folder, model) = (env!("CARGO_TARGET_TMPDIR"), mmd_builder::dancer(15, 10, 50));
    std::fs::write(format!("{folder}/dancer.pmx"), model.bytes())?;
    std::fs::write(format!("{folder}/dance.vmd"), mmd_builder::dance().bytes())?;
    let output = Command::new(env!("CARGO_BIN_EXE_inkpop"))
        .current_dir(folder)
        .args("bench dancer.pmx --motion dance.vmd --frames 240 --size 640x360 --json".split(' '))
        .stderr(std::process::Stdio::inherit())
        .output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let (vertices, bones, bodies) = (model.vertices.len(), model.bones.len(), model.bodies.len());
    println!("{vertices} vertices, {bones} bones, {bodies} bodies; medians in ms:");
    let mut total = 0.0;
    for stage in report["cpu"].as_array().into_iter().flatten() {
        let median = stage["median"].as_f64().unwrap_or_default();
        println!("  {:<12} {median:.2}", stage["name"].as_str().unwrap_or_default());
        total += median;
    }
    println!("  {:<12} {total:.2} (target: under {TARGET_MILLISECONDS})", "all");
    Ok(())
}
