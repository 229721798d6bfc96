//! Fits each light's shadow maps to what the camera sees, and packs them into one atlas.

use std::collections::HashMap;

use glam::{Affine3A, Mat3, Mat4, UVec2, Vec2, Vec3, Vec3A};

use super::batches::{Batch, Batcher, cull};
use super::camera::Camera;
use super::floors::hides_its_shadow;
use super::lights::Lights;
use crate::bounds::Aabb;
use crate::diagnostic::warn_once;
use crate::render::shader_constants::{MAX_LIFT, SHALLOW_RELIEF};
use crate::render::shader_types::{Light, ShadowMap};
use crate::scene::{Kind, Scene};
use crate::stopwatch::Attribution;

const ATLAS_SIDE: u32 = 8192;
const MIN_MAP_SIZE: u32 = 16;
/// Texels on each side of a map for the lookup's offset and its filter.
const MARGIN: f32 = 7.0;
/// The characters that get a map of their own from each sun, and the sides that it may have.
const MAX_INSETS: usize = 4;
const MIN_INSET_SIZE: u32 = 128;
const MAX_INSET_SIZE: u32 = 2048;
/// A smaller picture gets the cascades of one this high, so that a preview has the same shadows.
const LEAST_HEIGHT: f32 = 720.0;
/// Metres by which a pixel that covers many texels may look beyond a shadow.
const SPREAD_REACH: f32 = 0.05;
/// A wider spot gets a cube of maps, as a point light does.
const MAX_SPOT_ANGLE: f32 = 60.0;

#[derive(Default)]
pub struct ShadowMaps<'scene> {
    pub maps: Vec<ShadowMap>,
    /// Whose each map is, for the profiler.
    pub owners: Vec<Attribution>,
    /// The opaque casters of each map.
    pub casters: Vec<Vec<Batch<'scene>>>,
    /// The glass casters of each map. Their atlas has the same layout at half the size.
    pub glass: Vec<Vec<Batch<'scene>>>,
    /// The casters of each map that block only some of the light. Their atlas has the full size.
    pub translucent: Vec<Vec<Batch<'scene>>>,
    /// The first map and the count of maps that reflections use, by the light's row in the scene.
    pub for_reflections: HashMap<usize, (u32, u32)>,
    /// Around all in the camera's view that the maps can darken. None if that may be anywhere.
    pub shadowed: Option<Aabb>,
    /// The size of the atlas, which is zero if nothing casts a shadow.
    pub atlas_size: UVec2,
}

