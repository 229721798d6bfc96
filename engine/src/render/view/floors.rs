//! Finds the floors that need not cast shadows. A floor would fill every map, and spread the maps over all of itself.

use glam::Vec3;

use super::batches::{Batcher, cull};
use super::camera::Camera;
use crate::bounds::Aabb;

/// Whether a draw is an opaque rectangle that hides from the camera all that it could shade. The bounds of
/// whatever stands on a floor often reach a little below it.
pub fn hides_its_shadow(batcher: &Batcher, camera: &Camera, direction: Vec3, draw: usize) -> bool {
    let (scene, mesh, key) = (batcher.scene, batcher.mesh(draw), batcher.key(draw));
    let (corners, own) = (&mesh.geometry.positions, mesh.bounds);
    let is_corner = |corner: &Vec3| corner.x.abs() == own.max.x && corner.z.abs() == own.max.z;
    let is_rectangle = mesh.geometry.triangles.len() == 2
        && corners.len() == 4
        && own.half_size().y == 0.0
        && corners.iter().all(is_corner)
        && mesh.geometry.vertices[0].normal.y > 0.0;
    let is_plain = key.is_rigid(batcher.material_key(key)) && batcher.draw_state(draw).is_opaque();
    if !is_rectangle || !is_plain {
        return false;
    }
    let to_world = scene.draw_transform(draw);
    let into_floor = to_world.inverse();
    let is_hidden = |corner: Vec3| {
        let point = corner - Vec3::Y * own.max.y;
        let ray =
            into_floor.transform_vector3(camera.line_of_sight(to_world.transform_point3(corner)));
        let crossing = point - ray * (point.y / ray.y);
        ray.y < 0.0 && crossing.x.abs() < own.max.x && crossing.z.abs() < own.max.z
    };
    let hides_part_below = |other: usize| {
        let bounds = scene.draws.bounds[other].transformed(&into_floor);
        let below = Aabb { max: bounds.max.with_y(bounds.max.y.min(own.max.y)), ..bounds };
        other == draw || bounds.min.y >= own.max.y || below.corners().into_iter().all(is_hidden)
    };
    into_floor.transform_point3(camera.eye).y > own.max.y
        && into_floor.transform_vector3(direction).y < 0.0
        && cull(scene, camera.frustum()).all(hides_part_below)
}
