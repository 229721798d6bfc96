//! Draws batches of meshes, for whichever pass asks.

use std::ops::Range;

use glam::{Mat4, Vec3};
use smallvec::SmallVec;

use crate::asset::Map;
use crate::diagnostic::Result;
use crate::gpu::{Binding, BufferSlice, Cull};
use crate::graph::{Pass, Recorder};
use crate::render::gpu_scene::meshes::{MeshStore, VERTEX_STREAMS};
use crate::render::gpu_scene::skins::Posed;
use crate::render::material::character::face_uniforms;
use crate::render::material::key::MaterialKey;
use crate::render::material::shader_features::ShaderFeatures;
use crate::render::material::textures::{TextureStore, buffer_binding, published_name};
use crate::render::material::variant::{DrawFeatures, MAP_SAMPLERS};
use crate::render::shader_constants::{DRAW_SET, INSTANCE_SET};
use crate::render::shader_types::{Instance, PosedCopies, VertexGeometry};
use crate::render::view::batches::Batch;
use crate::scene::{BufferId, Scene};
use crate::shader::NameId;
use crate::stopwatch::Attribution;

const POSED: NameId = NameId::of("posed");
const PLACEMENTS: NameId = NameId::of("placements");
const MOTION: NameId = NameId::of("motion");
const HEAD: NameId = NameId::of("head");
const FACE: NameId = NameId::of("face");
const INSTANCING: NameId = NameId::of("instancing");
const RECORDS: NameId = NameId::of("records");
const PREVIOUS_RECORDS: NameId = NameId::of("previous_records");
const POSED_COPIES: NameId = NameId::of("posed_copies");
const POSED_VERTICES: NameId = NameId::of("posed_vertices");
const PREVIOUS_VERTICES: NameId = NameId::of("previous_vertices");

/// The name under which the graph publishes an array of instances as it was in the frame before.
pub fn previous_records_name(buffer: BufferId) -> NameId {
    PREVIOUS_RECORDS.numbered(buffer.0.to_bits())
}

/// The culling modes that a batch is drawn with, once for each.
pub type Sides = fn(&Batch, &MaterialKey) -> &'static [Cull];

pub fn as_material_says(batch: &Batch, material_key: &MaterialKey) -> &'static [Cull] {
    match (batch.key.is_hull, material_key.double_sided) {
        (true, _) => &[Cull::Front],
        (false, true) => &[Cull::None],
        (false, false) => &[Cull::Back],
    }
}

/// Draws a blended surface's back faces before its front faces.
pub fn back_then_front(_: &Batch, material_key: &MaterialKey) -> &'static [Cull] {
    if material_key.double_sided { &[Cull::Front, Cull::Back] } else { &[Cull::Back] }
}

pub struct MeshDraws<'a> {
    pub store: &'a MeshStore,
    pub textures: &'a TextureStore,
    pub material_keys: &'a [MaterialKey],
    pub instances: BufferSlice,
    /// What that buffer holds.
    pub instance_rows: &'a [Instance],
    pub instance_extras: BufferSlice,
    pub posed: Posed,
    pub scene: &'a Scene,
}

/// Neighbours that agree in this need no change of pipeline or textures between them.
fn state(batch: &Batch) -> (u32, DrawFeatures) {
    let mut features = DrawFeatures::empty();
    features.set(DrawFeatures::CUTOUT, batch.key.cutout);
    features.set(DrawFeatures::VERTEX_COLORS, batch.has_colors());
    features.set(DrawFeatures::INSTANCED, batch.copies.is_some());
    features.set(
        DrawFeatures::INSTANCE_RECORDS,
        batch.copies.as_ref().is_some_and(|copies| copies.records.is_some()),
    );
    features.set(DrawFeatures::POSED, batch.key.posed.is_some());
    features.set(DrawFeatures::HULL, batch.key.is_hull);
    features.set(DrawFeatures::FLATTENED, batch.key.is_flattened);
    (batch.key.material_key, features)
}

