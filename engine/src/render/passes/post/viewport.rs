use glam::UVec2;

use super::filter;
use crate::gpu::Blend;
use crate::graph::{Graph, Image};
use crate::render::passes::{LIGHT_FORMAT, Viewport};
use crate::render::view::prepared_frame::FamilyOutput;
use crate::render::view::tiles::Region;
use crate::shader::shared_struct;

shared_struct! {
    struct ViewportParams {
        corner: UVec2,
    }
}

shared_struct! {
    struct DissolveParams {
        opacity: f32,
    }
}

/// Data such as depth cannot be mixed, so it cuts to the new shot.
fn dissolve(graph: &mut Graph, earlier: &Image, opacity: f32, picture: &mut Image) {
    if picture.desc.format == LIGHT_FORMAT {
        filter(graph, ["dissolve", "post/dissolve.frag"], picture, |pass| {
            pass.params(DissolveParams { opacity }).sample("earlier", earlier)
        });
    }
}

/// Places what a camera drew in its region of the picture. Only its own background lets the picture show through.
pub fn place_viewport(
    graph: &mut Graph,
    view: Viewport,
    Region { corner, size }: Region,
    light: &Image,
    picture: &mut Image,
) {
    if let FamilyOutput::Dissolve(opacity) = view.family.output {
        return dissolve(graph, light, opacity, picture);
    }
    let blends = view.target.background.is_some() && picture.desc.format == LIGHT_FORMAT;
    graph
        .fullscreen("viewport", "post/viewport.frag")
        .params(ViewportParams { corner })
        .sample("source", light)
        .target(picture, if blends { Blend::Over } else { Blend::Replace })
        .within(corner, corner + size)
        .draw();
}
