use glam::{UVec2, Vec4};

use super::gbuffer::GBuffer;
use super::{FrameView, LIGHT_FORMAT};
use crate::gpu::{Blend, Format};
use crate::graph::{Buffer, Graph, Image, Pass};
use crate::render::shared::EDGE_TILE_SIZE;
use crate::shader::shared_struct;

/// In pixels: the longest run of `trace.frag`, and the neighbours that it, the edge tests and the
/// smoothing read.
pub const EDGE_REACH: u32 = 16 + 6;

shared_struct! {
    /// A test that is off has a cutoff that nothing passes.
    struct EdgeParams {
        depth_cutoff: f32,
        normal_cosine: f32,
        color_cutoff: f32,
    }

    pub struct TileParams {
        reach: i32,
    }
}

/// `include/edges.glsl` explains cracks and seeds.
pub struct Edges {
    pub seeds: Image,
    pub tiles: EdgeTiles,
}

pub struct EdgeTiles {
    marks: Buffer,
    pub count: u32,
}

impl EdgeTiles {
    /// A pass over the tiles near an edge. Its params have a `reach`, and it draws `count` quads.
    pub fn pass<'g, 'a>(
        &self,
        graph: &'g mut Graph<'a>,
        name: &'static str,
        shader: &'static str,
        view: FrameView,
    ) -> Pass<'g, 'a> {
        graph
            .pass(name)
            .shaders(&["edge_tiles.vert", shader])
            .data("view", view.uniforms)
            .read_in_vertex("edge_tiles", &self.marks)
    }
}

/// Finds the edges that are to be inked or smoothed, and places them within their pixels.
pub fn edges<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, gbuffer: &GBuffer) -> Edges {
    let (size, outline) = (view.region.size, &view.frame.settings.outline);
    let count = size.map(|side| side.div_ceil(EDGE_TILE_SIZE)).element_product();
    let mut marks = graph.zeroed_buffer("edges", 4 * u64::from(count));
    let mut cracks = graph.cleared_image("cracks", Format::R8Uint, size, Vec4::ZERO);
    // Only toon surfaces are inked, but any may be smoothed.
    let [first, end] =
        if view.smooth { [UVec2::ZERO, size] } else { view.toon_rect().unwrap_or_default() };
    let cutoff = |test: crate::scene::Cutoff| test.0.filter(|_| outline.enabled);
    graph
        .fullscreen("edges", "edges.frag")
        .with(|pass| gbuffer.shape_inputs(view.inputs(pass)))
        .params(EdgeParams {
            depth_cutoff: cutoff(outline.depth).map_or(1e30, |share| share.max(1e-5)),
            normal_cosine: cutoff(outline.normal)
                .map_or(-2.0, |degrees| degrees.max(0.1).to_radians().cos()),
            color_cutoff: cutoff(outline.base_color).unwrap_or(2.0),
        })
        .with_some(cutoff(outline.base_color), |pass, _| {
            pass.define("COLOR_TEST", true).sample("albedo_image", &gbuffer.albedo)
        })
        .with_some(
            gbuffer.object.as_ref().filter(|_| outline.enabled && outline.id),
            |pass, image| pass.define("OBJECT_TEST", true).sample("object_image", image),
        )
        .write("edge_tiles", &mut marks)
        .target(&mut cracks, Blend::Replace)
        .within(first, end)
        .draw();

    let tiles = EdgeTiles { marks, count };
    let mut seeds = graph.cleared_image("seeds", Format::R32Uint, size, Vec4::ZERO);
    tiles
        .pass(graph, "trace", "trace.frag", view)
        .params(TileParams { reach: 0 })
        .sample("cracks", &cracks)
        .target(&mut seeds, Blend::Replace)
        .draw_quads(count);
    Edges { seeds, tiles }
}

/// The real-time anti-aliasing of silhouettes and creases. Bands and ink smooth themselves.
pub fn smooth<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, edges: &Edges, lit: &Image) -> Image {
    let mut smoothed = graph.image("smoothed", LIGHT_FORMAT, lit.desc.size);
    graph
        .fullscreen("smooth", "smooth.frag")
        .data("view", view.uniforms)
        .sample("seeds", &edges.seeds)
        .sample("source", lit)
        .overwrite(&mut smoothed)
        .draw();
    smoothed
}
