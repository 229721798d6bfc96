//! Draws one scene, frame after frame.

use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec4};

use super::frame::{render_pick, render_selection};
use super::gpu_scene::GpuScene;
use super::gpu_scene::history::is_kept;
use super::passes::post::output::output;
use super::passes::post::overlay::Overlay;
use super::polylines::StrokeSink;
use super::prelude::compiler;
use super::progressive::Refinement;
use super::shot::{DebugView, Destination, RayParts, Shot};
use super::stages::FramePlan;
use super::view::prepared_frame::Marks;
use super::view::snapshot::Snapshot;
use super::warm_up::WarmUp;
use crate::diagnostic::{Error, Result};
use crate::gpu::{Access, BufferSlice, Device, Format, Frame, ImageRef};
use crate::graph::compile::Compiled;
use crate::graph::{Executor, Pipelines};
use crate::scene::{FrameState, Scene};
use crate::stopwatch::Spans;
use crate::watch::Watch;

const BLANK_WINDOW: Vec4 = Vec4::new(0.08, 0.07, 0.11, 1.0);

pub struct Renderer {
    executor: Executor,
    gpu_scene: GpuScene,
    refinement: Refinement,
    /// The count of pipelines, and the revision of the materials' variants, after the last warm-up.
    warmed_up: Option<(usize, u64)>,
    /// The timeline and the number of the frame that was drawn last.
    newest_frame: Option<(u32, u32)>,
    /// Why the window goes on showing the user's passes as they were before their last change.
    pub schedule_error: Option<Error>,
    /// The inspector, which is drawn over any picture that stays on the GPU.
    pub overlay: Overlay,
}

impl Renderer {
    pub fn new(shaders: Option<&Path>, watch: Watch) -> Result<Self> {
        Ok(Self {
            executor: Executor::new(Pipelines::new(compiler(shaders, watch)?)),
            gpu_scene: GpuScene::default(),
            refinement: Refinement::default(),
            warmed_up: None,
            schedule_error: None,
            newest_frame: None,
            overlay: Overlay::default(),
        })
    }

    pub fn pipelines(&self) -> &Pipelines {
        &self.executor.pipelines
    }

    /// Whether this is the frame that was drawn last.
    pub fn has_drawn(&self, frame: FrameState) -> bool {
        self.newest_frame == Some((frame.timeline, frame.number))
    }

