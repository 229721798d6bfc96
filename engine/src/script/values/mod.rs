//! What scripts read out of fields. All of it is immutable, since edits to a copy would be lost.

mod rotation;

pub use self::rotation::Rotation;
use glam::Vec3;
use mlua::{AnyUserData, Lua, MetaMethod, UserData, UserDataMethods, UserDataRef};

use super::convert::{from_lua, to_lua};
use super::errors::raise;
use crate::diagnostic::{Result, fault};
use crate::scene::schema::Value;

#[derive(Clone, Copy)]
pub struct Vector(pub Vec3);

/// A colour, an image or a table.
pub struct Frozen(pub Value);

/// Which of `names` a key means: by name, or by place from 1.
fn component(key: &Value, names: &[&str]) -> Option<usize> {
    let by_place = |place: f64| (1..=names.len()).position(|index| index as f64 == place);
    match key {
        Value::Text(name) => names.iter().position(|known| *known == &**name),
        Value::Number(place) => by_place(*place),
        _ => None,
    }
}

/// `owner[key]`. A number past the end gives nil, so that `ipairs` stops.
fn index(owner: &Value, key: &Value) -> Result<Value> {
    let number = |channel: f32| Value::Number(channel.into());
    let (found, known) = match (owner, key) {
        (Value::Vector(vector), _) => (
            component(key, &["x", "y", "z"]).map(|at| number(vector[at])),
            "a vector has x, y and z",
        ),
        (Value::Color(color), _) => (
            component(key, &["r", "g", "b", "a"]).map(|at| number(color.0[at])),
            "a colour has r, g, b and a",
        ),
        (Value::Table(table), Value::Text(name)) => {
            return Ok(table.field(name).cloned().unwrap_or_default());
        }
        (_, Value::Number(place)) => {
            (owner.items().get((*place as usize).wrapping_sub(1)).cloned(), "")
        }
        _ => (None, "this value has no fields"),
    };
    match key {
        Value::Number(_) => Ok(found.unwrap_or_default()),
        _ => found.ok_or_else(|| fault!("{known}, not {key}")),
    }
}

fn lua_index(lua: &Lua, owner: &Value, key: &mlua::Value) -> mlua::Result<mlua::Value> {
    from_lua(key)
        .and_then(|key| to_lua(lua, index(owner, &key)?))
        .map_err(|error| raise(lua, error))
}

/// A side of an operator: a vector, a list of three numbers, or one number for all three.
fn operand(value: &mlua::Value) -> Result<Vec3> {
    match from_lua(value)? {
        Value::Number(number) => Ok(Vec3::splat(number as f32)),
        Value::Vector(vector) => Ok(vector),
        other => other
            .as_vector()
            .ok_or_else(|| fault!("a vector combines with a number or a vector, not {other}")),
    }
}

/// A method's own vector or its argument.
fn vector(lua: &Lua, method: &str, value: &mlua::Value) -> mlua::Result<Vec3> {
    let read = from_lua(value).and_then(|value| match value {
        Value::Vector(vector) => Ok(vector),
        other => other.as_vector().ok_or_else(|| {
            fault!("{method} works on vectors and is called with a colon, but it got {other}")
        }),
    });
    read.map_err(|error| raise(lua, error))
}

