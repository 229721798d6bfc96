use crate::gpu::Format;
use crate::graph::{Graph, Image};
use crate::shader::shared_struct;

shared_struct! {
    struct AccumulateParams {
        weight: f32,
    }
}

/// Adds one of `count` samples to the earlier ones. Half floats would drift, and not every GPU
/// blends full ones, so each sum is a new image and the graph has two take turns.
pub fn accumulate(
    graph: &mut Graph,
    earlier: Option<&Image>,
    sample: &Image,
    count: usize,
) -> Image {
    let mut sum = graph.image("sum", Format::Rgba32Float, sample.desc.size);
    graph
        .fullscreen("accumulate", "accumulate.frag")
        .params(AccumulateParams { weight: 1.0 / count as f32 })
        .sample("source", sample)
        .with_some(earlier, |pass, image| pass.define("EARLIER", true).sample("earlier", image))
        .overwrite(&mut sum)
        .draw();
    sum
}
