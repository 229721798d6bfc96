//! Scene objects as Lua sees them: constructors, fields and methods, all driven by the schema.

use std::sync::Arc;

use mlua::{AnyUserData, Lua, MetaMethod, UserData, UserDataMethods};

use super::convert::{from_lua, to_lua};
use super::sources::{Place, Sources};
use super::{World, engine, world};
use crate::asset::Image;
use crate::diagnostic::{Result, ensure, fault};
use crate::scene::schema::{Assets, Table, Value};
use crate::scene::{Kind, Object};
use crate::shader::ShaderFile;

/// All that Lua holds of an object. Dropping it destroys nothing.
pub struct Handle {
    object: Object,
    /// Orders handles as table keys.
    pub serial: u64,
    destroyed_at: Option<Box<Place>>,
}

impl Handle {
    pub fn live(&self) -> Result<Object> {
        let Some(place) = &self.destroyed_at else { return Ok(self.object) };
        let noun = if self.object.kind.is_light() { "light" } else { self.object.kind.name() };
        Err(fault!("this {noun} was destroyed at {place}"))
    }
}

/// Finds an object's one handle, so that `==` and table keys work. Its values are weak.
pub struct Handles {
    table: mlua::Table,
    made: u64,
}

impl Handles {
    pub fn new(lua: &Lua) -> Result<Self> {
        let table = lua.create_table()?;
        table.set_metatable(Some(lua.create_table_from([("__mode", "v")])?))?;
        Ok(Self { table, made: 0 })
    }

    /// A row holds one object at a time, and a destroyed one's entry is removed.
    fn key(object: Object) -> i64 {
        let table = if object.kind.is_placed() { 0 } else { 1 + object.kind as i64 };
        (object.key.row() as i64 + 1) | table << 32
    }
}

pub fn handle_of(lua: &Lua, object: Object) -> Result<AnyUserData> {
    let mut handles = lua.app_data_mut::<Handles>().expect("a script has its handles");
    if let Some(known) = handles.table.raw_get(Handles::key(object))? {
        return Ok(known);
    }
    handles.made += 1;
    let handle =
        lua.create_userdata(Handle { object, serial: handles.made, destroyed_at: None })?;
    handles.table.raw_set(Handles::key(object), &handle)?;
    Ok(handle)
}

/// Finds files from the script that is running.
pub struct Caller<'a>(pub &'a Lua, pub &'a Sources);

impl Assets for Caller<'_> {
    fn image(&self, path: &str) -> Result<Arc<Image>> {
        self.1.image(path, Place::stack(self.0).next().as_ref())
    }

    fn shader(&self, path: &str) -> Result<Arc<ShaderFile>> {
        self.1.shader(path, Place::stack(self.0).next().as_ref())
    }
}

/// The one table that a call takes.
fn arguments(call: &str, given: &mlua::Value) -> Result<Arc<Table>> {
    match from_lua(given)? {
        Value::Nil => Ok(Arc::default()),
        Value::Table(table) => Ok(table),
        other => Err(fault!("{call} takes one table, as in {call} {{ ... }}, not {other}")),
    }
}

fn ensure_named(call: &str, unnamed: &[Value]) -> Result<()> {
    match unnamed.first() {
        Some(value) => Err(fault!(
            "{call} takes named fields, as in {call} {{ name = value }}, but {value} has no name"
        )),
        None => Ok(()),
    }
}

pub fn construct(lua: &Lua, kind: Kind, given: &mlua::Value) -> Result<AnyUserData> {
    let table = arguments(kind.name(), given)?;
    let World { scene, sources, origins, .. } = &mut *world(lua);
    let changes = match (kind, &table.list[..]) {
        (Kind::Effect, [file]) => kind.check_fields(
            &[&table.fields[..], &[("shader".into(), file.clone())]].concat(),
            &Caller(lua, sources),
        )?,
        (Kind::Effect, _) if table.field("shader").is_none() => {
            return Err(fault!(
                "effect takes one file first, as in ink.effect {{ \"tint.frag\" }}"
            ));
        }
        _ => kind.check_fields(&table.fields, &Caller(lua, sources))?,
    };
    let object = match (kind, &table.list[..]) {
        (Kind::Effect, [_]) => scene.create(kind)?,
        (Kind::Model, [Value::Text(path)]) => {
            scene.create_model(sources.model(path, Place::stack(lua).next().as_ref())?)?
        }
        (Kind::Model, _) => {
            return Err(fault!("model takes one file first, as in ink.model {{ \"hero.glb\" }}"));
        }
        (_, unnamed) => ensure_named(kind.name(), unnamed).and_then(|()| scene.create(kind))?,
    };
    if let Err(error) = scene.assign(object, &changes) {
        scene.destroy(object);
        return Err(error);
    }
    origins.note(object, Place::stack(lua).next().unwrap_or_default());
    handle_of(lua, object)
}

pub struct Method {
    pub name: &'static str,
    /// The one argument's name and editor type, where `self` stands for the kind's own name.
    pub argument: Option<(&'static str, &'static str)>,
    pub returns: Option<&'static str>,
    pub help: &'static str,
    pub applies_to: fn(Kind) -> bool,
    call: fn(&Lua, Object, &mlua::Value) -> Result<Option<Object>>,
}

