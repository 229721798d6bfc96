//! One move of a character's capsule. Rapier's controller slides it along walls. Steps are taken
//! here, by lifting the capsule and setting it down again, because rapier's own depend on the speed
//! and its capsule catches on a level floor.

use rapier3d::control::{CharacterCollision, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Capsule, ColliderHandle, Pose, QueryPipeline, Ray, Vector};

/// The gap that a character keeps from everything, in metres. Its capsule ends this far above its feet.
pub const GAP: f32 = 0.01;
/// A lift that clears the floor and nothing more.
const HOVER: f32 = 2.0 * GAP;

/// What a character stands on.
#[derive(Clone, Copy)]
pub struct Ground {
    pub collider: ColliderHandle,
    /// Where the capsule rests on it, in the world.
    pub point: Vector,
}

/// What a capsule meets as it sinks by `drop`.
struct Landing {
    drop: f32,
    ground: Ground,
    is_walkable: bool,
    /// The level part of the normal, one unit long unless it is zero.
    outwards: Vector,
}

#[derive(Clone)]
pub struct Walk<'a> {
    pub queries: QueryPipeline<'a>,
    pub is_prop: &'a dyn Fn(ColliderHandle) -> bool,
    pub capsule: Capsule,
    pub step_height: f32,
    /// In radians.
    pub max_slope: f32,
    pub center: Vector,
    pub ground: Option<Ground>,
    /// The props that it has run into.
    pub pushes: Vec<CharacterCollision>,
}

impl Walk<'_> {
    pub fn go(&mut self, offset: Vector) {
        // A move of nothing takes the capsule out of whatever has run into it.
        self.slide(Vector::ZERO);
        if let Some(ground) = self.ground.take().filter(|_| offset.y <= 0.0) {
            let stride = |across, lift| self.clone().stride(ground, across, lift);
            let across = offset.with_y(0.0);
            // What is too steep or too high to stand on is a wall, and the walk goes along it.
            let along = |wall: Vector| across - wall * across.dot(wall).min(0.0);
            let done = stride(across, self.step_height.max(HOVER))
                .or_else(|_| stride(across, HOVER))
                .or_else(|wall| stride(along(wall), HOVER));
            if let Ok(done) = done {
                *self = done;
                return;
            }
        }
        self.slide(offset);
        if offset.y <= 0.0 {
            match self.below(HOVER) {
                Some(Landing { drop, ground, is_walkable: true, .. }) => {
                    (self.center.y, self.ground) = (self.center.y - drop, Some(ground))
                }
                // At the foot of a steep slope, the capsule touches that before the floor.
                _ => self.ground = self.underfoot(),
            }
        }
    }

    pub fn slide(&mut self, offset: Vector) {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(GAP),
            snap_to_ground: None,
            max_slope_climb_angle: self.max_slope,
            min_slope_slide_angle: self.max_slope,
            ..Default::default()
        };
        let pose = Pose::from_translation(self.center);
        let note =
            |met: CharacterCollision| self.pushes.extend((self.is_prop)(met.handle).then_some(met));
        // The time is only for the speed of moving bodies, which the queries hide.
        self.center += controller
            .move_shape(0.0, &self.queries, &self.capsule, &pose, offset, note)
            .translation;
    }

    fn is_walkable(&self, normal: Vector) -> bool {
        normal.y >= self.max_slope.cos() - 1e-3
    }

    fn underfoot(&self) -> Option<Ground> {
        let ray = Ray::new(self.center, -Vector::Y);
        let reach = self.capsule.half_height() + self.capsule.radius + HOVER;
        let (collider, hit) = self.queries.cast_ray_and_get_normal(&ray, reach, true)?;
        self.is_walkable(hit.normal)
            .then(|| Ground { collider, point: ray.point_at(hit.time_of_impact) })
    }

    /// Goes up, across and down. If that ends on nothing that may be stepped onto, the error is
    /// the level direction away from it, or zero for a drop or a prop.
    fn stride(mut self, from: Ground, across: Vector, lift: f32) -> Result<Self, Vector> {
        let (pose, options) = (
            Pose::from_translation(self.center),
            ShapeCastOptions::with_max_time_of_impact(lift + GAP),
        );
        let ceiling = self.queries.cast_shape(&pose, Vector::Y, &self.capsule, options);
        let lift = ceiling.map_or(lift, |(_, hit)| (hit.time_of_impact - GAP).max(0.0));
        self.center.y += lift;
        self.slide(across);
        let Landing { drop, ground, is_walkable, outwards } =
            self.below(lift + self.step_height.max(HOVER)).ok_or(Vector::ZERO)?;
        let rise = ground.point.y - from.point.y;
        // A prop in the way is pushed, not climbed.
        let climbs_prop =
            (self.is_prop)(ground.collider) && ground.collider != from.collider && rise > HOVER;
        let wall = if climbs_prop { Vector::ZERO } else { outwards };
        (self.center.y, self.ground) = (self.center.y - drop, Some(ground));
        (is_walkable && rise <= self.step_height + GAP && !climbs_prop).then_some(self).ok_or(wall)
    }

    fn below(&self, reach: f32) -> Option<Landing> {
        let (pose, options) = (
            Pose::from_translation(self.center),
            ShapeCastOptions::with_max_time_of_impact(reach + GAP),
        );
        let (collider, hit) = self.queries.cast_shape(&pose, -Vector::Y, &self.capsule, options)?;
        // A stair's edge is steep where the capsule rests on it, so a ray finds the tread just beyond.
        let outwards = hit.normal1.with_y(0.0).normalize_or_zero();
        let probe = Ray::new(hit.witness1 + HOVER * (2.0 * Vector::Y - outwards), -Vector::Y);
        let own = &self.queries.colliders[collider];
        let face = own.shape().cast_ray_and_get_normal(own.position(), &probe, 4.0 * HOVER, true);
        let (mut drop, mut point) = (hit.time_of_impact, hit.witness1);
        // A shape cast is millimetres off on a large face, which would shake the camera. The ray is exact.
        if let Some(face) =
            face.filter(|face| face.normal.dot(hit.normal1) > 0.999 && face.normal.y > 0.1)
        {
            let lowest = self.center
                - Vector::Y * self.capsule.half_height()
                - face.normal * self.capsule.radius;
            drop = (lowest - probe.point_at(face.time_of_impact)).dot(face.normal) / face.normal.y;
            point = lowest - Vector::Y * drop;
        }
        let mut normals = face.map(|face| face.normal).into_iter().chain([hit.normal1]);
        let is_walkable = normals.any(|normal| self.is_walkable(normal));
        Some(Landing {
            drop: drop - GAP,
            ground: Ground { collider, point },
            is_walkable,
            outwards,
        })
    }
}
