//! The files of a film's sound and titles.

use std::sync::Arc;

use super::{Font, Sound, Subtitles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MediaKind {
    Sound,
    Font,
    Subtitles,
}

#[derive(Clone)]
pub enum Media {
    Sound(Arc<Sound>),
    Font(Arc<Font>),
    Subtitles(Arc<Subtitles>),
}

impl MediaKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Font => "font",
            Self::Subtitles => "subtitles",
        }
    }
}

impl Media {
    pub fn kind(&self) -> MediaKind {
        match self {
            Self::Sound(_) => MediaKind::Sound,
            Self::Font(_) => MediaKind::Font,
            Self::Subtitles(_) => MediaKind::Subtitles,
        }
    }

    /// The name as the script typed it.
    pub fn name(&self) -> &str {
        match self {
            Self::Sound(sound) => &sound.name,
            Self::Font(font) => &font.name,
            Self::Subtitles(subtitles) => &subtitles.name,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Sound(sound) => sound.bytes(),
            Self::Font(font) => font.bytes(),
            Self::Subtitles(subtitles) => subtitles.bytes(),
        }
    }
}

impl std::fmt::Debug for Media {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}