impl MeshDraws<'_> {
    /// Tells a pass of every variant of `geometry/mesh.vert` and `fragment` that it will draw `batches` with.
    pub fn declare<'g, 'a, 'b>(
        &self,
        pass: Pass<'g, 'a>,
        fragment: &'static str,
        batches: impl Iterator<Item = &'b Batch<'b>>,
    ) -> Pass<'g, 'a> {
        let (mut last, has_buffers) = (None, !self.scene.buffers.kind.is_empty());
        let mut pass = pass
            .shaders(&["geometry/mesh.vert", fragment])
            .vertex_streams(VERTEX_STREAMS)
            .data("instance_extras", self.instance_extras)
            .variants([]);
        for batch in batches {
            // A mesh with no skin is posed only while one of its morphs has weight.
            let may_switch = batch.mesh.joints.is_empty() && !batch.mesh.morph_reach.is_empty();
            if last.replace((state(batch), may_switch)) != Some((state(batch), may_switch)) {
                let material_key = &self.material_keys[batch.key.material_key as usize];
                let features = state(batch).1;
                pass = pass.variants([material_key.variant(features)]).variants(
                    may_switch.then(|| material_key.variant(features ^ DrawFeatures::POSED)),
                );
                if has_buffers {
                    pass =
                        material_key.buffers().map(published_name).fold(pass, Pass::read_published);
                }
            }
            if let Some(records) = batch.copies.as_ref().and_then(|copies| copies.records) {
                pass = pass
                    .read_published(published_name(records))
                    .read_published(previous_records_name(records));
            }
        }
        pass
    }

    /// Ends a pass that draws just these.
    pub fn draw_all<'a>(
        &'a self,
        pass: Pass<'_, 'a>,
        fragment: &'static str,
        batches: &'a [Batch],
        sides: Sides,
    ) {
        self.declare(pass, fragment, batches.iter())
            .record(move |recorder| self.draw(recorder, batches, sides));
    }

    pub fn draw<'b>(
        &self,
        recorder: &mut Recorder,
        batches: impl IntoIterator<Item = &'b Batch<'b>>,
        sides: Sides,
    ) -> Result<()> {
        let (mut bound, mut has_store) = (None, false);
        let mut batches = batches.into_iter().peekable();
        while let Some(batch) = batches.next() {
            let material_key = &self.material_keys[batch.key.material_key as usize];
            let (sides, mut instances) = (sides(batch, material_key), batch.instances.clone());
            // Each posed copy is a batch of its own. One that is drawn twice over must finish before the next.
            while sides.len() == 1
                && let Some(next) =
                    batches.next_if(|next| self.posed.continues(batch, instances.len(), next))
            {
                instances.end = next.instances.end;
            }
            recorder.frame.attribute(|before| Attribution {
                surfaces: self.surfaces(batch, instances.clone()),
                ..*before
            })?;
            let (indices, mut first_vertex) = self.store.locate(batch);
            if let Some(attributes) = self.posed.morphed_attributes(batch) {
                self.store.bind_with_attributes(
                    recorder.frame,
                    (batch.mesh, attributes),
                    self.instances,
                );
                (has_store, first_vertex) = (false, 0);
            } else if !std::mem::replace(&mut has_store, true) {
                self.store.bind(recorder.frame, self.instances);
            }
            if bound.replace(state(batch)) != Some(state(batch)) {
                recorder.use_variant(&material_key.variant(state(batch).1))?;
                self.bind_material(recorder, material_key)?;
            }
            self.bind_instances(recorder, batch, &instances, first_vertex)?;
            for &cull in sides {
                recorder.frame.set_culling(cull, batch.key.mirrored);
                recorder.frame.draw_indexed(indices.clone(), first_vertex, instances.clone());
            }
        }
        Ok(())
    }

    fn surfaces(&self, batch: &Batch, instances: Range<u32>) -> Vec<(u32, Option<u32>)> {
        let surface = |node, material| (node, (!batch.key.is_hull).then_some(material));
        match &batch.copies {
            Some(copies) => vec![surface(copies.uniforms.node, copies.uniforms.material)],
            None => {
                let rows = instances.map(|index| &self.instance_rows[index as usize]);
                rows.map(|row| surface(row.node, row.material)).collect()
            }
        }
    }

    /// Binds a batch's copies and their posed vertices, if it has either.
    fn bind_instances(
        &self,
        recorder: &mut Recorder,
        batch: &Batch,
        instances: &Range<u32>,
        first_vertex: u32,
    ) -> Result<()> {
        let mut bindings = SmallVec::<[_; 6]>::new();
        // The copies of a script's instanced draw share one pose.
        let poses = if batch.copies.is_some() { 1 } else { instances.len() };
        if let Some(range) = self.posed.range(batch, poses) {
            let stride =
                if poses > 1 { range.stride } else { 0 } / size_of::<VertexGeometry>() as u64;
            let copies = PosedCopies {
                first_instance: instances.start,
                first_vertex,
                stride: stride as u32,
                pad: 0.0,
            };
            let vertices =
                |offset| Binding::Buffer(recorder.buffer(POSED).part(offset, range.size));
            bindings.push((POSED_VERTICES, vertices(range.offset)));
            bindings.push((PREVIOUS_VERTICES, vertices(range.previous_offset)));
            bindings.push((POSED_COPIES, Binding::Buffer(recorder.frame.stream(&[copies])?)));
        }
        if let Some(copies) = &batch.copies {
            bindings
                .push((INSTANCING, Binding::Buffer(recorder.frame.stream(&[copies.uniforms])?)));
            if let Some(records) = copies.records {
                let names = [
                    (RECORDS, published_name(records)),
                    (PREVIOUS_RECORDS, previous_records_name(records)),
                ];
                bindings.extend(names.map(|(name, published)| {
                    (name, buffer_binding(recorder, self.scene, records, published))
                }));
            }
        }
        recorder.bind_set(INSTANCE_SET, &bindings)
    }

    fn bind_material(&self, recorder: &mut Recorder, material_key: &MaterialKey) -> Result<()> {
        if material_key.features.intersects(ShaderFeatures::ROUNDED | ShaderFeatures::FACE_SPACE)
            || material_key.textures().next().is_some()
        {
            let placements =
                (PLACEMENTS, Binding::Buffer(recorder.frame.stream(&material_key.placements())?));
            let drift = material_key.pattern_drift * self.scene.time as f32;
            let motion = [material_key.motion_at(self.scene.time), drift.extend(0.0)]
                .map(|amount| amount.extend(0.0));
            let motion = (MOTION, Binding::Buffer(recorder.frame.stream(&motion)?));
            // Without a head, the last element says that the object's own origin stands for it.
            let head = material_key.head.and_then(|head| self.scene.head_frame(head));
            let head = head.map_or(Mat4::from_diagonal(Vec3::ONE.extend(0.0)), Mat4::from);
            let head = (HEAD, Binding::Buffer(recorder.frame.stream(&[head])?));
            let face =
                material_key.character.map(|model| face_uniforms(self.scene, model as usize));
            let face = face.map(|face| recorder.frame.stream(&[face])).transpose()?;
            let face = face.map(|buffer| (FACE, Binding::Buffer(buffer)));
            let maps = material_key.textures().map(|(map, texture)| {
                (
                    MAP_SAMPLERS[map as usize],
                    self.textures.binding(recorder, material_key.texels(map, texture), texture),
                )
            });
            let bindings: SmallVec<[_; Map::ALL.len() + 4]> =
                maps.chain([placements, motion, head]).chain(face).collect();
            recorder.bind_set(DRAW_SET, &bindings)?;
        }
        let Some(shader) = &material_key.user_shader else { return Ok(()) };
        let bind = |&(name, buffer)| {
            (NameId::of(name), buffer_binding(recorder, self.scene, buffer, published_name(buffer)))
        };
        let buffers = shader.buffers.iter().map(bind).collect();
        shader.bind(recorder, self.textures, buffers)
    }
}
