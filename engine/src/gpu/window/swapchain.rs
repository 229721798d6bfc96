//! The swapchain, which is recreated whenever the window's size or surface changes.

use std::sync::Arc;

use ash::{khr, vk};
use glam::UVec2;

use super::surface::{self, Window, cannot_present};
use crate::diagnostic::Result;
use crate::gpu::{Device, Format, Frame, ImageDesc, ImageRef};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SwapchainState {
    Valid,
    OutOfDate,
    SurfaceLost,
}

pub struct Swapchain {
    device: Arc<Device>,
    surfaces: khr::surface::Instance,
    swapchains: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
    raw: vk::SwapchainKHR,
    /// Each image, and the semaphore that its presentation waits for.
    images: Vec<(ImageRef, vk::Semaphore)>,
    acquired: u32,
    window_size: UVec2,
    state: SwapchainState,
    vsync: bool,
    /// Held so that the surface never outlives it.
    window: Arc<dyn Window>,
}

impl Swapchain {
    pub fn new(device: &Arc<Device>, window: Arc<dyn Window>) -> Result<Self> {
        let mut swapchain = Self {
            surfaces: khr::surface::Instance::new(&device.instance.entry, &device.instance.raw),
            swapchains: khr::swapchain::Device::new(&device.instance.raw, &device.raw),
            device: device.clone(),
            surface: vk::SurfaceKHR::null(),
            raw: vk::SwapchainKHR::null(),
            images: Vec::new(),
            acquired: 0,
            window_size: UVec2::ZERO,
            state: SwapchainState::OutOfDate,
            vsync: true,
            window,
        };
        swapchain.create_surface().map(|()| swapchain)
    }

    pub fn has_vsync(&self) -> bool {
        self.vsync
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        if std::mem::replace(&mut self.vsync, vsync) != vsync {
            self.state = self.state.max(SwapchainState::OutOfDate);
        }
    }

    /// The image that `frame` is to draw and present, or none if the window cannot take one now.
    pub fn acquire(&mut self, frame: &Frame, window_size: UVec2) -> Result<Option<ImageRef>> {
        // Wayland never reports a swapchain out of date, so the size is watched as well.
        if self.state != SwapchainState::Valid || window_size != self.window_size {
            self.state = self.state.max(SwapchainState::OutOfDate);
            match self.recreate(window_size)? {
                Ok(true) => (self.state, self.window_size) = (SwapchainState::Valid, window_size),
                Ok(false) => return Ok(None),
                Err(result) => return self.recover_from(result).map(|()| None),
            }
        }
        if let Err(result) = crate::gpu::faults::on_acquire() {
            return self.recover_from(result).map(|()| None);
        }
        // The wait has a timeout, because a hidden window may never release an image and its events
        // must still be handled.
        let timeout_ns = 100_000_000;
        // SAFETY: the slot's semaphore was waited for by its last frame, which has finished.
        match unsafe {
            self.swapchains.acquire_next_image(
                self.raw,
                timeout_ns,
                frame.slot.acquired,
                vk::Fence::null(),
            )
        } {
            Ok((index, _)) => {
                self.acquired = index;
                Ok(Some(self.images[index as usize].0))
            }
            Err(result) => self.recover_from(result).map(|()| None),
        }
    }

