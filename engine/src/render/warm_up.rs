//! A frame's graph without a device, to learn which shaders it needs before it is drawn.

use std::sync::Arc;

use super::gpu_scene::GpuScene;
use super::gpu_scene::curve_atlas::{AtlasImages, CurveAtlas};
use super::passes::raytrace::refinement::Step;
use super::{Antialiasing, Shot, light, passes};
use crate::diagnostic::Result;
use crate::gpu::{BufferSlice, Device, Format};
use crate::graph::{Graph, PipelineKey, Pipelines};
use crate::scene::Scene;
use crate::shader::{Compiler, Program};
use crate::stopwatch::Spans;

pub struct WarmUp {
    /// Each with its pass.
    pipelines: Vec<(&'static str, PipelineKey)>,
    /// One for each of the user's shaders, so that those out of sight are checked too.
    programs: Vec<Program>,
}

impl WarmUp {
    /// The scene's transforms are up to date. `format` is the picture's.
    pub fn new(scene: &Scene, shot: &Shot, format: Format, compiler: &Compiler) -> Result<Self> {
        let (mut gpu_scene, mut atlas) = (GpuScene::default(), CurveAtlas::default());
        gpu_scene.materials.update(scene, &mut atlas, compiler)?;
        let hooks = gpu_scene
            .materials
            .material_keys
            .iter()
            .filter(|material_key| material_key.custom.is_some())
            .map(|material_key| {
                let variant = material_key.variant([false; 4]);
                Program {
                    files: vec!["geometry/mesh.vert", "geometry/gbuffer.frag"],
                    defines: variant.defines,
                    user: variant.user,
                    params: None,
                }
            });
        let effects = gpu_scene.materials.effects.iter().map(|effect| Program {
            files: vec!["post/effect.frag"],
            defines: Vec::from_iter(effect.custom.traits.reads_ids.then_some("OBJECT_IMAGE")),
            user: Some(effect.custom.shader.clone()),
            params: None,
        });
        let mut programs: Vec<Program> = Vec::new();
        for program in hooks.chain(effects) {
            if !programs.iter().any(|known| known.user == program.user) {
                programs.push(program);
            }
        }

        let data = gpu_scene.prepare(None, scene, shot, &mut Spans::default())?;
        let mut graph = Graph::default();
        let images = AtlasImages {
            curves: graph.placeholder(Format::Rgba32Float),
            sums: graph.placeholder(Format::Rgba32Float),
        };
        // Later samples need no pipeline that the first two do not.
        let antialiasing = match shot.antialiasing {
            Antialiasing::Samples(count) => Antialiasing::Samples(count.min(2)),
            other => other,
        };
        let shot = &Shot { antialiasing, ..*shot };
        let step = (!shot.rays.is_empty()).then(|| Step::at(shot, 0, true));
        let light =
            light(&mut graph, &data, (images, &[]), shot, step, |_| Ok(BufferSlice::default()))?;
        let mut picture = graph.placeholder(format);
        passes::post::output::output(&mut graph, &light, shot.encoding, &mut picture);
        let pipelines = graph.pipelines()?;
        programs
            .retain(|program| !pipelines.iter().any(|(_, key)| key.program.user == program.user));
        Ok(Self { pipelines, programs })
    }

    /// Compiles every shader, and makes no pipeline.
    pub fn check(&self, compiler: &Compiler) -> Result<()> {
        let mut programs = self.pipelines.iter().map(|(_, key)| &key.program).chain(&self.programs);
        programs.try_for_each(|program| compiler.compile(program).map(drop))
    }

    /// Fills `next` with all that the frame needs, reusing what it can of `older`.
    /// Returns the passes whose shaders are new.
    pub fn build(
        &self,
        device: &Arc<Device>,
        next: &mut Pipelines,
        older: Pipelines,
    ) -> Result<Vec<&'static str>> {
        let keys = self.pipelines.iter().map(|(_, key)| key);
        let users: Vec<_> = keys
            .clone()
            .map(|key| &key.program)
            .chain(&self.programs)
            .map(|program| &program.user)
            .collect();
        next.inherit(older, |key| key.program.user.is_none() || users.contains(&&key.program.user));
        let made = next.prepare(device, keys)?;
        self.programs.iter().try_for_each(|program| next.compiler.compile(program).map(drop))?;
        let mut passes: Vec<_> = self
            .pipelines
            .iter()
            .filter(|(_, key)| made.contains(&key))
            .map(|(pass, _)| *pass)
            .collect();
        passes.dedup();
        Ok(passes)
    }
}
