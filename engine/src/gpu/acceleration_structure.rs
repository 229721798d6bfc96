//! Acceleration structures, for devices with ray queries.

use std::sync::Arc;

use ash::{khr, vk};
use glam::{Affine3A, Mat4};

use super::{Access, Buffer, BufferSlice, Device, Frame, Memory};
use crate::diagnostic::Result;
use crate::shader::CELL_BYTES;

/// The largest scratch alignment that Vulkan allows a device to require.
const SCRATCH_ALIGNMENT: u64 = 256;

pub struct AccelerationStructure {
    device: Arc<Device>,
    raw: vk::AccelerationStructureKHR,
    address: u64,
    _memory: Buffer,
}

/// A non-owning handle, valid until the end of the frame in which the structure is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccelerationStructureRef(pub(super) vk::AccelerationStructureKHR);

impl Device {
    fn structures(&self) -> &khr::acceleration_structure::Device {
        self.structures.as_ref().expect("only a device with ray queries is given structures")
    }

    fn address(&self, slice: BufferSlice) -> u64 {
        let info = vk::BufferDeviceAddressInfo::default().buffer(slice.raw);
        // SAFETY: on a device with ray queries, every buffer is made with an address.
        slice.offset + unsafe { self.raw.get_buffer_device_address(&info) }
    }
}

impl AccelerationStructure {
    pub fn reference(&self) -> AccelerationStructureRef {
        AccelerationStructureRef(self.raw)
    }
}

impl Drop for AccelerationStructure {
    fn drop(&mut self) {
        let raw = self.raw;
        // SAFETY: every frame that could use it has finished.
        self.device.retire(move |device| unsafe {
            device.structures().destroy_acceleration_structure(raw, None)
        });
    }
}

impl Frame<'_> {
    /// Builds a bottom-level structure from unindexed triangles, with one vertex at the start of
    /// each cell of `corners`. The geometry is not opaque, so shaders test every candidate hit,
    /// exactly once. The caller must put a barrier after the copy that writes `corners`.
    pub fn build_blas(&mut self, corners: BufferSlice) -> Result<AccelerationStructure> {
        let count = (corners.size / CELL_BYTES as u64) as u32;
        let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(vk::DeviceOrHostAddressConstKHR {
                device_address: self.device.address(corners),
            })
            .vertex_stride(CELL_BYTES as u64)
            .max_vertex(count - 1)
            .index_type(vk::IndexType::NONE_KHR);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { triangles })
            .flags(vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION);
        self.build(vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL, geometry, count / 3)
    }

    /// Builds a top-level structure, ready for shaders to read. The bottom-level structures must
    /// outlive it.
    pub fn build_tlas<'a>(
        &mut self,
        meshes: impl Iterator<Item = (&'a AccelerationStructure, Affine3A)>,
    ) -> Result<AccelerationStructure> {
        // The layout of VkAccelerationStructureInstanceKHR: three rows, a mask, no flags, an address.
        let instance = |(mesh, transform): (&AccelerationStructure, Affine3A)| {
            let mut words = Mat4::from(transform).transpose().to_cols_array().map(f32::to_bits);
            words[12..].copy_from_slice(&[
                0xff << 24,
                0,
                mesh.address as u32,
                (mesh.address >> 32) as u32,
            ]);
            words
        };
        let rows: Vec<[u32; 16]> = meshes.map(instance).collect();
        let streamed = self.stream(&rows)?;
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(
            vk::DeviceOrHostAddressConstKHR { device_address: self.device.address(streamed) },
        );
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances });
        self.memory_barrier(Access::ANYTHING, Access::ANYTHING);
        let built =
            self.build(vk::AccelerationStructureTypeKHR::TOP_LEVEL, geometry, rows.len() as u32);
        self.memory_barrier(Access::ANYTHING, Access::ANYTHING);
        built
    }

    fn build(
        &mut self,
        level: vk::AccelerationStructureTypeKHR,
        geometry: vk::AccelerationStructureGeometryKHR,
        count: u32,
    ) -> Result<AccelerationStructure> {
        let (device, geometries) = (self.device, [geometry]);
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE)
            .geometries(&geometries);
        let (on_device, mut sizes) =
            (vk::AccelerationStructureBuildTypeKHR::DEVICE, Default::default());
        // SAFETY: a plain query, with a count for the one geometry.
        unsafe {
            device.structures().get_acceleration_structure_build_sizes(
                on_device,
                &info,
                &[count],
                &mut sizes,
            )
        };
        let buffer = |name, size| Buffer::new(device, name, size, Memory::Device);
        let memory = buffer("ray structures", sizes.acceleration_structure_size)?;
        let scratch = buffer("ray scratch", sizes.build_scratch_size + SCRATCH_ALIGNMENT)?;
        let device_address = device.address(scratch.whole()).next_multiple_of(SCRATCH_ALIGNMENT);
        let create = vk::AccelerationStructureCreateInfoKHR::default()
            .ty(level)
            .buffer(memory.whole().raw)
            .size(sizes.acceleration_structure_size);
        let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        // SAFETY: the frame is recording, and both buffers have the sizes that the driver asked for.
        // A dropped buffer lives until the frame has finished.
        unsafe {
            let raw = device.structures().create_acceleration_structure(&create, None)?;
            let info = info
                .dst_acceleration_structure(raw)
                .scratch_data(vk::DeviceOrHostAddressKHR { device_address });
            device.structures().cmd_build_acceleration_structures(
                self.slot.commands,
                &[info],
                &[&[range]],
            );
            let which = vk::AccelerationStructureDeviceAddressInfoKHR::default()
                .acceleration_structure(raw);
            let address = device.structures().get_acceleration_structure_device_address(&which);
            Ok(AccelerationStructure { device: device.clone(), raw, address, _memory: memory })
        }
    }
}
