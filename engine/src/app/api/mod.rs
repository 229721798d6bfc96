//! The stable Rust API, which `lib.rs` re-exports at the crate's root.

mod options;
mod renderer;
mod scene;
mod viewport;

use std::fmt;
use std::time::Duration;

pub use self::options::Options;
pub use self::renderer::{Picture, Renderer};
pub use self::scene::Scene;
pub use self::viewport::Viewport;
use crate::gpu::Gpu;
use crate::{diagnostic, stopwatch};

/// An error. Its text gives the place, the cause and the remedy.
#[derive(Clone)]
pub struct Error(diagnostic::Error);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Prints the same text as `Display`, because `main` prints a returned error with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

fn pass_times(gpu: &Gpu) -> Vec<(&'static str, Duration)> {
    let times = &gpu.stats().times;
    let names = stopwatch::names(&times.0).into_iter();
    names.filter_map(|name| Some((name, times.time_in(name)?))).collect()
}
