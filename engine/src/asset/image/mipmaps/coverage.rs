//! Keeps the share of a mipmap that passes the alpha test equal to the full image's.
//!
//! This follows Castaño's "Computing alpha mipmaps", which adjusts a whole level at once. Here each
//! tile has its own bias, because one atlas holds both solid shapes and fine strands.

use glam::{FloatExt, UVec2, Vec2};
use rayon::prelude::*;

use super::MipLevel;

const TILE_SIDE: u32 = 8;
const SAMPLES_PER_TEXEL: u32 = 4;
/// A tile whose coverage is wrong by no more than this many samples keeps its alpha.
const TOLERANCE: usize = 1;
/// Strands far finer than a texel average to an even alpha, of which a test passes all or nothing.
/// So texels whose coverage is within this share of their neighbours' are dithered.
const MAX_DITHERED_CONTRAST: f32 = 0.125;
/// The range of that dither's alpha, out of 255.
const DITHER_RANGE: f32 = 80.0;
/// Filtering narrows the dither to about this share of its range.
const FILTERED_RANGE: f32 = 0.55;
/// The greatest weight of the coarser level in a sample, against 1 for the tile's own. More would
/// make the tile too dense where it is read alone.
const MAX_COARSER_WEIGHT: f32 = 0.4;
/// The step of Roberts's R2 sequence, whose points spread evenly over a square.
const R2: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);

/// `coarser` is the next level, which has had its turn already.
pub fn preserve(level: &mut MipLevel, coarser: Option<&MipLevel>, cutoff: u8) {
    let tiles = (level.size + TILE_SIDE - 1) / TILE_SIDE;
    let corner = |tile: u32| UVec2::new(tile % tiles.x, tile / tiles.x) * TILE_SIDE;
    let texel_size = level.size.as_vec2().recip();
    let adjusted = |tile| {
        let corner = corner(tile);
        let margin = |place: Vec2| {
            let uv = (corner.as_vec2() + place) * texel_size;
            coarser.map_or(0.0, |coarser| coarser.alpha_at(uv) - f32::from(cutoff))
        };
        Some((corner, Tile::new(level, corner, cutoff)?.adjusted(cutoff, margin)))
    };
    let changes: Vec<_> =
        (0..tiles.element_product()).into_par_iter().filter_map(adjusted).collect();
    for (corner, alphas) in changes {
        for (texel, alpha) in texels_of(level.size, corner).zip(alphas) {
            level.texels[(texel.y * level.size.x + texel.x) as usize][3] = alpha;
        }
    }
}

fn texels_of(size: UVec2, corner: UVec2) -> impl Iterator<Item = UVec2> {
    let end = (corner + TILE_SIDE).min(size);
    (corner.y..end.y).flat_map(move |y| (corner.x..end.x).map(move |x| UVec2::new(x, y)))
}

/// Samples as the GPU does an image of this size, whose `texel`s are counted row by row.
fn bilinear(size: UVec2, place: Vec2, texel: impl Fn(usize) -> f32) -> f32 {
    let (x, y) = ((place.x - 0.5).max(0.0), (place.y - 0.5).max(0.0));
    let (width, left, top) = (size.x as usize, x as usize, y as usize);
    let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(size.y as usize - 1));
    let along = |row: usize| {
        let first = texel(row * width + left);
        first + (texel(row * width + right) - first) * (x - left as f32)
    };
    let upper = along(top);
    upper + (along(bottom) - upper) * (y - top as f32)
}

impl MipLevel {
    fn alpha_at(&self, uv: Vec2) -> f32 {
        bilinear(self.size, uv * self.size.as_vec2(), |at| self.texels[at][3].into())
    }
}

struct Tile {
    size: UVec2,
    /// Dithered, with a border of one texel.
    alphas: Vec<f32>,
    /// The area that the full image covers here, in texels.
    covered: f32,
}

