//! A hash of all the files that a scene has read so far.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use blake3::{Hash, Hasher, OUT_LEN};

/// It depends neither on the order of the reads nor on where the scene's folder is, so the jobs of
/// a render farm agree on it.
pub struct InputDigest {
    folder: PathBuf,
    /// The hash of each file, and the XOR of them all.
    files: Mutex<(HashSet<Hash>, [u8; OUT_LEN])>,
}

impl InputDigest {
    /// `folder` is the real path of the scene's folder.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, files: Mutex::default() }
    }

    /// The name of a real path from the scene's folder, spelled the same on every system.
    pub fn name_of(&self, path: &Path) -> String {
        let shared = self.folder.iter().zip(path).take_while(|(own, other)| own == other).count();
        let levels_up = if path.is_absolute() { self.folder.iter().count() - shared } else { 0 };
        let names: Vec<_> = path.iter().skip(shared).map(|name| name.to_string_lossy()).collect();
        "../".repeat(levels_up) + &names.join("/")
    }

    pub fn add(&self, path: &Path, contents: &[u8]) {
        let name = self.name_of(path);
        let hash = Hasher::new().update(name.as_bytes()).update(&[0]).update(contents).finalize();
        let (seen, combined) = &mut *self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.insert(hash) {
            combined.iter_mut().zip(hash.as_bytes()).for_each(|(own, byte)| *own ^= byte);
        }
    }

    pub fn value(&self) -> Hash {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).1.into()
    }
}
