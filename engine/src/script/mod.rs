//! Runs a Lua scene against the scene's tables. Never sees the GPU.

mod api;
mod args;
mod callbacks;
mod convert;
mod data;
mod errors;
mod host;
mod keep;
mod objects;
mod picking;
pub mod reference;
mod sandbox;
mod sources;
mod trace;
mod values;

use std::collections::HashMap;
use std::ops::DerefMut;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use self::args::Argument;
pub use self::data::saved::{SavedData, SavedTable};
pub use self::keep::Kept;
use self::objects::{collector, methods};
pub use self::picking::{NewShaderPicker, PickRequest, ShaderPicker};
pub use self::sandbox::watchdog::OnStuck;
use self::sandbox::watchdog::{TIME_LIMIT, Watchdog};
use self::sources::{Place, Sources};
pub use self::sources::{Source, built_in_look};
pub use self::trace::assignments::{Assignment, Setter};
use self::trace::{assignments, origins, profiler};
use mlua::{IntoLuaMulti, Lua};

use crate::asset::Library;
use crate::diagnostic::{Result, fault};
use crate::files::ReadScope;
use crate::input::Input;
use crate::scene::Scene;
use crate::scene::schema::Assets;
use crate::stopwatch::Spans;
use crate::watch::Watch;

const MEMORY_LIMIT_MIB: usize = 1024;

#[derive(Clone)]
pub struct ScriptOptions {
    pub source: Source,
    pub args: Vec<(String, Argument)>,
    /// The picture's width over its height, for `camera:frame`.
    pub aspect: f32,
    pub library: Arc<Library>,
    /// Gets every file that the script reads or looks for.
    pub watch: Watch,
    /// The data kept from the script that this one replaces.
    pub kept: Arc<Kept>,
    /// What `ink.saved` finds at the start.
    pub saved: Option<SavedTable>,
    /// Once set, the script stops as soon as it can.
    pub abandoned: Arc<AtomicBool>,
    /// Discards what the script prints, for a dry run.
    pub is_quiet: bool,
    /// Texts to run in place of the Lua files with these names, for a dry run.
    pub replaced_texts: HashMap<String, String>,
    pub traces_assignments: bool,
    /// Times each of the script's functions, which slows it.
    pub profiles: bool,
    /// Without one, `ink.pick` takes a surface that has hooks as its mesh is.
    pub picker: Option<NewShaderPicker>,
    pub time_limit: Duration,
    pub on_stuck: OnStuck,
}

impl ScriptOptions {
    pub fn new(source: Source) -> Self {
        Self {
            watch: Watch::new(ReadScope::of_scene(source.path()).into()),
            source,
            args: Vec::new(),
            aspect: 16.0 / 9.0,
            library: Arc::default(),
            kept: Arc::default(),
            saved: None,
            abandoned: Arc::default(),
            is_quiet: false,
            replaced_texts: HashMap::new(),
            traces_assignments: false,
            profiles: false,
            picker: None,
            time_limit: TIME_LIMIT,
            // The script holds its thread and cannot be unwound, so only leaving is left.
            on_stuck: Arc::new(|error| {
                eprintln!("{error}");
                std::process::exit(error.kind as i32);
            }),
        }
    }
}

/// All that a script's calls work on.
pub struct World {
    pub scene: Scene,
    pub input: Input,
    pub origins: origins::Origins,
    pub profiler: profiler::Profiler,
    /// Whether the script has called `ink.quit`. It takes no step after that one.
    pub has_quit: bool,
    pub saved: SavedData,
    assignments: assignments::Assignments,
    picker: Option<Box<dyn ShaderPicker>>,
    sources: Sources,
    args: args::Args,
    callbacks: callbacks::Callbacks,
    kept: keep::Tables,
}

impl World {
    /// The text of a Lua file as the script loaded it, by its name in an origin.
    pub fn script_text(&self, file: &str) -> Option<&str> {
        self.sources.texts.get(file).map(|text| &**text)
    }

    pub fn script_texts(&self) -> &HashMap<String, String> {
        &self.sources.texts
    }

    /// Where a Lua file is on the disk. None if it is built in.
    pub fn script_path(&self, file: &str) -> Option<PathBuf> {
        self.sources.path_on_disk(file)
    }

    /// The name of the file that the run started with.
    pub fn main_script(&self) -> &str {
        &self.sources.main
    }

    /// The name of the file that `require` or a model's `look` means.
    pub fn find_module(&self, module: &str) -> Result<String> {
        self.sources.find_module(module, None)
    }

    /// The names in a folder under the scene's own.
    pub fn list_folder(&self, folder: &str) -> Vec<String> {
        self.sources.list(folder)
    }

    pub fn is_folder(&self, name: &str) -> bool {
        self.sources.path(name).is_dir()
    }

    /// In the viewer, the name that the model's saved look has or would have.
    pub fn saved_look(&self) -> Option<String> {
        self.sources.saved_look()
    }

