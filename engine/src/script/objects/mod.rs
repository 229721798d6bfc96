//! Scene objects as Lua sees them: constructors and fields, all driven by the schema.

pub mod collector;
pub mod looks;
pub mod methods;

use std::sync::Arc;

use mlua::{AnyUserData, Lua, MetaMethod, UserData, UserDataMethods};

use self::collector::Moment;
use super::convert::{from_lua, to_lua};
use super::sources::{Place, Sources};
use super::{Setter, World, engine, world};
use crate::asset::{Grade, Image, Media, MediaKind, Model};
use crate::color::Color;
use crate::diagnostic::{Result, fault, suggest};
use crate::scene::schema::{Assets, Parameter, Subject, Table, Value};
use crate::scene::{Kind, Object};
use crate::shader::ShaderFile;

/// All that Lua holds of an object. Dropping it destroys nothing that the scene uses.
pub struct Handle {
    object: Object,
    /// Orders handles as table keys.
    pub serial: u64,
    destroyed_at: Option<Box<Place>>,
}

impl Handle {
    pub fn kind(&self) -> Kind {
        self.object.kind
    }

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
        // Placed objects share the table of nodes. Every other kind has a table of its own.
        let table = match object.kind.is_placed() {
            true => 0,
            false => 1 + Kind::all().take_while(|&kind| kind != object.kind).count() as i64,
        };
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

/// Whether the object's handle has survived Lua's last collection.
pub fn is_held(lua: &Lua, object: Object) -> bool {
    let handles = lua.app_data_ref::<Handles>().expect("a script has its handles");
    handles.table.contains_key(Handles::key(object)).unwrap_or(true)
}

/// Finds files from the script that is running.
pub struct Caller<'a>(pub &'a Lua, pub &'a Sources);

impl Caller<'_> {
    pub fn model(&self, path: &str) -> Result<Arc<Model>> {
        let model = self.1.model(path, Place::stack(self.0).next().as_ref())?;
        collector::note_file(self.0, path, || model.bytes());
        Ok(model)
    }
}

impl Assets for Caller<'_> {
    fn image(&self, path: &str) -> Result<Arc<Image>> {
        let image = self.1.image(path, Place::stack(self.0).next().as_ref())?;
        collector::note_file(self.0, path, || image.bytes());
        Ok(image)
    }

    fn grade(&self, path: &str) -> Result<Arc<Grade>> {
        let grade = self.1.grade(path, Place::stack(self.0).next().as_ref())?;
        collector::note_file(self.0, path, || grade.bytes());
        Ok(grade)
    }

    fn media(&self, kind: MediaKind, path: &str) -> Result<Media> {
        let media = self.1.media(kind, path, Place::stack(self.0).next().as_ref())?;
        collector::note_file(self.0, path, || media.bytes());
        Ok(media)
    }

    fn palette(&self, path: &str) -> Result<Vec<Color>> {
        self.1.palette(path, Place::stack(self.0).next().as_ref())
    }

    fn shader(&self, path: &str) -> Result<Arc<ShaderFile>> {
        self.1.shader(path, Place::stack(self.0).next().as_ref())
    }

    fn shader_takes_name(&self, file: &ShaderFile, field: &str) -> bool {
        self.1.shader_takes_name(file, field)
    }
}

/// The one table that a call takes.
pub fn arguments(call: &str, given: &mlua::Value) -> Result<Arc<Table>> {
    match from_lua(given)? {
        Value::Nil => Ok(Arc::default()),
        Value::Table(table) => Ok(table),
        other => Err(fault!("{call} takes one table, as in {call} {{ ... }}, not {other}")),
    }
}

pub fn ensure_named(call: &str, unnamed: &[Value]) -> Result<()> {
    match unnamed.first() {
        Some(value) => Err(fault!(
            "{call} takes named fields, as in {call} {{ name = value }}, but {value} has no name"
        )),
        None => Ok(()),
    }
}

/// Checks a call's table of options. The result gives each by name, or nil.
pub fn options(
    lua: &Lua,
    call: &str,
    known: &[Parameter],
    given: &mlua::Value,
) -> Result<impl Fn(&str) -> Value + use<>> {
    let given = arguments(&format!("{call}'s last argument"), given)?;
    ensure_named(call, &given.list)?;
    let check = |(name, value): &(Arc<str>, Value)| {
        let option = known.iter().find(|option| option.name == &**name).ok_or_else(|| {
            let remedy = suggest(name, known.iter().map(|option| option.name));
            fault!("{call} has no option '{}'; {remedy}", name.escape_debug())
        })?;
        let subject = Subject::new(call, name);
        Ok((option.name, option.ty.check(value, &subject, &Caller(lua, &world(lua).sources))?))
    };
    let checked: Vec<_> = given.fields.iter().map(check).collect::<Result<_>>()?;
    Ok(move |name: &str| {
        checked.iter().find(|one| one.0 == name).map(|one| one.1.clone()).unwrap_or_default()
    })
}

