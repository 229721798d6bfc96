//! The scene as rays see it, in one table of cells: a header, each rigid mesh once, and then what
//! is written anew for each frame, which is the posed meshes and the instances.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::{Affine3A, Mat4, UVec4, Vec3, Vec4};
use rayon::prelude::*;

use super::bvh::{NODE_CELLS, Tree, cell};
use crate::asset::{AlphaMode, Mesh};
use crate::bounds::Aabb;
use crate::diagnostic::{Result, ensure, warn_once};
use crate::gpu::{Buffer, BufferSlice, Frame, Memory};
use crate::render::material::shader_features::ShaderFeatures;
use crate::render::material::table::MaterialTable;
use crate::render::shader_constants::ONLY_FOR_SHADOWS;
use crate::render::shader_constants::RayFlags;
use crate::scene::Scene;
use crate::shader::CELL_BYTES;

/// A triangle is its corners, each with the place of its vertex. A vertex is its normal, UVs and colour.
const TRIANGLE_CELLS: usize = 3;
const VERTEX_CELLS: usize = 3;
/// The rows into its mesh's space; then its mesh's first cell and its nodes' end, its material and its flags.
const INSTANCE_CELLS: usize = 4;

/// An instance, as a driver needs it.
pub struct Placed {
    pub corners: BufferSlice,
    /// The mesh's id.
    pub mesh: u64,
    /// The draw, if its mesh is posed.
    pub posed_draw: Option<usize>,
    pub flags: RayFlags,
    /// Whether some of its triangles are only for shadows.
    pub has_caps: bool,
    pub transform: Affine3A,
}

struct CachedBvh {
    mesh: Weak<Mesh>,
    tree: Tree,
    /// Where it is at rest in the table, if it is.
    place: Option<usize>,
}

