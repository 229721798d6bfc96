//! The passes that only an offscreen layer has. Its others are those of any view.

use glam::{UVec2, Vec4};

use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image, Pass, Variant};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::outline::InkedImage;
use crate::render::passes::{LIGHT_FORMAT, Viewport};
use crate::render::view::transparency::{LayerKind, OffscreenLayer};
use crate::shader::shared_struct;

shared_struct! {
    struct RegionParams {
        /// The opacity and the depth of the pixels that show none of the region's solid surfaces.
        opacity: f32,
        depth: f32,
        /// Half the widest line, in pixels.
        line_radius: f32,
    }
}

/// Adds the picture's opaque surfaces to a layer as clear occluders. They hide what is behind them,
/// and the layer gets lines where it meets them.
pub fn add_occluders<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    opaque: &GBuffer,
    [first, end]: [UVec2; 2],
    gbuffer: &mut GBuffer,
    lit: &mut Image,
) {
    opaque
        .shape_inputs(view.inputs(graph.fullscreen("occluders", "transparency/occluders.frag")))
        .target(&mut gbuffer.geometry, Blend::Replace)
        .target(lit, Blend::Replace)
        .depth_target(&mut gbuffer.depth)
        .within(first, end)
        .draw();
    gbuffer.classify(graph, view);
}

/// A finished layer, as one blended surface.
pub struct ResolvedLayer {
    color: Image,
    depth: Image,
    rect: [UVec2; 2],
}

impl ResolvedLayer {
    /// Applies each pixel's opacity to the light, and gives each pixel a depth.
    pub fn new<'a>(
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        layer: &'a OffscreenLayer,
        gbuffer: &GBuffer,
        InkedImage { light, lines }: &InkedImage,
    ) -> Self {
        let (camera, size) = (&view.view.camera, view.region.size);
        let mut color = graph.cleared_image("layer color", LIGHT_FORMAT, size, Vec4::ZERO);
        let mut depth = graph.image("layer depth", Format::R32Float, size);
        let line_radius = view.frame.features.ink.radius(camera.size.y);
        gbuffer
            .shape_inputs(
                view.inputs(graph.fullscreen("resolve", "transparency/resolve_layer.frag")),
            )
            .define("INK_ONLY", layer.kind == LayerKind::Ink)
            .params(RegionParams::default())
            .with_some(lines.as_ref(), |pass, lines| lines.inputs(pass))
            .sample("source", light)
            .target(&mut color, Blend::Replace)
            .target(&mut depth, Blend::Replace)
            .record(move |recorder| {
                recorder.use_variant(&Variant::default())?;
                for &(bounds, opacity) in &layer.regions {
                    let [first, end] = view.inked_rect(bounds);
                    let depth = camera.depth_at(camera.view_space(bounds.center().into()).z);
                    recorder.frame.set_scissor(first, end.saturating_sub(first));
                    recorder.set_params(RegionParams { opacity, depth, line_radius });
                    recorder.frame.draw(3);
                }
                Ok(())
            });
        Self { color, depth, rect: view.inked_rect(layer.bounds) }
    }

    /// Ends a pass that peels or blends it.
    pub fn draw<'a>(&self, pass: Pass<'_, 'a>, view: Viewport<'a>) {
        pass.shaders(&["fullscreen.vert", "transparency/layer.frag"])
            .data("view", view.uniforms)
            .sample("layer_color", &self.color)
            .sample("layer_depth", &self.depth)
            .within(self.rect[0], self.rect[1])
            .draw();
    }
}
