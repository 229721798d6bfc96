//! Reading and assigning the fields of a live object.

use std::sync::Arc;

use super::{Assets, At, Changes, Property, Type, Value};
use crate::diagnostic::{Result, ensure};
use crate::scene::{Kind, Object, Scene};

impl Scene {
    fn at(&self, object: Object, property: &'static Property) -> At {
        let (node, kind) = (object.key.row(), object.kind);
        At {
            node,
            row: if kind.is_placed() { self.nodes.part[node] as usize } else { node },
            kind,
            property,
        }
    }

    /// The object that has a [`super::placed::NAME`] at these rows.
    pub(super) fn object_of(&self, At { node, kind, .. }: At) -> Object {
        let slots = match kind {
            Kind::Material => &self.materials.slots,
            Kind::Curves => &self.curve_sets.slots,
            Kind::Sound => &self.sounds.slots,
            _ if kind.is_title() => &self.titles.slots,
            _ => &self.nodes.slots,
        };
        Object { kind, key: slots.key(node) }
    }

    /// One of the object's shader parameters, or else one of its kind's fields. The error suggests
    /// `also_known` as well.
    pub fn property_or(
        &self,
        object: Object,
        name: &str,
        also_known: &[&str],
    ) -> Result<&'static Property> {
        let found = self
            .parameters(object)
            .chain(object.kind.properties())
            .find(|property| property.name == name);
        found.map_or_else(
            || {
                object.kind.property_or(
                    name,
                    &self
                        .parameters(object)
                        .map(|one| one.name)
                        .chain(also_known.iter().copied())
                        .collect::<Vec<_>>(),
                )
            },
            Ok,
        )
    }

    pub fn check_field(
        &self,
        object: Object,
        name: &str,
        value: &Value,
        assets: &dyn Assets,
    ) -> Result<(&'static Property, Value)> {
        self.property_or(object, name, &[])?.check(object.kind, value, assets)
    }

    pub fn check_fields(
        &self,
        object: Object,
        fields: &[(Arc<str>, Value)],
        assets: &dyn Assets,
    ) -> Result<Changes> {
        match fields.iter().any(|field| &*field.0 == "shader") {
            true => object.kind.check_fields(fields, assets),
            false => fields
                .iter()
                .map(|(name, value)| self.check_field(object, name, value, assets))
                .collect(),
        }
    }

    /// A field's value, with any pose or transform that it derives from brought up to date first.
    pub fn get_current(&mut self, object: Object, property: &'static Property) -> Result<Value> {
        if let Some(refresh) = property.refresh {
            refresh(self, self.at(object, property));
        }
        self.get(object, property)
    }

    /// A field's value. One that derives from a pose or a transform is as of their last update.
    pub fn get(&self, object: Object, property: &'static Property) -> Result<Value> {
        let value = (property.get)(self, self.at(object, property))?;
        Ok(if matches!(value, Value::Object(other) if !self.exists(other)) {
            Value::Nil
        } else {
            value
        })
    }

    /// Makes all the changes, or none if they do not fit together. They end those fields' tweens.
    pub fn assign(&mut self, object: Object, changes: &[(&'static Property, Value)]) -> Result<()> {
        // The other fields' names are checked against the parts that these bones give.
        if let Some(bones) =
            changes.iter().find(|one| object.kind == Kind::Model && one.0.name == "bones")
        {
            self.map_bones(self.part(object), &bones.1)?;
        }
        for (property, value) in changes {
            if let ("ik_target" | "ik_pole" | "aim_target", Kind::Group) =
                (property.name, object.kind)
                && !matches!(value, Value::Nil)
            {
                self.check_target(object.key.row(), property.name)?;
            }
            if object.kind == Kind::Model {
                self.check_names(object, property.name, value)?;
            }
            if let ("lip_sync", Kind::Model, Value::Object(_)) = (property.name, object.kind, value)
            {
                self.check_mouth(object)?;
            }
            if property.name == "instances" && object.kind.is_placed() {
                self.check_instances(value)?;
            }
            if let ("parent", Type::Optional(_), Value::Object(parent)) =
                (property.name, property.ty, value)
            {
                ensure!(
                    !self.nodes.would_loop(object.key.row(), parent.key.row()),
                    "this {} cannot hang from itself or from one of its own children",
                    object.kind.name()
                );
            }
        }
        if let Some(parts) =
            changes.iter().find(|one| object.kind == Kind::Model && one.0.name == "parts")
        {
            self.correct_parts(self.part(object), &parts.1)?;
        }
        if changes.first().is_some_and(|change| change.0.name == "shader") {
            let replaced: Vec<_> = self.parameters(object).collect();
            replaced.into_iter().for_each(|parameter| self.tweens.stop(object, parameter));
        }
        let mut earlier = Vec::new();
        for (property, value) in changes {
            if matches!(object.kind, Kind::Mesh | Kind::Camera) {
                earlier.push((*property, self.get(object, property)?));
            }
            self.store(object, property, value.clone());
        }
        if let Err(error) = self.settle(object) {
            earlier.into_iter().for_each(|(property, value)| self.store(object, property, value));
            return Err(error);
        }
        changes.iter().for_each(|(property, _)| self.tweens.stop(object, property));
        Ok(())
    }

    /// Stores a value in an object and, if it is a material, in its later pieces.
    pub(in crate::scene) fn store(
        &mut self,
        object: Object,
        property: &'static Property,
        checked: Value,
    ) {
        if let Some(piece) = self.next_piece(object) {
            self.store(piece, property, checked.clone());
        }
        self.store_alone(object, property, checked);
    }

    pub(super) fn store_alone(
        &mut self,
        object: Object,
        property: &'static Property,
        checked: Value,
    ) {
        if let Some(set) = property.set {
            set(self, self.at(object, property), checked);
            self.touch(object);
        }
    }

    /// Stores a value that has passed the check of [`Type::Fields`], in this object alone.
    pub(in crate::scene) fn store_fields(&mut self, object: Object, checked: &Value) {
        for (property, value) in
            if let Value::Fields(changes) = checked { &changes[..] } else { &[] }
        {
            self.tweens.stop(object, property);
            self.store_alone(object, property, value.clone());
        }
    }

    /// Does what depends on several fields at once.
    pub(in crate::scene) fn settle(&mut self, object: Object) -> Result<()> {
        let node = object.key.row();
        match object.kind {
            Kind::Camera => self.check_camera(self.part(object)),
            kind if kind.is_buffer() => self.settle_buffer(node),
            kind if kind.is_shape() => self.refresh_shape(node),
            _ => Ok(()),
        }
    }
}
