use glam::{UVec2, UVec3, Vec3, Vec4};

use super::thin_hulls::widens_hulls;
use crate::gpu::{Blend, Format};
use crate::graph::{Buffer, Graph, Image, Pass};
use crate::render::material::layout::LineStyle;
use crate::render::passes::Viewport;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::geometry::tile_classes::{TileClass, TileClasses};
use crate::render::passes::transparency::glass::Glass;
use crate::render::shader_constants::{CRACK_BLOCK_HEIGHT, CRACK_BLOCK_WIDTH, MAX_EDGE_WALK};
use crate::render::shader_constants::{DRAW_COMMAND_WORDS, EDGE_TILE_SIZE, LightFlags};
use crate::shader::shared_struct;

/// How many pixels away the edge passes read: the longest walk, and the neighbours that it, the edge tests and the
/// smoothing read.
pub const EDGE_REACH: u32 = MAX_EDGE_WALK + 6;
const WORD_BYTES: u64 = 4;
const RECT_BYTES: u64 = 8;
/// Only the GPU knows how many cracks there are, so `outline/fit_edges.comp` gets an invocation for so many
/// pixels, and each fits several cracks if it must.
const PIXELS_PER_INVOCATION: u32 = 64;

shared_struct! {
    struct EdgeParams {
        line_style: LineStyle,
        pad: Vec3,
        widest: f32,
    }

    struct RectParams {
        reach: i32,
        first_word: i32,
    }

    struct FitParams {
        /// The key light's place, or with w = 0 the way towards it.
        light: Vec4,
        fade_distance: f32,
        thin_by_light: f32,
        thin_by_curvature: f32,
        pad: f32,
    }
}

/// `outline/edges.glsl` explains cracks and seeds.
pub struct Edges {
    pub cracks: Image,
    pub seeds: Image,
    /// A word for each tile, which says where it has inked cracks. With thin hulls, another says where those are.
    pub tiles: Buffer,
    tile_count: u32,
    /// Where the edges can be, unless that is anywhere.
    classes: Option<TileClasses>,
}

#[derive(Clone, Copy)]
pub enum LineKind {
    Ink,
    ThinHull,
}

impl Edges {
    /// In each tile, the rectangle around its pixels within `reach` of a line, for `outline/ink_tiles.vert`.
    /// The buffer starts with their indirect draw.
    pub fn rects<'a>(
        &self,
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        lines: LineKind,
        reach: i32,
    ) -> Buffer {
        let (name, first_word) = match lines {
            LineKind::Ink => ("ink", 0),
            LineKind::ThinHull => ("smooth", self.tile_count as i32),
        };
        let bytes =
            WORD_BYTES * u64::from(DRAW_COMMAND_WORDS) + RECT_BYTES * u64::from(self.tile_count);
        let mut rects = graph.zeroed_buffer(name, "ink rects", bytes);
        graph
            .compute(name, "outline/ink_tiles.comp")
            .params(RectParams { reach, first_word })
            .data("view", view.uniforms)
            .read("edge_tiles", &self.tiles)
            .write("ink_rects", &mut rects)
            .dispatch(UVec3::new(self.tile_count, 1, 1));
        rects
    }
}

/// Where edges are looked for.
#[derive(Clone, Copy)]
pub enum Extent<'b, 'a> {
    Whole,
    /// Between two corners.
    Rect([UVec2; 2]),
    /// Where this layer of glass has changed the G-buffer.
    Glass(&'b Glass<'a>),
}

/// Finds the edges that are to be inked or smoothed, and places them within their pixels.
pub fn edges<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    extent: Extent,
) -> Edges {
    let (outline, ink) = (&view.frame.settings.outline, &view.frame.features.ink);
    // Only toon surfaces are inked, but any may be smoothed.
    let ([first, end], glass) = match extent {
        Extent::Glass(glass) => (glass.rect, Some(glass)),
        Extent::Rect(rect) => (rect, None),
        Extent::Whole if view.smooth || widens_hulls(view) => {
            ([UVec2::ZERO, view.region.size], None)
        }
        Extent::Whole => (view.toon_rect().unwrap_or_default(), None),
    };
    let is_painted = view.smooth && view.has_vertex_colors;
    // Vertex colours may paint a border anywhere.
    let classes = (!is_painted).then(|| gbuffer.tile_classes());
    let cracks = find_cracks(graph, view, "outline/detect_edges.frag", classes, |pass| {
        gbuffer
            .shape_inputs(view.relay(pass))
            .params(EdgeParams {
                line_style: ink.line_style,
                widest: ink.widest,
                ..Default::default()
            })
            .define("INK", view.frame.has_ink())
            .define("WIDENED_HULLS", widens_hulls(view))
            .define("MIXED_STYLES", ink.mixed)
            .define("COLOR_TEST", ink.color_test)
            .define("PAINTED_BORDERS", is_painted)
            .with(|pass| gbuffer.albedo_input(pass))
            .with_some(gbuffer.object.as_ref().filter(|_| ink.id_test), |pass, image| {
                pass.define("OBJECT_TEST", true).sample("object_image", image)
            })
            .with_some(
                gbuffer.ink_mask.as_ref().filter(|_| view.frame.inks_cutouts()),
                |pass, image| pass.define("INKED_CUTOUTS", true).sample("ink_mask", image),
            )
            .with_some(glass, |pass, glass| {
                pass.define("GLASS_LAYER", true).sample("earlier_depth", &glass.earlier_depth)
            })
            .within(first, end)
    });
    fit_edges(graph, view, cracks, classes.cloned(), |pass| {
        gbuffer
            .shape_inputs(pass)
            .params(FitParams {
                light: key_light(view),
                fade_distance: outline.fade_distance.unwrap_or(1e20),
                thin_by_light: outline.thin_by_light,
                thin_by_curvature: outline.thin_by_curvature,
                pad: 0.0,
            })
            .define("WIDENED_HULLS", widens_hulls(view))
            .define("THINNING", outline.thins())
            .with_some(gbuffer.ink_mask.as_ref().filter(|_| ink.masks), |pass, image| {
                pass.define("INK_MASK_IMAGE", true).sample("ink_mask", image)
            })
    })
}

