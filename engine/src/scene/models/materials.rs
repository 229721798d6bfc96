//! Builds a model's materials in layers: its file, a character's defaults, its look, and its overrides.

use crate::asset::character::part_of_material;
use crate::asset::{Cutoff, Material, Model, Part, Pick};
use crate::color::Color;
use crate::diagnostic::{Result, fault, listed, suggest};
use crate::scene::objects::materials::DEFAULT_REACH;
use crate::scene::schema::Value;
use crate::scene::{Kind, Object, Scene};

/// Multiplies skin that has no shade of its own. Blood under the skin keeps its shade red.
const SKIN_SHADE: Color = Color::hex(0xedcbc8);
const EYE_SHADE: Color = Color::hex(0xd4d2e8);
const DEFAULT_SIMPLIFY: f32 = 0.5;
const LIP_CREASE_DEGREES: f32 = 55.0;
const LIP_LINE_WIDTH: f32 = 1.8;

/// What a key of `override_for` or of `parts` names.
#[derive(Clone, Copy, PartialEq)]
pub enum Selector {
    /// Every material with the name of this one.
    Material(usize),
    /// One material, whatever its name.
    Index(usize),
    Part(Part),
}

impl Selector {
    /// A material's name comes first, so "part:" tells a part from a material of the same name.
    pub fn of(asset: &Model, name: &str) -> Result<Self> {
        let missing = match asset.find_material(name) {
            Ok(material) => return Ok(Self::Material(material)),
            Err(error) => error,
        };
        if let Some(place) = name.strip_prefix("material:").and_then(|place| place.parse().ok()) {
            return asset
                .find("material", Pick::At(place), asset.material_names())
                .map(Self::Index);
        }
        let Some(part) = name.strip_prefix("part:") else {
            return match (Part::named(name), &asset.character) {
                (_, None) => Err(missing),
                (Some(part), _) => Ok(Self::Part(part)),
                (None, _) => Err(fault!("{missing}; its parts are {}", listed(&Part::NAMES))),
            };
        };
        Part::named(part).map(Self::Part).ok_or_else(|| {
            fault!(
                "a character has no part '{}'; {}",
                part.escape_debug(),
                suggest(part, Part::NAMES)
            )
        })
    }

    pub fn holds(self, asset: &Model, material: usize) -> bool {
        match self {
            Self::Material(first) => asset.materials[first].name == asset.materials[material].name,
            Self::Index(index) => index == material,
            Self::Part(_) => false,
        }
    }
}

/// What a part gets with no look. It mends the shapes of shadows, and leaves the author's colours alone.
fn set_defaults(material: &mut Material, part: Part) {
    material.auto_shade = match part {
        Part::Eyes => Some(EYE_SHADE),
        _ if part.is_facial() || part.is_skin() => Some(SKIN_SHADE),
        _ => material.auto_shade,
    };
    material.face_shadow = part.is_facial() || part == Part::Neck;
    material.fringe_shadow = f32::from(part == Part::Fringe);
    material.simplify = match part {
        Part::Face => 1.0,
        _ if part.is_facial() => 0.0,
        _ => DEFAULT_SIMPLIFY,
    };
    // A file that has no crease lines drew its closed mouth with shade, which the face map takes away.
    if part == Part::Face && material.outline_normal == Some(Cutoff(None)) {
        material.outline_normal = Some(Cutoff(Some(LIP_CREASE_DEGREES)));
        (material.outline_inner_width, material.outline_tint) = (Some(LIP_LINE_WIDTH), 0.7);
    }
}

/// The entries of a table of selectors that apply to a piece: those of its parts, and then of its material.
fn selected<'a>(
    table: &'a Value,
    asset: &Model,
    material: usize,
    part: Option<Part>,
) -> Vec<&'a Value> {
    let entries = table.fields().iter();
    let entries = Vec::from_iter(
        entries.filter_map(|(name, fields)| Some((Selector::of(asset, name).ok()?, fields))),
    );
    let parts = part.into_iter().flat_map(Part::lineage);
    let by_part =
        parts.flat_map(|part| entries.iter().filter(move |one| one.0 == Selector::Part(part)));
    let mut by_material = Vec::from_iter(entries.iter().filter(|one| one.0.holds(asset, material)));
    by_material.sort_by_key(|one| matches!(one.0, Selector::Index(_)));
    by_part.chain(by_material).map(|one| one.1).collect()
}

/// The sections of a look that apply to a piece whatever its material's name, in order.
fn look_sections<'a>(
    look: &'a Value,
    asset: &Model,
    material: usize,
    part: Option<Part>,
) -> Vec<&'a Value> {
    // A head without a body has no parts, and then only names can tell its face.
    let by_name = || part_of_material(asset.materials[material].name.as_deref()?);
    let is_facial = part.or_else(by_name).is_some_and(Part::is_facial);
    let parts = part.into_iter().flat_map(Part::lineage);
    let by_part = parts.filter_map(|part| look.field("parts")?.field(part.name()));
    let general =
        look.field("material").into_iter().chain(look.field("face").filter(|_| is_facial));
    general.chain(by_part).collect()
}

impl Scene {
    /// Starts again from the model's own materials, and sets every layer on each.
    pub(in crate::scene) fn apply_overrides(&mut self, row: usize) {
        let models = &self.models;
        let (asset, character) = (models.asset[row].clone(), models.character[row].clone());
        let [look, for_all, by_name] = [&models.look, &models.overrides, &models.overrides_for]
            .map(|column| column[row].clone());
        let variant = models.variant[row].map(|index| &asset.variants[index]);
        for index in 0..self.models.materials[row].len() {
            let id = self.models.materials[row][index];
            let Some(own) = self.materials.find(id) else { continue };
            let source = character.as_ref().map_or(index, |one| one.pieces[index].material);
            let (object, part) =
                (Object { kind: Kind::Material, key: id.0 }, self.materials.part[own]);
            let originals = character
                .as_ref()
                .filter(|_| part.is_some())
                .map_or(&asset.materials, |one| &one.materials);
            let replacement = variant.and_then(|variant| variant.replacements.get(&source));
            let original = Material {
                name: originals[source].name.clone(),
                ..originals[*replacement.unwrap_or(&source)].clone()
            };
            let all = &mut self.materials;
            (all.material[own], all.curves[own]) = (original, None);
            (all.shader[own], all.reach[own]) = (Default::default(), DEFAULT_REACH);
            all.head[own] = self.models.head[row];
            if let Some(part) = part {
                set_defaults(&mut all.material[own], part);
            }

            for fields in look_sections(&look, &asset, source, part) {
                self.store_scaling_opacity(object, fields);
            }
            self.materials.look_curves[own] = self.materials.curves[own].take();
            let named = look.field("materials").map(|table| selected(table, &asset, source, None));
            named.into_iter().flatten().for_each(|fields| self.store_fields(object, fields));
            self.store_scaling_opacity(object, &for_all);
            for fields in selected(&by_name, &asset, source, part) {
                self.store_fields(object, fields);
            }
        }
        self.touch_model_materials(row);
    }

    /// An opacity for many materials fades them, and must not reveal those that the file hides.
    fn store_scaling_opacity(&mut self, material: Object, fields: &Value) {
        let earlier =
            std::mem::replace(&mut self.materials.material[material.key.row()].opacity, 1.0);
        self.store_fields(material, fields);
        self.materials.material[material.key.row()].opacity *= earlier;
    }
}
