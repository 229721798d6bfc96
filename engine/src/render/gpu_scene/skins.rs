//! What the `skin` pass works from: meshes at rest, and this frame's joints and morph weights.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use glam::{Vec3, Vec4};

use super::meshes::{VertexAttributes, attributes, vertex_geometry};
use crate::asset::{Mesh, Offset, SkinningMode};
use crate::diagnostic::{Result, ensure};
use crate::gpu::{BufferSlice, Frame};
use crate::render::gpu_table::Table;
use crate::render::shader_constants::SKIN_WORKGROUP_SIZE;
use crate::render::shader_types::{self, MorphOffset, VertexGeometry};
use crate::render::view::batches::{Batch, BatchKey};
use crate::render::view::snapshot::{Snapshot, pack_pose};
use crate::scene::{Deformation, Scene};
use crate::shader::NameId;
use crate::shader::shared_struct;

/// What every device can bind, and the most workgroups that it takes in a row.
const MAX_BYTES: usize = 1 << 27;
const MAX_COPIES: usize = 65_535;
const MAX_POSED_GIB: usize = 2;

shared_struct! {
    pub struct SkinParams {
        vertex_count: u32,
        /// The joints that influence each vertex, or zero without a skin.
        influence_count: u32,
        /// The size of one copy's pose, and of the joints at its start, in `vec4`s.
        pose_size: u32,
        joints_size: u32,
        has_morphs: u32,
    }
}

/// One dispatch: the copies of one mesh.
pub struct Job {
    pub params: SkinParams,
    pub copies: u32,
    /// Where the job's vertices are in the posed buffer, in bytes.
    pub offset: u64,
    pub size: u64,
    pub inputs: [(NameId, BufferSlice); 6],
    pub has_skinning_modes: bool,
}

#[derive(Default)]
pub struct Posed {
    pub jobs: Vec<Job>,
    /// Where each draw's vertices start, in bytes.
    offsets: HashMap<u32, u64>,
    /// In a frame with motion vectors, each draw's vertices are followed by those of the frame before.
    has_previous: bool,
    pub bytes: u64,
    /// The attributes of the draws whose UVs are morphed, which are few and small enough for the CPU.
    attributes: HashMap<u32, BufferSlice>,
}

/// Where the posed vertices of an instanced draw are, in bytes.
pub struct PosedRange {
    pub offset: u64,
    pub previous_offset: u64,
    pub size: u64,
    /// From one copy to the next.
    pub stride: u64,
}

fn posed_bytes(mesh: &Mesh) -> usize {
    mesh.geometry.positions.len().next_multiple_of(SKIN_WORKGROUP_SIZE as usize)
        * size_of::<VertexGeometry>()
}

impl Posed {
    pub fn morphed_attributes(&self, batch: &Batch) -> Option<BufferSlice> {
        self.attributes.get(&batch.key.posed?).copied()
    }

    /// The vertices of so many copies of a mesh, from this batch's on. None if the batch is not posed.
    pub fn range(&self, batch: &Batch, copies: usize) -> Option<PosedRange> {
        let (offset, bytes) = (self.offsets[&batch.key.posed?], posed_bytes(batch.mesh) as u64);
        let previous = if self.has_previous { bytes } else { 0 };
        let stride = bytes + previous;
        let size = (copies as u64 - 1) * stride + bytes;
        Some(PosedRange { offset, previous_offset: offset + previous, size, stride })
    }

    /// Whether one instanced draw can cover `next` as well as the `count` copies from `first` on.
    pub fn continues(&self, first: &Batch, count: usize, next: &Batch) -> bool {
        let (Some(all), Some(own)) = (self.range(first, count + 1), self.range(next, 1)) else {
            return false;
        };
        BatchKey { posed: first.key.posed, ..next.key } == first.key
            && !first.key.is_instanced
            && next.instances.start == first.instances.start + count as u32
            && own.offset + own.size == all.offset + all.size
            && all.size <= MAX_BYTES as u64
            && self.morphed_attributes(first).or(self.morphed_attributes(next)).is_none()
    }
}

