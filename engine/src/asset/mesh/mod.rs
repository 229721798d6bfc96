//! Triangle meshes: checked once, then safe to hand to the GPU.

pub mod geometry;
mod levels_of_detail;
pub mod normals;
pub mod points_and_lines;
pub mod shadow_caps;
pub mod shapes;
pub mod skinning_mode;
mod split;

use glam::{Affine3A, Vec3, Vec4};

use self::shadow_caps::{Welded, shadow_caps_of};
use super::{Geometry, Influence, SkinningMode};
use crate::bounds::Aabb;
use crate::budget::Reservation;
use crate::diagnostic::Result;

/// How many times its width a hull may stand off a corner, to keep that width along the faces.
pub const MAX_MITRE: f32 = 2.0;

pub struct Mesh {
    pub id: u64,
    /// The geometry, whose influences are indices into `joints`, heaviest first.
    pub geometry: Geometry,
    /// Where a hull of width 1 moves each vertex. Those in one place agree, so no edge opens.
    pub outward: Vec<Vec3>,
    /// Before skinning and morphs.
    pub bounds: Aabb,
    /// The joints of its skin that it uses, each with the box around the vertices that it moves.
    pub joints: Vec<(usize, Aabb)>,
    /// How far each morph moves any vertex.
    pub morph_reach: Vec<Vec3>,
    /// The skinning mode of each vertex, or none if all are linear.
    pub skinning_modes: Vec<SkinningMode>,
    /// The morphs that move UVs, each with its vertices and what it adds to both sets.
    pub uv_morphs: Vec<(usize, Vec<(u32, Vec4)>)>,
    /// What takes each normal to its smoothed self. Empty unless the mesh is a character's.
    pub smoothing: Vec<Vec3>,
    /// Part of a solid: its back faces and those of `shadow_caps` cast its whole shadow.
    pub closed: bool,
    /// Caps for the solid's holes, and reversed copies of any sheets. Only shadows draw them.
    pub shadow_caps: Vec<[u32; 3]>,
    /// All those triangles again over far fewer vertices, for when only positions matter. Empty
    /// unless it is a solid with many seams or hard edges.
    pub shadow_indices: Vec<[u32; 3]>,
    pub has_colors: bool,
    pub has_transparency: bool,
    levels_of_detail: levels_of_detail::LevelsOfDetail,
    _reservation: Reservation,
}

impl Mesh {
    pub fn new(geometry: Geometry, closed: bool) -> Result<Self> {
        let parts = [unit_normals(geometry)?];
        let outward = outward(&parts, &weld(&parts)).remove(0);
        let [geometry] = parts;
        Self::finish(geometry, outward, closed.then(Vec::new))
    }

    /// The parts of one surface, each with whether it is opaque. One skin is often split over
    /// several materials, so holes and seams are judged across them all.
    pub fn together(parts: Vec<(Geometry, bool)>) -> Result<Vec<Self>> {
        let (parts, opaque): (Vec<_>, Vec<bool>) = parts.into_iter().unzip();
        let parts: Vec<Geometry> = parts.into_iter().map(unit_normals).collect::<Result<_>>()?;
        let points = weld(&parts);
        let solid = parts.iter().zip(&points).zip(&opaque).filter(|part| *part.1);
        let solid = solid.map(|((geometry, points), _)| Welded { geometry, points });
        let mut shadow_caps_of = shadow_caps_of(&solid.collect::<Vec<_>>()).into_iter();
        let outward = outward(&parts, &points);
        let finish = |((part, outward), opaque): (_, bool)| {
            Self::finish(part, outward, opaque.then(|| shadow_caps_of.next().flatten()).flatten())
        };
        parts.into_iter().zip(outward).zip(opaque).map(finish).collect()
    }

    fn finish(
        mut geometry: Geometry,
        outward: Vec<Vec3>,
        shadow_caps: Option<Vec<[u32; 3]>>,
    ) -> Result<Self> {
        let (closed, shadow_caps) = (shadow_caps.is_some(), shadow_caps.unwrap_or_default());
        let joints = gather_joints(&mut geometry);
        let shadow_indices =
            if closed { shadow_indices(&geometry, &shadow_caps) } else { Vec::new() };
        let Geometry { positions, vertices, triangles, influences, morphs } = &geometry;
        let bytes = 2 * size_of_val(&positions[..])
            + size_of_val(&vertices[..])
            + size_of_val(&triangles[..])
            + size_of_val(&shadow_caps[..])
            + size_of_val(&shadow_indices[..])
            + size_of_val(&influences[..])
            + morphs.iter().map(|morph| size_of_val(&morph[..])).sum::<usize>();
        let reaches = morphs
            .iter()
            .map(|morph| morph.iter().map(|one| one.position.abs()).fold(Vec3::ZERO, Vec3::max));
        Ok(Self {
            id: super::next_id(),
            levels_of_detail: Default::default(),
            _reservation: Reservation::new(bytes)?,
            bounds: Aabb::around(positions.iter().copied()),
            has_colors: vertices.iter().any(|vertex| vertex.color != [1.0; 4]),
            has_transparency: vertices.iter().any(|vertex| vertex.color[3] < 1.0),
            morph_reach: reaches.collect(),
            skinning_modes: Vec::new(),
            uv_morphs: Vec::new(),
            smoothing: Vec::new(),
            joints,
            outward,
            closed,
            shadow_caps,
            shadow_indices,
            geometry,
        })
    }

