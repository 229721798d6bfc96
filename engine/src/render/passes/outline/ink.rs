use glam::Vec4;

use super::edges::{Edges, LineKind};
use super::ink_color::{ink_color_inputs, ink_opacity, softness};
use super::lines::Lines;
use crate::gpu::{Blend, Format};
use crate::graph::{Buffer, Graph, Image, Pass};
use crate::render::material::layout::LineStyle;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::lighting::light_bins::Bins;
use crate::render::passes::strokes::{StrokeInputs, Strokes, strokes};
use crate::render::passes::{LIGHT_FORMAT, LightInputs, SharedInputs, Viewport};
use crate::shader::shared_struct;

shared_struct! {
    struct InkParams {
        line_style: LineStyle,
        reach: i32,
        /// The radius of the widest line, in pixels.
        radius: f32,
        /// The width of a line's border, in pixels.
        softness: f32,
        opacity: f32,
    }
}

/// The ink's passes, which draw only near an inked edge.
pub struct Ink<'a, 'b> {
    view: Viewport<'a>,
    gbuffer: &'b GBuffer,
    edges: &'b Edges,
    params: InkParams,
    /// The lit matte, for the lines around shade.
    lit: Option<&'b Image>,
    /// Strokes to draw in place of those of these edges.
    strokes: Option<&'b [Strokes]>,
}

impl<'a, 'b> Ink<'a, 'b> {
    /// Prepares the passes. None if nothing in view is inked.
    pub fn new(view: Viewport<'a>, gbuffer: &'b GBuffer, edges: &'b Edges) -> Option<Self> {
        let ink = &view.frame.features.ink;
        view.toon_rect().filter(|_| view.has_ink())?;
        let softness = softness(view);
        let radius = ink.radius(view.camera.size.y);
        let reach = (radius.max(0.5) + 0.51).ceil() as i32;
        let opacity = ink_opacity(view);
        let params = InkParams { line_style: ink.line_style, reach, radius, softness, opacity };
        Some(Self { view, gbuffer, edges, params, lit: None, strokes: None })
    }

    /// Adds what only a view's opaque surfaces have: lines around their shade, and strokes that the samples share.
    pub fn with_strokes_of(self, shared: &'b SharedInputs, lit: Option<&'b Image>) -> Self {
        let strokes = shared.strokes.as_deref().filter(|_| self.view.target.reflector.is_none());
        Self { lit, strokes, ..self }
    }

    fn pass<'g>(
        &self,
        graph: &'g mut Graph<'a>,
        shader: &'static str,
        rects: &Buffer,
    ) -> Pass<'g, 'a> {
        graph
            .pass("ink")
            .shaders(&["outline/ink_tiles.vert", shader])
            .params(self.params)
            .data("view", self.view.uniforms)
            .data("materials", self.view.frame.buffers.materials)
            .read_in_vertex("ink_rects", rects)
    }

    /// The light on the surfaces beside each line, if it changes any line's colour.
    fn light(&self, graph: &mut Graph<'a>, lights: &LightInputs, bins: &Bins) -> Option<Image> {
        if !self.view.frame.features.ink.lighting {
            return None;
        }
        let (rects, size) =
            (self.edges.rects(graph, self.view, LineKind::Ink, 1), self.view.region.size);
        let mut light = graph.cleared_image("ink light", LIGHT_FORMAT, size, Vec4::ONE);
        self.pass(graph, "outline/ink_light.frag", &rects)
            .with(|pass| bins.inputs(lights.inputs(self.view, self.gbuffer.inputs(pass))))
            .target(&mut light, Blend::Replace)
            .draw_indirect(&rects, 0);
        Some(light)
    }

    /// Chains the edges into strokes.
    pub fn to_strokes(
        &self,
        graph: &mut Graph<'a>,
        lights: &LightInputs,
        bins: &Bins,
    ) -> Vec<Strokes> {
        let (&Self { view, gbuffer, edges, lit, .. }, light) =
            (self, self.light(graph, lights, bins));
        strokes(graph, view, StrokeInputs { gbuffer, edges, ink_light: light.as_ref(), lit })
    }

    /// Draws the lines over the lit image.
    pub fn draw(
        &self,
        graph: &mut Graph<'a>,
        lights: &LightInputs,
        bins: &Bins,
        lit: &mut Image,
        mut record: Option<&mut Lines>,
    ) {
        if !self.view.frame.has_strokes() {
            let light = self.light(graph, lights, bins);
            return self.draw_plain(graph, light.as_ref(), lit, record);
        }
        let all = self.strokes.map_or_else(|| self.to_strokes(graph, lights, bins), Vec::from);
        for strokes in all {
            strokes.draw(graph, self.view, self.gbuffer, lit, record.as_deref_mut());
        }
    }

    /// Searching rows and then columns makes the cost grow with the width, and not with its square.
    fn draw_plain(
        &self,
        graph: &mut Graph<'a>,
        light: Option<&Image>,
        lit: &mut Image,
        record: Option<&mut Lines>,
    ) {
        let Self { view, gbuffer, edges, params, .. } = *self;
        let (ink, outline) = (&view.frame.features.ink, &view.frame.settings.outline);
        let rects = edges.rects(graph, view, LineKind::Ink, params.reach);
        let mixed_widths = ink.mixed_widths || outline.thins();
        let mut columns =
            graph.cleared_image("ink columns", Format::Rg32Uint, view.region.size, Vec4::ZERO);
        self.pass(graph, "outline/ink_rows.frag", &rects)
            .define("MIXED_WIDTHS", mixed_widths)
            .sample("seeds", &edges.seeds)
            .target(&mut columns, Blend::Replace)
            .draw_indirect(&rects, 0);
        self.pass(graph, "outline/ink.frag", &rects)
            .with(|pass| ink_color_inputs(view, pass, gbuffer, light))
            .define("FADED", outline.strength_by_light > 0.0)
            .define("MIXED_WIDTHS", mixed_widths)
            .define("MIXED_STYLES", ink.mixed)
            .sample("seeds", &edges.seeds)
            .sample("columns", &columns)
            .target(lit, Blend::Over)
            .with_some(record, |pass, record| record.targets(pass))
            .draw_indirect(&rects, 0);
    }
}
