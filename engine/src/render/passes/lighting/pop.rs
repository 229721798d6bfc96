use crate::gpu::{Blend, DepthTest};
use crate::graph::{Graph, Image};
use crate::render::layer::Layer;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::{LightInputs, Viewport};
use crate::shader::shared_struct;

shared_struct! {
    struct PopParams {
        first_volume: u32,
        sun_count: u32,
    }
}

/// Blends every pop light over the lit image. One draw keeps them in order.
pub fn pop<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    inputs: &LightInputs,
    lit: &mut Image,
) {
    let lights = &view.lights;
    let has_pop = lights.pop_count > 0 && view.target.layer.is_none_or(Layer::has_pop);
    let Some([first, end]) = view.toon_rect().filter(|_| has_pop) else { return };
    graph
        .pass("pop")
        .shaders(&["lighting/pop.vert", "lighting/pop.frag"])
        .with(|pass| inputs.inputs(view, gbuffer.inputs(view.inputs(pass))))
        .params(PopParams {
            first_volume: lights.volumes.len() as u32 - lights.pop_count,
            sun_count: lights.sun_count,
        })
        .data("volumes", view.buffers.light_volumes)
        .depth_test(&gbuffer.depth, DepthTest::Behind)
        .target(lit, Blend::Over)
        .within(first, end)
        .draw_quads(lights.pop_count);
}
