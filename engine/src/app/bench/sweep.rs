//! One scene at several values of a setting, as a table and a plot.

use std::path::Path;

use plotters::prelude::*;
use serde::Serialize;

use super::report::Report;
use super::subject::Subject;
use super::svg::{self, GRID_COLOR, TEXT_COLOR, label, text_style};
use super::table::{indented, line, time};
use crate::app::cli::{Bench, Sweep};
use crate::app::{print, print_json};
use crate::diagnostic::Result;

/// How many of the costliest passes are plotted beside the frame time.
const PARTS_PLOTTED: usize = 6;
const COLORS: [RGBColor; PARTS_PLOTTED + 1] = [
    TEXT_COLOR,
    RGBColor(0xe0, 0x58, 0x4c),
    RGBColor(0x4c, 0x86, 0xe0),
    RGBColor(0xe8, 0xa3, 0x17),
    RGBColor(0x2f, 0xa8, 0x7c),
    RGBColor(0xa8, 0x5c, 0xd6),
    RGBColor(0x8a, 0x84, 0x96),
];
/// The length of the table's longest bar, in characters.
const MAX_BAR_LENGTH: f64 = 40.0;

#[derive(Serialize)]
struct Run<'a> {
    value: &'a str,
    #[serde(flatten)]
    report: Report,
}

/// A name, and its median time at each swept value.
type Series = (&'static str, Vec<f64>);

/// A series for each GPU pass, followed by one for the CPU total.
fn parts(runs: &[Run]) -> Vec<Series> {
    let mut parts: Vec<Series> = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        for (place, row) in run.report.passes.iter().enumerate() {
            let known = parts.iter().position(|part| part.0 == row.name).unwrap_or_else(|| {
                parts.insert(place, (row.name, vec![0.0; runs.len()]));
                place
            });
            parts[known].1[index] = row.time.median;
        }
    }
    parts.push((
        "all CPU stages",
        runs.iter().map(|run| run.report.cpu_total.time.median).collect(),
    ));
    parts
}

fn frames(runs: &[Run]) -> Series {
    ("frame", runs.iter().map(|run| run.report.frame.time.median).collect())
}

fn peak((_, times): &Series) -> f64 {
    times.iter().copied().fold(1e-9, f64::max)
}

fn table(key: &str, runs: &[Run]) -> String {
    let mut text =
        format!("{}\n\n{}", runs[0].report.heading(), line(key, runs.iter().map(|run| run.value)));
    text.extend(
        parts(runs)
            .into_iter()
            .map(|(name, times)| line(&indented(name), times.into_iter().map(time))),
    );
    text += "\nframe\n";
    let frames = frames(runs);
    for (run, &median) in runs.iter().zip(&frames.1) {
        let bar = "#".repeat((MAX_BAR_LENGTH * median / peak(&frames)).ceil() as usize);
        text +=
            &line(&indented(&format!("{key}={}", run.value)), [time(median), format!("{bar:<10}")]);
    }
    text
}

/// Plots the swept values evenly spaced, because they need not be numbers.
fn plot(path: &Path, key: &str, runs: &[Run]) -> Result<()> {
    let mut series = parts(runs);
    series.sort_by(|a, b| peak(b).total_cmp(&peak(a)));
    series.insert(0, frames(runs));
    svg::write(path, (860, 520), |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .caption(label(&runs[0].report.heading()), text_style(18))
            .margin(24)
            .set_left_and_bottom_label_area_size(52)
            .build_cartesian_2d(0..runs.len() - 1, 0.0..1.05 * peak(&series[0]))?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID_COLOR)
            .label_style(text_style(15))
            .x_labels(runs.len())
            .x_label_formatter(&|&index| label(runs[index].value))
            .x_desc(label(key))
            .y_desc("median milliseconds")
            .draw()?;
        for ((name, times), color) in series.iter().zip(COLORS) {
            let style = color.filled().stroke_width(2);
            chart
                .draw_series(
                    LineSeries::new(times.iter().copied().enumerate(), style).point_size(3),
                )?
                .label(label(name))
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperLeft)
            .background_style(WHITE.mix(0.85))
            .label_font(text_style(15))
            .draw()
    })
}

pub fn show(
    options: &Bench,
    Sweep { key, values }: &Sweep,
    subjects: &mut [Subject],
) -> Result<()> {
    /// The first value's report is flattened into the top level, so the JSON has the shape of any
    /// other report.
    #[derive(Serialize)]
    struct SweepReport<'a> {
        #[serde(flatten)]
        first: &'a Report,
        sweep: &'a [Run<'a>],
    }
    let runs = values
        .iter()
        .zip(subjects)
        .map(|((value, _), subject)| Ok(Run { value, report: Report::new(subject, None)? }));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    if let Some(path) = &options.plot {
        plot(path, key, &runs)?;
    }
    match options.json {
        true => print_json(&SweepReport { first: &runs[0].report, sweep: &runs }),
        false => print(&table(key, &runs)),
    }
}
