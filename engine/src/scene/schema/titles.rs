//! The fields of texts, subtitles and panels.

use super::types::TEXTURE;
use super::{Field, Property, Type, property};
use crate::asset::MediaKind;

const PIXELS: Type = Type::Number(0.0, 100_000.0);

#[rustfmt::skip]
pub const TEXT: &[Property] = &[
    property!("text", Type::Text, "The text to show, if it is not given as the first item. `\\n` starts a new line.",
        |scene, at| scene.titles.text[at.row]),
];

#[rustfmt::skip]
pub const SUBTITLES: &[Property] = &[
    property!("file", Type::Media(MediaKind::Subtitles), "The SRT file, if it is not given as the first item.",
        |scene, at| scene.titles.subtitles[at.row]),
];

#[rustfmt::skip]
pub const LETTERING: &[Property] = &[
    property!("size", Type::Number(0.0, 2000.0), "The height of a line of text, in pixels of a picture 1080 high.",
        |scene, at| scene.titles.line_height[at.row]),
    property!("font", Type::Optional(&Type::Media(MediaKind::Font)), "A .ttf, .otf or .ttc file, or the name of an installed family. The installed fonts supply any character that it lacks.",
        |scene, at| scene.titles.font[at.row]),
    property!("italic", Type::Bool, "True slants the text.",
        |scene, at| scene.titles.italic[at.row]),
    property!("wrap", Type::Optional(&Type::Number(0.001, 100.0)), "The longest that a line may be, as a fraction of the picture's width.",
        |scene, at| scene.titles.wrap[at.row]),
];

#[rustfmt::skip]
pub const PANEL: &[Property] = &[
    property!("texture", TEXTURE, "An image that multiplies `color`, if it is not given as the first item.",
        |scene, at| scene.titles.texture[at.row]),
    property!("width", Type::Optional(&PIXELS), "The width, in pixels of a picture 1080 high. Without it the panel keeps its image's shape, or else spans the picture.",
        |scene, at| scene.titles.width[at.row]),
    property!("height", Type::Optional(&PIXELS), "The height, in the same way as `width`.",
        |scene, at| scene.titles.height[at.row]),
    property!("radius", PIXELS, "The radius of the corners, in pixels of a picture 1080 high.",
        |scene, at| scene.titles.radius[at.row]),
];

#[rustfmt::skip]
pub const TITLE: &[Property] = &[
    property!("position", Type::Uv, "The position on the picture, where {0, 0} is the top left and {1, 1} is the bottom right.",
        |scene, at| scene.titles.position[at.row]),
    property!("anchor", Type::Uv, "The point of the box that is placed at `position`. Its x also aligns the lines of a text.",
        |scene, at| scene.titles.anchor[at.row]),
    property!("color", Type::Color, "The colour. Its alpha fades the outline too.",
        |scene, at| scene.titles.color[at.row]),
    property!("outline", Type::Number(0.0, 100.0), "The width of an outline, in pixels of a picture 1080 high.",
        |scene, at| scene.titles.outline[at.row]),
    property!("outline_color", Type::Color, "The colour of the outline.",
        |scene, at| scene.titles.outline_color[at.row]),
    property!("visible", Type::Bool, "False hides it.",
        |scene, at| scene.titles.visible[at.row]),
];