#[derive(Default)]
pub struct TraceGeometry {
    held: HashMap<u64, CachedBvh>,
    buffer: Option<Buffer>,
    /// The end of the rigid meshes.
    rigid_end: usize,
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = &[u32; 3]> {
    mesh.geometry.triangles.iter().chain(&mesh.shadow_caps)
}

fn boxes(mesh: &Mesh, positions: &[Vec3]) -> Vec<Aabb> {
    let around =
        |corners: &[u32; 3]| Aabb::around(corners.map(|corner| positions[corner as usize]));
    triangles(mesh).map(around).collect()
}

fn cell_count(mesh: &Mesh) -> usize {
    let (triangles, vertices) = (triangles(mesh).count(), mesh.geometry.positions.len());
    triangles * (2 * NODE_CELLS + TRIANGLE_CELLS) - NODE_CELLS + vertices * VERTEX_CELLS
}

/// A mesh's BVH nodes, triangles and vertices, as cells.
fn mesh_cells(
    mesh: &Mesh,
    tree: &Tree,
    (positions, normals): (Vec<Vec3>, Vec<Vec3>),
) -> Vec<UVec4> {
    let mut cells = tree.cells(&boxes(mesh, &positions), TRIANGLE_CELLS);
    let first_vertex = cells.len() + triangles(mesh).count() * TRIANGLE_CELLS;
    for (index, corners) in triangles(mesh).enumerate() {
        let mark = if index < mesh.geometry.triangles.len() { 0 } else { ONLY_FOR_SHADOWS };
        let place = |corner: u32| (first_vertex + corner as usize * VERTEX_CELLS) as u32;
        cells.extend(corners.map(|corner| cell(positions[corner as usize], place(corner) | mark)));
    }
    for (vertex, normal) in mesh.geometry.vertices.iter().zip(normals) {
        cells.extend([cell(normal, 0), bytemuck::cast(vertex.uvs), bytemuck::cast(vertex.color)]);
    }
    cells
}

fn flags(mesh: &Mesh, materials: &MaterialTable, material: usize) -> RayFlags {
    let draw_state = materials.draw_states[material];
    let (material_key, is_glass) = (
        &materials.material_keys[draw_state.material_key as usize],
        draw_state.features.contains(ShaderFeatures::GLASS),
    );
    let has_holes =
        draw_state.has_alpha(mesh.has_transparency) && draw_state.alpha_mode != AlphaMode::Opaque;
    let all = [
        (RayFlags::CASTS, draw_state.casts_shadows),
        (RayFlags::CAPPED, mesh.closed && !has_holes && !material_key.is_hollow(mesh)),
        (RayFlags::SOLID, mesh.closed && mesh.shadow_caps.is_empty()),
        (RayFlags::TWO_SIDED, material_key.double_sided || is_glass),
        (RayFlags::HOLED, has_holes),
        (RayFlags::BLENDED, draw_state.is_see_through || draw_state.is_translucent()),
        (RayFlags::GLASS, is_glass),
        (RayFlags::TINTED, draw_state.vertex_colors && mesh.has_colors),
        (RayFlags::MIRROR, draw_state.features.contains(ShaderFeatures::MIRROR)),
        (RayFlags::METAL, draw_state.features.contains(ShaderFeatures::METAL)),
    ];
    all.into_iter().filter(|flag| flag.1).map(|flag| flag.0).collect()
}

impl TraceGeometry {
    /// Brings the table up to date.
    pub fn upload(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        materials: &MaterialTable,
    ) -> Result<(BufferSlice, Vec<Placed>)> {
        // A driver with ray queries builds its own.
        let new_tree =
            if frame.device.limits.ray_queries { |_: &[Aabb]| Tree::default() } else { Tree::new };
        let mesh =
            |draw: usize| scene.draws.mesh[draw].as_ref().expect("a draw with bounds has a mesh");
        let is_seen = |&draw: &usize| {
            materials.draw_states[scene.draw_material(draw)].opacity > 0.0
                && !mesh(draw).geometry.triangles.is_empty()
                && scene.draw_transform(draw).inverse().is_finite()
        };
        let layers = scene.viewpoint().layers;
        let mut draws: Vec<usize> = scene.draws_where(|_| true).filter(is_seen).collect();
        draws.retain(|&draw| scene.is_in_layers(draw, layers));
        if draws.extract_if(.., |draw| scene.draws.geometry_key[*draw].is_instanced).count() > 0 {
            warn_once(
                "rays do not meet instances, so they cast no traced shadows and show in no traced reflection; use --raytrace=indirect to keep those rasterised",
            );
        }
        let (posed, rigid): (Vec<usize>, Vec<usize>) =
            draws.iter().partition(|&&draw| scene.deformation(draw).is_some());
        let distinct = |draws: &[usize]| {
            let mut meshes: Vec<&Arc<Mesh>> = draws.iter().map(|&draw| mesh(draw)).collect();
            meshes.sort_by_key(|mesh| mesh.id);
            meshes.dedup_by_key(|mesh| mesh.id);
            meshes
        };
        let at_rest = distinct(&rigid);
        let moving: usize = posed.iter().map(|&draw| cell_count(mesh(draw))).sum();
        let moving = moving + draws.len() * (2 * NODE_CELLS + INSTANCE_CELLS);
        let bytes = |cells: usize| (cells * CELL_BYTES) as u64;
        let needed = bytes(1 + at_rest.iter().map(|mesh| cell_count(mesh)).sum::<usize>() + moving);
        let most = frame.device.limits.storage_buffer_bytes;
        ensure!(
            needed <= most,
            "tracing this scene needs a table of {} MiB, and this GPU's limit for one buffer is {} MiB; \
             use fewer triangles or fewer posed copies, or leave --raytrace out",
            needed >> 20,
            most >> 20
        );
        self.hold(&distinct(&draws), new_tree);

        let is_missing = |mesh: &&Arc<Mesh>| self.held[&mesh.id].place.is_none();
        let missing: usize =
            at_rest.iter().copied().filter(is_missing).map(|mesh| cell_count(mesh)).sum();
        let size = self.buffer.as_ref().map_or(0, Buffer::size);
        if size < bytes(self.rigid_end.max(1) + missing + moving) {
            let size = needed.next_power_of_two().min(most);
            self.buffer = Some(Buffer::new(frame.device, "ray world", size, Memory::Device)?);
            self.held.values_mut().for_each(|held| held.place = None);
            self.rigid_end = 1;
        }
        let buffer = self.buffer.as_ref().expect("it was made if there was none");
        let mut write = |at: usize, cells: &[UVec4]| {
            frame.write_buffer(buffer.slice(bytes(at), bytes(cells.len())), cells)
        };
        for mesh in at_rest {
            let held = self.held.get_mut(&mesh.id).expect("every mesh is held");
            if held.place.is_none() {
                let cells = mesh_cells(mesh, &held.tree, mesh.posed(&[], &[], 0.0));
                write(self.rigid_end, &cells)?;
                held.place = Some(self.rigid_end);
                self.rigid_end += cells.len();
            }
        }

        let (mut cells, mut instances, mut bounds) = (Vec::new(), Vec::new(), Vec::new());
        let mut placed = Vec::new();
        for draw in draws {
            let (held, material) = (&self.held[&mesh(draw).id], scene.draw_material(draw));
            let place = match scene.deformation(draw) {
                None => held.place.unwrap_or_default(),
                Some(deformation) => {
                    let place = self.rigid_end + cells.len();
                    cells.extend(mesh_cells(mesh(draw), &held.tree, deformation.vertices()));
                    place
                }
            };
            let inward = Mat4::from(scene.draw_transform(draw).inverse());
            instances.extend([0, 1, 2].map(|row| bytemuck::cast::<Vec4, UVec4>(inward.row(row))));
            let flags = flags(mesh(draw), materials, material);
            instances.push(UVec4::new(
                place as u32,
                (place + held.tree.cell_count()) as u32,
                material as u32,
                flags.bits(),
            ));
            bounds.push(scene.draws.bounds[draw]);
            let corners = triangles(mesh(draw)).count() * TRIANGLE_CELLS;
            placed.push(Placed {
                corners: buffer.slice(bytes(place + held.tree.cell_count()), bytes(corners)),
                mesh: mesh(draw).id,
                posed_draw: scene.deformation(draw).map(|_| draw),
                flags,
                has_caps: !mesh(draw).shadow_caps.is_empty(),
                transform: scene.draw_transform(draw),
            });
        }
        let (top, root) = (new_tree(&bounds), self.rigid_end + cells.len());
        cells.extend(top.cells(&bounds, INSTANCE_CELLS).into_iter().chain(instances));
        write(0, &[UVec4::new(root as u32, (root + top.cell_count()) as u32, 0, 0)])?;
        write(self.rigid_end, &cells)?;
        Ok((buffer.whole(), placed))
    }

    /// Builds each mesh's tree once, at rest. A pose only refits it.
    fn hold(&mut self, meshes: &[&Arc<Mesh>], new_tree: fn(&[Aabb]) -> Tree) {
        self.held.retain(|_, held| held.mesh.strong_count() > 0);
        let build = |mesh: &&Arc<Mesh>| {
            let tree = new_tree(&boxes(mesh, &mesh.geometry.positions));
            (mesh.id, CachedBvh { mesh: Arc::downgrade(mesh), tree, place: None })
        };
        let new: Vec<_> =
            meshes.par_iter().filter(|mesh| !self.held.contains_key(&mesh.id)).map(build).collect();
        self.held.extend(new);
    }
}
