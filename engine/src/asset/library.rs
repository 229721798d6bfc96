//! Loads each file once, however many times and by whatever path it is asked for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Image, Model};
use crate::diagnostic::Result;
use crate::files;

#[derive(Default)]
pub struct Library {
    models: Shelf<Model>,
    images: Shelf<Image>,
}

impl Library {
    /// `name` is how messages refer to the file from now on.
    pub fn model(&self, path: &Path, name: &str) -> Result<Arc<Model>> {
        self.models.get_or_load(path, || super::gltf::load(path, name, self))
    }

    pub fn image(&self, path: &Path, name: &str) -> Result<Arc<Image>> {
        self.images.get_or_load(path, || Image::decode(name, &files::read(path)?))
    }
}

struct Shelf<T>(Mutex<HashMap<PathBuf, Arc<T>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    fn get_or_load(&self, path: &Path, load: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let key = path.canonicalize().unwrap_or_else(|_| path.into());
        let shelf = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = shelf().get(&key) {
            return Ok(loaded.clone());
        }
        // Unlocked meanwhile, so that a model's images decode in parallel.
        let loaded = Arc::new(load()?);
        Ok(shelf().entry(key).or_insert(loaded).clone())
    }
}
