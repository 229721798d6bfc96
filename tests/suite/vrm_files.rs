//! What VRM and VRMA files are read into.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use inkpop::asset::model::rig::{
    Collider, ConstraintKind, GazeRange, MaterialChange, Override, SpringColliderShape,
};
use inkpop::asset::{
    AlphaMode, Channel, FileOrder, HullUnit, Map, Material, Model, Shading, rest_pose,
};
use inkpop::color::Color;
use inkpop::curve::{Interpolation, Slot};
use serde_json::{Value, json};

use crate::gltf_builder::Asset;

/// The square, and a chain of four bones that are each a metre further down. The file lists the
/// chain from its end, so that no index is the model's.
fn chain() -> Asset {
    let down = [0, -1, 0];
    let nodes = json!([
        { "name": "card", "mesh": 0 },
        { "name": "tip", "translation": down },
        { "name": "hair", "translation": down, "children": [1], "scale": [2, 2, 2] },
        { "name": "head", "translation": down, "children": [2] },
        { "name": "hips", "translation": [0, -1, 1], "children": [3] },
    ]);
    let asset = Asset::new().with("nodes", nodes).with("scenes/0/nodes", json!([0, 4]));
    asset.morphed("wide", &[(0, [1.0; 3])]).morphed("open", &[(1, [1.0; 3])])
}

pub fn avatar() -> Asset {
    let happy = json!({
        "isBinary": true,
        "overrideBlink": "blend",
        "overrideMouth": "block",
        "morphTargetBinds": [{ "node": 0, "index": 1, "weight": 0.5 }],
        "materialColorBinds": [{ "material": 0, "type": "rimColor", "targetValue": [1, 0, 0, 1] }],
        "textureTransformBinds": [{ "material": 0, "offset": [0.5, 0] }],
    });
    let vrm = json!({
        "meta": { "name": "Ada", "authors": ["A", "B"], "allowRedistribution": false },
        "humanoid": { "humanBones": { "hips": { "node": 4 }, "head": { "node": 3 } } },
        "expressions": { "preset": { "happy": happy }, "custom": { "smug": {}, "happy": {} } },
        "lookAt": {
            "type": "expression",
            "offsetFromHeadBone": [0, 0.5, 0],
            "rangeMapVerticalUp": { "inputMaxValue": 30, "outputScale": 0.5 },
        },
    });
    let capsule = json!({ "capsule": { "offset": [1, 0, 0], "tail": [0, 0, 1], "radius": 0.25 } });
    let hair = json!({ "node": 2, "stiffness": 3, "gravityPower": 2, "hitRadius": 0.5 });
    let springs = json!({
        "colliders": [{ "node": 3, "shape": { "sphere": {} } }, { "node": 4, "shape": capsule }],
        "colliderGroups": [{ "colliders": [1] }],
        "springs": [{ "joints": [{ "node": 4 }, hair, { "node": 1 }], "colliderGroups": [0], "center": 0 }],
    });
    let constrained = |constraint| json!({ "VRMC_node_constraint": { "constraint": constraint } });
    chain()
        .with("extensions", json!({ "VRMC_vrm": vrm, "VRMC_springBone": springs }))
        .with(
            "nodes/0/extensions",
            constrained(json!({ "aim": { "source": 1, "aimAxis": "NegativeY" } })),
        )
        .with(
            "nodes/1/extensions",
            constrained(json!({ "roll": { "source": 3, "rollAxis": "Z", "weight": 0.5 } })),
        )
}

pub fn old_avatar() -> Asset {
    let tint =
        json!({ "materialName": "skin", "propertyName": "_Color", "targetValue": [1, 0, 0, 0.5] });
    let shapes = json!([
        { "name": "Joy", "presetName": "unknown" },
        { "name": "Glad", "presetName": "joy", "binds": [{ "mesh": 0, "index": 1, "weight": 50 }], "materialValues": [tint] },
        { "name": "Surprised", "presetName": "unknown" },
    ]);
    let swing = json!({
        "bones": [2], "stiffiness": 3, "center": -1, "colliderGroups": [0],
        "gravityPower": 2, "gravityDir": { "x": 1, "y": 0, "z": 0.5 },
    });
    let sphere = json!({ "offset": { "x": 1, "y": 2, "z": 3 }, "radius": 0.25 });
    let vrm = json!({
        "meta": { "title": "Ada", "licenseName": "CC0", "texture": -1 },
        "humanoid": { "humanBones": [
            { "bone": "hips", "node": 4 },
            { "bone": "leftThumbProximal", "node": 3 },
            { "bone": "leftThumbIntermediate", "node": 2 },
            { "bone": "jaw", "node": -1 },
        ] },
        "firstPerson": { "firstPersonBoneOffset": { "x": 0, "y": 0, "z": 1 }, "lookAtVerticalUp": { "xRange": 30, "yRange": 5 } },
        "blendShapeMaster": { "blendShapeGroups": shapes },
        "secondaryAnimation": { "boneGroups": [swing], "colliderGroups": [{ "node": 3, "colliders": [sphere] }] },
        "materialProperties": [{ "name": "skin", "shader": "VRM/MToon", "textureProperties": { "_MainTex": 0 } }],
    });
    chain().with("extensions/VRM", vrm)
}