impl<'scene> ShadowMaps<'scene> {
    /// Fits the maps, and tells each light which are its own. `receivers` bounds the lit surfaces in view,
    /// and `reflected` those for which each sun gets one more map.
    pub fn fit(
        batcher: &mut Batcher<'scene, '_>,
        lights: &mut Lights,
        camera: &Camera,
        [receivers, reflected]: [Aabb; 2],
    ) -> Self {
        let (scene, mut fitted) = (batcher.scene, Self::default());
        if !camera.culls && lights.features.shadows {
            // One map of every caster needs all the pipelines that any map could.
            fitted.add(
                batcher,
                ShadowMap { size: 1.0, ..ShadowMap::default() },
                scene.draws_where(|_| true),
            );
            fitted.owners.push(Attribution::default());
            fitted.pack();
            return fitted;
        }
        let shadowed = lights.sources.iter().copied().filter(|&light| scene.casts_shadows(light));
        let (shrink, mut spare_texels) =
            shrink_to_fit(scene, shadowed.clone(), !reflected.is_empty());
        let Some(range) =
            shadowed.count().checked_sub(1).and_then(|_| camera.visible_range(receivers))
        else {
            return fitted;
        };
        let mut darkened = Aabb::EMPTY;
        for (row, &light) in lights
            .rows
            .iter_mut()
            .zip(&lights.sources)
            .filter(|light| scene.casts_shadows(*light.1))
        {
            let size = (scene.lights.shadow_size[light] >> shrink).max(MIN_MAP_SIZE);
            row.first_map = fitted.maps.len() as u32;
            let sun = scene
                .is_sun(light)
                .then(|| Sun::new(batcher, camera, receivers, row.direction, size, true));
            match &sun {
                Some(sun) => fitted.add_cascades(batcher, sun, range, scene.lights.cascades[light]),
                None => fitted.add_lamp(batcher, row, light, size),
            }
            row.map_count = fitted.maps.len() as u32 - row.first_map;
            let texel_size = fitted.maps[row.first_map as usize..]
                .iter()
                .map(|map| map.texel_size)
                .fold(0.0, f32::max);
            let lamp_reach = || Aabb::around([row.position]).grown(scene.lights.range[light]);
            darkened = darkened
                .union(sun.as_ref().map_or_else(lamp_reach, |sun| sun.shadow_volume(texel_size)));
            fitted.note_owner(light, if sun.is_some() { "cascade" } else { "face" });
            if let Some(sun) = sun.filter(|_| batcher.materials.features.characters) {
                fitted.add_insets(batcher, &sun, row.first_map as usize, &mut spare_texels);
                fitted.note_owner(light, "character map");
            }
            if reflected.is_empty() {
                continue;
            }
            let mut maps = (row.first_map, row.map_count);
            if scene.is_sun(light) {
                let sun = Sun::new(batcher, camera, reflected, row.direction, size, false);
                maps = (fitted.maps.len() as u32, 1);
                fitted.add_region(
                    batcher,
                    &sun,
                    sun.region_around(reflected.corners().into()),
                    0.0,
                );
            }
            fitted.note_owner(light, "map for reflections");
            fitted.for_reflections.insert(light, maps);
        }
        fitted.shadowed = Some(darkened);
        fitted.pack();
        fitted
    }

    /// Gives an owner to the maps that have none yet.
    fn note_owner(&mut self, light: usize, role: &'static str) {
        let owner = |number| Attribution {
            light: Some(light),
            shadow_map: Some((role, number)),
            surfaces: Vec::new(),
        };
        self.owners.extend((1..=self.maps.len() - self.owners.len()).map(owner));
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch<'scene>> {
        [&self.casters, &self.glass, &self.translucent].into_iter().flatten().flatten()
    }

    /// A map with no casters takes no room, and everything is outside it.
    fn add(
        &mut self,
        batcher: &mut Batcher<'scene, '_>,
        map: ShadowMap,
        draws: impl Iterator<Item = usize>,
    ) {
        let mut casters = batcher.casters(draws);
        self.maps.push(ShadowMap { size: if casters.is_empty() { 0.0 } else { map.size }, ..map });
        self.glass.push(casters.extract_if(.., |batch| batcher.is_glass(batch.key)).collect());
        self.translucent.push(casters.extract_if(.., |batch| batch.key.is_translucent).collect());
        self.casters.push(casters);
    }

    fn add_region(&mut self, batcher: &mut Batcher<'scene, '_>, sun: &Sun, region: Aabb, end: f32) {
        self.add(batcher, ShadowMap { end, ..sun.map(region, sun.size) }, sun.casters_on(region));
    }

    fn add_lamp(
        &mut self,
        batcher: &mut Batcher<'scene, '_>,
        row: &Light,
        light: usize,
        size: u32,
    ) {
        let (scene, (x, y, z)) = (batcher.scene, (Vec3::X, Vec3::Y, Vec3::Z));
        let (faces, slope): (&[Vec3], f32) = match narrow_cone(scene, light) {
            Some(angle) => (&[row.direction], angle.to_radians().tan()),
            None => (&[x, -x, y, -y, z, -z], 1.0),
        };
        let slope = slope * size as f32 / (size as f32 - 2.0 * MARGIN);
        for &forward in faces {
            let view =
                Camera::for_lamp(row.position, forward, slope, scene.lights.range[light], size);
            let (world_to_clip, texel_size) =
                (view.world_to_clip(Vec2::ZERO), view.pixel_size_at(1.0));
            let map =
                ShadowMap { world_to_clip, size: size as f32, texel_size, ..Default::default() };
            self.add(batcher, map, cull(scene, view.frustum()));
        }
    }

