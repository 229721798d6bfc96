//! glTF's extensions, codecs and rarer core features.

use std::io::Cursor;

use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, PointAttribute};
use glam::{Mat4, Vec2, Vec3};
use inkpop::asset::{Channel, Map, Model, rest_bounds};
use serde_json::{Value, json};

use crate::gltf_builder::{Asset, PRIMITIVE, SQUARE};
use crate::model_data::geometry;

pub fn draco_square() -> Asset {
    let (mut mesh, mut asset) = (draco_core::Mesh::new(), Asset::new());
    let colors = [[255u8, 0, 51]; 4];
    for (kind, numbers, bytes) in [
        (GeometryAttributeType::Position, DataType::Float32, bytemuck::cast_slice(&SQUARE)),
        (GeometryAttributeType::Color, DataType::Uint8, colors.as_flattened()),
    ] {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, 3, numbers, false, 4);
        attribute.buffer_mut().write(0, bytes);
        mesh.add_attribute(attribute);
    }
    mesh.set_num_faces(2);
    mesh.set_faces_from_flat_indices(&[0, 1, 2, 0, 2, 3]);
    let (mut encoder, mut stream) = (draco_core::MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut stream).unwrap();

    let attributes = json!({ "POSITION": 0, "COLOR_0": 1 });
    let draco = json!({ "bufferView": asset.view(stream.data()), "attributes": attributes });
    let accessors = json!([
        { "type": "VEC3", "componentType": 5126, "count": 4 },
        { "type": "VEC3", "componentType": 5121, "count": 4, "normalized": true },
        { "type": "SCALAR", "componentType": 5121, "count": 6 },
    ]);
    asset
        .with("accessors", accessors)
        .with("extensionsRequired", json!(["KHR_draco_mesh_compression"]))
        .with(&format!("{PRIMITIVE}/attributes"), attributes)
        .with(&format!("{PRIMITIVE}/extensions/KHR_draco_mesh_compression"), draco)
}

pub fn meshopt_square() -> Asset {
    let mut asset = Asset::new().attribute("NORMAL", &[[0.0; 3]; 4]);
    let normals = meshopt::encode_filter_oct::<i8>(&[[1.0, 0.0, 0.0, 0.0]; 4], 8);
    for (view, mode, filter, count, stride, packed) in [
        (0, "ATTRIBUTES", "NONE", 4, 12, meshopt::encode_vertex_buffer(&SQUARE)),
        (2, "TRIANGLES", "NONE", 6, 2, meshopt::encode_index_buffer(&[0, 1, 2, 0, 2, 3], 4)),
        (4, "ATTRIBUTES", "OCTAHEDRAL", 4, 4, meshopt::encode_vertex_buffer(&normals)),
    ] {
        let holder = asset.view(&packed.unwrap());
        let mut packing = asset.json["bufferViews"][holder].clone();
        (packing["mode"], packing["filter"]) = (mode.into(), filter.into());
        (packing["count"], packing["byteStride"]) = (count.into(), stride.into());
        asset.json["bufferViews"][view] = json!({
            "buffer": 1, "byteLength": count * stride, "byteStride": (view != 2).then_some(stride),
            "extensions": { "EXT_meshopt_compression": packing },
        });
    }
    let fallback = json!({ "EXT_meshopt_compression": { "fallback": true } });
    asset.push("buffers", json!({ "byteLength": 48, "uri": "absent.bin", "extensions": fallback }));
    asset
        .with("extensionsRequired", json!(["EXT_meshopt_compression", "KHR_mesh_quantization"]))
        .with("accessors/2/componentType", 5123)
        .with("accessors/3/componentType", 5120)
        .with("accessors/3/normalized", true)
}

