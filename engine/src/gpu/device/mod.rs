//! The logical device, its memory allocator, and the deferred deletion of its objects.

pub mod adapter;
pub mod instance;
pub mod limits;
pub mod memory;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ffi::{CStr, CString};
use std::mem::ManuallyDrop;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::{ext, khr, vk};
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationError, AllocationSizes};

use self::adapter::{Adapter, adapters, choose};
use self::instance::Instance;
use self::limits::{Limits, RAY_EXTENSIONS};
use self::memory::Memory;
use super::frame::GpuOptions;
use super::frame::bindings::Sampling;
use super::window::surface::{Window, cannot_present};
use crate::cache;
use crate::diagnostic::Result;

/// Destroys a Vulkan object, once no frame in flight can be using it.
type Destructor = Box<dyn FnOnce(&Device) + Send>;

#[derive(Default)]
struct DeletionQueue {
    /// The number of the newest frame that has begun.
    frame: u64,
    queue: VecDeque<(u64, Destructor)>,
}

pub struct Device {
    pub adapter: Adapter,
    pub limits: Limits,
    pub(super) raw: ash::Device,
    pub(super) queue: vk::Queue,
    pub(super) debug_utils: Option<ext::debug_utils::Device>,
    pub(super) structures: Option<khr::acceleration_structure::Device>,
    pub(super) pipeline_cache: vk::PipelineCache,
    pub(super) samplers: Mutex<HashMap<Sampling, vk::Sampler>>,
    memory_types: Vec<vk::MemoryPropertyFlags>,
    pipeline_cache_key: String,
    pipeline_cache_bytes: usize,
    allocator: ManuallyDrop<Mutex<Allocator>>,
    retired: Mutex<DeletionQueue>,
    pub(super) instance: Instance,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Device {
    /// Opens the best device that `options` allow. With a `window`, it is one that can present to it.
    pub fn open(options: &GpuOptions, window: Option<&dyn Window>) -> Result<Arc<Self>> {
        let display = window.map(|window| window.display_handle()).transpose();
        let display = display.map_err(cannot_present)?.map(|display| display.as_raw());
        let instance = Instance::new(options.validation.clone(), display)?;
        let adapter = choose(&adapters(&instance, window)?, options.device.as_deref())?;
        Self::new(instance, adapter, window.is_some(), options).map(Arc::new)
    }

    fn new(
        instance: Instance,
        adapter: Adapter,
        presents: bool,
        options: &GpuOptions,
    ) -> Result<Self> {
        // SAFETY: plain queries of a device that this instance listed.
        let (properties, supported, memory, offered) = unsafe {
            (
                instance.raw.get_physical_device_properties(adapter.raw),
                instance.raw.get_physical_device_features(adapter.raw),
                instance.raw.get_physical_device_memory_properties(adapter.raw),
                instance.raw.enumerate_device_extension_properties(adapter.raw)?,
            )
        };
        let offers = |name: &CStr| {
            offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
        };
        let limits = Limits::new(&instance.raw, &adapter, offers, options);
        let (ray_queries, is_portable) =
            (limits.ray_queries, offers(khr::portability_subset::NAME));
        let extensions = [
            (khr::swapchain::NAME, presents),
            (khr::portability_subset::NAME, is_portable),
            (khr::pipeline_executable_properties::NAME, limits.shader_statistics),
        ];
        let extensions =
            extensions.into_iter().chain(RAY_EXTENSIONS.map(|name| (name, ray_queries)));
        let extensions: Vec<_> = extensions.filter(|one| one.1).map(|one| one.0.as_ptr()).collect();
        let features = vk::PhysicalDeviceFeatures::default()
            .shader_clip_distance(supported.shader_clip_distance == vk::TRUE)
            .pipeline_statistics_query(limits.counts_pixels)
            .sampler_anisotropy(limits.anisotropy > 1.0);
        let mut vulkan_1_3 = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .robust_image_access(true)
            .shader_demote_to_helper_invocation(true)
            .maintenance4(true);
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(adapter.queue_family)
            .queue_priorities(&[1.0])];
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&features)
            .push_next(&mut vulkan_1_3);
        let mut addresses =
            vk::PhysicalDeviceBufferDeviceAddressFeatures::default().buffer_device_address(true);
        let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default()
            .acceleration_structure(true);
        let mut queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default().ray_query(true);
        if ray_queries {
            info =
                info.push_next(&mut addresses).push_next(&mut structures).push_next(&mut queries);
        }
        let mut statistics = vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default()
            .pipeline_executable_info(true);
        if limits.shader_statistics {
            info = info.push_next(&mut statistics);
        }
        // Such a device has only those parts of core Vulkan that are asked for, and the sampler of
        // the shadow maps is one of them.
        let mut portability = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
        if is_portable {
            let mut query = vk::PhysicalDeviceFeatures2::default().push_next(&mut portability);
            // SAFETY: a plain query of a device that has the extension.
            unsafe { instance.raw.get_physical_device_features2(adapter.raw, &mut query) };
            info = info.push_next(&mut portability);
        }

