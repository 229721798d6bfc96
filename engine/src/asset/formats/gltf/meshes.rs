//! glTF primitives as triangle meshes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked::{Invalid, Valid};
use rayon::prelude::*;
use serde_json::Value;

use super::draco::{self, Unpacked};
use super::fields::Fields;
use super::materials::Draft;
use super::source::Source;
use super::vertices::Reader;
use crate::asset::progress::Job;
use crate::asset::{AlphaMode, Geometry, Influence, Map, Mesh, Primitive};
use crate::budget::Reservation;
use crate::diagnostic::{Error, Result, fault};

/// A primitive's place in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Address {
    mesh: usize,
    primitive: usize,
    material: usize,
}

impl Address {
    fn find(self, source: &Source) -> &mesh::Primitive {
        &source.root.meshes[self.mesh].primitives[self.primitive]
    }

    fn draco(self, source: &Source) -> Option<&Value> {
        let primitive = &source.document["meshes"][self.mesh]["primitives"][self.primitive];
        primitive["extensions"].get(draco::EXTENSION)
    }

    fn blame(self, error: Error) -> Error {
        error.within(format_args!("mesh {}, primitive {}", self.mesh, self.primitive))
    }
}

/// One or more primitives of a mesh, with just the vertices that they use.
struct Part {
    first: Address,
    material: usize,
    geometry: Geometry,
    has_normals: bool,
    has_tangents: bool,
    reservation: Reservation,
}

/// Every mesh's primitives, of which only the `used` meshes have any.
/// `primitive_materials` has, for each mesh, the material of each of its primitives.
/// `job` takes a step for each used mesh.
pub fn read(
    source: &Source,
    used: &BTreeSet<usize>,
    materials: &[Draft],
    primitive_materials: &[Vec<usize>],
    job: &Job,
) -> Result<Vec<Arc<[Primitive]>>> {
    let groups = by_shared_vertices(source, used, materials, primitive_materials);
    let read_group =
        |group: &Vec<Address>| parts(source, group, materials[group[0].material].uv_sets);
    let mut by_mesh: Vec<Vec<Part>> = source.root.meshes.iter().map(|_| Vec::new()).collect();
    // Collected first, so that the same error is reported on every run.
    for parts in groups.par_iter().map(read_group).collect::<Vec<_>>() {
        parts?.into_iter().for_each(|part| by_mesh[part.first.mesh].push(part));
    }
    let meshes = by_mesh.into_par_iter().enumerate().map(|(mesh, parts)| {
        let primitives = finish(parts, materials);
        if used.contains(&mesh) {
            job.step();
        }
        primitives
    });
    meshes.collect::<Vec<_>>().into_iter().collect()
}

