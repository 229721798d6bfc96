use glam::{UVec2, Vec4};

use crate::asset::Texture;
use crate::gpu::{Binding, Blend, Sampling};
use crate::graph::{Graph, Image, Pass, Variant};
use crate::render::gpu_scene::titles::{Content, Title};
use crate::render::material::textures::{Texels, buffer_of, published_name};
use crate::render::passes::Viewport;
use crate::render::shader_constants::DRAW_SET;
use crate::shader::{NameId, shared_struct};

const PICTURE: NameId = NameId::of("picture");

shared_struct! {
    struct TitleParams {
        color: Vec4,
        outline_color: Vec4,
        /// A panel's two corners, in pixels.
        rect: Vec4,
        corner: UVec2,
        radius: f32,
        outline: f32,
    }
}

fn variant(title: &Title) -> Variant {
    let bits = match title.content {
        Content::Text(_) => 0b01,
        Content::Panel { texture: Some(_), .. } => 0b10,
        Content::Panel { texture: None, .. } => 0,
    };
    Variant { names: &["TEXT", "TEXTURED"], bits, user: None }
}

/// Draws each text and panel over the picture.
pub fn titles<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, light: &mut Image) {
    let (frame, titles) = (view.frame, &view.frame.titles);
    if titles.is_empty() {
        return;
    }
    let buffers = titles.iter().filter_map(|title| match &title.content {
        Content::Panel { texture, .. } => buffer_of(texture.as_ref()?),
        Content::Text(_) => None,
    });
    buffers
        .map(published_name)
        .fold(graph.fullscreen("text", "post/title.frag"), Pass::read_published)
        .params(TitleParams::default())
        .variants(titles.iter().map(variant))
        .target(light, Blend::Over)
        .record(move |recorder| {
            for title in titles {
                let &Title { color, outline_color, corner, size, .. } = title;
                let params = TitleParams { color, outline_color, corner, ..TitleParams::default() };
                let (picture, params) = match title.content {
                    Content::Text(image) => {
                        (image.map(|image| Binding::Image(image, Sampling::Texels)), params)
                    }
                    Content::Panel { rect, radius, outline, ref texture } => {
                        let bind = |texture: &Texture| {
                            frame.other_textures.binding(
                                recorder,
                                Texels::blended(&texture.image),
                                texture,
                            )
                        };
                        (
                            texture.as_deref().map(bind),
                            TitleParams { rect, radius, outline, ..params },
                        )
                    }
                };
                recorder.use_variant(&variant(title))?;
                if let Some(picture) = picture {
                    recorder.bind_set(DRAW_SET, &[(PICTURE, picture)])?;
                }
                recorder.set_params(params);
                recorder.frame.set_scissor(corner, size);
                recorder.frame.draw(3);
            }
            Ok(())
        });
}
