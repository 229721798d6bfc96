//! What stays on the GPU between frames outside the graph, and bringing it up to date.

pub mod curve_atlas;
pub mod meshes;
pub mod post_tables;
pub mod raytrace;
pub mod shadow_cache;
pub mod skins;
pub mod table;
pub mod text;
pub mod textures;

use glam::Vec2;

use self::meshes::{Instance, MeshStore};
use self::post_tables::PostTables;
use self::raytrace::RaytraceScene;
use self::shadow_cache::{KeptShadows, ShadowCache};
use self::skins::{Posed, SkinStore};
use self::table::Table;
use self::text::{Label, TextCache};
use self::textures::{Texels, TextureStore};
use super::material::table::MaterialTable;
use super::material::user_shader::ShaderGlobals;
use super::passes::{FrameData, MeshDraws, Tables};
use super::shader_types::View;
use super::view::prepared_frame::PreparedFrame;
use super::view::shadow_maps::ShadowMaps;
use super::view::tiles::Tile;
use super::view::{Reflection, ViewData, sky};
use super::{RayParts, Shot};
use crate::diagnostic::Result;
use crate::gpu::{Access, BufferSlice, Frame};
use crate::scene::Scene;
use crate::stopwatch::Spans;

#[derive(Default)]
pub struct GpuScene {
    meshes: MeshStore,
    skins: SkinStore,
    textures: TextureStore,
    /// Of sprites, the sky and the page.
    pictures: TextureStore,
    page: PostTables,
    text_cache: TextCache,
    pub shadows: ShadowCache,
    pub rays: RaytraceScene,
    pub materials: MaterialTable,
    light_table: Table,
    volume_table: Table,
    shadow_table: Table,
    /// Kept for its capacity.
    instances: Vec<Instance>,
}

/// Where a survey went on the GPU. The default holds blanks, for a rehearsal.
#[derive(Default)]
struct Uploaded {
    tables: Tables,
    /// For each face of each reflection.
    reflected: Vec<Tables>,
    instances: BufferSlice,
    posed: Posed,
    labels: Vec<Label>,
    kept_shadows: Option<KeptShadows>,
}

