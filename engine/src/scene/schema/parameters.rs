//! The parameters of users' shaders. Each becomes a field like any other, typed by its first value.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::types::HUGE;
use super::{At, Property, Type, Value};
use crate::diagnostic::{Result, ensure, fault};
use crate::names::intern;
use crate::scene::{Kind, Object, Scene};

/// With a material's own maps, the textures stay within what every device can bind.
const MAX_PARAMETERS: usize = 64;
const MAX_IMAGES: usize = 8;

impl Property {
    /// The parameter of this name that `value` is the first value of.
    pub(super) fn parameter(name: &str, value: &Value) -> Result<&'static Self> {
        let is_name = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.len() <= 64
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let is_reserved = ["time", "resolution"].contains(&name)
            || ["gl_", "ink_", "scene_"].iter().any(|start| name.starts_with(start));
        ensure!(
            is_name && !is_reserved,
            "'{}' cannot name a shader's parameter; choose another name",
            name.escape_debug()
        );
        let (ty, glsl_type) = match (value, value.items().len()) {
            (Value::Bool(_), _) => (Type::Bool, "bool"),
            (Value::Number(_), _) => (Type::Number(-HUGE, HUGE), "float"),
            (Value::Text(text), _) if text.starts_with('#') => {
                (Type::Color, if text.len() == 9 { "vec4" } else { "vec3" })
            }
            (Value::Color(color), _) => {
                (Type::Color, if color.0[3] < 1.0 { "vec4" } else { "vec3" })
            }
            (Value::Text(_) | Value::Image(_), _) => (Type::Image, "sampler2D"),
            (Value::Vector(_), _) | (_, 3) => (Type::Vector, "vec3"),
            (_, 2) => (Type::Numbers(2), "vec2"),
            (_, 4) => (Type::Numbers(4), "vec4"),
            _ => {
                return Err(fault!(
                    "the parameter '{name}' must be a number, a boolean, a colour, 2 to 4 numbers or an image's path, not {value}"
                ));
            }
        };
        type Known = BTreeMap<(&'static str, &'static str, bool), &'static Property>;
        static KNOWN: Mutex<Known> = Mutex::new(BTreeMap::new());
        let name = intern(name)?;
        let make = || {
            &*Box::leak(Box::new(Self {
                name,
                ty,
                help: glsl_type,
                refresh: None,
                get,
                set: Some(set),
            }))
        };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(known.entry((name, glsl_type, matches!(ty, Type::Color))).or_insert_with(make))
    }

    /// A parameter's GLSL type, which is stored as its help.
    pub fn glsl_type(&self) -> &'static str {
        self.help
    }
}

pub(super) fn ensure_few(parameters: &[&Property]) -> Result<()> {
    let images = parameters.iter().filter(|parameter| matches!(parameter.ty, Type::Image)).count();
    ensure!(
        parameters.len() <= MAX_PARAMETERS && images <= MAX_IMAGES,
        "a shader may have {MAX_PARAMETERS} parameters, {MAX_IMAGES} of them images"
    );
    Ok(())
}

fn get(scene: &Scene, at: At) -> Result<Value> {
    let shaders =
        if at.kind == Kind::Effect { &scene.effects.shader } else { &scene.materials.shader };
    let found = shaders[at.row].parameters.iter().find(|one| one.0.name == at.property.name);
    Ok(found.map(|parameter| parameter.1.clone()).unwrap_or_default())
}

fn set(scene: &mut Scene, at: At, value: Value) {
    let shaders = if at.kind == Kind::Effect {
        &mut scene.effects.shader
    } else {
        &mut scene.materials.shader
    };
    let parameters = &mut shaders[at.row].parameters;
    match parameters.binary_search_by_key(&at.property.name, |parameter| parameter.0.name) {
        Ok(index) => parameters[index] = (at.property, value),
        Err(index) => parameters.insert(index, (at.property, value)),
    }
}

impl Scene {
    pub fn parameters(&self, object: Object) -> impl Iterator<Item = &'static Property> + use<'_> {
        let parameters = match object.kind {
            Kind::Effect => &self.effects.shader[object.key.row()].parameters[..],
            Kind::Material => &self.materials.shader[object.key.row()].parameters[..],
            _ => &[],
        };
        parameters.iter().map(|parameter| parameter.0)
    }
}
