//! `inkpop render`: pictures, sequences and films.

pub mod ffmpeg;
pub mod film;
pub mod fingerprint;
pub mod history;
pub mod image_files;
pub mod join;
mod layers;
mod length;
pub mod offscreen_renderer;
pub mod output;
pub mod pictures;
pub mod progress;
pub mod rehearsal;
pub mod sound;
pub mod svg;
pub mod writer;
