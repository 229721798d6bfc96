//! The inspector and messages, as egui gives them, drawn over the finished picture.

use std::mem::offset_of;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Color32, TextureId, TexturesDelta};
use glam::{UVec2, Vec2};

use crate::asset::{Sampler, Wrap};
use crate::diagnostic::Result;
use crate::gpu::{
    self, Access, Binding, Blend, Format, Frame, ImageDesc, Sampling, VertexFormat, VertexStream,
};
use crate::graph::{Graph, Image, Variant};
use crate::shader::shared_struct;

const STREAMS: &[VertexStream] = &[VertexStream {
    stride: size_of::<Vertex>(),
    per_instance: false,
    attributes: &[
        (VertexFormat::Float2, offset_of!(Vertex, pos)),
        (VertexFormat::Float2, offset_of!(Vertex, uv)),
        (VertexFormat::Unorm8x4, offset_of!(Vertex, color)),
    ],
}];

shared_struct! {
    struct OverlayParams {
        points_to_clip: Vec2,
    }
}

/// All that it draws with is the font's texture.
#[derive(Default)]
pub struct Overlay {
    pub primitives: Vec<ClippedPrimitive>,
    pub pixels_per_point: f32,
    font_width: usize,
    font: Vec<Color32>,
    /// None while the GPU's copy is out of date.
    uploaded: Option<gpu::Image>,
}

impl Overlay {
    pub fn update_font(&mut self, mut changes: TexturesDelta) {
        for change in changes
            .set
            .iter()
            .filter(|change| *change.0 == TextureId::default())
            .flat_map(|change| change.1)
        {
            let ImageData::Color(patch) = &change.image;
            match change.pos {
                None => (self.font_width, self.font) = (patch.width(), patch.pixels().to_vec()),
                Some([x, y]) => {
                    for (row, texels) in (y..).zip(patch.pixels().chunks(patch.width().max(1))) {
                        self.font[row * self.font_width + x..][..texels.len()]
                            .copy_from_slice(texels);
                    }
                }
            }
            self.uploaded = None;
        }
        changes.clear();
    }

    /// The `overlay` pass, unless there is nothing to show.
    pub(super) fn add_to<'a>(
        &'a mut self,
        graph: &mut Graph<'a>,
        frame: &mut Frame,
        picture: &mut Image,
    ) -> Result<()> {
        if self.primitives.is_empty() {
            return Ok(());
        }
        let font = match &self.uploaded {
            Some(font) => font.reference(),
            None => {
                let desc = ImageDesc::new(
                    Format::Rgba8,
                    UVec2::new(self.font_width as u32, (self.font.len() / self.font_width) as u32),
                );
                let font = gpu::Image::new(
                    frame.device,
                    "font",
                    desc,
                    Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM,
                )?;
                frame.upload_texture(font.reference(), bytemuck::cast_slice(&self.font))?;
                self.uploaded.insert(font).reference()
            }
        };
        let (size, scale, primitives) =
            (picture.desc.size, self.pixels_per_point, &self.primitives);
        let sampling = Sampling::Texture(Sampler {
            mipmaps: None,
            wrap: [Wrap::Clamp; 2],
            ..Sampler::default()
        });
        graph
            .pass("overlay")
            .shaders(&["overlay.vert", "overlay.frag"])
            .vertex_streams(STREAMS)
            .define("TARGET_ENCODES", picture.desc.format.is_srgb())
            .params(OverlayParams { points_to_clip: 2.0 * scale / size.as_vec2() })
            .bind("font", Binding::Image(font, sampling))
            .target(picture, Blend::Over)
            .record(move |recorder| {
                recorder.use_variant(&Variant::default())?;
                for ClippedPrimitive { clip_rect, primitive } in primitives {
                    let Primitive::Mesh(mesh) = primitive else { continue };
                    let [first, end] = [clip_rect.min, clip_rect.max].map(|corner| {
                        (Vec2::new(corner.x, corner.y) * scale).round().as_uvec2().min(size)
                    });
                    let (vertices, indices) = (
                        recorder.frame.stream(&mesh.vertices)?,
                        recorder.frame.stream(&mesh.indices)?,
                    );
                    recorder.frame.set_scissor(first, end.saturating_sub(first));
                    recorder.frame.bind_geometry([vertices], indices);
                    recorder.frame.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
                }
                Ok(())
            });
        Ok(())
    }
}
