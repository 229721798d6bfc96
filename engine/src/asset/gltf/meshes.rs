//! glTF primitives as triangle meshes.

use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked::Valid;

use super::source::Source;
use crate::asset::{AlphaMode, Geometry, Map, Material, Mesh, Primitive, Vertex};
use crate::budget::Charge;
use crate::diagnostic::{Result, ensure, fault, warn_once};

/// Reads a mesh, in `pose` if it is skinned. The last of `materials` is for primitives without one.
pub fn read(
    source: &Source,
    mesh: usize,
    pose: Option<Vec<Affine3A>>,
    materials: &[Material],
) -> Result<Arc<[Primitive]>> {
    let mut parts = Vec::new();
    for (index, primitive) in source.root.meshes[mesh].primitives.iter().enumerate() {
        let material = primitive.material.map_or(materials.len() - 1, |material| material.value());
        let geometry = Reader { source, primitive }
            .geometry(pose.as_deref(), &materials[material])
            .map_err(|error| error.within(format_args!("mesh {mesh}, primitive {index}")))?;
        if !geometry.triangles.is_empty() {
            let charge = Charge::new(
                size_of_val(&geometry.vertices[..]) + size_of_val(&geometry.triangles[..]),
            )?;
            parts.push((geometry, material, charge));
        }
    }
    let looks: Vec<usize> = parts.iter().map(|part| part.1).collect();
    let parts =
        parts.into_iter().map(|part| (part.0, materials[part.1].alpha_mode == AlphaMode::Opaque));
    let meshes = Mesh::together(parts.collect())?.into_iter().map(Arc::new);
    let primitives = meshes.zip(looks).map(|(mesh, material)| Ok(Primitive { mesh, material }));
    primitives.collect()
}

struct Reader<'a> {
    source: &'a Source,
    primitive: &'a mesh::Primitive,
}

impl Reader<'_> {
    fn geometry(&self, pose: Option<&[Affine3A]>, material: &Material) -> Result<Geometry> {
        let Some(&positions) = self.primitive.attributes.get(&Valid(Semantic::Positions)) else {
            return Ok(Geometry::default());
        };
        let positions: Vec<Vec3> =
            self.source.floats(positions)?.into_iter().map(Vec3::from).collect();
        let count = positions.len();
        let _fits = Charge::new(count * size_of::<Vertex>())?;
        let mut vertices = vec![Vertex::default(); count];
        let has_normals = self.fill(&mut vertices, Semantic::Normals, |vertex, normal| {
            vertex.normal = Vec3::from_array(normal)
        })?;
        let has_tangents = self
            .fill(&mut vertices, Semantic::Tangents, |vertex, tangent| vertex.tangent = tangent)?;
        self.fill(&mut vertices, Semantic::TexCoords(0), |vertex, uv| vertex.uvs = [uv; 2])?;
        self.fill(&mut vertices, Semantic::TexCoords(1), |vertex, uv| vertex.uvs[1] = uv)?;
        self.fill(&mut vertices, Semantic::Colors(0), |vertex, color| vertex.color = color)?;

        let mut geometry = Geometry {
            positions,
            vertices,
            triangles: self.triangles(count)?,
            ..Default::default()
        };
        if let Some(pose) = pose {
            self.skin(&mut geometry, pose)?;
        }
        geometry.check()?;
        if !has_normals {
            geometry.make_flat_normals()?;
        }
        if let Some(map) = material.map(Map::Normal).filter(|_| !(has_tangents && has_normals)) {
            geometry.make_tangents(map.uv_set as usize)?;
        }
        Ok(geometry)
    }

    fn attribute<const N: usize>(
        &self,
        semantic: Semantic,
        count: usize,
    ) -> Result<Option<Vec<[f32; N]>>> {
        let name = semantic.to_string();
        let Some(&accessor) = self.primitive.attributes.get(&Valid(semantic)) else {
            return Ok(None);
        };
        let values = self.source.floats(accessor)?;
        ensure!(values.len() == count, "it has {count} positions but {} of {name}", values.len());
        Ok(Some(values))
    }

    /// Copies an attribute into the vertices, and says whether there was one.
    fn fill<const N: usize>(
        &self,
        vertices: &mut [Vertex],
        semantic: Semantic,
        set: fn(&mut Vertex, [f32; N]),
    ) -> Result<bool> {
        let Some(values) = self.attribute(semantic, vertices.len())? else { return Ok(false) };
        for (vertex, value) in vertices.iter_mut().zip(values) {
            // Exporters leave NaN on degenerate triangles, where no one would see the value.
            set(vertex, value.map(|part| if part.is_finite() { part } else { 0.0 }));
        }
        Ok(true)
    }

    fn triangles(&self, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
        let indices: Vec<u32> = match self.primitive.indices {
            Some(accessor) => self.source.integers::<1>(accessor)?.into_flattened(),
            None => (0..vertex_count as u32).collect(),
        };
        let runs = indices.windows(3);
        Ok(match self.primitive.mode {
            Valid(Mode::Triangles) => indices.as_chunks().0.to_vec(),
            Valid(Mode::TriangleStrip) => {
                runs.enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect()
            }
            Valid(Mode::TriangleFan) => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
            _ => {
                warn_once("a model's points and lines are left out; only triangles are drawn");
                Vec::new()
            }
        })
    }

    fn skin(&self, geometry: &mut Geometry, pose: &[Affine3A]) -> Result<()> {
        let count = geometry.positions.len();
        let mut blends = vec![Mat4::ZERO; count];
        for set in 0.. {
            let joints = self.attribute::<4>(Semantic::Joints(set), count)?;
            let Some((joints, weights)) =
                joints.zip(self.attribute::<4>(Semantic::Weights(set), count)?)
            else {
                break;
            };
            let influences = joints.as_flattened().iter().zip(weights.as_flattened()).enumerate();
            for (index, (&joint, &weight)) in influences.filter(|(_, (_, weight))| **weight > 0.0) {
                let transform = pose.get(joint as usize).ok_or_else(|| {
                    fault!(
                        "vertex {} uses joint {joint}, but its skin has {}",
                        index / 4,
                        pose.len()
                    )
                })?;
                blends[index / 4] += Mat4::from(*transform) * weight;
            }
        }
        for (index, blend) in blends.into_iter().enumerate() {
            // The corner of the blend has summed the weights.
            if blend.w_axis.w > 0.0 {
                geometry.transform_vertex(index, &Affine3A::from_mat4(blend / blend.w_axis.w));
            }
        }
        Ok(())
    }
}
