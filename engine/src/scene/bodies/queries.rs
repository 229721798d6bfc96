//! What a ray or a moving sphere meets, and what overlaps a volume.

use std::collections::BTreeSet;

use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{self as rapier, Ball, Collider, Pose, QueryFilter, SharedShape};

use super::walk::GAP;
use super::{Simulation, from_rapier, to_rapier};
use crate::diagnostic::{Result, ensure};
use crate::scene::{Object, Ray, Scene};

pub struct Cast {
    pub origin: Vec3,
    /// One unit long.
    pub direction: Vec3,
    pub distance: f32,
    /// 0 for a ray.
    pub radius: f32,
    /// These objects and their children are passed through.
    pub ignored: Vec<Object>,
}

pub struct CastHit {
    pub object: Object,
    pub point: Vec3,
    pub normal: Vec3,
    /// How far the ray, or the sphere's centre, went.
    pub distance: f32,
}

impl Simulation {
    /// The nodes of the bodies that come within `margin` of any of the shapes.
    fn touching(&self, shapes: &[(Pose, SharedShape)], margin: f32) -> BTreeSet<usize> {
        let (queries, mut nodes) = (self.world.query_pipeline(), BTreeSet::new());
        for (pose, shape) in shapes {
            for (_, other) in
                queries.intersect_aabb_conservative(shape.compute_aabb(pose).loosened(margin))
            {
                let contact =
                    query::contact(pose, &**shape, other.position(), other.shape(), margin);
                nodes.extend(contact.ok().flatten().map(|_| other.user_data as usize));
            }
        }
        nodes
    }
}

impl Scene {
    fn is_ignored(&self, cast: &Cast, node: usize) -> bool {
        self.nodes.ancestors(node).any(|one| cast.ignored.contains(&self.object_at(one)))
    }

    /// The first body in the way. One that the cast starts inside is met at once.
    pub fn cast_at_bodies(&mut self, cast: &Cast) -> Option<CastHit> {
        self.with_simulation(|scene, simulation| {
            let counts =
                |_, collider: &Collider| !scene.is_ignored(cast, collider.user_data as usize);
            let queries =
                simulation.world.query_pipeline_with_filter(QueryFilter::new().predicate(&counts));
            let ray = rapier::Ray::new(to_rapier(cast.origin), to_rapier(cast.direction));
            let (collider, distance, point, normal) = if cast.radius > 0.0 {
                let (start, ball) = (Pose::from_translation(ray.origin), Ball::new(cast.radius));
                let options = ShapeCastOptions::with_max_time_of_impact(cast.distance);
                let (collider, hit) = queries.cast_shape(&start, ray.dir, &ball, options)?;
                (collider, hit.time_of_impact, hit.witness1, hit.normal1)
            } else {
                let (collider, hit) = queries.cast_ray_and_get_normal(&ray, cast.distance, true)?;
                (collider, hit.time_of_impact, ray.point_at(hit.time_of_impact), hit.normal)
            };
            Some(CastHit {
                object: scene.object_at(simulation.world.colliders[collider].user_data as usize),
                point: from_rapier(point),
                normal: from_rapier(normal).normalize_or(-cast.direction),
                distance,
            })
        })
    }

    /// The first triangle that is drawn in a ray's way, as it is posed, whether or not it has a body.
    pub fn cast_at_meshes(&mut self, cast: &Cast) -> Option<CastHit> {
        self.update_transforms();
        let (origin, direction) = (cast.origin.into(), cast.direction.into());
        let ray = Ray { origin, direction, reach: 0.0..cast.distance, layers: u32::MAX };
        let mut draws = self.draws_along(&ray);
        draws.retain(|&(_, draw)| {
            !self.draws.geometry_key[draw].is_instanced
                && !self.is_ignored(cast, self.draws.node[draw] as usize)
        });
        let met = self.cast_ray(&self.viewpoint(), &ray, &draws)?;
        let hit = self.hit(&ray, met);
        Some(CastHit {
            object: hit.object,
            point: hit.point,
            normal: hit.normal,
            distance: met.distance,
        })
    }

    pub fn bodies_in_sphere(&mut self, center: Vec3, radius: f32) -> Vec<Object> {
        let sphere = [(Pose::from_translation(to_rapier(center)), SharedShape::ball(radius))];
        let nodes = self.with_simulation(|_, simulation| simulation.touching(&sphere, 0.0));
        nodes.into_iter().map(|node| self.object_at(node)).collect()
    }

    /// The other bodies that touch an object's own, or that reach inside an object which has none.
    pub fn bodies_touching(&mut self, object: Object) -> Result<Vec<Object>> {
        let node = object.key.row();
        let nodes = self.with_simulation(|scene, simulation| {
            if let Some(body) = simulation.bodies.get(&node) {
                let world = &simulation.world;
                let colliders = world.bodies[body.handle].colliders().iter().map(|&one| &world.colliders[one]);
                let shapes = Vec::from_iter(colliders.map(|one| (*one.position(), one.shared_shape().clone())));
                return Ok(simulation.touching(&shapes, 2.0 * GAP));
            }
            let placement = scene.placement(Some(node));
            let parts = scene.parts(node, placement);
            ensure!(
                placement.is_in_range() && scene.can_collide(&parts),
                "this {} reaches beyond 1,000 km, where nothing collides; make it smaller or nearer",
                object.kind.name()
            );
            let shapes = Vec::from_iter(parts.iter().map(|part| {
                (placement.pose() * part.placement.pose(), scene.shape_of(part, true, &mut simulation.shapes))
            }));
            Ok(simulation.touching(&shapes, 0.0))
        })?;
        Ok(nodes
            .into_iter()
            .filter(|&other| other != node)
            .map(|other| self.object_at(other))
            .collect())
    }
}
