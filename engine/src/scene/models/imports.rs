//! What a script takes from a file only by asking: its cameras and lights, and another's clips.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::Vec3;

use super::bone_maps::{mapped_bones, with_bones};
use crate::animation;
use crate::animation::{Humanoid, Pose};
use crate::asset::model::rig::Bones;
use crate::asset::{AnimatedProperty, Clip, LightShape, Model, Pick};
use crate::color::Color;
use crate::diagnostic::{Result, fault};
use crate::scene::schema::Value;
use crate::scene::{Kind, Lens, Object, Scene};

pub(super) const IDLE: &str = "idle";

/// What a clip was made by. Clips are known by their addresses.
#[derive(PartialEq, Eq, Hash)]
enum Recipe {
    Idle,
    /// With the script's map of the bones in the clip's file.
    Retargeted(usize, Option<Bones>),
    InPlace(usize),
}

/// Clips that were made for a model, by its address. Holding the model and the source clip keeps the
/// addresses theirs.
#[derive(Default)]
pub struct MadeClips(HashMap<(usize, Recipe), (Arc<Clip>, Sources)>);

/// The model, and the clip that one was made from with the file that has it.
type Sources = (Arc<Model>, Option<(Arc<Model>, Arc<Clip>)>);

impl MadeClips {
    fn get(
        &mut self,
        recipe: Recipe,
        sources: Sources,
        make: impl FnOnce() -> Result<Clip>,
    ) -> Result<Arc<Clip>> {
        let made = match self.0.entry((Arc::as_ptr(&sources.0).addr(), recipe)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert((Arc::new(make()?), sources)),
        };
        Ok(made.0.clone())
    }
}

/// Bands have no use for lux and candela, so an intensity counts against the file's brightest sun or lamp.
fn relative_intensity(asset: &Model, is_sun: bool, intensity: f32) -> f32 {
    let peers = asset.lights.iter().filter(|other| (other.shape == LightShape::Sun) == is_sun);
    let brightest = peers.map(|other| other.intensity).fold(0.0, f32::max);
    (intensity / if brightest > 0.0 { brightest } else { 1.0 }).clamp(0.0, 1e6)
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
            if let Ok(clip) = self.made_clips.get(Recipe::Idle, (asset.clone(), None), idle) {
                return Ok(clip);
            }
        }
        Ok(asset.clips[asset.find("clip", pick, asset.clip_names())?].clone())
    }

    pub fn borrowed_clip(
        &mut self,
        model: Object,
        file: &Arc<Model>,
        pick: Option<Pick>,
        bone_map: &Value,
    ) -> Result<Arc<Clip>> {
        let pick = pick.unwrap_or_else(|| Pick::At(file.first_moving_clip() + 1));
        let (asset, clip) = (
            self.model_asset(model).clone(),
            &file.clips[file.find("clip", pick, file.clip_names())?],
        );
        if Arc::ptr_eq(&self.models.file[self.part(model)], file) {
            return Ok(clip.clone());
        }
        let bones = mapped_bones(file, bone_map)?;
        let recipe = Recipe::Retargeted(Arc::as_ptr(clip).addr(), bones.clone());
        self.made_clips.get(recipe, (asset.clone(), Some((file.clone(), clip.clone()))), || {
            let mapped = bones.map(|bones| with_bones(file, bones));
            animation::retarget(clip, mapped.as_ref().unwrap_or(file), &asset)
        })
    }

    pub(super) fn clip_in_place(&mut self, model: usize, clip: &Arc<Clip>) -> Result<Arc<Clip>> {
        let asset = &self.models.asset[model];
        let sources = (asset.clone(), Some((asset.clone(), clip.clone())));
        self.made_clips.get(Recipe::InPlace(Arc::as_ptr(clip).addr()), sources, || {
            animation::in_place(clip, asset)
        })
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
            self.show_keyed_properties(model, object, pose);
        }
    }

    fn show_keyed_properties(&mut self, model: usize, object: Object, pose: &Pose) {
        let Some(holder) = self.nodes.parent(object.key.row()) else { return };
        let (node, row) = (self.nodes.part[holder] as usize, self.part(object));
        let keyed = |property: fn(usize) -> AnimatedProperty| pose.property(property(node));
        if object.kind == Kind::Camera {
            if let Some(radians) = keyed(AnimatedProperty::FieldOfView) {
                self.cameras.lens[row].fov = radians.x.to_degrees().clamp(0.01, 179.0);
            }
            return;
        }
        if let Some(color) = keyed(AnimatedProperty::LightColor) {
            self.lights.color[row] = Color::from_linear(color.saturate().with_w(1.0));
        }
        if let Some(intensity) = keyed(AnimatedProperty::LightIntensity) {
            self.lights.intensity[row] = relative_intensity(
                &self.models.asset[model],
                object.kind == Kind::Sun,
                intensity.x,
            );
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

    /// A lamp with no range reaches to where it would give one lux.
    pub fn import_lights(&mut self, model: Object) -> Result<Vec<Object>> {
        let asset = self.model_asset(model).clone();
        let mut made = Vec::new();
        for source in &asset.lights {
            let kind = match source.shape {
                LightShape::Sun => Kind::Sun,
                LightShape::Point => Kind::PointLight,
                LightShape::Spot { .. } => Kind::SpotLight,
            };
            let light = *made.push_mut(self.create_on(model, source.node, kind)?);
            let (row, lights) = (self.part(light), &mut self.lights);
            (lights.color[row], lights.intensity[row]) =
                (source.color, relative_intensity(&asset, kind == Kind::Sun, source.intensity));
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
