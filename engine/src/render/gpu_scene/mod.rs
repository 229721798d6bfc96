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

use self::curve_atlas::Atlas;
use self::meshes::{Instance, MeshStore};
use self::post_tables::PageTables;
use self::raytrace::RayStore;
use self::shadow_cache::{KeptShadows, ShadowCache};
use self::skins::{Posed, SkinStore};
use self::table::Table;
use self::text::{Label, Lettering};
use self::textures::{Texels, TextureStore};
use super::material::table::Materials;
use super::material::user_shader::Moment;
use super::passes::{FrameData, MeshDraws, Tables};
use super::shader_types::View;
use super::view::prepared_frame::Survey;
use super::view::shadow_maps::ShadowMaps;
use super::view::tiles::Tile;
use super::view::{Reflection, Sight, sky};
use super::{RayParts, Shot};
use crate::diagnostic::Result;
use crate::gpu::{Access, BufferSlice, Frame};
use crate::scene::{Revisions, Scene};
use crate::shader::Compiler;
use crate::stopwatch::Spans;

#[derive(Default)]
pub struct Stores {
    meshes: MeshStore,
    skins: SkinStore,
    textures: TextureStore,
    /// Of sprites, the sky and the page.
    pictures: TextureStore,
    page: PageTables,
    lettering: Lettering,
    pub shadows: ShadowCache,
    pub rays: RayStore,
    pub materials: Materials,
    /// The revisions that `materials` shows.
    pub revisions: Option<Revisions>,
    /// None until `materials` has been uploaded.
    material_rows: Option<BufferSlice>,
    material_table: Table,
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

impl Stores {
    pub fn refresh_materials(
        &mut self,
        scene: &Scene,
        atlas: &mut Atlas,
        compiler: &Compiler,
    ) -> Result<()> {
        if self.revisions != Some(scene.revisions) {
            self.materials = Materials::new(scene, atlas, compiler)?;
            (self.revisions, self.material_rows) = (Some(scene.revisions), None);
        }
        Ok(())
    }

    /// Works out what a shot sees. Without a frame nothing is uploaded, and the buffers are blanks.
    pub fn prepare<'a>(
        &'a mut self,
        frame: Option<&mut Frame>,
        scene: &'a Scene,
        shot: &Shot,
        cpu: &mut Spans,
    ) -> Result<FrameData<'a>> {
        let survey = Survey::new(scene, shot, &self.materials, &mut self.instances, cpu)?;
        let uploaded = match frame {
            Some(frame) => cpu.time("upload", || {
                frame.pass("upload", |frame| self.upload(frame, scene, shot, &survey))
            })?,
            None => Uploaded {
                posed: self.skins.plan(None, scene, survey.batches())?,
                labels: self.lettering.labels(None, scene, shot.size)?,
                ..Uploaded::default()
            },
        };
        Ok(self.frame_data(scene, shot, survey, uploaded))
    }

    fn upload(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        shot: &Shot,
        survey: &Survey,
    ) -> Result<Uploaded> {
        let (Survey { sight, shadow_maps, .. }, settings) = (survey, &scene.settings);
        let readers = Access::VERTEX_INPUT | Access::SHADER_READ;
        frame.order_memory(readers | Access::COPY_TO, Access::COPY_FROM | Access::COPY_TO);
        self.meshes.upload(frame, survey.batches().map(|batch| batch.mesh))?;
        let posed = self.skins.plan(Some(frame), scene, survey.batches())?;
        let materials = self.upload_materials(frame)?;
        self.upload_pictures(frame, scene)?;
        let labels = self.lettering.labels(Some(frame), scene, shot.size)?;
        let tables = Tables {
            quads: frame.stream(&sight.quads.all)?,
            shade_edits: frame.stream(&sight.shade_edits)?,
            view: BufferSlice::default(),
            rays: (!shot.rays.is_empty())
                .then(|| self.rays.upload(frame, scene, &self.materials))
                .transpose()?,
            materials,
            lights: self.light_table.write(frame, "lights", &sight.lights.rows)?,
            volumes: self.volume_table.write(frame, "light volumes", &sight.lights.volumes)?,
            shadow_maps: self.shadow_table.write(frame, "shadow maps", &shadow_maps.maps)?,
            lighting: frame.stream(&[sight.lighting(scene, survey.tiles[0].drawn)])?,
            sky: frame.stream(settings.sky.enabled.then(|| sky::row(scene)).as_slice())?,
            grade: self.page.grade(frame, settings)?,
            palette: PageTables::palette(frame, settings)?,
        };
        frame.order_memory(Access::COPY_TO, readers);
        let instances = frame.stream(&self.instances)?;
        let reflected = reflected_tables(frame, scene, &survey.reflections, tables)?;
        // Last, because nothing may fail between this and the graph.
        let kept_shadows = self.shadows.update(
            frame.device,
            shadow_maps,
            &self.materials.styles,
            &self.instances,
        )?;
        Ok(Uploaded { tables, reflected, instances, posed, labels, kept_shadows })
    }

    fn upload_materials(&mut self, frame: &mut Frame) -> Result<BufferSlice> {
        if let Some(rows) = self.material_rows {
            return Ok(rows);
        }
        let images = self.materials.textures().map(|(kind, texture)| (kind, &*texture.image));
        self.textures.hold(frame, images)?;
        let rows = self.material_table.write(frame, "materials", &self.materials.rows)?;
        Ok(*self.material_rows.insert(rows))
    }

    fn upload_pictures(&mut self, frame: &mut Frame, scene: &Scene) -> Result<()> {
        let settings = &scene.settings;
        let papers = [settings.paper.image(), settings.outline.grain_image()];
        let sprites =
            scene.sprites.look.iter().filter_map(|look| Some(&look.texture.as_ref()?.image));
        let others = settings.sky.images().iter().chain(papers.iter().flatten());
        let sprites = sprites.map(|image| (Texels::blended(image), &**image));
        self.pictures.hold(frame, sprites.chain(others.map(|image| (Texels::Color, &**image))))
    }

    fn frame_data<'a>(
        &'a self,
        scene: &'a Scene,
        shot: &Shot,
        Survey { sight, reflections, shadow_maps, tiles }: Survey<'a>,
        Uploaded { tables, reflected, instances, posed, labels, kept_shadows }: Uploaded,
    ) -> FrameData<'a> {
        let Materials { styles, effects, features, .. } = &self.materials;
        let moment = Moment { time: scene.time as f32, resolution: shot.size.as_vec2() };
        let meshes = MeshDraws {
            store: &self.meshes,
            textures: &self.textures,
            styles,
            instances,
            posed: posed.into(),
            scene,
            moment,
        };
        let data = |sight: Sight<'a>, tiles: Vec<Tile>, tables| FrameData {
            settings: &scene.settings,
            lighting: sight.lighting(scene, tiles[0].drawn),
            camera: sight.camera,
            is_clipped: false,
            rays: shot.rays,
            tiles,
            visible: sight.visible,
            lights: sight.lights,
            shadow_maps: ShadowMaps::default(),
            kept_shadows: None,
            reflections: Vec::new(),
            features: *features,
            effects,
            meshes: meshes.clone(),
            quads: sight.quads,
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
        FrameData { shadow_maps, kept_shadows, reflections, labels, ..data(sight, tiles, tables) }
    }
}

/// For each face: what it sees for itself, and the rest of the picture's `tables`.
fn reflected_tables(
    frame: &mut Frame,
    scene: &Scene,
    reflections: &[Reflection<Sight>],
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
