//! Making vectors, rotations, colours and noise.

use fastnoise_lite::FastNoiseLite;
use glam::{Quat, Vec3, Vec4};
use mlua::{Lua, MultiValue};

use super::{Arguments, Function, give};
use crate::color::Color;
use crate::diagnostic::{Result, ensure, fault};
use crate::scene::schema::Value;
use crate::script::convert::from_lua;
use crate::script::values::{Frozen, Rotation, Vector};

/// Beyond this the noise's lattice would not fit its integers.
const FURTHEST_NOISE: f64 = 1e8;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "vec3",
        parameters: &[("x", "number"), ("y", "number"), ("z", "number")],
        returns: Some("ink.vec3"),
        help: "Returns an immutable vector. It has + - * /, the fields x, y and z, and `:length()`, `:normalized()`, `:distance(v)`, `:dot(v)` and `:cross(v)`.",
        call: Some(|lua, given| {
            let part = |index| given.number(index).map(|number| number as f32);
            give(lua, Vector(Vec3::new(part(0)?, part(1)?, part(2)?)))
        }),
    },
    Function {
        name: "quat",
        parameters: &[("angles_or_axis", "ink.vector"), ("degrees", "number?")],
        returns: Some("ink.quat"),
        help: "Returns a rotation, made from angles as in the `rotation` field or from an axis and degrees. It has `*` with a rotation or a vector, `:inverse()` and `:angles()`.",
        call: Some(|lua, given| {
            if given.raw(1).is_nil() {
                return give(lua, Rotation::from_angles(given.vector(0)?));
            }
            let radians = given.finite(1)?.to_radians() as f32;
            give(lua, Rotation(Quat::from_axis_angle(given.direction(0)?, radians)))
        }),
    },
    Function {
        name: "facing",
        parameters: &[("direction", "ink.vector")],
        returns: Some("ink.quat"),
        help: "Returns the rotation that points +Z, a model's front, along the direction and keeps the model upright.",
        call: Some(|lua, given| {
            let Vec3 { x, y, z } = given.direction(0)?;
            let radians = Vec3::new(-y.atan2(x.hypot(z)), x.atan2(z), 0.0);
            give(lua, Rotation::from_angles(radians.map(f32::to_degrees)))
        }),
    },
    Function {
        name: "color",
        parameters: &[("color", "ink.colour")],
        returns: Some("ink.rgba"),
        help: "Converts a colour in any notation to a value with the fields r, g, b and a.",
        call: Some(|lua, given| give(lua, Frozen(Value::Color(color(&given, 0)?)))),
    },
    Function {
        name: "hsv",
        parameters: &[
            ("hue", "number"),
            ("saturation", "number"),
            ("value", "number"),
            ("alpha", "number?"),
        ],
        returns: Some("ink.rgba"),
        help: "Returns a colour from hue, saturation and value. The hue is in degrees and wraps around; the other arguments are clamped to 0..1.",
        call: Some(from_hsv),
    },
    Function {
        name: "to_hsv",
        parameters: &[("color", "ink.colour")],
        returns: Some("number hue, number saturation, number value, number alpha"),
        help: "Returns a colour's hue in degrees, its saturation, its value and its alpha.",
        call: Some(to_hsv),
    },
    Function {
        name: "mix",
        parameters: &[("from", "any"), ("to", "any"), ("amount", "number")],
        returns: Some("any"),
        help: "Interpolates between two numbers, vectors, colours (in linear light) or rotations (by the shorter arc).",
        call: Some(mix),
    },
    Function {
        name: "noise",
        parameters: &[("x", "number"), ("y", "number?"), ("z", "number?")],
        returns: Some("number"),
        help: "Returns smooth noise from -1 to 1, with features about a unit wide. It is the same in every run.",
        call: Some(noise),
    },
];

fn color(given: &Arguments, index: usize) -> Result<Color> {
    given.get(index, "a colour, such as \"#ff8000\"", |value| from_lua(value).ok()?.as_color())
}

fn from_hsv(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let unit = |index| given.finite(index).map(|number| number.clamp(0.0, 1.0));
    let (hue, saturation, value) = (given.finite(0)?, unit(1)?, unit(2)?);
    let alpha = if given.raw(3).is_nil() { 1.0 } else { unit(3)? };
    let [r, g, b] = [5.0, 3.0, 1.0].map(|offset| {
        let sixth = (offset + hue / 60.0).rem_euclid(6.0);
        value * (1.0 - saturation * sixth.min(4.0 - sixth).clamp(0.0, 1.0))
    });
    give(lua, Frozen(Value::Color(Color([r, g, b, alpha].map(|channel| channel as f32)))))
}

fn to_hsv(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let color = color(&given, 0)?;
    let [r, g, b, alpha] = color.0;
    let value = r.max(g).max(b);
    let chroma = value - r.min(g).min(b);
    let sixths = match value {
        _ if chroma == 0.0 => 0.0,
        _ if value == r => (g - b) / chroma,
        _ if value == g => (b - r) / chroma + 2.0,
        _ => (r - g) / chroma + 4.0,
    };
    give(lua, (60.0 * sixths.rem_euclid(6.0), color.saturation(), value, alpha))
}

fn mix(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let amount = given.finite(2)?;
    if let Some(from) = Rotation::of(given.raw(0)) {
        let to = given.get(1, "a rotation too", Rotation::of)?;
        return give(lua, Rotation(from.0.slerp(to.0, amount as f32).normalize()));
    }
    match (from_lua(given.raw(0))?, from_lua(given.raw(1))?) {
        (Value::Number(from), Value::Number(to)) => give(lua, from + (to - from) * amount),
        (Value::Color(_) | Value::Text(_), _) | (_, Value::Color(_) | Value::Text(_)) => {
            let mixed = color(&given, 0)?.linear().lerp(color(&given, 1)?.linear(), amount as f32);
            give(lua, Frozen(Value::Color(Color::from_linear(mixed.clamp(Vec4::ZERO, Vec4::ONE)))))
        }
        (from, to) => match from.as_vector().zip(to.as_vector()) {
            Some((from, to)) => give(lua, Vector(from.lerp(to, amount as f32))),
            None => Err(fault!(
                "ink.mix takes two numbers, vectors, colours or rotations, not {from} and {to}"
            )),
        },
    }
}

fn noise(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let optional = |index| if given.raw(index).is_nil() { Ok(0.0) } else { given.finite(index) };
    let [x, y, z] = [given.finite(0)?, optional(1)?, optional(2)?];
    ensure!(
        x.abs().max(y.abs()).max(z.abs()) <= FURTHEST_NOISE,
        "ink.noise takes numbers within {FURTHEST_NOISE:e} of zero"
    );
    let mut noise = FastNoiseLite::new();
    noise.set_frequency(Some(1.0));
    noise.set_noise_type(Some(fastnoise_lite::NoiseType::OpenSimplex2S));
    give(lua, noise.get_noise_3d(x, y, z).clamp(-1.0, 1.0))
}
