//! Presenting to a window.

pub mod surface;
pub mod swapchain;
