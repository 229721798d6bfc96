//! `inkpop render`: one picture, or a numbered sequence.

use std::ops::RangeInclusive;

use indicatif::{ProgressBar, ProgressStyle};

use super::cli::Render;
use super::output::{Pattern, write_png};
use super::playback::Playback;
use super::recording::Recording;
use crate::diagnostic::{Blame, Error, Result};
use crate::gpu::{Buffer, Gpu, GpuOptions, Memory};
use crate::render::{Antialiasing, Destination, Renderer, Shot};
use crate::script::{Argument, Script, Source, World};
use crate::stopwatch::Spans;

const DEFAULT_SAMPLES: u32 = 8;

pub fn render(options: &Render, gpu: &GpuOptions) -> Result<()> {
    let frames = sequence(options)?;
    let pattern = Pattern::new(&options.output, frames.is_some())?;
    let recording = options.replay.as_deref().map(Recording::read).transpose()?;
    let mut wanted = options.common.script_options();
    if options.transparent && matches!(wanted.source, Source::Model(_)) {
        wanted.args.insert(0, ("floor".into(), Argument::Bool(false)));
    }
    let script = Script::load(&wanted)?;
    let mut playback = match recording {
        Some(recording) => Playback::replay(script, recording),
        None => Playback::new(script, options.fps),
    };
    // A replay takes no step that the window did not take.
    let go_to = |playback: &mut Playback, time| match (&options.replay, &frames) {
        (Some(_), _) => playback.show_at(time),
        (None, Some(_)) => playback.step_to(time),
        (None, None) => playback.finish_at(time),
    };
    let mut studio = Studio::new(options, gpu)?;
    let Some(frames) = frames.clone() else {
        go_to(&mut playback, options.time.unwrap_or(0.0))?;
        return studio.save(&mut playback.script, &pattern.path(0));
    };

    let (first, last) = (*frames.start(), *frames.end());
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    let progress = ProgressBar::new(u64::from(last - first) + 1)
        .with_style(style.expect("the template is valid"));
    for frame in frames {
        go_to(&mut playback, f64::from(frame) / options.fps)?;
        studio.save(&mut playback.script, &pattern.path(frame))?;
        progress.inc(1);
        // A log gets a line for each tenth, in place of the bar.
        let tenths = |done: u64| 10 * done / progress.length().unwrap_or(1);
        if progress.is_hidden() && tenths(progress.position()) > tenths(progress.position() - 1) {
            eprintln!("{}/{} frames", progress.position(), progress.length().unwrap_or(1));
        }
    }
    progress.finish_and_clear();
    eprintln!("wrote {} to {}", pattern.path(first).display(), pattern.path(last).display());
    Ok(())
}

fn sequence(options: &Render) -> Result<Option<RangeInclusive<u32>>> {
    let Some(seconds) = options.seconds else { return Ok(options.range.clone()) };
    match (seconds * options.fps - 1e-6).ceil() as u32 {
        0 => Err(Error::new(
            Blame::Usage,
            "--seconds must be more than 0; for one picture use --time",
        )),
        count => Ok(Some(0..=count - 1)),
    }
}

struct Studio<'a> {
    options: &'a Render,
    renderer: Renderer,
    readback: Buffer,
    gpu: Gpu,
}

impl<'a> Studio<'a> {
    fn new(options: &'a Render, gpu: &GpuOptions) -> Result<Self> {
        let gpu = Gpu::new(gpu, None)?;
        let readback =
            Buffer::new(&gpu.device, "readback", Self::bytes(options) as u64, Memory::Readback)?;
        Ok(Self {
            options,
            renderer: Renderer::new(options.common.shader_folder().as_deref())?,
            readback,
            gpu,
        })
    }

    fn bytes(options: &Render) -> usize {
        4 * options.common.size.element_product() as usize
    }

    fn save(&mut self, script: &mut Script, path: &std::path::Path) -> Result<()> {
        let World { scene, input, .. } = &mut *script.world();
        let transparent = self.options.transparent;
        scene.update_transforms();
        let viewpoint = scene.viewpoint().offset_by(&input.devices.orbit);
        let shot = Shot {
            transparent,
            ..self.options.common.shot(viewpoint, Antialiasing::Samples(DEFAULT_SAMPLES))
        };
        let mut frame = self.gpu.begin_frame()?;
        self.renderer.draw(
            &mut frame,
            scene,
            &shot,
            Destination::Memory(self.readback.whole()),
            &mut Spans::default(),
        )?;
        frame.submit()?;
        self.gpu.drain()?;
        write_png(
            path,
            shot.size,
            &self.readback.mapped()[..Self::bytes(self.options)],
            transparent,
        )
    }
}
