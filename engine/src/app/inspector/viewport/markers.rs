//! Shows what has no surface: lights with their range and cone, cameras with their frustum, and shade edits.

use egui::{Align2, Color32, Pos2, Stroke};
use glam::{Vec2, Vec3};

use super::canvas::{Canvas, circle, ellipse};
use crate::app::inspector::theme::{ACCENT, TEXT};
use crate::scene::{Kind, Object, Scene};

const ICON_RADIUS: f32 = 6.0;
/// With more objects than the first, only the selected one shows its extent. The second limits the icons.
const MAX_EXTENTS: usize = 24;
const MAX_ICONS: usize = 2000;
/// A sun has no place. It is shown this share of the picture's shorter side from the view's pivot.
const SUN_DISTANCE: f32 = 0.42;
/// The length of a camera's frustum, in points.
const FRUSTUM_LENGTH: f32 = 70.0;

struct Marker {
    object: Object,
    place: Vec3,
    color: Color32,
}

fn gather(canvas: &Canvas, scene: &Scene) -> Vec<Marker> {
    let sun_distance =
        SUN_DISTANCE * canvas.rect.size().min_elem() * canvas.metres_per_point(canvas.pivot());
    let lights = scene.shown_lights().map(|light| {
        let [red, green, blue, _] = scene.lights.color[light].to_bytes();
        let place = match scene.is_sun(light) {
            true => canvas.pivot() - scene.light_direction(light, &canvas.view) * sun_distance,
            false => scene.light_position(light, &canvas.view),
        };
        Marker {
            object: scene.object_at(scene.lights.node[light] as usize),
            place,
            color: Color32::from_rgb(red, green, blue),
        }
    });
    let cameras = scene.camera_objects().map(|object| Marker {
        object,
        place: scene.viewpoint_of(scene.part(object)).eye,
        color: TEXT,
    });
    let cameras =
        cameras.filter(|camera| camera.place.distance(canvas.view.eye) > 0.1 * canvas.view.focus);
    let edits = scene.active_shade_edits().map(|(edit, ball)| Marker {
        object: scene.object_at(scene.shade_edits.node[edit] as usize),
        place: ball.translation.into(),
        color: if scene.shade_edits.shift[edit] < 0.0 {
            Color32::DARK_GRAY
        } else {
            Color32::WHITE
        },
    });
    cameras.chain(edits).chain(lights).take(MAX_ICONS).collect()
}

/// The lines that show how far an object reaches.
fn extent(
    canvas: &Canvas,
    scene: &Scene,
    &Marker { object, place, .. }: &Marker,
) -> Vec<Vec<Vec3>> {
    let row = scene.part(object);
    match object.kind {
        Kind::Sun => vec![vec![place, place.lerp(canvas.pivot(), 0.3)]],
        Kind::PointLight => {
            Vec3::AXES.map(|axis| circle(place, axis, scene.lights.range[row])).into()
        }
        Kind::SpotLight => {
            let (axis, range) = (scene.light_direction(row, &canvas.view), scene.lights.range[row]);
            let (sine, cosine) = scene.lights.angle[row].to_radians().sin_cos();
            let rim = circle(place + axis * range * cosine, axis, range * sine);
            let sides =
                Vec::from_iter(rim.iter().step_by(rim.len() / 4).map(|&end| vec![place, end]));
            [sides, vec![rim]].concat()
        }
        Kind::Camera => {
            let (view, length) =
                (scene.viewpoint_of(row), FRUSTUM_LENGTH * canvas.metres_per_point(place));
            let rays = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO]
                .map(|corner| view.ray_through(corner, scene.aspect_of(row)));
            let edges = rays
                .map(|ray| vec![ray.origin.into(), (ray.origin + ray.direction * length).into()]);
            let ends = [0, 1].map(|end| Vec::from_iter(edges.iter().map(|edge| edge[end])));
            edges.into_iter().chain(ends).collect()
        }
        _ => {
            let axes = scene.nodes.world[object.key.row()].matrix3 * scene.shade_edits.radius[row];
            [[0, 1], [1, 2], [2, 0]]
                .map(|pair| ellipse(place, pair.map(|axis| axes.col(axis).into())))
                .into()
        }
    }
}

/// Returns the object whose icon is under the cursor.
pub fn show(
    canvas: &Canvas,
    scene: &Scene,
    selected: Option<Object>,
    cursor: Option<Pos2>,
) -> Option<Object> {
    let (markers, mut hovered) = (gather(canvas, scene), None);
    for marker in &markers {
        let is_selected = selected == Some(marker.object);
        let stroke = if is_selected {
            Stroke::new(1.5, ACCENT)
        } else {
            Stroke::new(1.0, marker.color.gamma_multiply(0.45))
        };
        // A shade edit is judged by its effect, which lines would hide.
        if is_selected || markers.len() <= MAX_EXTENTS && marker.object.kind != Kind::ShadeEdit {
            extent(canvas, scene, marker).iter().for_each(|line| canvas.polyline(line, stroke));
        }
        let Some(center) = canvas.project(marker.place) else { continue };
        icon(canvas, marker, center, is_selected);
        if cursor.is_some_and(|cursor| cursor.distance(center) <= ICON_RADIUS + 4.0) {
            hovered = Some((marker.object, center));
        }
    }
    let (object, center) = hovered?;
    let name = scene.name_of(object).unwrap_or(object.kind.name());
    canvas.caption(center + egui::vec2(ICON_RADIUS + 10.0, 0.0), Align2::LEFT_CENTER, name, TEXT);
    Some(object)
}

fn icon(canvas: &Canvas, marker: &Marker, center: Pos2, is_selected: bool) {
    let border = if is_selected {
        Stroke::new(2.5, ACCENT)
    } else {
        Stroke::new(1.5, Color32::from_black_alpha(200))
    };
    match marker.object.kind {
        Kind::Camera => {
            let body = egui::Rect::from_center_size(center, egui::vec2(2.4, 1.7) * ICON_RADIUS);
            canvas.painter.rect(body, 2, marker.color, border, egui::StrokeKind::Middle);
        }
        kind => {
            let radius = if kind == Kind::ShadeEdit { ICON_RADIUS / 2.0 } else { ICON_RADIUS };
            canvas.painter.circle(center, radius, marker.color, border);
        }
    }
    for ray in (0..8).filter(|_| marker.object.kind == Kind::Sun) {
        let outwards = egui::Vec2::angled(ray as f32 * std::f32::consts::FRAC_PI_4) * ICON_RADIUS;
        canvas.painter.line_segment(
            [center + outwards * 1.4, center + outwards * 1.9],
            Stroke::new(1.5, border.color),
        );
    }
}
