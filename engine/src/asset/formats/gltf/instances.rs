//! The copies of a node's mesh that `EXT_mesh_gpu_instancing` asks for.

use glam::{Quat, Vec3};
use gltf::json::Index;
use serde_json::Value;

use super::fields::Fields;
use super::hierarchy::unit_rotation;
use super::source::Source;
use crate::asset::Transform;
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure};

/// Each copy's place in the node's space. Empty for a node without the extension.
pub fn instances(source: &Source, node: usize) -> Result<Vec<Transform>> {
    let extensions = &source.document["nodes"][node]["extensions"];
    let attributes = &extensions["EXT_mesh_gpu_instancing"]["attributes"];
    let positions = column(source, &attributes["TRANSLATION"])?;
    let rotations = column(source, &attributes["ROTATION"])?;
    let scales = column(source, &attributes["SCALE"])?;
    let count = positions.len().max(rotations.len()).max(scales.len());
    let _fits = Reservation::new(count * size_of::<Transform>())?;
    let copy = |index: usize| Transform {
        position: positions.get(index).map_or(Vec3::ZERO, |&parts| parts.into()),
        rotation: rotations.get(index).map_or(Quat::IDENTITY, |&parts| unit_rotation(parts.into())),
        scale: scales.get(index).map_or(Vec3::ONE, |&parts| parts.into()),
    };
    Ok((0..count).map(copy).collect())
}

fn column<const N: usize>(source: &Source, accessor: &Value) -> Result<Vec<[f32; N]>> {
    let Some(accessor) = accessor.whole() else { return Ok(Vec::new()) };
    ensure!(
        accessor < source.root.accessors.len(),
        "its instances use accessor {accessor}, which does not exist; export it again"
    );
    source.finite_floats(Index::new(accessor as u32))
}
