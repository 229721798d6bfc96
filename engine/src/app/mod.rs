//! The `inkpop` command.

mod access;
pub mod api;
mod audio;
pub mod bench;
mod cli;
mod commands;
mod doctor;
mod editing;
mod export;
mod inspector;
mod interrupt;
mod keyboard;
mod launch;
pub mod live;
mod orbit;
mod picker;
pub mod playback;
mod recording;
mod save_file;
mod unsaved;
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use self::cli::{Bench, Cli, Command, Common, Render, Run, Shaders};
use self::commands::{
    devices, face_map, inspect, looks, new_project, pack, pipelines, shaders, shell_help,
};
use self::export::{join, pictures};
use crate::asset::names_model;
use crate::diagnostic::{Error, ErrorKind, Result, ensure, fault};
use crate::gpu::{GpuOptions, ValidationCount};
use crate::render::{Antialiasing, RayParts, Shot};
use crate::scene::Viewpoint;
use crate::script::{Argument, ScriptOptions, Source};

const DEMO: &str = "duel.lua";

pub fn main() -> ExitCode {
    let start = || {
        let mut command =
            Cli::parse_from(launch::arguments(std::env::args_os().collect())?).command;
        command.set_up_access().and_then(|()| run(&command))
    };
    exit_code(&start()).into()
}

/// Prints the error, if there is one.
fn exit_code(outcome: &Result<()>) -> u8 {
    let Err(error) = outcome else { return 0 };
    // `eprintln!` would panic if the terminal has closed.
    writeln!(std::io::stderr(), "{error}").ok();
    error.kind as u8
}

fn run(command: &Command) -> Result<()> {
    match command {
        Command::Run(Run { common, .. })
        | Command::Render(Render { common, .. })
        | Command::Bench(Bench { common, .. })
        | Command::Shaders(Shaders { common, .. })
        | Command::Check(common)
            if let Some(advice) = common.misplaced_viewer_flag() =>
        {
            Err(Error::new(ErrorKind::Usage, advice))
        }
        Command::Run(Run { common, .. })
        | Command::Bench(Bench { common, .. })
        | Command::Shaders(Shaders { common, .. })
        | Command::Check(common)
            if common.views.len() > 1 =>
        {
            Err(Error::new(ErrorKind::Usage, "only `inkpop render` takes several views; name one"))
        }
        Command::Run(run) => with_gpu(&run.common, |gpu| window::run(run, gpu)),
        Command::Render(render) if render.from.is_some() => {
            with_gpu(&render.common, |gpu| join::join(render, gpu))
        }
        Command::Render(render) => with_gpu(&render.common, |gpu| pictures::render(render, gpu)),
        Command::Bench(bench) => with_gpu(&bench.common, |gpu| bench::bench(bench, gpu)),
        Command::Check(common) => shaders::check(common),
        Command::Shaders(shaders) => with_gpu(&shaders.common, |gpu| pipelines::list(shaders, gpu)),
        Command::Doctor(options) => doctor::examine(options),
        Command::Inspect { model, allow, json } => inspect::inspect(model, allow, *json),
        Command::FaceMap { model, output, guide, allow } => {
            face_map::export(model, output, guide.as_deref(), allow)
        }
        Command::CopyShader { name, to } => shaders::copy(name.as_deref(), to),
        Command::CopyLook { name, to } => looks::copy(name.as_deref(), to),
        Command::Pack(options) => pack::pack(options),
        Command::New { dir } => new_project::create(dir),
        Command::Devices { json } => devices::list(*json),
        Command::Completions { shell } => shell_help::completions(*shell),
        Command::ManPages { dir } => shell_help::man_pages(dir),
    }
}

/// Runs `command`, and counts validation messages only after it has destroyed the device.
fn with_gpu<T>(common: &Common, command: impl FnOnce(&GpuOptions) -> Result<T>) -> Result<T> {
    let validation = common.validate.then(ValidationCount::default);
    let gpu = GpuOptions { validation, ..common.gpu_options() };
    command(&gpu).and_then(|made| check_validation(&gpu).map(|()| made))
}

fn check_validation(gpu: &GpuOptions) -> Result<()> {
    let messages = gpu.validation.as_ref().map_or(0, ValidationCount::get);
    ensure!(messages == 0, "Vulkan validation gave {messages} messages; they are above");
    Ok(())
}

/// Prints to stdout. A closed pipe, as `head` leaves, is not an error.
fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(fault!("cannot write to stdout: {error}"))
        }
        _ => Ok(()),
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(
        &serde_json::to_string_pretty(value)
            .map_err(|error| fault!("cannot write JSON: {error}"))?,
    )
}

impl Common {
    /// What to do in a script in place of a flag that only the viewer takes, if one was given.
    fn misplaced_viewer_flag(&self) -> Option<&'static str> {
        let flags = [
            (
                self.look.is_some(),
                "--look is for a model; a script gives a model look = \"anime\", and calls ink.look \"anime\"",
            ),
            (
                !self.motions.is_empty(),
                "--motion is for a model; a script calls model:play(\"dance.vmd\")",
            ),
            (
                self.framing.is_some(),
                "--framing is for a model; a script aims its camera at model.face_bounds",
            ),
            (self.stage.is_some(), "--stage is for a model; a script loads a stage with ink.model"),
        ];
        let is_viewer = self.scene.as_deref().is_some_and(names_model);
        flags.into_iter().find(|flag| flag.0 && !is_viewer).map(|flag| flag.1)
    }

    /// The GPU options without validation, which `with_gpu` adds because it checks the message
    /// count.
    fn gpu_options(&self) -> GpuOptions {
        GpuOptions {
            device: self.device.clone(),
            validation: None,
            as_hardware: self.as_hardware,
            as_lavapipe: self.as_lavapipe,
            ray_queries: self.raytrace.is_some() && !self.no_ray_queries,
            shader_statistics: false,
        }
    }

    /// Without a `gpu`, the script cannot pick what shaders shape.
    fn script_options(&self, gpu: Option<&GpuOptions>) -> ScriptOptions {
        let source = self.scene.clone().map_or(Source::BuiltIn(DEMO), Source::of_path);
        let stage = self.stage.as_ref().map(|path| path.display().to_string());
        let flags =
            [("look", self.look.clone()), ("framing", self.framing.clone()), ("stage", stage)];
        let flags =
            flags.into_iter().filter_map(|(name, text)| Some((name.into(), Argument::Text(text?))));
        let motions = (1..).zip(&self.motions).map(|(place, path)| {
            (format!("motion_{place}"), Argument::Text(path.display().to_string()))
        });
        ScriptOptions {
            args: self.set.iter().cloned().chain(flags).chain(motions).collect(),
            aspect: self.size.x as f32 / self.size.y as f32,
            watch: self.watch(),
            picker: gpu.map(|gpu| picker::on_gpu(gpu, self.shader_folder(), self.watch())),
            ..ScriptOptions::new(source)
        }
    }

    fn shot(&self, viewpoint: Viewpoint, default_antialiasing: Antialiasing) -> Shot {
        let antialiasing = self.aa.unwrap_or(default_antialiasing);
        Shot {
            debug_view: self.views[0],
            rays: self.raytrace.unwrap_or(RayParts::empty()),
            paths: self.samples,
            ..Shot::new(viewpoint, self.size, antialiasing)
        }
    }
}
