use crate::gpu::{Blend, DepthTest};
use crate::graph::{Graph, Image, Variant};
use crate::render::layer::Layer;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::geometry::tile_classes::{TileClass, TileClasses};
use crate::render::passes::{LightInputs, Viewport};
use crate::shader::shared_struct;
use crate::stopwatch::Attribution;

/// Up to this many lights each get a draw of the toon tiles. More are small as a rule, and share one draw.
const MAX_TILED_LIGHTS: u32 = 16;

shared_struct! {
    struct PopParams {
        first_volume: u32,
        sun_count: u32,
        /// Whether the draw is of one light in the toon tiles, or else of a quad for each light.
        is_tiled: u32,
    }
}

/// Blends every pop light over the lit image, in order.
pub fn pop<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    inputs: &LightInputs,
    lit: &mut Image,
) {
    let lights = &view.view.lights;
    let has_pop = lights.pop_count > 0 && view.target.layer.is_none_or(Layer::has_pop);
    let Some([first, end]) = view.toon_rect().filter(|_| has_pop) else { return };
    let (volumes, sun_count) = (lights.volumes.len() as u32, lights.sun_count);
    let params = PopParams { first_volume: volumes - lights.pop_count, sun_count, is_tiled: 0 };
    graph
        .pass("pop")
        .shaders(&["lighting/pop.vert", "lighting/pop.frag"])
        .with(|pass| inputs.inputs(view, gbuffer.inputs(view.inputs(pass))))
        .with(|pass| gbuffer.tile_classes().inputs(pass))
        .params(params)
        .data("volumes", view.buffers.light_volumes)
        .depth_test(&gbuffer.depth, DepthTest::Behind)
        .target(lit, Blend::Over)
        .within(first, end)
        .record(move |recorder| {
            recorder.use_variant(&Variant::default())?;
            if lights.pop_count > MAX_TILED_LIGHTS {
                recorder.frame.draw(6 * lights.pop_count);
                return Ok(());
            }
            let command = TileClasses::command(recorder, TileClass::Toon);
            for volume in params.first_volume..volumes {
                let light = Some(lights.sources[(sun_count + volume) as usize]);
                recorder.frame.attribute(|_| Attribution { light, ..Attribution::default() })?;
                recorder.set_params(PopParams { first_volume: volume, is_tiled: 1, ..params });
                recorder.frame.draw_indirect(command);
            }
            Ok(())
        });
}