    /// The first cascade ends just behind the camera's subject, and the rest grow by equal ratios.
    fn add_cascades(
        &mut self,
        batcher: &mut Batcher<'scene, '_>,
        sun: &Sun,
        [mut from, far]: [f32; 2],
        count: u32,
    ) {
        let even_share = (far - from) / count as f32;
        let first_end =
            (1.3 * sun.camera.focus).clamp(from + even_share / 64.0, from + even_share.max(0.0));
        for cascade in 0..count {
            let end =
                first_end * (far / first_end).powf(cascade as f32 / (count - 1).max(1) as f32);
            let (own, rest) = (sun.region([from, end]), sun.region([from, far]));
            // A further cascade is not worth drawing if one map holds all the rest nearly as finely, or as finely as
            // the picture shows the nearest of it.
            let pixel =
                sun.camera.pixel_size_at(from) * (sun.camera.size.y as f32 / LEAST_HEIGHT).min(1.0);
            let is_last =
                cascade + 1 == count || side(rest) <= 1.25 * side(own).max(pixel * sun.size);
            self.add_region(batcher, sun, if is_last { rest } else { own }, end);
            if is_last {
                break;
            }
            from = end;
        }
    }

    /// Gives the largest characters in view maps of their own, where the cascades from `first` on are
    /// too coarse for them. A character looks its shadows up in its own map alone.
    fn add_insets(
        &mut self,
        batcher: &mut Batcher<'scene, '_>,
        sun: &Sun,
        first: usize,
        spare_texels: &mut u64,
    ) {
        let (camera, cascades) = (sun.camera, first..self.maps.len());
        let in_view = batcher.scene.characters().filter_map(|(model, bounds)| {
            let range = camera.visible_range(bounds)?;
            let region = sun.region_around(camera.visible_part(bounds, range));
            let distance = 0.5 * (range[0] + range[1]);
            Some((side(region) / camera.pixel_size_at(distance), model, region, distance))
        });
        let mut in_view = Vec::from_iter(in_view);
        in_view.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut count = 0;
        for (pixels, model, region, distance) in in_view.into_iter().take(MAX_INSETS) {
            let size = (pixels as u32).min(MAX_INSET_SIZE).next_power_of_two();
            let cascade = cascades.clone().find(|&map| distance <= self.maps[map].end);
            let coarse = self.maps[cascade.unwrap_or(cascades.end - 1)].texel_size;
            let texels = u64::from(size).pow(2);
            if size >= MIN_INSET_SIZE
                && coarse * size as f32 > 2.0 * side(region)
                && texels <= *spare_texels
            {
                self.add(batcher, sun.map(region, size as f32), sun.casters_on(region));
                self.maps[first].insets[count] = model as u32 + 1;
                (count, *spare_texels) = (count + 1, *spare_texels - texels);
            }
        }
    }

    /// Packs the maps into the atlas in shelves, largest first.
    fn pack(&mut self) {
        let mut order: Vec<&mut ShadowMap> =
            self.maps.iter_mut().filter(|map| map.size > 0.0).collect();
        order.sort_by(|a, b| b.size.total_cmp(&a.size));
        let (mut cursor, mut used) = (UVec2::ZERO, UVec2::ZERO);
        for map in order {
            let size = map.size as u32;
            if cursor.x + size > ATLAS_SIDE {
                cursor = UVec2::new(0, used.y);
            }
            map.corner = cursor.as_vec2();
            used = used.max(cursor + size);
            cursor.x += size;
        }
        self.atlas_size = used;
    }
}

