//! What each field accepts, and the message for what it does not.

use std::fmt;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::field::Choice;
use super::{Field, Value};
use crate::asset::{Brush, ColorChannel, Grade, Image, MAX_PALETTE_COLORS, Media, MediaKind, Pick};
use crate::color::Color;
use crate::curve::{Curve, Interpolation};
use crate::diagnostic::{Result, ensure, fault, listed, nearest};
use crate::scene::{Kind, Outline};
use crate::shader::ShaderFile;
use crate::watch::Watch;

/// No number in a scene is further from zero, so that their products stay finite.
pub const HUGE: f64 = 1e9;

// The types that many fields share.
pub const UNIT: Type = Type::Number(0.0, 1.0);
pub const METRES: Type = Type::Number(0.0, 1e6);
pub const DEGREES: Type = Type::Number(-HUGE, HUGE);
pub const TEXTURE_SCALE: Type = Type::Number(0.01, 1000.0);
pub const IMAGE: Type = Type::Optional(&Type::Image);
/// An image's file, or else a buffer or an image that the script made.
pub const ANY_IMAGE: Type =
    Type::Either(&[Type::Image, Type::Object(Kind::Buffer), Type::Object(Kind::Image)]);
pub const TEXTURE: Type = Type::Optional(&ANY_IMAGE);
pub const LAYERS: Type = Type::Optional(&Type::List(&Type::Integer(1, 32)));
pub const COLOR_CHANNEL: Type = Type::Optional(&Type::Choice(ColorChannel::NAMES));
pub const CURVE_SET: Type = Type::Optional(&Type::Object(Kind::Curves));
pub const BRUSH: Type = Type::Optional(&Type::Either(&[Type::Choice(Brush::NAMES), Type::Brush]));
pub const LINE_WIDTH: Type = Type::Number(0.0, Outline::WIDEST as f64);
pub const DEPTH_TEST: Type = Type::Cutoff { default: Outline::DEPTH_CUTOFF, max: 100.0 };
pub const NORMAL_TEST: Type = Type::Cutoff { default: Outline::NORMAL_CUTOFF, max: 180.0 };
pub const COLOR_TEST: Type = Type::Cutoff { default: Outline::COLOR_CUTOFF, max: 1.0 };

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Bool,
    /// A number from the first bound to the second, inclusive.
    Number(f64, f64),
    Integer(u32, u32),
    /// A whole number of either sign, in 32 bits.
    Int,
    Choice(&'static [&'static str]),
    Text,
    Vector,
    /// A vector that is not zero.
    Direction,
    /// A vector, or one number for all three.
    Scale,
    /// A scale that is not negative.
    Size,
    /// A size in x and z.
    Area,
    Uv,
    /// A list of two or of four.
    Numbers(usize),
    Shader,
    Color,
    Image,
    Grade,
    Media(MediaKind),
    /// A list of colours, or a file that holds one.
    Palette,
    Curve {
        of_colors: bool,
    },
    /// A curve of colours, an image that holds one, or false.
    Ramp,
    /// False, true for `default`, or a number up to `max`.
    Cutoff {
        default: f32,
        max: f64,
    },
    Object(Kind),
    Placed,
    /// A table of that kind's fields.
    Fields(Kind),
    /// What a look says of a model, or false, or nil.
    Look,
    /// A table of a brush's fields, which may start with a built-in brush's name.
    Brush,
    /// Read-only.
    Bounds,
    List(&'static Type),
    /// A list of pixels or records, which its buffer checks.
    Data,
    /// A list whose length is from the first to the second.
    Counted(&'static Type, usize, usize),
    /// A table whose keys are names.
    Named(&'static Type),
    /// The inner type or nil, or false where that means nothing else.
    Optional(&'static Type),
    Either(&'static [Type]),
}

/// Finds the files that a script names.
pub trait Assets {
    fn image(&self, path: &str) -> Result<Arc<Image>>;
    fn grade(&self, path: &str) -> Result<Arc<Grade>>;
    fn media(&self, kind: MediaKind, path: &str) -> Result<Media>;
    fn palette(&self, path: &str) -> Result<Vec<Color>>;
    fn shader(&self, path: &str) -> Result<Arc<ShaderFile>>;
    /// Whether a shader uses a field's name without declaring it, which makes the name a parameter.
    fn shader_takes_name(&self, file: &ShaderFile, field: &str) -> bool;
}

/// Refuses files, for changes from outside the script. Only in a script does a path have a folder to be relative to.
pub struct NoFiles;

impl Assets for NoFiles {
    fn image(&self, _: &str) -> Result<Arc<Image>> {
        Err(fault!("name images in the script"))
    }

    fn grade(&self, _: &str) -> Result<Arc<Grade>> {
        Err(fault!("name grades in the script"))
    }

    fn media(&self, kind: MediaKind, _: &str) -> Result<Media> {
        Err(fault!("name the {} in the script", kind.name()))
    }

    fn palette(&self, _: &str) -> Result<Vec<Color>> {
        Err(fault!("name palettes in the script"))
    }

    fn shader(&self, _: &str) -> Result<Arc<ShaderFile>> {
        Err(fault!("name shaders in the script"))
    }

    /// Only a shader that a Rust program gave as text gets here, and no scene's scope confines it.
    fn shader_takes_name(&self, file: &ShaderFile, field: &str) -> bool {
        file.undeclared_names(&Watch::default()).is_ok_and(|names| names.contains(field))
    }
}

/// The field that a message is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    owner: &'a str,
    field: &'a str,
    /// The item's index from 1, if the field is a list.
    item: Option<usize>,
}

impl<'a> Subject<'a> {
    pub fn new(owner: &'a str, field: &'a str) -> Self {
        Self { owner, field, item: None }
    }

    fn item(&self, index: usize) -> Self {
        Self { item: Some(index + 1), ..*self }
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(item) = self.item {
            write!(formatter, "item {item} of ")?;
        }
        write!(formatter, "{}'s '{}'", self.owner, self.field)
    }
}

impl Type {
    pub const NAME_OR_INDEX: Self = Self::Either(&[Self::Text, Self::Integer(1, u32::MAX)]);
    const COLORS: Self = Self::Counted(&Self::Color, 1, MAX_PALETTE_COLORS);

    /// The value in the one form that setters expect, or why it will not do.
    pub fn check(&self, value: &Value, subject: &Subject, assets: &dyn Assets) -> Result<Value> {
        if let Some(checked) = self.convert(value, subject, assets)? {
            return Ok(checked);
        }
        let hint = match value {
            Value::Text(text) => {
                nearest(text, self.choices()).map(|name| format!("; did you mean '{name}'?"))
            }
            _ => None,
        };
        Err(fault!(
            "{subject} must be {}, not {value}{}",
            self.expected(),
            hint.unwrap_or_default()
        ))
    }

    /// The checked value, or none if its type or range is wrong. Faults deeper inside it are errors.
    fn convert(
        &self,
        value: &Value,
        subject: &Subject,
        assets: &dyn Assets,
    ) -> Result<Option<Value>> {
        let as_is = |fits: bool| fits.then(|| value.clone());
        let vector_where = |fits: fn(&Vec3) -> bool| spread(value).filter(fits).map(Value::Vector);
        Ok(match (*self, value) {
            (Self::Bool, Value::Bool(_)) | (Self::Text, Value::Text(_)) => as_is(true),
            (Self::Number(min, max), Value::Number(number)) => as_is((min..=max).contains(number)),
            (Self::Integer(min, max), Value::Number(number)) => {
                as_is(number.fract() == 0.0 && (min.into()..=max.into()).contains(number))
            }
            (Self::Int, Value::Number(number)) => as_is(f64::from(*number as i32) == *number),
            (Self::Data, Value::Table(table)) => as_is(table.fields.is_empty()),
            (Self::Choice(names), Value::Text(text)) => as_is(names.contains(&&**text)),
            (Self::Vector, _) => value.as_vector().map(Value::Vector),
            (Self::Direction, _) => value
                .as_vector()
                .filter(|direction| direction.try_normalize().is_some())
                .map(Value::Vector),
            (Self::Scale, _) => vector_where(|_| true),
            (Self::Area, Value::Table(_)) => {
                let size = numbers(value).map(|[x, z]| Vec3::new(x, 0.0, z));
                size.filter(|size| size.min_element() >= 0.0).map(Value::Vector)
            }
            (Self::Size | Self::Area, _) => vector_where(|size| size.min_element() >= 0.0),
            (Self::Uv, _) => numbers(value)
                .map(|[u, v]| Vec3::new(u, v, 0.0))
                .or(value.as_vector())
                .map(Value::Vector),
            (Self::Numbers(count), _) => as_is(if count == 2 {
                numbers::<2>(value).is_some()
            } else {
                numbers::<4>(value).is_some()
            }),
            (Self::Shader, Value::Shader(_)) | (Self::Grade, Value::Grade(_)) => as_is(true),
            (Self::Shader, Value::Text(path)) => Some(Value::Shader(assets.shader(path)?)),
            (Self::Color, _) => value.as_color().map(Value::Color),
            (Self::Image, Value::Image(_)) | (Self::Ramp, Value::Nil | Value::Bool(false)) => {
                as_is(true)
            }
            (Self::Image, Value::Text(path)) => Some(Value::Image(assets.image(path)?)),
            (Self::Grade, Value::Text(path)) => Some(Value::Grade(assets.grade(path)?)),
            (Self::Media(kind), Value::Media(media)) => as_is(media.kind() == kind),
            (Self::Media(kind), Value::Text(path)) => Some(Value::Media(assets.media(kind, path)?)),
            (Self::Palette, Value::Text(path)) => Some(assets.palette(path)?.to_value()),
            (Self::Palette, _) => Self::COLORS.convert(value, subject, assets)?,
            (Self::Curve { of_colors }, Value::Curve(curve)) => as_is(curve.of_colors == of_colors),
            (Self::Curve { of_colors }, Value::Table(table)) if !table.list.is_empty() => {
                Some(curve(value, of_colors, subject, assets)?)
            }
            (Self::Ramp, Value::Text(path)) => Some(ramp(&*assets.image(path)?)?),
            (Self::Ramp, _) => Self::Curve { of_colors: true }.convert(value, subject, assets)?,
            (Self::Cutoff { default, .. }, Value::Bool(on)) => {
                Some(if *on { default.to_value() } else { value.clone() })
            }
            (Self::Cutoff { max, .. }, Value::Number(number)) => {
                as_is((0.0..=max).contains(number))
            }
            (Self::Object(kind), Value::Object(object)) => as_is(object.kind == kind),
            (Self::Fields(kind), Value::Object(object)) => {
                as_is(object.kind == kind && kind.is_settings())
            }
            (Self::Placed, Value::Object(object)) => as_is(object.kind.is_placed()),
            (Self::Fields(kind), Value::Table(table)) if table.list.is_empty() => {
                Some(Value::Fields(Arc::new(kind.check_fields(&table.fields, assets)?)))
            }
            (Self::Fields(_), Value::Fields(_)) => {
                self.convert(&value.spelled_out()?, subject, assets)?
            }
            (Self::Look, Value::Nil | Value::Bool(false)) => as_is(true),
            (Self::Look, Value::Table(table)) => Some(super::look::check(table, assets)?),
            (Self::Brush, Value::Table(table)) => {
                Some(super::brush::check(table, subject, assets)?)
            }
            (Self::List(item), Value::Table(table)) if table.fields.is_empty() => {
                let items = table
                    .list
                    .iter()
                    .enumerate()
                    .map(|(index, value)| item.check(value, &subject.item(index), assets));
                Some(Value::list(items.collect::<Result<_>>()?)?)
            }
            (Self::Counted(item, min, max), _) if (min..=max).contains(&value.items().len()) => {
                Self::List(item).convert(value, subject, assets)?
            }
            (Self::Named(item), Value::Table(table)) if table.list.is_empty() => {
                let fields = table.fields.iter().map(|(name, value)| {
                    Ok((
                        name.clone(),
                        item.check(value, &Subject::new(subject.field, name), assets)?,
                    ))
                });
                Some(Value::table(Vec::new(), fields.collect::<Result<_>>()?)?)
            }
            (Self::Optional(inner), _) => {
                let cleared =
                    matches!(value, Value::Nil | Value::Bool(false)).then_some(Value::Nil);
                inner.convert(value, subject, assets)?.or(cleared)
            }
            (Self::Either(types), _) => types
                .iter()
                .find_map(|ty| ty.convert(value, subject, assets).transpose())
                .transpose()?,
            _ => None,
        })
    }

    fn choices(&self) -> &'static [&'static str] {
        match *self {
            Self::Choice(names) => names,
            Self::Optional(inner) => inner.choices(),
            Self::Either(types) => {
                types.iter().map(Self::choices).find(|names| !names.is_empty()).unwrap_or(&[])
            }
            _ => &[],
        }
    }

    /// The type of a tween's values, if there is anything between two of them.
    pub fn continuous(&self) -> Option<Self> {
        match *self {
            Self::Number(..)
            | Self::Vector
            | Self::Direction
            | Self::Scale
            | Self::Size
            | Self::Uv
            | Self::Color => Some(*self),
            Self::Numbers(_) => Some(*self),
            Self::Area => Some(Self::Size),
            Self::Cutoff { max, .. } => Some(Self::Number(0.0, max)),
            Self::Optional(inner) => inner.continuous(),
            Self::Either(types) => types.iter().find_map(Self::continuous),
            _ => None,
        }
    }

    /// Completes "it must be ...".
    pub fn expected(&self) -> String {
        match *self {
            Self::Bool => "true or false".into(),
            Self::Number(min, max) if min <= -HUGE && max >= HUGE => "a number".into(),
            Self::Number(min, max) if max >= HUGE => format!("a number from {min} up"),
            Self::Number(min, max) => format!("a number from {min} to {max}"),
            Self::Integer(min, u32::MAX) => format!("a whole number from {min} up"),
            Self::Integer(min, max) => format!("a whole number from {min} to {max}"),
            Self::Int => "a whole number".into(),
            Self::Data => "a list of pixels or records".into(),
            Self::Choice(names) => format!("one of {}", listed(names)),
            Self::Text => "a string".into(),
            Self::Named(item) => format!("a table of names, each with {}", item.expected()),
            Self::Vector => "a vector {x, y, z} of finite numbers".into(),
            Self::Direction => "a vector {x, y, z} that is not zero".into(),
            Self::Scale => "a number or a vector {x, y, z}".into(),
            Self::Size => "a number or a vector {x, y, z}, from 0 up".into(),
            Self::Area => "a number or a pair {x, z}, from 0 up".into(),
            Self::Numbers(count) => format!("a list of {count} numbers"),
            Self::Shader => "the path of a GLSL file".into(),
            Self::Uv => "a pair {u, v}".into(),
            Self::Color => {
                "a colour: \"#rgb\", \"#rrggbb\", \"#rrggbbaa\" or {r, g, b} in 0..1".into()
            }
            Self::Image => "the path of an image".into(),
            Self::Grade => "the path of a .cube file".into(),
            Self::Media(MediaKind::Sound) => {
                "the path of a WAV, MP3, Ogg Vorbis or FLAC file".into()
            }
            Self::Media(MediaKind::Font) => {
                "the path of a font file, or an installed family".into()
            }
            Self::Media(MediaKind::Subtitles) => "the path of an SRT file".into(),
            Self::Palette => format!(
                "a list of 1 to {MAX_PALETTE_COLORS} colours, or the path of an image, a .gpl or a .hex file"
            ),
            Self::Curve { of_colors: false } => "a list of keys {x, y}".into(),
            Self::Curve { of_colors: true } => "a list of keys {x, colour}".into(),
            Self::Ramp => "a list of keys {x, colour}, the path of an image, or false".into(),
            Self::Cutoff { max, .. } => format!("true, false or a cutoff from 0 to {max}"),
            Self::Object(kind) => format!("made by ink.{} {{}}", kind.name()),
            Self::Placed => "a placed object, such as a group, a shape or a model".into(),
            Self::Fields(kind) => format!("a table of {} fields", kind.name()),
            Self::Look => "a look's name, its file or its table, or false".into(),
            Self::Brush => "a table of a brush's fields".into(),
            Self::Bounds => "a box: min, max, center and size".into(),
            Self::List(item) => format!("a list, each item {}", item.expected()),
            Self::Counted(item, min, max) if min == max => {
                format!("a list of {min}, each {}", item.expected())
            }
            Self::Counted(item, min, max) => {
                format!("a list of {min} to {max}, each {}", item.expected())
            }
            Self::Optional(inner) => inner.expected(),
            Self::Either([Self::Image, Self::Object(_), ..]) => {
                "the path of an image, an ink.image or an ink.buffer".into()
            }
            Self::Either(types) => {
                types.iter().map(Self::expected).collect::<Vec<_>>().join(", or ")
            }
        }
    }
}

/// A list of exactly `N` numbers of a sane size.
fn numbers<const N: usize>(value: &Value) -> Option<[f32; N]> {
    let items: &[Value; N] = value.items().try_into().ok().filter(|_| value.fields().is_empty())?;
    let numbers = items.each_ref().map(|item| item.as_number().unwrap_or(f64::NAN));
    numbers.iter().all(|number| number.abs() <= HUGE).then(|| numbers.map(|number| number as f32))
}

fn spread(value: &Value) -> Option<Vec3> {
    match value {
        Value::Number(number) => Value::Vector(Vec3::splat(*number as f32)).as_vector(),
        _ => value.as_vector(),
    }
}

impl Value {
    pub fn as_vector(&self) -> Option<Vec3> {
        match self {
            Self::Vector(vector) => {
                vector.abs().cmple(Vec3::splat(HUGE as f32)).all().then_some(*vector)
            }
            _ => numbers(self).map(Vec3::from),
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The name or the index in a value that has passed the check of [`Type::NAME_OR_INDEX`].
    pub fn as_pick(&self) -> Option<Pick<'_>> {
        match self {
            Self::Number(place) => Some(Pick::At(*place as usize)),
            _ => self.as_text().map(Pick::Named),
        }
    }

    pub fn as_color(&self) -> Option<Color> {
        let channels = match self {
            Self::Color(color) => return Some(*color),
            Self::Text(text) => return Color::parse(text),
            _ => numbers(self).or(self.as_vector().map(|rgb| rgb.extend(1.0).into()))?,
        };
        channels.iter().all(|channel| (0.0..=1.0).contains(channel)).then_some(Color(channels))
    }
}

fn curve(table: &Value, of_colors: bool, subject: &Subject, assets: &dyn Assets) -> Result<Value> {
    let mut ease = None;
    for (name, value) in table.fields() {
        ensure!(
            &**name == "ease",
            "{subject} has no option '{name}'; beside its keys a curve takes only 'ease'"
        );
        let checked = Type::Choice(Interpolation::NAMES).check(
            value,
            &Subject::new(subject.field, "ease"),
            assets,
        )?;
        ease = Some(Interpolation::from_value(checked));
    }
    let key = |(index, key): (usize, &Value)| {
        let unit = |value: &Value| match value {
            Value::Number(number) if (0.0..=1.0).contains(number) => Some(*number as f32),
            _ => None,
        };
        let read = match key.items() {
            [x, y] if of_colors => unit(x).zip(y.as_color().map(Color::linear)),
            [x, y] => unit(x).zip(unit(y).map(Vec4::splat)),
            _ => None,
        };
        let form = if of_colors { "{x, colour} with x" } else { "{x, y} with both" };
        read.ok_or_else(|| fault!("{} must be {form} from 0 to 1, not {key}", subject.item(index)))
    };
    let keys = table.items().iter().enumerate().map(key).collect::<Result<_>>()?;
    Ok(Value::Curve(Arc::new(Curve::new(keys, of_colors, ease)?)))
}

fn ramp(image: &Image) -> Result<Value> {
    let texels = image.row(image.size.y / 2).iter().enumerate();
    let keys = texels.map(|(index, texel)| {
        (index as f32 / image.size.x as f32, Color::from_bytes(*texel).linear())
    });
    Ok(Value::Curve(Arc::new(Curve::new(keys.collect(), true, None)?)))
}
