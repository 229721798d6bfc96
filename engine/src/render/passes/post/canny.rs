use glam::Vec4;

use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image};
use crate::render::passes::Viewport;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::scene::EdgeSource;
use crate::shader::shared_struct;

shared_struct! {
    struct CannyParams {
        /// Premultiplied.
        color: Vec4,
        low: f32,
        high: f32,
        pad: glam::Vec2,
    }
}

/// Blurs the source, keeps the ridges of its gradient, and draws those that join a strong one.
/// `post/canny/canny.glsl` says how they are joined.
pub fn canny<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, gbuffer: &GBuffer, lit: &mut Image) {
    let (canny, size) = (&view.frame.settings.canny, lit.desc.size);
    if !canny.enabled {
        return;
    }
    let color = canny.color.linear();
    let params = CannyParams {
        color: color.with_w(1.0) * color.w,
        low: canny.low.min(canny.high),
        high: canny.high,
        ..Default::default()
    };
    let [mut signal, mut slopes, mut labels] = [
        ("canny signal", Format::R32Uint),
        ("canny slopes", Format::Rg32Uint),
        ("canny labels", Format::R32Uint),
    ]
    .map(|(name, format)| graph.image(name, format, size));
    let is_depth = canny.source == EdgeSource::Depth;
    graph
        .fullscreen("canny", "post/canny/signal.frag")
        .define("DEPTH", is_depth)
        .data("view", view.uniforms)
        .sample("source", if is_depth { &gbuffer.depth } else { lit })
        .overwrite(&mut signal)
        .draw();
    graph
        .fullscreen("canny", "post/canny/slopes.frag")
        .sample("signal", &signal)
        .overwrite(&mut slopes)
        .draw();
    graph
        .compute("canny", "post/canny/ridges.comp")
        .params(params)
        .sample("slopes", &slopes)
        .store("labels", &mut labels)
        .dispatch(size.extend(1));
    for step in ["JOIN", "SETTLE"] {
        graph
            .compute("canny", "post/canny/link.comp")
            .define(step, true)
            .store("labels", &mut labels)
            .dispatch(size.extend(1));
    }
    graph
        .fullscreen("canny", "post/canny/lines.frag")
        .params(params)
        .define("WIDE", canny.width > 1)
        .sample("labels", &labels)
        .sample("slopes", &slopes)
        .target(lit, Blend::Over)
        .draw();
}
