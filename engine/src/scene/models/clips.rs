//! Clips at play on a model, in layers. As with tweens, any moment is exact.

use std::sync::Arc;

use glam::Vec3;

use super::ModelId;
use crate::animation::Pose;
use crate::asset::Clip;
use crate::diagnostic::{Result, fault};
use crate::handle::table;
use crate::scene::schema::{Parameter, Type, Value};
use crate::scene::{Kind, Object, Scene};

pub const SPEED: Type = Type::Number(-1e6, 1e6);
pub const SECONDS: Type = Type::Number(0.0, 1e9);
pub const BONE_MAP: Type = Type::Named(&Type::Text);
/// Seconds by which a sum of steps, or a key in single precision, may fall short.
const ROUNDING: f64 = 1e-5;
/// Of the clips that are fading out of one layer, the oldest beyond this are cut.
const MAX_FADES: usize = 8;

/// The options of `:play`.
#[rustfmt::skip]
pub const PLAYING: [Parameter; 10] = [
    Parameter { name: "loop", ty: Type::Bool, help: "Whether the clip loops, which it does by default. False holds the last pose." },
    Parameter { name: "speed", ty: SPEED, help: "The playback speed, which is 1 by default. Below 0 the clip plays backwards from its end." },
    Parameter { name: "from", ty: SECONDS, help: "The time in the clip to start at, in seconds." },
    Parameter { name: "fade", ty: SECONDS, help: "The length of the cross-fade from what the layer was showing, in seconds." },
    Parameter { name: "layer", ty: Type::Integer(1, 64), help: "The animation layer, which is 1 by default. Each layer plays one clip, over the layers with lower numbers." },
    Parameter { name: "mask", ty: Type::Either(&[Type::Text, Type::List(&Type::Text)]), help: "The clip moves only the nodes named here and their children." },
    Parameter { name: "weight", ty: Type::Number(0.0, 1.0), help: "How far the clip replaces the layers below it. The default is 1." },
    Parameter { name: "clip", ty: Type::NAME_OR_INDEX, help: "Which of a motion file's clips to play. The default is the first in which anything moves." },
    Parameter { name: "bones", ty: BONE_MAP, help: "Corrects which of a motion file's nodes are which human bones, as a model's `bones` does." },
    Parameter { name: "root_motion", ty: Type::Choice(&["keep", "remove"]), help: "\"remove\" plays the clip on the spot, and hands its travel to the script as the model's `root_motion`." },
];

#[derive(Clone, Default)]
pub struct Playing {
    pub motion: Arc<Clip>,
    /// The scene's time when it was started.
    began: f64,
    /// A time of the scene's, and its own at that moment.
    anchor: (f64, f64),
    pub speed: f32,
    pub looping: bool,
    pub weight: f32,
    mask: Option<Arc<[bool]>>,
}

impl Playing {
    /// The clip's own time. A loop's time keeps counting from lap to lap.
    fn elapsed(&self, time: f64) -> f64 {
        let elapsed =
            self.anchor.1 + (time.max(self.began) - self.anchor.0) * f64::from(self.speed);
        if self.looping { elapsed } else { elapsed.clamp(0.0, self.motion.seconds.into()) }
    }

    pub fn position(&self, time: f64) -> f32 {
        let (elapsed, length) = (self.elapsed(time), f64::from(self.motion.seconds));
        (if self.looping && length > 0.0 { elapsed.rem_euclid(length) } else { elapsed }) as f32
    }

    pub fn is_over(&self, time: f64) -> bool {
        let end = if self.speed < 0.0 { 0.0 } else { self.motion.seconds };
        !self.looping && (self.position(time) - end).abs() <= ROUNDING as f32
    }

    /// The root motion that was taken out of it between two of the scene's times.
    fn travel(&self, from: f64, to: f64) -> Vec3 {
        let (Some(path), length) = (&self.motion.root_path, self.motion.seconds) else {
            return Vec3::ZERO;
        };
        let laps = |time| {
            ((self.elapsed(time) - f64::from(self.position(time))) / f64::from(length)).round()
        };
        let between = |from, to| (path.sample(to) - path.sample(from)).truncate();
        let whole_laps = if length > 0.0 { (laps(to) - laps(from)) as f32 } else { 0.0 };
        between(self.position(from), self.position(to)) + whole_laps * between(0.0, length)
    }

    fn overlay(&self, pose: &mut Pose, time: f64) {
        pose.overlay(&self.motion, self.position(time), self.weight, self.mask.as_deref());
    }
}

