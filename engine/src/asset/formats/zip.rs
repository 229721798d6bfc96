//! Chooses the model in a zip archive.

use std::cmp::Reverse;
use std::path::Path;

use crate::diagnostic::{Result, fault, listed, warn_once};
use crate::files::{Archive, ends_in};
use crate::watch::Watch;

/// A download often has one model in several formats. The earlier ones say more about it.
const PREFERRED: [&str; 13] =
    ["vrm", "pmx", "pmd", "glb", "gltf", "fbx", "obj", "ply", "stl", "vrma", "vmd", "bvh", "vpd"];

/// The largest file of the best format.
pub fn main_member(path: &Path, name: &str, watch: &Watch) -> Result<String> {
    // For a film's record of its inputs, the members that are read stand for the archive.
    let archive = Archive::open(&watch.resolve(path)?)?;
    let of_format = |format: &str| {
        Vec::from_iter(archive.files().filter(|file| ends_in(file.0.as_ref(), &[format])))
    };
    let found = PREFERRED.into_iter().map(of_format).find(|files| !files.is_empty());
    let mut files = found.ok_or_else(|| {
        let names = Vec::from_iter(archive.files().map(|file| file.0));
        fault!("the archive has no model or motion that inkpop reads; it has [{}]", listed(&names))
    })?;
    files.sort_by_key(|file| Reverse(file.1));
    let names = Vec::from_iter(files.into_iter().map(|file| file.0));
    if let [chosen, others @ ..] = &names[..]
        && let Some(other) = others.first()
    {
        warn_once(format_args!(
            "{name}: opened '{chosen}'. It also has {}; to open one, name it as '{name}/{other}'",
            listed(others)
        ));
    }
    Ok(names[0].into())
}
