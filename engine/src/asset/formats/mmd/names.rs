//! MMD's customary names for bones and morphs, beside VRM's.

use crate::asset::Model;
use crate::asset::model::rig::Bones;

pub const SIDES: [(&str, &str); 2] = [("left", "左"), ("right", "右")];

pub const TRUNK: [(&str, &str); 5] =
    [("hips", "下半身"), ("spine", "上半身"), ("chest", "上半身2"), ("neck", "首"), ("head", "頭")];

const LIMBS: [(&str, &str); 8] = [
    ("Eye", "目"),
    ("Shoulder", "肩"),
    ("UpperArm", "腕"),
    ("LowerArm", "ひじ"),
    ("Hand", "手首"),
    ("UpperLeg", "足"),
    ("LowerLeg", "ひざ"),
    ("Foot", "足首"),
];

pub const EXPRESSIONS: [(&str, &str); 11] = [
    ("aa", "あ"),
    ("ih", "い"),
    ("ou", "う"),
    ("ee", "え"),
    ("oh", "お"),
    ("blink", "まばたき"),
    ("blinkLeft", "ウィンク"),
    ("blinkRight", "ウィンク右"),
    ("happy", "笑い"),
    ("angry", "怒り"),
    ("sad", "困る"),
];

/// Each finger's joints from the palm out, without their side.
pub fn fingers() -> [[(String, String); 3]; 5] {
    let finger = |english: &str, japanese: &str, joints: [(&str, char); 3]| {
        joints.map(|(joint, digit)| (format!("{english}{joint}"), format!("{japanese}{digit}")))
    };
    let joints = [("Proximal", '１'), ("Intermediate", '２'), ("Distal", '３')];
    [
        finger("Thumb", "親指", [("Metacarpal", '０'), ("Proximal", '１'), ("Distal", '２')]),
        finger("Index", "人指", joints),
        finger("Middle", "中指", joints),
        finger("Ring", "薬指", joints),
        finger("Little", "小指", joints),
    ]
}

/// Authors type digits and Latin letters in either width.
pub fn folded(name: &str) -> String {
    const WIDE_OFFSET: u32 = 0xfee0;
    let narrow = |letter| match letter {
        '！'..='～' => char::from_u32(letter as u32 - WIDE_OFFSET).unwrap_or(letter),
        _ => letter,
    };
    name.trim().chars().map(narrow).collect()
}

/// A model's humanoid bones, or none unless it has a trunk and four limbs.
pub fn human_bones(model: &Model) -> Bones {
    let nodes: Vec<String> = model.node_names().map(folded).collect();
    let owned = |(english, japanese): (&str, &str)| (english.to_owned(), japanese.to_owned());
    let sided = SIDES.into_iter().flat_map(|(side, own_side)| {
        let parts = LIMBS.map(owned).into_iter().chain(fingers().into_iter().flatten());
        parts.map(move |(english, japanese)| {
            (format!("{side}{english}"), format!("{own_side}{japanese}"))
        })
    });
    let find = |(english, japanese): (String, String)| {
        let japanese = folded(&japanese);
        Some((english, nodes.iter().position(|name| *name == japanese)?))
    };
    let bones: Bones = TRUNK.map(owned).into_iter().chain(sided).filter_map(find).collect();
    let needed =
        ["hips", "spine", "head", "leftLowerArm", "rightLowerArm", "leftLowerLeg", "rightLowerLeg"];
    if needed.iter().all(|&bone| bones.contains_key(bone)) { bones } else { Bones::new() }
}
