//! Vulkan surfaces for the platform's windows.

use std::ffi::c_char;

use ash::vk;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

use crate::diagnostic::{Error, ErrorKind, Result};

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
pub unsafe fn create(
    entry: &ash::Entry,
    instance: &ash::Instance,
    display: RawDisplayHandle,
    window: RawWindowHandle,
) -> Result<vk::SurfaceKHR> {
    #[cfg(target_os = "linux")]
    let (display, window) = (xcb::display(display)?, xcb::window(window)?);
    // SAFETY: the caller keeps the window, which keeps its display.
    unsafe { ash_window::create_surface(entry, instance, display, window, None) }
        .map_err(cannot_present)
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
