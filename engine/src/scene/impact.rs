//! What makes a blow land: hit-stop, and a shaken camera.

use std::f64::consts::TAU;

use glam::Vec3;

use super::{Object, Scene};

const SHAKES_PER_SECOND: f64 = 17.0;

/// The player's clock, from which the scene's falls behind in each hit-stop.
#[derive(Default)]
pub struct Clock {
    pub real: f64,
    /// The latest stop: when it started and how long it lasts. Those before it took `lost`.
    stop: (f64, f64),
    lost: f64,
    /// How long before this step the timer that is running was due.
    pub lateness: f64,
}

impl Clock {
    /// When the last hit-stop began, in the scene's time.
    pub fn last_stop(&self) -> f64 {
        self.stop.0 - self.lost
    }

    pub fn scene_time(&self) -> f64 {
        self.scene_time_at(self.real)
    }

    fn scene_time_at(&self, real: f64) -> f64 {
        let (start, length) = self.stop;
        // Not by subtracting what has passed, which would let rounding move a stopped clock.
        let running = if real < start + length { real.min(start) } else { real - length };
        running - self.lost
    }
}

#[derive(Clone, Copy, Default)]
pub struct Shake {
    start: f64,
    seconds: f64,
    metres: f32,
}

impl Shake {
    fn strength(self, time: f64) -> f32 {
        let left = 1.0 - (time - self.start) / self.seconds;
        if left > 0.0 { self.metres * left.min(1.0).powi(2) as f32 } else { 0.0 }
    }

    /// The shake's offset, in the camera's own space.
    pub fn offset(self, time: f64) -> Vec3 {
        let phase = TAU * SHAKES_PER_SECOND * (time - self.start);
        Vec3::new(phase.cos() as f32, 0.7 * (0.77 * phase + 1.0).sin() as f32, 0.0)
            * self.strength(time)
    }
}

impl Scene {
    /// The seconds since the start, which go on through a hit-stop.
    pub fn film_time(&self) -> f64 {
        self.clock.real
    }

    /// The film time at which the script's present call was due. A timer's may lie between two steps.
    pub fn cue_time(&self) -> f64 {
        self.clock.real - self.clock.lateness
    }

    pub fn set_lateness(&mut self, seconds: f64) {
        self.clock.lateness = seconds;
    }

    /// The scene's time since the frame before, which is 0 during a hit-stop.
    pub fn frame_time(&self) -> f64 {
        self.time - self.clock.scene_time_at(self.clock.real - self.frame_state.interval)
    }

    /// Stops that overlap end with the later one.
    pub fn hit_stop(&mut self, seconds: f64) {
        let ((start, length), clock) = (self.clock.stop, &mut self.clock);
        if clock.real < start + length {
            clock.stop.1 = length.max(clock.real + seconds - start);
        } else {
            (clock.stop, clock.lost) = ((clock.real, seconds), clock.lost + length);
        }
        self.mark_playing_unposed();
    }

    /// A pause is a hit-stop that has no end until it is given one.
    pub fn pause(&mut self, is_paused: bool) {
        let (start, length) = self.clock.stop;
        if is_paused {
            self.hit_stop(f64::INFINITY);
        } else if length.is_infinite() {
            self.clock.stop.1 = self.clock.real - start;
        }
    }

    /// A weaker shake does not cut a stronger one short.
    pub fn shake(&mut self, camera: Object, metres: f32, seconds: f64) {
        let (row, start) = (self.part(camera), self.clock.real);
        if metres >= self.cameras.shake[row].strength(start) {
            self.cameras.shake[row] = Shake { start, seconds, metres };
        }
    }
}
