//! What a glTF file is read into.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use inkpop::asset::{Channel, Geometry, Influence, LightShape, Model};
use serde_json::json;

use crate::gltf_builder::{Asset, PRIMITIVE};

pub fn geometry(model: &Model) -> &Geometry {
    &model.nodes.iter().find_map(|node| node.primitives.first()).unwrap().mesh.geometry
}

#[test]
fn a_skin_keeps_every_influence_and_weights_sum_to_one() {
    let mut asset = Asset::new();
    let joints: Vec<(usize, Mat4)> = (0..6)
        .map(|joint| {
            (asset.push("nodes", json!({})), Mat4::from_translation(Vec3::X * joint as f32))
        })
        .collect();
    let six = [0, 1, 2, 3, 4, 5].map(|joint| (joint, 0.5));
    let model = asset.skinned(&joints, &[&six, &[(99, 0.0), (3, 2.0)], &[], &[(5, 1.0)]]).load();
    assert_eq!(model.nodes[0].skin, Some(0));
    assert_eq!(model.skins[0].joints, [1, 2, 3, 4, 5, 6]);
    assert_eq!(model.skins[0].inverse_binds[2], Affine3A::from_translation(Vec3::X * 2.0));

    let geometry = geometry(&model);
    assert_eq!(geometry.influences_per_vertex(), 6);
    assert_eq!(geometry.influences_of(0)[5], Influence { joint: 5, weight: 1.0 / 6.0 });
    let firsts = [1, 2, 3].map(|vertex| geometry.influences_of(vertex)[0]);
    assert_eq!(firsts, [3, 0, 5].map(|joint| Influence { joint, weight: 1.0 }));
    assert!(geometry.influences.iter().all(|influence| influence.joint < 6));
}

#[test]
fn sparse_morphs_have_names_and_each_node_has_weights_of_its_own() {
    let model = Asset::new()
        .attribute("NORMAL", &[[0.0, 0.0, 1.0]; 4])
        .morphed("smile", &[(2, [0.0, 1.0, 0.0])])
        .morphed("", &[(0, [1.0, 0.0, 0.0]), (3, [0.0; 3])])
        .with("meshes/0/weights", json!([0.25, 0]))
        .with(
            "nodes",
            json!([{ "name": "a", "mesh": 0 }, { "name": "b", "mesh": 0, "weights": [1, 0.5] }]),
        )
        .with("scenes/0/nodes", json!([0, 1]))
        .load();
    let morphs: Vec<_> = model.morphs.iter().map(|morph| (&*morph.name, morph.rest)).collect();
    assert_eq!(morphs, [("smile", 0.25), ("a.2", 0.0), ("smile", 1.0), ("b.2", 0.5)]);
    assert_eq!(model.nodes[1].first_morph, 2);
    let offsets = geometry(&model).morphs.iter().flatten();
    let offsets: Vec<_> = offsets.map(|offset| (offset.vertex, offset.position)).collect();
    assert_eq!(offsets, [(2, Vec3::Y), (0, Vec3::X)]);
}

#[test]
fn made_normals_keep_influences_and_morphs_with_their_corners() {
    let (still, moved) = (&[(0, 1.0)][..], &[(1, 1.0)][..]);
    let model = Asset::new()
        .skinned(&[(0, Mat4::IDENTITY); 2], &[still, moved, still, still])
        .morphed("fold", &[(1, [0.0, 0.0, 1.0])])
        .load();
    let geometry = geometry(&model);
    let corner = Vec3::new(0.5, -0.5, 0.0);
    for (vertex, &position) in geometry.positions.iter().enumerate() {
        assert_eq!(geometry.vertices[vertex].normal, Vec3::Z);
        assert_eq!(geometry.influences_of(vertex)[0].joint, u32::from(position == corner));
    }
    assert_eq!(geometry.morphs[0].len(), 3);
    for offset in &geometry.morphs[0] {
        let is_corner = geometry.positions[offset.vertex as usize] == corner;
        assert_eq!(offset.position, Vec3::Z * f32::from(is_corner));
        let folded = Vec3::new(-1.0, 1.0, 1.0).normalize();
        assert!((Vec3::Z + offset.normal).abs_diff_eq(folded, 1e-6));
    }
}

#[test]
fn primitives_over_one_buffer_keep_their_own_vertices_and_merge_by_material() {
    let mut asset = Asset::new()
        .attribute("NORMAL", &[[0.0, 0.0, 1.0]; 4])
        .morphed("pull", &[(3, [1.0, 0.0, 0.0])]);
    asset.push("materials", json!({ "name": "trim" }));
    for corners in [[1, 2, 3], [3, 2, 1]] {
        let mut primitive = asset.json["meshes"][0]["primitives"][0].clone();
        primitive["indices"] = asset.accessor("SCALAR", 5121, 3, &corners).into();
        primitive["material"] = 1.into();
        asset.push("meshes/0/primitives", primitive);
    }
    let model = asset.load();
    let [_, trim] = &model.nodes[0].primitives[..] else { panic!("not two primitives") };
    assert_eq!(model.materials[trim.material].name.as_deref(), Some("trim"));
    assert_eq!(trim.mesh.geometry.positions.len(), 3);
    assert_eq!(trim.mesh.geometry.triangles, [[0, 1, 2], [2, 1, 0]]);
    assert_eq!(trim.mesh.geometry.morphs[0][0].vertex, 2);
}

