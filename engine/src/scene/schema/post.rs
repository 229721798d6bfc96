//! The fields of what is done to the finished picture.

use super::field::Choice;
use super::illustration::TEXTURE_SCALE;
use super::looks::{IMAGE, UNIT};
use super::{Field, Property, Type, Value, property, settings_table};
use crate::scene::{EdgeSource, Kind, Object};

#[rustfmt::skip]
pub const PAGE: &[Property] = &[
    settings_table!(canny, Kind::Canny, "True or a table draws Canny edges."),
    property!("grade", Type::Optional(&Type::Grade), "A colour grade, from sRGB to sRGB.",
        |scene, _| scene.settings.grade),
    property!("grade_amount", UNIT, "How much of it applies.",
        |scene, _| scene.settings.grade_amount),
    property!("vignette", UNIT, "How far the corners fade to `vignette_color`.",
        |scene, _| scene.settings.vignette),
    property!("vignette_color", Type::Color, "What they fade to.",
        |scene, _| scene.settings.vignette_color),
    settings_table!(palette, Kind::Palette, "True or a table reduces the picture's colours."),
    settings_table!(paper, Kind::Paper, "True or a table puts the picture on paper."),
];

#[rustfmt::skip]
pub const CANNY: &[Property] = &[
    property!("source", Type::Choice(EdgeSource::NAMES), "What it finds steps in: depth, as a share of the height that the picture covers there, or sRGB luminance.",
        |scene, _| scene.settings.canny.source),
    property!("low", Type::Number(0.0001, 1e6), "A step this large is drawn if its line joins one above `high`.",
        |scene, _| scene.settings.canny.low),
    property!("high", Type::Number(0.0001, 1e6), "A step this large is always drawn.",
        |scene, _| scene.settings.canny.high),
    property!("width", Type::Integer(1, 2), "In pixels, whatever the picture's size.",
        |scene, _| scene.settings.canny.width),
    property!("color", Type::Color, "The lines' colour. Its alpha thins them.",
        |scene, _| scene.settings.canny.color),
];

#[rustfmt::skip]
pub const PALETTE: &[Property] = &[
    property!("levels", Type::Integer(2, 256), "How many values each sRGB channel may have.",
        |scene, _| scene.settings.palette.levels),
    property!("keep_hue", Type::Bool, "Gives luminance those levels instead, and keeps hue and saturation.",
        |scene, _| scene.settings.palette.keeps_hue),
    property!("colors", Type::Optional(&Type::Palette), "In place of the levels, each pixel takes the one of these that looks nearest.",
        |scene, _| scene.settings.palette.colors),
    property!("dither", UNIT, "How much an ordered dither mixes the two nearest values.",
        |scene, _| scene.settings.palette.dither),
    property!("dither_size", Type::Number(0.0, 100.0), "The side of its cells, in pixels of a picture 1080 high. It is rounded to whole pixels.",
        |scene, _| scene.settings.palette.dither_size),
];

#[rustfmt::skip]
pub const PAPER: &[Property] = &[
    property!("texture", IMAGE, "\"watercolor\", which it is without one, \"tooth\", or an image that tiles.",
        |scene, _| scene.settings.paper.texture),
    property!("color", Type::Color, "Multiplies it.",
        |scene, _| scene.settings.paper.color),
    property!("scale", TEXTURE_SCALE, "The size of its texels, in pixels of a picture 1080 high.",
        |scene, _| scene.settings.paper.scale),
    property!("amount", Type::Number(0.0, 100.0), "How strongly its lighter parts bleach the picture.",
        |scene, _| scene.settings.paper.amount),
    property!("edge_darkening", Type::Number(0.0, 10.0), "How much pigment gathers along the edges of each colour.",
        |scene, _| scene.settings.paper.edge_darkening),
];
