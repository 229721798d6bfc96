//! PNG and EXR files.

use std::io::Cursor;
use std::path::Path;

use exr::image::write::channels::WritableChannels;
use exr::prelude::{
    self as openexr, Image, ReadChannels, ReadLayers, SpecificChannels, WritableImage, f16,
};
use glam::UVec2;
use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{ColorType, ImageDecoder, ImageEncoder};

use crate::diagnostic::{Result, fault};
use crate::files;
use crate::render::Encoding;

const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";

#[derive(Clone, Copy, PartialEq)]
pub enum ImageKind {
    Png,
    Exr,
}

/// All that decides how pixels are stored in a file.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: UVec2,
    pub encoding: Encoding,
    pub keeps_alpha: bool,
}

impl Layout {
    /// None for an EXR.
    fn png_color(self) -> Option<ColorType> {
        match (self.encoding, self.keeps_alpha) {
            (Encoding::Srgb8, false) => Some(ColorType::Rgb8),
            (Encoding::Srgb8, true) => Some(ColorType::Rgba8),
            (Encoding::Srgb16, false) => Some(ColorType::Rgb16),
            (Encoding::Srgb16, true) => Some(ColorType::Rgba16),
            (Encoding::Linear | Encoding::Metres, _) => None,
        }
    }

    fn exr_has_alpha(self) -> bool {
        self.keeps_alpha && self.encoding != Encoding::Metres
    }

    pub fn write(self, path: &Path, pixels: Vec<u8>) -> Result<()> {
        let file = match self.png_color() {
            Some(color) => self.png(color, pixels).map_err(|error| error.to_string()),
            None => self.exr(&pixels).map_err(|error| error.to_string()),
        };
        let file = file.map_err(|error| fault!("cannot encode '{}': {error}", path.display()))?;
        files::write_whole(path, &file)
    }

    fn png(self, color: ColorType, mut pixels: Vec<u8>) -> image::ImageResult<Vec<u8>> {
        let (count, kept) =
            (self.size.element_product() as usize, usize::from(color.bytes_per_pixel()));
        let stride = pixels.len() / count;
        if kept < stride {
            (0..count)
                .for_each(|at| pixels.copy_within(at * stride..at * stride + kept, at * kept));
            pixels.truncate(count * kept);
        }
        let mut file = Vec::new();
        PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
            .write_image(&pixels, self.size.x, self.size.y, color.into())?;
        Ok(file)
    }

    fn exr(self, pixels: &[u8]) -> exr::error::Result<Vec<u8>> {
        let size = (self.size.x as usize, self.size.y as usize);
        let index = |at: openexr::Vec2<usize>| at.flat_index_for_size(size.into());
        let halves = |at| -> (f16, f16, f16, f16) {
            let bits: [u16; 4] = bytemuck::pod_read_unaligned(&pixels[8 * index(at)..][..8]);
            bits.map(f16::from_bits).into()
        };
        let opaque = |at| {
            let (red, green, blue, _) = halves(at);
            (red, green, blue)
        };
        let metres = |at| -> (f32, f32, f32) {
            [bytemuck::pod_read_unaligned(&pixels[4 * index(at)..][..4]); 3].into()
        };
        let zip = openexr::Encoding::SMALL_LOSSLESS;
        if self.encoding == Encoding::Metres {
            exr_file(&Image::from_encoded_channels(size, zip, SpecificChannels::rgb(metres)))
        } else if self.exr_has_alpha() {
            exr_file(&Image::from_encoded_channels(size, zip, SpecificChannels::rgba(halves)))
        } else {
            exr_file(&Image::from_encoded_channels(size, zip, SpecificChannels::rgb(opaque)))
        }
    }

    /// Whether a file has this layout, and decodes to its end.
    pub fn is_whole_in(self, path: &Path) -> bool {
        // A pipe or a device may never end.
        let file = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
        match self.png_color() {
            Some(color) => self.is_png(color, &file).unwrap_or(false),
            None => self.is_exr(&file).unwrap_or(false),
        }
    }

    fn is_png(self, color: ColorType, file: &[u8]) -> image::ImageResult<bool> {
        let png = PngDecoder::new(Cursor::new(file))?;
        if (png.dimensions(), png.color_type()) != (self.size.into(), color) {
            return Ok(false);
        }
        let mut pixels = vec![0; png.total_bytes() as usize];
        png.read_image(&mut pixels).map(|()| file.ends_with(PNG_END))
    }

    fn is_exr(self, file: &[u8]) -> exr::error::Result<bool> {
        let wanted = (
            openexr::Vec2(self.size.x as usize, self.size.y as usize),
            3 + usize::from(self.exr_has_alpha()),
        );
        let headers = openexr::MetaData::read_from_buffered(file, false)?.headers;
        if !headers.iter().all(|header| (header.layer_size, header.channels.list.len()) == wanted) {
            return Ok(false);
        }
        let reader = openexr::read().no_deep_data().largest_resolution_level().all_channels();
        let reader = reader.first_valid_layer().all_attributes().pedantic().non_parallel();
        reader.from_buffered(Cursor::new(file)).map(|_| true)
    }
}

fn exr_file<'a, Channels: WritableChannels<'a>>(
    image: &'a Image<openexr::Layer<Channels>>,
) -> exr::error::Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    image.write().non_parallel().to_buffered(&mut file)?;
    Ok(file.into_inner())
}
