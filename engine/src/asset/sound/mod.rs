//! A decoded sound, and what can be measured of it at any moment.

mod decode;
mod vowels;

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock, OnceLock};

use glam::Vec2;
use realfft::{RealFftPlanner, RealToComplex};

pub use self::vowels::{VOWELS, VowelWeights};
use crate::budget::Reservation;

/// Every sound is resampled to this many frames a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// The number of octave bands, the lowest of which is centred on 62.5 Hz.
pub const BANDS: usize = 8;
const LOWEST_CENTER: f32 = 62.5;
/// The frames that loudness and bands are measured over, which last 43 ms.
const WINDOW: usize = 2048;

static FFT: LazyLock<Arc<dyn RealToComplex<f32>>> =
    LazyLock::new(|| RealFftPlanner::new().plan_fft_forward(WINDOW));

#[derive(Default)]
pub struct Sound {
    pub name: String,
    /// Left and right.
    pub frames: Vec<Vec2>,
    vowels: OnceLock<vowels::VowelTrack>,
    reservation: Reservation,
}

fn hann(index: usize, length: usize) -> f32 {
    0.5 - 0.5 * (TAU * (index as f32 + 0.5) / length as f32).cos()
}

impl Sound {
    pub fn bytes(&self) -> usize {
        self.reservation.bytes()
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(SAMPLE_RATE)
    }

    /// Silence lies beyond both ends.
    pub fn frame(&self, index: i64) -> Vec2 {
        usize::try_from(index).ok().and_then(|at| self.frames.get(at)).copied().unwrap_or_default()
    }

    /// The mean of both channels, in a Hann window around a moment. Its mean square is the signal's.
    fn window(&self, seconds: f64) -> Vec<f32> {
        let first = (seconds * f64::from(SAMPLE_RATE)).round() as i64 - WINDOW as i64 / 2;
        let gain = (8.0_f32 / 3.0).sqrt() / 2.0;
        let sample = |at| self.frame(first + at as i64).element_sum() * gain * hann(at, WINDOW);
        (0..WINDOW).map(sample).collect()
    }

    /// The root mean square around a moment.
    pub fn loudness(&self, seconds: f64) -> f32 {
        (self.window(seconds).iter().map(|one| one * one).sum::<f32>() / WINDOW as f32).sqrt()
    }

    /// The root mean square of each octave. The outer bands reach to the ends of the spectrum.
    pub fn bands(&self, seconds: f64) -> [f32; BANDS] {
        let (mut spectrum, mut powers) = (FFT.make_output_vec(), [0.0; BANDS]);
        FFT.process(&mut self.window(seconds), &mut spectrum).expect("the lengths are the plan's");
        for (bin, value) in spectrum.iter().enumerate().skip(1) {
            let hertz = bin as f32 * SAMPLE_RATE as f32 / WINDOW as f32;
            let band = (hertz / LOWEST_CENTER).log2().round() as usize;
            powers[band.min(BANDS - 1)] += 2.0 * value.norm_sqr();
        }
        powers.map(|power| power.sqrt() / WINDOW as f32)
    }

    /// The first call analyses the whole sound.
    pub fn vowels(&self, seconds: f64) -> VowelWeights {
        self.vowels.get_or_init(|| vowels::VowelTrack::of(self)).at(seconds)
    }
}
