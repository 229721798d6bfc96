//! Receives pictures as they are drawn, and writes them to their files.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::thread;

use glam::UVec2;

use super::film::{Container, Film};
use super::fingerprint::Fingerprint;
use super::image_files::{Existing, ImageKind, Layout};
use super::offscreen_renderer::Picture;
use super::output::{Kind, Output, Plan};
use super::progress::Progress;
use super::sound::Sound;
use super::svg::Svg;
use crate::app::cli::Render;
use crate::app::interrupt::{Interrupt, POLL_INTERVAL};
use crate::diagnostic::{Result, fault};
use crate::files;

/// Compressing a picture takes longer than a GPU takes to draw it, so several are done at once.
const MAX_THREADS: usize = 16;
const MAX_BYTES_IN_FLIGHT: usize = 512 << 20;

pub struct Writer<'a> {
    pub options: &'a Render,
    pub plan: &'a Plan,
    pub size: UVec2,
    pub progress: &'a Progress,
    pub interrupt: &'a Interrupt,
}

impl Writer<'_> {
    pub fn layout(&self, output: &Output) -> Layout {
        let (size, keeps_alpha) = (self.size, self.options.transparent);
        Layout { size, encoding: output.encoding, keeps_alpha }
    }

    pub fn svg(&self) -> Option<Svg> {
        let (size, has_fills) = (self.options.common.size, self.options.fills);
        (self.plan.kind == Kind::Images(ImageKind::Svg)).then_some(Svg { size, has_fills })
    }

    /// What `--resume` finds at a picture's path.
    pub fn examine(&self, output: &Output, path: &Path, fingerprint: Fingerprint) -> Existing {
        match self.svg() {
            Some(_) => Svg::examine(path, fingerprint),
            None => self.layout(output).examine(path, fingerprint),
        }
    }

    /// Starts each film's encoder before anything is drawn, so that a missing ffmpeg or a bad sound
    /// file fails early. The list is empty for image outputs.
    pub fn start_films(&self, mixdown: Option<File>) -> Result<Vec<Film>> {
        let (song, mixdown) = (self.options.audio.as_deref(), mixdown.as_ref());
        let sound =
            self.plan.frames.filter(|_| song.is_some() || mixdown.is_some()).map(|frames| Sound {
                song,
                mixdown,
                start: f64::from(frames.first) / self.options.fps,
                length: frames.count() as f64 / self.plan.rate,
            });
        let start = |container: Container, output: &Output| {
            Film::start(
                output.path(0),
                container,
                self.layout(output),
                self.plan.rate,
                sound,
                self.interrupt,
            )
        };
        match self.plan.kind {
            Kind::Film(kind) => self.plan.outputs.iter().map(|one| start(kind, one)).collect(),
            Kind::Images(_) => Ok(Vec::new()),
        }
    }

    /// Writes pictures until the channel closes, an error occurs or the user interrupts. It leaves
    /// no temporary files.
    pub fn write(&self, films: Vec<Film>, pictures: Receiver<Picture>) -> Result<()> {
        match self.plan.kind {
            Kind::Film(_) => self.write_films(films, pictures),
            Kind::Images(_) => self.write_images(pictures),
        }
    }

    fn next(&self, pictures: &Receiver<Picture>) -> Option<Picture> {
        while self.interrupt.check().is_ok() {
            match pictures.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }

    fn write_films(&self, mut films: Vec<Film>, pictures: Receiver<Picture>) -> Result<()> {
        while let Some(Picture { id, pixels, .. }) = self.next(&pictures) {
            films[id.output].add(&pixels, self.interrupt)?;
            self.progress.advance();
        }
        if self.progress.done() < self.plan.picture_count() {
            // The drawing thread reports why it stopped early.
            return Ok(());
        }
        // One film's failure must not discard the others.
        let failures = films.into_iter().filter_map(|film| film.finish(self.interrupt).err());
        failures.reduce(|earlier, later| fault!("{earlier}\n{later}")).map_or(Ok(()), Err)
    }

    fn write_images(&self, pictures: Receiver<Picture>) -> Result<()> {
        let (pictures, failure) = (Mutex::new(pictures), OnceLock::new());
        let next = || {
            let pictures = pictures.lock().ok().filter(|_| failure.get().is_none())?;
            self.next(&pictures)
        };
        let work = || {
            while let Some(Picture { id, pixels, drawing }) = next() {
                let output = &self.plan.outputs[id.output];
                let path = output.path(id.frame);
                let written = match self.svg().zip(drawing) {
                    Some((svg, drawing)) => svg.write(&path, (pixels, &drawing), id.fingerprint),
                    None if self.plan.is_layered() => files::write_whole(&path, &pixels),
                    None => self.layout(output).write(&path, pixels, id.fingerprint),
                };
                match written {
                    Ok(()) => self.progress.advance(),
                    Err(error) => _ = failure.set(error),
                }
            }
        };
        let bytes = self.plan.outputs[0].encoding.bytes(self.options.common.size);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = cores.min(MAX_BYTES_IN_FLIGHT / bytes).clamp(1, MAX_THREADS);
        thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
        failure.into_inner().map_or(Ok(()), Err)
    }
}
