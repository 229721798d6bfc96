//! A Lua that reaches nothing outside the scene. `scripts/runtime/` holds the other half.

pub mod watchdog;

use mlua::chunk::ChunkMode;
use mlua::debug::DebugEvent;
use mlua::{HookTriggers, Lua, LuaOptions, StdLib, VmState};

use super::callbacks::Clock;
use super::convert::from_lua;
use super::errors::{self, RUNTIME_CHUNK};
use super::objects::{Handle, looks};
use super::sources::Place;
use super::trace::profiler;
use super::{MEMORY_LIMIT_MIB, ScriptOptions, World, args, engine, watchdog, world};
use crate::diagnostic::{Result, fault, printable, warn_once};
use crate::embedded::SCRIPTS;

/// The runtime's files, in order: each builds on what those before it define.
const RUNTIME: [&str; 7] = [
    "runtime/keys.lua",
    "runtime/determinism.lua",
    "runtime/args.lua",
    "runtime/sandbox.lua",
    "runtime/timers.lua",
    "runtime/looks.lua",
    "runtime/zones.lua",
];

pub fn new_lua() -> Result<Lua> {
    let libraries =
        StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
    // Without `catch_rust_panics`, mlua puts in a `pcall` that no coroutine can yield across.
    let lua = Lua::new_with(libraries, LuaOptions::new().catch_rust_panics(true))?;
    lua.set_memory_limit(MEMORY_LIMIT_MIB << 20)?;
    Ok(lua)
}

/// Replaces the globals that are unsafe or that differ from run to run, and starts the hook.
pub fn seal(lua: &Lua, ink: mlua::Table, options: &ScriptOptions) -> Result<()> {
    let ScriptOptions { is_quiet, profiles, .. } = *options;
    let host = lua.create_table()?;
    let members = ink.metatable().map(|metatable| metatable.get::<mlua::Table>("__index"));
    host.set("members", members.transpose()?)?;
    host.set("ink", ink)?;
    host.set(
        "print",
        lua.create_function(move |_, text: mlua::LuaString| {
            if !is_quiet {
                eprintln!("{}", printable(&text.to_string_lossy()));
            }
            Ok(())
        })?,
    )?;
    host.set(
        "warn",
        lua.create_function(|lua, text: String| {
            warn_once(errors::located(lua, fault!("{text}")));
            Ok(())
        })?,
    )?;
    host.set("error_text", lua.create_function(|_, thrown| Ok(errors::text(&thrown)))?)?;
    host.set("explain", lua.create_function(|lua, thrown| Ok(errors::explain(lua, &thrown)))?)?;
    let place = |lua: &Lua, ()| Ok(Place::stack(lua).next().map(|place| place.to_string()));
    host.set("place", lua.create_function(place)?)?;
    let check = |lua: &Lua, ()| {
        Ok(watchdog(lua).check(Place::stack(lua).next()).map(|error| error.message))
    };
    host.set("check_time", lua.create_function(check)?)?;
    let serial = |_: &Lua, value: mlua::Value| {
        Ok(value.as_userdata().and_then(|data| Some(data.borrow::<Handle>().ok()?.serial)))
    };
    host.set("serial", lua.create_function(serial)?)?;
    let find = |lua: &Lua, name: String| {
        engine(lua, || world(lua).sources.find_module(&name, Place::stack(lua).next().as_ref()))
    };
    host.set("find_module", lua.create_function(find)?)?;
    host.set(
        "compile",
        lua.create_function(|lua, name: String| compile(lua, &name).map_err(mlua::Error::runtime))?,
    )?;
    let set_lateness = |lua: &Lua, seconds| {
        world(lua).scene.set_lateness(seconds);
        Ok(())
    };
    host.set("set_lateness", lua.create_function(set_lateness)?)?;
    let set_shots = |lua: &Lua, list| {
        engine(lua, || {
            let (list, scene) = (from_lua(&list)?, &mut world(lua).scene);
            scene.set_shots(&list)?;
            Ok(Vec::from_iter(scene.shots.iter().map(|shot| shot.start)))
        })
    };
    host.set("set_shots", lua.create_function(set_shots)?)?;
    host.set("open_zone", lua.create_function(profiler::open_zone)?)?;
    host.set("metatable", lua.create_function(|_, table: mlua::Table| Ok(table.metatable()))?)?;
    host.set("unread_args", &world(lua).args.unread)?;
    host.set("asked_args", &world(lua).args.asked)?;
    host.set("read_all_args", lua.create_function(|_, table| args::read_all(&table))?)?;

    for name in RUNTIME {
        let code = SCRIPTS.get_file(name).map_or(&[][..], |file| file.contents());
        lua.load(code).set_name(format!("={RUNTIME_CHUNK}")).call::<()>(&host)?;
    }
    lua.set_app_data(looks::Resolver(host.get("look_for_model")?));
    let clock: mlua::Table = host.get("clock")?;
    let clock = Clock {
        ring: clock.get("ring")?,
        skip_to: clock.get("skip_to")?,
        spawn: clock.get("spawn")?,
    };
    world(lua).callbacks.clock = Some(clock);
    world(lua).kept.drop_indexes = host.get("drop_indexes")?;
    let triggers =
        HookTriggers { every_line: profiles, ..HookTriggers::new().every_nth_instruction(2000) };
    lua.set_global_hook(triggers, |lua, frame| {
        if frame.event() == DebugEvent::Line {
            // A finaliser may run while the engine holds the world.
            if let Ok(Some(mut world)) = lua.try_app_data_mut::<World>() {
                world.profiler.sample(frame);
            }
            return Ok(VmState::Continue);
        }
        match watchdog(lua).check(Place::of(frame).or_else(|| Place::stack(lua).next())) {
            Some(verdict) => Err(mlua::Error::runtime(verdict)),
            None => Ok(VmState::Continue),
        }
    })?;
    Ok(())
}

/// One of the user's files as a function. Never bytecode, which Lua does not verify.
pub fn compile(lua: &Lua, name: &str) -> Result<mlua::Function> {
    let mut text = world(lua).sources.read_script(name)?;
    if text.starts_with('\x1b') {
        return Err(fault!(
            "{name}: this is compiled Lua, which is not safe to load; use its source"
        ));
    }
    if text.starts_with("#!") {
        text.insert_str(0, "--");
    }
    match lua.load(text).set_name(format!("@{name}")).set_mode(ChunkMode::Text).into_function() {
        // The parser's one error that has no place.
        Err(error) if error.to_string().contains("C stack overflow") => {
            Err(fault!("{name}: its tables or blocks are nested about 200 deep; flatten them"))
        }
        compiled => Ok(compiled?),
    }
}
