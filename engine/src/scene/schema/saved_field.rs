//! A field's state before an edit, with whatever was animating it, so that the edit can be taken back.

use std::sync::Arc;

use super::{Property, Value};
use crate::asset::Texture;
use crate::diagnostic::Result;
use crate::scene::models::clips::Playing;
use crate::scene::models::posing::Pinned;
use crate::scene::tweens::Tween;
use crate::scene::{Kind, Object, Scene};

/// What gives a field its value from moment to moment.
enum Animation {
    Tween(Tween),
    /// The model's pose, until this part of a node's transform is pinned.
    NodePose(Pinned),
    MorphPose,
}

pub struct SavedField {
    object: Object,
    property: &'static Property,
    /// The object's value, and that of each later piece of a material.
    values: Vec<(Object, Value)>,
    /// A material's textures, whose samplers and transforms no value holds.
    textures: Vec<Option<Arc<Texture>>>,
    /// A model's clip, with its speed and its place.
    clip: Option<Playing>,
    animation: Option<Animation>,
}

impl SavedField {
    pub fn is_animated(&self) -> bool {
        self.animation.is_some()
    }
}

impl Scene {
    pub fn save_field(
        &mut self,
        object: Object,
        property: &'static Property,
    ) -> Result<SavedField> {
        let pieces = std::iter::successors(Some(object), |&piece| self.next_piece(piece));
        let values = Vec::from_iter(pieces).into_iter();
        let values = values.map(|piece| Ok((piece, self.get_current(piece, property)?)));
        let values = values.collect::<Result<_>>()?;
        let row = object.key.row();
        let pin = Pinned::from_name(&property.name.to_uppercase()).filter(|&pin| {
            object.kind == Kind::Group
                && self.models.find(self.nodes.owner[row]).is_some()
                && !self.nodes.pinned[row].contains(pin)
        });
        let follows_pose = object.kind == Kind::Morph && self.morph_overrides.weight[row].is_none();
        let tween = self.tweens.of(object, property).map(Animation::Tween);
        let clip = is_clip(object, property).then(|| self.base_clip(self.part(object))).flatten();
        Ok(SavedField {
            object,
            property,
            values,
            textures: match object.kind {
                Kind::Material => self.materials.material[row].maps.to_vec(),
                _ => Vec::new(),
            },
            clip: clip.map(|row| self.clips.playing[row].clone()),
            animation: (tween.or(pin.map(Animation::NodePose)))
                .or(follows_pose.then_some(Animation::MorphPose)),
        })
    }

    pub fn restore_field(&mut self, saved: SavedField) -> Result<()> {
        let SavedField { object, property, values, textures, clip, animation } = saved;
        if !self.exists(object) {
            return Ok(());
        }
        if is_clip(object, property) {
            self.set_base_clip(self.part(object), clip);
            return Ok(());
        }
        for (piece, value) in values {
            if self.exists(piece) {
                self.store_alone(piece, property, value);
                self.restore_textures(piece, &textures);
            }
        }
        match animation {
            Some(Animation::Tween(tween)) => self.start_tween(object, property, tween)?,
            Some(Animation::NodePose(pin)) => self.unpin(object.key.row(), pin),
            Some(Animation::MorphPose) => self.store(object, property, Value::Nil),
            None => {}
        }
        self.settle(object)
    }

    fn restore_textures(&mut self, material: Object, saved: &[Option<Arc<Texture>>]) {
        for (map, saved) in saved.iter().enumerate() {
            let now = &mut self.materials.material[material.key.row()].maps[map];
            if let Some((now, saved)) = now.as_mut().zip(saved.as_ref())
                && now.image.id == saved.image.id
            {
                *now = saved.clone();
            }
        }
    }
}

fn is_clip(object: Object, property: &Property) -> bool {
    object.kind == Kind::Model && property.name == "clip"
}
