//! Says what each cell of each shadow map holds, so that only the cells that would differ are drawn again.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::render::material::key::MaterialKey;
use crate::render::shader_types::{Instance, ShadowMap};
use crate::render::view::batches::Batch;
use crate::render::view::prepared_frame::ViewFamily;
use crate::render::view::shadow_cells::{CELLS, Cells, MapContents, StaticCasters};

/// Static casters with fewer triangles than one for so many of a map's texels are quicker to draw than to copy.
const TEXELS_PER_TRIANGLE: usize = 256;

/// A batch, with a hash of all that decides its texels in one map. None for one that is posed, instanced, cut out or
/// moved by a shader, and so may change at any time.
type Caster<'a> = (Batch<'a>, Option<u64>);

/// The hashes of the last frame's casters. A caster is static while its hash is among them.
#[derive(Default)]
pub struct ShadowCache(HashSet<u64>);

impl ShadowCache {
    /// Gives each family the contents of its maps, and returns the cache for the next frame.
    pub fn describe(
        &self,
        families: &mut [ViewFamily],
        material_keys: &[MaterialKey],
        instances: &[Instance],
    ) -> Self {
        let mut next = Self::default();
        for ViewFamily { shadow_maps: fitted, shadow_contents, .. } in families {
            let hashes = map_hashes(&fitted.maps);
            for ((map, map_hash), batches) in hashes.zip(&mut fitted.casters) {
                let mut casters = Vec::from_iter(batches.drain(..).map(|batch| {
                    let Batch { key, instances: rows, .. } = &batch;
                    let hash = key.is_rigid(&material_keys[key.material_key as usize]).then(|| {
                        let rows = &instances[rows.start as usize..rows.end as usize];
                        let rows: &[u8] = bytemuck::cast_slice(rows);
                        FixedState::default().hash_one((map_hash, key, rows))
                    });
                    (batch, hash)
                }));
                next.0.extend(casters.iter().filter_map(|caster| caster.1));
                let static_casters = self.put_static_first(map, &mut casters).map(|count| {
                    StaticCasters { count, cells: cell_hashes(map, map_hash, &casters[..count]) }
                });
                let cells = cell_hashes(map, map_hash, &casters);
                shadow_contents.push(MapContents { cells, static_casters });
                batches.extend(casters.into_iter().map(|caster| caster.0));
            }
        }
        next
    }

    /// Returns how many casters are static, if they are worth keeping apart from the moving ones.
    fn put_static_first(&self, map: &ShadowMap, casters: &mut [Caster]) -> Option<usize> {
        let is_static = |caster: &Caster| caster.1.is_some_and(|hash| self.0.contains(&hash));
        casters.sort_by_key(|caster| !is_static(caster));
        let count = casters.partition_point(is_static);
        let triangles =
            |(batch, _): &Caster| batch.mesh.geometry.triangles.len() * batch.instances.len();
        let triangles: usize = casters[..count].iter().map(triangles).sum();
        (count < casters.len() && triangles * TEXELS_PER_TRIANGLE >= (map.size as usize).pow(2))
            .then_some(count)
    }
}

/// Each map, with a hash of its projection and its place.
fn map_hashes(maps: &[ShadowMap]) -> impl Iterator<Item = (&ShadowMap, u64)> {
    // A map that moves in the atlas lies over others, so every hash takes in the whole layout.
    let mut layout = FixedState::default().build_hasher();
    for map in maps {
        map.corner.extend(map.size).to_array().map(f32::to_bits).hash(&mut layout);
    }
    maps.iter().map(move |map| {
        let mut hasher = layout.clone();
        // Where a cascade ends matters only to the shaders that read it.
        hasher.write(bytemuck::bytes_of(&ShadowMap { end: 0.0, ..*map }));
        (map, hasher.finish())
    })
}

fn cell_hashes(map: &ShadowMap, map_hash: u64, casters: &[Caster]) -> [Option<u64>; CELLS] {
    let mut cells = [(map.size > 0.0).then_some(map_hash); CELLS];
    for (batch, hash) in casters {
        // A depth map does not depend on the order of its casters.
        for cell in Cells::under(map, batch).indices() {
            cells[cell] = cells[cell].zip(*hash).map(|(sum, hash)| sum.wrapping_add(hash));
        }
    }
    cells
}
