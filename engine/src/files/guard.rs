//! Keeps a command's outputs from replacing its inputs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use file_id::{FileId, get_file_id};

use super::real_path;
use crate::diagnostic::{Error, ErrorKind, Result};

/// Outputs are declared first, and each input is then checked against them. Files are compared by
/// identity, so links and other spellings of a path are recognized.
#[derive(Default)]
pub struct OutputGuard {
    /// The outputs that exist already, each with the flag that names it.
    existing: Mutex<HashMap<FileId, (&'static str, PathBuf)>>,
    /// Stored and not returned to the reader, because a script can catch an error.
    conflict: OnceLock<Error>,
}

impl OutputGuard {
    pub fn declare_output(&self, flag: &'static str, path: &Path) {
        // Missing folders are made before writing, so `new/../a.png` is `a.png`.
        if let Ok(id) = get_file_id(real_path(path)) {
            self.existing().insert(id, (flag, path.into()));
        }
    }

    fn existing(&self) -> MutexGuard<'_, HashMap<FileId, (&'static str, PathBuf)>> {
        self.existing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_input(&self, input: &Path) {
        let existing = self.existing();
        if existing.is_empty() {
            return;
        }
        let Ok(id) = get_file_id(input) else { return };
        // The identity of an output that was replaced may have gone to a new file.
        if let Some((flag, output)) = existing.get(&id)
            && get_file_id(real_path(output)).is_ok_and(|current| current == id)
        {
            let which = match real_path(output) == real_path(input) {
                true => "that file".into(),
                false => format!("that file as '{}'", input.display()),
            };
            let message = format_args!(
                "{flag} {}: this run also reads {which}, and an output never replaces an input; \
                 choose another name",
                output.display()
            );
            self.conflict.set(Error::new(ErrorKind::Usage, message)).ok();
        }
    }

    /// Fails if any input so far is also an output.
    pub fn check(&self) -> Result<()> {
        self.conflict.get().cloned().map_or(Ok(()), Err)
    }
}

/// Fails if two outputs, each given with its flag, name one file.
pub fn ensure_distinct(outputs: &[(&str, impl AsRef<Path>)]) -> Result<()> {
    let mut seen = HashMap::new();
    for (flag, path) in outputs {
        let named = format!("{flag} {}", path.as_ref().display());
        if let Some(earlier) = seen.insert(real_path(path.as_ref()), named.clone()) {
            let message = format_args!("{earlier} and {named} are one file; give each its own");
            return Err(Error::new(ErrorKind::Usage, message));
        }
    }
    Ok(())
}
