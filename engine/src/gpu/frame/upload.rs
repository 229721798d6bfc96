//! Copies: staged uploads to device memory, mipmaps, and reading a picture back.

use ash::vk;
use glam::UVec2;

use crate::diagnostic::Result;
use crate::gpu::{Access, Barrier, BufferSlice, Frame, ImageLayout, ImageRef};

impl Frame<'_> {
    /// Records a global memory barrier, for buffers that outlive the frame and that the graph does
    /// not track.
    pub fn memory_barrier(&mut self, from: Access, to: Access) {
        self.raw_barriers(
            &[],
            &[Barrier { from, to, layout: ImageLayout::Undefined }.for_memory()],
        );
    }

    pub fn write_buffer<T: bytemuck::Pod>(&mut self, to: BufferSlice, data: &[T]) -> Result<()> {
        if !data.is_empty() {
            let staged = self.slot.staging.write(self.device, bytemuck::cast_slice(data))?;
            self.copy_buffer(staged, to);
        }
        Ok(())
    }

    pub fn copy_buffer(&mut self, from: BufferSlice, to: BufferSlice) {
        assert!(from.size <= to.size, "a copy must fit its destination");
        let region =
            vk::BufferCopy { src_offset: from.offset, dst_offset: to.offset, size: from.size };
        // SAFETY: the frame is recording, and both slices lie inside live buffers.
        unsafe { self.device.raw.cmd_copy_buffer(self.slot.commands, from.raw, to.raw, &[region]) };
    }

    pub fn zero_buffer(&mut self, slice: BufferSlice) {
        // SAFETY: the frame is recording, and the slice lies inside a live buffer.
        unsafe {
            self.device.raw.cmd_fill_buffer(
                self.slot.commands,
                slice.raw,
                slice.offset,
                slice.size,
                0,
            )
        };
    }

    /// Zeroes a colour image that is ready for `COPY_TO`.
    pub fn zero_image(&mut self, image: ImageRef) {
        // SAFETY: the frame is recording, and the image is in this layout.
        unsafe {
            self.device.raw.cmd_clear_color_image(
                self.slot.commands,
                image.raw,
                vk::ImageLayout::TRANSFER_DST_OPTIMAL,
                &vk::ClearColorValue::default(),
                &[image.desc.all_levels()],
            )
        };
    }

    /// Fills the first level of an image that is ready for `COPY_TO`, from all its texels.
    pub fn write_image<T: bytemuck::Pod>(&mut self, image: ImageRef, texels: &[T]) -> Result<()> {
        self.write_level(image, 0, bytemuck::cast_slice(texels))
    }

    fn write_level(&mut self, image: ImageRef, level: u32, texels: &[u8]) -> Result<()> {
        let staged = self.slot.staging.write(self.device, texels)?;
        let (layout, region) =
            (vk::ImageLayout::TRANSFER_DST_OPTIMAL, whole_level(image, level, staged));
        // SAFETY: the frame is recording, and the staged bytes cover the level.
        unsafe {
            self.device.raw.cmd_copy_buffer_to_image(
                self.slot.commands,
                staged.raw,
                image.raw,
                layout,
                &[region],
            )
        };
        Ok(())
    }

    /// Copies a region between images of one format, which must be in the transfer layouts. Each
    /// image comes with the region's top left corner.
    pub fn copy_image(&mut self, from: (ImageRef, UVec2), to: (ImageRef, UVec2), size: UVec2) {
        let fits =
            |(image, corner): (ImageRef, UVec2)| (corner + size).cmple(image.desc.size).all();
        assert!(fits(from) && fits(to), "a copy must lie inside its images");
        let offset = |corner: UVec2| vk::Offset3D { x: corner.x as i32, y: corner.y as i32, z: 0 };
        let region = vk::ImageCopy {
            src_subresource: from.0.desc.level(0),
            src_offset: offset(from.1),
            dst_subresource: to.0.desc.level(0),
            dst_offset: offset(to.1),
            extent: vk::Extent3D { width: size.x, height: size.y, depth: 1 },
        };
        // SAFETY: the frame is recording, and the region lies inside both images.
        unsafe {
            self.device.raw.cmd_copy_image(
                self.slot.commands,
                from.0.raw,
                vk::ImageLayout::TRANSFER_SRC_OPTIMAL,
                to.0.raw,
                vk::ImageLayout::TRANSFER_DST_OPTIMAL,
                &[region],
            )
        };
    }

    /// Copies an image that is ready for `COPY_FROM` into a buffer.
    pub fn read_image(&mut self, image: ImageRef, to: BufferSlice) {
        let (layout, region) = (vk::ImageLayout::TRANSFER_SRC_OPTIMAL, whole_level(image, 0, to));
        // SAFETY: the frame is recording, and the buffer was sized for the image.
        unsafe {
            self.device.raw.cmd_copy_image_to_buffer(
                self.slot.commands,
                image.raw,
                layout,
                to.raw,
                &[region],
            )
        };
    }

    /// Fills a new texture and its mipmaps, and leaves it ready for shaders.
    pub fn upload_texture(&mut self, image: ImageRef, texels: &[u8]) -> Result<()> {
        self.upload_levels(image, &[texels])
    }

    /// Fills a new texture from the given mip levels, and generates each remaining level from the
    /// one before it.
    pub fn upload_levels(&mut self, image: ImageRef, levels: &[&[u8]]) -> Result<()> {
        let fresh =
            Barrier { from: Access::empty(), to: Access::COPY_TO, layout: ImageLayout::Undefined };
        self.raw_barriers(&[fresh.for_image(image)], &[]);
        (0..).zip(levels).try_for_each(|(level, texels)| self.write_level(image, level, texels))?;
        self.generate_levels(image, levels.len() as u32, Access::SHADER_READ);
        Ok(())
    }

    /// Generates the mip levels from `first` on, in an image that is ready for `COPY_TO`, and leaves
    /// it ready for `then`.
    pub fn generate_levels(&mut self, image: ImageRef, first: u32, then: Access) {
        let barrier = |from: Access, to, layout| Barrier { from, to, layout }.for_image(image);
        for level in 0..image.desc.levels {
            let mut filled =
                barrier(Access::COPY_TO, Access::COPY_FROM, ImageLayout::CopyDestination);
            filled.subresource_range =
                filled.subresource_range.base_mip_level(level).level_count(1);
            self.raw_barriers(&[filled], &[]);
            if (first..image.desc.levels).contains(&(level + 1)) {
                self.blit((image, level), (image, level + 1));
            }
        }
        self.raw_barriers(&[barrier(Access::COPY_FROM, then, ImageLayout::CopySource)], &[]);
    }

    /// Stretches one level of a colour image over one of another. They must be in the transfer layouts.
    pub fn blit(&mut self, from: (ImageRef, u32), to: (ImageRef, u32)) {
        let corners = |(image, level): (ImageRef, u32)| {
            let size = (image.desc.size >> level).max(UVec2::ONE).as_ivec2();
            [vk::Offset3D::default(), vk::Offset3D { x: size.x, y: size.y, z: 1 }]
        };
        let blit = vk::ImageBlit {
            src_subresource: from.0.desc.level(from.1),
            src_offsets: corners(from),
            dst_subresource: to.0.desc.level(to.1),
            dst_offsets: corners(to),
        };
        let is_filtered =
            corners(from) != corners(to) && from.0.desc.format.can_be_filtered(&self.device.limits);
        // SAFETY: the two levels are in these layouts, and every device can blit our colour formats.
        unsafe {
            self.device.raw.cmd_blit_image(
                self.slot.commands,
                from.0.raw,
                vk::ImageLayout::TRANSFER_SRC_OPTIMAL,
                to.0.raw,
                vk::ImageLayout::TRANSFER_DST_OPTIMAL,
                &[blit],
                if is_filtered { vk::Filter::LINEAR } else { vk::Filter::NEAREST },
            )
        };
    }
}

fn whole_level(image: ImageRef, level: u32, buffer: BufferSlice) -> vk::BufferImageCopy {
    let size = (image.desc.size >> level).max(UVec2::ONE);
    vk::BufferImageCopy::default()
        .buffer_offset(buffer.offset)
        .image_subresource(image.desc.level(level))
        .image_extent(vk::Extent3D { width: size.x, height: size.y, depth: 1 })
}