    /// The buffers of the scene that was drawn last.
    pub fn buffer_names(&self) -> impl Iterator<Item = &'static str> {
        self.gpu_scene.schedule.buffers.iter().map(|buffer| buffer.name)
    }

    pub fn newest_graph(&self) -> &Compiled {
        &self.executor.newest
    }

    /// Goes on with other shaders, and perhaps another scene. Meshes and textures that both use stay.
    pub fn adopt(&mut self, pipelines: Pipelines) {
        self.executor.pipelines = pipelines;
        self.executor.persistent.invalidate();
        self.gpu_scene.forget_scene();
        self.refinement.restart();
        self.warmed_up = None;
    }

    /// Has the pictures that follow give their strokes to a sink, or to none.
    pub fn send_strokes_to(&mut self, sink: Option<StrokeSink>) {
        self.gpu_scene.stroke_sink = sink;
    }

    /// Makes the next frame the first step of a traced picture.
    pub fn start_again(&mut self) {
        self.refinement.restart();
    }

    /// How many steps of a traced picture for memory are drawn, and their total. Only the last writes it.
    pub fn progress(&self) -> [u32; 2] {
        self.refinement.progress()
    }

    /// Records a picture of `scene`, whose transforms are up to date. `cpu` gets the stages' times.
    /// After a fault in the scene or a shader, the frame is still fit for [`Self::draw_blank`].
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        shot: &Shot,
        to: Destination,
        cpu: &mut Spans,
    ) -> Result<()> {
        // Debug views show what the rasteriser has.
        let rays = if shot.debug_view == DebugView::Final { shot.rays } else { RayParts::empty() };
        let is_buffer = matches!(shot.debug_view, DebugView::Buffer(_));
        let antialiasing = if is_buffer { shot.single_sample() } else { shot.antialiasing };
        let shot = &Shot { rays, antialiasing, ..*shot };
        self.record(frame, scene, shot, to, cpu).inspect_err(|_| self.refinement.restart())?;
        self.newest_frame = Some((scene.frame_state.timeline, scene.frame_state.number));
        if let Destination::Window(window) = to {
            // A failure is kept, and reported by the first frame that needs its pipeline.
            self.warm_up(frame.device, scene, shot, window.desc.format).ok();
        }
        Ok(())
    }

    /// Records only what the next frame needs of this one. A picture for memory leaves that to this.
    pub fn advance(&mut self, frame: &mut Frame, scene: &Scene, shot: &Shot) -> Result<()> {
        self.catch_up(scene, false)?;
        self.record_snapshot(scene, shot);
        self.record_history(frame, scene, shot)
    }

    /// Brings the materials, the user's passes and the history up to the scene's frame.
    fn catch_up(&mut self, scene: &Scene, is_watched: bool) -> Result<()> {
        let (gpu_scene, compiler) = (&mut self.gpu_scene, &self.executor.pipelines.compiler);
        gpu_scene.history.turn_to(scene.frame_state);
        gpu_scene.refresh_materials(scene, compiler)?;
        self.schedule_error = gpu_scene.refresh_schedule(scene, compiler).err();
        let is_fatal = |_: &mut Error| {
            !is_watched || !gpu_scene.schedule.still_fits(scene, &gpu_scene.materials)
        };
        self.schedule_error.take_if(is_fatal).map_or(Ok(()), Err)
    }

    fn record_snapshot(&mut self, scene: &Scene, shot: &Shot) {
        if self.gpu_scene.has_motion(shot) {
            self.gpu_scene.history.record_snapshot(Snapshot::new(scene, &shot.viewpoint));
        }
    }

    /// Runs a graph of its own for the kept buffers. With no picture to write, it holds only the passes that they need.
    fn record_history(&mut self, frame: &mut Frame, scene: &Scene, shot: &Shot) -> Result<()> {
        let Self { executor, gpu_scene, .. } = self;
        let shot = shot.for_history();
        if gpu_scene
            .schedule
            .buffers
            .iter()
            .any(|buffer| is_kept(scene, buffer, gpu_scene.has_motion(&shot)))
        {
            let plan = FramePlan {
                scene,
                shot,
                step: None,
                culls: true,
                records: true,
                marks: Marks::default(),
            };
            let data = plan.prepare(gpu_scene, Some(frame), &mut Spans::default())?;
            let mut graph = executor.begin_graph();
            graph.skips_host_reads = true;
            plan.add_passes(&mut graph, &data);
            executor.execute(graph, frame)?;
            gpu_scene.history.commit();
        }
        Ok(())
    }

    fn record(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        shot: &Shot,
        to: Destination,
        cpu: &mut Spans,
    ) -> Result<()> {
        let is_watched = !matches!(to, Destination::Memory(_));
        cpu.time("materials", || self.catch_up(scene, is_watched))?;
        self.gpu_scene.history.drop_older_timelines();
        let records = is_watched && *shot == shot.for_history();
        if is_watched {
            self.record_snapshot(scene, shot);
        }
        if is_watched && !records {
            self.record_history(frame, scene, shot)?;
        }
        let Self { executor, gpu_scene, refinement, overlay, .. } = self;
        let step = (!shot.rays.is_empty())
            .then(|| refinement.next(shot, gpu_scene.materials.state_of(scene), is_watched));
        if step.is_none() {
            refinement.restart();
        }
        let is_placed = overlay.places_picture && is_watched;
        let selected = if is_placed { overlay.selected_draws.clone() } else { Vec::new() };
        let marks = Marks { draws: &selected, pixel: None };
        let plan = FramePlan { scene, shot: *shot, step, culls: true, records, marks };
        let data = plan.prepare(gpu_scene, Some(frame), cpu)?;
        cpu.time("record", || {
            let mut graph = executor.begin_graph();
            let light = plan.add_passes(&mut graph, &data);
            let [done, total] = refinement.progress();
            if done < total && !is_watched {
                return executor.execute(graph, frame);
            }
            let mut picture = match to {
                Destination::Window(image) => {
                    graph.import_image("window", image, Access::PRESENT, false)
                }
                Destination::Offscreen(image) => {
                    graph.import_image("picture", image, Access::COPY_FROM, false)
                }
                Destination::Memory(_) => graph.image("picture", shot.encoding.format(), shot.size),
            };
            let mut placed = is_placed.then(|| graph.image("picture", Format::Rgba8, shot.size));
            output(
                &mut graph,
                &light,
                (shot, &scene.settings),
                placed.as_mut().unwrap_or(&mut picture),
            );
            if let Some(placed) = &mut placed {
                render_selection(&mut graph, &data, placed);
                graph.start_cleared(&mut picture, BLANK_WINDOW);
            }
            match to {
                Destination::Memory(buffer) => graph.read_back(&picture, buffer),
                _ => overlay.add_to(&mut graph, frame, placed.as_ref(), &mut picture)?,
            }
            executor.execute(graph, frame)
        })?;
        if records {
            gpu_scene.history.commit();
        }
        Ok(())
    }

    /// Records the nearest of some draws at one pixel. `to` gets the two vectors of `geometry/pick.frag`.
    pub fn pick(
        &mut self,
        frame: &mut Frame,
        (scene, shot): (&Scene, &Shot),
        (draws, pixel): (&[usize], UVec2),
        to: [BufferSlice; 2],
    ) -> Result<()> {
        self.catch_up(scene, false)?;
        self.gpu_scene.history.drop_older_timelines();
        let marks = Marks { draws, pixel: Some(pixel) };
        let plan = FramePlan { scene, shot: *shot, step: None, culls: true, records: false, marks };
        let data = plan.prepare(&mut self.gpu_scene, Some(frame), &mut Spans::default())?;
        let mut graph = self.executor.begin_graph();
        graph.skips_host_reads = true;
        for (image, to) in render_pick(&mut graph, &data).iter().zip(to) {
            graph.read_back(image, to);
        }
        self.executor.execute(graph, frame)
    }

    /// Makes the pipelines that any other camera would need. It has work only if a frame since the
    /// last call had to make a pipeline, or the scene has new kinds of material.
    pub fn warm_up(
        &mut self,
        device: &Arc<Device>,
        scene: &Scene,
        shot: &Shot,
        format: Format,
    ) -> Result<()> {
        let (pipelines, revision) =
            (&mut self.executor.pipelines, self.gpu_scene.materials.pipeline_revision);
        if self.warmed_up == Some((pipelines.count(), revision)) {
            return Ok(());
        }
        let made = WarmUp::for_any_camera(scene, shot, format, &pipelines.compiler)
            .and_then(|warm_up| warm_up.make(device, pipelines));
        self.warmed_up = Some((pipelines.count(), revision));
        made.map(drop)
    }

    /// The overlay alone, for a window that has no scene to show.
    pub fn draw_blank(&mut self, frame: &mut Frame, window: ImageRef) -> Result<()> {
        self.refinement.restart();
        let mut graph = self.executor.begin_graph();
        let mut picture = graph.import_image("window", window, Access::PRESENT, false);
        graph.clear("clear", &mut picture, BLANK_WINDOW);
        self.overlay.add_to(&mut graph, frame, None, &mut picture)?;
        self.executor.execute(graph, frame)
    }
}
