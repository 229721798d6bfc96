//! Every field that scripts see, described once. Checks, assignment, tweens, did-you-mean, the
//! editor types and the reference all come from here.

mod access;
mod character;
mod classes;
mod field;
mod illustration;
mod looks;
mod models;
mod optics;
mod parameters;
mod placed;
pub mod post;
mod sky;
mod sprites;
mod types;
mod value;

pub use self::classes::{CLASSES, Class};
pub use self::field::Field;
pub use self::types::{Assets, NoFiles, Subject, Type};
pub use self::value::{Table, Value};

use super::{Kind, Scene};
use crate::diagnostic::{Result, ensure};

/// An object's rows: its node's, if it is placed, and its own in the table for its kind.
#[derive(Clone, Copy)]
struct At {
    node: usize,
    row: usize,
    kind: Kind,
    property: &'static Property,
}

pub struct Property {
    pub name: &'static str,
    pub ty: Type,
    pub help: &'static str,
    get: fn(&mut Scene, At) -> Result<Value>,
    set: Option<fn(&mut Scene, At, Value)>,
}

impl std::fmt::Debug for Property {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Property {
    fn check(
        &'static self,
        owner: Kind,
        value: &Value,
        assets: &dyn Assets,
    ) -> Result<(&'static Self, Value)> {
        let subject = Subject::new(owner.name(), self.name);
        ensure!(self.is_writable(), "{subject} is worked out by the engine and can only be read");
        Ok((self, self.ty.check(value, &subject, assets)?))
    }

    pub fn is_writable(&self) -> bool {
        self.set.is_some()
    }
}

/// A named option of a call.
pub struct Parameter {
    pub name: &'static str,
    pub ty: Type,
    pub help: &'static str,
}

/// A property that is stored in one place. `reads` gives a worked-out value in place of the stored
/// one, and `then` runs after each change.
macro_rules! property {
    ($name:literal, $ty:expr, $help:literal, |$scene:ident, $at:pat_param| $place:expr $(, reads $reads:expr)? $(, then $then:expr)?) => {
        Property {
            name: $name,
            ty: $ty,
            help: $help,
            get: |$scene, $at| Ok(Field::to_value(&property!(@first $($reads,)? $place))),
            set: Some(|$scene, $at, value| {
                $place = Field::from_value(value);
                $($then;)?
            }),
        }
    };
    (@first $first:expr $(, $second:expr)?) => {
        $first
    };
}
use property;

/// A field that holds one of the scene's tables of settings, or false while that is off.
macro_rules! settings_table {
    ($field:ident, $kind:expr, $help:literal) => {
        Property {
            name: stringify!($field),
            ty: Type::Either(&[Type::Bool, Type::Fields($kind)]),
            help: $help,
            get: |scene, _| {
                Ok(match scene.settings.$field.enabled {
                    true => Value::Object(Object::only($kind)),
                    false => Value::Bool(false),
                })
            },
            set: Some(|scene, _, value| {
                scene.settings.$field.enabled = !matches!(value, Value::Bool(false));
                scene.store_fields(Object::only($kind), &value);
            }),
        }
    };
}
use settings_table;

/// A material's field that is a share from 0 to 1, or an image that holds one in red.
macro_rules! share_or_map {
    ($name:literal, $map:expr, $help:literal, $($share:ident).+) => {
        Property {
            name: $name,
            ty: Type::Either(&[UNIT, Type::Image]),
            help: $help,
            get: |scene, at| {
                let look = &scene.materials.look[at.row];
                let map = look.maps[$map as usize].as_ref();
                Ok(map.map_or(look.$($share).+.to_value(), Field::to_value))
            },
            set: Some(|scene, at, value| {
                let look = &mut scene.materials.look[at.row];
                (look.$($share).+, look.maps[$map as usize]) = match value {
                    Value::Image(_) => (1.0, Field::from_value(value)),
                    number => (Field::from_value(number), None),
                };
            }),
        }
    };
}
use share_or_map;

/// Fields that have passed their checks.
pub type Changes = Vec<(&'static Property, Value)>;
