//! Reads FBX and OBJ files, through ufbx.

mod clips;
mod materials;
mod meshes;

use std::path::Path;

use glam::{Affine3A, DQuat, DVec3, Vec3};
use ufbx::{CoordinateAxes, LightType, LoadOpts, ProjectionMode};

use self::materials::Materials;
use super::location::Location;
use crate::asset::{
    Library, LightShape, Model, ModelCamera, ModelLight, ModelNode, ModelScene, Transform,
};
use crate::color::Color;
use crate::diagnostic::{Error, Result, ensure, fault, warn_once};
use crate::files::ends_in;
use crate::watch::Watch;

pub const EXTENSIONS: [&str; 2] = ["fbx", "obj"];
/// For what ufbx returns, and again for what it needs meanwhile.
const MAX_BYTES: usize = 1 << 30;

fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> Vec3 {
    DVec3::new(x, y, z).as_vec3()
}

fn rotation(ufbx::Quat { x, y, z, w }: ufbx::Quat) -> glam::Quat {
    DQuat::from_xyzw(x, y, z, w).as_quat()
}

fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns =
        [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|number| number as f32))
}

fn allocator() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MAX_BYTES, ..Default::default() }
}

fn damaged(error: ufbx::Error) -> Error {
    fault!(
        "it cannot be read ({}); export or download it again",
        [&*error.description, error.info()].join(" ").trim()
    )
}

/// The material library that an OBJ names, or else the one with its own name.
fn material_library(path: &Path, name: &str, file: &[u8], watch: &Watch) -> Vec<u8> {
    let named = file
        .split(|&byte| byte == b'\n')
        .find_map(|line| line.trim_ascii().strip_prefix(b"mtllib"));
    let named = named.map(|name| String::from_utf8_lossy(name.trim_ascii()));
    let own = path.with_extension("mtl");
    let read =
        |written: &str| Location::of_path(written, &path.with_file_name(""), watch).read(watch);
    let beside = || read(&own.file_name().unwrap_or_default().to_string_lossy());
    match named.map(|named| read(&named).or_else(|error| beside().or(Err(error)))) {
        Some(found) => {
            found.inspect_err(|error| warn_once(format_args!("{name}: material library {error}")))
        }
        None => beside(),
    }
    .unwrap_or_default()
}

fn parse(path: &Path, name: &str, watch: &Watch) -> Result<ufbx::SceneRoot> {
    let (file, is_obj) = (watch.read(path)?, ends_in(path, &["obj"]));
    let text = is_obj.then(|| crate::files::decode_text_lossy(&file));
    let file = text.as_ref().map_or(&file[..], |text| text.as_bytes());
    let library =
        is_obj.then(|| crate::files::decode_text_lossy(&material_library(path, name, file, watch)));
    let options = LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: if is_obj { ufbx::FileFormat::Obj } else { ufbx::FileFormat::Fbx },
        obj_mtl_data: library
            .filter(|text| !text.is_empty())
            .map_or(ufbx::BlobOpt::Unset, |text| ufbx::BlobOpt::Owned(text.into())),
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_camera_axes: CoordinateAxes::right_handed_y_up(),
        target_light_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        ..LoadOpts::default()
    };
    ufbx::load_memory(file, options).map_err(damaged)
}

/// The file's nodes, each followed by its descendants.
fn in_order(scene: &ufbx::Scene) -> Vec<&ufbx::Node> {
    let (mut pending, mut nodes) = (vec![&*scene.root_node], Vec::new());
    while let Some(node) = pending.pop() {
        nodes.push(node);
        pending.extend(node.children.as_ref().iter().rev().map(|child| &**child));
    }
    nodes
}

