//! glTF materials as toon materials.

use glam::{Affine2, Vec2, Vec3};
use serde_json::Value;

use super::fields::Fields;
use super::source::Source;
use super::vrm::{self, mtoon};
use crate::asset::{AlphaMode, Map, Material, Shading};
use crate::color::Color;
use crate::diagnostic::Result;

/// A material whose images are yet to be decoded. Meshes need no more than this.
#[derive(Clone)]
pub struct Draft {
    pub material: Material,
    pub references: Vec<Reference>,
    /// The two of the file's UV sets that its meshes get.
    pub uv_sets: [u32; 2],
    /// The file's material that this is a copy of.
    pub copy_of: Option<usize>,
}

/// One use of a texture by a material.
#[derive(Clone)]
pub struct Reference {
    pub map: Map,
    pub texture: usize,
    pub uv_set: u32,
    pub transform: Affine2,
}

/// The file's materials, and after them the one for primitives that name none.
pub fn read(source: &Source) -> Result<Vec<Draft>> {
    let mut converter = mtoon::Converter::default();
    let draft = |described: &Value| {
        let mut draft = Draft::new(source, described);
        if let Some(toon) = described["extensions"].get(mtoon::EXTENSION) {
            converter.apply(source, toon, &mut draft)?;
        }
        draft.choose_uv_sets(source);
        Ok(draft)
    };
    vrm::materials(&source.document).iter().chain([&Value::Null]).map(draft).collect()
}

impl Draft {
    fn new(source: &Source, described: &Value) -> Self {
        let (pbr, extensions) = (&described["pbrMetallicRoughness"], &described["extensions"]);
        let glossy = &extensions["KHR_materials_pbrSpecularGlossiness"];
        let (base, base_texture, metallic, roughness) = match glossy.is_object() {
            true => (
                &glossy["diffuseFactor"],
                &glossy["diffuseTexture"],
                0.0,
                1.0 - glossy["glossinessFactor"].share_or(1.0),
            ),
            false => (
                &pbr["baseColorFactor"],
                &pbr["baseColorTexture"],
                pbr["metallicFactor"].share_or(1.0),
                pbr["roughnessFactor"].share_or(1.0),
            ),
        };
        let alpha = base[3].share_or(1.0);
        let cutoff = described["alphaCutoff"].number_or(0.5);
        let (alpha_mode, opacity, alpha_cutoff) = match described["alphaMode"].text() {
            Some("BLEND") => (AlphaMode::Blend, alpha, cutoff),
            // The factor scales the texture's alpha ahead of the test.
            Some("MASK") => (AlphaMode::Mask, 1.0, cutoff / alpha.max(1e-6)),
            _ => (AlphaMode::Opaque, 1.0, cutoff),
        };
        // MToon materials are also marked unlit, for viewers that know no better.
        let unlit =
            extensions["KHR_materials_unlit"].is_object() && extensions[mtoon::EXTENSION].is_null();
        let strength = &extensions["KHR_materials_emissive_strength"]["emissiveStrength"];
        let emission = described["emissiveFactor"].numbers().filter(|_| !unlit);
        let emission = emission.map_or(Vec3::ZERO, Vec3::from);
        let overshoot = emission.max_element().max(1.0);
        let material = Material {
            name: described["name"].text().map(Into::into),
            shading: if unlit { Shading::Unlit } else { Shading::Toon },
            color: color_or(base, Color::WHITE),
            emission: Color::from_linear((emission / overshoot).extend(1.0)),
            emission_strength: (overshoot * strength.number_or(1.0)).clamp(0.0, 1e4),
            metallic,
            roughness,
            normal_strength: described["normalTexture"]["scale"].number_or(1.0),
            double_sided: described["doubleSided"].is_true(),
            alpha_mode,
            opacity,
            alpha_cutoff,
            ..glass(extensions)
        };
        let mut draft = Self { material, references: Vec::new(), uv_sets: [0, 1], copy_of: None };
        draft.refer(source, Map::Base, base_texture);
        draft.refer(source, Map::Emission, &described["emissiveTexture"]);
        draft.refer(source, Map::Normal, &described["normalTexture"]);
        draft.refer(source, Map::Roughness, &pbr["metallicRoughnessTexture"]);
        draft
    }

    /// Takes `map` from the texture that `info` names, if it names one.
    pub fn refer(&mut self, source: &Source, map: Map, info: &Value) {
        let exists = |index| (index < source.root.textures.len()).then_some(index);
        let Some(texture) = source.follow(&info["index"], "a material", "a texture", exists) else {
            return;
        };
        let moved = &info["extensions"]["KHR_texture_transform"];
        let transform = Affine2::from_scale_angle_translation(
            moved["scale"].numbers().map_or(Vec2::ONE, Vec2::from),
            -moved["rotation"].number_or(0.0),
            moved["offset"].numbers().map_or(Vec2::ZERO, Vec2::from),
        );
        let uv_set = moved["texCoord"].whole().or(info["texCoord"].whole()).unwrap_or(0);
        self.references.push(Reference { map, texture, uv_set: uv_set as u32, transform });
    }

    /// A vertex has two UV sets. A later set of the file's takes the place of one that no map uses, and
    /// each reference is renumbered to match.
    fn choose_uv_sets(&mut self, source: &Source) {
        let mut used = Vec::new();
        for reference in &self.references {
            if !used.contains(&reference.uv_set) {
                used.push(reference.uv_set);
            }
        }
        if used.len() > 2 {
            let name = self.material.name.as_deref().unwrap_or_default().escape_debug();
            source.warn(format_args!(
                "material '{name}' uses over two UV sets, so its maps on {:?} are left out; bake them to two",
                &used[2..]
            ));
            used.truncate(2);
            self.references.retain(|reference| used.contains(&reference.uv_set));
        }
        let mut later = used.iter().filter(|&&set| set > 1);
        self.uv_sets =
            [0, 1].map(|own| if used.contains(&own) { own } else { *later.next().unwrap_or(&own) });
        for reference in &mut self.references {
            reference.uv_set = u32::from(reference.uv_set == self.uv_sets[1]);
        }
    }

    pub fn reference(&self, map: Map) -> Option<&Reference> {
        self.references.iter().find(|reference| reference.map == map)
    }
}

/// The default material with the file's transmission and volume. A volume's thickness only
/// approximates its mesh, so the mesh is used instead.
fn glass(extensions: &Value) -> Material {
    let volume = &extensions["KHR_materials_volume"];
    let distance = Some(volume["attenuationDistance"].number_or(0.0)).filter(|&far| far > 0.0);
    Material {
        glass: extensions["KHR_materials_transmission"]["transmissionFactor"].share_or(0.0),
        ior: extensions["KHR_materials_ior"]["ior"].number_or(1.5).clamp(1.0, 5.0),
        thickness: (volume["thicknessFactor"].number_or(0.0) <= 0.0).then_some(0.0),
        absorption: distance
            .map_or(Color::WHITE, |_| color_or(&volume["attenuationColor"], Color::WHITE)),
        absorption_distance: distance.unwrap_or(1.0).clamp(1e-6, 1e9),
        ..Material::default()
    }
}

pub fn color_or(linear: &Value, default: Color) -> Color {
    linear.numbers().map_or(default, |rgb| Color::from_linear(Vec3::from(rgb).extend(1.0)))
}