/// A KTX2 file of 4 x 4 texels, with one UASTC block of a single colour.
pub fn ktx2(color: [u8; 4]) -> Vec<u8> {
    let header = [0, 1, 4, 4, 0, 0, 1, 1, 0];
    let sections = [104, 44, 0, 0, 0, 0, 0, 0];
    let level = [160, 0, 16, 0, 16, 0];
    let format = [44, 0, 0x28_0002, 0x02_01a6, 0x0303, 16, 0, 0x037f_0000, 0, 0, u32::MAX, 0, 0, 0];
    let words = [&header[..], &sections, &level, &format].concat();
    let block = 0x17 | u128::from(u32::from_le_bytes(color)) << 5;
    [b"\xabKTX 20\xbb\r\n\x1a\n", bytemuck::cast_slice(&words), &block.to_le_bytes()].concat()
}

/// A model whose texture has an image only through the extension.
pub fn textured(extension: &str, file: &[u8]) -> Asset {
    let mut asset = Asset::new();
    let view = asset.view(file);
    asset
        .with("images/0", json!({ "bufferView": view }))
        .with("textures/0", json!({ "extensions": { extension: { "source": 0 } } }))
        .with("extensionsRequired", json!([extension]))
}

pub fn instanced() -> Asset {
    let mut asset = Asset::new().with("nodes/0/scale", json!([2, 2, 2]));
    let attributes = json!({
        "TRANSLATION": asset.floats("VEC3", &[[0.0; 3], [0.0, 5.0, 0.0]]),
        "SCALE": asset.floats("VEC3", &[[1.0; 3], [3.0; 3]]),
    });
    asset.with("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes)
}

fn corners(model: &Model) -> [Vec3; 2] {
    let bounds = rest_bounds(model);
    [bounds.min.into(), bounds.max.into()]
}

const SQUARE_CORNERS: [Vec3; 2] = [Vec3::new(-0.5, -0.5, 0.0), Vec3::new(0.5, 0.5, 0.0)];

#[test]
fn draco_gives_positions_faces_and_normalised_colours() {
    let model = draco_square().load();
    assert_eq!((corners(&model), geometry(&model).triangles.len()), (SQUARE_CORNERS, 2));
    for vertex in &geometry(&model).vertices {
        assert_eq!((vertex.normal, vertex.color), (Vec3::Z, [1.0, 0.0, 0.2, 1.0]));
    }
}

#[test]
fn meshopt_gives_vertices_indices_and_filtered_normals() {
    let model = meshopt_square().load();
    let geometry = geometry(&model);
    assert_eq!(geometry.positions, SQUARE.map(Vec3::from));
    assert_eq!(geometry.triangles, [[0, 1, 2], [0, 2, 3]]);
    assert_eq!(geometry.vertices[3].normal, Vec3::X);
}

#[test]
fn quantised_interleaved_and_sparse_accessors_are_read() {
    let mut asset = Asset::new();
    let records: [[i16; 6]; 4] =
        [[0, 0, 0, 9, 0, 0], [4, 0, 0, 9, -1, 0], [4, 4, 0, 9, -1, -1], [0, 4, 0, 9, 0, -1]];
    let view = asset.view(bytemuck::cast_slice(&records));
    let sparse = json!({
        "count": 1,
        "indices": { "bufferView": asset.view(&[3]), "componentType": 5121 },
        "values": { "bufferView": asset.view(bytemuck::cast_slice(&[-2i16, 4, 0])) },
    });
    let positions = json!({ "bufferView": view, "type": "VEC3", "componentType": 5122, "count": 4, "sparse": sparse });
    let uvs = json!({ "bufferView": view, "byteOffset": 8, "type": "VEC2", "componentType": 5123, "normalized": true, "count": 4 });
    let model = asset
        .with(&format!("bufferViews/{view}/byteStride"), 12)
        .with("accessors/0", positions)
        .with("accessors/1", uvs)
        .load();
    let geometry = geometry(&model);
    assert_eq!(geometry.positions[2..], [Vec3::new(4.0, 4.0, 0.0), Vec3::new(-2.0, 4.0, 0.0)]);
    assert_eq!(geometry.vertices[1].uvs[0], [1.0, 0.0]);
}

#[test]
fn webp_ktx2_and_data_uris_are_decoded() {
    let color = [10, 200, 30, 128];
    let mut webp = Cursor::new(Vec::new());
    let image = image::RgbaImage::from_pixel(4, 4, color.into());
    image.write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let escaped: String = webp.get_ref().iter().map(|byte| format!("%{byte:02x}")).collect();
    for asset in [
        textured("EXT_texture_webp", webp.get_ref()),
        textured("KHR_texture_basisu", &ktx2(color)),
        Asset::new().with("images/0", json!({ "uri": format!("data:image/webp,{escaped}") })),
    ] {
        let model = asset.load();
        let image = &model.materials[0].map(Map::Base).unwrap().image;
        assert_eq!((image.row(3), image.has_transparency), (&[color; 4][..], true));
    }
}

#[test]
fn instances_stand_in_their_node_s_space() {
    let model = instanced().load();
    assert_eq!(model.nodes.iter().map(|node| node.primitives.len()).collect::<Vec<_>>(), [0, 1, 1]);
    assert_eq!(corners(&model), [Vec3::new(-3.0, -1.0, 0.0), Vec3::new(3.0, 13.0, 0.0)]);
}

#[test]
fn specular_glossiness_gives_the_base_colour() {
    let moved = json!({ "KHR_texture_transform": { "rotation": std::f32::consts::FRAC_PI_2, "texCoord": 1 } });
    let glossy = json!({
        "diffuseFactor": [0, 0, 1, 1], "glossinessFactor": 0.75,
        "diffuseTexture": { "index": 0, "extensions": moved },
    });
    let material = json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": glossy } });
    let model = Asset::new().with("materials/0", material).load();
    let material = &model.materials[0];
    assert_eq!(material.color.to_bytes(), [0, 0, 255, 255]);
    assert_eq!((material.metallic, material.roughness), (0.0, 0.25));
    let base = material.map(Map::Base).unwrap();
    assert!(
        base.uv_set == 1 && base.transform.transform_point2(Vec2::X).abs_diff_eq(-Vec2::Y, 1e-6)
    );
}

#[test]
fn points_and_lines_become_closed_solids_that_face_outwards() {
    for (mode, faces) in [(0, 4 * 4), (1, 2 * 8), (2, 4 * 8), (3, 3 * 8)] {
        let model = Asset::new()
            .with(&format!("{PRIMITIVE}/indices"), Value::Null)
            .with(&format!("{PRIMITIVE}/mode"), mode)
            .skinned(&[(0, Mat4::IDENTITY)], &[&[(0, 1.0)][..]; 4])
            .load();
        let (geometry, [min, max]) = (geometry(&model), corners(&model));
        assert_eq!((geometry.triangles.len(), geometry.influences_per_vertex()), (faces, 1));
        assert!(min.abs_diff_eq(SQUARE_CORNERS[0], 0.003) && max.z > 0.001, "{min} {max}");
        assert!(model.nodes[0].primitives[0].mesh.closed);
        assert!(model.nodes[0].primitives[0].mesh.shadow_caps.is_empty());
        let volume = geometry.triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|index| geometry.positions[index as usize].as_dvec3());
            a.dot(b.cross(c))
        });
        assert!(volume.sum::<f64>() > 0.0, "mode {mode}");
    }
}

