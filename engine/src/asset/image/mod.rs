//! Decoded images.

pub mod built_in;
pub mod grade;
pub mod irradiance;
pub mod mipmaps;
pub mod palette;
pub mod sampler;

use std::fmt;
use std::io::Cursor;
use std::sync::OnceLock;

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use glam::{UVec2, Vec3, Vec4};
use image::{ColorType, DynamicImage, ImageBuffer, ImageDecoder, ImageFormat, ImageReader, Rgba};

use self::irradiance::{Irradiance, SkyMapping};
use crate::budget::Reservation;
use crate::color::{Color, LUMINANCE};
use crate::diagnostic::{Error, Result, ensure, fault};
use crate::handle::Key;

const MAX_SIDE: u32 = 16_384;
const JPEG_MARK: &[u8] = b"\xff\xd8";
const KTX2_MARK: &[u8] = b"\xabKTX 20\xbb";

/// One of the scene's buffers, or an image that its script made.
#[derive(Clone, Copy, Debug)]
pub struct BufferLink {
    pub key: Key,
    pub is_script_image: bool,
}

/// Eight-bit RGBA, rows from the top. Its user decides whether it is sRGB or data.
pub struct Image {
    pub id: u64,
    pub name: String,
    pub size: UVec2,
    pub texels: Vec<u8>,
    /// The file's own texels, if they have more than eight bits in each channel.
    deep: Option<DynamicImage>,
    /// The buffer that this image stands for among a material's textures. Such an image is one white texel.
    pub buffer: Option<BufferLink>,
    pub has_transparency: bool,
    mean_luminance: OnceLock<f32>,
    alpha_hash: OnceLock<blake3::Hash>,
    irradiance: [OnceLock<Box<Irradiance>>; SkyMapping::COUNT],
    _reservation: Reservation,
}

impl Image {
    pub fn decode(name: &str, file: &[u8]) -> Result<Self> {
        let mut deep = None;
        let (size, texels) = match file {
            _ if file.starts_with(KTX2_MARK) => transcode(file)?,
            [b'D', b'D', b'S', b' ', ..] => decode_dds(file)?,
            _ => decode(file, &mut deep)?,
        };
        Ok(Self {
            id: super::next_id(),
            name: name.into(),
            size,
            has_transparency: texels.chunks_exact(4).any(|texel| texel[3] < 255),
            mean_luminance: OnceLock::new(),
            alpha_hash: OnceLock::new(),
            irradiance: Default::default(),
            _reservation: Reservation::new(
                texels.len() + deep.as_ref().map_or(0, |deep| deep.as_bytes().len()),
            )?,
            texels,
            deep,
            buffer: None,
        })
    }

    /// Stands for a missing image: magenta and grey checks.
    pub fn placeholder() -> Self {
        let checks = [[255, 0, 255, 255], [128, 128, 128, 255]];
        let texels = (0..64).flat_map(|texel| checks[(texel + texel / 8) % 2]);
        Self::tiny("placeholder", UVec2::splat(8), texels.collect())
    }

    pub fn white() -> Self {
        Self::tiny("white", UVec2::ONE, vec![255; 4])
    }

    /// A small image of 16-bit grey levels.
    pub fn grey(name: &str, size: UVec2, levels: &[u16]) -> Self {
        let texel = |level: &u16| {
            let grey = level.to_be_bytes()[0];
            [grey, grey, grey, 255]
        };
        let texels = Vec::from_iter(levels.iter().map(texel)).into_flattened();
        let deep =
            ImageBuffer::from_raw(size.x, size.y, levels.to_vec()).map(DynamicImage::ImageLuma16);
        Self { deep, ..Self::tiny(name, size, texels) }
    }

    /// Every image that stands for one buffer has the same id, which no other image has.
    pub fn for_buffer(link: BufferLink) -> Self {
        let id = !link.key.to_bits();
        Self { id, buffer: Some(link), has_transparency: true, ..Self::white() }
    }

    pub fn is_deep(&self) -> bool {
        self.deep.is_some()
    }

    /// Whether the file holds floats, which are linear and may pass 1.
    fn holds_floats(&self) -> bool {
        self.deep.as_ref().is_some_and(|deep| deep.as_flat_samples_f32().is_some())
    }

