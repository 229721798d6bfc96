//! PNG and EXR files.

use std::io::Cursor;
use std::path::Path;

use exr::image::write::channels::WritableChannels;
use exr::prelude::{
    self as openexr, AttributeValue, Image, ReadChannels, ReadLayers, SpecificChannels, Text,
    WritableImage, f16,
};
use glam::UVec2;
use png::{BitDepth, ColorType};

use super::fingerprint::Fingerprint;
use crate::diagnostic::{Result, fault};
use crate::files;
use crate::render::Encoding;

const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";
/// The name of the PNG text chunk, and of the EXR attribute, that holds a fingerprint.
const FINGERPRINT_KEY: &str = "inkpopFingerprint";

/// What `--resume` finds under a picture's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    MissingOrDamaged,
    /// The file has a different fingerprint, or none.
    Stale,
    Current,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ImageKind {
    Png,
    Exr,
    Svg,
    /// The drawing thread encodes these two.
    LayeredExr,
    Psd,
}

/// The settings that decide how pixels are stored in a file.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: UVec2,
    pub encoding: Encoding,
    pub keeps_alpha: bool,
}

impl Layout {
    /// The PNG bit depth, or `None` if the encoding needs an EXR.
    fn png_depth(self) -> Option<BitDepth> {
        match self.encoding {
            Encoding::Srgb8 => Some(BitDepth::Eight),
            Encoding::Srgb16 => Some(BitDepth::Sixteen),
            Encoding::Linear | Encoding::Metres | Encoding::Floats => None,
        }
    }

    pub fn write(
        self,
        path: &Path,
        pixels: Vec<u8>,
        fingerprint: Option<Fingerprint>,
    ) -> Result<()> {
        let text = fingerprint.map(Fingerprint::text);
        let file = match self.png_depth() {
            Some(depth) => self.png(depth, pixels, text).map_err(|error| error.to_string()),
            None => self.exr(&pixels, text).map_err(|error| error.to_string()),
        };
        let file = file.map_err(|error| fault!("cannot encode '{}': {error}", path.display()))?;
        files::write_whole(path, &file)
    }

    fn png(
        self,
        depth: BitDepth,
        mut pixels: Vec<u8>,
        fingerprint: Option<String>,
    ) -> Result<Vec<u8>, png::EncodingError> {
        let color = if self.keeps_alpha { ColorType::Rgba } else { ColorType::Rgb };
        let count = self.size.element_product() as usize;
        let (stride, kept) = (pixels.len() / count, color.samples() * depth as usize / 8);
        if kept < stride {
            (0..count)
                .for_each(|at| pixels.copy_within(at * stride..at * stride + kept, at * kept));
            pixels.truncate(count * kept);
        }
        if depth == BitDepth::Sixteen {
            for sample in pixels.as_chunks_mut().0 {
                *sample = u16::from_ne_bytes(*sample).to_be_bytes();
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.x, self.size.y);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.set_compression(png::Compression::Balanced);
        encoder.set_filter(png::Filter::Adaptive);
        if let Some(text) = fingerprint {
            encoder.add_text_chunk(FINGERPRINT_KEY.into(), text)?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish()?;
        Ok(file)
    }

    fn exr(self, pixels: &[u8], fingerprint: Option<String>) -> exr::error::Result<Vec<u8>> {
        let size = (self.size.x as usize, self.size.y as usize);
        let index = |at: openexr::Vec2<usize>| at.flat_index_for_size(size.into());
        let half_floats = |at| -> (f16, f16, f16, f16) {
            let bits: [u16; 4] = bytemuck::pod_read_unaligned(&pixels[8 * index(at)..][..8]);
            bits.map(f16::from_bits).into()
        };
        let opaque = |at| {
            let (red, green, blue, _) = half_floats(at);
            (red, green, blue)
        };
        let metres = |at| -> (f32, f32, f32) {
            [bytemuck::pod_read_unaligned(&pixels[4 * index(at)..][..4]); 3].into()
        };
        let zip = openexr::Encoding::SMALL_LOSSLESS;
        let floats = |at| -> (f32, f32, f32, f32) {
            bytemuck::pod_read_unaligned::<[f32; 4]>(&pixels[16 * index(at)..][..16]).into()
        };
        if self.encoding == Encoding::Floats {
            exr_file(
                &mut Image::from_encoded_channels(size, zip, SpecificChannels::rgba(floats)),
                fingerprint,
            )
        } else if self.encoding == Encoding::Metres {
            exr_file(
                &mut Image::from_encoded_channels(size, zip, SpecificChannels::rgb(metres)),
                fingerprint,
            )
        } else if self.keeps_alpha {
            exr_file(
                &mut Image::from_encoded_channels(size, zip, SpecificChannels::rgba(half_floats)),
                fingerprint,
            )
        } else {
            exr_file(
                &mut Image::from_encoded_channels(size, zip, SpecificChannels::rgb(opaque)),
                fingerprint,
            )
        }
    }

    /// A file is current if it has this fingerprint and decodes to its end.
    pub fn examine(self, path: &Path, fingerprint: Fingerprint) -> Existing {
        // Only regular files are read, because a pipe or a device may never end.
        let file = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
        let found = match self.png_depth() {
            Some(_) => self.examine_png(&file, &fingerprint.text()).ok(),
            None => self.examine_exr(&file, &fingerprint.text()).ok(),
        };
        found.unwrap_or(Existing::MissingOrDamaged)
    }

    fn examine_png(self, file: &[u8], fingerprint: &str) -> Result<Existing, png::DecodingError> {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
        let mut chunks = reader.info().uncompressed_latin1_text.iter();
        let matches =
            chunks.any(|chunk| chunk.keyword == FINGERPRINT_KEY && chunk.text == fingerprint);
        // An editor that resizes a picture may keep its metadata.
        if !matches || reader.info().size() != self.size.into() {
            return Ok(Existing::Stale);
        }
        while reader.next_row()?.is_some() {}
        Ok(if file.ends_with(PNG_END) { Existing::Current } else { Existing::MissingOrDamaged })
    }

    fn examine_exr(self, file: &[u8], fingerprint: &str) -> exr::error::Result<Existing> {
        let size = openexr::Vec2(self.size.x as usize, self.size.y as usize);
        let (key, value) = (Text::from(FINGERPRINT_KEY), AttributeValue::Text(fingerprint.into()));
        let headers = openexr::MetaData::read_from_buffered(file, false)?.headers;
        if !headers.iter().all(|header| {
            header.layer_size == size && header.own_attributes.other.get(&key) == Some(&value)
        }) {
            return Ok(Existing::Stale);
        }
        let reader = openexr::read().no_deep_data().largest_resolution_level().all_channels();
        let reader = reader.first_valid_layer().all_attributes().pedantic().non_parallel();
        reader.from_buffered(Cursor::new(file)).map(|_| Existing::Current)
    }
}

pub fn exr_file<'a, Channels: WritableChannels<'a>>(
    image: &'a mut Image<openexr::Layer<Channels>>,
    fingerprint: Option<String>,
) -> exr::error::Result<Vec<u8>> {
    let attribute =
        |text: String| (FINGERPRINT_KEY.into(), AttributeValue::Text(text.as_str().into()));
    image.layer_data.attributes.other.extend(fingerprint.map(attribute));
    let mut file = Cursor::new(Vec::new());
    image.write().non_parallel().to_buffered(&mut file)?;
    Ok(file.into_inner())
}