        let pipeline_cache_key =
            format!("{:032x}.pipelines", u128::from_le_bytes(properties.pipeline_cache_uuid));
        let stored = cache::load(&pipeline_cache_key).unwrap_or_default();
        // SAFETY: the adapter has these features and this queue. The cache's data passed its
        // checksum, and a driver ignores data from another.
        let (raw, queue, pipeline_cache) = unsafe {
            let raw = instance.raw.create_device(adapter.raw, &info, None)?;
            let queue = raw.get_device_queue(adapter.queue_family, 0);
            let cache = raw.create_pipeline_cache(
                &vk::PipelineCacheCreateInfo::default().initial_data(&stored),
                None,
            )?;
            (raw, queue, cache)
        };
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: raw.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: ray_queries,
            allocation_sizes: AllocationSizes::new(64 << 20, 16 << 20),
        })?;
        Ok(Self {
            adapter,
            limits,
            memory_types: memory
                .memory_types_as_slice()
                .iter()
                .map(|one| one.property_flags)
                .collect(),
            debug_utils: instance
                .has_debug_utils
                .then(|| ext::debug_utils::Device::new(&instance.raw, &raw)),
            structures: ray_queries
                .then(|| khr::acceleration_structure::Device::new(&instance.raw, &raw)),
            raw,
            queue,
            pipeline_cache,
            samplers: Mutex::default(),
            pipeline_cache_key,
            pipeline_cache_bytes: stored.len(),
            allocator: ManuallyDrop::new(Mutex::new(allocator)),
            retired: Mutex::default(),
            instance,
        })
    }

    /// Names an object for validation's messages and for debuggers.
    pub(super) fn name(&self, object: impl vk::Handle, name: &str) {
        if let (Some(debug_utils), Ok(name)) = (&self.debug_utils, CString::new(name)) {
            let info =
                vk::DebugUtilsObjectNameInfoEXT::default().object_handle(object).object_name(&name);
            // SAFETY: callers name an object of this device that they have just made.
            unsafe { debug_utils.set_debug_utils_object_name(&info) }.ok();
        }
    }

    pub(super) fn allocate(
        &self,
        name: &str,
        requirements: vk::MemoryRequirements,
        memory: Memory,
        linear: bool,
    ) -> Result<Allocation> {
        super::faults::on_allocate()?;
        let mut outcome = Err(AllocationError::NoCompatibleMemoryTypeFound);
        for (location, types) in memory.choices(&self.memory_types, requirements.memory_type_bits) {
            outcome = outcome.or_else(|_| {
                lock(&self.allocator).allocate(&AllocationCreateDesc {
                    name,
                    requirements: requirements.memory_type_bits(types),
                    location,
                    linear,
                    allocation_scheme: AllocationScheme::GpuAllocatorManaged,
                })
            });
        }
        Ok(outcome?)
    }

    pub(super) fn free(&self, allocation: Allocation) {
        lock(&self.allocator).free(allocation).ok();
    }

    /// The bytes of GPU memory in use, including allocations that are waiting for deferred
    /// deletion.
    pub fn allocated_bytes(&self) -> u64 {
        lock(&self.allocator).generate_report().total_allocated_bytes
    }

    /// The bytes of GPU memory in use under each allocation name, largest first.
    pub fn allocations(&self) -> Vec<(String, u64)> {
        let mut by_name = BTreeMap::new();
        for allocation in lock(&self.allocator).generate_report().allocations {
            *by_name.entry(allocation.name).or_default() += allocation.size;
        }
        let mut all: Vec<(String, u64)> = by_name.into_iter().collect();
        all.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
        all
    }

    /// Runs `destroy` once every frame that has begun has finished.
    pub(super) fn retire(&self, destroy: impl FnOnce(&Device) + Send + 'static) {
        let mut retired = lock(&self.retired);
        let frame = retired.frame;
        retired.queue.push_back((frame, Box::new(destroy)));
    }

    /// Runs the deferred deletions that are now safe. Frame `begun` is being recorded, and all
    /// frames up to `finished` have completed.
    pub(super) fn collect(&self, begun: u64, finished: u64) {
        let mut retired = lock(&self.retired);
        retired.frame = begun;
        let due = retired.queue.partition_point(|entry| entry.0 <= finished);
        let due: Vec<_> = retired.queue.drain(..due).collect();
        drop(retired);
        due.into_iter().for_each(|(_, destroy)| destroy(self));
    }

    pub(super) fn wait_idle(&self) -> Result<()> {
        // SAFETY: only the thread that owns the `Gpu` touches the queue, and it is the caller.
        Ok(unsafe { self.raw.device_wait_idle() }?)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // RADV's null device, which only compiles, crashes in a wait.
        if lock(&self.retired).frame > 0 {
            self.wait_idle().ok();
        }
        self.collect(u64::MAX, u64::MAX);
        // SAFETY: the device is idle, and everything made from it held an `Arc` and so is gone.
        unsafe {
            if let Ok(data) = self.raw.get_pipeline_cache_data(self.pipeline_cache)
                && data.len() != self.pipeline_cache_bytes
            {
                cache::store(&self.pipeline_cache_key, &data);
            }
            self.raw.destroy_pipeline_cache(self.pipeline_cache, None);
            for &sampler in lock(&self.samplers).values() {
                self.raw.destroy_sampler(sampler, None);
            }
            ManuallyDrop::drop(&mut self.allocator);
            self.raw.destroy_device(None);
        }
    }
}
