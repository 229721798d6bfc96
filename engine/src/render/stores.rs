//! What stays on the GPU between frames outside the graph, and bringing it up to date.

use glam::Vec2;

use super::atlas::Atlas;
use super::batches::Batcher;
use super::camera::Camera;
use super::custom::Moment;
use super::lettering::Lettering;
use super::materials::Materials;
use super::meshes::{Instance, MeshStore};
use super::page_tables::PageTables;
use super::passes::{FrameData, MeshDraws, Tables};
use super::rays::RayStore;
use super::reflectors::Reflectors;
use super::shadow_cache::ShadowCache;
use super::shadow_maps::ShadowMaps;
use super::shared::View;
use super::sight::{Reflection, Sight};
use super::skins::SkinStore;
use super::table::Table;
use super::textures::TextureStore;
use super::tiles::{LARGEST_TRACED_TILE, Tile, tiles};
use super::{Layer, RayParts, Shot, frame, sky};
use crate::asset::Map;
use crate::diagnostic::{Result, ensure, warn_once};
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
        let camera = Camera::new(&shot.viewpoint, shot.size);
        let traces_optics = shot.rays.contains(RayParts::REFLECTIONS);
        let reflectors = &match traces_optics {
            true => Reflectors::default(),
            false => Reflectors::find(scene, &camera, &self.materials),
        };
        self.instances.clear();
        let mut batcher = Batcher {
            scene,
            camera,
            materials: &self.materials,
            reflectors,
            refracts: shot.layer == Layer::Final && !traces_optics,
            traces: !shot.rays.is_empty(),
            instances: &mut self.instances,
        };
        let mut reflections = Reflection::all(&mut batcher, &camera, cpu);
        let mut sight = Sight::new(&mut batcher, camera, |_| true, cpu);
        let receivers = [sight.visible.lit_bounds, Reflection::receivers(&reflections, &camera)];
        let shadow_maps = cpu.time("lights", || match shot.rays.contains(RayParts::SHADOWS) {
            true => ShadowMaps::default(),
            false => ShadowMaps::fit(&mut batcher, &mut sight.lights, &camera, receivers),
        });
        for face in reflections.iter_mut().flat_map(|reflection| &mut reflection.faces) {
            face.lights.borrow_shadows(&shadow_maps.for_reflections);
        }
        let Sight { visible, lights, .. } = &sight;
        let margin = frame::tile_margin(&scene.settings, &self.materials.features, shot.size.y);
        // Glass may show any part of the picture.
        let tiles =
            tiles(shot, if visible.glass.is_empty() { margin } else { shot.size.max_element() });
        ensure!(
            !shot.rays.intersects(RayParts::REFLECTIONS | RayParts::CAMERA)
                || tiles[0].drawn.size.element_product() <= LARGEST_TRACED_TILE.pow(2),
            "this picture is too large to trace, since its tiles need margins of {margin} pixels; \
             make it smaller, or lower `occlusion` to 0 or the widths of lines and rims"
        );
        let lighting = sight.lighting(scene, tiles[0].drawn);
        // Under rays, whatever glows is a light.
        if !visible.lit_bounds.is_empty()
            && !shot.rays.contains(RayParts::INDIRECT)
            && scene.lights.slots.count() == 0
            && lighting.ambient + lighting.sky_light + lighting.ground_light == glam::Vec3::ZERO
        {
            warn_once(
                "the scene has lit surfaces and no light, so they are black; add one, such as ink.sun {}",
            );
        }

        let batches = || {
            let faces = reflections.iter().flat_map(|reflection| &reflection.faces);
            let seen = faces
                .chain([&sight])
                .flat_map(|one| one.visible.solid().chain(&one.visible.blended));
            seen.chain(shadow_maps.casters.iter().chain(&shadow_maps.glass).flatten())
        };
        let upload = |frame: &mut Frame| {
            let readers = Access::VERTEX_INPUT | Access::SHADER_READ;
            frame.order_memory(readers | Access::COPY_TO, Access::COPY_FROM | Access::COPY_TO);
            self.meshes.upload(frame, batches().map(|batch| batch.mesh))?;
            let posed = self.skins.plan(Some(frame), scene, batches())?;
            let materials = match self.material_rows {
                Some(rows) => rows,
                None => {
                    let images =
                        self.materials.textures().map(|(map, texture)| (map, &*texture.image));
                    self.textures.hold(frame, images)?;
                    *self.material_rows.insert(self.material_table.write(
                        frame,
                        "materials",
                        &self.materials.rows,
                    )?)
                }
            };
            let settings = &scene.settings;
            let papers = [settings.paper.image(), settings.outline.grain_image()];
            let sprites =
                scene.sprites.look.iter().filter_map(|look| Some(&look.texture.as_ref()?.image));
            let pictures = sprites.chain(settings.sky.images()).chain(papers.iter().flatten());
            self.pictures.hold(frame, pictures.map(|image| (Map::Base, &**image)))?;
            let labels = self.lettering.labels(Some(frame), scene, shot.size)?;
            let tables = Tables {
                quads: frame.stream(&sight.quads.all)?,
                shade_edits: frame.stream(&sight.shade_edits)?,
                view: BufferSlice::default(),
                rays: (!shot.rays.is_empty())
                    .then(|| self.rays.upload(frame, scene, &self.materials))
                    .transpose()?,
                materials,
                lights: self.light_table.write(frame, "lights", &lights.rows)?,
                volumes: self.volume_table.write(frame, "light volumes", &lights.volumes)?,
                shadow_maps: self.shadow_table.write(frame, "shadow maps", &shadow_maps.maps)?,
                lighting: frame.stream(&[lighting])?,
                sky: frame.stream(settings.sky.enabled.then(|| sky::row(scene)).as_slice())?,
                grade: self.page.grade(frame, settings)?,
                palette: PageTables::palette(frame, settings)?,
            };
            frame.order_memory(Access::COPY_TO, readers);
            let instances = frame.stream(&self.instances)?;
            let mut reflected = Vec::new();
            for Reflection { faces, region, plane, .. } in &reflections {
                for face in faces {
                    let view = face.camera.view(*region, Vec2::ZERO);
                    reflected.push(Tables {
                        quads: frame.stream(&face.quads.all)?,
                        shade_edits: frame.stream(&face.shade_edits)?,
                        lights: frame.stream(&face.lights.rows)?,
                        volumes: frame.stream(&face.lights.volumes)?,
                        lighting: frame.stream(&[face.lighting(scene, *region)])?,
                        view: frame
                            .stream(&[View { clip_plane: plane.unwrap_or_default(), ..view }])?,
                        ..tables
                    });
                }
            }
            // Last, because nothing may fail between this and the graph.
            let kept = self.shadows.update(
                frame.device,
                &shadow_maps,
                &self.materials.styles,
                &self.instances,
            )?;
            Ok((tables, reflected, instances, posed, labels, kept))
        };
        let (tables, reflected, instances, posed, labels, kept_shadows) = match frame {
            Some(frame) => cpu.time("upload", || frame.pass("upload", upload))?,
            None => (
                Tables::default(),
                Vec::new(),
                BufferSlice::default(),
                self.skins.plan(None, scene, batches())?,
                self.lettering.labels(None, scene, shot.size)?,
                None,
            ),
        };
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
        Ok(FrameData {
            shadow_maps,
            kept_shadows,
            reflections,
            labels,
            ..data(sight, tiles, tables)
        })
    }
}
