use crate::graph::{Graph, Image, Variant};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::{FILTERED, FrameView, LIGHT_FORMAT};

/// Runs each of the user's effects on the result of the one before.
pub fn effects<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    lit: Image,
) -> Image {
    view.frame.effects.iter().filter(|effect| effect.visible).fold(lit, |source, effect| {
        let mut result = graph.image("effect", LIGHT_FORMAT, source.desc.size);
        let variant = Variant { defines: Vec::new(), user: Some(effect.custom.shader.clone()) };
        graph
            .fullscreen(effect.pass_name, "post/effect.frag")
            .variants(vec![variant.clone()])
            .data("view", view.uniforms)
            .data("materials", view.frame.tables.materials)
            .with(|pass| gbuffer.albedo_input(gbuffer.shape_inputs(pass)))
            .with_some(gbuffer.object.as_ref(), |pass, image| pass.sample("object_image", image))
            .define("OBJECT_IMAGE", effect.custom.traits.reads_ids)
            .sample_with("source", &source, FILTERED)
            .overwrite(&mut result)
            .record(move |recorder| {
                recorder.use_variant(&variant)?;
                effect.custom.bind(
                    recorder,
                    view.frame.meshes.textures,
                    view.frame.meshes.globals,
                )?;
                recorder.frame.draw(3);
                Ok(())
            });
        result
    })
}
