use crate::graph::{Graph, Image, Variant};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::{FILTERED, LIGHT_FORMAT, Viewport};

/// Runs each of the user's effects on the result of the one before.
pub fn effects<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, gbuffer: &GBuffer, lit: &mut Image) {
    for effect in view.frame.effects.iter().filter(|effect| effect.visible) {
        let mut result = graph.image("effect", LIGHT_FORMAT, lit.desc.size);
        let variant =
            Variant { user: Some(effect.user_shader.shader.clone()), ..Variant::default() };
        graph
            .fullscreen(effect.pass_name, "post/effect.frag")
            .variants([variant.clone()])
            .data("view", view.uniforms)
            .data("materials", view.frame.buffers.materials)
            .with(|pass| gbuffer.albedo_input(gbuffer.shape_inputs(pass)))
            .with_some(gbuffer.object.as_ref(), |pass, image| pass.sample("object_image", image))
            .define("OBJECT_IMAGE", effect.user_shader.traits.reads_ids)
            .sample_with("source", lit, FILTERED)
            .overwrite(&mut result)
            .record(move |recorder| {
                recorder.use_variant(&variant)?;
                effect.user_shader.bind(
                    recorder,
                    view.frame.meshes.textures,
                    view.frame.meshes.globals,
                )?;
                recorder.frame.draw(3);
                Ok(())
            });
        *lit = result;
    }
}
