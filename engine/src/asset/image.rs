//! Decoded images, and how they are sampled.

use std::fmt;
use std::io::Cursor;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::budget::Charge;
use crate::diagnostic::{Result, ensure, fault};

const LARGEST_SIDE: u32 = 16_384;

/// Eight-bit RGBA, rows from the top. Its user decides whether it is sRGB or data.
pub struct Image {
    pub id: u64,
    pub name: String,
    pub size: UVec2,
    pub texels: Vec<u8>,
    pub has_transparency: bool,
    _charge: Charge,
}

impl Image {
    pub fn decode(name: &str, file: &[u8]) -> Result<Self> {
        let damaged = |error: &dyn fmt::Display| {
            fault!("it is not a whole PNG or JPEG image ({error}); export it again")
        };
        let mut reader = ImageReader::new(Cursor::new(file))
            .with_guessed_format()
            .map_err(|error| damaged(&error))?;
        reader.no_limits();
        let decoder = reader.into_decoder().map_err(|error| damaged(&error))?;
        let size = UVec2::from(decoder.dimensions());
        ensure!(
            size.min_element() > 0 && size.max_element() <= LARGEST_SIDE,
            "it is {}x{}, and a side may be 1 to {LARGEST_SIDE} pixels; resize it",
            size.x,
            size.y
        );
        let _decoding = Charge::new(decoder.total_bytes() as usize)?;
        let _charge = Charge::new(size.element_product() as usize * 4)?;
        let decoded = DynamicImage::from_decoder(decoder).map_err(|error| damaged(&error))?;
        let texels = decoded.into_rgba8().into_raw();
        let has_transparency = texels.chunks_exact(4).any(|texel| texel[3] < 255);
        Ok(Self {
            id: super::next_id(),
            name: name.into(),
            size,
            texels,
            has_transparency,
            _charge,
        })
    }

    pub fn white() -> Self {
        Self::tiny("white", UVec2::ONE, vec![255; 4])
    }

    fn tiny(name: &str, size: UVec2, texels: Vec<u8>) -> Self {
        let (id, _charge) = (super::next_id(), Charge::default());
        Self { id, name: name.into(), size, texels, has_transparency: false, _charge }
    }

    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.size.x as usize;
        &self.texels.as_chunks().0[y as usize * width..][..width]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Image({:?})", self.name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    Nearest,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub magnify: Filter,
    pub minify: Filter,
    /// How mipmaps are blended, if they are used at all.
    pub mipmaps: Option<Filter>,
    pub wrap: [Wrap; 2],
}

impl Default for Sampler {
    fn default() -> Self {
        let smooth = Filter::Linear;
        Self { magnify: smooth, minify: smooth, mipmaps: Some(smooth), wrap: [Wrap::Repeat; 2] }
    }
}
