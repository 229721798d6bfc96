//! Between the scene's own types and checked values.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::Value;
use crate::asset::{
    AlphaMode, BufferLink, ColorChannel, Filter, Font, Grade, HullUnit, Image, Media, PatternSpace,
    RimMode, Shading, Sound, SphereMode, Subtitles, Texture, Wrap,
};
use crate::color::Color;
use crate::curve::{Interpolation, Slot};
use crate::scene::{
    BodyKind, BufferId, CursorMode, CurvesId, Cutoff, EdgeSource, EffectStage, Kind, LightSpace,
    Lighting, MaterialId, Object, SpriteShape, ToneMapping,
};
use crate::shader::ShaderFile;

pub trait Field: Sized {
    fn to_value(&self) -> Value;

    /// `value` has passed the check of a type that fits this field.
    fn from_value(value: Value) -> Self;
}

fn unchecked(value: Value) -> ! {
    unreachable!("the schema let {value} through to a field of another type")
}

macro_rules! fields {
    ($($Type:ty: |$field:ident| $to:expr, $pattern:pat => $from:expr;)+) => {$(
        impl Field for $Type {
            fn to_value(&self) -> Value {
                let $field = self;
                $to
            }

            fn from_value(value: Value) -> Self {
                match value {
                    $pattern => $from,
                    other => unchecked(other),
                }
            }
        }
    )+};
}

fields! {
    bool: |flag| Value::Bool(*flag), Value::Bool(flag) => flag;
    f32: |number| Value::Number((*number).into()), Value::Number(number) => number as f32;
    f64: |number| Value::Number(*number), Value::Number(number) => number;
    u32: |number| Value::Number((*number).into()), Value::Number(number) => number as u32;
    Vec3: |vector| Value::Vector(*vector), Value::Vector(vector) => vector;
    Vec2: |pair| Value::Vector(pair.extend(0.0)), Value::Vector(vector) => vector.truncate();
    Arc<str>: |text| Value::Text(text.clone()), Value::Text(text) => text;
    Object: |object| Value::Object(*object), Value::Object(object) => object;
    Color: |color| Value::Color(*color), Value::Color(color) => color;
    BufferId: |id| Value::Object(Object { kind: Kind::Buffer, key: id.0 }), Value::Object(buffer) => Self(buffer.key);
    Arc<Image>: |image| Value::Image(image.clone()), Value::Image(image) => image;
    Arc<Grade>: |grade| Value::Grade(grade.clone()), Value::Grade(grade) => grade;
    Arc<Sound>: |sound| Value::Media(Media::Sound(sound.clone())), Value::Media(Media::Sound(sound)) => sound;
    Arc<Font>: |font| Value::Media(Media::Font(font.clone())), Value::Media(Media::Font(font)) => font;
    Arc<Subtitles>: |all| Value::Media(Media::Subtitles(all.clone())), Value::Media(Media::Subtitles(all)) => all;
    Arc<ShaderFile>: |file| Value::Shader(file.clone()), Value::Shader(file) => file;
    CurvesId: |id| Value::Object(Object { kind: Kind::Curves, key: id.0 }), Value::Object(set) => Self(set.key);
    MaterialId: |id| Value::Object(Object { kind: Kind::Material, key: id.0 }), Value::Object(set) => Self(set.key);
}

impl Field for Arc<Texture> {
    fn to_value(&self) -> Value {
        match self.image.buffer {
            Some(BufferLink { key, is_script_image }) => Value::Object(Object {
                kind: if is_script_image { Kind::Image } else { Kind::Buffer },
                key,
            }),
            None => Value::Image(self.image.clone()),
        }
    }

    fn from_value(value: Value) -> Self {
        let image = match value {
            Value::Image(image) => image,
            Value::Object(Object { kind, key }) => Arc::new(Image::for_buffer(BufferLink {
                key,
                is_script_image: kind == Kind::Image,
            })),
            other => unchecked(other),
        };
        Arc::new(image.into())
    }
}

impl Field for UVec2 {
    fn to_value(&self) -> Value {
        self.to_array().to_vec().to_value()
    }

    fn from_value(value: Value) -> Self {
        Self::from_slice(&Vec::from_value(value))
    }
}

impl Field for Vec4 {
    fn to_value(&self) -> Value {
        self.to_array().to_vec().to_value()
    }

    fn from_value(value: Value) -> Self {
        Self::from_slice(&Vec::from_value(value))
    }
}

