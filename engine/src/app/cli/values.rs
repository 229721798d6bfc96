//! Parses the values of flags. Each error says how to write one.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ValueEnum};
use glam::UVec2;

use crate::files::ends_in;
use crate::render::{Antialiasing, DebugView, Encoding, RayParts};
use crate::script::Argument;

pub const MAX_SIDE: u32 = 16_384;
/// A sweep keeps every variant loaded at once, so their number is limited.
const MAX_SWEEP_VALUES: usize = 16;
pub const MAX_SAMPLES: u32 = 1024;
/// The latest time that can be rendered: one day, because a script runs every step up to it.
pub const MAX_TIME: f64 = 86_400.0;

/// Lists the engine's views in the help, and takes other names too.
#[derive(Clone)]
pub struct ViewParser;

impl TypedValueParser for ViewParser {
    type Value = DebugView;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&Arg>,
        text: &OsStr,
    ) -> Result<DebugView, clap::Error> {
        DebugView::named.parse_ref(command, flag, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(DebugView::value_variants().iter().filter_map(ValueEnum::to_possible_value)))
    }
}

#[derive(Clone)]
pub struct Sweep {
    pub key: String,
    /// Each value's original text, and its parsed form.
    pub values: Vec<(String, Argument)>,
}

pub fn sweep(text: &str) -> Result<Sweep, String> {
    let usage = format!("write it like lights=16,64,256, with 2 to {MAX_SWEEP_VALUES} values");
    let (key, list) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or(&usage)?;
    let words = list.split(',').map(str::trim).filter(|word| !word.is_empty());
    let values: Vec<_> = words.map(|word| (word.into(), argument(word))).collect();
    (2..=MAX_SWEEP_VALUES)
        .contains(&values.len())
        .then(|| Sweep { key: key.into(), values })
        .ok_or(usage)
}

/// Makes the path absolute, because the file is later opened relative to the scene's folder.
pub fn existing_file(text: &str) -> Result<PathBuf, &'static str> {
    std::path::absolute(text)
        .ok()
        .filter(|path| crate::files::is_file(path))
        .ok_or("there is no such file")
}

pub fn existing_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

pub fn ray_parts(text: &str) -> Result<RayParts, &'static str> {
    let parts = text.split(',').map(|name| RayParts::from_name(&name.trim().to_uppercase()));
    parts.collect::<Option<_>>().ok_or(
        "choose from shadows, reflections, indirect and camera, as in --raytrace=shadows,indirect",
    )
}

pub fn svg_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = |path: &PathBuf| ends_in(path, &["svg"]);
    Some(text.into()).filter(is_svg).ok_or("it is drawn as SVG, so end the name with .svg")
}

pub fn html_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_html = |path: &PathBuf| ends_in(path, &["html"]);
    Some(text.into()).filter(is_html).ok_or("the report is a web page, so end the name with .html")
}

pub fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("write it like 10, and not below 0")
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(UVec2::from)
        .ok_or(format!("write it like 1280x720, with each side from 1 to {MAX_SIDE}"))
}

pub fn antialiasing(text: &str) -> Result<Antialiasing, String> {
    match (text, text.parse()) {
        ("off", _) => Ok(Antialiasing::Off),
        ("fast", _) => Ok(Antialiasing::Fast),
        (_, Ok(count @ 1..=MAX_SAMPLES)) => Ok(Antialiasing::Samples(count)),
        _ => Err(format!("choose off, fast, or a number of samples from 1 to {MAX_SAMPLES}")),
    }
}

pub fn setting(text: &str) -> Result<(String, Argument), String> {
    let (key, value) =
        text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it like lights=64")?;
    Ok((key.into(), argument(value)))
}

fn argument(value: &str) -> Argument {
    let number =
        || value.parse().ok().filter(|number: &f64| number.is_finite()).map(Argument::Number);
    let typed = value
        .parse()
        .map(Argument::Bool)
        .or(value.parse().map(Argument::Integer))
        .ok()
        .or_else(number);
    typed.unwrap_or_else(|| Argument::Text(value.into()))
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let time = text.parse().ok().filter(|time| (0.0..=MAX_TIME).contains(time));
    time.ok_or(format!("give seconds from 0 to {MAX_TIME}, such as 1.5"))
}

pub fn rate(text: &str) -> Result<f64, String> {
    let rate = text.parse().ok().filter(|rate| (0.01..=10_000.0).contains(rate));
    rate.ok_or("give frames a second from 0.01 to 10000, such as 24".into())
}

pub fn bits(text: &str) -> Result<Encoding, String> {
    match text {
        "8" => Ok(Encoding::Srgb8),
        "16" => Ok(Encoding::Srgb16),
        _ => Err("choose 8 or 16; for floats write an .exr".into()),
    }
}

/// An inclusive range of frames. `last` is always `first` plus a multiple of `step`.
#[derive(Clone, Copy)]
pub struct Frames {
    pub first: u32,
    pub last: u32,
    pub step: u32,
}

impl Frames {
    pub fn iter(self) -> impl Iterator<Item = u32> {
        (self.first..=self.last).step_by(self.step as usize)
    }

    pub fn count(self) -> u64 {
        u64::from((self.last - self.first) / self.step) + 1
    }
}

pub fn range(text: &str) -> Result<Frames, String> {
    let frames = || {
        let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, end) = ends.split_once("..")?;
        let [first, end, step] = [first, end, step].map(|number| number.parse::<u32>().ok());
        let past_last = end?.checked_sub(first?)?.checked_rem(step?)?;
        Some(Frames { first: first?, last: end? - past_last, step: step? })
    };
    let advice = "write it like 0..47, or 0..47:4 for every fourth frame, \
        with the first frame no later than the last";
    frames().ok_or(advice.into())
}
