//! A glTF file's JSON: found, mended where exporters are known to slip, and checked.

use std::borrow::Cow;

use gltf::json;
use gltf::json::validation::{self, Validate};
use serde_json::Value;

use super::fields::Fields;
use crate::budget::Reservation;
use crate::diagnostic::{Error, Result, ensure, fault};

const EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "VRM",
    "VRMC_materials_mtoon",
    "VRMC_node_constraint",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_vrm",
    "VRMC_vrm_animation",
];

/// The `KHR_materials_` extensions that only refine a look, which toon shading does without.
const REFINEMENTS: &[&str] = &[
    "anisotropy",
    "clearcoat",
    "diffuse_transmission",
    "dispersion",
    "iridescence",
    "sheen",
    "specular",
];

/// Old exporters write -1 in these for none.
const REFERENCES: [&str; 12] = [
    "bufferView",
    "camera",
    "indices",
    "inverseBindMatrices",
    "material",
    "mesh",
    "node",
    "sampler",
    "scene",
    "skeleton",
    "skin",
    "source",
];

/// The JSON and the binary chunk of a GLB file. Any other file is all JSON.
pub fn split(file: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !file.starts_with(b"glTF") {
        return Ok((file, None));
    }
    let length =
        file.get(8..12).map_or(0, |field| u32::from_le(bytemuck::pod_read_unaligned(field)));
    ensure!(
        (12..=file.len()).contains(&(length as usize)),
        "it is cut short or damaged: its header counts {length} bytes and it has {}; copy or export it again",
        file.len()
    );
    match gltf::Glb::from_slice(&file[..length as usize]) {
        Ok(gltf::Glb { json: Cow::Borrowed(json), bin: Some(Cow::Borrowed(bin)), .. }) => {
            Ok((json, Some(bin)))
        }
        Ok(gltf::Glb { json: Cow::Borrowed(json), .. }) => Ok((json, None)),
        Ok(_) => unreachable!("a GLB read from a slice borrows from it"),
        Err(error) => {
            Err(fault!("it is a damaged GLB file ({error}); export it again as glTF 2.0"))
        }
    }
}

/// The JSON as it is, for extensions and extras, and its core records with their indices checked.
pub fn parse(bytes: &[u8]) -> Result<(Value, json::Root)> {
    let values = bytes.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    let _fits = Reservation::new(values.saturating_mul(size_of::<json::Node>()))?;
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let mut document: Value = serde_json::from_str(&text)
        .or_else(|error| serde_json::from_str(&mend_text(&text)).map_err(|_| error))
        .map_err(invalid)?;
    check_support(&document)?;
    tidy(&mut document);
    fill_gaps(&mut document);
    let root = serde_path_to_error::deserialize(&document).map_err(invalid)?;
    check_indices(&root)?;
    Ok((document, root))
}

fn invalid(error: impl ToString) -> Error {
    let cause: String = error.to_string().chars().take(200).collect();
    let cause = cause.replace(char::is_control, " ");
    fault!("it is not a valid glTF file ({cause}); export it again as glTF 2.0")
}

/// Turns NaN and infinities into null, and makes legal the names that were in another encoding.
fn mend_text(text: &str) -> String {
    const NOT_NUMBERS: [&str; 7] = ["NaN", "-nan", "nan", "-Infinity", "Infinity", "-inf", "inf"];
    let (mut mended, mut rest, mut quoted) = (String::with_capacity(text.len()), text, false);
    while let Some(letter) = rest.chars().next() {
        let mut taken = letter.len_utf8();
        let is_escape = |next: char| "\"\\/bfnrtu".contains(next);
        if let Some(word) = NOT_NUMBERS.iter().find(|word| !quoted && rest.starts_with(**word)) {
            mended.push_str("null");
            taken = word.len();
        } else if letter == '\\' && rest[1..].starts_with(is_escape) {
            mended.push_str(&rest[..2]);
            taken = 2;
        } else {
            quoted ^= letter == '"';
            mended.push(match letter {
                '\\' => '/',
                ..' ' => ' ',
                _ => letter,
            });
        }
        rest = &rest[taken..];
    }
    mended
}

