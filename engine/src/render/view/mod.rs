//! A view: a camera, what it is drawn for, and all that it sees. This is worked out on the CPU.
//!
//! The picture is one view. So is each other camera, each mirror, and each face of a reflection probe.

pub mod aperture;
pub mod batches;
pub mod camera;
pub mod draw_lists;
pub mod floors;
mod glass_layers;
pub mod lights;
pub mod overlap;
pub mod prepared_frame;
pub mod quads;
pub mod reflectors;
pub mod shadow_cells;
pub mod shadow_maps;
pub mod sky;
pub mod snapshot;
pub mod tiles;
pub mod transparency;
mod visibility;

use glam::{Mat4, Vec2, Vec3, Vec4};

use self::batches::{Batch, Batcher};
use self::camera::Camera;
use self::draw_lists::DrawLists;
use self::lights::Lights;
use self::quads::Quads;
use self::snapshot::Snapshot;
use self::tiles::{Region, Tile};
use super::layer::Layer;
use super::shader_constants::LightFlags;
use super::shader_types::{Light, Lighting, ShadeEdit, ShaderGlobals, ViewUniforms};
use super::shot::{Antialiasing, RayParts};
use crate::bounds::Aabb;
use crate::gpu::BufferSlice;
use crate::scene::{FrameState, Scene, Settings};
use crate::stopwatch::Spans;

pub struct View<'a> {
    pub camera: Camera,
    pub target: Target,
    pub draws: DrawLists<'a>,
    pub quads: Quads<'a>,
    pub lights: Lights,
    pub shade_edits: Vec<ShadeEdit>,
    /// Whether any of its meshes has vertex colours, which the G-buffer must then hold.
    pub has_vertex_colors: bool,
    pub buffers: ViewBuffers,
}

/// The image that a view is drawn into, and how.
#[derive(Clone)]
pub struct Target {
    /// The mirror or the probe that shows the image. None for a camera's own view.
    pub reflector: Option<ReflectorTarget>,
    /// The part of the camera's picture that is wanted, and the tiles that it is drawn in.
    pub region: Region,
    pub tiles: Vec<Tile>,
    /// The offset of each sample, in pixels.
    pub jitters: Vec<Vec2>,
    pub antialiasing: Antialiasing,
    pub rays: RayParts,
    /// Whether it has straight alpha in place of the background and the sky.
    pub is_transparent: bool,
    /// The camera's own background, premultiplied, in place of the scene's and the sky.
    pub background: Option<Vec4>,
    /// The layer that it holds in place of the whole picture.
    pub layer: Option<Layer>,
}

/// The mirror or the probe that a view is drawn for.
#[derive(Clone, Copy, PartialEq)]
pub struct ReflectorTarget {
    /// The reflector's index in the frame, which the faces of a probe share.
    pub index: u8,
    /// A mirror's view keeps only what is on this plane's positive side.
    pub plane: Option<Vec4>,
    /// The scale and offset by which `lighting/reflection.glsl` finds a texel of the image.
    pub to_uv: Vec4,
}

/// Where a view's data is on the GPU. These are placeholders until it has been uploaded.
#[derive(Clone, Default)]
pub struct ViewBuffers {
    /// The uniforms, in the order of [`View::uniforms`].
    pub uniforms: Vec<BufferSlice>,
    /// What users' shaders are told, if the scene has any.
    pub globals: BufferSlice,
    pub lighting: BufferSlice,
    pub lights: BufferSlice,
    pub light_volumes: BufferSlice,
    pub shade_edits: BufferSlice,
    pub quads: BufferSlice,
}

impl Target {
    pub fn clip_plane(&self) -> Option<Vec4> {
        self.reflector?.plane
    }

    /// The whole region, and then each tile with its margin.
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        std::iter::once(self.region).chain(self.tiles.iter().map(|tile| tile.drawn))
    }
}

impl<'a> View<'a> {
    /// Culls and sorts those of the scene's draws that are `wanted`.
    pub fn new(
        batcher: &mut Batcher<'a, '_>,
        camera: Camera,
        target: Target,
        wanted: impl Fn(usize) -> bool,
        cpu: &mut Spans,
    ) -> Self {
        let (scene, has_pbr) = (batcher.scene, batcher.materials.features.pbr);
        batcher.camera = camera;
        let mut draws = cpu.time("cull", || batcher.visible(&camera, &target, wanted));
        let quads = cpu.time("sprites", || Quads::gather(scene, &camera, batcher.viewpoint.layers));
        transparency::add_sprites(&mut draws.blended, &quads, &camera);
        let has_vertex_colors = draws.batches().any(Batch::has_colors);
        let lights = cpu.time("lights", || {
            Lights::gather(scene, &batcher.viewpoint, &camera, has_pbr, batcher.traces)
        });
        let (shade_edits, buffers) = (shade_edits(scene, &camera), ViewBuffers::default());
        Self { camera, target, draws, quads, lights, shade_edits, has_vertex_colors, buffers }
    }

