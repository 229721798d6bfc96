//! A script's clock. It moves in equal steps from 0, and input reaches the script only between
//! them, so a moment is the same however it is reached.

use super::recording::{Recording, SharedRecording};
use crate::diagnostic::Result;
use crate::input::{Event, PRESSED};
use crate::script::Script;

pub const STEPS_PER_SECOND: f64 = 60.0;
/// In steps: what rounding may take from a time that is a whole number of them.
const ROUNDING: f64 = 1e-6;
/// Only a long pause gathers this many events.
const MAX_WAITING: usize = 1024;

pub struct Playback {
    pub script: Script,
    steps_per_second: f64,
    steps: u64,
    /// Steps that it holds are played from it, and later ones are added to it.
    recording: SharedRecording,
    /// For the next new step.
    waiting: Vec<Event>,
    /// The newest continuous event of each subject.
    present: Vec<Event>,
}

impl Playback {
    /// Steps of 1/60 s, or the next shorter that divide a frame.
    pub fn new(script: Script, frames_per_second: f64) -> Self {
        let steps_per_frame = (STEPS_PER_SECOND / frames_per_second - ROUNDING).ceil().max(1.0);
        Self {
            script,
            steps_per_second: steps_per_frame * frames_per_second,
            steps: 0,
            recording: SharedRecording::default(),
            waiting: Vec::new(),
            present: Vec::new(),
        }
    }

    /// In the steps that the window took. Whatever is down when the recording ends is let go.
    pub fn replay(script: Script, recording: Recording) -> Self {
        let recording = SharedRecording::new(recording);
        Self { recording, waiting: vec![Event::ReleaseAll], ..Self::new(script, STEPS_PER_SECOND) }
    }

    pub fn recording(&self) -> &SharedRecording {
        &self.recording
    }

    /// Goes on from the present moment with a reloaded script. Keys that are down stay down.
    pub fn replace_script(&mut self, mut script: Script) {
        script.world().input.devices = std::mem::take(&mut self.script.world().input.devices);
        self.script = script;
    }

    /// Goes back to time 0 with a script that was just loaded. The input so far plays again, until
    /// it runs out or the user presses something that the script has bound.
    pub fn restart(&mut self, script: Script) {
        (self.script, self.steps) = (script, 0);
        self.forget_waiting();
    }

    /// Leaves only what brings a script up to date.
    fn forget_waiting(&mut self) {
        self.waiting = [&[Event::ReleaseAll], &self.present[..]].concat();
    }

    /// Holds an event for the next step.
    pub fn send(&mut self, event: Event) {
        if !event.is_sound() || self.present.contains(&event) {
            return;
        }
        if self.waiting.len() >= MAX_WAITING {
            self.forget_waiting();
        }
        if self.steps < self.recording.lock().steps {
            if self.takes_over(event) {
                self.recording.lock().cut_after(self.steps);
            } else if !event.is_continuous() {
                return;
            }
        }
        if event.is_continuous() {
            self.present.retain(|older| !older.has_subject_of(&event));
            self.present.push(event);
            let mut since_last_press =
                self.waiting.iter_mut().rev().take_while(|older| older.is_continuous());
            if let Some(older) = since_last_press.find(|older| older.has_subject_of(&event)) {
                *older = event;
                return;
            }
        }
        self.waiting.push(event);
    }

    fn takes_over(&mut self, event: Event) -> bool {
        matches!(event, Event::Control(control, value)
            if value.abs() >= PRESSED && self.script.world().input.uses(control))
    }

    pub fn time(&self) -> f64 {
        self.steps as f64 / self.steps_per_second
    }

    /// Whether `time` is not in the past.
    pub fn can_reach(&self, time: f64) -> bool {
        time * self.steps_per_second + ROUNDING >= self.steps as f64
    }

    pub fn step(&mut self) -> Result<()> {
        self.steps += 1;
        let mut recording = self.recording.lock();
        if self.steps > recording.steps {
            recording.add_step(&self.waiting);
            self.script.world().input.devices.events.extend(self.waiting.drain(..));
        } else {
            self.script.world().input.devices.events.extend(recording.events_of(self.steps));
        }
        drop(recording);
        self.script.step(1.0 / self.steps_per_second, self.time())
    }

    /// Takes every whole step that ends by `time`.
    pub fn step_to(&mut self, time: f64) -> Result<()> {
        let last = (time * self.steps_per_second + ROUNDING) as u64;
        (self.steps..last).try_for_each(|_| self.step())
    }

    /// Ends exactly at `time`, on a short step if it must.
    pub fn finish_at(&mut self, time: f64) -> Result<()> {
        self.step_to(time)?;
        let rest = time - self.time();
        if rest * self.steps_per_second > ROUNDING { self.script.step(rest, time) } else { Ok(()) }
    }

    /// As the window does it: whole steps only, and then the tweens at the exact moment.
    pub fn show_at(&mut self, time: f64) -> Result<()> {
        self.step_to(time)?;
        self.script.world().scene.set_time(time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Control, Key};
    use crate::script::{ScriptOptions, Source};

    /// Counts presses in the x of its camera, and shows in y whether the key is down.
    fn counter() -> Script {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text = "local ink = require 'inkpop'
            local camera, count = ink.camera {}, 0
            ink.bind { go = 'space' }
            ink.on('go', function() count = count + 1 end)
            function ink.update() camera.position = { count, ink.axis 'go', 5 } end";
        std::fs::write(&file, text).unwrap();
        Script::load(&ScriptOptions::new(Source::File(file.path().into()))).unwrap()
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
        let mut replay = Playback::replay(counter(), Recording::read(file.path()).unwrap());
        assert_eq!(presses_and_held_at(&mut replay, 4.0), [4.0, 0.0]);
    }

    #[test]
    fn a_pause_gathers_only_so_many_presses() {
        let mut playback = Playback::new(counter(), STEPS_PER_SECOND);
        space(&mut playback, &[1.0, 0.0].repeat(10 * MAX_WAITING));
        let [presses, held] = presses_and_held_at(&mut playback, 1.0);
        assert!(presses <= MAX_WAITING as f32 && held == 0.0);
    }
}
