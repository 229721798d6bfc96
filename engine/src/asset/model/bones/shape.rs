//! Finds the human bones in an upright skeleton whose names say nothing.

use std::cmp::Ordering;

use glam::{Quat, Vec3};

use super::{FINGERS, SIDES, add_trunk, finger_joints};
use crate::asset::model::rig::Bones;
use crate::asset::{Model, rest_pose};

/// No character has more, and the search grows with their square.
const MAX_JOINTS: usize = 2000;

/// A model's joints, turned so that it would face +Z, in heights of the skeleton above its lowest joint.
struct Skeleton<'a> {
    model: &'a Model,
    /// Parents come first.
    joints: &'a [usize],
    /// For each of the model's nodes.
    places: Vec<Vec3>,
}

pub fn guess(model: &Model) -> Option<Bones> {
    // A file of clips has no skin, and no meshes either.
    let is_bare = model.nodes.iter().all(|node| node.primitives.is_empty());
    let mut is_joint = vec![is_bare; model.nodes.len()];
    model.skins.iter().flat_map(|skin| &skin.joints).for_each(|&joint| is_joint[joint] = true);
    let joints = (0..model.nodes.len())
        .filter(|&node| is_joint[node] && model.nodes[node].primitives.is_empty());
    let joints =
        Some(Vec::from_iter(joints)).filter(|joints| (15..MAX_JOINTS).contains(&joints.len()))?;
    let places =
        Vec::from_iter(rest_pose(&model.nodes).iter().map(|one| Vec3::from(one.translation)));
    let heights = joints.iter().map(|&joint| places[joint].y);
    let (bottom, top) =
        (heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max));
    [0.0_f32, 180.0, 90.0, 270.0].into_iter().find_map(|degrees| {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let places = places.iter().map(|&place| turn * (place - Vec3::Y * bottom) / (top - bottom));
        Skeleton { model, joints: &joints, places: places.collect() }.humanoid()
    })
}

fn by<T>(key: impl Fn(&T) -> f32) -> impl Fn(&T, &T) -> Ordering {
    move |a, b| key(a).total_cmp(&key(b))
}

