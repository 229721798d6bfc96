//! SVG helpers for the profiler's charts.

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::diagnostic::Result;
use crate::files;

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type DrawResult = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub const TEXT_COLOR: RGBColor = RGBColor(0x22, 0x1c, 0x33);
pub const GRID_COLOR: RGBColor = RGBColor(0xe9, 0xe6, 0xf0);

pub fn text_style(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&TEXT_COLOR)
}

/// Replaces control characters with spaces, because XML cannot represent most of them.
pub fn label(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn write(
    path: &Path,
    size: (u32, u32),
    draw: impl FnOnce(&Canvas) -> DrawResult,
) -> Result<()> {
    let mut text = String::new();
    let drawn = {
        let canvas = SVGBackend::with_string(&mut text, size).into_drawing_area();
        canvas.fill(&WHITE).and_then(|()| draw(&canvas)).and_then(|()| canvas.present())
    };
    drawn.map_err(|error| files::cannot_write(path, error))?;
    files::write_whole(path, text.as_bytes())
}
