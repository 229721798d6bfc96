//! What `--raytrace` keeps on the GPU outside the graph.

pub mod acceleration_structures;
mod bvh;
pub mod geometry;
pub mod texture_atlas;

use crate::diagnostic::Result;
use crate::gpu::{BufferSlice, Frame, ImageRef, StructureRef};
use crate::render::material::table::Materials;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub struct RayTables {
    pub world: BufferSlice,
    pub structure: Option<StructureRef>,
    pub sheet: ImageRef,
    pub sheet_places: BufferSlice,
}

#[derive(Default)]
pub struct RayStore {
    world: geometry::World,
    structures: acceleration_structures::Structures,
    sheet: texture_atlas::Sheet,
    /// With the scene's count of changes when they were written.
    tables: Option<(RayTables, u64)>,
}

impl RayStore {
    /// For when another scene takes this one's place.
    pub fn forget(&mut self) {
        self.tables = None;
    }

    pub fn upload(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        materials: &Materials,
    ) -> Result<RayTables> {
        let tables = match self.tables.take().filter(|tables| tables.1 == scene.changes()) {
            Some((tables, _)) => tables,
            None => {
                let (world, instances) = self.world.upload(frame, scene, materials)?;
                let has_queries = frame.device.limits.ray_queries;
                let structure =
                    has_queries.then(|| self.structures.build(frame, &instances)).transpose()?;
                let (sheet, sheet_places) = self.sheet.upload(frame, materials)?;
                RayTables { world, structure, sheet, sheet_places }
            }
        };
        Ok(self.tables.insert((tables, scene.changes())).0)
    }
}
