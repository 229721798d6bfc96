//! Loads each file once, however many times and by whatever path it is asked for, until it changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::progress::{Jobs, Progress};
use super::{Grade, Image, Model, gltf, mmd};
use crate::diagnostic::Result;
use crate::watch::Watch;

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|known| own.eq_ignore_ascii_case(known))
}

/// Or a motion, which is read as one.
pub fn names_model(path: &Path) -> bool {
    ends_in(path, &["glb", "gltf", "vrm", "vrma"]) || ends_in(path, &mmd::EXTENSIONS)
}

#[derive(Default)]
pub struct Library {
    models: Shelf<Model>,
    images: Shelf<Image>,
    grades: Shelf<Grade>,
    jobs: Jobs,
}

impl Library {
    /// `name` is how messages refer to the file from now on. `watch` gets all that it is made from.
    pub fn model(&self, path: &Path, name: &str, watch: &Watch) -> Result<Arc<Model>> {
        self.models.get_or_load(path, watch, |own| {
            let load = if ends_in(path, &mmd::EXTENSIONS) { mmd::load } else { gltf::load };
            load(path, name, self, own, &self.jobs.start(name))
        })
    }

    /// The model that another thread is loading, if any.
    pub fn progress(&self) -> Option<Progress> {
        self.jobs.oldest()
    }

    pub fn image(&self, path: &Path, name: &str, watch: &Watch) -> Result<Arc<Image>> {
        self.images.get_or_load(path, watch, |own| Image::decode(name, &own.read(path)?))
    }

    pub fn grade(&self, path: &Path, name: &str, watch: &Watch) -> Result<Arc<Grade>> {
        self.grades.get_or_load(path, watch, |own| Grade::parse(name, &own.read_text_lossy(path)?))
    }

    /// Lets go of the files that a scene with this watch does not use.
    pub fn keep_only(&self, watch: &Watch) {
        self.models.entries().retain(|path, _| watch.holds(path));
        self.images.entries().retain(|path, _| watch.holds(path));
        self.grades.entries().retain(|path, _| watch.holds(path));
    }
}

type Entries<T> = HashMap<PathBuf, (Arc<T>, Watch)>;

struct Shelf<T>(Mutex<Entries<T>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    fn entries(&self) -> MutexGuard<'_, Entries<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_or_load(
        &self,
        path: &Path,
        watch: &Watch,
        load: impl FnOnce(&Watch) -> Result<T>,
    ) -> Result<Arc<T>> {
        let key = watch.resolve(path)?;
        let held = self.entries().get(&key).filter(|(_, own)| !own.has_changed()).cloned();
        watch.note(&key);
        if let Some((loaded, own)) = held {
            watch.include(&own);
            return Ok(loaded);
        }
        self.entries().remove(&key);
        // Unlocked meanwhile, so that a model's images decode in parallel.
        let own = watch.fresh();
        let loaded = load(&own);
        watch.include(&own);
        let loaded = Arc::new(loaded?);
        Ok(self.entries().entry(key).or_insert((loaded, own)).0.clone())
    }
}
