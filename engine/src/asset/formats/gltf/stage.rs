//! A file's own cameras and lights.

use serde_json::Value;

use super::fields::Fields;
use super::materials::color_or;
use super::source::Source;
use crate::asset::{LightShape, ModelCamera, ModelLight};
use crate::color::Color;

/// The camera that a node holds. `node` is its place in the model.
pub fn camera(source: &Source, holder: &Value, node: usize) -> Option<ModelCamera> {
    let described = &source.document["cameras"][holder["camera"].whole()?];
    let is_ortho = described["type"] == "orthographic";
    let lens = &described[if is_ortho { "orthographic" } else { "perspective" }];
    let near = lens["znear"].number_or(0.1).max(1e-6);
    Some(ModelCamera {
        name: described["name"].text().or(holder["name"].text()).unwrap_or_default().into(),
        node,
        fov: lens["yfov"].number_or(0.8).to_degrees().clamp(0.01, 179.0),
        ortho: is_ortho.then(|| (2.0 * lens["ymag"].number_or(1.0).abs()).max(1e-6)),
        near,
        far: lens["zfar"].number().filter(|&far| far > near),
    })
}

pub fn light(source: &Source, holder: &Value, node: usize) -> Option<ModelLight> {
    let lights = source.document["extensions"]["KHR_lights_punctual"]["lights"].items();
    let index = &holder["extensions"]["KHR_lights_punctual"]["light"];
    let described = source.follow(index, "a node", "a light", |index| lights.get(index))?;
    let shape = match described["type"].text()? {
        "directional" => LightShape::Sun,
        "point" => LightShape::Point,
        "spot" => {
            let degrees = |name: &str| described["spot"][name].number().map(f32::to_degrees);
            let outer = degrees("outerConeAngle").unwrap_or(45.0).clamp(0.01, 90.0);
            let inner = degrees("innerConeAngle").unwrap_or(0.0).clamp(0.0, outer);
            LightShape::Spot { inner, outer }
        }
        _ => return None,
    };
    Some(ModelLight {
        node,
        shape,
        color: color_or(&described["color"], Color::WHITE),
        intensity: described["intensity"].number_or(1.0).max(0.0),
        range: described["range"].number().filter(|&range| range > 0.0),
    })
}