fn narrow_cone(scene: &Scene, light: usize) -> Option<f32> {
    Some(scene.lights.angle[light])
        .filter(|&angle| scene.light_kind(light) == Kind::SpotLight && angle <= MAX_SPOT_ANGLE)
}

/// How many times every map must be halved for all to fit. No light ever loses its shadows.
/// Also gives the texels of the atlas that are then left.
fn shrink_to_fit(scene: &Scene, lights: impl Iterator<Item = usize>, reflects: bool) -> (u32, u64) {
    let texels = |light: usize| {
        let lamp_maps = if narrow_cone(scene, light).is_some() { 1 } else { 6 };
        let maps = if scene.is_sun(light) {
            scene.lights.cascades[light] + u32::from(reflects)
        } else {
            lamp_maps
        };
        u64::from(maps) * u64::from(scene.lights.shadow_size[light]).pow(2)
    };
    let total: u64 = lights.map(texels).sum();
    let shrink =
        (0..).find(|halvings| total >> (2 * halvings) <= u64::from(ATLAS_SIDE).pow(2)).unwrap_or(0);
    if shrink > 0 {
        warn_once(format_args!(
            "the shadow maps do not fit their atlas of {ATLAS_SIDE}x{ATLAS_SIDE}, so each is 1/{} of its shadow_size; \
             lower it on the lights that matter least",
            1 << shrink
        ));
    }
    (shrink, u64::from(ATLAS_SIDE).pow(2) - (total >> (2 * shrink)))
}

/// A sun's own space, in which its light travels along +z.
struct Sun<'a> {
    camera: &'a Camera,
    receivers: Aabb,
    to_light: Affine3A,
    direction: Vec3,
    size: f32,
    /// Around the casters, in the world.
    caster_bounds: Aabb,
    /// Draws that may shade something in view, with their bounds in this space.
    casters: Vec<(usize, Aabb)>,
}

fn side(region: Aabb) -> f32 {
    (region.max - region.min).truncate().max_element().max(0.0)
}

/// Whether a caster may shadow a region. Both are in the light's space.
fn shades(caster: Aabb, region: Aabb) -> bool {
    caster.min.cmple(region.max).all() && caster.max.truncate().cmpge(region.min.truncate()).all()
}

impl<'a> Sun<'a> {
    /// With `is_seen_directly`, the camera is all that sees the receivers.
    fn new(
        batcher: &Batcher,
        camera: &'a Camera,
        receivers: Aabb,
        direction: Vec3,
        size: u32,
        is_seen_directly: bool,
    ) -> Self {
        // Upright, so that the shadows of upright things run along the texels.
        let right = direction.cross(Vec3::Y).try_normalize().unwrap_or(Vec3::X);
        let to_light = Affine3A::from_mat3(
            Mat3::from_cols(right, direction.cross(right), direction).transpose(),
        );
        let lit = receivers.transformed(&to_light);
        // A floor under everything shades nothing, and leaving it out lets the maps fit tightly.
        let way = Vec3A::from(direction);
        let is_backdrop = |bounds: &Aabb| {
            // The rounding of this caster's own bounds: a vast floor's would swallow a small caster.
            let slack = 1e-6 * bounds.half_size().max_element();
            (way.cmplt(Vec3A::ZERO) & bounds.max.cmple(receivers.min + slack)
                | way.cmpgt(Vec3A::ZERO) & bounds.min.cmpge(receivers.max - slack))
            .any()
        };
        let draws = batcher.scene.draws_where(|bounds| shades(bounds.transformed(&to_light), lit));
        let is_idle_floor = |draw: usize, bounds: &Aabb| {
            is_seen_directly
                && 4.0 * bounds.half_size().max_element() > receivers.half_size().max_element()
                && hides_its_shadow(batcher, camera, direction, draw)
        };
        let mut caster_bounds = Aabb::EMPTY;
        let casters = draws
            .map(|draw| (draw, batcher.scene.draws.bounds[draw]))
            .filter(|(draw, bounds)| {
                !is_backdrop(bounds) && batcher.casts_shadow(*draw) && !is_idle_floor(*draw, bounds)
            })
            .inspect(|caster| caster_bounds = caster_bounds.union(caster.1))
            .map(|(draw, bounds)| (draw, bounds.transformed(&to_light)))
            .collect();
        Self { camera, receivers, to_light, direction, size: size as f32, caster_bounds, casters }
    }

