use super::light_bins::Bins;
use crate::gpu::{Blend, DepthTest};
use crate::graph::{Graph, Image};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::{LightInputs, Viewport};

/// In a transparent picture, cuts out holdouts and leaves only the shadows of shadow catchers.
pub fn holdouts<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    (lights, bins): (&LightInputs, &Bins),
    light: &mut Image,
) {
    if !view.target.is_transparent || !view.frame.features.holdouts {
        return;
    }
    graph
        .fullscreen("holdouts", "lighting/holdouts.frag")
        .with(|pass| bins.inputs(lights.inputs(view, gbuffer.inputs(view.relay(pass)))))
        .define("HOLDOUTS", true)
        .depth_test(&gbuffer.depth, DepthTest::Behind)
        .target(light, Blend::Replace)
        .draw();
}
