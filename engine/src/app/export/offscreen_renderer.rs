//! Draws pictures and reads them back, recording each while the GPU draws the one before.

use std::path::Path;

use super::fingerprint::Fingerprint;
use super::history::Timelines;
use super::svg::Drawing;
use crate::app::cli::Frames;
use crate::diagnostic::Result;
use crate::gpu::{Buffer, Gpu, GpuOptions, Memory};
use crate::render::{Destination, Renderer, Shot, StrokeSink};
use crate::scene::Scene;
use crate::script::World;
use crate::shader::Compiler;
use crate::stopwatch::Spans;
use crate::watch::Watch;

/// Identifies one picture of a render plan.
#[derive(Clone, Copy, Default)]
pub struct PictureId {
    pub frame: u32,
    pub output: usize,
    pub fingerprint: Option<Fingerprint>,
}

pub struct Picture {
    pub id: PictureId,
    pub pixels: Vec<u8>,
    /// Only a picture for an SVG has one.
    pub drawing: Option<Drawing>,
}

struct PendingPicture {
    id: PictureId,
    readback: Buffer,
    bytes: usize,
}

pub struct OffscreenRenderer {
    pub renderer: Renderer,
    pending: Option<PendingPicture>,
    spare: Option<Buffer>,
    pub gpu: Gpu,
}

/// Submits every progressive step of a picture, and waits for all except the last.
pub fn draw_to_completion(
    gpu: &mut Gpu,
    renderer: &mut Renderer,
    scene: &Scene,
    shot: &Shot,
    readback: &Buffer,
    mut after_step: impl FnMut([u32; 2]) -> Result<()>,
) -> Result<()> {
    renderer.start_again();
    loop {
        let (mut frame, to) = (gpu.begin_frame()?, Destination::Memory(readback.whole()));
        let drawn = renderer.draw(&mut frame, scene, shot, to, &mut Spans::default());
        // The frame is submitted even after an error, because the renderer relies on the uploads
        // that it has recorded.
        frame.submit()?;
        gpu.finish_older_frames().and(drawn)?;
        match renderer.progress() {
            [done, total] if done < total => after_step([done, total])?,
            _ => return Ok(()),
        }
    }
}

impl OffscreenRenderer {
    pub fn new(gpu: &GpuOptions, shaders: Option<&Path>, watch: Watch) -> Result<Self> {
        let mut gpu = Gpu::new(gpu, None)?;
        gpu.times_passes = false;
        Ok(Self { renderer: Renderer::new(shaders, watch)?, pending: None, spare: None, gpu })
    }

    pub fn compiler(&self) -> &Compiler {
        &self.renderer.pipelines().compiler
    }

    /// Starts a picture, and returns the previous one. A ray-traced picture takes several steps:
    /// `after_step` receives the number done and the total, and may cancel with an error.
    pub fn draw(
        &mut self,
        scene: &Scene,
        shot: &Shot,
        id: PictureId,
        after_step: impl FnMut([u32; 2]) -> Result<()>,
    ) -> Result<Option<Picture>> {
        let bytes = shot.encoding.bytes(shot.size);
        let readback = match self.spare.take().filter(|spare| spare.size() >= bytes as u64) {
            Some(spare) => spare,
            None => Buffer::new(&self.gpu.device, "readback", bytes as u64, Memory::Readback)?,
        };
        draw_to_completion(&mut self.gpu, &mut self.renderer, scene, shot, &readback, after_step)?;
        let earlier = self.pending.replace(PendingPicture { id, readback, bytes });
        Ok(earlier.map(|pending| self.read(pending)))
    }

    /// Draws a picture with its strokes, and waits for it while the scene can still name their objects.
    pub fn draw_with_strokes(
        &mut self,
        world: &World,
        shot: &Shot,
        id: PictureId,
    ) -> Result<Option<Picture>> {
        let sink = StrokeSink::default();
        self.renderer.send_strokes_to(Some(sink.clone()));
        let drawn = self.draw(&world.scene, shot, id, |_| Ok(()));
        self.renderer.send_strokes_to(None);
        let picture = drawn.and_then(|_| self.finish())?;
        let strokes =
            sink.lock().map(|mut strokes| std::mem::take(&mut *strokes)).unwrap_or_default();
        Ok(picture
            .map(|picture| Picture { drawing: Some(Drawing::new(strokes, world)), ..picture }))
    }

    /// Records the history of the frame that the scene is at, on each timeline that a `wanted` frame needs.
    pub fn advance(
        &mut self,
        scene: &mut Scene,
        shot: &Shot,
        timelines: Timelines,
        number: u32,
        wanted: Frames,
    ) -> Result<()> {
        for timeline in timelines.running_at(number, wanted) {
            timelines.enter(scene, (number, timelines.time_of(number)), timeline);
            let mut frame = self.gpu.begin_frame()?;
            let recorded = self.renderer.advance(&mut frame, scene, shot);
            frame.submit()?;
            self.gpu.finish_older_frames().and(recorded)?;
        }
        Ok(())
    }

    /// Waits for the last picture that was started.
    pub fn finish(&mut self) -> Result<Option<Picture>> {
        self.gpu.drain()?;
        Ok(self.pending.take().map(|pending| self.read(pending)))
    }

    fn read(&mut self, PendingPicture { id, readback, bytes }: PendingPicture) -> Picture {
        Picture {
            id,
            pixels: self.spare.insert(readback).mapped()[..bytes].to_vec(),
            drawing: None,
        }
    }
}
