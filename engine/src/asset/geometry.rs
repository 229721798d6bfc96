//! Meshes in the making, and the normals and tangents that a file may leave out.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};

use crate::budget::Charge;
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
    /// Empty, or equally many for each vertex. A vertex's weights sum to 1.
    pub influences: Vec<Influence>,
    /// For each morph target, the vertices that it moves.
    pub morphs: Vec<Vec<Offset>>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Influence {
    /// In the skin's list. In range even where the weight is 0.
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

    /// Gives each corner a vertex of its own.
    fn unweld(&mut self) -> Result<()> {
        let _fits = Charge::new(self.triangles.len() * 3 * size_of::<(Vec3, Vertex)>())?;
        let corners = || self.triangles.iter().flatten().map(|&index| index as usize);
        *self = Self {
            positions: corners().map(|index| self.positions[index]).collect(),
            vertices: corners().map(|index| self.vertices[index]).collect(),
            triangles: (0..self.triangles.len() as u32)
                .map(|i| [3 * i, 3 * i + 1, 3 * i + 2])
                .collect(),
            ..Self::default()
        };
        Ok(())
    }

    pub fn make_flat_normals(&mut self) -> Result<()> {
        self.unweld()?;
        for (corners, vertices) in self.positions.chunks(3).zip(self.vertices.chunks_mut(3)) {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            vertices.iter_mut().for_each(|vertex| vertex.normal = normal.normalize_or(Vec3::Y));
        }
        Ok(())
    }

    /// MikkTSpace tangents, which is what normal maps are baked against.
    pub fn make_tangents(&mut self, uv_set: usize) -> Result<()> {
        self.unweld()?;
        bevy_mikktspace::generate_tangents(&mut Unwelded { geometry: self, uv_set })
            .map_err(|error| fault!("cannot make tangents for its normal map: {error}"))
    }

    pub fn transform_vertex(&mut self, index: usize, transform: &Affine3A) {
        let (position, vertex) = (&mut self.positions[index], &mut self.vertices[index]);
        *position = transform.transform_point3(*position);
        let normal = transform.matrix3.inverse().transpose() * vertex.normal;
        vertex.normal = normal.normalize_or(vertex.normal);
        let tangent = transform.transform_vector3(Vec3::from_slice(&vertex.tangent));
        vertex.tangent = tangent.normalize_or_zero().extend(vertex.tangent[3]).into();
    }
}

struct Unwelded<'a> {
    geometry: &'a mut Geometry,
    uv_set: usize,
}

impl bevy_mikktspace::Geometry for Unwelded<'_> {
    fn num_faces(&self) -> usize {
        self.geometry.triangles.len()
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.positions[3 * face + corner].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.vertices[3 * face + corner].normal.into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // Our v runs down the image and MikkTSpace's runs up.
        let [u, v] = self.geometry.vertices[3 * face + corner].uvs[self.uv_set];
        [u, 1.0 - v]
    }

    fn set_tangent(
        &mut self,
        space: Option<bevy_mikktspace::TangentSpace>,
        face: usize,
        corner: usize,
    ) {
        if let Some(space) = space {
            self.geometry.vertices[3 * face + corner].tangent = space.tangent_encoded();
        }
    }
}
