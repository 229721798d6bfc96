//! Smears the picture along its motion vectors.

use super::assemble::ViewImages;
use super::filter;
use crate::gpu::Format;
use crate::graph::Graph;
use crate::render::passes::Viewport;
use crate::shader::{Reads, shared_struct};

/// The furthest that a pixel is smeared each way, as a fraction of the picture's height.
const MAX_REACH: f32 = 1.0 / 16.0;

shared_struct! {
    struct MotionBlurParams {
        shutter: f32,
        /// The side of a tile in pixels, which no smear is longer than each way.
        tile: u32,
        line_reach: f32,
        seed: u32,
    }
}

pub fn motion_blur<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, images: &mut ViewImages) {
    let (shutter, size) = (view.family.viewpoint.lens.shutter, images.light.desc.size);
    if shutter == 0.0 {
        return;
    }
    let params = MotionBlurParams {
        shutter,
        tile: (MAX_REACH * size.y as f32).ceil() as u32,
        line_reach: view.frame.features.line_reach(size.y),
        seed: view.sample as u32,
    };
    let mut smears = graph.image("smears", Format::Rgba16Float, size);
    images
        .scene_inputs(
            graph.fullscreen("motion_blur", "post/lens/smears.frag"),
            view,
            Reads::INK | Reads::MOTION,
        )
        .params(params)
        .overwrite(&mut smears)
        .draw();
    let mut longest = graph.image(
        "longest smears",
        Format::Rgba16Float,
        size.map(|side| side.div_ceil(params.tile)),
    );
    graph
        .fullscreen("motion_blur", "post/lens/longest_smears.frag")
        .params(params)
        .sample("smears", &smears)
        .overwrite(&mut longest)
        .draw();
    filter(graph, ["motion_blur", "post/lens/motion_blur.frag"], &mut images.light, |pass| {
        pass.params(params).sample("smears", &smears).sample("longest", &longest)
    });
}
