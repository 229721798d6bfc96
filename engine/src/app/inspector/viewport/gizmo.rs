//! The handles that move, rotate and scale the selection.

use egui::{Color32, PointerButton, Pos2, Response, Stroke, Ui};
use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::canvas::{Canvas, circle};
use crate::app::editing::Literal;
use crate::app::inspector::editor::Editor;
use crate::app::inspector::theme::AXES;
use crate::scene::{Kind, Object};

/// An axis's length, and how near the cursor must be to a handle, in points.
const LENGTH: f32 = 80.0;
const REACH: f32 = 9.0;
/// The steps that Ctrl snaps to.
const METRES_STEP: f32 = 0.1;
const DEGREES_STEP: f32 = 15.0;
const SCALE_STEP: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Move,
    Rotate,
    Scale,
}

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Axis(usize),
    Center,
}

/// The selection as it was when a drag began, or as it is now.
#[derive(Clone, Copy)]
struct Subject {
    object: Object,
    /// The field that the gizmo changes, its value, and the frame that this is given in.
    field: &'static str,
    value: Vec3,
    frame: Affine3A,
    /// The object's own position in that frame, and in the world.
    position: Vec3,
    center: Vec3,
    axes: [Vec3; 3],
}

#[derive(Default)]
pub struct Gizmo {
    /// The subject, the handle and the cursor at the start of a drag.
    drag: Option<(Subject, Handle, Pos2)>,
}

impl Subject {
    fn of(editor: &mut Editor, canvas: &Canvas, mode: Mode) -> Option<Self> {
        let object = editor.selected.filter(|object| object.kind.is_placed())?;
        let [position, angles, target] =
            ["position", "rotation", "target"].map(|field| editor.get(object, field).as_vector());
        let (parent, position) = (editor.world.scene.parent_frame(object, &canvas.view), position?);
        let own = parent * Affine3A::from_quat(rotation_of(angles?));
        // A light is turned by its direction, and a camera that has a target by that.
        let (field, frame) = match (mode, object.kind) {
            (Mode::Move, _) => ("position", parent),
            (Mode::Scale, _) => ("scale", parent),
            (Mode::Rotate, Kind::Sun | Kind::SpotLight) => ("direction", own),
            (Mode::Rotate, Kind::Camera) if target.is_some() => ("target", parent),
            (Mode::Rotate, _) => ("rotation", parent),
        };
        let center = if object.kind == Kind::Sun {
            canvas.pivot()
        } else {
            parent.transform_point3(position)
        };
        let axes = Vec3::AXES.map(|axis| {
            if mode == Mode::Scale { own.transform_vector3(axis).normalize_or(axis) } else { axis }
        });
        let value = editor.get(object, field).as_vector()?;
        let has_handles =
            frame.inverse().is_finite() && (object.kind != Kind::Sun || mode == Mode::Rotate);
        has_handles.then_some(Self { object, field, value, frame, position, center, axes })
    }

    fn line(&self, canvas: &Canvas, mode: Mode, axis: usize) -> Vec<Vec3> {
        let length = LENGTH * canvas.metres_per_point(self.center);
        match mode {
            Mode::Rotate => circle(self.center, self.axes[axis], length),
            _ => vec![self.center, self.center + self.axes[axis] * length],
        }
    }

    fn handle_at(&self, canvas: &Canvas, mode: Mode, cursor: Pos2) -> Option<Handle> {
        if mode != Mode::Rotate && canvas.project(self.center)?.distance(cursor) <= REACH {
            return Some(Handle::Center);
        }
        let distance = |axis| {
            let line = self.line(canvas, mode, axis);
            let segments =
                line.windows(2).filter_map(|ends| canvas.project_segment([ends[0], ends[1]]));
            (
                segments.map(|segment| distance_to(segment, cursor)).fold(f32::INFINITY, f32::min),
                axis,
            )
        };
        let nearest = (0..3).map(distance).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (nearest.0 <= REACH).then_some(Handle::Axis(nearest.1))
    }