    /// The uniforms of each of the target's regions, for one sample after another.
    pub fn uniforms(&self) -> impl Iterator<Item = ViewUniforms> {
        let clip_plane = self.target.clip_plane().unwrap_or_default();
        self.target.jitters.iter().flat_map(move |&jitter| {
            self.target
                .regions()
                .map(move |region| ViewUniforms { clip_plane, ..self.camera.view(region, jitter) })
        })
    }

    /// Where one of [`Self::uniforms`] is. `region` counts through [`Target::regions`].
    pub fn uniforms_of(&self, sample: usize, region: usize) -> BufferSlice {
        let index = sample * (1 + self.target.tiles.len()) + region;
        self.buffers.uniforms.get(index).copied().unwrap_or_default()
    }

    pub fn globals(&self, scene: &Scene, previous: &Snapshot) -> ShaderGlobals {
        let (camera, FrameState { number, interval, pointer, .. }) =
            (&self.camera, scene.frame_state);
        let towards =
            |key: &Light| match LightFlags::from_bits_retain(key.flags).contains(LightFlags::SUN) {
                true => -key.direction,
                false => (key.position - (camera.eye + camera.axes[2] * camera.focus))
                    .normalize_or(Vec3::Y),
            };
        // Shadertoy's signs say whether the button is down, and whether it has only just gone down.
        let drag = |[start, end]: [Vec2; 2]| {
            let signs = [pointer.is_down, pointer.is_down && start == end]
                .map(|is_on| if is_on { 1.0 } else { -1.0 });
            Vec4::new(end.x, 1.0 - end.y, signs[0] * start.x, signs[1] * (1.0 - start.y))
        };
        ShaderGlobals {
            world_to_view: camera.world_to_view(),
            view_to_clip: camera.view_to_clip(),
            world_to_clip: camera.world_to_clip(Vec2::ZERO),
            eye: camera.eye,
            seconds: scene.time as f32,
            towards_key: self.lights.first_key().map_or(Vec3::Y, towards),
            elapsed: scene.frame_time() as f32,
            key_energy: self.lights.first_key().map_or(Vec3::ZERO, |key| key.energy),
            frame_number: number as i32,
            pointer: pointer.cursor.unwrap_or(Vec2::NEG_ONE).extend(pointer.is_down.into()),
            frame_rate: interval.recip() as f32,
            drag: pointer.drag.map_or(Vec4::ZERO, drag),
            picture_size: camera.size.as_vec2(),
            previous_seconds: previous.time.unwrap_or(scene.time) as f32,
            pad: 0.0,
        }
    }

    pub fn lighting(&self, settings: &Settings) -> Lighting {
        let lighting = self.lights.lighting(settings, self.target.tiles[0].drawn.size);
        let layer = self.target.layer.map_or(Mat4::ZERO, Layer::weights);
        Lighting { layer, shade_edit_count: self.shade_edits.len() as u32, ..lighting }
    }
}

/// The edits in view. The scene's first is always kept, so that no camera changes which shaders run.
fn shade_edits(scene: &Scene, camera: &Camera) -> Vec<ShadeEdit> {
    let (table, unit_box) = (&scene.shade_edits, Aabb::around([Vec3::NEG_ONE, Vec3::ONE]));
    let (edits, frustum) = (scene.active_shade_edits().enumerate(), camera.frustum());
    let seen =
        edits.filter(|(index, edit)| *index == 0 || frustum.touches(unit_box.transformed(&edit.1)));
    seen.map(|(_, (edit, ball))| {
        let [row_x, row_y, row_z] = [0, 1, 2].map(|row| Mat4::from(ball.inverse()).row(row));
        let core = 1.0 - table.softness[edit].max(1e-3);
        ShadeEdit { row_x, row_y, row_z, shift: table.shift[edit], core, pad: Vec2::ZERO }
    })
    .collect()
}
