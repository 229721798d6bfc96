//! Frees the objects that have no effect unless something refers to them.

use super::models::clips::ClipId;
use super::{CurvesId, Kind, MaterialId, Object, Scene};
use crate::handle::Slots;

/// A table's objects that are neither among `used` nor held.
fn unreferenced(
    (kind, slots): (Kind, &Slots),
    used: impl Iterator<Item = Option<usize>>,
    is_held: impl Fn(Object) -> bool,
) -> Vec<Object> {
    let mut is_used = vec![false; slots.rows().last().map_or(0, |last| last + 1)];
    used.flatten().for_each(|row| is_used[row] = true);
    let unused = slots.rows().filter(|&row| !is_used[row]);
    unused.map(|row| Object { kind, key: slots.key(row) }).filter(|&one| !is_held(one)).collect()
}

impl Scene {
    /// `is_held` says whether the script can still reach an object.
    pub fn collect_garbage(&mut self, is_held: impl Fn(Object) -> bool) {
        // Materials come first, since they refer to curve sets.
        for find in [
            Self::unused_materials,
            Self::unused_curve_sets,
            Self::unused_clips,
            Self::finished_sounds,
        ] {
            for object in find(self, &is_held) {
                self.destroy(object);
            }
        }
        for clips in &mut self.models.clips {
            clips.retain(|&clip| self.clips.find(clip).is_some());
        }
    }

    fn unused_materials(&self, is_held: &dyn Fn(Object) -> bool) -> Vec<Object> {
        let default = MaterialId(self.materials.slots.key(0));
        let used = self.draws.material.iter().chain(self.models.materials.iter().flatten());
        let used = used.chain([&default]).map(|&id| self.materials.find(id));
        unreferenced((Kind::Material, &self.materials.slots), used, is_held)
    }

    fn unused_curve_sets(&self, is_held: &dyn Fn(Object) -> bool) -> Vec<Object> {
        let overrides =
            self.models.overrides.iter().chain(&self.models.overrides_for).chain(&self.models.look);
        let named = overrides.flat_map(|fields| fields.named_objects());
        let named = named.filter(|one| one.kind == Kind::Curves).map(|set| CurvesId(set.key));
        let used = self.materials.curves.iter().flatten().copied().chain(self.settings.curves);
        let used = used.chain(named).map(|id| self.curve_sets.find(id));
        unreferenced((Kind::Curves, &self.curve_sets.slots), used, is_held)
    }

    fn finished_sounds(&self, is_held: &dyn Fn(Object) -> bool) -> Vec<Object> {
        let pending = self.sounds.slots.rows().filter(|&row| !self.has_sound_ended(row)).map(Some);
        unreferenced((Kind::Sound, &self.sounds.slots), pending, is_held)
    }

    /// A stopped clip's tween goes on, and shows if the clip is played again.
    fn unused_clips(&self, is_held: &dyn Fn(Object) -> bool) -> Vec<Object> {
        let playing = self.clips.slots.rows().filter(|&row| self.is_playing(row)).map(Some);
        let tweened = self.tweens.targets().filter(|one| one.kind == Kind::Clip);
        let used = playing.chain(tweened.map(|clip| self.clips.find(ClipId(clip.key))));
        unreferenced((Kind::Clip, &self.clips.slots), used, is_held)
    }
}
