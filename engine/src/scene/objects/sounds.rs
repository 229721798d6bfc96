//! Sounds. Each is a function of film time, so any moment of it is exact.

use std::sync::Arc;

use glam::Vec2;

use crate::asset::Sound;
use crate::handle::{Key, table};
use crate::scene::Scene;

table! {
    Sounds by SoundId {
        asset: Arc<Sound> = Arc::default(),
        /// In film time.
        made_at: f64 = 0.0,
        delay: f64 = 0.0,
        volume: f32 = 1.0,
        pan: f32 = 0.0,
        loops: bool = false,
    }
}

/// A sound as a mixer needs it.
#[derive(Clone)]
pub struct Voice {
    /// None for one that is not the scene's.
    pub key: Option<Key>,
    pub sound: Arc<Sound>,
    /// The film time of the sound's first frame.
    pub start: f64,
    /// The film time before which it is silent all the same.
    pub made_at: f64,
    pub gains: Vec2,
    pub loops: bool,
}

impl Sounds {
    fn start(&self, row: usize) -> f64 {
        self.made_at[row] + self.delay[row]
    }
}

impl Scene {
    pub(in crate::scene) fn add_sound(&mut self) -> SoundId {
        let id = self.sounds.insert();
        self.sounds.made_at[id.row()] = self.cue_time();
        id
    }

    /// The seconds into a sound's file at a film time, if it is playing then.
    pub(in crate::scene) fn sound_position(&self, row: usize, time: f64) -> Option<f64> {
        let (passed, length) = (time - self.sounds.start(row), self.sounds.asset[row].seconds());
        let position = if self.sounds.loops[row] { passed % length } else { passed };
        (passed >= 0.0 && position < length).then_some(position)
    }

    pub(in crate::scene) fn measure_sound<T: Default>(
        &self,
        row: usize,
        measure: fn(&Sound, f64) -> T,
    ) -> T {
        let position = self.sound_position(row, self.film_time());
        position.map(|seconds| measure(&self.sounds.asset[row], seconds)).unwrap_or_default()
    }

    /// Whether it ended long enough ago that every mixer has played it.
    pub(in crate::scene) fn has_sound_ended(&self, row: usize) -> bool {
        let end = self.sounds.start(row) + self.sounds.asset[row].seconds();
        !self.sounds.loops[row] && self.film_time() > end + 1.0
    }

    pub fn voices(&self) -> Vec<Voice> {
        let sounds = &self.sounds;
        let voice = |row: usize| Voice {
            key: Some(sounds.slots.key(row)),
            sound: sounds.asset[row].clone(),
            start: sounds.start(row),
            made_at: sounds.made_at[row],
            gains: (1.0 + Vec2::new(-1.0, 1.0) * sounds.pan[row]).min(Vec2::ONE)
                * sounds.volume[row],
            loops: sounds.loops[row],
        };
        sounds.slots.rows().filter(|&row| !self.has_sound_ended(row)).map(voice).collect()
    }
}
