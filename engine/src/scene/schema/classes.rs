//! Each kind of object, and which fields it has.

use std::sync::Arc;

use super::looks::*;
use super::models::*;
use super::placed::*;
use super::sprites::*;
use super::{
    Assets, Changes, Property, Value, character, illustration, optics, parameters, post, sky,
};
use crate::diagnostic::{Result, fault, suggest};
use crate::scene::Kind;

pub struct Class {
    pub kind: Kind,
    pub name: &'static str,
    pub help: &'static str,
    groups: &'static [&'static [Property]],
}

/// In the order of [`Kind`].
#[rustfmt::skip]
pub static CLASSES: [Class; 29] = {
    const fn class(kind: Kind, name: &'static str, help: &'static str, groups: &'static [&'static [Property]]) -> Class {
        Class { kind, name, help, groups }
    }
    [
        class(Kind::Scene, "scene", "Settings for the whole picture. Each call changes only the fields that it names.", &[SCENE, post::PAGE]),
        class(Kind::Outline, "outline", "The ink on toon surfaces: the scene's `outline` table.", &[OUTLINE, illustration::PENCIL]),
        class(Kind::Sky, "sky", "What is behind everything, in place of `background`: the scene's `sky` table.", &[sky::SKY]),
        class(Kind::Canny, "canny", "Thin lines where the picture changes sharply: the scene's `canny` table.", &[post::CANNY]),
        class(Kind::Palette, "palette", "Fewer colours: the scene's `palette` table.", &[post::PALETTE]),
        class(Kind::Paper, "paper", "The page that the picture is on: the scene's `paper` table.", &[post::PAPER]),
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
