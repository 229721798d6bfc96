//! Steps the simulation, and moves the nodes of its dynamic bodies.

use glam::{Quat, Vec3};
use rapier3d::prelude::{RigidBody, RigidBodyType};

use super::{BodyKind, LONGEST_STRIDE, Simulation, from_rapier, to_rapier};
use crate::diagnostic::{Result, ensure};
use crate::scene::models::posing::Pinned;
use crate::scene::{Object, Scene};

/// In seconds. What is left of a step after a hit-stop may be too short to divide a distance by.
const SHORTEST_STEP: f64 = 1e-4;
/// In metres and radians a second.
const FASTEST: f32 = 400.0;

/// As the fields `velocity` and `angular_velocity` have them.
pub fn velocities(rigid: &RigidBody) -> (Vec3, Vec3) {
    (from_rapier(rigid.linvel()), from_rapier(rigid.angvel()).map(f32::to_degrees))
}

impl Simulation {
    /// Takes each body that the script has moved back to where it was, so that it sweeps to its
    /// place in this step and carries or pushes what it touches.
    fn sweep_moved_bodies(&mut self) {
        for body in self.bodies.values_mut() {
            let Some(from) = body.moved_from.take() else { continue };
            let (rigid, to) = (&mut self.world.bodies[body.handle], body.placement.pose());
            rigid.set_body_type(RigidBodyType::KinematicPositionBased, true);
            if from.translation.distance(to.translation) <= LONGEST_STRIDE {
                rigid.set_position(from, true);
                rigid.set_next_kinematic_position(to);
            }
        }
    }
}

impl Scene {
    pub fn step_bodies(&mut self) {
        if self.step_seconds < SHORTEST_STEP {
            return;
        }
        self.with_simulation(|scene, simulation| {
            let (world, gravity) = (&mut simulation.world, to_rapier(scene.settings.gravity));
            if std::mem::replace(&mut world.gravity, gravity) != gravity {
                world.wake_up_all(true);
            }
            world.integration_parameters.dt = scene.step_seconds as f32;
            simulation.sweep_moved_bodies();
            simulation.world.step();
            let is_dynamic = |node: &&usize| scene.bodies.kind(**node) == Some(BodyKind::Dynamic);
            let mut nodes = Vec::from_iter(simulation.bodies.keys().filter(is_dynamic).copied());
            // A child's place is measured from its parent's.
            nodes.sort_by_key(|&node| scene.nodes.ancestors(node).count());
            nodes.into_iter().for_each(|node| scene.follow_body(simulation, node));
        });
    }

    fn follow_body(&mut self, simulation: &mut Simulation, node: usize) {
        let Some(body) = simulation.bodies.get_mut(&node) else { return };
        let rigid = &simulation.world.bodies[body.handle];
        self.note_velocities(node, rigid);
        if rigid.is_sleeping() {
            return;
        }
        let rotation = Quat::from_array(rigid.rotation().to_array());
        let local = self.placement(self.nodes.parent(node)).rotation.inverse() * rotation;
        if local.is_finite() {
            self.nodes.set_rotation(node, local.normalize());
            self.pin(node, Pinned::ROTATION);
        }
        self.put_in_world(node, from_rapier(rigid.translation()));
        body.placement = self.placement(Some(node));
    }

    fn note_velocities(&mut self, node: usize, rigid: &RigidBody) {
        if let Some(state) = self.bodies.states.get_mut(&node) {
            (state.velocity, state.angular_velocity) = velocities(rigid);
        }
    }

    /// Comes after anything but a step has pushed bodies, or their fields would undo the push.
    pub(super) fn note_all_velocities(&mut self, simulation: &Simulation) {
        for (&node, body) in &simulation.bodies {
            if body.fields.kind == Some(BodyKind::Dynamic) {
                self.note_velocities(node, &simulation.world.bodies[body.handle]);
            }
        }
    }

    pub(super) fn put_in_world(&mut self, node: usize, position: Vec3) {
        let parent = self.placement(self.nodes.parent(node));
        let local =
            parent.stretch.inverse() * (parent.rotation.inverse() * (position - parent.position));
        if local.is_finite() {
            self.nodes.position[node] = local;
            self.pin(node, Pinned::POSITION);
        }
        self.mark_moved(node);
    }

    /// Applies an impulse at a point of the world, or else at the centre of mass.
    pub fn push(&mut self, object: Object, impulse: Vec3, point: Option<Vec3>) -> Result<()> {
        let node = object.key.row();
        ensure!(
            self.bodies.kind(node) == Some(BodyKind::Dynamic),
            "only a dynamic body can be pushed; give this {} body = \"dynamic\"",
            object.kind.name()
        );
        self.with_simulation(|scene, simulation| {
            let Some(body) = simulation.bodies.get(&node) else { return };
            let rigid = &mut simulation.world.bodies[body.handle];
            match point {
                Some(point) => {
                    rigid.apply_impulse_at_point(to_rapier(impulse), to_rapier(point), true)
                }
                None => rigid.apply_impulse(to_rapier(impulse), true),
            }
            let [linear, angular] =
                [rigid.linvel(), rigid.angvel()].map(|speed| speed.clamp_length_max(FASTEST));
            rigid.set_linvel(linear, true);
            rigid.set_angvel(angular, true);
            scene.note_velocities(node, rigid);
        });
        Ok(())
    }
}
