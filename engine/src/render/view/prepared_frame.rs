//! The views of a frame, in a family for each camera.

use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::aperture::Aperture;
use super::batches::{Batch, Batcher, Instances};
use super::camera::Camera;
use super::reflectors::Reflectors;
use super::shadow_cells::MapContents;
use super::shadow_maps::ShadowMaps;
use super::snapshot::Snapshot;
use super::tiles::{MAX_TRACED_TILE, Region, Tile, tiles};
use super::{ReflectorTarget, Target, View};
use crate::bounds::Aabb;
use crate::diagnostic::{Result, ensure, warn_once};
use crate::gpu::BufferSlice;
use crate::names::intern;
use crate::render::layer::Layer;
use crate::render::material::table::MaterialTable;
use crate::render::shot::{Antialiasing, RayParts, Shot};
use crate::scene::{BufferId, CameraOutput, Scene, Storage, Viewpoint};
use crate::stopwatch::Spans;

/// How far a mirror's clip plane stands off it, as a share of its size, so that what lies in its plane is left out.
const MIRROR_CLEARANCE: f32 = 1e-4;

/// What a frame is to draw.
pub struct FrameRequest<'a> {
    pub shot: Shot,
    /// The offset of each sample, in pixels.
    pub jitters: Vec<Vec2>,
    /// How many pixels away another may be and still change a pixel.
    pub tile_margin: u32,
    /// Whether a user's shader runs within the tiles, where it may read any pixel.
    pub reads_anywhere: bool,
    /// False takes in the whole scene, for a frame that is only asked for its pipelines.
    pub culls: bool,
    /// The frame before, if this one has motion vectors.
    pub previous: Option<&'a Snapshot>,
    pub marks: Marks<'a>,
}

/// Draws that the picture's own view lists apart, to outline or to pick them.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    pub draws: &'a [usize],
    /// The pixel to pick at, which becomes the view's only tile.
    pub pixel: Option<UVec2>,
}

/// What a family is drawn for.
#[derive(Clone, Copy, PartialEq)]
pub enum FamilyOutput {
    Buffer(BufferId),
    Viewport(Region),
    /// The whole picture, with this opacity.
    Dissolve(f32),
    Picture,
}

/// One camera's view, with the reflections and the shadow maps that are fitted to it.
pub struct ViewFamily<'a> {
    pub output: FamilyOutput,
    pub viewpoint: Viewpoint,
    /// The camera in the frame before.
    pub previous_camera: Camera,
    /// The faces of the probes, then the mirrors, and last the camera's own. Each may show those before it.
    pub views: Vec<View<'a>>,
    pub shadow_maps: ShadowMaps<'a>,
    /// The names of the persistent images that hold those, and their static casters alone.
    pub shadow_atlas: &'static str,
    pub static_shadow_atlas: &'static str,
    pub shadow_contents: Vec<MapContents>,
    /// These are placeholders until the family has been uploaded.
    pub shadow_table: BufferSlice,
    pub sky: BufferSlice,
}

pub struct PreparedFrame<'a> {
    /// The other cameras in the order made, and last the picture's.
    pub families: Vec<ViewFamily<'a>>,
}

impl<'a> PreparedFrame<'a> {
    /// Fills `instances` with those of all its batches.
    pub fn new(
        scene: &'a Scene,
        request: &FrameRequest,
        materials: &MaterialTable,
        instances: &mut Instances,
        cpu: &mut Spans,
    ) -> Result<Self> {
        instances.rows.clear();
        instances.extras.clear();
        let mut families = Vec::new();
        for (viewpoint, output) in scene.other_cameras() {
            let (request, output) = request.for_camera(scene, viewpoint, output);
            let family = ViewFamily::new(scene, &request, output, materials, instances, cpu)?;
            families.push(ViewFamily {
                shadow_atlas: intern(&format!("shadows {}", families.len() + 1))?,
                static_shadow_atlas: intern(&format!("static shadows {}", families.len() + 1))?,
                ..family
            });
        }
        families.push(ViewFamily::new(
            scene,
            request,
            FamilyOutput::Picture,
            materials,
            instances,
            cpu,
        )?);
        Ok(Self { families })
    }

    /// The batches of every draw list and every shadow map.
    pub fn batches(&self) -> impl Iterator<Item = &Batch<'a>> {
        self.families.iter().flat_map(|family| {
            family
                .views
                .iter()
                .flat_map(|view| view.draws.batches())
                .chain(family.shadow_maps.batches())
        })
    }
}

