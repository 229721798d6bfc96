//! The driver's own hierarchies over the world's triangles, where it has ray queries.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::geometry::Placed;
use crate::diagnostic::Result;
use crate::gpu::{AccelerationStructure, AccelerationStructureRef, Access, BlasInstance, Frame};
use crate::render::shader_constants::{MASK_CASTERS, MASK_PAST_GLASS, MASK_SEEN, RayFlags};

/// A refitted hierarchy gets slower as its pose moves away from the one that it was built for.
const MAX_REFITS: u32 = 15;

struct PosedBlas {
    blas: AccelerationStructure,
    refits: u32,
}

#[derive(Default)]
pub struct Structures {
    /// The bottom-level structures of rigid meshes, by mesh id.
    rigid: HashMap<u64, AccelerationStructure>,
    /// The bottom-level structures of posed meshes, by mesh id and draw.
    posed: HashMap<(u64, usize), PosedBlas>,
    scene: Option<AccelerationStructure>,
}

impl Structures {
    pub fn build(
        &mut self,
        frame: &mut Frame,
        placed: &[Placed],
    ) -> Result<AccelerationStructureRef> {
        let rigid = placed.iter().filter(|one| one.posed_draw.is_none());
        let in_use: HashSet<u64> = rigid.map(|one| one.mesh).collect();
        self.rigid.retain(|mesh, _| in_use.contains(mesh));
        let mut earlier = std::mem::take(&mut self.posed);
        frame.memory_barrier(Access::ANYTHING, Access::ANYTHING);
        for &Placed { mesh, posed_draw, corners, .. } in placed {
            if let Some(draw) = posed_draw {
                let posed = match earlier.remove(&(mesh, draw)) {
                    Some(PosedBlas { mut blas, refits }) if refits < MAX_REFITS => {
                        frame.refit_blas(&mut blas, corners)?;
                        PosedBlas { blas, refits: refits + 1 }
                    }
                    _ => PosedBlas { blas: frame.build_blas(corners, true)?, refits: 0 },
                };
                self.posed.insert((mesh, draw), posed);
            } else if let Entry::Vacant(entry) = self.rigid.entry(mesh) {
                entry.insert(frame.build_blas(corners, false)?);
            }
        }
        let instances = (0..).zip(placed).flat_map(|(index, one)| {
            let blas = match one.posed_draw {
                Some(draw) => &self.posed[&(one.mesh, draw)].blas,
                None => &self.rigid[&one.mesh],
            };
            instances(blas, index, one)
        });
        Ok(self.scene.insert(frame.build_tlas(&Vec::from_iter(instances))?).reference())
    }
}

/// Leaves to the driver whatever `any_hit` in `raytrace/trace.glsl` would decide by the side of a
/// triangle alone. A mesh that shows other sides than it casts shadows with is placed twice.
fn instances<'a>(
    blas: &'a AccelerationStructure,
    index: u32,
    &Placed { transform, flags, has_caps, .. }: &Placed,
) -> impl Iterator<Item = BlasInstance<'a>> + use<'a> {
    let is_opaque =
        !has_caps && !flags.intersects(RayFlags::HOLED | RayFlags::BLENDED | RayFlags::GLASS);
    let seen = MASK_SEEN | if flags.contains(RayFlags::GLASS) { 0 } else { MASK_PAST_GLASS };
    let casting = if flags.contains(RayFlags::CASTS) { MASK_CASTERS } else { 0 };
    let uses =
        [(seen, flags.contains(RayFlags::TWO_SIDED)), (casting, !flags.contains(RayFlags::CAPPED))];
    [false, true].into_iter().filter_map(move |is_two_sided| {
        let alike = uses.iter().filter(|(_, has_backs)| (*has_backs || !is_opaque) == is_two_sided);
        let mask = alike.map(|(mask, _)| *mask as u8).sum();
        (mask != 0).then_some(BlasInstance {
            blas,
            transform,
            index,
            mask,
            is_opaque,
            is_two_sided,
        })
    })
}
