//! What one frame leaves for the next: its kept buffers, and its snapshot for motion vectors.
//!
//! Each has two copies. A frame reads the one and records into the other, and they change places only
//! when the frame's number does. A frame can therefore be drawn any number of times, with one result.

use std::sync::Arc;

use foldhash::HashMap;

use super::buffers::Allocation;
use crate::diagnostic::Result;
use crate::gpu::{Device, Resource};
use crate::graph::compile::Shape;
use crate::handle::Key;
use crate::render::schedule::{BufferUse, Schedule};
use crate::render::view::prepared_frame::{FamilyOutput, ViewFamily};
use crate::render::view::snapshot::Snapshot;
use crate::scene::{BufferId, Contents, FrameState, Scene, Storage};

/// A kept buffer starts again unless all of this is as it was. It holds across a reload of the script.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    name: &'static str,
    /// Tells a buffer with no name from an earlier one that had its number.
    key: Option<Key>,
    /// The camera of the viewport whose history this is.
    viewport: Option<Key>,
    shape: Shape,
    record: Option<Arc<crate::shader::Record>>,
    is_shadertoy: bool,
    data: Option<u64>,
}

#[derive(Default)]
struct Copies {
    earlier: Option<Allocation>,
    next: Option<Allocation>,
    is_recorded: bool,
}

#[derive(Default)]
struct Timeline {
    number: u32,
    kept: HashMap<Identity, Copies>,
    earlier: Snapshot,
    next: Snapshot,
}

/// One kept buffer's memory in one frame.
pub struct Kept {
    pub buffer: BufferId,
    pub viewport: Option<Key>,
    pub shape: Shape,
    /// None until a frame has been recorded.
    pub earlier: Option<Resource>,
    /// None in a frame that does not record, or that has no device.
    pub next: Option<Resource>,
}

#[derive(Default)]
pub struct History {
    timelines: HashMap<u32, Timeline>,
    current: Timeline,
    current_id: u32,
}

impl History {
    /// Moves to a frame of a timeline. Only the frame just before it counts as its history.
    pub fn turn_to(&mut self, FrameState { number, timeline, .. }: FrameState) {
        if timeline != self.current_id {
            let wanted = self
                .timelines
                .remove(&timeline)
                .unwrap_or(Timeline { number, ..Timeline::default() });
            let left = std::mem::replace(&mut self.current, wanted);
            self.timelines.insert(std::mem::replace(&mut self.current_id, timeline), left);
        }
        let current = &mut self.current;
        if number == current.number.wrapping_add(1) {
            (current.number, current.earlier) = (number, std::mem::take(&mut current.next));
            for copies in current.kept.values_mut().filter(|copies| copies.is_recorded) {
                std::mem::swap(&mut copies.earlier, &mut copies.next);
                copies.is_recorded = false;
            }
        } else if number != current.number {
            *current = Timeline { number, ..Timeline::default() };
        }
    }

    /// Frees the timelines that began before the current one.
    pub fn drop_older_timelines(&mut self) {
        self.timelines.retain(|&id, _| id > self.current_id);
    }

    pub fn previous(&self) -> &Snapshot {
        &self.current.earlier
    }

    pub fn record_snapshot(&mut self, snapshot: Snapshot) {
        self.current.next = snapshot;
    }

    /// Finds each kept buffer's memory, and frees the rest. A frame that records passes its `device`.
    /// With motion vectors, the arrays of instances are kept too.
    pub fn kept_buffers(
        &mut self,
        device: Option<&Arc<Device>>,
        (scene, schedule): (&Scene, &Schedule),
        families: &[ViewFamily],
        has_motion: bool,
    ) -> Result<Vec<Kept>> {
        let (mut old, mut all) = (std::mem::take(&mut self.current.kept), Vec::new());
        for buffer in schedule.buffers.iter().filter(|buffer| is_kept(scene, buffer, has_motion)) {
            for family in families {
                let viewport = match family.output {
                    FamilyOutput::Picture => None,
                    FamilyOutput::Viewport(_) | FamilyOutput::Dissolve(_) if buffer.is_per_view => {
                        family.viewpoint.camera
                    }
                    _ => continue,
                };
                let identity =
                    identity(scene, buffer, viewport, buffer.shape(family.main_view().camera.size));
                let (shape, copies) = (identity.shape, old.remove(&identity).unwrap_or_default());
                let copies = self.current.kept.entry(identity).or_insert(copies);
                if let (Some(device), None) = (device, &copies.next) {
                    copies.next = Some(Allocation::new(device, buffer.name, shape)?);
                }
                let [earlier, next] = [&copies.earlier, &copies.next]
                    .map(|one| one.as_ref().map(Allocation::resource));
                all.push(Kept {
                    buffer: buffer.id,
                    viewport,
                    shape,
                    earlier,
                    next: next.filter(|_| device.is_some()),
                });
            }
        }
        Ok(all)
    }

    /// Notes that the frame's graph has run, and has filled what [`Self::kept_buffers`] gave it.
    pub fn commit(&mut self) {
        self.current.kept.values_mut().for_each(|copies| copies.is_recorded = true);
    }
}

pub fn is_kept(scene: &Scene, buffer: &BufferUse, has_motion: bool) -> bool {
    scene.buffers.fields[buffer.id.row()].keep || has_motion && buffer.holds_instances
}

fn identity(scene: &Scene, buffer: &BufferUse, viewport: Option<Key>, shape: Shape) -> Identity {
    let (buffers, row) = (&scene.buffers, buffer.id.row());
    Identity {
        name: buffer.name,
        key: buffers.fields[row].name.is_none().then_some(buffer.id.0),
        viewport,
        shape,
        record: Storage::record(&buffers.storage[row]).cloned(),
        is_shadertoy: buffer.is_shadertoy,
        data: buffers.contents[row]
            .as_ref()
            .filter(|_| buffers.fields[row].keep)
            .map(Contents::hash),
    }
}
