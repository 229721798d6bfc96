//! The names of output files, and writing them.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::live::Live;
use crate::diagnostic::{Blame, Error, Result, fault};
use crate::files;
use crate::gpu::{Buffer, Gpu, Memory};
use crate::render::{Antialiasing, Destination, Shot};
use crate::stopwatch::Spans;

/// A path that may have a place for a frame's number, written as `%d` or `%04d`.
pub struct Pattern {
    path: PathBuf,
    /// The text before and after the number, and its width.
    numbered: Option<(String, usize, String)>,
}

impl Pattern {
    pub fn new(path: &Path, is_sequence: bool) -> Result<Self> {
        let usage = |problem: &str| {
            Err(Error::new(Blame::Usage, format_args!("-o {}: {problem}", path.display())))
        };
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return usage("inkpop writes PNG files; end the name with .png");
        }
        let text = path.to_str().filter(|_| is_sequence).unwrap_or_default();
        let numbered = text.rmatch_indices('%').find_map(|(at, _)| {
            let (digits, after) = text[at + 1..].split_once('d')?;
            let width =
                if digits.is_empty() { 0 } else { digits.strip_prefix('0')?.parse::<u8>().ok()? };
            Some((text[..at].into(), width.into(), after.into()))
        });
        if is_sequence && numbered.is_none() {
            return usage("a sequence needs a place for each frame's number, as in 'out/%04d.png'");
        }
        Ok(Self { path: path.into(), numbered })
    }

    pub fn path(&self, frame: u32) -> PathBuf {
        match &self.numbered {
            Some((before, width, after)) => format!("{before}{frame:0width$}{after}").into(),
            None => self.path.clone(),
        }
    }
}

/// The picture without the overlay, at the quality of `render`, under a name that is not taken.
pub fn save_screenshot(gpu: &mut Gpu, live: &mut Live, shot: &Shot) -> Result<PathBuf> {
    let playback = live.playback.as_mut().ok_or_else(|| fault!("there is no picture to save"))?;
    let (bytes, shot) = (
        4 * shot.size.element_product() as usize,
        Shot { antialiasing: Antialiasing::Samples(8), ..*shot },
    );
    let readback = Buffer::new(&gpu.device, "screenshot", bytes as u64, Memory::Readback)?;
    let mut frame = gpu.begin_frame()?;
    let drawn = live.renderer.draw(
        &mut frame,
        &playback.script.world().scene,
        &shot,
        Destination::Memory(readback.whole()),
        &mut Spans::default(),
    );
    // Even after a fault, since the renderer counts on the uploads that it has recorded.
    frame.submit()?;
    gpu.drain().and(drawn)?;
    let mut names = (1..).map(|number| PathBuf::from(format!("inkpop-{number}.png")));
    let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    write_png(&path, shot.size, &readback.mapped()[..bytes], false).map(|()| path)
}

pub fn write_png(path: &Path, size: UVec2, rgba: &[u8], keep_alpha: bool) -> Result<()> {
    let rgb: Vec<u8>;
    let (texels, kind) = if keep_alpha {
        (rgba, ExtendedColorType::Rgba8)
    } else {
        rgb = rgba.chunks_exact(4).flat_map(|texel| &texel[..3]).copied().collect();
        (&rgb[..], ExtendedColorType::Rgb8)
    };
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
        .write_image(texels, size.x, size.y, kind)
        .map_err(|error| fault!("cannot encode '{}': {error}", path.display()))?;
    files::write_whole(path, &file)
}
