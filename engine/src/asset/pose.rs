//! All that clips move in one model, at one moment.

use glam::{Affine3A, Quat};

use super::{Channel, Clip, Model, Transform};

#[derive(Clone, Default)]
pub struct Pose {
    /// Each in its parent's space.
    pub nodes: Vec<Transform>,
    pub morphs: Vec<f32>,
    pub expressions: Vec<f32>,
    pub gaze: Quat,
}

impl Pose {
    pub fn rest(model: &Model) -> Self {
        let mut pose = Self::default();
        pose.reset(model);
        pose
    }

    /// Back to rest, in the memory that it has.
    pub fn reset(&mut self, model: &Model) {
        self.nodes.clear();
        self.nodes.extend(model.nodes.iter().map(|node| node.rest));
        self.morphs.clear();
        self.morphs.extend(model.morphs.iter().map(|morph| morph.rest));
        self.expressions.clear();
        self.expressions.resize(model.rig.expressions.len(), 0.0);
        self.gaze = Quat::IDENTITY;
    }

    /// Moves what the clip moves `weight` of the way to it. A `mask` says which nodes, and then
    /// nothing but nodes is moved.
    pub fn overlay(&mut self, clip: &Clip, time: f32, weight: f32, mask: Option<&[bool]>) {
        let is_wanted = |channel: Channel| {
            mask.is_none_or(|mask| channel.node().is_some_and(|node| mask[node]))
        };
        for track in clip.tracks.iter().filter(|track| is_wanted(track.channel)) {
            let value = track.sample(time);
            let (vector, rotation) = (value.truncate(), Quat::from_vec4(value));
            let turn = |own: &mut Quat| {
                *own = if weight < 1.0 { own.slerp(rotation, weight) } else { rotation }
            };
            let slide = |own: &mut glam::Vec3| *own = own.lerp(vector, weight);
            let dial = |own: &mut f32| *own = *own * (1.0 - weight) + value.x * weight;
            match track.channel {
                Channel::Position(node) => slide(&mut self.nodes[node].position),
                Channel::Rotation(node) => turn(&mut self.nodes[node].rotation),
                Channel::Scale(node) => slide(&mut self.nodes[node].scale),
                Channel::Morph(morph) => dial(&mut self.morphs[morph]),
                Channel::Expression(expression) => dial(&mut self.expressions[expression]),
                Channel::Gaze => turn(&mut self.gaze),
            }
        }
    }

    pub fn mix(&mut self, other: &Self, amount: f32) {
        for (own, other) in self.nodes.iter_mut().zip(&other.nodes) {
            own.position = own.position.lerp(other.position, amount);
            own.rotation = own.rotation.slerp(other.rotation, amount);
            own.scale = own.scale.lerp(other.scale, amount);
        }
        let weights = self.morphs.iter_mut().chain(&mut self.expressions);
        for (own, other) in weights.zip(other.morphs.iter().chain(&other.expressions)) {
            *own += (other - *own) * amount;
        }
        self.gaze = self.gaze.slerp(other.gaze, amount);
    }

    /// One node's transform into the model's space.
    pub fn placed(&self, model: &Model, node: usize) -> Affine3A {
        model
            .lineage(node)
            .fold(Affine3A::IDENTITY, |below, node| self.nodes[node].matrix() * below)
    }

    /// One node's rotation in the model's space.
    pub fn turned(&self, model: &Model, node: usize) -> Quat {
        model.lineage(node).fold(Quat::IDENTITY, |below, node| self.nodes[node].rotation * below)
    }

    /// The same for a node's parent.
    pub fn parent_turned(&self, model: &Model, node: usize) -> Quat {
        model.nodes[node].parent.map_or(Quat::IDENTITY, |parent| self.turned(model, parent))
    }
}

impl Channel {
    pub fn node(self) -> Option<usize> {
        match self {
            Self::Position(node) | Self::Rotation(node) | Self::Scale(node) => Some(node),
            _ => None,
        }
    }
}

impl Model {
    /// A node and then its ancestors.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }
}
