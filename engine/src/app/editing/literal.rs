//! A field's value as a script would write it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Result, printable};
use crate::scene::schema::{Property, Type, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Literal {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(String),
    Table {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        list: Vec<Self>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        fields: Vec<(String, Self)>,
    },
}

impl Literal {
    /// With the fewest digits that give the number again in single precision.
    pub fn number(number: impl Into<f64>) -> Self {
        let number: f64 = number.into();
        let short = (number as f32).to_string().parse().unwrap_or(number);
        // Adding zero turns -0 into 0.
        Self::Number(if number.fract() == 0.0 { number + 0.0 } else { short })
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Table { list: items.into_iter().collect(), fields: Vec::new() }
    }

    /// A vector that was dragged, with no more decimals than a person would type.
    pub fn rounded<const N: usize>(vector: impl Into<[f32; N]>, decimals: i32) -> Self {
        let scale = 10_f64.powi(decimals);
        Self::list(
            vector.into().map(|part| Self::number((f64::from(part) * scale).round() / scale)),
        )
    }

    /// None for what no literal can stand for, such as an object.
    pub fn of_field(property: &Property, value: &Value) -> Option<Self> {
        match (property.ty, value) {
            (Type::Area, Value::Vector(size)) => {
                Some(Self::list([size.x, size.z].map(Self::number)))
            }
            (Type::Uv | Type::Optional(Type::Uv), Value::Vector(pair)) => {
                Some(Self::list([pair.x, pair.y].map(Self::number)))
            }
            // One of the scene's tables reads as itself while it is on.
            (_, Value::Object(table)) if table.kind.is_settings() => Some(Self::Bool(true)),
            _ => Self::of(value),
        }
    }

    pub fn of(value: &Value) -> Option<Self> {
        Some(match value.spelled_out().ok()? {
            Value::Nil => Self::Nil,
            Value::Bool(flag) => Self::Bool(flag),
            Value::Number(number) => Self::number(number),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::Vector(vector) => Self::list(vector.to_array().map(Self::number)),
            Value::Color(color) => Self::Text(color.to_string()),
            Value::Image(image) => Self::Text(image.name.clone()),
            Value::Grade(grade) => Self::Text(grade.name.clone()),
            Value::Media(media) => Self::Text(media.name().into()),
            Value::Shader(file) => Self::Text(file.name.clone()),
            Value::Table(table) => Self::Table {
                list: table.list.iter().map(Self::of).collect::<Option<_>>()?,
                fields: (table.fields.iter())
                    .map(|(name, value)| Some((name.to_string(), Self::of(value)?)))
                    .collect::<Option<_>>()?,
            },
            Value::Object(_) | Value::Curve(_) | Value::Fields(_) | Value::Other(_) => return None,
        })
    }

    /// What a script passes when it writes this.
    pub fn to_value(&self) -> Result<Value> {
        Ok(match self {
            Self::Nil => Value::Nil,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) => Value::Text((**text).into()),
            Self::Table { list, fields } => {
                let field =
                    |(name, value): &(String, Self)| Ok(((**name).into(), value.to_value()?));
                Value::table(
                    list.iter().map(Self::to_value).collect::<Result<_>>()?,
                    fields.iter().map(field).collect::<Result<_>>()?,
                )?
            }
        })
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Table { list, .. } = self { list } else { &[] }
    }

    pub fn fields(&self) -> &[(String, Self)] {
        if let Self::Table { fields, .. } = self { fields } else { &[] }
    }
}

/// As Lua, on one line.
impl fmt::Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => formatter.write_str("nil"),
            Self::Bool(flag) => flag.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => formatter.write_str(&quoted(text)),
            Self::Table { list, fields } => {
                let fields = fields.iter().map(|(name, value)| format!("{} = {value}", key(name)));
                formatter.write_str(&braced(list.iter().map(Self::to_string).chain(fields)))
            }
        }
    }
}

pub fn braced(entries: impl Iterator<Item = String>) -> String {
    match Vec::from_iter(entries).join(", ") {
        entries if entries.is_empty() => "{}".into(),
        entries => format!("{{ {entries} }}"),
    }
}

pub fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{}\"", printable(&escaped))
}

/// A model's names are keys too, and may be anything.
pub fn key(name: &str) -> String {
    const RESERVED: &str = "and break do else elseif end false for function goto if in local nil not or \
        repeat return then true until while";
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !RESERVED.split(' ').any(|word| word == name);
    if is_plain { name.into() } else { format!("[{}]", quoted(name)) }
}

/// What follows a value to index it by a name.
pub fn index(name: &str) -> String {
    match key(name) {
        key if key.starts_with('[') => key,
        key => format!(".{key}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_reads_back_as_itself_and_runs_nothing() {
        for name in ["end", "1a", "a\"] = error() --", "\u{1b}[2J\n\r\x001\\", &"髪".repeat(99)] {
            let fields = vec![(name.into(), Literal::Text(name.into()))];
            let text = Literal::Table { list: Vec::new(), fields }.to_string();
            let pair =
                mlua::Lua::new().load(format!("return next({text})")).eval::<(String, String)>();
            assert_eq!(pair.unwrap(), (name.into(), name.into()));
            assert!(!text.contains(char::is_control));
        }
    }

    #[test]
    fn numbers_are_as_short_as_they_were_typed() {
        let texts =
            [0.1_f32, -0.0, 16_777_216.0, 2e-5].map(|number| Literal::number(number).to_string());
        assert_eq!(texts, ["0.1", "0", "16777216", "0.00002"]);
    }
}
