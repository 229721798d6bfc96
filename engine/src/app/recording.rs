//! Input recordings, and their file format.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use crate::diagnostic::{Result, ensure, fault, warn_once};
use crate::files;
use crate::input::Event;
use crate::script::SavedTable;

const FORMAT: &str = "inkpop recording";
/// Version 2 only adds to version 1, so one reader serves both.
const VERSION: u64 = 2;
/// This many events cover more than four hours of continuous mouse movement.
const MAX_EVENTS: usize = 1_000_000;
const MAX_FILE_MIB: u64 = 256;

/// The fields that every version of the format has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Default, Deserialize)]
pub struct Recording {
    /// The number of steps that the run took.
    pub steps: u64,
    /// The scene's saved data when the run began, so that a replay needs no other file.
    pub saved: Option<SavedTable>,
    /// The events in order, each with the number of its step, counted from 1.
    events: Vec<(u64, Event)>,
}

/// A recording that another thread can save while the script runs.
#[derive(Clone, Default)]
pub struct SharedRecording(Arc<Mutex<Recording>>);

impl SharedRecording {
    pub fn new(recording: Recording) -> Self {
        Self(Arc::new(recording.into()))
    }

    pub fn lock(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recording {
    pub fn events_of(&self, step: u64) -> impl Iterator<Item = Event> {
        let from = &self.events[self.events.partition_point(|entry| entry.0 < step)..];
        from.iter().take_while(move |entry| entry.0 == step).map(|entry| entry.1)
    }

    pub fn add_step(&mut self, events: &[Event]) {
        self.steps += 1;
        let room = MAX_EVENTS.saturating_sub(self.events.len());
        self.events.extend(events.iter().take(room).map(|&event| (self.steps, event)));
    }

    pub fn cut_after(&mut self, step: u64) {
        self.events.truncate(self.events.partition_point(|entry| entry.0 <= step));
        self.steps = step;
    }

    pub fn read(path: &Path) -> Result<Self> {
        let recording = read_header(path).and_then(|(header, bytes)| Self::parse(&header, &bytes));
        recording.map_err(|error| error.within(format_args!("cannot replay '{}'", path.display())))
    }

    fn parse(header: &Header, bytes: &[u8]) -> Result<Self> {
        ensure!(
            (1..=VERSION).contains(&header.version),
            "it has version {}, and this inkpop reads versions 1 to {VERSION}; use the inkpop that made it, or record it again",
            header.version
        );
        let recording: Self = serde_json::from_slice(bytes)
            .map_err(|error| fault!("it is damaged ({error}); record it again"))?;
        let mut earliest = 1;
        for (place, (step, event)) in (1..).zip(&recording.events) {
            ensure!(
                (earliest..=recording.steps).contains(step) && event.is_sound(),
                "it is damaged (event {place} is out of order or out of range); record it again"
            );
            earliest = *step;
        }
        Ok(recording)
    }

    /// Checks the destination before the run, so that no input is lost to a bad path. An older
    /// recording is untouched until `write`.
    pub fn check_destination(path: &Path) -> Result<()> {
        let check = || {
            let is_free = fs::metadata(path)
                .map_or(true, |old| old.is_dir() || old.is_file() && old.len() == 0);
            ensure!(
                is_free || read_header(path).is_ok(),
                "it holds something other than a recording; choose another name"
            );
            files::check_writable(path)
        };
        check().map_err(|error| error.within(format_args!("cannot record to '{}'", path.display())))
    }

    /// Writes one event per line, so that the file is easy to read and to `diff`.
    pub fn write(&self, path: &Path) -> Result<()> {
        if self.events.len() == MAX_EVENTS {
            warn_once(format_args!("the recording holds only the first {MAX_EVENTS} events"));
        }
        let lines: Vec<String> = (self.events.iter().map(serde_json::to_string))
            .collect::<Result<_, _>>()
            .map_err(|error| fault!("cannot write '{}': {error}", path.display()))?;
        let saved = self.saved.as_ref().map(|table| format!("\"saved\": {table}, "));
        let text = format!(
            "{{\"format\": \"{FORMAT}\", \"version\": {VERSION}, \"steps\": {}, {}\"events\": [\n{}\n]}}\n",
            self.steps,
            saved.unwrap_or_default(),
            lines.join(",\n")
        );
        files::write_whole(path, text.as_bytes())
    }
}

/// Reads a recording's header, and also returns the bytes of the whole file.
fn read_header(path: &Path) -> Result<(Header, Vec<u8>)> {
    const REMEDY: &str = "make one with `inkpop run SCENE --record FILE`";
    ensure!(
        fs::metadata(path).map_or(0, |file| file.len()) <= MAX_FILE_MIB << 20,
        "no recording is larger than {MAX_FILE_MIB} MiB; {REMEDY}"
    );
    let bytes = files::read(path)?;
    let header: Header = serde_json::from_slice(&bytes)
        .map_err(|error| fault!("it is damaged, or not a recording ({error}); {REMEDY}"))?;
    ensure!(header.format == FORMAT, "it is not a recording; {REMEDY}");
    Ok((header, bytes))
}