/// The outlines of blended surfaces, from how much of each pixel they cover.
pub fn blended_edges<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, coverage: &Image) -> Edges {
    let cracks = find_cracks(graph, view, "outline/detect_blended_edges.frag", None, |pass| {
        pass.data("view", view.uniforms).sample("coverage", coverage)
    });
    fit_edges(graph, view, cracks, None, |pass| pass)
}

/// The first key light, as [`FitParams`] has it. Zero without one.
pub fn key_light(view: Viewport) -> Vec4 {
    view.lights.first_key().map_or(Vec4::ZERO, |key| {
        match key.flags & LightFlags::SUN.bits() != 0 {
            true => (-key.direction).extend(0.0),
            false => key.position.extend(1.0),
        }
    })
}

pub fn find_cracks<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    shader: &'static str,
    classes: Option<&TileClasses>,
    inputs: impl for<'g> FnOnce(Pass<'g, 'a>) -> Pass<'g, 'a>,
) -> Image {
    let mut cracks = graph.cleared_image("cracks", Format::R32Uint, view.region.size, Vec4::ZERO);
    let pass = graph.fullscreen("edges", shader).with(inputs).target(&mut cracks, Blend::Replace);
    match classes {
        Some(classes) => classes.draw(pass, TileClass::Edges),
        None => pass.draw(),
    }
    cracks
}

/// Cracks are few and scattered, so they are listed first. A pass over pixels would idle most lanes.
fn fit_edges<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    cracks: Image,
    classes: Option<TileClasses>,
    inputs: impl for<'g> FnOnce(Pass<'g, 'a>) -> Pass<'g, 'a>,
) -> Edges {
    let (size, pixels) = (view.region.size, view.region.size.element_product());
    let count = size.map(|side| side.div_ceil(EDGE_TILE_SIZE)).element_product();
    let words = count * (1 + u32::from(widens_hulls(view)));
    let mut marks = graph.zeroed_buffer("trace", "edge tiles", WORD_BYTES * u64::from(words));
    let mut length = graph.zeroed_buffer("trace", "crack count", WORD_BYTES);
    let mut list = graph.buffer("crack list", WORD_BYTES * u64::from(pixels));
    graph
        .compute("trace", "outline/list_cracks.comp")
        .define("WIDENED_HULLS", widens_hulls(view))
        .data("view", view.uniforms)
        .sample("cracks", &cracks)
        .write("edge_tiles", &mut marks)
        .write("crack_count", &mut length)
        .write("crack_list", &mut list)
        .dispatch(UVec3::new(
            size.x.div_ceil(CRACK_BLOCK_WIDTH),
            size.y.div_ceil(CRACK_BLOCK_HEIGHT),
            1,
        ));
    let mut seeds = graph.zeroed_image("trace", "seeds", Format::R32Uint, size);
    graph
        .compute("trace", "outline/fit_edges.comp")
        .with(inputs)
        .data("view", view.uniforms)
        .sample("cracks", &cracks)
        .read("crack_count", &length)
        .read("crack_list", &list)
        .store("seeds", &mut seeds)
        .dispatch(UVec3::new(pixels.div_ceil(PIXELS_PER_INVOCATION), 1, 1));
    Edges { cracks, seeds, tiles: marks, tile_count: count, classes }
}

/// The real-time anti-aliasing of silhouettes and creases. Bands and ink smooth themselves.
pub fn smooth<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, edges: &Edges, light: &mut Image) {
    let Some(classes) = &edges.classes else {
        *light = smoothed(graph, view, edges, light);
        return;
    };
    // A pass cannot read its own target's neighbours, so the edges' tiles go to another image and back.
    let mut tiles = graph.image("smoothed", light.desc.format, light.desc.size);
    let pass = smoothing_pass(graph, view, edges, light).target(&mut tiles, Blend::Replace);
    classes.draw(pass, TileClass::Edges);
    let pass = graph.fullscreen("smooth", "tiles/write_back.frag").sample("source", &tiles);
    classes.draw(pass.target(light, Blend::Replace), TileClass::Edges);
}

/// As [`smooth`], into a new image.
pub fn smoothed<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    edges: &Edges,
    source: &Image,
) -> Image {
    let mut image = graph.image("smoothed", source.desc.format, source.desc.size);
    smoothing_pass(graph, view, edges, source).overwrite(&mut image).draw();
    image
}

fn smoothing_pass<'g, 'a>(
    graph: &'g mut Graph<'a>,
    view: Viewport<'a>,
    edges: &Edges,
    source: &Image,
) -> Pass<'g, 'a> {
    graph
        .fullscreen("smooth", "outline/antialias.frag")
        .data("view", view.uniforms)
        .sample("seeds", &edges.seeds)
        .sample("source", source)
}
