//! What the panels and the tools work on in one frame. An edit that fails becomes a notice.

use super::document::Document;
use super::messages::Notices;
use crate::app::editing::{Edits, Literal};
use crate::curve::Slot;
use crate::diagnostic::Result;
use crate::scene::schema::Value;
use crate::scene::{Kind, Object};
use crate::script::World;

pub struct Editor<'a> {
    pub world: &'a mut World,
    pub document: &'a mut Document,
    pub selected: &'a mut Option<Object>,
    pub notices: &'a mut Notices,
}

impl Editor<'_> {
    pub fn edits(&self) -> &Edits {
        &self.document.edits
    }

    pub fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut Edits, &mut World) -> Result<T>,
    ) -> Option<T> {
        action(&mut self.document.edits, self.world)
            .map_err(|error| self.notices.add(error.message))
            .ok()
    }

    /// Nil where the object has no such field.
    pub fn get(&mut self, object: Object, field: &str) -> Value {
        let property = self.world.scene.property_or(object, field, &[]);
        property
            .and_then(|property| self.world.scene.get_current(object, property))
            .unwrap_or_default()
    }

    pub fn set(&mut self, object: Object, field: &str, value: Literal) {
        self.attempt(|edits, world| edits.set(world, object, field, value));
    }

    pub fn is_changed(&self, object: Object, field: &str) -> bool {
        self.edits().fields_of(object).any(|changed| changed == field)
    }

    pub fn reset(&mut self, object: Object, field: &str) {
        self.attempt(|edits, world| {
            edits.reset(world, |edits, edit| {
                edits.object_of(edit.target) == Some(object) && edit.field == field
            })
        });
    }

    /// The set that an edit of an object's curves goes to, unless a new one has to be made.
    pub fn own_curves(&mut self, object: Object) -> Option<Object> {
        if object.kind == Kind::Curves {
            return Some(object);
        }
        let Value::Object(set) = self.get(object, "curves") else { return None };
        let file =
            self.world.origins.place_of(set).and_then(|place| self.world.script_path(place.0));
        (self.edits().is_new(set) || file.is_some()).then_some(set)
    }

    /// Sets one curve of a set, a material or the scene. The last two get a set of their own if they need one.
    pub fn set_curve(&mut self, object: Object, curve: &str, value: Literal) {
        let set = self.own_curves(object).or_else(|| {
            let built_in = self.get(object, "curves");
            let set = self.attempt(|edits, world| edits.add_curves(world, object, "curves"))?;
            if let Value::Object(built_in) = built_in {
                self.copy_curves(built_in, set);
            }
            Some(set)
        });
        set.into_iter().for_each(|set| self.set(set, curve, value.clone()));
    }

    fn copy_curves(&mut self, from: Object, to: Object) {
        let slots = self.world.scene.curve_sets.set[from.key.row()].slots();
        let defined = slots.into_iter().filter(|slot| !matches!(slot.1, Slot::Inherited));
        for name in Vec::from_iter(defined.map(|slot| slot.0)) {
            let value = Literal::of(&self.get(from, name)).unwrap_or_default();
            self.set(to, name, value);
        }
    }
}