    /// RGBA at the file's full precision, in linear light if it `is_srgb` and otherwise as stored.
    pub fn floats(&self, is_srgb: bool) -> Vec<[f32; 4]> {
        let stored = match &self.deep {
            Some(deep) => deep.to_rgba32f().into_raw(),
            None => self.texels.iter().map(|&level| f32::from(level) / 255.0).collect(),
        };
        let decodes = is_srgb && !self.holds_floats();
        let texel = |&texel: &[f32; 4]| if decodes { Color(texel).linear().into() } else { texel };
        stored.as_chunks().0.iter().map(texel).collect()
    }

    /// The red channel, in 16 bits.
    pub fn levels(&self) -> Vec<u16> {
        match self.deep.as_ref().and_then(DynamicImage::as_flat_samples_u16) {
            Some(flat) => {
                flat.samples.iter().step_by(flat.layout.channels.into()).copied().collect()
            }
            None => self.texels.iter().step_by(4).map(|&red| 257 * u16::from(red)).collect(),
        }
    }

    fn tiny(name: &str, size: UVec2, texels: Vec<u8>) -> Self {
        let (id, mean_luminance, _reservation) =
            (super::next_id(), OnceLock::new(), Reservation::default());
        Self {
            id,
            name: name.into(),
            size,
            texels,
            deep: None,
            buffer: None,
            has_transparency: false,
            mean_luminance,
            alpha_hash: OnceLock::new(),
            irradiance: Default::default(),
            _reservation,
        }
    }

    pub fn bytes(&self) -> usize {
        self.texels.len()
    }

    /// The mean luminance, in linear light.
    pub fn mean_luminance(&self) -> f32 {
        *self.mean_luminance.get_or_init(|| {
            let levels: [f64; 256] =
                std::array::from_fn(|level| Color::from_bytes([level as u8; 4]).linear().x.into());
            let sum = |channel: usize| -> f64 {
                self.texels[channel..]
                    .iter()
                    .step_by(4)
                    .map(|&level| levels[usize::from(level)])
                    .sum()
            };
            let means = [0, 1, 2].map(|channel| 4.0 * sum(channel) / self.texels.len() as f64);
            LUMINANCE.dot(means.map(|mean| mean as f32).into())
        })
    }

    pub fn irradiance(&self, mapping: SkyMapping) -> Irradiance {
        **self.irradiance[mapping.index()].get_or_init(|| irradiance::project(self, mapping).into())
    }

    /// A row of colours in linear light, which passes 1 if the file holds floats.
    fn linear_row(&self, y: u32) -> Vec<Vec3> {
        if let Some(flat) = self.deep.as_ref().and_then(DynamicImage::as_flat_samples_f32) {
            let row = &flat.samples[y as usize * flat.layout.height_stride..]
                [..flat.layout.height_stride];
            return row.chunks_exact(flat.layout.width_stride).map(Vec3::from_slice).collect();
        }
        let levels: [f32; 256] =
            std::array::from_fn(|level| Color::from_bytes([level as u8; 4]).linear().x);
        self.row(y)
            .iter()
            .map(|texel| Vec3::from([0, 1, 2].map(|at| levels[usize::from(texel[at])])))
            .collect()
    }

    /// Whether the two are transparent in the same places, as a base texture and its shade often are.
    pub fn has_alpha_of(&self, other: &Self) -> bool {
        let hash = |image: &Self| {
            let alphas = || Vec::from_iter(image.texels[3..].iter().step_by(4).copied());
            *image.alpha_hash.get_or_init(|| blake3::hash(&alphas()))
        };
        self.id == other.id
            || (self.size, self.has_transparency) == (other.size, other.has_transparency)
                && hash(self) == hash(other)
    }

    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.size.x as usize;
        &self.texels.as_chunks().0[y as usize * width..][..width]
    }
}

