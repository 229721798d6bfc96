//! The commands that passes record: barriers, rendering, draws and dispatches.

use std::ops::Range;

use ash::vk;
use glam::{UVec2, UVec3, Vec4};

use crate::gpu::{Access, BufferSlice, Cull, Frame, ImageLayout, ImageRef, Pipeline};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Image(ImageRef),
    Buffer(BufferSlice),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    pub from: Access,
    pub to: Access,
    /// The layout that an image is in. It ends in the one that `to` needs.
    pub layout: ImageLayout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    Keep,
    /// Integer images clear only to zero.
    Clear(Vec4),
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    Keep,
    Discard,
    ReadOnly,
}

#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    pub image: ImageRef,
    pub load: Load,
    pub store: Store,
}

impl Attachment {
    fn raw(&self) -> vk::RenderingAttachmentInfo<'static> {
        let depth = self.image.desc.is_depth();
        let (load, clear) = match self.load {
            Load::Keep => (vk::AttachmentLoadOp::LOAD, Vec4::ZERO),
            Load::Clear(value) => (vk::AttachmentLoadOp::CLEAR, value),
            Load::Discard => (vk::AttachmentLoadOp::DONT_CARE, Vec4::ZERO),
        };
        let (store, layout) = match self.store {
            Store::Keep => (vk::AttachmentStoreOp::STORE, ImageLayout::Target),
            Store::Discard => (vk::AttachmentStoreOp::DONT_CARE, ImageLayout::Target),
            Store::ReadOnly => (vk::AttachmentStoreOp::NONE, ImageLayout::ReadOnly),
        };
        let clear = match depth {
            true => vk::ClearValue {
                depth_stencil: vk::ClearDepthStencilValue { depth: clear.x, stencil: 0 },
            },
            false => vk::ClearValue { color: vk::ClearColorValue { float32: clear.into() } },
        };
        vk::RenderingAttachmentInfo::default()
            .image_view(self.image.view)
            .image_layout(layout.raw(depth))
            .load_op(load)
            .store_op(store)
            .clear_value(clear)
    }
}

impl Barrier {
    /// Only writes have to be made available; earlier reads need just the wait.
    fn source(self) -> (vk::PipelineStageFlags2, vk::AccessFlags2) {
        (self.from.masks().0, (self.from & Access::WRITES).masks().1)
    }

    pub(in crate::gpu) fn for_image(self, image: ImageRef) -> vk::ImageMemoryBarrier2<'static> {
        let (from, to, depth) = (self.source(), self.to.masks(), image.desc.is_depth());
        vk::ImageMemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)
            .old_layout(self.layout.raw(depth))
            .new_layout(self.to.layout().raw(depth))
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .image(image.raw)
            .subresource_range(image.desc.all_levels())
    }

    /// No driver gains from knowing which buffer it is.
    pub(in crate::gpu) fn for_memory(self) -> vk::MemoryBarrier2<'static> {
        let (from, to) = (self.source(), self.to.masks());
        vk::MemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)
    }
}

fn rect(offset: UVec2, size: UVec2) -> vk::Rect2D {
    vk::Rect2D {
        offset: vk::Offset2D { x: offset.x as i32, y: offset.y as i32 },
        extent: vk::Extent2D { width: size.x, height: size.y },
    }
}