fn node(model: &Model, name: &str) -> usize {
    model.nodes.iter().position(|node| node.name == name).unwrap()
}

fn mtoon(fields: Value, alpha_mode: &str) -> Material {
    let extensions = json!({ "VRMC_materials_mtoon": fields, "KHR_materials_unlit": {} });
    let asset = avatar().with("materials/0/extensions", extensions);
    asset.with("materials/0/alphaMode", alpha_mode).load().materials[0].clone()
}

/// How lit a surface is at a cosine to the light.
fn lit(material: &Material, cosine: f32) -> f32 {
    let Slot::Own(cel) = &material.file_curves.as_ref().unwrap().cel else { panic!("no curve") };
    cel.sample((0.5 + 0.5 * cosine + material.shift).clamp(0.0, 1.0), Interpolation::Step).x
}

fn ends_and_radius(collider: &Collider) -> ([Vec3; 2], f32) {
    let SpringColliderShape::Capsule { ends, radius, .. } = collider.shape else {
        panic!("a plane")
    };
    (ends, radius)
}

#[test]
fn mtoon_s_shift_and_toony_give_its_own_ramp() {
    for (shift, toony) in [(0.0, 0.9), (-0.3, 0.5), (0.4, 0.0), (0.25, 1.0)] {
        let fields = json!({ "shadingShiftFactor": shift, "shadingToonyFactor": toony });
        let material = mtoon(fields, "OPAQUE");
        for cosine in (-10..=10).map(|tenths| tenths as f32 / 10.0) {
            let expected = ((cosine + shift + 1.0 - toony) / (2.0 - 2.0 * toony)).clamp(0.0, 1.0);
            assert!((lit(&material, cosine) - expected).abs() < 1e-5, "{shift} {toony} {cosine}");
        }
    }
}

#[test]
fn mtoon_s_other_fields_carry_over() {
    let plain = mtoon(json!({}), "OPAQUE");
    assert_eq!((plain.shading, plain.shade), (Shading::Toon, Some(Color::BLACK)));
    assert_eq!(plain.map(Map::Shade).unwrap().image.texels, [255; 4]);
    assert!(!plain.vertex_colors && plain.hull == 0.0 && plain.map(Map::Matcap).is_none());

    let full = mtoon(
        json!({
            "shadeMultiplyTexture": { "index": 0 },
            "shadingShiftTexture": { "index": 0, "scale": 0.5 },
            "matcapTexture": { "index": 0 },
            "parametricRimColorFactor": [0, 1, 0],
            "outlineWidthMode": "screenCoordinates",
            "outlineWidthFactor": 0.005,
            "uvAnimationScrollYSpeedFactor": 2,
            "uvAnimationRotationSpeedFactor": std::f32::consts::PI,
        }),
        "OPAQUE",
    );
    for map in [Map::Shade, Map::Shift, Map::Matcap] {
        assert!(Arc::ptr_eq(&full.map(map).unwrap().image, &full.map(Map::Base).unwrap().image));
    }
    assert_eq!((full.shift_strength, full.rim.to_bytes()), (0.25, [0, 255, 0, 255]));
    assert_eq!((full.uv_scroll, full.uv_spin), (Vec2::Y * 2.0, 180.0));
    assert!(full.hull_unit == HullUnit::Pixels && (full.hull - 5.4).abs() < 1e-5);

    let queues = [(true, 9, 19), (false, -9, 20)];
    let materials = queues.map(|(writes, offset, _)| {
        let fields = json!({ "transparentWithZWrite": writes, "renderQueueOffsetNumber": offset });
        json!({ "alphaMode": "BLEND", "extensions": { "VRMC_materials_mtoon": fields } })
    });
    let model = avatar().with("materials", materials.to_vec()).load();
    for (blended, (writes, _, rank)) in model.materials.iter().zip(queues) {
        assert_eq!(blended.file_order, Some(FileOrder { rank, writes_depth: writes }));
        assert_eq!(blended.depth_write, writes);
    }
}

