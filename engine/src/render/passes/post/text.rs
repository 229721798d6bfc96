use glam::{UVec2, Vec4};

use crate::gpu::{Binding, Blend, Sampling};
use crate::graph::{Graph, Image, Variant};
use crate::render::passes::Viewport;
use crate::render::shader_constants::DRAW_SET;
use crate::shader::NameId;
use crate::shader::shared_struct;

const LABEL: NameId = NameId::of("label");

shared_struct! {
    struct TextParams {
        color: Vec4,
        outline_color: Vec4,
        corner: UVec2,
        pad: UVec2,
    }
}

/// Draws each text over the picture, one texel to a pixel.
pub fn text<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, lit: &mut Image) {
    let labels = &view.frame.labels;
    if labels.is_empty() {
        return;
    }
    graph
        .fullscreen("text", "post/text.frag")
        .params(TextParams::default())
        .target(lit, Blend::Over)
        .record(move |recorder| {
            recorder.use_variant(&Variant::default())?;
            for (label, image) in labels.iter().filter_map(|label| Some((label, label.image?))) {
                recorder.bind_set(DRAW_SET, &[(LABEL, Binding::Image(image, Sampling::Texels))])?;
                recorder.set_params(TextParams {
                    color: label.color,
                    outline_color: label.outline_color,
                    corner: label.corner,
                    pad: UVec2::ZERO,
                });
                recorder.frame.set_scissor(label.corner, label.size);
                recorder.frame.draw(3);
            }
            Ok(())
        });
}
