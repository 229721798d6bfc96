//! Images on the GPU, for as long as a material uses them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::asset::{self, Map, Texture};
use crate::diagnostic::Result;
use crate::gpu::{Access, Binding, Format, Frame, Image, ImageDesc, Sampling};

/// An image can serve both as colour and as data, and is then held twice.
#[derive(Default)]
pub struct TextureStore(HashMap<(u64, bool), Image>);

impl TextureStore {
    /// Keeps or uploads each of `used`, and drops all the others.
    pub fn hold<'a>(
        &mut self,
        frame: &mut Frame,
        used: impl Iterator<Item = (Map, &'a Texture)>,
    ) -> Result<()> {
        let mut old = std::mem::take(&mut self.0);
        for (map, Texture { image, .. }) in used {
            if let Entry::Vacant(entry) = self.0.entry((image.id, map.holds_color())) {
                let kept = old.remove(entry.key());
                entry.insert(kept.map_or_else(|| upload(frame, image, map.holds_color()), Ok)?);
            }
        }
        Ok(())
    }

    pub fn binding(&self, map: Map, texture: &Texture) -> Binding {
        Binding::Image(
            self.0[&(texture.image.id, map.holds_color())].reference(),
            Sampling::Texture(texture.sampler),
        )
    }
}

fn upload(frame: &mut Frame, source: &asset::Image, is_color: bool) -> Result<Image> {
    let desc =
        ImageDesc::new(if is_color { Format::Rgba8Srgb } else { Format::Rgba8 }, source.size)
            .with_mipmaps();
    let image = Image::new(
        frame.device,
        &source.name,
        desc,
        Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM,
    )?;
    frame.upload_texture(image.reference(), &source.texels)?;
    Ok(image)
}
