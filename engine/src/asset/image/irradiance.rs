//! The light that a sky's images shed, as spherical harmonics of the second order.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec2, Vec3, vec3};

use super::Image;

/// For red, green and blue, the matrix M for which (n, 1)ᵀ M (n, 1) is what a white surface with the
/// normal n reflects (Ramamoorthi and Hanrahan, 2001).
pub type Irradiance = [Mat4; 3];

/// Texels are summed into at most this many cells a side, so that no small sun is missed.
const CELLS: u32 = 64;

/// Where an image lies in the sky.
#[derive(Clone, Copy)]
pub enum SkyMapping {
    Panorama,
    /// Right, left, up, down, front or back, as `include/sky.glsl` shows them.
    CubeFace(usize),
}

impl SkyMapping {
    pub const COUNT: usize = 7;

    pub(super) fn index(self) -> usize {
        if let Self::CubeFace(face) = self { face + 1 } else { 0 }
    }

    /// The direction of a point of the image, and the steradians for each unit of area there.
    fn direction(self, uv: Vec2) -> (Vec3, f32) {
        let Self::CubeFace(face) = self else {
            let (azimuth, elevation) = (TAU * (uv.x - 0.5), PI * (0.5 - uv.y));
            let level = elevation.cos();
            return (
                vec3(level * azimuth.sin(), elevation.sin(), -level * azimuth.cos()),
                TAU * PI * level,
            );
        };
        let Vec2 { x: u, y: v } = 2.0 * uv - 1.0;
        let points = [
            [1.0, -v, u],
            [-1.0, -v, -u],
            [u, 1.0, -v],
            [u, -1.0, v],
            [u, -v, -1.0],
            [-u, -v, 1.0],
        ];
        let point = Vec3::from(points[face]);
        (point.normalize(), 4.0 / point.length().powi(3))
    }
}

pub(super) fn project(image: &Image, mapping: SkyMapping) -> Irradiance {
    let (size, cells) = (image.size, image.size.min(glam::UVec2::splat(CELLS)));
    let mut sums = vec![Vec3::ZERO; cells.element_product() as usize];
    for y in 0..size.y {
        for (x, light) in (0..).zip(image.linear_row(y)) {
            let cell = y * cells.y / size.y * cells.x + x * cells.x / size.x;
            sums[cell as usize] +=
                if light.is_finite() { light.max(Vec3::ZERO) } else { Vec3::ZERO };
        }
    }
    let mut irradiance = [Mat4::ZERO; 3];
    for index in 0..CELLS * CELLS {
        let place = glam::uvec2(index % CELLS, index / CELLS);
        let cell = place * cells / CELLS;
        // A small image's texel is spread over several places, since its directions differ.
        let share = |cell: u32, cells: u32| {
            ((cell + 1) * CELLS).div_ceil(cells) - (cell * CELLS).div_ceil(cells)
        };
        let places = (share(cell.x, cells.x) * share(cell.y, cells.y)) as f32;
        let light = sums[(cell.y * cells.x + cell.x) as usize]
            / (places * size.as_vec2().element_product());
        let (towards, steradians) = mapping.direction((place.as_vec2() + 0.5) / CELLS as f32);
        // To the second order, max(c, 0) is 3/32 + c/2 + 15c²/32.
        let [x, y, z] =
            towards.to_array().map(|along| (15.0 / 32.0 * along * towards).extend(along / 4.0));
        let lobe = Mat4::from_cols(x, y, z, (towards / 4.0).extend(3.0 / 32.0)) * (steradians / PI);
        irradiance
            .iter_mut()
            .zip(light.to_array())
            .for_each(|(sum, channel)| *sum += lobe * channel);
    }
    irradiance
}
