//! `inkpop bench`: where a frame's time goes.

use std::time::Instant;

use serde::Serialize;

use super::cli::Bench;
use super::playback::{Playback, STEPS_PER_SECOND};
use super::{print, print_json};
use crate::diagnostic::Result;
use crate::gpu::{Access, Format, Gpu, GpuOptions, Image, ImageDesc};
use crate::render::{Antialiasing, Destination, Renderer};
use crate::script::Script;
use crate::stopwatch::Spans;

/// Enough to compile every pipeline and to fill every frame slot's pools.
const WARM_UP_FRAMES: u32 = 5;

/// Milliseconds.
#[derive(Serialize)]
struct Summary {
    median: f64,
    p99: f64,
}

impl Summary {
    fn of(times: impl Iterator<Item = f64>) -> Self {
        let mut times: Vec<f64> = times.collect();
        times.sort_by(f64::total_cmp);
        let last = times.len() - 1;
        Self {
            median: (times[last / 2] + times[last.div_ceil(2)]) / 2.0,
            p99: times[(times.len() * 99).div_ceil(100) - 1],
        }
    }
}

#[derive(Serialize)]
struct Stage {
    name: &'static str,
    #[serde(flatten)]
    time: Summary,
}

/// A stage that a frame did not run counts as zero for that frame.
fn stages(frames: &[Spans]) -> Vec<Stage> {
    let mut all = Spans::default();
    frames.iter().flat_map(|frame| &frame.0).for_each(|&(name, _)| all.add(name, 0.0));
    let time_in =
        |frame: &Spans, name| frame.0.iter().find(|span| span.0 == name).map_or(0.0, |span| span.1);
    all.0
        .iter()
        .map(|&(name, _)| Stage {
            name,
            time: Summary::of(frames.iter().map(|frame| time_in(frame, name))),
        })
        .collect()
}

#[derive(Serialize)]
struct Report {
    device: String,
    size: [u32; 2],
    frames: u32,
    frame: Summary,
    passes: Vec<Stage>,
    cpu: Vec<Stage>,
}

impl Report {
    fn table(&self) -> String {
        let row = |name: &str, time: &Summary| {
            format!("{name:<16}{:>10.3}{:>10.3}\n", time.median, time.p99)
        };
        let section = |title: &str, stages: &[Stage]| {
            let rows: String =
                stages.iter().map(|stage| row(&format!("  {}", stage.name), &stage.time)).collect();
            format!("\n{title:<16}{:>10}{:>10}\n{rows}", "median", "p99")
        };
        let [width, height] = self.size;
        let heading =
            format!("{}, {width}x{height}, {} frames, milliseconds\n", self.device, self.frames);
        heading
            + &section("GPU passes", &self.passes)
            + &section("CPU stages", &self.cpu)
            + "\n"
            + &row("frame", &self.frame)
    }
}

pub fn bench(options: &Bench, gpu: &GpuOptions) -> Result<()> {
    let common = &options.common;
    let mut playback = Playback::new(Script::load(&common.script_options()?)?, STEPS_PER_SECOND);
    let (mut gpu, mut renderer) = (Gpu::new(gpu, None)?, Renderer::default());
    let picture = Image::new(
        &gpu.device,
        "picture",
        ImageDesc::new(Format::Rgba8, common.size),
        Access::COLOR_TARGET | Access::COPY_FROM,
    )?;
    let (mut wall, mut passes, mut cpu_stages) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..WARM_UP_FRAMES + options.frames {
        let (start, mut cpu) = (Instant::now(), Spans::default());
        cpu.time("script", || playback.step())?;
        let scene = &mut playback.script.world().scene;
        cpu.time("transforms", || scene.update_transforms());
        let shot = common.shot(scene.viewpoint(), Antialiasing::Fast);
        let mut frame = cpu.time("submit", || gpu.begin_frame())?;
        renderer.draw(
            &mut frame,
            scene,
            &shot,
            Destination::Offscreen(picture.reference()),
            &mut cpu,
        )?;
        cpu.time("submit", || frame.submit())?;
        gpu.drain()?;
        if number >= WARM_UP_FRAMES {
            wall.push(start.elapsed().as_secs_f64() * 1e3);
            passes.push(gpu.pass_times().clone());
            cpu_stages.push(cpu);
        }
    }
    let report = Report {
        device: gpu.device.adapter.name.clone(),
        size: common.size.into(),
        frames: options.frames,
        frame: Summary::of(wall.into_iter()),
        passes: stages(&passes),
        cpu: stages(&cpu_stages),
    };
    if options.json { print_json(&report) } else { print(&report.table()) }
}
