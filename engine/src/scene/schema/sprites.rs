//! The fields of sprites, particles, trails and text.

use super::field::Choice;
use super::types::HUGE;
use super::{Field, Property, Type, property};
use crate::scene::SpriteShape;

const AMOUNT: Type = Type::Number(0.0, 1e6);
const CELLS: Type = Type::Integer(1, 1024);

#[rustfmt::skip]
pub const FLAT: &[Property] = &[
    property!("size", Type::Area, "In metres: one number, or a width and a height. A trail's is its width.",
        |scene, at| scene.sprites.look[at.row].size),
    property!("shape", Type::Optional(&Type::Choice(SpriteShape::NAMES)), "What is cut out of it: by default a disc, or the whole square of a texture.",
        |scene, at| scene.sprites.look[at.row].figure, reads scene.sprites.look[at.row].figure()),
    property!("texture", Type::Optional(&Type::Image), "Multiplies `color`, alpha included.",
        |scene, at| scene.sprites.look[at.row].texture),
    property!("color", Type::Color, "Its alpha is its opacity.",
        |scene, at| scene.sprites.look[at.row].color),
    property!("intensity", Type::Number(0.0, 10_000.0), "Multiplies its colour. Past 1 it blooms.",
        |scene, at| scene.sprites.look[at.row].intensity),
    property!("additive", Type::Bool, "Adds its light to what is behind it, and hides nothing.",
        |scene, at| scene.sprites.look[at.row].additive),
];

#[rustfmt::skip]
pub const FLIPBOOK: &[Property] = &[
    property!("columns", CELLS, "Cuts `texture` into a flipbook, read like a page.",
        |scene, at| scene.sprites.look[at.row].columns),
    property!("rows", CELLS, "The flipbook's rows.",
        |scene, at| scene.sprites.look[at.row].rows),
    property!("frame", Type::Integer(1, u32::MAX), "The cell that it starts on. Past the last it starts over.",
        |scene, at| scene.sprites.look[at.row].frame),
    property!("fps", AMOUNT, "Cells a second, since it was made or born. With 0, a particle goes through them once in its life.",
        |scene, at| scene.sprites.look[at.row].fps),
];

#[rustfmt::skip]
pub const SPRITE: &[Property] = &[
    property!("face_camera", Type::Bool, "Of its rotation only the roll then counts. False lays it in its own XY plane.",
        |scene, at| scene.sprites.look[at.row].faces_camera),
];

#[rustfmt::skip]
pub const AGEING: &[Property] = &[
    property!("life", Type::Number(0.001, 3600.0), "Seconds that a particle, or a stretch of a trail, lasts.",
        |scene, at| scene.sprites.look[at.row].life),
    property!("end_color", Type::Optional(&Type::Color), "Its colour by then. Without one, `color`.",
        |scene, at| scene.sprites.look[at.row].end_color),
    property!("end_scale", AMOUNT, "Multiplies its size by then.",
        |scene, at| scene.sprites.look[at.row].end_scale),
];

#[rustfmt::skip]
pub const EMITTER: &[Property] = &[
    property!("rate", AMOUNT, "Particles a second. With 0 there are only those of `:emit`.",
        |scene, at| scene.sprites.emitter[at.row].rate),
    property!("prewarm", Type::Bool, "Starts as if it had been running already.",
        |scene, at| scene.sprites.emitter[at.row].prewarm),
    property!("area", Type::Size, "The centred box that they start in, in metres.",
        |scene, at| scene.sprites.emitter[at.row].area),
    property!("direction", Type::Direction, "The way that they set off. Its own and its parents' rotations turn this.",
        |scene, at| scene.sprites.emitter[at.row].direction),
    property!("spread", Type::Number(0.0, 180.0), "The most degrees that they stray from it.",
        |scene, at| scene.sprites.emitter[at.row].spread),
    property!("speed", Type::Number(-HUGE, HUGE), "Metres a second.",
        |scene, at| scene.sprites.emitter[at.row].speed),
    property!("gravity", Type::Vector, "Their acceleration, in the world.",
        |scene, at| scene.sprites.emitter[at.row].gravity),
    property!("drag", AMOUNT, "How fast they slow: speed falls by a factor of e in 1 / drag seconds.",
        |scene, at| scene.sprites.emitter[at.row].drag),
    property!("spin", AMOUNT, "The most degrees a second that one turns. Above 0 each also starts at its own angle.",
        |scene, at| scene.sprites.emitter[at.row].spin),
    property!("stretch", AMOUNT, "Draws each out along its flight, by this many seconds of it.",
        |scene, at| scene.sprites.emitter[at.row].stretch),
    property!("variety", Type::Number(0.0, 1.0), "The most that chance takes from each one's life, speed and size.",
        |scene, at| scene.sprites.emitter[at.row].variety),
    property!("seed", Type::Integer(0, u32::MAX), "Emitters with the same seed make the same random choices. Without one, the first emitter has 0 and each later one has its own.",
        |scene, at| scene.sprites.emitter[at.row].seed),
];

#[rustfmt::skip]
pub const TEXT: &[Property] = &[
    property!("text", Type::Text, "What it says, if that is not given first. `\\n` starts a line.",
        |scene, at| scene.texts.text[at.row]),
    property!("position", Type::Uv, "On the picture: {0, 0} is its top left, and {1, 1} its bottom right.",
        |scene, at| scene.texts.position[at.row]),
    property!("anchor", Type::Uv, "The point of the text's box that is put there. Its x also aligns the lines.",
        |scene, at| scene.texts.anchor[at.row]),
    property!("size", Type::Number(0.0, 2000.0), "A line's height, in pixels of a picture 1080 high.",
        |scene, at| scene.texts.size[at.row]),
    property!("italic", Type::Bool, "Slants it.",
        |scene, at| scene.texts.italic[at.row]),
    property!("color", Type::Color, "Its alpha fades the outline too.",
        |scene, at| scene.texts.color[at.row]),
    property!("outline", Type::Number(0.0, 100.0), "The width of a line around it, in the same pixels.",
        |scene, at| scene.texts.outline[at.row]),
    property!("outline_color", Type::Color, "That line's colour.",
        |scene, at| scene.texts.outline_color[at.row]),
    property!("visible", Type::Bool, "False hides it.",
        |scene, at| scene.texts.visible[at.row]),
];
