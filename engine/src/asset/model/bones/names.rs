//! Finds the human bones among nodes named as Mixamo, Rigify, Unreal, VRoid and others name them.

use heck::ToSnakeCase;

use super::{FINGERS, SIDES, add_trunk, finger_joints};
use crate::asset::Model;
use crate::asset::model::rig::Bones;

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

const FINGER_ALIASES: [&[&str]; 5] =
    [&["thumb"], &["index"], &["mid"], &["ring"], &["little", "pinky"]];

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
        Some(finger) => (side, FINGER_ALIASES[finger as usize][0].into()),
        None => (side, rest),
    }
}

pub fn guess(model: &Model) -> Option<Bones> {
    let bare = model.nodes.iter().enumerate().filter(|(_, node)| node.primitives.is_empty());
    let names: Vec<_> = bare.map(|(index, node)| (index, read(&node.name))).collect();
    let find = |side: Option<&str>, above: Option<usize>, fits: &dyn Fn(&str) -> bool| {
        let mut named = names.iter().filter(|(_, name)| name.0 == side && fits(&name.1));
        named.find(|one| above.is_none_or(|above| model.is_below(one.0, above))).map(|one| one.0)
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
        for (finger, aliases) in FINGERS.into_iter().zip(FINGER_ALIASES) {
            let mut above = bones.get(&format!("{side}Hand")).copied();
            for joint in finger_joints(finger) {
                let fits = |name: &str| aliases.iter().any(|alias| name.contains(alias));
                above = above.and_then(|above| find(Some(side), Some(above), &fits));
                bones.extend(above.map(|node| (format!("{side}{finger}{joint}"), node)));
            }
        }
    }
    let head = find(None, None, &|name| name == "head")?;
    for side in SIDES {
        let eye =
            find(Some(side), Some(head), &|name| ["eye", "faceeye", "adjfaceeye"].contains(&name));
        bones.extend(eye.map(|node| (format!("{side}Eye"), node)));
    }
    add_trunk(model, &mut bones, head)?;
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
