//! What a `KHR_animation_pointer` to a material, a camera or a light animates.

use serde_json::Value;

use super::fields::Fields;
use super::nodes::Placed;
use super::source::Source;
use crate::asset::{AnimatedProperty, Map, MaterialProperty};

/// The properties, and how many numbers each key has. None for one that inkpop does not animate.
pub fn resolve(
    source: &Source,
    pointer: &str,
    placed: &[Placed],
) -> Option<(Vec<AnimatedProperty>, usize)> {
    let on_holders = |index: &str, held: fn(&Value) -> &Value, property: fn(usize) -> _| {
        let index: usize = index.parse().ok()?;
        let nodes = source.document["nodes"].items().iter().zip(placed);
        let holders = nodes.filter(|(node, _)| held(node).whole() == Some(index));
        Some(holders.map(|(_, placed)| property(placed.node)).collect())
    };
    let light: fn(&Value) -> &Value = |node| &node["extensions"]["KHR_lights_punctual"]["light"];
    Some(match Vec::from_iter(pointer.split('/'))[..] {
        ["", "materials", index, ref path @ ..] => {
            let index = index.parse().ok().filter(|&index| index < source.root.materials.len())?;
            let (property, width) = material_property(path)?;
            (vec![AnimatedProperty::Material(index, property)], width)
        }
        ["", "cameras", index, "perspective", "yfov"] => {
            (on_holders(index, |node| &node["camera"], AnimatedProperty::FieldOfView)?, 1)
        }
        ["", "extensions", "KHR_lights_punctual", "lights", index, "color"] => {
            (on_holders(index, light, AnimatedProperty::LightColor)?, 3)
        }
        ["", "extensions", "KHR_lights_punctual", "lights", index, "intensity"] => {
            (on_holders(index, light, AnimatedProperty::LightIntensity)?, 1)
        }
        _ => return None,
    })
}

fn material_property(path: &[&str]) -> Option<(MaterialProperty, usize)> {
    Some(match *path {
        [.., "baseColorFactor"] => (MaterialProperty::Color, 4),
        [.., "metallicFactor"] => (MaterialProperty::Metallic, 1),
        [.., "roughnessFactor"] => (MaterialProperty::Roughness, 1),
        ["emissiveFactor"] => (MaterialProperty::Emission, 3),
        [.., "emissiveStrength"] => (MaterialProperty::EmissionStrength, 1),
        ["alphaCutoff"] => (MaterialProperty::AlphaCutoff, 1),
        [.., texture, "extensions", "KHR_texture_transform", part] => {
            let map = match texture {
                "baseColorTexture" => Map::Base,
                "metallicRoughnessTexture" => Map::Roughness,
                "emissiveTexture" => Map::Emission,
                "normalTexture" => Map::Normal,
                _ => return None,
            };
            match part {
                "offset" => (MaterialProperty::UvOffset(map), 2),
                "scale" => (MaterialProperty::UvScale(map), 2),
                "rotation" => (MaterialProperty::UvRotation(map), 1),
                _ => return None,
            }
        }
        _ => return None,
    })
}
