//! `inkpop doctor`: checks a device against pictures that are known to be right, and times it.

mod comparison;
mod report;
mod scenes;

use std::env;
use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Parser;
use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};

use self::comparison::Comparison;
use self::report::{Finding, Report};
use self::scenes::{SCENES, SIZE, TestScene};
use super::bench::{Sample, Subject};
use super::cli::{Cli, Command, Common, Doctor};
use super::commands::{devices, pipelines};
use super::export::offscreen_renderer::{OffscreenRenderer, PictureId};
use super::playback::{Playback, STEPS_PER_SECOND};
use super::{print, with_gpu};
use crate::diagnostic::{Result, ensure, fault};
use crate::files;
use crate::gpu::{Device, GpuOptions, list_adapters};
use crate::render::Antialiasing;
use crate::script::{Script, ScriptOptions, Source};
use crate::stopwatch::{milliseconds, names};

/// The demo is timed for this many frames, or for as many as start within the time.
const TIMED_FRAMES: usize = 120;
const TIMED_FOR: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
enum Check {
    Picture(&'static TestScene),
    Times,
    Shaders,
}

impl Check {
    fn all() -> impl Iterator<Item = Self> {
        SCENES.iter().map(Self::Picture).chain([Self::Times, Self::Shaders])
    }

    /// Its name and its subject.
    fn title(self) -> (&'static str, &'static str) {
        match self {
            Self::Picture(scene) => (scene.name, scene.subject),
            Self::Times => ("times", "The demo's passes"),
            Self::Shaders => ("shaders", "The demo's pipelines"),
        }
    }

    /// Each check opens the device anew, so one that loses it does not spoil the rest.
    fn run(self, options: &Doctor) -> Finding {
        let found = match self {
            Self::Picture(scene) => compare(scene, options),
            Self::Times => time_demo(options),
            Self::Shaders => describe_shaders(options),
        };
        let found = found
            .unwrap_or_else(|error| Finding { summary: error.to_string(), ..Finding::default() });
        let (name, subject) = self.title();
        Finding { name, subject, ..found }
    }
}

pub fn check_names() -> impl Iterator<Item = &'static str> {
    Check::all().map(|check| check.title().0)
}

pub fn examine(options: &Doctor) -> Result<()> {
    let is_wanted = |name| options.only.is_empty() || options.only.iter().any(|one| one == name);
    if let Some(folder) = &options.write_references {
        let mut scenes = SCENES.iter().filter(|scene| is_wanted(scene.name));
        return scenes.try_for_each(|scene| write_reference(scene, folder, options));
    }
    let path = &options.output;
    files::check_writable(path).map_err(|error| files::cannot_write(path, error))?;
    let shaders = options.common("").shader_folder();
    let folders = [dirs::home_dir(), env::current_dir().ok(), shaders].into_iter().flatten();
    let mut report = Report {
        machine: describe_machine(options)?,
        findings: Vec::new(),
        private_folders: folders.filter(|folder| folder.is_absolute()).collect(),
    };
    print(&report.machine)?;
    for check in Check::all().filter(|check| is_wanted(check.title().0)) {
        // A driver that crashes or hangs then still leaves a report, which says where it did.
        files::write_whole(path, report.to_html(Some(check.title().0)).as_bytes())?;
        let finding = check.run(options);
        let verdict = if finding.has_passed { "passed" } else { "FAILED" };
        print(&format!("{:<14}{verdict}  {}", finding.name, finding.summary))?;
        report.findings.push(finding);
    }
    files::write_whole(path, report.to_html(None).as_bytes())?;
    let failures = report.failures().join(", ");
    ensure!(
        failures.is_empty(),
        "these checks failed: {failures}; attach '{}' to a bug report",
        path.display()
    );
    eprintln!("every check passed; wrote {}", path.display());
    Ok(())
}

impl Doctor {
    /// The words that give a drawing command the same device and shaders.
    fn shared_flags(&self) -> Vec<String> {
        let device = self.device.as_ref().map(|device| format!("--device={device}"));
        let shaders = self.shaders.as_ref().map(|folder| format!("--shaders={}", folder.display()));
        [device, shaders, self.as_hardware.then(|| "--as-hardware".into())]
            .into_iter()
            .flatten()
            .collect()
    }

    fn common(&self, flags: &str) -> Common {
        let words = ["inkpop", "check"].into_iter().chain(flags.split_whitespace());
        match Cli::parse_from(words.map(String::from).chain(self.shared_flags())).command {
            Command::Check(common) => Common { validate: self.validate, ..common },
            _ => unreachable!("the words name the command"),
        }
    }
}

