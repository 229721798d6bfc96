//! Nodes that reach for or aim at a target that the script has given them.

use glam::Vec3;

use crate::animation::two_bone_ik::{Bend, Limb, swing};
use crate::animation::{Humanoid, Pose};
use crate::asset::Model;
use crate::diagnostic::{Result, ensure, fault};
use crate::scene::Scene;
use crate::scene::schema::Value;

/// The bones that aim with their front, and not along their length.
const FACING_BONES: [&str; 8] =
    ["hips", "spine", "chest", "upperChest", "neck", "head", "leftEye", "rightEye"];

/// Each target is a point in the world, an object or nil.
#[derive(Clone)]
pub struct Targets {
    pub reach: Value,
    pub pole: Value,
    pub aim: Value,
    pub aim_axis: Option<Vec3>,
    pub weight: f32,
    /// The limb that ends in the node, and the way that it bends when straight, in its root's space.
    limb: Option<(Limb, Vec3)>,
    default_axis: Vec3,
}

impl Default for Targets {
    fn default() -> Self {
        let (reach, pole, aim) = Default::default();
        Self { reach, pole, aim, aim_axis: None, weight: 1.0, limb: None, default_axis: Vec3::Z }
    }
}

impl Targets {
    fn of(model: &Model, node: usize) -> Self {
        let (rest, body) = (Pose::rest(model), Humanoid::of(model));
        let bone = body.iter().flat_map(|body| &body.bones).find(|bone| *bone.1 == node);
        let (bone, ahead) =
            (bone.map_or("", |bone| bone.0), body.as_ref().map_or(Vec3::Z, Humanoid::ahead));
        // A humanoid's limb passes over its twist bones. Its elbows bend backwards, and its knees forwards.
        let human_limb = |tip: &str, [root, middle]: [&str; 2], bend: Vec3| {
            let side = bone.strip_suffix(tip)?;
            Some((
                body.as_ref()?.limb([root, middle, tip].map(|bone| format!("{side}{bone}")))?,
                bend,
            ))
        };
        let any_limb = || {
            let middle = model.nodes[node].parent?;
            Some((Limb { root: model.nodes[middle].parent?, middle, tip: node }, ahead))
        };
        let limb = human_limb("Hand", ["UpperArm", "LowerArm"], -ahead)
            .or_else(|| human_limb("Foot", ["UpperLeg", "LowerLeg"], ahead))
            .or_else(any_limb);
        let children = model.nodes.iter().filter(|child| child.parent == Some(node));
        let along = children.map(|child| child.rest.position).sum::<Vec3>().try_normalize();
        Self {
            limb: limb.map(|(limb, bend)| (limb, rest.turned(model, limb.root).inverse() * bend)),
            default_axis: along
                .filter(|_| !FACING_BONES.contains(&bone))
                .unwrap_or(rest.turned(model, node).inverse() * ahead),
            ..Self::default()
        }
    }
}

impl Scene {
    fn model_and_index(&self, node: usize) -> Option<(usize, usize)> {
        Some((self.models.find(self.nodes.owner[node])?, self.nodes.part[node] as usize))
    }

    pub(in crate::scene) fn targets(&self, node: usize) -> Targets {
        let known = self
            .model_and_index(node)
            .and_then(|(model, index)| self.models.targets[model].get(&index));
        known.cloned().unwrap_or_default()
    }

    pub(in crate::scene) fn check_target(&self, node: usize, field: &str) -> Result<()> {
        let (model, index) = self.model_and_index(node).ok_or_else(|| {
            fault!("'{field}' is for a model's node, as model:node(\"rightHand\") gives; this is a plain group")
        })?;
        ensure!(
            field != "ik_target" || self.models.asset[model].lineage(index).count() >= 3,
            "'ik_target' bends the two bones above a node, and this node has fewer; give it to the limb's last node"
        );
        Ok(())
    }

    pub(in crate::scene) fn edit_targets(&mut self, node: usize, edit: impl FnOnce(&mut Targets)) {
        let Some((model, index)) = self.model_and_index(node) else { return };
        let asset = &self.models.asset[model];
        edit(self.models.targets[model].entry(index).or_insert_with(|| Targets::of(asset, index)));
        self.note_tracking(model);
    }

    /// A model that has a target is posed again whenever anything moves.
    pub(in crate::scene) fn note_tracking(&mut self, model: usize) {
        let targets = self.models.targets[model].values().flat_map(|one| [&one.reach, &one.aim]);
        match targets
            .chain([&self.models.look_at[model]])
            .all(|target| matches!(target, Value::Nil))
        {
            true => self.tracking.remove(&model),
            false => self.tracking.insert(model),
        };
        self.mark_unposed(model);
    }

    /// Where a target is in a model's space.
    pub(super) fn locate(&self, target: &Value, model: usize) -> Option<Vec3> {
        let point = match *target {
            Value::Vector(point) => point,
            Value::Object(object) if self.exists(object) => {
                self.nodes.world_of(object.key.row()).translation.into()
            }
            _ => return None,
        };
        Some(
            self.nodes.world_of(self.models.root[model] as usize).inverse().transform_point3(point),
        )
    }

    /// Parents come first, so a hand reaches from where an aimed spine has put its shoulder.
    pub(super) fn follow_targets(&self, row: usize, pose: &mut Pose) {
        let model = &*self.models.asset[row];
        for (&node, targets) in &self.models.targets[row] {
            let weighted = |pose: &mut Pose, nodes: &[usize], solve: &dyn Fn(&mut Pose)| {
                let before = Vec::from_iter(nodes.iter().map(|&node| pose.nodes[node].rotation));
                solve(pose);
                for (&node, before) in nodes.iter().zip(before) {
                    pose.nodes[node].rotation =
                        before.slerp(pose.nodes[node].rotation, targets.weight);
                }
                // MMD's own IK would pull the limb back to its clip's goal.
                let chains = model
                    .rig
                    .mmd
                    .chains()
                    .filter(|chain| chain.links.iter().any(|link| nodes.contains(&link.node)));
                chains.for_each(|chain| pose.ik[chain.goal] *= 1.0 - targets.weight);
            };
            if let Some((goal, (limb, bend))) = self.locate(&targets.reach, row).zip(targets.limb) {
                let as_posed = Bend::AsPosed(pose.turned(model, limb.root) * bend);
                let bend = self.locate(&targets.pole, row).map_or(as_posed, Bend::Pole);
                weighted(pose, &limb.joints(), &|pose| _ = limb.reach(model, pose, goal, bend));
            }
            if let Some(goal) = self.locate(&targets.aim, row) {
                let from =
                    pose.turned(model, node) * targets.aim_axis.unwrap_or(targets.default_axis);
                let to = goal - pose.origin(model, node);
                weighted(pose, &[node], &|pose| swing(model, pose, node, from, to));
            }
        }
    }
}
