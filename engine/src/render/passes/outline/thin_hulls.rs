//! Hulls that the G-buffer holds wider than they are. `hulls/thin_hulls.glsl` explains them.

use super::edges::{Edges, LineKind, smoothed};
use super::ink_color::softness;
use crate::gpu::Blend;
use crate::graph::{Graph, Image};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::geometry::hull_coverage::HullCoverage;
use crate::render::passes::{FILTERED, Viewport};
use crate::render::shader_constants::HULL_LINE_REACH;
use crate::render::shot::Antialiasing;
use crate::shader::shared_struct;

/// From this many samples on, they place a thin hull better than a fitted edge does.
const ENOUGH_SAMPLES: u32 = 8;

shared_struct! {
    /// `outline/ink_tiles.vert` reads all three.
    struct HullParams {
        reach: i32,
        radius: f32,
        softness: f32,
    }
}

/// Whether the scene has hulls, and the view widens the thin ones.
pub fn widens_hulls(view: Viewport) -> bool {
    view.frame.features.hulls
        && view.frame.settings.outline.enabled
        && match view.target.antialiasing {
            Antialiasing::Off => false,
            Antialiasing::Fast => true,
            Antialiasing::Samples(count) => (2..ENOUGH_SAMPLES).contains(&count),
        }
}

/// Anti-aliases the edges, if the view does, and gives the widened hulls their true widths.
pub fn smooth_with_hulls<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    edges: &Edges,
    lit: &Image,
) -> Image {
    let mut faded = graph.image("smoothed", lit.desc.format, lit.desc.size);
    // The lines' pass reads `faded`, and so needs another image to draw over. Smoothing makes one.
    let mut second =
        (!view.smooth).then(|| graph.image("smoothed", lit.desc.format, lit.desc.size));
    gbuffer
        .shape_inputs(view.inputs(graph.fullscreen("smooth", "hulls/fade_hulls.frag")))
        .sample("source", lit)
        .overwrite(&mut faded)
        .with_some(second.as_mut(), |pass, image| {
            pass.define("SECOND_TARGET", true).overwrite(image)
        })
        .draw();
    let mut image = second.unwrap_or_else(|| smoothed(graph, view, edges, &faded));
    let rects = edges.rects(graph, view, LineKind::ThinHull, HULL_LINE_REACH as i32);
    gbuffer
        .shape_inputs(view.inputs(graph.pass("smooth")))
        .shaders(&["outline/ink_tiles.vert", "hulls/hull_lines.frag"])
        .params(HullParams { softness: softness(view), ..Default::default() })
        .read_in_vertex("ink_rects", &rects)
        .sample("seeds", &edges.seeds)
        .sample("source", lit)
        .sample_with("faded", &faded, FILTERED)
        .target(&mut image, Blend::Replace)
        .draw_indirect(&rects, 0);
    image
}

/// Mixes in the picture that the hulls' own samples give, which errs in other places than the fitted lines do.
pub fn add_hull_samples<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    (gbuffer, coverage): (&GBuffer, &HullCoverage),
    [lit, smoothed]: [&Image; 2],
) -> Image {
    let mut image = graph.image("smoothed", smoothed.desc.format, smoothed.desc.size);
    graph
        .fullscreen("smooth", "hulls/resolve_samples.frag")
        .with(|pass| coverage.inputs(gbuffer.shape_inputs(view.inputs(pass))))
        .sample("source", lit)
        .sample("smoothed", smoothed)
        .overwrite(&mut image)
        .draw();
    image
}
