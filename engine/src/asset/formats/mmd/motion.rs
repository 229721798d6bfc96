//! A motion's keys as a model of loose, named nodes with one clip, and perhaps a camera and a sun.

use std::collections::BTreeMap;

use glam::{Quat, Vec3, Vec4};

use crate::asset::{
    AnimatedProperty, Channel, Clip, KeyInterpolation, LightShape, Model, ModelCamera, ModelLight,
    ModelNode, Morph, Origin, Track,
};
use crate::budget::Reservation;
use crate::color::Color;
use crate::diagnostic::Result;

const FRAMES_PER_SECOND: f64 = 30.0;
/// A cut comes this many seconds early, so that no rounding puts its own frame before it.
const EARLY: f32 = 1e-3;

/// For each of four numbers, the Bezier curve by which it arrives: x1, y1, x2 and y2.
pub type Curves = [Vec4; 4];
pub const STRAIGHT: Curves = [Vec4::ZERO, Vec4::ZERO, Vec4::ONE, Vec4::ONE];

/// Frames and values, in any order.
pub type Keys = Vec<(u32, Vec4, Curves)>;

#[derive(Default)]
pub struct Motion {
    /// Offsets from rest, and rotations.
    pub bones: BTreeMap<String, [Keys; 2]>,
    pub morphs: BTreeMap<String, Keys>,
    pub switches: BTreeMap<String, Keys>,
    /// For each bone, whether its rigid body is simulated.
    pub physics: BTreeMap<String, Keys>,
    pub visibility: Keys,
    /// The target, the angles about it, the eye's offset from it, and the lens.
    pub camera: [Keys; 4],
    /// The rotation and the colour.
    pub light: [Keys; 2],
}

fn seconds(frame: u32) -> f32 {
    (f64::from(frame) / FRAMES_PER_SECOND) as f32
}

/// With `cuts`, keys one frame apart have nothing between them.
fn track(channel: Channel, interpolation: KeyInterpolation, mut keys: Keys, cuts: bool) -> Track {
    // Of two in one frame, the later in the file holds.
    keys.reverse();
    keys.sort_by_key(|key| key.0);
    keys.dedup_by_key(|key| key.0);
    let (mut times, mut values) = (Vec::new(), Vec::new());
    for (index, &(frame, value, curves)) in keys.iter().enumerate() {
        let held = keys[..index].last().filter(|last| cuts && last.0 + 1 == frame);
        let is_sudden = held.is_some() || interpolation == KeyInterpolation::Step;
        for value in held.map(|last| last.1).into_iter().chain([value]) {
            times.push(seconds(frame) - if is_sudden { EARLY } else { 0.0 });
            values.push(value);
            values.extend(curves.into_iter().filter(|_| interpolation == KeyInterpolation::Bezier));
        }
    }
    Track { channel, interpolation, times: times.into(), values: values.into() }
}

impl Motion {
    pub fn fill(self, model: &mut Model, format: &str, title: &str) -> Result<()> {
        let lists =
            self.bones.values().flatten().chain(self.morphs.values()).chain(self.switches.values());
        let frames = lists
            .chain(&self.camera)
            .chain(&self.light)
            .chain([&self.visibility])
            .flatten()
            .map(|key| key.0);
        let (last, count) =
            frames.fold((0, 0), |(last, count), frame| (frame.max(last), count + 1));
        let reservation = Reservation::new(count * size_of::<(u32, Vec4, Curves)>())?;
        let mut add_node = |name: String, parent| {
            model.nodes.push(ModelNode { name, parent, ..ModelNode::default() });
            model.nodes.len() - 1
        };
        // Files key every bone and morph at frame 0. Dropping the idle ones lets a face play over a body.
        let leaves =
            |keys: &Keys, rest: Vec4| keys.iter().any(|key| !key.1.abs().abs_diff_eq(rest, 1e-6));
        let mut tracks = Vec::new();
        for (name, [offsets, rotations]) in self.bones {
            let node = add_node(name, None);
            for (channel, keys, rest) in [
                (Channel::Position(node), offsets, Vec4::ZERO),
                (Channel::Rotation(node), rotations, Vec4::W),
            ] {
                tracks.extend(
                    leaves(&keys, rest)
                        .then(|| track(channel, KeyInterpolation::Bezier, keys, false)),
                );
            }
        }
        for (name, keys) in self.switches.into_iter().filter(|one| leaves(&one.1, Vec4::ONE)) {
            tracks.push(track(
                Channel::Ik(add_node(name, None)),
                KeyInterpolation::Step,
                keys,
                false,
            ));
        }
        let switch = |property, keys| {
            track(Channel::Property(property), KeyInterpolation::Step, keys, false)
        };
        for (name, keys) in self.physics.into_iter().filter(|one| leaves(&one.1, Vec4::ONE)) {
            tracks.push(switch(AnimatedProperty::Physics(add_node(name, None)), keys));
        }
        if leaves(&self.visibility, Vec4::ONE) {
            tracks.push(switch(AnimatedProperty::Visible, self.visibility));
        }
        for (name, keys) in self.morphs.into_iter().filter(|one| leaves(&one.1, Vec4::ZERO)) {
            tracks.push(track(
                Channel::Morph(model.morphs.len()),
                KeyInterpolation::Linear,
                keys,
                false,
            ));
            model.morphs.push(Morph { name, rest: 0.0 });
        }
        if !self.camera[0].is_empty() {
            let target = add_node(String::new(), None);
            let node = add_node(String::new(), Some(target));
            let channels = [
                Channel::Position(target),
                Channel::Angles(target),
                Channel::Position(node),
                Channel::Lens,
            ];
            tracks.extend(
                channels
                    .into_iter()
                    .zip(self.camera)
                    .map(|(channel, keys)| track(channel, KeyInterpolation::Bezier, keys, true)),
            );
            model.cameras.push(ModelCamera {
                name: "camera".into(),
                node,
                fov: 30.0,
                ortho: None,
                near: 0.04,
                far: None,
            });
        }
        if !self.light[0].is_empty() {
            let node = add_node(String::new(), None);
            let channels = [Channel::Rotation(node), Channel::LightColor];
            tracks.extend(
                channels
                    .into_iter()
                    .zip(self.light)
                    .map(|(channel, keys)| track(channel, KeyInterpolation::Linear, keys, true)),
            );
            model.lights.push(ModelLight {
                node,
                shape: LightShape::Sun,
                color: Color::WHITE,
                intensity: 1.0,
                range: None,
            });
        }
        model.clips.push(
            Clip {
                name: title.into(),
                seconds: seconds(last),
                tracks,
                reservation,
                root_path: None,
            }
            .into(),
        );
        (model.format, model.origin) = (format.into(), Origin::MmdMotion);
        Ok(())
    }

    pub fn key_bone(
        &mut self,
        name: String,
        frame: u32,
        (offset, turn): (Vec3, Quat),
        curves: Curves,
    ) {
        let [offsets, rotations] = self.bones.entry(name).or_default();
        offsets.push((frame, offset.extend(0.0), curves));
        rotations.push((frame, turn.into(), curves.map(|curve| Vec4::splat(curve.w))));
    }

    pub fn key_morph(&mut self, name: String, frame: u32, weight: f32) {
        self.morphs.entry(name).or_default().push((frame, Vec4::splat(weight), STRAIGHT));
    }
}
