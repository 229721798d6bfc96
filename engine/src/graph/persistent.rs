//! Images that the graph keeps from frame to frame, each under its name.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnostic::Result;
use crate::gpu::{self, Access, Device, ImageDesc, ImageRef};

/// An image that no graph declares for this many frames is freed.
const MAX_IDLE_FRAMES: u32 = 4;

/// A hash of what each part of an image holds. None is a part that has to be drawn on every frame.
pub type Contents = Vec<Option<u64>>;

/// What a graph declares of a persistent image.
#[derive(Clone)]
pub struct Persistent {
    pub name: &'static str,
    pub desc: ImageDesc,
    /// Every way in which any frame uses it.
    pub usage: Access,
    /// What it holds once the graph has run.
    pub contents: Contents,
}

struct Entry {
    image: gpu::Image,
    contents: Contents,
    idle_frames: u32,
}

/// What each persistent image held when a graph was begun.
pub(super) type History = HashMap<&'static str, (ImageDesc, Contents)>;

#[derive(Default)]
pub struct PersistentImages(HashMap<&'static str, Entry>);

impl PersistentImages {
    pub(super) fn history(&self) -> History {
        let held = |(&name, entry): (_, &Entry)| {
            (name, (entry.image.reference().desc, entry.contents.clone()))
        };
        self.0.iter().map(held).collect()
    }

    pub(super) fn begin_frame(&mut self, declared: &[(usize, Persistent)]) {
        self.0.retain(|name, entry| {
            let is_declared = declared.iter().any(|(_, persistent)| persistent.name == *name);
            entry.idle_frames = if is_declared { 0 } else { entry.idle_frames + 1 };
            entry.idle_frames <= MAX_IDLE_FRAMES
        });
    }

    /// The image counts as empty until [`Self::commit`], so a frame that fails leaves nothing stale.
    pub(super) fn take(&mut self, device: &Arc<Device>, wanted: &Persistent) -> Result<ImageRef> {
        let kept = self.0.remove(wanted.name).map(|entry| entry.image);
        let image = match kept.filter(|image| image.reference().desc == wanted.desc) {
            Some(image) => image,
            None => gpu::Image::new(device, wanted.name, wanted.desc, wanted.usage)?,
        };
        let reference = image.reference();
        self.0.insert(wanted.name, Entry { image, contents: Contents::new(), idle_frames: 0 });
        Ok(reference)
    }

    pub(super) fn commit(&mut self, written: Persistent) {
        self.0.entry(written.name).and_modify(|entry| entry.contents = written.contents);
    }

    /// Has every image drawn again, as it must be when the shaders change.
    pub fn invalidate(&mut self) {
        self.0.values_mut().for_each(|entry| entry.contents.clear());
    }
}
