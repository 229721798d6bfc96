//! Expressions, as morph weights and changes to materials.

use crate::animation::Pose;
use crate::asset::Model;
use crate::asset::model::rig::{Expression, MaterialChange, Override};

/// The groups of expressions that others may suppress, in the order of [`overrides`].
const GROUPS: [&[&str]; 3] = [
    &["aa", "ih", "ou", "ee", "oh"],
    &["blink", "blinkLeft", "blinkRight"],
    &["lookUp", "lookDown", "lookLeft", "lookRight"],
];

fn overrides(expression: &Expression) -> [Override; 3] {
    [expression.overrides_mouth, expression.overrides_blink, expression.overrides_look]
}

/// Adds to the pose's morphs. Appends each changed material, its change and its weight to `changes`.
pub fn express(model: &Model, pose: &mut Pose, changes: &mut Vec<(usize, MaterialChange, f32)>) {
    let weighted =
        model.rig.expressions.iter().zip(&pose.expressions).map(|(expression, &weight)| {
            (
                expression,
                if expression.is_binary { f32::from(weight > 0.5) } else { weight.clamp(0.0, 1.0) },
            )
        });
    let active = weighted.filter(|one| one.1 > 0.0);
    let group_of = |one: &Expression| GROUPS.iter().position(|group| group.contains(&&*one.name));
    let held_back = |group: usize| {
        let others = active.clone().filter(|one| group_of(one.0) != Some(group));
        let shares = others.map(|(other, weight)| match overrides(other)[group] {
            Override::None => 0.0,
            Override::Block => 1.0,
            Override::Blend => weight,
        });
        shares.sum::<f32>().min(1.0)
    };
    for (expression, weight) in active.clone() {
        let held = group_of(expression).map_or(0.0, held_back);
        let weight = weight * (1.0 - if expression.is_binary { held.ceil() } else { held });
        for &(morph, share) in &expression.morphs {
            pose.morphs[morph] += weight * share;
        }
        changes.extend(
            expression.materials.iter().map(|&(material, change)| (material, change, weight)),
        );
    }
}
