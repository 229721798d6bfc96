use crate::graph::{Graph, Image};

/// Encodes the finished light for a screen or a file.
pub fn output(graph: &mut Graph, light: &Image, picture: &mut Image) {
    graph
        .fullscreen("output", "output.frag")
        .define("TARGET_ENCODES", picture.desc.format.is_srgb())
        .sample("source", light)
        .overwrite(picture)
        .draw();
}