    /// Around the casters, swept along the light until they have left the receivers. It has room for a lookup's
    /// offset and its filter.
    fn shadow_volume(&self, texel_size: f32) -> Aabb {
        if self.casters.is_empty() {
            return Aabb::EMPTY;
        }
        let (casters, way) = (
            self.caster_bounds.grown((MAX_LIFT + MARGIN) * texel_size + SPREAD_REACH),
            self.direction,
        );
        let gaps = Vec3::select(
            way.cmplt(Vec3::ZERO),
            Vec3::from(casters.max - self.receivers.min),
            Vec3::from(self.receivers.max - casters.min),
        );
        let length = (gaps.max(Vec3::ZERO) / way.abs().max(Vec3::splat(1e-6))).min_element();
        casters.union(casters.transformed(&Affine3A::from_translation(way * length)))
    }

    /// Where a slice of the view and the casters that shade it overlap. In z, the casters' extent.
    fn region(&self, distances: [f32; 2]) -> Aabb {
        self.region_around(self.camera.visible_part(self.receivers, distances))
    }

    fn region_around(&self, seen: Vec<Vec3>) -> Aabb {
        let seen =
            Aabb::around(seen.into_iter().map(|point| self.to_light.transform_point3(point)));
        let lift = SHALLOW_RELIEF.min(MAX_LIFT * side(seen) / self.size);
        let seen = Aabb { min: seen.min - lift, max: seen.max + lift };
        let casting = self
            .casters
            .iter()
            .map(|caster| caster.1)
            .filter(|&caster| shades(caster, seen))
            .fold(Aabb::EMPTY, Aabb::union);
        Aabb {
            min: casting.min.max(seen.min).with_z(casting.min.z),
            max: casting.max.min(seen.max).with_z(casting.max.z),
        }
    }

    /// The draws whose shadows can fall in a region.
    fn casters_on(&self, region: Aabb) -> impl Iterator<Item = usize> {
        self.casters.iter().filter(move |caster| shades(caster.1, region)).map(|caster| caster.0)
    }

    fn map(&self, region: Aabb, size: f32) -> ShadowMap {
        if region.is_empty() {
            return ShadowMap::default();
        }
        // A size in coarse steps and a centre on a whole texel keep edges still as the camera moves.
        let needed = side(region).max(1e-4) / (size - 2.0 * MARGIN);
        let texel_size = ((needed.log2() * 4.0).ceil() / 4.0).exp2();
        // The room to spare lets the map move in long strides, and between those its cells stay valid.
        let spare = (size - 2.0 * MARGIN - side(region) / texel_size).clamp(1.0, size / 8.0 + 1.0);
        let stride = texel_size * spare.log2().floor().exp2();
        let center = (region.center().truncate() / stride).round() * stride;
        let depth_stride = texel_size * size / 8.0;
        let near = (region.min.z / depth_stride).floor() * depth_stride;
        let far = (region.max.z / depth_stride).ceil() * depth_stride;
        let half_depth = 1.01 * (far - near) / 2.0 + MARGIN * texel_size;
        let scale = Vec2::splat(2.0 / (texel_size * size)).extend(-0.5 / half_depth);
        let origin = center.extend((near + far) / 2.0 + half_depth);
        let world_to_clip =
            Mat4::from_scale(scale) * Mat4::from_translation(-origin) * Mat4::from(self.to_light);
        ShadowMap { world_to_clip, size, texel_size, ..Default::default() }
    }
}