struct Rest {
    mesh: Weak<Mesh>,
    _tables: [Table; 5],
    slices: [BufferSlice; 5],
}

#[derive(Default)]
pub struct SkinStore(HashMap<u64, Rest>);

impl SkinStore {
    /// Plans the posing of each draw in `batches` once. Without a frame nothing is uploaded.
    pub fn plan<'b>(
        &mut self,
        mut frame: Option<&mut Frame>,
        scene: &Scene,
        batches: impl Iterator<Item = &'b Batch<'b>>,
        previous: Option<&Snapshot>,
    ) -> Result<Posed> {
        let shaped = |batch: &'b Batch| {
            let draw = batch.key.posed?;
            Some((batch.mesh, scene.deformation(draw as usize)?, draw))
        };
        let mut draws: Vec<_> = batches.filter_map(shaped).collect();
        draws.sort_unstable_by_key(|(mesh, deformation, draw)| {
            (mesh.id, deformation.is_skinned(), *draw)
        });
        draws.dedup_by_key(|one| one.2);
        // Each pose to work out: a draw, and whether it is as it was in the frame before.
        let moments = &[false, true][..1 + usize::from(previous.is_some())];
        let draws = Vec::from_iter(draws.iter().flat_map(|(mesh, deformation, draw)| {
            moments.iter().map(move |&is_earlier| (*mesh, deformation, *draw, is_earlier))
        }));
        self.0.retain(|_, rest| rest.mesh.strong_count() > 0);
        let mut posed = Posed { has_previous: previous.is_some(), ..Posed::default() };
        let mut poses = Vec::<Vec4>::new();
        for alike in draws.chunk_by(|a, b| (a.0.id, a.1.is_skinned()) == (b.0.id, b.1.is_skinned()))
        {
            let (mesh, is_skinned) = (alike[0].0, alike[0].1.is_skinned());
            let (vertex_count, bytes_each) = (mesh.geometry.positions.len(), posed_bytes(mesh));
            let joints_size = if is_skinned { 3 * mesh.joints.len() } else { 0 };
            let pose_size = joints_size + alike[0].1.all_weights().count().div_ceil(4);
            let most = MAX_BYTES / bytes_each.max(pose_size * size_of::<Vec4>());
            for copies in alike.chunks(most.clamp(1, MAX_COPIES)) {
                let offset = posed.bytes;
                poses.clear();
                for &(_, deformation, draw, is_earlier) in copies {
                    match previous
                        .filter(|_| is_earlier)
                        .and_then(|previous| previous.pose(scene, draw as usize, deformation))
                    {
                        Some(pose) => poses.extend(pose),
                        None => pack_pose(deformation, &mut poses),
                    }
                    if !is_earlier
                        && let Some((frame, attributes)) =
                            frame.as_mut().zip(morphed_attributes(deformation))
                    {
                        posed.attributes.insert(draw, frame.stream(&attributes)?);
                    }
                    posed.offsets.entry(draw).or_insert(posed.bytes);
                    posed.bytes += bytes_each as u64;
                }
                let mut weights =
                    poses.chunks(pose_size.max(1)).flat_map(|pose| &pose[joints_size..]);
                let has_morphs = weights.any(|&four| four != Vec4::ZERO);
                ensure!(
                    posed.bytes <= (MAX_POSED_GIB as u64) << 30,
                    "the skinned and morphed meshes in view need more than {MAX_POSED_GIB} GiB; use fewer copies or lighter models"
                );
                let ([geometry, influences, starts, offsets, skinning_modes], poses) =
                    match &mut frame {
                        Some(frame) => (self.hold(frame, mesh)?, frame.stream(&poses)?),
                        None => Default::default(),
                    };
                posed.jobs.push(Job {
                    params: SkinParams {
                        vertex_count: vertex_count as u32,
                        influence_count: if is_skinned {
                            mesh.influences_per_vertex() as u32
                        } else {
                            0
                        },
                        pose_size: pose_size as u32,
                        joints_size: joints_size as u32,
                        has_morphs: has_morphs.into(),
                    },
                    copies: copies.len() as u32,
                    offset,
                    size: posed.bytes - offset,
                    inputs: [
                        (const { NameId::of("rest") }, geometry),
                        (const { NameId::of("influences") }, influences),
                        (const { NameId::of("first_offsets") }, starts),
                        (const { NameId::of("offsets") }, offsets),
                        (const { NameId::of("poses") }, poses),
                        (const { NameId::of("skinning_modes") }, skinning_modes),
                    ],
                    has_skinning_modes: is_skinned && !mesh.skinning_modes.is_empty(),
                });
            }
        }
        Ok(posed)
    }

    fn hold(&mut self, frame: &mut Frame, mesh: &Arc<Mesh>) -> Result<[BufferSlice; 5]> {
        let place = match self.0.entry(mesh.id) {
            Entry::Occupied(known) => return Ok(known.get().slices),
            Entry::Vacant(place) => place,
        };
        let influences = mesh
            .geometry
            .influences
            .iter()
            .map(|one| one.joint << 16 | (one.weight * 65_535.0).round() as u32);
        let (starts, offsets) = offsets_by_vertex(mesh);
        let mut tables: [Table; 5] = Default::default();
        let slices = [
            tables[0].write(frame, "posed vertices", &vertex_geometry(mesh))?,
            tables[1].write(frame, "joint weights", &influences.collect::<Vec<u32>>())?,
            tables[2].write(frame, "morphed vertices", &starts)?,
            tables[3].write(frame, "morph offsets", &offsets)?,
            tables[4].write(
                frame,
                "bent vertices",
                &Vec::from_iter(mesh.skinning_modes.iter().map(bend)),
            )?,
        ];
        Ok(place.insert(Rest { mesh: Arc::downgrade(mesh), _tables: tables, slices }).slices)
    }
}

