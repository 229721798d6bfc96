//! Places the titles in the picture, and draws each text into an image of its own at the size that it has there.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, Vec4};
use tiny_skia::{FillRule, LineJoin, Mask, Path, Stroke, Transform};

use crate::asset::{REFERENCE_HEIGHT, ShapedText, TextStyle, Texture, missing_glyph};
use crate::budget::Reservation;
use crate::diagnostic::{Result, warn_once};
use crate::gpu::{Access, Format, Frame, Image, ImageDesc, ImageRef};
use crate::render::material::textures::buffer_of;
use crate::scene::{Kind, Scene, Storage};

/// A title that is at least partly in the picture.
pub struct Title {
    pub content: Content,
    /// The pixels that it may cover.
    pub corner: UVec2,
    pub size: UVec2,
    pub color: Vec4,
    pub outline_color: Vec4,
}

pub enum Content {
    /// The letters in red, and with their outline in green. None in a warm-up.
    Text(Option<ImageRef>),
    /// Lengths are in pixels, and `rect` holds two corners.
    Panel { rect: Vec4, radius: f32, outline: f32, texture: Option<Arc<Texture>> },
}

/// All that shaping depends on: the text, its font and its style.
type ShapeKey = (Arc<str>, u64, bool, u32, Option<u32>);
/// An image depends on the line height and the outline too, and on the part that is in the picture.
type ImageKey = (ShapeKey, [u32; 2], IVec2, UVec2);

#[derive(Default)]
pub struct TextCache {
    shaped: HashMap<ShapeKey, ShapedText>,
    images: HashMap<ImageKey, (Image, Reservation)>,
}

impl Title {
    /// `rect` is clipped to the picture. None if nothing is left of it.
    fn new(
        scene: &Scene,
        row: usize,
        rect: [Vec2; 2],
        picture: UVec2,
        content: Content,
    ) -> Option<Self> {
        let [corner, end] = rect.map(|at| at.ceil().as_uvec2().min(picture));
        let [color, outline_color] =
            [scene.titles.color[row], scene.titles.outline_color[row]].map(|one| one.linear());
        let size = end.saturating_sub(corner);
        (size.min_element() > 0).then_some(Self { content, corner, size, color, outline_color })
    }

    fn panel(scene: &Scene, row: usize, picture: UVec2) -> Option<Self> {
        let (titles, pixel) = (&scene.titles, picture.y as f32 / REFERENCE_HEIGHT);
        let (texture, own_size) = match titles.texture[row]
            .as_deref()
            .map(|one| (one, buffer_of(one)))
        {
            Some((file, None)) => (titles.texture[row].clone(), Some(file.image.size)),
            Some((_, Some(buffer))) => match scene.buffers.storage[scene.buffers.find(buffer)?] {
                Storage::Image { extent, .. } => (
                    titles.texture[row].clone(),
                    Some(extent.size((picture.as_vec2() / pixel).as_uvec2())),
                ),
                Storage::Array { .. } => return None,
            },
            None => (None, None),
        };
        let size =
            pixel * titles.panel_size(row, picture.as_vec2(), own_size.map(|own| own.as_vec2()));
        let start = titles.position[row] * picture.as_vec2() - titles.anchor[row] * size;
        let (radius, outline) = (pixel * titles.radius[row], pixel * titles.outline[row]);
        let content =
            Content::Panel { rect: (start, start + size).into(), radius, outline, texture };
        let rect = [start - outline - 1.0, start + size + outline];
        Self::new(scene, row, rect, picture, content).filter(|_| size.min_element() > 0.0)
    }
}

impl TextCache {
    /// Keeps only what this frame shows. Without a frame it makes no images.
    pub fn titles(
        &mut self,
        mut frame: Option<&mut Frame>,
        scene: &Scene,
        picture: UVec2,
    ) -> Result<Vec<Title>> {
        let (mut old, mut titles) = (std::mem::take(self), Vec::new());
        for row in scene.titles.shown() {
            titles.extend(match scene.titles.kind[row] {
                Kind::Panel => Title::panel(scene, row, picture),
                _ => self.text(&mut old, frame.as_deref_mut(), (scene, row), picture)?,
            });
        }
        Ok(titles)
    }

    fn text(
        &mut self,
        old: &mut Self,
        frame: Option<&mut Frame>,
        (scene, row): (&Scene, usize),
        picture: UVec2,
    ) -> Result<Option<Title>> {
        let (titles, pixel) = (&scene.titles, picture.y as f32 / REFERENCE_HEIGHT);
        let (height, outline) = (titles.line_height[row] * pixel, titles.outline[row] * pixel);
        let (text, font, anchor) = (scene.title_text(row), titles.font_of(row), titles.anchor[row]);
        if height < 0.01 {
            return Ok(None);
        }
        let wrap_width = titles.wrap[row].map(|share| share * picture.x as f32 / height);
        let style = TextStyle { italic: titles.italic[row], alignment: anchor.x, wrap_width };
        let key =
            (text.clone(), font.id, style.italic, anchor.x.to_bits(), wrap_width.map(f32::to_bits));
        let shape =
            |key: &ShapeKey| old.shaped.remove(key).unwrap_or_else(|| font.shape(&text, style));
        let shaped = self.shaped.entry(key.clone()).or_insert_with_key(shape);
        shaped.missing.into_iter().for_each(|letter| warn_once(missing_glyph(letter)));
        let Some(outlines) = &shaped.outlines else { return Ok(None) };

        let origin =
            (titles.position[row] * picture.as_vec2() - anchor * shaped.extent * height).round();
        let bounds = outlines.bounds();
        let rect = [
            origin + height * Vec2::new(bounds.left(), bounds.top()) - outline - 2.0,
            origin + height * Vec2::new(bounds.right(), bounds.bottom()) + outline + 1.0,
        ];
        let Some(title) = Title::new(scene, row, rect, picture, Content::Text(None)) else {
            return Ok(None);
        };
        let Some(frame) = frame else { return Ok(Some(title)) };
        let offset = origin - title.corner.as_vec2();
        let key = (key, [height, outline].map(f32::to_bits), offset.as_ivec2(), title.size);
        if !self.images.contains_key(&key) {
            let placed = Transform::from_row(height, 0.0, 0.0, height, offset.x, offset.y);
            let draw = || upload(frame, outlines.clone().transform(placed), outline, title.size);
            self.images.insert(key.clone(), old.images.remove(&key).map_or_else(draw, Ok)?);
        }
        Ok(Some(Title { content: Content::Text(Some(self.images[&key].0.reference())), ..title }))
    }
}

fn upload(
    frame: &mut Frame,
    letters: Option<Path>,
    outline: f32,
    size: UVec2,
) -> Result<(Image, Reservation)> {
    let reservation = Reservation::new(4 * size.element_product() as usize)?;
    let usage = Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM;
    let image = Image::new(frame.device, "text", ImageDesc::new(Format::Rgba8, size), usage)?;
    frame.upload_texture(image.reference(), &texels(letters, outline, size))?;
    Ok((image, reservation))
}

fn texels(letters: Option<Path>, outline: f32, size: UVec2) -> Vec<u8> {
    let stroke = Stroke { width: 2.0 * outline, line_join: LineJoin::Round, ..Stroke::default() };
    let border = letters.as_ref().and_then(|path| path.stroke(&stroke, 1.0));
    let [letters, border] = [letters, border].map(|path| {
        let mut mask = Mask::new(size.x, size.y).expect("a title has a size");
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
