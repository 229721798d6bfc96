//! Encodes a film in a temporary folder beside its destination, and moves it there once it is
//! complete.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::ffmpeg::{Ffmpeg, OnDamage};
use super::image_files::Layout;
use super::sound::{Sound, TRACK};
use crate::app::interrupt::Interrupt;
use crate::diagnostic::{Error, Result};
use crate::files::{self, cannot_write};
use crate::render::Encoding;

/// Browsers slow down a GIF with a higher frame rate than this.
pub const MAX_GIF_FPS: f64 = 50.0;

const DRAFT: &str = "draft";
/// The intermediate file that holds a GIF's frames as lossless video.
const GIF_FRAMES: &str = "frames.nut";
/// By default ffmpeg uses the BT.601 matrix and writes no colour tags, which shifts colours. These
/// arguments select BT.709 and tag the values as sRGB. Old versions of ffmpeg take the tags from
/// flags, and new ones from the frames.
const VIDEO_COLOR_ARGUMENTS: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 \
    -color_trc iec61966-2-1 \
    -vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+area,\
    setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
/// A global palette needs every frame first. A single run of ffmpeg would hold them all in memory,
/// so two runs read them from the disk. Ordered dithering is stable between frames, so only moving
/// pixels are stored.
const GIF_STAGES: [&str; 2] = [
    "-vf palettegen -update 1 palette.png",
    "-i palette.png -lavfi paletteuse=dither=bayer:bayer_scale=3:diff_mode=rectangle \
     -loop 0 -f gif draft",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Mp4,
    WebM,
    Mov,
    Gif,
}

impl Container {
    pub fn encoding(self) -> Encoding {
        if self == Self::Mov { Encoding::Srgb16 } else { Encoding::Srgb8 }
    }

    fn arguments(self, keeps_alpha: bool) -> String {
        let planes = if keeps_alpha { "yuva" } else { "yuv" };
        let codec = match self {
            Self::Mp4 => {
                "-c:v libx264 -crf 16 -tune animation -pix_fmt yuv420p -movflags +faststart -f mp4"
                    .into()
            }
            Self::WebM => format!(
                "-c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 2 -row-mt 1 -pix_fmt {planes}420p -f webm"
            ),
            Self::Mov => format!(
                "-c:v prores_ks -profile:v 4444 -vendor apl0 -pix_fmt {planes}444p10le \
                 -movflags +write_colr -f mov"
            ),
            Self::Gif => return format!("-c:v ffv1 -pix_fmt bgr0 {GIF_FRAMES}"),
        };
        format!("{VIDEO_COLOR_ARGUMENTS} {codec} {DRAFT}")
    }

    /// The audio is pre-encoded in the film's own container format, which records the encoder's
    /// delay.
    fn sound_codec(self) -> &'static str {
        match self {
            Self::WebM => "-c:a libopus -b:a 192k -f webm",
            Self::Mov => "-c:a pcm_s16le -f mov",
            Self::Mp4 | Self::Gif => "-c:a aac -b:a 256k -f mp4",
        }
    }
}

/// A film that is being encoded. Dropping it before `finish` removes its temporary files.
pub struct Film {
    /// Declared before `drafts`, so that ffmpeg has stopped before its files are removed.
    encoder: Ffmpeg,
    drafts: TempDir,
    container: Container,
    path: PathBuf,
}

impl Film {
    pub fn start(
        path: PathBuf,
        container: Container,
        layout: Layout,
        rate: f64,
        sound: Option<Sound>,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        if path.is_dir() {
            return Err(cannot_write(&path, "it is a folder; choose another name"));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let drafts = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".inkpop-").tempdir_in(folder))
            .map_err(|error| cannot_write(&path, error))?;
        if let Some(sound) = sound {
            sound.prepare(drafts.path(), container.sound_codec(), interrupt)?;
        }
        let pixels = if layout.encoding == Encoding::Srgb16 { "rgba64le" } else { "rgba" };
        let arguments = format!(
            "-f rawvideo -pixel_format {pixels} -video_size {}x{} -framerate {rate} -i pipe:0 {} {}",
            layout.size.x,
            layout.size.y,
            sound.map(|_| format!("-i {TRACK} -map 0:v -map 1:a -c:a copy")).unwrap_or_default(),
            container.arguments(layout.keeps_alpha)
        );
        let encoder = Ffmpeg::start(drafts.path(), &[], &arguments, OnDamage::Fail);
        let encoder = encoder.map_err(|error| cannot_write(&path, error))?;
        Ok(Self { encoder, drafts, container, path })
    }

    pub fn add(&mut self, pixels: &[u8], interrupt: &Interrupt) -> Result<()> {
        self.encoder.feed(pixels, interrupt).map_err(|error| cannot_write(&self.path, error))
    }

    /// Completes the film and replaces any older file with it. If that fails after every frame has
    /// been encoded, the work is kept under another name, which the error gives.
    pub fn finish(mut self, interrupt: &Interrupt) -> Result<()> {
        self.encoder.finish(interrupt).map_err(|error| cannot_write(&self.path, error))?;
        if let Err(error) = self.encode_gif(interrupt) {
            let name = self.path.with_extension("nut");
            return Err(self.keep_elsewhere(GIF_FRAMES, &name, error));
        }
        let draft = self.drafts.path().join(DRAFT);
        let opened = fs::File::options().write(true).open(&draft);
        let synced = opened.map_or(Ok(()), |file| files::sync(&file));
        let name = self.path.clone();
        let renamed = synced.and_then(|()| fs::rename(&draft, &name));
        renamed.map_err(|error| self.keep_elsewhere(DRAFT, &name, error))
    }

    fn encode_gif(&self, interrupt: &Interrupt) -> Result<()> {
        let stages = if self.container == Container::Gif { &GIF_STAGES[..] } else { &[] };
        stages.iter().try_for_each(|stage| {
            let arguments = format!("-i {GIF_FRAMES} {stage}");
            Ffmpeg::start(self.drafts.path(), &[], &arguments, OnDamage::Fail)?.finish(interrupt)
        })
    }

    /// Moves one of the drafts to an unused name like `name`, or else leaves it where it is.
    fn keep_elsewhere(&mut self, draft: &str, name: &Path, cause: impl Display) -> Error {
        let draft = self.drafts.path().join(draft);
        let kept = files::rescue(&draft, name);
        self.drafts.disable_cleanup(kept == draft);
        files::kept_elsewhere(&self.path, cause, &kept)
    }
}
