//! Sorts draws into instanced batches.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, UVec4};

use super::camera::Camera;
use super::reflectors::Reflectors;
use super::snapshot::{Placement, Snapshot};
use crate::asset::{AlphaMode, MAX_MITRE, Mesh};
use crate::bounds::{Aabb, Frustum};
use crate::render::material::key::MaterialKey;
use crate::render::material::shader_features::ShaderFeatures;
use crate::render::material::table::{DrawState, MaterialTable};
use crate::render::shader_types::{Instance, InstanceExtras, Instancing};
use crate::scene::{BufferId, Copies, INSTANCE_MEMBERS, Scene, Viewpoint};
use crate::shader::Reads;

/// Draws with equal keys are one batch. The order of the fields is that of the costliest changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BatchKey {
    pub is_hull: bool,
    /// Part of a model that surrounds all else in view, such as a sky dome. Drawn last, it fails the early depth test.
    pub is_backdrop: bool,
    /// Where two of a model's surfaces coincide, the later in its file shows.
    pub file_rank: u16,
    /// Whether a blended surface hides what its model draws later behind it.
    pub writes_depth: bool,
    /// A caster that blocks only some of the light.
    pub is_translucent: bool,
    /// Some of its texels are left out.
    pub cutout: bool,
    pub material_key: u32,
    pub mesh: u64,
    /// None for all of its triangles.
    pub level_of_detail: Option<u8>,
    pub mirrored: bool,
    pub is_flattened: bool,
    /// A solid in a shadow map, drawn with its backing.
    pub capped: bool,
    /// A caster whose material makes no difference.
    pub only_positions: bool,
    /// The probe or the mirror that it shows.
    pub reflects: Option<u8>,
    /// The draw's row, if it has vertices of its own from the `skin` pass.
    pub posed: Option<u32>,
    /// A draw with copies of its own, which is a batch by itself.
    pub is_instanced: bool,
}

impl BatchKey {
    /// Whether its mesh and its transform alone decide which samples it covers.
    pub fn is_rigid(self, material_key: &MaterialKey) -> bool {
        !(self.cutout || self.is_instanced || self.is_flattened)
            && self.posed.is_none()
            && material_key.user_shader.is_none()
    }
}

/// What an instanced batch has in place of rows in the instance stream.
pub struct BatchCopies {
    pub uniforms: Instancing,
    pub records: Option<BufferId>,
}

/// The rows of the per-instance stream, for all of a frame's batches.
#[derive(Default)]
pub struct Instances {
    pub rows: Vec<Instance>,
    /// A row for each of those, in frames with motion vectors or with hooks that read object space.
    pub extras: Vec<InstanceExtras>,
}

#[derive(Clone)]
pub struct Batch<'scene> {
    pub key: BatchKey,
    pub mesh: &'scene Arc<Mesh>,
    pub instances: Range<u32>,
    pub bounds: Aabb,
    pub copies: Option<Arc<BatchCopies>>,
}

impl Batch<'_> {
    /// Whether its vertices or its copies have colours.
    pub fn has_colors(&self) -> bool {
        self.mesh.has_colors
            || self.copies.as_ref().is_some_and(|copies| copies.uniforms.components.w > 0)
    }
}

/// Gathers the instances of every pass of a frame into one list.
pub struct Batcher<'scene, 'a> {
    pub scene: &'scene Scene,
    /// That of the family's camera, whichever of its views is being batched.
    pub viewpoint: Viewpoint,
    pub camera: Camera,
    pub materials: &'a MaterialTable,
    pub reflectors: &'a Reflectors,
    /// False treats glass as opaque, for rays and for the views of the G-buffer.
    pub refracts: bool,
    pub traces: bool,
    pub has_hulls: bool,
    /// The frame before, if this one has motion vectors.
    pub previous: Option<&'a Snapshot>,
    pub instances: &'a mut Instances,
}

/// The rows of the draws whose bounds touch a frustum.
pub fn cull(scene: &Scene, frustum: Frustum) -> impl Iterator<Item = usize> {
    scene.draws_where(move |bounds| frustum.touches(bounds))
}

