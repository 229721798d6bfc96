//! One variant of a scene, drawn a frame at a time with the GPU drained after each.

use std::time::Instant;

use clap::Parser;

use crate::app::cli::{Bench, Cli, Command, Common};
use crate::app::playback::{Playback, STEPS_PER_SECOND};
use crate::diagnostic::{Error, ErrorKind, Result, ensure, fault, warn_once};
use crate::gpu::{
    Access, Buffer, Format, Frame, Gpu, GpuOptions, Image, ImageDesc, Memory, PassStats,
};
use crate::render::{Antialiasing, Destination, Encoding, Renderer, Shot};
use crate::script::{Script, ScriptOptions};
use crate::stopwatch::{Span, Spans};

/// This many frames compile every pipeline and fill the pools of every frame slot.
const WARM_UP_FRAMES: u32 = 5;

/// One frame's times.
pub struct Sample {
    pub whole: Span,
    pub passes: Spans,
    pub cpu: Spans,
    /// The script's named zones, which lie within its stage.
    pub zones: Spans,
}

pub struct Subject {
    /// Draws as `render --transparent` does.
    pub is_transparent: bool,
    pub(super) common: Common,
    pub(super) samples: Vec<Sample>,
    pub(super) playback: Playback,
    pub renderer: Renderer,
    picture: Image,
    readback: Option<Buffer>,
    /// Each variant has its own device, so that the reported memory is that variant's alone.
    pub(super) gpu: Gpu,
}

impl Subject {
    /// Loads one variant of the scene and draws the warm-up frames. One that `profiles` times its Lua functions.
    pub(super) fn new(
        options: &Bench,
        common: Common,
        gpu: &GpuOptions,
        profiles: bool,
    ) -> Result<Self> {
        let script =
            ScriptOptions { profiles, is_quiet: profiles, ..common.script_options(Some(gpu)) };
        let mut playback = match &options.replay {
            Some(file) => Playback::replay(script, file)?,
            None => Playback::new(Script::load(&script)?, STEPS_PER_SECOND),
        };
        playback
            .step_to(options.time.unwrap_or(0.0) - f64::from(WARM_UP_FRAMES) / STEPS_PER_SECOND)?;
        let renderer = Renderer::new(common.shader_folder().as_deref(), common.watch())?;
        let (gpu, desc) = (Gpu::new(gpu, None)?, ImageDesc::new(Format::Rgba8, common.size));
        let picture =
            Image::new(&gpu.device, "picture", desc, Access::COLOR_TARGET | Access::COPY_FROM)?;
        let mut subject = Self {
            is_transparent: false,
            common,
            samples: Vec::new(),
            playback,
            renderer,
            picture,
            readback: None,
            gpu,
        };
        (0..WARM_UP_FRAMES).try_for_each(|_| subject.frame().map(drop))?;
        Ok(subject)
    }

    /// Creates a subject from the arguments that would follow `inkpop bench`.
    pub fn from_args(words: &[&str]) -> Result<Self> {
        match Cli::try_parse_from([&["inkpop", "bench"], words].concat()) {
            Ok(Cli { command: Command::Bench(bench) }) => {
                let gpu = bench.common.gpu_options();
                Self::new(&bench, bench.common.clone(), &gpu, false)
            }
            _ => Err(fault!("`inkpop bench` does not take {words:?}")),
        }
    }

    /// Makes later frames read their pixels back, as `inkpop render` does.
    pub fn read_back(&mut self) -> Result<()> {
        let bytes = Encoding::Srgb8.bytes(self.common.size) as u64;
        self.readback = Some(Buffer::new(&self.gpu.device, "readback", bytes, Memory::Readback)?);
        Ok(())
    }

    pub fn frame(&mut self) -> Result<Sample> {
        self.frame_with(|_| {})
    }

    pub(super) fn frame_with(&mut self, set_up: fn(&mut Frame)) -> Result<Sample> {
        ensure!(
            !self.playback.script.world().has_quit,
            "the script quit at {:.2} s, before the last frame; measure fewer --frames, or from an earlier --time",
            self.playback.script.world().scene.film_time()
        );
        let start = Instant::now();
        self.playback.step()?;
        self.playback.script.world().scene.frame_state.number += 1;
        let mut cpu = self.playback.script.step_times.clone();
        self.draw(&mut cpu, set_up)?;
        let whole = Span { name: "frame", start, length: start.elapsed() };
        let zones = self.playback.script.world().profiler.zones.clone();
        Ok(Sample { whole, passes: self.gpu.stats().times.clone(), cpu, zones })
    }

    /// Draws one more frame, untimed, to count each pass's draws, triangles and pixels. The scene
    /// advances, because a repeated frame would reuse its shadow maps.
    pub(super) fn pass_stats(&mut self) -> Result<Vec<PassStats>> {
        self.frame_with(|frame| frame.count_pixels())?;
        Ok(self.gpu.stats().passes.clone())
    }

    fn draw(&mut self, cpu: &mut Spans, set_up: fn(&mut Frame)) -> Result<()> {
        let scene = &mut self.playback.script.world().scene;
        cpu.time("transforms", || scene.update_transforms());
        let shot = Shot {
            transparent: self.is_transparent,
            ..self.common.shot(scene.viewpoint(), Antialiasing::Fast)
        };
        let mut frame = cpu.time("submit", || self.gpu.begin_frame())?;
        set_up(&mut frame);
        // Progressive ray tracing restarts, because a converged picture would leave no work to
        // time.
        self.renderer.start_again();
        let to = match &self.readback {
            Some(buffer) => Destination::Memory(buffer.whole()),
            None => Destination::Offscreen(self.picture.reference()),
        };
        self.renderer.draw(&mut frame, scene, &shot, to, cpu)?;
        cpu.time("submit", || frame.submit())?;
        self.gpu.drain()
    }
}

/// Refuses a comparison over a key that no variant read, since it would show only noise.
pub(super) fn check_settings(options: &Bench, subjects: &mut [Subject]) -> Result<()> {
    let settings = subjects.last().map(|last| last.common.set.clone()).unwrap_or_default();
    // The settings from `--vs` or `--sweep` come after those from `--set`.
    for (place, (key, _)) in settings.iter().enumerate().rev() {
        let mut given = subjects.iter_mut().filter(|one| place < one.common.set.len());
        if given.any(|subject| subject.playback.script.has_read_arg(key)) {
            continue;
        }
        let cause =
            subjects[subjects.len() - 1].playback.script.explain_unread_arg(key, "in this run");
        if place >= options.common.set.len() {
            let flag = if options.sweep.is_some() { "--sweep" } else { "--vs" };
            return Err(Error::new(ErrorKind::Usage, format_args!("{flag} {key}: {cause}")));
        }
        warn_once(format_args!("--set {key}: {cause}"));
    }
    Ok(())
}
