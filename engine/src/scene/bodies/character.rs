//! Characters: upright capsules that the script moves, and that ride platforms and push props.

use glam::Vec3;
use rapier3d::control::CharacterCollision;
use rapier3d::prelude::{
    ColliderHandle, Pose, QueryFilter, QueryPipeline, RigidBody, RigidBodySet, SharedShape, Vector,
};

use super::colliders::LEAST_HALF_SIZE;
use super::placement::Placement;
use super::walk::{GAP, Ground, Walk};
use super::{BodyKind, BodyState, FURTHEST, LONGEST_STRIDE, Simulation, from_rapier, to_rapier};
use crate::diagnostic::{Result, ensure};
use crate::scene::{Kind, Object, Scene};

/// A model's arms may be spread, so its capsule is no wider than this many heights.
const WIDEST_RADIUS: f32 = 0.18;

/// The hardest that a character pushes, in newtons for each of its kilograms.
const STRENGTH: f32 = 20.0;

/// How a character's last move ended, if that was on the ground.
#[derive(Clone, Copy)]
pub struct Foothold {
    ground: Ground,
    ground_pose: Pose,
    center: Vector,
}

/// Brings the point of contact up to the character's speed, if that takes no more than the `strongest` impulse.
fn shove(prop: &mut RigidBody, met: &CharacterCollision, velocity: Vector, strongest: f32) {
    let (point, away) = (met.hit.witness1, -met.hit.normal1.with_y(0.0).normalize_or_zero());
    let lacking = (velocity - prop.velocity_at_point(point)).dot(away);
    let (mass, lever) = (prop.mass_properties(), (point - prop.center_of_mass()).cross(away));
    let yielding = mass.local_mprops.inv_mass + lever.dot(mass.effective_world_inv_inertia * lever);
    if lacking > 0.0 && met.hit.normal1.y < 0.95 {
        prop.apply_impulse_at_point(away * (lacking / yielding).min(strongest), point, true);
    }
}

impl Simulation {
    /// Returns how far the character went, and whether it met a prop.
    fn walk(
        &mut self,
        node: usize,
        state: BodyState,
        offset: Vector,
        seconds: f32,
    ) -> Option<(Vector, bool)> {
        let (body, world) = (self.bodies.get_mut(&node)?, &mut self.world);
        let own = &world.colliders[*world.bodies[body.handle].colliders().first()?];
        let (capsule, start) = (*own.shape().as_capsule()?, own.translation());
        let filter = QueryFilter::new().exclude_rigid_body(body.handle);
        // Rapier's controller sticks to any moving body that it sees, walls included, so it is shown none.
        let no_bodies = RigidBodySet::new();
        let queries =
            QueryPipeline { bodies: &no_bodies, ..world.query_pipeline_with_filter(filter) };
        let is_prop = |collider: ColliderHandle| {
            world.colliders[collider]
                .parent()
                .is_some_and(|parent| world.bodies[parent].is_dynamic())
        };
        let (step_height, max_slope) = (state.step_height, state.max_slope.to_radians());
        let mut walk = Walk {
            queries,
            is_prop: &is_prop,
            capsule,
            step_height,
            max_slope,
            center: start,
            ground: None,
            pushes: Vec::new(),
        };

        // A character that the script has put elsewhere has left its ground.
        if let Some(last) = body.foothold.filter(|last| last.center.distance(start) < GAP)
            && let Some(now) = world.colliders.get(last.ground.collider).map(|one| *one.position())
        {
            let Ground { collider, point } = last.ground;
            let carried = now * last.ground_pose.inverse_transform_point(point) - point;
            if now != last.ground_pose && carried.length() <= LONGEST_STRIDE && !is_prop(collider) {
                walk.queries.filter = filter.exclude_collider(collider);
                walk.slide(carried);
                walk.queries.filter = filter;
            }
            walk.ground = Some(Ground { collider, point: point + walk.center - start });
        }
        walk.go(offset);
        let Walk { center, ground, pushes, .. } = walk;
        body.foothold = ground.map(|ground| Foothold {
            ground,
            ground_pose: *world.colliders[ground.collider].position(),
            center,
        });

        let (velocity, strongest) = (offset / seconds, STRENGTH * state.fields.mass() * seconds);
        for (index, met) in pushes.iter().enumerate() {
            let prop = |met: &CharacterCollision| world.colliders[met.handle].parent();
            let is_first =
                |&handle: &_| pushes[..index].iter().all(|earlier| prop(earlier) != Some(handle));
            if let Some(handle) = prop(met).filter(is_first) {
                shove(&mut world.bodies[handle], met, velocity, strongest);
            }
        }
        Some((center - start, !pushes.is_empty()))
    }
}

impl Scene {
    /// A character's capsule and its place in the body, fitted to the meshes as they are posed now.
    /// None if it is too large.
    pub(super) fn capsule(&self, node: usize, placement: Placement) -> Option<(Pose, SharedShape)> {
        let (fields, parts) = (self.bodies.state(node).fields, self.parts(node, placement));
        let bounds = self.can_collide(&parts).then(|| self.bounds_of_parts(&parts))?;
        // A group with nothing in it, such as holds a first-person camera, is a person's size.
        let (feet, size) = match bounds.is_empty() {
            true => (0.0, Vec3::splat(1.8)),
            false => (bounds.min.y, (bounds.max - bounds.min).into()),
        };
        let height = fields.height.unwrap_or(size.y);
        let widest = if matches!(self.nodes.kind[node], Kind::Model | Kind::Group) {
            WIDEST_RADIUS
        } else {
            0.5
        };
        let radius = fields.radius.unwrap_or((size.x.max(size.z) / 2.0).min(widest * height));
        let half_height = ((height - GAP) / 2.0).max(LEAST_HALF_SIZE);
        let radius = radius.clamp(LEAST_HALF_SIZE, half_height);
        let center = Pose::from_translation(Vector::Y * (feet + GAP + half_height));
        (height <= FURTHEST).then(|| (center, SharedShape::capsule_y(half_height - radius, radius)))
    }

    /// Returns whether the character ends on the ground.
    pub fn move_character(&mut self, object: Object, offset: Vec3) -> Result<bool> {
        let (node, noun) = (object.key.row(), object.kind.name());
        ensure!(
            self.bodies.kind(node) == Some(BodyKind::Character),
            "only a character can move in this way; give this {noun} body = \"character\""
        );
        ensure!(
            offset.length() <= 1000.0,
            "a character moves at most 1000 m at once; assign its position to go further"
        );
        Ok(self.with_simulation(|scene, simulation| {
            // It turns a push's distance into a speed, and so must not be 0 in a pause.
            let seconds = scene.step_seconds.max(1.0 / 240.0) as f32;
            let walked =
                simulation.walk(node, scene.bodies.state(node), to_rapier(offset), seconds);
            let Some((went, has_pushed)) = walked.filter(|walked| walked.0.is_finite()) else {
                return false;
            };
            let body = &simulation.bodies[&node];
            scene.put_in_world(node, body.placement.position + from_rapier(went));
            if has_pushed {
                scene.note_all_velocities(simulation);
            }
            body.foothold.is_some()
        }))
    }
}
