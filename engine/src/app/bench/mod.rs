//! `inkpop bench`: where a frame's time goes, and how that differs between variants.

mod baseline;
mod breakdown;
mod graph_chart;
mod report;
mod statistics;
mod subject;
mod svg;
mod sweep;
mod table;
mod timeline;

use std::path::Path;

pub use self::subject::{Sample, Subject};

use self::baseline::Baseline;
use self::breakdown::Breakdown;
use self::report::Report;
use super::cli::{Bench, Common, setting};
use super::{print, print_json};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::gpu::GpuOptions;

pub fn bench(options: &Bench, gpu: &GpuOptions) -> Result<()> {
    // The baseline is read first, so that a wrong file name fails before the run.
    let baseline = options.baseline.as_deref().map(Baseline::read).transpose()?;
    let subjects =
        variants(options)?.into_iter().map(|common| Subject::new(options, common, gpu, false));
    let mut subjects = subjects.collect::<Result<Vec<_>>>()?;
    options.common.check_outputs()?;
    run_interleaved(&mut subjects, options.frames)?;
    options.common.check_outputs()?;
    subject::check_settings(options, &mut subjects)?;
    if let Some(sweep) = &options.sweep {
        return sweep::show(options, sweep, &mut subjects);
    }
    if let Some(path) = &options.timeline {
        timeline::write(path, &subjects)?;
    }
    if let Some(path) = &options.graph {
        graph_chart::write(path, &subjects[0])?;
    }
    let (subject, others) = subjects.split_first_mut().expect("there is a variant");
    let mut report = Report::new(subject, others.first())?;
    if options.breakdown {
        drop(subjects);
        let mut profiled = Subject::new(options, options.common.clone(), gpu, true)?;
        report.breakdown = Some(Breakdown::measure(&mut profiled, options.frames)?);
    }
    if let Some(path) = &options.save {
        baseline::save(path, &report)?;
    }
    let verdict = baseline.map_or(Ok(()), |old| old.compare(&mut report, options.threshold));
    if options.json { print_json(&report) } else { print(&table::of(&report)) }.and(verdict)
}

/// Interleaves the variants' frames, which cancels the machine's drift. Each variant goes first
/// equally often.
fn run_interleaved(subjects: &mut [Subject], frames: u32) -> Result<()> {
    for number in 0..frames as usize {
        for turn in 0..subjects.len() {
            let subject = &mut subjects[(turn + number) % subjects.len()];
            let sample = subject.frame()?;
            subject.samples.push(sample);
        }
    }
    Ok(())
}

pub(super) fn variants(options: &Bench) -> Result<Vec<Common>> {
    let Some(sweep) = &options.sweep else {
        let other = (!options.vs.is_empty()).then(|| other_variant(options)).transpose()?;
        return Ok([options.common.clone()].into_iter().chain(other).collect());
    };
    let with = |(_, value): &(String, _)| {
        let mut common = options.common.clone();
        common.set.push((sweep.key.clone(), Clone::clone(value)));
        common
    };
    Ok(sweep.values.iter().map(with).collect())
}

/// The second variant: the common options with each `--vs` argument applied.
fn other_variant(options: &Bench) -> Result<Common> {
    let mut common = options.common.clone();
    for other in &options.vs {
        match (Path::new(other), setting(other)) {
            (folder, _) if folder.is_dir() => common.shaders = Some(folder.into()),
            (script, _) if script.exists() => common.scene = Some(script.into()),
            (_, Ok(setting)) => common.set.push(setting),
            _ => {
                return Err(Error::new(
                    ErrorKind::Usage,
                    format_args!(
                        "--vs {other}: there is no such script or folder of shaders, and it is no key=value"
                    ),
                ));
            }
        }
    }
    Ok(common)
}
