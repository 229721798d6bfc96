//! Mipmaps for images whose alpha decides what shows. A plain box filter would mix in the colour of
//! transparent texels, usually black, and would thin a cut-out until the alpha test removes it.

mod coverage;

use std::sync::LazyLock;

use glam::{UVec2, Vec3, Vec4};
use rayon::prelude::*;

use crate::asset::Image;
use crate::color::Color;

/// Cutoffs are rounded to this many steps, so that an animated one needs few sets of mipmaps.
const CUTOFF_STEPS: f32 = 20.0;
/// A cut-out's levels end at this size, since fewer texels cannot be partly covered.
const MIN_CUTOUT_SIDE: u32 = 4;
/// Fine enough to tell the darkest sRGB values apart.
const LINEAR_STEPS: usize = 1 << 14;
/// Smaller levels are not worth sharing between threads.
const MIN_ROWS_PER_TASK: usize = 32;

static TO_LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| Color::from_bytes([byte as u8; 4]).linear().x));
static TO_SRGB: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encode = |step| Color::from_linear(Vec4::splat(step as f32 / LINEAR_STEPS as f32));
    (0..=LINEAR_STEPS).map(|step| encode(step).to_bytes()[0]).collect()
});

/// How an image's alpha hides its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Transparency {
    Blended,
    /// Texels are cut out by an alpha test against this value.
    Cutout(u8),
}

impl Transparency {
    /// The transparency of an image that is cut out at an alpha above zero.
    pub fn cutout(cutoff: f32) -> Self {
        match (cutoff * CUTOFF_STEPS).round() {
            0.0 => Self::Blended,
            step => Self::Cutout((255.0 * step / CUTOFF_STEPS).ceil() as u8),
        }
    }

    fn weight(self, alpha: u8) -> u16 {
        match self {
            Self::Blended => u16::from(alpha) * 257,
            Self::Cutout(cutoff) if alpha >= cutoff => u16::MAX,
            // A texel near the rounded cutoff may pass the real one, so it keeps its colour.
            Self::Cutout(cutoff) => u16::from(alpha > cutoff / 2),
        }
    }
}

pub struct MipLevel {
    pub size: UVec2,
    /// sRGB with straight alpha.
    pub texels: Vec<[u8; 4]>,
    /// How much of each texel shows.
    weights: Vec<u16>,
}

/// Every level of an sRGB image, the largest first.
pub fn mipmaps(image: &Image, transparency: Transparency) -> Vec<MipLevel> {
    let texels = image.texels.as_chunks::<4>().0.to_vec();
    let weights = texels.iter().map(|texel| transparency.weight(texel[3])).collect();
    let whole = MipLevel { size: image.size, texels, weights };
    let halved = |level: &MipLevel| (level.size != UVec2::ONE).then(|| level.halved());
    let mut levels = Vec::from_iter(std::iter::successors(Some(whole), halved));
    for coarse in (1..levels.len()).rev() {
        let (finer, coarser) = levels.split_at_mut(coarse);
        finer[coarse - 1].dilate(&coarser[0]);
    }
    if let Transparency::Cutout(cutoff) = transparency {
        let larger = levels.partition_point(|level| level.size.max_element() >= MIN_CUTOUT_SIDE);
        levels.truncate(larger.max(1));
        for level in (1..levels.len()).rev() {
            let (finer, coarser) = levels.split_at_mut(level + 1);
            coverage::preserve(&mut finer[level], coarser.first(), cutoff);
        }
    }
    levels
}

/// The texels of a row or column that one of the next level covers, and the share of each.
fn footprint(index: u32, length: u32) -> Vec<(usize, f32)> {
    let (first, half) = (2 * index as usize, length / 2);
    let parts = match length {
        1 => vec![1],
        _ if length.is_multiple_of(2) => vec![half, half],
        _ => vec![half - index, half, index + 1],
    };
    (first..).zip(parts).map(|(texel, part)| (texel, part as f32 / length as f32)).collect()
}

