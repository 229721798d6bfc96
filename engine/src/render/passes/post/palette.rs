//! Reduces the picture to a few levels or to a palette, with ordered dithering.

use super::filter;
use crate::asset::REFERENCE_HEIGHT;
use crate::graph::{Graph, Image};
use crate::render::passes::Viewport;
use crate::shader::shared_struct;

shared_struct! {
    struct PaletteParams {
        /// The number of levels, or of colours.
        count: u32,
        dither: f32,
        /// The side of a cell of the dither pattern, in pixels.
        dither_size: u32,
        pad: f32,
    }
}

pub fn palette<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, light: &mut Image) {
    let palette = &view.frame.settings.palette;
    if !palette.enabled {
        return;
    }
    let dither_size = palette.dither_size * light.desc.size.y as f32 / REFERENCE_HEIGHT;
    filter(graph, ["palette", "post/palette.frag"], light, |pass| {
        pass.params(PaletteParams {
            count: palette.colors.as_ref().map_or(palette.levels, |colors| colors.len() as u32),
            dither: palette.dither,
            dither_size: (dither_size.round() as u32).max(1),
            pad: 0.0,
        })
        .define("SMOOTH", view.smooth)
        .define("DITHER", palette.dither > 0.0)
        .define("KEEP_HUE", palette.keep_hue)
        .define("COLORS", palette.colors.is_some())
        .data("colors", view.frame.buffers.palette)
    });
}
