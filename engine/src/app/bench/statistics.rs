//! Statistics of a benchmark's frame times.

use serde::{Deserialize, Serialize};

/// The median and the 99th percentile of some times, in milliseconds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Summary {
    pub median: f64,
    pub p99: f64,
}

fn sorted(times: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times
}

impl Summary {
    pub fn of(times: &[f64]) -> Self {
        let (times, last) = (sorted(times.iter().copied()), times.len() - 1);
        Self {
            median: (times[last / 2] + times[last.div_ceil(2)]) / 2.0,
            p99: times[(times.len() * 99).div_ceil(100) - 1],
        }
    }
}

/// The paired difference between two variants. Each pair of frames is drawn back to back, which
/// cancels the machine's drift.
#[derive(Clone, Serialize)]
pub struct Difference {
    /// The median of the second variant's time minus the first's.
    pub change: f64,
    pub within_noise: bool,
}

impl Difference {
    /// A change below this share of the time counts as noise, however consistent it is.
    const MIN_RELATIVE_CHANGE: f64 = 0.02;
    /// The critical value of the normal distribution for 99% confidence.
    const Z_SCORE: f64 = 2.58;

    /// Uses a sign test, which assumes nothing about how the times are distributed.
    pub fn between(first: &[f64], second: &[f64]) -> Self {
        let changes = sorted(first.iter().zip(second).map(|(first, second)| second - first));
        let (count, change) = (changes.len() as f64, Summary::of(&changes).median);
        let lead: f64 =
            changes.iter().filter(|change| **change != 0.0).map(|change| change.signum()).sum();
        let is_small = change.abs() <= Self::MIN_RELATIVE_CHANGE * Summary::of(first).median;
        Self { change, within_noise: is_small || lead.abs() - 1.0 < Self::Z_SCORE * count.sqrt() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_change_shows_through_drift_and_jitter_does_not() {
        let drifting: Vec<f64> = (0..40).map(|frame| 10.0 + f64::from(frame)).collect();
        let with = |change: fn(usize) -> f64| {
            drifting
                .iter()
                .enumerate()
                .map(|(frame, time)| time + change(frame))
                .collect::<Vec<_>>()
        };
        let steady = Difference::between(&drifting, &with(|_| 2.0));
        assert_eq!((steady.change, steady.within_noise), (2.0, false));
        assert!(
            Difference::between(&drifting, &with(|frame| [3.0, -3.0, 2.0, 4.0, -1.0][frame % 5]))
                .within_noise
        );
        assert!(Difference::between(&drifting[..5], &with(|_| 2.0)[..5]).within_noise);
    }
}
