//! Buffers, and slices of them to bind.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::vulkan::Allocation;

use crate::diagnostic::Result;
use crate::gpu::{Device, Memory};

pub struct Buffer {
    device: Arc<Device>,
    raw: vk::Buffer,
    size: u64,
    allocation: Allocation,
}

/// Valid until the end of the frame in which its buffer is dropped. The default is a placeholder,
/// for graphs that are never run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BufferSlice {
    pub(in crate::gpu) raw: vk::Buffer,
    pub(in crate::gpu) offset: u64,
    pub(in crate::gpu) size: u64,
}

impl Buffer {
    pub fn new(device: &Arc<Device>, name: &str, size: u64, memory: Memory) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        // Unlike an image's, a buffer's usage costs nothing.
        let mut usage = Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::INDIRECT_BUFFER
            | Usage::VERTEX_BUFFER
            | Usage::INDEX_BUFFER;
        if device.limits.ray_queries {
            usage |= Usage::SHADER_DEVICE_ADDRESS
                | Usage::ACCELERATION_STRUCTURE_STORAGE_KHR
                | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        let size = size.max(1).next_multiple_of(256);
        // SAFETY: the size is not zero, and the memory is allocated to the buffer's requirements.
        unsafe {
            let raw = device
                .raw
                .create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)?;
            let mut buffer =
                Self { device: device.clone(), raw, size, allocation: Allocation::default() };
            buffer.allocation = device.allocate(
                name,
                device.raw.get_buffer_memory_requirements(raw),
                memory,
                true,
            )?;
            device.raw.bind_buffer_memory(
                raw,
                buffer.allocation.memory(),
                buffer.allocation.offset(),
            )?;
            device.name(raw, name);
            Ok(buffer)
        }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn whole(&self) -> BufferSlice {
        self.slice(0, self.size)
    }

    pub fn slice(&self, offset: u64, size: u64) -> BufferSlice {
        assert!(offset + size <= self.size, "a slice must lie inside its buffer");
        BufferSlice { raw: self.raw, offset, size }
    }

    /// The contents of a readback buffer, once the frame that filled it has finished.
    /// The allocator maps only coherent memory, so there is nothing to invalidate or flush.
    pub fn mapped(&self) -> &[u8] {
        self.allocation.mapped_slice().unwrap_or_default()
    }

    pub(in crate::gpu) fn mapped_mut(&mut self) -> &mut [u8] {
        self.allocation.mapped_slice_mut().unwrap_or_default()
    }
}

impl BufferSlice {
    pub(in crate::gpu) fn is_placeholder(self) -> bool {
        self.raw == vk::Buffer::null()
    }

    pub fn part(self, offset: u64, size: u64) -> Self {
        assert!(offset + size <= self.size, "a slice must lie inside its buffer");
        Self { offset: self.offset + offset, size, ..self }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let (raw, allocation) = (self.raw, std::mem::take(&mut self.allocation));
        self.device.retire(move |device| {
            // SAFETY: every frame that could use it has finished.
            unsafe { device.raw.destroy_buffer(raw, None) };
            device.free(allocation);
        });
    }
}
