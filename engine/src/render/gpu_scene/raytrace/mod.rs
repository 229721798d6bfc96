//! What `--raytrace` keeps on the GPU outside the graph.

pub mod acceleration_structures;
mod bvh;
pub mod geometry;
pub mod texture_atlas;

use crate::diagnostic::Result;
use crate::gpu::{AccelerationStructureRef, BufferSlice, Frame, ImageRef};
use crate::render::material::table::MaterialTable;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub struct RayTables {
    pub world: BufferSlice,
    pub structure: Option<AccelerationStructureRef>,
    pub texture_atlas: ImageRef,
    pub atlas_regions: BufferSlice,
}

#[derive(Default)]
pub struct RaytraceScene {
    world: geometry::TraceGeometry,
    structures: acceleration_structures::Structures,
    texture_atlas: texture_atlas::TextureAtlas,
    /// The uploaded tables, and the scene's count of changes when they were written.
    tables: Option<(RayTables, u64)>,
}

impl RaytraceScene {
    /// Marks the tables stale, as when another scene takes this one's place.
    pub fn forget(&mut self) {
        self.tables = None;
    }

    pub fn upload(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        materials: &MaterialTable,
    ) -> Result<RayTables> {
        let tables = match self.tables.take().filter(|tables| tables.1 == scene.changes()) {
            Some((tables, _)) => tables,
            None => {
                let (world, instances) = self.world.upload(frame, scene, materials)?;
                let has_queries = frame.device.limits.ray_queries;
                let structure =
                    has_queries.then(|| self.structures.build(frame, &instances)).transpose()?;
                let (texture_atlas, atlas_regions) = self.texture_atlas.upload(frame, materials)?;
                RayTables { world, structure, texture_atlas, atlas_regions }
            }
        };
        Ok(self.tables.insert((tables, scene.changes())).0)
    }
}
