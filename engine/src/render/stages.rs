//! The stages of a frame that a drawn one and a warm-up share.

use super::frame::{render_frame, tile_margin};
use super::gpu_scene::GpuScene;
use super::passes::FrameData;
use super::passes::post::output::OutputTile;
use super::progressive::Step;
use super::shot::Shot;
use super::view::prepared_frame::{FrameRequest, Marks, PreparedFrame};
use crate::diagnostic::Result;
use crate::gpu::Frame;
use crate::graph::Graph;
use crate::scene::Scene;
use crate::shader::Reads;
use crate::stopwatch::Spans;

/// What a frame is to draw: a whole picture, or one step of a traced one.
#[derive(Clone, Copy)]
pub struct FramePlan<'a> {
    pub scene: &'a Scene,
    pub shot: Shot,
    pub step: Option<Step>,
    /// False takes in the whole scene, whatever the camera sees.
    pub culls: bool,
    /// Whether the frame leaves its kept buffers for the next. Its shot is then one [`Shot::for_history`].
    pub records: bool,
    pub marks: Marks<'a>,
}

impl<'a> FramePlan<'a> {
    /// Prepares the views and uploads their data. Without a frame, the buffers are placeholders.
    pub fn prepare(
        &self,
        gpu_scene: &'a mut GpuScene,
        frame: Option<&mut Frame>,
        cpu: &mut Spans,
    ) -> Result<FrameData<'a>> {
        let Self { scene, shot, step, culls, records, marks } = *self;
        gpu_scene.schedule.check_sizes(scene, shot.size)?;
        gpu_scene.schedule.check_view(shot.debug_view)?;
        let (shot, jitters) = step.map_or_else(|| (shot, shot.jitters()), |step| step.shot(&shot));
        let tile_margin = tile_margin(&scene.settings, &gpu_scene.materials.features, shot.size.y);
        let reads_anywhere = gpu_scene.schedule.runs_in_tiles()
            || scene.settings.outline.progress < 1.0
            || gpu_scene.materials.features.hooks_read.intersects(Reads::SCENE);
        let previous = gpu_scene.has_motion(&shot).then(|| gpu_scene.history.previous());
        let request =
            FrameRequest { shot, jitters, tile_margin, reads_anywhere, culls, previous, marks };
        let mut prepared = PreparedFrame::new(
            scene,
            &request,
            &gpu_scene.materials,
            &mut gpu_scene.instances,
            cpu,
        )?;
        let shadow_cache = gpu_scene.shadow_cache.describe(
            &mut prepared.families,
            &gpu_scene.materials.material_keys,
            &gpu_scene.instances.rows,
        );
        let uploads = match frame {
            Some(frame) => cpu.time("upload", || {
                gpu_scene.shadow_cache = shadow_cache;
                frame.pass("upload", |frame| {
                    gpu_scene.upload(frame, scene, (&shot, records), &mut prepared)
                })
            })?,
            None => gpu_scene.placeholders(scene, &shot, &prepared)?,
        };
        Ok(FrameData::new(scene, (&shot, records), gpu_scene, prepared, uploads))
    }

    /// Adds the frame's passes to the graph, and returns its linear light.
    pub fn add_passes<'g>(&self, graph: &mut Graph<'g>, data: &'g FrameData) -> Vec<OutputTile> {
        match self.step {
            Some(step) => Vec::from_iter(step.render(graph, data)),
            None => render_frame(graph, data),
        }
    }
}
