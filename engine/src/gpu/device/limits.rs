//! What a device can do, and which of the optional paths inkpop takes on it.

use ash::{khr, vk};

use super::adapter::{Adapter, AdapterKind};
use crate::diagnostic::{Result, ensure};
use crate::gpu::{Format, GpuOptions};
use crate::shader::{CELL_BYTES, Resource, ResourceKind};

/// The oldest lavapipe that is known to need none of the workarounds for its bugs.
const SOUND_LAVAPIPE: u32 = 26;

/// A device that offers these has the features that are enabled with them.
pub(super) const RAY_EXTENSIONS: [&std::ffi::CStr; 3] =
    [khr::ray_query::NAME, khr::acceleration_structure::NAME, khr::deferred_host_operations::NAME];

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub image_side: u32,
    pub storage_buffer_bytes: u64,
    /// Whether shaders get the workarounds for lavapipe's bugs, which `include/workarounds.glsl` has.
    pub is_lavapipe: bool,
    /// Whether shaders read their data in the ways that are fast on lavapipe. Tests choose either way.
    pub reads_as_lavapipe: bool,
    /// Whether ray queries and acceleration structures are enabled.
    pub ray_queries: bool,
    pub anisotropy: f32,
    /// The textures that one pipeline may read.
    pub samplers: u32,
    /// The same for update-after-bind layouts. MoltenVK allows 16 samplers without them, and many
    /// more with them on a GPU whose argument buffers are of the second tier.
    pub(in crate::gpu) samplers_after_bind: u32,
    pub(in crate::gpu) shader_statistics: bool,
    pub(in crate::gpu) buffer_alignment: u64,
    /// Whether images of 32-bit floats can be filtered, which Vulkan leaves optional.
    pub(in crate::gpu) filters_floats: bool,
    pub(in crate::gpu) counts_pixels: bool,
    pub(in crate::gpu) nanoseconds_per_tick: f64,
}

/// Which of the paths that are meant for lavapipe a driver takes.
struct LavapipePaths {
    workarounds: bool,
    reads: bool,
}

impl LavapipePaths {
    fn choose(driver: vk::DriverId, driver_version: u32, options: &GpuOptions) -> Self {
        // Mesa's vendor ID would not do, since some of its drivers for real GPUs report that too.
        let is_lavapipe = driver == vk::DriverId::MESA_LLVMPIPE;
        let is_sound = vk::api_version_major(driver_version) >= SOUND_LAVAPIPE;
        Self {
            workarounds: is_lavapipe && !(options.as_hardware && is_sound),
            reads: options.as_lavapipe || is_lavapipe && !options.as_hardware,
        }
    }
}

