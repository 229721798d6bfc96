//! Formats a benchmark report as a text table.

use super::breakdown::{Breakdown, Share};
use super::report::{BaselineTime, Comparison, Counts, Report, Resource, Row};
use super::statistics::Difference;

/// How many of the largest resources are listed. The rest are summed in one line.
const RESOURCES_SHOWN: usize = 12;
const SHARES_SHOWN: usize = 8;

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

fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1e6)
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
        let counts = row.counts.iter().flat_map(
            |&Counts { draws, triangles, pixels, bytes_read, bytes_written }| {
                let counts =
                    [draws, triangles].into_iter().chain(pixels).map(|count| count.to_string());
                [bytes_read, bytes_written].map(megabytes).into_iter().chain(counts)
            },
        );
        cells.extend([time(row.time.p99)].into_iter().chain(counts));
    }
    cells
}

fn titles(row: &Row) -> &'static [&'static str] {
    match row {
        Row { vs: Some(_), .. } => &["median", "vs", "change"],
        Row { baseline: Some(_), .. } => &["median", "baseline", "change"],
        _ => &["median", "p99", "MB read", "MB written", "draws", "triangles", "pixels"]
            [..cells(row).len()],
    }
}

fn memory(resources: &[Resource]) -> String {
    let megabytes = |some: &[Resource]| [megabytes(some.iter().map(|one| one.bytes).sum())];
    let (shown, rest) = resources.split_at(resources.len().min(RESOURCES_SHOWN));
    let mut text = line("GPU memory", ["MB"]);
    text.extend(shown.chunks(1).map(|one| line(&indented(&one[0].name), megabytes(one))));
    if !rest.is_empty() {
        text += &line(&format!("  {} more", rest.len()), megabytes(rest));
    }
    text + &line("  all", megabytes(resources))
}

/// The largest shares, each with the passes that it was spent in.
fn shares(title: &str, all: &[Share]) -> String {
    let (shown, rest) = all.split_at(all.len().min(SHARES_SHOWN));
    let mut text = format!("{title}\n");
    for Share { name, mean, passes } in shown {
        let passes = Vec::from_iter(
            passes.iter().map(|(pass, mean)| format!("{} {}", pass.escape_debug(), time(*mean))),
        );
        text += &format!("{:>10}{}: {}\n", time(*mean), indented(name), passes.join(", "));
    }
    if !rest.is_empty() {
        text +=
            &format!("{:>10}  {} more\n", time(rest.iter().map(|one| one.mean).sum()), rest.len());
    }
    text
}

pub fn of(report: &Report) -> String {
    let Report { frame, passes, cpu, cpu_total, script_share, .. } = report;
    let lines = |rows: &[Row]| {
        String::from_iter(rows.iter().map(|row| line(&indented(row.name), cells(row))))
    };
    let mut sections = vec![
        report.heading() + "\n",
        memory(&report.memory),
        line("CPU stages", titles(cpu_total))
            + &lines(cpu)
            + &line("  all", cells(cpu_total))
            + &line("  the script's share", [format!("{:.1}%", 100.0 * script_share)]),
        line("GPU passes", titles(frame)) + &lines(passes),
        line("frame", cells(frame)),
    ];
    if let Some(first) = report.zones.first() {
        sections.insert(3, line("Script zones", titles(first)) + &lines(&report.zones));
    }
    if let Some(Breakdown { lights, shadow_maps, objects, materials, functions }) =
        &report.breakdown
    {
        let lists = [
            ("By light", lights),
            ("By shadow map", shadow_maps),
            ("By object", objects),
            ("By material", materials),
            ("By Lua function", functions),
        ];
        sections.extend(
            lists
                .into_iter()
                .filter(|list| !list.1.is_empty())
                .map(|(title, all)| shares(title, all)),
        );
    }
    sections.join("\n")
}
