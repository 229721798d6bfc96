//! glTF primitives as triangle meshes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked::Valid;
use rayon::prelude::*;

use super::materials::Draft;
use super::source::Source;
use super::vertices::Reader;
use crate::asset::{AlphaMode, Geometry, Influence, Map, Mesh, Primitive};
use crate::budget::Charge;
use crate::diagnostic::{Error, Result, fault};

/// A primitive's place in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Address {
    mesh: usize,
    primitive: usize,
}

impl Address {
    fn find(self, source: &Source) -> &mesh::Primitive {
        &source.root.meshes[self.mesh].primitives[self.primitive]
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
    charge: Charge,
}

/// Every mesh's primitives, of which only the `used` meshes have any.
/// The last of `materials` is for primitives without one.
pub fn read(
    source: &Source,
    used: &BTreeSet<usize>,
    materials: &[Draft],
) -> Result<Vec<Arc<[Primitive]>>> {
    let groups = by_shared_vertices(source, used);
    let read_group = |group: &Vec<Address>| parts(source, group, materials.len() - 1);
    let mut by_mesh: Vec<Vec<Part>> = source.root.meshes.iter().map(|_| Vec::new()).collect();
    // Collected first, so that the same error is reported on every run.
    for parts in groups.par_iter().map(read_group).collect::<Vec<_>>() {
        parts?.into_iter().for_each(|part| by_mesh[part.first.mesh].push(part));
    }
    let meshes: Vec<_> = by_mesh.into_par_iter().map(|parts| finish(parts, materials)).collect();
    meshes.into_iter().collect()
}

/// Old avatars give a hundred primitives the same huge accessors, which are best decoded once.
fn by_shared_vertices(source: &Source, used: &BTreeSet<usize>) -> Vec<Vec<Address>> {
    let mut groups: BTreeMap<_, Vec<Address>> = BTreeMap::new();
    for &mesh in used {
        for (index, primitive) in source.root.meshes[mesh].primitives.iter().enumerate() {
            let targets = primitive.targets.iter().flatten();
            let targets: Vec<_> =
                targets.map(|target| [target.positions, target.normals]).collect();
            let group = groups.entry((&primitive.attributes, targets)).or_default();
            group.push(Address { mesh, primitive: index });
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_unstable();
    groups
}

/// Reads primitives that share their vertices, merging those that also share a mesh and a material.
fn parts(source: &Source, group: &[Address], plain_material: usize) -> Result<Vec<Part>> {
    let reader = Reader { source, primitive: group[0].find(source) };
    if !reader.has(Semantic::Positions) {
        return Ok(Vec::new());
    }
    let all = reader.vertices().map_err(|error| group[0].blame(error))?;
    let mut charges = vec![Charge::new(all.bytes())?];
    let mut merged = BTreeMap::new();
    for &address in group {
        let primitive = address.find(source);
        let triangles = triangles(&Reader { source, primitive }, all.positions.len())
            .map_err(|error| address.blame(error))?;
        charges.push(Charge::new(size_of_val(&triangles[..]))?);
        let material = primitive.material.map_or(plain_material, |material| material.value());
        merged.entry((address.mesh, material)).or_insert((address, Vec::new())).1.extend(triangles);
    }
    let mut places = vec![UNUSED; all.positions.len()];
    let drawn = merged.into_iter().filter(|(_, (_, triangles))| !triangles.is_empty());
    let parts = drawn.map(|((_, material), (first, mut triangles))| {
        let picked = renumber(&mut triangles, &mut places);
        let geometry = all.gather(&picked, triangles)?;
        geometry.check().map_err(|error| first.blame(error))?;
        Ok(Part {
            first,
            material,
            has_normals: reader.has(Semantic::Normals),
            has_tangents: reader.has(Semantic::Normals) && reader.has(Semantic::Tangents),
            charge: Charge::new(geometry.bytes())?,
            geometry,
        })
    });
    parts.collect()
}

fn triangles(reader: &Reader, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
    let indices = reader.indices(vertex_count)?;
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertex_count) {
        return Err(fault!("it has {vertex_count} vertices, but a triangle uses index {index}"));
    }
    let _fits = Charge::new(indices.len() * size_of::<[u32; 3]>())?;
    let runs = indices.windows(3);
    Ok(match reader.primitive.mode {
        Valid(Mode::Triangles) => indices.as_chunks().0.to_vec(),
        Valid(Mode::TriangleStrip) => {
            runs.enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect()
        }
        Valid(Mode::TriangleFan) => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
        _ => Vec::new(),
    })
}

const UNUSED: u32 = u32::MAX;

/// Points `triangles` into the list of the vertices that they use, which is returned.
/// `places` is scratch, with an `UNUSED` for each vertex before and after.
fn renumber(triangles: &mut [[u32; 3]], places: &mut [u32]) -> Vec<u32> {
    let corners = triangles.as_flattened_mut();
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
        self.charge = Charge::default();
        self.charge = Charge::new(self.geometry.bytes())?;
        Ok(())
    }
}
