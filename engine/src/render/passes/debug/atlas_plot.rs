//! The curve atlas as a labelled plot, for `--view atlas`.

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::{UVec2, Vec2, Vec4};

use crate::color::Color;
use crate::curve::{ATLAS_WIDTH, BakedSet};

const PAPER: Color = Color::hex(0x1b1a24);
const PANEL: Color = Color::hex(0x292836);
const GRID: Color = Color::hex(0x454358);
const TEXT: Color = Color::hex(0xdedbea);
const CURVES: [(&str, Color); 4] = [
    ("cel", Color::hex(0xffd166)),
    ("specular", Color::hex(0xf4f4f4)),
    ("pop", Color::hex(0xff7a59)),
    ("band", Color::hex(0x6f9bff)),
];
const MAX_SHOWN: usize = 5;

/// sRGB texels.
pub fn plot(sets: &[BakedSet], size: UVec2) -> Vec<[u8; 4]> {
    let mut canvas =
        Canvas { size, texels: vec![PAPER.to_bytes(); size.element_product() as usize] };
    let shown = sets.len().min(MAX_SHOWN);
    // One line of text is the unit of the whole layout.
    let line = (size.x as f32 / 72.0).min(size.y as f32 / (9.0 * shown as f32 + 3.0));
    let area = size.as_vec2() - Vec2::new(3.0, 3.0) * line;
    let cell = Vec2::new(area.x / 4.0, (area.y / shown.max(1) as f32).min(area.x / 3.0));
    let more = if sets.len() > shown {
        format!("; the first {shown} of {} sets", sets.len())
    } else {
        String::new()
    };
    canvas.text(
        Vec2::new(2.0, 1.6) * line,
        line,
        &format!("Curve atlas: set 0 is the scene's{more}"),
        TEXT,
    );

    for (index, set) in sets.iter().take(shown).enumerate() {
        let origin = Vec2::new(2.0 * line, 3.6 * line + cell.y * index as f32);
        let panel = cell - Vec2::new(1.5, 6.0) * line;
        for (channel, (name, color)) in CURVES.into_iter().enumerate() {
            let corner = origin + Vec2::new(cell.x * channel as f32, 0.0);
            canvas.text(
                corner - Vec2::Y * 0.4 * line,
                line,
                &format!("set {index}: {name}"),
                color,
            );
            canvas.graph(corner, panel, color, |x| texel(&set.rows[0], x)[channel]);
            for (x, label) in [(0.0, "0"), (0.5, "0.5"), (1.0, "1")] {
                let width = label.len() as f32 * 0.42 * line;
                canvas.text(
                    corner + Vec2::new(x * (panel.x - width), panel.y + 0.9 * line),
                    0.8 * line,
                    label,
                    TEXT,
                );
            }
        }
        let strips = [
            ("band_color, by saturation", None),
            // This row's alpha holds the penumbra.
            (if set.has_ramp { "ramp" } else { "no ramp" }, Some(f32::from(set.has_ramp))),
        ];
        for (strip, (name, alpha)) in strips.into_iter().enumerate() {
            let corner = origin + Vec2::new(2.0 * cell.x * strip as f32, panel.y + 2.6 * line);
            canvas.text(corner - Vec2::Y * 0.4 * line, line, name, TEXT);
            let extent = Vec2::new(cell.x + panel.x, 1.3 * line);
            canvas.fill(corner, extent, |at| {
                let is_dark = (at * extent / (0.65 * line)).floor().element_sum() % 2.0 == 0.0;
                let shown = texel(&set.rows[1 + strip], at.x);
                let alpha = alpha.unwrap_or(shown.w);
                Color::from_linear(
                    (if is_dark { PANEL } else { GRID }).linear().lerp(shown.with_w(1.0), alpha),
                )
            });
        }
    }
    canvas.texels
}

fn texel(row: &[Vec4], x: f32) -> Vec4 {
    row[((x * ATLAS_WIDTH as f32) as usize).min(ATLAS_WIDTH - 1)]
}

fn mix(from: Color, to: Color, amount: f32) -> Color {
    Color(Vec4::from(from.0).lerp(to.0.into(), amount.min(1.0)).into())
}

struct Canvas {
    size: UVec2,
    texels: Vec<[u8; 4]>,
}

impl Canvas {
    fn blend(&mut self, pixel: Vec2, color: Color, amount: f32) {
        if pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(self.size.as_vec2()).all() {
            let texel =
                &mut self.texels[pixel.y as usize * self.size.x as usize + pixel.x as usize];
            *texel = mix(Color::from_bytes(*texel), color, amount).to_bytes();
        }
    }

    /// `attributes` is given each pixel's place in the rectangle, 0..1.
    fn fill(&mut self, corner: Vec2, extent: Vec2, attributes: impl Fn(Vec2) -> Color) {
        for y in 0..extent.y as u32 {
            for x in 0..extent.x as u32 {
                let offset = UVec2::new(x, y).as_vec2();
                self.blend(
                    corner.floor() + offset,
                    attributes((offset + 0.5) / extent.floor()),
                    1.0,
                );
            }
        }
    }

    fn graph(&mut self, corner: Vec2, extent: Vec2, color: Color, curve: impl Fn(f32) -> f32) {
        let pixel = 1.0 / extent.floor();
        self.fill(corner, extent, |at| {
            let (height, [left, right]) =
                (1.0 - at.y, [-1.0, 1.0].map(|side| curve(at.x + side * pixel.x)));
            let on_grid = ((at * 4.0).fract() / 4.0).cmplt(pixel).any();
            let ground = if on_grid { GRID } else { PANEL };
            match (left.min(right) - 2.0 * pixel.y, left.max(right) + 2.0 * pixel.y) {
                (low, high) if (low..=high).contains(&height) => color,
                (low, _) if height < low => mix(ground, color, 0.22),
                _ => ground,
            }
        });
    }

    fn text(&mut self, mut baseline: Vec2, height: f32, text: &str, color: Color) {
        let Ok(font) = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR) else { return };
        let font = font.as_scaled(height);
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            if let Some(outline) = font
                .outline_glyph(id.with_scale_and_position(height, (baseline.x, baseline.y.round())))
            {
                let corner = Vec2::new(outline.px_bounds().min.x, outline.px_bounds().min.y);
                outline.draw(|x, y, amount| {
                    self.blend(corner + UVec2::new(x, y).as_vec2(), color, amount)
                });
            }
            baseline.x += font.h_advance(id);
        }
    }
}
