//! `cargo bench`: GPU time per pass for each scene in `benches/scenes/`. Arguments filter by name.

use std::process::{Command, ExitCode};

const CASES: [(&str, &[&str]); 4] = [
    ("duel", &[]),
    ("lights", &["--set", "lights=64"]),
    ("lights", &["--set", "lights=1024"]),
    ("field", &[]),
];

fn main() -> std::io::Result<ExitCode> {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    for (name, flags) in CASES.into_iter().filter(|case| is_wanted(case.0)) {
        println!("\n== {name} {}", flags.join(" "));
        let scene = format!("{}/benches/scenes/{name}.lua", env!("CARGO_MANIFEST_DIR"));
        let mut bench = Command::new(env!("CARGO_BIN_EXE_inkpop"));
        if !bench
            .args(["bench", &scene, "--aa", "off", "--frames", "30"])
            .args(flags)
            .status()?
            .success()
        {
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}
