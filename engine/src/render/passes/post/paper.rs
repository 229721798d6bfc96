//! Multiplies the picture by a paper's texture.

use glam::{Vec2, Vec3};

use super::filter;
use crate::asset::REFERENCE_HEIGHT;
use crate::graph::{Graph, Image};
use crate::render::passes::TILED;
use crate::render::passes::Viewport;
use crate::shader::shared_struct;

shared_struct! {
    struct PaperParams {
        color: Vec3,
        amount: f32,
        /// A tile's size, in pixels.
        tile: Vec2,
        /// The texture's luminance.
        mean: f32,
        edge_darkening: f32,
    }
}

pub fn paper<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, light: &mut Image) {
    let paper = &view.frame.settings.paper;
    let Some(image) = paper.image() else { return };
    let texel = paper.scale * light.desc.size.y as f32 / REFERENCE_HEIGHT;
    filter(graph, ["paper", "post/paper.frag"], light, |pass| {
        let pass = pass.params(PaperParams {
            color: paper.color.linear_rgb(),
            amount: paper.amount,
            tile: image.size.as_vec2() * texel,
            mean: image.mean_luminance(),
            edge_darkening: paper.edge_darkening,
        });
        let pass = pass.define("EDGE_DARKENING", paper.edge_darkening > 0.0);
        view.frame.other_textures.input(pass, "paper", &image, TILED)
    });
}
