use glam::Vec2;

use super::lines::Lines;
use crate::gpu::Blend;
use crate::graph::{Graph, Image};
use crate::render::passes::{FILTERED, TILED, Viewport};
use crate::shader::shared_struct;

shared_struct! {
    struct PencilParams {
        strokes: u32,
        /// Counts the times that they have been drawn anew.
        drawing: u32,
        /// How far a stroke may stray from its line, in pixels.
        spread: f32,
        pressure: f32,
        grain: f32,
        paper_mean: f32,
        pad: Vec2,
    }
}

/// Lays the ink's `lines` over the lit image several times, each time a little astray.
pub fn pencil<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    lines: &Image,
    lit: &mut Image,
    record: Option<&mut Lines>,
) {
    let (frame, outline) = (view.frame, &view.frame.settings.outline);
    let Some(paper) = outline.grain_image() else { return };
    let [first, end] = view.inked_rect(view.draws.toon_bounds);
    let height = view.camera.size.y;
    // A frame that falls on a change must not come just short of it.
    let drawing = (frame.scene.time * f64::from(outline.pencil_rate) + 1e-6) as u32;
    graph
        .fullscreen("pencil", "outline/pencil.frag")
        .params(PencilParams {
            strokes: outline.pencil,
            drawing,
            spread: outline.pencil_reach(height),
            pressure: outline.pencil_pressure,
            grain: outline.pencil_grain,
            paper_mean: paper.mean_luminance(),
            pad: Vec2::ZERO,
        })
        .data("view", view.uniforms)
        .sample_with("lines", lines, FILTERED)
        .with(|pass| frame.other_textures.input(pass, "paper", &paper, TILED))
        .target(lit, Blend::Over)
        .with_some(record, |pass, record| record.color_target(pass))
        .within(first, end)
        .draw();
}
