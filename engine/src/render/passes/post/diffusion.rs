//! A diffusion filter, through which light colours spread softly over dark ones.

use glam::{UVec2, Vec2};

use super::filter;
use crate::asset::REFERENCE_HEIGHT;
use crate::graph::{Graph, Image};
use crate::render::passes::{FILTERED, LIGHT_FORMAT, Viewport};
use crate::shader::shared_struct;

/// The blur is made at the size at which its radius is this many pixels.
const RADIUS_IN_TEXELS: f32 = 6.0;

shared_struct! {
    struct DiffusionParams {
        target_size: Vec2,
        /// The direction of a blur, in its pixels.
        step: Vec2,
        amount: f32,
        /// Along each side of a pixel.
        taps: u32,
    }
}

pub fn diffusion<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, light: &mut Image) {
    let (diffusion, size) = (&view.frame.settings.diffusion, light.desc.size);
    if !diffusion.enabled {
        return;
    }
    let height = (RADIUS_IN_TEXELS * REFERENCE_HEIGHT / diffusion.radius).round() as u32;
    let small = UVec2::new((size.x * height).div_ceil(size.y).min(4096), height);
    let params = DiffusionParams {
        target_size: small.as_vec2(),
        step: Vec2::ZERO,
        amount: diffusion.amount,
        taps: size.y.div_ceil(2 * height),
    };
    let mut blurred = light.clone();
    for (mode, step) in [("SHRINK", Vec2::ZERO), ("BLUR", Vec2::X), ("BLUR", Vec2::Y)] {
        let mut next = graph.image("diffusion", LIGHT_FORMAT, small);
        graph
            .fullscreen("diffusion", "post/diffusion.frag")
            .define(mode, true)
            .params(DiffusionParams { step, ..params })
            .sample_with("source", &blurred, FILTERED)
            .overwrite(&mut next)
            .draw();
        blurred = next;
    }
    filter(graph, ["diffusion", "post/diffusion.frag"], light, |pass| {
        pass.params(DiffusionParams { target_size: size.as_vec2(), ..params })
            .sample_with("blurred", &blurred, FILTERED)
    });
}