fn bend(bend: &SkinningMode) -> shader_types::SkinningMode {
    match *bend {
        SkinningMode::Linear => shader_types::SkinningMode::default(),
        SkinningMode::Spherical { center, ends: [first_end, second_end] } => {
            shader_types::SkinningMode {
                center,
                kind: 1,
                first_end,
                second_end,
                ..Default::default()
            }
        }
        SkinningMode::DualQuaternion => {
            shader_types::SkinningMode { kind: 2, ..Default::default() }
        }
    }
}

/// A mesh's attributes with its UV morphs applied. None unless one of those is active.
fn morphed_attributes(
    Deformation { mesh, weights, .. }: &Deformation,
) -> Option<Vec<VertexAttributes>> {
    let mut morphed = None;
    for (morph, offsets) in mesh.uv_morphs.iter().filter(|morph| weights[morph.0] != 0.0) {
        let all = morphed.get_or_insert_with(|| attributes(mesh));
        for &(vertex, offset) in offsets {
            let uvs = &mut all[vertex as usize][0];
            *uvs = (Vec4::from(*uvs) + offset * weights[*morph]).into();
        }
    }
    morphed
}

/// Where each vertex's offsets start, with one more for the end, and the offsets.
fn offsets_by_vertex(mesh: &Mesh) -> (Vec<u32>, Vec<MorphOffset>) {
    let smoothing = (0..).zip(&mesh.smoothing);
    let smoothing =
        smoothing.map(|(vertex, &normal)| Offset { vertex, position: Vec3::ZERO, normal });
    let smoothing = Vec::from_iter(smoothing);
    let morphs = mesh.geometry.morphs.iter().chain([&smoothing]);
    let mut starts = vec![0_u32; mesh.geometry.positions.len() + 1];
    morphs.clone().flatten().for_each(|offset| starts[offset.vertex as usize] += 1);
    let mut total = 0;
    for end in &mut starts {
        total += *end;
        *end = total;
    }
    let mut offsets = vec![MorphOffset::default(); total as usize];
    for (morph, own) in (0..).zip(morphs) {
        for offset in own {
            let start = &mut starts[offset.vertex as usize];
            *start -= 1;
            offsets[*start as usize] =
                MorphOffset { position: offset.position, normal: offset.normal, morph, pad: 0.0 };
        }
    }
    (starts, offsets)
}