impl MipLevel {
    /// Averages in linear light, with each colour weighted by how much of it shows.
    fn halved(&self) -> Self {
        let size = (self.size / 2).max(UVec2::ONE);
        let (width, count) = (size.x as usize, size.element_product() as usize);
        let (mut texels, mut weights) = (vec![[0; 4]; count], vec![0; count]);
        let columns = Vec::from_iter((0..size.x).map(|x| footprint(x, self.size.x)));
        let (to_linear, to_srgb) = (&*TO_LINEAR, &TO_SRGB[..]);
        let rows = texels.par_chunks_mut(width).zip(weights.par_chunks_mut(width)).enumerate();
        rows.with_min_len(MIN_ROWS_PER_TASK).for_each(|(y, (texels, weights))| {
            let rows = footprint(y as u32, self.size.y);
            for (x, columns) in columns.iter().enumerate() {
                let (mut color, mut alpha, mut weight) = ([0.0; 3], 0.0, 0.0);
                for &(row, height) in &rows {
                    for &(column, width) in columns {
                        let (at, area) = (row * self.size.x as usize + column, width * height);
                        let (texel, shown) = (self.texels[at], area * self.weights[at] as f32);
                        color[0] += shown * to_linear[texel[0] as usize];
                        color[1] += shown * to_linear[texel[1] as usize];
                        color[2] += shown * to_linear[texel[2] as usize];
                        alpha += area * texel[3] as f32;
                        weight += shown;
                    }
                }
                let scale = if weight > 0.0 { LINEAR_STEPS as f32 / weight } else { 0.0 };
                let encode = |channel: usize| to_srgb[(color[channel] * scale + 0.5) as usize];
                texels[x] = [encode(0), encode(1), encode(2), (alpha + 0.5) as u8];
                weights[x] = (weight + 0.99) as u16;
            }
        });
        Self { size, texels, weights }
    }

    /// Gives each hidden texel the colour of its visible neighbours, or else that of the coarser
    /// level, since texture filtering blends it with them.
    fn dilate(&mut self, coarser: &Self) {
        let (source, weights) = (self.texels.clone(), &self.weights[..]);
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let rows = self.texels.par_chunks_mut(width).enumerate();
        rows.with_min_len(MIN_ROWS_PER_TASK).for_each(|(y, texels)| {
            let [above, middle, below] =
                [y.saturating_sub(1), y, (y + 1).min(height - 1)].map(|row| row * width);
            let is_shown =
                |x: usize| weights[above + x] | weights[middle + x] | weights[below + x] > 0;
            let coarse_row = (y / 2).min(coarser.size.y as usize - 1) * coarser.size.x as usize;
            for (x, texel) in
                texels.iter_mut().enumerate().filter(|one| weights[middle + one.0] == 0)
            {
                let (left, right) = (x.saturating_sub(1), (x + 1).min(width - 1));
                let [red, green, blue, _] = if is_shown(left) || is_shown(x) || is_shown(right) {
                    let around = [above, middle, below].into_iter();
                    let around = around.flat_map(|row| row + left..=row + right);
                    weighted_mean(around.map(|at| (source[at], weights[at])))
                } else {
                    coarser.texels[coarse_row + (x / 2).min(coarser.size.x as usize - 1)]
                };
                *texel = [red, green, blue, texel[3]];
            }
        });
    }
}

fn weighted_mean(texels: impl Iterator<Item = ([u8; 4], u16)>) -> [u8; 4] {
    let weighted = |([red, green, blue, _], weight): ([u8; 4], u16)| {
        Vec3::new(red.into(), green.into(), blue.into()).extend(1.0) * f32::from(weight)
    };
    let sum: Vec4 = texels.filter(|texel| texel.1 > 0).map(weighted).sum();
    (sum / sum.w).round().as_u8vec4().into()
}
