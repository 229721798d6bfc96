//! From the scene's tables to a picture: prepare on the CPU, upload, then run the frame's graph.

mod frame;
mod gpu_scene;
mod material;
mod passes;
mod shader_types;
mod shot;
mod view;
mod warm_up;

use std::path::Path;

pub use self::passes::post::overlay::Overlay;
pub use self::shot::{Antialiasing, DebugView, Destination, Encoding, RayParts, Shot};
pub use self::warm_up::WarmUp;
use glam::Vec2;

use self::gpu_scene::GpuScene;
use self::gpu_scene::curve_atlas::{AtlasImages, CurveAtlas};
use self::passes::FrameData;
use self::passes::post::output::OutputTile;
use self::passes::raytrace::progressive;
use self::passes::raytrace::refinement::{Refinement, Step, sampled};
use crate::curve::BakedSet;
use crate::diagnostic::Result;
use crate::gpu::{Access, BufferSlice, Frame, ImageRef};
use crate::graph::compile::Compiled;
use crate::graph::{Executor, Graph, Pipelines};
use crate::scene::Scene;
use crate::shader::Compiler;
use crate::stopwatch::Spans;
use crate::watch::Watch;

/// A compiler for the renderer's shaders. Files in `folder` take the place of the embedded ones.
pub fn compiler(folder: Option<&Path>, watch: Watch) -> Result<Compiler> {
    Compiler::new(shader_types::prelude(), folder, watch)
}

/// Adds the passes of a whole picture, or of a `step` of a traced one.
fn light<'a>(
    graph: &mut Graph<'a>,
    data: &'a FrameData,
    (atlas, sets): (AtlasImages, &[BakedSet]),
    shot: &Shot,
    step: Option<Step>,
    upload: impl FnMut(shader_types::View) -> Result<BufferSlice>,
) -> Result<Vec<OutputTile>> {
    let Some(step) = step else {
        let samples = data.samples(shot, shot.jitters(), upload)?;
        return Ok(frame::whole(graph, data, atlas, sets, &samples, shot));
    };
    let shot = &if step.previews { *shot } else { sampled(shot) };
    let jitter = step.sample.map_or(Vec2::ZERO, |sample| shot.jitters()[sample as usize]);
    let samples = data.samples(shot, vec![Vec2::ZERO, jitter], upload)?;
    Ok(progressive::step(graph, data, atlas, [&samples[0], &samples[1]], shot, step))
}

/// Draws one scene, frame after frame.
pub struct Renderer {
    executor: Executor,
    atlas: CurveAtlas,
    gpu_scene: GpuScene,
    refinement: Refinement,
    /// Drawn over any picture that stays on the GPU.
    pub overlay: Overlay,
}

impl Renderer {
    pub fn new(shaders: Option<&Path>, watch: Watch) -> Result<Self> {
        let pipelines = Pipelines::new(compiler(shaders, watch)?);
        Ok(Self {
            executor: Executor::new(pipelines),
            atlas: CurveAtlas::default(),
            gpu_scene: GpuScene::default(),
            refinement: Refinement::default(),
            overlay: Overlay::default(),
        })
    }

    pub fn pipelines(&self) -> &Pipelines {
        &self.executor.pipelines
    }

    pub fn newest_graph(&self) -> &Compiled {
        &self.executor.newest
    }

    /// Goes on with other shaders, and perhaps another scene. Meshes and textures that both use stay.
    pub fn adopt(&mut self, pipelines: Pipelines) {
        (self.executor.pipelines, self.atlas) = (pipelines, CurveAtlas::default());
        self.gpu_scene.materials.invalidate();
        self.gpu_scene.shadows.forget();
        self.gpu_scene.rays.forget();
        self.refinement.restart();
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
        cpu.time("materials", || {
            self.gpu_scene.materials.update(
                scene,
                &mut self.atlas,
                &self.executor.pipelines.compiler,
            )
        })?;
        // The other views show what the rasteriser has.
        let shot = &Shot {
            rays: if shot.layer == DebugView::Final { shot.rays } else { RayParts::empty() },
            ..*shot
        };
        let step = match shot.rays.is_empty() {
            true => {
                self.refinement = Refinement::default();
                None
            }
            false => {
                let (state, is_watched) = (
                    self.gpu_scene.materials.state_of(scene),
                    !matches!(to, Destination::Memory(_)),
                );
                Some(self.refinement.next(frame.device, shot, state, is_watched)?)
            }
        };
        let data = self.gpu_scene.prepare(Some(frame), scene, shot, cpu)?;
        let recorded = cpu.time("record", || {
            let mut graph = Graph::default();
            let atlas = self.atlas.add_to(&mut graph, frame.device)?;
            let light = light(&mut graph, &data, (atlas, &self.atlas.sets), shot, step, |view| {
                frame.stream(&[view])
            })?;
            let [done, total] = self.refinement.progress();
            if done < total && matches!(to, Destination::Memory(_)) {
                return self.executor.execute(graph, frame);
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
            passes::post::output::output(&mut graph, &light, shot.encoding, &mut picture);
            match to {
                Destination::Memory(buffer) => graph.read_back(&picture, buffer),
                _ => self.overlay.add_to(&mut graph, frame, &mut picture)?,
            }
            self.executor.execute(graph, frame)
        });
        if recorded.is_err()
            || shot.layer == DebugView::Atlas
            || step.is_some_and(|step| !step.previews && step.sample.is_none())
        {
            self.gpu_scene.shadows.forget();
        }
        recorded.inspect_err(|_| {
            self.atlas.forget_images();
            self.refinement.restart();
        })
    }

    /// The overlay alone, for a window that has no scene to show.
    pub fn draw_blank(&mut self, frame: &mut Frame, window: ImageRef) -> Result<()> {
        let mut graph = Graph::default();
        let mut picture = graph.import_image("window", window, Access::PRESENT, false);
        graph.clear("clear", &mut picture, glam::Vec4::new(0.08, 0.07, 0.11, 1.0));
        self.overlay.add_to(&mut graph, frame, &mut picture)?;
        self.executor.execute(graph, frame)
    }
}