fn describe_machine(options: &Doctor) -> Result<String> {
    let gpu = GpuOptions { ray_queries: true, ..options.common("").gpu_options() };
    let device = Device::open(&gpu, None)?;
    let (limits, adapters) = (&device.limits, list_adapters()?);
    Ok(format!(
        "inkpop {} on {} {}{}\n{}Checking device {}: images of {} pixels a side, buffers of {} MiB, {} samplers, anisotropy {}, {} ray queries\n",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        if options.shaders.is_some() { ", with --shaders" } else { "" },
        String::from_iter(adapters.iter().map(devices::describe)),
        device.adapter.index,
        limits.image_side,
        limits.storage_buffer_bytes >> 20,
        limits.samplers,
        limits.anisotropy,
        if limits.ray_queries { "with" } else { "no" },
    ))
}

fn draw(test: &TestScene, options: &Doctor) -> Result<RgbImage> {
    let common = options.common(&format!("--size {SIZE} {}", test.flags));
    let pixels = with_gpu(&common, |gpu| {
        let script = ScriptOptions {
            source: Source::BuiltIn(test.script),
            ..common.script_options(Some(gpu))
        };
        let mut playback = Playback::new(Script::load(&script)?, STEPS_PER_SECOND);
        playback.show_at(test.time)?;
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        let shot = common.shot(scene.viewpoint(), Antialiasing::Fast);
        let mut renderer =
            OffscreenRenderer::new(gpu, common.shader_folder().as_deref(), common.watch())?;
        renderer.draw(scene, &shot, PictureId::default(), |_| Ok(()))?;
        Ok(renderer.finish()?.expect("a picture was started").pixels)
    })?;
    let picture = RgbaImage::from_raw(common.size.x, common.size.y, pixels);
    Ok(DynamicImage::from(picture.expect("a picture has its size")).into_rgb8())
}

fn png(picture: &RgbImage) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    picture
        .write_to(&mut file, ImageFormat::Png)
        .map_err(|error| fault!("cannot encode a picture: {error}"))?;
    Ok(file.into_inner())
}

fn write_reference(scene: &TestScene, folder: &Path, options: &Doctor) -> Result<()> {
    files::write_whole(&folder.join(format!("{}.png", scene.name)), &png(&draw(scene, options)?)?)
}

fn compare(scene: &TestScene, options: &Doctor) -> Result<Finding> {
    let picture = draw(scene, options)?;
    let reference = image::load_from_memory(scene.reference).map(DynamicImage::into_rgb8).ok();
    let reference = reference.filter(|reference| reference.dimensions() == picture.dimensions());
    let reference =
        reference.ok_or_else(|| fault!("this build has no reference; run ./dev update"))?;
    let comparison = Comparison::new(&picture, &reference);
    Ok(Finding {
        has_passed: comparison.agrees(),
        summary: format!(
            "{:.2}% of the pixels differ, and the mean colour by {:.2} levels",
            100.0 * comparison.wrong_share,
            comparison.bias
        ),
        pictures: vec![
            ("This device", png(&picture)?),
            ("Reference", scene.reference.into()),
            ("Differences", png(&comparison.map)?),
        ],
        ..Finding::default()
    })
}

fn time_demo(options: &Doctor) -> Result<Finding> {
    let (size, flags) = (format!("{}x{}", options.size.x, options.size.y), options.shared_flags());
    let words = ["--size", &size].into_iter().chain(flags.iter().map(String::as_str));
    let mut demo = Subject::from_args(&Vec::from_iter(words))?;
    let (start, mut frames) = (Instant::now(), Vec::new());
    while frames.len() < TIMED_FRAMES && (frames.is_empty() || start.elapsed() < TIMED_FOR) {
        frames.push(demo.frame()?);
    }
    let median = |time: &dyn Fn(&Sample) -> Duration| {
        let mut times = Vec::from_iter(frames.iter().map(time));
        times.sort();
        milliseconds(times[times.len() / 2])
    };
    let mut table = String::new();
    for pass in names(frames.iter().flat_map(|frame| &frame.passes.0)) {
        let time = median(&|frame| frame.passes.time_in(pass).unwrap_or_default());
        writeln!(table, "{pass:<20}{time:>10.3} ms").ok();
    }
    let summary = format!(
        "a frame at {size} takes {:.2} ms, with {:.2} ms on the GPU (medians of {} frames)",
        median(&|frame| frame.whole.length),
        median(&|frame| frame.passes.total()),
        frames.len()
    );
    Ok(Finding { has_passed: true, summary, table, ..Finding::default() })
}

fn describe_shaders(options: &Doctor) -> Result<Finding> {
    let common = options.common("");
    let reports = with_gpu(&common, |gpu| pipelines::reports(&common, 0.0, false, gpu))?;
    let stages = || reports.iter().flat_map(|report| &report.statistics);
    let summary = match stages().filter_map(|stage| stage.registers()).reduce(f64::max) {
        Some(most) => {
            format!("{} pipelines were made, with at most {most} registers", reports.len())
        }
        None => format!("{} pipelines were made; the driver reports no registers", reports.len()),
    };
    Ok(Finding {
        has_passed: true,
        summary,
        table: pipelines::table(&reports),
        ..Finding::default()
    })
}
