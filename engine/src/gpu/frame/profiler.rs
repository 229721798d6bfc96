//! The GPU profiler: a debug label, a timestamp and draw statistics for each pass.

use std::ffi::CString;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ash::vk;

use super::queries::Queries;
use crate::diagnostic::Result;
use crate::gpu::{Access, Attachment, Barrier, Device, Frame, Load, Resource, Store};
use crate::stopwatch::{Attribution, Span, Spans};

#[derive(Clone, Copy, Debug, Default)]
pub struct PassStats {
    pub pass: &'static str,
    /// The number of draw calls and compute dispatches.
    pub draws: u64,
    pub triangles: u64,
    /// Fragment shader invocations, if they were requested and the device supports pipeline
    /// statistics.
    pub pixels: Option<u64>,
}

/// The time and statistics of each pass in a finished frame.
#[derive(Default)]
pub struct FrameStats {
    pub times: Spans,
    pub passes: Vec<PassStats>,
    /// One for each of `times`, in a frame that timed each draw.
    pub attributions: Vec<Attribution>,
}

/// One timestamp starts the frame and one ends each pass, so the passes' times add up to the
/// frame's.
pub(in crate::gpu) struct Profiler {
    device: Arc<Device>,
    timestamps: Queries,
    pixels: Queries,
    is_timing: bool,
    counts_pixels: bool,
    passes: Vec<PassStats>,
    /// With one for each of `passes`, if each draw is timed.
    attributions: Option<Vec<Attribution>>,
    /// What the present pass of such a frame draws to.
    attachments: Vec<Attachment>,
    pub submitted: Instant,
}

impl Profiler {
    pub fn new(device: &Arc<Device>) -> Self {
        Self {
            device: device.clone(),
            timestamps: Queries::new(device, vk::QueryType::TIMESTAMP),
            pixels: Queries::new(device, vk::QueryType::PIPELINE_STATISTICS),
            is_timing: false,
            counts_pixels: false,
            passes: Vec::new(),
            attributions: None,
            attachments: Vec::new(),
            submitted: Instant::now(),
        }
    }

    pub fn begin(&mut self, commands: vk::CommandBuffer, is_timing: bool) -> Result<()> {
        self.is_timing = is_timing && self.device.adapter.timestamp_bits > 0;
        self.timestamps.reset();
        self.pixels.reset();
        self.passes.clear();
        (self.counts_pixels, self.attributions) = (false, None);
        self.write_timestamp(commands)
    }

    fn write_timestamp(&mut self, commands: vk::CommandBuffer) -> Result<()> {
        if self.is_timing {
            let ((pool, query), after) =
                (self.timestamps.allocate(commands)?, vk::PipelineStageFlags2::ALL_COMMANDS);
            // SAFETY: `commands` is recording, and the query has been reset.
            unsafe { self.device.raw.cmd_write_timestamp2(commands, after, pool, query) };
        }
        Ok(())
    }

    pub fn count_draw(&mut self, triangles: u64) {
        if let Some(stats) = self.passes.last_mut() {
            stats.draws += 1;
            stats.triangles += triangles;
        }
    }

    /// Reads the results of a frame whose fence has just been waited for. The frame ran between its
    /// submission and now, so its spans are centred in that interval. This puts CPU and GPU spans
    /// on one clock on any device.
    pub fn read(&self) -> Result<FrameStats> {
        let (waited, ticks) = (self.submitted.elapsed(), self.timestamps.read()?);
        let since_first = |tick: u64| {
            let mask = u64::MAX >> (64 - self.device.adapter.timestamp_bits);
            let ticks = (tick.wrapping_sub(ticks[0]) & mask) as f64;
            Duration::from_nanos((ticks * self.device.limits.nanoseconds_per_tick) as u64)
        };
        let busy = ticks.last().copied().map_or(Duration::ZERO, since_first);
        let first = self.submitted + waited.saturating_sub(busy) / 2;
        let span = |(pair, stats): (&[u64], &PassStats)| Span {
            name: stats.pass,
            start: first + since_first(pair[0]),
            length: since_first(pair[1]).saturating_sub(since_first(pair[0])),
        };
        let mut pixels = self.pixels.read()?.into_iter();
        Ok(FrameStats {
            attributions: self.attributions.clone().unwrap_or_default(),
            times: Spans(ticks.windows(2).zip(&self.passes).map(span).collect()),
            passes: self
                .passes
                .iter()
                .map(|&stats| PassStats { pixels: pixels.next(), ..stats })
                .collect(),
        })
    }
}

