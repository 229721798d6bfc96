use crate::gpu::Format;
use crate::graph::{Graph, Image};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::{LIGHT_FORMAT, Viewport};
use crate::scene::Settings;
use crate::shader::shared_struct;

/// The furthest that it looks, as a share of the picture's height.
const FURTHEST: f32 = 0.08;
const BLUR_PIXELS: f32 = 8.0;

shared_struct! {
    struct OcclusionParams {
        radius: f32,
        most_pixels: f32,
        strength: f32,
    }
}

/// How far the occlusion passes read from a pixel, in pixels.
pub fn occlusion_reach(settings: &Settings, height: u32) -> f32 {
    if settings.occlusion > 0.0 { FURTHEST * height as f32 + BLUR_PIXELS } else { 0.0 }
}

/// How much soft light reaches each pbr pixel, at half size.
pub fn occlusion<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
) -> Option<Image> {
    let (frame, size) = (view.frame, view.region.size.map(|side| side.div_ceil(2)));
    let (strength, radius) = (frame.settings.occlusion, frame.settings.occlusion_radius);
    if strength == 0.0 || !frame.features.pbr {
        return None;
    }
    let mut noisy = graph.image("noisy occlusion", LIGHT_FORMAT, size);
    graph
        .fullscreen("occlusion", "lighting/occlusion.frag")
        .data("view", view.uniforms)
        .with(|pass| gbuffer.shape_inputs(pass))
        .params(OcclusionParams {
            radius,
            most_pixels: FURTHEST * view.camera.size.y as f32,
            strength,
        })
        .overwrite(&mut noisy)
        .draw();
    let mut open = graph.image("occlusion", Format::Rgba8, size);
    graph
        .fullscreen("occlusion", "lighting/occlusion_blur.frag")
        .sample("source", &noisy)
        .overwrite(&mut open)
        .draw();
    Some(open)
}
