//! A traced picture is made in steps, each a short frame of its own: first those that gather bounced
//! light, then one for each sample. What they have added up stays on the GPU between them.

use std::sync::Arc;

use glam::UVec2;

use crate::diagnostic::Result;
use crate::gpu::{Access, Device, Format, Image, ImageDesc, ImageRef};
use crate::render::{Antialiasing, RayParts, Shot};

/// As in `raytrace/bounce.comp`.
pub const PATHS_PER_STEP: u32 = 4;
/// Bounced light is gathered at no more than this many rows of points.
const GATHERED_ROWS: u32 = 240;
/// What `--aa fast` refines to.
const FAST_SAMPLES: u32 = 32;

/// What one frame adds.
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// How many steps have gathered before this one, if this one does.
    pub gathers: Option<u32>,
    /// The same for samples. A step with neither only shows the picture.
    pub sample: Option<u32>,
    /// Whether it draws a passing picture, which is not kept.
    pub previews: bool,
    /// The mean of the bounced light, and that of the samples. None without a device.
    pub kept: Option<[ImageRef; 2]>,
}

#[derive(Default)]
pub struct Refinement {
    /// The shot, and a hash of all else that the picture depends on.
    subject: Option<(Shot, u64)>,
    done: u32,
    kept: Option<[Image; 2]>,
}

/// The pixels from one gathered point to the next.
pub fn gather_spacing(size: UVec2) -> u32 {
    size.y.div_ceil(GATHERED_ROWS).max(size.x.div_ceil(8 * GATHERED_ROWS))
}

pub fn gathered_size(size: UVec2) -> UVec2 {
    size.map(|side| side.div_ceil(gather_spacing(size)))
}

/// How each kept sample is drawn.
pub fn sampled(shot: &Shot) -> Shot {
    match shot.antialiasing {
        Antialiasing::Fast => Shot { antialiasing: Antialiasing::Samples(FAST_SAMPLES), ..*shot },
        _ => *shot,
    }
}

/// Of gathering, and of samples.
fn step_counts(shot: &Shot) -> [u32; 2] {
    let gathers =
        shot.rays.contains(RayParts::INDIRECT).then(|| shot.paths.div_ceil(PATHS_PER_STEP));
    [gathers.unwrap_or(0), sampled(shot).jitters().len() as u32]
}

impl Step {
    /// A picture that is watched starts with a preview, and has one while it gathers.
    pub fn at(shot: &Shot, done: u32, is_watched: bool) -> Self {
        let [gathers, samples] = step_counts(shot);
        let first_sample = gathers.max(is_watched.into());
        Self {
            gathers: (done < gathers).then_some(done),
            sample: done.checked_sub(first_sample).filter(|&sample| sample < samples),
            previews: is_watched && done < first_sample,
            kept: None,
        }
    }
}

impl Refinement {
    pub fn restart(&mut self) {
        self.subject = None;
    }

    /// The steps that are done and their total, for a picture that is not watched.
    pub fn progress(&self) -> [u32; 2] {
        self.subject.map_or([0; 2], |(shot, _)| [self.done, step_counts(&shot).iter().sum()])
    }

    /// Starts again if the shot or the `state` has changed.
    pub fn next(
        &mut self,
        device: &Arc<Device>,
        shot: &Shot,
        state: u64,
        is_watched: bool,
    ) -> Result<Step> {
        if self.subject.take() != Some((*shot, state)) {
            self.done = 0;
        }
        let kept = match self.kept.take().filter(|kept| kept[1].reference().desc.size == shot.size)
        {
            Some(kept) => kept,
            None => {
                let usage = Access::SHADER_READ | Access::COPY_TO;
                let image = |size| {
                    Image::new(device, "refined", ImageDesc::new(Format::Rgba32Float, size), usage)
                };
                [image(gathered_size(shot.size))?, image(shot.size)?]
            }
        };
        let kept = Some(self.kept.insert(kept).each_ref().map(Image::reference));
        let step = Step { kept, ..Step::at(shot, self.done, is_watched) };
        (self.subject, self.done) = (Some((*shot, state)), self.done.saturating_add(1));
        Ok(step)
    }
}
