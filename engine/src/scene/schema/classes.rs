//! Each kind of object, and which fields it has.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bodies::*;
use super::materials::*;
use super::models::*;
use super::passes::*;
use super::placed::*;
use super::sounds::*;
use super::sprites::*;
use super::titles::*;
use super::window::*;
use super::{Assets, Changes, Field, Property, Value, parameters};
use crate::diagnostic::{Result, fault, suggest};
use crate::scene::{Kind, Settings, SettingsTable};
use crate::shader::ShaderFile;

/// What scripts see of one kind of object.
pub struct Class {
    pub name: &'static str,
    pub help: &'static str,
    pub groups: &'static [Group],
}

/// Some of a class's fields. The reference gives a group with a topic a table of its own.
pub struct Group {
    pub topic: Option<&'static str>,
    pub properties: &'static [Property],
}

impl Group {
    pub const fn topic(topic: &'static str, properties: &'static [Property]) -> Self {
        Self { topic: Some(topic), properties }
    }

    pub const fn plain(properties: &'static [Property]) -> Self {
        Self { topic: None, properties }
    }
}

macro_rules! groups {
    ($($properties:expr),+) => {
        &[$(Group::plain($properties)),+]
    };
}

/// Gives each kind its name, fields and help. Those of the settings are in `scene/settings`.
macro_rules! classes {
    ($($kind:ident: $name:literal, $groups:expr, $help:literal;)+) => {
        impl Kind {
            pub fn all() -> impl Iterator<Item = Self> {
                Self::settings().chain([$(Self::$kind),+])
            }

            pub fn class(self) -> &'static Class {
                match self {
                    Self::Scene => &Settings::CLASS,
                    Self::Table(table) => SettingsTable::class(table),
                    $(Self::$kind => &const { Class { name: $name, help: $help, groups: $groups } },)+
                }
            }
        }
    };
}