impl Frame<'_> {
    /// Enables pixel counting; call it before the first pass. Counting may slow the frame, so do
    /// not use its times.
    pub fn count_pixels(&mut self) {
        self.slot.profiler.counts_pixels = self.device.limits.counts_pixels;
    }

    /// Makes [`Self::attribute`] take effect; call it before the first pass. It slows the frame.
    pub fn time_each_draw(&mut self) {
        self.slot.profiler.attributions = Some(Vec::new());
    }

    /// Starts a pass's rendering. One that may be interrupted must store all that it draws.
    pub fn begin_pass_rendering(&mut self, attachments: &mut [Attachment]) {
        if self.slot.profiler.attributions.is_some() {
            attachments
                .iter_mut()
                .filter(|one| one.store == Store::Discard)
                .for_each(|one| one.store = Store::Keep);
            self.slot.profiler.attachments =
                attachments.iter().map(|&one| Attachment { load: Load::Keep, ..one }).collect();
        }
        self.begin_rendering(attachments);
    }

    /// In a frame that times each draw, starts a new span of the present pass. `describe` gets the span before.
    /// Tiled GPUs and software drivers run a render pass's draws together, so the span gets a render pass of its own.
    pub fn attribute(&mut self, describe: impl FnOnce(&Attribution) -> Attribution) -> Result<()> {
        const MAX_SPANS: usize = 20_000;
        let (commands, profiler) = (self.slot.commands, &mut self.slot.profiler);
        let Some(attributions) = profiler.attributions.as_mut().filter(|all| all.len() < MAX_SPANS)
        else {
            return Ok(());
        };
        let (Some(before), Some(&PassStats { pass, .. })) =
            (attributions.last(), profiler.passes.last())
        else {
            return Ok(());
        };
        attributions.push(describe(before));
        profiler.passes.push(PassStats { pass, ..PassStats::default() });
        let attachments = profiler.attachments.clone();
        self.end_rendering();
        self.slot.profiler.write_timestamp(commands)?;
        self.barriers(attachments.iter().filter(|one| one.store == Store::Keep).map(|one| {
            let access =
                if one.image.desc.is_depth() { Access::DEPTH_TARGET } else { Access::COLOR_TARGET };
            (
                Resource::Image(one.image),
                Barrier { from: access, to: access, layout: access.layout() },
            )
        }));
        self.resume_rendering(&attachments);
        Ok(())
    }

    /// Labels and measures what `record` records.
    pub fn pass<T>(
        &mut self,
        name: &'static str,
        record: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (device, commands, profiler) =
            (self.device, self.slot.commands, &mut self.slot.profiler);
        let counter =
            profiler.counts_pixels.then(|| profiler.pixels.allocate(commands)).transpose()?;
        profiler.attributions.iter_mut().for_each(|all| all.push(Attribution::default()));
        profiler.passes.push(PassStats { pass: name, ..PassStats::default() });
        // SAFETY: the frame is recording and not rendering, and the query has been reset.
        unsafe {
            if let Some(debug_utils) = &device.debug_utils {
                let name = CString::new(name).unwrap_or_default();
                let label = vk::DebugUtilsLabelEXT::default().label_name(&name);
                debug_utils.cmd_begin_debug_utils_label(commands, &label);
            }
            if let Some((pool, query)) = counter {
                device.raw.cmd_begin_query(commands, pool, query, vk::QueryControlFlags::empty());
            }
        }
        let result = record(self);
        // SAFETY: these close what was opened above.
        unsafe {
            if let Some((pool, query)) = counter {
                device.raw.cmd_end_query(commands, pool, query);
            }
            if let Some(debug_utils) = &device.debug_utils {
                debug_utils.cmd_end_debug_utils_label(commands);
            }
        }
        self.slot.profiler.write_timestamp(commands)?;
        result
    }
}
