//! The folders that a scene may read.
//!
//! Whether a file outside them exists has no effect on any result, so a scene cannot probe for one.

use std::path::{Component, Path, PathBuf};

use super::package::running_executable;
use super::{Archive, split_at_archive};
use crate::diagnostic::{Error, Result, ensure, fault};

/// The editor types that `inkpop new` writes. The folder that holds this path is a project.
pub const PROJECT_MARKER: &str = "types/inkpop.lua";
const ALLOW_VARIABLE: &str = "INKPOP_ALLOW";
/// The same limit as Linux has.
const MAX_SYMLINKS: u32 = 40;

#[derive(Clone)]
struct Root {
    path: PathBuf,
    /// Set where a file happens to lie in the home folder, whose hidden entries hold credentials.
    excludes_hidden: bool,
}

/// The default scope is unconfined, for the files of the user's own program.
#[derive(Clone, Default)]
pub struct ReadScope {
    is_confined: bool,
    roots: Vec<Root>,
}

impl ReadScope {
    /// The scene's folder, its project and the folders in `INKPOP_ALLOW`. A built-in scene has no file.
    pub fn of_scene(scene: Option<&Path>) -> Self {
        let mut scope = Self { is_confined: true, roots: Vec::new() };
        scene.inspect(|scene| scope.allow_scene(scene));
        let listed = std::env::var_os(ALLOW_VARIABLE).unwrap_or_default();
        for folder in std::env::split_paths(&listed) {
            // An empty entry would mean the working directory.
            if !folder.as_os_str().is_empty() {
                scope.allow(&folder);
            }
        }
        scope
    }

    /// One folder, whatever `INKPOP_ALLOW` lists.
    pub fn of_folder(folder: &Path) -> Self {
        let mut scope = Self { is_confined: true, roots: Vec::new() };
        scope.allow(folder);
        scope
    }

    pub fn allow(&mut self, path: &Path) {
        self.roots.push(Root { path: real_path(path), excludes_hidden: false });
    }

    /// Allows a file that the user named, and its folder. If the file is a symbolic link, the
    /// folder of its target is not allowed, since the link may be a stranger's.
    pub fn allow_beside(&mut self, file: &Path) {
        let file = split_at_archive(file).map_or(file, |split| split.0);
        let path = folder_of(file);
        self.roots.push(Root { excludes_hidden: is_home_or_above(&path), path });
        if file.is_file() {
            self.allow(file);
        }
    }

    /// The same, and the nearest project that encloses the file. A packed scene has its package alone.
    pub fn allow_scene(&mut self, scene: &Path) {
        if let Some(package) = running_executable().filter(|package| scene.starts_with(package)) {
            return self.allow(package);
        }
        self.allow_beside(scene);
        let folder = folder_of(scene);
        let mut candidates = folder.ancestors().take_while(|folder| !is_home_or_above(folder));
        if let Some(project) = candidates.find(|folder| folder.join(PROJECT_MARKER).is_file()) {
            self.allow(project);
        }
    }

    /// The path to open in place of `path`, with its symbolic links resolved. It need not exist.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let resolved = self.follow_links(path)?;
        if self.contains(&resolved) { Ok(resolved) } else { Err(refusal(&resolved)) }
    }

    /// Those of [`Self::entries`] that are text.
    pub fn list(&self, folder: &Path) -> Vec<String> {
        self.entries(folder).into_iter().filter_map(|name| name.into_string().ok()).collect()
    }

    /// The sorted names in a folder, which are none if it is out of scope.
    pub fn entries(&self, folder: &Path) -> Vec<std::ffi::OsString> {
        let Ok(folder) = self.resolve(&Path::new(".").join(folder)) else { return Vec::new() };
        if let Some((archive, inside)) = split_at_archive(&folder) {
            let names = |zip: Archive| zip.entries(&inside).into_iter().map(Into::into).collect();
            return Archive::open(archive).map(names).unwrap_or_default();
        }
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let visible = entries.filter(|entry| self.contains(&entry.path()));
        let mut names = Vec::from_iter(visible.map(|entry| entry.file_name()));
        names.sort();
        names
    }

    fn contains(&self, resolved: &Path) -> bool {
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let is_under = |root: &Root| {
            let rest = resolved.strip_prefix(&root.path);
            rest.is_ok_and(|rest| !(root.excludes_hidden && rest.iter().any(is_hidden)))
        };
        !self.is_confined || self.roots.iter().any(is_under)
    }

    fn is_above_root(&self, resolved: &Path) -> bool {
        self.roots.iter().any(|root| root.path.starts_with(resolved))
    }

    fn follow_links(&self, path: &Path) -> Result<PathBuf> {
        let (mut resolved, mut links) = (PathBuf::new(), 0);
        let absolute = std::path::absolute(path).map_err(|error| fault!("{error}"))?;
        self.walk(&mut resolved, &absolute, &mut links)?;
        Ok(resolved)
    }

    /// Appends `path` to `resolved`. Unlike `canonicalize`, it goes on past a missing name, and it
    /// follows a link outside the scope only if that leads towards the scope.
    fn walk(&self, resolved: &mut PathBuf, path: &Path, links: &mut u32) -> Result<()> {
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = resolved.pop(),
                Component::Prefix(_) | Component::RootDir => resolved.push(component),
                Component::Normal(name) => {
                    resolved.push(name);
                    if self.is_above_root(resolved) {
                        continue;
                    }
                    if !self.contains(resolved) {
                        let leads_in =
                            |real: &PathBuf| self.contains(real) || self.is_above_root(real);
                        if let Some(real) = resolved.canonicalize().ok().filter(leads_in) {
                            *resolved = real;
                        }
                    } else if let Ok(target) = resolved.read_link() {
                        *links += 1;
                        ensure!(*links <= MAX_SYMLINKS, "its symbolic links form a loop");
                        resolved.pop();
                        self.walk(resolved, &target, links)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The absolute path without symbolic links, also of a file that does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let of_missing = |_| ReadScope::default().follow_links(path).unwrap_or_else(|_| path.into());
    path.canonicalize().unwrap_or_else(of_missing)
}

/// The real path of the folder that holds `file`.
pub fn folder_of(file: &Path) -> PathBuf {
    real_path(&Path::new(".").join(file.parent().unwrap_or(file)))
}

fn is_home_or_above(folder: &Path) -> bool {
    folder.parent().is_none()
        || dirs::home_dir().is_some_and(|home| real_path(&home).starts_with(folder))
}

fn refusal(resolved: &Path) -> Error {
    let folder = resolved.parent().unwrap_or(resolved).to_string_lossy();
    let quoted = shlex::try_quote(&folder).unwrap_or_default();
    fault!(
        "it is outside the folders that the scene may read; if you trust the scene, add \
         --allow {quoted} or list that folder in {ALLOW_VARIABLE}"
    )
}
