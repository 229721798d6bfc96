use glam::Vec4;

use super::gbuffer::GBuffer;
use super::light_bins::Bins;
use super::{FrameView, LIGHT_FORMAT, LightInputs};
use crate::gpu::{Blend, DepthTest};
use crate::graph::{Graph, Image};

/// Ordinary lights on the G-buffer's surfaces, over the background.
pub fn lighting<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    lights: &LightInputs<'a>,
    bins: &Bins,
    background: Vec4,
) -> Image {
    let mut lit = graph.cleared_image("light", LIGHT_FORMAT, view.region.size, background);
    graph
        .fullscreen("lighting", "lighting.frag")
        .with(|pass| bins.inputs(lights.inputs(gbuffer.inputs(view.inputs(pass)))))
        .define("EMISSION", view.frame.features.emission)
        .depth_test(&gbuffer.depth, DepthTest::Behind)
        .target(&mut lit, Blend::Replace)
        .draw();
    lit
}
