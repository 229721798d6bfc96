//! Meshes in the making.

use std::hash::{DefaultHasher, Hash, Hasher};

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use foldhash::{HashMap, HashMapExt};
use glam::Vec3;

use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

/// All of a vertex but its position, which has a stream of its own for the shadow pass.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub normal: Vec3,
    /// `w` is the bitangent's sign, or 0 where there is no tangent.
    pub tangent: [f32; 4],
    pub uvs: [[f32; 2]; 2],
    /// Linear.
    pub color: [f32; 4],
}

impl Default for Vertex {
    fn default() -> Self {
        Self { color: [1.0; 4], ..Zeroable::zeroed() }
    }
}

/// A mesh in the making. `positions` and `vertices` are equally long.
#[derive(Clone, Default)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    pub vertices: Vec<Vertex>,
    /// Anticlockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// The joint influences: none, or equally many for each vertex. A vertex's weights sum to 1.
    pub influences: Vec<Influence>,
    /// For each morph target, the vertices that it moves, in ascending order.
    pub morphs: Vec<Vec<Offset>>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Influence {
    /// The joint's index in the skin. It is in range even where the weight is 0.
    pub joint: u32,
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset {
    pub vertex: u32,
    pub position: Vec3,
    pub normal: Vec3,
}

impl Geometry {
    /// Comes before any step that follows the indices.
    pub fn check(&self) -> Result<()> {
        let count = self.positions.len();
        if let Some(index) = self.triangles.iter().flatten().find(|&&index| index as usize >= count)
        {
            return Err(fault!("it has {count} vertices, but a triangle uses index {index}"));
        }
        ensure!(
            self.positions.iter().all(|position| position.is_finite()),
            "a vertex's position is not a finite number"
        );
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let offsets: usize = self.morphs.iter().map(|morph| size_of_val(&morph[..])).sum();
        self.positions.len() * self.bytes_per_vertex()
            + size_of_val(&self.triangles[..])
            + size_of_val(&self.morphs[..])
            + offsets
    }

    fn bytes_per_vertex(&self) -> usize {
        size_of::<(Vec3, Vertex)>() + self.influences_per_vertex() * size_of::<Influence>()
    }

    pub(in crate::asset) fn charge_for(&self, vertices: usize) -> Result<Reservation> {
        Reservation::new(vertices.saturating_mul(self.bytes_per_vertex()))
    }

    pub fn influences_per_vertex(&self) -> usize {
        self.influences.len().checked_div(self.positions.len()).unwrap_or(0)
    }

    pub fn influences_of(&self, vertex: usize) -> &[Influence] {
        let each = self.influences_per_vertex();
        &self.influences[vertex * each..][..each]
    }

    /// Copies of the `picked` vertices, with their influences and morphs, under other triangles.
    pub(in crate::asset) fn gather(
        &self,
        picked: &[u32],
        triangles: Vec<[u32; 3]>,
    ) -> Result<Self> {
        let _vertices = self.charge_for(picked.len())?;
        let mut reservations = Vec::new();
        let mut gather_morph = |morph: &Vec<Offset>| {
            let offsets = picked.iter().zip(0..).filter_map(|(&old, vertex)| {
                let found = morph.binary_search_by_key(&old, |offset| offset.vertex).ok()?;
                Some(Offset { vertex, ..morph[found] })
            });
            let offsets: Vec<Offset> =
                if morph.is_empty() { Vec::new() } else { offsets.collect() };
            reservations.push(Reservation::new(size_of_val(&offsets[..]))?);
            Ok(offsets)
        };
        let picked = || picked.iter().map(|&index| index as usize);
        Ok(Self {
            positions: picked().map(|index| self.positions[index]).collect(),
            vertices: picked().map(|index| self.vertices[index]).collect(),
            influences: picked().flat_map(|index| self.influences_of(index)).copied().collect(),
            morphs: self.morphs.iter().map(&mut gather_morph).collect::<Result<_>>()?,
            triangles,
        })
    }

    /// Gives each corner a vertex of its own.
    pub(in crate::asset) fn unweld(&mut self) -> Result<()> {
        let triangles = (0..self.triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
        *self = self.gather(self.triangles.as_flattened(), triangles.collect())?;
        Ok(())
    }

    /// For each vertex, a hash of what the morphs do to it.
    fn motions(&self) -> Vec<u64> {
        let mut motions = vec![0; self.positions.len()];
        for (target, morph) in self.morphs.iter().enumerate() {
            for offset in morph {
                let (motion, mut hasher) =
                    (&mut motions[offset.vertex as usize], DefaultHasher::new());
                (*motion, target, bytes_of(&[offset.position, offset.normal])).hash(&mut hasher);
                *motion = hasher.finish();
            }
        }
        motions
    }

    /// For each vertex, the first that is in the same place in every pose.
    pub(in crate::asset) fn twins(&self) -> Vec<u32> {
        let (motions, mut firsts) = (self.motions(), HashMap::with_capacity(self.positions.len()));
        let first = |(vertex, position): (usize, &Vec3)| {
            let influences: &[u8] = cast_slice(self.influences_of(vertex));
            let key = (position.to_array().map(f32::to_bits), influences, motions[vertex]);
            *firsts.entry(key).or_insert(vertex as u32)
        };
        self.positions.iter().enumerate().map(first).collect()
    }

    /// Joins the vertices that are alike in every way.
    pub(in crate::asset) fn weld(&mut self) -> Result<()> {
        let motions = self.motions();
        let (picked, triangles) = self.distinct_corners(|_, vertex| {
            let influences: &[u8] = cast_slice(self.influences_of(vertex));
            let place = bytes_of(&self.positions[vertex]);
            (place, bytes_of(&self.vertices[vertex]), influences, motions[vertex])
        });
        *self = self.gather(&picked, triangles)?;
        Ok(())
    }

    /// A vertex for each value that `key` gives a corner and its vertex, and triangles over those.
    pub(in crate::asset) fn distinct_corners<K: Hash + Eq>(
        &self,
        key: impl Fn(usize, usize) -> K,
    ) -> (Vec<u32>, Vec<[u32; 3]>) {
        let (mut seen, mut picked) = (HashMap::with_capacity(self.positions.len()), Vec::new());
        let mut triangles = self.triangles.clone();
        for (corner, vertex) in triangles.as_flattened_mut().iter_mut().enumerate() {
            *vertex = *seen.entry(key(corner, *vertex as usize)).or_insert_with(|| {
                picked.push(*vertex);
                picked.len() as u32 - 1
            });
        }
        (picked, triangles)
    }

    /// Drops the places that are weightless in every vertex, each of which lists its weights first.
    pub(in crate::asset) fn trim_influences(&mut self) {
        let vertices = self.influences.chunks(self.influences_per_vertex().max(1));
        let used = |all: &[Influence]| all.iter().filter(|one| one.weight > 0.0).count();
        let max = vertices.clone().map(used).max().unwrap_or(0);
        self.influences = vertices.flat_map(|all| &all[..max]).copied().collect();
    }
}