impl UserData for Vector {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_function("length", |lua, this| Ok(vector(lua, "length", &this)?.length()));
        methods.add_function("normalized", |lua, this| {
            Ok(Self(vector(lua, "normalized", &this)?.normalize_or_zero()))
        });
        methods.add_function("distance", |lua, (this, other)| {
            Ok(vector(lua, "distance", &this)?.distance(vector(lua, "distance", &other)?))
        });
        methods.add_function("dot", |lua, (this, other)| {
            Ok(vector(lua, "dot", &this)?.dot(vector(lua, "dot", &other)?))
        });
        methods.add_function("cross", |lua, (this, other)| {
            Ok(Self(vector(lua, "cross", &this)?.cross(vector(lua, "cross", &other)?)))
        });
        methods.add_meta_method(MetaMethod::Index, |lua, this, key| {
            lua_index(lua, &Value::Vector(this.0), &key)
        });
        methods.add_meta_method(MetaMethod::NewIndex, |lua, _, ()| -> mlua::Result<()> {
            Err(raise(lua, fault!("a vector cannot be changed; assign a whole one, as in object.position = {{x, y, z}}")))
        });
        let mut operator = |name, apply: fn(Vec3, Vec3) -> Vec3| {
            methods.add_meta_function(
                name,
                move |lua, (left, right): (mlua::Value, mlua::Value)| {
                    operand(&left)
                        .and_then(|left| Ok(Self(apply(left, operand(&right)?))))
                        .map_err(|error| raise(lua, error))
                },
            );
        };
        operator(MetaMethod::Add, |left, right| left + right);
        operator(MetaMethod::Sub, |left, right| left - right);
        operator(MetaMethod::Mul, |left, right| left * right);
        operator(MetaMethod::Div, |left, right| left / right);
        operator(MetaMethod::Unm, |only, _| -only);
        methods.add_meta_function(
            MetaMethod::Eq,
            |_, (left, right): (AnyUserData, AnyUserData)| {
                Ok(left
                    .borrow::<Self>()
                    .is_ok_and(|left| right.borrow::<Self>().is_ok_and(|right| left.0 == right.0)))
            },
        );
        methods.add_meta_method(MetaMethod::Len, |_, _, ()| Ok(3));
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            Ok(Value::Vector(this.0).to_string())
        });
    }
}

impl Frozen {
    fn len(&self) -> usize {
        if matches!(self.0, Value::Color(_)) { 4 } else { self.0.items().len() }
    }

    /// For `pairs`: the items, then the named fields.
    fn key_after(&self, key: &Value) -> Option<Value> {
        let names = self.0.fields();
        let passed = match key {
            Value::Number(place) => *place as usize,
            Value::Text(name) => self.len() + names.partition_point(|field| field.0 <= *name),
            _ => 0,
        };
        match passed.checked_sub(self.len()) {
            None => Some(Value::Number((passed + 1) as f64)),
            Some(field) => names.get(field).map(|field| Value::Text(field.0.clone())),
        }
    }
}

impl UserData for Frozen {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |lua, this, key| lua_index(lua, &this.0, &key));
        methods.add_meta_method(MetaMethod::NewIndex, |lua, _, ()| -> mlua::Result<()> {
            Err(raise(
                lua,
                fault!(
                    "a value read from a field cannot be changed; assign the field a whole new one"
                ),
            ))
        });
        methods.add_meta_method(MetaMethod::Len, |_, this, ()| Ok(this.len()));
        methods.add_meta_function(MetaMethod::Pairs, |lua, this: AnyUserData| {
            let next =
                lua.create_function(|lua, (this, key): (UserDataRef<Self>, mlua::Value)| {
                    let step = || match this.key_after(&from_lua(&key)?) {
                        Some(key) => {
                            Ok((to_lua(lua, key.clone())?, to_lua(lua, index(&this.0, &key)?)?))
                        }
                        None => Ok((mlua::Nil, mlua::Nil)),
                    };
                    step().map_err(|error| raise(lua, error))
                })?;
            Ok((next, this))
        });
        methods.add_meta_method(MetaMethod::Eq, |_, this, other: AnyUserData| {
            Ok(other.borrow::<Self>().is_ok_and(|other| match (&this.0, &other.0) {
                (Value::Color(left), Value::Color(right)) => left == right,
                (Value::Image(left), Value::Image(right)) => left.id == right.id,
                _ => false,
            }))
        });
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            Ok(match &this.0 {
                Value::Color(color) => color.to_string(),
                Value::Image(image) => image.name.clone(),
                Value::Grade(grade) => grade.name.clone(),
                Value::Media(media) => media.name().into(),
                other => other.to_string(),
            })
        });
    }
}