fn decode(file: &[u8], deep: &mut Option<DynamicImage>) -> Result<(UVec2, Vec<u8>)> {
    // TGA alone has no mark to be known by.
    let reader = ImageReader::with_format(Cursor::new(file), ImageFormat::Tga);
    let mut reader = reader.with_guessed_format().map_err(damaged)?;
    reader.no_limits();
    let may_have_spare_alpha = matches!(reader.format(), Some(ImageFormat::Bmp | ImageFormat::Tga));
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let orientation = decoder.orientation().ok().filter(|_| file.starts_with(JPEG_MARK));
    let size = UVec2::from(decoder.dimensions());
    let _fits = (make_room(size)?, Reservation::new(decoder.total_bytes() as usize)?);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
    let size = UVec2::new(image.width(), image.height());
    let mut texels = match image.color() {
        ColorType::Rgb32F | ColorType::Rgba32F => {
            let encode =
                |texel: &Rgba<f32>| Color::from_linear(Vec4::from(texel.0).saturate()).to_bytes();
            deep.insert(image).to_rgba32f().pixels().flat_map(encode).collect()
        }
        _ if image.as_flat_samples_u16().is_some() => deep.insert(image).to_rgba8().into_raw(),
        _ => image.into_rgba8().into_raw(),
    };
    restore_bmp_alpha(file, size, &mut texels);
    // BMP and TGA writers that have no use for alpha fill it with zeros.
    if may_have_spare_alpha && texels[3..].iter().step_by(4).all(|&alpha| alpha == 0) {
        texels[3..].iter_mut().step_by(4).for_each(|alpha| *alpha = 255);
    }
    Ok((size, texels))
}

/// A plain 32-bit BMP's fourth byte is spare by the book, but MMD's textures keep their alpha in it.
fn restore_bmp_alpha(file: &[u8], size: UVec2, texels: &mut [u8]) -> Option<()> {
    let word = |at: usize| file.get(at..)?.first_chunk().copied().map(i32::from_le_bytes);
    let is_plain = file.starts_with(b"BM") && file.get(28..34)? == [32, 0, 0, 0, 0, 0];
    let stored = file.get(word(10)? as usize..)?.get(..texels.len()).filter(|_| is_plain)?;
    stored[3..].iter().step_by(4).find(|&&alpha| alpha != 0)?;
    let mut rows: Vec<&[u8]> = stored.chunks(4 * size.x as usize).collect();
    if word(22)? > 0 {
        rows.reverse();
    }
    let alphas = rows.into_iter().flat_map(|row| row[3..].iter().step_by(4));
    texels[3..].iter_mut().step_by(4).zip(alphas).for_each(|(channel, &alpha)| *channel = alpha);
    Some(())
}

fn decode_dds(file: &[u8]) -> Result<(UVec2, Vec<u8>)> {
    let mut decoder = dds::Decoder::new(Cursor::new(file)).map_err(damaged)?;
    let whole = decoder.main_size();
    let size = UVec2::new(whole.width, whole.height);
    let (_fits, mut texels) = (make_room(size)?, vec![0; 4 * size.element_product() as usize]);
    let view = dds::ImageViewMut::new(&mut texels, whole, dds::ColorFormat::RGBA_U8);
    decoder.read_surface(view.expect("it has that size")).map_err(damaged)?;
    Ok((size, texels))
}

/// The largest level of a Basis Universal texture. Its smaller ones are made again on the GPU.
fn transcode(file: &[u8]) -> Result<(UVec2, Vec<u8>)> {
    let damaged = |_| {
        fault!(
            "it is not a whole KTX2 image with Basis Universal colours; export it again as ETC1S or UASTC"
        )
    };
    let texture = Transcoder::new(file).map_err(damaged)?;
    let size = UVec2::from(texture.base_dimensions());
    let _fits = make_room(size)?;
    Ok((size, texture.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(damaged)?))
}

fn make_room(size: UVec2) -> Result<Reservation> {
    ensure!(
        size.min_element() > 0 && size.max_element() <= MAX_SIDE,
        "it is {}x{}, and a side may be 1 to {MAX_SIDE} pixels; resize it",
        size.x,
        size.y
    );
    Reservation::new(size.element_product() as usize * 4)
}

fn damaged(error: impl fmt::Display) -> Error {
    fault!(
        "it is not a whole PNG, JPEG, WebP, KTX2, BMP, TGA, DDS, GIF, TIFF, HDR or EXR image ({error}); export it again"
    )
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Image({:?})", self.name)
    }
}
