//! One mesh for each material's run of triangles.

use glam::{Vec3, Vec4};

use super::document::{self, Document};
use crate::asset::{Geometry, Influence, Material, Mesh, Offset, Primitive, SkinningMode, Vertex};
use crate::budget::Reservation;
use crate::diagnostic::Result;

const UNUSED: u32 = u32::MAX;

/// Heaviest first, and summing to 1.
fn skinning(vertex: &document::Vertex) -> ([Influence; 4], SkinningMode) {
    let mut all = vertex.bones.map(|(bone, weight)| match bone {
        Some(bone) if weight > 0.0 => Influence { joint: bone as u32, weight },
        _ => Influence::default(),
    });
    let bend = match vertex.bend {
        _ if all.iter().filter(|one| one.weight > 0.0).count() < 2 => SkinningMode::Linear,
        SkinningMode::Spherical { center, ends: [first, second] }
            if all[1].weight > all[0].weight =>
        {
            SkinningMode::Spherical { center, ends: [second, first] }
        }
        bend => bend,
    };
    all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    all[0].weight = all[0].weight.max(1e-9);
    let total: f32 = all.iter().map(|one| one.weight).sum();
    (all.map(|one| Influence { weight: one.weight / total, ..one }), bend)
}

/// `places` says where each of the file's vertices is in the mesh. A vertex named twice gets the sum.
fn offsets<T: Copy + std::ops::AddAssign>(all: &[(u32, T)], places: &[u32]) -> Vec<(u32, T)> {
    let moved = all.iter().map(|&(vertex, offset)| (places[vertex as usize], offset));
    let mut morph_offsets: Vec<_> = moved.filter(|one| one.0 != UNUSED).collect();
    morph_offsets.sort_by_key(|one| one.0);
    morph_offsets
        .dedup_by(|later, first| (later.0 == first.0).then(|| first.1 += later.1).is_some());
    morph_offsets
}

pub fn build(file: &Document, materials: &[Material]) -> Result<Vec<Primitive>> {
    let mut reservations = vec![Reservation::new(
        file.materials.len() * file.morphs.len() * 3 * size_of::<Vec<Offset>>(),
    )?];
    let (mut parts, mut extras, mut rest) = (Vec::new(), Vec::new(), &file.indices[..]);
    let mut places = vec![UNUSED; file.vertices.len()];
    for (index, (material, converted)) in file.materials.iter().zip(materials).enumerate() {
        let indices = rest.split_off(..material.index_count).unwrap_or_default();
        let (mut geometry, mut skinning_modes) = (Geometry::default(), Vec::new());
        let mut add = |index: u32| {
            let (place, from) = (&mut places[index as usize], &file.vertices[index as usize]);
            if *place == UNUSED {
                *place = geometry.positions.len() as u32;
                geometry.positions.push(from.position);
                let color = match material.has_vertex_colors {
                    true => {
                        crate::color::Color(from.extra.clamp(Vec4::ZERO, Vec4::ONE).into()).linear()
                    }
                    false => Vec4::ONE.with_x(if material.has_edge {
                        from.edge.clamp(0.0, 100.0)
                    } else {
                        1.0
                    }),
                };
                let uvs = [from.uv.into(), [from.extra.x, from.extra.y]];
                geometry.vertices.push(Vertex {
                    normal: from.normal,
                    uvs,
                    color: color.into(),
                    ..Vertex::default()
                });
                if !file.bones.is_empty() {
                    let (influences, bend) = skinning(from);
                    geometry.influences.extend(influences);
                    skinning_modes.push(bend);
                }
            }
            *place
        };
        // Mirroring has turned them round.
        geometry.triangles =
            indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b].map(&mut add)).collect();
        if indices.is_empty() {
            continue;
        }
        geometry.trim_influences();
        let mut uv_morphs = Vec::new();
        for (morph, described) in file.morphs.iter().enumerate() {
            let offset = |(vertex, position)| Offset { vertex, position, normal: Vec3::ZERO };
            geometry
                .morphs
                .push(offsets(&described.vertices, &places).into_iter().map(offset).collect());
            let uvs = offsets(&described.uvs, &places);
            reservations.push(Reservation::new(size_of_val(&uvs[..]))?);
            uv_morphs.extend((!uvs.is_empty()).then_some((morph, uvs)));
        }
        indices.iter().for_each(|&index| places[index as usize] = UNUSED);
        if skinning_modes.iter().all(|bend| matches!(bend, SkinningMode::Linear)) {
            skinning_modes = Vec::new();
        }
        reservations.push(Reservation::new(geometry.bytes())?);
        parts.push((geometry, converted.opacity >= 1.0));
        extras.push((index, skinning_modes, uv_morphs));
    }
    drop(reservations);
    let finish = |(mut mesh, (material, skinning_modes, uv_morphs)): (Mesh, _)| {
        (mesh.skinning_modes, mesh.uv_morphs) = (skinning_modes, uv_morphs);
        Primitive { mesh: mesh.into(), material }
    };
    Ok(Mesh::together(parts)?.into_iter().zip(extras).map(finish).collect())
}
