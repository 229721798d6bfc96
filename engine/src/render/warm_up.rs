//! Builds a frame's graph without a device, to learn which pipelines it needs before it is drawn.

use std::sync::Arc;

use glam::UVec2;

use super::frame::{render_pick, render_selection};
use super::gpu_scene::GpuScene;
use super::material::variant::DrawFeatures;
use super::passes::FrameData;
use super::passes::post::output::output;
use super::passes::post::overlay::overlay_pass;
use super::passes::transparency::peeling::PEEL_COUNTS;
use super::passes::user::shaders_of;
use super::progressive::Refinement;
use super::shot::{Antialiasing, Shot};
use super::stages::FramePlan;
use super::view::draw_lists::DrawLists;
use super::view::prepared_frame::{Marks, ViewFamily};
use crate::diagnostic::Result;
use crate::gpu::{BufferSlice, Device, Format, ImageDesc};
use crate::graph::{Graph, PipelineKey, Pipelines, Variant};
use crate::scene::Scene;
use crate::shader::{Compiler, Program};
use crate::stopwatch::Spans;

#[derive(Default)]
pub struct WarmUp {
    /// The pipelines of each pass, with the pass's name.
    pub(super) pipelines: Vec<(&'static str, PipelineKey, Vec<Variant>)>,
    /// A program for each of the user's shaders that no pass uses, so that those are checked too.
    programs: Vec<Program>,
}

impl WarmUp {
    /// What one shot needs. The scene's transforms are up to date, and `format` is the picture's.
    pub fn new(scene: &Scene, shot: &Shot, format: Format, compiler: &Compiler) -> Result<Self> {
        Self::collect(scene, shot, format, compiler, |_, _, _| Ok(()))
    }

    /// What the shot would need from any viewpoint: the whole scene unculled, and then without each
    /// thing whose absence changes the shaders of the rest.
    pub fn for_any_camera(
        scene: &Scene,
        shot: &Shot,
        format: Format,
        compiler: &Compiler,
    ) -> Result<Self> {
        Self::collect(scene, shot, format, compiler, |warm_up, plan, gpu_scene| {
            // The whole scene at once may pass a limit that no real view does, which is no fault of the scene.
            warm_up.add_unculled(FramePlan { culls: false, ..plan }, gpu_scene, format).ok();
            Ok(())
        })
    }

    /// What one shot needs, and what the inspector and `ink.pick` would add to it.
    pub fn with_tools(
        scene: &Scene,
        shot: &Shot,
        format: Format,
        compiler: &Compiler,
    ) -> Result<Self> {
        Self::collect(scene, shot, format, compiler, |warm_up, plan, gpu_scene| {
            let draws = Vec::from_iter(scene.draws_where(|_| true));
            let shot = Shot::new(shot.viewpoint, shot.size, Antialiasing::Off);
            let marks = Marks { draws: &draws, pixel: None };
            let plan = FramePlan { shot, step: None, records: false, marks, ..plan };
            let data = plan.prepare(gpu_scene, None, &mut Spans::default())?;
            let mut graph = Graph::default();
            // Picking goes first, because it adds the passes that fill the buffers which materials read.
            for image in render_pick(&mut graph, &data) {
                graph.read_back(&image, BufferSlice::default());
            }
            let mut picture = graph.placeholder(ImageDesc::new(format, shot.size));
            render_selection(&mut graph, &data, &mut picture);
            overlay_pass(&mut graph, &mut picture, 1.0).draw();
            warm_up.add_graph(&graph)
        })
    }

    /// Adds the shot's own frame, and then those of `add_frames`.
    fn collect(
        scene: &Scene,
        shot: &Shot,
        format: Format,
        compiler: &Compiler,
        add_frames: impl FnOnce(&mut Self, FramePlan, &mut GpuScene) -> Result<()>,
    ) -> Result<Self> {
        let (mut warm_up, mut gpu_scene) = (Self::default(), GpuScene::default());
        gpu_scene.refresh_materials(scene, compiler)?;
        gpu_scene.refresh_schedule(scene, compiler)?;
        // Later samples need no pipeline that the first two do not.
        let antialiasing = match shot.antialiasing {
            Antialiasing::Samples(count) => Antialiasing::Samples(count.min(2)),
            other => other,
        };
        let shot = Shot { antialiasing, ..*shot };
        let step = (!shot.rays.is_empty()).then(|| Refinement::default().next(&shot, 0, true));
        let plan = FramePlan {
            scene,
            shot,
            step,
            culls: true,
            records: step.is_none() && shot == shot.for_history(),
            marks: Default::default(),
        };
        warm_up.add(&plan, &plan.prepare(&mut gpu_scene, None, &mut Spans::default())?, format)?;
        add_frames(&mut warm_up, plan, &mut gpu_scene)?;
        for program in user_programs(&gpu_scene) {
            if !warm_up.all_programs().any(|known| known.user == program.user) {
                warm_up.programs.push(program);
            }
        }
        Ok(warm_up)
    }

