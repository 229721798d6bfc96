//! Text on the screen.

use std::sync::Arc;

use glam::Vec2;

use crate::color::Color;
use crate::handle::table;
use crate::scene::Scene;

table! {
    Texts by TextId {
        /// Texts are drawn in the order made.
        serial: u64 = 0,
        text: Arc<str> = Arc::default(),
        /// The position is a fraction of the picture from its top left, and the anchor one of the text's box.
        position: Vec2 = Vec2::splat(0.03),
        anchor: Vec2 = Vec2::ZERO,
        /// The line height in pixels of a picture 1080 high, which is also the unit of `outline`.
        size: f32 = 36.0,
        italic: bool = false,
        color: Color = Color::WHITE,
        outline: f32 = 3.0,
        outline_color: Color = Color::hex(0x14101c),
        visible: bool = true,
    }
}

impl Scene {
    pub(in crate::scene) fn add_text(&mut self) -> TextId {
        let id = self.texts.insert();
        self.texts.serial[id.row()] = self.made;
        id
    }
}
