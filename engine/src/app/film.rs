//! A film, encoded in a folder of drafts beside its place, and moved there once it is whole.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::ffmpeg::Ffmpeg;
use super::image_files::Layout;
use super::interrupt::Interrupt;
use crate::diagnostic::Result;
use crate::files::cannot_write;
use crate::render::Encoding;

/// In frames a second.
pub const FASTEST_GIF: f64 = 50.0;

const DRAFT: &str = "draft";
/// ffmpeg's own choice is the matrix of standard definition and no tags, which shifts colours.
/// The values stay sRGB, and are tagged so. Old versions take tags from flags, new ones from frames.
const TO_VIDEO: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 \
    -color_trc iec61966-2-1 \
    -vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+area,\
    setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
/// A palette for the whole film needs every frame first. In one run ffmpeg would hold them all in
/// memory, so they wait on the disk. An ordered dither stays still, so that only what moves is stored.
const GIF_STAGES: [&str; 2] = [
    "-i frames.nut -vf palettegen -update 1 palette.png",
    "-i frames.nut -i palette.png -lavfi paletteuse=dither=bayer:bayer_scale=3:diff_mode=rectangle \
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
            Self::Gif => return "-c:v ffv1 -pix_fmt bgr0 frames.nut".into(),
        };
        format!("{TO_VIDEO} {codec} {DRAFT}")
    }
}

/// A stretch of a sound file, in seconds.
#[derive(Clone, Copy)]
pub struct Sound<'a> {
    /// From the root, so ffmpeg cannot take it for a flag or a URL.
    pub file: &'a Path,
    pub start: f64,
    pub length: f64,
}

impl Sound<'_> {
    fn input(self) -> Vec<OsString> {
        vec!["-ss".into(), self.start.to_string().into(), "-i".into(), self.file.into()]
    }

    /// A sound that ends early is padded with silence.
    fn arguments(self, container: Container) -> String {
        let codec = match container {
            Container::WebM => "libopus -b:a 192k",
            Container::Mov => "pcm_s16le",
            _ => "aac -b:a 256k",
        };
        format!(
            "-map 1:v -map 0:a:0 -af apad=whole_dur={0},atrim=end={0} -c:a {codec}",
            self.length
        )
    }
}

/// Dropping it unfinished leaves nothing behind.
pub struct Film {
    /// Ahead of `drafts`, so that it has stopped before they are removed.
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
    ) -> Result<Self> {
        if path.is_dir() {
            return Err(cannot_write(&path, "it is a folder; choose another name"));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let drafts = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".inkpop-").tempdir_in(folder))
            .map_err(|error| cannot_write(&path, error))?;
        let pixels = if layout.encoding == Encoding::Srgb16 { "rgba64le" } else { "rgba" };
        let arguments = format!(
            "-f rawvideo -pixel_format {pixels} -video_size {}x{} -framerate {rate} -i pipe:0 {} {}",
            layout.size.x,
            layout.size.y,
            sound.map(|sound| sound.arguments(container)).unwrap_or_default(),
            container.arguments(layout.keeps_alpha)
        );
        let encoder =
            Ffmpeg::start(drafts.path(), &sound.map(Sound::input).unwrap_or_default(), &arguments);
        let encoder = encoder.map_err(|error| cannot_write(&path, error))?;
        Ok(Self { encoder, drafts, container, path })
    }

    pub fn add(&mut self, pixels: &[u8], interrupt: &Interrupt) -> Result<()> {
        self.encoder.feed(pixels, interrupt).map_err(|error| cannot_write(&self.path, error))
    }

    /// Makes the draft whole.
    pub fn finish(&mut self, interrupt: &Interrupt) -> Result<()> {
        let stages = if self.container == Container::Gif { &GIF_STAGES[..] } else { &[] };
        let run = |stage: &&str| Ffmpeg::start(self.drafts.path(), &[], stage)?.finish(interrupt);
        let finished =
            self.encoder.finish(interrupt).and_then(|()| stages.iter().try_for_each(run));
        finished.map_err(|error| cannot_write(&self.path, error))
    }

    /// Puts the finished draft in the place of any older file.
    pub fn keep(self) -> Result<()> {
        let draft = self.drafts.path().join(DRAFT);
        let synced = fs::File::options().write(true).open(&draft).and_then(|file| file.sync_data());
        synced
            .and_then(|()| fs::rename(&draft, &self.path))
            .map_err(|error| cannot_write(&self.path, error))
    }
}
