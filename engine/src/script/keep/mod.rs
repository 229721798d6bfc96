//! `ink.keep`: data that survives a reload, by being copied out of one Lua and into the next.

mod call_sites;
mod identity;

use std::collections::HashMap;
use std::ffi::c_void;
use std::sync::Arc;

use mlua::{IntoLua, Lua, Table};

use self::identity::{Identity, Matcher};
use super::values::{Frozen, Vector};
use super::{Script, World, args, world};
use crate::color::Color;
use crate::diagnostic::{Result, ensure, warn_once};
use crate::scene::schema::Value;

const DEEPEST: usize = 100;
const MAX_TABLES: usize = 1000;

/// A Lua value outside any Lua. Functions and scene objects belong to one run, and are left out.
#[derive(Clone, Debug, PartialEq)]
enum Data {
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(Arc<[u8]>),
    Vector(glam::Vec3),
    Color(Color),
    /// An index into [`Kept::tables`], so that shared tables stay shared and cycles end.
    Table(usize),
}

#[derive(Default)]
pub struct Kept {
    /// For each call of `ink.keep`, in order: what it is known by, and its place in `tables`.
    identities: Vec<Identity>,
    roots: Vec<usize>,
    tables: Vec<Vec<(Data, Data)>>,
}

pub struct Tables {
    /// The data kept from the script that this one replaces.
    earlier: Arc<Kept>,
    matcher: Matcher,
    live: Vec<Live>,
    /// From `scripts/runtime/keys.lua`, which does not see the keys that restoring adds.
    pub drop_indexes: Option<mlua::Function>,
}

#[derive(Clone)]
struct Live {
    identity: Identity,
    table: Table,
    /// Which of the earlier script's calls it took its data from.
    predecessor: Option<usize>,
}

impl Tables {
    pub fn after(earlier: Arc<Kept>) -> Self {
        Self { earlier, matcher: Matcher::default(), live: Vec::new(), drop_indexes: None }
    }
}

/// Comes before the engine adds keys to a table of the script's.
pub fn drop_indexes(lua: &Lua) -> Result<()> {
    let function = world(lua).kept.drop_indexes.clone();
    Ok(function.map_or(Ok(()), |function| function.call(()))?)
}

pub fn keep(lua: &Lua, defaults: Table) -> Result<Table> {
    drop_indexes(lua)?;
    let World { kept, sources, .. } = &mut *world(lua);
    ensure!(
        kept.live.len() < MAX_TABLES,
        "ink.keep has been called {MAX_TABLES} times; call it once, while loading"
    );
    let identity = kept.matcher.identify(lua, &sources.texts, &defaults)?;
    let predecessor = kept.matcher.claim(&identity, &kept.earlier.identities, &sources.texts);
    if let Some(call) = predecessor {
        let mut restorer = Restorer { lua, kept: &kept.earlier, made: HashMap::new() };
        restorer.fill(kept.earlier.roots[call], &defaults, None)?;
    }
    kept.live.push(Live { identity, table: defaults.clone(), predecessor });
    Ok(defaults)
}

impl Script {
    pub fn kept(&mut self) -> Result<Kept> {
        let mut copier = Copier::default();
        for Live { identity, table, .. } in self.world().kept.live.clone() {
            let root = copier.table(&table, 0)?;
            copier.kept.identities.push(identity);
            copier.kept.roots.push(root);
        }
        Ok(copier.kept)
    }

