//! What a command line means that names no command, or names a folder as its scene.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::cli::Cli;
use crate::asset::names_model;
use crate::diagnostic::{Result, fault, listed};
use crate::files::{Package, ReadScope, ends_in};

/// The scene of a folder that has several scripts.
const MAIN_SCRIPTS: [&str; 2] = ["scene.lua", "main.lua"];

/// Adds `run` before a scene that stands first. A package runs its own scene, and takes the flags of `run`.
pub fn arguments(mut given: Vec<OsString>) -> Result<Vec<OsString>> {
    let after_program = given.len().min(1)..given.len().min(1);
    if let Some(package) = Package::running()? {
        given.splice(after_program, ["run".into(), package.scene.clone().into()]);
    } else if given.get(1).is_some_and(|first| names_scene(first.as_ref())) {
        given.splice(after_program, ["run".into()]);
    }
    Ok(given)
}

fn names_scene(word: &Path) -> bool {
    let mut cli = Cli::command();
    cli.build();
    let is_command = cli.find_subcommand(word).is_some() || word.to_string_lossy().starts_with('-');
    !is_command && (word.exists() || ends_in(word, &["lua"]) || names_model(word))
}

/// A folder stands for its main script, or else for its only script, or else for its only model.
pub fn scene_in(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.into());
    }
    let names = ReadScope::default().list(path);
    let of_kind = |test: &dyn Fn(&Path) -> bool| {
        let files = names.iter().filter(|name| !name.starts_with('.') && path.join(name).is_file());
        Vec::from_iter(files.map(String::as_str).filter(|name| test(name.as_ref())))
    };
    let main = MAIN_SCRIPTS.iter().map(|main| of_kind(&|name| name == Path::new(main)));
    // The viewer saves a model's look beside it.
    let is_script =
        |name: &Path| ends_in(name, &["lua"]) && !ends_in(&name.with_extension(""), &["look"]);
    let found =
        main.chain([of_kind(&is_script), of_kind(&names_model)]).find(|names| !names.is_empty());
    match found.as_deref() {
        Some([only]) => Ok(path.join(only)),
        Some(several) => Err(fault!(
            "the folder '{}' has no {}; name one of {}",
            path.display(),
            MAIN_SCRIPTS[0],
            listed(several)
        )),
        None => Err(fault!(
            "the folder '{}' has no script or model; `inkpop new DIR` starts a project",
            path.display()
        )),
    }
}