#[derive(Clone, Copy, Default)]
struct Fade {
    since: f64,
    seconds: f64,
}

impl Fade {
    fn amount(self, time: f64) -> f32 {
        let along = if self.seconds > 0.0 {
            ((time - self.since) / self.seconds).clamp(0.0, 1.0)
        } else {
            1.0
        };
        (along * along * (3.0 - 2.0 * along)) as f32
    }
}

#[derive(Default)]
pub struct Layer {
    number: u32,
    current: Option<ClipId>,
    fade: Fade,
    /// The clips that the layer showed before, oldest first. None stands for no clip.
    earlier: Vec<(Option<Playing>, Fade)>,
}

table! {
    /// A row for each clip that a model has played in each layer.
    Clips by ClipId {
        model: ModelId = ModelId::default(),
        layer: u32 = 1,
        playing: Playing = Playing { speed: 1.0, looping: true, weight: 1.0, ..Default::default() },
        /// Counts its starts and stops, each of which ends its cues.
        run: u64 = 0,
        /// The clip's time when cues were last looked for, and whether it was put there since.
        heard: (f64, bool) = (0.0, true),
    }
}

/// The stretch of a clip that a step has played.
#[derive(Clone, Copy)]
pub struct Stretch {
    from: f64,
    to: f64,
    includes_from: bool,
    length: f64,
    looping: bool,
    is_backwards: bool,
}

impl Stretch {
    /// `moment` is seconds into the clip; None stands for its end.
    pub fn passes(self, moment: Option<f64>) -> bool {
        let sign = if self.is_backwards { -1.0 } else { 1.0 };
        let includes_from = self.includes_from && (moment.is_some() || !self.looping);
        let moment = moment.unwrap_or(if self.is_backwards { 0.0 } else { self.length });
        let from = sign * (self.from - moment) + if includes_from { -ROUNDING } else { ROUNDING };
        let to = sign * (self.to - moment) + ROUNDING;
        match self.looping && self.length > 0.0 {
            true => (to / self.length).floor() > (from / self.length).floor(),
            false => from < 0.0 && to >= 0.0,
        }
    }

    pub fn is_loop(self) -> bool {
        self.looping
    }
}

impl Scene {
    /// `option` gives the checked values of [`PLAYING`].
    pub fn play(
        &mut self,
        model: Object,
        motion: Arc<Clip>,
        option: impl Fn(&str) -> Value,
    ) -> Result<Object> {
        let (owner, time) = (self.part(model), self.time);
        let number = |name| option(name).as_number();
        let mask = self.mask(owner, &option("mask"))?;
        let (layer, speed) =
            (number("layer").unwrap_or(1.0) as u32, number("speed").unwrap_or(1.0));
        let looping = !matches!(option("loop"), Value::Bool(false));
        let is_in_place = option("root_motion").as_text() == Some("remove");
        let motion = if is_in_place { self.clip_in_place(owner, &motion)? } else { motion };
        let id = self.clip_of(owner, layer, &motion);
        let (row, old) = (id.row(), &self.clips.playing[id.row()]);
        // So a script may say on every step which loop it wants.
        let goes_on = self.is_playing(row) && looping && old.looping && number("from").is_none();
        let from = number("from").unwrap_or(if speed < 0.0 { motion.seconds.into() } else { 0.0 });
        let (began, from) = if goes_on { (old.began, old.elapsed(time)) } else { (time, from) };
        if !goes_on {
            self.switch(owner, layer, Some(id), number("fade").unwrap_or(0.0));
            self.clips.heard[row] = (from, true);
        }
        let weight = number("weight").unwrap_or(1.0) as f32;
        self.clips.playing[row] = Playing {
            motion,
            began,
            anchor: (time, from),
            speed: speed as f32,
            looping,
            weight,
            mask,
        };
        self.clips.run[row] += 1;
        self.mark_unposed(owner);
        Ok(Object { kind: Kind::Clip, key: id.0 })
    }

    /// The row of the clip in a model's first layer.
    pub(in crate::scene) fn base_clip(&self, model: usize) -> Option<usize> {
        let layer = self.models.layers[model].first().filter(|layer| layer.number == 1)?;
        layer.current.map(|id| id.row())
    }

