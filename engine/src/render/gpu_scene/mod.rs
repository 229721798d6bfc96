//! What stays on the GPU between frames outside the graph, and bringing it up to date.

pub mod buffers;
pub mod history;
pub mod meshes;
pub mod post_tables;
pub mod raytrace;
pub mod shadow_cache;
pub mod skins;
pub mod titles;

use self::buffers::BufferContents;
use self::history::{History, Kept};
use self::meshes::MeshStore;
use self::post_tables::PostTables;
use self::raytrace::{RayTables, RaytraceScene};
use self::shadow_cache::ShadowCache;
use self::skins::{Posed, SkinStore};
use self::titles::{TextCache, Title};
use super::gpu_table::Table;
use super::material::curve_atlas::CurveAtlas;
use super::material::table::MaterialTable;
use super::material::textures::{Texels, TextureStore};
use super::polylines::StrokeSink;
use super::schedule::Schedule;
use super::shot::{DebugView, Shot};
use super::view::batches::Instances;
use super::view::prepared_frame::{FamilyOutput, PreparedFrame, ViewFamily};
use super::view::{View, ViewBuffers, sky};
use crate::diagnostic::Result;
use crate::gpu::{Access, BufferSlice, Frame};
use crate::scene::Scene;
use crate::shader::{Compiler, Reads};

#[derive(Default)]
pub struct GpuScene {
    pub meshes: MeshStore,
    skins: SkinStore,
    pub textures: TextureStore,
    /// The textures of sprites, effects, the sky and the paper.
    pub other_textures: TextureStore,
    post_tables: PostTables,
    text_cache: TextCache,
    rays: RaytraceScene,
    pub curves: CurveAtlas,
    pub materials: MaterialTable,
    pub schedule: Schedule,
    pub contents: BufferContents,
    pub history: History,
    pub shadow_cache: ShadowCache,
    shadow_table: Table,
    /// The picture's lights and their volumes, which may be too large to stream.
    light_tables: [Table; 2],
    /// The instances of the newest frame's batches.
    pub instances: Instances,
    /// Where the next picture's strokes go, if they are for a vector file.
    pub stroke_sink: Option<StrokeSink>,
}

/// Where the data that all views share is on the GPU. The default holds placeholders.
#[derive(Clone, Copy, Default)]
pub struct SceneBuffers {
    pub instances: BufferSlice,
    pub materials: BufferSlice,
    pub instance_extras: BufferSlice,
    pub brushes: BufferSlice,
    pub grade: BufferSlice,
    pub palette: BufferSlice,
    pub rays: Option<RayTables>,
}

pub struct Uploads {
    pub buffers: SceneBuffers,
    pub posed: Posed,
    pub titles: Vec<Title>,
    pub kept: Vec<Kept>,
}

impl GpuScene {
    /// Prepares for another scene. The meshes and textures that both use stay.
    pub fn forget_scene(&mut self) {
        self.curves = CurveAtlas::default();
        self.materials.invalidate();
        self.schedule = Schedule::default();
        self.rays.forget();
    }

    pub fn refresh_materials(&mut self, scene: &Scene, compiler: &Compiler) -> Result<()> {
        self.materials.update(scene, &mut self.curves, compiler)
    }

    /// Follows [`Self::refresh_materials`].
    pub fn refresh_schedule(&mut self, scene: &Scene, compiler: &Compiler) -> Result<()> {
        self.schedule.update(scene, &self.materials, compiler)
    }

    pub fn has_motion(&self, shot: &Shot) -> bool {
        self.schedule.reads().contains(Reads::MOTION)
            || shot.debug_view == DebugView::Motion
            || shot.viewpoint.lens.shutter > 0.0
    }

