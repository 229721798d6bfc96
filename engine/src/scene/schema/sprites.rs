//! The fields of sprites, particles and trails.

use super::field::Choice;
use super::types::HUGE;
use super::{Field, Property, Type, property};
use crate::scene::SpriteShape;

const AMOUNT: Type = Type::Number(0.0, 1e6);
const CELLS: Type = Type::Integer(1, 1024);

#[rustfmt::skip]
pub const FLAT: &[Property] = &[
    property!("size", Type::Area, "The size in metres: one number, or a width and a height. For a trail this is the ribbon's width.",
        |scene, at| scene.sprites.appearance[at.row].size),
    property!("shape", Type::Optional(&Type::Choice(SpriteShape::NAMES)), "The shape that is cut out. The default is a disc, or the whole square if there is a texture.",
        |scene, at| scene.sprites.appearance[at.row].shape, reads scene.sprites.appearance[at.row].shape()),
    property!("texture", super::types::TEXTURE, "A texture that multiplies `color`, including its alpha.",
        |scene, at| scene.sprites.appearance[at.row].texture),
    property!("color", Type::Color, "The colour, whose alpha is the opacity.",
        |scene, at| scene.sprites.appearance[at.row].color),
    property!("intensity", Type::Number(0.0, 10_000.0), "Multiplies the colour. Above 1 the result blooms.",
        |scene, at| scene.sprites.appearance[at.row].intensity),
    property!("additive", Type::Bool, "True blends additively: the colour is added to what lies behind, and hides nothing.",
        |scene, at| scene.sprites.appearance[at.row].additive),
];

#[rustfmt::skip]
pub const FLIPBOOK: &[Property] = &[
    property!("columns", CELLS, "The number of columns when `texture` is a flipbook. Its cells are read from left to right, then from top to bottom.",
        |scene, at| scene.sprites.appearance[at.row].columns),
    property!("rows", CELLS, "The number of rows in the flipbook.",
        |scene, at| scene.sprites.appearance[at.row].rows),
    property!("frame", Type::Integer(1, u32::MAX), "The cell that the flipbook starts on. Numbers past the last cell wrap around.",
        |scene, at| scene.sprites.appearance[at.row].frame),
    property!("fps", AMOUNT, "The flipbook's speed in cells a second, counted from when the sprite or the particle was made. With 0, a particle plays the flipbook once over its life.",
        |scene, at| scene.sprites.appearance[at.row].fps),
];

#[rustfmt::skip]
pub const SPRITE: &[Property] = &[
    property!("face_camera", Type::Bool, "True makes the sprite a billboard, and only the roll of its rotation then counts. False lays it in its own XY plane.",
        |scene, at| scene.sprites.appearance[at.row].faces_camera),
];

#[rustfmt::skip]
pub const AGEING: &[Property] = &[
    property!("life", Type::Number(0.001, 3600.0), "How many seconds a particle, or a segment of a trail, lasts.",
        |scene, at| scene.sprites.appearance[at.row].life),
    property!("end_color", Type::Optional(&Type::Color), "The colour at the end of `life`. Without it, `color` is kept.",
        |scene, at| scene.sprites.appearance[at.row].end_color),
    property!("end_scale", AMOUNT, "The factor that the size has been multiplied by at the end of `life`.",
        |scene, at| scene.sprites.appearance[at.row].end_scale),
];

#[rustfmt::skip]
pub const EMITTER: &[Property] = &[
    property!("rate", AMOUNT, "The number of particles emitted each second. With 0, only `:emit` makes particles.",
        |scene, at| scene.sprites.emitter[at.row].rate),
    property!("prewarm", Type::Bool, "True starts the emitter as if it had been running already.",
        |scene, at| scene.sprites.emitter[at.row].prewarm),
    property!("area", Type::Size, "The size of the centred box that particles start in, in metres.",
        |scene, at| scene.sprites.emitter[at.row].area),
    property!("direction", Type::Direction, "The direction in which particles are emitted. It rotates with the emitter and its parents.",
        |scene, at| scene.sprites.emitter[at.row].direction),
    property!("spread", Type::Number(0.0, 180.0), "The largest angle between a particle's direction and `direction`, in degrees.",
        |scene, at| scene.sprites.emitter[at.row].spread),
    property!("speed", Type::Number(-HUGE, HUGE), "The particles' initial speed, in metres a second.",
        |scene, at| scene.sprites.emitter[at.row].speed),
    property!("gravity", Type::Vector, "The particles' acceleration, in world space.",
        |scene, at| scene.sprites.emitter[at.row].gravity),
    property!("drag", AMOUNT, "How quickly particles slow down: their speed falls by a factor of e in 1 / drag seconds.",
        |scene, at| scene.sprites.emitter[at.row].drag),
    property!("spin", AMOUNT, "The fastest that a particle spins, in degrees a second. Above 0, each particle also starts at a random angle.",
        |scene, at| scene.sprites.emitter[at.row].spin),
    property!("stretch", AMOUNT, "Stretches each particle along its velocity, by the distance that it travels in this many seconds.",
        |scene, at| scene.sprites.emitter[at.row].stretch),
    property!("variety", Type::Number(0.0, 1.0), "The largest fraction that is randomly taken off each particle's life, speed and size.",
        |scene, at| scene.sprites.emitter[at.row].variety),
    property!("seed", Type::Integer(0, u32::MAX), "Emitters with the same seed make the same random choices. Without one, the first emitter has 0 and each later one has its own.",
        |scene, at| scene.sprites.emitter[at.row].seed),
];
