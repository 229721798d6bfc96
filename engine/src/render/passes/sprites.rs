use super::FrameView;
use crate::graph::{Graph, Pass, Variant};
use crate::render::quads::QUAD_STREAMS;
use crate::render::textures::Texels;

/// The descriptor set of `sprite.frag`'s texture.
const TEXTURE_SET: u32 = 1;

fn variant(is_textured: bool) -> Variant {
    Variant { defines: Vec::from_iter(is_textured.then_some("TEXTURED")), user: None }
}

/// Sprites, particles and trails, over all surfaces but the opaque ones in front of them.
/// `targets` adds the depth to test against and the image to blend into.
pub fn sprites<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    targets: impl for<'g> FnOnce(Pass<'g, 'a>) -> Pass<'g, 'a>,
) {
    let frame = view.frame;
    if frame.quads.runs.is_empty() {
        return;
    }
    graph
        .pass("sprites")
        .shaders(&["sprite.vert", "sprite.frag"])
        .vertex_streams(QUAD_STREAMS)
        .variants(frame.quads.runs.iter().map(|run| variant(run.0.is_some())).collect())
        .with(|pass| frame.fog_inputs(view.inputs(pass)))
        .define("CLIPPED", frame.is_clipped)
        .with(targets)
        .record(move |recorder| {
            let corners = recorder.frame.stream(&[0_u32, 1, 2, 2, 1, 3])?;
            recorder.frame.bind_geometry([frame.tables.quads], corners);
            for (texture, range) in &frame.quads.runs {
                recorder.use_variant(&variant(texture.is_some()))?;
                if let Some(texture) = texture {
                    recorder.bind_set(
                        TEXTURE_SET,
                        &[(
                            "picture",
                            frame.pictures.binding(Texels::blended(&texture.image), texture),
                        )],
                    )?;
                }
                recorder.frame.draw_indexed(0..6, 0, range.clone());
            }
            Ok(())
        });
}
