//! The files that a result was made from, and whether they have changed since.
//!
//! Paths are compared with how they stood when read. So it does not matter how an editor saves,
//! whether a folder is replaced, or whether the file was there at all.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use crate::diagnostic::Result;
use crate::embedded;
use crate::files::{self, FileAccess};

/// None for a file that is missing.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    let on_disk =
        || path.metadata().ok().map(|file| (file.modified().ok(), file.created().ok(), file.len()));
    embedded::get(path).map(|bytes| (None, None, bytes.len() as u64)).or_else(on_disk)
}

/// Every file of a scene is looked up and read through one of these. Clones share one list.
#[derive(Clone, Default)]
pub struct Watch {
    stamps: Arc<Mutex<HashMap<PathBuf, Stamp>>>,
    access: FileAccess,
}

impl Watch {
    /// A script may ask for any number of files that do not exist.
    const MAX_FILES: usize = 20_000;
    const QUIET: Duration = Duration::from_millis(15);

    pub fn new(access: FileAccess) -> Self {
        Self { stamps: Arc::default(), access }
    }

    /// An empty list with the same access.
    pub fn fresh(&self) -> Self {
        Self::new(self.access.clone())
    }

    /// The same list with another access.
    pub fn with_access(&self, access: FileAccess) -> Self {
        Self { stamps: self.stamps.clone(), access }
    }

    pub fn access(&self) -> &FileAccess {
        &self.access
    }

    fn stamps(&self) -> MutexGuard<'_, HashMap<PathBuf, Stamp>> {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Comes before reading, so that a save in between is seen.
    pub fn note(&self, path: &Path) {
        let (now, mut stamps) = (stamp(path), self.stamps());
        if stamps.len() < Self::MAX_FILES {
            stamps.entry(path.into()).or_insert(now);
        }
    }

    /// Notes a file as an input, and gives the path to open. Fails if the file is out of scope.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let resolved = match embedded::get(path) {
            Some(_) => Ok(path.into()),
            None => self.access.scope.resolve(path),
        };
        // A refused file is protected too, since a model goes on without its texture.
        self.access.guard.note_input(resolved.as_deref().unwrap_or(path));
        resolved.inspect(|_| self.note(path))
    }

    /// The same, but None for a file that does not exist.
    pub fn find(&self, path: &Path) -> Result<Option<PathBuf>> {
        Ok(Some(self.resolve(path)?).filter(|resolved| stamp(resolved).is_some()))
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

    /// For formats in which only comments hold free text.
    pub fn read_text_lossy(&self, path: &Path) -> Result<String> {
        Ok(files::decode_text_lossy(&self.read_or_empty(path)?))
    }

    pub fn include(&self, other: &Self) {
        let theirs = other.stamps().clone();
        let mut stamps = self.stamps();
        theirs.into_iter().for_each(|(path, stamp)| _ = stamps.entry(path).or_insert(stamp));
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.stamps().contains_key(path)
    }

    pub fn has_changed(&self) -> bool {
        self.stamps().iter().any(|(path, then)| stamp(path) != *then)
    }

    /// Whether a save has ended: for a moment the files stand still, and none has gone or been emptied.
    pub fn is_settled(&self) -> bool {
        let then = Vec::from_iter(self.stamps().clone());
        let look = || then.iter().map(|(path, _)| stamp(path)).collect::<Vec<Stamp>>();
        let has_content = |stamp: &Stamp| stamp.is_some_and(|stamp| stamp.2 > 0);
        let before = look();
        std::thread::sleep(Self::QUIET);
        look() == before
            && before.iter().zip(&then).all(|(now, then)| has_content(now) || !has_content(&then.1))
    }
}
