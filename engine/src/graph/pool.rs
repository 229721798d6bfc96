//! The memory behind transient resources, kept from frame to frame.

use std::sync::Arc;

use super::compile::{Allocation, Shape};
use crate::diagnostic::Result;
use crate::gpu::{Access, Buffer, Device, Image, Memory, Resource};

/// Long enough to ride out a light that blinks, short enough for a window being dragged larger.
const IDLE_FRAMES: u32 = 4;

enum Owned {
    Image(Image),
    Buffer(Buffer),
}

struct Entry {
    shape: Shape,
    usage: Access,
    owned: Owned,
    /// 0 while the current frame has it.
    idle_frames: u32,
}

#[derive(Default)]
pub struct Pool(Vec<Entry>);

impl Pool {
    pub fn begin_frame(&mut self) {
        self.0.retain_mut(|entry| {
            entry.idle_frames += 1;
            entry.idle_frames <= IDLE_FRAMES
        });
    }

    pub fn take(&mut self, device: &Arc<Device>, wanted: &Allocation) -> Result<Resource> {
        let &Allocation { name, shape, usage, .. } = wanted;
        let fits =
            |entry: &Entry| entry.idle_frames > 0 && (entry.shape, entry.usage) == (shape, usage);
        let index = self.0.iter().position(fits).unwrap_or(self.0.len());
        if index == self.0.len() {
            let owned = match shape {
                Shape::Image(desc) => Owned::Image(Image::new(device, name, desc, usage)?),
                Shape::Buffer { bytes } => {
                    Owned::Buffer(Buffer::new(device, name, bytes, Memory::Device)?)
                }
            };
            self.0.push(Entry { shape, usage, owned, idle_frames: 0 });
        }
        self.0[index].idle_frames = 0;
        Ok(match &self.0[index].owned {
            Owned::Image(image) => Resource::Image(image.reference()),
            Owned::Buffer(buffer) => Resource::Buffer(buffer.whole()),
        })
    }
}
