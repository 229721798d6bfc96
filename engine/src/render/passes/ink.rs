use glam::Vec4;

use super::edges::{Edges, TileParams};
use super::gbuffer::GBuffer;
use super::light_bins::Bins;
use super::{FrameView, LIGHT_FORMAT, LightInputs};
use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image, Pass};
use crate::render::shared::Pen;
use crate::shader::shared_struct;

shared_struct! {
    struct InkParams {
        pen: Pen,
        reach: i32,
        /// Of the widest line, in pixels.
        radius: f32,
        softness: f32,
        pad: f32,
    }
}

/// What both halves of the search for seeds read.
struct Search<'b> {
    params: InkParams,
    edges: &'b Edges,
    mixed_widths: bool,
}

impl Search<'_> {
    fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.params(self.params)
            .define("MIXED_WIDTHS", self.mixed_widths)
            .sample("seeds", &self.edges.seeds)
    }
}

/// The light on the surfaces beside each line, if any material's ink takes light.
pub fn ink_light<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    edges: &Edges,
    lights: &LightInputs<'a>,
    bins: &Bins,
) -> Option<Image> {
    view.frame.features.ink.lighting.then(|| {
        let mut light = graph.cleared_image("ink light", LIGHT_FORMAT, view.region.size, Vec4::ONE);
        edges
            .tiles
            .pass(graph, "ink", "ink_light.frag", view)
            .with(|pass| bins.inputs(lights.inputs(gbuffer.inputs(pass))))
            .data("materials", view.frame.tables.materials)
            .params(TileParams { reach: 1 })
            .target(&mut light, Blend::Replace)
            .draw_quads(edges.tiles.count);
        light
    })
}

/// Inks the edges over the lit image. `softness` is the width of a line's border, in pixels.
/// Searching rows and then columns makes the cost grow with the width, and not with its square.
pub fn ink<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    edges: &Edges,
    light: Option<&Image>,
    softness: f32,
    lit: &mut Image,
) {
    let (outline, ink) = (&view.frame.settings.outline, &view.frame.features.ink);
    if !outline.enabled || ink.widest == 0.0 || view.toon_rect().is_none() {
        return;
    }
    let radius = ink.radius(view.frame.camera.size.y);
    let reach = (radius.max(0.5) + 0.51).ceil() as i32;
    let params = InkParams { pen: ink.pen, reach, radius, softness, pad: 0.0 };
    let mut columns =
        graph.cleared_image("ink columns", Format::R32Uint, view.region.size, Vec4::ZERO);
    let search = Search { params, edges, mixed_widths: ink.mixed_widths || outline.thins() };
    edges
        .tiles
        .pass(graph, "ink", "ink_rows.frag", view)
        .with(|pass| search.inputs(pass))
        .target(&mut columns, Blend::Replace)
        .draw_quads(edges.tiles.count);
    edges
        .tiles
        .pass(graph, "ink", "ink.frag", view)
        .with(|pass| view.frame.fog_inputs(gbuffer.shape_inputs(search.inputs(pass))))
        .data("materials", view.frame.tables.materials)
        .define("MIXED_PENS", ink.mixed)
        .with_some(ink.tints.then_some(&gbuffer.albedo), |pass, image| {
            pass.define("TINTS", true).sample("albedo_image", image)
        })
        .with_some(light, |pass, image| pass.define("INK_LIGHT", true).sample("ink_light", image))
        .sample("columns", &columns)
        .target(lit, Blend::Over)
        .draw_quads(edges.tiles.count);
}
