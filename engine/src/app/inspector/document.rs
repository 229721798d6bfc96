//! The open scene's edits, and when they go to its draft and to its script.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::messages::Notices;
use crate::app::editing::{Address, Edits, Obstacle, SaveReport, save};
use crate::app::live::{Live, Reloaded};
use crate::app::unsaved::UnsavedWork;
use crate::scene::Object;
use crate::script::{ScriptOptions, World};

/// A drag changes the edits on every frame, and a draft is written at most this often.
const DRAFT_INTERVAL: Duration = Duration::from_millis(500);

pub struct Document {
    pub edits: Edits,
    /// The edits that the last save left, and why. The user has yet to say what becomes of them.
    pub refused: Vec<(String, Obstacle)>,
    has_new_refusal: bool,
    /// Those that the running script was loaded with.
    options: Option<ScriptOptions>,
    /// A save that waits for a reload to end, and whether it may add assignments.
    wanted_save: Option<bool>,
    /// The selection, as the next run of the script can find it.
    selection: Option<(Object, Option<Address>)>,
    unsaved: Arc<UnsavedWork>,
    published_revision: u64,
    /// When the draft is to be written.
    draft_due: Option<Instant>,
}

impl Document {
    pub fn new(unsaved: Arc<UnsavedWork>) -> Self {
        Self {
            edits: Edits::default(),
            refused: Vec::new(),
            has_new_refusal: false,
            options: None,
            wanted_save: None,
            selection: None,
            unsaved,
            published_revision: 0,
            draft_due: None,
        }
    }

    pub fn ask_to_save(&mut self, allows_assignments: bool) {
        self.wanted_save = Some(allows_assignments);
    }

    pub fn take_new_refusal(&mut self) -> bool {
        std::mem::take(&mut self.has_new_refusal)
    }

    /// Applies the edits to a script that has just loaded, and returns the selection in it.
    pub fn follow_reload(
        &mut self,
        world: &mut World,
        options: &ScriptOptions,
        reloaded: &Reloaded,
        notices: &mut Notices,
    ) -> Option<Object> {
        self.options = Some(options.clone());
        if reloaded.is_new_scene {
            let (edits, problems) = self.unsaved.open_draft(options.source.path());
            (self.edits, self.published_revision, self.selection, self.wanted_save) =
                (edits, 0, None, None);
            self.refused.clear();
            notices.extend(problems);
        }
        notices.extend(self.edits.restore(world, reloaded.has_new_files));
        if reloaded.is_new_scene && !self.edits.all().is_empty() {
            notices
                .add("Your unsaved changes are back. Ctrl+S saves them, and F1 lists them.".into());
        }
        self.selection.take()?.1?.find(world)
    }

    /// Holds the edits against the script, and does any saving that is due. Call it once a frame.
    pub fn update(&mut self, live: &mut Live, selected: Option<Object>, notices: &mut Notices) {
        let is_settled =
            self.wanted_save.is_some() && !live.is_loading() && !live.options.watch.has_changed();
        let Some((playback, options)) = live.playback.as_mut().zip(self.options.as_ref()) else {
            return;
        };
        let world = &mut *playback.script.world();
        notices.extend(self.edits.hold(world));
        if self.selection.as_ref().map(|selection| selection.0) != selected {
            let alive = selected.filter(|&object| world.scene.exists(object));
            self.selection = alive.map(|object| (object, Address::of(world, object)));
        }
        if let Some(allows_assignments) = self.wanted_save.take_if(|_| is_settled) {
            let saved = match self.edits.all() {
                [] => Ok(SaveReport::default()),
                _ => save(&mut self.edits, world, options, allows_assignments),
            };
            match saved {
                Ok(report) => self.report(report, notices),
                Err(error) => notices.add(format!("Nothing was saved: {error}")),
            }
            self.draft_due = Some(Instant::now());
        }
        self.publish();
        if self.draft_due.take_if(|due| *due <= Instant::now()).is_some() {
            notices.extend(self.unsaved.write_draft().err().map(|error| error.message));
        }
    }

    fn report(
        &mut self,
        SaveReport { files, kept_as, refused }: SaveReport,
        notices: &mut Notices,
    ) {
        if files.is_empty() && refused.is_empty() {
            notices.add("There is nothing to save.".into());
        }
        notices.extend(files.iter().map(|file| format!("Saved {}", file.display())));
        notices.extend(
            kept_as.map(|file| {
                format!("The look that was saved before is kept as {}", file.display())
            }),
        );
        (self.has_new_refusal, self.refused) = (!refused.is_empty(), refused);
    }

    /// Hands the edits to whichever thread ends the run, if they have changed.
    pub fn publish(&mut self) {
        if std::mem::replace(&mut self.published_revision, self.edits.revision())
            != self.edits.revision()
        {
            self.unsaved.set_edits(&self.edits);
            self.draft_due.get_or_insert_with(|| Instant::now() + DRAFT_INTERVAL);
        }
    }
}