    /// Takes over what the script being replaced has changed while this one was loading.
    pub fn catch_up(&mut self, latest: &Kept) -> Result<()> {
        drop_indexes(&self.lua)?;
        let kept = &mut world(&self.lua).kept;
        let (earlier, mut restorer) = (
            std::mem::take(&mut kept.earlier),
            Restorer { lua: &self.lua, kept: latest, made: HashMap::new() },
        );
        for Live { table, predecessor, .. } in &kept.live {
            let root = |kept: &Kept| kept.roots.get((*predecessor)?).copied();
            if let Some((now, then)) = root(latest).zip(root(&earlier)) {
                restorer.fill(now, table, Some((&earlier, then)))?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Copier {
    kept: Kept,
    seen: HashMap<*const c_void, Data>,
}

impl Copier {
    fn table(&mut self, table: &Table, depth: usize) -> Result<usize> {
        if let Some(Data::Table(index)) = self.seen.get(&table.to_pointer()) {
            return Ok(*index);
        }
        args::read_all(table)?;
        let index = self.kept.tables.len();
        self.kept.tables.push(Vec::new());
        self.seen.insert(table.to_pointer(), Data::Table(index));
        for pair in table.pairs::<mlua::Value, mlua::Value>() {
            let (key, value) = pair?;
            let pair = self.value(&key, depth)?.zip(self.value(&value, depth)?);
            self.kept.tables[index].extend(pair);
        }
        Ok(index)
    }

    fn value(&mut self, value: &mlua::Value, depth: usize) -> Result<Option<Data>> {
        Ok(match value {
            mlua::Value::Boolean(flag) => Some(Data::Bool(*flag)),
            mlua::Value::Integer(number) => Some(Data::Integer(*number)),
            mlua::Value::Number(number) => Some(Data::Number(*number)),
            mlua::Value::String(text) => Some(
                self.seen
                    .entry(text.to_pointer())
                    .or_insert_with(|| Data::Text((*text.as_bytes()).into()))
                    .clone(),
            ),
            mlua::Value::Table(table) if depth < DEEPEST => {
                Some(Data::Table(self.table(table, depth + 1)?))
            }
            mlua::Value::Table(_) => {
                warn_once(format_args!(
                    "ink.keep leaves out tables nested more than {DEEPEST} deep"
                ));
                None
            }
            mlua::Value::UserData(data) => match data.borrow::<Frozen>().as_deref() {
                Ok(Frozen(Value::Color(color))) => Some(Data::Color(*color)),
                _ => data.borrow::<Vector>().ok().map(|vector| Data::Vector(vector.0)),
            },
            _ => None,
        })
    }
}

struct Restorer<'a> {
    lua: &'a Lua,
    kept: &'a Kept,
    made: HashMap<usize, Table>,
}

impl Restorer<'_> {
    /// Writes a kept table over `live`, in place, since the script may hold its parts already.
    /// With `since`, only what differs from that earlier copy. Without, all of it: new named
    /// defaults stay, and so does one whose type the script has changed.
    fn fill(&mut self, index: usize, live: &Table, since: Option<(&Kept, usize)>) -> Result<()> {
        self.made.insert(index, live.clone());
        let before = self.lua.create_table()?;
        let earlier = since.map_or(&[][..], |(kept, index)| &kept.tables[index]);
        for (place, (key, _)) in
            earlier.iter().enumerate().filter(|(_, pair)| !matches!(pair.0, Data::Table(_)))
        {
            before.raw_set(self.value(key)?, place)?;
        }
        let stale_items = if since.is_some() { 0 } else { live.raw_len() };
        let mut last_item = 0;
        for (key, data) in &self.kept.tables[index] {
            if let Data::Integer(item) = key {
                last_item = last_item.max(*item);
            }
            let key = self.value(key)?;
            let was = before.raw_get::<Option<usize>>(&key)?.map(|place| &earlier[place].1);
            before.raw_set(&key, mlua::Nil)?;
            match (data, live.raw_get::<mlua::Value>(&key)?) {
                (Data::Table(inner), mlua::Value::Table(current))
                    if !self.made.contains_key(inner) =>
                {
                    let since = since.zip(was).and_then(|((kept, _), was)| {
                        if let Data::Table(was) = was { Some((kept, *was)) } else { None }
                    });
                    self.fill(*inner, &current, since)?;
                }
                _ if was == Some(data) && !matches!(data, Data::Table(_)) => {}
                (_, current) => {
                    let value = self.value(data)?;
                    if since.is_some() || current.is_nil() || is_like(&current, &value) {
                        live.raw_set(key, value)?;
                    }
                }
            }
        }
        before.for_each(|removed: mlua::Value, _: usize| live.raw_set(removed, mlua::Nil))?;
        (last_item.max(0) as usize + 1..=stale_items)
            .try_for_each(|item| live.raw_set(item, mlua::Nil))?;
        Ok(())
    }

    fn value(&mut self, data: &Data) -> Result<mlua::Value> {
        Ok(match data {
            Data::Bool(flag) => mlua::Value::Boolean(*flag),
            Data::Integer(number) => mlua::Value::Integer(*number),
            Data::Number(number) => mlua::Value::Number(*number),
            Data::Text(bytes) => mlua::Value::String(self.lua.create_string(bytes)?),
            Data::Vector(vector) => Vector(*vector).into_lua(self.lua)?,
            Data::Color(color) => Frozen(Value::Color(*color)).into_lua(self.lua)?,
            Data::Table(index) => {
                if !self.made.contains_key(index) {
                    self.fill(*index, &self.lua.create_table()?, None)?;
                }
                mlua::Value::Table(self.made[index].clone())
            }
        })
    }
}

/// A default is often `false` for "nothing yet", or a list or a text for a vector or a colour.
fn is_like(default: &mlua::Value, kept: &mlua::Value) -> bool {
    let kind = |value: &mlua::Value| if value.is_integer() { "number" } else { value.type_name() };
    kind(default) == kind(kept)
        || [default, kept].iter().any(|value| value.is_boolean() || value.is_userdata())
}
