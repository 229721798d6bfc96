//! The compiled graph as a drawing: a row for each pass, and a column for each image and buffer.

use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::statistics::Summary;
use super::subject::{Sample, Subject};
use super::svg::{self, Canvas, DrawResult, GRID_COLOR, TEXT_COLOR, label, text_style};
use crate::diagnostic::Result;
use crate::graph::compile::{Compiled, Origin, Shape};
use crate::stopwatch::milliseconds;

/// The layout, in pixels: the size of a cell, where the names end, and where the bars and the grid
/// start.
const CELL: i32 = 24;
const NAMES_END: i32 = 140;
const BARS: i32 = 215;
const GRID: (i32, i32) = (400, 310);

const TIME: RGBColor = RGBColor(0xe0, 0x58, 0x4c);
const WITHIN_FRAME: RGBColor = RGBColor(0x9d, 0xbe, 0xf2);
const OUTLIVES_FRAME: RGBColor = RGBColor(0xf5, 0xcf, 0x7d);
const LEGEND: [&str; 5] = [
    "Passes run downwards, each with its median time.",
    "A bar is a resource's life: blue within the frame,",
    "yellow if it outlasts it.",
    "A dot is a write, and a ring is a read.",
    "Resources with one number share their memory.",
];

fn middle(column: usize, row: usize) -> (i32, i32) {
    (GRID.0 + CELL * column as i32 + CELL / 2, GRID.1 + CELL * row as i32 + CELL / 2)
}

fn anchored(side: HPos) -> TextStyle<'static> {
    text_style(15).pos(Pos::new(side, VPos::Center))
}

/// Each step's median, over the frames that ran the same passes as the newest.
fn step_times(graph: &Compiled, samples: &[Sample]) -> Vec<f64> {
    let steps = &graph.plan.steps;
    let alike = samples.iter().filter_map(|sample| {
        let spans = &sample.passes.0[sample.passes.0.len().checked_sub(steps.len())?..];
        spans.iter().zip(steps).all(|(span, step)| span.name == step.name).then_some(spans)
    });
    let median = |step: usize| {
        let times: Vec<f64> = alike.clone().map(|spans| milliseconds(spans[step].length)).collect();
        if times.is_empty() { 0.0 } else { Summary::of(&times).median }
    };
    (0..steps.len()).map(median).collect()
}

fn draw_passes(canvas: &Canvas, graph: &Compiled, times: &[f64]) -> DrawResult {
    let longest = times.iter().copied().fold(1e-9, f64::max);
    for (row, (step, time)) in graph.plan.steps.iter().zip(times).enumerate() {
        let (y, end) = (middle(0, row).1, canvas.dim_in_pixel().0 as i32 - CELL);
        let bar = (time / longest * f64::from(GRID.0 - BARS - CELL)).ceil() as i32;
        canvas.draw(&PathElement::new([(BARS, y), (end, y)], GRID_COLOR))?;
        canvas.draw(&Rectangle::new([(BARS, y - 7), (BARS + bar, y + 7)], TIME.filled()))?;
        canvas.draw_text(&label(step.name), &anchored(HPos::Right), (NAMES_END, y))?;
        canvas.draw_text(&format!("{time:.2} ms"), &anchored(HPos::Right), (BARS - 6, y))?;
    }
    Ok(())
}

fn draw_resource(
    canvas: &Canvas,
    graph: &Compiled,
    column: usize,
    resource: usize,
    memory: usize,
) -> DrawResult {
    let declared = &graph.resources[resource];
    let uses = graph.plan.steps.iter().enumerate().filter_map(|(row, step)| {
        let used = graph.passes[step.pass].uses.iter().find(|used| used.resource == resource)?;
        Some((middle(column, row), used.access.writes()))
    });
    let uses: Vec<_> = uses.collect();
    let (Some(&((x, top), _)), Some(&((_, bottom), _))) = (uses.first(), uses.last()) else {
        return Ok(());
    };
    let color = if declared.origin == Origin::Transient { WITHIN_FRAME } else { OUTLIVES_FRAME };
    canvas.draw(&PathElement::new([(x, GRID.1 - 4), (x, top)], GRID_COLOR))?;
    canvas.draw(&Rectangle::new([(x - 8, top - 10), (x + 8, bottom + 10)], color.filled()))?;
    for (place, writes) in uses {
        canvas.draw(&Circle::new(place, 4, ShapeStyle { filled: writes, ..TEXT_COLOR.into() }))?;
    }
    let shape = match declared.shape {
        Shape::Image(desc) => format!("{:?} {}x{}", desc.format, desc.size.x, desc.size.y),
        Shape::Buffer { bytes } => format!("{} KiB", bytes.div_ceil(1024)),
    };
    let upwards = anchored(HPos::Left).transform(FontTransform::Rotate270);
    canvas.draw_text(
        &format!("{}  {}: {shape}", memory + 1, declared.name),
        &upwards,
        (x, GRID.1 - 8),
    )
}

pub fn write(path: &Path, subject: &Subject) -> Result<()> {
    let graph = subject.renderer.newest_graph();
    let memories = graph.plan.allocation_of.iter().enumerate();
    let mut used: Vec<_> =
        memories.filter_map(|(resource, memory)| Some(((*memory)?, resource))).collect();
    used.sort_unstable();
    let (width, height) = middle(used.len() + 1, graph.plan.steps.len() + 1);
    svg::write(path, (width as u32, height as u32), |canvas| {
        canvas.draw_text(
            &label(&subject.gpu.device.adapter.name),
            &text_style(18),
            (CELL, CELL),
        )?;
        for (line, text) in (3..).zip(LEGEND) {
            canvas.draw_text(text, &text_style(15), (CELL, 20 * line))?;
        }
        draw_passes(canvas, graph, &step_times(graph, &subject.samples))?;
        let mut columns = used.iter().enumerate();
        columns.try_for_each(|(column, &(memory, resource))| {
            draw_resource(canvas, graph, column, resource, memory)
        })
    })
}
