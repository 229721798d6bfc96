//! What holds for the whole picture.

pub mod post;
pub mod sky;

use std::sync::Arc;

use super::{Canny, CurvesId, Kind, Palette, Paper, Sky};
pub use crate::asset::Cutoff;
use crate::asset::{Grade, Image, REFERENCE_HEIGHT};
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
    pub strength_by_light: f32,
    pub pencil: Pencil,
}

#[derive(Clone, Copy, Debug)]
pub struct Rays {
    pub bounces: u32,
    pub bounce_strength: f32,
    pub bounce_bands: u32,
}

#[derive(Clone, Debug)]
pub struct Pencil {
    /// For each line. 0 for ink.
    pub strokes: u32,
    /// In pixels of a picture 1080 high.
    pub spread: f32,
    /// Changes a second.
    pub rate: f32,
    pub grain: f32,
    pub pressure: f32,
    pub texture: Option<Arc<Image>>,
}

impl Pencil {
    /// How far a stroke strays, in pixels of a picture `height` high.
    pub fn reach(&self, height: u32) -> f32 {
        if self.strokes > 0 { self.spread * height as f32 / REFERENCE_HEIGHT } else { 0.0 }
    }
}

impl Outline {
    pub const WIDEST: f32 = 100.0;
    pub const DEPTH_CUTOFF: f32 = 0.01;
    pub const NORMAL_CUTOFF: f32 = 40.0;
    pub const COLOR_CUTOFF: f32 = 0.15;

    /// The paper that a pencil's grain comes from.
    pub fn grain_image(&self) -> Option<Arc<Image>> {
        let is_used = self.enabled && self.pencil.strokes > 0;
        is_used.then(|| self.pencil.texture.clone().or_else(|| Image::built_in("tooth")))?
    }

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
    pub rays: Rays,
    pub fog: Option<Color>,
    pub fog_start: f32,
    pub fog_end: f32,
    pub bloom: f32,
    pub shade_tint: Color,
    pub lighting: Lighting,
    pub curves: Option<CurvesId>,
    pub outline: Outline,
    pub sky: Sky,
    pub canny: Canny,
    pub grade: Option<Arc<Grade>>,
    pub grade_amount: f32,
    pub vignette: f32,
    pub vignette_color: Color,
    pub palette: Palette,
    pub paper: Paper,
}

impl Settings {
    /// Whether one of [`Kind::SETTINGS`] is on.
    pub fn has(&self, kind: Kind) -> bool {
        match kind {
            Kind::Outline => self.outline.enabled,
            Kind::Sky => self.sky.enabled,
            Kind::Canny => self.canny.enabled,
            Kind::Palette => self.palette.enabled,
            Kind::Paper => self.paper.enabled,
            _ => true,
        }
    }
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
            rays: Rays { bounces: 8, bounce_strength: 1.0, bounce_bands: 4 },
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
                strength_by_light: 0.0,
                pencil: Pencil {
                    strokes: 0,
                    spread: 3.0,
                    rate: 8.0,
                    grain: 0.5,
                    pressure: 0.5,
                    texture: None,
                },
            },
            sky: Sky::default(),
            canny: Canny::default(),
            grade: None,
            grade_amount: 1.0,
            vignette: 0.0,
            vignette_color: Color::BLACK,
            palette: Palette::default(),
            paper: Paper::default(),
        }
    }
}
