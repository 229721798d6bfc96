//! A script's clock. It advances in fixed steps from 0 and delivers input only between steps, so
//! the state at a given time is deterministic.

use std::path::Path;
use std::sync::Arc;

use super::recording::{Recording, SharedRecording};
use crate::diagnostic::Result;
use crate::input::{Event, MAX_MOTION, PRESSED};
use crate::script::{Kept, SavedTable, Script, ScriptOptions};

pub const STEPS_PER_SECOND: f64 = 60.0;
/// The tolerance, in steps, for a time that rounding has left just short of a whole step.
const STEP_EPSILON: f64 = 1e-6;
/// The limit on queued events, which only a long pause reaches.
const MAX_PENDING_EVENTS: usize = 1024;

pub struct Playback {
    pub script: Script,
    steps_per_second: f64,
    steps: u64,
    /// The input so far. Recorded steps are replayed from it, and new steps are appended to it.
    recording: SharedRecording,
    /// The events to deliver in the next step that is not yet recorded.
    pending: Vec<Event>,
    /// The latest value of each continuous input, such as the cursor's position.
    latest: Vec<Event>,
}

/// What a reloaded script takes over from the running one. It can go to another thread.
pub struct Handover {
    kept: Arc<Kept>,
    saved: Option<SavedTable>,
    time: f64,
}

impl Handover {
    /// Loads the script that is to go to [`Playback::replace_script`].
    pub fn load(self, options: ScriptOptions) -> Result<Script> {
        let Self { kept, saved, time } = self;
        let mut script = Script::load(&ScriptOptions { kept, saved, ..options })?;
        script.resume_at(time)?;
        Ok(script)
    }
}

impl Playback {
    /// Uses steps of 1/60 s, or the next shorter step that divides a frame evenly.
    pub fn new(script: Script, frames_per_second: f64) -> Self {
        let steps_per_frame = (STEPS_PER_SECOND / frames_per_second - STEP_EPSILON).ceil().max(1.0);
        Self {
            script,
            steps_per_second: steps_per_frame * frames_per_second,
            steps: 0,
            recording: SharedRecording::default(),
            pending: Vec::new(),
            latest: Vec::new(),
        }
    }

    /// Loads a script with a recording's saved data, and replays that with the window's step size.
    /// Held inputs are released when it ends.
    pub fn replay(options: ScriptOptions, file: &Path) -> Result<Self> {
        let recording = Recording::read(file)?;
        let script = Script::load(&ScriptOptions { saved: recording.saved.clone(), ..options })?;
        let (recording, pending) = (SharedRecording::new(recording), vec![Event::ReleaseAll]);
        Ok(Self { recording, pending, ..Self::new(script, STEPS_PER_SECOND) })
    }

    pub fn recording(&self) -> &SharedRecording {
        &self.recording
    }

    /// Whether a reloaded script must run from time 0. A shot depends on the set-ups of those before
    /// it, which a jump would skip.
    pub fn restarts_on_reload(&mut self) -> bool {
        !self.script.world().scene.shots.is_empty()
    }

    pub fn handover(&mut self) -> Result<Handover> {
        let saved = self.script.world().saved.table.clone();
        Ok(Handover { kept: self.script.kept()?.into(), saved, time: self.time() })
    }

    /// Continues from the current time with a reloaded script. Held keys stay held.
    pub fn replace_script(&mut self, mut script: Script) {
        script.world().input.devices = std::mem::take(&mut self.script.world().input.devices);
        if !script.world().saved.is_new {
            script.world().saved = self.script.world().saved.clone();
        }
        self.script = script;
    }

    /// The script's saved table, if it is new. While earlier input plays again, the table is older
    /// than the one on the disk, so it waits.
    pub fn take_saved(&mut self) -> Option<SavedTable> {
        let is_live = self.steps >= self.recording.lock().steps;
        let saved = &mut self.script.world().saved;
        (is_live && std::mem::take(&mut saved.is_new)).then(|| saved.table.clone())?
    }

    /// Goes back to time 0 with a script that was just loaded. The input so far plays again, until
    /// it runs out or the user presses something that the script has bound.
    pub fn restart(&mut self, script: Script) {
        (self.script, self.steps) = (script, 0);
        self.reset_pending();
    }

    /// Replaces the queued events with a release of everything and the latest continuous values.
    fn reset_pending(&mut self) {
        self.pending = [&[Event::ReleaseAll], &self.latest[..]].concat();
    }

    /// Queues an event for the next step.
    pub fn send(&mut self, event: Event) {
        if !event.is_sound() || self.latest.contains(&event) {
            return;
        }
        if self.pending.len() >= MAX_PENDING_EVENTS {
            self.reset_pending();
        }
        if self.steps < self.recording.lock().steps {
            if self.interrupts_replay(event) {
                self.recording.lock().cut_after(self.steps);
            } else if !event.is_continuous() {
                return;
            }
        }
        if let Event::Motion(more) = event {
            // The lock has moved the cursor, so its last place is news again.
            self.latest.retain(|older| !matches!(older, Event::Cursor(_)));
            if let Some(Event::Motion(sum)) = self.pending.last_mut() {
                *sum = [0, 1].map(|axis| (sum[axis] + more[axis]).clamp(-MAX_MOTION, MAX_MOTION));
                return;
            }
        }
        if event.is_continuous() {
            self.latest.retain(|older| !older.has_subject_of(&event));
            self.latest.push(event);
            let mut since_last_press =
                self.pending.iter_mut().rev().take_while(|older| older.is_continuous());
            if let Some(older) = since_last_press.find(|older| older.has_subject_of(&event)) {
                *older = event;
                return;
            }
        }
        self.pending.push(event);
    }

