//! Images on the GPU, for as long as something uses them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::asset::{self, Map, Sampler};
use crate::diagnostic::Result;
use crate::gpu::{Access, Binding, Format, Frame, Image, ImageDesc, Sampling};
use crate::graph::Pass;

/// An image that serves in several of these ways is held once for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Texels {
    Color,
    Data,
    /// Red, and in green the square of its distance from mid-grey. Their mipmaps give its variance.
    Moments,
}

impl From<Map> for Texels {
    fn from(map: Map) -> Self {
        match map {
            Map::Pattern => Self::Moments,
            _ if map.holds_color() => Self::Color,
            _ => Self::Data,
        }
    }
}

#[derive(Default)]
pub struct TextureStore(HashMap<(u64, Texels), Image>);

impl TextureStore {
    /// Keeps or uploads each of `used`, and drops all the others.
    pub fn hold<'a>(
        &mut self,
        frame: &mut Frame,
        used: impl Iterator<Item = (Map, &'a asset::Image)>,
    ) -> Result<()> {
        let mut old = std::mem::take(&mut self.0);
        for (map, image) in used {
            if let Entry::Vacant(entry) = self.0.entry((image.id, map.into())) {
                let kept = old.remove(entry.key());
                entry.insert(kept.map_or_else(|| upload(frame, image, map.into()), Ok)?);
            }
        }
        Ok(())
    }

    pub fn binding(&self, map: Map, texture: &asset::Texture) -> Binding {
        Binding::Image(
            self.0[&(texture.image.id, map.into())].reference(),
            Sampling::Texture(texture.sampler),
        )
    }

    /// Binds an image of colours for a whole pass. A rehearsal holds none, and needs none.
    pub fn input<'g, 'a>(
        &self,
        pass: Pass<'g, 'a>,
        name: &'static str,
        image: &asset::Image,
        sampler: Sampler,
    ) -> Pass<'g, 'a> {
        pass.with_some(self.0.get(&(image.id, Texels::Color)), |pass, held| {
            pass.bind(name, Binding::Image(held.reference(), Sampling::Texture(sampler)))
        })
    }
}

fn upload(frame: &mut Frame, source: &asset::Image, kind: Texels) -> Result<Image> {
    let format = if kind == Texels::Color { Format::Rgba8Srgb } else { Format::Rgba8 };
    let image = Image::new(
        frame.device,
        &source.name,
        ImageDesc::new(format, source.size).with_mipmaps(),
        Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM,
    )?;
    let texels = match kind {
        Texels::Moments => source.texels.as_chunks().0.iter().flat_map(moments).collect(),
        _ => Cow::from(&source.texels),
    };
    frame.upload_texture(image.reference(), &texels)?;
    Ok(image)
}

/// Strokes on a clear ground count as strokes on white.
fn moments(&[red, _, _, alpha]: &[u8; 4]) -> [u8; 4] {
    let level = 255 - (255 - i32::from(red)) * i32::from(alpha) / 255;
    [level as u8, (((2 * level - 255).pow(2) + 127) / 255) as u8, 0, 0]
}
