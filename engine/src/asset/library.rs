//! Loads each file once, however many times and by whatever path it is asked for, until it changes.
//! Of the files that nothing uses any more, it keeps only the most recent.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::character::{self, Corrections};
use super::formats;
use super::progress::{Jobs, Progress};
use super::{Font, Grade, Image, Media, MediaKind, Model, Sound, Subtitles};
use crate::diagnostic::Result;
use crate::files::decode_text;
use crate::watch::Watch;

/// For each kind of file, how much is kept of those that nothing uses.
const MAX_UNUSED_BYTES: usize = 256 << 20;
/// What an entry costs besides its file's data.
const ENTRY_BYTES: usize = 4 << 10;
/// Each load pays for looking at this many entries, so that loading many files stays linear.
const ENTRIES_PER_LOAD: u64 = 256;

#[derive(Default)]
pub struct Library {
    models: Cache<Model>,
    images: Cache<Image>,
    grades: Cache<Grade>,
    sounds: Cache<Sound>,
    fonts: Cache<Font>,
    subtitles: Cache<Subtitles>,
    installed_fonts: Mutex<HashMap<String, Arc<Font>>>,
    jobs: Jobs,
    loads: AtomicU64,
}

impl Library {
    /// `name` is how messages refer to the file from now on. `watch` gets all that it is made from.
    pub fn model(&self, path: &Path, name: &str, watch: &Watch) -> Result<Arc<Model>> {
        self.models.get_or_load(path, watch, Model::bytes, |asset_watch| {
            self.evict();
            let job = self.jobs.start(name);
            let mut model = formats::load(path, name, self, asset_watch, &job)?;
            model.character = character::analyse(&model, &Corrections::default())?.map(Arc::new);
            Ok(model)
        })
    }

    /// The model that another thread is loading, if any.
    pub fn progress(&self) -> Option<Progress> {
        self.jobs.oldest()
    }

    pub fn image(&self, path: &Path, name: &str, watch: &Watch) -> Result<Arc<Image>> {
        self.images.get_or_load(path, watch, Image::bytes, |asset_watch| {
            self.evict();
            Image::decode(name, &asset_watch.read(path)?)
        })
    }

    pub fn grade(&self, path: &Path, name: &str, watch: &Watch) -> Result<Arc<Grade>> {
        self.grades.get_or_load(path, watch, Grade::bytes, |asset_watch| {
            self.evict();
            Grade::parse(name, &asset_watch.read_text_lossy(path)?)
        })
    }

    pub fn media(&self, kind: MediaKind, path: &Path, name: &str, watch: &Watch) -> Result<Media> {
        let read = |asset_watch: &Watch| {
            self.evict();
            asset_watch.read(path)
        };
        match kind {
            MediaKind::Sound => self
                .sounds
                .get_or_load(path, watch, Sound::bytes, |watch| Sound::decode(name, read(watch)?))
                .map(Media::Sound),
            MediaKind::Font => self
                .fonts
                .get_or_load(path, watch, Font::bytes, |watch| Font::decode(name, read(watch)?))
                .map(Media::Font),
            MediaKind::Subtitles => {
                let parse =
                    |watch: &Watch| Subtitles::parse(name, &decode_text(name, &read(watch)?)?);
                self.subtitles
                    .get_or_load(path, watch, Subtitles::bytes, parse)
                    .map(Media::Subtitles)
            }
        }
    }

    pub fn installed_font(&self, family: &str) -> Result<Arc<Font>> {
        let mut fonts = self.installed_fonts.lock().unwrap_or_else(PoisonError::into_inner);
        if !fonts.contains_key(family) {
            fonts.insert(family.into(), Arc::new(Font::installed(family)?));
        }
        Ok(fonts[family].clone())
    }

    /// Makes room before a load. Models come first, since they hold images.
    fn evict(&self) {
        let load = self.loads.fetch_add(1, Relaxed);
        self.models.evict(load);
        self.images.evict(load);
        self.grades.evict(load);
        self.sounds.evict(load);
        self.fonts.evict(load);
        self.subtitles.evict(load);
    }

    /// Lets go of the files that a scene with this watch does not use.
    pub fn keep_only(&self, watch: &Watch) {
        self.models.entries().retain(|path, _| watch.holds(path));
        self.images.entries().retain(|path, _| watch.holds(path));
        self.grades.entries().retain(|path, _| watch.holds(path));
        self.sounds.entries().retain(|path, _| watch.holds(path));
        self.fonts.entries().retain(|path, _| watch.holds(path));
        self.subtitles.entries().retain(|path, _| watch.holds(path));
    }
}

struct Entry<T> {
    loaded: Arc<T>,
    /// The files that it was made from.
    watch: Watch,
    bytes: usize,
    asked_at: Instant,
}

type Entries<T> = HashMap<PathBuf, Entry<T>>;

struct Cache<T>(Mutex<Entries<T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Cache<T> {
    fn entries(&self) -> MutexGuard<'_, Entries<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops unused entries, from the least recently asked for, until the rest fit.
    fn evict(&self, load: u64) {
        let mut entries = self.entries();
        if !load.is_multiple_of(1 + entries.len() as u64 / ENTRIES_PER_LOAD) {
            return;
        }
        let unused = entries.iter().filter(|(_, entry)| Arc::strong_count(&entry.loaded) == 1);
        let mut unused = Vec::from_iter(unused);
        let mut bytes: usize = unused.iter().map(|(_, entry)| entry.bytes).sum();
        if bytes <= MAX_UNUSED_BYTES {
            return;
        }
        unused.sort_unstable_by_key(|(_, entry)| entry.asked_at);
        let excess = unused.into_iter().take_while(|(_, entry)| {
            let is_over = bytes > MAX_UNUSED_BYTES;
            bytes -= entry.bytes;
            is_over
        });
        for path in Vec::from_iter(excess.map(|(path, _)| path.clone())) {
            entries.remove(&path);
        }
    }

    fn get_or_load(
        &self,
        path: &Path,
        watch: &Watch,
        bytes: fn(&T) -> usize,
        load: impl FnOnce(&Watch) -> Result<T>,
    ) -> Result<Arc<T>> {
        let key = watch.resolve(path)?;
        let held =
            self.entries().get_mut(&key).filter(|entry| !entry.watch.has_changed()).map(|entry| {
                entry.asked_at = Instant::now();
                (entry.loaded.clone(), entry.watch.clone())
            });
        watch.note(&key);
        if let Some((loaded, asset_watch)) = held {
            watch.include(&asset_watch);
            return Ok(loaded);
        }
        self.entries().remove(&key);
        // Unlocked meanwhile, so that a model's images decode in parallel.
        let asset_watch = watch.fresh();
        let loaded = load(&asset_watch);
        watch.include(&asset_watch);
        let loaded = Arc::new(loaded?);
        let (bytes, asked_at) = (ENTRY_BYTES + bytes(&loaded), Instant::now());
        let entry = Entry { loaded, watch: asset_watch, bytes, asked_at };
        Ok(self.entries().entry(key).or_insert(entry).loaded.clone())
    }
}