    /// Submits the frame that drew the acquired image, and shows it.
    pub fn present(&mut self, frame: Frame) -> Result<()> {
        let drawn = self.images[self.acquired as usize].1;
        let at = |semaphore, stage| {
            [vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stage)]
        };
        let wait = at(frame.slot.acquired, vk::PipelineStageFlags2::COLOR_ATTACHMENT_OUTPUT);
        frame.submit_between(&wait, &at(drawn, vk::PipelineStageFlags2::ALL_COMMANDS))?;
        let (waits, swapchains, indices) = ([drawn], [self.raw], [self.acquired]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&waits)
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: the frame just submitted leaves the image ready to present, and signals `drawn`.
        match unsafe { self.swapchains.queue_present(self.device.queue, &info) } {
            Ok(_) => Ok(()),
            Err(result) => self.recover_from(result),
        }
    }

    /// Records a failure that the next frame can recover from, and returns any other as an error.
    fn recover_from(&mut self, result: vk::Result) -> Result<()> {
        self.state = self.state.max(state_after(result).ok_or(result)?);
        Ok(())
    }

    /// Recreates the swapchain, and returns false while the window has no area. The inner error
    /// comes from the surface, and may be temporary.
    fn recreate(&mut self, window_size: UVec2) -> Result<Result<bool, vk::Result>> {
        if window_size.min_element() == 0 {
            return Ok(Ok(false));
        }
        self.device.wait_idle()?;
        self.destroy_swapchain();
        if self.state == SwapchainState::SurfaceLost {
            self.create_surface()?;
            self.state = SwapchainState::OutOfDate;
        }
        let adapter = self.device.adapter.raw;
        // SAFETY: plain queries of a live surface.
        let queried = unsafe {
            let capabilities =
                self.surfaces.get_physical_device_surface_capabilities(adapter, self.surface);
            capabilities.and_then(|found| {
                Ok((
                    found,
                    self.surfaces.get_physical_device_surface_formats(adapter, self.surface)?,
                    self.surfaces
                        .get_physical_device_surface_present_modes(adapter, self.surface)?,
                ))
            })
        };
        let (capabilities, offered, modes) = match queried {
            Ok(found) => found,
            Err(result) => return Ok(Err(result)),
        };
        let Some(size) = extent(&capabilities, window_size) else { return Ok(Ok(false)) };
        // UNORM formats are preferred, because the output pass encodes sRGB exactly and hardware
        // need not.
        let format = [Format::Bgra8, Format::Rgba8, Format::Bgra8Srgb, Format::Rgba8Srgb]
            .into_iter()
            .find(|format| offered.contains(&vk::SurfaceFormatKHR::default().format(format.raw())))
            .ok_or_else(|| cannot_present("it has no 8-bit sRGB format"))?;
        let max_images =
            if capabilities.max_image_count == 0 { u32::MAX } else { capabilities.max_image_count };
        // The lowest bit is opaque compositing, where that is on offer.
        let composite_alpha = 1 << capabilities.supported_composite_alpha.as_raw().trailing_zeros();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface)
            .min_image_count((capabilities.min_image_count + 1).min(max_images))
            .image_format(format.raw())
            .image_extent(vk::Extent2D { width: size.x, height: size.y })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(capabilities.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(composite_alpha))
            .present_mode(present_mode(self.vsync, &modes))
            .clipped(true);
        // SAFETY: every choice is one that the surface offers, and it has no other swapchain.
        unsafe {
            self.raw = match self.swapchains.create_swapchain(&info, None) {
                Ok(raw) => raw,
                Err(result) => return Ok(Err(result)),
            };
            for raw in self.swapchains.get_swapchain_images(self.raw)? {
                let image = ImageRef::new(&self.device, raw, ImageDesc::new(format, size))?;
                self.images
                    .push((image, self.device.raw.create_semaphore(&Default::default(), None)?));
            }
        }
        Ok(Ok(true))
    }

    fn create_surface(&mut self) -> Result<()> {
        let (instance, adapter) = (&self.device.instance, &self.device.adapter);
        // SAFETY: the old surface has no swapchain left, and the window outlives the new one.
        let supported = unsafe {
            self.surfaces.destroy_surface(std::mem::take(&mut self.surface), None);
            self.surface = surface::create(instance, &*self.window)?;
            self.surfaces.get_physical_device_surface_support(
                adapter.raw,
                adapter.queue_family,
                self.surface,
            )?
        };
        supported.then_some(()).ok_or_else(|| {
            cannot_present(format_args!("{} cannot reach this display", adapter.name))
        })
    }

    /// Destroys the swapchain and its image views. The device must be idle.
    fn destroy_swapchain(&mut self) {
        // SAFETY: nothing is using them. A null swapchain is ignored.
        unsafe {
            for (image, drawn) in self.images.drain(..) {
                self.device.raw.destroy_image_view(image.view, None);
                self.device.raw.destroy_semaphore(drawn, None);
            }
            self.swapchains.destroy_swapchain(std::mem::take(&mut self.raw), None);
        }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.device.wait_idle().ok();
        self.destroy_swapchain();
        // SAFETY: its swapchain is gone, and the window is dropped after this.
        unsafe { self.surfaces.destroy_surface(self.surface, None) };
    }
}

fn state_after(result: vk::Result) -> Option<SwapchainState> {
    match result {
        vk::Result::TIMEOUT | vk::Result::NOT_READY => Some(SwapchainState::Valid),
        vk::Result::ERROR_OUT_OF_DATE_KHR => Some(SwapchainState::OutOfDate),
        vk::Result::ERROR_SURFACE_LOST_KHR => Some(SwapchainState::SurfaceLost),
        _ => None,
    }
}

/// Every surface offers FIFO, which waits for the monitor.
fn present_mode(vsync: bool, offered: &[vk::PresentModeKHR]) -> vk::PresentModeKHR {
    let unsynced = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
    let found = unsynced.into_iter().find(|mode| !vsync && offered.contains(mode));
    found.unwrap_or(vk::PresentModeKHR::FIFO)
}

/// The size that swapchain images must have, or `None` if the window is minimised.
fn extent(capabilities: &vk::SurfaceCapabilitiesKHR, window_size: UVec2) -> Option<UVec2> {
    let size = |extent: vk::Extent2D| UVec2::new(extent.width, extent.height);
    let chosen = match size(capabilities.current_extent) {
        // The surface takes its size from the swapchain, as on Wayland.
        UVec2::MAX => window_size
            .max(size(capabilities.min_image_extent))
            .min(size(capabilities.max_image_extent)),
        current => current,
    };
    (chosen.min_element() > 0 && window_size.min_element() > 0).then_some(chosen)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_vsync_the_quickest_mode_on_offer_is_used() {
        use vk::PresentModeKHR as Mode;
        let all = [Mode::FIFO, Mode::MAILBOX, Mode::IMMEDIATE];
        assert!([1, 2, 3].map(|count| present_mode(false, &all[..count])) == all);
        assert!(present_mode(true, &all) == Mode::FIFO);
    }

    #[test]
    fn the_extent_follows_the_surface_or_else_the_window_and_is_never_empty() {
        let chosen = |[width, height]: [u32; 2], window: [u32; 2]| {
            let capabilities = vk::SurfaceCapabilitiesKHR::default()
                .current_extent(vk::Extent2D { width, height })
                .min_image_extent(vk::Extent2D { width: 1, height: 1 })
                .max_image_extent(vk::Extent2D { width: 4096, height: 4096 });
            extent(&capabilities, window.into()).map(|size| size.to_array())
        };
        assert_eq!(chosen([800, 600], [640, 480]), Some([800, 600]));
        assert_eq!(chosen([u32::MAX; 2], [640, 9000]), Some([640, 4096]));
        assert_eq!(
            [chosen([0, 0], [800, 600]), chosen([800, 0], [800, 0]), chosen([u32::MAX; 2], [0, 0])],
            [None; 3]
        );
    }
}