#[test]
fn strips_and_fans_face_the_front() {
    for (mode, corners) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut asset = Asset::new();
        let indices = asset.accessor("SCALAR", 5121, 4, &corners);
        let model = asset
            .with(&format!("{PRIMITIVE}/indices"), indices)
            .with(&format!("{PRIMITIVE}/mode"), mode)
            .load();
        assert_eq!(geometry(&model).triangles.len(), 2);
        assert!(geometry(&model).vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    }
}

#[test]
fn a_matrix_may_flatten_a_node_or_hide_it() {
    for scale in [Vec3::new(2.0, 0.0, 3.0), Vec3::ZERO] {
        let matrix =
            Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_z(1.0), Vec3::X);
        let model =
            Asset::new().with("nodes/0/matrix", Mat4::from(matrix).to_cols_array().to_vec()).load();
        assert!(model.nodes[0].rest.matrix().abs_diff_eq(matrix, 1e-5));
    }
}

#[test]
fn an_exporter_s_slips_are_forgiven() {
    let model = Asset::new()
        .with("nodes", json!([{ "children": [1], "skin": -1, "name": null }, { "mesh": 0.0 }]))
        .with("scenes/0/nodes", json!([1]))
        .with("accessors/2/count", 6.0)
        .with("materials/0/normalTexture/index", -1)
        .load();
    assert_eq!((geometry(&model).triangles.len(), &model.scenes[0].roots[..]), (2, &[0][..]));
}

#[test]
fn clips_have_step_linear_and_cubic_keys() {
    let half_turn = [Quat::IDENTITY, Quat::from_rotation_y(2.0)].map(Into::<[f32; 4]>::into);
    let cubic = [[0.0; 3], [0.0; 3], [4.0; 3], [0.0; 3], [1.0; 3], [0.0; 3]];
    let model = Asset::new()
        .morphed("a", &[(0, [1.0; 3])])
        .morphed("b", &[(1, [1.0; 3])])
        .clip("wave")
        .track((0, "translation"), "STEP", &[0.0, 3.0], &[[1.0, 2.0, 3.0], [0.0; 3]])
        .track((0, "rotation"), "LINEAR", &[0.0, 2.0], &half_turn)
        .track((0, "scale"), "CUBICSPLINE", &[0.0, 2.0], &cubic)
        .track((0, "weights"), "LINEAR", &[0.0, 2.0], &[[0.0, 1.0], [0.5, 0.0]])
        .load();
    let clip = &model.clips[0];
    assert_eq!((&*clip.name, clip.seconds, clip.tracks.len()), ("wave", 3.0, 5));
    let expected = [
        (Channel::Position(0), Vec4::new(1.0, 2.0, 3.0, 0.0)),
        (Channel::Rotation(0), Quat::from_rotation_y(1.0).into()),
        (Channel::Scale(0), Vec3::splat(1.5).extend(0.0)),
        (Channel::Morph(0), Vec4::X * 0.25),
        (Channel::Morph(1), Vec4::X * 0.5),
    ];
    for (track, (channel, value)) in clip.tracks.iter().zip(expected) {
        assert_eq!(track.channel, channel);
        assert!(track.sample(1.0).abs_diff_eq(value, 1e-5), "{channel:?}");
    }
}

#[test]
fn cameras_lights_and_the_licence_are_read() {
    let cameras = json!([
        { "name": "wide", "type": "perspective", "perspective": { "yfov": 1, "znear": 0.5 } },
        { "type": "orthographic", "orthographic": { "xmag": 1, "ymag": 3, "znear": 1, "zfar": 9 } },
    ]);
    let spot = json!({ "type": "spot", "intensity": 40, "range": 7, "spot": {} });
    let lamp = json!({ "KHR_lights_punctual": { "light": 0 } });
    let model = Asset::new()
        .with("cameras", cameras)
        .with("extensions/KHR_lights_punctual/lights", json!([spot]))
        .with(
            "nodes",
            json!([{ "camera": 0 }, { "name": "plan", "camera": 1, "extensions": lamp }]),
        )
        .with("scenes/0/nodes", json!([0, 1]))
        .with("asset/copyright", "CC0")
        .load();
    let [wide, plan] = &model.cameras[..] else { panic!("not two cameras") };
    assert_eq!((&*wide.name, wide.fov, wide.far), ("wide", 1f32.to_degrees(), None));
    assert_eq!((&*plan.name, plan.node, plan.ortho, plan.far), ("plan", 1, Some(6.0), Some(9.0)));
    let light = &model.lights[0];
    assert_eq!((light.node, light.intensity, light.range), (1, 40.0, Some(7.0)));
    assert_eq!(light.shape, LightShape::Spot { inner: 0.0, outer: 45.0 });
    assert_eq!(model.licence, [("copyright".into(), "CC0".into())]);
}
