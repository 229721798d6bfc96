//! The numbers of an MMD material, which its morphs work on, and the colours that they come to.

use glam::{Vec3, Vec4};

use super::rig::MaterialChange;
use crate::color::Color;

/// MMD's usual light, under which its models are coloured.
pub const USUAL_LIGHT: f32 = 0.6;
/// A hull's pixels, in a picture 1080 high, for an edge of size 1.
const EDGE_PIXELS: f32 = 2.4;
/// Models use the alphas from here to 1 as switches, and mean to be opaque.
const OPAQUE: f32 = 0.975;

/// Colours are sRGB.
#[derive(Clone, Copy)]
pub struct MmdMaterial {
    pub diffuse: Vec4,
    /// The specular colour, with its exponent in w.
    pub specular: Vec4,
    pub ambient: Vec3,
    pub edge: Vec4,
    pub edge_size: f32,
    /// Multiplies the texture.
    pub texture: Vec4,
}

fn color(typed: Vec3) -> Color {
    Color(typed.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0).into())
}

impl MmdMaterial {
    pub fn color(&self) -> Color {
        let lit = (self.diffuse.truncate() * USUAL_LIGHT + self.ambient).min(Vec3::ONE);
        color(lit * self.texture.truncate())
    }

    pub fn opacity(&self) -> f32 {
        if self.diffuse.w >= OPAQUE { 1.0 } else { self.diffuse.w.max(0.0) }
    }

    pub fn highlight(&self) -> Color {
        color(self.specular.truncate() * USUAL_LIGHT * f32::from(self.specular.w > 0.0))
    }

    pub fn hull_color(&self) -> Color {
        color(self.edge.truncate())
    }

    /// A hull is opaque, so a faint edge is drawn thinner.
    pub fn hull_width(&self) -> f32 {
        (EDGE_PIXELS * self.edge_size * self.edge.w.clamp(0.0, 1.0)).clamp(0.0, 100.0)
    }

    pub fn morphed(&self, by: &Self, adds: bool, weight: f32) -> Self {
        let mix = |current: Vec4, by: Vec4| match adds {
            true => current + by * weight,
            false => current * Vec4::ONE.lerp(by, weight),
        };
        let rest = mix(self.ambient.extend(self.edge_size), by.ambient.extend(by.edge_size));
        Self {
            diffuse: mix(self.diffuse, by.diffuse),
            specular: mix(self.specular, by.specular),
            ambient: rest.truncate(),
            edge: mix(self.edge, by.edge),
            edge_size: rest.w,
            texture: mix(self.texture, by.texture),
        }
    }

    pub fn changes(&self) -> [MaterialChange; 4] {
        [
            MaterialChange::Color(self.color().linear_rgb().extend(self.opacity())),
            MaterialChange::Highlight(self.highlight().linear_rgb()),
            MaterialChange::Hull(self.hull_color().linear_rgb()),
            MaterialChange::HullWidth(self.hull_width()),
        ]
    }
}
