//! The lights that reach the view, in the order that the shaders take them.

use std::collections::HashMap;

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::camera::Camera;
use crate::bounds::Aabb;
use crate::render::shader_constants::{LightFlags, WORDS_PER_GROUP};
use crate::render::shader_types::{Light, LightVolume, Lighting};
use crate::scene::{Kind, Scene, Settings, Viewpoint};

const LIGHTS_PER_WORD: u32 = 32;
/// Tiles are 16 pixels wide.
const MIN_TILE_SHIFT: u32 = 4;
/// Past this, tiles grow instead. It is half of what every device can bind.
const MAX_BIN_BYTES: u64 = 64 << 20;
/// A sun's volume: its square is still finite.
const EVERYWHERE: f32 = 1e19;

/// Ordinary suns, then ordinary lamps, then pop lights in the order in which they apply.
pub struct Lights {
    pub rows: Vec<Light>,
    /// Each light's row in the scene.
    pub sources: Vec<usize>,
    /// The volume of each light after the ordinary suns.
    pub volumes: Vec<LightVolume>,
    pub sun_count: u32,
    pub pop_count: u32,
    /// How many of the volumes matter to the deferred lighting, where pop lights only spill.
    pub deferred_count: u32,
    pub features: LightFeatures,
    /// What the hour multiplies the soft lights and the fog by.
    tint: Vec3,
}

/// What any of the scene's lights uses, in view or not, so that no camera changes which shaders run.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct LightFeatures {
    /// Whether any light is binned, and whether any of those matters to the deferred lighting.
    pub binned: bool,
    pub deferred_binned: bool,
    /// Whether a binned light has a cone or pops.
    pub spots_or_pops: bool,
    pub shadows: bool,
    pub binned_shadows: bool,
    /// Whether a light shines on some light layers only.
    pub linking: bool,
}

impl LightFeatures {
    fn note(&mut self, scene: &Scene, light: usize, is_deferred: bool) {
        let (pops, casts) = (scene.lights.pop[light], scene.casts_shadows(light));
        let is_binned = pops || !scene.is_sun(light);
        self.binned |= is_binned;
        self.deferred_binned |= is_binned && is_deferred;
        self.spots_or_pops |= pops || scene.light_kind(light) == Kind::SpotLight;
        self.shadows |= casts;
        self.binned_shadows |= is_binned && casts;
        self.linking |= scene.lights.layers[light].0.is_some();
    }
}

impl Lights {
    /// Rays go `anywhere`, and so need the lamps that are out of view too. Lights in the camera's
    /// space follow the `picture`'s viewpoint, even where `camera` is a mirror's.
    pub fn gather(
        scene: &Scene,
        picture: &Viewpoint,
        camera: &Camera,
        has_pbr: bool,
        anywhere: bool,
    ) -> Self {
        let (table, frustum, main_sun) = (&scene.lights, camera.frustum(), scene.main_sun());
        let is_in_view = |&light: &usize| {
            let (center, range) = (scene.light_position(light, picture), table.range[light]);
            anywhere
                || scene.is_sun(light)
                || frustum.touches(Aabb::around([center - range, center + range]))
        };
        let shines = |&light: &usize| {
            table.intensity[light] > 0.0
                && scene.light_position(light, picture).is_finite()
                && (scene.is_sun(light) || table.range[light] > 0.0)
        };
        let is_deferred = |&light: &usize| !table.pop[light] || has_pbr && scene.spill(light) > 0.0;
        let mut features = LightFeatures::default();
        let note = |light: &usize| features.note(scene, *light, is_deferred(light));
        let mut sources: Vec<usize> =
            scene.shown_lights().filter(shines).inspect(note).filter(is_in_view).collect();
        let rank = |light: usize| match table.pop[light] {
            true => (2, table.priority[light], table.serial[light]),
            false => (u8::from(!scene.is_sun(light)), 0.0, table.serial[light]),
        };
        sources.sort_unstable_by(|&a, &b| {
            rank(a).partial_cmp(&rank(b)).expect("priorities are finite")
        });

        let sun_count = sources.partition_point(|&light| rank(light).0 == 0);
        let binned = &sources[sun_count..];
        let hour = scene.daylight(picture);
        let at_this_hour = |&light: &usize| match (row(scene, light, picture, main_sun), hour) {
            (sun, Some(hour)) if hour.light == light => {
                Light { direction: -hour.towards_light(), energy: sun.energy * hour.tint, ..sun }
            }
            (row, _) => row,
        };
        Self {
            rows: sources.iter().map(at_this_hour).collect(),
            tint: hour.map_or(Vec3::ONE, |hour| hour.tint),
            volumes: binned.iter().map(|&light| volume(scene, light, picture, camera)).collect(),
            sun_count: sun_count as u32,
            pop_count: binned.iter().filter(|&&light| table.pop[light]).count() as u32,
            deferred_count: binned.iter().rposition(is_deferred).map_or(0, |last| last as u32 + 1),
            sources,
            features,
        }
    }

