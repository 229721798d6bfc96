//! A dry run of the script over all the frames of a render, before any is drawn.
//!
//! It mixes a film's sound, and finds bad sounds, fonts and subtitles and missing glyphs. It also notes
//! every file that the script reads, since a sequence must not overwrite one that a later frame needs.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::sync::Arc;

use super::layers::check_matte_name;
use super::output::Plan;
use crate::app::audio::mixer::Mixer;
use crate::app::cli::Render;
use crate::app::playback::Playback;
use crate::asset::{SAMPLE_RATE, TextStyle, missing_glyph};
use crate::diagnostic::{Result, fault};
use crate::gpu::GpuOptions;
use crate::scene::{Kind, Object, Voice};
use crate::script::{Argument, Script, ScriptOptions, Source, World};

pub fn load(options: &Render, mut wanted: ScriptOptions) -> Result<Playback> {
    if options.transparent && matches!(wanted.source, Source::Model(_)) {
        wanted.args.insert(0, ("floor".into(), Argument::Bool(false)));
    }
    match &options.replay {
        Some(file) => Playback::replay(wanted, file),
        None => Ok(Playback::new(Script::load(&wanted)?, options.fps)),
    }
}

pub fn load_quietly(options: &Render, gpu: Option<&GpuOptions>) -> Result<Playback> {
    load(options, ScriptOptions { is_quiet: true, ..options.common.script_options(gpu) })
}

/// The texts that have been found to have all their glyphs, each with its font.
#[derive(Default)]
pub struct GlyphCheck(HashSet<(u64, Arc<str>)>);

impl GlyphCheck {
    /// Checks the texts that show, and the whole of their subtitle files.
    pub fn check(&mut self, world: &World) -> Result<()> {
        let titles = &world.scene.titles;
        for row in titles.shown() {
            let (font, subtitles) = (titles.font_of(row), titles.subtitles[row].as_deref());
            let key = subtitles
                .map_or(titles.text[row].clone(), |file| format!("\0{}", file.name).into());
            if titles.kind[row] == Kind::Panel || !self.0.insert((font.id, key)) {
                continue;
            }
            let missing =
                |text: &str| font.shape(text, TextStyle::default()).missing.map(missing_glyph);
            if let Some(file) = subtitles
                && let Some((line, problem)) =
                    file.all.iter().find_map(|one| Some((one.line, missing(&one.text)?)))
            {
                return Err(fault!("{}:{line}: {problem}", file.name));
            }
            if let Some(problem) = missing(&titles.text[row]) {
                let origin =
                    world.origins.of(Object { kind: titles.kind[row], key: titles.slots.key(row) });
                return Err(origin
                    .into_iter()
                    .fold(fault!("{problem}"), |error, place| error.within(place)));
            }
        }
        Ok(())
    }
}

/// What is checked at each frame that will be drawn.
#[derive(Default)]
struct FrameChecks {
    glyphs: GlyphCheck,
    /// An object may be made in mid-film, so the name in `--matte` has to be in one frame only.
    matte: Option<Result<()>>,
}

impl FrameChecks {
    fn check(&mut self, world: &World, options: &Render) -> Result<()> {
        if !matches!(self.matte, Some(Ok(()))) {
            self.matte = options.matte.as_ref().map(|name| check_matte_name(world, name));
        }
        self.glyphs.check(world)
    }

    fn finish(self) -> Result<()> {
        self.matte.unwrap_or(Ok(()))
    }
}

/// The scene's sound over a stretch of film time, as raw stereo floats.
struct Mixdown {
    /// In frames of sound.
    range: std::ops::Range<i64>,
    next: i64,
    mixer: Mixer,
    /// Made for the first sound. What is never written reads as silence.
    file: Option<File>,
}

fn sample_at(seconds: f64) -> i64 {
    (seconds * f64::from(SAMPLE_RATE)).round() as i64
}

impl Mixdown {
    fn new(start: f64, end: f64) -> Self {
        let range = sample_at(start)..sample_at(end);
        Self { range, next: 0, mixer: Mixer::default(), file: None }
    }

    fn mix_until(&mut self, seconds: f64, voices: Vec<Voice>) -> Result<()> {
        self.write_until(sample_at(seconds), voices).map_err(|error| {
            fault!("cannot write the film's sound to the temporary folder: {error}")
        })
    }

    fn write_until(&mut self, end: i64, voices: Vec<Voice>) -> std::io::Result<()> {
        let (first, end) = (self.next.max(self.range.start), end.min(self.range.end));
        self.next = end;
        if self.file.is_none() && voices.is_empty() {
            return Ok(());
        }
        let block = self.mixer.mix(voices, (first, SAMPLE_RATE), (end - first).max(0) as usize);
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(((first - self.range.start) * 8) as u64))?;
        file.write_all(bytemuck::cast_slice(&block))
    }
}

/// Returns the scene's sound, if the output holds sound and the scene has any.
pub fn rehearse(options: &Render, plan: &Plan, gpu: &GpuOptions) -> Result<Option<File>> {
    let Some(frames) = plan.frames.filter(|all| all.count() > 1 || plan.holds_sound()) else {
        return Ok(None);
    };
    let time_of = |frame: u32| f64::from(frame) / options.fps;
    let (last, end) = (time_of(frames.last), time_of(frames.last) + time_of(frames.step));
    let (mut playback, mut checks) = (load_quietly(options, Some(gpu))?, FrameChecks::default());
    let mut mixdown = plan.holds_sound().then(|| Mixdown::new(time_of(frames.first), end));
    let stop = if mixdown.is_some() { end } else { last };
    let (mut unchecked, mut is_running) = (frames.iter().map(time_of).peekable(), true);
    loop {
        let time = playback.time() + 1e-9;
        if std::iter::from_fn(|| unchecked.next_if(|&frame| frame <= time)).count() > 0 {
            checks.check(&playback.script.world(), options)?;
        }
        if let Some(mixdown) = &mut mixdown {
            let voices = playback.script.world().scene.voices();
            mixdown.mix_until(if is_running { time } else { end }, voices)?;
        }
        if !is_running || time >= stop {
            break;
        }
        if let Err(error) = playback.step() {
            // A sequence keeps the frames before any other fault, so its real run reports that.
            let loses_all = plan.is_film() && time < last;
            if loses_all || playback.script.world().has_bad_media() {
                return Err(error);
            }
            is_running = false;
        }
    }
    checks.finish()?;
    options.common.check_outputs()?;
    Ok(mixdown.and_then(|mixdown| mixdown.file))
}
