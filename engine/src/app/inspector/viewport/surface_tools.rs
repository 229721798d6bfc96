//! The tools that act on the surface under the cursor: selecting, aiming a light and placing a shade edit.

use egui::{Pos2, Ui};
use glam::Vec3;

use super::canvas::Canvas;
use crate::app::editing::Literal;
use crate::app::inspector::editor::Editor;
use crate::scene::{Hit, Object};

/// A new shade edit's `shift`, and its least radius in points.
const SHADE_SHIFT: f64 = 0.6;
const LEAST_RADIUS: f32 = 16.0;

pub fn hit_at(canvas: &Canvas, editor: &mut Editor, cursor: Pos2) -> Option<Hit> {
    canvas
        .rect
        .contains(cursor)
        .then(|| editor.attempt(|_, world| world.pick(canvas.request_at(cursor))))??
}

/// What a click selects: an object, and then the material under the cursor. While one of the object's
/// materials is selected, a click on another goes straight to that.
pub fn next_selection(
    canvas: &Canvas,
    editor: &mut Editor,
    cursor: Pos2,
    wants_node: bool,
) -> Option<Object> {
    let hit = hit_at(canvas, editor, cursor)?;
    let scene = &editor.world.scene;
    let is_sibling =
        |one: Object| one.kind == hit.material.kind && scene.parent_of(one) == Some(hit.object);
    // Row 0 is no material of the script's.
    let has_material = hit.material.key.row() != 0;
    Some(match *editor.selected {
        _ if wants_node => hit.mover,
        Some(selected) if selected == hit.material => hit.object,
        Some(selected) if has_material && (selected == hit.object || is_sibling(selected)) => {
            hit.material
        }
        _ => hit.object,
    })
}

/// Here and below, `pressed` is the cursor while the primary button is down, and the result says that the tool has the mouse.
pub fn aim_light(canvas: &Canvas, editor: &mut Editor, pressed: Option<Pos2>) -> bool {
    let Some(hit) = pressed.and_then(|cursor| hit_at(canvas, editor, cursor)) else { return true };
    let chosen = editor.selected.filter(|object| object.kind.is_light());
    let Some(light) = chosen.or_else(|| editor.world.scene.first_key()) else {
        editor.notices.add("The scene has no light to aim; add one, such as ink.sun {}.".into());
        return true;
    };
    *editor.selected = Some(light);
    for (field, value) in
        editor.world.scene.aimed_fields(light, &canvas.view, hit.point, hit.normal)
    {
        editor.set(light, field, Literal::rounded(value, 3));
    }
    true
}

#[derive(Default)]
pub struct ShadeTool {
    /// Where the button went down, and the edit that this placed, with its centre in the world.
    press: Option<(Pos2, Option<(Object, Vec3)>)>,
}

impl ShadeTool {
    pub fn show(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        editor: &mut Editor,
        pressed: Option<Pos2>,
    ) -> bool {
        self.press.take_if(|_| pressed.is_none());
        let Some(cursor) = pressed else { return true };
        let (start, placed) = *self.press.get_or_insert_with(|| {
            let (start, lightens) = ui.input(|input| {
                (input.pointer.press_origin().unwrap_or(cursor), input.modifiers.shift)
            });
            (start, place(canvas, editor, start, lightens))
        });
        if let Some((edit, center)) = placed.filter(|placed| editor.world.scene.exists(placed.0)) {
            let scale = editor.world.scene.parent_frame(edit, &canvas.view).matrix3.x_axis.length();
            let radius =
                start.distance(cursor).max(LEAST_RADIUS) * canvas.metres_per_point(center) / scale;
            editor.set(edit, "radius", Literal::number((f64::from(radius) * 1e4).round() / 1e4));
        }
        true
    }
}

/// The edit hangs from what moves the surface, so that it stays on a character's cheek or sleeve.
fn place(
    canvas: &Canvas,
    editor: &mut Editor,
    cursor: Pos2,
    lightens: bool,
) -> Option<(Object, Vec3)> {
    let hit = hit_at(canvas, editor, cursor)?;
    let position =
        editor.world.scene.nodes.world[hit.mover.key.row()].inverse().transform_point3(hit.point);
    let edit = editor.attempt(|edits, world| edits.add_shade_edit(world, hit.mover))?;
    editor.set(edit, "position", Literal::rounded(position, 4));
    editor.set(edit, "shift", Literal::Number(if lightens { SHADE_SHIFT } else { -SHADE_SHIFT }));
    *editor.selected = Some(edit);
    Some((edit, hit.point))
}