impl FrameRequest<'_> {
    /// A viewport has the picture's samples. A buffer is drawn once for them all.
    fn for_camera(
        &self,
        scene: &Scene,
        viewpoint: Viewpoint,
        output: CameraOutput,
    ) -> (Self, FamilyOutput) {
        let (picture, rays) = (self.shot.size, self.shot.rays - RayParts::INDIRECT);
        let shot = Shot {
            viewpoint,
            rays,
            transparent: self.shot.transparent && viewpoint.background.is_none(),
            ..self.shot
        };
        match output {
            CameraOutput::Viewport(rect) => {
                let pixel = |place: Vec2| (place * picture.as_vec2()).round().as_uvec2();
                let corner = pixel(rect.xy()).min(picture - 1);
                let size = pixel(rect.xy() + rect.zw()).clamp(corner + 1, picture) - corner;
                let request =
                    Self { shot: Shot { size, ..shot }, jitters: self.jitters.clone(), ..*self };
                (request, FamilyOutput::Viewport(Region { corner, size }))
            }
            CameraOutput::Dissolve(opacity) => {
                let shot = Shot { viewpoint, rays, ..self.shot };
                (
                    Self { shot, jitters: self.jitters.clone(), ..*self },
                    FamilyOutput::Dissolve(opacity),
                )
            }
            CameraOutput::Buffer(buffer) => {
                let size = match scene.buffers.storage[buffer.row()] {
                    Storage::Image { extent, .. } => extent.size(picture),
                    Storage::Array { .. } => {
                        unreachable!("the schedule refuses a camera that draws into an array")
                    }
                };
                let viewpoint = Viewpoint { has_effects: false, ..viewpoint };
                let shot = Shot { viewpoint, size, rays, transparent: false, ..shot.for_history() };
                (Self { shot, jitters: vec![Vec2::ZERO], ..*self }, FamilyOutput::Buffer(buffer))
            }
        }
    }
}

impl<'a> ViewFamily<'a> {
    fn new(
        scene: &'a Scene,
        request: &FrameRequest,
        output: FamilyOutput,
        materials: &MaterialTable,
        instances: &mut Instances,
        cpu: &mut Spans,
    ) -> Result<Self> {
        let (shot, layer) = (&request.shot, request.shot.debug_view.layer());
        let layers = if layer == Some(Layer::Background) { 0 } else { shot.viewpoint.layers };
        let viewpoint = Viewpoint { layers, ..shot.viewpoint };
        let samples = if let Antialiasing::Samples(count) = shot.antialiasing { count } else { 1 };
        let aperture = Aperture::new(&viewpoint, samples);
        let camera =
            Camera { culls: request.culls, aperture, ..Camera::new(&viewpoint, shot.size) };
        let traces_optics = shot.rays.contains(RayParts::REFLECTIONS);
        let reflectors = &match traces_optics {
            true => Reflectors::default(),
            false => Reflectors::find(scene, &camera, viewpoint.layers, materials),
        };
        let mut batcher = Batcher {
            scene,
            viewpoint,
            camera,
            materials,
            reflectors,
            refracts: shot.debug_view.needs_picture() && !traces_optics,
            traces: !shot.rays.is_empty(),
            has_hulls: shot.debug_view.has_hulls(),
            previous: request.previous,
            instances,
        };
        let mut views = reflection_views(&mut batcher, &camera, shot, cpu);
        let target = Target {
            reflector: None,
            region: Region::whole(shot.size),
            tiles: tiles(shot, request.tile_margin),
            jitters: request.jitters.clone(),
            antialiasing: shot.antialiasing,
            rays: shot.rays,
            is_transparent: shot.transparent,
            layer,
            background: viewpoint.background.map(|color| {
                let alpha = if matches!(output, FamilyOutput::Picture | FamilyOutput::Dissolve(_)) {
                    1.0
                } else {
                    color.0[3]
                };
                color.linear().with_w(1.0) * alpha
            }),
        };
        let mut picture = View::new(&mut batcher, camera, target, |_| true, cpu);
        if !picture.draws.glass.is_empty() || request.reads_anywhere {
            // Glass, too, may show any part of the picture.
            picture.target.tiles = tiles(shot, shot.size.max_element());
        }
        if output == FamilyOutput::Picture {
            mark(&mut batcher, request.marks, &mut picture);
        }
        ensure!(
            !shot.rays.intersects(RayParts::REFLECTIONS | RayParts::CAMERA)
                || picture.target.tiles[0].drawn.size.element_product() <= MAX_TRACED_TILE.pow(2),
            "this picture is too large to trace, since its tiles need margins of {} pixels; \
             make it smaller, or lower `occlusion` to 0 or the widths of lines and rims",
            request.tile_margin
        );
        // Under indirect light, whatever glows is a light.
        if !shot.rays.contains(RayParts::INDIRECT) && is_in_the_dark(scene, &picture) {
            warn_once(
                "the scene has lit surfaces and no light, so they are black; add one, such as ink.sun {}",
            );
        }

        let receivers = [picture.draws.lit_bounds, reflected_receivers(&views, &camera)];
        let shadow_maps = cpu.time("lights", || match shot.rays.contains(RayParts::SHADOWS) {
            true => ShadowMaps::default(),
            false => ShadowMaps::fit(&mut batcher, &mut picture.lights, &camera, receivers),
        });
        views.iter_mut().for_each(|view| view.lights.borrow_shadows(&shadow_maps.for_reflections));
        views.push(picture);
        let previous =
            request.previous.map_or(viewpoint, |previous| previous.viewpoint(&viewpoint));
        Ok(Self {
            output,
            viewpoint,
            previous_camera: Camera::new(&previous, shot.size),
            views,
            shadow_maps,
            shadow_atlas: "shadows",
            static_shadow_atlas: "static shadows",
            shadow_contents: Vec::new(),
            shadow_table: BufferSlice::default(),
            sky: BufferSlice::default(),
        })
    }

