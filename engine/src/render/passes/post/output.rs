use glam::UVec2;

use crate::gpu::Blend;
use crate::graph::{Graph, Image};
use crate::render::shot::{DebugView, Encoding, Shot};
use crate::scene::Settings;
use crate::shader::shared_struct;

shared_struct! {
    struct OutputParams {
        corner: UVec2,
    }
}

/// Finished light, and where it goes in the picture.
pub struct OutputTile {
    pub light: Image,
    pub corner: UVec2,
}

/// A picture in one piece.
impl From<Image> for OutputTile {
    fn from(light: Image) -> Self {
        Self { light, corner: UVec2::ZERO }
    }
}

/// Encodes the finished light for a screen or a file.
pub fn output(
    graph: &mut Graph,
    pieces: &[OutputTile],
    (shot, settings): (&Shot, &Settings),
    picture: &mut Image,
) {
    let encoding = shot.encoding;
    let dithers =
        settings.dither && encoding == Encoding::Srgb8 && shot.debug_view == DebugView::Final;
    for &OutputTile { ref light, corner } in pieces {
        graph
            .fullscreen("output", "post/output.frag")
            .define("TARGET_ENCODES", picture.desc.format.is_srgb())
            .define("SIXTEEN_BITS", encoding == Encoding::Srgb16)
            .define("DITHER", dithers)
            .define("LINEAR", encoding == Encoding::Linear)
            .define("FLOATS", encoding == Encoding::Floats)
            .define("METRES", encoding == Encoding::Metres)
            .params(OutputParams { corner })
            .sample("source", light)
            .with(|pass| match pieces {
                [_] => pass.overwrite(picture),
                _ => pass.target(picture, Blend::Replace).within(corner, corner + light.desc.size),
            })
            .draw();
    }
}
