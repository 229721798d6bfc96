//! All that a shot sees, worked out on the CPU: its own sight, its reflections, shadows and tiles.

use glam::Vec3;

use super::batches::{Batch, Batcher};
use super::camera::Camera;
use super::reflectors::Reflectors;
use super::shadow_maps::ShadowMaps;
use super::tiles::{MAX_TRACED_TILE, Tile, tiles};
use super::{Reflection, ViewData};
use crate::diagnostic::{Result, ensure, warn_once};
use crate::render::gpu_scene::meshes::Instance;
use crate::render::material::table::MaterialTable;
use crate::render::{DebugView, RayParts, Shot, frame};
use crate::scene::Scene;
use crate::stopwatch::Spans;

pub struct PreparedFrame<'a> {
    pub view_data: ViewData<'a>,
    pub reflections: Vec<Reflection<ViewData<'a>>>,
    pub shadow_maps: ShadowMaps<'a>,
    pub tiles: Vec<Tile>,
}

impl<'a> PreparedFrame<'a> {
    /// Fills `instances` with those of all its batches.
    pub fn new(
        scene: &'a Scene,
        shot: &Shot,
        materials: &MaterialTable,
        instances: &mut Vec<Instance>,
        cpu: &mut Spans,
    ) -> Result<Self> {
        let camera = Camera::new(&shot.viewpoint, shot.size);
        let traces_optics = shot.rays.contains(RayParts::REFLECTIONS);
        let reflectors = &match traces_optics {
            true => Reflectors::default(),
            false => Reflectors::find(scene, &camera, materials),
        };
        instances.clear();
        let mut batcher = Batcher {
            scene,
            camera,
            materials,
            reflectors,
            refracts: shot.layer == DebugView::Final && !traces_optics,
            traces: !shot.rays.is_empty(),
            instances,
        };
        let mut reflections = Reflection::all(&mut batcher, &camera, cpu);
        let mut view_data = ViewData::new(&mut batcher, camera, |_| true, cpu);
        let receivers =
            [view_data.visible.lit_bounds, Reflection::receivers(&reflections, &camera)];
        let shadow_maps = cpu.time("lights", || match shot.rays.contains(RayParts::SHADOWS) {
            true => ShadowMaps::default(),
            false => ShadowMaps::fit(&mut batcher, &mut view_data.lights, &camera, receivers),
        });
        for face in reflections.iter_mut().flat_map(|reflection| &mut reflection.faces) {
            face.lights.borrow_shadows(&shadow_maps.for_reflections);
        }

        let margin = frame::tile_margin(&scene.settings, &materials.features, shot.size.y);
        // Glass may show any part of the picture.
        let has_glass = !view_data.visible.glass.is_empty();
        let tiles = tiles(shot, if has_glass { shot.size.max_element() } else { margin });
        ensure!(
            !shot.rays.intersects(RayParts::REFLECTIONS | RayParts::CAMERA)
                || tiles[0].drawn.size.element_product() <= MAX_TRACED_TILE.pow(2),
            "this picture is too large to trace, since its tiles need margins of {margin} pixels; \
             make it smaller, or lower `occlusion` to 0 or the widths of lines and rims"
        );
        let prepared = Self { view_data, reflections, shadow_maps, tiles };
        // Under rays, whatever glows is a light.
        if !shot.rays.contains(RayParts::INDIRECT) && prepared.is_in_the_dark(scene) {
            warn_once(
                "the scene has lit surfaces and no light, so they are black; add one, such as ink.sun {}",
            );
        }
        Ok(prepared)
    }

    fn is_in_the_dark(&self, scene: &Scene) -> bool {
        let soft = self.view_data.lighting(scene, self.tiles[0].drawn);
        !self.view_data.visible.lit_bounds.is_empty()
            && scene.lights.slots.count() == 0
            && soft.ambient + soft.sky_light + soft.ground_light == Vec3::ZERO
    }

    /// Between them they hold every mesh that the frame draws.
    pub fn batches(&self) -> impl Iterator<Item = &Batch<'a>> {
        let faces = self.reflections.iter().flat_map(|reflection| &reflection.faces);
        let views = faces.chain([&self.view_data]);
        let seen = views.flat_map(|one| one.visible.batches());
        let ShadowMaps { casters, glass, translucent, .. } = &self.shadow_maps;
        seen.chain([casters, glass, translucent].into_iter().flatten().flatten())
    }
}
