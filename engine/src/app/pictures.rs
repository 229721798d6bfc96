//! `inkpop render`: this thread runs the script and draws, while others encode and write.

use std::sync::mpsc::{SyncSender, sync_channel};

use super::cli::{Frames, Render};
use super::interrupt::Interrupt;
use super::output::{Kind, Output, Plan};
use super::playback::Playback;
use super::progress::Progress;
use super::recording::Recording;
use super::studio::{Label, Picture, Studio};
use super::writer::Writer;
use crate::diagnostic::Result;
use crate::gpu::GpuOptions;
use crate::render::{Antialiasing, Shot};
use crate::script::{Argument, Script, Source, World};

pub const DEFAULT_ANTIALIASING: Antialiasing = Antialiasing::Samples(8);

pub fn render(options: &Render, gpu: &GpuOptions) -> Result<()> {
    let plan = &Plan::new(options)?;
    let (progress, interrupt) = (&Progress::new(plan.picture_count()), &Interrupt::hold()?);
    let writer = &Writer { options, plan, progress, interrupt };
    let films = writer.start_films()?;
    // With no queue, drawing waits for a free writer, so memory does not grow with the length.
    let (pictures, to_write) = sync_channel(0);
    let outcome = std::thread::scope(|scope| {
        let writing = scope.spawn(|| {
            let written = writer.write(films, to_write);
            interrupt.release(|| {
                progress.hide();
                eprintln!("{}", interrupted(plan, progress, written.is_ok()));
            });
            written
        });
        let drawn = draw_all(writer, gpu, pictures);
        drawn.and(writing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    progress.hide();
    outcome.map(|()| report(plan, progress))
}

/// Stops early, with no error of its own, if the writer does.
fn draw_all(writer: &Writer, gpu: &GpuOptions, pictures: SyncSender<Picture>) -> Result<()> {
    let &Writer { options, plan, progress, .. } = writer;
    let (playback, studio) = std::thread::scope(|scope| {
        let studio = scope.spawn(|| Studio::new(gpu, options.common.shader_folder().as_deref()));
        (playback(options), studio.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let (mut playback, mut studio) = (playback?, studio?);
    let deliver = |picture: Option<Picture>| picture.is_none_or(|one| pictures.send(one).is_ok());
    progress.show();
    let mut draw_frames = || {
        for frame in plan.frames.unwrap_or(Frames { first: 0, last: 0, step: 1 }).iter() {
            let mut is_there = false;
            for (index, output) in plan.outputs.iter().enumerate() {
                if options.resume && writer.layout(output).is_whole_in(&output.path(frame)) {
                    progress.skip();
                    continue;
                }
                if !std::mem::replace(&mut is_there, true) {
                    go_to(&mut playback, options, plan.frames.map(|_| frame))?;
                }
                let world = &*playback.script.world();
                let (shot, label) = (shot(options, world, output), Label { frame, output: index });
                let after_step = |steps| {
                    progress.step(steps);
                    writer.interrupt.check()
                };
                if !deliver(studio.draw(&world.scene, &shot, label, after_step)?) {
                    return Ok(());
                }
            }
        }
        Ok(())
    };
    let drawn: Result<()> = draw_frames();
    // The picture before a fault is good.
    drawn.and(studio.finish().map(|last| _ = deliver(last)))
}

fn playback(options: &Render) -> Result<Playback> {
    let recording = options.replay.as_deref().map(Recording::read).transpose()?;
    let mut wanted = options.common.script_options();
    if options.transparent && matches!(wanted.source, Source::Model(_)) {
        wanted.args.insert(0, ("floor".into(), Argument::Bool(false)));
    }
    let script = Script::load(&wanted)?;
    Ok(match recording {
        Some(recording) => Playback::replay(script, recording),
        None => Playback::new(script, options.fps),
    })
}

/// To a frame, or else to `--time`.
fn go_to(playback: &mut Playback, options: &Render, frame: Option<u32>) -> Result<()> {
    let time = frame.map_or(options.time.unwrap_or(0.0), |frame| f64::from(frame) / options.fps);
    match (&options.replay, frame) {
        // A replay takes no step that the window did not take.
        (Some(_), _) => playback.show_at(time),
        (None, Some(_)) => playback.step_to(time),
        (None, None) => playback.finish_at(time),
    }?;
    playback.script.world().scene.update_transforms();
    Ok(())
}

fn shot(options: &Render, World { scene, input, .. }: &World, output: &Output) -> Shot {
    let viewpoint = scene.viewpoint().offset_by(&input.devices.orbit);
    Shot {
        layer: output.layer,
        transparent: options.transparent,
        encoding: output.encoding,
        tile_side: options.tile_side,
        ..options.common.shot(viewpoint, DEFAULT_ANTIALIASING)
    }
}

fn interrupted(plan: &Plan, progress: &Progress, is_written: bool) -> String {
    let (done, total) = (progress.done(), plan.picture_count());
    let kept = match plan.kind {
        _ if is_written && done == total => "all is written",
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
