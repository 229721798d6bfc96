//! The settings of the post-processing passes.

use std::sync::Arc;

use super::declare::*;
use crate::asset::Image;
use crate::color::Color;
use crate::scene::schema::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeSource {
    Depth,
    Luminance,
}

settings_table! {
    /// Canny edge detection, which draws thin lines where the picture changes sharply.
    canny: Canny, enabled = false {
        /// The image that edges are found in: depth, as a fraction of the height that the picture
        /// covers at that distance, or sRGB luminance.
        source: EdgeSource = EdgeSource::Luminance, Type::Choice(EdgeSource::NAMES);
        /// The lower threshold. A step this large is drawn if its line joins one above `high`.
        low: f32 = 0.04, Type::Number(0.0001, 1e6);
        /// The upper threshold. A step this large is always drawn.
        high: f32 = 0.12, Type::Number(0.0001, 1e6);
        /// The width of the lines in pixels, whatever the picture's size.
        width: u32 = 1, Type::Integer(1, 2);
        /// The colour of the lines. An alpha below 1 makes them translucent.
        color: Color = Color::hex(0x14101c), Type::Color;
    }
}

settings_table! {
    /// Posterisation, which reduces the number of colours in the picture.
    palette: Palette, enabled = false {
        /// The number of values that each sRGB channel may have.
        levels: u32 = 5, Type::Integer(2, 256);
        /// Applies `levels` to luminance instead, and keeps hue and saturation.
        keep_hue: bool = false, Type::Bool;
        /// A fixed palette in place of `levels`. Each pixel takes the colour that looks nearest.
        colors: Option<Vec<Color>> = None, Type::Optional(&Type::Palette);
        /// How much an ordered dither mixes the two nearest values.
        dither: f32 = 0.0, UNIT;
        /// The size of the dither's cells, in pixels of a picture 1080 high. It is rounded to whole
        /// pixels.
        dither_size: f32 = 2.0, Type::Number(0.0, 100.0);
    }
}

settings_table! {
    /// A paper texture that the picture appears to be painted on.
    paper: Paper, enabled = false {
        /// The paper's texture: "watercolor", which is the default, "tooth", or an image that tiles.
        texture: Option<Arc<Image>> = None, IMAGE;
        /// A colour that multiplies the paper's texture.
        color: Color = Color::WHITE, Type::Color;
        /// The size of the paper's texels, in pixels of a picture 1080 high.
        scale: f32 = 1.0, TEXTURE_SCALE;
        /// How strongly the paper's lighter parts bleach the picture.
        amount: f32 = 3.0, Type::Number(0.0, 100.0);
        /// How much pigment gathers along the edges of each colour.
        edge_darkening: f32 = 0.0, Type::Number(0.0, 10.0);
    }
}

impl Paper {
    /// The paper's texture, unless the paper is off. The built-in one is decoded on first use.
    pub fn image(&self) -> Option<Arc<Image>> {
        self.enabled.then(|| self.texture.clone().or_else(|| Image::built_in("watercolor")))?
    }
}
