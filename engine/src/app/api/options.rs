//! What a host chooses before it opens a scene.

use std::path::{Path, PathBuf};

use glam::UVec2;

use crate::app::cli::{MAX_SAMPLES, MAX_SIDE};
use crate::app::picker;
use crate::diagnostic::{Result, ensure};
use crate::files::ReadScope;
use crate::gpu::GpuOptions;
use crate::render::Antialiasing;
use crate::script::{Argument, ScriptOptions, Source};
use crate::watch::Watch;

/// The choices that flags make on the command line. Start from `Options::default()`.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    args: Vec<(String, Argument)>,
    folders: Vec<PathBuf>,
    pub(super) antialiasing: Option<Antialiasing>,
    pub(super) gpu: GpuOptions,
}

impl Options {
    /// Gives the script a boolean, a number or a string as `ink.args[key]`, as `--set` does.
    pub fn arg(mut self, key: &str, value: impl Into<Argument>) -> Self {
        self.args.push((key.into(), value.into()));
        self
    }

    /// Lets the scene read under this folder too, as `--allow` does.
    pub fn allow(mut self, folder: impl AsRef<Path>) -> Self {
        self.folders.push(folder.as_ref().into());
        self
    }

    /// By default a [`super::Renderer`] takes 8 samples, and a [`super::Viewport`] uses the real-time method.
    pub fn antialiasing(self, antialiasing: Antialiasing) -> Self {
        Self { antialiasing: Some(antialiasing), ..self }
    }

    /// Chooses a Vulkan device by part of its name or by its index, as `--device` does.
    pub fn device(mut self, name: &str) -> Self {
        self.gpu.device = Some(name.into());
        self
    }

    /// For tests, which turn validation on.
    #[doc(hidden)]
    pub fn gpu(self, gpu: GpuOptions) -> Self {
        Self { gpu, ..self }
    }

    pub(super) fn for_script(&self, scene: &Path, size: UVec2) -> Result<ScriptOptions> {
        if let Some(Antialiasing::Samples(count)) = self.antialiasing {
            ensure!(
                (1..=MAX_SAMPLES).contains(&count),
                "a picture takes from 1 to {MAX_SAMPLES} samples, not {count}"
            );
        }
        let scene = crate::app::launch::scene_in(scene)?;
        let mut scope = ReadScope::of_scene(Some(&scene));
        self.folders.iter().for_each(|folder| scope.allow(folder));
        let watch = Watch::new(scope.into());
        Ok(ScriptOptions {
            args: self.args.clone(),
            aspect: aspect_of(size)?,
            picker: Some(picker::on_gpu(&self.gpu, None, watch.fresh())),
            watch,
            ..ScriptOptions::new(Source::of_path(scene))
        })
    }
}

/// Fails for a size that no picture can have.
pub fn aspect_of(size: UVec2) -> Result<f32> {
    ensure!(
        size.min_element() >= 1 && size.max_element() <= MAX_SIDE,
        "a picture's sides must be from 1 to {MAX_SIDE}, not {size}"
    );
    Ok(size.x as f32 / size.y as f32)
}
