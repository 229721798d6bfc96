//! All that clips move in one model, at one moment.

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec4};

use crate::asset::model::rig::Bones;
use crate::asset::{AnimatedProperty, Channel, Clip, Model, Transform};

#[derive(Clone, Default)]
pub struct Pose {
    /// Each node's transform, in its parent's space.
    pub nodes: Vec<Transform>,
    pub morphs: Vec<f32>,
    pub expressions: Vec<f32>,
    pub gaze: Quat,
    /// For each node, how far a chain that has it for a goal is solved. Empty without chains.
    pub ik: Vec<f32>,
    /// The camera's and the light's values, as their channels store them.
    pub lens: Option<Vec3>,
    pub light_color: Option<Vec3>,
    /// In ascending order.
    pub properties: Vec<(AnimatedProperty, Vec4)>,
}

impl Pose {
    pub fn rest(model: &Model) -> Self {
        let mut pose = Self::default();
        pose.reset(model);
        pose
    }

    /// One clip over the rest pose.
    pub fn at(model: &Model, clip: &Clip, time: f32) -> Self {
        let mut pose = Self::rest(model);
        pose.overlay(clip, time, 1.0, None);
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
        self.properties.clear();
        self.ik.clear();
        self.ik.resize(model.rig.mmd.chains().next().map_or(0, |_| model.nodes.len()), 1.0);
        (self.gaze, self.lens, self.light_color) = (Quat::IDENTITY, None, None);
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { nodes, morphs, expressions, gaze, ik, lens, light_color, properties } = other;
        self.properties.clone_from(properties);
        self.nodes.clone_from(nodes);
        self.morphs.clone_from(morphs);
        self.expressions.clone_from(expressions);
        self.ik.clone_from(ik);
        (self.gaze, self.lens, self.light_color) = (*gaze, *lens, *light_color);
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
            let rotation = match track.channel {
                Channel::Angles(_) => Quat::from_euler(EulerRot::YZX, value.y, value.z, value.x),
                _ => rotation,
            };
            let turn = |current: &mut Quat| {
                *current = if weight < 1.0 { current.slerp(rotation, weight) } else { rotation }
            };
            let slide = |current: &mut Vec3| *current = current.lerp(vector, weight);
            let mix_weight =
                |current: &mut f32| *current = *current * (1.0 - weight) + value.x * weight;
            match track.channel {
                Channel::Position(node) => slide(&mut self.nodes[node].position),
                Channel::Rotation(node) | Channel::Angles(node) => {
                    turn(&mut self.nodes[node].rotation)
                }
                Channel::Scale(node) => slide(&mut self.nodes[node].scale),
                Channel::Morph(morph) => mix_weight(&mut self.morphs[morph]),
                Channel::Expression(expression) => mix_weight(&mut self.expressions[expression]),
                Channel::Gaze => turn(&mut self.gaze),
                Channel::Ik(node) => self.ik.get_mut(node).into_iter().for_each(mix_weight),
                Channel::Lens => self.lens = Some(vector),
                Channel::LightColor => self.light_color = Some(vector),
                Channel::Property(property) => self.mix_property(property, value, weight),
            }
        }
    }

    pub fn mix(&mut self, other: &Self, amount: f32) {
        for (current, other) in self.nodes.iter_mut().zip(&other.nodes) {
            current.position = current.position.lerp(other.position, amount);
            current.rotation = current.rotation.slerp(other.rotation, amount);
            current.scale = current.scale.lerp(other.scale, amount);
        }
        let weights = self.morphs.iter_mut().chain(&mut self.expressions).chain(&mut self.ik);
        for (current, other) in
            weights.zip(other.morphs.iter().chain(&other.expressions).chain(&other.ik))
        {
            *current += (other - *current) * amount;
        }
        self.gaze = self.gaze.slerp(other.gaze, amount);
        (self.lens, self.light_color) = (other.lens, other.light_color);
        self.properties.retain(|own| amount < 1.0 || other.property(own.0).is_some());
        other
            .properties
            .iter()
            .for_each(|&(property, value)| self.mix_property(property, value, amount));
    }

    fn mix_property(&mut self, property: AnimatedProperty, value: Vec4, amount: f32) {
        match self.properties.binary_search_by_key(&property, |own| own.0) {
            Ok(index) => self.properties[index].1 = self.properties[index].1.lerp(value, amount),
            Err(index) if amount > 0.0 => self.properties.insert(index, (property, value)),
            Err(_) => {}
        }
    }

    pub fn property(&self, property: AnimatedProperty) -> Option<Vec4> {
        let index = self.properties.binary_search_by_key(&property, |own| own.0).ok()?;
        Some(self.properties[index].1)
    }

    /// A switch is on unless a clip has turned it off.
    pub fn is_on(&self, switch: AnimatedProperty) -> bool {
        self.property(switch).is_none_or(|value| value.x > 0.5)
    }

    /// One node's transform into the model's space.
    pub fn placed(&self, model: &Model, node: usize) -> Affine3A {
        model
            .lineage(node)
            .fold(Affine3A::IDENTITY, |below, node| self.nodes[node].matrix() * below)
    }

    /// One node's position in the model's space.
    pub fn origin(&self, model: &Model, node: usize) -> Vec3 {
        self.placed(model, node).translation.into()
    }

    /// The same for a humanoid's bone, if the model has it.
    pub fn bone_origin(&self, model: &Model, bones: &Bones, bone: &str) -> Option<Vec3> {
        Some(self.origin(model, *bones.get(bone)?))
    }

    /// Moves a node by a vector in the model's space.
    pub fn translate(&mut self, model: &Model, node: usize, by: Vec3) {
        let into_parent = |parent| self.placed(model, parent).inverse().transform_vector3(by);
        let local = model.nodes[node].parent.map_or(by, into_parent);
        if local.is_finite() {
            self.nodes[node].position += local;
        }
    }

    /// Gives a node a rotation in the model's space.
    pub fn set_turned(&mut self, model: &Model, node: usize, turned: Quat) {
        self.nodes[node].rotation =
            (self.parent_turned(model, node).inverse() * turned).normalize();
    }

    /// One node's rotation in the model's space.
    pub fn turned(&self, model: &Model, node: usize) -> Quat {
        model.lineage(node).fold(Quat::IDENTITY, |below, node| self.nodes[node].rotation * below)
    }

    /// The rotation of a node's parent in the model's space.
    pub fn parent_turned(&self, model: &Model, node: usize) -> Quat {
        model.nodes[node].parent.map_or(Quat::IDENTITY, |parent| self.turned(model, parent))
    }
}

impl Channel {
    pub fn node(self) -> Option<usize> {
        match self {
            Self::Position(node)
            | Self::Rotation(node)
            | Self::Scale(node)
            | Self::Angles(node) => Some(node),
            _ => None,
        }
    }
}
