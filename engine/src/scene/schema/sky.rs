//! The fields of the sky.

use super::illustration::DEGREES;
use super::looks::{IMAGE, UNIT};
use super::{Field, Property, Type, property};
use crate::scene::Kind;

#[rustfmt::skip]
pub const SKY: &[Property] = &[
    property!("zenith", Type::Color, "The gradient's colour overhead.",
        |scene, _| scene.settings.sky.zenith),
    property!("horizon", Type::Color, "Its colour at the horizon.",
        |scene, _| scene.settings.sky.horizon),
    property!("ground", Type::Color, "Its colour below.",
        |scene, _| scene.settings.sky.ground),
    property!("panorama", IMAGE, "An equirectangular image in place of the gradient. Its middle is towards -Z.",
        |scene, _| scene.settings.sky.panorama),
    property!("cube", Type::Optional(&Type::Counted(&Type::Image, 6, 6)), "In place of both, six faces: right, left, up, down, front and back. The front is towards -Z.",
        |scene, _| scene.settings.sky.cube),
    property!("rotation", DEGREES, "Turns the images and the clouds about Y.",
        |scene, _| scene.settings.sky.rotation),
    property!("exposure", Type::Number(-20.0, 20.0), "Each step up doubles its light.",
        |scene, _| scene.settings.sky.exposure),
    property!("sun", Type::Optional(&Type::Object(Kind::Sun)), "Ties it to a sun. Its middle then turns to face that, and the sun's height takes the scene from day to night.",
        |scene, _| scene.settings.sky.sun),
    property!("sun_size", Type::Number(0.0, 90.0), "The width of the sun's disc and the moon's, in degrees. 0 for none.",
        |scene, _| scene.settings.sky.sun_size),
    property!("sun_color", Type::Color, "The disc's colour.",
        |scene, _| scene.settings.sky.sun_color),
    property!("glow", UNIT, "How much brighter the gradient is on the sun's side.",
        |scene, _| scene.settings.sky.glow),
    property!("dusk", Type::Color, "The colour of that glow, and of the light, as the sun sets.",
        |scene, _| scene.settings.sky.dusk),
    property!("night", Type::Color, "The gradient's colour overhead at night.",
        |scene, _| scene.settings.sky.night),
    property!("moonlight", Type::Color, "Multiplies the sun, the soft lights, the fog and the sky's images at night.",
        |scene, _| scene.settings.sky.moonlight),
    property!("stars", UNIT, "Their brightness at night.",
        |scene, _| scene.settings.sky.stars),
    property!("clouds", UNIT, "How much of the sky they cover.",
        |scene, _| scene.settings.sky.clouds),
    property!("cloud_color", Type::Color, "Their lit tone.",
        |scene, _| scene.settings.sky.cloud_color),
    property!("cloud_shade", Type::Color, "Their darkest.",
        |scene, _| scene.settings.sky.cloud_shade),
    property!("cloud_bands", Type::Integer(1, 8), "How many tones they have.",
        |scene, _| scene.settings.sky.cloud_bands),
    property!("cloud_size", Type::Number(0.1, 10.0), "Scales them.",
        |scene, _| scene.settings.sky.cloud_size),
    property!("cloud_speed", Type::Number(-1e4, 1e4), "Their drift about Y, in degrees a second.",
        |scene, _| scene.settings.sky.cloud_speed),
];