    /// Adds the frame with its probes and mirrors, and without them.
    fn add_unculled(
        &mut self,
        plan: FramePlan,
        gpu_scene: &mut GpuScene,
        format: Format,
    ) -> Result<()> {
        for has_reflectors in [true, false] {
            let mut data = plan.prepare(gpu_scene, None, &mut Spans::default())?;
            let without =
                |family: &mut ViewFamily| family.views.drain(..family.views.len() - 1).count();
            if !has_reflectors && data.families.iter_mut().map(without).sum::<usize>() == 0 {
                break;
            }
            self.add_blendings(&plan, &mut data, format)?;
        }
        Ok(())
    }

    /// Adds the frame with every count of peels, with one draw order alone, and with nothing blended.
    fn add_blendings(
        &mut self,
        plan: &FramePlan,
        data: &mut FrameData,
        format: Format,
    ) -> Result<()> {
        for kept_lists in [usize::MAX, 1, 0] {
            let mut is_blended = false;
            for view in data.views_mut() {
                let lists = &mut view.draws.blended;
                lists.drain(..lists.len().saturating_sub(kept_lists));
                is_blended |= !lists.is_empty();
            }
            for peel_count in [0].into_iter().chain(PEEL_COUNTS.map(|count| count.0)) {
                data.views_mut().for_each(|view| set_peel_count(&mut view.draws, peel_count));
                self.add_vertex_colors(plan, data, format)?;
                if !is_blended {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Adds the frame as it is, and as it would be with no vertex colours in view.
    fn add_vertex_colors(
        &mut self,
        plan: &FramePlan,
        data: &mut FrameData,
        format: Format,
    ) -> Result<()> {
        self.add(plan, data, format)?;
        if data.views_mut().any(|view| view.has_vertex_colors) {
            let taken = data.views_mut().map(|view| std::mem::take(&mut view.has_vertex_colors));
            let taken = Vec::from_iter(taken);
            self.add(plan, data, format)?;
            data.views_mut().zip(taken).for_each(|(view, had)| view.has_vertex_colors = had);
        }
        Ok(())
    }

    fn add(&mut self, plan: &FramePlan, data: &FrameData, format: Format) -> Result<()> {
        let mut graph = Graph::default();
        let light = plan.add_passes(&mut graph, data);
        let mut picture = graph.placeholder(ImageDesc::new(format, UVec2::ONE));
        output(&mut graph, &light, (&plan.shot, &plan.scene.settings), &mut picture);
        self.add_graph(&graph)
    }

    fn add_graph(&mut self, graph: &Graph) -> Result<()> {
        for pipelines in graph.pipelines()? {
            if !self.pipelines.contains(&pipelines) {
                self.pipelines.push(pipelines);
            }
        }
        Ok(())
    }

    fn all_programs(&self) -> impl Iterator<Item = Program> {
        let of_passes = self
            .pipelines
            .iter()
            .flat_map(|(_, key, variants)| variants.iter().map(|variant| key.program_for(variant)));
        of_passes.chain(self.programs.iter().cloned())
    }

    /// Compiles every shader, and makes no pipeline.
    pub fn check(&self, compiler: &Compiler) -> Result<()> {
        self.all_programs().try_for_each(|program| compiler.compile(&program).map(drop))
    }

    /// Fills `next` with all that the frame needs, reusing what it can of `older`.
    /// Returns the passes whose shaders are new.
    pub fn build(
        &self,
        device: &Arc<Device>,
        next: &mut Pipelines,
        older: Pipelines,
    ) -> Result<Vec<&'static str>> {
        let users = Vec::from_iter(self.all_programs().filter_map(|program| program.user));
        next.inherit(older, |variant| {
            variant.user.as_ref().is_none_or(|user| users.contains(user))
        });
        let passes = self.make(device, next)?;
        self.programs.iter().try_for_each(|program| next.compiler.compile(program).map(drop))?;
        Ok(passes)
    }

    /// Makes the pipelines that are missing, and returns their passes.
    pub(super) fn make(
        &self,
        device: &Arc<Device>,
        pipelines: &mut Pipelines,
    ) -> Result<Vec<&'static str>> {
        let made = pipelines.prepare(
            device,
            self.pipelines.iter().map(|(_, key, variants)| (key, &variants[..])),
        )?;
        let mut passes = Vec::new();
        for (pass, key, _) in &self.pipelines {
            if made.iter().any(|new| new.0 == key) && !passes.contains(pass) {
                passes.push(*pass);
            }
        }
        Ok(passes)
    }
}

fn set_peel_count(draws: &mut DrawLists, count: usize) {
    for list in &mut draws.blended {
        list.peel_count = count;
        list.layers.iter_mut().for_each(|layer| set_peel_count(&mut layer.draws, count));
    }
}

/// A program for each use of a user's shader.
fn user_programs(gpu_scene: &GpuScene) -> impl Iterator<Item = Program> {
    let hooks =
        gpu_scene.materials.material_keys.iter().filter(|key| key.user_shader.is_some()).map(
            |key| {
                let variant = key.variant(DrawFeatures::empty());
                let files = vec!["geometry/mesh.vert", "geometry/gbuffer.frag"];
                Program {
                    files,
                    defines: variant.defines().collect(),
                    user: variant.user,
                    params: None,
                }
            },
        );
    hooks.chain(gpu_scene.schedule.passes.iter().map(|pass| {
        let (files, params) = shaders_of(pass);
        Program {
            files: files.into(),
            defines: vec!["USER_PASS"],
            user: Some(pass.shader.shader.clone()),
            params: Some(params),
        }
    }))
}
