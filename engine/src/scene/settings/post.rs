//! The settings of the post-processing passes.

use std::sync::Arc;

use glam::Vec2;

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

settings_table! {
    /// Shafts of the first key light, which stream from the background past what stands in front of it.
    light_shafts: LightShafts, enabled = false {
        /// The brightness of the shafts.
        amount: f32 = 0.6, Type::Number(0.0, 100.0);
        /// The colour that the shafts add.
        color: Color = Color::hex(0xffe9c4), Type::Color;
        /// The length of the shafts, in picture heights.
        length: f32 = 0.7, Type::Number(0.0, 4.0);
        /// The distance from the light at which the shafts have faded to about a third, in picture heights.
        spread: f32 = 0.3, Type::Number(0.001, 100.0);
        /// How far the glow is broken into rays, even where nothing stands in its way.
        rays: f32 = 0.8, UNIT;
        /// A place in the picture for the shafts to come from, in place of the light's own.
        position: Option<Vec2> = None, Type::Optional(&Type::Uv);
        /// Surfaces further than this many metres count as background, as a sky that is a model must.
        beyond: Option<f32> = None, Type::Optional(&METRES);
    }
}

settings_table! {
    /// A diffusion filter, through which light colours glow softly over darker ones.
    diffusion: Diffusion, enabled = false {
        /// The strength of the glow.
        amount: f32 = 0.5, UNIT;
        /// How far the glow reaches, in pixels of a picture 1080 high.
        radius: f32 = 40.0, Type::Number(6.0, 400.0);
    }
}

settings_table! {
    /// Speed lines, which are drawn over the picture.
    speed_lines: SpeedLines, enabled = false {
        /// The place in the picture that the lines point at, from {0, 0} at the top left to {1, 1}.
        center: Vec2 = Vec2::splat(0.5), Type::Uv;
        /// Makes the lines parallel, at this many degrees anticlockwise from the horizontal.
        angle: Option<f32> = None, Type::Optional(&DEGREES);
        /// The distance from `center` that stays clear, in picture heights.
        clear: f32 = 0.3, Type::Number(0.0, 10.0);
        /// The number of lines around the centre. About a third as many parallel lines cross the picture's height.
        count: u32 = 140, Type::Integer(1, 10_000);
        /// The width of the thickest lines, as a fraction of the space that each has.
        width: f32 = 0.7, UNIT;
        /// The colour of the lines, whose alpha is their opacity.
        color: Color = Color::WHITE, Type::Color;
        /// How many times the lines are drawn anew in a second of film time.
        rate: f32 = 12.0, Type::Number(0.0, 1000.0);
    }
}

settings_table! {
    /// An impact frame, which reduces the picture to two colours. By default it is a negative.
    impact_frame: ImpactFrame, enabled = false {
        /// The sRGB luminance that divides the picture.
        threshold: f32 = 0.4, UNIT;
        /// The colour for what is lighter than the threshold.
        light: Color = Color::hex(0x14101c), Type::Color;
        /// The colour for what is darker than the threshold.
        dark: Color = Color::WHITE, Type::Color;
    }
}

impl Paper {
    /// The paper's texture, unless the paper is off. The built-in one is decoded on first use.
    pub fn image(&self) -> Option<Arc<Image>> {
        self.enabled.then(|| self.texture.clone().or_else(|| Image::built_in("watercolor")))?
    }
}
