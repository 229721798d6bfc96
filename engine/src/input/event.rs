//! What a user did. A script learns of the outside through these alone, so they can be replayed.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Control;

/// The furthest that the mouse or the wheel moves in one event.
pub const MAX_MOTION: f32 = 1e6;

/// The names are those of a recording's file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A button's or a stick's new value, or how far the wheel turned.
    Control(Control, f32),
    ReleaseAll,
    /// From 0 at the picture's top left to 1 at its bottom right. None when it has left.
    Cursor(Option<[f32; 2]>),
    /// How far the mouse moved right and down while the cursor was locked.
    Motion([f32; 2]),
    /// The window's width over its height.
    Aspect(f32),
    Orbit(CameraOffset),
}

/// How the user has moved the view, in the frame of the script's camera, which may move too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CameraOffset {
    /// A quaternion.
    pub turn: [f32; 4],
    pub shift: [f32; 3],
    /// Multiplies an orthographic camera's height, or another's distance to its subject.
    pub zoom: f32,
}

impl Default for CameraOffset {
    fn default() -> Self {
        Self { turn: Quat::IDENTITY.into(), shift: [0.0; 3], zoom: 1.0 }
    }
}

impl CameraOffset {
    /// Whether they differ by rounding alone, for a subject this far away.
    pub fn is_near(&self, other: &Self, distance: f32) -> bool {
        const ROUNDING: f32 = 1e-5;
        Quat::from_array(self.turn).abs_diff_eq(Quat::from_array(other.turn), ROUNDING)
            && Vec3::from(self.shift).abs_diff_eq(other.shift.into(), ROUNDING * distance)
            && (self.zoom / other.zoom - 1.0).abs() < ROUNDING
    }
}

impl Event {
    /// Whether a window could have sent it.
    pub fn is_sound(&self) -> bool {
        let within = |most: f32, numbers: &[f32]| numbers.iter().all(|number| number.abs() <= most);
        match *self {
            Self::Control(control, value) => {
                within(if control.is_motion() { MAX_MOTION } else { 1.0 }, &[value])
            }
            Self::ReleaseAll | Self::Cursor(None) => true,
            Self::Cursor(Some(place)) => within(1e6, &place),
            Self::Motion(moved) => within(MAX_MOTION, &moved),
            Self::Aspect(aspect) => (1e-6..=1e6).contains(&aspect),
            Self::Orbit(CameraOffset { turn, shift, zoom }) => {
                Quat::from_array(turn).is_normalized()
                    && within(1e12, &shift)
                    && (1e-6..=1e6).contains(&zoom)
            }
        }
    }

    /// Whether it only brings something up to date, so that a later one of its kind replaces it.
    pub fn is_continuous(&self) -> bool {
        match self {
            Self::Control(control, _) => control.is_stick(),
            Self::ReleaseAll | Self::Motion(_) => false,
            Self::Cursor(_) | Self::Aspect(_) | Self::Orbit(_) => true,
        }
    }

    pub fn has_subject_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Control(own, _), Self::Control(other, _)) => own == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