    /// The name of that clip, or its index from 1 where the name does not tell it from the others.
    pub(in crate::scene) fn base_clip_name(&self, model: usize) -> Value {
        let Some(row) = self.base_clip(model) else { return Value::Nil };
        let (motion, own) = (&self.clips.playing[row].motion, &self.models.asset[model].clips);
        let named = own.iter().position(|clip| clip.name == motion.name && !clip.name.is_empty());
        match own.iter().position(|clip| Arc::ptr_eq(clip, motion)) {
            Some(index) if named != Some(index) => Value::Number(index as f64 + 1.0),
            _ => Value::Text((*motion.name).into()),
        }
    }

    /// Puts a clip into a model's first layer with no fade, or empties that layer.
    pub(in crate::scene) fn set_base_clip(&mut self, model: usize, playing: Option<Playing>) {
        let id = playing.as_ref().map(|playing| self.clip_of(model, 1, &playing.motion));
        self.switch(model, 1, id, 0.0);
        if let Some((id, playing)) = id.zip(playing) {
            self.clips.heard[id.row()] = (playing.elapsed(self.time), true);
            self.clips.playing[id.row()] = playing;
        }
    }

    /// Loops one of a model's own clips in its first layer, as if it had played since time 0.
    pub(in crate::scene) fn loop_own_clip(&mut self, model: Object, name: &Value) {
        let motion = name.as_pick().and_then(|pick| self.own_clip(model, pick).ok());
        let looped = |motion| Playing {
            motion,
            speed: 1.0,
            looping: true,
            weight: 1.0,
            ..Default::default()
        };
        self.set_base_clip(self.part(model), motion.map(looped));
    }

    fn clip_of(&mut self, owner: usize, layer: u32, motion: &Arc<Clip>) -> ClipId {
        let is_it = |id: &ClipId| {
            self.clips.layer[id.row()] == layer
                && Arc::ptr_eq(&self.clips.playing[id.row()].motion, motion)
        };
        self.models.clips[owner].iter().copied().find(is_it).unwrap_or_else(|| {
            let id = self.clips.insert();
            (self.clips.model[id.row()], self.clips.layer[id.row()]) =
                (ModelId(self.models.slots.key(owner)), layer);
            self.models.clips[owner].push(id);
            id
        })
    }

    fn mask(&self, owner: usize, names: &Value) -> Result<Option<Arc<[bool]>>> {
        let names = match names {
            Value::Nil => return Ok(None),
            Value::Table(list) => &list.list[..],
            one => std::slice::from_ref(one),
        };
        let model = &self.models.asset[owner];
        let mut mask = vec![false; model.nodes.len()];
        for name in names {
            mask[model.find_node(name.as_text().unwrap_or_default())?] = true;
        }
        for (index, node) in model.nodes.iter().enumerate() {
            mask[index] |= node.parent.is_some_and(|parent| mask[parent]);
        }
        Ok(Some(mask.into()))
    }

    fn switch(&mut self, owner: usize, number: u32, next: Option<ClipId>, seconds: f64) {
        let shown_time = self.pose_time(owner);
        let layers = &mut self.models.layers[owner];
        let index =
            layers.binary_search_by_key(&number, |layer| layer.number).unwrap_or_else(|index| {
                layers.insert(index, Layer { number, ..Default::default() });
                index
            });
        let layer = &mut layers[index];
        let old = std::mem::replace(&mut layer.current, next).map(|id| {
            self.clips.run[id.row()] += 1;
            self.clips.playing[id.row()].clone()
        });
        layer
            .earlier
            .push((old, std::mem::replace(&mut layer.fade, Fade { since: self.time, seconds })));
        let hidden = layer.earlier.iter().rposition(|one| one.1.amount(shown_time) == 1.0);
        layer
            .earlier
            .drain(..hidden.unwrap_or(0).max(layer.earlier.len().saturating_sub(MAX_FADES)));
        self.mark_unposed(owner);
    }

    pub(in crate::scene) fn clip_owner(&self, clip: usize) -> Option<usize> {
        self.models.find(self.clips.model[clip])
    }

    pub(in crate::scene) fn is_playing(&self, clip: usize) -> bool {
        let mut layers =
            self.clip_owner(clip).into_iter().flat_map(|owner| &self.models.layers[owner]);
        layers.any(|layer| layer.current.is_some_and(|id| id.row() == clip))
    }

    /// Fades out one clip, or all of a model's.
    pub fn stop(&mut self, object: Object, seconds: f64) {
        let rows = match object.kind {
            Kind::Clip => vec![object.key.row()],
            _ => self.models.clips[self.part(object)].iter().map(|id| id.row()).collect(),
        };
        for row in rows {
            if let Some(owner) = self.clip_owner(row).filter(|_| self.is_playing(row)) {
                self.switch(owner, self.clips.layer[row], None, seconds);
            }
        }
    }

