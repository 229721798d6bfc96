//! The values that pass between scripts and the scene.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use super::Changes;
use crate::asset::{Grade, Image, Media};
use crate::budget::Reservation;
use crate::color::Color;
use crate::curve::Curve;
use crate::diagnostic::Result;
use crate::scene::Object;
use crate::shader::ShaderFile;

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    Vector(Vec3),
    Color(Color),
    Object(Object),
    Table(Arc<Table>),
    Image(Arc<Image>),
    Grade(Arc<Grade>),
    Media(Media),
    Curve(Arc<Curve>),
    Shader(Arc<ShaderFile>),
    /// Fields that have passed their checks.
    Fields(Arc<Changes>),
    /// Something that no field takes, by the name of its type.
    Other(&'static str),
}

#[derive(Debug, Default)]
pub struct Table {
    pub list: Vec<Value>,
    /// The named fields, sorted so that nothing depends on a hash's order.
    pub fields: Vec<(Arc<str>, Value)>,
    _reservation: Reservation,
}

impl Table {
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|field| &*field.0 == name).map(|field| &field.1)
    }
}

impl Value {
    pub fn table(list: Vec<Value>, mut fields: Vec<(Arc<str>, Value)>) -> Result<Self> {
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        let bytes = 2 * size_of::<Table>() + size_of_val(&list[..]) + size_of_val(&fields[..]);
        Ok(Self::Table(Arc::new(Table { list, fields, _reservation: Reservation::new(bytes)? })))
    }

    pub fn list(items: Vec<Value>) -> Result<Self> {
        Self::table(items, Vec::new())
    }

    /// A table's list part. Any other value has none.
    pub fn items(&self) -> &[Value] {
        if let Self::Table(table) = self { &table.list } else { &[] }
    }

    pub fn fields(&self) -> &[(Arc<str>, Value)] {
        if let Self::Table(table) = self { &table.fields } else { &[] }
    }

    /// One of a table's named fields.
    pub fn field(&self, name: &str) -> Option<&Value> {
        if let Self::Table(table) = self { table.field(name) } else { None }
    }

    /// The objects in its named fields, at any depth.
    pub fn named_objects(&self) -> Vec<Object> {
        match self {
            Self::Object(object) => vec![*object],
            Self::Fields(changes) => changes.iter().flat_map(|one| one.1.named_objects()).collect(),
            _ => self.fields().iter().flat_map(|field| field.1.named_objects()).collect(),
        }
    }

    /// Part of the way to another value of the same type. Colours mix in linear light.
    pub fn blend(&self, to: &Self, amount: f32) -> Self {
        match (self, to) {
            _ if amount >= 1.0 => to.clone(),
            (Self::Number(from), Self::Number(to)) => {
                Self::Number(from + (to - from) * f64::from(amount))
            }
            (Self::Vector(from), Self::Vector(to)) => Self::Vector(from.lerp(*to, amount)),
            (Self::Color(from), Self::Color(to)) => {
                Self::Color(Color::from_linear(from.linear().lerp(to.linear(), amount)))
            }
            (Self::Table(from), Self::Table(to)) => Self::list(
                from.list.iter().zip(&to.list).map(|(from, to)| from.blend(to, amount)).collect(),
            )
            .unwrap_or_else(|_| self.clone()),
            _ => self.clone(),
        }
    }

    /// A curve or checked fields as the table that a script would write for it; any other value as it is.
    pub fn spelled_out(&self) -> Result<Self> {
        if let Self::Fields(changes) = self {
            return Self::table(
                Vec::new(),
                changes
                    .iter()
                    .map(|(property, value)| (property.name.into(), property.with_type(value)))
                    .collect(),
            );
        }
        let Self::Curve(curve) = self else { return Ok(self.clone()) };
        let key = |&(x, y): &(f32, glam::Vec4)| {
            let y = if curve.of_colors {
                Self::Color(Color::from_linear(y))
            } else {
                Self::Number(y.x.into())
            };
            Self::list(vec![Self::Number(x.into()), y])
        };
        let ease = curve.ease.map(|ease| ("ease".into(), super::Field::to_value(&ease)));
        Self::table(curve.keys.iter().map(key).collect::<Result<_>>()?, ease.into_iter().collect())
    }
}

/// Much as a script would write it, and cut short where it is long.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MAX_ITEMS: usize = 6;
        match self {
            Self::Nil => formatter.write_str("nil"),
            Self::Bool(value) => write!(formatter, "{value}"),
            Self::Number(value) if value.abs() < 1e15 => write!(formatter, "{}", *value as f32),
            Self::Number(value) => write!(formatter, "{value:e}"),
            Self::Text(text) => {
                write!(formatter, "{:?}", text.chars().take(80).collect::<String>())
            }
            Self::Vector(Vec3 { x, y, z }) => write!(formatter, "{{{x}, {y}, {z}}}"),
            Self::Color(color) => write!(formatter, "\"{color}\""),
            Self::Object(object) => write!(formatter, "a {}", object.kind.name()),
            Self::Image(image) => write!(formatter, "{:?}", image.name),
            Self::Grade(grade) => write!(formatter, "{:?}", grade.name),
            Self::Media(media) => write!(formatter, "{:?}", media.name()),
            Self::Curve(curve) => write!(
                formatter,
                "a curve of {}",
                if curve.of_colors { "colours" } else { "numbers" }
            ),
            Self::Shader(file) => write!(formatter, "{:?}", file.name),
            Self::Fields(_) => formatter.write_str("a table of fields"),
            Self::Other(name) => write!(formatter, "a {name}"),
            Self::Table(table) => {
                let fields = table
                    .fields
                    .iter()
                    .map(|(name, value)| format!("{} = {value}", name.escape_debug()));
                let items = table.list.iter().map(Self::to_string).chain(fields);
                let more =
                    if table.list.len() + table.fields.len() > MAX_ITEMS { ", ..." } else { "" };
                write!(
                    formatter,
                    "{{{}{more}}}",
                    items.take(MAX_ITEMS).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}
