//! Keyframed motion.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use crate::asset::Map;
use crate::budget::Reservation;
use crate::diagnostic::Result;

#[derive(Default)]
pub struct Clip {
    /// May be empty.
    pub name: String,
    /// The time of its last key.
    pub seconds: f32,
    pub tracks: Vec<Track>,
    /// The travel over the ground that was taken out of the tracks, in the model's space.
    pub root_path: Option<Track>,
    pub reservation: Reservation,
}

impl Clip {
    /// The times at which to sample it for another clip: its own keys', and 30 more a second.
    pub fn sample_times(&self) -> Result<Vec<f32>> {
        const PER_SECOND: f32 = 30.0;
        let frames = (self.seconds * PER_SECOND) as usize;
        // Whatever is sampled at them is many times their size.
        let _fits = Reservation::new(frames.saturating_mul(64 * size_of::<Vec4>()))?;
        let keys = self.tracks.iter().flat_map(|track| track.times.iter().copied());
        let mut times =
            Vec::from_iter(keys.chain((0..=frames).map(|frame| frame as f32 / PER_SECOND)));
        times.sort_by(f32::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier < 1e-3);
        Ok(times)
    }

    /// Whether anything changes while it plays. Files often start with a clip that is one pose.
    pub fn moves(&self) -> bool {
        self.tracks.iter().any(|track| {
            let first = track.sample(0.0);
            track.times.iter().any(|&time| !track.sample(time).abs_diff_eq(first, 1e-4))
        })
    }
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
    /// A rotation as radians about x, y and z, of which x is taken first and y last. It may wind.
    Angles(usize),
    /// Whether the IK chain whose goal is this node is solved.
    Ik(usize),
    /// The camera's degrees of view, whether it is orthographic, and the distance that it then frames.
    Lens,
    /// The light's colour, in sRGB.
    LightColor,
    Property(AnimatedProperty),
}

/// Something that has a value in a pose only while a clip gives it one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnimatedProperty {
    Material(usize, MaterialProperty),
    /// In radians, for the camera on this node.
    FieldOfView(usize),
    /// Linear, for the light on this node.
    LightColor(usize),
    LightIntensity(usize),
    /// Whether the rigid body of this node is simulated. If not, it follows the node's keys.
    Physics(usize),
    /// Whether the model shows.
    Visible,
}

/// Values are in glTF's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MaterialProperty {
    Color,
    Metallic,
    Roughness,
    Emission,
    EmissionStrength,
    AlphaCutoff,
    UvOffset(Map),
    UvScale(Map),
    UvRotation(Map),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyInterpolation {
    Step,
    Linear,
    /// Each key has three values: the slope into it, itself, and the slope out of it.
    Cubic,
    /// Each key has five values: itself, then x1, y1, x2 and y2 of the curves by which its lanes arrive.
    Bezier,
}

impl KeyInterpolation {
    /// How many values a key has, and which of them is itself.
    fn layout(self) -> (usize, usize) {
        match self {
            Self::Step | Self::Linear => (1, 0),
            Self::Cubic => (3, 1),
            Self::Bezier => (5, 0),
        }
    }
}

/// For each lane, the y at `x` of a curve from (0, 0) to (1, 1).
fn bezier([x1, y1, x2, y2]: [Vec4; 4], x: f32) -> Vec4 {
    let at = |s: Vec4, first: Vec4, second: Vec4| {
        s * (3.0 * (1.0 - s) * ((1.0 - s) * first + s * second) + s * s)
    };
    if x1 == y1 && x2 == y2 {
        return Vec4::splat(x);
    }
    let halve = |low: Vec4, bit: u32| {
        let middle = low + 1.0 / (1 << bit) as f32;
        Vec4::select(at(middle, x1, x2).cmple(Vec4::splat(x)), middle, low)
    };
    at((1..=18).fold(Vec4::ZERO, halve), y1, y2)
}

#[derive(Clone)]
pub struct Track {
    pub channel: Channel,
    pub interpolation: KeyInterpolation,
    /// One at least, and never falling.
    pub times: Arc<[f32]>,
    /// A vector, a quaternion, or a weight in x.
    pub values: Arc<[Vec4]>,
}

impl Channel {
    fn is_rotation(self) -> bool {
        matches!(self, Self::Rotation(_) | Self::Gaze)
    }
}

impl Track {
    pub fn sample(&self, time: f32) -> Vec4 {
        let value = self.between_keys(time);
        if self.channel.is_rotation() { value.normalize_or(Vec4::W) } else { value }
    }

    /// A track of positions, for another node and with `by` added to each.
    pub fn shifted(&self, node: usize, by: Vec3) -> Self {
        let ((stride, value_offset), mut values) =
            (self.interpolation.layout(), self.values.to_vec());
        values[value_offset..]
            .iter_mut()
            .step_by(stride)
            .for_each(|value| *value += by.extend(0.0));
        Self { channel: Channel::Position(node), values: values.into(), ..self.clone() }
    }

    fn between_keys(&self, time: f32) -> Vec4 {
        let (stride, value_offset) = self.interpolation.layout();
        let value = |key| self.values[stride * key + value_offset];
        let next = self.times.partition_point(|&key| key <= time);
        if next == 0 || next == self.times.len() {
            return value(next.saturating_sub(1));
        }
        let (from, to) = (value(next - 1), value(next));
        let span = self.times[next] - self.times[next - 1];
        let t = (time - self.times[next - 1]) / span;
        let mixed = |along: Vec4| match self.channel.is_rotation() {
            true => {
                let unit = |value: Vec4| Quat::from_vec4(value.normalize_or(Vec4::W));
                unit(from).slerp(unit(to), along.x).into()
            }
            false => from * (1.0 - along) + to * along,
        };
        match self.interpolation {
            KeyInterpolation::Step => from,
            KeyInterpolation::Linear => mixed(Vec4::splat(t)),
            KeyInterpolation::Bezier => {
                mixed(bezier([1, 2, 3, 4].map(|part| self.values[5 * next + part]), t))
            }
            KeyInterpolation::Cubic => {
                let (leaving, arriving) = (self.values[3 * next - 1], self.values[3 * next]);
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + span * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
            }
        }
    }
}
