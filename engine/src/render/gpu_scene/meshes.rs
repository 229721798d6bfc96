//! Every mesh that has been drawn, in a few large shared buffers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::mem::offset_of;
use std::ops::Range;
use std::sync::{Arc, Weak};

use bytemuck::Pod;
use glam::Vec4;
use range_alloc::RangeAllocator;

use crate::asset::{MAX_MITRE, Mesh};
use crate::diagnostic::Result;
use crate::gpu::VertexFormat::*;
use crate::gpu::{Access, Buffer, BufferSlice, Frame, Memory, VertexStream};
use crate::render::shader_types::{Instance, VertexGeometry};
use crate::render::view::batches::Batch;

/// What no skin changes of a vertex: two UV sets, and its colour.
pub type VertexAttributes = [[f32; 4]; 2];

/// The vertex attributes, in the order of the locations in `geometry/mesh.vert`.
pub const VERTEX_STREAMS: &[VertexStream] = &[
    VertexStream {
        stride: size_of::<VertexGeometry>(),
        per_instance: false,
        attributes: &[
            (Float3, offset_of!(VertexGeometry, position)),
            (Float3, offset_of!(VertexGeometry, normal)),
            (Snorm8x4, offset_of!(VertexGeometry, tangent)),
            (Snorm8x4, offset_of!(VertexGeometry, outward)),
        ],
    },
    VertexStream {
        stride: size_of::<VertexAttributes>(),
        per_instance: false,
        attributes: &[(Float4, 0), (Float4, 16)],
    },
    VertexStream {
        stride: size_of::<Instance>(),
        per_instance: true,
        attributes: &[
            (Float4, 0),
            (Float4, 16),
            (Float4, 32),
            (Uint2, offset_of!(Instance, node)),
            (Float, offset_of!(Instance, hull_scale)),
            (Float, offset_of!(Instance, skin_scale)),
            (Float, offset_of!(Instance, glass_thickness)),
            (Float2, offset_of!(Instance, flatten)),
        ],
    },
];

pub fn attributes(mesh: &Mesh) -> Vec<VertexAttributes> {
    mesh.geometry.vertices.iter().map(|one| [bytemuck::cast(one.uvs), one.color]).collect()
}

pub fn vertex_geometry(mesh: &Mesh) -> Vec<VertexGeometry> {
    let pack = |vector: Vec4| {
        bytemuck::cast((vector.clamp(Vec4::NEG_ONE, Vec4::ONE) * 127.0).round().as_i8vec4())
    };
    let each = mesh.geometry.positions.iter().zip(&mesh.geometry.vertices).zip(&mesh.outward);
    each.zip(mesh.geometry.tangents())
        .map(|(((&position, vertex), outward), tangent)| VertexGeometry {
            position,
            normal: vertex.normal,
            tangent: pack(tangent),
            outward: pack(outward.extend(0.0) / MAX_MITRE),
        })
        .collect()
}

