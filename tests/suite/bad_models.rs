//! Model files that are damaged, incomplete or absurd.

use glam::Mat4;
use inkpop::asset::{Channel, Library, Map, Model};
use inkpop::color::Color;
use serde_json::{Value, json};

use crate::gltf_builder::{Asset, PRIMITIVE, scene};
use crate::harness::Folder;
use crate::model_extensions::{draco_square, instanced, ktx2, meshopt_square, textured};
use crate::vrm_files::{avatar, old_avatar};

fn moving() -> Asset {
    Asset::new()
        .skinned(&[(0, Mat4::IDENTITY); 2], &[&[(1, 1.0)][..]; 4])
        .morphed("wide", &[(3, [1.0; 3])])
        .clip("go")
        .track((0, "scale"), "LINEAR", &[0.0, 1.0], &[[1.0; 3]; 2])
        .track((0, "weights"), "CUBICSPLINE", &[0.0], &[[1.0]; 3])
}

#[test]
fn a_damaged_model_names_the_file_the_record_the_cause_and_the_remedy() {
    let with = |path: &str, value: Value| moving().with(path, value).glb();
    let mut not_finite = Asset::new();
    not_finite.bytes[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    let keyed = |value| Asset::new().clip("").track((0, "scale"), "STEP", &[0.0], &[[value; 3]]);
    let packing = "bufferViews/0/extensions/EXT_meshopt_compression";
    let stream = format!("{PRIMITIVE}/extensions/KHR_draco_mesh_compression/bufferView");
    for (file, cause) in [
        (Asset::new().glb()[..300].to_vec(), "it is cut short"),
        (b"version https://git-lfs".to_vec(), "it is not a valid glTF file"),
        (with("asset/version", json!("1.0")), "it is glTF \"1.0\""),
        (not_finite.glb(), "mesh 0, primitive 0: the position of vertex 0 is not a finite number"),
        (keyed(f32::NAN).glb(), "animation 0: channel 0: accessor 4: element 0 is not a finite"),
        (with("accessors/0/count", json!(4_000_000_000u64)), "accessor 0: it counts 4000000000"),
        (
            with("accessors/6/count", json!(4_000_000_000u64)),
            "morph target 0: accessor 6: it counts",
        ),
        (with("accessors/6/count", json!(3)), "sparse index 3 is past its end"),
        (with("accessors/1/count", json!(3)), "it has 4 positions but 3 of TEXCOORD_0"),
        (with("accessors/2/bufferView", json!(0)), "it has 4 vertices, but uses index 191"),
        (with("accessors/8/count", json!(1)), "its keys need 2 values, but it has 1"),
        (with("bufferViews/0/byteLength", json!(9999)), "buffer view 0: it runs past the end"),
        (with("meshes/0/primitives/0/attributes/POSITION", json!(99)), "mesh 0 uses accessor 99"),
        (with("nodes/0/mesh", json!(5)), "nodes[0].mesh: index out of bounds"),
        (with("nodes/0/children", json!([0])), "node 0 hangs from a cycle"),
        (with("nodes/0/scale", json!([1e60, 1, 1])), "node 0 has a transform that is not finite"),
        (moving().attribute("JOINTS_0", &[[4e9; 4]; 4]).glb(), "a vertex uses joint 4000000000"),
        (with("skins/0/joints", json!([0])), "mesh 0 uses joint 1, but skin 0 has 1"),
        (with("animations/0/channels/0/target/node", json!(7)), "channel 0: it moves node 7"),
        (with("images/0/bufferView", json!(0)), "image 0: it is not a whole PNG"),
        (
            textured("KHR_texture_basisu", &ktx2([0; 4])[..90]).glb(),
            "image 0: it is not a whole KTX2",
        ),
        (draco_square().with(&stream, 0).glb(), "primitive 0: its Draco data is damaged"),
        (
            meshopt_square().with(&format!("{packing}/count"), 1 << 30).glb(),
            "buffer view 0: it counts",
        ),
        (with("buffers/0/uri", json!("gone.bin")), "buffer 0: 'gone.bin': no such file"),
        (with("buffers/0/uri", json!("https://models.invalid/a.bin")), "is on a network"),
        (
            with("extensionsRequired", json!(["EXT_unheard_of"])),
            "requires the extension EXT_unheard_of",
        ),
    ] {
        let folder = Folder::new();
        folder.write("bad.glb", file);
        folder.scene("ink.model { 'bad.glb' }");
        let outcome = folder.run("check scene.lua");
        let outcome = outcome.expect(1, &["scene.lua:2: cannot open model 'bad.glb': ", cause]);
        let remedies = ["export it", "beside the model"];
        assert!(
            remedies.iter().any(|remedy| outcome.stderr.contains(remedy)),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn a_small_file_cannot_ask_for_endless_decoding() {
    let zeros = json!({ "type": "VEC3", "componentType": 5126, "count": 1 << 20 });
    let primitive = json!({ "attributes": { "POSITION": 0 }, "targets": vec![json!({ "POSITION": 0 }); 20_000] });
    let refusal = Asset::new().with("accessors/0", zeros).with(PRIMITIVE, primitive).try_load();
    assert!(refusal.err().unwrap().message.contains("far more data than it holds"));
}

#[test]
fn a_missing_texture_warns_once_and_shows_checks() {
    let folder = Folder::new();
    let asset = Asset::new()
        .with("images/0", json!({ "uri": "gone.png" }))
        .with("materials/0/normalTexture/index", 0)
        .with("materials/0/emissiveTexture/index", 0)
        .with("materials/0/emissiveFactor", json!([1, 1, 1]));
    folder.write("card.glb", asset.glb());
    folder.scene(&scene("card.glb", "ink.model { 'card.glb' }"));
    assert_eq!(
        folder
            .run("check scene.lua")
            .expect(0, &[])
            .stderr
            .lines()
            .filter(|line| line.contains("warning"))
            .collect::<Vec<_>>(),
        ["warning: model 'card.glb': image 0: 'gone.png': no such file; put it beside the model"]
    );
    for uri in ["gone.png", "https://models.invalid/a.png"] {
        let model = asset.clone().with("images/0/uri", uri).load();
        let material = &model.materials[0];
        let checks = &material.map(Map::Base).unwrap().image.row(0)[..2];
        assert_eq!(checks, [[255, 0, 255, 255], [128, 128, 128, 255]]);
        assert!(material.map(Map::Normal).is_none() && material.emission == Color::BLACK);
    }
}

#[test]
fn a_texture_is_found_under_the_names_that_exporters_leave() {
    for (uri, file) in [
        ("C:\\Users\\ada\\skin.png", "skin.png"),
        ("file:///home/ada/skin.png", "skin.png"),
        ("Maps/SKIN.png", "maps/skin.png"),
        ("100%25.png", "100%25.png"),
        ("%E8%82%8C%20❤.png", "肌 ❤.png"),
    ] {
        let folder = Folder::new();
        folder.write(file, "");
        folder.image(file, 1, &[[1, 2, 3, 255]]);
        let path =
            folder.write("card.glb", Asset::new().with("images/0", json!({ "uri": uri })).glb());
        let model = Library::default().model(&path, "card.glb", &Default::default()).unwrap();
        assert_eq!(
            model.materials[0].map(Map::Base).unwrap().image.texels,
            [1, 2, 3, 255],
            "{uri}"
        );
    }
}

/// Checks the invariants that `Model` guarantees to the rest of the engine.
fn assert_sound(model: &Model) {
    let (nodes, morphs) = (model.nodes.len(), model.morphs.len());
    for (index, node) in model.nodes.iter().enumerate() {
        assert!(node.parent.is_none_or(|parent| parent < index) && node.rest.matrix().is_finite());
        let joints = node.skin.map_or(usize::MAX, |skin| model.skins[skin].joints.len());
        for primitive in node.primitives.iter() {
            let geometry = &primitive.mesh.geometry;
            let vertices = geometry.positions.len() as u32;
            assert!(primitive.material < model.materials.len());
            assert!(node.first_morph + geometry.morphs.len() <= morphs);
            assert!(geometry.triangles.as_flattened().iter().all(|&index| index < vertices));
            assert!(geometry.morphs.iter().flatten().all(|offset| offset.vertex < vertices));
            assert!(primitive.mesh.joints.iter().all(|joint| joint.0 < joints));
            assert!(geometry.influences.iter().all(|one| (0.0..=1.0).contains(&one.weight)));
            let numbers: &[f32] = bytemuck::cast_slice(&geometry.vertices);
            assert!(numbers.iter().all(|number| number.is_finite()));
        }
    }
    for track in model.clips.iter().flat_map(|clip| &clip.tracks) {
        assert!(track.times.is_sorted() && track.sample(0.5).is_finite());
        assert!(!matches!(track.channel, Channel::Morph(morph) if morph >= morphs));
    }
    let rig = &model.rig;
    let mut named = Vec::from_iter(rig.humanoid.values().copied());
    named.extend(model.skins.iter().flat_map(|skin| &skin.joints));
    named.extend(&model.scenes[model.default_scene].roots);
    named.extend(rig.constraints.iter().flat_map(|one| [one.node, one.source]));
    named.extend(rig.colliders.iter().map(|collider| collider.node));
    for spring in &rig.springs {
        named.extend(spring.center.into_iter().chain([spring.node]));
        assert!(spring.tail.try_normalize().is_some() && spring.gravity.is_finite());
        assert!(spring.colliders.iter().all(|&collider| collider < rig.colliders.len()));
    }
    assert!(named.iter().all(|&node| node < nodes));
    for expression in &rig.expressions {
        assert!(expression.morphs.iter().all(|bind| bind.0 < morphs));
        assert!(expression.materials.iter().all(|bind| bind.0 < model.materials.len()));
    }
}

fn samples() -> [Asset; 7] {
    let interleaved = moving().with("bufferViews/0/byteStride", 12);
    let basis = textured("KHR_texture_basisu", &ktx2([9; 4]));
    [interleaved, basis, avatar(), old_avatar(), draco_square(), meshopt_square(), instanced()]
}

/// Counts the files that are refused, and checks the invariants of the rest.
fn refusals(files: impl Iterator<Item = Vec<u8>>) -> usize {
    let folder = Folder::new();
    let is_refused = |file: &Vec<u8>| {
        let path = folder.write("odd.glb", file);
        let loaded = Library::default().model(&path, "odd.glb", &Default::default());
        loaded.inspect(|model| assert_sound(model)).is_err()
    };
    files.filter(is_refused).count()
}

#[test]
fn no_odd_value_anywhere_in_a_model_causes_a_panic_or_an_unsound_model() {
    fn paths(json: &Value, path: &str) -> Vec<String> {
        let children: Vec<(String, &Value)> = match json {
            Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
            Value::Object(fields) => fields.iter().map(|(key, item)| (key.clone(), item)).collect(),
            _ => Vec::new(),
        };
        let below = |(key, child)| {
            let own = format!("{path}{key}");
            paths(child, &format!("{own}/")).into_iter().chain([own])
        };
        children.into_iter().flat_map(below).collect()
    }
    let odd = json!([0, 1, 3, 252, 5120, -1, u32::MAX, u64::MAX, 1e300, null, "x", [], {}]);
    for asset in samples() {
        let (asset, odd) = (&asset, odd.as_array().unwrap());
        let files = paths(&asset.json, "").into_iter().flat_map(|path| {
            odd.iter().map(move |value| asset.clone().with(&path, value.clone()).glb())
        });
        assert!(refusals(files) > 200);
    }
}

#[test]
fn no_odd_byte_or_early_end_causes_a_panic_or_an_unsound_model() {
    for asset in samples() {
        let spoiled = (0..asset.bytes.len()).flat_map(|at| [0, 0x7f, 0xff].map(|byte| (at, byte)));
        let files = spoiled.map(|(at, byte)| {
            let mut asset = asset.clone();
            asset.bytes[at] = byte;
            asset.glb()
        });
        assert!(refusals(files) > 20);
        let whole = asset.glb();
        let ends = (0..whole.len()).step_by(7);
        assert_eq!(refusals(ends.clone().map(|end| whole[..end].to_vec())), ends.len());
    }
}
