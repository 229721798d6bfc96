//! A trace of which line set which field, so that an edit can be written where the value came from.

use std::sync::Arc;

use mlua::Lua;

use crate::scene::Object;
use crate::scene::schema::{Property, Value};
use crate::script::sources::Place;

/// The piece of syntax that set some fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setter {
    /// A constructor or a method, by its name.
    Call(&'static str),
    /// An assignment, by the name of its field.
    Field(&'static str),
}

pub struct Assignment {
    pub object: Object,
    pub setter: Setter,
    pub fields: Vec<(Arc<str>, Value)>,
    pub place: Place,
}

/// The assignments in order. None unless the script's options ask for them.
pub struct Assignments(pub Option<Vec<Assignment>>);

impl Assignments {
    pub(in crate::script) fn note(
        &mut self,
        lua: &Lua,
        object: Object,
        setter: Setter,
        fields: impl IntoIterator<Item = (Arc<str>, Value)>,
    ) {
        if let Some(all) = &mut self.0 {
            let place = Place::stack(lua).next().unwrap_or_default();
            all.push(Assignment { object, setter, fields: fields.into_iter().collect(), place });
        }
    }

    pub(in crate::script) fn note_changes(
        &mut self,
        lua: &Lua,
        object: Object,
        setter: Setter,
        changes: &[(&'static Property, Value)],
    ) {
        let fields = changes.iter().map(|(property, value)| (property.name.into(), value.clone()));
        self.note(lua, object, setter, fields);
    }
}
