use glam::UVec2;

use super::output::OutputTile;
use crate::gpu::Format;
use crate::graph::{Graph, Image};
use crate::render::Shot;
use crate::render::view::tiles::Region;
use crate::shader::shared_struct;

shared_struct! {
    struct AccumulateParams {
        corner: UVec2,
        weight: f32,
        earlier_weight: f32,
    }
}

/// Adds a region of a sample to the earlier ones, each by its weight. Half floats would drift, and not
/// every GPU blends full ones, so each sum is a new image and the graph has them take turns.
pub fn accumulate(
    graph: &mut Graph,
    earlier: Option<&Image>,
    sample: &Image,
    Region { corner, size }: Region,
    [earlier_weight, weight]: [f32; 2],
    shot: &Shot,
) -> OutputTile {
    let mut sum = graph.image("sum", Format::Rgba32Float, size);
    graph
        .fullscreen("accumulate", "post/accumulate.frag")
        .params(AccumulateParams { corner, weight, earlier_weight })
        .define("CLAMPED", shot.encoding.is_srgb())
        .sample("source", sample)
        .with_some(earlier, |pass, sum| pass.define("EARLIER", true).sample("earlier", sum))
        .overwrite(&mut sum)
        .draw();
    OutputTile { light: sum, corner }
}
