//! A scene's unsaved edits on the disk, so that they come back after the window closes or crashes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::edits::Edits;
use crate::diagnostic::{Result, ensure, fault};
use crate::files;

const VERSION: u32 = 1;
/// Each window on one scene has a draft of its own, up to this many.
const SLOTS: usize = 32;

#[derive(Serialize, Deserialize)]
struct Draft<E> {
    version: u32,
    /// For a person who looks into the folder.
    scene: String,
    changes: E,
}

pub struct DraftFile {
    /// None on a system with no folder for the user's data.
    folder: Option<PathBuf>,
    scene: String,
    /// The draft's path, and the locked file that keeps other windows from it.
    claimed: Option<(PathBuf, File)>,
}

impl DraftFile {
    /// `scene` is None for the built-in demo.
    pub fn of_scene(scene: Option<&Path>) -> Self {
        Self::in_folder(dirs::data_local_dir().map(|data| data.join("inkpop/drafts")), scene)
    }

    pub(super) fn in_folder(folder: Option<PathBuf>, scene: Option<&Path>) -> Self {
        let path = scene.map(|path| fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        let scene = path.map_or("the demo".into(), |path| path.display().to_string());
        Self { folder, scene, claimed: None }
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let (name, folder) = (blake3::hash(self.scene.as_bytes()).to_hex(), self.folder.clone());
        (1..=SLOTS)
            .filter_map(move |slot| Some(folder.as_ref()?.join(format!("{name:.16}-{slot}.json"))))
    }

    /// Takes over a draft that no open window has. One that cannot be read is left as it is, with a notice.
    pub fn adopt(&mut self) -> (Edits, Vec<String>) {
        let mut notices = Vec::new();
        for path in self.paths().filter(|path| path.exists()) {
            let Ok(Some(lock)) = lock(&path) else { continue };
            match read(&path) {
                Ok(edits) => {
                    self.claimed = Some((path, lock));
                    return (edits, notices);
                }
                Err(error) => notices.push(format!(
                    "cannot restore the unsaved changes in '{}': {error}",
                    path.display()
                )),
            }
        }
        (Edits::default(), notices)
    }

    /// What [`Self::write`] takes. None where there are no edits.
    pub fn encode(&self, edits: &Edits) -> Option<Vec<u8>> {
        let draft = Draft { version: VERSION, scene: self.scene.clone(), changes: edits };
        (!edits.all().is_empty())
            .then(|| serde_json::to_vec(&draft).expect("a draft is plain data"))
    }

    /// Replaces this window's draft, or removes it.
    pub fn write(&mut self, draft: Option<&[u8]>) -> Result<()> {
        let Some(draft) = draft else {
            let Some((path, _)) = self.claimed.as_ref().filter(|one| one.0.exists()) else {
                return Ok(());
            };
            return fs::remove_file(path).map_err(|error| files::cannot_write(path, error));
        };
        for path in self.paths() {
            if self.claimed.is_none() && !path.exists() {
                let lock = lock(&path).map_err(|error| files::cannot_write(&path, error))?;
                self.claimed = lock.map(|lock| (path, lock));
            }
        }
        let claimed = self.claimed.as_ref();
        let (path, _) = claimed
            .ok_or_else(|| fault!("there is no place to keep unsaved changes; save them soon"))?;
        files::write_disposable(path, draft)
    }
}

/// None if another window has the draft.
fn lock(draft: &Path) -> std::io::Result<Option<File>> {
    fs::create_dir_all(draft.with_file_name(""))?;
    let file = File::create(draft.with_extension("lock"))?;
    // A file system without locks still keeps drafts.
    Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
}

fn read(path: &Path) -> Result<Edits> {
    let damaged = |error| fault!("{error}; delete the file to be rid of this message");
    let bytes = files::read(path)?;
    let Draft::<serde::de::IgnoredAny> { version, .. } =
        serde_json::from_slice(&bytes).map_err(damaged)?;
    ensure!(
        version == VERSION,
        "they are of version {version}, so open the scene in a newer inkpop"
    );
    let Draft::<Edits> { changes, .. } = serde_json::from_slice(&bytes).map_err(damaged)?;
    ensure!(
        changes.is_whole(),
        "a change names no object; delete the file to be rid of this message"
    );
    Ok(changes)
}
