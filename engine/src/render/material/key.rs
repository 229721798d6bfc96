//! The parts of a material that split a batch.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::character::Wearer;
use super::shader_features::ShaderFeatures;
use super::textures::{Texels, buffer_of};
use super::user_shader::BoundShader;
use crate::asset::{Image, Map, Material, Mesh, Texture, Transparency};
use crate::render::shader_types::MapPlacement;
use crate::scene::{BufferId, Object};

/// Materials that differ only in the numbers of their rows have equal keys, and are drawn together.
#[derive(Clone)]
pub struct MaterialKey {
    pub maps: [Option<Arc<Texture>>; Map::ALL.len()],
    transparency: Option<Transparency>,
    pub double_sided: bool,
    pub vertex_colors: bool,
    pub features: ShaderFeatures,
    /// The object that round normals or a face map follow. None if there are neither.
    pub head: Option<Object>,
    /// The row of the character in whose face space it is shaded. None unless it has `FACE_SPACE`.
    pub character: Option<u32>,
    /// The textures' scrolling in UV units a second, and in z their spin in degrees a second.
    pub motion: Vec3,
    /// The pattern's scrolling, in tiles a second.
    pub pattern_drift: Vec2,
    pub user_shader: Option<BoundShader>,
}

impl PartialEq for MaterialKey {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for MaterialKey {}

impl Hash for MaterialKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl MaterialKey {
    pub fn new(
        material: &Material,
        head: Option<Object>,
        wearer: Option<Wearer>,
        user_shader: Option<BoundShader>,
    ) -> Self {
        let mut maps = material.maps.clone();
        maps[Map::FaceShadow as usize] =
            wearer.and_then(|wearer| wearer.face_map(material)).cloned();
        let features = ShaderFeatures::of(material, wearer);
        let has_head =
            features.contains(ShaderFeatures::ROUNDED) || material.map(Map::Face).is_some();
        Self {
            maps,
            transparency: material.transparency(),
            double_sided: material.double_sided,
            vertex_colors: material.vertex_colors,
            features,
            head: head.filter(|_| has_head),
            character: wearer
                .filter(|_| features.contains(ShaderFeatures::FACE_SPACE))
                .map(|wearer| wearer.model as u32),
            motion: material.uv_scroll.extend(material.uv_spin),
            pattern_drift: material.pattern_drift,
            user_shader,
        }
    }

    /// Equal for two that can be drawn together.
    pub fn identity(&self) -> impl Eq + Hash + use<> {
        let Self {
            maps,
            transparency,
            double_sided,
            vertex_colors,
            features,
            head,
            character,
            motion,
            pattern_drift,
            user_shader,
        } = self;
        let texture = |Texture { image, sampler, uv_set, transform }: &Texture| {
            (image.id, *sampler, *uv_set, transform.to_cols_array().map(f32::to_bits))
        };
        (
            maps.each_ref().map(|map| map.as_deref().map(texture)),
            *transparency,
            (*double_sided, *vertex_colors, *features, *head, *character),
            (motion.to_array().map(f32::to_bits), pattern_drift.to_array().map(f32::to_bits)),
            user_shader.as_ref().map(BoundShader::identity),
        )
    }

    /// Whether two keys need the same pipelines: they differ at most in the values that a draw binds.
    pub fn has_pipelines_of(&self, other: &Self) -> bool {
        let state = |key: &Self| {
            (
                key.maps.each_ref().map(Option::is_some),
                (key.double_sided, key.vertex_colors, key.features, key.head.is_some()),
                (key.motion == Vec3::ZERO, key.pattern_drift == Vec2::ZERO),
                key.user_shader.as_ref().map(|user_shader| user_shader.shader.clone()),
            )
        };
        state(self) == state(other)
    }

    /// The images of the maps and of the shader's parameters, each with the form that the GPU needs.
    pub fn images(&self) -> impl Iterator<Item = (Texels, &Image)> {
        let maps = self.textures().map(|(map, texture)| (self.texels(map, texture), texture));
        let parameters = self.user_shader.iter().flat_map(BoundShader::textures);
        maps.chain(parameters).map(|(texels, texture)| (texels, &*texture.image))
    }

    /// The buffers among the maps and the shader's parameters.
    pub fn buffers(&self) -> impl Iterator<Item = BufferId> {
        let parameters = self.user_shader.iter().flat_map(|shader| &shader.buffers);
        self.textures()
            .filter_map(|(_, texture)| buffer_of(texture))
            .chain(parameters.map(|parameter| parameter.1))
    }

    /// How far the textures have scrolled at a time, and in z how many turns they have made.
    pub fn motion_at(&self, time: f64) -> Vec3 {
        let turns = f64::from(self.motion.z) * time / 360.0;
        // Whole turns would only cost precision, unless a map scales the angle.
        let turns = if self.maps[Map::Motion as usize].is_some() { turns } else { turns.fract() };
        (self.motion * time as f32).with_z(turns as f32)
    }

    pub fn changes_with_time(&self) -> bool {
        self.user_shader.is_some() || self.motion != Vec3::ZERO || self.pattern_drift != Vec2::ZERO
    }

    /// A rigid shell with two sides may be a hut or a lampshade, whose holes must let light in.
    pub fn is_hollow(&self, mesh: &Mesh) -> bool {
        self.double_sided && mesh.joints.is_empty() && !mesh.shadow_caps.is_empty()
    }

    pub fn textures(&self) -> impl Iterator<Item = (Map, &Texture)> {
        Map::ALL
            .into_iter()
            .zip(&self.maps)
            .filter_map(|(map, texture)| Some((map, texture.as_deref()?)))
    }

    /// The base texture's transparency also applies to any colour map that has the same alpha.
    pub fn texels(&self, map: Map, texture: &Texture) -> Texels {
        let follows_uvs = matches!(map, Map::Base | Map::Shade | Map::Emission);
        match (self.transparency, &self.maps[Map::Base as usize]) {
            (Some(transparency), Some(base))
                if follows_uvs && texture.image.has_alpha_of(&base.image) =>
            {
                Texels::Transparent(transparency)
            }
            _ => map.into(),
        }
    }

    /// Whether lighting it needs more than the G-buffer holds.
    pub fn needs_forward_path(&self) -> bool {
        self.maps[Map::Face as usize].is_some()
            || self.maps[Map::FaceShadow as usize].is_some()
            || self.features.intersects(ShaderFeatures::FORWARD)
            || self.user_shader.as_ref().is_some_and(|user_shader| user_shader.traits.light)
    }

    pub fn placements(&self) -> [MapPlacement; Map::ALL.len()] {
        self.maps.each_ref().map(|texture| {
            let Some(Texture { transform, uv_set, .. }) = texture.as_deref() else {
                return MapPlacement::default();
            };
            let from_set = |row: usize| {
                let [x, y] = transform.matrix2.row(row).into();
                if *uv_set == 0 { Vec4::new(x, y, 0.0, 0.0) } else { Vec4::new(0.0, 0.0, x, y) }
            };
            MapPlacement {
                u: from_set(0),
                v: from_set(1),
                offset: transform.translation,
                ..Default::default()
            }
        })
    }
}
