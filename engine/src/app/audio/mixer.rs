//! Mixes voices, one block of frames after another.

use glam::Vec2;

use crate::asset::SAMPLE_RATE;
use crate::scene::Voice;

/// Changes of volume are spread over a block, and a voice that has gone fades out over one, so that neither clicks.
#[derive(Default)]
pub struct Mixer {
    /// The voices of the block before.
    earlier: Vec<Voice>,
}

/// Adds a voice whose gains go from the first to the second.
fn add(voice: &Voice, [from, to]: [Vec2; 2], (first, rate): (i64, u32), block: &mut [Vec2]) {
    let [start, made_at] =
        [voice.start, voice.made_at].map(|time| (time * f64::from(SAMPLE_RATE)).round());
    let (length, count) = (voice.sound.frames.len() as i64, block.len() as f32);
    let frame = |at: i64| voice.sound.frame(if voice.loops && at > 0 { at % length } else { at });
    for (index, mixed) in block.iter_mut().enumerate() {
        let now = (first + index as i64) as f64 * f64::from(SAMPLE_RATE) / f64::from(rate);
        if now >= start.max(made_at) {
            let position = now - start;
            let sample =
                frame(position as i64).lerp(frame(position as i64 + 1), position.fract() as f32);
            *mixed += sample * from.lerp(to, index as f32 / count);
        }
    }
}

impl Mixer {
    /// The block starts at frame `first` of the film, at `rate` frames a second.
    pub fn mix(
        &mut self,
        voices: Vec<Voice>,
        (first, rate): (i64, u32),
        count: usize,
    ) -> Vec<Vec2> {
        let mut block = vec![Vec2::ZERO; count];
        for voice in &voices {
            let earlier = self.earlier.iter().position(|one| one.key == voice.key);
            let from = earlier.map_or(voice.gains, |index| self.earlier.swap_remove(index).gains);
            add(voice, [from, voice.gains], (first, rate), &mut block);
        }
        for gone in std::mem::replace(&mut self.earlier, voices) {
            add(&gone, [gone.gains, Vec2::ZERO], (first, rate), &mut block);
        }
        block.iter().map(|frame| frame.clamp(Vec2::NEG_ONE, Vec2::ONE)).collect()
    }
}
