//! The scene's materials as one GPU table, and as styles: the little that splits a batch.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use glam::{Vec2, Vec3, Vec4};

use super::atlas::Atlas;
use super::custom::CustomShader;
use super::material_rows::{expressed, has_hull, hull_row, is_see_through, row};
use super::pens::{InkFeatures, Pens};
use super::shared::{self, MapPlacement};
use super::switches::Switches;
use crate::asset::{AlphaMode, Map, Shading, Texture};
use crate::diagnostic::Result;
use crate::names::intern;
use crate::scene::{Object, Scene};
use crate::shader::{Compiler, Role, Traits};

/// Materials that differ only in numbers have one style, and are drawn together.
pub struct Style {
    pub maps: [Option<Arc<Texture>>; Map::ALL.len()],
    pub double_sided: bool,
    pub vertex_colors: bool,
    pub switches: Switches,
    /// Only where round normals or a face map need it.
    pub head: Option<Object>,
    /// UV units a second, and in z radians.
    pub motion: Vec3,
    /// Tiles a second.
    pub pattern_drift: Vec2,
    pub custom: Option<CustomShader>,
}

pub struct Effect {
    pub pass_name: &'static str,
    pub visible: bool,
    pub custom: CustomShader,
}

impl Style {
    pub fn textures(&self) -> impl Iterator<Item = (Map, &Texture)> {
        Map::ALL
            .into_iter()
            .zip(&self.maps)
            .filter_map(|(map, texture)| Some((map, texture.as_deref()?)))
    }

