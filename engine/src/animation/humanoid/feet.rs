//! Keeps a humanoid's feet where another's stood. With other proportions, the same joint angles would
//! put them elsewhere, and they would slide.

use glam::{Quat, Vec3};

use super::{Humanoid, SIDES};
use crate::animation::Pose;
use crate::animation::two_bone_ik::{Bend, Limb};

/// From the first of these heights to the second, a lifted foot goes over to following its leg's angles.
const LIFT: [f32; 2] = [0.1, 0.4];
/// How far the heel is above the ball when the foot stands on its ball alone.
const HEEL_RAISE: f32 = 0.02;
/// How far the ball is ahead of the heel, on a foot that has no toe bone.
const USUAL_SOLE: f32 = 0.12;

/// Where a foot is, in the common space and in heights of the hips.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// The heel and the ball, and the same in the T-pose.
    sole: [Vec3; 2],
    sole_at_rest: [Vec3; 2],
}

struct Foot {
    leg: Limb,
    /// From the T-pose, in the common space.
    turn: Quat,
    /// In the T-pose, in heights of the hips.
    ankle_at_rest: Vec3,
    sole_at_rest: [Vec3; 2],
}

impl Humanoid<'_> {
    fn foot(&self, pose: &Pose, side: &str) -> Option<Foot> {
        let named = |bone: &str| format!("{side}{bone}");
        let ankle_at_rest = self.joint(&named("Foot"))? / self.hips_height;
        let toes = self.joint(&named("Toes")).map(|toes| toes / self.hips_height);
        let ball = toes.unwrap_or(ankle_at_rest + Vec3::Z * USUAL_SOLE);
        Some(Foot {
            leg: self.limb(["UpperLeg", "LowerLeg", "Foot"].map(named))?,
            turn: self.turn(pose, &named("Foot"))?,
            ankle_at_rest,
            sole_at_rest: [ankle_at_rest.with_y(0.0), ball.with_y(0.0)],
        })
    }

    pub fn footprints(&self, pose: &Pose) -> [Option<Footprint>; 2] {
        SIDES.map(|(side, _)| {
            let Foot { leg, turn, ankle_at_rest, sole_at_rest } = self.foot(pose, side)?;
            let ankle = self.facing * (pose.origin(self.model, leg.tip) - self.hips_at_rest)
                / self.hips_height
                + Vec3::Y;
            Some(Footprint {
                sole: sole_at_rest.map(|point| ankle + turn * (point - ankle_at_rest)),
                sole_at_rest,
            })
        })
    }

    /// Where the ankle must be in the model's space, for the foot to stand on a footprint.
    fn ankle_goal(&self, pose: &Pose, foot: &Foot, print: Footprint) -> Vec3 {
        // The two soles differ by an offset that turns with the foot, so a turned body does not cross its legs.
        let heading = Quat::from_rotation_y(2.0 * foot.turn.y.atan2(foot.turn.w));
        let [by_heel, by_ball] = [0, 1].map(|end| {
            let contact =
                print.sole[end] + heading * (foot.sole_at_rest[end] - print.sole_at_rest[end]);
            contact - foot.turn * (foot.sole_at_rest[end] - foot.ankle_at_rest)
        });
        let [heel, ball] = print.sole.map(|point| point.y);
        let ankle = by_heel.lerp(by_ball, (0.5 + 0.5 * (heel - ball) / HEEL_RAISE).clamp(0.0, 1.0));
        let goal = self.hips_at_rest + self.facing.inverse() * (ankle - Vec3::Y) * self.hips_height;
        let lift = ((heel.min(ball) - LIFT[0]) / (LIFT[1] - LIFT[0])).clamp(0.0, 1.0);
        goal.lerp(pose.origin(self.model, foot.leg.tip), lift * lift * (3.0 - 2.0 * lift))
    }

    /// Bends the legs to the footprints, and moves the hips towards one that is out of reach.
    pub(super) fn plant_feet(&self, pose: &mut Pose, prints: [Option<Footprint>; 2]) {
        let goal = |((side, _), print): ((&str, f32), Option<Footprint>)| {
            let foot = self.foot(pose, side)?;
            let knee_ahead =
                self.facing.inverse() * self.turn(pose, &format!("{side}UpperLeg"))? * Vec3::Z;
            Some((foot.leg, self.ankle_goal(pose, &foot, print?), knee_ahead))
        };
        let goals = Vec::from_iter(SIDES.into_iter().zip(prints).filter_map(goal));
        for &(leg, goal, _) in goals.iter().cycle().take(2 * goals.len()) {
            let way = goal - pose.origin(self.model, leg.root);
            self.move_hips(pose, way - way.clamp_length_max(leg.length(self.model, pose).max(0.0)));
        }
        for (leg, goal, knee_ahead) in goals {
            leg.reach(self.model, pose, goal, Bend::AsPosed(knee_ahead));
        }
    }
}
