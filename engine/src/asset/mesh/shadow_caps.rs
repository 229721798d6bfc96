//! The extra triangles that let a mesh cast its whole shadow with its back faces alone.
//!
//! A head with a hole for its neck is as good as a solid, and gets a cap over the hole. A sheet
//! gets a reversed copy.

use foldhash::HashMap;
use glam::Vec3;

use crate::asset::Geometry;

/// A connected surface is a solid if its caps have at most this share of its own area. That of a
/// hemisphere is a half.
const MAX_CAPPED: f32 = 0.25;

/// One of the parts of a surface, with each vertex numbered by its position.
#[derive(Clone, Copy)]
pub struct Welded<'a> {
    pub geometry: &'a Geometry,
    pub points: &'a [u32],
}

/// Each part's backing, or none for a part that is all sheets.
pub fn shadow_caps_of(parts: &[Welded]) -> Vec<Option<Vec<[u32; 3]>>> {
    let count = parts.iter().flat_map(|part| part.points).max().map_or(0, |&last| last + 1);
    let holes = holes(parts, count);
    if holes.is_empty() {
        return vec![Some(Vec::new()); parts.len()];
    }
    let mut surfaces = Sets::new(count);
    for [a, b, c] in parts.iter().flat_map(|part| part.welded_triangles()) {
        surfaces.join(a, b);
        surfaces.join(a, c);
    }
    let mut surface_of =
        |part: usize, triangle: [u32; 3]| surfaces.find(parts[part].points[triangle[0] as usize]);

    let (mut measures, mut caps) = (HashMap::<u32, Measure>::default(), Vec::new());
    for hole in &holes {
        let (part, [start, _]) = hole[0];
        let surface = surface_of(part, [start; 3]);
        let origin = parts[part].geometry.positions[start as usize];
        let measure = measures.entry(surface).or_insert(Measure { origin, ..Measure::default() });
        let Some(fan) = cap(parts, hole) else {
            measure.cap_area = f32::INFINITY;
            continue;
        };
        for (part, triangle) in fan {
            let area = measure.enclose(parts[part].corners(triangle));
            measure.cap_area += area;
            caps.push((part, triangle));
        }
    }
    for (index, part) in parts.iter().enumerate() {
        for &triangle in &part.geometry.triangles {
            if let Some(measure) = measures.get_mut(&surface_of(index, triangle)) {
                let area = measure.enclose(part.corners(triangle));
                measure.area += area;
            }
        }
    }

    let mut is_solid =
        |part, triangle| measures.get(&surface_of(part, triangle)).is_none_or(Measure::is_solid);
    let mut shadow_caps_of = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let sheets = part.geometry.triangles.iter().filter(|&&one| !is_solid(index, one));
        let reversed: Vec<_> = sheets.map(|&[a, b, c]| [c, b, a]).collect();
        shadow_caps_of.push((reversed.len() < part.geometry.triangles.len()).then_some(reversed));
    }
    for (part, triangle) in caps {
        if let Some(shadow_caps) =
            shadow_caps_of[part].as_mut().filter(|_| is_solid(part, triangle))
        {
            shadow_caps.push(triangle);
        }
    }
    shadow_caps_of
}

impl Welded<'_> {
    fn welded_triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.geometry.triangles.iter().map(|one| one.map(|vertex| self.points[vertex as usize]))
    }

    fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|vertex| self.geometry.positions[vertex as usize])
    }
}

/// The facts gathered about one connected surface that has holes.
#[derive(Default)]
struct Measure {
    /// A point on it, which keeps the volume's terms small.
    origin: Vec3,
    area: f32,
    cap_area: f32,
    /// Negative if it faces inwards, as a room does.
    volume: f32,
}

impl Measure {
    /// Adds a triangle to the volume, and gives its area.
    fn enclose(&mut self, [a, b, c]: [Vec3; 3]) -> f32 {
        let normal = (b - a).cross(c - a) / 2.0;
        self.volume += normal.dot(a - self.origin) / 3.0;
        normal.length()
    }

    fn is_solid(&self) -> bool {
        self.volume > 0.0 && self.cap_area <= MAX_CAPPED * self.area
    }
}

/// A part's index, and two of its vertices.
type Edge = (usize, [u32; 2]);

