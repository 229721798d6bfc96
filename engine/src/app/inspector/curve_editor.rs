//! Curves with keys to drag. Each change is assigned at once, so the atlas is baked again.

use std::sync::Arc;

use egui::emath::RectTransform;
use egui::{Color32, DragValue, Rect, Sense, Stroke, Ui, pos2, vec2};
use glam::Vec4;

use super::fields::color_button;
use crate::color::Color;
use crate::curve::{BUILT_IN, Curve, CurveSet, Slot};
use crate::scene::schema::{Property, Value};
use crate::scene::{CurvesId, Object, Scene};

const LINE: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
const PLOT_SIZE: egui::Vec2 = vec2(190.0, 64.0);
/// A ramp from an image has a key for each pixel, too many to edit by hand.
const MAX_KEYS: usize = 32;

type Keys = Vec<(f32, Vec4)>;

fn slot<'a>(set: &'a CurveSet, name: &str) -> &'a Slot {
    match name {
        "cel" => &set.cel,
        "specular" => &set.specular,
        "pop" => &set.pop,
        "band" => &set.band,
        "band_color" => &set.band_color,
        "penumbra" => &set.penumbra,
        _ => &set.ramp,
    }
}

/// A curve that the set leaves out shows the one that it inherits, and editing that makes it its own.
pub fn field(ui: &mut Ui, scene: &Scene, set: Object, property: &Property) -> Option<Value> {
    let mut chain = scene.curve_chain(Some(CurvesId(set.key))).into_iter().chain([&*BUILT_IN]);
    let source = chain.find(|set| !matches!(slot(set, property.name), Slot::Inherited))?;
    let Slot::Own(curve) = slot(source, property.name) else {
        let keys = vec![(0.0, Color::hex(0x8070b0).linear()), (0.53, Vec4::ONE)];
        return ui
            .button("add")
            .clicked()
            .then(|| Curve::new(keys, true, None).ok())
            .flatten()
            .map(|curve| Value::Curve(Arc::new(curve)));
    };
    if curve.keys.len() > MAX_KEYS {
        ui.weak(format!("{} keys", curve.keys.len()));
        return None;
    }
    let mut keys = curve.keys.clone();
    ui.vertical(|ui| {
        if curve.of_colors {
            color_keys(ui, &mut keys)
        } else {
            plot(ui, |x| curve.sample(x, source.ease).x, &mut keys)
        }
    });
    (keys != curve.keys)
        .then(|| Curve::new(keys, curve.of_colors, curve.ease).ok())
        .flatten()
        .map(|curve| Value::Curve(Arc::new(curve)))
}

/// A key stays between its neighbours, so that the one under the mouse stays the same one.
fn room(keys: &Keys, index: usize) -> (f32, f32) {
    (
        index.checked_sub(1).map_or(0.0, |before| keys[before].0),
        keys.get(index + 1).map_or(1.0, |after| after.0),
    )
}

fn plot(ui: &mut Ui, curve: impl Fn(f32) -> f32, keys: &mut Keys) {
    let (area, response) = ui.allocate_exact_size(PLOT_SIZE, Sense::click());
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
    ui.painter().vline(area.center().x, area.y_range(), Stroke::new(1.0, Color32::from_gray(45)));
    let samples = (0..=200).map(|step| step as f32 / 200.0);
    ui.painter()
        .line(samples.map(|x| to_screen * pos2(x, curve(x))).collect(), Stroke::new(1.5, LINE));

    let mut removed = None;
    for index in 0..keys.len() {
        let center = to_screen * pos2(keys[index].0, keys[index].1.x);
        let handle = ui.interact(
            Rect::from_center_size(center, vec2(14.0, 14.0)),
            response.id.with(index),
            Sense::click_and_drag(),
        );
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

fn color_keys(ui: &mut Ui, keys: &mut Keys) {
    let mut removed = None;
    for index in 0..keys.len() {
        let (min, max) = room(keys, index);
        ui.horizontal(|ui| {
            ui.add(
                DragValue::new(&mut keys[index].0).range(min..=max).speed(0.005).max_decimals(3),
            );
            keys[index].1 = color_button(ui, Color::from_linear(keys[index].1))
                .map_or(keys[index].1, Color::linear);
            removed = removed
                .or((keys.len() > 1 && ui.small_button("remove").clicked()).then_some(index));
        });
    }
    removed.map(|index| keys.remove(index));
    if let Some(&(x, color)) = keys.last().filter(|_| ui.small_button("add a key").clicked()) {
        keys.push(((x + 1.0) / 2.0, color));
    }
}