impl Frame<'_> {
    pub fn barriers(&mut self, barriers: impl IntoIterator<Item = (Resource, Barrier)>) {
        let (mut images, mut memory) = (Vec::new(), Vec::new());
        for (resource, barrier) in barriers {
            match resource {
                Resource::Image(image) => images.push(barrier.for_image(image)),
                Resource::Buffer(_) => memory.push(barrier.for_memory()),
            }
        }
        self.raw_barriers(&images, &memory);
    }

    pub(in crate::gpu) fn raw_barriers(
        &mut self,
        images: &[vk::ImageMemoryBarrier2],
        memory: &[vk::MemoryBarrier2],
    ) {
        if images.len() + memory.len() > 0 {
            let info =
                vk::DependencyInfo::default().image_memory_barriers(images).memory_barriers(memory);
            // SAFETY: the frame is recording, and its images live until it has finished.
            unsafe { self.device.raw.cmd_pipeline_barrier2(self.slot.commands, &info) };
        }
    }

    /// Starts drawing to attachments of one size, over all of it and with no culling.
    pub fn begin_rendering(&mut self, attachments: &[Attachment]) {
        self.resume_rendering(attachments);
        self.set_viewport(UVec2::ZERO, attachments[0].image.desc.size);
        self.set_culling(Cull::None, false);
    }

    /// Starts a render pass, and leaves the viewport and the culling as they are.
    pub(in crate::gpu) fn resume_rendering(&mut self, attachments: &[Attachment]) {
        let size = attachments[0].image.desc.size;
        let is_depth = |attachment: &&Attachment| attachment.image.desc.is_depth();
        let colors: Vec<_> =
            attachments.iter().filter(|one| !is_depth(one)).map(Attachment::raw).collect();
        let depth = attachments.iter().find(is_depth).map(Attachment::raw);
        let mut info = vk::RenderingInfo::default()
            .render_area(rect(UVec2::ZERO, size))
            .layer_count(1)
            .color_attachments(&colors);
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        // SAFETY: the frame is recording, and the graph has put the images in these layouts.
        unsafe { self.device.raw.cmd_begin_rendering(self.slot.commands, &info) };
    }

    pub fn end_rendering(&mut self) {
        // SAFETY: the graph pairs this with `begin_rendering`.
        unsafe { self.device.raw.cmd_end_rendering(self.slot.commands) };
    }

    pub fn set_viewport(&mut self, offset: UVec2, size: UVec2) {
        let ([x, y], [width, height]) = (offset.as_vec2().into(), size.as_vec2().into());
        let viewport = vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 };
        // SAFETY: the frame is recording.
        unsafe { self.device.raw.cmd_set_viewport(self.slot.commands, 0, &[viewport]) };
        self.set_scissor(offset, size);
    }

    pub fn set_scissor(&mut self, offset: UVec2, size: UVec2) {
        // SAFETY: the frame is recording.
        unsafe { self.device.raw.cmd_set_scissor(self.slot.commands, 0, &[rect(offset, size)]) };
    }

    /// Sets part of the depth target to the far plane.
    pub fn clear_depth(&mut self, offset: UVec2, size: UVec2) {
        let depth = vk::ClearAttachment::default().aspect_mask(vk::ImageAspectFlags::DEPTH);
        let part = vk::ClearRect::default().rect(rect(offset, size)).layer_count(1);
        // SAFETY: the frame is rendering to a depth image, which the part lies inside.
        unsafe { self.device.raw.cmd_clear_attachments(self.slot.commands, &[depth], &[part]) };
    }

    /// A `mirrored` transform turns a mesh's front faces clockwise.
    pub fn set_culling(&mut self, cull: Cull, mirrored: bool) {
        let front =
            if mirrored { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE };
        let cull = match cull {
            Cull::None => vk::CullModeFlags::NONE,
            Cull::Back => vk::CullModeFlags::BACK,
            Cull::Front => vk::CullModeFlags::FRONT,
        };
        // SAFETY: the frame is recording.
        unsafe {
            self.device.raw.cmd_set_cull_mode(self.slot.commands, cull);
            self.device.raw.cmd_set_front_face(self.slot.commands, front);
        }
    }

    pub fn bind_pipeline(&mut self, pipeline: &Pipeline) {
        // SAFETY: the frame is recording, and a dropped pipeline lives until it has finished.
        unsafe {
            self.device.raw.cmd_bind_pipeline(self.slot.commands, pipeline.bind_point, pipeline.raw)
        };
    }

    pub fn set_params(&mut self, pipeline: &Pipeline, params: &[u8]) {
        assert!(
            params.len() <= crate::gpu::pipeline::PUSH_CONSTANT_BYTES as usize,
            "params must fit in push constants"
        );
        // SAFETY: the frame is recording, and the bytes lie within the layout's one range.
        unsafe {
            self.device.raw.cmd_push_constants(
                self.slot.commands,
                pipeline.layout,
                pipeline.stages(),
                0,
                params,
            )
        };
    }

    /// `indices` are 32 bits each.
    pub fn bind_geometry<const N: usize>(
        &mut self,
        streams: [BufferSlice; N],
        indices: BufferSlice,
    ) {
        let is_placeholder = streams.iter().chain([&indices]).any(|slice| slice.is_placeholder());
        assert!(!is_placeholder, "geometry is uploaded before it is drawn");
        let (device, commands) = (&self.device.raw, self.slot.commands);
        // SAFETY: the frame is recording, and its buffers live until it has finished.
        unsafe {
            device.cmd_bind_vertex_buffers(
                commands,
                0,
                &streams.map(|one| one.raw),
                &streams.map(|one| one.offset),
            );
            device.cmd_bind_index_buffer(
                commands,
                indices.raw,
                indices.offset,
                vk::IndexType::UINT32,
            );
        }
    }

    pub fn draw(&mut self, vertices: u32) {
        self.slot.profiler.count_draw(u64::from(vertices / 3));
        // SAFETY: the frame is rendering, with a pipeline that reads no vertex buffer.
        unsafe { self.device.raw.cmd_draw(self.slot.commands, vertices, 1, 0, 0) };
    }

    /// The buffer starts with a `VkDrawIndirectCommand`.
    pub fn draw_indirect(&mut self, command: BufferSlice) {
        self.slot.profiler.count_draw(0);
        // SAFETY: the frame is rendering, with a pipeline that reads no vertex buffer, and the slice is live.
        unsafe {
            self.device.raw.cmd_draw_indirect(self.slot.commands, command.raw, command.offset, 1, 0)
        };
    }

    pub fn draw_indexed(&mut self, indices: Range<u32>, first_vertex: u32, instances: Range<u32>) {
        let (count, copies) = (indices.len() as u32, instances.len() as u32);
        self.slot.profiler.count_draw(u64::from(count / 3) * u64::from(copies));
        // SAFETY: the frame is rendering, and a mesh's indices were checked when it was made.
        unsafe {
            self.device.raw.cmd_draw_indexed(
                self.slot.commands,
                count,
                copies,
                indices.start,
                first_vertex as i32,
                instances.start,
            );
        }
    }

    /// The buffer starts with the three counts of workgroups.
    pub fn dispatch_indirect(&mut self, counts: BufferSlice) {
        self.slot.profiler.count_draw(0);
        // SAFETY: the frame is recording, with a compute pipeline bound, and the slice is live.
        unsafe {
            self.device.raw.cmd_dispatch_indirect(self.slot.commands, counts.raw, counts.offset)
        };
    }

    pub fn dispatch(&mut self, groups: UVec3) {
        self.slot.profiler.count_draw(0);
        // SAFETY: the frame is recording, with a compute pipeline bound.
        unsafe { self.device.raw.cmd_dispatch(self.slot.commands, groups.x, groups.y, groups.z) };
    }
}
