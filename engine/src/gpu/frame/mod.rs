//! Frames in flight: the CPU records one while the GPU draws the one before.

pub mod bindings;
pub mod commands;
pub mod profiler;
mod queries;
mod stream;
mod upload;

use std::sync::Arc;
use std::time::Instant;

use ash::vk;
use bytemuck::Pod;

use self::bindings::DescriptorPools;
use self::profiler::{FrameStats, Profiler};
use self::stream::Stream;
use super::window::surface::Window;
use super::{Access, Buffer, BufferSlice, Device, Memory, ValidationCount};
use crate::diagnostic::Result;

const FRAMES_IN_FLIGHT: u64 = 2;

#[derive(Clone, Default)]
pub struct GpuOptions {
    /// The device to use, as an index or a part of its name.
    pub device: Option<String>,
    pub validation: Option<ValidationCount>,
    /// Takes the paths of a hardware GPU on a software driver.
    pub as_hardware: bool,
    /// Has shaders read their data as they do on lavapipe, whatever the driver.
    pub as_lavapipe: bool,
    /// Enables ray queries if the device supports them.
    pub ray_queries: bool,
    /// Has pipelines keep their statistics, if the driver reports any.
    pub shader_statistics: bool,
}

pub struct Gpu {
    pub device: Arc<Device>,
    /// Whether the frames that begin from now on time their passes. Each timestamp costs a tiled GPU
    /// a pass of its own, so those who read no times turn it off.
    pub times_passes: bool,
    slots: Vec<FrameSlot>,
    /// The number of the last submitted frame, counted from 1.
    submitted: u64,
    stats: FrameStats,
}

impl Gpu {
    /// With a `window`, the device is one that can present to it.
    pub fn new(options: &GpuOptions, window: Option<&dyn Window>) -> Result<Self> {
        let device = Device::open(options, window)?;
        let slots =
            (0..FRAMES_IN_FLIGHT).map(|_| FrameSlot::new(&device)).collect::<Result<_>>()?;
        Ok(Self { device, times_passes: true, slots, submitted: 0, stats: FrameStats::default() })
    }

    /// Waits until a slot is free. A frame that is dropped and not submitted does nothing.
    pub fn begin_frame(&mut self) -> Result<Frame<'_>> {
        let number = self.submitted + 1;
        self.finish(number)?;
        self.device.collect(number, number.saturating_sub(FRAMES_IN_FLIGHT));
        let slot = &mut self.slots[(number % FRAMES_IN_FLIGHT) as usize];
        slot.begin(self.times_passes)?;
        Ok(Frame { device: &self.device, slot, submitted: &mut self.submitted })
    }

    /// Waits for every submitted frame.
    pub fn drain(&mut self) -> Result<()> {
        (1..=FRAMES_IN_FLIGHT).try_for_each(|ahead| self.finish(self.submitted + ahead))?;
        self.device.collect(self.submitted, self.submitted);
        Ok(())
    }

    /// Waits for every submitted frame but the newest.
    pub fn finish_older_frames(&mut self) -> Result<()> {
        (1..FRAMES_IN_FLIGHT).try_for_each(|ahead| self.finish(self.submitted + ahead))
    }

    /// The statistics of the latest frame that is known to have finished.
    pub fn stats(&self) -> &FrameStats {
        &self.stats
    }

    /// Waits for the frame that is in flight in the slot that frame `number` uses.
    fn finish(&mut self, number: u64) -> Result<()> {
        let slot = &mut self.slots[(number % FRAMES_IN_FLIGHT) as usize];
        if slot.running {
            // SAFETY: the fence was submitted with the slot's frame, and is signalled when reset.
            unsafe {
                self.device.raw.wait_for_fences(&[slot.fence], true, u64::MAX)?;
                self.device.raw.reset_fences(&[slot.fence])?;
            }
            slot.running = false;
            self.stats = slot.profiler.read()?;
            for (buffer, bytes, receive) in slot.readbacks.drain(..) {
                receive(&buffer.mapped()[..bytes]);
            }
        }
        Ok(())
    }
}

/// The resources of one frame in flight.
pub(super) struct FrameSlot {
    device: Arc<Device>,
    pool: vk::CommandPool,
    /// The command buffer that is being recorded, which is one of `buffers`.
    pub commands: vk::CommandBuffer,
    buffers: Vec<vk::CommandBuffer>,
    /// How many of `buffers` this frame has filled already.
    filled: usize,
    fence: vk::Fence,
    /// Signalled when the swapchain's image is ready for this frame.
    pub acquired: vk::Semaphore,
    running: bool,
    pub descriptors: DescriptorPools,
    pub profiler: Profiler,
    stream: Stream,
    pub staging: Stream,
    /// The copies for the host, each with its size and whatever waits for it.
    readbacks: Vec<(Buffer, usize, Receiver)>,
}

type Receiver = Box<dyn FnOnce(&[u8]) + Send>;

