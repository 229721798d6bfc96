//! Which variant of the mesh shaders draws a material.

use std::sync::LazyLock;

use glam::Vec3;

use super::key::MaterialKey;
use super::shader_features::ShaderFeatures;
use crate::asset::Map;
use crate::graph::Variant;
use crate::shader::NameId;

bitflags::bitflags! {
    /// What a batch switches on in the shaders that draw it. Each is a define of the same name.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct DrawFeatures: u32 {
        const CUTOUT = 1 << 0;
        const VERTEX_COLORS = 1 << 1;
        const HULL = 1 << 2;
        const FLATTENED = 1 << 3;
        const MOTION = 1 << 4;
        const TEXTURED = 1 << 5;
        const POSITIONS = 1 << 6;
        const INSTANCED = 1 << 7;
        const INSTANCE_RECORDS = 1 << 8;
        const PATTERN_BUFFER = 1 << 9;
        const POSED = 1 << 10;
    }
}

const FIRST_FEATURE_BIT: u32 = DrawFeatures::all().bits().count_ones();
const FIRST_MAP_BIT: u32 = FIRST_FEATURE_BIT + ShaderFeatures::all().bits().count_ones();

/// The define of each bit of a variant.
static DEFINES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let draw = DrawFeatures::all().iter_names().map(|flag| flag.0);
    let material = ShaderFeatures::all().iter_names().map(|flag| flag.0);
    draw.chain(material).chain(Map::ALL.map(map_define)).collect()
});

pub static MAP_SAMPLERS: LazyLock<[NameId; Map::ALL.len()]> =
    LazyLock::new(|| Map::ALL.map(|map| NameId::of(&map_define(map).to_lowercase())));

/// The define of a map. Its sampler in `material/maps.glsl` has the same name in lower case.
pub fn map_define(map: Map) -> &'static str {
    match map {
        Map::Base => "BASE_MAP",
        Map::Shade => "SHADE_MAP",
        Map::Normal => "NORMAL_MAP",
        Map::Emission => "EMISSION_MAP",
        Map::Roughness => "ROUGHNESS_MAP",
        Map::Pop => "POP_MAP",
        Map::Outline => "OUTLINE_MAP",
        Map::Shift => "SHIFT_MAP",
        Map::Rim => "RIM_MAP",
        Map::Matcap => "MATCAP_MAP",
        Map::Hull => "HULL_MAP",
        Map::Face => "FACE_MAP",
        Map::HairBand => "HAIR_BAND_MAP",
        Map::Motion => "MOTION_MAP",
        Map::Tones => "TONE_MAP",
        Map::Hue => "HUE_MAP",
        Map::Pattern => "PATTERN_MAP",
        Map::Sphere => "SPHERE_MAP",
        Map::FaceShadow => "FACE_SHADOW_MAP",
    }
}

impl MaterialKey {
    pub fn variant(&self, mut draw: DrawFeatures) -> Variant {
        let is_hull = draw.contains(DrawFeatures::HULL);
        let maps = self.textures().filter(|(map, _)| !is_hull || *map != Map::FaceShadow);
        let maps = maps.fold(0, |bits, (map, _)| bits | 1_u64 << map as u32);
        draw.set(DrawFeatures::MOTION, self.motion != Vec3::ZERO && maps != 0);
        draw.set(DrawFeatures::TEXTURED, self.user_shader.is_some() || maps != 0);
        draw.set(DrawFeatures::POSITIONS, self.user_shader.is_some());
        let pattern = self.maps[Map::Pattern as usize].as_ref();
        draw.set(
            DrawFeatures::PATTERN_BUFFER,
            pattern.is_some_and(|pattern| pattern.image.buffer.is_some()),
        );
        if !self.vertex_colors && !draw.contains(DrawFeatures::INSTANCED) {
            draw.remove(DrawFeatures::VERTEX_COLORS);
        }
        let features =
            if is_hull { self.features & ShaderFeatures::ON_HULLS } else { self.features };
        Variant {
            names: &DEFINES,
            bits: u64::from(draw.bits())
                | u64::from(features.bits()) << FIRST_FEATURE_BIT
                | maps << FIRST_MAP_BIT,
            user: self.user_shader.as_ref().map(|user_shader| user_shader.shader.clone()),
        }
    }
}
