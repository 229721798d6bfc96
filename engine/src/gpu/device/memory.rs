//! Chooses the memory types for an allocation.

use ash::vk::MemoryPropertyFlags as Flags;
use gpu_allocator::MemoryLocation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Device,
    /// Written by the host and read by shaders, so it is in video memory if the host can reach that.
    Upload,
    /// Written by the host and copied once, so it takes no video memory.
    Staging,
    Readback,
}

impl Memory {
    /// What to ask the allocator for, best first: a location, and a mask of the `allowed` types.
    pub(super) fn choices(self, types: &[Flags], allowed: u32) -> Vec<(MemoryLocation, u32)> {
        let is_system = |flags: Flags| {
            flags.contains(Flags::HOST_VISIBLE | Flags::HOST_COHERENT)
                && !flags.contains(Flags::DEVICE_LOCAL)
        };
        let system = (0..types.len()).filter(|&at| is_system(types[at])).map(|at| 1 << at);
        let system = allowed & system.sum::<u32>();
        let choices: &[_] = match self {
            // A slow picture is better than none.
            Self::Device => {
                &[(MemoryLocation::GpuOnly, allowed), (MemoryLocation::Unknown, system)]
            }
            Self::Upload => {
                &[(MemoryLocation::CpuToGpu, allowed), (MemoryLocation::CpuToGpu, system)]
            }
            Self::Staging => {
                &[(MemoryLocation::CpuToGpu, system), (MemoryLocation::CpuToGpu, allowed)]
            }
            Self::Readback => &[(MemoryLocation::GpuToCpu, allowed)],
        };
        choices.iter().copied().filter(|choice| choice.1 != 0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staging_avoids_video_memory_and_the_rest_overflow_into_system_memory() {
        let host = Flags::HOST_VISIBLE | Flags::HOST_COHERENT;
        let masks = |memory: Memory, types: &[Flags], allowed| {
            Vec::from_iter(memory.choices(types, allowed).iter().map(|choice| choice.1))
        };
        let resizable_bar = [Flags::DEVICE_LOCAL, Flags::DEVICE_LOCAL | host, host];
        assert_eq!(masks(Memory::Staging, &resizable_bar, 0b111), [0b100, 0b111]);
        assert_eq!(masks(Memory::Upload, &resizable_bar, 0b111), [0b111, 0b100]);
        assert_eq!(masks(Memory::Device, &resizable_bar, 0b111), [0b111, 0b100]);
        assert_eq!(masks(Memory::Device, &resizable_bar, 0b011), [0b011]);
        assert_eq!(masks(Memory::Staging, &[Flags::DEVICE_LOCAL | host], 1), [1]);
    }
}
