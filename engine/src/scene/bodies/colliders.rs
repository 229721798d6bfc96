//! The shapes that an object's meshes collide as.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::{Mat3, Vec3};
use rapier3d::prelude::{Pose, Shape, SharedShape, TriMeshFlags};

use super::placement::Placement;
use super::{FURTHEST, to_rapier};
use crate::bounds::Aabb;
use crate::scene::hierarchy::nodes::NONE;
use crate::scene::{Kind, Scene};

/// In metres. A solid that is thinner has no usable mass or normals.
pub const LEAST_HALF_SIZE: f32 = 0.002;
/// A hull keeps the furthest vertex in each of this many directions.
const HULL_DIRECTIONS: usize = 256;

/// One draw of a body, placed in the body's own space.
#[derive(Clone, Copy, PartialEq)]
pub struct Part {
    draw: usize,
    mesh: u64,
    pub placement: Placement,
}

impl Part {
    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.draw, self.mesh, self.placement.stretch)
            == (other.draw, other.mesh, other.placement.stretch)
    }
}

/// A mesh, the bits of its stretch, and whether the shape is its hull.
type ShapeKey = (u64, [u32; 9], bool);

/// Lets the copies of a mesh share a shape, and holds none alive.
#[derive(Default)]
pub struct ShapeCache(HashMap<ShapeKey, Weak<dyn Shape>>);

impl ShapeCache {
    fn get(&mut self, key: ShapeKey, make: impl FnOnce() -> SharedShape) -> SharedShape {
        if let Some(shape) = self.0.get(&key).and_then(Weak::upgrade) {
            return SharedShape(shape);
        }
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, shape| shape.strong_count() > 0);
        }
        let shape = make();
        self.0.insert(key, Arc::downgrade(&shape.0));
        shape
    }
}

impl Scene {
    /// A shape's own draw, a model's own draws, or all those under a group. Children that are hidden,
    /// have copies or have bodies of their own are left out.
    pub(super) fn parts(&self, root: usize, placement: Placement) -> Vec<Part> {
        let (mut parts, mut pending) = (Vec::new(), vec![(root, placement.unposed())]);
        let is_part = |&child: &usize| {
            let owner = self.models.find(self.nodes.owner[child]);
            let belongs = match self.nodes.kind[root] {
                Kind::Model => owner == Some(self.nodes.part[root] as usize),
                kind => kind == Kind::Group,
            };
            belongs && self.nodes.visible[child] && self.bodies.kind(child).is_none()
        };
        while let Some((node, own)) = pending.pop() {
            for draw in self.draws_of(node).filter(|_| self.nodes.instanced_by[node] == NONE) {
                let stretch = own.stretch * Mat3::from_diagonal(self.draws.size[draw]);
                let mesh = self.draws.mesh[draw].as_ref().filter(|_| stretch != Mat3::ZERO);
                let placement = Placement { stretch, ..own };
                parts.extend(mesh.map(|mesh| Part { draw, mesh: mesh.id, placement }));
            }
            let children = self.nodes.children(node).filter(is_part);
            pending.extend(children.map(|child| (child, own.child(self.nodes.transform(child)))));
        }
        parts
    }

    /// A part's vertices as they are posed now, with its stretch.
    fn vertices_of(&self, part: &Part) -> Vec<Vec3> {
        let plain = || {
            Vec::from_iter(
                self.draws.mesh[part.draw]
                    .iter()
                    .flat_map(|mesh| mesh.geometry.positions.iter().copied()),
            )
        };
        let mut points = self.deformation(part.draw).map_or_else(plain, |posed| posed.vertices().0);
        points.iter_mut().for_each(|point| *point = part.placement.stretch * *point);
        points
    }

    /// The box around some parts, in their body's space.
    pub(super) fn bounds_of_parts(&self, parts: &[Part]) -> Aabb {
        Aabb::around(parts.iter().flat_map(|part| {
            let Placement { position, rotation, .. } = part.placement;
            self.vertices_of(part).into_iter().map(move |point| position + rotation * point)
        }))
    }

    /// Whether every part is small enough to collide.
    pub(super) fn can_collide(&self, parts: &[Part]) -> bool {
        let is_near = |point: Vec3| point.length() <= FURTHEST;
        parts.iter().all(|part| {
            let corners =
                || self.draws.mesh[part.draw].iter().flat_map(|mesh| mesh.bounds.corners());
            part.placement.is_in_range()
                && match self.deformation(part.draw) {
                    Some(_) => self.vertices_of(part).into_iter().all(is_near),
                    None => corners().all(|corner| is_near(part.placement.stretch * corner)),
                }
        })
    }

