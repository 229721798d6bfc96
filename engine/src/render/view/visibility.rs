//! Contribution and occlusion culling. Both are conservative: they leave out only what no sample would show.

use glam::{Affine3A, Vec2, Vec3, Vec3A};

use super::Target;
use super::batches::Batcher;
use super::camera::Camera;
use crate::bounds::Aabb;
use crate::scene::Kind;

/// Only so many of the largest occluders are tried.
const MAX_OCCLUDERS: usize = 8;
/// The radius of the smallest occluder, over its distance.
const MIN_OCCLUDER_SIZE: f32 = 0.2;
/// In pixels: how far the rasteriser may move a vertex, and how far a sample's offset and that together may.
const SNAPPING: f32 = 1.0 / 16.0;
const SAMPLE_REACH: f32 = 1.0;

/// An opaque box or plane, in its own space.
struct Occluder {
    from_world: Affine3A,
    eye: Vec3A,
    bounds: Aabb,
}

impl Occluder {
    /// Whether the line of sight to a point enters the box before it. The points for which it does form a convex set.
    fn hides(&self, point: Vec3) -> bool {
        let ray = self.from_world.transform_point3a(point.into()) - self.eye;
        let [low, high] = [self.bounds.min, self.bounds.max].map(|side| (side - self.eye) / ray);
        let (entry, exit) = (low.min(high).max_element(), low.max(high).min_element());
        !low.is_nan() && !high.is_nan() && entry > 0.0 && entry <= exit && entry < 1.0
    }
}

pub struct Visibility<'a> {
    camera: &'a Camera,
    jitters: &'a [Vec2],
    occluders: Vec<Occluder>,
}

impl<'a> Visibility<'a> {
    /// None for a camera whose samples have different eyes, or which stands for all cameras.
    /// None too for a reflection, whose clip plane may cut an occluder away.
    pub fn new(
        batcher: &Batcher,
        camera: &'a Camera,
        target: &'a Target,
        in_view: &[usize],
    ) -> Option<Self> {
        (camera.culls && camera.aperture.radius == 0.0 && target.reflector.is_none()).then(|| {
            let found = in_view.iter().filter_map(|&draw| occluder(batcher, camera, draw));
            let mut found = Vec::from_iter(found);
            found.sort_by(|a, b| b.0.total_cmp(&a.0));
            let occluders = found.into_iter().take(MAX_OCCLUDERS).map(|one| one.1).collect();
            Self { camera, jitters: &target.jitters, occluders }
        })
    }

    pub fn may_show(&self, batcher: &Batcher, draw: usize) -> bool {
        let state = batcher.draw_state(draw);
        // Hidden hair still shades a face, and a flattened mesh leaves its bounds.
        if state.casts_on_face || batcher.scene.draws.geometry_key[draw].is_flattened {
            return true;
        }
        let bounds = batcher.bounds_with_hull(self.camera, draw);
        let radius = bounds.half_size().length();
        let distance = self.camera.view_space(bounds.center().into()).z;
        let pixel = self.camera.pixel_size_at(distance + radius);
        let is_tiny = radius < pixel && distance - radius > self.camera.near;
        let grown = bounds.grown(2.0 * SAMPLE_REACH * pixel);
        let hides = |occluder: &Occluder| {
            occluder.hides(grown.center().into())
                && grown.corners().into_iter().all(|corner| occluder.hides(corner))
        };
        (!is_tiny || self.covers_a_sample(bounds)) && !self.occluders.iter().any(hides)
    }

    fn covers_a_sample(&self, bounds: Aabb) -> bool {
        let project = |corner| {
            let point = self.camera.view_space(corner);
            point / self.camera.pixel_size_at(point.z)
        };
        let rect = Aabb::around(bounds.corners().map(project)).grown(SNAPPING);
        self.jitters.iter().any(|&jitter| {
            let offset = self.camera.size.as_vec2() / 2.0 + jitter - 0.5;
            (rect.min.truncate() + offset).ceil().cmple(rect.max.truncate() + offset).all()
        })
    }
}

/// A draw as an occluder, after its size in the picture.
fn occluder(batcher: &Batcher, camera: &Camera, draw: usize) -> Option<(f32, Occluder)> {
    let (scene, eye) = (batcher.scene, Vec3A::from(camera.eye));
    let bounds = scene.draws.bounds[draw];
    let size = bounds.half_size().length() / bounds.center().distance(eye);
    if size < MIN_OCCLUDER_SIZE || !camera.is_perspective() {
        return None;
    }
    let (state, key) = (batcher.draw_state(draw), batcher.key(draw));
    let from_world = scene.draw_transform(draw).inverse();
    let occluder = Occluder {
        from_world,
        eye: from_world.transform_point3a(eye),
        bounds: batcher.mesh(draw).bounds,
    };
    let faces_camera = match scene.nodes.kind[scene.draws.node[draw] as usize] {
        Kind::Box => true,
        Kind::Plane => occluder.eye.y > 0.0,
        _ => false,
    };
    let near_corner = camera.size.as_vec2() / 2.0 * camera.pixel_size_at(camera.near);
    let is_clipped =
        eye.clamp(bounds.min, bounds.max).distance(eye) <= near_corner.extend(camera.near).length();
    let is_solid = key.is_rigid(batcher.material_key(key)) && state.is_opaque() && !state.is_veil;
    (faces_camera && is_solid && !is_clipped).then_some((size, occluder))
}