impl Skeleton<'_> {
    fn humanoid(&self) -> Option<Bones> {
        let place = |joint: usize| self.places[joint];
        let depth = |joint: usize| self.model.lineage(joint).count() as f32;
        let mut upper =
            Vec::from_iter(self.joints.iter().copied().filter(|&one| place(one).y > 0.35));
        upper.sort_by(by(|&one| place(one).x));
        let fingertips = [*upper.last()?, *upper.first()?];
        let chest = self.fork(fingertips)?;
        // IK goals stand beside the feet, but hang straight from the root.
        let toe = |outwards: f32| {
            let is_foot = |&one: &usize| {
                place(one).y < 0.15 && outwards * (place(one).x - place(chest).x) > 0.01
            };
            self.joints.iter().copied().filter(is_foot).max_by(by(|&one| depth(one)))
        };
        let toes = [toe(1.0)?, toe(-1.0)?];
        let (pelvis, mut bones) = (self.fork(toes)?, Bones::new());
        for ((side, fingertip), toe) in SIDES.into_iter().zip(fingertips).zip(toes) {
            let mut add = |bone: &str, node| _ = bones.insert(format!("{side}{bone}"), node);
            self.add_arm(&self.chain(chest, fingertip), &mut add)?;
            self.add_leg(&self.chain(pelvis, toe), &mut add)?;
        }

        let pair = |bone: &str| SIDES.map(|side| place(bones[&format!("{side}{bone}")]));
        let is_symmetric =
            ["LowerArm", "Hand", "LowerLeg", "Foot"].map(pair).iter().all(|[left, right]| {
                left.with_x(2.0 * place(chest).x - left.x).distance(*right) < 0.08
            });
        let [shoulders, hips] =
            ["UpperArm", "UpperLeg"].map(pair).map(|[left, right]| left.midpoint(right));
        let trunk = shoulders - hips;
        // An animal's shoulders are ahead of its hips, and not above them.
        (is_symmetric && trunk.y > 0.1 && trunk.z.abs() < 0.5 * trunk.y).then_some(())?;
        add_trunk(self.model, &mut bones, self.head(chest, fingertips, shoulders.y)?)?;
        Some(bones)
    }

    fn fork(&self, [first, second]: [usize; 2]) -> Option<usize> {
        self.model.lineage(first).skip(1).find(|&node| self.model.is_below(second, node))
    }

    /// The nodes below `ancestor`, down to `tip`.
    fn chain(&self, ancestor: usize, tip: usize) -> Vec<usize> {
        let mut chain =
            Vec::from_iter(self.model.lineage(tip).take_while(|&node| node != ancestor));
        chain.reverse();
        chain
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.joints
            .iter()
            .copied()
            .filter(move |&joint| self.model.nodes[joint].parent == Some(parent))
    }

    fn distance(&self, from: usize, to: usize) -> f32 {
        self.places[from].distance(self.places[to])
    }

    /// The places in a chain of the three joints that make its longest pair of like bones. A collarbone,
    /// a twist bone or a hand unbalances the pair.
    fn limb(&self, chain: &[usize]) -> Option<[usize; 3]> {
        let count = chain.len().min(24);
        let triples = (0..count)
            .flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
        let lengths = |[a, b, c]: [usize; 3]| {
            [self.distance(chain[a], chain[b]), self.distance(chain[b], chain[c])]
        };
        let score = |&triple: &[usize; 3]| {
            let [upper, lower] = lengths(triple);
            let [first, middle, last] = triple.map(|at| self.places[chain[at]]);
            // A joint past the wrist or the ankle is close behind another, and one before the shoulder is close ahead.
            let inner = [[triple[0], triple[0] + 1], [triple[2] - 1, triple[2]]];
            let stubs = inner
                .map(|[a, b]| self.distance(chain[a], chain[b]))
                .into_iter()
                .zip([upper, lower]);
            let stubs = stubs.filter(|(bone, whole)| *bone < 0.3 * whole).count() as f32;
            let straightness =
                (middle - first).normalize_or_zero().dot((last - middle).normalize_or_zero());
            (upper + lower) * (1.0 - 0.3 * stubs) * straightness.max(0.5)
                - 3.0 * (upper - lower).abs()
        };
        triples.max_by(by(score)).filter(|&best| lengths(best).iter().all(|&length| length > 0.05))
    }

    fn add_arm(&self, chain: &[usize], add: &mut impl FnMut(&str, usize)) -> Option<()> {
        let palm = chain.iter().rposition(|&joint| self.children(joint).count() >= 4);
        let chain = &chain[..palm.filter(|&at| at >= 2).map_or(chain.len(), |at| at + 1)];
        let joints = self.limb(chain)?;
        ["UpperArm", "LowerArm", "Hand"]
            .into_iter()
            .zip(joints)
            .for_each(|(bone, at)| add(bone, chain[at]));
        chain[..joints[0]].last().into_iter().for_each(|&joint| add("Shoulder", joint));

        let hand = chain[joints[2]];
        let finger = |base| {
            Vec::from_iter(
                std::iter::successors(Some(base), |&one| self.children(one).next()).take(5),
            )
        };
        let mut fingers =
            Vec::from_iter(self.children(hand).map(finger).filter(|joints| joints.len() >= 3));
        if fingers.len() == FINGERS.len() {
            // The thumb ends nearest to the wrist, and the others count from it.
            let thumb = fingers
                .iter()
                .map(|joints| joints[2])
                .min_by(by(|&joint| self.distance(hand, joint)))?;
            fingers.sort_by(by(|joints: &Vec<usize>| self.distance(thumb, joints[2])));
            for (name, joints) in FINGERS.into_iter().zip(fingers) {
                finger_joints(name)
                    .into_iter()
                    .zip(joints)
                    .for_each(|(joint, node)| add(&format!("{name}{joint}"), node));
            }
        }
        Some(())
    }

    fn add_leg(&self, chain: &[usize], add: &mut impl FnMut(&str, usize)) -> Option<()> {
        let joints = self.limb(chain)?;
        let [hip, _, ankle] = joints.map(|at| self.places[chain[at]]);
        let toes = chain.get(joints[2] + 1).copied();
        let points_ahead = self.places[*chain.last()?].z >= ankle.z - 0.005;
        (points_ahead && (hip - ankle).normalize_or_zero().y > 0.85).then_some(())?;
        ["UpperLeg", "LowerLeg", "Foot"]
            .into_iter()
            .zip(joints)
            .for_each(|(bone, at)| add(bone, chain[at]));
        toes.into_iter().for_each(|joint| add("Toes", joint));
        Some(())
    }

    /// On the way to the highest joint, the first with several children, or else the one after the neck.
    fn head(&self, chest: usize, fingertips: [usize; 2], shoulder_height: f32) -> Option<usize> {
        let arms = fingertips.map(|tip| self.chain(chest, tip)[0]);
        let is_central = |&one: &usize| {
            self.model.is_below(one, chest)
                && !self.model.lineage(one).any(|node| arms.contains(&node))
        };
        let top = self
            .joints
            .iter()
            .copied()
            .filter(is_central)
            .max_by(by(|&one: &usize| self.places[one].y))?;
        let chain = self.chain(chest, top);
        let branching = (1..chain.len().min(4)).find(|&at| self.children(chain[at]).count() > 1);
        let head = chain[branching.unwrap_or(1).min(chain.len() - 1)];
        (self.places[head].y > shoulder_height).then_some(head)
    }
}