    /// The camera's own view.
    pub fn main_view(&self) -> &View<'a> {
        self.views.last().expect("a family has its camera's view")
    }
}

fn mark<'a>(batcher: &mut Batcher<'a, '_>, marks: Marks, view: &mut View<'a>) {
    let (scene, frustum) = (batcher.scene, view.camera.frustum());
    let is_seen = |&draw: &usize| {
        frustum.touches(scene.draws.bounds[draw])
            && scene.is_in_layers(draw, batcher.viewpoint.layers)
    };
    let draws = Vec::from_iter(marks.draws.iter().copied().filter(is_seen));
    (view.draws.marked_bounds, view.draws.marked) =
        (batcher.bounds_of(&draws), batcher.sorted(draws));
    if let Some(corner) = marks.pixel {
        let region = Region { corner, size: UVec2::ONE };
        view.target.tiles = vec![Tile { drawn: region, kept: region }];
    }
}

/// The views of the batcher's probes and mirrors, as `camera` sees them.
fn reflection_views<'a>(
    batcher: &mut Batcher<'a, '_>,
    camera: &Camera,
    shot: &Shot,
    cpu: &mut Spans,
) -> Vec<View<'a>> {
    let (scene, reflectors, mut views) = (batcher.scene, batcher.reflectors, Vec::new());
    for (index, reflector) in (0..).zip(&reflectors.all) {
        let clearance =
            MIRROR_CLEARANCE * reflector.bounds.half_size().max_element().min(camera.focus);
        let plane = reflector.plane.map(|plane| plane - Vec4::W * clearance);
        let wanted = |draw: usize| {
            let bounds = scene.draws.bounds[draw];
            let crosses = |plane: Vec4| {
                let radius = plane.truncate().abs().dot(bounds.half_size().into());
                plane.dot(bounds.center().extend(1.0)) + radius > 0.0
            };
            !camera.culls || reflectors.made_for(draw) != Some(index) && plane.is_none_or(crosses)
        };
        let (cameras, region, to_uv) = reflector.cameras(camera);
        let target = Target {
            reflector: Some(ReflectorTarget { index, plane, to_uv }),
            region,
            tiles: vec![Tile { drawn: region, kept: region }],
            jitters: vec![Vec2::ZERO],
            antialiasing: shot.single_sample(),
            rays: shot.rays & RayParts::SHADOWS,
            is_transparent: false,
            layer: None,
            background: shot.viewpoint.background.map(|color| color.linear().with_w(1.0)),
        };
        // Without culling, the faces of a probe are all alike.
        for face in cameras.into_iter().take(if camera.culls { usize::MAX } else { 1 }) {
            views.push(View::new(
                batcher,
                Camera { culls: camera.culls, ..face },
                target.clone(),
                wanted,
                cpu,
            ));
        }
    }
    views
}

/// The bounds of the lit surfaces that reflections show, as far from the camera's subject as shadows are kept.
fn reflected_receivers(views: &[View], camera: &Camera) -> Aabb {
    let lit = views.iter().map(|view| view.draws.lit_bounds).fold(Aabb::EMPTY, Aabb::union);
    let (subject, radius) = (camera.eye + camera.axes[2] * camera.focus, 1.5 * camera.focus);
    lit.intersection(Aabb::around([subject - radius, subject + radius]))
}

fn is_in_the_dark(scene: &Scene, view: &View) -> bool {
    let lighting = view.lighting(&scene.settings);
    !view.draws.lit_bounds.is_empty()
        && scene.lights.slots.count() == 0
        && !scene.settings.sky.lights_surfaces()
        && lighting.ambient + lighting.sky_light + lighting.ground_light == Vec3::ZERO
}