    fn interrupts_replay(&mut self, event: Event) -> bool {
        matches!(event, Event::Control(control, value)
            if value.abs() >= PRESSED && self.script.world().input.uses(control))
    }

    pub fn time(&self) -> f64 {
        self.steps as f64 / self.steps_per_second
    }

    /// Whether `time` is not in the past.
    pub fn can_reach(&self, time: f64) -> bool {
        time * self.steps_per_second + STEP_EPSILON >= self.steps as f64
    }

    pub fn step(&mut self) -> Result<()> {
        self.steps += 1;
        let mut recording = self.recording.lock();
        if self.steps > recording.steps {
            recording.add_step(&self.pending);
            self.script.world().input.devices.events.extend(self.pending.drain(..));
        } else {
            self.script.world().input.devices.events.extend(recording.events_of(self.steps));
        }
        drop(recording);
        self.script.step(1.0 / self.steps_per_second, self.time())
    }

    /// Takes every whole step that ends by `time`.
    pub fn step_to(&mut self, time: f64) -> Result<()> {
        let last = (time * self.steps_per_second + STEP_EPSILON) as u64;
        (self.steps..last).try_for_each(|_| self.step())
    }

    /// Advances exactly to `time`, with a shorter last step if necessary.
    pub fn finish_at(&mut self, time: f64) -> Result<()> {
        self.step_to(time)?;
        let rest = time - self.time();
        if rest * self.steps_per_second > STEP_EPSILON {
            self.script.step(rest, time)
        } else {
            Ok(())
        }
    }

    /// Takes whole steps only and then evaluates tweens at the exact time, as the window does.
    pub fn show_at(&mut self, time: f64) -> Result<()> {
        self.step_to(time)?;
        let mut world = self.script.world();
        if world.has_quit { Ok(()) } else { world.scene.set_time(time) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Control, Key};
    use crate::script::Source;

    /// Counts presses in the x of its camera, and shows in y whether the key is down.
    fn counter_options() -> ScriptOptions {
        let text = "local ink = require 'inkpop'
            local camera, count = ink.camera {}, 0
            ink.bind { go = 'space' }
            ink.on('go', function() count = count + 1 ink.save { count } end)
            function ink.update() camera.position = { count, ink.axis 'go', 5 } end";
        let replaced_texts = [("counter.lua".into(), text.into())].into();
        ScriptOptions { replaced_texts, ..ScriptOptions::new(Source::File("counter.lua".into())) }
    }

    fn counter() -> Script {
        Script::load(&counter_options()).unwrap()
    }

    fn space(playback: &mut Playback, values: &[f32]) {
        let control = Control::of_key(Key::Space).unwrap();
        values.iter().for_each(|&value| playback.send(Event::Control(control, value)));
    }

    fn presses_and_held_at(playback: &mut Playback, time: f64) -> [f32; 2] {
        playback.step_to(time).unwrap();
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        scene.viewpoint().eye.truncate().into()
    }

    #[test]
    fn a_key_stays_down_across_a_reload() {
        let mut playback = Playback::new(counter(), STEPS_PER_SECOND);
        space(&mut playback, &[1.0]);
        assert_eq!(presses_and_held_at(&mut playback, 1.0), [1.0, 1.0]);
        playback.replace_script(counter());
        assert_eq!(presses_and_held_at(&mut playback, 2.0), [0.0, 1.0]);
    }

    #[test]
    fn going_back_replays_the_input_until_a_press_takes_over() {
        let mut playback = Playback::new(counter(), STEPS_PER_SECOND);
        for second in 1..=3 {
            space(&mut playback, &[0.0, 1.0]);
            playback.step_to(second.into()).unwrap();
        }
        playback.restart(counter());
        playback.send(Event::Cursor(Some([0.5; 2])));
        assert_eq!(presses_and_held_at(&mut playback, 1.5), [2.0, 1.0]);
        space(&mut playback, &[1.0, 0.0, 1.0, 0.0]);
        assert_eq!(presses_and_held_at(&mut playback, 4.0), [4.0, 0.0]);

        let file = tempfile::NamedTempFile::new().unwrap();
        playback.recording().lock().write(file.path()).unwrap();
        let mut replay = Playback::replay(counter_options(), file.path()).unwrap();
        assert_eq!(presses_and_held_at(&mut replay, 4.0), [4.0, 0.0]);
    }

    #[test]
    fn what_is_saved_while_going_over_old_input_waits_for_the_present() {
        let mut playback = Playback::new(counter(), STEPS_PER_SECOND);
        let saved_at = |playback: &mut Playback, time| {
            playback.step_to(time).unwrap();
            playback.take_saved().map(|table| table.to_string())
        };
        for second in 1..=2 {
            space(&mut playback, &[0.0, 1.0]);
            assert_eq!(saved_at(&mut playback, second.into()), Some(format!("[{second}]")));
        }
        assert_eq!(saved_at(&mut playback, 3.0), None);
        playback.restart(counter());
        assert_eq!(saved_at(&mut playback, 0.5), None);
        assert_eq!(saved_at(&mut playback, 3.0), Some("[2]".into()));
    }

    #[test]
    fn a_pause_gathers_only_so_many_presses() {
        let mut playback = Playback::new(counter(), STEPS_PER_SECOND);
        space(&mut playback, &[1.0, 0.0].repeat(10 * MAX_PENDING_EVENTS));
        let [presses, held] = presses_and_held_at(&mut playback, 1.0);
        assert!(presses <= MAX_PENDING_EVENTS as f32 && held == 0.0);
    }
}
