use glam::UVec3;

use crate::gpu::Binding;
use crate::graph::{Buffer, Graph, Pass, Variant};
use crate::render::gpu_scene::skins::{Job, SkinParams};
use crate::render::passes::FrameData;
use crate::render::shader_constants::DRAW_SET;
use crate::shader::NameId;

const POSED: NameId = NameId::of("posed");
const OUTPUT: NameId = NameId::of("posed_vertices");

/// The vertices of every posed mesh. None when there is none in the frame.
#[derive(Clone)]
pub struct Skinned(Option<Buffer>);

impl Skinned {
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.with_some(self.0.as_ref(), |pass, vertices| pass.read_in_vertex("posed", vertices))
    }
}

fn variant(job: &Job) -> Variant {
    Variant::with_define(&["BENDS"], job.has_skinning_modes)
}

/// Applies morphs and skins once, for every pass and sample that follows.
pub fn skin<'a>(graph: &mut Graph<'a>, frame: &'a FrameData) -> Skinned {
    let posed = &frame.meshes.posed;
    if posed.jobs.is_empty() {
        return Skinned(None);
    }
    let mut vertices = graph.buffer("posed", posed.bytes);
    graph
        .compute("skin", "geometry/skin.comp")
        .define("VERTEX_FRAMES", frame.features.vertex_frames)
        .params(SkinParams::default())
        .write("posed", &mut vertices)
        .variants(posed.jobs.iter().map(variant))
        .record(|recorder| {
            let mut bound = None;
            for job in &posed.jobs {
                if bound.replace(job.has_skinning_modes) != Some(job.has_skinning_modes) {
                    recorder.use_variant(&variant(job))?;
                }
                let output = recorder.buffer(POSED).part(job.offset, job.size);
                recorder.bind_set_with(DRAW_SET, |name| {
                    let mut buffers = job.inputs.into_iter().chain([(OUTPUT, output)]);
                    buffers.find(|buffer| buffer.0 == name).map(|buffer| Binding::Buffer(buffer.1))
                })?;
                recorder.set_params(job.params);
                recorder.dispatch(UVec3::new(job.params.vertex_count, job.copies, 1));
            }
            Ok(())
        });
    Skinned(Some(vertices))
}
