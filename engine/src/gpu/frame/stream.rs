//! Host-visible memory that lasts for one frame: instances, uniforms and staged uploads.

use std::sync::Arc;

use crate::diagnostic::Result;
use crate::gpu::{Buffer, BufferSlice, Device, Memory};

const CHUNK_BYTES: u64 = 1 << 20;

pub(in crate::gpu) struct Stream {
    name: &'static str,
    memory: Memory,
    /// Each chunk, and how much of it this frame has taken.
    chunks: Vec<(Buffer, u64)>,
}

impl Stream {
    pub fn new(name: &'static str, memory: Memory) -> Self {
        Self { name, memory, chunks: Vec::new() }
    }

    /// Makes the memory reusable once its frame has finished, and frees the chunks that the frame
    /// hardly used.
    pub fn reset(&mut self) {
        let needed = |used: u64, chunk: &Buffer| used > (chunk.size() - CHUNK_BYTES) / 4;
        self.chunks.retain_mut(|(chunk, used)| needed(std::mem::take(used), chunk));
    }

    pub fn write(&mut self, device: &Arc<Device>, bytes: &[u8]) -> Result<BufferSlice> {
        // Vulkan does not allow an empty buffer range to be bound.
        let size = (bytes.len() as u64).max(4);
        let room = size.next_multiple_of(device.limits.buffer_alignment);
        let index = match self.chunks.iter().position(|(chunk, used)| used + room <= chunk.size()) {
            Some(index) => index,
            None => {
                let capacity = (room + room / 4).max(CHUNK_BYTES);
                self.chunks.push((Buffer::new(device, self.name, capacity, self.memory)?, 0));
                self.chunks.len() - 1
            }
        };
        let (chunk, used) = &mut self.chunks[index];
        let offset = std::mem::replace(used, *used + room);
        chunk.mapped_mut()[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        Ok(chunk.slice(offset, size))
    }
}
