//! The files that a result was made from, and whether they have changed since.
//!
//! Each path's metadata is compared with what it was when the file was read. This works however an
//! editor saves, if a folder is replaced, and if the file did not exist.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use crate::diagnostic::Result;
use crate::embedded;
use crate::files::{self, FileAccess};

/// A file's modification time, creation time and size, or `None` if it is missing.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

/// The file on the disk that holds a path: an archive, or else the path itself.
fn holder(path: &Path) -> &Path {
    files::split_at_archive(path).map_or(path, |split| split.0)
}

fn stamp(path: &Path) -> Stamp {
    let on_disk = || {
        holder(path)
            .metadata()
            .ok()
            .map(|file| (file.modified().ok(), file.created().ok(), file.len()))
    };
    embedded::get(path).map(|bytes| (None, None, bytes.len() as u64)).or_else(on_disk)
}

/// Resolves, reads and watches a scene's files. Clones share one list of watched files.
#[derive(Clone, Default)]
pub struct Watch {
    stamps: Arc<Mutex<HashMap<PathBuf, Stamp>>>,
    access: FileAccess,
}

impl Watch {
    /// The list is limited, because a script may ask for any number of files that do not exist.
    const MAX_FILES: usize = 20_000;
    const SETTLE_TIME: Duration = Duration::from_millis(15);

    pub fn new(access: FileAccess) -> Self {
        Self { stamps: Arc::default(), access }
    }

    /// A new watch with the same file access and no watched files.
    pub fn fresh(&self) -> Self {
        Self::new(self.access.clone())
    }

    /// A watch that shares this one's files, but has a different file access.
    pub fn with_access(&self, access: FileAccess) -> Self {
        Self { stamps: self.stamps.clone(), access }
    }

    pub fn access(&self) -> &FileAccess {
        &self.access
    }

    fn stamps(&self) -> MutexGuard<'_, HashMap<PathBuf, Stamp>> {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts watching a file. Call it before reading, so that a save in between is noticed.
    pub fn note(&self, path: &Path) {
        let (now, mut stamps) = (stamp(path), self.stamps());
        if stamps.len() < Self::MAX_FILES {
            stamps.entry(path.into()).or_insert(now);
        }
    }

    /// Records a file as an input, and returns the path to open. Fails if the file is out of scope.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let resolved = match embedded::get(path) {
            Some(_) => Ok(path.into()),
            None => self.access.scope.resolve(path),
        };
        // A refused file is also protected from being overwritten, because a model still loads
        // without its texture.
        self.access.guard.note_input(resolved.as_deref().map_or(path, holder));
        resolved.inspect(|_| self.note(path))
    }

    /// Like `resolve`, but returns `None` for a file that does not exist.
    pub fn find(&self, path: &Path) -> Result<Option<PathBuf>> {
        let exists = |path: &PathBuf| embedded::get(path).is_some() || files::exists(path);
        Ok(Some(self.resolve(path)?).filter(exists))
    }

    pub fn read_or_empty(&self, path: &Path) -> Result<Vec<u8>> {
        let resolved = self.resolve(path)?;
        let bytes = files::read_or_empty(&resolved)?;
        if let Some(digest) = &self.access.digest {
            digest.add(&resolved, &bytes);
        }
        Ok(bytes)
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        files::non_empty(self.read_or_empty(path)?)
    }

    /// Reads text and replaces invalid bytes, for formats in which only comments hold free text.
    pub fn read_text_lossy(&self, path: &Path) -> Result<String> {
        Ok(files::decode_text_lossy(&self.read_or_empty(path)?))
    }

    pub fn include(&self, other: &Self) {
        let theirs = other.stamps().clone();
        let mut stamps = self.stamps();
        theirs.into_iter().for_each(|(path, stamp)| _ = stamps.entry(path).or_insert(stamp));
    }

    /// The files on the disk that have been read or looked for, as their paths were spelled.
    pub fn files(&self) -> Vec<PathBuf> {
        let watched = Vec::from_iter(self.stamps().keys().map(|path| holder(path).to_owned()));
        watched.into_iter().filter(|path| path.is_file()).collect()
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.stamps().contains_key(path)
    }

    pub fn has_changed(&self) -> bool {
        self.stamps().iter().any(|(path, then)| stamp(path) != *then)
    }

    /// Whether a save has finished: the files stay unchanged for a moment, and none has vanished or
    /// been emptied.
    pub fn is_settled(&self) -> bool {
        let then = Vec::from_iter(self.stamps().clone());
        let current_stamps = || then.iter().map(|(path, _)| stamp(path)).collect::<Vec<Stamp>>();
        let has_content = |stamp: &Stamp| stamp.is_some_and(|stamp| stamp.2 > 0);
        let before = current_stamps();
        std::thread::sleep(Self::SETTLE_TIME);
        current_stamps() == before
            && before.iter().zip(&then).all(|(now, then)| has_content(now) || !has_content(&then.1))
    }
}
