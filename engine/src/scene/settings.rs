//! What holds for the whole picture.

use super::CurvesId;
pub use crate::asset::Cutoff;
use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    Sum,
    Strongest,
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub enabled: bool,
    pub color: Color,
    /// In pixels of a picture 1080 high.
    pub width: f32,
    pub inner_width: Option<f32>,
    pub fade_distance: Option<f32>,
    pub thin_by_light: f32,
    pub thin_by_curvature: f32,
    pub depth: Cutoff,
    pub normal: Cutoff,
    pub base_color: Cutoff,
    pub id: bool,
}

impl Outline {
    pub const WIDEST: f32 = 100.0;
    pub const DEPTH_CUTOFF: f32 = 0.01;
    pub const NORMAL_CUTOFF: f32 = 40.0;
    pub const COLOR_CUTOFF: f32 = 0.15;

    /// Whether a line's width changes with distance, light or curvature.
    pub fn thins(&self) -> bool {
        self.fade_distance.is_some() || self.thin_by_light > 0.0 || self.thin_by_curvature > 0.0
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub background: Color,
    pub ambient: Color,
    /// The light on pbr surfaces from above and from below.
    pub sky_light: Color,
    pub ground_light: Color,
    pub occlusion: f32,
    /// In metres, as are the fog's two distances.
    pub occlusion_radius: f32,
    pub fog: Option<Color>,
    pub fog_start: f32,
    pub fog_end: f32,
    pub bloom: f32,
    pub shade_tint: Color,
    pub lighting: Lighting,
    pub curves: Option<CurvesId>,
    pub outline: Outline,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            background: Color::hex(0xa9bdd6),
            ambient: Color::BLACK,
            sky_light: Color::BLACK,
            ground_light: Color::BLACK,
            occlusion: 0.0,
            occlusion_radius: 0.5,
            fog: None,
            fog_start: 5.0,
            fog_end: 50.0,
            bloom: 0.0,
            shade_tint: Color::WHITE,
            lighting: Lighting::Sum,
            curves: None,
            outline: Outline {
                enabled: true,
                color: Color::hex(0x14101c),
                width: 3.0,
                inner_width: None,
                fade_distance: None,
                thin_by_light: 0.0,
                thin_by_curvature: 0.0,
                depth: Cutoff(Some(Outline::DEPTH_CUTOFF)),
                normal: Cutoff(Some(Outline::NORMAL_CUTOFF)),
                base_color: Cutoff(None),
                id: false,
            },
        }
    }
}
