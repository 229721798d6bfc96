use glam::UVec2;

use super::output::OutputTile;
use crate::gpu::Format;
use crate::graph::{Graph, Image};
use crate::render::passes::{FrameData, Viewport};
use crate::render::shot::Shot;
use crate::render::view::tiles::Region;
use crate::render::view::tiles::Tile;
use crate::shader::shared_struct;

shared_struct! {
    struct AccumulateParams {
        corner: UVec2,
        weight: f32,
        earlier_weight: f32,
    }
}

/// The mean of the picture's samples, each of which `draw` draws in a submission of its own.
pub fn mean_of_samples<'a>(
    graph: &mut Graph<'a>,
    frame: &'a FrameData,
    draw: impl Fn(&mut Graph<'a>, Viewport<'a>) -> Image,
) -> Vec<OutputTile> {
    let (target, mut sums) = (&frame.picture(0).view.target, Vec::<OutputTile>::new());
    let count = target.jitters.len();
    if count == 1 {
        return vec![draw(graph, frame.picture(0)).into()];
    }
    for sample in 0..count {
        if sample > 0 {
            graph.split_submission();
        }
        let light = draw(graph, frame.picture(sample));
        let add = |(index, tile): (usize, &Tile)| {
            let earlier = sums.get(index).map(|sum| &sum.light);
            accumulate(graph, earlier, &light, tile.kept, [1.0, 1.0 / count as f32], &frame.shot)
        };
        sums = target.tiles.iter().enumerate().map(add).collect();
    }
    sums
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
