//! Curves and ramps with keys to drag. A curve that an object inherits is shown, and editing it makes it the object's own.

use std::sync::Arc;

use egui::emath::RectTransform;
use egui::{Color32, DragValue, Rect, Sense, Stroke, Ui, pos2, vec2};
use glam::Vec4;

use super::widgets::{Row, color_button};
use crate::app::editing::Literal;
use crate::app::inspector::editor::Editor;
use crate::app::inspector::theme::{ACCENT, RAISED};
use crate::color::Color;
use crate::curve::{BUILT_IN, Curve, Interpolation, Slot};
use crate::scene::schema::Value;
use crate::scene::{CurvesId, Kind, Object, Scene};

const PLOT_HEIGHT: f32 = 64.0;
const BAR_HEIGHT: f32 = 22.0;
/// A ramp from an image has a key for each pixel. It is edited by way of the keys that matter most.
const MAX_KEYS: usize = 12;
/// Keys that would change a colour by less than this are left out of those.
const TOLERANCE: f32 = 0.015;

type Keys = Vec<(f32, Vec4)>;

pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.slots().into_iter().map(|slot| slot.0)
}

/// The curve that an object shades with, and how its keys are joined.
fn effective(scene: &Scene, object: Object, name: &str) -> Option<(Arc<Curve>, Interpolation)> {
    let chain = match object.kind {
        Kind::Material => scene.material_curve_chain(object.key.row()),
        Kind::Curves => scene.curve_chain(Some(CurvesId(object.key))),
        _ => scene.curve_chain(None),
    };
    let slots = chain
        .into_iter()
        .chain([&*BUILT_IN])
        .flat_map(|set| set.slots().map(|slot| (slot, set.ease)));
    let mut defined = slots
        .filter(|((slot_name, slot), _)| *slot_name == name && !matches!(slot, Slot::Inherited));
    let ((_, Slot::Own(curve)), ease) = defined.next()? else { return None };
    Some((curve.clone(), curve.ease.unwrap_or(ease)))
}

pub fn row(ui: &mut Ui, editor: &mut Editor, object: Object, name: &str, traces_rays: bool) {
    let (own, Ok(property)) = (editor.own_curves(object), Kind::Curves.property(name)) else {
        return;
    };
    let scene = &editor.world.scene;
    let own_ease = own.map_or(Interpolation::Step, |set| scene.curve_sets.set[set.key.row()].ease);
    let curve = effective(scene, object, name);
    let row = Row {
        name,
        help: property.help,
        is_changed: own.is_some_and(|set| editor.is_changed(set, name)),
        unused: (name == "penumbra").then(|| scene.why_unused(object, name, traces_rays)).flatten(),
    };
    match (row.show(ui, |ui| ui.vertical(|ui| edit(ui, name, curve, own_ease)).inner), own) {
        ((true, _), Some(set)) => {
            editor.reset(set, name);
            if editor.edits().is_new(set) && editor.edits().fields_of(set).next().is_none() {
                editor.reset(object, "curves");
            }
        }
        ((_, Some(value)), _) => editor.set_curve(object, name, value),
        _ => {}
    }
}

/// `own_ease` is that of the set which the edit goes to.
fn edit(
    ui: &mut Ui,
    name: &str,
    curve: Option<(Arc<Curve>, Interpolation)>,
    own_ease: Interpolation,
) -> Option<Literal> {
    let literal = |keys, of_colors, ease| {
        Literal::of(&Value::Curve(Arc::new(Curve::new(keys, of_colors, ease).ok()?)))
    };
    let Some((curve, ease)) = curve else {
        let keys = vec![(0.0, Color::hex(0xb8a8d0).linear()), (0.53, Vec4::ONE)];
        return ui.button("Add a ramp").clicked().then(|| literal(keys, true, None))?;
    };
    let (shown, keys_ease) = match curve.keys.len() > MAX_KEYS {
        true => (simplified(&curve.keys), Interpolation::Linear),
        false => (curve.keys.clone(), ease),
    };
    let (mut keys, sample) = (shown.clone(), |x| curve.sample(x, ease));
    if curve.of_colors {
        gradient(ui, sample, &keys);
        color_keys(ui, name, &mut keys);
    } else {
        plot(ui, name, |x| sample(x).x, &mut keys);
    }
    if name == "ramp" && ui.small_button("Remove the ramp").clicked() {
        return Some(Literal::Bool(false));
    }
    let states_ease = curve.ease.is_some() || keys_ease != own_ease;
    (keys != shown).then(|| literal(keys, curve.of_colors, states_ease.then_some(keys_ease)))?
}

