//! VRM 0.x's bones, blend shapes and gaze, rewritten as 1.0's.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::old_materials::{linear, placement};
use super::old_vector;
use crate::asset::formats::gltf::fields::Fields;
use crate::budget::Reservation;
use crate::diagnostic::Result;

/// Each preset's name in 0.x and in 1.0. VRoid has `surprised` as a custom shape.
const PRESETS: [(&str, &str); 18] = [
    ("joy", "happy"),
    ("angry", "angry"),
    ("sorrow", "sad"),
    ("fun", "relaxed"),
    ("surprised", "surprised"),
    ("a", "aa"),
    ("i", "ih"),
    ("u", "ou"),
    ("e", "ee"),
    ("o", "oh"),
    ("blink", "blink"),
    ("blink_l", "blinkLeft"),
    ("blink_r", "blinkRight"),
    ("lookup", "lookUp"),
    ("lookdown", "lookDown"),
    ("lookleft", "lookLeft"),
    ("lookright", "lookRight"),
    ("neutral", "neutral"),
];

/// About what a small JSON object takes.
const BYTES_PER_BIND: usize = 1024;

/// What the `VRMC_vrm` extension would hold.
pub fn upgrade(document: &Value) -> Result<Value> {
    let old = &document["extensions"]["VRM"];
    Ok(json!({
        "humanoid": { "humanBones": bones(&old["humanoid"]["humanBones"]) },
        "expressions": expressions(document, &old["blendShapeMaster"]["blendShapeGroups"])?,
        "lookAt": look_at(&old["firstPerson"]),
    }))
}

fn bones(list: &Value) -> Map<String, Value> {
    let bone = |bone: &Value| {
        let name = bone["bone"].text()?.replace("ThumbProximal", "ThumbMetacarpal");
        let name = name.replace("ThumbIntermediate", "ThumbProximal");
        Some((name, json!({ "node": bone["node"].whole()? })))
    };
    list.items().iter().filter_map(bone).collect()
}

fn look_at(old: &Value) -> Option<Value> {
    let range = |name: &str| json!({ "inputMaxValue": old[name]["xRange"], "outputScale": old[name]["yRange"] });
    old.is_object().then(|| {
        json!({
            "type": if old["lookAtTypeName"] == "BlendShape" { "expression" } else { "bone" },
            "offsetFromHeadBone": old_vector(&old["firstPersonBoneOffset"]).to_array(),
            "rangeMapHorizontalInner": range("lookAtHorizontalInner"),
            "rangeMapHorizontalOuter": range("lookAtHorizontalOuter"),
            "rangeMapVerticalDown": range("lookAtVerticalDown"),
            "rangeMapVerticalUp": range("lookAtVerticalUp"),
        })
    })
}

fn expressions(document: &Value, groups: &Value) -> Result<Value> {
    let mut binds = Binds::new(document);
    let (mut presets, mut customs) = (Map::new(), Map::new());
    let preset = |name: &Value| {
        let name = name.text()?;
        PRESETS.iter().find(|preset| preset.0.eq_ignore_ascii_case(name)).map(|preset| preset.1)
    };
    // A shape that is marked as a preset outranks one that is only named like it.
    let (marked, unmarked): (Vec<_>, Vec<_>) =
        groups.items().iter().partition(|group| preset(&group["presetName"]).is_some());
    for group in marked.into_iter().chain(unmarked) {
        let free = preset(&group["presetName"]).or(preset(&group["name"]));
        let (set, name) = match free.filter(|name| !presets.contains_key(*name)) {
            Some(name) => (&mut presets, name),
            None => (&mut customs, group["name"].text().unwrap_or_default()),
        };
        set.entry(name).or_insert(binds.expression(group)?);
    }
    Ok(json!({ "preset": presets, "custom": customs }))
}

/// 0.x binds to a mesh where 1.0 binds to a node, and names materials where 1.0 counts them.
struct Binds<'a> {
    nodes_by_mesh: HashMap<usize, Vec<usize>>,
    materials: HashMap<&'a str, usize>,
    reservations: Vec<Reservation>,
}

impl<'a> Binds<'a> {
    fn new(document: &'a Value) -> Self {
        let mut nodes_by_mesh: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, node) in document["nodes"].items().iter().enumerate() {
            if let Some(mesh) = node["mesh"].whole() {
                nodes_by_mesh.entry(mesh).or_default().push(index);
            }
        }
        let lists = [&document["extensions"]["VRM"]["materialProperties"], &document["materials"]];
        let named = lists.into_iter().flat_map(|list| list.items().iter().enumerate().rev());
        let materials = named.filter_map(|(at, material)| Some((material["name"].text()?, at)));
        Self { nodes_by_mesh, materials: materials.collect(), reservations: Vec::new() }
    }

    fn expression(&mut self, group: &Value) -> Result<Value> {
        let (mut morphs, mut colors, mut placements) = (Vec::new(), Vec::new(), Vec::new());
        for bind in group["binds"].items() {
            let nodes = bind["mesh"].whole().and_then(|mesh| self.nodes_by_mesh.get(&mesh));
            let Some(nodes) = nodes else { continue };
            self.reservations.push(Reservation::new(nodes.len() * BYTES_PER_BIND)?);
            let (index, weight) = (bind["index"].whole(), bind["weight"].number_or(100.0) / 100.0);
            let for_node = |node| json!({ "node": node, "index": index, "weight": weight });
            morphs.extend(nodes.iter().map(for_node));
        }
        for bind in group["materialValues"].items() {
            let material = bind["materialName"].text().and_then(|name| self.materials.get(name));
            let Some(value @ [x, y, z, w]) = bind["targetValue"].numbers() else { continue };
            let color = |kind: &str, value| json!({ "type": kind, "targetValue": value });
            let (list, mut change) = match bind["propertyName"].text() {
                Some("_Color") => (&mut colors, color("color", linear(value))),
                Some("_ShadeColor") => (&mut colors, color("shadeColor", linear(value))),
                Some("_RimColor") => (&mut colors, color("rimColor", linear(value))),
                Some("_OutlineColor") => (&mut colors, color("outlineColor", linear(value))),
                Some("_EmissionColor") => (&mut colors, color("emissionColor", value)),
                Some("_MainTex_ST") => (&mut placements, placement([x, y], [z, w])),
                Some("_MainTex_ST_S") => (&mut placements, placement([x, 1.0], [z, 0.0])),
                Some("_MainTex_ST_T") => (&mut placements, placement([1.0, y], [0.0, w])),
                _ => continue,
            };
            change["material"] = json!(material);
            list.push(change);
        }
        Ok(json!({
            "isBinary": group["isBinary"].is_true(),
            "morphTargetBinds": morphs,
            "materialColorBinds": colors,
            "textureTransformBinds": placements,
        }))
    }
}
