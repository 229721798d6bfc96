//! Finds the human bones among nodes named as Mixamo, Rigify, Unreal, VRoid and others name them.

use heck::ToSnakeCase;

use crate::asset::Model;
use crate::asset::model::rig::Bones;

const SIDES: [&str; 2] = ["left", "right"];

/// Each bone of a side, the one that it hangs from, and its other names.
const LIMBS: [(&str, &str, &[&str]); 8] = [
    ("UpperArm", "", &["upperarm", "arm", "uparm", "humerus"]),
    ("LowerArm", "UpperArm", &["lowerarm", "forearm", "forearmbend", "lowarm", "elbow", "radius"]),
    ("Hand", "LowerArm", &["hand", "wrist", "palm"]),
    ("UpperLeg", "", &["upperleg", "upleg", "thigh", "thighbend", "femur"]),
    ("LowerLeg", "UpperLeg", &["lowerleg", "leg", "calf", "shin", "knee", "lowleg", "tibia"]),
    ("Foot", "LowerLeg", &["foot", "ankle"]),
    ("Toes", "Foot", &["toes", "toe", "toebase", "ball"]),
    ("Shoulder", "", &["shoulder", "clavicle", "collar"]),
];

/// Rigs that name a bone after its joint, or call the whole leg the leg. These count only where the usual names are absent.
const BY_JOINT: [(&str, &str); 5] = [
    ("UpperArm", "shoulder"),
    ("UpperArm", "shldr"),
    ("UpperArm", "shldrbend"),
    ("UpperLeg", "hip"),
    ("UpperLeg", "leg"),
];

const FINGERS: [(&str, &[&str]); 5] = [
    ("Thumb", &["thumb"]),
    ("Index", &["index"]),
    ("Middle", &["mid"]),
    ("Ring", &["ring"]),
    ("Little", &["little", "pinky"]),
];

/// Words that say whose rig it is, and nothing of the bone.
const NOISE: [&str; 9] = ["mixamorig", "def", "j", "bip", "c", "b", "cc", "base", "f"];

/// A name's side, if it has one, and the rest of its words run together.
fn read(name: &str) -> (Option<&'static str>, String) {
    let name = name.rsplit([':', '|']).next().unwrap_or(name);
    let spaced: String =
        name.chars().map(|letter| if letter.is_alphabetic() { letter } else { ' ' }).collect();
    let (mut side, mut rest) = (None, String::new());
    for word in spaced.to_snake_case().split('_') {
        match word {
            "l" | "left" => side = Some("left"),
            "r" | "right" => side = Some("right"),
            _ if rest.is_empty() && NOISE.contains(&word) => {}
            _ => rest.push_str(word),
        }
    }
    // Biped numbers the fingers from the thumb.
    let digit = name
        .to_lowercase()
        .split_once("finger")
        .and_then(|(_, number)| number.chars().next()?.to_digit(5));
    match digit.filter(|_| rest == "finger") {
        Some(finger) => (side, FINGERS[finger as usize].1[0].into()),
        None => (side, rest),
    }
}

impl Model {
    /// The file's own list, or else one guessed from its nodes' names.
    pub fn bones(&self) -> Option<Bones> {
        if self.rig.humanoid.is_empty() { guess(self) } else { Some(self.rig.humanoid.clone()) }
    }
}

fn guess(model: &Model) -> Option<Bones> {
    let bare = model.nodes.iter().enumerate().filter(|(_, node)| node.primitives.is_empty());
    let names: Vec<_> = bare.map(|(index, node)| (index, read(&node.name))).collect();
    let is_below = |node: usize, above: usize| model.lineage(node).skip(1).any(|one| one == above);
    let find = |side: Option<&str>, above: Option<usize>, fits: &dyn Fn(&str) -> bool| {
        let mut named = names.iter().filter(|(_, name)| name.0 == side && fits(&name.1));
        named.find(|one| above.is_none_or(|above| is_below(one.0, above))).map(|one| one.0)
    };
    let mut bones = Bones::new();
    for side in SIDES {
        for (bone, parent, aliases) in LIMBS {
            let above = bones.get(&format!("{side}{parent}")).copied();
            let by_joint = || find(Some(side), None, &|name| BY_JOINT.contains(&(bone, name)));
            let found = find(Some(side), above, &|name| aliases.contains(&name)).or_else(by_joint);
            let found = found.filter(|node| !bones.values().any(|taken| taken == node));
            bones.extend(
                found
                    .filter(|_| parent.is_empty() || above.is_some())
                    .map(|node| (format!("{side}{bone}"), node)),
            );
        }
        for (finger, aliases) in FINGERS {
            let joints = match finger {
                "Thumb" => ["Metacarpal", "Proximal", "Distal"],
                _ => ["Proximal", "Intermediate", "Distal"],
            };
            let mut above = bones.get(&format!("{side}Hand")).copied();
            for joint in joints {
                let fits = |name: &str| aliases.iter().any(|alias| name.contains(alias));
                above = above.and_then(|above| find(Some(side), Some(above), &fits));
                bones.extend(above.map(|node| (format!("{side}{finger}{joint}"), node)));
            }
        }
    }
    let lower = ["leftLowerArm", "rightLowerArm", "leftLowerLeg", "rightLowerLeg"];
    let limbs: Vec<usize> =
        lower.iter().map(|&bone| bones.get(bone).copied()).collect::<Option<_>>()?;

    // Rigs count their spines in many ways, so the trunk goes by its shape.
    let head = find(None, None, &|name| name == "head")?;
    let fork = |limbs: &[usize]| {
        model.lineage(head).find(|&node| limbs.iter().all(|&limb| is_below(limb, node)))
    };
    let (hips, shoulders) = (fork(&limbs)?, fork(&limbs[..2])?);
    let mut spine: Vec<usize> = model.lineage(shoulders).take_while(|&node| node != hips).collect();
    spine.reverse();
    if spine.len() > 3 {
        spine = vec![spine[0], spine[spine.len() / 2], shoulders];
    }
    let neck = model.lineage(head).skip(1).take_while(|&node| node != shoulders).last();
    for side in SIDES {
        let eye =
            find(Some(side), Some(head), &|name| ["eye", "faceeye", "adjfaceeye"].contains(&name));
        bones.extend(eye.map(|node| (format!("{side}Eye"), node)));
    }
    let trunk = ["spine", "chest", "upperChest"].into_iter().zip(spine);
    let trunk = trunk
        .chain([("hips", hips), ("head", head)])
        .chain(neck.filter(|_| head != shoulders).map(|neck| ("neck", neck)));
    bones.extend(trunk.map(|(bone, node)| (bone.into(), node)));
    Some(bones)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_rigs_spelling_reads_alike() {
        let names = [
            "mixamorig:LeftForeArm",
            "mixamorig1LeftForeArm",
            "DEF-forearm.L.001",
            "Bip01 L Forearm",
            "forearm_l",
            "CC_Base_L_Forearm",
        ];
        for name in names {
            assert_eq!(super::read(name), (Some("left"), "forearm".into()), "{name}");
        }
        assert_eq!(super::read("J_Bip_C_Head"), (None, "head".into()));
    }
}