    pub(in crate::scene) fn seek(&mut self, clip: usize, position: f64) {
        let playing = &mut self.clips.playing[clip];
        (playing.anchor, playing.began) = ((self.time, position), self.time);
        self.clips.heard[clip] = (playing.elapsed(self.time), true);
    }

    /// Comes before a change of its pace, so that it does not jump.
    pub(in crate::scene) fn anchor(&mut self, clip: usize) {
        let playing = &mut self.clips.playing[clip];
        playing.anchor = (self.time, playing.elapsed(self.time));
    }

    pub(in crate::scene) fn set_looping(&mut self, clip: usize, looping: bool) {
        if looping != self.clips.playing[clip].looping {
            self.seek(clip, self.clips.playing[clip].position(self.time).into());
            self.clips.playing[clip].looping = looping;
            self.clips.heard[clip].1 = false;
        }
    }

    /// Tells this start of a clip from the next, for a cue at `moment`.
    pub fn cue_run(&self, clip: Object, moment: Option<f64>) -> Result<u64> {
        let (row, Clip { name, seconds, .. }) =
            (clip.key.row(), &*self.clips.playing[clip.key.row()].motion);
        match moment.filter(|&moment| moment as f32 > *seconds) {
            Some(moment) => Err(fault!(
                "the clip '{}' lasts {seconds} s, so it never reaches {moment}; for its end, write \"end\"",
                name.escape_debug()
            )),
            None => Ok(self.clips.run[row]),
        }
    }

    /// What a clip has played since [`Self::mark_cues_heard`], unless that `run` is over.
    pub fn stretch(&self, clip: Object, run: u64) -> Option<Stretch> {
        let row = self
            .clips
            .find(ClipId(clip.key))
            .filter(|&row| self.clips.run[row] == run && self.is_playing(row))?;
        let (playing, heard) = (&self.clips.playing[row], self.clips.heard[row]);
        Some(Stretch {
            from: heard.0,
            to: playing.elapsed(self.time),
            includes_from: heard.1,
            length: playing.motion.seconds.into(),
            looping: playing.looping,
            is_backwards: playing.speed < 0.0,
        })
    }

    pub fn mark_cues_heard(&mut self) {
        for (heard, playing) in self.clips.heard.iter_mut().zip(&self.clips.playing) {
            *heard = (playing.elapsed(self.time), false);
        }
    }

    /// The travel that was taken out of a model's clips in the present step, in its parent's space.
    /// It is mixed as their poses are.
    pub(in crate::scene) fn root_motion(&self, owner: usize) -> Vec3 {
        let mut travel = Vec3::ZERO;
        for layer in &self.models.layers[owner] {
            let (below, current) = (travel, layer.current.map(|id| &self.clips.playing[id.row()]));
            let earlier = layer.earlier.iter().map(|(playing, fade)| (playing.as_ref(), *fade));
            for (playing, fade) in earlier.chain([(current, layer.fade)]) {
                let own =
                    playing.filter(|one| one.motion.root_path.is_some() && one.mask.is_none());
                let mixed = own.map_or(below, |one| {
                    below.lerp(one.travel(self.time - self.step_seconds, self.time), one.weight)
                });
                travel = travel.lerp(mixed, fade.amount(self.time));
            }
        }
        self.nodes.transform(self.models.root[owner] as usize).matrix().transform_vector3(travel)
    }

    /// Lays a model's layers over `pose`.
    pub(in crate::scene) fn overlay_clips(
        &self,
        owner: usize,
        time: f64,
        pose: &mut Pose,
        [below, faded]: &mut [Pose; 2],
    ) {
        for layer in &self.models.layers[owner] {
            let current = layer.current.map(|id| &self.clips.playing[id.row()]);
            if layer.fade.amount(time) == 1.0 {
                current.inspect(|playing| playing.overlay(pose, time));
                continue;
            }
            below.copy_from(pose);
            let earlier = layer.earlier.iter().map(|(playing, fade)| (playing.as_ref(), *fade));
            for (playing, fade) in earlier.chain([(current, layer.fade)]) {
                faded.copy_from(below);
                playing.inspect(|playing| playing.overlay(faded, time));
                pose.mix(faded, fade.amount(time));
            }
        }
    }
}
