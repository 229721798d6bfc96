//! Formats a benchmark report as a text table.

use super::report::{BaselineTime, Comparison, Counts, Report, Resource, Row};
use super::statistics::Difference;

/// How many of the largest resources are listed. The rest are summed in one line.
const RESOURCES_SHOWN: usize = 12;

pub fn line(name: &str, cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cells = cells.into_iter().map(|cell| format!(" {:>10}", cell.as_ref()));
    format!("{name:<20}{}\n", cells.collect::<String>().trim_end())
}

/// Indents a name and escapes it, because a user's file name may contain a line break.
pub fn indented(name: &str) -> String {
    format!("  {}", name.escape_debug())
}

pub fn time(milliseconds: f64) -> String {
    format!("{milliseconds:.3}")
}

fn cells(row: &Row) -> Vec<String> {
    let mut cells = vec![time(row.time.median)];
    if let Some(Comparison { time: other, difference: Difference { change, within_noise } }) =
        row.vs
    {
        let verdict = match (within_noise, change < 0.0) {
            (true, _) => " within noise",
            (false, true) => " faster      ",
            (false, false) => " slower      ",
        };
        cells.extend([time(other.median), format!("{change:+.3}"), verdict.into()]);
    } else if let Some(BaselineTime { median, over_threshold }) = row.baseline {
        let change = match median > 0.0 {
            true => format!("{:+.1}%", 100.0 * (row.time.median / median - 1.0)),
            false => "new".into(),
        };
        cells.extend([time(median), change, if over_threshold { "too slow" } else { "" }.into()]);
    } else {
        let counts = row.counts.iter().flat_map(|&Counts { draws, triangles, pixels }| {
            [draws, triangles].into_iter().chain(pixels).map(|count| count.to_string())
        });
        cells.extend([time(row.time.p99)].into_iter().chain(counts));
    }
    cells
}

fn titles(row: &Row) -> &'static [&'static str] {
    match row {
        Row { vs: Some(_), .. } => &["median", "vs", "change"],
        Row { baseline: Some(_), .. } => &["median", "baseline", "change"],
        _ => &["median", "p99", "draws", "triangles", "pixels"][..cells(row).len()],
    }
}

fn memory(resources: &[Resource]) -> String {
    let megabytes = |some: &[Resource]| {
        [format!("{:.1}", some.iter().map(|one| one.bytes).sum::<u64>() as f64 / 1e6)]
    };
    let (shown, rest) = resources.split_at(resources.len().min(RESOURCES_SHOWN));
    let mut text = line("GPU memory", ["MB"]);
    text.extend(shown.chunks(1).map(|one| line(&indented(&one[0].name), megabytes(one))));
    if !rest.is_empty() {
        text += &line(&format!("  {} more", rest.len()), megabytes(rest));
    }
    text + &line("  all", megabytes(resources))
}

pub fn of(report: &Report) -> String {
    let Report { frame, passes, cpu, cpu_total, script_share, .. } = report;
    let lines = |rows: &[Row]| {
        String::from_iter(rows.iter().map(|row| line(&indented(row.name), cells(row))))
    };
    let sections = [
        report.heading() + "\n",
        memory(&report.memory),
        line("CPU stages", titles(cpu_total))
            + &lines(cpu)
            + &line("  all", cells(cpu_total))
            + &line("  the script's share", [format!("{:.1}%", 100.0 * script_share)]),
        line("GPU passes", titles(frame)) + &lines(passes),
        line("frame", cells(frame)),
    ];
    sections.join("\n")
}
