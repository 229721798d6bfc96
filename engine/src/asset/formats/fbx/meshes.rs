//! A node's mesh as one primitive for each material, with its skin and its blend shapes.

use std::collections::BTreeMap;

use foldhash::HashMap;
use glam::{Affine3A, Vec3, Vec4};

use super::materials::Materials;
use super::{affine, vector};
use crate::asset::{
    AlphaMode, Geometry, Influence, Map, Mesh, Model, Morph, Offset, Primitive, Skin, SkinningMode,
    Vertex,
};
use crate::budget::Reservation;
use crate::color::Color;
use crate::diagnostic::{Result, ensure};

const MAX_INFLUENCES: usize = 8;

pub fn blend_channels(mesh: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::BlendChannel> {
    mesh.blend_deformers
        .as_ref()
        .iter()
        .flat_map(|deformer| deformer.channels.as_ref())
        .map(|channel| &**channel)
}

/// The last joint is the mesh's own node, which moves the vertices that have no weights.
fn skin(deformer: &ufbx::SkinDeformer, node: usize, places: &[usize]) -> Result<Skin> {
    let joint = |cluster: &ufbx::SkinCluster| match &cluster.bone_node {
        Some(bone) => (places[bone.element.typed_id as usize], affine(&cluster.geometry_to_bone)),
        None => (node, Affine3A::IDENTITY),
    };
    let all = deformer
        .clusters
        .as_ref()
        .iter()
        .map(|cluster| joint(cluster))
        .chain([(node, Affine3A::IDENTITY)]);
    let (joints, inverse_binds): (_, Vec<_>) = all.unzip();
    ensure!(
        inverse_binds.iter().all(Affine3A::is_finite),
        "a bone's bind pose is not finite; export it again"
    );
    Ok(Skin { joints, inverse_binds })
}

/// Heaviest first, as ufbx has them.
fn influences(deformer: &ufbx::SkinDeformer, point: usize) -> [Influence; MAX_INFLUENCES] {
    let weights = deformer.vertices.get(point).map_or(&[][..], |one| {
        &deformer.weights.as_ref()[one.weight_begin as usize..][..one.num_weights as usize]
    });
    let usable =
        weights.iter().map(|one| Influence { joint: one.cluster_index, weight: one.weight as f32 });
    let mut all = [Influence::default(); MAX_INFLUENCES];
    all.iter_mut()
        .zip(usable.filter(|one| (1e-6..1e6).contains(&one.weight)))
        .for_each(|(slot, one)| *slot = one);
    if all[0].weight == 0.0 {
        all[0] = Influence { joint: deformer.clusters.len() as u32, weight: 1.0 };
    }
    let total: f32 = all.iter().map(|one| one.weight).sum();
    all.map(|one| Influence { weight: one.weight / total, ..one })
}

/// A skin that blends the two methods gets the one that most of its vertices prefer.
fn skinning_modes(mesh: &ufbx::Mesh, geometry: &Geometry) -> Vec<SkinningMode> {
    let prefers_dual = |skin: &ufbx::Ref<ufbx::SkinDeformer>| {
        2.0 * skin.vertices.iter().map(|one| one.dq_weight).sum::<f64>()
            > skin.vertices.len() as f64
    };
    if !mesh.skin_deformers.as_ref().first().is_some_and(prefers_dual) {
        return Vec::new();
    }
    let mode = |vertex| match geometry.influences_of(vertex) {
        [_, second, ..] if second.weight > 0.0 => SkinningMode::DualQuaternion,
        _ => SkinningMode::Linear,
    };
    (0..geometry.positions.len()).map(mode).collect()
}

/// None where a face has no value, as some in an OBJ may have.
fn attribute<T: Copy>(values: &[T], indices: &[u32], corner: usize) -> Option<T> {
    values.get(*indices.get(corner)? as usize).copied()
}

fn vertex(mesh: &ufbx::Mesh, corner: usize) -> Vertex {
    let uv = |set: usize| {
        let uv = mesh
            .uv_sets
            .get(set)
            .and_then(|set| attribute(&set.vertex_uv.values, &set.vertex_uv.indices, corner));
        uv.map(|uv| glam::vec2(uv.x as f32, 1.0 - uv.y as f32))
            .filter(|uv| uv.is_finite())
            .unwrap_or_default()
            .into()
    };
    let color = attribute(&mesh.vertex_color.values, &mesh.vertex_color.indices, corner);
    let color = color
        .map(|one| Vec4::from_array([one.x, one.y, one.z, one.w].map(|channel| channel as f32)));
    let normal = attribute(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, corner);
    Vertex {
        normal: normal.map_or(Vec3::ZERO, |normal| vector(normal).normalize_or_zero()),
        uvs: [uv(0), uv(1)],
        color: color
            .filter(|one| one.is_finite())
            .map_or([1.0; 4], |one| Color(one.saturate().into()).linear().into()),
        ..Vertex::default()
    }
}

/// `corners` are three for each triangle.
fn geometry(mesh: &ufbx::Mesh, corners: &[u32]) -> Result<Geometry> {
    let _fits = Reservation::new(
        corners.len() * (size_of::<Vertex>() + size_of::<[Influence; MAX_INFLUENCES]>()),
    )?;
    let (mut geometry, mut known) = (Geometry::default(), HashMap::default());
    // The vertices that each of the file's control points became.
    let mut copies = HashMap::<u32, Vec<u32>>::default();
    let mut add = |corner: u32| {
        let (point, vertex) = (mesh.vertex_indices[corner as usize], vertex(mesh, corner as usize));
        *known.entry((point, bytemuck::cast::<_, [u32; 15]>(vertex))).or_insert_with(|| {
            copies.entry(point).or_default().push(geometry.positions.len() as u32);
            geometry.positions.push(vector(mesh.vertex_position[corner as usize]));
            geometry.vertices.push(vertex);
            geometry.influences.extend(
                mesh.skin_deformers
                    .as_ref()
                    .first()
                    .into_iter()
                    .flat_map(|skin| influences(skin, point as usize)),
            );
            geometry.positions.len() as u32 - 1
        })
    };
    geometry.triangles =
        corners.as_chunks().0.iter().map(|triangle| triangle.map(&mut add)).collect();
    geometry.check()?;
    geometry.trim_influences();
    let mut reservations = Vec::new();
    for channel in blend_channels(mesh) {
        let mut offsets = BTreeMap::new();
        for (shape, index) in channel
            .target_shape
            .iter()
            .flat_map(|shape| (0..shape.num_offsets).map(move |index| (shape, index)))
        {
            let weight = shape.offset_weights.get(index).map_or(1.0, |&weight| weight as f32);
            let position = weight * vector(shape.position_offsets[index]);
            let normal =
                shape.normal_offsets.get(index).map_or(Vec3::ZERO, |&one| weight * vector(one));
            ensure!(
                (position + normal).is_finite(),
                "blend shape '{}' is not finite; export it again",
                &*channel.element.name
            );
            let moved = copies.get(&shape.offset_vertices[index]).into_iter().flatten();
            offsets.extend(moved.map(|&vertex| (vertex, Offset { vertex, position, normal })));
        }
        reservations.push(Reservation::new(offsets.len() * size_of::<Offset>())?);
        geometry.morphs.push(offsets.into_values().collect());
    }
    if geometry.vertices.iter().any(|vertex| vertex.normal == Vec3::ZERO) {
        geometry.make_smooth_normals()?;
    }
    Ok(geometry)
}

/// Gives the model's last node its mesh.
pub fn add(
    model: &mut Model,
    (node, mesh): (&ufbx::Node, &ufbx::Mesh),
    places: &[usize],
    materials: &mut Materials,
) -> Result<()> {
    let (mut corners, mut face_corners) =
        (BTreeMap::<u32, Vec<u32>>::new(), vec![0; 3 * mesh.max_face_triangles]);
    for (index, &face) in mesh.faces.iter().enumerate().filter(|(_, face)| face.num_indices >= 3) {
        let points =
            &mesh.vertex_indices.as_ref()[face.index_begin as usize..][..face.num_indices as usize];
        ensure!(
            points.iter().all(|&point| (point as usize) < mesh.vertices.len()),
            "face {} has a vertex that does not exist; export it again",
            index + 1
        );
        let count = 3 * mesh.triangulate_face(&mut face_corners, face) as usize;
        corners
            .entry(mesh.face_material.get(index).copied().unwrap_or(0))
            .or_default()
            .extend(&face_corners[..count]);
    }
    let (mut parts, mut worn) = (Vec::new(), Vec::new());
    for (slot, corners) in corners {
        let index = materials
            .index_of(node.materials.as_ref().get(slot as usize).map(|one| &**one), mesh)?;
        let (mut geometry, material) = (geometry(mesh, &corners)?, &materials.all[index]);
        if let Some(map) = material.map(Map::Normal) {
            geometry.make_tangents(map.uv_set as usize)?;
        }
        parts.push((geometry, material.opacity >= 1.0 && material.alpha_mode == AlphaMode::Opaque));
        worn.push(index);
    }
    let place = model.nodes.len() - 1;
    let primitives = Mesh::together(parts)?.into_iter().zip(worn).map(|(mut made, material)| {
        made.skinning_modes = skinning_modes(mesh, &made.geometry);
        Primitive { mesh: made.into(), material }
    });
    model.nodes[place].primitives = primitives.collect();
    if let Some(deformer) = mesh.skin_deformers.as_ref().first() {
        model.nodes[place].skin = Some(model.skins.len());
        model.skins.push(skin(deformer, place, places)?);
    }
    for channel in blend_channels(mesh) {
        // Maya puts the deformer's name before the shape's.
        let name = channel
            .element
            .name
            .rsplit('.')
            .next()
            .filter(|name| !name.is_empty() && name.parse::<u32>().is_err());
        let name = name.unwrap_or(&channel.element.name);
        let name =
            if name.is_empty() { format!("morph {}", model.morphs.len() + 1) } else { name.into() };
        model.morphs.push(Morph {
            name,
            rest: Some(channel.weight as f32).filter(|weight| weight.is_finite()).unwrap_or(0.0),
        });
    }
    Ok(())
}
