//! The command line.

mod values;

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand};
use glam::UVec2;

pub use self::values::{Frames, MAX_SAMPLES, MAX_SIDE, MAX_TIME, Sweep, setting};
use crate::files::FileAccess;
use crate::render::{Antialiasing, DebugView, Encoding, RayParts};
use crate::script::Argument;

/// A toon renderer, scripted in Lua.
#[derive(Parser)]
#[command(name = "inkpop", version, after_help = "`inkpop SCENE` is short for `inkpop run SCENE`.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show a scene in a window, and reload it on every save. F1 opens the inspector
    Run(Run),
    /// Write a picture, a numbered sequence or a film; needs no display
    Render(Render),
    /// Time every GPU pass and CPU stage
    Bench(Bench),
    /// Run a script, load its assets and compile its shaders; needs no Vulkan
    #[command(mut_arg("validate", |flag| flag.hide(true)), mut_arg("device", |flag| flag.hide(true)))]
    Check(Common),
    /// List a scene's pipelines, with the registers, instructions and spills that the driver reports
    Shaders(Shaders),
    /// Check that a device draws correctly, and write a report to attach to a bug; needs no display
    Doctor(Doctor),
    /// List a model's nodes, materials, parts, clips, morphs, bounds and licence; needs no Vulkan
    Inspect {
        /// A model or a motion: glTF, VRM, MMD, FBX, OBJ, STL, PLY or BVH
        model: PathBuf,
        #[command(flatten)]
        allow: Allow,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Write a character's generated face map, to retouch and use as `face_map`; needs no Vulkan
    FaceMap {
        /// A .glb, .gltf, .vrm, .pmx or .pmd file
        model: PathBuf,
        /// A .png file, which must not exist yet
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Write the face itself in the map's projection too, to paint over
        #[arg(long, value_name = "FILE.png")]
        guide: Option<PathBuf>,
        #[command(flatten)]
        allow: Allow,
    },
    /// Copy one of the engine's own shaders, to edit and use with --shaders
    CopyShader {
        /// Such as include/light.glsl [default: list them]
        name: Option<String>,
        /// The folder to put it in
        #[arg(long, value_name = "DIR", default_value = "shaders")]
        to: PathBuf,
    },
    /// Copy one of the built-in looks, to edit and use with --look
    CopyLook {
        /// Such as sketch [default: list them]
        name: Option<String>,
        /// The folder to put it in
        #[arg(long, value_name = "DIR", default_value = ".")]
        to: PathBuf,
    },
    /// Start a project, with editor completion set up. Never overwrites a file
    New {
        /// The folder, which is made if it is missing
        dir: PathBuf,
    },
    /// Make one executable that holds a scene and its files, and runs it; needs no Vulkan
    Pack(Pack),
    /// List the Vulkan devices, and say why one is unusable
    Devices {
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Print a script that completes these commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// For the release archive: write a man page for each command
    #[command(hide = true)]
    ManPages { dir: PathBuf },
}

#[derive(Args, Clone)]
pub struct Allow {
    /// Let the scene read under DIR too; repeatable. INKPOP_ALLOW lists more, separated as PATH is
    #[arg(long = "allow", value_name = "DIR", value_parser = values::existing_folder)]
    pub folders: Vec<PathBuf>,
}

#[derive(Args, Clone)]
pub struct Common {
    /// A Lua script, a model to view, or a folder with a scene.lua [default: the built-in demo]
    pub scene: Option<PathBuf>,
    /// For a model: anime, cel, comic, fighter, flat, oil, sketch, watercolor, or a look of your own
    #[arg(long, value_name = "NAME|FILE.lua", value_parser = super::commands::looks::name)]
    pub look: Option<String>,
    /// For a model: play a motion file, such as a .vmd, a .vrma, an .fbx or a .bvh. Several play together
    #[arg(long = "motion", value_name = "FILE", value_parser = values::existing_file)]
    pub motions: Vec<PathBuf>,
    /// For a model: how much of it the camera shows [default: body]
    #[arg(long, value_name = "NAME", value_parser = ["face", "bust", "body"])]
    pub framing: Option<String>,
    /// For a model: another model to stand it in, in place of the floor
    #[arg(long, value_name = "FILE", value_parser = values::existing_file)]
    pub stage: Option<PathBuf>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    pub size: UVec2,
    /// Anti-aliasing: none, the real-time method, or N samples [default: fast; for render 8, or 32 with depth of field]
    #[arg(long, value_name = "off|fast|N", value_parser = values::antialiasing)]
    pub aa: Option<Antialiasing>,
    /// Trace rays for these, with commas between: shadows, reflections, indirect, camera
    #[arg(long, value_name = "PARTS", num_args = 0..=1, require_equals = true, default_missing_value = "shadows,reflections,indirect", value_parser = values::ray_parts)]
    pub raytrace: Option<RayParts>,
    /// Paths of indirect light from each point; --aa gives the samples of each pixel
    #[arg(long, value_name = "N", default_value = "64", requires = "raytrace", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub samples: u32,
    /// Show an intermediate image, or a buffer by its name. `render` takes several, with commas between, and {view} in OUT
    #[arg(long = "view", value_name = "NAME", default_value = "final", value_delimiter = ',', value_parser = values::ViewParser)]
    pub views: Vec<DebugView>,
    /// Give the script a number, a boolean or a string as ink.args.KEY
    #[arg(long, value_name = "KEY=VALUE", value_parser = values::setting)]
    pub set: Vec<(String, Argument)>,
    #[command(flatten)]
    pub allow: Allow,
    /// Lay a folder over the engine's own shaders, which are internals and change between versions
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    /// Run Vulkan validation with synchronization checks; any message makes the exit code 1
    #[arg(long)]
    pub validate: bool,
    /// Part of a device's name, or its index [default: discrete, then integrated, then software]
    #[arg(long, value_name = "NAME|INDEX")]
    pub device: Option<String>,
    /// For tests, whose software driver would never run a GPU's variant of the shaders
    #[arg(long, hide = true)]
    pub as_hardware: bool,
    /// For tests on other drivers, which would never run lavapipe's variant of the shaders
    #[arg(long, hide = true)]
    pub as_lavapipe: bool,
    /// Trace with inkpop's own shaders, even on a device that has ray queries
    #[arg(long, requires = "raytrace")]
    pub no_ray_queries: bool,
    /// The scene's file access, which is set after the command line has been parsed.
    #[arg(skip)]
    pub access: Option<FileAccess>,
}

#[derive(Args, Clone)]
pub struct Run {
    #[command(flatten)]
    pub common: Common,
    /// Close after N frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
    /// Save the run's input, for `render --replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play this sound in step with the scene's time
    #[arg(long, value_name = "FILE", value_parser = values::existing_file)]
    pub audio: Option<PathBuf>,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub common: Common,
    /// A .png, .exr, .psd or .svg file, a sequence such as 'out/%04d.png', or a film: .mp4, .webm, .mov or .gif
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// One picture, at T seconds [default: 0]
    #[arg(long, value_name = "T", group = "when", allow_negative_numbers = true, value_parser = values::seconds)]
    pub time: Option<f64>,
    /// Frames A to B inclusive, or every STEP-th of them
    #[arg(long, value_name = "A..B[:STEP]", group = "when", value_parser = values::range)]
    pub range: Option<Frames>,
    /// The frames of the first S seconds
    #[arg(long, value_name = "S", group = "when", allow_negative_numbers = true, value_parser = values::seconds)]
    pub seconds: Option<f64>,
    /// The frames of one of the scene's shots
    #[arg(long, value_name = "NAME|NUMBER", group = "when")]
    pub shot: Option<String>,
    /// Draw nothing, and make the film from a finished sequence such as 'out/%04d.png'
    #[arg(long, value_name = "SEQUENCE", conflicts_with_all = ["time", "resume", "views", "bits", "matte"])]
    pub from: Option<String>,
    /// Frame n is at time n/F
    #[arg(long, value_name = "F", default_value = "30", value_parser = values::rate)]
    pub fps: f64,
    /// Alpha in place of the background: straight, or premultiplied in an EXR
    #[arg(long)]
    pub transparent: bool,
    /// Put the flat colours into an SVG, as shapes beneath its lines
    #[arg(long)]
    pub fills: bool,
    /// Put the picture's layers, motion, depth and Cryptomattes into an EXR too
    #[arg(long)]
    pub layers: bool,
    /// In place of the picture, white where the objects or materials with this name are
    #[arg(long, value_name = "NAME")]
    pub matte: Option<String>,
    /// Bits in each channel of a PNG [default: 8]
    #[arg(long, value_name = "8|16", value_parser = values::bits)]
    pub bits: Option<Encoding>,
    /// Put this sound into the film, from the time of its first frame
    #[arg(long, value_name = "FILE", value_parser = values::existing_file)]
    pub audio: Option<PathBuf>,
    /// Skip the pictures that are whole and were made from the same scene and settings
    #[arg(long)]
    pub resume: bool,
    /// For tests, which cannot afford a picture that is large enough to be tiled
    #[arg(long, hide = true, value_parser = clap::value_parser!(u32).range(16..))]
    pub tile_side: Option<u32>,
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
    /// Play the scene up to T seconds first
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = values::seconds)]
    pub time: Option<f64>,
    /// Play back the input that `run --record` saved
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Also list the time by light, shadow map, object, material and Lua function
    #[arg(long, conflicts_with = "sweep")]
    pub breakdown: bool,
    /// Compare with another script, folder of shaders or key=value; repeat it to combine them
    #[arg(long, value_name = "OTHER")]
    pub vs: Vec<String>,
    /// Time the scene once for each value of a `--set` key
    #[arg(long, value_name = "KEY=A,B,...", value_parser = values::sweep, conflicts_with_all = ["vs", "save", "baseline", "timeline", "graph"])]
    pub sweep: Option<Sweep>,
    /// Plot the sweep
    #[arg(long, value_name = "FILE.svg", requires = "sweep", value_parser = values::svg_file)]
    pub plot: Option<PathBuf>,
    /// Write every frame's CPU and GPU spans as a Chrome trace, for Perfetto
    #[arg(long, value_name = "FILE")]
    pub timeline: Option<PathBuf>,
    /// Draw the frame's passes, with their times and the lives of their images
    #[arg(long, value_name = "FILE.svg", value_parser = values::svg_file)]
    pub graph: Option<PathBuf>,
    /// Keep the report, for --baseline
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Compare with a report that --save kept
    #[arg(long, value_name = "FILE", conflicts_with = "vs")]
    pub baseline: Option<PathBuf>,
    /// Make the exit code 1 if the frame, a pass or a stage is this much slower than the baseline
    #[arg(long, value_name = "PERCENT", requires = "baseline", allow_negative_numbers = true, value_parser = values::percent)]
    pub threshold: Option<f64>,
    /// Print one JSON value
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Shaders {
    #[command(flatten)]
    pub common: Common,
    /// The scene as it is at T seconds
    #[arg(long, value_name = "T", default_value = "0", allow_negative_numbers = true, value_parser = values::seconds)]
    pub time: f64,
    /// The pipelines of a transparent picture
    #[arg(long)]
    pub transparent: bool,
    /// Write each stage's SPIR-V into this folder too, for a vendor's tools
    #[arg(long, value_name = "DIR")]
    pub spirv: Option<PathBuf>,
    /// Print one JSON value, with all that the driver reports
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Pack {
    /// A Lua script, a model to view, or a folder with a scene.lua
    #[arg(default_value = ".")]
    pub scene: PathBuf,
    /// The executable to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Pack this file or folder too, for names that the script computes; repeatable
    #[arg(long, value_name = "PATH")]
    pub include: Vec<PathBuf>,
    /// The inkpop to build on, such as the inkpop.exe of the Windows archive [default: this one]
    #[arg(long, value_name = "FILE", value_parser = values::existing_file)]
    pub runtime: Option<PathBuf>,
    #[command(flatten)]
    pub allow: Allow,
}

#[derive(Args)]
pub struct Doctor {
    /// The report
    #[arg(short, long, value_name = "FILE.html", default_value = "inkpop-doctor.html", value_parser = values::html_file)]
    pub output: PathBuf,
    /// Run only these checks, with commas between [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(super::doctor::check_names()))]
    pub only: Vec<String>,
    /// The size at which the demo is timed
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    pub size: UVec2,
    /// Part of a device's name, or its index [default: discrete, then integrated, then software]
    #[arg(long, value_name = "NAME|INDEX")]
    pub device: Option<String>,
    /// Run Vulkan validation with synchronization checks; a scene with any message fails
    #[arg(long)]
    pub validate: bool,
    /// Lay a folder over the engine's own shaders, to try a fix
    #[arg(long, value_name = "DIR", value_parser = values::existing_folder)]
    pub shaders: Option<PathBuf>,
    /// For tests, whose software driver would never take a GPU's paths
    #[arg(long, hide = true)]
    pub as_hardware: bool,
    /// For `./dev update`: write the pictures into this folder as the new references, and no report
    #[arg(long, hide = true, value_name = "DIR")]
    pub write_references: Option<PathBuf>,
}
