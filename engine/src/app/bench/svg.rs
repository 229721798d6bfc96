//! What the profiler's drawings share.

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::diagnostic::Result;
use crate::files;

pub type TextureAtlas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub const INK: RGBColor = RGBColor(0x22, 0x1c, 0x33);
pub const FAINT: RGBColor = RGBColor(0xe9, 0xe6, 0xf0);

pub fn text_cache(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

/// XML has no way to hold most control characters.
pub fn label(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn write(
    path: &Path,
    size: (u32, u32),
    draw: impl FnOnce(&TextureAtlas) -> Drawn,
) -> Result<()> {
    let mut text = String::new();
    let drawn = {
        let sheet = SVGBackend::with_string(&mut text, size).into_drawing_area();
        sheet.fill(&WHITE).and_then(|()| draw(&sheet)).and_then(|()| sheet.present())
    };
    drawn.map_err(|error| files::cannot_write(path, error))?;
    files::write_whole(path, text.as_bytes())
}
