//! Orbit controls. They are an offset from the script's camera, which may be moving too.

use glam::{Quat, Vec2, Vec3};

use crate::scene::Viewpoint;

/// The rotation, in radians, for a drag as long as the window is high.
const TURN_RATE: f32 = 4.0;
const ZOOM_PER_NOTCH: f32 = 0.9;
const MAX_PITCH: f32 = 1.55;

#[derive(Default)]
pub struct Orbit {
    yaw: f32,
    pitch: f32,
    notches: f32,
    pan: Vec3,
}

impl Orbit {
    pub fn apply(&self, scripted: &Viewpoint) -> Viewpoint {
        if !scripted.orbit {
            return *scripted;
        }
        let level = scripted.forward().cross(Vec3::Y).normalize_or(scripted.rotation * Vec3::X);
        let rotation = Quat::from_rotation_y(self.yaw)
            * Quat::from_axis_angle(level, self.pitch)
            * scripted.rotation;
        let (pivot, zoom) = (
            scripted.eye + scripted.forward() * scripted.focus + self.pan,
            ZOOM_PER_NOTCH.powf(self.notches),
        );
        let mut view = Viewpoint { rotation, ..*scripted };
        match &mut view.lens.ortho {
            Some(height) => *height *= zoom,
            None => view.focus *= zoom,
        }
        Viewpoint { eye: pivot - view.forward() * view.focus, ..view }
    }

    /// Rotates the view. Here and in `pan`, `drag` is measured in window heights.
    pub fn turn(&mut self, drag: Vec2, scripted: &Viewpoint) {
        let own_pitch = scripted.forward().y.clamp(-1.0, 1.0).asin();
        self.yaw -= drag.x * TURN_RATE;
        self.pitch =
            (own_pitch + self.pitch - drag.y * TURN_RATE).clamp(-MAX_PITCH, MAX_PITCH) - own_pitch;
    }

    pub fn pan(&mut self, drag: Vec2, scripted: &Viewpoint) {
        let view = self.apply(scripted);
        let height =
            view.lens.ortho.unwrap_or(2.0 * view.focus * (view.lens.fov.to_radians() / 2.0).tan());
        self.pan += view.rotation * Vec3::new(-drag.x, drag.y, 0.0) * height;
    }

    pub fn zoom(&mut self, notches: f32) {
        self.notches = (self.notches + notches).clamp(-60.0, 60.0);
    }
}
