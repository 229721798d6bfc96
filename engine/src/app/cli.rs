//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use glam::UVec2;

use crate::render::{Antialiasing, Layer};
use crate::script::Argument;

const LARGEST_SIDE: u32 = 16_384;
const MOST_SAMPLES: u32 = 1024;
/// A day: scripts run through every step up to the time asked for.
const LATEST_TIME: f64 = 86_400.0;

/// A toon renderer, scripted in Lua.
#[derive(Parser)]
#[command(name = "inkpop", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show a scene in a window, and reload it on every save. F1 opens the inspector
    Run(Run),
    /// Write a picture or a numbered sequence; needs no display
    Render(Render),
    /// Time every GPU pass and CPU stage
    Bench(Bench),
    /// Run a script, load its assets and compile its shaders; needs no Vulkan
    #[command(mut_arg("validate", |flag| flag.hide(true)), mut_arg("device", |flag| flag.hide(true)))]
    Check(Common),
    /// List a model's nodes, materials, clips, morphs, bounds and licence; needs no Vulkan
    Inspect {
        /// A .glb, .gltf, .vrm or .vrma file
        model: PathBuf,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Copy one of the engine's own shaders, to edit and use with --shaders
    CopyShader {
        /// Such as include/light.glsl [default: list them]
        name: Option<String>,
        /// The folder to put it in
        #[arg(long, value_name = "DIR", default_value = "shaders")]
        to: PathBuf,
    },
    /// Start a project, with editor completion set up. Never overwrites a file
    New {
        /// The folder, which is made if it is missing
        dir: PathBuf,
    },
    /// List the Vulkan devices, and say why one is unusable
    Devices {
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args, Clone)]
pub struct Common {
    /// A Lua script, or a model to view [default: the built-in demo]
    pub scene: Option<PathBuf>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// Anti-aliasing: none, the real-time method, or N samples [default: fast; 8 for render]
    #[arg(long, value_name = "off|fast|N", value_parser = antialiasing)]
    pub aa: Option<Antialiasing>,
    /// Show one intermediate image
    #[arg(long, value_name = "NAME", default_value = "final")]
    pub view: Layer,
    /// Give the script a number, a boolean or a string as ink.args.KEY
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<(String, Argument)>,
    /// Lay a folder over the engine's own shaders, which are internals and change between versions
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    /// Run Vulkan validation with synchronization checks; any message makes the exit code 1
    #[arg(long)]
    pub validate: bool,
    /// Part of a device's name, or its index [default: discrete, then integrated, then software]
    #[arg(long, value_name = "NAME|INDEX")]
    pub device: Option<String>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub common: Common,
    /// Close after N frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
    /// Save the run's input, for `render --replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub common: Common,
    /// A .png file; for a sequence, a pattern such as 'out/%04d.png'
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// One picture, at T seconds [default: 0]
    #[arg(long, value_name = "T", group = "when", allow_negative_numbers = true, value_parser = seconds)]
    pub time: Option<f64>,
    /// Frames A to B inclusive
    #[arg(long, value_name = "A..B", group = "when", value_parser = range)]
    pub range: Option<RangeInclusive<u32>>,
    /// The frames of the first S seconds
    #[arg(long, value_name = "S", group = "when", allow_negative_numbers = true, value_parser = seconds)]
    pub seconds: Option<f64>,
    /// Frame n is at time n/F
    #[arg(long, value_name = "F", default_value = "30", value_parser = rate)]
    pub fps: f64,
    /// Straight alpha in place of the background
    #[arg(long)]
    pub transparent: bool,
    /// Play back the input that `run --record` saved
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
}

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub common: Common,
    /// Frames to measure, after a warm-up
    #[arg(long, value_name = "N", default_value = "60", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Compare with another script, folder of shaders or key=value; repeat it to combine them
    #[arg(long, value_name = "OTHER")]
    pub vs: Vec<String>,
    /// Print one JSON value
    #[arg(long)]
    pub json: bool,
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(UVec2::from)
        .ok_or(format!("write it like 1280x720, with each side from 1 to {LARGEST_SIDE}"))
}

fn antialiasing(text: &str) -> Result<Antialiasing, String> {
    match (text, text.parse()) {
        ("off", _) => Ok(Antialiasing::Off),
        ("fast", _) => Ok(Antialiasing::Fast),
        (_, Ok(count @ 1..=MOST_SAMPLES)) => Ok(Antialiasing::Samples(count)),
        _ => Err(format!("choose off, fast, or a number of samples from 1 to {MOST_SAMPLES}")),
    }
}

pub fn setting(text: &str) -> Result<(String, Argument), String> {
    let (key, value) =
        text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it like lights=64")?;
    let number =
        || value.parse().ok().filter(|number: &f64| number.is_finite()).map(Argument::Number);
    let typed = value
        .parse()
        .map(Argument::Bool)
        .or(value.parse().map(Argument::Integer))
        .ok()
        .or_else(number);
    Ok((key.into(), typed.unwrap_or_else(|| Argument::Text(value.into()))))
}

fn seconds(text: &str) -> Result<f64, String> {
    let time = text.parse().ok().filter(|time| (0.0..=LATEST_TIME).contains(time));
    time.ok_or(format!("give seconds from 0 to {LATEST_TIME}, such as 1.5"))
}

fn rate(text: &str) -> Result<f64, String> {
    let rate = text.parse().ok().filter(|rate| (0.01..=10_000.0).contains(rate));
    rate.ok_or("give frames a second from 0.01 to 10000, such as 24".into())
}

fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let ends = text
        .split_once("..")
        .and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
    ends.filter(|ends| !ends.is_empty())
        .ok_or("write it like 0..47, with the first frame no later than the last".into())
}
