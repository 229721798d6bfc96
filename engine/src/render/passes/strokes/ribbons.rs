//! Draws strokes.

use glam::Vec2;

use super::vertices::{Strokes, brush_inputs};
use crate::asset::REFERENCE_HEIGHT;
use crate::gpu::Blend;
use crate::graph::{Graph, Image};
use crate::render::passes::CELL_BYTES;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::outline::ink_color::softness;
use crate::render::passes::outline::lines::Lines;
use crate::render::passes::{TILED, Viewport};
use crate::shader::shared_struct;

shared_struct! {
    struct RibbonParams {
        texture_size: Vec2,
        /// The draw takes the strokes whose brush has this texture.
        texture: u32,
        pass: u32,
        softness: f32,
        paper_mean: f32,
        /// The paper's texels in a pixel.
        paper_scale: f32,
        pad: f32,
    }
}

impl Strokes {
    /// Draws the strokes over the lit image: once for each pass of the brushes, and each texture among them.
    pub fn draw<'a>(
        &self,
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        gbuffer: &GBuffer,
        lit: &mut Image,
        mut record: Option<&mut Lines>,
    ) {
        let (frame, textures) = (view.frame, view.frame.other_textures);
        let paper = frame.settings.outline.grain_image().filter(|_| frame.features.strokes.grain);
        let params = RibbonParams {
            softness: softness(view),
            paper_mean: paper.as_ref().map_or(0.0, |paper| paper.mean_luminance()),
            paper_scale: REFERENCE_HEIGHT / view.camera.size.y as f32,
            ..Default::default()
        };
        for pass in 0..frame.features.strokes.passes {
            let points = self.points(graph, view, pass);
            for (texture, image) in (0..).zip(frame.brushes.textures()) {
                let texture_size = image.map_or(Vec2::ONE, |image| image.size.as_vec2());
                gbuffer
                    .shape_inputs(brush_inputs(view, graph.pass("ribbons")))
                    .shaders(&["strokes/ribbon.vert", "strokes/ribbon.frag"])
                    .params(RibbonParams { texture_size, texture, pass, ..params })
                    .define("ALIASED", params.softness == 0.0)
                    .with_some(image, |pass, image| {
                        let pass = pass.define("TEXTURED", true);
                        let pass = pass.define("TEXTURE_ALPHA", image.has_transparency);
                        textures.input(pass, "brush_texture", image, TILED)
                    })
                    .with_some(paper.as_ref(), |pass, paper| {
                        textures.input(pass.define("GRAIN", true), "paper", paper, TILED)
                    })
                    .read_in_vertex("points", &points)
                    .target(lit, Blend::Over)
                    .with_some(record.as_mut(), |pass, record| record.targets(pass))
                    .draw_indirect(&self.counts.buffer, CELL_BYTES);
            }
        }
    }
}