    /// The point of a handle's axis that is nearest the cursor's ray, or for the centre that of the plane which faces the camera.
    fn point_under(&self, canvas: &Canvas, handle: Handle, cursor: Pos2) -> Option<Vec3> {
        let ray = canvas.ray_at(cursor);
        let (origin, direction) = (Vec3::from(ray.origin), Vec3::from(ray.direction));
        let point = match handle {
            Handle::Center => origin + direction * canvas.view.forward().dot(self.center - origin),
            Handle::Axis(axis) => {
                let (axis, normal) = (self.axes[axis], self.axes[axis].reject_from(direction));
                self.center + axis * normal.dot(origin - self.center) / normal.dot(axis)
            }
        };
        point.is_finite().then_some(point)
    }

    /// The angle that a drag turns about an axis. A ring that is seen from its edge is rolled, and not circled.
    fn angle(&self, canvas: &Canvas, axis: Vec3, [from, to]: [Pos2; 2]) -> Option<f32> {
        let (center, towards_eye) =
            (canvas.project(self.center)?, canvas.view.towards_eye(self.center));
        if axis.dot(towards_eye).abs() < 0.35 {
            let tangent = canvas.view.rotation.inverse() * axis.cross(towards_eye);
            return Some((to - from).dot(egui::vec2(tangent.x, -tangent.y)) / LENGTH);
        }
        let [from, to] =
            [from, to].map(|cursor| glam::vec2(cursor.x - center.x, center.y - cursor.y));
        Some(from.angle_to(to) * axis.dot(towards_eye).signum()).filter(|angle| angle.is_finite())
    }

    fn dragged(
        &self,
        canvas: &Canvas,
        mode: Mode,
        handle: Handle,
        cursors: [Pos2; 2],
        snaps: bool,
    ) -> Option<Literal> {
        let snap =
            |amount: f32, step: f32| if snaps { (amount / step).round() * step } else { amount };
        let into_frame = |vector| self.frame.inverse().transform_vector3(vector);
        let moved = || {
            Some(
                self.point_under(canvas, handle, cursors[1])?
                    - self.point_under(canvas, handle, cursors[0])?,
            )
        };
        let factor = |points: f32| snap(1.0 + points / LENGTH, SCALE_STEP).max(0.01);
        let value = match (mode, handle) {
            (Mode::Move, _) => {
                self.value + into_frame(moved()?.map(|metres| snap(metres, METRES_STEP)))
            }
            (Mode::Scale, Handle::Center) => {
                self.value * factor((cursors[1] - cursors[0]).dot(egui::vec2(1.0, -1.0)))
            }
            (Mode::Scale, Handle::Axis(axis)) => {
                let points = moved()?.dot(self.axes[axis]) / canvas.metres_per_point(self.center);
                self.value * Vec3::ONE.lerp(Vec3::AXES[axis] + 1.0, factor(points) - 1.0)
            }
            (Mode::Rotate, Handle::Center) => return None,
            (Mode::Rotate, Handle::Axis(axis)) => {
                let degrees =
                    snap(self.angle(canvas, self.axes[axis], cursors)?.to_degrees(), DEGREES_STEP);
                let mirroring = self.frame.matrix3.determinant().signum();
                let turn = Quat::from_axis_angle(
                    into_frame(self.axes[axis]).try_normalize()?,
                    mirroring * degrees.to_radians(),
                );
                match self.field {
                    "direction" => turn * self.value,
                    "target" => self.position + turn * (self.value - self.position),
                    _ => {
                        return Some(Literal::rounded(
                            angles_near(turn * rotation_of(self.value), self.value),
                            1,
                        ));
                    }
                }
            }
        };
        // The digits reach to about a millimetre in the world, whatever the parent's scale.
        let decimals =
            3 + self.frame.matrix3.x_axis.length().log10().round().clamp(0.0, 4.0) as i32;
        Some(Literal::rounded(value, decimals))
    }