/// A set of the layers 1 to 32, which scripts write as a list. Without one, it holds them all.
#[derive(Clone, Copy, Default)]
pub struct Layers(pub Option<u32>);

impl Layers {
    pub fn bits(self) -> u32 {
        self.0.unwrap_or(u32::MAX)
    }
}

impl Field for Layers {
    fn to_value(&self) -> Value {
        let listed =
            |bits: u32| Vec::from_iter((1..=32_u32).filter(|layer| bits >> (layer - 1) & 1 == 1));
        self.0.map(listed).to_value()
    }

    fn from_value(value: Value) -> Self {
        let bits = |layers: Vec<u32>| layers.iter().fold(0, |bits, layer| bits | 1 << (layer - 1));
        Self(Option::from_value(value).map(bits))
    }
}

impl<T: Field> Field for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Nil, T::to_value)
    }

    fn from_value(value: Value) -> Self {
        (!matches!(value, Value::Nil)).then(|| T::from_value(value))
    }
}

impl<T: Field> Field for Vec<T> {
    fn to_value(&self) -> Value {
        Value::list(self.iter().map(T::to_value).collect()).unwrap_or_default()
    }

    fn from_value(value: Value) -> Self {
        value.items().iter().cloned().map(T::from_value).collect()
    }
}

impl Field for Value {
    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: Value) -> Self {
        value
    }
}

impl Field for Cutoff {
    fn to_value(&self) -> Value {
        self.0.map_or(Value::Bool(false), |cutoff| cutoff.to_value())
    }

    fn from_value(value: Value) -> Self {
        Self(matches!(value, Value::Number(_)).then(|| f32::from_value(value)))
    }
}

impl Field for Slot {
    fn to_value(&self) -> Value {
        match self {
            Self::Inherited => Value::Nil,
            Self::Dropped => Value::Bool(false),
            Self::Own(curve) => Value::Curve(curve.clone()),
        }
    }

    fn from_value(value: Value) -> Self {
        match value {
            Value::Curve(curve) => Self::Own(curve),
            Value::Bool(false) => Self::Dropped,
            _ => Self::Inherited,
        }
    }
}

/// An enum that scripts spell as text.
pub trait Choice {
    const NAMES: &'static [&'static str];
}

macro_rules! choices {
    ($($Type:ty { $($variant:ident = $name:literal),+ })+) => {$(
        impl Choice for $Type {
            const NAMES: &'static [&'static str] = &[$($name),+];
        }

        impl Field for $Type {
            fn to_value(&self) -> Value {
                Value::Text(match self { $(Self::$variant => $name),+ }.into())
            }

            fn from_value(value: Value) -> Self {
                match value {
                    $(Value::Text(text) if &*text == $name => Self::$variant,)+
                    other => unchecked(other),
                }
            }
        }
    )+};
}

choices! {
    Shading { Toon = "toon", Pbr = "pbr", Unlit = "unlit" }
    AlphaMode { Opaque = "opaque", Mask = "mask", Blend = "blend" }
    HullUnit { Pixels = "pixels", Metres = "metres" }
    ColorChannel { Red = "r", Green = "g", Blue = "b", Alpha = "a" }
    SpriteShape { Square = "square", Disc = "disc", Glow = "glow", Ring = "ring", Star = "star" }
    PatternSpace { Surface = "surface", Screen = "screen" }
    SphereMode { Multiply = "multiply", Add = "add", Detail = "detail" }
    RimMode { Add = "add", Tint = "tint", Replace = "replace" }
    EdgeSource { Depth = "depth", Luminance = "luminance" }
    LightSpace { World = "world", Camera = "camera" }
    Filter { Linear = "linear", Nearest = "nearest" }
    Wrap { Clamp = "clamp", Repeat = "repeat", Mirror = "mirror" }
    EffectStage { BeforeInk = "before_ink", Ink = "ink", BeforeBlended = "before_blended", Post = "post", Final = "final" }
    ToneMapping { Neutral = "neutral", Filmic = "filmic" }
    BodyKind { Static = "static", Dynamic = "dynamic", Character = "character" }
    CursorMode { Normal = "normal", Hidden = "hidden", Locked = "locked" }
    Lighting { Sum = "sum", Strongest = "strongest" }
    Interpolation { Step = "step", Linear = "linear", Smooth = "smooth" }
}
