//! Moving the view in the inspector: orbiting, panning, flying and framing.

use egui::{Key, PointerButton, Response, Ui};
use glam::{Vec2, Vec3};

use crate::app::editing::Literal;
use crate::app::inspector::editor::Editor;
use crate::app::orbit::Orbit;
use crate::bounds::Aabb;
use crate::scene::{Kind, Object, Viewpoint};

/// In distances to the subject a second. Shift multiplies it by the second.
const FLYING_SPEED: [f32; 2] = [0.6, 4.0];
const POINTS_PER_NOTCH: f32 = 40.0;
const FLYING_KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::NEG_Z),
    (Key::S, Vec3::Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];

/// The user's offset, and the script's camera that it is from.
type Camera<'a> = (&'a mut Orbit, &'a Viewpoint);

#[derive(Default)]
pub struct Navigation {
    pub is_flying: bool,
    /// The commands that a menu has asked for.
    pub frames_selection: bool,
    pub goes_home: bool,
    pub moves_camera: bool,
}

impl Navigation {
    /// `height` is the picture's, in points.
    pub fn follow_mouse(
        &mut self,
        ui: &Ui,
        picture: &Response,
        tool_has_drag: bool,
        (orbit, scripted): Camera,
        height: f32,
    ) {
        let input = ui.input(Clone::clone);
        let drag = Vec2::from(<[f32; 2]>::from(picture.drag_delta())) / height;
        let is_primary = picture.dragged_by(PointerButton::Primary) && !tool_has_drag;
        self.is_flying = picture.is_pointer_button_down_on() && input.pointer.secondary_down();
        if self.is_flying {
            let held = FLYING_KEYS.iter().filter(|key| input.key_down(key.0)).map(|key| key.1);
            let speed = FLYING_SPEED[0] * if input.modifiers.shift { FLYING_SPEED[1] } else { 1.0 };
            orbit.look_around(drag, scripted);
            orbit.fly(held.sum::<Vec3>() * speed * input.unstable_dt.min(0.25), scripted);
        } else if picture.dragged_by(PointerButton::Middle) || is_primary && input.modifiers.shift {
            orbit.pan(drag, scripted);
        } else if is_primary {
            orbit.turn(drag, scripted);
        }
        if picture.hovered() {
            orbit.zoom(input.smooth_scroll_delta.y / POINTS_PER_NOTCH);
        }
    }

    pub fn follow_commands(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        (orbit, scripted): Camera,
        aspect: f32,
        has_keys: bool,
    ) {
        let pressed = |key| {
            has_keys && !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(key))
        };
        if std::mem::take(&mut self.moves_camera) && move_camera(editor, &orbit.apply(scripted)) {
            self.goes_home = true;
        }
        if std::mem::take(&mut self.goes_home) || pressed(Key::Home) {
            *orbit = Orbit::default();
        }
        let frames = std::mem::take(&mut self.frames_selection) || pressed(Key::F);
        if let Some(bounds) =
            editor.selected.filter(|_| frames).and_then(|object| bounds_of(editor, object))
        {
            orbit.frame(bounds, aspect, scripted);
        }
    }
}

/// The box around what an object shows, or else its place.
fn bounds_of(editor: &Editor, object: Object) -> Option<Aabb> {
    let scene = &editor.world.scene;
    let place = || {
        object
            .kind
            .is_placed()
            .then(|| Aabb::around([scene.nodes.world[object.key.row()].translation.into()]))
    };
    Some(scene.bounds_showing(object)).filter(|bounds| !bounds.is_empty()).or_else(place)
}

/// Edits the active camera so that it has this view. Returns false if the scene has none.
fn move_camera(editor: &mut Editor, view: &Viewpoint) -> bool {
    let Some(camera) = view.camera.map(|key| Object { kind: Kind::Camera, key }) else {
        editor.notices.add("The script has no camera; add one with ink.camera {}.".into());
        return false;
    };
    let into_parent = editor.world.scene.parent_frame(camera, view).inverse();
    for (field, point) in
        [("position", view.eye), ("target", view.eye + view.forward() * view.focus)]
    {
        editor.set(camera, field, Literal::rounded(into_parent.transform_point3(point), 3));
    }
    if let Some(height) = view.lens.ortho {
        editor.set(camera, "ortho", Literal::number(height));
    }
    true
}
