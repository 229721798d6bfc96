//! The user's work that must be saved when the window closes: the recording, the inspector's
//! edits and the script's saved data.

use std::cell::OnceCell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::editing::{DraftFile, Edits};
use super::recording::{Recording, SharedRecording};
use super::save_file::SaveFile;
use crate::diagnostic::{Result, warn_once};
use crate::files::{self, OutputGuard};
use crate::script::SavedTable;

#[derive(Default)]
struct Work {
    /// The input recording, or `None` until a script has loaded.
    recording: Option<SharedRecording>,
    draft_file: Option<DraftFile>,
    /// The inspector's edits, until they are in that file.
    unwritten: Option<UnwrittenEdits>,
    has_edits: bool,
    save_file: Option<SaveFile>,
}

struct UnwrittenEdits {
    /// None where no edit is left.
    draft: Option<Vec<u8>>,
    /// For the terminal, if the draft cannot be written.
    lua: String,
}

impl Work {
    fn write_draft(&mut self) -> Result<()> {
        let Some((file, edits)) = self.draft_file.as_mut().zip(self.unwritten.as_ref()) else {
            return Ok(());
        };
        file.write(edits.draft.as_deref())?;
        self.unwritten = None;
        Ok(())
    }

    /// Writes the draft for the last time, and says what has become of the edits.
    fn close_draft(&mut self) {
        let written = self.write_draft();
        let message = match (written, self.unwritten.take()) {
            (Err(error), Some(edits)) => format!("{error}\n-- The inspector's unsaved changes:\n{}", edits.lua),
            _ if self.has_edits => "the inspector has unsaved changes, which come back when this scene is next opened\n".into(),
            _ => String::new(),
        };
        // `eprint!` would panic if the terminal has closed.
        write!(std::io::stderr(), "{message}").ok();
        (self.draft_file, self.has_edits) = (None, false);
    }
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

    /// Leaves the saved data of any earlier scene, and writes to this file from now on.
    pub fn set_save_file(&self, file: SaveFile) {
        let earlier = self.work().save_file.replace(file);
        earlier.and_then(|mut file| file.flush().err()).into_iter().for_each(warn_once);
    }

    /// Call it in each frame, with the script's table if that is new.
    pub fn update_saved_data(&self, table: Option<SavedTable>) -> Result<()> {
        self.work().save_file.as_mut().map_or(Ok(()), |file| file.update(table))
    }

    /// Leaves the draft of any earlier scene, and returns the edits in this one's, with notices for the user.
    pub fn open_draft(&self, scene: Option<&Path>) -> (Edits, Vec<String>) {
        let mut work = self.work();
        work.close_draft();
        let (edits, notices) = work.draft_file.insert(DraftFile::of_scene(scene)).adopt();
        work.has_edits = !edits.all().is_empty();
        (edits, notices)
    }

    pub fn set_edits(&self, edits: &Edits) {
        let mut work = self.work();
        let draft = work.draft_file.as_ref().and_then(|file| file.encode(edits));
        (work.has_edits, work.unwritten) =
            (draft.is_some(), Some(UnwrittenEdits { draft, lua: edits.lua() }));
    }

    /// Puts the last edits that were set on the disk, where a crash cannot lose them.
    pub fn write_draft(&self) -> Result<()> {
        self.work().write_draft()
    }

    /// Saves when this thread ends, also by a panic. A thread-local value is dropped even when Xlib
    /// calls `exit`, as it does on losing its server.
    pub fn save_when_thread_ends(self: &Arc<Self>) {
        thread_local!(static SAVER: OnceCell<SaveOnDrop> = const { OnceCell::new() });
        SAVER.with(|saver| _ = saver.get_or_init(|| SaveOnDrop(self.clone())));
    }

    /// Writes all of it. Later calls only return the first call's result.
    pub fn save(&self) -> Result<()> {
        let save = || {
            let mut work = std::mem::take(&mut *self.work());
            work.close_draft();
            let saved = work.save_file.as_mut().map_or(Ok(()), SaveFile::flush);
            self.record_to
                .as_deref()
                .map_or(Ok(()), |path| self.record(work.recording, path))
                .and(saved)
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