fn check_support(document: &Value) -> Result<()> {
    let asset = &document["asset"];
    let version = asset["version"].text().ok_or_else(|| invalid("it has no asset.version"))?;
    ensure!(version.starts_with("2."), "it is glTF {version:?}; export it as glTF 2.0");
    let min = asset["minVersion"].text().unwrap_or("2.0");
    ensure!(min == "2.0", "its minVersion is glTF {min:?}; export it as glTF 2.0");
    for extension in document["extensionsRequired"].items().iter().filter_map(Value::text) {
        let refinement = extension.strip_prefix("KHR_materials_");
        ensure!(
            EXTENSIONS.contains(&extension)
                || refinement.is_some_and(|name| REFINEMENTS.contains(&name)),
            "it requires the extension {}, which inkpop does not read; export it without",
            extension.escape_debug()
        );
    }
    Ok(())
}

/// Removes the fields that stand for nothing, and lets 1.0 serve as an index.
/// The parser has limited the depth.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|real| *real == f64::from(*real as i32));
            if let Some(whole) = whole {
                *value = (whole as i32).into();
            }
        }
        Value::Object(fields) => fields.retain(|key, field| {
            tidy(field);
            let is_attribute = key.starts_with(char::is_uppercase);
            let is_blank = field.is_null()
                || (*field == -1 && (is_attribute || REFERENCES.contains(&key.as_str())))
                || (key.ends_with("Texture") && field["index"] == -1)
                || (key == "extras" && !field.is_object());
            !is_blank
        }),
        _ => {}
    }
}

/// The `gltf` crate insists on some fields that a file may leave out.
fn fill_gaps(document: &mut Value) {
    fn records<'a>(
        document: &'a mut Value,
        list: &str,
    ) -> impl Iterator<Item = &'a mut serde_json::Map<String, Value>> + use<'a> {
        let records = document.get_mut(list).and_then(Value::as_array_mut);
        records.into_iter().flatten().filter_map(Value::as_object_mut)
    }
    let lists = [
        ("scenes", "nodes"),
        ("meshes", "primitives"),
        ("skins", "joints"),
        ("animations", "channels"),
        ("animations", "samplers"),
    ];
    for (list, field) in lists {
        for record in records(document, list) {
            record.entry(field).or_insert(Value::Array(Vec::new()));
        }
    }
    for animation in records(document, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels
                .iter_mut()
                .filter_map(|channel| channel.get_mut("target"))
                .for_each(follow_pointer);
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
}

/// Spells out a `KHR_animation_pointer` target that names a node's property. Any other pointer gets the
/// node that the `gltf` crate insists on, and its text beside that.
fn follow_pointer(target: &mut Value) {
    let pointer = target["extensions"]["KHR_animation_pointer"]["pointer"].text();
    let parts = pointer.and_then(|pointer| pointer.strip_prefix("/nodes/")?.split_once('/'));
    if let Some((Ok(node), path)) = parts.map(|(node, path)| (node.parse::<u32>(), path)) {
        *target = serde_json::json!({ "node": node, "path": path });
    } else if let Some(pointer) = pointer {
        *target = serde_json::json!({ "node": 0, "path": "pointer", "pointer": pointer });
    }
}

/// The readers judge all else, and forgive more than the crate does.
fn check_indices(root: &json::Root) -> Result<()> {
    // The crate's own validation follows these indices before it checks them.
    for (index, mesh) in root.meshes.iter().enumerate() {
        for accessor in mesh.primitives.iter().flat_map(|primitive| primitive.attributes.values()) {
            ensure!(
                root.get(*accessor).is_some(),
                "mesh {index} uses accessor {accessor}, which does not exist; export it again"
            );
        }
    }
    let mut first = None;
    root.validate(root, json::Path::new, &mut |path, error| {
        if error == validation::Error::IndexOutOfBounds {
            first.get_or_insert_with(|| fault!("{}: index out of bounds; export it again", path()));
        }
    });
    first.map_or(Ok(()), Err)
}
