use glam::Vec4;

use super::light_bins::Bins;
use super::occlusion::occlusion;
use crate::gpu::{Blend, DepthTest};
use crate::graph::{Graph, Image};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::geometry::tile_classes::{TileClass, skips_shadows};
use crate::render::passes::raytrace::bands::in_bands;
use crate::render::passes::{FILTERED, LIGHT_FORMAT, LightInputs, Viewport};
use crate::render::view::transparency::LayerKind;

/// Ordinary lights on the G-buffer's surfaces, over the background. An offscreen layer has none.
pub fn lighting<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    lights: &LightInputs,
    bins: &Bins,
    layer: Option<LayerKind>,
) -> Image {
    let background = if layer.is_some() { Vec4::ZERO } else { view.background() };
    let open = occlusion(graph, view, gbuffer);
    let mut lit = graph.cleared_image("light", LIGHT_FORMAT, view.region.size, background);
    let unshadowed = skips_shadows(view).then_some(TileClass::Unshadowed);
    in_bands(graph, view.region.size, view.raster_shadow_rays(), |graph, [first, end]| {
        for class in [TileClass::Toon, TileClass::Shadowed].into_iter().chain(unshadowed) {
            let pass = graph
                .fullscreen("lighting", "lighting/deferred.frag")
                .with(|pass| bins.inputs(lights.inputs(view, gbuffer.inputs(view.relay(pass)))))
                .define("ONLY_HULLS", layer == Some(LayerKind::Ink))
                .define("EMISSION", view.frame.features.emission)
                .with_some(open.as_ref(), |pass, image| {
                    pass.define("OCCLUSION", true).sample_with("occlusion", image, FILTERED)
                })
                .depth_test(&gbuffer.depth, DepthTest::Behind)
                .target(&mut lit, Blend::Replace)
                .define("WITHOUT_TOON", class != TileClass::Toon && view.frame.features.pbr)
                .define("WITHOUT_SHADOWS", class == TileClass::Unshadowed)
                .within(first, end);
            gbuffer.tile_classes().draw(pass, class);
        }
    });
    lit
}
