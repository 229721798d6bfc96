//! The curve atlas: every curve set in use, baked again only when one changes.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::curve::{self, BakedSet, CurveSet, MAX_CURVE_SETS, Slot};
use crate::diagnostic::{Result, ensure};
use crate::scene::{CurveSource, Scene};

#[derive(Default)]
pub struct CurveAtlas {
    pub sets: Vec<BakedSet>,
    /// A hash of the curves that each of `sets` was baked from.
    hashes: Vec<blake3::Hash>,
    /// The revision of the scene's curves that was baked, and each source then.
    baked_from: (u64, Vec<CurveSource>),
    /// For each source, its place in `sets`. Those with equal curves share one.
    places: Vec<usize>,
}

impl CurveAtlas {
    /// Bakes the sets that the scene's materials use, and gives each material's.
    pub fn bake_for(&mut self, scene: &Scene) -> Result<Vec<usize>> {
        let (mut sources, mut rows, mut index_of) = (Vec::new(), Vec::new(), HashMap::new());
        let index = |row: usize| {
            let source = scene.curve_source(row);
            *index_of.entry(source).or_insert_with(|| {
                sources.push(source);
                rows.push(row);
                sources.len() - 1
            })
        };
        let indices: Vec<usize> = (0..scene.materials.curves.len()).map(index).collect();
        let wanted = (scene.revisions.curves, sources);
        if wanted != self.baked_from {
            self.bake(rows.iter().map(|&row| scene.material_curve_chain(row)))?;
            self.baked_from = wanted;
        }
        Ok(indices.into_iter().map(|source| self.places[source]).collect())
    }

    /// Keeps the sets that are baked already, and drops those that no chain needs.
    fn bake<'a>(&mut self, chains: impl Iterator<Item = Vec<&'a CurveSet>>) -> Result<()> {
        let (mut distinct, mut place_of) = (Vec::new(), HashMap::new());
        let place = |chain: Vec<&'a CurveSet>| {
            *place_of.entry(hash(&chain)).or_insert_with_key(|&hash| {
                distinct.push((hash, chain));
                distinct.len() - 1
            })
        };
        let places = chains.map(place).collect();
        ensure!(
            distinct.len() <= MAX_CURVE_SETS,
            "the scene's materials use {} curve sets, and {MAX_CURVE_SETS} is the most; share sets between them",
            distinct.len()
        );
        self.places = places;
        if !distinct.iter().map(|set| &set.0).eq(&self.hashes) {
            let mut old: HashMap<_, _> = self.hashes.drain(..).zip(self.sets.drain(..)).collect();
            let baked = |(hash, chain): (_, Vec<_>)| {
                (hash, old.remove(&hash).unwrap_or_else(|| curve::bake(&chain)))
            };
            (self.hashes, self.sets) = distinct.into_iter().map(baked).unzip();
        }
        Ok(())
    }

    /// A hash of all the sets.
    pub fn contents(&self) -> u64 {
        FixedState::default().hash_one(&self.hashes)
    }
}

/// Equal for chains that hold equal curves.
fn hash(chain: &[&CurveSet]) -> blake3::Hash {
    let mut words: Vec<u32> = Vec::new();
    for CurveSet { cel, specular, pop, band, band_color, ramp, penumbra, ease } in chain {
        for slot in [cel, specular, pop, band, band_color, ramp, penumbra] {
            match slot {
                Slot::Inherited => words.push(0),
                Slot::Dropped => words.push(1),
                Slot::Own(curve) => {
                    words.extend([2, curve.ease.unwrap_or(*ease) as u32, curve.keys.len() as u32]);
                    let keys = curve.keys.iter().flat_map(|&(x, y)| [x, y.x, y.y, y.z, y.w]);
                    words.extend(keys.map(f32::to_bits));
                }
            }
        }
    }
    blake3::hash(bytemuck::cast_slice(&words))
}
