//! Inverse kinematics by cyclic coordinate descent, as MMD's motions expect it.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{EulerRot, Quat, Vec3};
use smallvec::SmallVec;

use super::Pose;
use crate::asset::Model;
use crate::asset::model::mmd_rig::{Chain, Link};

/// The distance from the goal at which the solver stops, in metres.
const NEAR_ENOUGH: f32 = 2e-5;
/// The solver gives up after this many rounds that bring the tip no nearer.
const PATIENCE: u32 = 3;

impl Chain {
    pub fn reach(&self, model: &Model, pose: &mut Pose) {
        let weight = pose.ik[self.goal];
        let place = |pose: &Pose, node| pose.origin(model, node);
        let rotations = |pose: &Pose| -> SmallVec<[Quat; 8]> {
            self.links.iter().map(|link| pose.nodes[link.node].rotation).collect()
        };
        let (goal, keyed) = (place(pose, self.goal), rotations(pose));
        let (mut nearest, mut best, mut idle) = (f32::MAX, keyed.clone(), 0);
        let mut tip = place(pose, self.tip);
        if weight <= 0.0 || tip.distance(goal) < NEAR_ENOUGH {
            return;
        }
        let is_folded = self.turns > 0 && self.fold_knee(model, pose, goal).is_some();
        tip = place(pose, self.tip);
        for round in 0..self.turns {
            let links = &self.links[usize::from(is_folded && round == 0)..];
            for link in links.iter().filter(|link| link.node != self.tip) {
                let into_link = pose.placed(model, link.node).inverse();
                let [from, to] =
                    [tip, goal].map(|point| into_link.transform_point3(point).try_normalize());
                let rotation = &mut pose.nodes[link.node].rotation;
                if let Some((from, to)) = from.zip(to) {
                    *rotation = link.turned(*rotation, [from, to], self.stride.abs(), round == 0);
                    tip = place(pose, self.tip);
                }
            }
            idle += 1;
            if tip.distance(goal) < nearest {
                (nearest, best, idle) = (tip.distance(goal), rotations(pose), 0);
            }
            if nearest < NEAR_ENOUGH || idle == PATIENCE {
                break;
            }
        }
        for (link, (keyed, solved)) in self.links.iter().zip(keyed.into_iter().zip(best)) {
            pose.nodes[link.node].rotation = keyed.slerp(solved, weight.min(1.0));
        }
    }

    /// Descent is slow to bend a nearly straight leg, and leaves its foot under the floor. So a hinge
    /// below a free joint starts at the angle that makes the limb as long as it must be.
    fn fold_knee(&self, model: &Model, pose: &mut Pose, goal: Vec3) -> Option<()> {
        let [knee, Link { node: hip, limits: None }] = &self.links[..] else { return None };
        let (axis, [min, max]) = knee.hinge()?;
        let into_knee = pose.placed(model, knee.node).inverse();
        let [hip, tip] =
            [*hip, self.tip].map(|node| (into_knee * pose.placed(model, node)).translation.into());
        let span = into_knee.transform_point3(goal).distance_squared(hip);
        let [flat_hip, flat_tip] = [hip, tip].map(|point: Vec3| point.reject_from_normalized(axis));
        let shortening = (hip.length_squared() + tip.length_squared() - span) / 2.0
            - hip.dot(axis) * tip.dot(axis);
        let opening =
            (shortening / (flat_hip.length() * flat_tip.length())).clamp(-1.0, 1.0).acos();
        let rotation = &mut pose.nodes[knee.node].rotation;
        let folded = angle_about(axis, *rotation)
            + flat_tip.cross(flat_hip).dot(axis).atan2(flat_tip.dot(flat_hip));
        let wrapped = |angle: f32| (angle + PI).rem_euclid(TAU) - PI;
        let choices = [folded - opening, folded + opening].map(wrapped);
        let excess = |angle: &f32| (angle - angle.clamp(min, max)).abs();
        let angle = choices.into_iter().min_by(|a, b| excess(a).total_cmp(&excess(b)))?;
        angle.is_finite().then(|| *rotation = Quat::from_axis_angle(axis, angle.clamp(min, max)))
    }
}

fn angle_about(axis: Vec3, turn: Quat) -> f32 {
    2.0 * (turn.xyz().dot(axis) * turn.w.signum()).atan2(turn.w.abs())
}

impl Link {
    /// The link's axis and its limits, if it may turn about that axis alone.
    fn hinge(&self) -> Option<(Vec3, [f32; 2])> {
        let [one, other] = self.limits?;
        let reach = one.abs().max(other.abs());
        let axis = Vec3::AXES[reach.max_position()];
        let limits = [one.min(other), one.max(other)].map(|limit| limit.dot(axis));
        (reach.cmpgt(Vec3::ZERO).bitmask().count_ones() == 1).then_some((axis, limits))
    }

    /// `directions` lead to the tip and to the goal, in its own space.
    fn turned(&self, now: Quat, directions: [Vec3; 2], stride: f32, is_first: bool) -> Quat {
        let free = || {
            let axis = directions[0].cross(directions[1]);
            let angle = axis.length().atan2(directions[0].dot(directions[1])).min(stride);
            (now * Quat::from_scaled_axis(axis.normalize_or_zero() * angle)).normalize()
        };
        let Some([one, other]) = self.limits else { return free() };
        let Some((axis, [min, max])) = self.hinge() else {
            return clamped(free(), one.min(other), one.max(other));
        };
        let [from, to] = directions.map(|direction| direction.reject_from_normalized(axis));
        let step = from.cross(to).dot(axis).atan2(from.dot(to)).clamp(-stride, stride);
        let angle = angle_about(axis, now) + step;
        let allowed = |angle: f32| angle.clamp(min, max);
        // A straight knee is as near to bending the wrong way, where its limit would hold it straight.
        let flips = is_first && (allowed(-angle) + angle).abs() < (allowed(angle) - angle).abs();
        Quat::from_axis_angle(axis, allowed(if flips { -angle } else { angle }))
    }
}

/// The middle one of three Euler angles stays within a quarter turn, so it is one whose limits do.
fn clamped(turn: Quat, min: Vec3, max: Vec3) -> Quat {
    let is_narrow = |axis: usize| min[axis] > -FRAC_PI_2 && max[axis] < FRAC_PI_2;
    let (order, axes) = match (is_narrow(0), is_narrow(1)) {
        (true, _) => (EulerRot::YXZ, [1, 0, 2]),
        (_, true) => (EulerRot::ZYX, [2, 1, 0]),
        _ => (EulerRot::XZY, [0, 2, 1]),
    };
    let angles: [f32; 3] = turn.to_euler(order).into();
    let [a, b, c] = [0, 1, 2].map(|place| angles[place].clamp(min[axes[place]], max[axes[place]]));
    Quat::from_euler(order, a, b, c)
}
