//! What holds for the whole picture.

use super::CurvesId;
use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    Sum,
    Strongest,
}

/// An edge test's threshold, or none while the test is off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutoff(pub Option<f32>);

#[derive(Clone, Debug)]
pub struct Outline {
    pub enabled: bool,
    pub color: Color,
    /// In pixels of a picture 1080 high.
    pub width: f32,
    pub depth: Cutoff,
    pub normal: Cutoff,
    pub base_color: Cutoff,
    pub id: bool,
}

impl Outline {
    pub const DEPTH_CUTOFF: f32 = 0.01;
    pub const NORMAL_CUTOFF: f32 = 40.0;
    pub const COLOR_CUTOFF: f32 = 0.15;
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub background: Color,
    pub ambient: Color,
    pub lighting: Lighting,
    pub curves: Option<CurvesId>,
    pub outline: Outline,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            background: Color::hex(0xa9bdd6),
            ambient: Color::BLACK,
            lighting: Lighting::Sum,
            curves: None,
            outline: Outline {
                enabled: true,
                color: Color::hex(0x14101c),
                width: 3.0,
                depth: Cutoff(Some(Outline::DEPTH_CUTOFF)),
                normal: Cutoff(Some(Outline::NORMAL_CUTOFF)),
                base_color: Cutoff(None),
                id: false,
            },
        }
    }
}
