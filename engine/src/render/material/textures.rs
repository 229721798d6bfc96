//! Images on the GPU, for as long as something uses them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::asset::{self, Filter, Map, Sampler, Transparency, Wrap};
use crate::diagnostic::Result;
use crate::gpu::{Access, Binding, Format, Frame, Image, ImageDesc, Sampling};
use crate::graph::{Pass, Recorder};
use crate::scene::{BufferId, Scene, Storage};
use crate::shader::NameId;

/// Not every device filters floats, so their shaders do.
const UNFILTERED: Sampler = Sampler {
    magnify: Filter::Nearest,
    minify: Filter::Nearest,
    mipmaps: None,
    wrap: [Wrap::Clamp; 2],
};

/// An image that serves in several of these ways is uploaded once for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Texels {
    Color,
    /// Colours that show only as far as their alpha lets them.
    Transparent(Transparency),
    Data,
    /// Red, and in green the square of its distance from mid-grey. Their mipmaps give its variance.
    Moments,
    /// Red alone as floats, for thresholds whose contours must stay smooth.
    Levels,
    /// Colours in floats, for a file that has more than eight bits in each channel.
    DeepColor,
    /// As Shadertoy gives an image: with the bottom row first, and not converted to linear light.
    Shadertoy,
}

/// The name under which the graph publishes a buffer for materials and sprites.
pub fn published_name(buffer: BufferId) -> NameId {
    const { NameId::of("buffer") }.numbered(buffer.0.to_bits())
}

/// The buffer that a texture stands for.
pub fn buffer_of(texture: &asset::Texture) -> Option<BufferId> {
    Some(BufferId(texture.image.buffer?.key))
}

/// What a pass has declared of a buffer. An array is cut to its length, so that shaders can ask for that.
pub fn buffer_binding(
    recorder: &Recorder,
    scene: &Scene,
    buffer: BufferId,
    name: NameId,
) -> Binding {
    match (
        recorder.binding(name).expect("a pass declares its buffers"),
        &scene.buffers.storage[buffer.row()],
    ) {
        (Binding::Buffer(slice), Storage::Array { record, count }) => {
            Binding::Buffer(slice.part(0, record.bytes(*count)))
        }
        (other, _) => other,
    }
}

impl From<Map> for Texels {
    fn from(map: Map) -> Self {
        match map {
            Map::Pattern => Self::Moments,
            Map::FaceShadow => Self::Levels,
            _ if map.holds_color() => Self::Color,
            _ => Self::Data,
        }
    }
}

impl Texels {
    /// The texels of a sprite's image, which is always blended.
    pub fn blended(image: &asset::Image) -> Self {
        if image.has_transparency { Self::Transparent(Transparency::Blended) } else { Self::Color }
    }
}

#[derive(Default)]
pub struct TextureStore(HashMap<(u64, Texels), Image>);

impl TextureStore {
    /// Keeps or uploads each of `used`, and drops all the others.
    pub fn keep_only<'a>(
        &mut self,
        frame: &mut Frame,
        used: impl Iterator<Item = (Texels, &'a asset::Image)>,
    ) -> Result<()> {
        let mut old = std::mem::take(&mut self.0);
        for (kind, image) in used.filter(|used| used.1.buffer.is_none()) {
            if let Entry::Vacant(entry) = self.0.entry((image.id, kind)) {
                let kept = old.remove(entry.key());
                entry.insert(kept.map_or_else(|| upload(frame, image, kind), Ok)?);
            }
        }
        Ok(())
    }

    /// The pass must have declared any buffer that the texture stands for.
    pub fn binding(&self, recorder: &Recorder, kind: Texels, texture: &asset::Texture) -> Binding {
        let binding = match buffer_of(texture) {
            Some(buffer) => {
                recorder.binding(published_name(buffer)).expect("a pass declares its buffers")
            }
            None => {
                let sampler = if kind == Texels::Levels { UNFILTERED } else { texture.sampler };
                Binding::Image(
                    self.0[&(texture.image.id, kind)].reference(),
                    Sampling::Texture(sampler),
                )
            }
        };
        match binding {
            // `material/pattern.glsl` takes the variance to be that of a square as wide as the pixel is long.
            Binding::Image(image, Sampling::Texture(sampler)) if kind == Texels::Moments => {
                Binding::Image(image, Sampling::Isotropic(sampler))
            }
            other => other,
        }
    }

    /// Binds an image of colours for a whole pass. The pipeline warm-up uploads none, and needs none.
    pub fn input<'g, 'a>(
        &self,
        pass: Pass<'g, 'a>,
        name: &'static str,
        image: &asset::Image,
        sampler: Sampler,
    ) -> Pass<'g, 'a> {
        pass.with_some(self.0.get(&(image.id, Texels::Color)), |pass, uploaded| {
            pass.bind(name, Binding::Image(uploaded.reference(), Sampling::Texture(sampler)))
        })
    }
}

fn upload(frame: &mut Frame, source: &asset::Image, kind: Texels) -> Result<Image> {
    let mut from_levels = |desc, levels: &[&[u8]]| {
        let usage = Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM;
        let image = Image::new(frame.device, &source.name, desc, usage)?;
        frame.upload_levels(image.reference(), levels).map(|()| image)
    };
    let [srgb, linear] = [Format::Rgba8Srgb, Format::Rgba8]
        .map(|format| ImageDesc::new(format, source.size).with_mipmaps());
    match kind {
        Texels::Color => from_levels(srgb, &[&source.texels]),
        Texels::Data => from_levels(linear, &[&source.texels]),
        Texels::Levels => {
            let levels = source.levels().into_iter().map(|level| f32::from(level) / 65_535.0);
            let desc = ImageDesc::new(Format::R32Float, source.size);
            from_levels(desc, &[bytemuck::cast_slice(&Vec::from_iter(levels))])
        }
        Texels::DeepColor => {
            let desc = ImageDesc { format: Format::Rgba32Float, ..linear };
            from_levels(desc, &[bytemuck::cast_slice(&source.floats(true))])
        }
        Texels::Shadertoy => {
            let rows = (0..source.size.y).rev().flat_map(|y| source.row(y).as_flattened());
            from_levels(linear, &[&Vec::from_iter(rows.copied())])
        }
        Texels::Moments => {
            let texels = source.texels.as_chunks().0.iter().flat_map(moments);
            from_levels(linear, &[&Vec::from_iter(texels)])
        }
        Texels::Transparent(transparency) => {
            let levels = asset::mipmaps(source, transparency);
            let levels = Vec::from_iter(levels.iter().map(|level| level.texels.as_flattened()));
            from_levels(ImageDesc { levels: levels.len() as u32, ..srgb }, &levels)
        }
    }
}

/// Strokes on a clear ground count as strokes on white.
fn moments(&[red, _, _, alpha]: &[u8; 4]) -> [u8; 4] {
    let level = 255 - (255 - i32::from(red)) * i32::from(alpha) / 255;
    [level as u8, (((2 * level - 255).pow(2) + 127) / 255) as u8, 0, 0]
}
