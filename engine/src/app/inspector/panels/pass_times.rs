//! The times of the GPU's passes, and how a reload has changed them.

use std::collections::VecDeque;

use egui::{Align2, FontId, Sense, Ui, vec2};

use crate::app::inspector::theme::{SELECTED, TEXT};
use crate::stopwatch::{Spans, milliseconds, names};

/// How many frames a pass's time is the median of.
const FRAMES: usize = 9;
/// The first frames after a reload are the old shaders', or pay for the driver's own compiling.
const UNSETTLED_FRAMES: usize = 3;

#[derive(Default)]
pub struct PassTimes {
    recent: VecDeque<Spans>,
    comparing: Option<Comparison>,
}

struct Comparison {
    /// The passes that were reloaded, and their times before that.
    before: Vec<(&'static str, Vec<f64>)>,
    frames_to_wait: usize,
}

fn median(sorted: &[f64]) -> Option<f64> {
    sorted.get(sorted.len() / 2).copied()
}

/// Whether two runs of times are alike by a Mann-Whitney test at 99% confidence. A pair that differs by under 2% is a tie.
fn is_noise(before: &[f64], after: &[f64]) -> bool {
    let order = |a: f64, b: f64| if (a - b).abs() <= 0.02 * a { 0.0 } else { (a - b).signum() };
    let lead: f64 = before.iter().flat_map(|&a| after.iter().map(move |&b| order(a, b))).sum();
    let (pairs, count) = ((before.len() * after.len()) as f64, (before.len() + after.len()) as f64);
    lead.abs() < 2.58 * (pairs * (count + 1.0) / 3.0).sqrt()
}

impl PassTimes {
    /// From the shortest to the longest.
    fn times(&self, pass: &str) -> Vec<f64> {
        let mut times: Vec<f64> =
            self.recent.iter().filter_map(|frame| frame.time_in(pass)).map(milliseconds).collect();
        times.sort_by(f64::total_cmp);
        times
    }

    fn median(&self, pass: &str) -> Option<f64> {
        median(&self.times(pass))
    }

    pub fn compare(&mut self, passes: &[&'static str]) {
        let before = passes.iter().map(|&pass| (pass, self.times(pass)));
        self.comparing = Some(Comparison {
            before: before.collect(),
            frames_to_wait: FRAMES + UNSETTLED_FRAMES,
        });
    }

    pub fn is_comparing(&self) -> bool {
        self.comparing.is_some()
    }

    /// Returns the comparisons that this frame completes. A frame that was not timed is left out.
    pub fn add(&mut self, frame: &Spans) -> Vec<String> {
        if frame.0.is_empty() {
            return Vec::new();
        }
        let mut slot = if self.recent.len() == FRAMES {
            self.recent.pop_front().unwrap_or_default()
        } else {
            Spans::default()
        };
        slot.0.clone_from(&frame.0);
        self.recent.push_back(slot);
        let done = self.comparing.take_if(|comparison| {
            comparison.frames_to_wait -= 1;
            comparison.frames_to_wait == 0
        });
        let compared = |(pass, before): (_, Vec<f64>)| {
            let after = self.times(pass);
            let verdict = if is_noise(&before, &after) {
                ", which is within the noise between frames"
            } else {
                ""
            };
            Some(format!(
                "{pass}: {:.2} ms before, {:.2} ms after{verdict}",
                median(&before)?,
                median(&after)?
            ))
        };
        done.into_iter().flat_map(|done| done.before).filter_map(compared).collect()
    }

    pub fn show(&self, ui: &mut Ui) {
        let passes = names(self.recent.back().into_iter().flat_map(|frame| &frame.0));
        let times: Vec<(&str, f64)> =
            passes.into_iter().filter_map(|pass| Some((pass, self.median(pass)?))).collect();
        ui.strong(format!("{:.2} ms in all", times.iter().map(|pass| pass.1).sum::<f64>()));
        let longest = times.iter().map(|pass| pass.1).fold(1e-9, f64::max);
        for (name, time) in times {
            let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
            let bar = row.with_max_x(row.left() + (row.width() * (time / longest) as f32).max(1.0));
            ui.painter().rect_filled(bar, 2, SELECTED);
            let write = |at, anchor, text: String| {
                ui.painter().text(at, anchor, text, FontId::monospace(11.0), TEXT)
            };
            write(row.left_center() + vec2(3.0, 0.0), Align2::LEFT_CENTER, name.into());
            write(row.right_center() - vec2(3.0, 0.0), Align2::RIGHT_CENTER, format!("{time:.2}"));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_change_smaller_than_the_jitter_is_noise() {
        let before = [10.0, 10.5, 11.0, 11.5, 12.0, 12.5, 13.0, 13.5, 14.0];
        assert!(super::is_noise(&before, &before.map(|time| time + 1.0)));
        assert!(!super::is_noise(&before, &before.map(|time| time + 5.0)));
    }
}
