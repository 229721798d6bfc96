//! Triangle meshes: checked once, then safe to hand to the GPU.

use std::collections::HashMap;

use glam::Vec3;

use super::Geometry;
use crate::bounds::Aabb;
use crate::budget::Charge;
use crate::diagnostic::Result;

pub struct Mesh {
    pub id: u64,
    pub geometry: Geometry,
    pub bounds: Aabb,
    /// Part of a surface without holes, whose back faces alone cast its whole shadow.
    pub closed: bool,
    pub has_colors: bool,
    pub has_transparency: bool,
    _charge: Charge,
}

impl Mesh {
    pub fn new(mut geometry: Geometry, closed: bool) -> Result<Self> {
        geometry.check()?;
        let Geometry { positions, vertices, triangles, .. } = &mut geometry;
        for vertex in vertices.iter_mut() {
            vertex.normal = vertex.normal.normalize_or(Vec3::Y);
        }
        let bytes =
            size_of_val(&positions[..]) + size_of_val(&vertices[..]) + size_of_val(&triangles[..]);
        Ok(Self {
            id: super::next_id(),
            _charge: Charge::new(bytes)?,
            bounds: Aabb::around(positions.iter().copied()),
            has_colors: vertices.iter().any(|vertex| vertex.color != [1.0; 4]),
            has_transparency: vertices.iter().any(|vertex| vertex.color[3] < 1.0),
            closed,
            geometry,
        })
    }

    /// The checked parts of one surface, each with whether it is opaque. One skin is often split
    /// over several materials, so holes and seams are judged across them all.
    pub fn together(parts: Vec<(Geometry, bool)>) -> Result<Vec<Self>> {
        let closed = Self::is_closed(parts.iter().filter(|part| part.1).map(|part| &part.0));
        parts.into_iter().map(|(geometry, opaque)| Self::new(geometry, closed && opaque)).collect()
    }

    /// Whether the checked `parts` together have no hole: every edge is walked as often each way.
    /// Vertices are matched by position, since seams and hard edges split them.
    pub fn is_closed<'a>(parts: impl IntoIterator<Item = &'a Geometry>) -> bool {
        let mut points = HashMap::new();
        let (mut forwards, mut backwards) = (Vec::new(), Vec::new());
        for part in parts {
            let mut weld = |position: &Vec3| {
                let next = points.len() as u32;
                // Adding zero turns -0 into 0.
                *points.entry((*position + 0.0).to_array().map(f32::to_bits)).or_insert(next)
            };
            let welded: Vec<u32> = part.positions.iter().map(&mut weld).collect();
            for triangle in &part.triangles {
                let [a, b, c] = triangle.map(|index| welded[index as usize]);
                forwards.extend([(a, b), (b, c), (c, a)]);
                backwards.extend([(b, a), (c, b), (a, c)]);
            }
        }
        forwards.sort_unstable();
        backwards.sort_unstable();
        forwards == backwards
    }
}
