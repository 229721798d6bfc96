//! A benchmark's results, in the form that `--json` prints.

use std::time::Duration;

use serde::Serialize;

use super::breakdown::Breakdown;
use super::statistics::{Difference, Summary};
use super::subject::{Sample, Subject};
use crate::diagnostic::Result;
use crate::gpu::PassStats;
use crate::render::Antialiasing;
use crate::stopwatch::{Spans, milliseconds, names};

#[derive(Clone, Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub time: Summary,
    #[serde(flatten)]
    pub difference: Difference,
}

#[derive(Clone, Serialize)]
pub struct BaselineTime {
    pub median: f64,
    pub over_threshold: bool,
}

#[derive(Clone, Serialize)]
pub struct Counts {
    pub draws: u64,
    pub triangles: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixels: Option<u64>,
    /// The sizes of the render graph's images and buffers that it reads, and that it writes.
    pub bytes_read: u64,
    pub bytes_written: u64,
}

impl Counts {
    fn of<'a>(
        stats: impl Iterator<Item = &'a PassStats> + Clone,
        [bytes_read, bytes_written]: [u64; 2],
    ) -> Self {
        Self {
            bytes_read,
            bytes_written,
            draws: stats.clone().map(|stats| stats.draws).sum(),
            triangles: stats.clone().map(|stats| stats.triangles).sum(),
            pixels: stats.filter_map(|stats| stats.pixels).reduce(|all, one| all + one),
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Row {
    pub name: &'static str,
    #[serde(flatten)]
    pub time: Summary,
    #[serde(flatten)]
    pub counts: Option<Counts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vs: Option<Comparison>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<BaselineTime>,
}

/// The samples of a variant, and of the one that it is compared with.
#[derive(Clone, Copy)]
struct Runs<'a>(&'a [Sample], Option<&'a [Sample]>);

impl Runs<'_> {
    fn row(self, name: &'static str, time: impl Fn(&Sample) -> Duration) -> Row {
        let times =
            |samples: &[Sample]| Vec::from_iter(samples.iter().map(&time).map(milliseconds));
        let own = times(self.0);
        let vs = self.1.map(times).map(|other| Comparison {
            time: Summary::of(&other),
            difference: Difference::between(&own, &other),
        });
        Row { name, time: Summary::of(&own), counts: None, vs, baseline: None }
    }

    /// A stage that a frame did not run counts as zero for that frame.
    fn rows(self, spans: fn(&Sample) -> &Spans) -> Vec<Row> {
        let samples = self.0.iter().chain(self.1.unwrap_or_default());
        let row = |name| self.row(name, |sample| spans(sample).time_in(name).unwrap_or_default());
        names(samples.flat_map(|sample| &spans(sample).0)).into_iter().map(row).collect()
    }
}

#[derive(Clone, Serialize)]
pub struct Resource {
    pub name: String,
    pub bytes: u64,
}

#[derive(Clone, Serialize)]
pub struct Report {
    pub device: String,
    pub size: [u32; 2],
    pub aa: String,
    pub frames: usize,
    pub frame: Row,
    pub passes: Vec<Row>,
    pub cpu: Vec<Row>,
    pub cpu_total: Row,
    /// The script's median over that of all the CPU stages, from 0 to 1.
    pub script_share: f64,
    pub zones: Vec<Row>,
    pub memory: Vec<Resource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Breakdown>,
}

impl Report {
    pub fn new(subject: &mut Subject, other: Option<&Subject>) -> Result<Self> {
        let stats = subject.pass_stats()?;
        let Subject { samples, common, gpu, renderer, .. } = &*subject;
        let graph = renderer.newest_graph();
        let runs = Runs(samples, other.map(|other| &other.samples[..]));
        let counted = |row: Row| Row {
            counts: Some(Counts::of(
                stats.iter().filter(|stats| stats.pass == row.name),
                graph.traffic(|pass| pass == row.name),
            )),
            ..row
        };
        let (cpu, cpu_total) =
            (runs.rows(|sample| &sample.cpu), runs.row("all", |sample| sample.cpu.total()));
        let in_script =
            cpu.iter().find(|row| row.name == "script").map_or(0.0, |row| row.time.median);
        let resource = |(name, bytes)| Resource { name, bytes };
        Ok(Self {
            device: gpu.device.adapter.name.clone(),
            size: common.size.into(),
            aa: match common.aa.unwrap_or(Antialiasing::Fast) {
                Antialiasing::Off => "off".into(),
                Antialiasing::Fast => "fast".into(),
                Antialiasing::Samples(count) => count.to_string(),
            },
            frames: samples.len(),
            frame: Row {
                counts: Some(Counts::of(stats.iter(), graph.traffic(|_| true))),
                ..runs.row("frame", |sample| sample.whole.length)
            },
            passes: runs.rows(|sample| &sample.passes).into_iter().map(counted).collect(),
            script_share: in_script / cpu_total.time.median,
            cpu,
            cpu_total,
            zones: runs.rows(|sample| &sample.zones),
            breakdown: None,
            memory: gpu.device.allocations().into_iter().map(resource).collect(),
        })
    }

    pub fn heading(&self) -> String {
        let Self { device, size: [width, height], aa, frames, .. } = self;
        format!("{device}, {width}x{height}, --aa {aa}, {frames} frames, milliseconds")
    }
}