impl GpuScene {
    /// Works out what a shot sees. Without a frame nothing is uploaded, and the buffers are blanks.
    pub fn prepare<'a>(
        &'a mut self,
        frame: Option<&mut Frame>,
        scene: &'a Scene,
        shot: &Shot,
        cpu: &mut Spans,
    ) -> Result<FrameData<'a>> {
        let prepared = PreparedFrame::new(scene, shot, &self.materials, &mut self.instances, cpu)?;
        let uploaded = match frame {
            Some(frame) => cpu.time("upload", || {
                frame.pass("upload", |frame| self.upload(frame, scene, shot, &prepared))
            })?,
            None => Uploaded {
                posed: self.skins.plan(None, scene, prepared.batches())?,
                labels: self.text_cache.labels(None, scene, shot.size)?,
                ..Uploaded::default()
            },
        };
        Ok(self.frame_data(scene, shot, prepared, uploaded))
    }

    fn upload(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        shot: &Shot,
        prepared: &PreparedFrame,
    ) -> Result<Uploaded> {
        let (PreparedFrame { view_data, shadow_maps, .. }, settings) = (prepared, &scene.settings);
        let readers = Access::VERTEX_INPUT | Access::SHADER_READ;
        frame.memory_barrier(readers | Access::COPY_TO, Access::COPY_FROM | Access::COPY_TO);
        self.meshes.upload(frame, prepared.batches().map(|batch| batch.mesh))?;
        let posed = self.skins.plan(Some(frame), scene, prepared.batches())?;
        let materials = self.materials.upload(frame, &mut self.textures)?;
        self.upload_pictures(frame, scene)?;
        let labels = self.text_cache.labels(Some(frame), scene, shot.size)?;
        let tables = Tables {
            quads: frame.stream(&view_data.quads.all)?,
            shade_edits: frame.stream(&view_data.shade_edits)?,
            view: BufferSlice::default(),
            rays: (!shot.rays.is_empty())
                .then(|| self.rays.upload(frame, scene, &self.materials))
                .transpose()?,
            materials,
            lights: self.light_table.write(frame, "lights", &view_data.lights.rows)?,
            volumes: self.volume_table.write(frame, "light volumes", &view_data.lights.volumes)?,
            shadow_maps: self.shadow_table.write(frame, "shadow maps", &shadow_maps.maps)?,
            lighting: frame.stream(&[view_data.lighting(scene, prepared.tiles[0].drawn)])?,
            sky: frame.stream(settings.sky.enabled.then(|| sky::row(scene)).as_slice())?,
            grade: self.page.grade(frame, settings)?,
            palette: PostTables::palette(frame, settings)?,
        };
        frame.memory_barrier(Access::COPY_TO, readers);
        let instances = frame.stream(&self.instances)?;
        let reflected = reflected_tables(frame, scene, &prepared.reflections, tables)?;
        // Last, because nothing may fail between this and the graph.
        let kept_shadows = self.shadows.update(
            frame.device,
            shadow_maps,
            &self.materials.material_keys,
            &self.instances,
        )?;
        Ok(Uploaded { tables, reflected, instances, posed, labels, kept_shadows })
    }

    fn upload_pictures(&mut self, frame: &mut Frame, scene: &Scene) -> Result<()> {
        let settings = &scene.settings;
        let papers = [settings.paper.image(), settings.outline.grain_image()];
        let sprites = scene
            .sprites
            .appearance
            .iter()
            .filter_map(|appearance| Some(&appearance.texture.as_ref()?.image));
        let others = settings.sky.images().iter().chain(papers.iter().flatten());
        let sprites = sprites.map(|image| (Texels::blended(image), &**image));
        self.pictures.keep_only(frame, sprites.chain(others.map(|image| (Texels::Color, &**image))))
    }

    fn frame_data<'a>(
        &'a self,
        scene: &'a Scene,
        shot: &Shot,
        PreparedFrame { view_data, reflections, shadow_maps, tiles }: PreparedFrame<'a>,
        Uploaded { tables, reflected, instances, posed, labels, kept_shadows }: Uploaded,
    ) -> FrameData<'a> {
        let MaterialTable { material_keys, effects, features, .. } = &self.materials;
        let globals = ShaderGlobals { time: scene.time as f32, resolution: shot.size.as_vec2() };
        let meshes = MeshDraws {
            store: &self.meshes,
            textures: &self.textures,
            material_keys,
            instances,
            posed: posed.into(),
            scene,
            globals,
        };
        let data = |view_data: ViewData<'a>, tiles: Vec<Tile>, tables| FrameData {
            settings: &scene.settings,
            lighting: view_data.lighting(scene, tiles[0].drawn),
            camera: view_data.camera,
            is_clipped: false,
            rays: shot.rays,
            tiles,
            visible: view_data.visible,
            lights: view_data.lights,
            shadow_maps: ShadowMaps::default(),
            kept_shadows: None,
            reflections: Vec::new(),
            features: *features,
            effects,
            meshes: meshes.clone(),
            quads: view_data.quads,
            pictures: &self.pictures,
            labels: Vec::new(),
            tables,
        };
        let mut reflected = reflected.into_iter();
        let with_tables = |Reflection { plane, region, to_place, faces }| {
            let face = |face| FrameData {
                is_clipped: plane.is_some(),
                rays: shot.rays & RayParts::SHADOWS,
                ..data(
                    face,
                    vec![Tile { drawn: region, kept: region }],
                    reflected.next().unwrap_or_default(),
                )
            };
            Reflection { plane, region, to_place, faces: Vec::into_iter(faces).map(face).collect() }
        };
        let reflections = reflections.into_iter().map(with_tables).collect();
        FrameData {
            shadow_maps,
            kept_shadows,
            reflections,
            labels,
            ..data(view_data, tiles, tables)
        }
    }
}

/// For each face: what it sees for itself, and the rest of the picture's `tables`.
fn reflected_tables(
    frame: &mut Frame,
    scene: &Scene,
    reflections: &[Reflection<ViewData>],
    tables: Tables,
) -> Result<Vec<Tables>> {
    let mut all = Vec::new();
    for Reflection { faces, region, plane, .. } in reflections {
        for face in faces {
            let view = face.camera.view(*region, Vec2::ZERO);
            all.push(Tables {
                quads: frame.stream(&face.quads.all)?,
                shade_edits: frame.stream(&face.shade_edits)?,
                lights: frame.stream(&face.lights.rows)?,
                volumes: frame.stream(&face.lights.volumes)?,
                lighting: frame.stream(&[face.lighting(scene, *region)])?,
                view: frame.stream(&[View { clip_plane: plane.unwrap_or_default(), ..view }])?,
                ..tables
            });
        }
    }
    Ok(all)
}
