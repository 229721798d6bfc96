//! `inkpop render`: this thread runs the script and draws, while others encode and write.

use std::io::Write;
use std::sync::mpsc::{SyncSender, sync_channel};

use glam::UVec2;

use super::fingerprint::{Fingerprinter, input_digest};
use super::history::{Timelines, may_have_history};
use super::image_files::{Existing, ImageKind};
use super::layers::{LayerRenderer, check_matte_name};
use super::offscreen_renderer::{OffscreenRenderer, Picture, PictureId};
use super::output::{Kind, Plan};
use super::progress::Progress;
use super::rehearsal::{GlyphCheck, load, rehearse};
use super::writer::Writer;
use crate::app::cli::{Frames, Render};
use crate::app::interrupt::Interrupt;
use crate::app::playback::Playback;
use crate::diagnostic::{Error, Result, warn_once};
use crate::files::{self, FileAccess};
use crate::gpu::GpuOptions;
use crate::render::{Antialiasing, DebugView, Shot};
use crate::scene::Scene;
use crate::script::{ScriptOptions, World};
use crate::watch::Watch;

const DEFAULT_SAMPLES: u32 = 8;
/// With fewer, bokeh would show the single samples.
const DEFAULT_LENS_SAMPLES: u32 = 32;

pub fn render(options: &Render, gpu: &GpuOptions) -> Result<()> {
    produce(options, options.common.size, gpu, |writer, pictures| draw_all(writer, gpu, pictures))
}

