//! Every field that scripts see, described once. Checks, assignment, tweens, did-you-mean, the
//! editor types and the reference all come from here.

mod field;
mod looks;
mod placed;
mod types;
mod value;

use std::sync::Arc;

pub use field::Field;
pub use types::{Assets, Subject, Type};
pub use value::{Table, Value};

use super::{Kind, Object, Scene};
use crate::diagnostic::{Result, ensure, fault, suggest};

/// An object's rows: its node's, if it is placed, and its own in the table for its kind.
#[derive(Clone, Copy)]
struct At {
    node: usize,
    row: usize,
}

pub struct Property {
    pub name: &'static str,
    pub ty: Type,
    pub help: &'static str,
    get: fn(&mut Scene, At) -> Result<Value>,
    set: Option<fn(&mut Scene, At, Value)>,
}

impl Property {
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

pub struct Class {
    pub kind: Kind,
    pub name: &'static str,
    pub help: &'static str,
    groups: &'static [&'static [Property]],
}

/// In the order of [`Kind`].
#[rustfmt::skip]
pub static CLASSES: [Class; 17] = {
    use looks::*;
    use placed::*;
    const fn class(kind: Kind, name: &'static str, help: &'static str, groups: &'static [&'static [Property]]) -> Class {
        Class { kind, name, help, groups }
    }
    [
        class(Kind::Scene, "scene", "Settings for the whole picture. Each call changes only the fields that it names.", &[SCENE]),
        class(Kind::Outline, "outline", "The ink on toon surfaces: the scene's `outline` table.", &[OUTLINE]),
        class(Kind::Curves, "curves", "Curves that turn light into bands. Those left out come from the scene's set, then the built-in one.", &[CURVES]),
        class(Kind::Material, "material", "How a surface looks.", &[MATERIAL]),
        class(Kind::Camera, "camera", "A camera. The newest visible one is active.", &[CAMERA, PLACED]),
        class(Kind::Group, "group", "An empty node, to hang other objects from. A model's nodes are groups.", &[PLACED]),
        class(Kind::Model, "model", "A glTF or GLB file, named first: `ink.model { \"hero.glb\" }`.", &[MODEL, PLACED]),
        class(Kind::Plane, "plane", "A rectangle in XZ that faces +Y.", &[PLANE, SHAPE, PLACED]),
        class(Kind::Box, "box", "A centred box.", &[BOX, SHAPE, PLACED]),
        class(Kind::Sphere, "sphere", "A centred sphere.", &[ROUND, SHAPE, PLACED]),
        class(Kind::Capsule, "capsule", "A centred capsule along Y.", &[ROUND, TALL, SHAPE, PLACED]),
        class(Kind::Cylinder, "cylinder", "A centred cylinder or cone along Y.", &[ROUND, TALL, CYLINDER, SHAPE, PLACED]),
        class(Kind::Torus, "torus", "A ring around Y.", &[ROUND, TORUS, SHAPE, PLACED]),
        class(Kind::Mesh, "mesh", "Triangles of your own, anticlockwise seen from the front.", &[MESH, SHAPE, PLACED]),
        class(Kind::Sun, "sun", "A light from infinitely far away.", &[LIGHT, AIMED, SUN, PLACED]),
        class(Kind::PointLight, "point_light", "A lamp that shines every way.", &[LIGHT, LAMP, PLACED]),
        class(Kind::SpotLight, "spot_light", "A lamp that shines in a cone.", &[LIGHT, LAMP, AIMED, SPOT, PLACED]),
    ]
};

/// Fields that have passed their checks.
pub type Changes = Vec<(&'static Property, Value)>;

impl Kind {
    pub fn name(self) -> &'static str {
        CLASSES[self as usize].name
    }

    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        CLASSES[self as usize].groups.iter().copied().flatten()
    }

    pub fn property(self, name: &str) -> Result<&'static Property> {
        self.property_or(name, &[])
    }

    /// `also_known` are further names that the user may have meant.
    pub fn property_or(self, name: &str, also_known: &[&str]) -> Result<&'static Property> {
        self.properties().find(|property| property.name == name).ok_or_else(|| {
            let known =
                self.properties().map(|property| property.name).chain(also_known.iter().copied());
            fault!(
                "{} has no field '{}'; {}",
                self.name(),
                name.escape_debug(),
                suggest(name, known)
            )
        })
    }

    pub fn check_field(
        self,
        name: &str,
        value: &Value,
        assets: &dyn Assets,
    ) -> Result<(&'static Property, Value)> {
        let property = self.property(name)?;
        let subject = Subject::new(self.name(), property.name);
        ensure!(
            property.is_writable(),
            "{subject} is worked out by the engine and can only be read"
        );
        Ok((property, property.ty.check(value, &subject, assets)?))
    }

    pub fn check_fields(
        self,
        fields: &[(Arc<str>, Value)],
        assets: &dyn Assets,
    ) -> Result<Changes> {
        fields.iter().map(|(name, value)| self.check_field(name, value, assets)).collect()
    }
}

/// Each of these takes a live object.
impl Scene {
    fn at(&self, object: Object) -> At {
        let node = object.key.row();
        At {
            node,
            row: if object.kind.is_placed() { self.nodes.part[node] as usize } else { node },
        }
    }

    /// `also_known` are further names that the user may have meant.
    pub fn property_or(
        &self,
        object: Object,
        name: &str,
        also_known: &[&str],
    ) -> Result<&'static Property> {
        object.kind.property_or(name, also_known)
    }

    pub fn get(&mut self, object: Object, property: &Property) -> Result<Value> {
        let value = (property.get)(self, self.at(object))?;
        Ok(if matches!(value, Value::Object(other) if !self.exists(other)) {
            Value::Nil
        } else {
            value
        })
    }

    /// Makes all the changes, or none if they do not fit together. They end those fields' tweens.
    pub fn assign(&mut self, object: Object, changes: &[(&'static Property, Value)]) -> Result<()> {
        for (property, value) in changes {
            if let (Type::Optional(Type::Placed), Value::Object(parent)) = (property.ty, value) {
                ensure!(
                    !self.nodes.would_loop(object.key.row(), parent.key.row()),
                    "this {} cannot hang from itself or from one of its own children",
                    object.kind.name()
                );
            }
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

    pub(super) fn store(&mut self, object: Object, property: &Property, checked: Value) {
        if let Some(set) = property.set {
            set(self, self.at(object), checked);
            self.touch(object);
        }
    }

    /// Stores a value that has passed the check of [`Type::Fields`].
    pub(super) fn store_fields(&mut self, object: Object, checked: &Value) {
        for (name, value) in checked.fields() {
            if let Ok(property) = object.kind.property(name) {
                self.tweens.stop(object, property);
                self.store(object, property, value.clone());
            }
        }
    }

    /// Does what depends on several fields at once.
    pub(super) fn settle(&mut self, object: Object) -> Result<()> {
        let at = self.at(object);
        if object.kind == Kind::Camera {
            let lens = self.cameras.lens[at.row];
            ensure!(
                lens.far.is_none_or(|far| far > lens.near),
                "camera's 'far' must be beyond its 'near', which is {}",
                lens.near
            );
        }
        if object.kind.is_shape() { self.refresh_shape(at.node) } else { Ok(()) }
    }
}
