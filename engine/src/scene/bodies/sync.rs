//! Brings rapier's bodies up to date with their nodes.

use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, Pose, RigidBodyBuilder, SharedShape,
};

use super::colliders::Part;
use super::placement::Placement;
use super::{Body, BodyFields, BodyKind, Simulation, to_rapier};
use crate::scene::Scene;

/// Without it, a ball on a level floor would roll for ever.
const ANGULAR_DAMPING: f32 = 0.8;

impl Scene {
    /// Lends out the simulation once it matches the scene. Nothing that has not changed is touched,
    /// so the result is the same however often a renderer has placed the nodes between steps.
    pub(super) fn with_simulation<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Simulation) -> T,
    ) -> T {
        self.update_transforms();
        let mut simulation = self.bodies.simulation.take().unwrap_or_default();
        for node in std::mem::take(&mut self.bodies.stale) {
            self.sync_body(&mut simulation, node);
        }
        let result = work(self, &mut simulation);
        self.bodies.simulation = Some(simulation);
        result
    }

    fn sync_body(&mut self, simulation: &mut Simulation, node: usize) {
        let state = self.bodies.state(node);
        let placement = state.fields.kind.map(|_| self.placement(Some(node)));
        let Some(placement) = placement.filter(|placement| placement.is_in_range()) else {
            return simulation.remove(node);
        };
        // A character's capsule does not follow its limbs.
        let is_character = state.fields.kind == Some(BodyKind::Character);
        let parts = if is_character { Vec::new() } else { self.parts(node, placement) };
        let fits = simulation.bodies.get(&node).is_some_and(|body| {
            (body.fields, body.parts.len()) == (state.fields, parts.len())
                && (!is_character || body.placement.stretch == placement.stretch)
                && body.parts.iter().zip(&parts).all(|(old, new)| old.has_shape_of(new))
        });
        if fits {
            simulation.place(node, placement, parts);
        } else {
            // The new shapes come first, so that they can share the old ones.
            let shapes = self.shapes_of_body(simulation, node, placement, &parts);
            simulation.remove(node);
            let Some(shapes) = shapes else {
                return self.bodies.too_large.push(self.object_at(node));
            };
            simulation.insert(node, state.fields, placement, parts, shapes);
        }
        let rigid = &mut simulation.world.bodies[simulation.bodies[&node].handle];
        if rigid.is_dynamic()
            && super::step::velocities(rigid) != (state.velocity, state.angular_velocity)
        {
            rigid.set_linvel(to_rapier(state.velocity), true);
            rigid.set_angvel(to_rapier(state.angular_velocity.map(f32::to_radians)), true);
        }
    }

    /// None if the body is too large.
    fn shapes_of_body(
        &self,
        simulation: &mut Simulation,
        node: usize,
        placement: Placement,
        parts: &[Part],
    ) -> Option<Vec<(Pose, SharedShape)>> {
        let kind = self.bodies.kind(node);
        if kind == Some(BodyKind::Character) {
            return Some(vec![self.capsule(node, placement)?]);
        }
        let is_convex = kind == Some(BodyKind::Dynamic);
        let shape = |part: &Part| {
            (part.placement.pose(), self.shape_of(part, is_convex, &mut simulation.shapes))
        };
        self.can_collide(parts).then(|| parts.iter().map(shape).collect())
    }
}

impl Simulation {
    fn insert(
        &mut self,
        node: usize,
        fields: BodyFields,
        placement: Placement,
        parts: Vec<Part>,
        shapes: Vec<(Pose, SharedShape)>,
    ) {
        let is_dynamic = fields.kind == Some(BodyKind::Dynamic);
        let builder = match is_dynamic {
            true => RigidBodyBuilder::dynamic().angular_damping(ANGULAR_DAMPING),
            false => RigidBodyBuilder::fixed(),
        };
        let handle = self.world.insert_body(builder.pose(placement.pose()));
        let volumes = shapes.iter().map(|(_, shape)| shape.mass_properties(1.0).mass());
        let density = if is_dynamic { fields.mass() / volumes.sum::<f32>() } else { 0.0 };
        for (pose, shape) in shapes {
            let collider = ColliderBuilder::new(shape)
                .position(pose)
                .density(density)
                .friction(fields.friction)
                .restitution(fields.bounce)
                // So that a ball bounces on a floor which has no `bounce` of its own.
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .user_data(node as u128);
            self.world.insert_collider(collider, Some(handle));
        }
        self.world.bodies[handle].recompute_mass_properties_from_colliders(&self.world.colliders);
        let body = Body { handle, fields, placement, parts, moved_from: None, foothold: None };
        self.bodies.insert(node, body);
        self.show_to_queries(node);
    }

    fn place(&mut self, node: usize, placement: Placement, parts: Vec<Part>) {
        let Some(body) = self.bodies.get_mut(&node) else { return };
        let rigid = &mut self.world.bodies[body.handle];
        let pose_of = |placement: Placement| (placement.position, placement.rotation);
        let has_moved = pose_of(body.placement) != pose_of(placement);
        if !has_moved && body.parts == parts {
            return;
        }
        if has_moved {
            if !rigid.is_dynamic() {
                body.moved_from.get_or_insert(*rigid.position());
            }
            rigid.set_position(placement.pose(), true);
        }
        for ((old, new), &collider) in body.parts.iter().zip(&parts).zip(rigid.colliders()) {
            if old != new {
                self.world.colliders[collider].set_position_wrt_parent(new.placement.pose());
            }
        }
        (body.placement, body.parts) = (placement, parts);
        self.show_to_queries(node);
    }

    /// Rapier would move a body's colliders, and their leaves of its tree, only in the next step.
    fn show_to_queries(&mut self, node: usize) {
        let world = &mut self.world;
        let rigid = &world.bodies[self.bodies[&node].handle];
        for &handle in rigid.colliders() {
            let collider = &mut world.colliders[handle];
            let local = collider.position_wrt_parent().copied().unwrap_or_default();
            collider.set_position(rigid.position() * local);
            world.broad_phase.set_aabb(
                &world.integration_parameters,
                handle,
                collider.compute_aabb(),
            );
        }
    }
}
