//! Every field that scripts see, described once. Checks, assignment, tweens, did-you-mean, the
//! editor types and the reference all come from here.

mod character;
mod field;
mod illustration;
mod looks;
mod models;
mod optics;
mod page;
mod parameters;
mod placed;
mod sky;
mod sprites;
mod types;
mod value;

use std::sync::Arc;

pub use field::Field;
pub use types::{Assets, NoFiles, Subject, Type};
pub use value::{Table, Value};

use super::{Kind, Object, Scene};
use crate::diagnostic::{Result, ensure, fault, suggest};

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

pub struct Class {
    pub kind: Kind,
    pub name: &'static str,
    pub help: &'static str,
    groups: &'static [&'static [Property]],
}

/// In the order of [`Kind`].
#[rustfmt::skip]
pub static CLASSES: [Class; 29] = {
    use looks::*;
    use models::*;
    use placed::*;
    use sprites::*;
    const fn class(kind: Kind, name: &'static str, help: &'static str, groups: &'static [&'static [Property]]) -> Class {
        Class { kind, name, help, groups }
    }
    [
        class(Kind::Scene, "scene", "Settings for the whole picture. Each call changes only the fields that it names.", &[SCENE, page::PAGE]),
        class(Kind::Outline, "outline", "The ink on toon surfaces: the scene's `outline` table.", &[OUTLINE, illustration::PENCIL]),
        class(Kind::Sky, "sky", "What is behind everything, in place of `background`: the scene's `sky` table.", &[sky::SKY]),
        class(Kind::Canny, "canny", "Thin lines where the picture changes sharply: the scene's `canny` table.", &[page::CANNY]),
        class(Kind::Palette, "palette", "Fewer colours: the scene's `palette` table.", &[page::PALETTE]),
        class(Kind::Paper, "paper", "The page that the picture is on: the scene's `paper` table.", &[page::PAPER]),
        class(Kind::Curves, "curves", "Curves that turn light into bands. Those left out come from the scene's set, then the built-in one.", &[CURVES]),
        class(Kind::Material, "material", "How a surface looks.", &[MATERIAL, character::CHARACTER, illustration::ILLUSTRATION, optics::HIGHLIGHT, optics::OPTICS]),
        class(Kind::Effect, "effect", "A full-screen shader of your own, named first: `ink.effect { \"tint.frag\", amount = 0.5 }`. Its other fields are the shader's parameters.", &[EFFECT]),
        class(Kind::Clip, "clip", "A clip on one layer of a model, as `model:play` gives it.", &[CLIP]),
        class(Kind::Morph, "morph", "One of a model's morphs or expressions, as `model:morph` and `model:expression` give it.", &[MORPH]),
        class(Kind::Text, "text", "Text over the finished picture: `ink.text { \"Round 1\" }`.", &[TEXT]),
        class(Kind::Camera, "camera", "A camera. The newest visible one is active.", &[CAMERA, PLACED]),
        class(Kind::Group, "group", "An empty node, to hang other objects from. A model's nodes are groups.", &[PLACED]),
        class(Kind::Model, "model", "A glTF, GLB, VRM, PMX or PMD file, named first: `ink.model { \"hero.glb\" }`.", &[MODEL, PLACED]),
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
        class(Kind::ShadeEdit, "shade_edit", "A soft ball inside which light or shade gains ground, whatever the lights do.", &[optics::SHADE_EDIT, PLACED]),
        class(Kind::Sprite, "sprite", "A flat, unlit shape, picture or flipbook.", &[FLAT, FLIPBOOK, SPRITE, PLACED]),
        class(Kind::Particles, "particles", "A source of sprites that fly on through the world. Hiding it clears them.", &[FLAT, FLIPBOOK, AGEING, EMITTER, PLACED]),
        class(Kind::Trail, "trail", "A ribbon along the way that it has come. Hiding it clears it.", &[FLAT, AGEING, PLACED]),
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

    /// Beside a shader, a name that is no field is one of its parameters.
    pub fn check_fields(
        self,
        fields: &[(Arc<str>, Value)],
        assets: &dyn Assets,
    ) -> Result<Changes> {
        let names_shader = fields
            .iter()
            .any(|(name, value)| &**name == "shader" && !matches!(value, Value::Bool(_)));
        let (mut changes, mut parameters) = (Changes::new(), Vec::new());
        for (name, value) in fields {
            let property = match self.property(name) {
                Err(_) if names_shader && matches!(self, Self::Material | Self::Effect) => {
                    *parameters.push_mut(Property::parameter(name, value)?)
                }
                found => found?,
            };
            changes.push(property.check(self, value, assets)?);
        }
        parameters::ensure_few(&parameters)?;
        // Naming a shader drops the last one's parameters, so that comes first.
        changes.sort_by_key(|change| change.0.name != "shader");
        Ok(changes)
    }
}

/// Each of these takes a live object.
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

    /// One of its kind's fields or of its shader's parameters. The user may have meant `also_known`.
    pub fn property_or(
        &self,
        object: Object,
        name: &str,
        also_known: &[&str],
    ) -> Result<&'static Property> {
        let found = object
            .kind
            .properties()
            .chain(self.parameters(object))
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

    pub fn get(&mut self, object: Object, property: &'static Property) -> Result<Value> {
        let value = (property.get)(self, self.at(object, property))?;
        Ok(if matches!(value, Value::Object(other) if !self.exists(other)) {
            Value::Nil
        } else {
            value
        })
    }

    /// Makes all the changes, or none if they do not fit together. They end those fields' tweens.
    pub fn assign(&mut self, object: Object, changes: &[(&'static Property, Value)]) -> Result<()> {
        for (property, value) in changes {
            if object.kind == Kind::Model {
                self.check_names(object, property.name, value)?;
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

    pub(super) fn store(&mut self, object: Object, property: &'static Property, checked: Value) {
        if let Some(set) = property.set {
            set(self, self.at(object, property), checked);
            self.touch(object);
        }
    }

    /// Stores a value that has passed the check of [`Type::Fields`].
    pub(super) fn store_fields(&mut self, object: Object, checked: &Value) {
        for (property, value) in
            if let Value::Fields(changes) = checked { &changes[..] } else { &[] }
        {
            self.tweens.stop(object, property);
            self.store(object, property, value.clone());
        }
    }

    /// Does what depends on several fields at once.
    pub(super) fn settle(&mut self, object: Object) -> Result<()> {
        let node = object.key.row();
        if object.kind == Kind::Camera {
            let lens = self.cameras.lens[self.nodes.part[node] as usize];
            ensure!(
                lens.far.is_none_or(|far| far > lens.near),
                "camera's 'far' must be beyond its 'near', which is {}",
                lens.near
            );
        }
        if object.kind.is_shape() { self.refresh_shape(node) } else { Ok(()) }
    }
}
