//! Points and lines as tiny solids, so that every pass can treat them as it does other meshes.

use glam::Vec3;

use crate::asset::Geometry;
use crate::bounds::Aabb;
use crate::diagnostic::Result;

/// The radius, as a fraction of the diagonal of the box around the points, or around the lines.
const RADIUS: f32 = 0.002;

const TETRAHEDRON: [[u32; 3]; 4] = [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]];
/// Corners 0 to 2 go around the line's start, and 3 to 5 around its end.
const PRISM: [[u32; 3]; 8] =
    [[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4], [2, 0, 3], [2, 3, 5], [0, 2, 1], [3, 4, 5]];

impl Geometry {
    /// A tetrahedron around each of these vertices.
    pub(in crate::asset) fn dots(&self, points: &[u32]) -> Result<Self> {
        let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        let around = |&point| corners.map(|corner| (point, Vec3::from(corner).normalize()));
        self.solids(points, points.iter().map(around), &TETRAHEDRON)
    }

    /// A three-sided rod between each pair of these vertices.
    pub(in crate::asset) fn rods(&self, ends: &[u32]) -> Result<Self> {
        let around = |&[start, end]: &[u32; 2]| {
            let along = self.positions[end as usize] - self.positions[start as usize];
            let along = along.normalize_or(Vec3::Y);
            let across = along.any_orthonormal_vector();
            let outwards = |corner: usize| {
                let (sin, cos) = (corner as f32 * std::f32::consts::TAU / 3.0).sin_cos();
                across * cos + along.cross(across) * sin
            };
            std::array::from_fn::<_, 6, _>(|at| {
                (if at < 3 { start } else { end }, outwards(at % 3))
            })
        };
        self.solids(ends, ends.as_chunks().0.iter().map(around), &PRISM)
    }

    /// Each corner of a solid is a copy of one of the `used` vertices, pushed out in a direction.
    fn solids<const CORNERS: usize>(
        &self,
        used: &[u32],
        solids: impl ExactSizeIterator<Item = [(u32, Vec3); CORNERS]>,
        faces: &[[u32; 3]],
    ) -> Result<Self> {
        let _fits = self.charge_for(solids.len() * CORNERS)?;
        let firsts = (0..solids.len()).map(|solid| (solid * CORNERS) as u32);
        let triangles =
            firsts.flat_map(|first| faces.iter().map(move |face| face.map(|at| first + at)));
        let (picked, directions): (Vec<u32>, Vec<Vec3>) = solids.flatten().unzip();
        let mut made = self.gather(&picked, triangles.collect())?;

        let bounds = Aabb::around(used.iter().map(|&vertex| self.positions[vertex as usize]));
        let diagonal = 2.0 * bounds.half_size().length();
        let radius = RADIUS * if diagonal > 0.0 { diagonal } else { 1.0 };
        for (vertex, direction) in directions.into_iter().enumerate() {
            made.positions[vertex] += direction * radius;
            made.vertices[vertex].normal = direction;
        }
        Ok(made)
    }
}
