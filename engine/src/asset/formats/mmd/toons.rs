//! Toon textures as ramps. Their top is the side that faces the light.

use glam::Vec4;

use crate::asset::Image;
use crate::color::Color;
use crate::curve::{Curve, CurveSet, Interpolation, Slot};
use crate::diagnostic::Result;

const ROWS: f32 = 32.0;
const WHITE: u32 = 0xffffff;

/// The ten that come with MMD, as rows of 32 and their colours. The last four are white.
const SHARED: [&[(f32, u32)]; 6] = [
    &[(15.5, WHITE), (16.5, 0xcdcdcd)],
    &[(15.5, WHITE), (16.5, 0xf5e1e1)],
    &[(15.5, WHITE), (16.5, 0x9a9a9a)],
    &[(15.5, WHITE), (16.5, 0xf8efeb)],
    &[(19.0, WHITE), (26.0, 0xffe7dd)],
    &[(7.5, 0xffed61), (10.5, 0xfffef2), (12.5, 0xffed61), (22.0, 0xffed61), (27.0, 0xc3ac03)],
];

/// Which of them a file's name means.
pub fn shared_named(path: &str) -> Option<usize> {
    let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
    (0..10).find(|toon| name == format!("toon{:02}.bmp", toon + 1))
}

/// Any but the first six is white.
pub fn shared(toon: usize) -> Result<CurveSet> {
    let rows = SHARED.get(toon).copied().unwrap_or(&[(0.0, WHITE)]);
    // A hard edge stays hard at any zoom, which a picture's filter would blur.
    let is_hard = rows.len() == 2 && rows[1].0 - rows[0].0 == 1.0;
    let key =
        |&(row, color)| (if is_hard { 0.5 } else { 1.0 - row / ROWS }, Color::hex(color).linear());
    curves(rows.iter().rev().map(key).collect())
}

pub fn of_image(image: &Image) -> Result<CurveSet> {
    let key = |row| {
        let color =
            Color::from_bytes(image.row(row)[image.size.x as usize / 2]).linear().with_w(1.0);
        (1.0 - (row as f32 + 0.5) / image.size.y as f32, color)
    };
    curves((0..image.size.y).map(key).collect())
}

/// MMD's highlights are not stepped.
fn curves(keys: Vec<(f32, Vec4)>) -> Result<CurveSet> {
    let slot =
        |keys, of_colors| Curve::new(keys, of_colors, None).map(|curve| Slot::Own(curve.into()));
    Ok(CurveSet {
        ramp: slot(keys, true)?,
        specular: slot(vec![(0.0, Vec4::ZERO), (1.0, Vec4::ONE)], false)?,
        ease: Interpolation::Linear,
        ..CurveSet::default()
    })
}
