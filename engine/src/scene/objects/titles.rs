//! What is drawn over the finished picture: texts, subtitles and panels.

use std::sync::Arc;

use glam::Vec2;

use crate::asset::{Font, REFERENCE_HEIGHT, Subtitles, Texture};
use crate::color::Color;
use crate::handle::table;
use crate::scene::{Kind, Scene};

table! {
    Titles by TitleId {
        kind: Kind = Kind::Text,
        /// Titles are drawn in the order made.
        serial: u64 = 0,
        /// The position is a fraction of the picture from its top left, and the anchor one of the title's box.
        position: Vec2 = Vec2::splat(0.03),
        anchor: Vec2 = Vec2::ZERO,
        color: Color = Color::WHITE,
        /// This and the other lengths are in pixels of a picture 1080 high.
        outline: f32 = 3.0,
        outline_color: Color = Color::hex(0x14101c),
        visible: bool = true,
        text: Arc<str> = Arc::default(),
        subtitles: Option<Arc<Subtitles>> = None,
        font: Option<Arc<Font>> = None,
        line_height: f32 = 36.0,
        italic: bool = false,
        /// A fraction of the picture's width.
        wrap: Option<f32> = None,
        texture: Option<Arc<Texture>> = None,
        width: Option<f32> = None,
        height: Option<f32> = None,
        radius: f32 = 0.0,
    }
}

impl Titles {
    /// The rows that show, from back to front.
    pub fn shown(&self) -> Vec<usize> {
        let mut rows = Vec::from_iter(self.slots.rows().filter(|&row| self.visible[row]));
        rows.sort_by_key(|&row| self.serial[row]);
        rows
    }

    pub fn font_of(&self, row: usize) -> &Font {
        self.font[row].as_deref().unwrap_or(Font::built_in())
    }

    /// A side that a panel leaves out follows its texture's shape. With no texture it spans the picture.
    pub fn panel_size(&self, row: usize, picture: Vec2, texture: Option<Vec2>) -> Vec2 {
        let picture = picture * REFERENCE_HEIGHT / picture.y;
        match (self.width[row], self.height[row], texture) {
            (Some(width), None, Some(own)) => own * width / own.x,
            (None, Some(height), Some(own)) => own * height / own.y,
            (None, None, Some(own)) => own,
            (width, height, _) => {
                Vec2::new(width.unwrap_or(picture.x), height.unwrap_or(picture.y))
            }
        }
    }
}

impl Scene {
    pub(in crate::scene) fn add_title(&mut self, kind: Kind) -> TitleId {
        let (id, titles) = (self.titles.insert(), &mut self.titles);
        let row = id.row();
        (titles.kind[row], titles.serial[row]) = (kind, self.made);
        match kind {
            Kind::Subtitles => {
                (titles.position[row], titles.anchor[row]) =
                    (Vec2::new(0.5, 0.94), Vec2::new(0.5, 1.0));
                (titles.line_height[row], titles.outline[row], titles.wrap[row]) =
                    (72.0, 5.0, Some(0.9));
            }
            Kind::Panel => (titles.position[row], titles.outline[row]) = (Vec2::ZERO, 0.0),
            _ => {}
        }
        id
    }

    pub fn sprite_and_panel_textures(&self) -> impl Iterator<Item = &Texture> {
        let sprites = self.sprites.appearance.iter().map(|appearance| &appearance.texture);
        sprites.chain(&self.titles.texture).filter_map(Option::as_deref)
    }

    /// What a text or subtitles say at present.
    pub fn title_text(&self, row: usize) -> Arc<str> {
        match &self.titles.subtitles[row] {
            Some(subtitles) => subtitles.at(self.film_time()).into(),
            None => self.titles.text[row].clone(),
        }
    }
}
