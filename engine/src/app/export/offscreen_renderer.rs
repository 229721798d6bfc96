//! Draws pictures and reads them back, recording each while the GPU draws the one before.

use std::path::Path;

use super::fingerprint::Fingerprint;
use crate::diagnostic::Result;
use crate::gpu::{Buffer, Gpu, GpuOptions, Memory};
use crate::render::{Destination, Renderer, Shot};
use crate::scene::Scene;
use crate::shader::Compiler;
use crate::stopwatch::Spans;
use crate::watch::Watch;

/// Which picture of a plan.
#[derive(Clone, Copy, Default)]
pub struct Label {
    pub frame: u32,
    pub output: usize,
    pub fingerprint: Option<Fingerprint>,
}

pub struct Picture {
    pub label: Label,
    pub pixels: Vec<u8>,
}

struct Drawing {
    label: Label,
    readback: Buffer,
    bytes: usize,
}

pub struct OffscreenRenderer {
    renderer: Renderer,
    drawing: Option<Drawing>,
    spare: Option<Buffer>,
    gpu: Gpu,
}

/// Submits all the steps of a picture, and waits for all but the last.
pub fn draw_whole(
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
        // Even after a fault, since the renderer counts on the uploads that it has recorded.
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
        let gpu = Gpu::new(gpu, None)?;
        Ok(Self { renderer: Renderer::new(shaders, watch)?, drawing: None, spare: None, gpu })
    }

    pub fn compiler(&self) -> &Compiler {
        &self.renderer.pipelines().compiler
    }

    /// Starts a picture, and gives the one that was started before it. A traced one takes several
    /// steps; `after_step` gets how many are done and their total, and may stop them with an error.
    pub fn draw(
        &mut self,
        scene: &Scene,
        shot: &Shot,
        label: Label,
        after_step: impl FnMut([u32; 2]) -> Result<()>,
    ) -> Result<Option<Picture>> {
        let bytes = shot.encoding.bytes(shot.size);
        let readback = match self.spare.take().filter(|spare| spare.size() >= bytes as u64) {
            Some(spare) => spare,
            None => Buffer::new(&self.gpu.device, "readback", bytes as u64, Memory::Readback)?,
        };
        draw_whole(&mut self.gpu, &mut self.renderer, scene, shot, &readback, after_step)?;
        let earlier = self.drawing.replace(Drawing { label, readback, bytes });
        Ok(earlier.map(|drawing| self.read(drawing)))
    }

    /// Waits for the last picture that was started.
    pub fn finish(&mut self) -> Result<Option<Picture>> {
        self.gpu.drain()?;
        Ok(self.drawing.take().map(|drawing| self.read(drawing)))
    }

    fn read(&mut self, Drawing { label, readback, bytes }: Drawing) -> Picture {
        Picture { label, pixels: self.spare.insert(readback).mapped()[..bytes].to_vec() }
    }
}