    /// Gives each light the maps that `maps` has for its row in the scene.
    pub fn borrow_shadows(&mut self, maps: &HashMap<usize, (u32, u32)>) {
        for (row, light) in self.rows.iter_mut().zip(&self.sources) {
            (row.first_map, row.map_count) = maps.get(light).copied().unwrap_or_default();
        }
    }

    pub fn first_key(&self) -> Option<&Light> {
        let mask = (LightFlags::KEY | LightFlags::POP).bits();
        self.rows.iter().find(|row| row.flags & mask == LightFlags::KEY.bits())
    }

    /// The layout of the bins, as `include/bins.glsl` reads it.
    pub fn lighting(&self, settings: &Settings, size: UVec2) -> Lighting {
        let words = (self.volumes.len() as u32).div_ceil(LIGHTS_PER_WORD).max(1);
        let groups = words.div_ceil(WORDS_PER_GROUP);
        let with_tiles_of = |tile_shift: u32| Lighting {
            ambient: settings.ambient.linear_rgb() * self.tint,
            shade_tint: settings.shade_tint.linear_rgb(),
            sky_light: settings.sky_light.linear_rgb() * self.tint,
            ground_light: settings.ground_light.linear_rgb() * self.tint,

            fog: settings.fog.map_or(Vec4::ZERO, |fog| fog.linear() * self.tint.extend(1.0)),
            fog_range: Vec2::new(1.0, -settings.fog_start)
                / (settings.fog_end - settings.fog_start).max(1e-4),
            sun_count: self.sun_count,
            light_count: self.rows.len() as u32,
            bounce_strength: settings.indirect,
            bounce_bands: settings.indirect_bands as f32,
            tiles: size.map(|side| side.div_ceil(1 << tile_shift)),
            tile_shift,
            layer: glam::Mat4::ZERO,
            first_sun: self.rows.first().copied().unwrap_or_default(),
            groups,
            words_per_tile: words + groups,
            ..Lighting::default()
        };
        let mut lighting = with_tiles_of(MIN_TILE_SHIFT);
        while lighting.bin_bytes() > MAX_BIN_BYTES {
            lighting = with_tiles_of(lighting.tile_shift + 1);
        }
        lighting
    }
}

impl Lighting {
    pub fn bin_bytes(&self) -> u64 {
        4 * u64::from(self.tiles.element_product()) * u64::from(self.words_per_tile)
    }
}

fn row(scene: &Scene, light: usize, picture: &Viewpoint, main_sun: Option<usize>) -> Light {
    let table = &scene.lights;
    let mut flags = LightFlags::empty();
    flags.set(LightFlags::SUN, scene.is_sun(light));
    flags.set(LightFlags::KEY, scene.is_key(light, main_sun));
    flags.set(LightFlags::POP, table.pop[light]);
    let cone = match scene.light_kind(light) {
        Kind::SpotLight => {
            let [outer, inner] = [1.0, 1.0 - table.softness[light]]
                .map(|share| (table.angle[light] * share).to_radians().cos());
            Vec2::new(1.0, -outer) / (inner - outer).max(1e-6)
        }
        _ => Vec2::Y,
    };
    Light {
        position: scene.light_position(light, picture),
        inv_range_squared: table.range[light].max(1e-9).powi(-2),
        direction: scene.light_direction(light, picture),
        flags: flags.bits(),
        energy: table.color[light].linear_rgb() * table.intensity[light],
        spill: if table.pop[light] { scene.spill(light) } else { 1.0 },
        cone,
        strength: table.intensity[light].min(1.0),
        layers: table.layers[light].bits(),
        size: match (scene.casts_shadows(light), scene.is_sun(light)) {
            (false, _) => -1.0,
            (true, true) => (table.size[light].min(90.0).to_radians() / 2.0).tan(),
            (true, false) => table.size[light] / 2.0,
        },
        saturation: table.color[light].saturation(),
        ..Light::default()
    }
}

fn volume(scene: &Scene, light: usize, picture: &Viewpoint, camera: &Camera) -> LightVolume {
    if scene.is_sun(light) {
        let [width, height] = camera.size.as_vec2().into();
        return LightVolume {
            rect: Vec4::new(0.0, 0.0, width, height),
            radius: EVERYWHERE,
            ..Default::default()
        };
    }
    let (center, radius) =
        (camera.view_space(scene.light_position(light, picture)), scene.lights.range[light]);
    let far_depth = camera.depth_at(center.z + radius);
    LightVolume {
        rect: camera.sphere_rect(center, radius),
        center,
        radius,
        far_depth,
        ..Default::default()
    }
}
