//! Vulkan 1.3 behind plain types. This is the only module with `ash` or `unsafe`.
//!
//! Two rules make the raw calls sound. An object is destroyed only through [`Device::retire`],
//! after every frame that could use it has finished. And commands are recorded only through a
//! [`Frame`], which borrows the [`Gpu`] exclusively.
//!
//! One rule is the caller's to keep, because the types do not enforce it. [`BufferSlice`], [`ImageRef`]
//! and the reference to an acceleration structure are plain copies of handles. Each may be used only
//! until the end of the frame in which its owner is dropped, so whatever keeps one across frames must
//! keep the owner beside it. A placeholder slice has no buffer: binding one is refused, and it must
//! not be copied to or from.
#![allow(unsafe_code)]

mod device;
mod faults;
mod frame;
mod pipeline;
mod resource;
mod shader_statistics;
mod window;

pub use self::device::Device;
pub use self::device::adapter::{Adapter, AdapterKind, list_adapters};
pub use self::device::instance::ValidationCount;
pub use self::device::limits::Limits;
pub use self::device::memory::Memory;
pub use self::frame::bindings::{Binding, Sampling};
pub use self::frame::commands::{Attachment, Barrier, Load, Resource, Store};
pub use self::frame::profiler::{FrameStats, PassStats};
pub use self::frame::{Frame, Gpu, GpuOptions};
pub use self::pipeline::{Blend, Cull, DepthTest, Pipeline, Raster, VertexFormat, VertexStream};
pub use self::resource::acceleration_structure::{
    AccelerationStructure, AccelerationStructureRef, BlasInstance,
};
pub use self::resource::access::{Access, ImageLayout};
pub use self::resource::buffer::{Buffer, BufferSlice};
pub use self::resource::image::{Format, Image, ImageDesc, ImageRef};
pub use self::shader_statistics::ShaderStatistics;
pub use self::window::surface::Window;
pub use self::window::swapchain::Swapchain;
use ash::vk;

use crate::diagnostic::{Error, ErrorKind};

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                out_of_memory()
            }
            vk::Result::ERROR_DEVICE_LOST => Error::new(
                ErrorKind::Platform,
                "the GPU stopped responding and was reset; start inkpop again, with a lighter scene \
                 or another --device if it happens again",
            ),
            other => Error::new(
                ErrorKind::Platform,
                format_args!("the Vulkan driver failed: {other} ({other:?})"),
            ),
        }
    }
}

impl From<gpu_allocator::AllocationError> for Error {
    fn from(error: gpu_allocator::AllocationError) -> Self {
        match error {
            gpu_allocator::AllocationError::OutOfMemory => out_of_memory(),
            other => {
                Error::new(ErrorKind::Platform, format_args!("cannot allocate GPU memory: {other}"))
            }
        }
    }
}

fn out_of_memory() -> Error {
    Error::new(
        ErrorKind::Platform,
        "the GPU is out of memory; try a smaller --size, smaller textures or fewer shadows",
    )
}
