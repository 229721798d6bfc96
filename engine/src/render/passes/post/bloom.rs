use glam::{UVec2, Vec2};

use crate::gpu::Blend;
use crate::graph::{Graph, Image};
use crate::render::passes::{FILTERED, LIGHT_FORMAT, Viewport};
use crate::shader::shared_struct;

/// The first level has this height whatever the picture's, so a glow has one size on the screen.
const FIRST_HEIGHT: u32 = 256;
const LEVELS: usize = 5;
const WIDEST: u32 = 4096;

shared_struct! {
    struct BloomParams {
        target_size: Vec2,
        weight: f32,
        /// Along each side of a pixel.
        taps: u32,
    }
}

/// Spreads the light above 1, as the mean of ever wider blurs.
pub fn bloom<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, lit: &mut Image) {
    let (strength, size) = (view.frame.settings.bloom, lit.desc.size);
    if strength == 0.0 {
        return;
    }
    let step = |graph: &mut Graph<'a>, mode, source: &Image, target: &mut Image, weight| {
        let taps = source.desc.size.y.div_ceil(2 * target.desc.size.y);
        let pass = graph
            .fullscreen("bloom", "post/bloom.frag")
            .define(mode, true)
            .params(BloomParams { target_size: target.desc.size.as_vec2(), weight, taps })
            .sample_with("source", source, FILTERED);
        if matches!(mode, "GATHER" | "HALVE") {
            pass.overwrite(target)
        } else {
            pass.target(target, Blend::Over)
        }
        .draw();
    };
    let first = UVec2::new((size.x * FIRST_HEIGHT).div_ceil(size.y).min(WIDEST), FIRST_HEIGHT);
    let mut levels: Vec<Image> = Vec::new();
    for level in 0..LEVELS {
        let mut smaller =
            graph.image("bloom", LIGHT_FORMAT, first.map(|side| side.div_ceil(1 << level)));
        match levels.last() {
            None => step(graph, "GATHER", lit, &mut smaller, 1.0 / LEVELS as f32),
            Some(larger) => step(graph, "HALVE", larger, &mut smaller, 1.0),
        }
        levels.push(smaller);
    }
    while let Some(smaller) = levels.pop() {
        match levels.last_mut() {
            Some(larger) => step(graph, "SPREAD", &smaller, larger, 1.0),
            None => step(graph, "ADD", &smaller, lit, strength),
        }
    }
}
