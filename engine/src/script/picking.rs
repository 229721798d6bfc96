//! What is under a point of the picture. Triangles are tested on the CPU, and a surface that
//! shaders shape is left to a [`ShaderPicker`].

use std::sync::Arc;

use glam::Vec2;

use super::World;
use crate::diagnostic::Result;
use crate::scene::{Hit, Scene, SurfacePoint, Viewpoint};

/// A point of a camera's picture. `place` runs from 0 at the top left to 1 at the bottom right.
#[derive(Clone, Copy)]
pub struct PickRequest {
    pub view: Viewpoint,
    pub aspect: f32,
    pub place: Vec2,
}

/// Runs the shaders of one scene's draws, to find the nearest of them at a point.
pub trait ShaderPicker: Send {
    fn pick(
        &mut self,
        scene: &Scene,
        request: PickRequest,
        draws: &[usize],
    ) -> Result<Option<SurfacePoint>>;
}

pub type NewShaderPicker = Arc<dyn Fn() -> Box<dyn ShaderPicker> + Send + Sync>;

impl World {
    pub fn pick(&mut self, request: PickRequest) -> Result<Option<Hit>> {
        self.scene.update_transforms();
        let (scene, ray) = (&self.scene, request.view.ray_through(request.place, request.aspect));
        let (shaded, mut plain): (Vec<_>, Vec<_>) = (scene.draws_along(&ray).into_iter())
            .partition(|&(_, draw)| self.picker.is_some() && scene.is_shaped_by_shaders(draw));
        plain.retain(|&(_, draw)| !scene.draws.geometry_key[draw].is_instanced);
        let mut nearest = scene.cast_ray(&request.view, &ray, &plain);
        let limit = nearest.map_or(f32::INFINITY, |point| point.distance);
        let shaded = Vec::from_iter(shaded.iter().filter(|one| one.0 <= limit).map(|one| one.1));
        if let Some(picker) = self.picker.as_mut().filter(|_| !shaded.is_empty()) {
            let met = picker.pick(scene, request, &shaded)?;
            nearest = met.filter(|met| met.distance < limit).or(nearest);
        }
        Ok(nearest.map(|point| scene.hit(&ray, point)))
    }
}