impl FrameSlot {
    fn new(device: &Arc<Device>) -> Result<Self> {
        let pool_info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(device.adapter.queue_family);
        // SAFETY: plain creations, destroyed with the slot.
        unsafe {
            Ok(Self {
                device: device.clone(),
                pool: device.raw.create_command_pool(&pool_info, None)?,
                commands: vk::CommandBuffer::null(),
                buffers: Vec::new(),
                filled: 0,
                fence: device.raw.create_fence(&Default::default(), None)?,
                acquired: device.raw.create_semaphore(&Default::default(), None)?,
                running: false,
                descriptors: DescriptorPools::new(device),
                profiler: Profiler::new(device),
                stream: Stream::new("stream", Memory::Upload),
                staging: Stream::new("staging", Memory::Staging),
                readbacks: Vec::new(),
            })
        }
    }

    fn begin(&mut self, times_passes: bool) -> Result<()> {
        // SAFETY: the slot's last frame has finished, or was never submitted.
        unsafe {
            self.device.raw.reset_command_pool(self.pool, vk::CommandPoolResetFlags::empty())?;
        }
        self.filled = 0;
        self.begin_buffer()?;
        self.descriptors.reset()?;
        self.stream.reset();
        self.staging.reset();
        self.readbacks.clear();
        self.profiler.begin(self.commands, times_passes)
    }

    fn begin_buffer(&mut self) -> Result<()> {
        let one = vk::CommandBufferAllocateInfo::default()
            .command_pool(self.pool)
            .command_buffer_count(1);
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the buffer is new, or unused since the pool was reset.
        unsafe {
            if self.filled == self.buffers.len() {
                self.buffers.extend(self.device.raw.allocate_command_buffers(&one)?);
            }
            self.commands = self.buffers[self.filled];
            Ok(self.device.raw.begin_command_buffer(self.commands, &once)?)
        }
    }
}

impl Drop for FrameSlot {
    fn drop(&mut self) {
        let (pool, fence, acquired) = (self.pool, self.fence, self.acquired);
        // SAFETY: every frame that could use them has finished.
        self.device.retire(move |device| unsafe {
            device.raw.destroy_command_pool(pool, None);
            device.raw.destroy_fence(fence, None);
            device.raw.destroy_semaphore(acquired, None);
        });
    }
}

/// A frame that is being recorded.
pub struct Frame<'gpu> {
    pub device: &'gpu Arc<Device>,
    pub(super) slot: &'gpu mut FrameSlot,
    submitted: &'gpu mut u64,
}

impl Frame<'_> {
    /// Copies data to host-visible memory that this frame's commands can read.
    pub fn stream<T: Pod>(&mut self, data: &[T]) -> Result<BufferSlice> {
        self.slot.stream.write(self.device, bytemuck::cast_slice(data))
    }

    /// Copies a buffer that is ready for `COPY_FROM`, and gives the copy to `receive` once the frame has finished.
    pub fn read_on_host(
        &mut self,
        from: BufferSlice,
        receive: impl FnOnce(&[u8]) + Send + 'static,
    ) -> Result<()> {
        let copy = Buffer::new(self.device, "readback", from.size, Memory::Readback)?;
        self.copy_buffer(from, copy.whole());
        self.memory_barrier(Access::COPY_TO, Access::HOST_READ);
        self.slot.readbacks.push((copy, from.size as usize, Box::new(receive)));
        Ok(())
    }

    /// Ends the current command buffer, which will be submitted separately, and begins another.
    /// Call it only between passes, and before any pass that draws to a swapchain image.
    pub fn split(&mut self) -> Result<()> {
        // SAFETY: the frame is recording, and not rendering.
        unsafe { self.device.raw.end_command_buffer(self.slot.commands) }?;
        self.slot.filled += 1;
        self.slot.begin_buffer()
    }

    pub fn submit(self) -> Result<()> {
        self.submit_between(&[], &[])
    }

    pub(super) fn submit_between(
        self,
        waits: &[vk::SemaphoreSubmitInfo],
        signals: &[vk::SemaphoreSubmitInfo],
    ) -> Result<()> {
        let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(self.slot.commands)];
        let submission = vk::SubmitInfo2::default()
            .wait_semaphore_infos(waits)
            .command_buffer_infos(&commands)
            .signal_semaphore_infos(signals);
        super::faults::on_submit()?;
        self.slot.profiler.submitted = Instant::now();
        // SAFETY: the frame is recording, its fence is reset, and it has the queue to itself.
        unsafe {
            self.device.raw.end_command_buffer(self.slot.commands)?;
            for &earlier in &self.slot.buffers[..self.slot.filled] {
                let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(earlier)];
                let part = vk::SubmitInfo2::default().command_buffer_infos(&commands);
                self.device.raw.queue_submit2(self.device.queue, &[part], vk::Fence::null())?;
            }
            self.device.raw.queue_submit2(self.device.queue, &[submission], self.slot.fence)?;
        }
        self.slot.running = true;
        *self.submitted += 1;
        Ok(())
    }
}