    /// Whether the latest sound, font or subtitles that the script named could not be opened.
    pub fn has_bad_media(&self) -> bool {
        self.sources.has_bad_media.get()
    }

    /// Empty unless the options had `traces_assignments`.
    pub fn assignments(&self) -> &[Assignment] {
        self.assignments.0.as_deref().unwrap_or_default()
    }

    /// Finds files as the main script would.
    pub fn assets(&self) -> &dyn Assets {
        &self.sources
    }

    /// Whether an edit to a shader has changed which of the script's names are its parameters. Only
    /// running the script again can follow that.
    pub fn has_changed_parameters(&self) -> bool {
        self.sources.has_changed_parameters()
    }
}

/// Never held while Lua code runs, so it is always free to take.
fn world(lua: &Lua) -> impl DerefMut<Target = World> {
    lua.app_data_mut::<World>().expect("a script has its world")
}

fn watchdog(lua: &Lua) -> impl std::ops::Deref<Target = Arc<Watchdog>> {
    lua.app_data_ref::<Arc<Watchdog>>().expect("a script has its watchdog")
}

/// The engine's side of a call from Lua. Its time is not the script's, and its error gets a place.
fn engine<T>(lua: &Lua, work: impl FnOnce() -> Result<T>) -> mlua::Result<T> {
    watchdog(lua).excuse(work).map_err(|error| errors::raise(lua, error))
}

pub struct Script {
    /// Lua's own, from before the sandbox replaced it.
    xpcall: mlua::Function,
    explain: mlua::Function,
    lua: Lua,
    /// The stages of the newest step.
    pub step_times: Spans,
}

impl Script {
    /// Runs the file, and then `ink.update(0, 0)`.
    pub fn load(options: &ScriptOptions) -> Result<Self> {
        let lua = sandbox::new_lua()?;
        let sources = Sources::new(options);
        let (main, mut args) = (sources.main.clone(), options.args.clone());
        if let Some(name) = &sources.viewed {
            // Now, so that a fault in it is not blamed on a line of the viewer.
            sources.model(name, None)?;
            args.push(("model".into(), Argument::Text(name.clone())));
            let saved = sources.saved_look().filter(|look| sources.find_module(look, None).is_ok());
            args.extend(saved.map(|look| ("saved_look".into(), Argument::Text(look))));
        }
        lua.set_app_data(World {
            scene: Scene::new(options.aspect),
            input: Input::default(),
            sources,
            args: args::Args::new(&lua, args)?,
            callbacks: Default::default(),
            kept: keep::Tables::after(options.kept.clone()),
            origins: Default::default(),
            profiler: Default::default(),
            has_quit: false,
            saved: SavedData { table: options.saved.clone(), is_new: false },
            assignments: assignments::Assignments(options.traces_assignments.then(Vec::new)),
            picker: options.picker.as_ref().map(|new| new()),
        });
        lua.set_app_data(objects::Handles::new(&lua)?);
        lua.set_app_data(collector::Collector::default());
        lua.set_app_data(methods::Functions::new(&lua)?);
        lua.set_app_data(Watchdog::start(
            options.time_limit,
            options.on_stuck.clone(),
            options.abandoned.clone(),
        ));
        watchdog(&lua).check(Some(Place { file: main.clone(), line: 0 }));

        let xpcall = lua.globals().get("xpcall")?;
        let explain = lua.create_function(|lua, thrown| Ok(errors::explain(lua, &thrown)))?;
        sandbox::seal(&lua, api::module(&lua)?, options)?;
        let mut script = Self { xpcall, explain, lua, step_times: Spans::default() };
        let chunk = sandbox::compile(&script.lua, &main)
            .map_err(|error| errors::quoted(&script.lua, error))?;
        let loaded = script.call(&chunk, ()).and_then(|()| script.step(0.0, 0.0));
        loaded.inspect_err(|_| script.world().sources.watch_shaders())?;
        Ok(script)
    }

    pub fn world(&mut self) -> impl DerefMut<Target = World> {
        world(&self.lua)
    }

    fn call(&self, function: &mlua::Function, arguments: impl IntoLuaMulti) -> Result<()> {
        self.evaluate(function, arguments).map(drop)
    }

    /// Returns the function's first result.
    fn evaluate(
        &self,
        function: &mlua::Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<mlua::Value> {
        let watchdog = watchdog(&self.lua).clone();
        let outcome = watchdog
            .time(|| self.xpcall.call::<(bool, mlua::Value)>((function, &self.explain, arguments)));
        world(&self.lua).profiler.pause();
        // Lua runs no handler when it is out of memory, so the place is the last one known.
        let unexplained = |error: crate::diagnostic::Error| error.within(watchdog.last_seen());
        match outcome.map_err(|error| unexplained(error.into()))? {
            (true, result) => Ok(result),
            (false, thrown) => Err(match errors::text(&thrown) {
                text if text == "not enough memory" => unexplained(errors::out_of_memory()),
                text => errors::quoted(&self.lua, fault!("{text}")),
            }),
        }
    }
}
