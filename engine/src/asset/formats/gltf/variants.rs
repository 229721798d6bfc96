//! `KHR_materials_variants`: other materials for the same meshes.

use std::collections::BTreeMap;

use super::fields::Fields;
use super::materials::Draft;
use super::source::Source;
use crate::asset::MaterialVariant;

const EXTENSION: &str = "KHR_materials_variants";

/// The material of each primitive of each mesh, and the variants. A variant replaces whole materials,
/// so primitives that share one and differ in a variant each get a copy of it, at the end of `drafts`.
/// The last of `drafts` is for primitives that name no material.
pub fn read(source: &Source, drafts: &mut Vec<Draft>) -> (Vec<Vec<usize>>, Vec<MaterialVariant>) {
    let described = source.document["extensions"][EXTENSION]["variants"].items();
    let mut variants = Vec::from_iter(described.iter().map(|variant| MaterialVariant {
        name: variant["name"].text().unwrap_or_default().into(),
        replacements: BTreeMap::new(),
    }));
    let plain = drafts.len() - 1;
    let (mut is_taken, mut copies) = (vec![false; drafts.len()], BTreeMap::new());
    let mut material_of = |primitive: &serde_json::Value| {
        let material = primitive["material"].whole().map_or(plain, |index| index.min(plain));
        let mut replacements = BTreeMap::new();
        for mapping in primitive["extensions"][EXTENSION]["mappings"].items() {
            let below = |count: usize| move |index| (index < count).then_some(index);
            let other =
                source.follow(&mapping["material"], "a variant", "a material", below(plain));
            for variant in mapping["variants"].items() {
                let variant = source.follow(variant, "a mesh", "a variant", below(described.len()));
                replacements.extend(variant.zip(other));
            }
        }
        *copies.entry((material, replacements)).or_insert_with_key(|(_, replacements)| {
            let mut copy = material;
            if std::mem::replace(&mut is_taken[material], true) {
                copy = drafts.len();
                drafts.push(Draft { copy_of: Some(material), ..drafts[material].clone() });
            }
            for (&variant, &other) in replacements {
                variants[variant].replacements.insert(copy, other);
                if drafts[other].uv_sets != drafts[copy].uv_sets {
                    source.warn(format_args!(
                        "material {other} uses other UV sets than the one that it replaces; give them the same"
                    ));
                }
            }
            copy
        })
    };
    let meshes = source.document["meshes"].items().iter();
    let materials =
        meshes.map(|mesh| mesh["primitives"].items().iter().map(&mut material_of).collect());
    (materials.collect(), variants)
}
