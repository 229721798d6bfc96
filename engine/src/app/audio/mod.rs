//! Turns the scene's sounds into samples, for a sound device or a film.

pub mod mixer;
pub mod speaker;