impl Limits {
    pub(super) fn new(
        instance: &ash::Instance,
        adapter: &Adapter,
        offers: impl Fn(&std::ffi::CStr) -> bool,
        options: &GpuOptions,
    ) -> Self {
        let mut indexing = vk::PhysicalDeviceDescriptorIndexingProperties::default();
        let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut indexing);
        // SAFETY: plain queries of a device that this instance listed.
        let supported = unsafe {
            instance.get_physical_device_properties2(adapter.raw, &mut query);
            instance.get_physical_device_features(adapter.raw)
        };
        let vk::PhysicalDeviceProperties { limits, driver_version, .. } = query.properties;
        let can_filter = |format: Format| {
            // SAFETY: a plain query of the same device.
            unsafe { instance.get_physical_device_format_properties(adapter.raw, format.raw()) }
                .optimal_tiling_features
                .contains(vk::FormatFeatureFlags::SAMPLED_IMAGE_FILTER_LINEAR)
        };
        // Anisotropic filtering is nearly free on a GPU, but multiplies the cost of a texture read
        // in software.
        let is_anisotropic = supported.sampler_anisotropy == vk::TRUE
            && (adapter.kind != AdapterKind::Software || options.as_hardware);
        let lavapipe = LavapipePaths::choose(adapter.driver_id, driver_version, options);
        let [samplers, samplers_after_bind] = crate::gpu::faults::sampler_limits().unwrap_or([
            limits.max_per_stage_descriptor_samplers,
            indexing.max_per_stage_descriptor_update_after_bind_samplers,
        ]);
        Self {
            image_side: limits
                .max_image_dimension2_d
                .min(limits.max_framebuffer_width)
                .min(limits.max_framebuffer_height),
            storage_buffer_bytes: limits.max_storage_buffer_range.into(),
            is_lavapipe: lavapipe.workarounds,
            reads_as_lavapipe: lavapipe.reads,
            ray_queries: options.ray_queries && RAY_EXTENSIONS.into_iter().all(&offers),
            anisotropy: if is_anisotropic { limits.max_sampler_anisotropy.min(8.0) } else { 1.0 },
            samplers,
            samplers_after_bind,
            shader_statistics: options.shader_statistics
                && offers(khr::pipeline_executable_properties::NAME),
            buffer_alignment: limits
                .min_uniform_buffer_offset_alignment
                .max(limits.min_storage_buffer_offset_alignment)
                .max(limits.min_texel_buffer_offset_alignment)
                .max(CELL_BYTES as u64),
            filters_floats: [Format::R32Float, Format::Rg32Float, Format::Rgba32Float]
                .into_iter()
                .all(can_filter),
            counts_pixels: supported.pipeline_statistics_query == vk::TRUE,
            nanoseconds_per_tick: limits.timestamp_period.into(),
        }
    }

    /// Whether a pipeline with these resources needs update-after-bind layouts. Fails if even those
    /// cannot hold them.
    pub(in crate::gpu) fn needs_update_after_bind(
        &self,
        name: &str,
        resources: &[Resource],
    ) -> Result<bool> {
        let is_texture = |resource: &&Resource| resource.kind == ResourceKind::Texture;
        let count = resources.iter().filter(is_texture).count() as u32;
        let most = self.samplers.max(self.samplers_after_bind);
        ensure!(
            count <= most,
            "{name} would read {count} textures, with the engine's own for shadows and glass, and \
             this GPU allows {most}; give the material or the shader fewer"
        );
        Ok(count > self.samplers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the driver gets the workarounds, and whether it reads as lavapipe does.
    fn paths(driver: vk::DriverId, major: u32, options: &GpuOptions) -> [bool; 2] {
        let paths = LavapipePaths::choose(driver, vk::make_api_version(0, major, 0, 0), options);
        [paths.workarounds, paths.reads]
    }

    #[test]
    fn no_other_driver_gets_lavapipes_workarounds() {
        let as_lavapipe = GpuOptions { as_lavapipe: true, ..GpuOptions::default() };
        for driver in [
            vk::DriverId::GOOGLE_SWIFTSHADER,
            vk::DriverId::MESA_RADV,
            vk::DriverId::MESA_VENUS,
            vk::DriverId::NVIDIA_PROPRIETARY,
        ] {
            assert_eq!(paths(driver, 22, &GpuOptions::default()), [false, false], "{driver:?}");
            assert_eq!(paths(driver, 22, &as_lavapipe), [false, true], "{driver:?}");
        }
    }

    #[test]
    fn lavapipe_drops_its_workarounds_only_if_it_is_sound_and_acts_as_hardware() {
        let lavapipe = vk::DriverId::MESA_LLVMPIPE;
        let as_hardware = GpuOptions { as_hardware: true, ..GpuOptions::default() };
        assert_eq!(paths(lavapipe, SOUND_LAVAPIPE, &GpuOptions::default()), [true, true]);
        assert_eq!(paths(lavapipe, SOUND_LAVAPIPE - 1, &as_hardware), [true, false]);
        assert_eq!(paths(lavapipe, SOUND_LAVAPIPE, &as_hardware), [false, false]);
    }
}
