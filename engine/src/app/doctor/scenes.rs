//! The scenes that `inkpop doctor` draws, and their references. `./dev update` draws those again.

pub struct TestScene {
    pub name: &'static str,
    /// Under `scripts/`. It reads only embedded files, and keeps no buffer between frames.
    pub script: &'static str,
    pub time: f64,
    pub flags: &'static str,
    /// What a wrong picture points to.
    pub subject: &'static str,
    /// A PNG file.
    pub reference: &'static [u8],
}

/// Small, because the references are part of the binary.
pub const SIZE: &str = "384x216";

macro_rules! scenes {
    ($($name:literal: $script:literal at $time:literal, $flags:literal, $subject:literal;)+) => {
        &[$(TestScene {
            name: $name,
            script: $script,
            time: $time,
            flags: $flags,
            subject: $subject,
            reference: include_bytes!(concat!("../../../../assets/doctor/", $name, ".png")),
        }),+]
    };
}

pub static SCENES: &[TestScene] = scenes! {
    "demo": "duel.lua" at 1.0, "--aa fast --set keys=false",
        "Skinning, shadows, pop lights, ink and real-time anti-aliasing";
    "characters": "examples/drawn.lua" at 0.0, "--aa 4",
        "Face shadows, hulls and the looks";
    "strokes": "sketchbook.lua" at 0.0, "--aa 4 --set keys=false",
        "Brush strokes, hatching and paper";
    "patterns": "examples/patterns.lua" at 1.0, "--aa 4",
        "Shadow patterns, which depend on mip levels";
    "glass": "cornell.lua" at 0.0, "--aa 4",
        "Refraction, metal and reflection probes";
    "mirror": "examples/mirror.lua" at 0.0, "--aa 4",
        "Planar mirrors";
    "transparency": "examples/transparency.lua" at 0.0, "--aa fast",
        "Depth peeling and blending";
    "particles": "examples/particles.lua" at 0.3, "--aa 4",
        "Sprites and particles";
    "instances": "doctor/instances.lua" at 0.0, "--aa 4",
        "Instances, a script's compute pass and a vertex hook";
    "effects": "examples/glow.lua" at 1.0, "--aa 4",
        "A script's buffers and effects";
    "canny": "examples/canny.lua" at 1.0, "--aa 4",
        "Atomics on images";
    "rays": "cornell.lua" at 0.0, "--aa 2 --raytrace --samples 16",
        "Ray tracing, with ray queries if the device has them";
};
