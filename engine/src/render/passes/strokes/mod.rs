//! Lines as strokes: the edge passes' cracks are chained, smoothed, and drawn with brushes.

mod chains;
pub mod export;
pub mod layouts;
mod ribbons;
mod scan;
mod vertices;

use self::chains::Chains;
pub use self::vertices::Strokes;
use super::Viewport;
use super::geometry::gbuffer::GBuffer;
use super::outline::edges::{Edges, find_cracks};
use crate::graph::{Graph, Image};

/// The images that a view's strokes are made from.
#[derive(Clone, Copy)]
pub struct StrokeInputs<'b> {
    pub gbuffer: &'b GBuffer,
    pub edges: &'b Edges,
    /// The light beside the lines, if it changes any line's colour.
    pub ink_light: Option<&'b Image>,
    /// The lit matte, for the lines around shade.
    pub lit: Option<&'b Image>,
}

/// A view's strokes in the order of drawing: any around its shade, and then those along its edges.
pub fn strokes<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    inputs: StrokeInputs,
) -> Vec<Strokes> {
    let StrokeInputs { gbuffer, edges, lit, .. } = inputs;
    let around_shade = lit.filter(|_| view.frame.features.strokes.shade_lines).map(|lit| {
        let cracks = find_cracks(graph, view, "strokes/detect_shade_edges.frag", None, |pass| {
            gbuffer
                .shape_inputs(view.inputs(pass))
                .sample("lit_image", lit)
                .sample("cracks", &edges.cracks)
        });
        let chains = Chains::new(graph, view, gbuffer, &cracks);
        Strokes::new(graph, view, chains, inputs)
    });
    let chains = Chains::new(graph, view, gbuffer, &edges.cracks);
    let along_edges = Strokes::new(graph, view, chains, StrokeInputs { lit: None, ..inputs });
    around_shade.into_iter().chain([along_edges]).collect()
}