/// Old avatars give a hundred primitives the same huge accessors, which are best decoded once.
fn by_shared_vertices(
    source: &Source,
    used: &BTreeSet<usize>,
    materials: &[Draft],
    primitive_materials: &[Vec<usize>],
) -> Vec<Vec<Address>> {
    let mut groups: BTreeMap<_, Vec<Address>> = BTreeMap::new();
    for &mesh in used {
        for (index, primitive) in source.root.meshes[mesh].primitives.iter().enumerate() {
            let targets = primitive.targets.iter().flatten();
            let targets: Vec<_> =
                targets.map(|target| [target.positions, target.normals]).collect();
            let address =
                Address { mesh, primitive: index, material: primitive_materials[mesh][index] };
            let uv_sets = materials[address.material].uv_sets;
            let stream = address.draco(source).map(|draco| draco["bufferView"].whole());
            groups
                .entry((&primitive.attributes, targets, stream, uv_sets))
                .or_default()
                .push(address);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_unstable();
    groups
}

/// Reads primitives that share their vertices, merging those that also share a mesh and a material.
fn parts(source: &Source, group: &[Address], uv_sets: [u32; 2]) -> Result<Vec<Part>> {
    let blame_first = |error| group[0].blame(error);
    let draco = group[0].draco(source).map(|described| Unpacked::new(source, described));
    let draco = draco.transpose().map_err(blame_first)?;
    let reader = Reader { source, primitive: group[0].find(source), draco: draco.as_ref() };
    if !reader.has(Semantic::Positions) {
        return Ok(Vec::new());
    }
    let all = reader.vertices(uv_sets).map_err(blame_first)?;
    let mut reservations = vec![Reservation::new(all.bytes())?];
    let mut merged = BTreeMap::new();
    for &address in group {
        let primitive = address.find(source);
        let (shape, corners) = corners(&Reader { primitive, ..reader }, all.positions.len())
            .map_err(|error| address.blame(error))?;
        reservations.push(Reservation::new(size_of_val(&corners[..]))?);
        let key = (address.mesh, address.material, shape);
        merged.entry(key).or_insert((address, Vec::new())).1.extend(corners);
    }
    let mut places = vec![UNUSED; all.positions.len()];
    let drawn = merged.into_iter().filter(|(_, (_, corners))| !corners.is_empty());
    let parts = drawn.map(|((_, material, shape), (first, mut corners))| {
        let geometry = match shape {
            Shape::Points => all.dots(&corners),
            Shape::Lines => all.rods(&corners),
            Shape::Triangles => {
                let picked = renumber(&mut corners, &mut places);
                all.gather(&picked, corners.as_chunks().0.to_vec())
            }
        };
        let geometry = geometry.map_err(|error| first.blame(error))?;
        geometry.check().map_err(|error| first.blame(error))?;
        Ok(Part {
            first,
            material,
            has_normals: reader.has(Semantic::Normals) || shape != Shape::Triangles,
            has_tangents: reader.has(Semantic::Normals) && reader.has(Semantic::Tangents),
            reservation: Reservation::new(geometry.bytes())?,
            geometry,
        })
    });
    parts.collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Points,
    Lines,
    Triangles,
}

/// The vertices of each of a primitive's shapes, one shape after another.
fn corners(reader: &Reader, vertex_count: usize) -> Result<(Shape, Vec<u32>)> {
    let mut indices = reader.indices(vertex_count)?;
    let _fits = Reservation::new(indices.len() * size_of::<[u32; 3]>())?;
    let mode = match reader.primitive.mode {
        _ if reader.draco.is_some() => Mode::Triangles,
        Valid(mode) => mode,
        Invalid => return Err(fault!("its mode is unknown; export it again")),
    };
    match mode {
        Mode::Lines => indices.truncate(indices.len() / 2 * 2),
        Mode::Triangles => indices.truncate(indices.len() / 3 * 3),
        Mode::LineLoop if indices.len() > 2 => indices.push(indices[0]),
        _ => {}
    }
    let runs = indices.windows(3);
    Ok(match mode {
        Mode::Points => (Shape::Points, indices),
        Mode::Lines => (Shape::Lines, indices),
        Mode::LineLoop | Mode::LineStrip => {
            (Shape::Lines, indices.windows(2).flatten().copied().collect())
        }
        Mode::Triangles => (Shape::Triangles, indices),
        Mode::TriangleStrip => {
            let face = |(i, run): (usize, &[u32])| [run[0], run[1 + i % 2], run[2 - i % 2]];
            (Shape::Triangles, runs.enumerate().flat_map(face).collect())
        }
        Mode::TriangleFan => {
            (Shape::Triangles, runs.flat_map(|run| [run[1], run[2], indices[0]]).collect())
        }
    })
}

const UNUSED: u32 = u32::MAX;

/// Points `corners` into the list of the vertices that they use, which is returned.
/// `places` is scratch, with an `UNUSED` for each vertex before and after.
fn renumber(corners: &mut [u32], places: &mut [u32]) -> Vec<u32> {
    let is_new = |&vertex: &u32| std::mem::replace(&mut places[vertex as usize], 0) == UNUSED;
    let mut picked: Vec<u32> = corners.iter().copied().filter(is_new).collect();
    picked.sort_unstable();
    picked.iter().zip(0..).for_each(|(&vertex, place)| places[vertex as usize] = place);
    corners.iter_mut().for_each(|vertex| *vertex = places[*vertex as usize]);
    picked.iter().for_each(|&vertex| places[vertex as usize] = UNUSED);
    picked
}

fn finish(mut parts: Vec<Part>, materials: &[Draft]) -> Result<Arc<[Primitive]>> {
    parts.sort_by_key(|part| part.first);
    let targets = parts.iter().map(|part| part.geometry.morphs.len()).max().unwrap_or(0);
    if parts.iter().any(|part| !part.geometry.influences.is_empty()) {
        // A skin moves all of a mesh, so a part without weights follows the first joint.
        for part in parts.iter_mut().filter(|part| part.geometry.influences.is_empty()) {
            let count = part.geometry.positions.len();
            part.geometry.influences = vec![Influence { joint: 0, weight: 1.0 }; count];
        }
    }
    let complete = |part: &mut Part| {
        part.complete(targets, &materials[part.material]).map_err(|error| part.first.blame(error))
    };
    parts.par_iter_mut().map(complete).collect::<Vec<_>>().into_iter().collect::<Result<()>>()?;

    let used: Vec<usize> = parts.iter().map(|part| part.material).collect();
    let is_opaque = |index: usize| materials[index].material.alpha_mode == AlphaMode::Opaque;
    let parts = parts.into_iter().map(|part| (part.geometry, is_opaque(part.material)));
    let meshes = Mesh::together(parts.collect())?.into_iter().map(Arc::new);
    Ok(meshes.zip(used).map(|(mesh, material)| Primitive { mesh, material }).collect())
}

impl Part {
    fn complete(&mut self, targets: usize, material: &Draft) -> Result<()> {
        self.geometry.trim_influences();
        if !self.has_normals {
            self.geometry.make_flat_normals()?;
        }
        if let Some(map) = material.reference(Map::Normal).filter(|_| !self.has_tangents) {
            self.geometry.make_tangents(map.uv_set as usize)?;
        }
        self.geometry.morphs.resize(targets, Vec::new());
        self.reservation = Reservation::default();
        self.reservation = Reservation::new(self.geometry.bytes())?;
        Ok(())
    }
}
