//! Every field that scripts see, described once. Checks, assignment, tweens, did-you-mean, the
//! editor types and the reference all come from here.

mod access;
mod bodies;
mod brush;
mod classes;
mod field;
mod look;
mod materials;
mod models;
mod parameters;
mod passes;
mod placed;
mod relevance;
mod saved_field;
mod sounds;
mod sprites;
mod titles;
pub(super) mod types;
mod value;
mod window;

pub use self::brush::{BRUSH_FIELDS, brush_changes};
pub use self::classes::{Class, Group};
pub use self::field::{Choice, Field, Layers};
pub use self::parameters::{TypedAs, is_glsl_name};
pub use self::saved_field::SavedField;
pub use self::types::{Assets, BRUSH, NoFiles, Subject, Type};
pub use self::value::{Table, Value};

use super::{Kind, Scene};
use crate::diagnostic::{Result, ensure};

/// An object's rows: its node's, if it is placed, and its own in the table for its kind.
#[derive(Clone, Copy)]
pub(super) struct At {
    node: usize,
    row: usize,
    kind: Kind,
    property: &'static Property,
}

pub struct Property {
    pub name: &'static str,
    pub ty: Type,
    pub help: &'static str,
    /// Brings up to date whatever `get` derives its value from, such as a model's pose.
    pub(super) refresh: Option<fn(&mut Scene, At)>,
    pub(super) get: fn(&Scene, At) -> Result<Value>,
    pub(super) set: Option<fn(&mut Scene, At, Value)>,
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
        Ok((self, self.ty.check(value.without_type(), &subject, assets)?))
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

/// A property that is stored in one place. `refresh` is the function of that name, `reads` gives a
/// derived value in place of the stored one, and `then` runs after each change.
macro_rules! property {
    ($name:expr, $ty:expr, $help:expr, |$scene:ident, $at:pat_param| $place:expr $(, refresh $refresh:expr)? $(, reads $reads:expr)? $(, then $then:expr)?) => {
        Property {
            name: $name,
            ty: $ty,
            help: $help,
            refresh: property!(@first $(Some($refresh),)? None),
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
pub(super) use property;

/// The lines of a doc comment, joined into a help text.
macro_rules! help {
    ($($line:literal)+) => {
        concat!($($line),+).trim_ascii_start()
    };
}
pub(super) use help;

/// Fields that have passed their checks.
pub type Changes = Vec<(&'static Property, Value)>;
