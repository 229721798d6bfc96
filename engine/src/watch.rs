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
use crate::files;

/// None for a file that is missing.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    let on_disk =
        || path.metadata().ok().map(|file| (file.modified().ok(), file.created().ok(), file.len()));
    embedded::get(path).map(|bytes| (None, None, bytes.len() as u64)).or_else(on_disk)
}

/// Clones share one list.
#[derive(Clone, Default)]
pub struct Watch(Arc<Mutex<HashMap<PathBuf, Stamp>>>);

impl Watch {
    /// A script may ask for any number of files that do not exist.
    const MOST_FILES: usize = 20_000;
    const QUIET: Duration = Duration::from_millis(15);

    fn stamps(&self) -> MutexGuard<'_, HashMap<PathBuf, Stamp>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Comes before reading, so that a save in between is seen. Says whether the file exists.
    pub fn note(&self, path: &Path) -> bool {
        let (now, mut stamps) = (stamp(path), self.stamps());
        if stamps.len() < Self::MOST_FILES {
            stamps.entry(path.into()).or_insert(now);
        }
        now.is_some()
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.note(path);
        files::read(path)
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        self.note(path);
        files::read_text(path)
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