impl<'scene> Batcher<'scene, '_> {
    pub fn draw_state(&self, draw: usize) -> &DrawState {
        &self.materials.draw_states[self.scene.draw_material(draw)]
    }

    pub fn bounds_of(&self, draws: &[usize]) -> Aabb {
        draws.iter().map(|&draw| self.scene.draws.bounds[draw]).fold(Aabb::EMPTY, Aabb::union)
    }

    /// A draw's bounds, with room for its hull.
    pub fn bounds_with_hull(&self, camera: &Camera, draw: usize) -> Aabb {
        let bounds = self.scene.draws.bounds[draw];
        let Some(row) = self.draw_state(draw).hull else { return bounds };
        let hull = &self.materials.rows[row as usize];
        let furthest = camera.view_space(bounds.center().into()).z + bounds.half_size().length();
        let pixels = hull.hull_share * camera.size.y as f32 + 2.0;
        let width = hull.hull_metres * self.scene.hull_scale(draw)
            + pixels * camera.pixel_size_at(furthest);
        bounds.grown(MAX_MITRE * width.max(0.0))
    }

    pub fn material_key(&self, key: BatchKey) -> &MaterialKey {
        &self.materials.material_keys[key.material_key as usize]
    }

    pub fn sorted(&mut self, draws: Vec<usize>) -> Vec<Batch<'scene>> {
        let mut keyed: Vec<_> = draws.into_iter().map(|draw| (self.key(draw), draw)).collect();
        keyed.sort_unstable();
        self.batch(keyed, false)
    }

    pub fn casts_shadow(&self, draw: usize) -> bool {
        self.draw_state(draw).casts_shadows && self.scene.is_in_layers(draw, self.viewpoint.layers)
    }

    pub fn casters(&mut self, draws: impl Iterator<Item = usize>) -> Vec<Batch<'scene>> {
        // Only glass, cut-outs and users' shaders make a material key matter to a shadow.
        let plain = |key: BatchKey| {
            if self.is_glass(key) {
                // Glass takes no shadow from glass, so its front faces can cast, and leave no gap.
                BatchKey { cutout: true, capped: false, ..key }
            } else if key.cutout || self.material_key(key).user_shader.is_some() {
                key
            } else {
                BatchKey { material_key: 0, only_positions: true, ..key }
            }
        };
        let mut keyed: Vec<_> = draws
            .filter(|&draw| self.casts_shadow(draw))
            .map(|draw| (plain(self.caster_key(draw)), draw))
            .collect();
        keyed.sort_unstable();
        self.batch(keyed, false)
    }

    pub fn is_glass(&self, key: BatchKey) -> bool {
        !key.only_positions && self.material_key(key).features.contains(ShaderFeatures::GLASS)
    }

    fn caster_key(&self, draw: usize) -> BatchKey {
        let (key, mesh) = (self.key(draw), self.mesh(draw));
        let is_hollow = self.material_key(key).is_hollow(mesh);
        BatchKey {
            capped: mesh.closed && !key.cutout && !is_hollow,
            is_translucent: self.draw_state(draw).is_translucent(),
            file_rank: 0,
            ..key
        }
    }

    pub fn mesh(&self, draw: usize) -> &'scene Arc<Mesh> {
        self.scene.draws.mesh[draw].as_ref().expect("a draw with bounds has a mesh")
    }

    pub fn key(&self, draw: usize) -> BatchKey {
        let (draw_state, geometry) = (self.draw_state(draw), self.scene.draws.geometry_key[draw]);
        let cutout = draw_state.hooks.changes_coverage
            || match draw_state.alpha_mode {
                AlphaMode::Opaque => false,
                AlphaMode::Mask => true,
                AlphaMode::Blend => draw_state.has_alpha(geometry.has_vertex_alpha),
            };
        BatchKey {
            is_hull: false,
            is_backdrop: false,
            file_rank: draw_state.file_order.map_or(0, |order| order.rank),
            writes_depth: false,
            is_translucent: false,
            is_flattened: geometry.is_flattened,
            capped: false,
            reflects: None,
            only_positions: false,
            posed: geometry.is_deformed.then_some(draw as u32),
            is_instanced: geometry.is_instanced,
            cutout,
            material_key: draw_state.material_key,
            mesh: geometry.mesh,
            level_of_detail: None,
            mirrored: geometry.is_mirrored,
        }
    }

    /// Only a rigid, opaque mesh that one pass draws is simplified. Any other must match its depth in several.
    pub fn level_of_detail(&self, key: BatchKey, draw: usize, camera: &Camera) -> Option<u8> {
        let mesh = Some(self.mesh(draw)).filter(|mesh| mesh.has_levels_of_detail())?;
        let (state, bounds) = (self.draw_state(draw), self.scene.draws.bounds[draw]);
        let is_plain = key.is_rigid(self.material_key(key)) && !state.is_see_through;
        let radius = bounds.half_size().length();
        let nearest = camera.view_space(bounds.center().into()).z - radius;
        let may_simplify =
            is_plain && nearest > 0.0 && !self.traces && !self.materials.features.shows_through;
        may_simplify.then(|| mesh.level_of_detail(2.0 * radius / camera.pixel_size_at(nearest)))?
    }

    /// Joins neighbours with equal keys. A blended mesh with two sides is drawn twice over, so alone.
    pub fn batch(
        &mut self,
        draws: impl IntoIterator<Item = (BatchKey, usize)>,
        blended: bool,
    ) -> Vec<Batch<'scene>> {
        let mut batches: Vec<Batch> = Vec::new();
        let reads_object_space = self
            .materials
            .features
            .hooks_read
            .intersects(Reads::OBJECT_POSITION | Reads::REST_POSITION);
        for (key, draw) in draws {
            let (index, instance) = (self.instances.rows.len() as u32, self.instance(key, draw));
            let bounds = self.scene.draws.bounds[draw];
            if let Some(copies) = key.is_instanced.then(|| self.scene.copies(draw)).flatten() {
                let (instances, copies) =
                    (0..copies.count, Some(Arc::new(self.copies(draw, &copies, instance))));
                batches.push(Batch { key, mesh: self.mesh(draw), instances, bounds, copies });
                continue;
            }
            self.instances.rows.push(instance);
            if reads_object_space || self.previous.is_some() {
                let [row_x, row_y, row_z] = [0, 1, 2]
                    .map(|row| Mat4::from(self.previous_placement(draw).transform).row(row));
                self.instances.extras.push(InstanceExtras {
                    row_x,
                    row_y,
                    row_z,
                    mesh_scale: self.scene.draws.size[draw],
                    pad: 0.0,
                });
            }
            let alone = blended && self.material_key(key).double_sided;
            match batches.last_mut().filter(|batch| batch.key == key && !alone) {
                Some(batch) => {
                    (batch.instances.end, batch.bounds) = (index + 1, batch.bounds.union(bounds))
                }
                None => batches.push(Batch {
                    key,
                    mesh: self.mesh(draw),
                    instances: index..index + 1,
                    bounds,
                    copies: None,
                }),
            }
        }
        batches
    }

    fn previous_placement(&self, draw: usize) -> Placement {
        self.previous.map_or_else(
            || Placement::of(self.scene, draw),
            |previous| previous.placement(self.scene, draw),
        )
    }

    #[inline]
    fn instance(&self, key: BatchKey, draw: usize) -> Instance {
        let [x, y, z, _] =
            Mat4::from(self.scene.draw_transform(draw)).transpose().to_cols_array_2d();
        let (node, own) = (self.scene.draws.node[draw], self.scene.draw_material(draw));
        let features = self.material_key(key).features;
        let hull = self.materials.draw_states[own].hull.filter(|_| key.is_hull);
        let deformation = (features.contains(ShaderFeatures::SURFACE_PATTERN)
            || self.materials.features.strokes.surface_noise)
            .then(|| self.scene.deformation(draw));
        let flatten = key
            .is_flattened
            .then(|| self.scene.flattening(draw))
            .flatten()
            .map_or([0.0; 2], |(pivot, amount)| self.camera.flattening(pivot.into(), amount));
        Instance {
            rows: [x, y, z],
            node,
            material: hull.unwrap_or(own as u32),
            hull_scale: hull.map_or(1.0, |_| self.scene.hull_scale(draw)),
            skin_scale: deformation.flatten().map_or(1.0, |deformation| deformation.skin_scale()),
            glass_thickness: match features.contains(ShaderFeatures::GLASS) {
                true => 1.3 * self.scene.draws.bounds[draw].half_size().min_element(),
                false => 0.0,
            },
            flatten,
        }
    }

    fn copies(&self, draw: usize, copies: &Copies, instance: Instance) -> BatchCopies {
        let Instance { node, material, hull_scale, skin_scale, glass_thickness, flatten, .. } =
            instance;
        let (now, before) = (Placement::of(self.scene, draw), self.previous_placement(draw));
        let members = INSTANCE_MEMBERS.map(|(name, ..)| copies.records?.1.member(name));
        let uniforms = Instancing {
            to_world: now.root.into(),
            to_root: (now.root.inverse() * now.transform).into(),
            previous_to_world: before.root.into(),
            previous_to_root: (before.root.inverse() * before.transform).into(),
            offsets: UVec4::from(
                members.map(|member| member.map_or(0, |member| member.offset as u32)),
            ),
            components: UVec4::from(
                members.map(|member| member.map_or(0, |member| member.ty.components as u32)),
            ),
            mesh_scale: self.scene.draws.size[draw],
            stride: copies.records.map_or(0, |records| records.1.stride as u32),
            node,
            material,
            hull_scale,
            skin_scale,
            flatten: flatten.into(),
            glass_thickness,
            vertex_colors: self.draw_state(draw).vertex_colors.into(),
        };
        BatchCopies { uniforms, records: copies.records.map(|records| records.0) }
    }
}
