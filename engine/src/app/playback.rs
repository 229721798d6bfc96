//! A script's clock. It moves in equal steps from 0, so a moment is the same however it is reached.

use crate::diagnostic::Result;
use crate::script::Script;

pub const STEPS_PER_SECOND: f64 = 60.0;
/// In steps: what rounding may take from a time that is a whole number of them.
const ROUNDING: f64 = 1e-6;

pub struct Playback {
    pub script: Script,
    steps_per_second: f64,
    steps: u64,
}

impl Playback {
    /// Steps of 1/60 s, or the next shorter that divide a frame.
    pub fn new(script: Script, frames_per_second: f64) -> Self {
        let steps_per_frame = (STEPS_PER_SECOND / frames_per_second - ROUNDING).ceil().max(1.0);
        Self { script, steps_per_second: steps_per_frame * frames_per_second, steps: 0 }
    }

    /// Goes on from the present moment with a reloaded script. Keys that are down stay down.
    pub fn replace_script(&mut self, script: Script) {
        self.script = script;
    }

    /// Goes back to time 0 with a script that was just loaded.
    pub fn restart(&mut self, script: Script) {
        (self.script, self.steps) = (script, 0);
    }

    pub fn time(&self) -> f64 {
        self.steps as f64 / self.steps_per_second
    }

    pub fn step(&mut self) -> Result<()> {
        self.steps += 1;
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
}
