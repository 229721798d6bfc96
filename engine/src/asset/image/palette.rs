//! Lists of colours, as painting programs and palette sites save them.

use crate::asset::Image;
use crate::color::Color;
use crate::diagnostic::{Result, ensure, fault};

pub const MAX_PALETTE_COLORS: usize = 256;

/// Reads a GIMP palette, or a colour in hexadecimal on each line.
pub fn parse_palette(text: &str, is_gimp: bool) -> Result<Vec<Color>> {
    let is_note = |line: &str| match is_gimp {
        true => ["GIMP Palette", "Name:", "Columns:", "Channels:", "#"]
            .iter()
            .any(|start| line.starts_with(start)),
        false => line.starts_with(';'),
    };
    let color = |(number, line): (usize, &str)| {
        let (color, form) = match is_gimp {
            true => (gimp_color(line), "three numbers from 0 to 255"),
            false => (Color::parse(&format!("#{}", line.trim_start_matches('#'))), "like ff8a7a"),
        };
        color.ok_or_else(|| {
            fault!("line {number}: a colour is {form}, not {:.60}", format!("{line:?}"))
        })
    };
    let lines = (1..).zip(text.lines().map(str::trim));
    let colors = lines.filter(|(_, line)| !line.is_empty() && !is_note(line)).map(color);
    counted(colors.take(MAX_PALETTE_COLORS + 1).collect::<Result<_>>()?)
}

fn gimp_color(line: &str) -> Option<Color> {
    let mut words = line.split_whitespace();
    let mut channel = || words.next()?.parse().ok();
    Some(Color::from_bytes([channel()?, channel()?, channel()?, 255]))
}

/// The colours of a picture of swatches, without its clear texels.
pub fn palette_of(image: &Image) -> Result<Vec<Color>> {
    let mut seen = std::collections::HashSet::new();
    let texels = image.texels.as_chunks::<4>().0.iter();
    let distinct = texels.filter(|&&[r, g, b, a]| a > 0 && seen.insert([r, g, b]));
    let colors = distinct.map(|&[r, g, b, _]| Color::from_bytes([r, g, b, 255]));
    counted(colors.take(MAX_PALETTE_COLORS + 1).collect())
}

fn counted(colors: Vec<Color>) -> Result<Vec<Color>> {
    ensure!(!colors.is_empty(), "it has no colours; add some");
    ensure!(
        colors.len() <= MAX_PALETTE_COLORS,
        "it has more than {MAX_PALETTE_COLORS} colours; use fewer, and save swatches as a PNG with hard edges"
    );
    Ok(colors)
}
