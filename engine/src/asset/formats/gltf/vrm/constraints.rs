//! Nodes that follow others, as twist bones do.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::Value;

use super::Reader;
use crate::asset::formats::gltf::fields::Fields;
use crate::asset::model::rig::{Constraint, ConstraintKind};

/// Each comes after the one that drives its source.
pub fn read(reader: &Reader) -> Vec<Constraint> {
    let nodes = reader.source.document["nodes"].items().iter().zip(reader.placed);
    let constraints = nodes.filter_map(|(node, placed)| constraint(reader, node, placed.node));
    let mut waiting: BTreeMap<usize, Constraint> =
        constraints.map(|constraint| (constraint.node, constraint)).collect();

    let mut ordered = Vec::new();
    while let Some((_, first)) = waiting.pop_first() {
        let mut next = first.source;
        let mut chain = vec![first];
        while let Some(driver) = waiting.remove(&next) {
            next = driver.source;
            chain.push(driver);
        }
        if chain.iter().any(|constraint| constraint.node == next) {
            reader.source.warn("its node constraints form a cycle, so one of them is left out");
            chain.pop();
        }
        ordered.extend(chain.into_iter().rev());
    }
    ordered
}

fn constraint(reader: &Reader, holder: &Value, node: usize) -> Option<Constraint> {
    let kinds = &holder["extensions"]["VRMC_node_constraint"]["constraint"];
    let (kind, described) = kinds.entries().find_map(|(name, described)| {
        let kind = match name.as_str() {
            "roll" => ConstraintKind::Roll(axis(&described["rollAxis"])?),
            "aim" => ConstraintKind::Aim(axis(&described["aimAxis"])?),
            "rotation" => ConstraintKind::Rotation,
            _ => return None,
        };
        Some((kind, described))
    })?;
    let source = reader.node(&described["source"], "a constraint")?;
    Some(Constraint { node, source, kind, weight: described["weight"].share_or(1.0) })
}

/// Such as `X`, `PositiveY` or `NegativeZ`.
fn axis(name: &Value) -> Option<Vec3> {
    let name = name.text()?;
    let axis = Vec3::AXES["XYZ".chars().position(|letter| name.ends_with(letter))?];
    Some(if name.starts_with("Negative") { -axis } else { axis })
}
