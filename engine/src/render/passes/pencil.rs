use glam::Vec2;

use super::{FILTERED, FrameView, TILED};
use crate::asset::REFERENCE_HEIGHT;
use crate::gpu::Blend;
use crate::graph::{Graph, Image};
use crate::scene::Outline;
use crate::shader::shared_struct;

shared_struct! {
    struct PencilParams {
        strokes: u32,
        /// Counts the times that they have been drawn anew.
        drawing: u32,
        /// In pixels.
        spread: f32,
        pressure: f32,
        grain: f32,
        paper_mean: f32,
        pad: Vec2,
    }
}

/// How far a stroke strays, in pixels of a picture `height` high.
pub fn pencil_reach(outline: &Outline, height: u32) -> f32 {
    let spread = if outline.pencil.strokes > 0 { outline.pencil.spread } else { 0.0 };
    spread * height as f32 / REFERENCE_HEIGHT
}

/// Lays the ink's `lines` over the lit image several times, each time a little astray.
pub fn pencil<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, lines: &Image, lit: &mut Image) {
    let (frame, outline) = (view.frame, &view.frame.settings.outline);
    let (Some(paper), Some([first, end])) = (outline.grain_image(), view.toon_rect()) else {
        return;
    };
    let (pencil, height) = (&outline.pencil, frame.camera.size.y);
    let spread = pencil_reach(outline, height);
    let margin = (spread + frame.features.ink.radius(height)).ceil() as u32 + 2;
    // A frame that falls on a change must not come just short of it.
    let drawing = (frame.meshes.scene.time * f64::from(pencil.rate) + 1e-6) as u32;
    graph
        .fullscreen("pencil", "pencil.frag")
        .params(PencilParams {
            strokes: pencil.strokes,
            drawing,
            spread,
            pressure: pencil.pressure,
            grain: pencil.grain,
            paper_mean: paper.mean_luminance(),
            pad: Vec2::ZERO,
        })
        .data("view", view.uniforms)
        .sample_with("lines", lines, FILTERED)
        .with(|pass| frame.pictures.input(pass, "paper", &paper, TILED))
        .target(lit, Blend::Over)
        .within(first.map(|side| side.saturating_sub(margin)), (end + margin).min(view.region.size))
        .draw();
}