/// The ends, and then whichever key is furthest from the straight lines so far, as Douglas and Peucker do it.
fn simplified(all: &Keys) -> Keys {
    let mut kept = vec![0, all.len() - 1];
    while kept.len() < MAX_KEYS {
        let errors = kept.windows(2).flat_map(|ends| {
            let (from, to) = (all[ends[0]], all[ends[1]]);
            let on_line = move |x: f32| from.1.lerp(to.1, (x - from.0) / (to.0 - from.0).max(1e-6));
            (ends[0] + 1..ends[1]).map(move |index| {
                ((all[index].1 - on_line(all[index].0)).abs().max_element(), index)
            })
        });
        let Some((_, worst)) =
            errors.filter(|one| one.0 > TOLERANCE).max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            break;
        };
        kept.insert(kept.partition_point(|&index| index < worst), worst);
    }
    kept.into_iter().map(|index| ((all[index].0 * 1000.0).round() / 1000.0, all[index].1)).collect()
}

/// A key stays between its neighbours, so that the one under the mouse stays the same one.
fn room(keys: &Keys, index: usize) -> (f32, f32) {
    (
        index.checked_sub(1).map_or(0.0, |before| keys[before].0),
        keys.get(index + 1).map_or(1.0, |after| after.0),
    )
}

fn plot(ui: &mut Ui, name: &str, curve: impl Fn(f32) -> f32, keys: &mut Keys) {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), PLOT_HEIGHT), Sense::click());
    let to_screen = RectTransform::from_to(
        Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0)),
        area.shrink(6.0),
    );
    let key_at = |point| {
        let at = to_screen.inverse() * point;
        let [x, y] = [at.x, at.y].map(|part| (part.clamp(0.0, 1.0) * 200.0).round() / 200.0);
        (x, Vec4::splat(y))
    };
    ui.painter().rect_filled(area, 3, ui.visuals().extreme_bg_color);
    ui.painter().vline(area.center().x, area.y_range(), Stroke::new(1.0, RAISED));
    let samples = (0..=200).map(|step| step as f32 / 200.0);
    ui.painter()
        .line(samples.map(|x| to_screen * pos2(x, curve(x))).collect(), Stroke::new(1.5, ACCENT));

    let mut removed = None;
    for index in 0..keys.len() {
        let center = to_screen * pos2(keys[index].0, keys[index].1.x);
        let handle = ui
            .interact(
                Rect::from_center_size(center, vec2(14.0, 14.0)),
                response.id.with(index),
                Sense::click_and_drag(),
            )
            .accessible_name(format!("{name} key {}", index + 1));
        ui.painter().circle_filled(
            center,
            if handle.hovered() { 5.0 } else { 3.5 },
            Color32::WHITE,
        );
        if let Some((x, y)) = handle.interact_pointer_pos().filter(|_| handle.dragged()).map(key_at)
        {
            let (min, max) = room(keys, index);
            keys[index] = (x.clamp(min, max), y);
        }
        removed = removed.or((handle.secondary_clicked() && keys.len() > 1).then_some(index));
    }
    removed.map(|index| keys.remove(index));
    keys.extend(response.interact_pointer_pos().filter(|_| response.double_clicked()).map(key_at));
    response.on_hover_text("Drag a key. Double-click adds one, and right-click removes one.");
}

fn gradient(ui: &mut Ui, curve: impl Fn(f32) -> Vec4, keys: &Keys) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    let mut mesh = egui::Mesh::default();
    for column in 0..area.width() as u32 {
        let [red, green, blue, alpha] =
            Color::from_linear(curve((column as f32 + 0.5) / area.width())).to_bytes();
        let strip =
            Rect::from_min_size(area.min + vec2(column as f32, 0.0), vec2(1.0, BAR_HEIGHT - 5.0));
        mesh.add_colored_rect(strip, Color32::from_rgba_unmultiplied(red, green, blue, alpha));
    }
    ui.painter().add(mesh);
    for key in keys {
        ui.painter().circle_filled(
            area.lerp_inside(vec2(key.0, 1.0)) - vec2(0.0, 2.0),
            2.0,
            ACCENT,
        );
    }
}

fn color_keys(ui: &mut Ui, name: &str, keys: &mut Keys) {
    let mut removed = None;
    for index in 0..keys.len() {
        let ((min, max), name) = (room(keys, index), format!("{name} key {}", index + 1));
        ui.horizontal(|ui| {
            let place =
                DragValue::new(&mut keys[index].0).range(min..=max).speed(0.005).fixed_decimals(3);
            ui.add(place.update_while_editing(false)).accessible_name(&name);
            let color =
                color_button(ui, &format!("{name} color"), Color::from_linear(keys[index].1));
            keys[index].1 = color.map_or(keys[index].1, Color::linear);
            if keys.len() > 1 && ui.small_button("🗙").on_hover_text("Remove this key").clicked()
            {
                removed = Some(index);
            }
        });
    }
    removed.map(|index| keys.remove(index));
    let has_room = keys.len() < MAX_KEYS;
    if let Some(&(x, color)) =
        keys.last().filter(|_| has_room && ui.small_button("Add a key").clicked())
    {
        keys.push(((x + 1.0) / 2.0, color));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_from_an_image_keeps_its_step_with_four_keys() {
        let texel =
            |index: u32| (index as f32 / 250.0, Vec4::splat(if index < 100 { 0.25 } else { 1.0 }));
        let keys = simplified(&(0..250).map(texel).collect());
        assert_eq!(keys, [0, 99, 100, 249].map(texel));
    }
}
