//! What a ray meets.

use std::ops::Range;

use glam::{Mat3A, Vec2, Vec3, Vec3A};

use crate::asset::{AlphaMode, Map, Material, Vertex};
use crate::bounds::Aabb;
use crate::scene::{Deformation, Kind, Object, Scene, Viewpoint};

/// The tolerance as a fraction of a triangle, so that no ray slips between two that share an edge.
const EDGE_SLACK: f32 = 1e-5;
/// A ray passes through texels that cover less than this. `geometry/pick.frag` has the same.
const LEAST_COVERAGE: f32 = 0.5;

pub struct Ray {
    pub origin: Vec3A,
    pub direction: Vec3A,
    /// The part of the ray that counts, in lengths of `direction`.
    pub reach: Range<f32>,
    /// A bit for each layer that it can meet.
    pub layers: u32,
}

/// Where a ray meets a draw, with the rows of the draw's node and material.
#[derive(Clone, Copy)]
pub struct SurfacePoint {
    pub distance: f32,
    pub normal: Vec3,
    pub node: usize,
    pub material: usize,
    /// The node of the joint that has the most weight there.
    pub joint: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Hit {
    /// A shape or a model.
    pub object: Object,
    /// The model's node, or the shape again.
    pub node: Object,
    /// The joint that moves the point most, or else `node`.
    pub mover: Object,
    pub material: Object,
    pub point: Vec3,
    /// Smooth where the mesh is, and on the ray's side of the surface.
    pub normal: Vec3,
}

impl Ray {
    /// The distance at which the ray enters a box, if it does.
    fn entry(&self, bounds: Aabb) -> Option<f32> {
        // The margin gives a flat box some depth, and keeps 0 / 0 out.
        let margin = 1e-4 * (1.0 + (bounds.max - self.origin).abs().max_element());
        let [low, high] = [bounds.min - margin, bounds.max + margin]
            .map(|corner| (corner - self.origin) / self.direction);
        let entry = low.min(high).max_element().max(self.reach.start);
        (entry <= low.max(high).min_element()).then_some(entry)
    }

    /// The distance, each corner's weight, and whether the corners run anticlockwise from here.
    fn crossing(&self, [a, b, c]: [Vec3A; 3]) -> Option<(f32, Vec3, bool)> {
        let (side, other_side, from_corner) = (b - a, c - a, self.origin - a);
        let (across, up) = (self.direction.cross(other_side), from_corner.cross(side));
        let area = side.dot(across);
        let (u, v) = (from_corner.dot(across) / area, self.direction.dot(up) / area);
        let (weights, distance) = (Vec3::new(1.0 - u - v, u, v), other_side.dot(up) / area);
        let is_inside = weights.cmpge(Vec3::splat(-EDGE_SLACK)).all();
        (is_inside && self.reach.contains(&distance)).then_some((distance, weights, area > 0.0))
    }
}

impl Scene {
    /// The draws whose bounds a ray enters, from near to far, with the distance at which it does.
    pub fn draws_along(&self, ray: &Ray) -> Vec<(f32, usize)> {
        let shown = self.draws.bounds.iter().enumerate().filter(|&(draw, bounds)| {
            !bounds.is_empty() && self.is_in_layers(draw, ray.layers) && self.is_pickable(draw)
        });
        let mut draws: Vec<(f32, usize)> =
            shown.filter_map(|(draw, &bounds)| Some((ray.entry(bounds)?, draw))).collect();
        draws.sort_by(|a, b| a.0.total_cmp(&b.0));
        draws
    }

    fn is_pickable(&self, draw: usize) -> bool {
        let material = self.draw_material(draw);
        // Only the frames that were drawn know where a kept buffer has moved its copies to.
        let records =
            self.draws.geometry_key[draw].is_instanced.then(|| self.copies(draw)?.records);
        self.materials.material[material].opacity > 0.0
            && self.material_model(material).is_none_or(|model| self.models.opacity[model] > 0.0)
            && records.flatten().is_none_or(|(buffer, _)| !self.buffers.fields[buffer.row()].keep)
    }

    /// Whether only its shaders can tell where a draw's surface is.
    pub fn is_shaped_by_shaders(&self, draw: usize) -> bool {
        let row = self.draw_material(draw);
        let material = &self.materials.material[row];
        let has_moving_holes = material.transparency().is_some()
            && (material.uv_scroll != Vec2::ZERO
                || material.uv_spin != 0.0
                || material.map(Map::Base).is_some_and(|base| base.image.buffer.is_some()));
        self.materials.shader[row].file.is_some()
            || self.draws.geometry_key[draw].is_instanced
            || has_moving_holes
    }