#[test]
fn old_materials_are_converted() {
    let blended = |queue: i32, writes: i32| {
        json!({
            "shader": "VRM/MToon", "renderQueue": queue,
            "keywordMap": { "_ALPHABLEND_ON": true }, "floatProperties": { "_ZWrite": writes },
        })
    };
    let skin = json!({
        "shader": "VRM/MToon",
        "floatProperties": { "_OutlineWidthMode": 1, "_OutlineWidth": 0.5, "_CullMode": 0, "_UvAnimScrollY": 1 },
        "vectorProperties": { "_Color": [0.2, 0.4, 0.6, 1], "_MainTex": [0.25, 0.25, 2, 0.5], "_EmissionColor": [4, 0, 0, 1] },
        "textureProperties": { "_MainTex": 0 },
    });
    let (cutout, own) =
        (json!({ "shader": "VRM/UnlitCutout" }), json!({ "shader": "VRM_USE_GLTFSHADER" }));
    let all = json!([skin, blended(3500, 0), blended(3000, 0), blended(2501, 1), cutout, own]);
    let model = old_avatar()
        .with("materials", vec![json!({ "extensions": { "KHR_materials_unlit": {} } }); 6])
        .with("extensions/VRM/materialProperties", all)
        .load();
    let [skin, late, early, solid, cutout, own, _] = &model.materials[..] else { panic!() };
    assert_eq!((skin.color.to_bytes(), skin.emission_strength), ([51, 102, 153, 255], 4.0));
    // 0.x's defaults light a surface from a cosine of 0 to one of 0.1.
    for (cosine, expected) in [(0.0, 0.0), (0.05, 0.5), (0.1, 1.0)] {
        assert!((lit(skin, cosine) - expected).abs() < 1e-4);
    }
    assert_eq!((skin.hull, skin.hull_unit, skin.hull_lighting), (0.005, HullUnit::Metres, 0.0));
    assert!(skin.double_sided && skin.uv_scroll == Vec2::NEG_Y);
    let shade = skin.map(Map::Shade).unwrap();
    assert_eq!(shade.transform.transform_point2(Vec2::ONE), Vec2::new(2.25, 0.75));
    assert_eq!(
        [late, early, solid].map(|material| material.file_order.unwrap().rank),
        [29, 28, 10]
    );
    assert_eq!((cutout.alpha_mode, cutout.shade), (AlphaMode::Mask, Some(cutout.color)));
    assert_eq!(own.shading, Shading::Unlit);
}

#[test]
fn an_avatar_has_its_bones_expressions_gaze_and_licence() {
    let model = avatar().load();
    assert_eq!((&*model.format, model.rig.humanoid["head"]), ("VRM 1.0", node(&model, "head")));
    let [happy, smug] = &model.rig.expressions[..] else { panic!("not two expressions") };
    assert_eq!((&*happy.name, &*smug.name, happy.is_binary), ("happy", "smug", true));
    assert_eq!(happy.morphs, [(1, 0.5)]);
    let moved = MaterialChange::Placement { scale: Vec2::ONE, offset: Vec2::X * 0.5 };
    assert_eq!(happy.materials, [(0, MaterialChange::Rim(Vec3::X)), (0, moved)]);
    assert_eq!(
        [happy.overrides_mouth, happy.overrides_blink, happy.overrides_look],
        [Override::Block, Override::Blend, Override::None]
    );
    let gaze = model.rig.look_at.as_ref().unwrap();
    assert_eq!((gaze.turns_bones, gaze.offset), (false, Vec3::Y * 0.5));
    assert_eq!(gaze.up, GazeRange { input: 30.0, output: 0.5 });
    let licence: Vec<_> = model.licence.iter().map(|(label, text)| (&**label, &**text)).collect();
    assert_eq!(licence, [("title", "Ada"), ("author", "A, B"), ("redistribution", "no")]);
}

#[test]
fn a_constraint_follows_the_one_that_drives_its_source_and_a_cycle_is_cut() {
    let model = avatar().load();
    let [roll, aim] = &model.rig.constraints[..] else { panic!("not two constraints") };
    assert_eq!((roll.kind, roll.weight), (ConstraintKind::Roll(Vec3::Z), 0.5));
    assert_eq!((aim.kind, aim.source), (ConstraintKind::Aim(Vec3::NEG_Y), roll.node));
    let looped = avatar().with("nodes/1/extensions/VRMC_node_constraint/constraint/roll/source", 0);
    assert_eq!(looped.load().rig.constraints.len(), 1);
}

