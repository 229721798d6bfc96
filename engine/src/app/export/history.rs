//! Which earlier frames `render` must go through, for kept buffers and motion vectors.
//!
//! Without a bound, one timeline runs from frame 0. With the scene's `history`, a new timeline starts
//! every so many frames, and a frame is drawn from the newest one that is at least that old. Its
//! result then depends on its number alone, however a film is split.

use super::output::frame_count;
use crate::app::cli::Frames;
use crate::scene::{FrameState, Scene};

#[derive(Clone, Copy)]
pub struct Timelines {
    pub fps: f64,
    /// The scene's `history`.
    pub bound: Option<u32>,
}

impl Timelines {
    /// The number of the frame at a time. One between two frames counts as the later.
    pub fn frame_at(self, time: f64) -> u32 {
        frame_count(time, self.fps)
    }

    pub fn time_of(self, frame: u32) -> f64 {
        f64::from(frame) / self.fps
    }

    /// The first frame of the timeline that a frame is drawn from.
    pub fn start_for(self, frame: u32) -> u32 {
        self.bound.map_or(0, |bound| (frame / bound).saturating_sub(1) * bound)
    }

    /// The timelines that have begun by a frame, and that one of the `wanted` frames after it needs.
    pub fn running_at(self, frame: u32, wanted: Frames) -> Vec<u32> {
        let first_from = |from: u32| {
            let first = from
                .saturating_sub(wanted.first)
                .checked_next_multiple_of(wanted.step)?
                .checked_add(wanted.first)?;
            (first <= wanted.last).then_some(first)
        };
        let next_period =
            |&one: &u32| first_from((one / self.bound? + 1).checked_mul(self.bound?)?);
        let later = std::iter::successors(frame.checked_add(1).and_then(first_from), next_period);
        let mut starts = Vec::from_iter(
            later.map(|one| self.start_for(one)).take_while(|&start| start <= frame),
        );
        starts.dedup();
        starts
    }

    /// Tells the scene which frame it is at. `time` is the frame's own, or else a little before it.
    pub fn enter(self, scene: &mut Scene, (number, time): (u32, f64), timeline: u32) {
        let interval = 1.0 / self.fps - (self.time_of(number) - time);
        FrameState { number, interval, timeline, ..FrameState::default() }.enter(scene);
    }
}

/// Whether a frame may leave anything for the next.
pub fn may_have_history(scene: &Scene) -> bool {
    scene.effects.slots.count() > 0 || scene.has_kept_buffers() || scene.has_motion_blur()
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn a_timeline_runs_from_its_start_to_its_last_wanted_frame(
            bound in proptest::option::of(1..12u32), first in 0..40u32, count in 0..8u32, step in 1..15u32,
        ) {
            let (timelines, wanted) = (Timelines { fps: 30.0, bound }, Frames { first, last: first + count * step, step });
            for frame in 0..=wanted.last {
                let later = wanted.iter().filter(|&one| one > frame).map(|one| timelines.start_for(one));
                let mut expected = Vec::from_iter(later.filter(|&start| start <= frame));
                expected.dedup();
                assert_eq!(timelines.running_at(frame, wanted), expected);
            }
        }
    }
}