pub const METHODS: [Method; 5] = [
    Method {
        name: "set",
        argument: Some(("fields", "ink.self.fields")),
        returns: Some("ink.self"),
        help: "Assigns several fields at once: all of them, or none if one is wrong.",
        applies_to: |_| true,
        call: |lua, object, given| {
            let table = arguments("set", given)?;
            ensure_named("set", &table.list)?;
            let World { scene, sources, .. } = &mut *world(lua);
            scene.assign(
                object,
                &scene.check_fields(object, &table.fields, &Caller(lua, sources))?,
            )?;
            Ok(Some(object))
        },
    },
    Method {
        name: "animate",
        argument: Some(("tween", "ink.self.tween")),
        returns: Some("ink.self"),
        help: "Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.",
        applies_to: |kind| kind != Kind::Curves,
        call: |lua, object, given| {
            let World { scene, sources, .. } = &mut *world(lua);
            scene.animate(object, &*arguments("animate", given)?, &Caller(lua, sources))?;
            Ok(Some(object))
        },
    },
    Method {
        name: "destroy",
        argument: None,
        returns: None,
        help: "Removes it and its children. What used a destroyed material or curve set gets the default.",
        applies_to: |kind| !matches!(kind, Kind::Scene | Kind::Outline),
        call: destroy,
    },
    Method {
        name: "frame",
        argument: Some(("subject", "ink.placed")),
        returns: Some("ink.self"),
        help: "Moves the camera so that the subject's `bounds` fill the view, keeping the way that it faces.",
        applies_to: |kind| kind == Kind::Camera,
        call: |lua, camera, given| match from_lua(given)? {
            Value::Object(subject) if subject.kind.is_placed() => {
                world(lua).scene.frame(camera, subject);
                Ok(Some(camera))
            }
            other => Err(fault!("frame takes a model, a shape or a group, not {other}")),
        },
    },
    Method {
        name: "node",
        argument: Some(("name", "string")),
        returns: Some("ink.group"),
        help: "The model's node of that name, to hide, to move or to use as a parent.",
        applies_to: |kind| kind == Kind::Model,
        call: |lua, model, given| match from_lua(given)? {
            Value::Text(name) => world(lua).scene.model_node(model, &name).map(Some),
            other => Err(fault!("node takes a node's name, not {other}")),
        },
    },
];

fn destroy(lua: &Lua, object: Object, _: &mlua::Value) -> Result<Option<Object>> {
    let place = Place::stack(lua).next().unwrap_or_default();
    let handles = lua.app_data_ref::<Handles>().expect("a script has its handles");
    for gone in world(lua).scene.destroy(object) {
        if let Some(handle) = handles.table.raw_get::<Option<AnyUserData>>(Handles::key(gone))? {
            handle.borrow_mut::<Handle>()?.destroyed_at = Some(Box::new(place.clone()));
            handles.table.raw_set(Handles::key(gone), mlua::Nil)?;
        }
    }
    Ok(None)
}

impl Method {
    fn invoke(
        &self,
        lua: &Lua,
        this: &mlua::Value,
        argument: &mlua::Value,
    ) -> Result<Option<AnyUserData>> {
        let handle = this.as_userdata().and_then(|data| data.borrow::<Handle>().ok());
        let name = self.name;
        let object = handle
            .ok_or_else(|| fault!("call {name} with a colon, as in object:{name}(...)"))?
            .live()?;
        ensure!((self.applies_to)(object.kind), "{} has no method '{name}'", object.kind.name());
        (self.call)(lua, object, argument)?.map(|result| handle_of(lua, result)).transpose()
    }
}

fn field_name(kind: Kind, key: &mlua::Value) -> Result<mlua::BorrowedStr> {
    let name = key.as_string().and_then(|name| name.to_str().ok());
    name.ok_or_else(|| {
        fault!(
            "{}'s fields have names, so it cannot be indexed by a {}",
            kind.name(),
            key.type_name()
        )
    })
}

impl UserData for Handle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for method in &METHODS {
            methods.add_function(method.name, |lua, (this, argument)| {
                engine(lua, || method.invoke(lua, &this, &argument))
            });
        }
        methods.add_meta_method(MetaMethod::Index, |lua, this, key: mlua::Value| {
            engine(lua, || {
                let object = this.live()?;
                let methods = METHODS.each_ref().map(|method| method.name);
                let property = world(lua).scene.property_or(
                    object,
                    &field_name(object.kind, &key)?,
                    &methods,
                )?;
                let value = world(lua).scene.get(object, property)?;
                to_lua(lua, value)
            })
        });
        methods.add_meta_method(
            MetaMethod::NewIndex,
            |lua, this, (key, value): (mlua::Value, mlua::Value)| {
                engine(lua, || {
                    let (object, value) = (this.live()?, from_lua(&value)?);
                    let World { scene, sources, .. } = &mut *world(lua);
                    let change = scene.check_field(
                        object,
                        &field_name(object.kind, &key)?,
                        &value,
                        &Caller(lua, sources),
                    )?;
                    scene.assign(object, &[change])
                })
            },
        );
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            Ok(format!("{} {}", this.object.kind.name(), this.serial))
        });
    }
}
