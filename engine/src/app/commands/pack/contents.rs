//! Chooses the files of a package. It holds what the scene uses, and nothing else that lies beside that.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use super::references::References;
use crate::asset::{Library, names_model};
use crate::diagnostic::{Error, Result, ensure, fault};
use crate::files;
use crate::watch::Watch;

pub struct Contents {
    /// The files, by their paths from the folder that encloses them all, with forward slashes.
    pub files: BTreeMap<String, Vec<u8>>,
    pub scene: String,
}

impl Contents {
    /// `watch` has all that the scene read as it loaded. `scene` is absolute.
    pub fn gather(scene: &Path, included: &[PathBuf], watch: &Watch) -> Result<Self> {
        for path in included {
            include(&in_real_folder(path), path, watch)?;
        }
        let (library, mut scanned) = (Library::default(), BTreeSet::new());
        let is_new =
            |scanned: &BTreeSet<PathBuf>, path: &PathBuf| !scanned.contains(&normalized(path));
        while let found =
            Vec::from_iter(watch.files().into_iter().filter(|path| is_new(&scanned, path)))
            && !found.is_empty()
        {
            for path in found {
                if scanned.insert(normalized(&path)) {
                    follow_references(&path, scene, &library, watch)?;
                }
            }
        }
        // A file behind a symbolic link is packed under the link's name, where the scene looks for it.
        let targets = scanned.iter().map(|path| (path, files::real_path(path)));
        let targets =
            BTreeSet::from_iter(targets.filter(|(path, real)| *path != real).map(|pair| pair.1));
        let folder = scene.with_file_name("");
        scanned.retain(|path| path.starts_with(&folder) || !targets.contains(path));
        let root =
            folder.ancestors().find(|root| scanned.iter().all(|path| path.starts_with(root)));
        let root =
            root.ok_or(fault!("the scene's files are on several drives; move them to one"))?;
        let name = |path: &Path| files::member_name(root, path).expect("the root encloses it");
        let read = |path: &PathBuf| {
            let bytes = watch.read_or_empty(path).map_err(|error| error.within(path.display()))?;
            Ok((name(path), bytes))
        };
        Ok(Self { files: scanned.iter().map(read).collect::<Result<_>>()?, scene: name(scene) })
    }
}

/// An absolute path. Its last name is kept, even if that is a symbolic link.
pub fn in_real_folder(path: &Path) -> PathBuf {
    path.file_name()
        .map_or_else(|| files::real_path(path), |name| files::folder_of(path).join(name))
}

/// Without `.` and `..`, and with its symbolic links left as they are.
fn normalized(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut all, part| {
        if part == Component::ParentDir {
            _ = all.pop()
        } else {
            all.push(part)
        }
        all
    })
}

/// Adds a file, or all that is under a folder and is not hidden.
fn include(path: &Path, typed: &Path, watch: &Watch) -> Result<()> {
    let scope = &watch.access().scope;
    let within = |error: Error| error.within(format_args!("--include {}", typed.display()));
    ensure!(
        watch.find(path).map_err(within)?.is_some(),
        "--include {}: no such file or folder",
        typed.display()
    );
    for name in scope.list(path).iter().filter(|name| path.is_dir() && !name.starts_with('.')) {
        let entry = path.join(name);
        // A link to a folder may lead back to its own parent.
        if entry.is_file() || entry.is_dir() && !entry.is_symlink() {
            include(&entry, &typed.join(name), watch)?;
        }
    }
    Ok(())
}

/// Has `watch` look at the files that this one needs or names.
fn follow_references(path: &Path, scene: &Path, library: &Library, watch: &Watch) -> Result<()> {
    if names_model(path) {
        // The scene may never open it, so a fault is left for the scene to report.
        library.model(path, &path.file_name().unwrap_or_default().to_string_lossy(), watch).ok();
    } else if References::can_scan(path) {
        let (references, scope) =
            (References::of(path, &watch.read_text_lossy(path)?), &watch.access().scope);
        let named =
            [path, scene].map(|file| references.paths_from(&file.with_file_name(""), scope));
        let is_file =
            |named: &&PathBuf| scope.resolve(named).is_ok_and(|real| files::is_file(&real));
        named.iter().flatten().filter(is_file).for_each(|named| watch.note(named));
    }
    Ok(())
}
