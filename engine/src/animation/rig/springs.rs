//! Hair and cloth: chains of bones that swing, in ticks of one fixed length.

use glam::{Affine3A, Quat, Vec3};

use crate::animation::Pose;
use crate::asset::Model;
use crate::asset::model::rig::{Spring, SpringColliderShape};

/// Drag acts on each tick, so this is part of how an avatar looks.
pub const TICKS_PER_SECOND: f64 = 60.0;

#[derive(Clone, Default)]
pub struct Swing {
    /// For each spring: its tail now and a tick ago, in the world or in its centre's space.
    tails: Vec<[Vec3; 2]>,
    /// For each spring: its node's rotation now and a tick ago.
    pub rotations: Vec<[Quat; 2]>,
    /// `worlds` and `colliders` are kept for their capacity.
    worlds: Vec<Affine3A>,
    colliders: Vec<SpringColliderShape>,
}

/// How much a transform scales lengths, on average.
pub fn scale_of(transform: &Affine3A) -> f32 {
    transform.matrix3.determinant().abs().cbrt()
}

impl SpringColliderShape {
    fn transformed(self, by: &Affine3A) -> Self {
        match self {
            Self::Capsule { ends, radius, keeps_inside } => Self::Capsule {
                ends: ends.map(|end| by.transform_point3(end)),
                radius: radius * scale_of(by),
                keeps_inside,
            },
            Self::Plane { point, normal } => Self::Plane {
                point: by.transform_point3(point),
                normal: (by.matrix3.inverse().transpose() * normal).normalize_or_zero(),
            },
        }
    }

    /// The nearest place where a sphere may be, unless it may stay where it is.
    fn push_out(self, center: Vec3, own_radius: f32) -> Option<Vec3> {
        match self {
            Self::Capsule { ends: [start, end], radius, keeps_inside } => {
                let along =
                    (center - start).dot(end - start) / (end - start).length_squared().max(1e-20);
                let nearest = start.lerp(end, along.clamp(0.0, 1.0));
                let limit =
                    if keeps_inside { (radius - own_radius).max(0.0) } else { radius + own_radius };
                ((center.distance_squared(nearest) < limit * limit) != keeps_inside)
                    .then(|| nearest + limit * (center - nearest).normalize_or_zero())
            }
            Self::Plane { point, normal } => {
                let depth = own_radius - (center - point).dot(normal);
                (depth > 0.0).then(|| center + depth * normal)
            }
        }
    }
}

impl Swing {
    /// The next tick starts from the pose, with nothing moving.
    pub fn stop(&mut self) {
        self.tails.clear();
        self.rotations.clear();
    }

    /// Takes the tails along with a model that has jumped.
    pub fn carry(&mut self, model: &Model, jump: Affine3A) {
        let free =
            self.tails.iter_mut().zip(&model.rig.springs).filter(|one| one.1.center.is_none());
        free.for_each(|(tails, _)| *tails = tails.map(|tail| jump.transform_point3(tail)));
    }

    /// `root` places the model in the world.
    pub fn tick(&mut self, model: &Model, pose: &Pose, root: Affine3A) {
        self.worlds.clear();
        for (node, local) in model.nodes.iter().zip(&pose.nodes) {
            self.worlds
                .push(node.parent.map_or(root, |parent| self.worlds[parent]) * local.matrix());
        }
        self.colliders.clear();
        self.colliders.extend(
            model.rig.colliders.iter().map(|one| one.shape.transformed(&self.worlds[one.node])),
        );
        let mut springs = model.rig.springs.iter().enumerate().peekable();
        for (node, local) in pose.nodes.iter().enumerate() {
            let parent = model.nodes[node].parent.map_or(root, |parent| self.worlds[parent]);
            self.worlds[node] = parent * local.matrix();
            if let Some((index, spring)) = springs.next_if(|spring| spring.1.node == node) {
                let rotation = (local.rotation
                    * self.swing(index, spring, local.scale, scale_of(&root)))
                .normalize();
                self.worlds[node] = parent
                    * Affine3A::from_scale_rotation_translation(
                        local.scale,
                        rotation,
                        local.position,
                    );
                match self.rotations.get_mut(index) {
                    Some(history) => *history = [rotation, history[0]],
                    None => self.rotations.push([rotation; 2]),
                }
            }
        }
    }

    /// Moves one tail, and gives the turn of its node that follows. Forces and radii grow with
    /// the model's `size`, so that a giant's hair moves as a doll's does.
    fn swing(&mut self, index: usize, spring: &Spring, own_scale: Vec3, size: f32) -> Quat {
        let world = self.worlds[spring.node];
        let (head, at_rest) = (Vec3::from(world.translation), world.transform_vector3(spring.tail));
        let at_length = |point: Vec3| head + at_rest.length() * (point - head).normalize_or_zero();
        let center = spring.center.map(|node| self.worlds[node]);
        let stored =
            |point: Vec3| center.map_or(point, |center| center.inverse().transform_point3(point));
        if index == self.tails.len() {
            self.tails.push([stored(head + at_rest); 2]);
        }
        let [now, before] = self.tails[index]
            .map(|tail| center.map_or(tail, |center| center.transform_point3(tail)));
        let force = size * (spring.stiffness * at_rest.normalize_or_zero() + spring.gravity);
        let mut next =
            at_length(now + (1.0 - spring.drag) * (now - before) + force / TICKS_PER_SECOND as f32);
        for &collider in spring.colliders.iter() {
            next = self.colliders[collider]
                .push_out(next, size * spring.radius)
                .map_or(next, at_length);
        }
        let direction = (own_scale * world.inverse().transform_point3(next)).try_normalize();
        match (own_scale * spring.tail).try_normalize().zip(direction) {
            Some((from, to)) => {
                self.tails[index] = [stored(next), self.tails[index][0]];
                Quat::from_rotation_arc(from, to)
            }
            // Scaled to nothing, it starts again from rest.
            None => {
                self.tails[index] = [stored(head + at_rest); 2];
                Quat::IDENTITY
            }
        }
    }
}
