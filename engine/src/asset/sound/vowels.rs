//! Lip sync: which of five vowels speech is nearest to, by its first two formants.
//!
//! Linear prediction gives the vocal tract's spectral envelope, whose peaks are the formants. A higher
//! voice comes from a shorter tract, so the speaker's pitch scales the formants that each vowel is expected at.

use std::f32::consts::TAU;

use glam::Vec2;
use rayon::prelude::*;

use super::decode::resample;
use super::{SAMPLE_RATE, Sound, hann};

/// VRM's names for the vowels a, i, u, e and o.
pub const VOWELS: [&str; 5] = ["aa", "ih", "ou", "ee", "oh"];
/// A weight for each of [`VOWELS`]. Their sum is at most 1.
pub type VowelWeights = [f32; 5];

/// The first two formants of each vowel in a low voice, in hertz.
const FORMANTS: [Vec2; 5] = [
    Vec2::new(750.0, 1300.0),
    Vec2::new(280.0, 2250.0),
    Vec2::new(320.0, 950.0),
    Vec2::new(480.0, 1900.0),
    Vec2::new(500.0, 900.0),
];
/// The standard deviation of a vowel's formants, as a natural logarithm.
const SPREAD: Vec2 = Vec2::new(0.16, 0.2);

const RATE: u32 = 10_000;
const HOPS_PER_SECOND: usize = 100;
const WINDOW: usize = 320;
const ORDER: usize = 12;
const PRE_EMPHASIS: f32 = 0.9;
/// The spacing at which the envelope is searched for peaks, in hertz.
const GRID: f32 = 20.0;
/// The weights by which neighbouring hops are averaged, since a mouth cannot jump.
const SMOOTHING: [f32; 7] = [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0];

pub struct VowelTrack(Vec<VowelWeights>);

/// The measurements of one window.
struct Hop {
    level: f32,
    formants: Option<Vec2>,
    /// None for noise, such as an "s".
    pitch: Option<f32>,
}

fn autocorrelation(samples: &[f32], lag: usize) -> f32 {
    samples.iter().zip(&samples[lag..]).map(|(a, b)| a * b).sum()
}

/// The coefficients of the prediction error filter, by Levinson and Durbin's recursion.
fn predictor(samples: &[f32]) -> [f32; ORDER + 1] {
    let correlations: [f32; ORDER + 1] = std::array::from_fn(|lag| autocorrelation(samples, lag));
    let (mut filter, mut error) = ([0.0; ORDER + 1], correlations[0] * 1.0001 + 1e-12);
    filter[0] = 1.0;
    for order in 1..=ORDER {
        let reflection =
            -(0..order).map(|tap| filter[tap] * correlations[order - tap]).sum::<f32>() / error;
        let earlier = filter;
        (1..=order).for_each(|tap| filter[tap] += reflection * earlier[order - tap]);
        error *= 1.0 - reflection * reflection;
    }
    filter
}

fn formants(samples: &[f32]) -> Option<Vec2> {
    let emphasised = samples
        .windows(2)
        .enumerate()
        .map(|(at, pair)| (pair[1] - PRE_EMPHASIS * pair[0]) * hann(at, WINDOW));
    let filter = predictor(&Vec::from_iter(emphasised));
    let envelope = Vec::from_iter((0..160).map(|step| {
        let turn = Vec2::from_angle(TAU * GRID * step as f32 / RATE as f32);
        -filter.iter().fold(Vec2::ZERO, |sum, &tap| turn.rotate(sum) + Vec2::X * tap).length().ln()
    }));
    // Two close formants may make one peak and a shoulder, and the curvature peaks at both.
    let curvature = Vec::from_iter(envelope.array_windows().map(|[a, b, c]| 2.0 * b - a - c));
    let peaks =
        curvature.array_windows().zip(2..).filter(|([a, b, c], _)| b > a && b >= c && *b > 0.012);
    let mut peaks = peaks.map(|(_, step)| GRID * step as f32).filter(|&hertz| hertz > 180.0);
    Some(Vec2::new(peaks.next()?, peaks.next()?))
}

/// The fundamental frequency, between 70 and 500 Hz.
fn pitch(samples: &[f32]) -> Option<f32> {
    let lags = (RATE / 500..RATE / 70).map(|lag| (autocorrelation(samples, lag as usize), lag));
    let (likeness, lag) = lags.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness > 0.35 * autocorrelation(samples, 0)).then(|| RATE as f32 / lag as f32)
}

fn percentile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    values.sort_by(f32::total_cmp);
    values.get((share * values.len() as f32) as usize).copied()
}

impl Hop {
    fn new(samples: &[f32]) -> Self {
        let level = (autocorrelation(samples, 0) / WINDOW as f32).sqrt();
        Self { level, formants: formants(samples), pitch: pitch(samples) }
    }

    fn weights(&self, loud: f32, tract_scale: f32) -> VowelWeights {
        let Some(found) = self.formants else { return [0.0; 5] };
        let distances = FORMANTS.map(|expected| {
            ((found / expected / tract_scale).map(f32::ln) / SPREAD).length_squared()
        });
        let nearest = distances.into_iter().fold(f32::MAX, f32::min);
        let likelihoods = distances.map(|distance| ((nearest - distance) / 2.0).exp());
        // The mouth is shut 26 dB below the loud passages, and fully open from 6 dB below them.
        let open = (1.3 + (self.level / loud).log10()).clamp(0.0, 1.0);
        let open = open * if self.pitch.is_some() { 1.0 } else { 0.3 };
        likelihoods.map(|one| open * one / likelihoods.iter().sum::<f32>())
    }
}

impl VowelTrack {
    pub fn of(sound: &Sound) -> Self {
        let mono = Vec::from_iter(sound.frames.iter().map(|frame| frame.element_sum() / 2.0));
        let mono = resample(&mono, 1, [SAMPLE_RATE, RATE]).unwrap_or_default();
        let padded = [&[0.0; WINDOW / 2][..], &mono, &[0.0; WINDOW / 2]].concat();
        let hops: Vec<Hop> = padded
            .par_windows(WINDOW)
            .step_by(RATE as usize / HOPS_PER_SECOND)
            .map(Hop::new)
            .collect();

        let voiced = || hops.iter().filter(|hop| hop.pitch.is_some() && hop.level > 1e-3);
        let loud = percentile(voiced().map(|hop| hop.level).collect(), 0.9).unwrap_or(1.0);
        let pitch = percentile(voiced().filter_map(|hop| hop.pitch).collect(), 0.5).unwrap_or(0.0);
        let tract_scale = (pitch / 115.0).powf(0.2).clamp(1.0, 1.25);
        let raw = Vec::from_iter(hops.iter().map(|hop| hop.weights(loud, tract_scale)));
        let smoothed = |hop: usize| {
            std::array::from_fn(|vowel| {
                let weight = |tap: usize| {
                    Some(
                        raw.get((hop + tap).checked_sub(SMOOTHING.len() / 2)?)?[vowel]
                            * SMOOTHING[tap],
                    )
                };
                (0..SMOOTHING.len()).filter_map(weight).sum::<f32>() / SMOOTHING.iter().sum::<f32>()
            })
        };
        Self((0..raw.len()).map(smoothed).collect())
    }

    pub fn at(&self, seconds: f64) -> VowelWeights {
        let place = seconds * HOPS_PER_SECOND as f64;
        match self.0.get(place as usize..) {
            Some([from, to, ..]) if place >= 0.0 => std::array::from_fn(|vowel| {
                from[vowel] + (to[vowel] - from[vowel]) * place.fract() as f32
            }),
            _ => [0.0; 5],
        }
    }
}
