//! `inkpop render --from`: a film from a finished sequence, with the scene's sound.

use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;

use glam::UVec2;
use image::DynamicImage;

use super::film::Container;
use super::offscreen_renderer::{Picture, PictureId};
use super::output::{Kind, Plan, split_at_number};
use super::pictures::produce;
use super::writer::Writer;
use crate::app::cli::{Frames, Render};
use crate::diagnostic::{Error, ErrorKind, Result, ensure, fault};
use crate::files;
use crate::gpu::GpuOptions;
use crate::render::Encoding;

const MAX_LISTED_RUNS: usize = 20;

/// The path before a frame's number, the number's width, and the path after it.
struct Sequence(String, usize, String);

impl Sequence {
    fn new(pattern: &str) -> Result<Self> {
        let parts =
            split_at_number(pattern).filter(|parts| parts.2.to_lowercase().ends_with(".png"));
        let advice = "--from takes a sequence of PNG files, such as 'out/%04d.png'";
        parts
            .map(|(before, width, after)| Self(before, width, after))
            .ok_or(Error::new(ErrorKind::Usage, advice))
    }

    fn path(&self, frame: u32) -> PathBuf {
        let Self(before, width, after) = self;
        format!("{before}{frame:0width$}{after}").into()
    }

    fn read(&self, frame: u32) -> Result<DynamicImage> {
        let path = self.path(frame);
        let decoded = files::read(&path)
            .and_then(|file| image::load_from_memory(&file).map_err(|error| fault!("{error}")));
        decoded.map_err(|error| {
            fault!(
                "cannot read frame {frame}, '{}': {error}; draw it again with --resume",
                path.display()
            )
        })
    }
}

/// From the lowest number on the disk to the highest.
pub fn frames_on_disk(pattern: &str) -> Result<Frames> {
    let sequence = Sequence::new(pattern)?;
    let first_path = PathBuf::from(format!("{}0", sequence.0));
    let prefix = first_path.file_name().unwrap_or_default().len() - 1;
    let number = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let frame = name
            .get(prefix..)?
            .split(|letter: char| !letter.is_ascii_digit())
            .next()?
            .parse()
            .ok()?;
        sequence.path(frame).is_file().then_some(frame)
    };
    let entries = files::folder_of(&first_path).read_dir().into_iter().flatten().flatten();
    let numbers: Vec<u32> = entries.filter_map(number).collect();
    let ends = numbers.iter().min().zip(numbers.iter().max());
    let frames = ends.map(|(&first, &last)| Frames { first, last, step: 1 });
    frames.ok_or_else(|| {
        fault!("--from {pattern}: no file has such a name; render the sequence first")
    })
}

/// Lists numbers with each run of them as a range, as in `3, 10..19`.
fn runs(numbers: &[u32], step: u32) -> String {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    };
    let mut runs = numbers.chunk_by(|a, b| a + step == *b).map(run);
    let listed = Vec::from_iter(runs.by_ref().take(MAX_LISTED_RUNS)).join(", ");
    if runs.next().is_some() { listed + " and more" } else { listed }
}

pub fn join(options: &Render, gpu: &GpuOptions) -> Result<()> {
    let (plan, pattern) = (Plan::new(options)?, options.from.as_deref().unwrap_or_default());
    let (sequence, frames) = (Sequence::new(pattern)?, plan.frame_numbers());
    let missing =
        Vec::from_iter(frames.iter().filter(|&frame| !Path::is_file(&sequence.path(frame))));
    ensure!(
        missing.is_empty(),
        "'{pattern}' lacks frames {}; draw them with --resume",
        runs(&missing, frames.step)
    );
    let first = sequence.read(frames.first)?;
    let size = UVec2::new(first.width(), first.height());
    ensure!(
        plan.kind != Kind::Film(Container::Mp4) || size % 2 == UVec2::ZERO,
        "an MP4's sides are even, and the frames of '{pattern}' are {}x{}; write .webm or .mov",
        size.x,
        size.y
    );
    ensure!(
        !first.color().has_alpha() || options.transparent,
        "the frames of '{pattern}' have alpha; add --transparent, and write .webm or .mov"
    );
    produce(options, size, gpu, |writer, pictures| send_all(&sequence, writer, pictures))
}

fn send_all(sequence: &Sequence, writer: &Writer, pictures: SyncSender<Picture>) -> Result<()> {
    writer.progress.show();
    for frame in writer.plan.frame_numbers().iter() {
        let (image, size) = (sequence.read(frame)?, writer.size);
        ensure!(
            UVec2::new(image.width(), image.height()) == size,
            "frame {frame}, '{}', is not {}x{} as the first is; draw it again with --resume",
            sequence.path(frame).display(),
            size.x,
            size.y
        );
        let pixels = match writer.plan.outputs[0].encoding {
            Encoding::Srgb16 => bytemuck::cast_slice(&image.into_rgba16()).into(),
            _ => image.into_rgba8().into_raw(),
        };
        let id = PictureId { frame, ..PictureId::default() };
        if pictures.send(Picture { id, pixels, drawing: None }).is_err() {
            break;
        }
    }
    Ok(())
}
