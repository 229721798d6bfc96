use glam::Vec4;

use super::FrameView;
use super::edges::{Edges, TileParams};
use super::gbuffer::GBuffer;
use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image};
use crate::render::shared::REFERENCE_HEIGHT;
use crate::scene::Settings;
use crate::shader::shared_struct;

shared_struct! {
    struct InkParams {
        /// Premultiplied.
        color: Vec4,
        reach: i32,
        radius: f32,
        softness: f32,
        pad: f32,
    }
}

/// Half a line's width, in pixels of a picture `height` high.
pub fn ink_radius(settings: &Settings, height: u32) -> f32 {
    settings.outline.width * height as f32 / REFERENCE_HEIGHT / 2.0
}

/// Inks the edges over the lit image. `softness` is the width of a line's border, in pixels.
/// Searching rows and then columns makes the cost grow with the width, and not with its square.
pub fn ink<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    edges: &Edges,
    softness: f32,
    lit: &mut Image,
) {
    let (size, outline) = (view.region.size, &view.frame.settings.outline);
    if !outline.enabled || outline.width == 0.0 || view.toon_rect().is_none() {
        return;
    }
    // Unsmoothed, a line thinner than a pixel would break up.
    let radius = ink_radius(view.frame.settings, view.frame.camera.size.y).max(if softness > 0.0 {
        0.0
    } else {
        0.5
    });
    let reach = (radius + 0.51).ceil() as i32;
    let mut columns = graph.cleared_image("ink columns", Format::R16Uint, size, Vec4::ZERO);
    edges
        .tiles
        .pass(graph, "ink", "ink_rows.frag", view)
        .params(TileParams { reach })
        .sample("seeds", &edges.seeds)
        .target(&mut columns, Blend::Replace)
        .draw_quads(edges.tiles.count);
    let color = outline.color.linear();
    edges
        .tiles
        .pass(graph, "ink", "ink.frag", view)
        .with(|pass| view.frame.fog_inputs(gbuffer.shape_inputs(pass)))
        .params(InkParams { color: color.with_w(1.0) * color.w, reach, radius, softness, pad: 0.0 })
        .sample("seeds", &edges.seeds)
        .sample("columns", &columns)
        .target(lit, Blend::Over)
        .draw_quads(edges.tiles.count);
}
