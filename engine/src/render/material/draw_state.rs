//! The few facts about a material that decide which passes draw it.

use super::key::MaterialKey;
use super::rows::{is_inked, is_see_through};
use super::shader_features::ShaderFeatures;
use crate::asset::{AlphaMode, FileOrder, Map, Material, Shading};
use crate::shader::Traits;

/// What sorting a draw into passes needs of its material.
#[derive(Clone, Copy)]
pub struct DrawState {
    pub material_key: u32,
    pub features: ShaderFeatures,
    pub shading: Shading,
    pub alpha_mode: AlphaMode,
    pub texture_has_alpha: bool,
    /// The material's opacity within its model. The model's own opacity is `fade`.
    pub opacity: f32,
    pub fade: f32,
    pub hooks: Traits,
    pub vertex_colors: bool,
    /// Whether all of the surface stays out of the G-buffer.
    pub is_see_through: bool,
    pub draw_order: f32,
    pub file_order: Option<FileOrder>,
    /// The row of the model that owns the material.
    pub model: Option<u32>,
    pub is_inked: bool,
    pub casts_shadows: bool,
    /// Whether its outline falls on its character's face.
    pub casts_on_face: bool,
    pub shows_through: bool,
    pub is_veil: bool,
    /// The row of the material's hull. Hulls' rows follow those of the scene's materials.
    pub hull: Option<u32>,
    pub has_emissive_hull: bool,
    /// Whether the material's line style counts among the scene's, and whether a texture masks it.
    pub has_line_style: bool,
    pub has_line_mask: bool,
}

impl DrawState {
    /// The state of a material that has no hull, model or key yet.
    pub fn new(material: &Material, material_key: &MaterialKey) -> Self {
        let file_order = |order: FileOrder| FileOrder {
            writes_depth: order.writes_depth && material.depth_write,
            ..order
        };
        Self {
            material_key: 0,
            features: material_key.features,
            shading: material.shading,
            alpha_mode: material.alpha_mode,
            texture_has_alpha: material
                .map(Map::Base)
                .is_some_and(|map| map.image.has_transparency),
            opacity: material.opacity,
            fade: 1.0,
            hooks: material_key
                .user_shader
                .as_ref()
                .map(|user_shader| user_shader.traits)
                .unwrap_or_default(),
            vertex_colors: material.vertex_colors,
            is_see_through: is_see_through(material),
            draw_order: material.draw_order,
            file_order: material.file_order.map(file_order),
            model: None,
            is_inked: is_inked(material),
            casts_shadows: material.cast_shadows && material.opacity > 0.0,
            casts_on_face: material.fringe_shadow > 0.0
                && material.cast_shadows
                && material.opacity > 0.5
                && material_key.character.is_some(),
            shows_through: material.show_through > 0.0 && material.opacity > 0.0,
            is_veil: material.veil,
            hull: None,
            has_emissive_hull: false,
            has_line_style: material.outline && material.shading == Shading::Toon,
            has_line_mask: material.map(Map::Outline).is_some(),
        }
    }

    /// Whether the whole surface is less than opaque, by its own opacity or its model's. Glass never is.
    pub fn is_translucent(&self) -> bool {
        self.opacity * self.fade < 1.0 && !self.features.contains(ShaderFeatures::GLASS)
    }

    /// Whether the surface hides what is behind it, wherever it is not cut out.
    pub fn is_opaque(&self) -> bool {
        self.opacity * self.fade >= 1.0
            && !self.is_see_through
            && !self.features.contains(ShaderFeatures::GLASS)
    }

    /// Whether the base texture or the mesh's colours are anywhere less than opaque.
    pub fn has_alpha(&self, has_vertex_alpha: bool) -> bool {
        self.texture_has_alpha || self.vertex_colors && has_vertex_alpha
    }
}
