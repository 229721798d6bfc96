//! Sprites, particles and trails as quads in the world, from back to front.

use std::mem::offset_of;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::camera::Camera;
use crate::asset::Texture;
use crate::bounds::Aabb;
use crate::gpu::VertexFormat::*;
use crate::gpu::VertexStream;
use crate::scene::{Kind, Scene, SpriteAppearance};
use crate::spline::hermite;

/// A trail is bent this many times between two of its steps.
const BENDS_PER_STEP: usize = 4;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    /// Top left, top right, bottom left and bottom right.
    corners: [Vec3; 4],
    /// The UVs of the first corner and of the last.
    uvs: [f32; 4],
    /// Premultiplied. Alpha 0 adds.
    color: [f32; 4],
    /// The quad's shape, and whether that shape applies only across its width.
    cut: [u32; 2],
}

/// The vertex attributes, in the order of the locations in `transparency/sprite.vert`.
pub const QUAD_STREAMS: &[VertexStream] = &[VertexStream {
    stride: size_of::<Quad>(),
    per_instance: true,
    attributes: &[
        (Float3, 0),
        (Float3, 12),
        (Float3, 24),
        (Float3, 36),
        (Float4, offset_of!(Quad, uvs)),
        (Float4, offset_of!(Quad, color)),
        (Uint2, offset_of!(Quad, cut)),
    ],
}];

/// Neighbours in [`Quads::all`] with one texture.
pub struct Run<'a> {
    pub texture: Option<&'a Texture>,
    pub quads: Range<u32>,
}

#[derive(Default)]
pub struct Quads<'a> {
    /// The oriented quads, and then the billboards, each from back to front.
    pub all: Vec<Quad>,
    pub runs: Vec<Run<'a>>,
    /// How many runs hold the first kind, which may cross each other so that no order is right.
    pub oriented_runs: usize,
    pub bounds: Aabb,
}

#[derive(Clone, Copy)]
struct SortKey {
    faces_camera: bool,
    distance: f32,
    quad: usize,
    /// The row of the sprite, the emitter or the trail that the quad comes from.
    row: usize,
}

impl<'a> Quads<'a> {
    pub fn gather(scene: &'a Scene, camera: &Camera, layers: u32) -> Self {
        let sprites = &scene.sprites;
        let node = |row: usize| sprites.node[row] as usize;
        let mut shown: Vec<usize> = sprites
            .slots
            .rows()
            .filter(|&row| {
                scene.nodes.shown[node(row)] && scene.nodes.layer_bit[node(row)] & layers != 0
            })
            .collect();
        shown.sort_by_key(|&row| sprites.serial[row]);
        let (mut made, mut keys) = (Vec::new(), Vec::new());
        for &row in &shown {
            let source = Source { scene, camera, row, appearance: &sprites.appearance[row] };
            let kind = scene.nodes.kind[node(row)];
            match kind {
                Kind::Particles => made.extend(source.particles()),
                Kind::Trail => source.trail(&mut made),
                _ => made.push(source.sprite()),
            }
            let faces_camera = kind != Kind::Sprite || source.appearance.faces_camera;
            let own = camera.view_space(source.world().translation.into()).z;
            keys.extend((keys.len()..made.len()).map(|quad| {
                let [first, .., last] = made[quad].corners;
                let distance = camera.view_space(first.midpoint(last)).z;
                // Near its source a quad keeps the source's place, so that the parts of one flame stay layered.
                let is_near = (distance - own).abs() < first.distance(last);
                SortKey { faces_camera, distance: if is_near { own } else { distance }, quad, row }
            }));
        }
        // Light adds up to the same in any order.
        let only_adds = shown.iter().all(|&row| sprites.appearance[row].additive);
        let distance = |key: &SortKey| if only_adds { 0.0 } else { key.distance };
        keys.sort_by(|a, b| {
            a.faces_camera.cmp(&b.faces_camera).then(distance(b).total_cmp(&distance(a)))
        });

        let bounds = Aabb::around(made.iter().flat_map(|quad| quad.corners));
        let mut quads = Self { bounds, ..Self::default() };
        let texture = |row: usize| sprites.appearance[row].texture.as_deref();
        let state = |key: &SortKey| (key.faces_camera, texture(key.row).map(|one| one.image.id));
        for run in keys.chunk_by(|a, b| state(a) == state(b)) {
            let (first, SortKey { faces_camera, row, .. }) = (quads.all.len() as u32, run[0]);
            quads.all.extend(run.iter().map(|key| made[key.quad]));
            quads.runs.push(Run { texture: texture(row), quads: first..quads.all.len() as u32 });
            quads.oriented_runs += usize::from(!faces_camera);
        }
        quads
    }

    /// The runs that need peeling. A lone sprite crosses no other.
    pub fn oriented(&self) -> &[Run<'a>] {
        &self.runs[..if self.all.len() > 1 { self.oriented_runs } else { 0 }]
    }
}

struct Source<'a> {
    scene: &'a Scene,
    camera: &'a Camera,
    row: usize,
    appearance: &'a SpriteAppearance,
}

