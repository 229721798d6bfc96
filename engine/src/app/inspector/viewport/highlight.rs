//! Dragging a highlight over the picture, and the handles that shape it.

use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, Ui};
use glam::{Vec2, Vec3};

use super::canvas::Canvas;
use super::surface_tools::hit_at;
use crate::app::editing::Literal;
use crate::app::inspector::editor::Editor;
use crate::asset::Material;
use crate::color::Color;
use crate::scene::Object;
use crate::scene::schema::{Field, Value};

/// How many points the size handle is from the centre when a highlight is placed.
const REACH: f32 = 44.0;
const HANDLE_RADIUS: f32 = 6.0;
/// The other handles lie further out than the size's, by these factors, so that none hides another.
const AXIS: f32 = 1.5;
const MIN_SPLIT: f32 = 0.6;

#[derive(Clone, Copy)]
struct Anchor {
    material: Object,
    point: Vec3,
    /// Points on the screen for each unit of the half vector.
    scale: f32,
}

#[derive(Default)]
pub struct HighlightTool {
    anchor: Option<Anchor>,
}

type Changes = Vec<(&'static str, Value)>;

/// A handle's name, its position with y up, and what dragging it to another place changes.
type Handle<'a> = (&'static str, Vec2, &'a dyn Fn(Vec2) -> Changes);

/// Short enough to paste.
fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0
}

fn pair(name: &'static str, pair: Vec2) -> (&'static str, Value) {
    (name, pair.to_array().map(rounded).to_vec().to_value())
}

fn radius(material: &Material) -> f32 {
    (2.0 * material.highlight_size()).sqrt()
}

impl HighlightTool {
    /// `pressed` is the cursor while the primary button is down. Returns that the tool has the mouse.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        canvas: &Canvas,
        editor: &mut Editor,
        pressed: Option<Pos2>,
    ) -> bool {
        let mut changes =
            pressed.and_then(|cursor| self.place(canvas, editor, cursor)).unwrap_or_default();
        let scene = &editor.world.scene;
        let Some(anchor) = self.anchor.filter(|anchor| scene.exists(anchor.material)) else {
            return true;
        };
        if let Some(center) = canvas.project(anchor.point) {
            changes.extend(handles(
                ui,
                canvas,
                &scene.materials.material[anchor.material.key.row()],
                center,
                anchor.scale,
            ));
        }
        for (field, value) in changes {
            *editor.selected = Some(anchor.material);
            editor.set(anchor.material, field, Literal::of(&value).unwrap_or_default());
        }
        true
    }

    fn place(&mut self, canvas: &Canvas, editor: &mut Editor, cursor: Pos2) -> Option<Changes> {
        let (hit, scene) = (hit_at(canvas, editor, cursor)?, &editor.world.scene);
        // Row 0 is no material of the script's.
        let row = Some(hit.material.key.row()).filter(|&row| row != 0)?;
        let (material, offset) = (
            &scene.materials.material[row],
            scene.highlight_offset(&canvas.view, hit.point, hit.normal)?,
        );
        self.anchor = Some(Anchor {
            material: hit.material,
            point: hit.point,
            scale: REACH / radius(material),
        });
        let mut changes = vec![pair("highlight_offset", offset)];
        if material.highlight() == Color::BLACK {
            changes.push(("highlight", Color::WHITE.to_value()));
        }
        Some(changes)
    }
}

fn handles(ui: &mut Ui, canvas: &Canvas, material: &Material, center: Pos2, scale: f32) -> Changes {
    let (angle, stretch) = (material.highlight_angle, material.highlight_stretch);
    let (split, square) = (material.highlight_split, material.highlight_square);
    let (along, reach) = (Vec2::from_angle(angle.to_radians()), radius(material) * scale);
    let (across, corner) = (along.perp(), (along + along.perp()).normalize());
    let factor = |length: f32| (length / (AXIS * reach)).clamp(0.05, 20.0);
    let parting = |length: f32| (length / reach - MIN_SPLIT).max(0.0) * reach / scale;
    let split_at = |split: f32| MIN_SPLIT * reach + split * scale;
    let all: [Handle; 6] = [
        ("size", -corner * reach, &|to| {
            let size = (to.length() / scale).powi(2) / 2.0;
            vec![("highlight_size", ((size * 1e5).round() / 1e5).clamp(2e-5, 0.89).to_value())]
        }),
        ("width, turn", along * AXIS * reach * stretch.x, &|to| {
            vec![
                ("highlight_angle", to.to_angle().to_degrees().round().to_value()),
                pair("highlight_stretch", stretch.with_x(factor(to.length()))),
            ]
        }),
        ("height", across * AXIS * reach * stretch.y, &|to| {
            vec![pair("highlight_stretch", stretch.with_y(factor(to.dot(across))))]
        }),
        ("split", -along * split_at(split.x), &|to| {
            vec![pair("highlight_split", split.with_x(parting(-to.dot(along))))]
        }),
        ("split ", -across * split_at(split.y), &|to| {
            vec![pair("highlight_split", split.with_y(parting(-to.dot(across))))]
        }),
        ("square", corner * reach * (1.0 + 0.3 * square), &|to| {
            let square = (to.dot(corner) / reach - 1.0) / 0.3;
            vec![("highlight_square", rounded(square.clamp(-3.0, 3.0)).to_value())]
        }),
    ];
    let mut changes = Changes::new();
    for (name, place, dragged) in all {
        let at = center + egui::vec2(place.x, -place.y);
        let area = Rect::from_center_size(at, egui::Vec2::splat(3.0 * HANDLE_RADIUS));
        let response =
            ui.interact(area, ui.scope_id().with(name), Sense::drag()).accessible_name(name);
        let fill = if response.hovered() { Color32::YELLOW } else { Color32::WHITE };
        let (painter, ink) = (&canvas.painter, Stroke::new(1.5, Color32::from_black_alpha(200)));
        painter.line_segment([center, at], ink);
        painter.circle(at, HANDLE_RADIUS, fill, ink);
        let side =
            if place.x < 0.0 { (Align2::RIGHT_CENTER, -11.0) } else { (Align2::LEFT_CENTER, 11.0) };
        canvas.caption(at + egui::vec2(side.1, 0.0), side.0, name.trim(), fill);
        if let Some(to) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            changes.extend(dragged(Vec2::new(to.x - center.x, center.y - to.y)));
        }
    }
    changes
}