    pub fn influences_per_vertex(&self) -> usize {
        self.geometry.influences.len() / self.geometry.positions.len().max(1)
    }

    /// What `geometry/skin.comp` does, for bounds, picking and rays: the positions and the normals.
    /// `joints` is empty, or has a matrix for each of the mesh's own. `smoothing` weights that field.
    pub fn posed(
        &self,
        joints: &[Affine3A],
        weights: &[f32],
        smoothing: f32,
    ) -> (Vec<Vec3>, Vec<Vec3>) {
        let Geometry { positions, vertices, influences, morphs, .. } = &self.geometry;
        let mut positions = positions.clone();
        let mut normals: Vec<Vec3> = vertices.iter().map(|vertex| vertex.normal).collect();
        for (normal, &offset) in normals.iter_mut().zip(&self.smoothing) {
            *normal += smoothing * offset;
        }
        for (morph, &weight) in morphs.iter().zip(weights).filter(|morph| *morph.1 != 0.0) {
            for offset in morph {
                positions[offset.vertex as usize] += weight * offset.position;
                normals[offset.vertex as usize] += weight * offset.normal;
            }
        }
        if !joints.is_empty() {
            let each = influences.chunks(self.influences_per_vertex());
            let skinning_modes =
                self.skinning_modes.iter().chain(std::iter::repeat(&SkinningMode::Linear));
            for (((position, normal), vertex_influences), bend) in
                positions.iter_mut().zip(&mut normals).zip(each).zip(skinning_modes)
            {
                let pulls =
                    vertex_influences.iter().map(|one| (joints[one.joint as usize], one.weight));
                if let Some(by) = bend.blend(pulls.clone()) {
                    (*position, *normal) =
                        (by.transform_point3(*position), by.transform_vector3(*normal));
                    continue;
                }
                *position = pulls.clone().map(|(by, w)| w * by.transform_point3(*position)).sum();
                *normal = pulls.map(|(by, w)| w * by.transform_vector3(*normal)).sum();
            }
        }
        (positions, normals)
    }
}

fn shadow_indices(geometry: &Geometry, shadow_caps: &[[u32; 3]]) -> Vec<[u32; 3]> {
    // Without seams, a solid has half as many vertices as triangles.
    if geometry.positions.len() < geometry.triangles.len() {
        return Vec::new();
    }
    let twins = geometry.twins();
    geometry
        .triangles
        .iter()
        .chain(shadow_caps)
        .map(|triangle| triangle.map(|vertex| twins[vertex as usize]))
        .collect()
}

fn unit_normals(mut geometry: Geometry) -> Result<Geometry> {
    geometry.check()?;
    for vertex in &mut geometry.vertices {
        vertex.normal = vertex.normal.normalize_or(Vec3::Y);
    }
    Ok(geometry)
}

fn gather_joints(Geometry { positions, influences, .. }: &mut Geometry) -> Vec<(usize, Aabb)> {
    let Some(last) = influences.iter().map(|one| one.joint).max() else { return Vec::new() };
    let (mut places, mut joints) = (vec![None; last as usize + 1], Vec::new());
    let each = influences.len() / positions.len();
    for (&position, vertex_influences) in positions.iter().zip(influences.chunks_mut(each)) {
        vertex_influences.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        for one in vertex_influences {
            if one.weight <= 0.0 {
                *one = Influence::default();
                continue;
            }
            let place = *places[one.joint as usize].get_or_insert_with(|| {
                joints.push((one.joint as usize, Aabb::EMPTY));
                joints.len() - 1
            });
            joints[place].1 = joints[place].1.union(Aabb::around([position]));
            one.joint = place as u32;
        }
    }
    joints
}

/// Numbers each part's vertices by their position, since seams and hard edges split them.
fn weld(parts: &[Geometry]) -> Vec<Vec<u32>> {
    let mut points = foldhash::HashMap::default();
    let mut number = |position: &Vec3| {
        let next = points.len() as u32;
        // Adding zero turns -0 into 0.
        *points.entry((*position + 0.0).to_array().map(f32::to_bits)).or_insert(next)
    };
    parts.iter().map(|part| part.positions.iter().map(&mut number).collect()).collect()
}

/// The mean of the normals that meet in each point, by the angle that each has there.
fn outward(parts: &[Geometry], points: &[Vec<u32>]) -> Vec<Vec<Vec3>> {
    let count = points.iter().flatten().max().map_or(0, |&last| last as usize + 1);
    let mut sums = vec![Vec4::ZERO; count];
    for (part, points) in parts.iter().zip(points) {
        for &[a, b, c] in &part.triangles {
            for corners in [[a, b, c], [b, c, a], [c, a, b]] {
                let [at, next, last] = corners.map(|index| part.positions[index as usize]);
                let angle = (next - at).angle_between(last - at);
                if angle.is_finite() {
                    let vertex = corners[0] as usize;
                    sums[points[vertex] as usize] +=
                        angle * part.vertices[vertex].normal.extend(1.0);
                }
            }
        }
    }
    let mitred = |(vertex, &point): (&super::Vertex, &u32)| {
        let mean = sums[point as usize].truncate() / sums[point as usize].w;
        // The two sides of a sheet cancel, and each then goes its own way.
        match mean.length() {
            length if length > 0.05 => mean / length * length.recip().min(MAX_MITRE),
            _ => vertex.normal,
        }
    };
    let each = parts.iter().zip(points);
    each.map(|(part, points)| part.vertices.iter().zip(points).map(mitred).collect()).collect()
}