/// Writes the pictures that `source` sends, which have this size.
pub fn produce(
    options: &Render,
    size: UVec2,
    gpu: &GpuOptions,
    source: impl FnOnce(&Writer, SyncSender<Picture>) -> Result<()>,
) -> Result<()> {
    let plan = &Plan::new(options)?;
    let mixdown = rehearse(options, plan, gpu)?;
    let (progress, interrupt) = (&Progress::new(plan.picture_count()), &Interrupt::hold()?);
    let writer = &Writer { options, plan, size, progress, interrupt };
    let release = |failure: Option<&Error>| {
        interrupt.release(|| {
            progress.hide();
            // After SIGHUP the terminal is gone.
            writeln!(std::io::stderr(), "{}", interrupted(plan, progress, failure)).ok();
        });
    };
    let films = writer.start_films(mixdown).inspect_err(|error| release(Some(error)))?;
    // The channel has no buffer, so drawing waits for a free writer and memory use stays bounded.
    let (pictures, to_write) = sync_channel(0);
    let outcome = std::thread::scope(|scope| {
        let writing = scope.spawn(|| {
            let written = writer.write(films, to_write);
            release(written.as_ref().err());
            written
        });
        let drawn = source(writer, pictures);
        drawn.and(writing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    progress.hide();
    outcome.map(|()| report(plan, progress))
}

/// Draws every picture. If the writer stops, this returns early and leaves the error to the writer.
fn draw_all(writer: &Writer, gpu: &GpuOptions, pictures: SyncSender<Picture>) -> Result<()> {
    let &Writer { options, plan, progress, .. } = writer;
    let (common, digest) = (&options.common, input_digest(&options.common));
    let (playback, offscreen) = std::thread::scope(|scope| {
        let offscreen = scope.spawn(|| {
            OffscreenRenderer::new(gpu, common.shader_folder().as_deref(), common.watch())
        });
        let watch = Watch::new(FileAccess { digest: Some(digest.clone()), ..common.access() });
        let playback = load(options, ScriptOptions { watch, ..common.script_options(Some(gpu)) });
        (playback, offscreen.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    common.check_outputs()?;
    let (mut playback, mut offscreen) = (playback?, offscreen?);
    playback.script.world().scene.is_for_vectors = writer.svg().is_some();
    let fingerprinter = Fingerprinter::new(options, digest, offscreen.compiler())?;
    let deliver = |picture: Option<Picture>| picture.is_none_or(|one| pictures.send(one).is_ok());
    let mut is_writable = vec![false; plan.outputs.len()];
    progress.show();
    let timelines =
        Timelines { fps: options.fps, bound: playback.script.world().scene.settings.history };
    let still = timelines.frame_at(options.time.unwrap_or(0.0));
    let wanted = plan.frames.unwrap_or(Frames { first: still, last: still, step: 1 });
    let (mut next, mut glyphs) = (0, GlyphCheck::default());
    let mut draw_frames = || {
        for (number, frame) in wanted.iter().zip(plan.frame_numbers().iter()) {
            let first = next.max(timelines.start_for(number));
            for earlier in first..number {
                go_to(&mut playback, options, Some(earlier))?;
                if advance(
                    &mut offscreen,
                    &mut playback.script.world(),
                    (options, timelines),
                    earlier,
                    wanted,
                )? {
                    progress.step([earlier + 1 - first, number - first]);
                }
                writer.interrupt.check()?;
            }
            next = number;
            let time = go_to(&mut playback, options, plan.frames.map(|_| frame))?;
            timelines.enter(
                &mut playback.script.world().scene,
                (number, time),
                timelines.start_for(number),
            );
            common.check_outputs()?;
            glyphs.check(&playback.script.world())?;
            // The rehearsal has looked for it in every frame of a sequence.
            if let Some(name) = options.matte.as_ref().filter(|_| wanted.count() == 1) {
                check_matte_name(&playback.script.world(), name)?;
            }
            for (index, output) in plan.outputs.iter().enumerate() {
                let world = &mut *playback.script.world();
                world.scene.update_transforms();
                let shot = Shot {
                    debug_view: output.view,
                    encoding: output.encoding,
                    ..shot(options, world)
                };
                let (path, fingerprint) = (output.path(frame), fingerprinter.picture(time, &shot));
                match options.resume.then(|| writer.examine(output, &path, fingerprint)) {
                    Some(Existing::Current) => {
                        progress.skip();
                        continue;
                    }
                    Some(Existing::Stale) => progress.note_stale(&path),
                    Some(Existing::MissingOrDamaged) | None => {}
                }
                if !std::mem::replace(&mut is_writable[index], true) {
                    files::check_writable(&path)
                        .map_err(|error| files::cannot_write(&path, error))?;
                }
                let id = PictureId { frame, output: index, fingerprint: Some(fingerprint) };
                let after_step = |steps| {
                    progress.step(steps);
                    writer.interrupt.check()
                };
                let mut layers = LayerRenderer {
                    offscreen: &mut offscreen,
                    world,
                    shot,
                    interrupt: writer.interrupt,
                };
                let picture = |pixels| Some(Picture { id, pixels, drawing: None });
                let drawn = match (plan.kind, &options.matte, writer.svg()) {
                    (_, Some(name), _) => layers.matte(name).map(picture),
                    (Kind::Images(ImageKind::LayeredExr), ..) => {
                        layers.exr(fingerprint).map(picture)
                    }
                    (Kind::Images(ImageKind::Psd), ..) => layers.psd().map(picture),
                    (.., Some(svg)) => offscreen.draw_with_strokes(world, &svg.shot(shot), id),
                    _ => offscreen.draw(&world.scene, &shot, id, after_step),
                };
                if !deliver(drawn?) {
                    return Ok(());
                }
            }
        }
        playback.script.warn_of_unread_args(&options.common.set, "in this run");
        Ok(())
    };
    let drawn: Result<()> = draw_frames();
    // The picture in flight is written even after an error, because it was complete before it.
    drawn.and(offscreen.finish().map(|last| _ = deliver(last)))
}

/// Records the history of the frame that the script is at, on each timeline that a wanted frame needs.
/// Returns whether the scene has kept buffers, which make that slow.
fn advance(
    offscreen: &mut OffscreenRenderer,
    world: &mut World,
    (options, timelines): (&Render, Timelines),
    frame: u32,
    wanted: Frames,
) -> Result<bool> {
    let shows_motion = options.layers || options.common.views.contains(&DebugView::Motion);
    if shows_motion || may_have_history(&world.scene) {
        world.scene.update_transforms();
        let debug_view = if shows_motion { DebugView::Motion } else { DebugView::Final };
        let shot = Shot { debug_view, ..shot(options, world) };
        offscreen.advance(&mut world.scene, &shot, timelines, frame, wanted)?;
    }
    Ok(world.scene.has_kept_buffers())
}

/// Advances the script to a frame, or to `--time` if there is none, and returns the time.
fn go_to(playback: &mut Playback, options: &Render, frame: Option<u32>) -> Result<f64> {
    let time = frame.map_or(options.time.unwrap_or(0.0), |frame| f64::from(frame) / options.fps);
    match (&options.replay, frame) {
        // A replay must take exactly the steps that the window took.
        (Some(_), _) => playback.show_at(time),
        (None, Some(_)) => playback.step_to(time),
        (None, None) => playback.finish_at(time),
    }?;
    let world = playback.script.world();
    let end = world.scene.film_time();
    if world.has_quit && time > end + 1e-6 {
        warn_once(format_args!(
            "the script quit at {end:.2} s, so later frames repeat that moment"
        ));
    }
    Ok(time)
}

pub fn default_antialiasing(scene: &Scene) -> Antialiasing {
    let others = scene.other_cameras().into_iter().map(|camera| camera.0);
    let has_aperture = others.chain([scene.viewpoint()]).any(|one| one.lens.aperture > 0.0);
    Antialiasing::Samples(if has_aperture { DEFAULT_LENS_SAMPLES } else { DEFAULT_SAMPLES })
}

fn shot(options: &Render, World { scene, input, .. }: &World) -> Shot {
    let viewpoint = scene.viewpoint().offset_by(&input.devices.orbit);
    Shot {
        transparent: options.transparent,
        tile_side: options.tile_side,
        ..options.common.shot(viewpoint, default_antialiasing(scene))
    }
}

fn interrupted(plan: &Plan, progress: &Progress, failure: Option<&Error>) -> String {
    let (done, total) = (progress.done(), plan.picture_count());
    let kept = match plan.kind {
        // A failure after the last picture says where the work is kept.
        _ if done == total => failure.map_or("all is written", |error| &error.message),
        Kind::Images(_) if done == 0 => "nothing is written",
        Kind::Images(_) => "those are whole, and --resume draws the rest",
        Kind::Film(_) => "no film is written, and any older one is kept",
    };
    format!("interrupted after {done} of {total} pictures; {kept}")
}

fn report(plan: &Plan, progress: &Progress) {
    if progress.skipped() > 0 {
        eprintln!("{} of {} pictures were whole already", progress.skipped(), progress.done());
    }
    let Some(frames) = plan.frames.filter(|_| progress.skipped() < progress.done()) else { return };
    for output in &plan.outputs {
        match [frames.first, frames.last].map(|frame| output.path(frame)) {
            [first, last] if first == last => eprintln!("wrote {}", first.display()),
            [first, last] => eprintln!("wrote {} to {}", first.display(), last.display()),
        }
    }
}
