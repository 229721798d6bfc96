//! Closed-form inverse kinematics for a limb of two bones, and aiming for one.

use glam::{Quat, Vec3};

use super::Pose;
use crate::asset::Model;

/// Each joint descends from the one before, perhaps by way of twist bones.
#[derive(Clone, Copy)]
pub struct Limb {
    pub root: usize,
    pub middle: usize,
    pub tip: usize,
}

/// The way in which a limb's middle joint sticks out, in the model's space.
#[derive(Clone, Copy)]
pub enum Bend {
    /// As it does in the pose, or this way if the limb is straight.
    AsPosed(Vec3),
    /// Towards a point.
    Pole(Vec3),
}

/// A limb counts as straight until its middle is about this share of a bone out of line.
const NEARLY_STRAIGHT: f32 = 0.03;

/// Turns a node about its own origin, by a rotation in the model's space.
pub fn rotate(model: &Model, pose: &mut Pose, node: usize, by: Quat) {
    if by.is_finite() {
        pose.set_turned(model, node, by * pose.turned(model, node));
    }
}

/// Turns a node by the shortest arc that takes one direction to another.
pub fn swing(model: &Model, pose: &mut Pose, node: usize, from: Vec3, to: Vec3) {
    if let Some((from, to)) = from.try_normalize().zip(to.try_normalize()) {
        rotate(model, pose, node, Quat::from_rotation_arc(from, to));
    }
}

impl Limb {
    pub fn joints(self) -> [usize; 3] {
        [self.root, self.middle, self.tip]
    }

    pub fn length(self, model: &Model, pose: &Pose) -> f32 {
        let [root, middle, tip] = self.joints().map(|node| pose.origin(model, node));
        root.distance(middle) + middle.distance(tip)
    }

    /// Brings the tip as near to `goal` as it can go. The tip keeps its rotation in the model's space.
    pub fn reach(self, model: &Model, pose: &mut Pose, goal: Vec3, bend: Bend) -> Option<()> {
        let [root, middle, tip] = self.joints().map(|node| pose.origin(model, node));
        let (upper, lower, held) =
            (root.distance(middle), middle.distance(tip), pose.turned(model, self.tip));
        let (axis, posed_axis) = ((goal - root).try_normalize()?, (tip - root).try_normalize()?);
        let hint = match bend {
            Bend::AsPosed(_) if tip.distance(goal) < 1e-4 * upper => return None,
            Bend::AsPosed(hint) => hint,
            Bend::Pole(pole) => (pole - root).normalize_or_zero(),
        };
        let across = |axis: Vec3, direction: Vec3| {
            direction
                .reject_from_normalized(axis)
                .try_normalize()
                .unwrap_or(axis.any_orthonormal_vector())
        };
        let carried = Quat::from_rotation_arc(posed_axis, axis);
        let posed = carried * across(posed_axis, middle - root + NEARLY_STRAIGHT * upper * hint);
        let outwards = if let Bend::Pole(_) = bend { across(axis, hint) } else { posed };
        // The whole limb turns about its axis first, so that the middle joint stays a hinge.
        let twist = posed.cross(outwards).dot(axis).atan2(posed.dot(outwards));
        rotate(model, pose, self.root, Quat::from_axis_angle(axis, twist) * carried);

        let span = root.distance(goal).min(upper + lower).max((upper - lower).abs());
        let along = (upper * upper - lower * lower + span * span) / (2.0 * span);
        let joint =
            root + along * axis + (upper * upper - along * along).max(0.0).sqrt() * outwards;
        swing(model, pose, self.root, pose.origin(model, self.middle) - root, joint - root);
        swing(
            model,
            pose,
            self.middle,
            pose.origin(model, self.tip) - joint,
            root + span * axis - joint,
        );
        pose.set_turned(model, self.tip, held);
        Some(())
    }
}
