//! One scene at several values of a setting, as a table and a plot.

use std::path::Path;

use plotters::prelude::*;
use serde::Serialize;

use super::report::Report;
use super::subject::Subject;
use super::svg::{self, FAINT, INK, label, text_cache};
use super::table::{indented, line, time};
use crate::app::cli::{Bench, Sweep};
use crate::app::{print, print_json};
use crate::diagnostic::Result;

/// The plot has the frame, and so many of the costliest parts.
const PARTS_PLOTTED: usize = 6;
const COLORS: [RGBColor; PARTS_PLOTTED + 1] = [
    INK,
    RGBColor(0xe0, 0x58, 0x4c),
    RGBColor(0x4c, 0x86, 0xe0),
    RGBColor(0xe8, 0xa3, 0x17),
    RGBColor(0x2f, 0xa8, 0x7c),
    RGBColor(0xa8, 0x5c, 0xd6),
    RGBColor(0x8a, 0x84, 0x96),
];
/// In characters.
const LONGEST_BAR: f64 = 40.0;

#[derive(Serialize)]
struct Run<'a> {
    value: &'a str,
    #[serde(flatten)]
    report: Report,
}

/// One name's median at each value.
type Series = (&'static str, Vec<f64>);

/// Every pass, and then the CPU.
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
        let bar = "#".repeat((LONGEST_BAR * median / peak(&frames)).ceil() as usize);
        text +=
            &line(&indented(&format!("{key}={}", run.value)), [time(median), format!("{bar:<10}")]);
    }
    text
}

/// Values are evenly spaced, since they may be words.
fn plot(path: &Path, key: &str, runs: &[Run]) -> Result<()> {
    let mut series = parts(runs);
    series.sort_by(|a, b| peak(b).total_cmp(&peak(a)));
    series.insert(0, frames(runs));
    svg::write(path, (860, 520), |sheet| {
        let mut chart = ChartBuilder::on(sheet)
            .caption(label(&runs[0].report.heading()), text_cache(18))
            .margin(24)
            .set_left_and_bottom_label_area_size(52)
            .build_cartesian_2d(0..runs.len() - 1, 0.0..1.05 * peak(&series[0]))?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(FAINT)
            .label_style(text_cache(15))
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
            .label_font(text_cache(15))
            .draw()
    })
}

pub fn show(
    options: &Bench,
    Sweep { key, values }: &Sweep,
    subjects: &mut [Subject],
) -> Result<()> {
    /// The first value's report stands where that of any other run would.
    #[derive(Serialize)]
    struct Swept<'a> {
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
        true => print_json(&Swept { first: &runs[0].report, sweep: &runs }),
        false => print(&table(key, &runs)),
    }
}
