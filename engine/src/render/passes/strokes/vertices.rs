//! Turns chains into smooth vertices, and those into the points of a brush.

use glam::{Vec2, Vec4};

use super::StrokeInputs;
use super::chains::{Chains, Counts};
use super::layouts::{CrackSample, StrokePoint, StrokeVertex};
use crate::graph::{Buffer, Graph, Pass};
use crate::render::passes::Viewport;
use crate::render::passes::outline::edges::key_light;
use crate::render::passes::outline::ink_color::{ink_color_inputs, ink_opacity};
use crate::shader::shared_struct;

/// Only one vertex in so many becomes a point, since thinner quads would waste most of the fragments that they shade.
const POINT_SPACING: i32 = 3;

shared_struct! {
    struct SampleParams {
        /// The widest line, in pixels of the reference height.
        widest: f32,
        opacity: f32,
        point_spacing: i32,
    }

    struct BrushParams {
        /// The key light's place, or with w = 0 the way towards it.
        light: Vec4,
        pass: u32,
        progress: f32,
        pad: Vec2,
    }
}

/// The smoothed vertices of every chain.
#[derive(Clone)]
pub struct Strokes {
    pub(super) counts: Counts,
    vertices: Buffer,
    /// The arc length up to each vertex, if anything needs it.
    arcs: Option<Buffer>,
}

/// Starts a pass that looks up brushes.
pub(super) fn brush_inputs<'g, 'a>(view: Viewport<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
    pass.data("view", view.uniforms)
        .data("materials", view.frame.buffers.materials)
        .data("brushes", view.frame.buffers.brushes)
}

impl Strokes {
    /// With a lit matte among the inputs, the chains are those around shade.
    pub(super) fn new<'a>(
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        chains: Chains,
        StrokeInputs { gbuffer, edges, ink_light, lit }: StrokeInputs,
    ) -> Self {
        let (features, counts) = (&view.frame.features, chains.counts);
        // Dots and short dashes need a point at every vertex.
        let point_spacing = if features.strokes.dashes { 1 } else { POINT_SPACING };
        let mut samples = counts.table::<CrackSample>(graph, "crack samples");
        counts.dispatch(
            brush_inputs(view, graph.compute("strokes", "strokes/vertices/sample_cracks.comp"))
                .with(|pass| ink_color_inputs(view, pass, gbuffer, ink_light))
                .params(SampleParams {
                    widest: features.ink.widest,
                    opacity: ink_opacity(view),
                    point_spacing,
                })
                .define("PHASE", features.strokes.phase)
                .with_some(gbuffer.rest.as_ref(), |pass, image| {
                    pass.define("SURFACE_NOISE", true).sample("rest_image", image)
                })
                .with_some(gbuffer.object.as_ref(), |pass, image| {
                    pass.define("OBJECT_IMAGE", true).sample("object_image", image)
                })
                .with_some(lit, |pass, lit| {
                    pass.define("SHADE_LINES", true).sample("lit_image", lit)
                })
                .sample("cracks", &chains.cracks)
                .sample("seeds", &edges.seeds)
                .read("crack_list", &chains.list)
                .read("links", &chains.links)
                .read("chain_starts", &chains.starts)
                .write("new_samples", &mut samples),
        );
        let mut turns = counts.table::<Vec4>(graph, "turns");
        counts.dispatch(
            graph
                .compute("strokes", "strokes/vertices/find_corners.comp")
                .data("view", view.uniforms)
                .read("samples", &samples)
                .write("new_turns", &mut turns),
        );
        let mut vertices = counts.table::<StrokeVertex>(graph, "stroke vertices");
        counts.dispatch(
            brush_inputs(view, graph.compute("strokes", "strokes/vertices/smooth_chains.comp"))
                .define("SURFACE_NOISE", gbuffer.rest.is_some())
                .define("PHASE", features.strokes.phase)
                .define("SHADE_LINES", lit.is_some())
                .read("samples", &samples)
                .sample("seeds", &edges.seeds)
                .read("turns", &turns)
                .write("new_vertices", &mut vertices),
        );
        let arcs = (features.strokes.phase || view.frame.draws_on()).then(|| {
            let mut lengths = counts.table::<[u32; 4]>(graph, "vertex lengths");
            counts.dispatch(
                graph
                    .compute("strokes", "strokes/vertices/measure_arcs.comp")
                    .read("vertices", &vertices)
                    .write("lengths", &mut lengths),
            );
            counts.scan(graph, &lengths)
        });
        Self { counts, vertices, arcs }
    }

    /// A [`StrokePoint`] for each vertex in one pass of the brushes, and then one that ends the list.
    pub(super) fn points<'a>(
        &self,
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        pass: u32,
    ) -> Buffer {
        let (frame, light) = (view.frame, key_light(view));
        let mut points = self.counts.table::<StrokePoint>(graph, "stroke points");
        let progress = frame.settings.outline.progress;
        self.counts.dispatch(
            brush_inputs(view, graph.compute("strokes", "strokes/vertices/apply_brush.comp"))
                .params(BrushParams { light, pass, progress, pad: Vec2::ZERO })
                .define("PHASE", frame.features.strokes.phase)
                .define("DRAWS_ON", frame.draws_on())
                .read("vertices", &self.vertices)
                .with_some(self.arcs.as_ref(), |pass, arcs| pass.read("arcs", arcs))
                .write("new_points", &mut points),
        );
        points
    }
}
