//! Runs models' springs and rigid bodies on a clock of their own, so that no frame rate changes how they move.

use glam::{Affine3A, Quat, Vec3};

use crate::animation::Pose;
use crate::animation::rig::bodies::Bodies;
use crate::animation::rig::constraints::constrain;
use crate::animation::rig::springs::{Swing, TICKS_PER_SECOND, scale_of};
use crate::asset::{AnimatedProperty, Model, Transform};
use crate::scene::Scene;

/// A model has hung still for this many ticks when it is first seen.
const SETTLING_TICKS: i64 = 60;
/// A longer gap, as a reload leaves, is not caught up with.
const LONGEST_GAP: i64 = 15;
/// A model that moves further in one step has been put there. In metres, at a scale of 1.
const LONGEST_STRIDE: f32 = 1.0;

#[derive(Default)]
pub struct Physics {
    swing: Swing,
    /// The rigid bodies, and where the model was at their last tick.
    bodies: Option<(Bodies, Affine3A)>,
    /// The last tick, counted from time 0.
    tick: i64,
    /// When it last ran, and where the model was then.
    last: Option<(f64, Affine3A)>,
    /// What stepped playback shows until its next pose.
    held: Vec<Quat>,
    held_bodies: Vec<Transform>,
}

/// Which of `rate` beats a second a moment is in.
pub fn beat(time: f64, rate: f64) -> i64 {
    (time * rate + 1e-6).floor() as i64
}

impl Physics {
    /// Between ticks, each bone goes on as it was going.
    pub fn show(&self, model: &Model, pose: &mut Pose, time: f64, is_stepped: bool) {
        let ahead = (time * TICKS_PER_SECOND - self.tick as f64).clamp(0.0, 1.0) as f32;
        let rotations = self.swing.rotations.iter().zip(&self.held);
        for (spring, (&[now, before], &held)) in model.rig.springs.iter().zip(rotations) {
            pose.nodes[spring.node].rotation =
                if is_stepped { held } else { before.lerp(now, 1.0 + ahead) };
        }
        let driven = self.bodies.iter().flat_map(|bodies| &bodies.0.driven);
        for (&(node, [now, before]), &held) in driven.zip(&self.held_bodies) {
            if !pose.is_on(AnimatedProperty::Physics(node)) {
                continue;
            }
            let transform = &mut pose.nodes[node];
            (transform.position, transform.rotation) = match is_stepped {
                true => (held.position, held.rotation),
                false => (
                    before.position.lerp(now.position, 1.0 + ahead),
                    before.rotation.lerp(now.rotation, 1.0 + ahead),
                ),
            };
        }
    }

    fn tick(&mut self, model: &Model, pose: &Pose, place: Affine3A) {
        if model.rig.mmd.bodies.is_empty() {
            return self.swing.tick(model, pose, place);
        }
        let down = place.inverse().transform_vector3(Vec3::NEG_Y).normalize_or(Vec3::NEG_Y);
        let (bodies, last) =
            self.bodies.get_or_insert_with(|| (Bodies::new(model, pose, down), place));
        bodies.tick(model, pose, std::mem::replace(last, place).inverse() * place, down);
    }
}

impl Scene {
    /// Moves springs, particles and trails on, once the script has had its step.
    pub fn simulate(&mut self) {
        for row in 0..self.models.asset.len() {
            if self.models.has_physics[row] && self.models.asset[row].rig.has_physics() {
                self.simulate_model(row);
            }
        }
        self.step_sprites();
    }

    fn simulate_model(&mut self, row: usize) {
        let root = self.world_now(self.models.root[row] as usize);
        let (model, time) = (self.models.asset[row].clone(), self.time);
        let mut physics = self.models.physics[row].take().unwrap_or_default();
        let due = beat(time, TICKS_PER_SECOND);
        let going = physics.last.filter(|_| (0..=LONGEST_GAP).contains(&(due - physics.tick)));
        let (since, mut from) = going.unwrap_or_else(|| {
            physics.swing.stop();
            physics.bodies = None;
            physics.tick = due - SETTLING_TICKS;
            (time, root)
        });
        if from.translation.distance(root.translation) > LONGEST_STRIDE * scale_of(&root) {
            physics.swing.carry(&model, root * from.inverse());
            physics.bodies.iter_mut().for_each(|bodies| bodies.1 = root);
            from = root;
        }
        let (mut pose, rate) =
            (std::mem::take(&mut self.pose_scratch.physics), self.models.pose_rate[row]);
        for tick in physics.tick + 1..=due {
            let moment = tick as f64 / TICKS_PER_SECOND;
            let along = if time > since {
                ((moment - since) / (time - since)).clamp(0.0, 1.0) as f32
            } else {
                1.0
            };
            let place = Affine3A {
                matrix3: from.matrix3 * (1.0 - along) + root.matrix3 * along,
                translation: from.translation.lerp(root.translation, along),
            };
            self.scripted_pose(row, moment, &mut pose);
            self.follow_targets(row, &mut pose);
            constrain(&model, &mut pose);
            model.rig.mmd.before_physics(&model, &mut pose);
            physics.tick(&model, &pose, place);
            let beat_at =
                |tick: i64| rate.map(|rate| beat(tick as f64 / TICKS_PER_SECOND, rate.into()));
            if going.is_none() || rate.is_none() || beat_at(tick) != beat_at(tick - 1) {
                physics.held.clear();
                physics.held.extend(physics.swing.rotations.iter().map(|history| history[0]));
                let driven = physics.bodies.iter().flat_map(|bodies| &bodies.0.driven);
                physics.held_bodies.clear();
                physics.held_bodies.extend(driven.map(|one| one.1[0]));
            }
        }
        self.pose_scratch.physics = pose;
        (physics.tick, physics.last) = (due, Some((time, root)));
        self.models.physics[row] = Some(physics);
        self.mark_unposed(row);
    }
}
