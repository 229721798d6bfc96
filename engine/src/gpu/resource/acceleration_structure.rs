//! Acceleration structures, for devices with ray queries.

use std::sync::Arc;

use ash::{khr, vk};
use glam::{Affine3A, Mat4};

use crate::diagnostic::Result;
use crate::gpu::{Access, Buffer, BufferSlice, Device, Frame, Memory};
use crate::shader::CELL_BYTES;

/// The largest scratch alignment that Vulkan allows a device to require.
const SCRATCH_ALIGNMENT: u64 = 256;

pub struct AccelerationStructure {
    device: Arc<Device>,
    raw: vk::AccelerationStructureKHR,
    address: u64,
    /// The number of its triangles, if it can be refitted.
    refit_count: Option<u32>,
    _memory: Buffer,
}

/// A non-owning handle, valid until the end of the frame in which the structure is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccelerationStructureRef(pub(in crate::gpu) vk::AccelerationStructureKHR);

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

/// One placement of a bottom-level structure.
pub struct BlasInstance<'a> {
    pub blas: &'a AccelerationStructure,
    pub transform: Affine3A,
    /// What shaders get as its custom index, which has 24 bits.
    pub index: u32,
    /// A ray meets it only if their masks share a bit.
    pub mask: u8,
    /// Whether the driver accepts a hit without asking the shader.
    pub is_opaque: bool,
    /// Whether rays that cull back faces meet them all the same.
    pub is_two_sided: bool,
}

impl BlasInstance<'_> {
    /// The layout of `VkAccelerationStructureInstanceKHR`.
    fn words(&self) -> [u32; 16] {
        use vk::GeometryInstanceFlagsKHR as Flags;
        let flag = |flag: Flags, is_set| if is_set { flag.as_raw() } else { 0 };
        let flags = flag(Flags::FORCE_OPAQUE, self.is_opaque)
            | flag(Flags::TRIANGLE_FACING_CULL_DISABLE, self.is_two_sided);
        let mut words = Mat4::from(self.transform).transpose().to_cols_array().map(f32::to_bits);
        words[12..].copy_from_slice(&[
            u32::from(self.mask) << 24 | self.index,
            flags << 24,
            self.blas.address as u32,
            (self.blas.address >> 32) as u32,
        ]);
        words
    }
}

/// What a structure is built from, and how.
struct Build<'a> {
    level: vk::AccelerationStructureTypeKHR,
    flags: vk::BuildAccelerationStructureFlagsKHR,
    geometry: [vk::AccelerationStructureGeometryKHR<'a>; 1],
    count: u32,
}

impl Build<'_> {
    fn of_triangles(device: &Device, corners: BufferSlice, can_refit: bool) -> Self {
        use vk::BuildAccelerationStructureFlagsKHR as Flags;
        let count = (corners.size / CELL_BYTES as u64) as u32;
        let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(vk::DeviceOrHostAddressConstKHR {
                device_address: device.address(corners),
            })
            .vertex_stride(CELL_BYTES as u64)
            .max_vertex(count - 1)
            .index_type(vk::IndexType::NONE_KHR);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { triangles })
            .flags(vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION);
        Self {
            level: vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
            flags: Flags::PREFER_FAST_TRACE
                | if can_refit { Flags::ALLOW_UPDATE } else { Flags::empty() },
            geometry: [geometry],
            count: count / 3,
        }
    }

    fn info(&self) -> vk::AccelerationStructureBuildGeometryInfoKHR<'_> {
        vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(self.level)
            .flags(self.flags)
            .geometries(&self.geometry)
    }

    fn sizes(&self, device: &Device) -> vk::AccelerationStructureBuildSizesInfoKHR<'static> {
        let (on_device, mut sizes) =
            (vk::AccelerationStructureBuildTypeKHR::DEVICE, Default::default());
        // SAFETY: a plain query, with a count for the one geometry.
        unsafe {
            device.structures().get_acceleration_structure_build_sizes(
                on_device,
                &self.info(),
                &[self.count],
                &mut sizes,
            )
        };
        sizes
    }
}