#[test]
fn a_pointer_moves_a_node_and_one_to_an_unread_property_is_passed_over() {
    let mut asset = Asset::new().clip("");
    for (channel, pointer) in
        ["/materials/0/occlusionTexture/strength", "/nodes/0/scale"].iter().enumerate()
    {
        let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
        asset = asset
            .track((0, "translation"), "STEP", &[0.0], &[[1.0; 3]])
            .with(&format!("animations/0/channels/{channel}/target"), target);
    }
    let model = asset.load();
    let channels: Vec<Channel> = model.clips[0].tracks.iter().map(|track| track.channel).collect();
    assert_eq!(channels, [Channel::Scale(0)]);
}

#[test]
fn optional_extensions_and_required_refinements_are_ignored() {
    let model = Asset::new()
        .with("extensionsUsed", json!(["EXT_unheard_of", "KHR_materials_sheen"]))
        .with("extensionsRequired", json!(["KHR_materials_sheen"]))
        .with("nodes/0/extensions/EXT_unheard_of", json!({ "mesh": 99 }))
        .load();
    assert_eq!(corners(&model), SQUARE_CORNERS);
}

#[test]
fn a_map_reads_the_uv_set_that_it_names() {
    let (left, right) = ([[0.25, 0.5]; 4], [[0.75, 0.5]; 4]);
    for set in 0..4 {
        let asset = (0..4).fold(Asset::new(), |asset, one| {
            asset.attribute(&format!("TEXCOORD_{one}"), if one == set { &right } else { &left })
        });
        let asset = asset.with("materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", set);
        asset.draw("").expect(0.0, 0.0, 0x00ff00);
    }
}

