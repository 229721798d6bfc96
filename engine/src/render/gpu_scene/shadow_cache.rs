//! Says what each cell of each shadow map holds, so that only the cells that would differ are drawn again.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::render::material::key::MaterialKey;
use crate::render::shader_types::{Instance, ShadowMap};
use crate::render::view::batches::Batch;
use crate::render::view::shadow_cells::{CELLS, Cells};
use crate::render::view::shadow_maps::ShadowMaps;

/// For each map's cells in turn, a hash of all that decides its texels. None for a cell with a caster that is
/// posed, instanced, cut out or moved by a shader, and so may change at any time.
pub fn contents(
    fitted: &ShadowMaps,
    material_keys: &[MaterialKey],
    instances: &[Instance],
) -> Vec<Option<u64>> {
    // A map that moves in the atlas lies over others, so every hash takes in the whole layout.
    let mut layout = FixedState::default().build_hasher();
    fitted
        .maps
        .iter()
        .for_each(|map| map.corner.extend(map.size).to_array().map(f32::to_bits).hash(&mut layout));
    let hashes = |(map, batches): (&ShadowMap, &Vec<Batch>)| {
        let mut hasher = layout.clone();
        // Where a cascade ends matters only to the shaders that read it.
        hasher.write(bytemuck::bytes_of(&ShadowMap { end: 0.0, ..*map }));
        let mut cells = [(map.size > 0.0).then(|| hasher.finish()); CELLS];
        for batch @ Batch { key, instances: rows, .. } in batches {
            let own = key.is_rigid(&material_keys[key.material_key as usize]).then(|| {
                let rows: &[u8] =
                    bytemuck::cast_slice(&instances[rows.start as usize..rows.end as usize]);
                FixedState::default().hash_one((key, rows))
            });
            // A depth map does not depend on the order of its casters.
            for cell in Cells::under(map, batch).indices() {
                cells[cell] = cells[cell].zip(own).map(|(sum, own)| sum.wrapping_add(own));
            }
        }
        cells
    };
    fitted.maps.iter().zip(&fitted.casters).flat_map(hashes).collect()
}