classes! {
    Curves: "curves", groups![CURVES],
        "A set of curves that turn light into bands. Curves that it leaves out come from the scene's set, and then from the built-in one.";
    Material: "material", MATERIAL,
        "A material describes how a surface looks.";
    Effect: "effect", groups![PASS],
        "A full-screen shader of your own, named first: `ink.effect { \"tint.frag\", amount = 0.5 }`. Its other fields, and any name that the shader uses without declaring it, are the shader's parameters.";
    Compute: "compute", groups![PASS, COMPUTE],
        "A compute shader of your own, named first: `ink.compute { \"flock.comp\", output = birds }`. It takes parameters as an effect does.";
    Buffer: "buffer", groups![STORED, WRITTEN],
        "An image or an array that passes and cameras write, and that any shader can read.";
    Image: "image", groups![SCRIPT_IMAGE, STORED],
        "An image that the script makes, changes or loads as data: `ink.image { \"height.png\", linear = true }`.";
    Clip: "clip", groups![CLIP],
        "A clip on one layer of a model, as `model:play` gives it.";
    Morph: "morph", groups![MORPH],
        "One of a model's morphs or expressions, as `model:morph` and `model:expression` give it.";
    Text: "text", groups![TEXT, LETTERING, TITLE, &[NAME]],
        "Text over the finished picture: `ink.text { \"Round 1\" }`.";
    Subtitles: "subtitles", groups![SUBTITLES, LETTERING, TITLE, &[NAME]],
        "A text that shows the subtitles of an SRT file, each at its film time: `ink.subtitles { \"film.srt\" }`.";
    Panel: "panel", groups![PANEL, TITLE, &[NAME]],
        "A rectangle or an image over the finished picture: `ink.panel { \"logo.png\" }`.";
    Sound: "sound", groups![SOUND, &[NAME]],
        "Plays a sound from now on, in the window and in a film: `ink.sound { \"hit.wav\" }`. Destroying it stops it.";
    Window: "window", groups![WINDOW],
        "The window of `inkpop run`. Each call changes only the fields that it names, and returns the same object.";
    Camera: "camera", groups![CAMERA, PLACED],
        "A camera. The newest visible one with no `output` or `viewport` is active.";
    Group: "group", groups![TARGETS, INSTANCED, LAYERED, PLACED, BODY],
        "An empty node that other objects can have as their parent. A model's nodes are groups.";
    Model: "model", groups![MODEL, INSTANCED, LAYERED, PLACED, BODY],
        "A glTF, GLB, VRM, PMX, PMD, FBX, OBJ, STL or PLY file, or a zip archive that holds one, named first: `ink.model { \"hero.glb\" }`.";
    Plane: "plane", groups![PLANE, SHAPE, INSTANCED, LAYERED, PLACED, BODY],
        "A rectangle in XZ that faces +Y.";
    Box: "box", groups![BOX, SHAPE, INSTANCED, LAYERED, PLACED, BODY],
        "A centred box.";
    Sphere: "sphere", groups![ROUND, SHAPE, INSTANCED, LAYERED, PLACED, BODY],
        "A centred sphere.";
    Capsule: "capsule", groups![ROUND, TALL, SHAPE, INSTANCED, LAYERED, PLACED, BODY],
        "A centred capsule along Y.";
    Cylinder: "cylinder", groups![ROUND, TALL, CYLINDER, SHAPE, INSTANCED, LAYERED, PLACED, BODY],
        "A centred cylinder or cone along Y.";
    Torus: "torus", groups![ROUND, TORUS, SHAPE, INSTANCED, LAYERED, PLACED, BODY],
        "A ring around Y.";
    Mesh: "mesh", groups![MESH, SHAPE, INSTANCED, LAYERED, PLACED, BODY],
        "Triangles of your own, anticlockwise seen from the front.";
    Sun: "sun", groups![LIGHT, AIMED, SUN, PLACED],
        "A directional light, which shines from infinitely far away.";
    PointLight: "point_light", groups![LIGHT, LAMP, PLACED],
        "A lamp that shines in all directions.";
    SpotLight: "spot_light", groups![LIGHT, LAMP, AIMED, SPOT, PLACED],
        "A lamp that shines in a cone.";
    ShadeEdit: "shade_edit", groups![SHADE_EDIT, PLACED],
        "A soft sphere that pushes the toon surfaces inside it towards light or shade, whatever the lights do.";
    Sprite: "sprite", groups![FLAT, FLIPBOOK, SPRITE, LAYERED, PLACED],
        "A flat, unlit shape, picture or flipbook.";
    Particles: "particles", groups![FLAT, FLIPBOOK, AGEING, EMITTER, LAYERED, PLACED],
        "An emitter of sprites that fly on through the world. Hiding the emitter clears them.";
    Trail: "trail", groups![FLAT, AGEING, LAYERED, PLACED],
        "A ribbon along the path that the object has travelled. Hiding the trail clears it.";
}

/// A kind is stored by its name.
impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let kind = Self::all().find(|kind| kind.name() == name);
        kind.ok_or_else(|| serde::de::Error::custom(format_args!("'{name}' is no kind of object")))
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.class().name
    }

    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        self.class().groups.iter().flat_map(|group| group.properties)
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

    /// Beside a shader, a name is a parameter if it is no field, or if the shader uses it without
    /// declaring it. So a field that a later release adds never takes over a script's parameter.
    pub fn check_fields(
        self,
        fields: &[(Arc<str>, Value)],
        assets: &dyn Assets,
    ) -> Result<Changes> {
        let shader = self.shader_among(fields, assets)?;
        let (mut changes, mut parameters) = (Changes::new(), Vec::new());
        for (name, value) in fields {
            let property = match (self.property(name), &shader) {
                (field, None) => field?,
                (Ok(field), Some(shader))
                    if field.name == "shader" || !assets.shader_takes_name(shader, name) =>
                {
                    field
                }
                _ => *parameters.push_mut(Property::parameter(name, value)?),
            };
            changes.push(property.check(self, value, assets)?);
        }
        parameters::ensure_few(&parameters)?;
        // Naming a shader drops the last one's parameters, so that comes first.
        changes.sort_by_key(|change| change.0.name != "shader");
        Ok(changes)
    }

    /// The shader that a table of this kind's fields names, if it names one.
    fn shader_among(
        self,
        fields: &[(Arc<str>, Value)],
        assets: &dyn Assets,
    ) -> Result<Option<Arc<ShaderFile>>> {
        match fields.iter().rfind(|field| &*field.0 == "shader") {
            Some((name, value)) => {
                Ok(Field::from_value(self.property(name)?.check(self, value, assets)?.1))
            }
            None => Ok(None),
        }
    }
}
