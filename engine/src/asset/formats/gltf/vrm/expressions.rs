//! An avatar's named faces.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use serde_json::Value;

use super::Reader;
use crate::asset::Model;
use crate::asset::formats::gltf::fields::Fields;
use crate::asset::model::rig::{Expression, MaterialChange, Override};

/// The presets, and then the custom ones that take no preset's name.
pub fn by_name(holder: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let all = ["preset", "custom"].into_iter().flat_map(|set| holder["expressions"][set].entries());
    let mut seen = BTreeSet::new();
    all.filter(move |(name, _)| !name.is_empty() && seen.insert(*name))
}

pub fn read(reader: &Reader, avatar: &Value, model: &Model) -> Vec<Expression> {
    let expression = |(name, described): (&String, &Value)| {
        let user = format!("expression '{}'", name.escape_debug());
        let morph = |bind: &Value| {
            let target = bind["index"].whole()?;
            let find = |node: usize| reader.placed.get(node)?.morphs.clone().nth(target);
            let morph = reader.source.follow(&bind["node"], &user, "a morph", find)?;
            Some((morph, bind["weight"].number_or(1.0)))
        };
        let change = |bind: &Value, change: Option<MaterialChange>| {
            // The last material is not the file's.
            let exists = |index: usize| (index < model.materials.len() - 1).then_some(index);
            reader.source.follow(&bind["material"], &user, "a material", exists).zip(change)
        };
        let binds = |list: &str| described[list].items().iter();
        let colors = binds("materialColorBinds").filter_map(|bind| change(bind, color(bind)));
        let placements =
            binds("textureTransformBinds").filter_map(|bind| change(bind, Some(placement(bind))));
        Expression {
            name: name.clone(),
            is_binary: described["isBinary"].is_true(),
            morphs: binds("morphTargetBinds").filter_map(morph).collect(),
            materials: colors.chain(placements).collect(),
            overrides_mouth: overriding(&described["overrideMouth"]),
            overrides_blink: overriding(&described["overrideBlink"]),
            overrides_look: overriding(&described["overrideLookAt"]),
        }
    };
    by_name(avatar).map(expression).collect()
}

fn color(bind: &Value) -> Option<MaterialChange> {
    let target = &bind["targetValue"];
    let rgb = Vec3::from(target.numbers()?).max(Vec3::ZERO);
    Some(match bind["type"].text()? {
        "color" => MaterialChange::Color(rgb.extend(target[3].share_or(1.0))),
        "emissionColor" => MaterialChange::Emission(rgb),
        "shadeColor" => MaterialChange::Shade(rgb),
        "matcapColor" => MaterialChange::Matcap(rgb),
        "rimColor" => MaterialChange::Rim(rgb),
        "outlineColor" => MaterialChange::Hull(rgb),
        _ => return None,
    })
}

fn placement(bind: &Value) -> MaterialChange {
    MaterialChange::Placement {
        scale: bind["scale"].numbers().map_or(Vec2::ONE, Vec2::from),
        offset: bind["offset"].numbers().map_or(Vec2::ZERO, Vec2::from),
    }
}

fn overriding(word: &Value) -> Override {
    match word.text() {
        Some("block") => Override::Block,
        Some("blend") => Override::Blend,
        _ => Override::None,
    }
}
