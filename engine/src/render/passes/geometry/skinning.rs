use glam::UVec3;

use crate::gpu::Binding;
use crate::graph::{Buffer, Graph, Pass, Variant};
use crate::render::gpu_scene::skins::{Job, SkinParams, WORKGROUP_SIZE};
use crate::render::passes::FrameData;

/// The descriptor set of `geometry/skin.comp`.
const JOB_SET: u32 = 1;

/// The places of every posed mesh. None when there is none in the frame.
pub struct Skinned(Option<Buffer>);

impl Skinned {
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.with_some(self.0.as_ref(), |pass, places| pass.read_as_vertices("posed", places))
    }
}

fn variant(job: &Job) -> Variant {
    Variant { defines: Vec::from_iter(job.has_skinning_modes.then_some("BENDS")), user: None }
}

/// Applies morphs and skins once, for every pass and sample that follows.
pub fn skin<'a>(graph: &mut Graph<'a>, frame: &'a FrameData) -> Skinned {
    let posed = &frame.meshes.posed;
    if posed.jobs.is_empty() {
        return Skinned(None);
    }
    let mut places = graph.buffer("posed", posed.bytes);
    graph
        .compute("skin", "geometry/skin.comp")
        .define("VERTEX_FRAMES", frame.features.vertex_frames)
        .params(SkinParams::default())
        .write("posed", &mut places)
        .variants(posed.jobs.iter().map(variant).collect())
        .record(|recorder| {
            let mut bound = None;
            for job in &posed.jobs {
                if bound.replace(job.has_skinning_modes) != Some(job.has_skinning_modes) {
                    recorder.use_variant(&variant(job))?;
                }
                let output = ("places", recorder.buffer("posed").part(job.offset, job.size));
                let buffers = job
                    .inputs
                    .into_iter()
                    .chain([output])
                    .map(|(name, slice)| (name, Binding::Buffer(slice)));
                recorder.bind_set(JOB_SET, &buffers.collect::<Vec<_>>())?;
                recorder.set_params(job.params);
                recorder.frame.dispatch(UVec3::new(
                    job.params.vertex_count.div_ceil(WORKGROUP_SIZE as u32),
                    job.copies,
                    1,
                ));
            }
            Ok(())
        });
    Skinned(Some(places))
}
