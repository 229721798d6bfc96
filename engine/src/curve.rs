//! The curves that turn light into bands, and how a set of them is baked for the atlas.

use std::sync::{Arc, LazyLock};

use glam::Vec4;

use crate::budget::Reservation;
use crate::color::Color;
use crate::diagnostic::Result;

pub const ATLAS_WIDTH: usize = 1024;
pub const ROWS_PER_SET: usize = 3;
/// The rows of this many sets fit in the image height that every Vulkan device supports.
pub const MAX_CURVE_SETS: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    #[default]
    Step,
    Linear,
    Smooth,
}

/// A curve has at least one key, in ascending `x`. A colour is linear RGBA, and a number fills all
/// four channels.
#[derive(Debug, Default)]
pub struct Curve {
    pub keys: Vec<(f32, Vec4)>,
    pub of_colors: bool,
    /// The curve's own interpolation, or `None` to use that of its set.
    pub ease: Option<Interpolation>,
    _reservation: Reservation,
}

impl Curve {
    pub fn new(
        mut keys: Vec<(f32, Vec4)>,
        of_colors: bool,
        ease: Option<Interpolation>,
    ) -> Result<Self> {
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { _reservation: Reservation::new(size_of_val(&keys[..]))?, keys, of_colors, ease })
    }

    pub fn sample(&self, x: f32, set_ease: Interpolation) -> Vec4 {
        let next = self.keys.partition_point(|key| key.0 <= x);
        let (from_x, from) = self.keys[next.saturating_sub(1)];
        let Some(&(to_x, to)) = self.keys.get(next).filter(|_| next > 0) else { return from };
        let along = (x - from_x) / (to_x - from_x);
        match self.ease.unwrap_or(set_ease) {
            Interpolation::Step => from,
            Interpolation::Linear => from.lerp(to, along),
            Interpolation::Smooth => from.lerp(to, along * along * (3.0 - 2.0 * along)),
        }
    }
}

/// Whether a set inherits, removes or defines one of its curves.
#[derive(Clone, Debug, Default)]
pub enum Slot {
    #[default]
    Inherited,
    /// The curve is removed, even if a fallback set defines it. Only a ramp can be removed.
    Dropped,
    Own(Arc<Curve>),
}

#[derive(Clone, Debug, Default)]
pub struct CurveSet {
    pub cel: Slot,
    pub specular: Slot,
    pub pop: Slot,
    pub band: Slot,
    pub band_color: Slot,
    pub ramp: Slot,
    pub penumbra: Slot,
    pub ease: Interpolation,
}

