use super::gbuffer::GBuffer;
use super::light_bins::{Route, light_bins};
use super::{FrameView, LightInputs};
use crate::gpu::{Blend, Cull, DepthTest};
use crate::graph::{Graph, Image};
use crate::render::meshes::VERTEX_STREAMS;

/// Lights blended surfaces by the forward route, from back to front.
pub fn transparent<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    lights: &LightInputs<'a>,
    lit: &mut Image,
) {
    let frame = view.frame;
    if frame.visible.blended.is_empty() {
        return;
    }
    let bins = light_bins(graph, view, gbuffer, Route::Forward);
    graph
        .pass("transparent")
        .shaders(&["mesh.vert", "transparent.frag"])
        .vertex_streams(VERTEX_STREAMS)
        .define("FORWARD", true)
        .with(|pass| bins.inputs(lights.inputs(view.inputs(pass))))
        .depth_test(&gbuffer.depth, DepthTest::InFront)
        .target(lit, Blend::Over)
        .record(|recorder| {
            frame.meshes.draw(recorder, &frame.visible.blended, |_, style| {
                match style.double_sided {
                    true => &[Cull::Front, Cull::Back],
                    false => &[Cull::Back],
                }
            })
        });
}
