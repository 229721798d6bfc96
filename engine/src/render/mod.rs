//! From the scene's tables to a picture: prepare on the CPU, upload, then run the frame's graph.

mod atlas;
mod atlas_plot;
mod batches;
mod camera;
mod frame;
mod lights;
mod materials;
mod meshes;
mod passes;
mod shadow_maps;
mod shared;
mod shot;
mod table;
mod textures;

use glam::Vec2;
pub use shot::{Antialiasing, Destination, Layer, Shot};

use self::atlas::Atlas;
use self::batches::Batcher;
use self::camera::{Camera, jitter_pattern};
use self::lights::Lights;
use self::materials::Materials;
use self::meshes::{Instance, MeshStore};
use self::passes::{FrameData, FrameView, LightInputs, MeshDraws, Tables};
use self::shadow_maps::ShadowMaps;
use self::table::Table;
use self::textures::TextureStore;
use crate::diagnostic::{Result, warn_once};
use crate::gpu::{Access, BufferSlice, Format, Frame};
use crate::graph::{Executor, Graph};
use crate::scene::{Revisions, Scene};
use crate::shader::Compiler;
use crate::stopwatch::Spans;

/// Draws one scene, frame after frame.
pub struct Renderer {
    executor: Executor,
    atlas: Atlas,
    stores: Stores,
}

/// What stays on the GPU between frames, outside the graph.
struct Stores {
    meshes: MeshStore,
    textures: TextureStore,
    materials: Materials,
    /// The material table as last uploaded, and the revisions that it shows.
    uploaded: Option<(Revisions, BufferSlice)>,
    material_table: Table,
    light_table: Table,
    volume_table: Table,
    shadow_table: Table,
    /// Kept for its capacity.
    instances: Vec<Instance>,
}

impl Default for Renderer {
    fn default() -> Self {
        let stores = Stores {
            meshes: MeshStore::new(),
            textures: TextureStore::default(),
            materials: Materials::default(),
            uploaded: None,
            material_table: Table::default(),
            light_table: Table::default(),
            volume_table: Table::default(),
            shadow_table: Table::default(),
            instances: Vec::new(),
        };
        Self {
            executor: Executor::new(Compiler::new(shared::prelude())),
            atlas: Atlas::default(),
            stores,
        }
    }
}

impl Renderer {
    /// Records a picture of `scene`, whose transforms are up to date. `cpu` gets the stages' times.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        shot: &Shot,
        to: Destination,
        cpu: &mut Spans,
    ) -> Result<()> {
        let data = self.stores.prepare(frame, scene, shot, &mut self.atlas, cpu)?;
        cpu.time("record", || {
            let jitters = match shot.antialiasing {
                Antialiasing::Samples(count) => jitter_pattern(count),
                _ => vec![Vec2::ZERO],
            };
            let smooth = shot.antialiasing == Antialiasing::Fast;
            let view = |jitter| {
                Ok(FrameView {
                    frame: &data,
                    uniforms: frame.stream(&[data.camera.view(jitter)])?,
                    smooth,
                })
            };
            let views: Vec<FrameView> = jitters.into_iter().map(view).collect::<Result<_>>()?;

            let mut graph = Graph::default();
            let atlas = self.atlas.add_to(&mut graph, frame.device)?;
            let lights = LightInputs {
                frame: &data,
                atlas,
                shadows: passes::shadows::shadows(&mut graph, &data),
            };
            let light = match shot.layer {
                Layer::Atlas => passes::inspect::show_texels(
                    &mut graph,
                    views[0],
                    atlas_plot::plot(&self.atlas.sets, shot.size),
                ),
                _ => frame::all_samples(&mut graph, &views, &lights, shot),
            };
            let mut picture = match to {
                Destination::Window(image) => {
                    graph.import_image("window", image, Access::PRESENT, false)
                }
                Destination::Offscreen(image) => {
                    graph.import_image("picture", image, Access::COPY_FROM, false)
                }
                Destination::Memory(_) => graph.image("picture", Format::Rgba8, shot.size),
            };
            passes::output::output(&mut graph, &light, &mut picture);
            if let Destination::Memory(buffer) = to {
                graph.read_back(&picture, buffer);
            }
            self.executor.execute(graph, frame)
        })
    }
}

impl Stores {
    fn prepare<'a>(
        &'a mut self,
        frame: &mut Frame,
        scene: &'a Scene,
        shot: &Shot,
        atlas: &mut Atlas,
        cpu: &mut Spans,
    ) -> Result<FrameData<'a>> {
        let current = self
            .uploaded
            .filter(|uploaded| uploaded.0 == scene.revisions)
            .map(|uploaded| uploaded.1);
        if current.is_none() {
            self.materials = cpu.time("materials", || Materials::new(scene, atlas))?;
        }
        let camera = Camera::new(&shot.viewpoint, shot.size);
        self.instances.clear();
        let mut batcher =
            Batcher { scene, materials: &self.materials, instances: &mut self.instances };
        let visible = cpu.time("cull", || batcher.visible(&camera));
        let (lights, shadow_maps) = cpu.time("lights", || {
            let mut lights = Lights::gather(scene, &camera, self.materials.features.pbr);
            let shadow_maps =
                ShadowMaps::fit(&mut batcher, &mut lights, &camera, visible.lit_bounds);
            (lights, shadow_maps)
        });
        let ambient = scene.settings.ambient.linear_rgb();
        if !visible.lit_bounds.is_empty()
            && scene.lights.slots.count() == 0
            && ambient.max_element() == 0.0
        {
            warn_once(
                "the scene has lit surfaces and no light, so they are black; add one, such as ink.sun {}",
            );
        }
        let lighting = lights.lighting(ambient, shot.size);

        let upload = |frame: &mut Frame| {
            let readers = Access::VERTEX_INPUT | Access::SHADER_READ;
            frame.order_memory(readers | Access::COPY_TO, Access::COPY_FROM | Access::COPY_TO);
            let batches = [&visible.opaque, &visible.blended]
                .into_iter()
                .chain(&shadow_maps.casters)
                .flatten();
            self.meshes.upload(frame, batches.map(|batch| batch.mesh))?;
            let materials = match current {
                Some(table) => table,
                None => {
                    self.textures.hold(
                        frame,
                        self.materials.styles.iter().flat_map(|style| style.textures()),
                    )?;
                    self.material_table.write(frame, "materials", &self.materials.rows)?
                }
            };
            let tables = Tables {
                materials,
                lights: self.light_table.write(frame, "lights", &lights.rows)?,
                volumes: self.volume_table.write(frame, "light volumes", &lights.volumes)?,
                shadow_maps: self.shadow_table.write(frame, "shadow maps", &shadow_maps.maps)?,
                lighting: frame.stream(&[lighting])?,
            };
            frame.order_memory(Access::COPY_TO, readers);
            Ok((tables, frame.stream(&self.instances)?))
        };
        let (tables, instances) = cpu.time("upload", || frame.pass("upload", upload))?;
        self.uploaded = Some((scene.revisions, tables.materials));

        let meshes = MeshDraws {
            store: &self.meshes,
            textures: &self.textures,
            styles: &self.materials.styles,
            instances,
        };
        let features = self.materials.features;
        Ok(FrameData {
            settings: &scene.settings,
            camera,
            visible,
            lights,
            lighting,
            shadow_maps,
            features,
            meshes,
            tables,
        })
    }
}