pub fn construct(lua: &Lua, kind: Kind, given: &mlua::Value) -> Result<AnyUserData> {
    if matches!(kind, Kind::Material | Kind::Curves | Kind::Model | Kind::Sound) {
        collector::collect_if_due(lua, Moment::MidCall)?;
    }
    let table = arguments(kind.name(), given)?;
    let World { scene, sources, origins, assignments, .. } = &mut *world(lua);
    let first_field = match kind {
        Kind::Effect | Kind::Compute => Some("shader"),
        Kind::Image | Kind::Sound | Kind::Subtitles => Some("file"),
        Kind::Panel => Some("texture"),
        Kind::Text => Some("text"),
        _ => None,
    };
    let changes = match (first_field, &table.list[..]) {
        (Some(name), [first]) => kind.check_fields(
            &[&table.fields[..], &[(name.into(), first.clone())]].concat(),
            &Caller(lua, sources),
        )?,
        _ if kind.is_pass() && table.field("shader").is_none() => {
            let (name, file) =
                (kind.name(), if kind == Kind::Effect { "tint.frag" } else { "flock.comp" });
            return Err(fault!("{name} takes one file first, as in ink.{name} {{ \"{file}\" }}"));
        }
        _ if matches!(kind, Kind::Sound | Kind::Subtitles) && table.field("file").is_none() => {
            let (name, file) =
                (kind.name(), if kind == Kind::Sound { "hit.wav" } else { "film.srt" });
            return Err(fault!("{name} takes one file first, as in ink.{name} {{ \"{file}\" }}"));
        }
        _ => kind.check_fields(&table.fields, &Caller(lua, sources))?,
    };
    let object = match (kind, &table.list[..]) {
        (_, [_]) if first_field.is_some() => scene.create(kind)?,
        (Kind::Model, [Value::Text(path)]) => {
            scene.create_model(Caller(lua, sources).model(path)?)?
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
    let place = Place::stack(lua).next().unwrap_or_default();
    scene.set_origin(object, &place);
    origins.note(object, place);
    assignments.note_changes(lua, object, Setter::Call(kind.name()), &changes);
    handle_of(lua, object)
}

pub fn destroy(lua: &Lua, object: Object) -> Result<()> {
    let place = Place::stack(lua).next().unwrap_or_default();
    let handles = lua.app_data_ref::<Handles>().expect("a script has its handles");
    for gone in world(lua).scene.destroy(object) {
        if let Some(handle) = handles.table.raw_get::<Option<AnyUserData>>(Handles::key(gone))? {
            handle.borrow_mut::<Handle>()?.destroyed_at = Some(Box::new(place.clone()));
            handles.table.raw_set(Handles::key(gone), mlua::Nil)?;
        }
    }
    Ok(())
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
        methods.add_meta_method(MetaMethod::Index, |lua, this, key: mlua::Value| {
            engine(lua, || {
                let object = this.live()?;
                let name = field_name(object.kind, &key)?;
                if let Some(method) = methods::function(lua, object.kind, &name) {
                    return Ok(mlua::Value::Function(method));
                }
                let found = world(lua).scene.property_or(object, &name, &[]);
                let property = found.or_else(|_| {
                    let methods: Vec<_> =
                        methods::of(object.kind).map(|method| method.name).collect();
                    world(lua).scene.property_or(object, &name, &methods)
                })?;
                let value = world(lua).scene.get_current(object, property)?;
                to_lua(lua, value)
            })
        });
        methods.add_meta_function(
            MetaMethod::NewIndex,
            |lua, (this, key, value): (AnyUserData, mlua::Value, mlua::Value)| {
                let kind = this.borrow::<Self>()?.kind();
                let value = looks::in_field(lua, kind, &key, value)?;
                engine(lua, || {
                    let (object, value) = (this.borrow::<Self>()?.live()?, from_lua(&value)?);
                    let World { scene, sources, assignments, .. } = &mut *world(lua);
                    let change = scene.check_field(
                        object,
                        &field_name(object.kind, &key)?,
                        &value,
                        &Caller(lua, sources),
                    )?;
                    let (setter, changes) = (Setter::Field(change.0.name), [change]);
                    scene.assign(object, &changes)?;
                    assignments.note_changes(lua, object, setter, &changes);
                    Ok(())
                })
            },
        );
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            Ok(format!("{} {}", this.object.kind.name(), this.serial))
        });
    }
}