/// The edges that no triangle walks the other way, gathered into the rims that they form.
fn holes(parts: &[Welded], point_count: u32) -> Vec<Vec<Edge>> {
    let ends = |(part, edge): Edge| edge.map(|vertex| parts[part].points[vertex as usize]);
    let mut edges = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        for &[a, b, c] in &part.geometry.triangles {
            for edge in [[a, b], [b, c], [c, a]] {
                let [from, to] = ends((index, edge));
                let line = u64::from(from.min(to)) << 32 | u64::from(from.max(to));
                edges.extend((from != to).then_some((line, from < to, index as u32, edge)));
            }
        }
    }
    edges.sort_unstable();
    let (mut open, mut rims) = (Vec::new(), Sets::new(point_count));
    for line in edges.chunk_by(|a, b| a.0 == b.0) {
        let (down, up) = line.split_at(line.partition_point(|edge| !edge.1));
        let paired = down.len().min(up.len());
        for &(_, _, part, edge) in down[paired..].iter().chain(&up[paired..]) {
            let [from, to] = ends(*open.push_mut((part as usize, edge)));
            rims.join(from, to);
        }
    }
    let mut by_rim: Vec<_> =
        open.into_iter().map(|edge| (rims.find(ends(edge)[0]), edge)).collect();
    by_rim.sort_unstable();
    by_rim.chunk_by(|a, b| a.0 == b.0).map(|rim| rim.iter().map(|one| one.1).collect()).collect()
}

/// A fan from one point of the rim. A triangle can use only its own part's vertices, so there is
/// none unless all the rim's parts meet in some point. `rim` is sorted by part.
fn cap(parts: &[Welded], rim: &[Edge]) -> Option<Vec<(usize, [u32; 3])>> {
    let vertices_by_point = |edges: &[Edge]| -> HashMap<u32, u32> {
        let vertices = edges.iter().flat_map(|edge| edge.1);
        vertices.map(|vertex| (parts[edges[0].0].points[vertex as usize], vertex)).collect()
    };
    let stretches: Vec<_> =
        rim.chunk_by(|a, b| a.0 == b.0).map(|edges| (edges, vertices_by_point(edges))).collect();
    let is_shared = |point: &&u32| stretches.iter().all(|stretch| stretch.1.contains_key(point));
    let apex = stretches[0].1.keys().filter(is_shared).min()?;
    let fan = stretches.iter().flat_map(|(edges, vertices)| {
        edges.iter().map(|&(part, [from, to])| (part, [to, from, vertices[apex]]))
    });
    Some(fan.filter(|(_, [a, b, apex])| a != apex && b != apex).collect())
}

/// Disjoint sets of points.
struct Sets(Vec<u32>);

impl Sets {
    fn new(count: u32) -> Self {
        Self((0..count).collect())
    }

    fn find(&mut self, mut point: u32) -> u32 {
        while self.0[point as usize] != point {
            let grandparent = self.0[self.0[point as usize] as usize];
            self.0[point as usize] = grandparent;
            point = grandparent;
        }
        point
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::Mesh;
    use crate::asset::mesh::shapes::Recipe;

    /// The triangles of a unit sphere whose middles are `wanted`.
    fn ball(wanted: impl Fn(Vec3) -> bool) -> Geometry {
        let mut ball = Recipe::Sphere { segments: 32 }.build().unwrap().geometry;
        let positions = &ball.positions;
        ball.triangles
            .retain(|one| wanted(one.iter().map(|&at| positions[at as usize]).sum::<Vec3>() / 3.0));
        ball
    }

    fn together(parts: &[Geometry]) -> Vec<Mesh> {
        Mesh::together(parts.iter().map(|part| (part.clone(), true)).collect()).unwrap()
    }

    #[test]
    fn backing_leaves_no_hole_in_a_head_of_two_materials_with_a_card_beside_it() {
        let mut left = ball(|at| at.y > -0.8 && at.x < 0.0);
        let first = left.positions.len() as u32;
        left.positions.extend(Vec3::AXES.map(|axis| 3.0 * axis));
        left.vertices.extend([left.vertices[0]; 3]);
        left.triangles.push([first, first + 1, first + 2]);
        let meshes = together(&[left, ball(|at| at.y > -0.8 && at.x > 0.0)]);
        assert!(meshes.iter().all(|mesh| mesh.closed && (1..20).contains(&mesh.shadow_caps.len())));
        assert!(meshes[0].shadow_caps.contains(&[first + 2, first + 1, first]));

        let capped = |mesh: &Mesh| Geometry {
            triangles: [&mesh.geometry.triangles[..], &mesh.shadow_caps].concat(),
            ..mesh.geometry.clone()
        };
        let again = together(&[capped(&meshes[0]), capped(&meshes[1])]);
        assert!(again.iter().all(|mesh| mesh.closed && mesh.shadow_caps.is_empty()));
    }

    #[test]
    fn a_dome_and_a_room_are_sheets() {
        let mut room = ball(|at| at.y > -0.8);
        room.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        for sheet in [ball(|at| at.y > 0.0), room] {
            assert!(!together(&[sheet])[0].closed);
        }
    }
}