#[test]
fn a_variant_replaces_the_material_of_the_primitives_that_it_names() {
    let mut asset = Asset::new()
        .with("extensions/KHR_materials_variants/variants", json!([{ "name": "gold" }]));
    let gold = asset
        .push("materials", json!({ "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 0, 1] } }));
    let mut other = asset.json["meshes"][0].clone();
    other["primitives"][0]["extensions"] = json!({ "KHR_materials_variants": { "mappings": [{ "material": gold, "variants": [0] }] } });
    asset.push("meshes", other);
    let node = asset.push("nodes", json!({ "mesh": 1, "translation": [0, 1, 0] }));
    asset.push("scenes/0/nodes", node.into());
    for (script, color) in [
        ("", 0xff0000),
        ("model.variant = 'gold'", 0xffff00),
        ("model.variant = 1 model.variant = nil", 0xff0000),
    ] {
        let picture = asset.draw(script);
        picture.expect(-0.25, 0.75, color);
        picture.expect(-0.25, 0.0, 0xff0000);
    }
    crate::script_probe::Probe::new(&asset)
        .expect_error("model.variant = 'glod'", "did you mean 'gold'");
}

#[test]
fn pointers_animate_materials_cameras_and_lights() {
    fn pointing<const N: usize>(asset: Asset, pointer: &str, keys: [[f32; N]; 2]) -> Asset {
        let path = if N == 1 { "weights" } else { "scale" };
        let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
        asset
            .clip("")
            .track((0, path), "LINEAR", &[0.0, 1.0], &keys)
            .with("animations/0/channels/0/target", target)
    }
    let (play, pbr) = ("model:play(1, { from = 0.5 })", "/materials/0/pbrMetallicRoughness");
    let faded =
        pointing(Asset::new(), &format!("{pbr}/baseColorFactor"), [[1.0; 4], [0.0, 0.0, 0.0, 1.0]]);
    faded.draw(play).expect_light(-0.25, 0.0, glam::Vec3::X * 0.5);
    faded.draw(&format!("{play} local _ = model.bounds model:stop()")).expect(-0.25, 0.0, 0xff0000);
    let offset = format!("{pbr}/baseColorTexture/extensions/KHR_texture_transform/offset");
    pointing(Asset::new(), &offset, [[0.0; 2], [1.0, 0.0]]).draw(play).expect(-0.25, 0.0, 0x00ff00);

    let stage = Asset::new()
        .with(
            "cameras",
            json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 0.1 } }]),
        )
        .with(
            "extensions/KHR_lights_punctual/lights",
            json!([{ "type": "point", "intensity": 40 }]),
        )
        .with("nodes/0/camera", 0)
        .with("nodes/0/extensions/KHR_lights_punctual/light", 0);
    for (pointer, keys, made, field, expected) in [
        (
            "/cameras/0/perspective/yfov",
            [[0.5], [1.5]],
            "model:camera()",
            "fov",
            1_f32.to_degrees(),
        ),
        (
            "/extensions/KHR_lights_punctual/lights/0/intensity",
            [[0.0], [20.0]],
            "model:lights()[1]",
            "intensity",
            0.25,
        ),
    ] {
        let read = format!(
            "local made = {made} model:play(1) return function() local _ = model.bounds return made.{field} end"
        );
        crate::script_probe::Probe::new(&pointing(stage.clone(), pointer, keys)).expect(
            0.5,
            &read,
            [expected, 0.0, 0.0],
        );
    }
}