fn camera(source: &ufbx::Camera, name: &str, node: usize) -> ModelCamera {
    let or = |number: f64, default| {
        Some(number as f32).filter(|number| number.is_normal() && *number > 0.0).unwrap_or(default)
    };
    ModelCamera {
        name: name.into(),
        node,
        fov: or(source.field_of_view_deg.y, 45.0),
        ortho: (source.projection_mode == ProjectionMode::Orthographic)
            .then(|| or(source.orthographic_size.y, 1.0)),
        near: or(source.near_plane, 0.01),
        far: None,
    }
}

fn light(source: &ufbx::Light, node: usize) -> Option<ModelLight> {
    let half = |angle: f64| (angle as f32 / 2.0).clamp(0.0, 89.0);
    let shape = match source.type_ {
        LightType::Directional => LightShape::Sun,
        LightType::Spot => LightShape::Spot {
            inner: half(source.inner_angle.min(source.outer_angle)),
            outer: half(source.outer_angle),
        },
        _ => LightShape::Point,
    };
    // FBX has no unit for a light, and 100 candela make its default one reach across a room.
    let (color, intensity) = (vector(source.color), 100.0 * source.intensity as f32);
    let is_finite = color.is_finite()
        && intensity.is_finite()
        && (source.inner_angle + source.outer_angle).is_finite();
    is_finite.then(|| ModelLight {
        node,
        shape,
        color: Color::from_linear(color.saturate().extend(1.0)),
        intensity,
        range: None,
    })
}

pub fn load(path: &Path, name: &str, library: &Library, watch: &Watch) -> Result<Model> {
    let scene = parse(path, name, watch)?;
    let nodes = in_order(&scene);
    // Where each of ufbx's nodes is among the model's.
    let mut places = vec![0; scene.nodes.len()];
    nodes
        .iter()
        .enumerate()
        .for_each(|(place, node)| places[node.element.typed_id as usize] = place);

    let version = scene.metadata.version;
    let format = if ends_in(path, &["obj"]) {
        "OBJ".into()
    } else {
        format!("FBX {}.{}", version / 1000, version / 100 % 10)
    };
    let scenes = vec![ModelScene { name: String::new(), roots: vec![0] }];
    let mut model = Model { name: name.into(), format, scenes, ..Model::default() };
    let (mut materials, mut channels) = (Materials::new(path, name, library, watch), Vec::new());
    // A file is not meant to show nothing, and the oldest versions mark every node as hidden.
    let shows_all = !nodes.iter().any(|node| node.visible && node.mesh.is_some());
    for (place, &node) in nodes.iter().enumerate() {
        let (name, local) = (&*node.element.name, node.local_transform);
        let rest = Transform {
            position: vector(local.translation),
            rotation: rotation(local.rotation).normalize(),
            scale: vector(local.scale),
        };
        ensure!(
            rest.matrix().is_finite(),
            "node '{name}': its transform is not finite; export it again"
        );
        let parent = node.parent.as_ref().map(|parent| places[parent.element.typed_id as usize]);
        model.nodes.push(ModelNode {
            name: name.into(),
            parent,
            rest,
            first_morph: model.morphs.len(),
            ..ModelNode::default()
        });
        if let Some(mesh) = node.mesh.as_deref().filter(|_| node.visible || shows_all) {
            meshes::add(&mut model, (node, mesh), &places, &mut materials)
                .map_err(|error| error.within(format_args!("mesh '{name}'")))?;
            channels.extend(meshes::blend_channels(mesh).map(|channel| channel.element.element_id));
        }
        model.cameras.extend(node.camera.as_deref().map(|source| camera(source, name, place)));
        model.lights.extend(node.light.as_deref().and_then(|source| light(source, place)));
    }
    let is_empty =
        model.format == "OBJ" && model.nodes.iter().all(|node| node.primitives.is_empty());
    ensure!(!is_empty, "it has no faces; export it again with them");
    model.materials = materials.all;
    model.clips = clips::read(
        &scene,
        &places,
        &channels,
        &path.file_stem().unwrap_or_default().to_string_lossy(),
    )?;
    Ok(model)
}
