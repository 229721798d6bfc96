//! What a script takes from a file only by asking: its cameras and lights, and another's clips.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::Vec3;

use crate::animation;
use crate::animation::{Humanoid, Pose};
use crate::asset::{Clip, LightShape, Model, Pick};
use crate::color::Color;
use crate::diagnostic::{Result, fault};
use crate::scene::{Kind, Lens, Object, Scene};

pub(super) const IDLE: &str = "idle";

/// Clips that were made for a model, by the addresses of that model and of their source.
/// Holding those two keeps the addresses theirs.
#[derive(Default)]
pub struct MadeClips(HashMap<[usize; 2], (Arc<Clip>, Sources)>);

/// The model, and the file that the clip came from.
type Sources = (Arc<Model>, Option<Arc<Model>>);

impl MadeClips {
    fn get(
        &mut self,
        model: &Arc<Model>,
        source: Option<(&Arc<Model>, &Arc<Clip>)>,
        make: impl FnOnce() -> Result<Clip>,
    ) -> Result<Arc<Clip>> {
        let key =
            [Arc::as_ptr(model).addr(), source.map_or(0, |(_, clip)| Arc::as_ptr(clip).addr())];
        let made = match self.0.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place
                .insert((Arc::new(make()?), (model.clone(), source.map(|(file, _)| file.clone())))),
        };
        Ok(made.0.clone())
    }
}

impl Scene {
    /// Lets go of the clips that were made for models and that none has now, and of their sources.
    pub fn forget_unplayed_clips(&mut self) {
        self.made_clips.0.retain(|_, (clip, _)| Arc::strong_count(clip) > 1);
    }

    /// One of a model's own clips. A humanoid always has an idle.
    pub fn own_clip(&mut self, model: Object, pick: Pick) -> Result<Arc<Clip>> {
        let asset = self.model_asset(model).clone();
        if matches!(pick, Pick::Named(IDLE))
            && !asset.clip_names().any(|name| name.eq_ignore_ascii_case(IDLE))
        {
            let idle = || {
                Humanoid::of(&asset)
                    .ok_or(fault!("not a humanoid"))
                    .and_then(|body| animation::idle(&body))
            };
            if let Ok(clip) = self.made_clips.get(&asset, None, idle) {
                return Ok(clip);
            }
        }
        Ok(asset.clips[asset.find("clip", pick, asset.clip_names())?].clone())
    }

    pub fn borrowed_clip(
        &mut self,
        model: Object,
        file: &Arc<Model>,
        pick: Pick,
    ) -> Result<Arc<Clip>> {
        let (asset, clip) = (
            self.model_asset(model).clone(),
            &file.clips[file.find("clip", pick, file.clip_names())?],
        );
        if Arc::ptr_eq(&asset, file) {
            return Ok(clip.clone());
        }
        self.made_clips.get(&asset, Some((file, clip)), || animation::retarget(clip, file, &asset))
    }

    /// Makes an object that hangs from one of a model's nodes.
    fn create_on(&mut self, model: Object, node: usize, kind: Kind) -> Result<Object> {
        let parent = self.nodes.find(self.models.nodes[self.part(model)][node]);
        let parent = parent
            .ok_or_else(|| fault!("the node that holds this {} was destroyed", kind.name()))?;
        let made = self.create(kind)?;
        self.set_parent(made.key.row(), parent as u32);
        self.nodes.position[made.key.row()] = Vec3::ZERO;
        let row = self.part(model);
        self.models.staged[row].push(made);
        self.mark_unposed(row);
        Ok(made)
    }

    /// Gives a model's cameras and lights what its clip says of them.
    pub(in crate::scene) fn show_stage(&mut self, model: usize, pose: &Pose) {
        for index in 0..self.models.staged[model].len() {
            let object = self.models.staged[model][index];
            let Some(row) = self.exists(object).then(|| self.part(object)) else { continue };
            match (object.kind, pose.lens, pose.light_color) {
                (Kind::Camera, Some(Vec3 { x: fov, y: is_flat, z: distance }), _) => {
                    let height = 2.0 * distance.abs() * (fov.to_radians() / 2.0).tan();
                    let lens = &mut self.cameras.lens[row];
                    (lens.fov, lens.ortho) = (fov, (is_flat > 0.5).then_some(height.max(1e-3)));
                }
                (Kind::Sun, _, Some(color)) => {
                    self.lights.color[row] = Color(color.extend(1.0).into())
                }
                _ => {}
            }
        }
    }

    pub fn import_camera(&mut self, model: Object, pick: Pick) -> Result<Object> {
        let asset = self.model_asset(model).clone();
        let source = &asset.cameras
            [asset.find("camera", pick, asset.cameras.iter().map(|camera| &*camera.name))?];
        let camera = self.create_on(model, source.node, Kind::Camera)?;
        let (row, near) = (self.part(camera), source.near.max(1e-6));
        self.cameras.turned[row] = true;
        self.cameras.lens[row] = Lens {
            fov: source.fov.clamp(0.01, 179.0),
            ortho: source.ortho,
            near,
            far: source.far.filter(|&far| far > near),
            ..self.cameras.lens[row]
        };
        Ok(camera)
    }

    /// Bands have no use for lux and candela, so the brightest sun and the brightest lamp get an
    /// intensity of 1. A lamp with no range reaches to where it would give one lux.
    pub fn import_lights(&mut self, model: Object) -> Result<Vec<Object>> {
        let asset = self.model_asset(model).clone();
        let mut made = Vec::new();
        for source in &asset.lights {
            let is_sun = |shape| shape == LightShape::Sun;
            let peers =
                asset.lights.iter().filter(|other| is_sun(other.shape) == is_sun(source.shape));
            let brightest = peers.fold(f32::MIN_POSITIVE, |max, other| other.intensity.max(max));
            let kind = match source.shape {
                LightShape::Sun => Kind::Sun,
                LightShape::Point => Kind::PointLight,
                LightShape::Spot { .. } => Kind::SpotLight,
            };
            let light = *made.push_mut(self.create_on(model, source.node, kind)?);
            let (row, lights) = (self.part(light), &mut self.lights);
            (lights.color[row], lights.intensity[row]) =
                (source.color, source.intensity.max(0.0) / brightest);
            (lights.direction[row], lights.range[row]) =
                (Vec3::NEG_Z, source.range.unwrap_or(source.intensity.max(1.0).sqrt()));
            if let LightShape::Spot { inner, outer } = source.shape {
                lights.angle[row] = outer.clamp(0.1, 180.0);
                lights.softness[row] = (1.0 - inner / lights.angle[row]).clamp(0.0, 1.0);
            }
        }
        Ok(made)
    }
}
