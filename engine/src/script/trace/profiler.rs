//! Where a script's time goes: into which of its functions, and into which of its named zones.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use mlua::Lua;

use crate::diagnostic::ensure;
use crate::names::intern;
use crate::script::sources::Place;
use crate::script::{engine, world};
use crate::stopwatch::{Span, Spans};

/// A step keeps no more zones than this, so that a loop of them takes no memory.
const MAX_ZONES: usize = 10_000;
const MAX_ZONE_NAME_BYTES: usize = 100;

#[derive(Default)]
pub struct Profiler {
    /// The zones that have ended in the present step.
    pub zones: Spans,
    /// Each function's own time, by its file and its first line. It includes the function's calls into the engine.
    functions: HashMap<(String, usize), FunctionTime>,
    /// The function that has run since an instant.
    running: Option<((String, usize), Instant)>,
}

#[derive(Clone, Default)]
pub struct FunctionTime {
    /// Its name, if Lua knows one, and its place.
    pub label: String,
    pub time: Duration,
}

impl Profiler {
    /// Called at each line. The time in the engine's own Lua counts for the user's function that called it.
    pub(in crate::script) fn sample(&mut self, frame: &mlua::debug::Debug) {
        self.pause_keeping_function();
        if let Some(Place { file, .. }) = Place::of(frame) {
            let key = (file, frame.source().line_defined.unwrap_or(0));
            self.functions.entry(key.clone()).or_insert_with(|| {
                let name = frame.names().name.map_or("function".into(), |name| name.into_owned());
                FunctionTime {
                    label: format!("{name} ({}:{})", key.0, key.1),
                    time: Duration::ZERO,
                }
            });
            self.running = Some((key, Instant::now()));
        }
    }

    fn pause_keeping_function(&mut self) {
        if let Some((key, since)) = &mut self.running
            && let Some(function) = self.functions.get_mut(key)
        {
            function.time += std::mem::replace(since, Instant::now()).elapsed();
        }
    }

    /// Called when Lua returns to the engine.
    pub(in crate::script) fn pause(&mut self) {
        self.pause_keeping_function();
        self.running = None;
    }

    /// The functions' times since the last call. Empty unless the script was loaded with `profiles`.
    pub fn take_functions(&mut self) -> Vec<FunctionTime> {
        self.functions.drain().map(|function| function.1).collect()
    }
}

/// The host's `open_zone`, which returns the function that closes the zone. A script never sees the clock.
pub(in crate::script) fn open_zone(lua: &Lua, name: String) -> mlua::Result<mlua::Function> {
    let name = engine(lua, || {
        ensure!(
            name.len() <= MAX_ZONE_NAME_BYTES,
            "a zone's name may have {MAX_ZONE_NAME_BYTES} bytes; shorten it"
        );
        intern(&name)
    })?;
    let start = Instant::now();
    lua.create_function(move |lua, ()| {
        let zones = &mut world(lua).profiler.zones.0;
        if zones.len() < MAX_ZONES {
            zones.push(Span { name, start, length: start.elapsed() });
        }
        Ok(())
    })
}