    /// Uploads what the frame's views need, and tells each view where its own data is.
    pub fn upload(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        (shot, records): (&Shot, bool),
        prepared: &mut PreparedFrame,
    ) -> Result<Uploads> {
        let (settings, readers) = (&scene.settings, Access::VERTEX_INPUT | Access::SHADER_READ);
        frame.memory_barrier(readers | Access::COPY_TO, Access::COPY_FROM | Access::COPY_TO);
        self.meshes.upload(frame, prepared.batches().map(|batch| batch.mesh))?;
        self.meshes.upload_levels_of_detail(frame, prepared.batches())?;
        let previous = self.has_motion(shot).then(|| self.history.previous());
        let posed = self.skins.plan(Some(frame), scene, prepared.batches(), previous)?;
        self.contents.upload(frame, scene, &self.schedule)?;
        self.upload_other_textures(frame, scene)?;
        let titles = self.text_cache.titles(Some(frame), scene, shot.size)?;
        let buffers = SceneBuffers {
            instances: frame.stream(&self.instances.rows)?,
            instance_extras: frame.stream(&self.instances.extras)?,
            materials: self.materials.upload(frame, &mut self.textures)?,
            brushes: frame.stream(&self.materials.brushes.rows(scene.time))?,
            grade: self.post_tables.grade(frame, settings)?,
            palette: PostTables::palette(frame, settings)?,
            rays: (!shot.rays.is_empty())
                .then(|| self.rays.upload(frame, scene, &self.materials))
                .transpose()?,
        };
        for family in &mut prepared.families {
            self.upload_family(frame, scene, family)?;
        }
        frame.memory_barrier(Access::COPY_TO, readers);
        let (device, has_motion) = (records.then_some(frame.device), self.has_motion(shot));
        let kept = self.history.kept_buffers(
            device,
            (scene, &self.schedule),
            &prepared.families,
            has_motion,
        )?;
        Ok(Uploads { buffers, posed, titles, kept })
    }

    /// Takes the place of [`Self::upload`] for a frame that is only asked for its pipelines.
    pub fn placeholders(
        &mut self,
        scene: &Scene,
        shot: &Shot,
        prepared: &PreparedFrame,
    ) -> Result<Uploads> {
        Ok(Uploads {
            buffers: SceneBuffers::default(),
            posed: self.skins.plan(None, scene, prepared.batches(), None)?,
            kept: self.history.kept_buffers(
                None,
                (scene, &self.schedule),
                &prepared.families,
                self.has_motion(shot),
            )?,
            titles: self.text_cache.titles(None, scene, shot.size)?,
        })
    }

    fn upload_family(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        family: &mut ViewFamily,
    ) -> Result<()> {
        let (is_picture, maps) = (family.output == FamilyOutput::Picture, &family.shadow_maps.maps);
        family.shadow_table = if is_picture {
            self.shadow_table.write(frame, "shadow maps", maps)?
        } else {
            frame.stream(maps)?
        };
        family.sky = frame.stream(
            scene.settings.sky.enabled.then(|| sky::row(scene, &family.viewpoint)).as_slice(),
        )?;
        for view in &mut family.views {
            view.buffers = self.upload_view(
                frame,
                scene,
                view,
                is_picture && view.target.reflector.is_none(),
            )?;
        }
        Ok(())
    }

    fn upload_view(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        view: &View,
        is_picture: bool,
    ) -> Result<ViewBuffers> {
        let (rows, volumes) = (&view.lights.rows, &view.lights.volumes);
        let [row_table, volume_table] = &mut self.light_tables;
        let (lights, light_volumes) = match is_picture {
            true => (
                row_table.write(frame, "lights", rows)?,
                volume_table.write(frame, "light volumes", volumes)?,
            ),
            false => (frame.stream(rows)?, frame.stream(volumes)?),
        };
        let has_user_shaders = self.materials.features.hooks || !self.schedule.passes.is_empty();
        Ok(ViewBuffers {
            globals: frame.stream(
                has_user_shaders.then(|| view.globals(scene, self.history.previous())).as_slice(),
            )?,
            uniforms: view
                .uniforms()
                .map(|uniforms| frame.stream(&[uniforms]))
                .collect::<Result<_>>()?,
            lighting: frame.stream(&[view.lighting(&scene.settings)])?,
            lights,
            light_volumes,
            shade_edits: frame.stream(&view.shade_edits)?,
            quads: frame.stream(&view.quads.all)?,
        })
    }

    fn upload_other_textures(&mut self, frame: &mut Frame, scene: &Scene) -> Result<()> {
        let settings = &scene.settings;
        let papers = [
            settings.paper.image(),
            self.materials.features.strokes.grain.then(|| settings.outline.grain_image()).flatten(),
        ];
        let sprites = scene.sprite_and_panel_textures().map(|texture| &texture.image);
        let others = settings.sky.images().iter().chain(papers.iter().flatten());
        let sprites = sprites.map(|image| (Texels::blended(image), &**image));
        let of_passes = self.schedule.passes.iter().flat_map(|pass| pass.shader.textures());
        let of_passes = of_passes.map(|(texels, texture)| (texels, &*texture.image));
        let brushes = self.materials.brushes.textures().into_iter().flatten();
        self.other_textures.keep_only(
            frame,
            sprites
                .chain(of_passes)
                .chain(brushes.map(|image| (Texels::Color, image)))
                .chain(others.map(|image| (Texels::Color, &**image))),
        )
    }
}
