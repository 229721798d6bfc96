//! Finds a model's human bones: by its file's own list, by its nodes' names, or by its skeleton's shape.

mod names;
mod shape;

use super::rig::Bones;
use crate::asset::{Model, rest_pose};
use crate::diagnostic::{Result, ensure, suggest};

const SIDES: [&str; 2] = ["left", "right"];
pub const FINGERS: [&str; 5] = ["Thumb", "Index", "Middle", "Ring", "Little"];
const TRUNK: [&str; 7] = ["hips", "spine", "chest", "upperChest", "neck", "head", "jaw"];
const SIDED: [&str; 9] =
    ["Eye", "Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes"];

pub fn finger_joints(finger: &str) -> [&'static str; 3] {
    match finger {
        "Thumb" => ["Metacarpal", "Proximal", "Distal"],
        _ => ["Proximal", "Intermediate", "Distal"],
    }
}

/// VRM 1.0's names, from the trunk outwards.
pub fn human_bone_names() -> Vec<String> {
    let fingers =
        FINGERS.map(|finger| finger_joints(finger).map(|joint| format!("{finger}{joint}")));
    let sided = SIDED.into_iter().chain(fingers.as_flattened().iter().map(|name| &**name));
    let sided = sided.flat_map(|bone| SIDES.map(|side| format!("{side}{bone}")));
    TRUNK.into_iter().map(String::from).chain(sided).collect()
}

impl Model {
    pub fn bones(&self) -> Option<Bones> {
        self.bones_with_evidence().map(|found| found.0)
    }

    /// The bones, and what they were found by: "file", "names" or "shape".
    pub fn bones_with_evidence(&self) -> Option<(Bones, &'static str)> {
        if !self.rig.humanoid.is_empty() {
            return Some((self.rig.humanoid.clone(), "file"));
        }
        let by_shape = || Some((shape::guess(self)?, "shape"));
        names::guess(self)
            .filter(|bones| !self.is_quadruped(bones))
            .map(|bones| (bones, "names"))
            .or_else(by_shape)
    }

    /// The bones that were found, corrected by pairs of a bone and a node's name.
    pub fn bones_with<'a>(&self, pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Bones> {
        let (mut given, known) = (Bones::new(), human_bone_names());
        for (bone, node) in pairs {
            ensure!(
                known.iter().any(|name| name == bone),
                "a humanoid has no bone '{}'; {}",
                bone.escape_debug(),
                suggest(bone, known.iter().map(|name| &**name))
            );
            given.insert(bone.into(), self.find_node(node)?);
        }
        let mut bones = self.bones().unwrap_or_default();
        bones.retain(|_, node| !given.values().any(|taken| taken == node));
        bones.extend(given);
        ensure!(
            bones.contains_key("hips"),
            "the hips of '{}' are not known; add them to `bones`, as in hips = \"Pelvis\"",
            self.name
        );
        Ok(bones)
    }

    /// An animal's bones have the same names, but its back lies across its legs. A skeleton without a skin
    /// may have been saved in any pose.
    fn is_quadruped(&self, bones: &Bones) -> bool {
        let pose = rest_pose(&self.nodes);
        let place = |bone: &str| pose[bones[bone]].translation;
        let [trunk, thigh] = ["leftUpperArm", "leftLowerLeg"]
            .map(|bone| (place(bone) - place("leftUpperLeg")).normalize_or_zero());
        !self.skins.is_empty() && trunk.y.abs() < 0.5 && thigh.y < -0.5
    }
}

/// Adds the bones from the hips to the head. Rigs count their spines in many ways, so these go by
/// where the limbs fork.
fn add_trunk(model: &Model, bones: &mut Bones, head: usize) -> Option<()> {
    let lower = ["leftLowerArm", "rightLowerArm", "leftLowerLeg", "rightLowerLeg"];
    let limbs: Vec<usize> =
        lower.iter().map(|&bone| bones.get(bone).copied()).collect::<Option<_>>()?;
    let fork = |limbs: &[usize]| {
        model.lineage(head).find(|&node| limbs.iter().all(|&limb| model.is_below(limb, node)))
    };
    let (hips, shoulders) = (fork(&limbs)?, fork(&limbs[..2])?);
    let mut spine: Vec<usize> = model.lineage(shoulders).take_while(|&node| node != hips).collect();
    spine.reverse();
    if spine.len() > 3 {
        spine = vec![spine[0], spine[spine.len() / 2], shoulders];
    }
    let neck = model.lineage(head).skip(1).take_while(|&node| node != shoulders).last();
    let trunk = ["spine", "chest", "upperChest"].into_iter().zip(spine);
    let trunk = trunk
        .chain([("hips", hips), ("head", head)])
        .chain(neck.filter(|_| head != shoulders).map(|neck| ("neck", neck)));
    bones.extend(trunk.map(|(bone, node)| (bone.into(), node)));
    Some(())
}
