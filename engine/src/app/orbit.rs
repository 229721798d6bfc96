//! Orbit controls. They are an offset from the script's camera, which may be moving too.

use glam::{Quat, Vec2, Vec3};

use crate::bounds::Aabb;
use crate::scene::Viewpoint;

/// The rotation, in radians, for a drag as long as the window is high.
const TURN_RATE: f32 = 4.0;
const ZOOM_PER_NOTCH: f32 = 0.9;
const MAX_PITCH: f32 = 1.55;
const MAX_NOTCHES: f32 = 60.0;

#[derive(Default, PartialEq)]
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
        self.pan += view.rotation * Vec3::new(-drag.x, drag.y, 0.0) * view.height_at(view.focus);
    }

    /// Rotates the view about the eye, at a rate that suits its field of view.
    pub fn look_around(&mut self, drag: Vec2, scripted: &Viewpoint) {
        let eye = self.apply(scripted).eye;
        self.turn(drag * 2.0 * scripted.lens.fov.to_radians() / TURN_RATE, scripted);
        self.pan += eye - self.apply(scripted).eye;
    }

    /// Moves along the view's own axes, in multiples of the distance to its subject.
    pub fn fly(&mut self, step: Vec3, scripted: &Viewpoint) {
        let view = self.apply(scripted);
        self.pan += view.rotation * step * view.focus;
    }

    /// Centres the view on a box, and zooms until that fills it. A point is only centred.
    pub fn frame(&mut self, bounds: Aabb, aspect: f32, scripted: &Viewpoint) {
        const MARGIN: f32 = 1.15;
        let center = Vec3::from(bounds.center());
        self.pan = center - (scripted.eye + scripted.forward() * scripted.focus);
        let into_view = self.apply(scripted).rotation.inverse();
        let extent =
            Aabb::around(bounds.corners().map(|corner| into_view * (corner - center))).half_size();
        let height = 2.0 * MARGIN * extent.y.max(extent.x / aspect);
        // The near side of the box is the largest in a perspective view.
        let depth = if scripted.lens.ortho.is_some() { 0.0 } else { extent.z / scripted.focus };
        if height > 0.0 {
            let zoom = height / scripted.height_at(scripted.focus) + depth;
            self.notches = zoom.log(ZOOM_PER_NOTCH).clamp(-MAX_NOTCHES, MAX_NOTCHES);
        }
    }

    pub fn zoom(&mut self, notches: f32) {
        self.notches = (self.notches + notches).clamp(-MAX_NOTCHES, MAX_NOTCHES);
    }
}