    fn draw(&self, canvas: &Canvas, mode: Mode, active: Option<Handle>) -> Option<()> {
        let color = |handle, own| if active == Some(handle) { Color32::WHITE } else { own };
        let center = canvas.project(self.center)?;
        for (axis, own) in AXES.into_iter().enumerate() {
            let (line, color) = (self.line(canvas, mode, axis), color(Handle::Axis(axis), own));
            canvas.polyline(&line, Stroke::new(2.5, color));
            let Some(tip) = canvas.project(line[1]) else { continue };
            let along = (tip - center).normalized() * 6.0;
            match mode {
                Mode::Move => {
                    let head = vec![tip + along * 2.0, tip + along.rot90(), tip - along.rot90()];
                    canvas.painter.add(egui::Shape::convex_polygon(head, color, Stroke::NONE));
                }
                Mode::Scale => {
                    _ = canvas.painter.rect_filled(
                        egui::Rect::from_center_size(tip, [10.0; 2].into()),
                        1,
                        color,
                    )
                }
                Mode::Rotate => {}
            }
        }
        if mode != Mode::Rotate {
            canvas.painter.circle(
                center,
                6.0,
                color(Handle::Center, Color32::LIGHT_GRAY),
                Stroke::new(1.5, Color32::BLACK),
            );
        }
        Some(())
    }
}

fn rotation_of(degrees: Vec3) -> Quat {
    let radians = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
}

/// Of the angles that give a rotation, those that are nearest some others.
fn angles_near(rotation: Quat, others: Vec3) -> Vec3 {
    let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
    let angles = Vec3::new(pitch, yaw, roll).map(f32::to_degrees);
    let [direct, flipped] = [angles, angles * Vec3::new(-1.0, 1.0, 1.0) + 180.0]
        .map(|angles| angles + ((others - angles) / 360.0).round() * 360.0);
    if direct.distance(others) <= flipped.distance(others) { direct } else { flipped }
}

fn distance_to([from, to]: [Pos2; 2], point: Pos2) -> f32 {
    let along = (point - from).dot(to - from) / (to - from).length_sq().max(1e-6);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

impl Gizmo {
    /// Returns whether a handle has the mouse.
    pub fn show(
        &mut self,
        ui: &Ui,
        picture: &Response,
        canvas: &Canvas,
        editor: &mut Editor,
        mode: Mode,
    ) -> bool {
        let Some(subject) = Subject::of(editor, canvas, mode) else { return false };
        if picture.drag_started_by(PointerButton::Primary) {
            let start = ui.input(|input| input.pointer.press_origin());
            self.drag = start
                .and_then(|start| Some((subject, subject.handle_at(canvas, mode, start)?, start)));
        }
        if let Some(((start, handle, from), to)) = self.drag.zip(picture.interact_pointer_pos())
            && start.object == subject.object
            && let Some(value) = start.dragged(
                canvas,
                mode,
                handle,
                [from, to],
                ui.input(|input| input.modifiers.command),
            )
        {
            editor.set(start.object, start.field, value);
        }
        let hovered =
            || subject.handle_at(canvas, mode, picture.hover_pos().filter(|_| !picture.dragged())?);
        let active = self.drag.map(|drag| drag.1).or_else(hovered);
        self.drag.take_if(|_| !picture.dragged());
        Subject::of(editor, canvas, mode).and_then(|moved| moved.draw(canvas, mode, active));
        active.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_carry_on_past_a_pole_and_past_a_whole_turn() {
        for angles in [Vec3::new(100.0, 20.0, 0.0), Vec3::new(10.0, 380.0, -200.0)] {
            assert!(angles_near(rotation_of(angles), angles - 8.0).abs_diff_eq(angles, 1e-2));
        }
    }
}
