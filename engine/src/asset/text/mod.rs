//! Fonts and subtitles.

pub mod font;
pub mod subtitles;
