//! Helper bones that follow others.

use glam::Quat;

use crate::animation::Pose;
use crate::asset::Model;
use crate::asset::model::rig::{Constraint, ConstraintKind};

pub fn constrain(model: &Model, pose: &mut Pose) {
    for &Constraint { node, source, kind, weight } in &model.rig.constraints {
        let [rest, source_rest] = [node, source].map(|node| model.nodes[node].rest.rotation);
        let source_turn = source_rest.inverse() * pose.nodes[source].rotation;
        let turn = match kind {
            ConstraintKind::Rotation => source_turn,
            ConstraintKind::Roll(axis) => {
                let between = rest.inverse() * source_rest;
                let turn = between * source_turn * between.inverse();
                Quat::from_rotation_arc(axis, turn * axis).inverse() * turn
            }
            ConstraintKind::Aim(axis) => {
                let [origin, other] = [node, source].map(|node| pose.origin(model, node));
                let direction =
                    (pose.parent_turned(model, node) * rest).inverse() * (other - origin);
                Quat::from_rotation_arc(axis, direction.normalize_or(axis))
            }
        };
        pose.nodes[node].rotation = rest.slerp(rest * turn, weight).normalize();
    }
}