impl Source<'_> {
    fn world(&self) -> glam::Affine3A {
        self.scene.nodes.world[self.scene.sprites.node[self.row] as usize]
    }

    /// Right and up on the screen, turned anticlockwise by `angle`.
    fn screen_axes(&self, angle: f32) -> [Vec3; 2] {
        let ([right, down, _], (sin, cos)) = (self.camera.axes, angle.sin_cos());
        [right * cos - down * sin, -down * cos - right * sin]
    }

    /// `aged` runs from 0 to 1 over a life.
    fn color(&self, aged: f32) -> [f32; 4] {
        let appearance = self.appearance;
        let color = appearance
            .color
            .linear()
            .lerp(appearance.end_color.unwrap_or(appearance.color).linear(), aged);
        ((color.truncate() * appearance.intensity).extend(f32::from(!appearance.additive))
            * color.w)
            .into()
    }

    fn scale(&self, aged: f32) -> f32 {
        // Slowly at first, so that it shows at its full size for a while.
        1.0 + (self.appearance.end_scale - 1.0) * aged * aged
    }

    fn quad(&self, center: Vec3, [right, up]: [Vec3; 2], cells_on: f64, aged: f32) -> Quad {
        let (columns, rows) = (self.appearance.columns, self.appearance.rows);
        let cell = ((f64::from(self.appearance.frame - 1) + cells_on + 1e-6)
            % f64::from(columns * rows)) as u32;
        let corner = Vec2::new((cell % columns) as f32, (cell / columns) as f32);
        let uvs = Vec4::from((corner, corner + 1.0))
            / Vec4::from([columns, rows, columns, rows].map(|cells| cells as f32));
        let corners =
            [up - right, up + right, -up - right, right - up].map(|offset| center + offset / 2.0);
        Quad {
            corners,
            uvs: uvs.into(),
            color: self.color(aged),
            cut: [self.appearance.shape() as u32, 0],
        }
    }

    fn sprite(&self) -> Quad {
        let (world, appearance, sprites) = (self.world(), self.appearance, &self.scene.sprites);
        let mut axes = [world.x_axis, world.y_axis].map(Vec3::from);
        if appearance.faces_camera {
            let [right, up] = self.screen_axes(
                self.scene.nodes.angles[sprites.node[self.row] as usize].z.to_radians(),
            );
            axes = [right * axes[0].length(), up * axes[1].length()];
        }
        let cells_on = (self.scene.time - sprites.made_at[self.row]) * f64::from(appearance.fps);
        self.quad(
            world.translation.into(),
            [axes[0] * appearance.size.x, axes[1] * appearance.size.z],
            cells_on,
            0.0,
        )
    }

    fn particles(&self) -> impl Iterator<Item = Quad> {
        let (appearance, emitter) = (self.appearance, &self.scene.sprites.emitter[self.row]);
        self.scene.sprites.particles[self.row].iter().filter_map(move |particle| {
            let age = (self.scene.time - particle.born).max(0.0) as f32;
            let aged = Some(age / particle.life).filter(|&aged| aged < 1.0)?;
            let ((center, velocity), size) = (
                emitter.flight(particle, age),
                appearance.size * particle.scale * self.scale(aged),
            );
            let streak = self.camera.axes.map(|axis| axis.dot(velocity) * emitter.stretch);
            let angle = if emitter.stretch > 0.0 {
                (-streak[1]).atan2(streak[0])
            } else {
                particle.angle + particle.spin * age
            };
            let [right, up] = self.screen_axes(angle);
            let cells_on = if appearance.fps > 0.0 {
                age * appearance.fps
            } else {
                aged * (appearance.columns * appearance.rows) as f32
            };
            Some(self.quad(
                center,
                [right * (size.x + streak[0].hypot(streak[1])), up * size.z],
                cells_on.into(),
                aged,
            ))
        })
    }

    fn trail(&self, quads: &mut Vec<Quad>) {
        let (time, life) = (self.scene.time, f64::from(self.appearance.life));
        let earlier =
            self.scene.sprites.path[self.row].iter().filter(|point| point.0 < time).copied();
        let mut points: Vec<Vec4> = earlier
            .chain([(time, self.world().translation.into())])
            .map(|(then, point)| point.extend(((time - then) / life) as f32))
            .collect();
        points.reverse();
        points.dedup_by(|a, b| a.truncate().distance_squared(b.truncate()) < 1e-12);
        let point = |index: isize| points[index.clamp(0, points.len() as isize - 1) as usize];
        // A Catmull-Rom spline through them, and the ribbon's two edges at each bend.
        let edges = (0..=(points.len() - 1) * BENDS_PER_STEP).map(|bend| {
            let (index, t) = (
                (bend / BENDS_PER_STEP) as isize,
                (bend % BENDS_PER_STEP) as f32 / BENDS_PER_STEP as f32,
            );
            let [a, b, c, d] = [-1, 0, 1, 2].map(|step| point(index + step));
            let tangents = [c - a, d - b].map(|chord| chord.truncate() / 2.0);
            let (center, along) = hermite([b, c].map(Vec4::truncate), tangents, t);
            let aged = (b.w + t * (c.w - b.w)).min(1.0);
            let across = along.cross(self.camera.line_of_sight(center)).normalize_or_zero();
            let across = across * self.appearance.size.x * self.scale(aged) / 2.0;
            (center + across, center - across, aged)
        });
        let edges: Vec<_> = edges.collect();
        for [new, old] in edges.array_windows().rev().filter(|[new, _]| new.2 < 1.0) {
            let (corners, uvs) = ([new.0, old.0, new.1, old.1], [new.2, 0.0, old.2, 1.0]);
            quads.push(Quad {
                corners,
                uvs,
                color: self.color(new.2),
                cut: [self.appearance.shape() as u32, 1],
            });
        }
    }
}
