use crate::graph::{Pass, Variant};
use crate::render::gpu_scene::textures::Texels;
use crate::render::passes::FrameView;
use crate::render::view::quads::{QUAD_STREAMS, Run};

/// The descriptor set of `transparency/sprite.frag`'s texture.
const TEXTURE_SET: u32 = 1;

fn variant(run: &Run) -> Variant {
    Variant { defines: Vec::from_iter(run.texture.map(|_| "TEXTURED")), user: None }
}

/// Ends a pass that draws sprites, particles and trails.
pub fn sprites<'a>(pass: Pass<'_, 'a>, view: FrameView<'a>, runs: &'a [Run]) {
    let frame = view.frame;
    let kinds = [true, false].map(|wanted| runs.iter().find(|run| run.texture.is_some() == wanted));
    pass.shaders(&["transparency/sprite.vert", "transparency/sprite.frag"])
        .vertex_streams(QUAD_STREAMS)
        .variants(kinds.into_iter().flatten().map(variant).collect())
        .with(|pass| frame.fog_inputs(view.inputs(pass)))
        .define("CLIPPED", frame.is_clipped)
        .record(move |recorder| {
            let corners = recorder.frame.stream(&[0_u32, 1, 2, 2, 1, 3])?;
            recorder.frame.bind_geometry([frame.tables.quads], corners);
            for run in runs {
                recorder.use_variant(&variant(run))?;
                if let Some(texture) = run.texture {
                    let picture = (
                        "picture",
                        frame.pictures.binding(Texels::blended(&texture.image), texture),
                    );
                    recorder.bind_set(TEXTURE_SET, &[picture])?;
                }
                recorder.frame.draw_indexed(0..6, 0, run.quads.clone());
            }
            Ok(())
        });
}
