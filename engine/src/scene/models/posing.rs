//! Moves models' nodes: clips, then what the script has set, then the rig. A model is posed only
//! when something asks where its nodes are.

use glam::Affine3A;

use super::ModelId;
use super::physics::beat;
use crate::animation::Pose;
use crate::animation::rig::{constraints, expressions, gaze};
use crate::asset::model::rig::MaterialChange;
use crate::asset::{AnimatedProperty, Transform};
use crate::scene::{Object, Scene};

bitflags::bitflags! {
    /// The fields of a model's node that the script has set, and that clips leave alone.
    #[derive(Clone, Copy, Default)]
    pub struct Pinned: u8 {
        const POSITION = 1;
        const ROTATION = 2;
        const SCALE = 4;
    }
}

/// Working memory that the models share, so that posing one allocates nothing.
#[derive(Default)]
pub struct PoseScratch {
    /// The pose below a layer that is cross-fading, and the pose of one of that layer's clips.
    cross_fade: [Pose; 2],
    /// The pose that a step of physics starts from.
    pub physics: Pose,
    material_changes: Vec<(usize, MaterialChange, f32)>,
}

impl Scene {
    pub(in crate::scene) fn mark_unposed(&mut self, model: usize) {
        if !std::mem::replace(&mut self.models.unposed[model], true) {
            self.unposed.push(ModelId(self.models.slots.key(model)));
        }
    }

    /// Marks every animated model for posing, since the clock has moved.
    pub(in crate::scene) fn mark_playing_unposed(&mut self) {
        for model in 0..self.models.layers.len() {
            if !self.models.layers[model].is_empty()
                || self.models.physics[model].is_some()
                || self.models.lip_sync[model].is_some()
            {
                self.mark_unposed(model);
            }
        }
    }

    pub(in crate::scene) fn pin(&mut self, node: usize, field: Pinned) {
        if let Some(model) = self.models.find(self.nodes.owner[node]) {
            self.nodes.pinned[node] |= field;
            // Only a rig has parts that follow a node by other means than being its children.
            if !self.models.asset[model].rig.is_empty() || self.tracking.contains(&model) {
                self.mark_unposed(model);
            }
        }
    }

    pub(in crate::scene) fn unpin(&mut self, node: usize, fields: Pinned) {
        if let Some(model) = self.models.find(self.nodes.owner[node]) {
            self.nodes.pinned[node] -= fields;
            self.mark_unposed(model);
        }
    }

    /// Hands a model's node back to its clips.
    pub fn release(&mut self, node: Object) {
        let row = node.key.row();
        if self.models.find(self.nodes.owner[row]).is_some() {
            node.kind.properties().for_each(|property| self.tweens.stop(node, property));
            self.unpin(row, Pinned::all());
        }
    }

    /// The moment that a model shows: the present, or else its last beat. Beats count from the last
    /// hit-stop, so that it holds the very pose of the blow.
    pub(in crate::scene) fn pose_time(&self, model: usize) -> f64 {
        let rate = self.models.pose_rate[model].map(f64::from);
        let start = self.clock.last_stop();
        rate.map_or(self.time, |rate| start + beat(self.time - start, rate) as f64 / rate)
    }

    /// The transform of the model that a draw belongs to, if that model has a `pose_rate`.
    pub fn stepped_root(&self, draw: usize) -> Option<glam::Affine3A> {
        let model = self.models.find(self.nodes.owner[self.draws.node[draw] as usize])?;
        self.models.pose_rate[model].map(|_| self.nodes.world[self.models.root[model] as usize])
    }

    /// Fills in a pose from the clips and the script, before the rig adds to it.
    pub(in crate::scene) fn scripted_pose(&mut self, model: usize, time: f64, pose: &mut Pose) {
        pose.reset(&self.models.asset[model]);
        let mut cross_fade = std::mem::take(&mut self.pose_scratch.cross_fade);
        self.overlay_clips(model, time, pose, &mut cross_fade);
        self.pose_scratch.cross_fade = cross_fade;
        self.overlay_lip_sync(model, time, pose);
        self.overlay_morph_overrides(model, pose);
        for (transform, id) in pose.nodes.iter_mut().zip(&self.models.nodes[model]) {
            if let Some(node) = self.nodes.find(*id) {
                *transform =
                    choose(self.nodes.pinned[node], self.nodes.transform(node), *transform);
            }
        }
    }

