//! What is done to the finished picture: edges, a palette and paper.

use std::sync::Arc;

use crate::asset::Image;
use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeSource {
    Depth,
    Luminance,
}

#[derive(Clone, Debug)]
pub struct Canny {
    pub enabled: bool,
    pub source: EdgeSource,
    pub low: f32,
    pub high: f32,
    /// In pixels, whatever the picture's size.
    pub width: u32,
    pub color: Color,
}

impl Default for Canny {
    fn default() -> Self {
        let (source, color) = (EdgeSource::Luminance, Color::hex(0x14101c));
        Self { enabled: false, source, low: 0.04, high: 0.12, width: 1, color }
    }
}

#[derive(Clone, Debug)]
pub struct Palette {
    pub enabled: bool,
    pub levels: u32,
    pub keeps_hue: bool,
    /// In place of the levels.
    pub colors: Option<Vec<Color>>,
    pub dither: f32,
    /// In pixels of a picture 1080 high.
    pub dither_size: f32,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            enabled: false,
            levels: 5,
            keeps_hue: false,
            colors: None,
            dither: 0.0,
            dither_size: 2.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Paper {
    pub enabled: bool,
    /// Without one, watercolour paper, which is decoded only if it is used.
    pub texture: Option<Arc<Image>>,
    pub color: Color,
    pub scale: f32,
    pub amount: f32,
    pub edge_darkening: f32,
}

impl Paper {
    pub fn image(&self) -> Option<Arc<Image>> {
        self.enabled.then(|| self.texture.clone().or_else(|| Image::built_in("watercolor")))?
    }
}

impl Default for Paper {
    fn default() -> Self {
        Self {
            enabled: false,
            texture: None,
            color: Color::WHITE,
            scale: 1.0,
            amount: 3.0,
            edge_darkening: 0.0,
        }
    }
}
