//! The inspector and messages, as egui gives them, drawn over the finished picture.

use std::collections::HashMap;
use std::mem::offset_of;

use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive, Vertex};
use egui::{Color32, TextureFilter, TextureId, TextureOptions, TextureWrapMode, TexturesDelta};
use glam::{UVec2, Vec2};

use crate::asset::{Filter, Sampler, Wrap};
use crate::diagnostic::Result;
use crate::gpu::{
    self, Access, Binding, Blend, Format, Frame, ImageDesc, Sampling, VertexFormat, VertexStream,
};
use crate::graph::{Graph, Image, Pass, Variant};
use crate::render::shader_constants::DRAW_SET;
use crate::shader::NameId;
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

/// The font's atlas, or a widget's image such as a colour picker's gradient.
#[derive(Default)]
struct Texture {
    width: usize,
    texels: Vec<Color32>,
    options: TextureOptions,
    /// The GPU's copy of the texture. None while it is out of date.
    uploaded: Option<gpu::Image>,
}

impl Texture {
    fn update(&mut self, change: &ImageDelta) {
        let ImageData::Color(patch) = &change.image;
        match change.pos {
            None => (self.width, self.texels) = (patch.width(), patch.pixels().to_vec()),
            Some([x, y]) => {
                for (row, texels) in (y..).zip(patch.pixels().chunks(patch.width().max(1))) {
                    self.texels[row * self.width + x..][..texels.len()].copy_from_slice(texels);
                }
            }
        }
        (self.options, self.uploaded) = (change.options, None);
    }

    /// Uploads it first, if it has changed.
    fn binding(&mut self, frame: &mut Frame) -> Result<Binding> {
        let image = match &self.uploaded {
            Some(image) => image,
            None => {
                let size = UVec2::new(self.width as u32, (self.texels.len() / self.width) as u32);
                let usage = Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM;
                let image = gpu::Image::new(
                    frame.device,
                    "overlay",
                    ImageDesc::new(Format::Rgba8, size),
                    usage,
                )?;
                frame.upload_texture(image.reference(), bytemuck::cast_slice(&self.texels))?;
                self.uploaded.insert(image)
            }
        };
        Ok(Binding::Image(image.reference(), Sampling::Texture(sampler(self.options))))
    }
}

fn sampler(options: TextureOptions) -> Sampler {
    let [magnify, minify] =
        [options.magnification, options.minification].map(|filter| match filter {
            TextureFilter::Nearest => Filter::Nearest,
            TextureFilter::Linear => Filter::Linear,
        });
    let wrap = match options.wrap_mode {
        TextureWrapMode::ClampToEdge => Wrap::Clamp,
        TextureWrapMode::Repeat => Wrap::Repeat,
        TextureWrapMode::MirroredRepeat => Wrap::Mirror,
    };
    Sampler { magnify, minify, mipmaps: None, wrap: [wrap; 2] }
}

pub fn overlay_pass<'g, 'a>(
    graph: &'g mut Graph<'a>,
    picture: &mut Image,
    pixels_per_point: f32,
) -> Pass<'g, 'a> {
    graph
        .pass("overlay")
        .shaders(&["post/overlay.vert", "post/overlay.frag"])
        .vertex_streams(STREAMS)
        .define("TARGET_ENCODES", picture.desc.format.is_srgb())
        .params(OverlayParams {
            points_to_clip: 2.0 * pixels_per_point / picture.desc.size.as_vec2(),
        })
        .target(picture, Blend::Over)
}

#[derive(Default)]
pub struct Overlay {
    pub primitives: Vec<ClippedPrimitive>,
    pub pixels_per_point: f32,
    /// Whether the primitives draw the picture, as [`Self::PICTURE`]. Otherwise it fills the window.
    pub places_picture: bool,
    /// The draws to outline in a picture that is placed so.
    pub selected_draws: Vec<usize>,
    textures: HashMap<TextureId, Texture>,
    /// The textures that egui has freed. The primitives of the same frame may still use them.
    freed: Vec<TextureId>,
}

impl Overlay {
    pub const PICTURE: TextureId = TextureId::User(0);

    pub fn update_textures(&mut self, mut changes: TexturesDelta) {
        self.textures.retain(|id, _| !self.freed.contains(id));
        self.freed = changes.free.drain().collect();
        for (id, changes) in changes.set.drain() {
            let texture = self.textures.entry(id).or_default();
            changes.iter().for_each(|change| texture.update(change));
        }
    }

    /// The `overlay` pass, unless there is nothing to show.
    pub(in crate::render) fn add_to<'a>(
        &'a mut self,
        graph: &mut Graph<'a>,
        frame: &mut Frame,
        placed: Option<&Image>,
        picture: &mut Image,
    ) -> Result<()> {
        if self.primitives.is_empty() {
            return Ok(());
        }
        let bind = |(&id, texture): (_, &mut Texture)| Ok((id, texture.binding(frame)?));
        let bindings: HashMap<TextureId, Binding> =
            self.textures.iter_mut().map(bind).collect::<Result<_>>()?;
        let (size, scale, primitives) =
            (picture.desc.size, self.pixels_per_point, &self.primitives);
        overlay_pass(graph, picture, scale)
            .with_some(placed, |pass, image| pass.sample("placed", image))
            .record(move |recorder| {
                recorder.use_variant(&Variant::default())?;
                for ClippedPrimitive { clip_rect, primitive } in primitives {
                    let Primitive::Mesh(mesh) = primitive else { continue };
                    let texture = match mesh.texture_id {
                        Self::PICTURE => recorder.binding(const { NameId::of("placed") }),
                        id => bindings.get(&id).copied(),
                    };
                    let Some(texture) = texture else { continue };
                    recorder.bind_set(DRAW_SET, &[(const { NameId::of("picture") }, texture)])?;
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
