//! `inkpop pack`, which needs no Vulkan.

mod contents;
mod references;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indicatif::DecimalBytes;

use self::contents::{Contents, in_real_folder};
use super::shaders::load_and_compile;
use crate::app::cli::Pack;
use crate::app::launch::scene_in;
use crate::diagnostic::{Error, ErrorKind, Result, fault};
use crate::files::{self, Manifest, Package, ReadScope};
use crate::render::{Antialiasing, Shot};
use crate::script::{ScriptOptions, Source};
use crate::watch::Watch;

pub fn pack(options: &Pack) -> Result<()> {
    let (runtime, output) = runtime_and_output(options)?;
    let scene = in_real_folder(&scene_in(&options.scene)?);
    let watch = load(&scene, options.allow.scope(Some(&scene)))?;
    let loaded = watch.files();
    let contents = Contents::gather(&scene, &options.include, &watch)?;
    check_alone(&contents, &loaded)?;

    let name = output.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // A new version of the same scene finds the data that the last one saved.
    let id = format!("{:.16}", blake3::hash(scene.as_os_str().as_encoded_bytes()).to_hex());
    let package =
        Package::build(runtime, &Manifest::new(name, id, contents.scene), &contents.files)?;
    files::write_executable(&output, &package)?;
    for (name, bytes) in &contents.files {
        eprintln!("{:>10}  {}", DecimalBytes(bytes.len() as u64).to_string(), name.escape_debug());
    }
    eprintln!("wrote {} ({})", output.display(), DecimalBytes(package.len() as u64));
    Ok(())
}

/// The bytes of the inkpop to start from, and the path to write.
fn runtime_and_output(options: &Pack) -> Result<(Vec<u8>, PathBuf)> {
    let own = || {
        std::env::current_exe().map_err(|error| fault!("cannot find inkpop's own file: {error}"))
    };
    let path = options.runtime.clone().map_or_else(own, Ok)?;
    let runtime =
        files::read(&path).and_then(|bytes| Package::check_runtime(&bytes).map(|()| bytes));
    let runtime =
        runtime.map_err(|error| error.within(format_args!("--runtime {}", path.display())))?;
    let mut output = options.output.clone();
    if runtime.starts_with(b"MZ") && !files::ends_in(&output, &["exe"]) {
        output.add_extension("exe");
    }
    files::check_writable(&output).map_err(|error| files::cannot_write(&output, error))?;
    if output.exists() && !files::is_package(&output) {
        let message = format_args!(
            "-o {}: that file is not a package, so it is left alone; choose another name",
            output.display()
        );
        return Err(Error::new(ErrorKind::Usage, message));
    }
    Ok((runtime, output))
}

/// Does what `inkpop check` does, and returns what that read.
fn load(scene: &Path, scope: ReadScope) -> Result<Watch> {
    let watch = Watch::new(scope.into());
    let options = ScriptOptions {
        watch: watch.clone(),
        is_quiet: true,
        ..ScriptOptions::new(Source::of_path(scene.into()))
    };
    load_and_compile(&options, None, |viewpoint| {
        Shot::new(viewpoint, [1280, 720].into(), Antialiasing::Fast)
    })?;
    Ok(watch)
}

/// Loads a copy of the chosen files that can reach no others, as on another machine.
fn check_alone(contents: &Contents, loaded: &[PathBuf]) -> Result<()> {
    const ADVICE: &str = "give each file a path from the script's folder, and not an absolute one";
    let folder = tempfile::tempdir()
        .map_err(|error| fault!("cannot make a folder to try the package in: {error}"))?;
    for (name, bytes) in &contents.files {
        files::write_disposable(&folder.path().join(name), bytes)?;
    }
    let watch = load(&folder.path().join(&contents.scene), ReadScope::of_folder(folder.path()))
        .map_err(|error| {
            fault!("the scene would not start on another machine; {ADVICE}\n{error}")
        })?;
    let hash = |path: &PathBuf| files::read_or_empty(path).map(|bytes| blake3::hash(&bytes)).ok();
    let found = HashSet::<_>::from_iter(watch.files().iter().map(hash));
    match loaded.iter().find(|path| !found.contains(&hash(path))) {
        Some(path) => Err(fault!(
            "the scene would not find '{}' on another machine; {ADVICE}",
            path.display()
        )),
        None => Ok(()),
    }
}
