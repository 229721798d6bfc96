//! What one camera sees, worked out on the CPU: the picture's, a mirror's, or a face of a probe's.

pub mod batches;
pub mod camera;
pub mod draw_lists;
pub mod glass_layers;
pub mod lights;
pub mod overlap;
pub mod prepared_frame;
pub mod quads;
pub mod reflectors;
pub mod shadow_maps;
pub mod sky;
pub mod tiles;
pub mod transparency;

use glam::{Mat4, Vec2, Vec3, Vec4};

use self::batches::Batcher;
use self::camera::Camera;
use self::draw_lists::DrawLists;
use self::lights::Lights;
use self::quads::Quads;
use self::reflectors::Reflector;
use self::tiles::Region;
use super::shader_types::{Lighting, ShadeEdit};
use crate::bounds::Aabb;
use crate::scene::Scene;
use crate::stopwatch::Spans;

/// As a share of a mirror's size, so that what lies in its plane is left out.
const CLEARANCE: f32 = 1e-4;

pub struct ViewData<'a> {
    pub camera: Camera,
    pub visible: DrawLists<'a>,
    pub lights: Lights,
    pub quads: Quads<'a>,
    pub shade_edits: Vec<ShadeEdit>,
}

/// The sights of a probe or a mirror.
pub struct Reflection<T> {
    pub plane: Option<Vec4>,
    pub region: Region,
    pub to_place: Vec4,
    pub faces: Vec<T>,
}

impl<'a> ViewData<'a> {
    pub fn new(
        batcher: &mut Batcher<'a, '_>,
        camera: Camera,
        wanted: impl Fn(usize) -> bool,
        cpu: &mut Spans,
    ) -> Self {
        let (scene, has_pbr) = (batcher.scene, batcher.materials.features.pbr);
        batcher.camera = camera;
        Self {
            camera,
            visible: cpu.time("cull", || batcher.visible(&camera, wanted)),
            lights: cpu.time("lights", || Lights::gather(scene, &camera, has_pbr, batcher.traces)),
            quads: cpu.time("sprites", || Quads::gather(scene, &camera)),
            shade_edits: shade_edits(scene, &camera),
        }
    }

    pub fn lighting(&self, scene: &Scene, region: Region) -> Lighting {
        Lighting {
            shade_edit_count: self.shade_edits.len() as u32,
            ..self.lights.lighting(&scene.settings, region.size)
        }
    }
}

impl<'a> Reflection<ViewData<'a>> {
    /// One for each of the batcher's reflectors, as `camera` sees them.
    pub fn all(batcher: &mut Batcher<'a, '_>, camera: &Camera, cpu: &mut Spans) -> Vec<Self> {
        let (scene, reflectors) = (batcher.scene, batcher.reflectors);
        let reflection = |(index, reflector): (u8, &Reflector)| {
            let clearance =
                CLEARANCE * reflector.bounds.half_size().max_element().min(camera.focus);
            let plane = reflector.plane.map(|plane| plane - Vec4::W * clearance);
            let wanted = |draw: usize| {
                let bounds = scene.draws.bounds[draw];
                let reaches_over = |plane: Vec4| {
                    let reach = plane.truncate().abs().dot(bounds.half_size().into());
                    plane.dot(bounds.center().extend(1.0)) + reach > 0.0
                };
                reflectors.made_for(draw) != Some(index) && plane.is_none_or(reaches_over)
            };
            let views = reflector.views(camera);
            let faces =
                views.cameras.into_iter().map(|one| ViewData::new(batcher, one, wanted, cpu));
            Self { plane, region: views.region, to_place: views.to_place, faces: faces.collect() }
        };
        (0..).zip(&reflectors.all).map(reflection).collect()
    }

    /// Around the lit surfaces that they show, as far from the camera's subject as shadows are kept.
    pub fn receivers(all: &[Self], camera: &Camera) -> Aabb {
        let faces = all.iter().flat_map(|reflection| &reflection.faces);
        let lit = faces.map(|face| face.visible.lit_bounds).fold(Aabb::EMPTY, Aabb::union);
        let (subject, reach) = (camera.eye + camera.axes[2] * camera.focus, 1.5 * camera.focus);
        lit.intersection(Aabb::around([subject - reach, subject + reach]))
    }
}

fn shade_edits(scene: &Scene, camera: &Camera) -> Vec<ShadeEdit> {
    let (table, unit) = (&scene.shade_edits, Aabb::around([Vec3::NEG_ONE, Vec3::ONE]));
    let frustum = camera.frustum();
    let seen = scene.active_shade_edits().filter(|edit| frustum.touches(unit.transformed(&edit.1)));
    seen.map(|(edit, ball)| {
        let [row_x, row_y, row_z] = [0, 1, 2].map(|row| Mat4::from(ball.inverse()).row(row));
        let core = 1.0 - table.softness[edit].max(1e-3);
        ShadeEdit { row_x, row_y, row_z, shift: table.shift[edit], core, pad: Vec2::ZERO }
    })
    .collect()
}
