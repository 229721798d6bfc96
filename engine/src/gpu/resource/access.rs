//! The ways that a pass can use a resource, and what each means to Vulkan.

use ash::vk;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Access: u32 {
        const COLOR_TARGET = 1 << 0;
        const DEPTH_TARGET = 1 << 1;
        const DEPTH_TEST = 1 << 2;
        const VERTEX_INPUT = 1 << 3;
        const VERTEX_READ = 1 << 4;
        const FRAGMENT_READ = 1 << 5;
        const COMPUTE_READ = 1 << 6;
        const COMPUTE_WRITE = 1 << 7;
        const COPY_FROM = 1 << 8;
        const COPY_TO = 1 << 9;
        const HOST_READ = 1 << 10;
        const PRESENT = 1 << 11;
        /// Any access, such as one that an earlier frame may still be making.
        const ANYTHING = 1 << 12;
        /// The buffer holds the arguments of an indirect dispatch.
        const INDIRECT = 1 << 13;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageLayout {
    /// The contents may be thrown away.
    Undefined,
    Target,
    ReadOnly,
    Storage,
    CopySource,
    CopyDestination,
    Present,
}

impl Access {
    pub const SHADER_READ: Self =
        Self::VERTEX_READ.union(Self::FRAGMENT_READ).union(Self::COMPUTE_READ);
    pub const WRITES: Self = Self::COLOR_TARGET
        .union(Self::DEPTH_TARGET)
        .union(Self::COMPUTE_WRITE)
        .union(Self::COPY_TO)
        .union(Self::ANYTHING);

    pub fn writes(self) -> bool {
        self.intersects(Self::WRITES)
    }

    pub fn layout(self) -> ImageLayout {
        match self {
            Self::COLOR_TARGET | Self::DEPTH_TARGET => ImageLayout::Target,
            Self::COMPUTE_WRITE => ImageLayout::Storage,
            Self::COPY_FROM => ImageLayout::CopySource,
            Self::COPY_TO => ImageLayout::CopyDestination,
            Self::PRESENT => ImageLayout::Present,
            _ => ImageLayout::ReadOnly,
        }
    }

    pub(in crate::gpu) fn masks(self) -> (vk::PipelineStageFlags2, vk::AccessFlags2) {
        use vk::{AccessFlags2 as A, PipelineStageFlags2 as S};
        let depth_stages = S::EARLY_FRAGMENT_TESTS | S::LATE_FRAGMENT_TESTS;
        let masks = |one: Self| match one {
            Self::COLOR_TARGET => {
                (S::COLOR_ATTACHMENT_OUTPUT, A::COLOR_ATTACHMENT_READ | A::COLOR_ATTACHMENT_WRITE)
            }
            Self::DEPTH_TARGET => {
                (depth_stages, A::DEPTH_STENCIL_ATTACHMENT_READ | A::DEPTH_STENCIL_ATTACHMENT_WRITE)
            }
            Self::DEPTH_TEST => (depth_stages, A::DEPTH_STENCIL_ATTACHMENT_READ),
            Self::VERTEX_INPUT => (S::VERTEX_INPUT, A::VERTEX_ATTRIBUTE_READ | A::INDEX_READ),
            Self::INDIRECT => (S::DRAW_INDIRECT, A::INDIRECT_COMMAND_READ),
            Self::VERTEX_READ => (S::VERTEX_SHADER, A::SHADER_READ),
            Self::FRAGMENT_READ => (S::FRAGMENT_SHADER, A::SHADER_READ),
            Self::COMPUTE_READ => (S::COMPUTE_SHADER, A::SHADER_READ),
            Self::COMPUTE_WRITE => (S::COMPUTE_SHADER, A::SHADER_READ | A::SHADER_WRITE),
            Self::COPY_FROM => (S::ALL_TRANSFER, A::TRANSFER_READ),
            Self::COPY_TO => (S::ALL_TRANSFER, A::TRANSFER_WRITE),
            Self::HOST_READ => (S::HOST, A::HOST_READ),
            // The stage at which the swapchain's semaphores are waited for and signalled.
            Self::PRESENT => (S::COLOR_ATTACHMENT_OUTPUT, A::NONE),
            _ => (S::ALL_COMMANDS, A::MEMORY_READ | A::MEMORY_WRITE),
        };
        self.iter().map(masks).fold((S::NONE, A::NONE), |all, one| (all.0 | one.0, all.1 | one.1))
    }

    pub(in crate::gpu) fn image_usage(self) -> vk::ImageUsageFlags {
        use vk::ImageUsageFlags as U;
        let usage = |one: Self| match one {
            Self::COLOR_TARGET => U::COLOR_ATTACHMENT,
            Self::DEPTH_TARGET | Self::DEPTH_TEST => U::DEPTH_STENCIL_ATTACHMENT,
            Self::COMPUTE_WRITE => U::STORAGE,
            Self::COPY_FROM => U::TRANSFER_SRC,
            Self::COPY_TO => U::TRANSFER_DST,
            _ => U::SAMPLED,
        };
        self.iter().map(usage).fold(U::empty(), |all, one| all | one)
    }
}

impl ImageLayout {
    pub(in crate::gpu) fn raw(self, depth: bool) -> vk::ImageLayout {
        use vk::ImageLayout as L;
        match self {
            Self::Undefined => L::UNDEFINED,
            Self::Target if depth => L::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            Self::Target => L::COLOR_ATTACHMENT_OPTIMAL,
            Self::ReadOnly if depth => L::DEPTH_STENCIL_READ_ONLY_OPTIMAL,
            Self::ReadOnly => L::SHADER_READ_ONLY_OPTIMAL,
            Self::Storage => L::GENERAL,
            Self::CopySource => L::TRANSFER_SRC_OPTIMAL,
            Self::CopyDestination => L::TRANSFER_DST_OPTIMAL,
            Self::Present => L::PRESENT_SRC_KHR,
        }
    }
}
