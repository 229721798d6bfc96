//! The methods of models and their parts.

use std::path::Path;

use mlua::Lua;

use super::{Method, checked};
use crate::asset::{Pick, names_model};
use crate::diagnostic::{Result, fault};
use crate::scene::schema::{Type, Value};
use crate::scene::{Kind, Object, PLAYING, SECONDS, Scene};
use crate::script::callbacks::Cue;
use crate::script::objects::{self, Caller};
use crate::script::sources::Place;
use crate::script::{Setter, World, world};

fn is_model(kind: Kind) -> bool {
    kind == Kind::Model
}

pub const METHODS: &[Method] = &[
    Method {
        name: "play",
        parameters: &[("clip", "string|integer"), ("options?", "ink.playing")],
        returns: Some("ink.clip"),
        help: "Plays a clip by name, by index from 1, or from a motion file. A loop that is playing already goes on.",
        applies_to: is_model,
        call: play,
    },
    Method {
        name: "stop",
        parameters: &[("fade?", "number")],
        returns: None,
        help: "Stops a clip, or all of a model's, fading out over that many seconds.",
        applies_to: |kind| matches!(kind, Kind::Model | Kind::Clip),
        call: |lua, object, [fade, _]| {
            let fade = checked(lua, "stop", "fade", Type::Optional(&SECONDS), fade)?;
            world(lua).scene.stop(object, fade.as_number().unwrap_or(0.0));
            Ok(Value::Nil)
        },
    },
    Method {
        name: "at",
        parameters: &[("moment", "number|\"end\""), ("callback", "fun()")],
        returns: Some("ink.self"),
        help: "Calls the function each time the clip passes that many seconds, or its \"end\", until it is stopped or played again.",
        applies_to: |kind| kind == Kind::Clip,
        call: |lua, clip, [moment, callback]| {
            let moment = checked(
                lua,
                "at",
                "moment",
                Type::Either(&[SECONDS, Type::Choice(&["end"])]),
                moment,
            )?;
            let moment = moment.as_number();
            let function = callback.as_function().cloned();
            let function = function.ok_or_else(|| {
                fault!("at's second argument must be a function, not a {}", callback.type_name())
            })?;
            let World { scene, callbacks, .. } = &mut *world(lua);
            callbacks.cues.push(Cue { clip, run: scene.cue_run(clip, moment)?, moment, function });
            Ok(Value::Object(clip))
        },
    },
    Method {
        name: "node",
        parameters: &[("name", "string|integer")],
        returns: Some("ink.group"),
        help: "Returns a node or bone by its name or its index from 1, which you can hide, pose or use as a parent. A humanoid's bones also have VRM's names, such as \"rightHand\".",
        applies_to: is_model,
        call: |lua, model, [name, _]| {
            picked(lua, "node", name, |scene, pick| scene.model_node(model, pick))
        },
    },
    Method {
        name: "release",
        parameters: &[],
        returns: None,
        help: "Returns control of a model's node to its clips. Until then, a position, rotation or scale that you assign overrides them.",
        applies_to: |kind| kind == Kind::Group,
        call: |lua, node, _| {
            world(lua).scene.release(node);
            Ok(Value::Nil)
        },
    },
    Method {
        name: "material",
        parameters: &[("name", "string|integer")],
        returns: Some("ink.material"),
        help: "Returns a material of this copy of the model, by its name or its index from 1.",
        applies_to: is_model,
        call: |lua, model, [name, _]| {
            picked(lua, "material", name, |scene, pick| scene.model_material(model, pick))
        },
    },
    Method {
        name: "morph",
        parameters: &[("name", "string")],
        returns: Some("ink.morph"),
        help: "Returns the named morph, which applies to every mesh that has it.",
        applies_to: is_model,
        call: |lua, model, [name, _]| {
            named(lua, "morph", name, |scene, name| scene.morph(model, name))
        },
    },
    Method {
        name: "expression",
        parameters: &[("name", "string")],
        returns: Some("ink.morph"),
        help: "Returns one of an avatar's expressions, such as \"happy\", \"aa\" or \"blink\".",
        applies_to: is_model,
        call: |lua, model, [name, _]| {
            named(lua, "expression", name, |scene, name| scene.expression(model, name))
        },
    },
    Method {
        name: "camera",
        parameters: &[("which?", "string|integer")],
        returns: Some("ink.camera"),
        help: "Makes a camera from one of the file's, the first by default. It moves with its node.",
        applies_to: is_model,
        call: |lua, model, [which, _]| {
            let which =
                checked(lua, "camera", "which", Type::Optional(&Type::NAME_OR_INDEX), which)?;
            let camera =
                world(lua).scene.import_camera(model, which.as_pick().unwrap_or(Pick::At(1)))?;
            Ok(imported(lua, camera))
        },
    },
    Method {
        name: "lights",
        parameters: &[],
        returns: Some("(ink.sun|ink.point_light|ink.spot_light)[]"),
        help: "Makes a light from each of the file's, and lists them. The brightest sun and the brightest lamp get an intensity of 1.",
        applies_to: is_model,
        call: |lua, model, _| {
            let lights = world(lua).scene.import_lights(model)?;
            Value::list(lights.into_iter().map(|light| imported(lua, light)).collect())
        },
    },
];

fn imported(lua: &Lua, object: Object) -> Value {
    world(lua).origins.note(object, Place::stack(lua).next().unwrap_or_default());
    Value::Object(object)
}

fn picked(
    lua: &Lua,
    method: &str,
    name: &mlua::Value,
    find: impl FnOnce(&Scene, Pick) -> Result<Object>,
) -> Result<Value> {
    let name = checked(lua, method, "name", Type::NAME_OR_INDEX, name)?;
    find(&world(lua).scene, name.as_pick().unwrap_or(Pick::At(1))).map(Value::Object)
}

fn named(
    lua: &Lua,
    method: &str,
    name: &mlua::Value,
    find: impl FnOnce(&mut Scene, &str) -> Result<Object>,
) -> Result<Value> {
    let name = checked(lua, method, "name", Type::Text, name)?;
    find(&mut world(lua).scene, name.as_text().unwrap_or_default()).map(Value::Object)
}

fn play(lua: &Lua, model: Object, [clip, options]: &[mlua::Value; 2]) -> Result<Value> {
    let clip = checked(lua, "play", "clip", Type::NAME_OR_INDEX, clip)?;
    let option = objects::options(lua, "play", &PLAYING, options)?;
    let World { scene, sources, assignments, .. } = &mut *world(lua);
    let is_file = |name: &&str| {
        names_model(Path::new(name))
            && !scene.model_asset(model).clip_names().any(|clip_name| clip_name == *name)
    };
    let motion = match clip.as_text().filter(is_file) {
        Some(path) => {
            let file = Caller(lua, sources).model(path)?;
            scene.borrowed_clip(model, &file, option("clip").as_pick(), &option("bones"))?
        }
        None => scene.own_clip(model, clip.as_pick().unwrap_or(Pick::At(1)))?,
    };
    let is_first_layer = !matches!(option("layer"), Value::Number(2.0..));
    let fields = is_first_layer.then_some(clip).into_iter().map(|clip| ("clip".into(), clip));
    assignments.note(lua, model, Setter::Call("play"), fields);
    scene.play(model, motion, option).map(Value::Object)
}
