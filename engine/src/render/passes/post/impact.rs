//! The impact frame, and then the speed lines.

use glam::{Vec2, Vec3, Vec4};

use super::filter;
use crate::graph::{Graph, Image};
use crate::render::passes::Viewport;
use crate::shader::shared_struct;

shared_struct! {
    struct ImpactParams {
        line_color: Vec4,
        light: Vec3,
        threshold: f32,
        dark: Vec3,
        count: f32,
        center: Vec2,
        direction: Vec2,
        clear: f32,
        width: f32,
        seed: u32,
        pad: f32,
    }
}

pub fn impact<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, light: &mut Image) {
    let (frame, lines) = (&view.frame.settings.impact_frame, &view.frame.settings.speed_lines);
    if !frame.enabled && !lines.enabled {
        return;
    }
    filter(graph, ["impact", "post/impact.frag"], light, |pass| {
        pass.define("IMPACT_FRAME", frame.enabled)
            .define("SPEED_LINES", lines.enabled)
            .define("PARALLEL", lines.angle.is_some())
            .params(ImpactParams {
                line_color: lines.color.linear(),
                light: frame.light.linear_rgb(),
                threshold: frame.threshold,
                dark: frame.dark.linear_rgb(),
                count: lines.count as f32,
                center: lines.center,
                direction: Vec2::from_angle(-lines.angle.unwrap_or(0.0).to_radians()),
                clear: lines.clear,
                width: lines.width,
                seed: (view.frame.scene.film_time() * f64::from(lines.rate) + 1e-6) as u32,
                pad: 0.0,
            })
    });
}