impl Frame<'_> {
    /// Builds a bottom-level structure from unindexed triangles, with one vertex at the start of
    /// each cell of `corners`. Unless an instance is opaque, shaders test every candidate hit,
    /// exactly once. The caller must put a barrier after the copy that writes `corners`.
    pub fn build_blas(
        &mut self,
        corners: BufferSlice,
        can_refit: bool,
    ) -> Result<AccelerationStructure> {
        self.build(&Build::of_triangles(self.device, corners, can_refit))
    }

    /// Moves the triangles of a structure that was built from as many, and keeps its hierarchy.
    pub fn refit_blas(
        &mut self,
        blas: &mut AccelerationStructure,
        corners: BufferSlice,
    ) -> Result<()> {
        let build = Build::of_triangles(self.device, corners, true);
        assert_eq!(blas.refit_count, Some(build.count), "a refit keeps the triangles");
        let info = build
            .info()
            .mode(vk::BuildAccelerationStructureModeKHR::UPDATE)
            .src_acceleration_structure(blas.raw)
            .dst_acceleration_structure(blas.raw);
        self.record_build(info, build.count, build.sizes(self.device).update_scratch_size)
    }

    /// Builds a top-level structure, ready for shaders to read. The bottom-level structures must
    /// outlive it.
    pub fn build_tlas(&mut self, instances: &[BlasInstance]) -> Result<AccelerationStructure> {
        let streamed = self.stream(&Vec::from_iter(instances.iter().map(BlasInstance::words)))?;
        let data = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(
            vk::DeviceOrHostAddressConstKHR { device_address: self.device.address(streamed) },
        );
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: data });
        self.memory_barrier(Access::ANYTHING, Access::ANYTHING);
        let built = self.build(&Build {
            level: vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            flags: vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE,
            geometry: [geometry],
            count: instances.len() as u32,
        });
        self.memory_barrier(Access::ANYTHING, Access::ANYTHING);
        built
    }

    fn build(&mut self, build: &Build) -> Result<AccelerationStructure> {
        let (device, sizes) = (self.device, build.sizes(self.device));
        let memory = Buffer::new(
            device,
            "ray structures",
            sizes.acceleration_structure_size,
            Memory::Device,
        )?;
        let create = vk::AccelerationStructureCreateInfoKHR::default()
            .ty(build.level)
            .buffer(memory.whole().raw)
            .size(sizes.acceleration_structure_size);
        // SAFETY: the buffer has the size that the driver asked for, and is kept with the structure.
        let (raw, address) = unsafe {
            let raw = device.structures().create_acceleration_structure(&create, None)?;
            let which = vk::AccelerationStructureDeviceAddressInfoKHR::default()
                .acceleration_structure(raw);
            (raw, device.structures().get_acceleration_structure_device_address(&which))
        };
        let can_refit = build.flags.contains(vk::BuildAccelerationStructureFlagsKHR::ALLOW_UPDATE);
        let refit_count = can_refit.then_some(build.count);
        let structure = AccelerationStructure {
            device: device.clone(),
            raw,
            address,
            refit_count,
            _memory: memory,
        };
        let info = build.info().dst_acceleration_structure(raw);
        self.record_build(info, build.count, sizes.build_scratch_size).map(|()| structure)
    }

    fn record_build(
        &mut self,
        info: vk::AccelerationStructureBuildGeometryInfoKHR,
        count: u32,
        scratch_bytes: u64,
    ) -> Result<()> {
        let scratch = Buffer::new(
            self.device,
            "ray scratch",
            scratch_bytes + SCRATCH_ALIGNMENT,
            Memory::Device,
        )?;
        let device_address =
            self.device.address(scratch.whole()).next_multiple_of(SCRATCH_ALIGNMENT);
        let info = info.scratch_data(vk::DeviceOrHostAddressKHR { device_address });
        let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        // SAFETY: the frame is recording, and the scratch buffer has the size that the driver asked
        // for. A dropped buffer lives until the frame has finished.
        unsafe {
            self.device.structures().cmd_build_acceleration_structures(
                self.slot.commands,
                &[info],
                &[&[range]],
            )
        };
        Ok(())
    }
}
