//! `inkpop bench`: where a frame's time goes, and how that differs between two variants.

use std::path::Path;
use std::time::Instant;

use serde::Serialize;

use super::cli::{Bench, Common, setting};
use super::playback::{Playback, STEPS_PER_SECOND};
use super::statistics::{Difference, Summary};
use super::{print, print_json};
use crate::diagnostic::{Blame, Error, Result};
use crate::gpu::{Access, Format, Gpu, GpuOptions, Image, ImageDesc};
use crate::render::{Antialiasing, Destination, Renderer};
use crate::script::Script;
use crate::stopwatch::Spans;

/// Enough to compile every pipeline and to fill every frame slot's pools.
const WARM_UP_FRAMES: u32 = 5;

/// One frame's times.
#[derive(Default)]
struct Sample {
    wall: f64,
    passes: Spans,
    cpu: Spans,
}

struct Subject {
    common: Common,
    playback: Playback,
    renderer: Renderer,
    samples: Vec<Sample>,
}

impl Subject {
    fn new(common: Common) -> Result<Self> {
        let playback = Playback::new(Script::load(&common.script_options())?, STEPS_PER_SECOND);
        Ok(Self {
            playback,
            renderer: Renderer::new(common.shader_folder().as_deref())?,
            common,
            samples: Vec::new(),
        })
    }

    fn frame(&mut self, gpu: &mut Gpu, picture: &Image) -> Result<Sample> {
        let (start, mut cpu) = (Instant::now(), Spans::default());
        cpu.time("script", || self.playback.step())?;
        let scene = &mut self.playback.script.world().scene;
        cpu.time("transforms", || scene.update_transforms());
        let shot = self.common.shot(scene.viewpoint(), Antialiasing::Fast);
        let mut frame = cpu.time("submit", || gpu.begin_frame())?;
        self.renderer.draw(
            &mut frame,
            scene,
            &shot,
            Destination::Offscreen(picture.reference()),
            &mut cpu,
        )?;
        cpu.time("submit", || frame.submit())?;
        gpu.drain()?;
        Ok(Sample {
            wall: start.elapsed().as_secs_f64() * 1e3,
            passes: gpu.pass_times().clone(),
            cpu,
        })
    }
}

/// The same options with each of `--vs` applied.
fn other_variant(options: &Bench) -> Result<Common> {
    let mut common = options.common.clone();
    for other in &options.vs {
        match (Path::new(other), setting(other)) {
            (folder, _) if folder.is_dir() => common.shaders = Some(folder.into()),
            (script, _) if script.exists() => common.scene = Some(script.into()),
            (_, Ok(setting)) => common.set.push(setting),
            _ => {
                return Err(Error::new(
                    Blame::Usage,
                    format_args!(
                        "--vs {other}: there is no such script or folder of shaders, and it is no key=value"
                    ),
                ));
            }
        }
    }
    Ok(common)
}

#[derive(Serialize)]
struct Versus {
    #[serde(flatten)]
    time: Summary,
    #[serde(flatten)]
    difference: Difference,
}

#[derive(Serialize)]
struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    #[serde(flatten)]
    time: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    vs: Option<Versus>,
}

impl Row {
    fn new(
        name: Option<&'static str>,
        subjects: &[Subject],
        time: impl Fn(&Sample) -> f64,
    ) -> Self {
        let times: Vec<Vec<f64>> =
            subjects.iter().map(|subject| subject.samples.iter().map(&time).collect()).collect();
        let vs = times.get(1).map(|other| Versus {
            time: Summary::of(other),
            difference: Difference::between(&times[0], other),
        });
        Self { name, time: Summary::of(&times[0]), vs }
    }

    /// A stage that a frame did not run counts as zero for that frame.
    fn all(subjects: &[Subject], spans: fn(&Sample) -> &Spans) -> Vec<Self> {
        let mut names = Spans::default();
        subjects
            .iter()
            .flat_map(|subject| &subject.samples)
            .flat_map(|sample| &spans(sample).0)
            .for_each(|span| names.add(span.0, 0.0));
        let time_in = |sample: &Sample, name| {
            spans(sample).0.iter().find(|span| span.0 == name).map_or(0.0, |span| span.1)
        };
        names
            .0
            .iter()
            .map(|&(name, _)| Self::new(Some(name), subjects, |sample| time_in(sample, name)))
            .collect()
    }

    fn line(&self) -> String {
        let name = self.name.map_or("frame".into(), |name| format!("  {}", name.escape_debug()));
        let rest = match &self.vs {
            None => format!("{:>10.3}", self.time.p99),
            Some(Versus { time, difference: Difference { change, within_noise } }) => {
                let verdict = if *within_noise {
                    "within noise"
                } else if *change < 0.0 {
                    "faster"
                } else {
                    "slower"
                };
                format!("{:>10.3}{change:>+10.3}  {verdict}", time.median)
            }
        };
        format!("{name:<20}{:>10.3}{rest}\n", self.time.median)
    }
}

#[derive(Serialize)]
struct Report {
    device: String,
    size: [u32; 2],
    frames: u32,
    frame: Row,
    passes: Vec<Row>,
    cpu: Vec<Row>,
}

impl Report {
    fn table(&self) -> String {
        let columns = if self.frame.vs.is_some() {
            format!("{:>10}{:>10}", "vs", "change")
        } else {
            format!("{:>10}", "p99")
        };
        let section = |title: &str, rows: &[Row]| {
            format!(
                "\n{title:<20}{:>10}{columns}\n{}",
                "median",
                rows.iter().map(Row::line).collect::<String>()
            )
        };
        let [width, height] = self.size;
        let heading =
            format!("{}, {width}x{height}, {} frames, milliseconds\n", self.device, self.frames);
        heading
            + &section("GPU passes", &self.passes)
            + &section("CPU stages", &self.cpu)
            + "\n"
            + &self.frame.line()
    }
}

pub fn bench(options: &Bench, gpu: &GpuOptions) -> Result<()> {
    let other = (!options.vs.is_empty()).then(|| other_variant(options)).transpose()?;
    let mut subjects: Vec<Subject> = [options.common.clone()]
        .into_iter()
        .chain(other)
        .map(Subject::new)
        .collect::<Result<_>>()?;
    let (mut gpu, size) = (Gpu::new(gpu, None)?, options.common.size);
    let picture = Image::new(
        &gpu.device,
        "picture",
        ImageDesc::new(Format::Rgba8, size),
        Access::COLOR_TARGET | Access::COPY_FROM,
    )?;
    for number in 0..WARM_UP_FRAMES + options.frames {
        // Each goes first as often as the other.
        for turn in 0..subjects.len() {
            let index = (turn + number as usize) % subjects.len();
            let sample = subjects[index].frame(&mut gpu, &picture)?;
            subjects[index].samples.extend((number >= WARM_UP_FRAMES).then_some(sample));
        }
    }
    let report = Report {
        device: gpu.device.adapter.name.clone(),
        size: size.into(),
        frames: options.frames,
        frame: Row::new(None, &subjects, |sample| sample.wall),
        passes: Row::all(&subjects, |sample| &sample.passes),
        cpu: Row::all(&subjects, |sample| &sample.cpu),
    };
    if options.json { print_json(&report) } else { print(&report.table()) }
}