    /// The nearest point on the triangles of some of [`Self::draws_along`], as `view` shows them.
    pub fn cast_ray(
        &self,
        view: &Viewpoint,
        ray: &Ray,
        draws: &[(f32, usize)],
    ) -> Option<SurfacePoint> {
        let mut nearest = None::<SurfacePoint>;
        for &(entry, draw) in draws {
            let distance = nearest.map_or(ray.reach.end, |point| point.distance);
            if entry > distance {
                break;
            }
            let met = self.intersect(view, ray, draw).filter(|met| met.distance < distance);
            nearest = met.or(nearest);
        }
        nearest
    }

    pub fn hit(&self, ray: &Ray, met: SurfacePoint) -> Hit {
        // Of the nodes that have meshes, only a model's are groups.
        let owner = std::iter::successors(Some(met.node), |&node| self.nodes.parent(node))
            .find(|&owner| self.nodes.kind[owner] != Kind::Group);
        Hit {
            object: self.object_at(owner.unwrap_or(met.node)),
            node: self.object_at(met.node),
            mover: self.object_at(met.joint.unwrap_or(met.node)),
            material: Object { kind: Kind::Material, key: self.materials.whole(met.material).0 },
            point: (ray.origin + ray.direction * met.distance).into(),
            normal: met.normal,
        }
    }

    fn intersect(&self, view: &Viewpoint, ray: &Ray, draw: usize) -> Option<SurfacePoint> {
        let material = &self.materials.material[self.draw_material(draw)];
        let (geometry, world) =
            (&self.draws.mesh[draw].as_ref()?.geometry, self.draw_transform(draw));
        let is_mirrored = world.matrix3.determinant() < 0.0;
        // In the world, because a mesh that is scaled flat has no inverse transform.
        let (deformation, flattening) = (self.deformation(draw), self.flattening(draw));
        let posed = deformation.as_ref().map(Deformation::vertices);
        let positions = posed.as_ref().map_or(&geometry.positions, |posed| &posed.0);
        let placed = |index: u32| {
            let point = world.transform_point3(positions[index as usize]);
            let flattened =
                |(pivot, amount): (Vec3A, _)| view.flattened(point, pivot.into(), amount);
            Vec3A::from(flattening.map_or(point, flattened))
        };
        let crossings = geometry.triangles.iter().filter_map(|triangle| {
            let (distance, weights, is_anticlockwise) = ray.crossing(triangle.map(placed))?;
            let corners = triangle.map(|index| &geometry.vertices[index as usize]);
            let is_seen = (is_anticlockwise != is_mirrored || material.double_sided)
                && coverage(material, corners, weights) >= LEAST_COVERAGE;
            is_seen.then_some((distance, weights, is_anticlockwise, triangle))
        });
        let (distance, weights, is_anticlockwise, triangle) =
            crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let [a, b, c] = triangle.map(|index| {
            posed
                .as_ref()
                .map_or(geometry.vertices[index as usize].normal, |posed| posed.1[index as usize])
        });
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = world.matrix3;
        // Cofactors turn a normal as the corners' cross product turns, mirrored or not.
        let normal = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
            * (a * weights.x + b * weights.y + c * weights.z);
        let towards_ray = if is_anticlockwise { normal } else { -normal };
        Some(SurfacePoint {
            distance,
            normal: towards_ray.normalize_or((-ray.direction.normalize()).into()),
            node: self.draws.node[draw] as usize,
            material: self.draw_material(draw),
            joint: deformation.and_then(|one| one.main_joint(triangle[weights.max_position()])),
        })
    }
}

/// How much of a point the surface covers before its opacity, as `material/surface.glsl` has it.
fn coverage(material: &Material, corners: [&Vertex; 3], weights: Vec3) -> f32 {
    let mixed = |value: &dyn Fn(&Vertex) -> f32| Vec3::from(corners.map(value)).dot(weights);
    let texel = material.map(Map::Base).map_or(1.0, |base| {
        let uv = [0, 1].map(|axis| mixed(&|vertex| vertex.uvs[base.uv_set as usize][axis]));
        base.alpha_at(uv.into())
    });
    let alpha = texel * if material.vertex_colors { mixed(&|vertex| vertex.color[3]) } else { 1.0 };
    match material.alpha_mode {
        AlphaMode::Opaque => 1.0,
        AlphaMode::Mask => f32::from(alpha >= material.alpha_cutoff),
        AlphaMode::Blend => alpha * material.alpha_scale,
    }
}