impl CurveSet {
    /// The curves, each with the name that scripts know it by.
    pub fn slots(&self) -> [(&'static str, &Slot); 7] {
        [
            ("cel", &self.cel),
            ("ramp", &self.ramp),
            ("specular", &self.specular),
            ("pop", &self.pop),
            ("band", &self.band),
            ("band_color", &self.band_color),
            ("penumbra", &self.penumbra),
        ]
    }
}

pub static BUILT_IN: LazyLock<CurveSet> = LazyLock::new(|| {
    let own = |of_colors, keys| Slot::Own(Arc::new(Curve { keys, of_colors, ..Curve::default() }));
    let steps =
        |keys: &[(f32, f32)]| own(false, keys.iter().map(|&(x, y)| (x, Vec4::splat(y))).collect());
    let blue = Color::hex(0x3060ff).linear();
    CurveSet {
        // The step is just past 0.5, so that a face which the light only grazes does not flicker
        // between tones.
        cel: steps(&[(0.0, 0.0), (0.53, 1.0)]),
        specular: steps(&[(0.0, 0.0), (0.5, 1.0)]),
        pop: steps(&[(0.0, 0.0), (0.72, 1.0)]),
        band: steps(&[(0.0, 0.0), (0.67, 1.0), (0.72, 0.0)]),
        band_color: own(true, vec![(0.0, blue), (0.35, blue.with_w(0.0))]),
        ramp: Slot::Dropped,
        penumbra: steps(&[(0.0, 0.0), (0.25, 0.4), (0.75, 1.0)]),
        ease: Interpolation::Step,
    }
});

/// One set's rows of the atlas.
pub struct BakedSet {
    pub rows: [Vec<Vec4>; ROWS_PER_SET],
    pub has_ramp: bool,
    /// Whether any curve has a gradient, which shows as a change across two consecutive texels.
    pub has_slopes: bool,
}

/// Bakes a set, taking each curve from the first of `sets` that has it, or else the built-in one.
pub fn bake(sets: &[&CurveSet]) -> BakedSet {
    let row = |slot: fn(&CurveSet) -> &Slot| -> Option<Vec<Vec4>> {
        let mut chain = sets.iter().copied().chain([&*BUILT_IN]);
        let set = chain.find(|set| !matches!(slot(set), Slot::Inherited))?;
        let Slot::Own(curve) = slot(set) else { return None };
        Some((0..ATLAS_WIDTH).map(|texel| curve.sample(texel_x(texel), set.ease)).collect())
    };
    let filled = |row: Option<Vec<Vec4>>| row.unwrap_or_else(|| vec![Vec4::ONE; ATLAS_WIDTH]);
    let [cel, specular, pop, band] =
        [row(|set| &set.cel), row(|set| &set.specular), row(|set| &set.pop), row(|set| &set.band)]
            .map(filled);
    let tones = (0..ATLAS_WIDTH).map(|i| Vec4::new(cel[i].x, specular[i].x, pop[i].x, band[i].x));
    let ramp = row(|set| &set.ramp);
    let has_ramp = ramp.is_some();
    let penumbra = filled(row(|set| &set.penumbra));
    let ramp = filled(ramp).into_iter().zip(penumbra).map(|(color, lit)| color.with_w(lit.x));
    let rows = [tones.collect(), filled(row(|set| &set.band_color)), ramp.collect()];
    let slopes = |run: &[Vec4]| ((run[1] - run[0]) * (run[2] - run[1])).max_element() > 0.0;
    BakedSet { has_ramp, has_slopes: rows.iter().any(|row| row.windows(3).any(slopes)), rows }
}

/// A texel stands for its centre, but the two at the ends stand for exactly 0 and 1.
fn texel_x(texel: usize) -> f32 {
    match texel {
        0 => 0.0,
        last if last == ATLAS_WIDTH - 1 => 1.0,
        inner => (inner as f32 + 0.5) / ATLAS_WIDTH as f32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(keys: &[(f32, f32)]) -> Curve {
        Curve { keys: keys.iter().map(|&(x, y)| (x, Vec4::splat(y))).collect(), ..Curve::default() }
    }

    #[test]
    fn each_ease_follows_its_formula_and_holds_its_ends() {
        let curve = curve(&[(0.2, 0.0), (0.6, 1.0)]);
        let eases = [Interpolation::Step, Interpolation::Linear, Interpolation::Smooth];
        for (ease, expected) in eases.into_iter().zip([0.0, 0.25, 0.15625]) {
            assert!((curve.sample(0.3, ease).x - expected).abs() < 1e-6);
            assert_eq!([0.0, 0.6, 1.0].map(|x| curve.sample(x, ease).x), [0.0, 1.0, 1.0]);
        }
    }

    #[test]
    fn a_key_lands_within_a_texel_of_its_x() {
        for x in [0.0001, 0.3333, 0.5, 0.777, 0.9999, 1.0] {
            let cel = Slot::Own(curve(&[(0.0, 0.0), (x, 1.0)]).into());
            let baked = bake(&[&CurveSet { cel, ..CurveSet::default() }]);
            let first_lit = baked.rows[0].iter().position(|texel| texel.x == 1.0).unwrap();
            assert!((first_lit as f32 / 1024.0 - x).abs() <= 1.0 / 1024.0, "{x}");
        }
    }

    #[test]
    fn curves_are_inherited_and_a_ramp_can_be_dropped() {
        let flat = |y| Slot::Own(curve(&[(0.0, y)]).into());
        let scene =
            CurveSet { cel: flat(0.25), pop: flat(0.5), ramp: flat(0.1), ..CurveSet::default() };
        let own = CurveSet { cel: flat(0.75), ramp: Slot::Dropped, ..CurveSet::default() };
        let baked = bake(&[&own, &scene]);
        assert_eq!(baked.rows[0][1023], Vec4::new(0.75, 1.0, 0.5, 0.0));
        assert!(!baked.has_ramp && bake(&[&scene]).has_ramp);
    }
}
