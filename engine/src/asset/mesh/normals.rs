//! The normals and tangents that a file may leave out.

use glam::{Vec2, Vec3, Vec4};

use crate::asset::{Geometry, Offset, Vertex};
use crate::budget::Reservation;
use crate::diagnostic::{Result, fault};

/// About what MikkTSpace's own tables take.
const TANGENT_BYTES_PER_TRIANGLE: usize = 400;

/// Faces that meet at more than this angle keep an edge between them.
const CREASE_DEGREES: f32 = 40.0;
/// A point with more faces than this, as at the tip of a fine cone, looks only at those nearest in the list.
const MAX_SMOOTHED_FACES: usize = 64;

impl Geometry {
    /// Averages the normals of the faces around each point, each by its angle there, but not across a crease.
    pub fn make_smooth_normals(&mut self) -> Result<()> {
        self.make_flat_normals()?;
        self.unweld()?;
        let mut points = foldhash::HashMap::<[u32; 3], Vec<usize>>::default();
        for (corner, position) in self.positions.iter().enumerate() {
            points.entry((*position + 0.0).to_array().map(f32::to_bits)).or_default().push(corner);
        }
        let weighted = |corner: usize| {
            let side = |step: usize| {
                (self.positions[corner / 3 * 3 + (corner + step) % 3] - self.positions[corner])
                    .try_normalize()
            };
            side(1).zip(side(2)).map_or(Vec3::ZERO, |(a, b)| {
                self.vertices[corner].normal * a.dot(b).clamp(-1.0, 1.0).acos()
            })
        };
        let (weighted, least) = (
            Vec::from_iter((0..self.positions.len()).map(weighted)),
            CREASE_DEGREES.to_radians().cos(),
        );
        for corners in points.values().flat_map(|corners| corners.chunks(MAX_SMOOTHED_FACES)) {
            for &corner in corners {
                let own = self.vertices[corner].normal;
                let alike = corners
                    .iter()
                    .map(|&other| weighted[other])
                    .filter(|other| own.dot(*other) >= least * other.length());
                self.vertices[corner].normal = alike.sum::<Vec3>().normalize_or(own);
            }
        }
        self.weld()
    }

    pub fn make_flat_normals(&mut self) -> Result<()> {
        self.unweld()?;
        let faces = self.positions.as_chunks().0;
        for (&corners, vertices) in faces.iter().zip(self.vertices.chunks_mut(3)) {
            let normal = face_normal(corners).unwrap_or(Vec3::Y);
            vertices.iter_mut().for_each(|vertex| vertex.normal = normal);
        }
        let offsets: usize = self.morphs.iter().map(Vec::len).sum();
        let _fits = Reservation::new(3 * offsets * size_of::<Offset>())?;
        for morph in &mut self.morphs {
            let by_face = morph.chunk_by(|a, b| a.vertex / 3 == b.vertex / 3);
            *morph = by_face.flat_map(|moved| turn_face(faces, moved)).collect();
        }
        self.weld()
    }

    /// Each vertex's tangent. Where no normal map has called for one, it is the direction in which u grows.
    pub fn tangents(&self) -> Vec<Vec4> {
        if self.vertices.iter().any(|vertex| vertex.tangent[3] != 0.0) {
            return self.vertices.iter().map(|vertex| vertex.tangent.into()).collect();
        }
        let mut sums = vec![Vec4::ZERO; self.vertices.len()];
        for corners in self.triangles.iter().map(|triangle| triangle.map(|corner| corner as usize))
        {
            let [a, b, c] = corners.map(|corner| self.positions[corner]);
            let [u, v, w] = corners.map(|corner| Vec2::from(self.vertices[corner].uvs[0]));
            let winding = (v - u).perp_dot(w - u).signum();
            let along_u = ((b - a) * (w - u).y - (c - a) * (v - u).y) * winding;
            // A texture's v runs down, so an unmirrored one winds against its triangle.
            corners.into_iter().for_each(|corner| sums[corner] += along_u.extend(-winding));
        }
        let tangent = |(sum, vertex): (Vec4, &Vertex)| {
            let along_u = sum.truncate().reject_from_normalized(vertex.normal).try_normalize();
            along_u
                .unwrap_or_else(|| vertex.normal.normalize_or(Vec3::Y).any_orthonormal_vector())
                .extend(sum.w.signum())
        };
        sums.into_iter().zip(&self.vertices).map(tangent).collect()
    }

    /// MikkTSpace tangents, which is what normal maps are baked against.
    pub fn make_tangents(&mut self, uv_set: usize) -> Result<()> {
        let _fits = Reservation::new(self.triangles.len() * TANGENT_BYTES_PER_TRIANGLE)?;
        let tangents = vec![[0.0; 4]; 3 * self.triangles.len()];
        let mut corners = Corners { geometry: self, uv_set, tangents };
        bevy_mikktspace::generate_tangents(&mut corners)
            .map_err(|error| fault!("cannot make tangents for its normal map: {error}"))?;
        let tangents = corners.tangents;
        let (picked, triangles) =
            self.distinct_corners(|corner, vertex| (vertex, tangents[corner].map(f32::to_bits)));
        *self = self.gather(&picked, triangles)?;
        for (&vertex, tangent) in self.triangles.as_flattened().iter().zip(tangents) {
            self.vertices[vertex as usize].tangent = tangent;
        }
        Ok(())
    }
}

fn face_normal([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    // Adding zero turns -0 into 0, so that equal normals weld.
    (b - a).cross(c - a).try_normalize().map(|normal| normal + 0.0)
}

/// Offsets for all three corners of the unwelded face of which a morph has `moved` some.
fn turn_face(faces: &[[Vec3; 3]], moved: &[Offset]) -> [Offset; 3] {
    let face = moved[0].vertex / 3;
    let (rest, mut shifts) = (faces[face as usize], [Vec3::ZERO; 3]);
    for offset in moved {
        shifts[offset.vertex as usize % 3] = offset.position;
    }
    let turned = face_normal([0, 1, 2].map(|corner| rest[corner] + shifts[corner]));
    let normal = turned.map_or(Vec3::ZERO, |turned| turned - face_normal(rest).unwrap_or(Vec3::Y));
    [0, 1, 2].map(|corner| Offset {
        vertex: 3 * face + corner,
        position: shifts[corner as usize],
        normal,
    })
}

struct Corners<'a> {
    geometry: &'a Geometry,
    uv_set: usize,
    tangents: Vec<[f32; 4]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.geometry.triangles[face][corner] as usize
    }
}

impl bevy_mikktspace::Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.geometry.triangles.len()
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.vertices[self.vertex(face, corner)].normal.into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // Our v runs down the image and MikkTSpace's runs up.
        let [u, v] = self.geometry.vertices[self.vertex(face, corner)].uvs[self.uv_set];
        [u, 1.0 - v]
    }

    fn set_tangent(
        &mut self,
        space: Option<bevy_mikktspace::TangentSpace>,
        face: usize,
        corner: usize,
    ) {
        let tangent = space.map(|space| space.tangent_encoded());
        if let Some(tangent) = tangent.filter(|parts| parts.iter().all(|part| part.is_finite())) {
            self.tangents[3 * face + corner] = tangent;
        }
    }
}