#[test]
fn a_spring_reaches_to_the_next_joint_in_its_own_space() {
    let model = avatar().load();
    let [hips, hair] = &model.rig.springs[..] else { panic!("not two springs") };
    assert_eq!((hips.node, hips.tail), (node(&model, "hips"), Vec3::Y * -2.0));
    assert_eq!((hair.tail, hair.gravity), (Vec3::NEG_Y, Vec3::Y * -2.0));
    assert_eq!((hair.stiffness, hair.drag, hair.radius, hair.center), (3.0, 0.5, 0.5, Some(0)));
    let [capsule] = hair.colliders[..] else { panic!("not one collider") };
    let capsule = &model.rig.colliders[capsule];
    assert_eq!(
        (capsule.node, ends_and_radius(capsule).0, ends_and_radius(capsule).1),
        (hips.node, [Vec3::X, Vec3::Z], 0.25)
    );
}

#[test]
fn an_old_avatar_is_turned_and_renamed() {
    let model = old_avatar().load();
    assert_eq!((&*model.format, &model.scenes[0].roots[..]), ("VRM 0.x", &[0][..]));
    let hips = rest_pose(&model.nodes)[model.rig.humanoid["hips"]];
    assert_eq!(Vec3::from(hips.translation), Vec3::new(0.0, -1.0, -1.0));
    let bones: Vec<&String> = model.rig.humanoid.keys().collect();
    assert_eq!(bones, ["hips", "leftThumbMetacarpal", "leftThumbProximal"]);
    let names: Vec<&String> = model.rig.expressions.iter().map(|one| &one.name).collect();
    assert_eq!(names, ["happy", "surprised", "Joy"]);
    let happy = &model.rig.expressions[0];
    assert_eq!(happy.morphs, [(1, 0.5)]);
    assert_eq!(happy.materials, [(0, MaterialChange::Color(Vec4::new(1.0, 0.0, 0.0, 0.5)))]);
    let gaze = model.rig.look_at.as_ref().unwrap();
    assert_eq!((gaze.turns_bones, gaze.offset, gaze.up.output), (true, Vec3::NEG_Z, 5.0));
}

#[test]
fn an_old_chain_swings_to_its_leaves_with_unity_s_axes_undone() {
    let model = old_avatar().load();
    let [hair, tip] = &model.rig.springs[..] else { panic!("not two springs") };
    assert_eq!((hair.node, hair.tail, hair.center), (node(&model, "hair"), Vec3::NEG_Y, None));
    assert!(tip.tail.abs_diff_eq(Vec3::Y * -0.035, 1e-6));
    assert_eq!((tip.stiffness, tip.gravity), (3.0, Vec3::new(-2.0, 0.0, 1.0)));
    assert_eq!(
        ends_and_radius(&model.rig.colliders[tip.colliders[0]]).0,
        [Vec3::new(1.0, 2.0, -3.0); 2]
    );
}

#[test]
fn an_animation_moves_bones_expressions_and_the_gaze() {
    let animation = json!({
        "humanoid": { "humanBones": { "hips": { "node": 4 }, "head": { "node": 3 } } },
        "expressions": { "preset": { "blink": { "node": 2 } } },
        "lookAt": { "node": 1 },
    });
    let mut asset = chain().with("extensions/VRMC_vrm_animation", animation).clip("nod");
    for node in [4, 3, 2] {
        asset = asset.track((node, "translation"), "LINEAR", &[1.0], &[[0.75, 0.0, 0.0]]);
    }
    for node in [3, 1] {
        asset = asset.track((node, "rotation"), "LINEAR", &[1.0], &[[0.0, 0.0, 0.0, 1.0]]);
    }
    let model = asset.clip("spare").load();
    assert_eq!((model.clips.len(), &*model.rig.expressions[0].name), (1, "blink"));
    let (tracks, bones) = (&model.clips[0].tracks, &model.rig.humanoid);
    assert_eq!(
        tracks.iter().map(|track| track.channel).collect::<Vec<_>>(),
        [
            Channel::Position(bones["hips"]),
            Channel::Expression(0),
            Channel::Rotation(bones["head"]),
            Channel::Gaze
        ]
    );
    assert_eq!(tracks[1].sample(0.0).x, 0.75);
}
