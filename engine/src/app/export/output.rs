//! The plan of `inkpop render`: its frames, file format and file names.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::film::{Container, MAX_GIF_FPS};
use super::image_files::ImageKind;
use crate::app::cli::{Frames, MAX_TIME, Render};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::{self, OutputGuard};
use crate::render::{DebugView, Encoding};

const MAX_LAYERED_SIDE: u32 = 4096;
const VIEW_PLACEHOLDER: &str = "{view}";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Images(ImageKind),
    Film(Container),
}

pub struct Plan {
    pub kind: Kind,
    /// The frames to render, or `None` for a single picture.
    pub frames: Option<Frames>,
    /// The film's frame rate. It is divided by the frame step, so that the film keeps its duration.
    pub rate: f64,
    pub outputs: Vec<Output>,
}

/// The file, or the sequence of files, of one `--view`.
pub struct Output {
    pub view: DebugView,
    pub encoding: Encoding,
    path: PathBuf,
    /// For a sequence: the path before the frame number, the number's width, and the path after it.
    numbered: Option<(String, usize, String)>,
}

fn usage<T>(problem: impl Display) -> Result<T> {
    Err(Error::new(ErrorKind::Usage, problem))
}

impl Plan {
    pub fn new(options: &Render) -> Result<Self> {
        let frames = frames(options)?;
        let in_output = |error: Error| error.within(format!("-o {}", options.output.display()));
        let kind = match kind(&options.output).map_err(in_output)? {
            Kind::Images(ImageKind::Exr) if options.layers => Kind::Images(ImageKind::LayeredExr),
            other => other,
        };
        let rate = options.fps / f64::from(frames.map_or(1, |frames| frames.step));
        let mut plan = Self { kind, frames, rate, outputs: Vec::new() };
        plan.check(options).map_err(in_output)?;
        for &view in &options.common.views {
            if plan.outputs.iter().all(|output| output.view != view) {
                plan.outputs.push(plan.output(options, view).map_err(in_output)?);
            }
        }
        Ok(plan)
    }

    pub fn picture_count(&self) -> u64 {
        self.frames.map_or(1, Frames::count) * self.outputs.len() as u64
    }

    pub fn is_layered(&self) -> bool {
        matches!(self.kind, Kind::Images(ImageKind::LayeredExr | ImageKind::Psd))
    }

    pub fn is_film(&self) -> bool {
        matches!(self.kind, Kind::Film(_))
    }

    pub fn holds_sound(&self) -> bool {
        self.is_film() && self.kind != Kind::Film(Container::Gif)
    }

    /// A single picture is frame 0.
    pub fn frame_numbers(&self) -> Frames {
        self.frames.unwrap_or(Frames { first: 0, last: 0, step: 1 })
    }

    /// Declares every output file to `guard`. Fails if links or `..` make two outputs the same
    /// file.
    pub fn declare_outputs(&self, guard: &OutputGuard) -> Result<()> {
        let (all, mut ends) = (self.frame_numbers(), Vec::new());
        for output in &self.outputs {
            let frames =
                if output.numbered.is_some() { all } else { Frames { last: all.first, ..all } };
            let own_ends = BTreeSet::from([frames.first, frames.last]);
            ends.extend(own_ends.into_iter().map(|frame| ("-o", output.path(frame))));
            if output.may_exist() {
                frames.iter().for_each(|frame| guard.declare_output("-o", &output.path(frame)));
            }
        }
        files::ensure_distinct(&ends)
    }

    fn check(&self, options: &Render) -> Result<()> {
        let size = options.common.size;
        if options.bits.is_some() && self.kind != Kind::Images(ImageKind::Png) {
            return usage("--bits is for PNG files; leave it out");
        }
        let is_svg = self.kind == Kind::Images(ImageKind::Svg);
        if options.fills && !is_svg {
            return usage("--fills is for SVG files; leave it out");
        }
        if is_svg && options.common.views != [DebugView::Final] {
            return usage("an SVG holds the lines of the finished picture; leave --view out");
        }
        if is_svg && options.common.raytrace.is_some() {
            return usage("an SVG holds rasterised lines; leave --raytrace out");
        }
        if options.layers && !self.is_layered() {
            return usage("--layers is for EXR files; end the name with .exr");
        }
        if (self.is_layered() || options.matte.is_some())
            && (options.common.views != [DebugView::Final] || options.common.raytrace.is_some())
        {
            return usage(
                "layers and mattes are of the rasterised picture; leave --view and --raytrace out",
            );
        }
        if self.is_layered() && size.element_product() > MAX_LAYERED_SIDE.pow(2) {
            return usage(format_args!(
                "all its layers are in memory at once, so it may have as many pixels as {MAX_LAYERED_SIDE}x{MAX_LAYERED_SIDE}; lower --size, or write separate files with --view"
            ));
        }
        if options.matte.is_some() && (self.is_layered() || is_svg) {
            return usage(
                "--matte writes a file of its own; write a .png, an .exr without --layers, or a film",
            );
        }
        if self.kind == Kind::Images(ImageKind::Psd) && (self.frames.is_some() || options.resume) {
            return usage(
                "a PSD holds one picture; use --time, or write 'out/%04d.exr' with --layers",
            );
        }
        if options.audio.is_some() && !self.holds_sound() {
            return usage("it cannot hold sound; for --audio write .mp4, .webm or .mov");
        }
        if options.from.is_some() && !matches!(self.kind, Kind::Film(_)) {
            return usage("--from makes a film; write .mp4, .webm, .mov or .gif");
        }
        let Kind::Film(container) = self.kind else { return Ok(()) };
        match container {
            _ if self.frames.is_none() => usage(
                "a film needs a length; add --seconds or --range, or give the scene ink.shots",
            ),
            _ if options.resume => usage(
                "a film cannot be resumed; write a sequence such as 'out/%04d.png', and encode that",
            ),
            Container::Mp4 | Container::Gif if options.transparent => {
                usage("this kind of film has no alpha; for --transparent write .webm or .mov")
            }
            Container::Mp4 if size % 2 != glam::UVec2::ZERO && options.from.is_none() => {
                usage(format_args!(
                    "an MP4 stores colour for each 2x2 pixels, so its sides are even; \
                 use --size {}x{}, or write .webm or .mov",
                    size.x.next_multiple_of(2),
                    size.y.next_multiple_of(2)
                ))
            }
            Container::Gif if self.rate > MAX_GIF_FPS => usage(format_args!(
                "browsers slow down a GIF of more than {MAX_GIF_FPS} frames a second; lower --fps"
            )),
            _ => Ok(()),
        }
    }

