//! The scene's materials as one GPU table, with the route and the style of each.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use glam::Vec3;

use super::expressions::expressed;
use super::fades::owners;
use super::key::MaterialKey;
use super::layout::MaterialRow;
use super::line_styles::LineStyles;
use super::rows::{has_hull, hull_row, is_inked, is_see_through, row};
use super::scene_features::SceneFeatures;
use super::shader_features::ShaderFeatures;
use super::user_shader::BoundShader;
use crate::asset::{AlphaMode, FileOrder, Map, Material, Mesh, Shading, Texture};
use crate::diagnostic::Result;
use crate::names::intern;
use crate::render::gpu_scene::curve_atlas::CurveAtlas;
use crate::render::gpu_scene::textures::Texels;
use crate::scene::Scene;
use crate::shader::{Compiler, Role, Traits};

pub struct Effect {
    pub pass_name: &'static str,
    pub visible: bool,
    pub custom: BoundShader,
}

/// What sorting a draw into passes needs of its material.
#[derive(Clone, Copy)]
pub struct DrawState {
    pub material_key: u32,
    pub features: ShaderFeatures,
    pub shading: Shading,
    pub alpha_mode: AlphaMode,
    pub texture_has_alpha: bool,
    /// Within its model, whose own is `fade`.
    pub opacity: f32,
    pub fade: f32,
    pub hooks: Traits,
    pub vertex_colors: bool,
    /// None of it goes through the G-buffer.
    pub is_see_through: bool,
    pub draw_order: f32,
    pub file_order: Option<FileOrder>,
    /// The row of the model that owns it.
    pub model: Option<u32>,
    pub is_inked: bool,
    pub casts_shadows: bool,
    pub shows_through: bool,
    pub is_veil: bool,
    /// Its hull's row, among those that follow the scene's.
    pub hull: Option<u32>,
}

impl DrawState {
    fn new(
        material: &Material,
        (index, material_key): (usize, &MaterialKey),
        hull: Option<u32>,
        model: Option<u32>,
        fade: f32,
    ) -> Self {
        let file_order = |order: FileOrder| FileOrder {
            writes_depth: order.writes_depth && material.depth_write,
            ..order
        };
        Self {
            material_key: index as u32,
            features: material_key.features,
            shading: material.shading,
            alpha_mode: material.alpha_mode,
            texture_has_alpha: material
                .map(Map::Base)
                .is_some_and(|map| map.image.has_transparency),
            opacity: material.opacity,
            fade,
            hooks: material_key.custom.as_ref().map(|custom| custom.traits).unwrap_or_default(),
            vertex_colors: material.vertex_colors,
            is_see_through: is_see_through(material),
            draw_order: material.draw_order,
            file_order: material.file_order.map(file_order),
            model,
            is_inked: is_inked(material),
            casts_shadows: material.cast_shadows && material.opacity > 0.0,
            shows_through: material.show_through > 0.0 && material.opacity > 0.0,
            is_veil: material.veil,
            hull,
        }
    }

    /// Whether all of it is less than opaque, by its own opacity or its model's. Glass never is.
    pub fn is_translucent(&self) -> bool {
        self.opacity * self.fade < 1.0 && !self.features.contains(ShaderFeatures::GLASS)
    }

    /// Whether its texture or the mesh's colours are anywhere less than opaque.
    pub fn has_alpha(&self, mesh: &Mesh) -> bool {
        self.texture_has_alpha || self.vertex_colors && mesh.has_transparency
    }
}

#[derive(Default)]
pub struct MaterialTable {
    /// Both by the material's row in the scene.
    pub rows: Vec<MaterialRow>,
    pub draw_states: Vec<DrawState>,
    pub material_keys: Vec<MaterialKey>,
    /// In order.
    pub effects: Vec<Effect>,
    pub features: SceneFeatures,
}

impl MaterialTable {
    /// Also has the atlas hold every curve set in use.
    pub fn new(scene: &Scene, atlas: &mut CurveAtlas, compiler: &Compiler) -> Result<Self> {
        let (mut all, mut index_of_key) = (Self::default(), HashMap::new());
        let sets = atlas.hold(scene)?;
        let mut line_styles = LineStyles::default();
        let (expressed, mut hulls) = (expressed(scene), Vec::new());
        let material =
            |index: usize| expressed.get(&index).unwrap_or(&scene.materials.material[index]);
        let owners = owners(scene, material);
        for (index, (custom, set)) in scene.materials.shader.iter().zip(sets).enumerate() {
            let mut material = Cow::Borrowed(material(index));
            let owner = owners.get(&index);
            let model = owner.map(|owner| owner.model);
            let fade =
                owner.map_or(1.0, |owner| owner.split_fade(&mut material, &scene.settings.outline));
            let material = &*material;
            let row = MaterialRow {
                line_style: line_styles.line_style(material, &scene.settings.outline),
                fade,
                file_group: material.file_order.and(model).map_or(0.0, |model| (model + 1) as f32),
                ..row(material, set, atlas.sets[set].has_ramp)
            };
            let hull = has_hull(material).then(|| {
                hulls.push(hull_row(material, row, &scene.settings.outline));
                (scene.materials.material.len() + hulls.len() - 1) as u32
            });
            let custom = BoundShader::new(custom, Role::Material, compiler)?;
            let material_key = MaterialKey::new(material, scene.materials.head[index], custom);
            let material_key = *index_of_key.entry(material_key.identity()).or_insert_with(|| {
                all.material_keys.push(material_key);
                all.material_keys.len() - 1
            });
            let draw_state = DrawState::new(
                material,
                (material_key, &all.material_keys[material_key]),
                hull,
                model,
                fade,
            );
            all.features.note(&row, &draw_state, &all.material_keys[material_key]);
            all.features.ramps |= atlas.sets[set].has_ramp;
            all.draw_states.push(draw_state);
            all.rows.push(row);
        }
        all.features.emission |= hulls.iter().any(|hull| hull.emission != Vec3::ZERO);
        all.rows.append(&mut hulls);
        all.features.ink = line_styles.features;
        all.features.sloped_curves = atlas.sets.iter().any(|set| set.has_slopes);
        for row in scene.effects_in_order() {
            if let Some(custom) =
                BoundShader::new(&scene.effects.shader[row], Role::Effect, compiler)?
            {
                all.effects.push(Effect {
                    pass_name: intern(&custom.shader.file.name)?,
                    visible: scene.effects.visible[row],
                    custom,
                });
            }
        }
        Ok(all)
    }

    /// Differs whenever the scene may look different. Its time counts only where something reads that.
    pub fn state_of(&self, scene: &Scene) -> u64 {
        let reads_time = self.material_keys.iter().any(MaterialKey::changes_with_time)
            || self.effects.iter().any(|effect| effect.visible)
            || scene.sprites.slots.count() > 0
            || scene.settings.sky.enabled
            || scene.settings.outline.pencil > 0;
        FixedState::default()
            .hash_one((scene.changes(), reads_time.then_some(scene.time.to_bits())))
    }

    pub fn features(&self, material: usize) -> ShaderFeatures {
        self.draw_states[material].features
    }

    /// Of every material and effect.
    pub fn textures(&self) -> impl Iterator<Item = (Texels, &Texture)> {
        let customs = self
            .material_keys
            .iter()
            .flat_map(|material_key| &material_key.custom)
            .chain(self.effects.iter().map(|effect| &effect.custom));
        let maps = self.material_keys.iter().flat_map(|material_key| {
            material_key
                .textures()
                .map(|(map, texture)| (material_key.texels(map, texture), texture))
        });
        maps.chain(customs.flat_map(BoundShader::textures))
    }
}
