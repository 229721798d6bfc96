//! Reads model files, each by its extension.

mod bvh;
mod fbx;
pub mod gltf;
pub mod location;
pub mod mmd;
mod ply;
mod stl;
mod zip;

use std::path::Path;

use glam::Vec3;

use super::progress::Job;
use super::{Geometry, Library, Material, Mesh, Model, ModelNode, ModelScene, Primitive};
use crate::diagnostic::{Result, ensure, fault};
use crate::files::ends_in;
use crate::watch::Watch;

const OTHER_EXTENSIONS: [&str; 7] = ["glb", "gltf", "vrm", "vrma", "bvh", "stl", "ply"];
/// Formats that people may bring and inkpop does not read.
const UNREAD: [&str; 16] = [
    "blend",
    "dae",
    "3ds",
    "max",
    "ma",
    "mb",
    "c4d",
    "usd",
    "usda",
    "usdc",
    "usdz",
    "abc",
    "x",
    "mqo",
    "vroid",
    "unitypackage",
];
const ARCHIVES: [&str; 3] = ["zip", "rar", "7z"];

/// Or a motion, which is read as one. It holds for a format that is known and not read too, whose loading then says so.
pub fn names_model(path: &Path) -> bool {
    [&OTHER_EXTENSIONS[..], &mmd::EXTENSIONS, &fbx::EXTENSIONS, &UNREAD, &ARCHIVES]
        .iter()
        .any(|known| ends_in(path, known))
}

pub fn load(path: &Path, name: &str, library: &Library, watch: &Watch, job: &Job) -> Result<Model> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*extension {
        "bvh" => bvh::load(path, name, watch),
        "stl" => single_mesh(name, "STL", stl::read(&watch.read(path)?)?),
        "ply" => single_mesh(name, "PLY", ply::read(&watch.read(path)?)?),
        "zip" => {
            let member = zip::main_member(path, name, watch)?;
            load(&path.join(&member), name, library, watch, job)
                .map_err(|error| error.within(format_args!("'{}'", member.escape_debug())))
        }
        known if mmd::EXTENSIONS.contains(&known) => mmd::load(path, name, library, watch, job),
        known if fbx::EXTENSIONS.contains(&known) => fbx::load(path, name, library, watch),
        known if UNREAD.contains(&known) => {
            Err(fault!("inkpop does not read .{known} files; export it as glTF, VRM or FBX"))
        }
        known if ARCHIVES.contains(&known) => {
            Err(fault!("inkpop reads no archives but zip; unpack it, and name the model inside"))
        }
        _ => gltf::load(path, name, library, watch, job),
    }
}

fn single_mesh(name: &str, format: &str, mut geometry: Geometry) -> Result<Model> {
    geometry.check()?;
    ensure!(
        !geometry.triangles.is_empty(),
        "it has no faces, and points alone are not drawn; make a mesh of them"
    );
    if geometry.vertices.iter().all(|vertex| vertex.normal == Vec3::ZERO) {
        geometry.make_smooth_normals()?;
    }
    let primitives = Mesh::together(vec![(geometry, true)])?
        .into_iter()
        .map(|mesh| Primitive { mesh: mesh.into(), material: 0 });
    Ok(Model {
        name: name.into(),
        format: format.into(),
        nodes: vec![ModelNode {
            name: "mesh".into(),
            primitives: primitives.collect(),
            ..ModelNode::default()
        }],
        scenes: vec![ModelScene { name: String::new(), roots: vec![0] }],
        materials: vec![Material::default()],
        ..Model::default()
    })
}