/// Parallel buffers whose elements are handed out in ranges, and which grow when they are full.
struct Arena<const N: usize> {
    columns: [(&'static str, usize); N],
    buffers: Vec<Buffer>,
    free: RangeAllocator<u32>,
}

impl<const N: usize> Arena<N> {
    const FIRST_CAPACITY: u32 = 1 << 15;

    /// Each column is a buffer's name and the size of its elements.
    fn new(columns: [(&'static str, usize); N]) -> Self {
        Self { columns, buffers: Vec::new(), free: RangeAllocator::new(0..Self::FIRST_CAPACITY) }
    }

    fn allocate(&mut self, count: usize) -> Range<u32> {
        loop {
            match self.free.allocate_range(count as u32) {
                Ok(range) => return range,
                Err(_) => {
                    let capacity = self.free.initial_range().end;
                    self.free.grow_to(capacity + (capacity / 2).max(count as u32));
                }
            }
        }
    }

    /// Makes the buffers as large as what has been allocated, keeping their contents.
    fn grow(&mut self, frame: &mut Frame) -> Result<()> {
        for (column, (name, element)) in self.columns.into_iter().enumerate() {
            let size = u64::from(self.free.initial_range().end) * element as u64;
            match self.buffers.get_mut(column) {
                None => self.buffers.push(Buffer::new(frame.device, name, size, Memory::Device)?),
                Some(old) if old.size() < size => {
                    let larger = Buffer::new(frame.device, name, size, Memory::Device)?;
                    frame.copy_buffer(old.whole(), larger.whole());
                    frame.memory_barrier(Access::COPY_TO, Access::COPY_TO);
                    *old = larger;
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn slice(&self, column: usize, range: &Range<u32>) -> BufferSlice {
        let stride = self.columns[column].1 as u64;
        self.buffers[column].slice(u64::from(range.start) * stride, range.len() as u64 * stride)
    }

    fn write<T: Pod>(
        &self,
        frame: &mut Frame,
        column: usize,
        range: &Range<u32>,
        elements: &[T],
    ) -> Result<()> {
        frame.write_buffer(self.slice(column, range), elements)
    }
}

struct Resident {
    mesh: Weak<Mesh>,
    vertices: Range<u32>,
    /// The mesh's triangles, then its shadow caps, and then any shadow indices for both.
    indices: Range<u32>,
    /// The indices of those levels of detail that have been drawn.
    levels_of_detail: HashMap<u8, Range<u32>>,
}

impl Resident {
    fn indices_for(&self, batch: &Batch) -> Range<u32> {
        let Batch { key, mesh, .. } = batch;
        if let Some(level) = key.level_of_detail {
            return self.levels_of_detail[&level].clone();
        }
        let after = |triangles: usize| self.indices.start + 3 * triangles as u32;
        let (own, capped) =
            (mesh.geometry.triangles.len(), mesh.geometry.triangles.len() + mesh.shadow_caps.len());
        match (key.capped, key.only_positions && !mesh.shadow_indices.is_empty()) {
            (false, _) => after(0)..after(own),
            (true, false) => after(0)..after(capped),
            (true, true) => after(capped)..self.indices.end,
        }
    }
}

pub struct MeshStore {
    vertices: Arena<2>,
    indices: Arena<1>,
    resident: HashMap<u64, Resident>,
}

impl Default for MeshStore {
    fn default() -> Self {
        Self {
            vertices: Arena::new([
                ("vertex geometry", size_of::<VertexGeometry>()),
                ("vertex attributes", size_of::<VertexAttributes>()),
            ]),
            indices: Arena::new([("indices", size_of::<u32>())]),
            resident: HashMap::new(),
        }
    }
}

impl MeshStore {
    /// Uploads those of `meshes` that are new, into the room left by those that are gone.
    pub fn upload<'a>(
        &mut self,
        frame: &mut Frame,
        meshes: impl Iterator<Item = &'a Arc<Mesh>>,
    ) -> Result<()> {
        let mut new: Vec<&Arc<Mesh>> =
            meshes.filter(|mesh| !self.resident.contains_key(&mesh.id)).collect();
        if new.is_empty() {
            return Ok(());
        }
        new.sort_by_key(|mesh| mesh.id);
        new.dedup_by_key(|mesh| mesh.id);
        for (_, gone) in self.resident.extract_if(|_, resident| resident.mesh.strong_count() == 0) {
            self.vertices.free.free_range(gone.vertices);
            gone.levels_of_detail
                .into_values()
                .chain([gone.indices])
                .for_each(|range| self.indices.free.free_range(range));
        }
        for mesh in &new {
            let vertices = self.vertices.allocate(mesh.geometry.positions.len());
            let indices = self.indices.allocate(
                3 * (mesh.geometry.triangles.len()
                    + mesh.shadow_caps.len()
                    + mesh.shadow_indices.len()),
            );
            self.resident.insert(
                mesh.id,
                Resident {
                    mesh: Arc::downgrade(mesh),
                    vertices,
                    indices,
                    levels_of_detail: HashMap::new(),
                },
            );
        }
        self.vertices.grow(frame)?;
        self.indices.grow(frame)?;
        for mesh in new {
            let Resident { vertices, indices, .. } = &self.resident[&mesh.id];
            self.vertices.write(frame, 0, vertices, &vertex_geometry(mesh))?;
            self.vertices.write(frame, 1, vertices, &attributes(mesh))?;
            self.indices.write(
                frame,
                0,
                indices,
                &[&mesh.geometry.triangles[..], &mesh.shadow_caps, &mesh.shadow_indices].concat(),
            )?;
        }
        Ok(())
    }

    /// Follows [`Self::upload`].
    pub fn upload_levels_of_detail<'a>(
        &mut self,
        frame: &mut Frame,
        batches: impl Iterator<Item = &'a Batch<'a>>,
    ) -> Result<()> {
        for (mesh, level) in
            batches.filter_map(|batch| Some((batch.mesh, batch.key.level_of_detail?)))
        {
            let resident = self.resident.get_mut(&mesh.id).expect("its mesh has been uploaded");
            if let Entry::Vacant(entry) = resident.levels_of_detail.entry(level) {
                let indices = mesh.simplified_indices(level);
                let range = entry.insert(self.indices.allocate(indices.len()));
                // Growing copies what was written just before.
                frame.memory_barrier(Access::COPY_TO, Access::COPY_FROM | Access::COPY_TO);
                self.indices.grow(frame)?;
                self.indices.write(frame, 0, range, indices)?;
            }
        }
        Ok(())
    }

    /// Binds the vertex and index buffers. A mesh must have been uploaded first.
    pub fn bind(&self, frame: &mut Frame, instances: BufferSlice) {
        let [geometry, attributes] = [0, 1].map(|column| self.vertices.buffers[column].whole());
        frame.bind_geometry([geometry, attributes, instances], self.indices.buffers[0].whole());
    }

    /// Binds one mesh alone, with other attributes than its own. Its first vertex is then number 0.
    pub fn bind_with_attributes(
        &self,
        frame: &mut Frame,
        (mesh, attributes): (&Mesh, BufferSlice),
        instances: BufferSlice,
    ) {
        let geometry = self.vertices.slice(0, &self.resident[&mesh.id].vertices);
        frame.bind_geometry([geometry, attributes, instances], self.indices.buffers[0].whole());
    }

    /// A batch's indices, and its mesh's first vertex, in what [`Self::bind`] binds.
    pub fn locate(&self, batch: &Batch) -> (Range<u32>, u32) {
        let resident = &self.resident[&batch.mesh.id];
        (resident.indices_for(batch), resident.vertices.start)
    }
}
