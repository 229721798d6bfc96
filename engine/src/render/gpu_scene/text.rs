//! Draws each text into an image of its own, at the size that it has on the screen.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use ab_glyph::{Font, FontRef, OutlineCurve, ScaleFont};
use glam::{IVec2, UVec2, Vec2, Vec4};
use tiny_skia::{FillRule, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

use crate::asset::REFERENCE_HEIGHT;
use crate::budget::Reservation;
use crate::diagnostic::{Result, warn_once};
use crate::gpu::{Access, Format, Frame, Image, ImageDesc, ImageRef};
use crate::scene::Scene;

static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [notosans::BOLD_TTF, notosans::BOLD_ITALIC_TTF]
        .map(|file| FontRef::try_from_slice(file).expect("the bundled fonts are whole"))
});

/// A text that is at least partly in the picture.
pub struct Label {
    /// The letters in red, and with their outline in green. None in a warm-up.
    pub image: Option<ImageRef>,
    pub corner: UVec2,
    pub size: UVec2,
    pub color: Vec4,
    pub outline_color: Vec4,
}

/// All that an image depends on: the text, its style, and the part of it that is in the picture.
type Key = (Arc<str>, bool, [u32; 3], IVec2, UVec2);

#[derive(Default)]
pub struct TextCache(HashMap<Key, (Image, Reservation)>);

impl TextCache {
    /// Keeps only the images that this frame shows. Without a frame it makes none.
    pub fn labels(
        &mut self,
        mut frame: Option<&mut Frame>,
        scene: &Scene,
        picture: UVec2,
    ) -> Result<Vec<Label>> {
        let (texts, pixel) = (&scene.texts, picture.y as f32 / REFERENCE_HEIGHT);
        let (mut old, mut labels) = (std::mem::take(&mut self.0), Vec::new());
        let mut rows: Vec<usize> = texts.slots.rows().filter(|&row| texts.visible[row]).collect();
        rows.sort_by_key(|&row| texts.serial[row]);
        for row in rows {
            let (text, italic, anchor) = (&texts.text[row], texts.italic[row], texts.anchor[row]);
            let (height, outline) = (texts.size[row] * pixel, texts.outline[row] * pixel);
            let font = &FONTS[usize::from(italic)];
            let (glyphs, extent) = lay_out(font, text, height, anchor.x);
            let origin = (texts.position[row] * picture.as_vec2() - anchor * extent).round();
            // Letters lean and reach past their boxes.
            let margin = outline + height / 3.0;
            let [corner, end] = [origin - margin, origin + extent + margin]
                .map(|at| at.ceil().as_uvec2().min(picture));
            let size = end.saturating_sub(corner);
            if size.min_element() == 0 || glyphs.is_empty() {
                continue;
            }
            let offset = origin - corner.as_vec2();
            let key = (
                text.clone(),
                italic,
                [height, outline, anchor.x].map(f32::to_bits),
                offset.as_ivec2(),
                size,
            );
            if let Some(frame) = frame.as_deref_mut().filter(|_| !self.0.contains_key(&key)) {
                let mut draw = || -> Result<_> {
                    let reservation = Reservation::new(4 * size.element_product() as usize)?;
                    let usage = Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM;
                    let image = Image::new(
                        frame.device,
                        "text",
                        ImageDesc::new(Format::Rgba8, size),
                        usage,
                    )?;
                    frame.upload_texture(
                        image.reference(),
                        &texels(outlines(font, &glyphs, height, offset), outline, size),
                    )?;
                    Ok((image, reservation))
                };
                self.0.insert(key.clone(), old.remove(&key).map_or_else(&mut draw, Ok)?);
            }
            let image = self.0.get(&key).map(|held| held.0.reference());
            labels.push(Label {
                image,
                corner,
                size,
                color: texts.color[row].linear(),
                outline_color: texts.outline_color[row].linear(),
            });
        }
        Ok(labels)
    }
}

type Glyph = (ab_glyph::GlyphId, Vec2);

/// Each glyph on its baseline, and the size of the box around the lines.
fn lay_out(font: &FontRef, text: &str, height: f32, alignment: f32) -> (Vec<Glyph>, Vec2) {
    let (scaled, mut glyphs, mut extent) =
        (font.as_scaled(height), Vec::<Glyph>::new(), Vec2::ZERO);
    for line in text.lines() {
        let (first, mut x) = (glyphs.len(), 0.0);
        for letter in line.chars().map(|letter| if letter.is_control() { ' ' } else { letter }) {
            let id = font.glyph_id(letter);
            if id.0 == 0 {
                warn_once(format_args!(
                    "the font has no {letter:?}; it has Latin, Greek and Cyrillic, so put other writing in a texture"
                ));
            }
            x += glyphs[first..].last().map_or(0.0, |last| scaled.kern(last.0, id));
            glyphs.push((id, Vec2::new(x, extent.y + scaled.ascent())));
            x += scaled.h_advance(id);
        }
        glyphs[first..].iter_mut().for_each(|glyph| glyph.1.x -= alignment * x);
        extent = Vec2::new(extent.x.max(x), extent.y + height);
    }
    glyphs.iter_mut().for_each(|glyph| glyph.1.x += alignment * extent.x);
    (glyphs, extent)
}

fn outlines(font: &FontRef, glyphs: &[Glyph], height: f32, offset: Vec2) -> Option<Path> {
    let (scale, mut path) = (font.as_scaled(height).v_scale_factor(), PathBuilder::new());
    for &(id, origin) in glyphs {
        let place = |point: ab_glyph::Point| offset + origin + scale * Vec2::new(point.x, -point.y);
        let mut pen = None;
        for curve in font.outline(id).into_iter().flat_map(|outline| outline.curves) {
            let [a, b, c, d] = match curve {
                OutlineCurve::Line(a, d) => [a, a, d, d].map(place),
                OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d].map(place),
                OutlineCurve::Quad(a, b, d) => {
                    let [a, b, d] = [a, b, d].map(place);
                    [a, b.lerp(a, 1.0 / 3.0), b.lerp(d, 1.0 / 3.0), d]
                }
            };
            if pen.replace(d) != Some(a) {
                path.close();
                path.move_to(a.x, a.y);
            }
            path.cubic_to(b.x, b.y, c.x, c.y, d.x, d.y);
        }
        path.close();
    }
    path.finish()
}

fn texels(letters: Option<Path>, outline: f32, size: UVec2) -> Vec<u8> {
    let stroke = Stroke { width: 2.0 * outline, line_join: LineJoin::Round, ..Stroke::default() };
    let border = letters.as_ref().and_then(|path| path.stroke(&stroke, 1.0));
    let [letters, border] = [letters, border].map(|path| {
        let mut mask = Mask::new(size.x, size.y).expect("a label has a size");
        path.inspect(|path| mask.fill_path(path, FillRule::Winding, true, Transform::identity()));
        mask
    });
    letters
        .data()
        .iter()
        .zip(border.data())
        .flat_map(|(&letter, &border)| [letter, letter.max(border), 0, 0])
        .collect()
}