    fn output(&self, options: &Render, view: DebugView) -> Result<Output> {
        let path = match options.output.to_str().filter(|text| text.contains(VIEW_PLACEHOLDER)) {
            Some(text) => text.replace(VIEW_PLACEHOLDER, &view.name()).into(),
            None if self.outputs.is_empty() => options.output.clone(),
            None => {
                return usage(format_args!(
                    "several views need a place for their names, as in 'out/{VIEW_PLACEHOLDER}/%04d.png'"
                ));
            }
        };
        let is_sequence = self.frames.is_some() && matches!(self.kind, Kind::Images(_));
        let numbered = path.to_str().filter(|_| is_sequence).and_then(split_at_number);
        if is_sequence && numbered.is_none() {
            return usage("a sequence needs a place for each frame's number, as in 'out/%04d.png'");
        }
        let encoding = match self.kind {
            Kind::Images(ImageKind::Exr) if view == DebugView::Depth => Encoding::Metres,
            Kind::Images(ImageKind::Exr) if matches!(view, DebugView::Buffer(_)) => {
                Encoding::Floats
            }
            Kind::Images(ImageKind::Exr | ImageKind::LayeredExr) => Encoding::Linear,
            Kind::Images(ImageKind::Png) => options.bits.unwrap_or(Encoding::Srgb8),
            Kind::Images(ImageKind::Svg | ImageKind::Psd) => Encoding::Srgb8,
            Kind::Film(container) => container.encoding(),
        };
        Ok(Output { view, encoding, path, numbered })
    }
}

impl Output {
    /// Whether any of the files may exist. A missing folder saves checking each frame of a
    /// sequence.
    fn may_exist(&self) -> bool {
        let Some((before, ..)) = &self.numbered else { return true };
        files::folder_of(format!("{before}0").as_ref()).exists()
    }

    pub fn path(&self, frame: u32) -> PathBuf {
        match &self.numbered {
            Some((before, width, after)) => format!("{before}{frame:0width$}{after}").into(),
            None => self.path.clone(),
        }
    }
}

fn kind(path: &Path) -> Result<Kind> {
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Kind::Images(ImageKind::Png),
        Some("exr") => Kind::Images(ImageKind::Exr),
        Some("svg") => Kind::Images(ImageKind::Svg),
        Some("psd") => Kind::Images(ImageKind::Psd),
        Some("mp4") => Kind::Film(Container::Mp4),
        Some("webm") => Kind::Film(Container::WebM),
        Some("mov") => Kind::Film(Container::Mov),
        Some("gif") => Kind::Film(Container::Gif),
        _ => return usage("end the name with .png, .exr, .psd, .svg, .mp4, .webm, .mov or .gif"),
    })
}

/// Splits a path pattern at its last `%d` or `%04d`.
pub fn split_at_number(text: &str) -> Option<(String, usize, String)> {
    text.rmatch_indices('%').find_map(|(at, _)| {
        let (digits, after) = text[at + 1..].split_once('d')?;
        let width =
            if digits.is_empty() { 0 } else { digits.strip_prefix('0')?.parse::<u8>().ok()? };
        Some((text[..at].into(), width.into(), after.into()))
    })
}

/// The tolerance, in frames, for a time that rounding has left just past a whole frame.
const FRAME_EPSILON: f64 = 1e-6;

/// The number of frames before a time.
pub fn frame_count(seconds: f64, fps: f64) -> u32 {
    (seconds * fps - FRAME_EPSILON).ceil() as u32
}

/// Whether an output is a film, or has a place for frame numbers.
pub fn holds_frames(path: &Path) -> bool {
    matches!(kind(path), Ok(Kind::Film(_))) || path.to_str().and_then(split_at_number).is_some()
}

fn frames(options: &Render) -> Result<Option<Frames>> {
    match options.seconds.map(|seconds| frame_count(seconds, options.fps)) {
        Some(0) => usage("--seconds must be more than 0; for one picture use --time"),
        Some(count) => Ok(Some(Frames { first: 0, last: count - 1, step: 1 })),
        None if options.range.is_some_and(|all| f64::from(all.last) > MAX_TIME * options.fps) => {
            usage(format_args!("--range ends after {MAX_TIME} seconds; end it sooner"))
        }
        None => Ok(options.range),
    }
}
