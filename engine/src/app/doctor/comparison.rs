//! Compares a picture with its reference, allowing for what drivers may do differently.

use image::{Rgb, RgbImage};

/// Drivers round and filter differently, by up to this many levels of 255.
const LEVELS: u8 = 16;
/// The share of pixels that may be wrong.
const ALLOWED_SHARE: f64 = 0.002;
/// The levels by which a channel may be off on average, which catches a slight cast over everything.
const ALLOWED_BIAS: f64 = 1.5;

pub struct Comparison {
    pub wrong_share: f64,
    pub bias: f64,
    /// The reference, faded, with the wrong pixels in red.
    pub map: RgbImage,
}

impl Comparison {
    /// The pictures have the same size.
    pub fn new(picture: &RgbImage, reference: &RgbImage) -> Self {
        let (mut wrong, mut sums) = (0u32, [0.0f64; 3]);
        let map = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
            let (found, expected) = (picture[(x, y)], reference[(x, y)]);
            for (channel, sum) in sums.iter_mut().enumerate() {
                *sum += f64::from(found[channel]) - f64::from(expected[channel]);
            }
            // Both ways round, so that a line is noticed whether it is missing or extra.
            let is_right = is_near(found, reference, x, y) && is_near(expected, picture, x, y);
            wrong += u32::from(!is_right);
            Rgb(if is_right { [192 + expected[1] / 4; 3] } else { [255, 0, 0] })
        });
        let pixels = f64::from(picture.width() * picture.height());
        let bias = sums.map(f64::abs).into_iter().fold(0.0, f64::max) / pixels;
        Self { wrong_share: f64::from(wrong) / pixels, bias, map }
    }

    pub fn agrees(&self) -> bool {
        self.wrong_share <= ALLOWED_SHARE && self.bias <= ALLOWED_BIAS
    }
}

/// Whether a colour lies within the range of a pixel and its neighbours, as it does if an edge has moved a little.
fn is_near(color: Rgb<u8>, image: &RgbImage, x: u32, y: u32) -> bool {
    let (mut low, mut high) = ([u8::MAX; 3], [0; 3]);
    for row in y.saturating_sub(1)..image.height().min(y + 2) {
        for column in x.saturating_sub(1)..image.width().min(x + 2) {
            let near = image[(column, row)].0;
            for channel in 0..3 {
                low[channel] = low[channel].min(near[channel]);
                high[channel] = high[channel].max(near[channel]);
            }
        }
    }
    (0..3).all(|at| {
        (low[at].saturating_sub(LEVELS)..=high[at].saturating_add(LEVELS)).contains(&color[at])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_move_a_pixel_but_not_vanish_and_colours_may_not_drift() {
        let picture = |line: u32, ground: u8| {
            RgbImage::from_fn(200, 20, |x, _| Rgb([if x == line { 0 } else { ground }; 3]))
        };
        let agrees = |other| Comparison::new(&other, &picture(50, 200)).agrees();
        assert!(agrees(picture(50, 201)) && agrees(picture(51, 200)));
        assert!(
            !agrees(picture(53, 200)) && !agrees(picture(999, 200)) && !agrees(picture(50, 204))
        );
    }
}
