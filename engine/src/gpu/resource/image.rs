//! 2D images, and the non-owning references through which passes bind them.

use std::sync::Arc;

use ash::vk;
use glam::UVec2;
use gpu_allocator::vulkan::Allocation;

use crate::diagnostic::{Result, ensure};
use crate::gpu::{Access, Device, Limits, Memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Rgba8,
    Rgba8Srgb,
    Bgra8,
    Bgra8Srgb,
    Rgba16Float,
    Rgba32Float,
    R8,
    R32Float,
    Rg32Float,
    R16Uint,
    R32Uint,
    Rg32Uint,
    Depth,
}

impl Format {
    pub fn is_srgb(self) -> bool {
        matches!(self, Self::Rgba8Srgb | Self::Bgra8Srgb)
    }

    pub fn bytes_per_texel(self) -> u64 {
        match self {
            Self::R8 => 1,
            Self::R16Uint => 2,
            Self::Rgba8
            | Self::Rgba8Srgb
            | Self::Bgra8
            | Self::Bgra8Srgb
            | Self::R32Float
            | Self::R32Uint
            | Self::Depth => 4,
            Self::Rgba16Float | Self::Rg32Float | Self::Rg32Uint => 8,
            Self::Rgba32Float => 16,
        }
    }

    pub(in crate::gpu) fn can_be_filtered(self, limits: &Limits) -> bool {
        limits.filters_floats
            || !matches!(self, Self::R32Float | Self::Rg32Float | Self::Rgba32Float)
    }

    pub(in crate::gpu) fn raw(self) -> vk::Format {
        match self {
            Self::Rgba8 => vk::Format::R8G8B8A8_UNORM,
            Self::Rgba8Srgb => vk::Format::R8G8B8A8_SRGB,
            Self::Bgra8 => vk::Format::B8G8R8A8_UNORM,
            Self::Bgra8Srgb => vk::Format::B8G8R8A8_SRGB,
            Self::Rgba16Float => vk::Format::R16G16B16A16_SFLOAT,
            Self::Rgba32Float => vk::Format::R32G32B32A32_SFLOAT,
            Self::R8 => vk::Format::R8_UNORM,
            Self::R32Float => vk::Format::R32_SFLOAT,
            Self::Rg32Float => vk::Format::R32G32_SFLOAT,
            Self::R16Uint => vk::Format::R16_UINT,
            Self::R32Uint => vk::Format::R32_UINT,
            Self::Rg32Uint => vk::Format::R32G32_UINT,
            Self::Depth => vk::Format::D32_SFLOAT,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageDesc {
    pub format: Format,
    pub size: UVec2,
    pub levels: u32,
    /// Four samples a pixel, which every device supports.
    pub is_multisampled: bool,
}

impl ImageDesc {
    pub fn new(format: Format, size: UVec2) -> Self {
        Self { format, size, levels: 1, is_multisampled: false }
    }

    pub fn with_mipmaps(self) -> Self {
        Self { levels: self.size.max_element().ilog2() + 1, ..self }
    }

    pub(in crate::gpu) fn is_depth(self) -> bool {
        self.format == Format::Depth
    }

    pub(in crate::gpu) fn all_levels(self) -> vk::ImageSubresourceRange {
        let aspect =
            if self.is_depth() { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(self.levels)
            .layer_count(1)
    }

    pub(in crate::gpu) fn level(self, level: u32) -> vk::ImageSubresourceLayers {
        vk::ImageSubresourceLayers::default()
            .aspect_mask(self.all_levels().aspect_mask)
            .mip_level(level)
            .layer_count(1)
    }
}

pub(in crate::gpu) fn sample_count(is_multisampled: bool) -> vk::SampleCountFlags {
    if is_multisampled { vk::SampleCountFlags::TYPE_4 } else { vk::SampleCountFlags::TYPE_1 }
}

/// A non-owning image and view, valid until the end of the frame in which the `Image` is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageRef {
    pub desc: ImageDesc,
    pub(in crate::gpu) raw: vk::Image,
    pub(in crate::gpu) view: vk::ImageView,
}

impl ImageRef {
    /// Creates a view of an image that is already bound to memory.
    pub(in crate::gpu) fn new(device: &Device, raw: vk::Image, desc: ImageDesc) -> Result<Self> {
        let info = vk::ImageViewCreateInfo::default()
            .image(raw)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(desc.format.raw())
            .subresource_range(desc.all_levels());
        // SAFETY: `desc` is what the image was made from.
        Ok(Self { desc, raw, view: unsafe { device.raw.create_image_view(&info, None) }? })
    }
}

pub struct Image {
    device: Arc<Device>,
    reference: ImageRef,
    allocation: Allocation,
}

impl Image {
    pub fn new(device: &Arc<Device>, name: &str, desc: ImageDesc, usage: Access) -> Result<Self> {
        let (UVec2 { x: width, y: height }, max_side) = (desc.size, device.limits.image_side);
        ensure!(
            width.min(height) > 0 && width.max(height) <= max_side,
            "the image '{name}' would be {width}x{height}, and this GPU allows {max_side} pixels a side; make it smaller"
        );
        // Depth is sampled in the read-only depth layout, which requires attachment usage.
        let usage = if desc.is_depth() { usage | Access::DEPTH_TEST } else { usage };
        // Each mip level is copied from the one before.
        let usage = if desc.levels > 1 { usage | Access::COPY_FROM } else { usage };
        // Every image has a view, which an image that is only copied may not.
        let is_only_copied = (Access::COPY_FROM | Access::COPY_TO).contains(usage);
        let usage = if is_only_copied { usage | Access::FRAGMENT_READ } else { usage };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(desc.format.raw())
            .extent(vk::Extent3D { width, height, depth: 1 })
            .mip_levels(desc.levels)
            .array_layers(1)
            .samples(sample_count(desc.is_multisampled))
            .usage(usage.image_usage());
        // SAFETY: the size is within the limits, and the memory meets the image's requirements.
        unsafe {
            let raw = device.raw.create_image(&info, None)?;
            let reference = ImageRef { desc, raw, view: vk::ImageView::null() };
            let mut image =
                Self { device: device.clone(), reference, allocation: Allocation::default() };
            let requirements = device.raw.get_image_memory_requirements(raw);
            image.allocation = device.allocate(name, requirements, Memory::Device, false)?;
            device.raw.bind_image_memory(
                raw,
                image.allocation.memory(),
                image.allocation.offset(),
            )?;
            image.reference = ImageRef::new(device, raw, desc)?;
            device.name(raw, name);
            Ok(image)
        }
    }

    pub fn reference(&self) -> ImageRef {
        self.reference
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        let (image, allocation) = (self.reference, std::mem::take(&mut self.allocation));
        self.device.retire(move |device| {
            // SAFETY: every frame that could use them has finished.
            unsafe {
                device.raw.destroy_image_view(image.view, None);
                device.raw.destroy_image(image.raw, None);
            }
            device.free(allocation);
        });
    }
}
