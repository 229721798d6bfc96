//! Keyframed motion.

use std::sync::Arc;

use glam::{Quat, Vec4};

use crate::budget::Charge;

#[derive(Default)]
pub struct Clip {
    /// May be empty.
    pub name: String,
    /// The time of its last key.
    pub seconds: f32,
    pub tracks: Vec<Track>,
    pub charge: Charge,
}

/// What a track moves: one of its model's nodes, morphs or expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Position(usize),
    Rotation(usize),
    Scale(usize),
    Morph(usize),
    Expression(usize),
    /// The rotation that takes the head's +Z to where the eyes look.
    Gaze,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keying {
    Step,
    Linear,
    /// Each key has three values: the slope into it, itself, and the slope out of it.
    Cubic,
}

#[derive(Clone)]
pub struct Track {
    pub channel: Channel,
    pub keying: Keying,
    /// One at least, and never falling.
    pub times: Arc<[f32]>,
    /// A vector, a quaternion, or a weight in x.
    pub values: Arc<[Vec4]>,
}

impl Channel {
    pub fn is_rotation(self) -> bool {
        matches!(self, Self::Rotation(_) | Self::Gaze)
    }
}

impl Track {
    pub fn sample(&self, time: f32) -> Vec4 {
        let value = self.between_keys(time);
        if self.channel.is_rotation() { value.normalize_or(Vec4::W) } else { value }
    }

    fn between_keys(&self, time: f32) -> Vec4 {
        let value = |key| self.values[if self.keying == Keying::Cubic { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&key| key <= time);
        if next == 0 || next == self.times.len() {
            return value(next.saturating_sub(1));
        }
        let (from, to) = (value(next - 1), value(next));
        let span = self.times[next] - self.times[next - 1];
        let t = (time - self.times[next - 1]) / span;
        match self.keying {
            Keying::Step => from,
            Keying::Linear if self.channel.is_rotation() => {
                let unit = |value: Vec4| Quat::from_vec4(value.normalize_or(Vec4::W));
                unit(from).slerp(unit(to), t).into()
            }
            Keying::Linear => from.lerp(to, t),
            Keying::Cubic => {
                let (leaving, arriving) = (self.values[3 * next - 1], self.values[3 * next]);
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + span * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
            }
        }
    }
}
