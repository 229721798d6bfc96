//! Vulkan surfaces for the platform's windows.

use std::ffi::c_char;
use std::marker::PhantomData;

use ash::{khr, vk};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle};

use crate::diagnostic::{Error, ErrorKind, Result};
use crate::gpu::device::instance::Instance;

pub trait Window: HasDisplayHandle + HasWindowHandle + Send + Sync {}
impl<T: HasDisplayHandle + HasWindowHandle + Send + Sync> Window for T {}

pub fn cannot_present(cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Platform,
        format_args!(
            "cannot draw to the window: {cause}; try another --device, or `inkpop render`, which needs no window"
        ),
    )
}

/// The instance extensions that [`create`] needs.
pub fn extensions(display: RawDisplayHandle) -> Result<&'static [*const c_char]> {
    #[cfg(target_os = "linux")]
    let display = xcb::display(display)?;
    ash_window::enumerate_required_extensions(display).map_err(cannot_present)
}

/// # Safety
/// The window must outlive the surface.
pub unsafe fn create(instance: &Instance, window: &dyn Window) -> Result<vk::SurfaceKHR> {
    let display = window.display_handle().map_err(cannot_present)?.as_raw();
    let window = window.window_handle().map_err(cannot_present)?.as_raw();
    #[cfg(target_os = "linux")]
    let (display, window) = (xcb::display(display)?, xcb::window(window)?);
    // ash-window's own layer keeps its first scale, which is wrong on a display of another density.
    #[cfg(target_os = "macos")]
    if let raw_window_handle::RawWindowHandle::AppKit(handle) = window {
        let surfaces = ash::ext::metal_surface::Instance::new(&instance.entry, &instance.raw);
        // SAFETY: the handle is that of a live view, and the surface retains the layer.
        return unsafe {
            let layer = raw_window_metal::Layer::from_ns_view(handle.ns_view);
            let info = vk::MetalSurfaceCreateInfoEXT::default().layer(layer.as_ptr().as_ptr());
            surfaces.create_metal_surface(&info, None).map_err(cannot_present)
        };
    }
    // SAFETY: the caller keeps the window, which keeps its display.
    unsafe { ash_window::create_surface(&instance.entry, &instance.raw, display, window, None) }
        .map_err(cannot_present)
}

/// A short-lived surface, for asking devices whether they can present to a window.
pub struct Probe<'a> {
    surfaces: khr::surface::Instance,
    raw: vk::SurfaceKHR,
    _owners: PhantomData<(&'a Instance, &'a dyn Window)>,
}

impl<'a> Probe<'a> {
    pub fn new(instance: &'a Instance, window: &'a dyn Window) -> Result<Self> {
        Ok(Self {
            surfaces: khr::surface::Instance::new(&instance.entry, &instance.raw),
            // SAFETY: the probe borrows the window.
            raw: unsafe { create(instance, window) }?,
            _owners: PhantomData,
        })
    }

    pub fn is_reached_by(&self, device: vk::PhysicalDevice, queue_family: u32) -> bool {
        // SAFETY: a plain query of a live surface.
        unsafe { self.surfaces.get_physical_device_surface_support(device, queue_family, self.raw) }
            .unwrap_or(false)
    }
}

impl Drop for Probe<'_> {
    fn drop(&mut self) {
        // SAFETY: the surface never had a swapchain, and its instance is borrowed.
        unsafe { self.surfaces.destroy_surface(self.raw, None) };
    }
}

/// Converts winit's Xlib handles to XCB, because some drivers, such as SwiftShader, support only
/// XCB.
#[cfg(target_os = "linux")]
mod xcb {
    use std::num::NonZero;
    use std::ptr::NonNull;

    use raw_window_handle::{RawDisplayHandle, RawWindowHandle, XcbDisplayHandle, XcbWindowHandle};
    use x11_dl::xlib_xcb::Xlib_xcb;

    use super::{Result, cannot_present};

    pub fn display(handle: RawDisplayHandle) -> Result<RawDisplayHandle> {
        let RawDisplayHandle::Xlib(xlib) = handle else { return Ok(handle) };
        let display = xlib.display.ok_or_else(|| cannot_present("it has no X display"))?;
        let library = Xlib_xcb::open().map_err(cannot_present)?;
        // SAFETY: the display is open, and the call only reads the connection that it owns.
        let connection = unsafe { (library.XGetXCBConnection)(display.as_ptr().cast()) };
        Ok(XcbDisplayHandle::new(NonNull::new(connection), xlib.screen).into())
    }

    pub fn window(handle: RawWindowHandle) -> Result<RawWindowHandle> {
        let RawWindowHandle::Xlib(xlib) = handle else { return Ok(handle) };
        let id = NonZero::new(xlib.window as u32).ok_or_else(|| cannot_present("it has no id"))?;
        Ok(XcbWindowHandle::new(id).into())
    }
}
