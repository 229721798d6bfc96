//! Saves benchmark reports, and compares later runs with them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::report::{BaselineTime, Report, Row};
use super::statistics::Summary;
use crate::diagnostic::{Result, ensure, fault, warn_once};
use crate::files;

const FORMAT: &str = "inkpop bench report";
const VERSION: u64 = 1;
/// A pass or a stage that grows by less than this share of the frame passes any threshold.
const NOISE_FLOOR: f64 = 0.02;

pub fn save(path: &Path, report: &Report) -> Result<()> {
    #[derive(Serialize)]
    struct File<'a> {
        format: &'a str,
        version: u64,
        #[serde(flatten)]
        report: &'a Report,
    }
    let text = serde_json::to_string_pretty(&File { format: FORMAT, version: VERSION, report })
        .map_err(|error| files::cannot_write(path, error))?;
    files::write_whole(path, (text + "\n").as_bytes())
}

#[derive(Deserialize)]
struct Named {
    name: String,
    median: f64,
}

#[derive(Deserialize)]
pub struct Baseline {
    device: String,
    size: [u32; 2],
    aa: String,
    frame: Summary,
    passes: Vec<Named>,
    cpu: Vec<Named>,
    cpu_total: Summary,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let damaged = |cause: &dyn std::fmt::Display| {
            fault!("it is not a whole report ({cause}); make one with `inkpop bench --save`")
        };
        let read = || {
            let text = files::decode_text_lossy(&files::read_or_empty(path)?);
            let file: serde_json::Value =
                serde_json::from_str(&text).map_err(|error| damaged(&error))?;
            let version = file["version"].as_u64().filter(|_| file["format"] == FORMAT);
            let version = version.ok_or_else(|| damaged(&"it has no format and version"))?;
            ensure!(
                version <= VERSION,
                "it has version {version}, and this inkpop reads up to {VERSION}; update inkpop, or save it again"
            );
            serde_path_to_error::deserialize(file).map_err(|error| damaged(&error))
        };
        read().map_err(|error: crate::diagnostic::Error| error.within(path.display()))
    }

    /// Adds the baseline's time to each row. The error names the rows that are more than `percent`
    /// slower.
    pub fn compare(&self, report: &mut Report, percent: Option<f64>) -> Result<()> {
        let Self { device, size: [width, height], aa, .. } = self;
        if (device, self.size, aa) != (&report.device, report.size, &report.aa) {
            warn_once(format_args!(
                "the baseline is of {width}x{height} with --aa {aa} on {device}, and this run is not; save one like it"
            ));
        }
        let mut too_slow = Vec::new();
        let mut compare_row = |row: &mut Row, kind: &str, median: f64, noise: f64| {
            let change = row.time.median - median;
            let over_threshold =
                percent.is_some_and(|percent| change > (median * percent / 100.0).max(noise));
            too_slow.extend(over_threshold.then(|| format!("{kind} {}", row.name)));
            row.baseline = Some(BaselineTime { median, over_threshold });
        };
        compare_row(&mut report.frame, "the", self.frame.median, 0.0);
        compare_row(&mut report.cpu_total, "", self.cpu_total.median, f64::INFINITY);
        let kinds =
            [("pass", &mut report.passes, &self.passes), ("stage", &mut report.cpu, &self.cpu)];
        for (kind, rows, earlier) in kinds {
            for row in rows {
                let median =
                    earlier.iter().find(|one| one.name == row.name).map_or(0.0, |one| one.median);
                compare_row(row, kind, median, NOISE_FLOOR * self.frame.median);
            }
        }
        ensure!(
            too_slow.is_empty(),
            "more than {}% slower than the baseline: {}",
            percent.unwrap_or_default(),
            too_slow.join(", ")
        );
        Ok(())
    }
}
