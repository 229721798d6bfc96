//! Simplified triangles over a mesh's own vertices, for when it is too small on screen to show them all.

use std::sync::OnceLock;

use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::Mesh;

/// Each level's error, as a share of the mesh's size.
const ERRORS: [f32; 3] = [1.0 / 4096.0, 1.0 / 1024.0, 1.0 / 256.0];
/// No level is used whose error would be more pixels than this.
const MAX_ERROR_PIXELS: f32 = 0.125;
/// A lighter mesh costs less than simplifying it would.
const MIN_TRIANGLES: usize = 4096;
/// How much a change of a normal, a UV or a colour counts beside one of position. Normals place the bands.
const ATTRIBUTE_WEIGHT: f32 = 0.25;
const ATTRIBUTES: usize = 11;

/// Each level's indices, which are made when they are first wanted.
#[derive(Default)]
pub struct LevelsOfDetail([OnceLock<Vec<u32>>; ERRORS.len()]);

impl Mesh {
    /// The coarsest level that no pixel would show when the mesh is so many pixels across. None keeps every
    /// triangle, as it does unless they outnumber the pixels.
    pub fn level_of_detail(&self, pixels: f32) -> Option<u8> {
        let level = ERRORS.iter().rposition(|error| error * pixels <= MAX_ERROR_PIXELS)?;
        (self.geometry.triangles.len() as f32 > 2.0 * pixels * pixels).then_some(level as u8)
    }

    pub fn has_levels_of_detail(&self) -> bool {
        self.geometry.triangles.len() >= MIN_TRIANGLES
    }

    pub fn simplified_indices(&self, level: u8) -> &[u32] {
        self.levels_of_detail.0[usize::from(level)].get_or_init(|| {
            let (geometry, indices) = (&self.geometry, self.geometry.triangles.as_flattened());
            let positions = VertexDataAdapter::new(
                bytemuck::cast_slice(&geometry.positions),
                size_of::<glam::Vec3>(),
                0,
            );
            let attributes = geometry.vertices.iter().flat_map(|vertex| {
                vertex
                    .normal
                    .to_array()
                    .into_iter()
                    .chain(vertex.uvs.into_iter().flatten())
                    .chain(vertex.color)
            });
            // Borders stay, so that no crack opens towards the mesh's other materials.
            let simplified = meshopt::simplify_with_attributes_and_locks(
                indices,
                &positions.expect("positions are whole vectors"),
                &Vec::from_iter(attributes),
                &[ATTRIBUTE_WEIGHT; ATTRIBUTES],
                ATTRIBUTES * size_of::<f32>(),
                &vec![false; geometry.positions.len()],
                0,
                ERRORS[usize::from(level)],
                SimplifyOptions::LockBorder,
                None,
            );
            if simplified.is_empty() { indices.to_vec() } else { simplified }
        })
    }
}