    /// The exact solid where there is one. Any other mesh gives its triangles, or their hull if the
    /// shape must have an inside.
    pub(super) fn shape_of(
        &self,
        part: &Part,
        is_convex: bool,
        cache: &mut ShapeCache,
    ) -> SharedShape {
        let make = || {
            let (points, mesh) = (self.vertices_of(part), self.draws.mesh[part.draw].as_ref());
            let made = match mesh {
                Some(mesh) if !is_convex => triangles(&points, &mesh.geometry.triangles),
                _ => hull(&points),
            };
            made.unwrap_or_else(|| slab(Aabb::around(points)))
        };
        let key = (part.mesh, part.placement.stretch.to_cols_array().map(f32::to_bits), is_convex);
        self.solid(part).unwrap_or_else(|| match self.deformation(part.draw) {
            Some(_) => make(),
            None => cache.get(key, make),
        })
    }

    fn solid(&self, part: &Part) -> Option<SharedShape> {
        let (node, stretch) = (self.draws.node[part.draw] as usize, part.placement.stretch);
        let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
        if stretch != Mat3::from_diagonal(scale) {
            return None;
        }
        let (scale, row) = (scale.abs(), self.nodes.part[node] as usize);
        let [is_round, is_even] = [scale.x == scale.z, scale == Vec3::splat(scale.x)];
        let (half, radius) =
            ((scale / 2.0).max(Vec3::splat(LEAST_HALF_SIZE)), scale.x.max(LEAST_HALF_SIZE));
        let is_smooth = || self.shapes.segments[row] >= 12;
        Some(match self.nodes.kind[node] {
            Kind::Box => SharedShape::cuboid(half.x, half.y, half.z),
            Kind::Sphere if is_even && is_smooth() => SharedShape::ball(radius),
            Kind::Cylinder if is_round && is_smooth() && self.shapes.top_radius[row].is_none() => {
                SharedShape::cylinder(half.y, radius)
            }
            Kind::Capsule if is_even && is_smooth() => {
                let top = self.draws.mesh[part.draw].as_ref()?.bounds.max.y * scale.y;
                SharedShape::capsule_y((top - radius).max(0.0), radius)
            }
            _ => return None,
        })
    }
}

fn triangles(points: &[Vec3], triangles: &[[u32; 3]]) -> Option<SharedShape> {
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
    let has_area = |triangle: &&[u32; 3]| {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        (b - a).cross(c - a).length_squared() > 1e-18
    };
    let kept = triangles.iter().filter(has_area).copied().collect();
    SharedShape::trimesh_with_flags(points.iter().copied().map(to_rapier).collect(), kept, flags)
        .ok()
}

/// None for points that enclose next to nothing.
fn hull(points: &[Vec3]) -> Option<SharedShape> {
    let half_size = Vec3::from(Aabb::around(points.iter().copied()).half_size());
    if half_size.min_element() < LEAST_HALF_SIZE.max(1e-4 * half_size.max_element()) {
        return None;
    }
    // A Fibonacci spiral over the sphere, fitted to the points' proportions.
    let furthest = |index: usize| {
        let y = 1.0 - (2 * index + 1) as f32 / HULL_DIRECTIONS as f32;
        let (sin, cos) = (2.399_963 * index as f32).sin_cos();
        let direction = (Vec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt()).with_y(y) / half_size;
        (0..points.len())
            .max_by(|&a, &b| points[a].dot(direction).total_cmp(&points[b].dot(direction)))
    };
    let kept = std::collections::BTreeSet::from_iter((0..HULL_DIRECTIONS).filter_map(furthest));
    let hull =
        SharedShape::convex_hull(&Vec::from_iter(kept.iter().map(|&one| to_rapier(points[one]))));
    hull.filter(|hull| hull.mass_properties(1.0).mass() > LEAST_HALF_SIZE.powi(3))
}

fn slab(bounds: Aabb) -> SharedShape {
    let half = bounds.half_size().max(Vec3::splat(LEAST_HALF_SIZE).into());
    let center = Pose::from_translation(to_rapier(bounds.center().into()));
    SharedShape::compound(vec![(center, SharedShape::cuboid(half.x, half.y, half.z))])
}
