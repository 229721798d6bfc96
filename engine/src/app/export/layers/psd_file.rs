//! A PSD whose layers stack up to the picture.
//!
//! Painting programs blend sRGB values and not light, so each layer is solved for: it is what takes the
//! stack beneath it to the next stage of the picture.

use ag_psd::psd::{ColorMode, Layer, LayerAdditionalInfo, PixelData, Psd, WriteOptions};
use glam::{UVec2, Vec3, Vec4};

use super::stack::{Pixel, Stack};
use crate::color::Color;

const NAMES: [&str; 8] =
    ["background", "shade", "lit colour", "highlight", "emission", "pop", "lines", "effects"];
/// Differences up to this are left to the layers above.
const TOLERANCE: f32 = 1.5 / 255.0;

/// The straight sRGB colour of premultiplied light, as `post/output.frag` has it.
fn encoded(light: Vec4) -> Vec3 {
    let alpha = light.max_element().clamp(1e-6, 1.0);
    Vec3::from_slice(&Color::from_linear((light / alpha).clamp(Vec4::ZERO, Vec4::ONE)).0)
}

fn to_bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0).round() as u8)
}

fn from_bytes(bytes: [u8; 4]) -> Vec4 {
    Vec4::from_array(bytes.map(f32::from)) / 255.0
}

/// The pixel that turns `below` into `wanted`. It is as opaque as `alpha`, or as that needs.
fn solve(below: Vec3, wanted: Vec3, alpha: f32) -> [u8; 4] {
    let change = wanted - below;
    let room = Vec3::select(change.cmpgt(Vec3::ZERO), 1.0 - below, below).max(Vec3::splat(1e-6));
    let needed = if change.abs().max_element() > TOLERANCE {
        (change.abs() / room).max_element()
    } else {
        0.0
    };
    let alpha = (alpha.max(needed).min(1.0) * 255.0 - 0.01).ceil() / 255.0;
    to_bytes(if alpha > 0.0 { below + change / alpha } else { wanted }.extend(alpha))
}

/// In a transparent picture, the shade layer has the picture's alpha and the others are clipped to it.
fn layers_at(pixel: &Pixel, picture: [u8; 4], is_transparent: bool) -> [[u8; 4]; 8] {
    let (stages, picture) = (pixel.stages().map(encoded), from_bytes(picture));
    let lines = if is_transparent { pixel.lines.w / picture.w.max(1e-6) } else { pixel.lines.w };
    let alphas =
        [1.0, pixel.coverage, pixel.lit * pixel.coverage, 0.0, 0.0, pixel.pop.w, lines, 0.0];
    let mut below = Vec3::ZERO;
    std::array::from_fn(|index| {
        let wanted = stages.get(index).copied().unwrap_or(picture.truncate());
        if is_transparent && index == 1 {
            below = from_bytes(to_bytes(wanted.extend(1.0))).truncate();
            return to_bytes(wanted.extend(picture.w));
        }
        let solved = solve(below, wanted, alphas[index]);
        below = below.lerp(from_bytes(solved).truncate(), from_bytes(solved).w);
        solved
    })
}

pub fn encode(
    size: UVec2,
    Stack(stack): &Stack,
    picture: Vec<u8>,
    is_transparent: bool,
) -> Vec<u8> {
    let pixels = stack.iter().zip(picture.as_chunks().0);
    let solved =
        Vec::from_iter(pixels.map(|(pixel, &shown)| layers_at(pixel, shown, is_transparent)));
    let image = |data| Some(PixelData { width: size.x, height: size.y, data });
    let is_used = |&index: &usize| index == 1 || solved.iter().any(|layers| layers[index][3] > 0);
    let layer = |index: usize| Layer {
        additional_info: LayerAdditionalInfo {
            name: Some(NAMES[index].into()),
            ..Default::default()
        },
        clipping: Some(is_transparent && index > 1),
        image_data: image(solved.iter().flat_map(|layers| layers[index]).collect()),
        ..Layer::default()
    };
    let document = Psd {
        width: size.x.into(),
        height: size.y.into(),
        color_mode: Some(ColorMode::Rgb),
        children: Some(
            (usize::from(is_transparent)..NAMES.len()).filter(is_used).map(layer).collect(),
        ),
        image_data: image(picture),
        ..Psd::default()
    };
    ag_psd::write_psd(&document, &WriteOptions::default())
}
