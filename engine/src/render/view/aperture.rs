//! A camera's aperture, over which its samples are spread for depth of field.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::Vec2;

use crate::scene::Viewpoint;

#[derive(Clone, Copy, Default)]
pub struct Aperture {
    /// In metres. 0 for a pinhole.
    pub radius: f32,
    pub focal_distance: f32,
    /// The angle that each side spans. 0 for a circle.
    pub blade_angle: f32,
    /// The fraction of the radius that each sample is blurred by, which fills the gaps between samples.
    pub blurred_share: f32,
}

impl Aperture {
    pub fn new(Viewpoint { lens, focus, .. }: &Viewpoint, samples: u32) -> Self {
        Self {
            radius: if lens.ortho.is_none() { lens.aperture / 2.0 } else { 0.0 },
            focal_distance: lens.focal_distance.unwrap_or(*focus).max(lens.near),
            blade_angle: if lens.blades >= 3 { TAU / lens.blades as f32 } else { 0.0 },
            blurred_share: (1.8 / (samples as f32).sqrt()).min(1.0),
        }
    }

    /// The point that a sample looks from, in metres to the right and down. The samples' jitters are evenly
    /// spread over a square, and Shirley and Chiu's concentric map keeps them so over a disc.
    pub fn point(&self, jitter: Vec2) -> Vec2 {
        if self.radius == 0.0 || jitter == Vec2::ZERO {
            return Vec2::ZERO;
        }
        // The quarter turn keeps a slight blur from cancelling the jitter.
        let Vec2 { x, y } = 2.0 * jitter.perp();
        let (reach, angle) = if x.abs() > y.abs() {
            (x, FRAC_PI_4 * y / x)
        } else {
            (y, FRAC_PI_2 - FRAC_PI_4 * x / y)
        };
        let point = reach * Vec2::from_angle(angle);
        // The two blurs add up in variance.
        point
            * self.edge(point.to_angle())
            * self.radius
            * (1.0 - self.blurred_share.powi(2)).sqrt()
    }

    /// The distance to the polygon's edge, as a fraction of the radius. `post/lens/depth_of_field.frag` has the same.
    fn edge(&self, angle: f32) -> f32 {
        let half = self.blade_angle / 2.0;
        if half == 0.0 {
            1.0
        } else {
            half.cos() / (angle.rem_euclid(self.blade_angle) - half).cos()
        }
    }
}
