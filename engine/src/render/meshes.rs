//! Every mesh that has been drawn, in a few large shared buffers.

use std::collections::HashMap;
use std::mem::offset_of;
use std::ops::Range;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use range_alloc::RangeAllocator;

use crate::asset::{Mesh, Vertex};
use crate::diagnostic::Result;
use crate::gpu::{Access, Buffer, BufferSlice, Frame, Memory, VertexFormat::*, VertexStream};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    /// The top three rows of its transform.
    pub rows: [[f32; 4]; 3],
    pub node: u32,
    pub material: u32,
}

/// In the order of `mesh.vert`.
pub const VERTEX_STREAMS: &[VertexStream] = &[
    VertexStream { stride: size_of::<Vec3>(), per_instance: false, attributes: &[(Float3, 0)] },
    VertexStream {
        stride: size_of::<Vertex>(),
        per_instance: false,
        attributes: &[
            (Float3, offset_of!(Vertex, normal)),
            (Float4, offset_of!(Vertex, tangent)),
            (Float4, offset_of!(Vertex, uvs)),
            (Float4, offset_of!(Vertex, color)),
        ],
    },
    VertexStream {
        stride: size_of::<Instance>(),
        per_instance: true,
        attributes: &[(Float4, 0), (Float4, 16), (Float4, 32), (Uint2, offset_of!(Instance, node))],
    },
];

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
                    frame.order_memory(Access::COPY_TO, Access::COPY_TO);
                    *old = larger;
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn write<T: Pod>(
        &self,
        frame: &mut Frame,
        column: usize,
        range: &Range<u32>,
        elements: &[T],
    ) -> Result<()> {
        let offset = u64::from(range.start) * self.columns[column].1 as u64;
        frame.write_buffer(
            self.buffers[column].slice(offset, size_of_val(elements) as u64),
            elements,
        )
    }
}

struct Resident {
    mesh: Weak<Mesh>,
    vertices: Range<u32>,
    indices: Range<u32>,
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
                ("positions", size_of::<Vec3>()),
                ("vertices", size_of::<Vertex>()),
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
            self.indices.free.free_range(gone.indices);
        }
        for mesh in &new {
            let vertices = self.vertices.allocate(mesh.geometry.positions.len());
            let indices = self.indices.allocate(3 * mesh.geometry.triangles.len());
            self.resident
                .insert(mesh.id, Resident { mesh: Arc::downgrade(mesh), vertices, indices });
        }
        self.vertices.grow(frame)?;
        self.indices.grow(frame)?;
        for mesh in new {
            let Resident { vertices, indices, .. } = &self.resident[&mesh.id];
            self.vertices.write(frame, 0, vertices, &mesh.geometry.positions)?;
            self.vertices.write(frame, 1, vertices, &mesh.geometry.vertices)?;
            self.indices.write(frame, 0, indices, &mesh.geometry.triangles)?;
        }
        Ok(())
    }

    /// Only once a mesh has been uploaded.
    pub fn bind(&self, frame: &mut Frame, instances: BufferSlice) {
        let [positions, vertices] = [0, 1].map(|column| self.vertices.buffers[column].whole());
        frame.bind_geometry([positions, vertices, instances], self.indices.buffers[0].whole());
    }

    pub fn draw(&self, frame: &mut Frame, mesh: &Mesh, instances: Range<u32>) {
        let resident = &self.resident[&mesh.id];
        frame.draw_indexed(resident.indices.clone(), resident.vertices.start, instances);
    }
}
