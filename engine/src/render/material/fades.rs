//! Finds the models that are fading as a whole.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::asset::Material;
use crate::color::Color;
use crate::scene::{Outline, Scene};

/// What a material takes from the model that owns it.
#[derive(Clone, Copy)]
pub struct Owner {
    /// The model's row.
    pub model: u32,
    /// The model's own `opacity`.
    opacity: f32,
    /// The opacity that all its materials have in common, as an override or a morph gives them.
    shared_opacity: f32,
}

impl Owner {
    /// Takes the model's share out of a material's opacity, and gives that share. Glass is never
    /// drawn in an offscreen layer, so it becomes clearer instead, and its ink fainter.
    pub fn split_fade(self, material: &mut Cow<Material>, outline: &Outline) -> f32 {
        let fade = self.opacity * self.shared_opacity;
        if fade >= 1.0 {
            return 1.0;
        }
        let material = material.to_mut();
        if material.is_glass() || fade <= 0.0 {
            let Color([red, green, blue, alpha]) = material.outline_color.unwrap_or(outline.color);
            material.outline_color = Some(Color([red, green, blue, alpha * fade]));
            material.opacity *= self.opacity;
            return 1.0;
        }
        material.opacity = (material.opacity / self.shared_opacity).min(1.0);
        fade
    }
}

/// By the material's row. `expressed` gives a material as its model's morphs have left it.
pub fn owners<'a>(
    scene: &'a Scene,
    expressed: impl Fn(usize) -> &'a Material,
) -> HashMap<usize, Owner> {
    let mut owners = HashMap::new();
    for model in scene.models.slots.rows() {
        let by_script = shared_opacity(scene, model, |row| &scene.materials.material[row]);
        let owner = Owner {
            model: model as u32,
            opacity: scene.models.opacity[model],
            shared_opacity: by_script.min(shared_opacity(scene, model, &expressed)),
        };
        let rows = scene.models.materials[model].iter().filter_map(|&id| scene.materials.find(id));
        owners.extend(rows.map(|row| (row, owner)));
    }
    owners
}

/// The greatest opacity among the solid parts that are opaque in the model's file, or 1 if none shows.
fn shared_opacity<'a>(
    scene: &Scene,
    model: usize,
    material: impl Fn(usize) -> &'a Material,
) -> f32 {
    let (asset, ids) = (&scene.models.asset[model], &scene.models.materials[model]);
    let drawn = asset.nodes.iter().flat_map(|node| node.primitives.iter()).map(|one| one.material);
    let opaque_in_file = drawn.filter(|&index| asset.materials[index].opacity >= 1.0);
    let now = opaque_in_file.filter_map(|index| scene.materials.find(ids[index])).map(material);
    let solid = now
        .filter(|material| material.depth_write && !material.is_glass() && material.opacity > 0.0);
    solid.map(|material| material.opacity).reduce(f32::max).unwrap_or(1.0)
}
