use glam::Vec2;

use crate::gpu::Format;
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::{LIGHT_FORMAT, Viewport};
use crate::render::shot::Encoding;
use crate::shader::shared_struct;

shared_struct! {
    struct InspectParams {
        /// The nearest and furthest in view.
        distances: Vec2,
    }
}

/// Makes an intermediate image fit to look at. `mode` is one of `debug/visualize.frag`'s defines.
pub fn inspect<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    mode: &'static str,
    inputs: impl for<'g> FnOnce(Pass<'g, 'a>) -> Pass<'g, 'a>,
) -> Image {
    let shot = &view.frame.shot;
    let format = if shot.encoding == Encoding::Srgb8 { LIGHT_FORMAT } else { Format::Rgba32Float };
    let mut shown = graph.image("inspected", format, view.region.size);
    graph
        .fullscreen("inspect", "debug/visualize.frag")
        .define(mode, true)
        .define("RAW", !shot.encoding.is_srgb())
        .with(|pass| inputs(Viewport { smooth: false, ..view }.inputs(pass)))
        .data("lighting", view.buffers.lighting)
        .params(InspectParams {
            distances: view.camera.visible_range(view.draws.bounds).unwrap_or([1.0, 2.0]).into(),
        })
        .overwrite(&mut shown)
        .draw();
    shown
}

/// Shows a picture that was drawn on the CPU.
pub fn show_texels<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, texels: Vec<[u8; 4]>) -> Image {
    let mut drawn = graph.image("plot", Format::Rgba8, view.region.size);
    graph
        .pass("inspect")
        .copy_to("plot", &mut drawn)
        .record(move |recorder| recorder.frame.write_image(recorder.image("plot"), &texels));
    inspect(graph, view, "SHOW_ATLAS", |pass| pass.sample("source", &drawn))
}
