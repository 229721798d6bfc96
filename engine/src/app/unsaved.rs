//! The user's work that must be saved when the window closes: the recording and the inspector's
//! edits.

use std::cell::OnceCell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::recording::{Recording, SharedRecording};
use crate::diagnostic::Result;
use crate::files::{self, OutputGuard};

#[derive(Default)]
struct Work {
    /// The input recording, or `None` until a script has loaded.
    recording: Option<SharedRecording>,
    /// The inspector's uncopied edits, as Lua source.
    edits: Option<String>,
}

/// Unsaved work that any thread can save, even while the render thread is stuck.
pub struct UnsavedWork {
    record_to: Option<PathBuf>,
    guard: Arc<OutputGuard>,
    work: Mutex<Work>,
    saved: OnceLock<Result<()>>,
}

struct SaveOnDrop(Arc<UnsavedWork>);

impl Drop for SaveOnDrop {
    fn drop(&mut self) {
        self.0.save().ok();
    }
}

impl UnsavedWork {
    pub fn new(record_to: Option<PathBuf>, guard: Arc<OutputGuard>) -> Arc<Self> {
        Arc::new(Self { record_to, guard, work: Mutex::default(), saved: OnceLock::new() })
    }

    fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_recording(&self, recording: SharedRecording) {
        self.work().recording = Some(recording);
    }

    pub fn set_edits(&self, lua: Option<String>) {
        self.work().edits = lua;
    }

    /// Saves when this thread ends, also by a panic. A thread-local value is dropped even when Xlib
    /// calls `exit`, as it does on losing its server.
    pub fn save_when_thread_ends(self: &Arc<Self>) {
        thread_local!(static SAVER: OnceCell<SaveOnDrop> = const { OnceCell::new() });
        SAVER.with(|saver| _ = saver.get_or_init(|| SaveOnDrop(self.clone())));
    }

    /// Writes the recording and prints the edits. Later calls only return the first call's result.
    pub fn save(&self) -> Result<()> {
        let save = || {
            let Work { recording, edits } = std::mem::take(&mut *self.work());
            let recorded = self.record_to.as_deref().map(|path| self.record(recording, path));
            if let Some(lua) = edits {
                // `eprint!` would panic if the terminal has closed.
                write!(std::io::stderr(), "-- The inspector's unsaved changes:\n{lua}").ok();
            }
            recorded.unwrap_or(Ok(()))
        };
        self.saved.get_or_init(save).clone()
    }

    fn record(&self, recording: Option<SharedRecording>, path: &Path) -> Result<()> {
        // A run that never started does not replace an older recording.
        let Some(recording) = recording.or_else(|| (!path.exists()).then(Default::default)) else {
            return Ok(());
        };
        // The path is checked again, because it may have become an input or another kind of file
        // since the run began.
        match self.guard.check().and_then(|()| Recording::check_destination(path)) {
            Ok(()) => recording.lock().write(path),
            Err(cause) => {
                let other = files::unused_name(path);
                recording.lock().write(&other)?;
                Err(files::kept_elsewhere(path, cause, &other))
            }
        }
    }
}