    /// Whether lighting it needs more than the G-buffer holds.
    pub fn lights_itself(&self) -> bool {
        self.maps[Map::Face as usize].is_some()
            || self.switches.intersects(Switches::FORWARD)
            || self.custom.as_ref().is_some_and(|custom| custom.traits.light)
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

/// What sorting a draw into passes needs of its material.
#[derive(Clone, Copy)]
pub struct Route {
    pub style: u32,
    pub switches: Switches,
    pub shading: Shading,
    pub alpha_mode: AlphaMode,
    pub texture_has_alpha: bool,
    pub opacity: f32,
    pub hooks: Traits,
    pub vertex_colors: bool,
    /// None of it goes through the G-buffer.
    pub is_see_through: bool,
    pub draw_order: f32,
    pub casts_shadows: bool,
    pub shows_through: bool,
    pub is_veil: bool,
    /// Its hull's row, among those that follow the scene's.
    pub hull: Option<u32>,
}

/// What any material uses. Shaders leave out the rest.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub ink: InkFeatures,
    /// Whether a texture or a hook may give a pixel other colours than its material's.
    pub varying_colors: bool,
    /// Whether a normal map or a hull needs more of a vertex than its position and normal.
    pub vertex_frames: bool,
    pub pbr: bool,
    pub highlights: bool,
    pub ramps: bool,
    pub sloped_curves: bool,
    pub emission: bool,
    pub emission_maps: bool,
    pub shift_maps: bool,
    pub rims: bool,
    /// The widest rim band, as a share of the picture's height.
    pub widest_rim: f32,
    pub tint_limits: bool,
    pub shows_through: bool,
    pub reflects: bool,
    /// Glass too.
    pub has_optics: bool,
    /// Whether a texture's alpha counts.
    pub has_holes: bool,
}

#[derive(Default)]
pub struct Materials {
    /// Both by the material's row in the scene.
    pub rows: Vec<shared::Material>,
    pub routes: Vec<Route>,
    pub styles: Vec<Style>,
    /// In order.
    pub effects: Vec<Effect>,
    pub features: Features,
}

impl Materials {
    /// Also has the atlas hold every curve set in use.
    pub fn new(scene: &Scene, atlas: &mut Atlas, compiler: &Compiler) -> Result<Self> {
        let (mut all, mut style_of) = (Self::default(), HashMap::new());
        let sets = atlas.hold(scene)?;
        let mut pens = Pens::default();
        let (expressed, mut hulls) = (expressed(scene), Vec::new());
        for (index, (custom, set)) in scene.materials.custom.iter().zip(sets).enumerate() {
            let look = expressed.get(&index).unwrap_or(&scene.materials.look[index]);
            let row = row(look, set, atlas.sets[set].has_ramp);
            let row = shared::Material { pen: pens.pen(look, &scene.settings.outline), ..row };
            let switches = Switches::of(look);
            let (is_rounded, pattern_drift) =
                (switches.contains(Switches::ROUNDED), look.illustration.pattern_drift);
            let head =
                scene.materials.head[index].filter(|_| is_rounded || look.map(Map::Face).is_some());
            let motion = look.uv_scroll.extend(look.uv_spin.to_radians());
            let hull = has_hull(look).then(|| {
                let hull = *hulls.push_mut(hull_row(look, row, &scene.settings.outline));
                all.features.emission |= hull.emission != Vec3::ZERO;
                (scene.materials.look.len() + hulls.len() - 1) as u32
            });
            let custom = CustomShader::new(custom, Role::Material, compiler)?;
            let hooks = custom.as_ref().map(|custom| custom.traits).unwrap_or_default();
            let identity = |texture: &Texture| {
                (
                    texture.image.id,
                    texture.sampler,
                    texture.uv_set,
                    texture.transform.to_cols_array().map(f32::to_bits),
                )
            };
            let key = (
                Map::ALL.map(|map| look.map(map).map(identity)),
                (look.double_sided, look.vertex_colors, switches, head),
                (motion.to_array().map(f32::to_bits), pattern_drift.to_array().map(f32::to_bits)),
                custom.as_ref().map(CustomShader::identity),
            );
            let style = *style_of.entry(key).or_insert_with(|| {
                all.styles.push(Style {
                    maps: look.maps.clone(),
                    double_sided: look.double_sided,
                    vertex_colors: look.vertex_colors,
                    switches,
                    head,
                    motion,
                    pattern_drift,
                    custom,
                });
                all.styles.len() as u32 - 1
            });
            all.routes.push(Route {
                style,
                switches,
                shading: look.shading,
                alpha_mode: look.alpha_mode,
                texture_has_alpha: look
                    .map(Map::Base)
                    .is_some_and(|map| map.image.has_transparency),
                opacity: look.opacity,
                hooks,
                vertex_colors: look.vertex_colors,
                is_see_through: is_see_through(look),
                draw_order: look.draw_order,
                casts_shadows: look.casts_shadows && look.opacity >= 0.5,
                shows_through: row.show_through > 0.0,
                is_veil: look.character.is_veil,
                hull,
            });
            all.features.shift_maps |= row.toon.shift_strength != 0.0;
            all.features.tint_limits |= row.toon.tint_limit < 1.0;
            all.features.shows_through |= row.show_through > 0.0;
            all.features.varying_colors |= hooks.surface
                || switches.contains(Switches::HUE_SHIFT)
                || look.maps.iter().any(Option::is_some);
            all.features.vertex_frames |= hull.is_some() || look.map(Map::Normal).is_some();
            all.features.rims |=
                switches.contains(Switches::RIM) && !all.styles[style as usize].lights_itself();
            all.features.widest_rim = all.features.widest_rim.max(row.illustration.rim_width);
            all.features.reflects |= switches.intersects(Switches::METAL | Switches::MIRROR);
            all.features.has_optics |= all.features.reflects || switches.contains(Switches::GLASS);
            all.features.has_holes |=
                all.routes[index].texture_has_alpha && look.alpha_mode != AlphaMode::Opaque;
            all.features.pbr |= look.shading == Shading::Pbr;
            all.features.highlights |= row.toon.highlight != Vec3::ZERO;
            all.features.ramps |= atlas.sets[set].has_ramp;
            all.features.emission |= row.emission != Vec3::ZERO;
            all.features.emission_maps |=
                hooks.surface || row.emission != Vec3::ZERO && look.map(Map::Emission).is_some();
            all.rows.push(row);
        }
        all.rows.append(&mut hulls);
        all.features.ink = pens.features;
        all.features.sloped_curves = atlas.sets.iter().any(|set| set.has_slopes);
        for row in scene.effects_in_order() {
            if let Some(custom) =
                CustomShader::new(&scene.effects.custom[row], Role::Effect, compiler)?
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
        let moves = |style: &Style| {
            style.custom.is_some()
                || style.motion != Vec3::ZERO
                || style.pattern_drift != Vec2::ZERO
        };
        let reads_time = self.styles.iter().any(moves)
            || self.effects.iter().any(|effect| effect.visible)
            || scene.sprites.slots.count() > 0
            || scene.settings.sky.enabled
            || scene.settings.outline.pencil.strokes > 0;
        FixedState::default()
            .hash_one((scene.changes(), reads_time.then_some(scene.time.to_bits())))
    }

    pub fn switches(&self, material: usize) -> Switches {
        self.routes[material].switches
    }

    /// Of every material and effect.
    pub fn textures(&self) -> impl Iterator<Item = (Map, &Texture)> {
        let customs = self
            .styles
            .iter()
            .flat_map(|style| &style.custom)
            .chain(self.effects.iter().map(|effect| &effect.custom));
        self.styles.iter().flat_map(Style::textures).chain(customs.flat_map(CustomShader::textures))
    }
}
