//! Moves a model's mouth to a sound.

use crate::animation::Pose;
use crate::asset::{Model, VOWELS};
use crate::diagnostic::{Result, ensure};
use crate::scene::{Object, Scene};

/// How much of "aa" stands in for each vowel that a model lacks.
const OPENNESS: [f32; 5] = [1.0, 0.3, 0.35, 0.55, 0.7];

/// Calls `set` with the weight of each expression of that name, or else of each morph.
fn for_mouth_shape(model: &Model, pose: &mut Pose, name: &str, set: impl Fn(&mut f32)) {
    match model.expression_named(name) {
        Some(expression) => set(&mut pose.expressions[expression]),
        None => model.morphs_named(name).for_each(|morph| set(&mut pose.morphs[morph])),
    }
}

fn has_mouth_shape(model: &Model, name: &str) -> bool {
    model.expression_named(name).is_some() || model.morphs_named(name).next().is_some()
}

impl Scene {
    pub(in crate::scene) fn check_mouth(&self, model: Object) -> Result<()> {
        let asset = self.model_asset(model);
        ensure!(
            has_mouth_shape(asset, VOWELS[0]),
            "'{}' has no vowels for 'lip_sync'; it needs VRM's or MMD's, or morphs named {}. \
             For another morph, set its weight from the sound's 'loudness'",
            asset.name,
            VOWELS.join(", ")
        );
        Ok(())
    }

    /// `time` is the scene's time of the pose. While the sound plays, its vowels replace those of the clips.
    pub(super) fn overlay_lip_sync(&self, model: usize, time: f64, pose: &mut Pose) {
        let Some(sound) = self.models.lip_sync[model].filter(|&sound| self.exists(sound)) else {
            return;
        };
        let (row, asset) = (sound.key.row(), &self.models.asset[model]);
        let Some(position) = self.sound_position(row, self.film_time() - (self.time - time)) else {
            return;
        };
        let weights = self.sounds.asset[row].vowels(position);
        for (vowel, name) in VOWELS.into_iter().enumerate() {
            match has_mouth_shape(asset, name) {
                true => for_mouth_shape(asset, pose, name, |weight| *weight = weights[vowel]),
                false => for_mouth_shape(asset, pose, VOWELS[0], |weight| {
                    *weight += OPENNESS[vowel] * weights[vowel]
                }),
            }
        }
    }
}
