//! A primitive's vertices, with their influences and morphs.

use glam::Vec3;
use gltf::json::mesh::{MorphTarget, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::draco::Unpacked;
use super::source::Source;
use crate::asset::{Geometry, Influence, Offset, Vertex};
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

/// glTF counts joints in 16 bits.
const LAST_JOINT: f32 = u16::MAX as f32;

pub struct Reader<'a> {
    pub source: &'a Source,
    pub primitive: &'a Primitive,
    pub draco: Option<&'a Unpacked<'a>>,
}

impl Reader<'_> {
    /// All that the accessors hold, and no triangles yet.
    pub fn vertices(&self, uv_sets: [u32; 2]) -> Result<Geometry> {
        let Some(positions) = self.attribute(Semantic::Positions, None)? else {
            return Ok(Geometry::default());
        };
        let positions: Vec<Vec3> = positions.into_iter().map(Vec3::from).collect();
        if let Some(vertex) = positions.iter().position(|position| !position.is_finite()) {
            return Err(fault!(
                "the position of vertex {vertex} is not a finite number; export it again"
            ));
        }
        let count = positions.len();
        let _fits = Reservation::new(count * size_of::<(Vec3, Vertex)>())?;
        let mut vertices = vec![Vertex::default(); count];
        self.fill(&mut vertices, Semantic::Normals, |vertex, normal| {
            vertex.normal = Vec3::from_array(normal)
        })?;
        if self.has(Semantic::Normals) {
            self.fill(&mut vertices, Semantic::Tangents, |vertex, tangent| {
                vertex.tangent = tangent
            })?;
        }
        self.fill(&mut vertices, Semantic::TexCoords(0), |vertex, uv| vertex.uvs = [uv; 2])?;
        for (slot, set) in uv_sets.into_iter().enumerate().filter(|&(_, set)| set > 0) {
            self.fill(&mut vertices, Semantic::TexCoords(set), |vertex, uv| vertex.uvs[slot] = uv)?;
        }
        self.fill(&mut vertices, Semantic::Colors(0), |vertex, color| vertex.color = color)?;

        let (mut morphs, mut reservations) = (Vec::new(), Vec::new());
        for (index, target) in self.primitive.targets.iter().flatten().enumerate() {
            let offsets = self
                .offsets(target, count)
                .map_err(|error| error.within(format_args!("morph target {index}")))?;
            reservations.push(Reservation::new(size_of_val(&offsets[..]))?);
            morphs.push(offsets);
        }
        let influences = self.influences(count)?;
        Ok(Geometry { positions, vertices, influences, morphs, triangles: Vec::new() })
    }

    /// The vertices in the order that the primitive's mode joins them.
    pub fn indices(&self, vertex_count: usize) -> Result<Vec<u32>> {
        let indices = match (self.draco, self.primitive.indices) {
            (Some(draco), _) => draco.indices(),
            (None, Some(accessor)) => self.source.integers::<1>(accessor)?.into_flattened(),
            (None, None) => (0..vertex_count as u32).collect(),
        };
        self.source.spend(indices.len())?;
        match indices.iter().find(|&&index| index as usize >= vertex_count) {
            Some(index) => Err(fault!(
                "it has {vertex_count} vertices, but uses index {index}; export it again"
            )),
            None => Ok(indices),
        }
    }

    pub fn has(&self, semantic: Semantic) -> bool {
        self.primitive.attributes.contains_key(&Valid(semantic))
    }

    fn attribute<const N: usize>(
        &self,
        semantic: Semantic,
        count: Option<usize>,
    ) -> Result<Option<Vec<[f32; N]>>> {
        let name = semantic.to_string();
        let Some(&accessor) = self.primitive.attributes.get(&Valid(semantic)) else {
            return Ok(None);
        };
        let described = &self.source.root.accessors[accessor.value()];
        let unpacked = self.draco.map_or(Ok(None), |draco| draco.floats(&name, described))?;
        let values = unpacked.map_or_else(|| self.source.floats(accessor), Ok)?;
        let count = count.unwrap_or(values.len());
        ensure!(
            values.len() == count,
            "it has {count} positions but {} of {name}; export it again",
            values.len()
        );
        Ok(Some(values))
    }

    fn fill<const N: usize>(
        &self,
        vertices: &mut [Vertex],
        semantic: Semantic,
        set: impl Fn(&mut Vertex, [f32; N]),
    ) -> Result<()> {
        let values = self.attribute(semantic, Some(vertices.len()))?;
        for (vertex, value) in vertices.iter_mut().zip(values.unwrap_or_default()) {
            set(vertex, value.map(finite_or_zero));
        }
        Ok(())
    }

    /// Each vertex's weights come first, and sum to 1.
    fn influences(&self, count: usize) -> Result<Vec<Influence>> {
        let has_set =
            |&set: &u32| self.has(Semantic::Joints(set)) && self.has(Semantic::Weights(set));
        let each = 4 * (0..).take_while(has_set).count();
        let _fits = Reservation::new(count * each * size_of::<Influence>())?;
        let mut influences = vec![Influence::default(); count * each];
        for set in 0..each / 4 {
            let read = |semantic| self.attribute::<4>(semantic, Some(count));
            let joints = read(Semantic::Joints(set as u32))?.unwrap_or_default();
            let weights = read(Semantic::Weights(set as u32))?.unwrap_or_default();
            for ((vertex_influences, joints), weights) in
                influences.chunks_mut(each).zip(joints).zip(weights)
            {
                let free = vertex_influences.iter_mut().filter(|influence| influence.weight == 0.0);
                let given = joints.into_iter().zip(weights.map(finite_or_zero));
                for (place, (joint, weight)) in free.zip(given.filter(|given| given.1 > 0.0)) {
                    ensure!(
                        (0.0..=LAST_JOINT).contains(&joint),
                        "a vertex uses joint {joint}, which no skin can have; export it again"
                    );
                    *place = Influence { joint: joint as u32, weight };
                }
            }
        }
        for vertex_influences in influences.chunks_mut(each.max(1)) {
            if vertex_influences[0].weight == 0.0 {
                vertex_influences[0].weight = 1.0;
            }
            let sum: f64 =
                vertex_influences.iter().map(|influence| f64::from(influence.weight)).sum();
            vertex_influences
                .iter_mut()
                .for_each(|one| one.weight = (f64::from(one.weight) / sum) as f32);
        }
        Ok(influences)
    }

    fn offsets(&self, target: &MorphTarget, count: usize) -> Result<Vec<Offset>> {
        let read = |accessor: Option<Index<Accessor>>| {
            let Some(accessor) = accessor else { return Ok(Vec::new()) };
            let values = self.source.floats::<3>(accessor)?;
            ensure!(
                values.len() == count,
                "it moves {} vertices of {count}; export it again",
                values.len()
            );
            Ok(values)
        };
        let (positions, normals) = (read(target.positions)?, read(target.normals)?);
        let mut offsets = Vec::new();
        for vertex in 0..positions.len().max(normals.len()) {
            let [position, normal] = [&positions, &normals]
                .map(|values| values.get(vertex).map_or(Vec3::ZERO, |&value| value.into()));
            if position != Vec3::ZERO || normal != Vec3::ZERO {
                ensure!(
                    position.is_finite(),
                    "the offset of vertex {vertex} is not a finite number; export it again"
                );
                let normal = normal.map(finite_or_zero);
                offsets.push(Offset { vertex: vertex as u32, position, normal });
            }
        }
        Ok(offsets)
    }
}

/// Exporters leave NaN on degenerate triangles, where no one would see the value.
fn finite_or_zero(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}