    /// Brings the local transforms of every model's nodes up to date.
    pub(in crate::scene) fn pose_models(&mut self) {
        let mut due = std::mem::take(&mut self.unposed);
        due.retain(|&id| self.models.find(id).is_some());
        for model in due.iter().map(|id| id.row()) {
            let mut pose = std::mem::take(&mut self.models.pose[model]);
            self.scripted_pose(model, self.pose_time(model), &mut pose);
            self.show_pose(model, pose);
        }
        // Afterwards, because two models may look at each other.
        for model in due.drain(..).map(|id| id.row()) {
            let changes_materials = !self.models.pose[model].properties.is_empty()
                || !self.models.material_changes[model].is_empty();
            if !self.models.asset[model].rig.is_empty()
                || self.tracking.contains(&model)
                || changes_materials
            {
                self.solve_rig(model);
            }
            self.models.unposed[model] = false;
        }
        self.unposed = due;
    }

    fn solve_rig(&mut self, row: usize) {
        let (model, mut pose) =
            (self.models.asset[row].clone(), std::mem::take(&mut self.models.pose[row]));
        self.follow_targets(row, &mut pose);
        if let Some(bones) = &self.models.gaze_bones[row] {
            gaze::look(&model, bones, &mut pose, self.locate(&self.models.look_at[row], row));
        }
        let changes = &mut self.pose_scratch.material_changes;
        changes.clear();
        expressions::express(&model, &mut pose, changes);
        model.rig.mmd.before_physics(&model, &mut pose);
        changes.extend(model.rig.mmd.material_changes(&pose));
        changes.extend(pose.properties.iter().filter_map(|&(property, value)| {
            let AnimatedProperty::Material(material, property) = property else { return None };
            Some((material, MaterialChange::Keyed(property, value), 1.0))
        }));
        if *changes != self.models.material_changes[row] {
            self.models.material_changes[row].clone_from(changes);
            self.touch_model_materials(row);
        }
        constraints::constrain(&model, &mut pose);
        if let Some(physics) = &self.models.physics[row] {
            physics.show(&model, &mut pose, self.time, self.models.pose_rate[row].is_some());
        }
        model.rig.mmd.after_physics(&model, &mut pose);
        self.show_pose(row, pose);
    }

    fn show_pose(&mut self, model: usize, pose: Pose) {
        for (index, &posed) in pose.nodes.iter().enumerate() {
            let Some(node) = self.nodes.find(self.models.nodes[model][index]) else { continue };
            let now = self.nodes.transform(node);
            let next = choose(self.nodes.pinned[node], now, posed);
            if next != now {
                let nodes = &mut self.nodes;
                (nodes.position[node], nodes.rotation[node], nodes.scale[node]) =
                    (next.position, next.rotation, next.scale);
                self.mark_moved(node);
            }
        }
        let is_hidden = !pose.is_on(AnimatedProperty::Visible);
        if std::mem::replace(&mut self.models.is_hidden_by_clip[model], is_hidden) != is_hidden {
            self.show_scene(model, self.models.scene[model]);
        }
        self.show_stage(model, &pose);
        self.touches += u64::from(!pose.morphs.is_empty() || !pose.properties.is_empty());
        self.models.pose[model] = pose;
        self.mark_deformed(model);
    }

    /// Brings a node's local transform up to date, if it is part of a model.
    pub(in crate::scene) fn pose_node(&mut self, node: usize) {
        if self.models.find(self.nodes.owner[node]).is_some() {
            self.pose_models();
        }
    }

    /// Brings up to date the local transforms that a node's world transform is made of.
    pub(in crate::scene) fn pose_ancestors(&mut self, node: usize) {
        if self.nodes.ancestors(node).any(|one| self.models.find(self.nodes.owner[one]).is_some()) {
            self.pose_models();
        }
    }

    /// One node's world transform, without bringing the other world transforms up to date.
    pub(in crate::scene) fn world_now(&mut self, node: usize) -> Affine3A {
        self.pose_ancestors(node);
        self.nodes.world_of(node)
    }
}

fn choose(pinned: Pinned, assigned: Transform, posed: Transform) -> Transform {
    let source = |field| if pinned.contains(field) { &assigned } else { &posed };
    Transform {
        position: source(Pinned::POSITION).position,
        rotation: source(Pinned::ROTATION).rotation,
        scale: source(Pinned::SCALE).scale,
    }
}