impl Tile {
    /// Measures a block, unless it is all covered or all clear.
    fn new(level: &MipLevel, corner: UVec2, cutoff: u8) -> Option<Self> {
        let size = (level.size - corner).min(UVec2::splat(TILE_SIDE));
        let row = |y: u32| {
            &level.weights[((corner.y + y) * level.size.x + corner.x) as usize..][..size.x as usize]
        };
        let total: u32 = (0..size.y).flat_map(row).map(|&weight| u32::from(weight)).sum();
        let covered = total as f32 / f32::from(u16::MAX);
        if covered < 0.01 || covered > size.element_product() as f32 - 0.01 {
            return None;
        }
        let bordered = (0..size.y + 2).flat_map(|y| (0..size.x + 2).map(move |x| UVec2::new(x, y)));
        let clamped =
            |texel: UVec2| (corner + texel).saturating_sub(UVec2::ONE).min(level.size - 1);
        let alphas = bordered.map(|texel| dithered(level, clamped(texel), cutoff)).collect();
        Some(Self { size, alphas, covered })
    }

    /// `place` is in texels from the tile's corner.
    fn alpha_at(&self, place: Vec2) -> f32 {
        let size = self.size + 2;
        bilinear(size, place + 1.0, |at| self.alphas[at])
    }

    /// The block's alphas, with the least bias that gives the right coverage. Trilinear filtering mixes in
    /// the coarser level, whose alpha at a place is above the cutoff by `margin`.
    fn adjusted(&self, cutoff: u8, margin: impl Fn(Vec2) -> f32) -> Vec<u8> {
        let texels = || texels_of(self.size, UVec2::ZERO);
        let (mut samples, mut offset) = (Vec::new(), Vec2::splat(0.5));
        for texel in texels() {
            for sample in 0..SAMPLES_PER_TEXEL {
                offset = (offset + R2).fract();
                let place = texel.as_vec2() + offset;
                let mixed = MAX_COARSER_WEIGHT * sample as f32 / (SAMPLES_PER_TEXEL - 1) as f32;
                samples.push((self.alpha_at(place) + mixed * margin(place)) as u8);
            }
        }
        samples.sort_unstable();
        let failing = samples.len() - (self.covered * SAMPLES_PER_TEXEL as f32).round() as usize;
        let lowest = failing.checked_sub(TOLERANCE + 1).map_or(0, |last| samples[last]);
        let highest = samples.get(failing + TOLERANCE).copied().unwrap_or(u8::MAX);
        let bias = f32::from(cutoff) - f32::from(cutoff.clamp(lowest, highest));
        let at = |texel: UVec2| ((texel.y + 1) * (self.size.x + 2) + texel.x + 1) as usize;
        texels().map(|texel| (self.alphas[at(texel)] + bias + 0.5) as u8).collect()
    }
}

/// A texel's alpha, dithered about the cutoff where it is partly covered and much like its neighbours.
fn dithered(level: &MipLevel, UVec2 { x, y }: UVec2, cutoff: u8) -> f32 {
    let at = |x: u32, y: u32| (y * level.size.x + x) as usize;
    let (alpha, weight) = (level.texels[at(x, y)][3], level.weights[at(x, y)]);
    if weight <= 1 || weight == u16::MAX {
        return alpha.into();
    }
    let neighbours = [
        at(x.saturating_sub(1), y),
        at((x + 1).min(level.size.x - 1), y),
        at(x, y.saturating_sub(1)),
        at(x, (y + 1).min(level.size.y - 1)),
    ];
    let share = |weight: u16| f32::from(weight) / f32::from(u16::MAX);
    let contrast = neighbours.iter().map(|&near| level.weights[near].abs_diff(weight)).max();
    let evenness = (1.0 - share(contrast.unwrap_or(0)) / MAX_DITHERED_CONTRAST).max(0.0);
    let noise = R2.dot(UVec2::new(x, y).as_vec2()).fract() - 0.5;
    let noisy = f32::from(cutoff) + DITHER_RANGE * (noise + FILTERED_RANGE * (share(weight) - 0.5));
    f32::from(alpha).lerp(noisy, evenness).clamp(0.0, 255.0)
}
