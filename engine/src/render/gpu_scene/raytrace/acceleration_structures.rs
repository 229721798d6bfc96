//! The driver's own hierarchies over the world's triangles, where it has ray queries.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::geometry::Placed;
use crate::diagnostic::Result;
use crate::gpu::{AccelerationStructure, AccelerationStructureRef, Access, Frame};

#[derive(Default)]
pub struct Structures {
    /// The bottom-level structures of rigid meshes, by mesh id.
    rigid: HashMap<u64, AccelerationStructure>,
    /// The bottom-level structures of posed meshes, by instance index.
    posed: HashMap<usize, AccelerationStructure>,
    scene: Option<AccelerationStructure>,
}

impl Structures {
    pub fn build(
        &mut self,
        frame: &mut Frame,
        instances: &[Placed],
    ) -> Result<AccelerationStructureRef> {
        let in_use: HashSet<u64> = instances.iter().filter_map(|one| one.rigid_mesh).collect();
        self.rigid.retain(|mesh, _| in_use.contains(mesh));
        self.posed.clear();
        frame.memory_barrier(Access::ANYTHING, Access::ANYTHING);
        for (place, instance) in instances.iter().enumerate() {
            match instance.rigid_mesh.map(|mesh| self.rigid.entry(mesh)) {
                Some(Entry::Occupied(_)) => {}
                Some(Entry::Vacant(entry)) => _ = entry.insert(frame.build_blas(instance.corners)?),
                None => _ = self.posed.insert(place, frame.build_blas(instance.corners)?),
            }
        }
        let meshes = instances.iter().enumerate().map(|(place, one)| {
            (
                one.rigid_mesh.map_or_else(|| &self.posed[&place], |mesh| &self.rigid[&mesh]),
                one.transform,
            )
        });
        Ok(self.scene.insert(frame.build_tlas(meshes)?).reference())
    }
}
