//! Applies an MMD model's morph effects, appended transforms and IK to a pose.

use glam::Quat;

use super::Pose;
use crate::asset::Model;
use crate::asset::model::mmd_material::MmdMaterial;
use crate::asset::model::mmd_rig::{MmdRig, MorphEffect, Step};
use crate::asset::model::rig::MaterialChange;

impl Step {
    fn take(&self, model: &Model, pose: &mut Pose) {
        match *self {
            Self::Append { node, source, turn, travel } => {
                let from = pose.nodes[source];
                let transform = &mut pose.nodes[node];
                transform.rotation =
                    (transform.rotation * share_of(from.rotation, turn)).normalize();
                transform.position += (from.position - model.nodes[source].rest.position) * travel;
            }
            Self::Reach(ref chain) => chain.reach(model, pose),
        }
    }
}

/// A fraction of a rotation along the shorter arc. The fraction may be negative.
fn share_of(turn: Quat, share: f32) -> Quat {
    Quat::from_scaled_axis(if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis() * share)
}

impl MmdRig {
    pub fn before_physics(&self, model: &Model, pose: &mut Pose) {
        if !self.effects.is_empty() {
            self.spread_morphs(pose);
        }
        for &(node, axis) in &self.fixed_axes {
            let turn = &mut pose.nodes[node].rotation;
            let twist = turn.xyz().project_onto_normalized(axis).extend(turn.w);
            *turn = Quat::from_vec4(twist.normalize_or(glam::Vec4::W));
        }
        self.steps[0].iter().for_each(|step| step.take(model, pose));
    }

    pub fn after_physics(&self, model: &Model, pose: &mut Pose) {
        self.steps[1].iter().for_each(|step| step.take(model, pose));
    }

    /// A group within a group passes nothing on, so none can loop.
    fn spread_morphs(&self, pose: &mut Pose) {
        // Each group reads its weight from before any spreading. A copy of those weights lies after
        // the morphs for a while, in capacity that the pose keeps.
        let count = pose.morphs.len();
        pose.morphs.extend_from_within(..);
        for effects in self.effects.chunk_by(|a, b| a.0 == b.0) {
            let weight = pose.morphs[count + effects[0].0];
            let chosen = ((effects.len() + 1) as f32 * weight) as usize;
            for (place, (_, effect)) in (1..).zip(effects).filter(|_| weight != 0.0) {
                match *effect {
                    MorphEffect::Morph(other, share) => pose.morphs[other] += weight * share,
                    MorphEffect::Choice(other, share) if place == chosen.min(effects.len()) => {
                        pose.morphs[other] += share
                    }
                    _ => {}
                }
            }
        }
        pose.morphs.truncate(count);
        for (morph, effect) in self.effects.iter().filter(|one| pose.morphs[one.0] != 0.0) {
            if let MorphEffect::Node(node, travel, turn) = *effect {
                let (weight, transform) = (pose.morphs[*morph], &mut pose.nodes[node]);
                transform.position += travel * weight;
                transform.rotation *= share_of(turn, weight);
            }
        }
    }

    /// What the pose's morphs do to which materials.
    pub fn material_changes(&self, pose: &Pose) -> Vec<(usize, MaterialChange, f32)> {
        let mut changed = std::collections::BTreeMap::new();
        for is_sum in [false, true] {
            for (morph, effect) in self.effects.iter().filter(|one| pose.morphs[one.0] != 0.0) {
                let MorphEffect::MmdMaterial { material, adds, by } = effect else { continue };
                let targets = material.map_or(0..self.paints.len(), |one| one..one + 1);
                for target in targets.filter(|_| *adds == is_sum) {
                    let paint = changed.entry(target).or_insert(self.paints[target]);
                    *paint = paint.morphed(by, *adds, pose.morphs[*morph]);
                }
            }
        }
        let each = |(material, paint): (usize, MmdMaterial)| {
            paint.changes().map(|one| (material, one, 1.0))
        };
        changed.into_iter().flat_map(each).collect()
    }
}
