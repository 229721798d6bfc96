//! Sprites, particles and trails as quads in the world, from back to front.

use std::mem::offset_of;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::camera::Camera;
use crate::asset::Texture;
use crate::gpu::{VertexFormat::*, VertexStream};
use crate::scene::{Kind, Scene, SpriteLook};

/// A trail is bent this many times between two of its steps.
const BENDS_PER_STEP: usize = 4;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    /// Top left, top right, bottom left and bottom right.
    corners: [Vec3; 4],
    /// Of the first corner and the last.
    uvs: [f32; 4],
    /// Premultiplied. Alpha 0 adds.
    color: [f32; 4],
    /// Its figure, and whether that is cut across it alone.
    cut: [u32; 2],
}

/// In the order of `sprite.vert`.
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

#[derive(Default)]
pub struct Quads<'a> {
    pub all: Vec<Quad>,
    /// Neighbours with one texture.
    pub runs: Vec<(Option<&'a Texture>, Range<u32>)>,
}

impl<'a> Quads<'a> {
    pub fn gather(scene: &'a Scene, camera: &Camera) -> Self {
        let (sprites, mut quads) = (&scene.sprites, Self::default());
        let node = |row: usize| sprites.node[row] as usize;
        let distance =
            |row: usize| camera.view_space(scene.nodes.world[node(row)].translation.into()).z;
        let mut shown: Vec<usize> =
            sprites.slots.rows().filter(|&row| scene.nodes.shown[node(row)]).collect();
        shown.sort_by(|&a, &b| {
            distance(b).total_cmp(&distance(a)).then(sprites.serial[a].cmp(&sprites.serial[b]))
        });
        for row in shown {
            let (first, texture) = (quads.all.len() as u32, sprites.look[row].texture.as_deref());
            let source = Source { scene, camera, row, look: &sprites.look[row] };
            match scene.nodes.kind[node(row)] {
                Kind::Particles => quads.all.extend(source.particles()),
                Kind::Trail => source.trail(&mut quads.all),
                _ => quads.all.push(source.sprite()),
            }
            let (end, image) = (quads.all.len() as u32, |texture: Option<&Texture>| {
                texture.map(|one| one.image.id)
            });
            match quads.runs.last_mut().filter(|run| image(run.0) == image(texture)) {
                Some(run) => run.1.end = end,
                None => quads.runs.extend((first < end).then_some((texture, first..end))),
            }
        }
        quads
    }
}

struct Source<'a> {
    scene: &'a Scene,
    camera: &'a Camera,
    row: usize,
    look: &'a SpriteLook,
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
        let look = self.look;
        let color = look.color.linear().lerp(look.end_color.unwrap_or(look.color).linear(), aged);
        ((color.truncate() * look.intensity).extend(f32::from(!look.additive)) * color.w).into()
    }

    fn scale(&self, aged: f32) -> f32 {
        // Slowly at first, so that it shows at its full size for a while.
        1.0 + (self.look.end_scale - 1.0) * aged * aged
    }

    fn quad(&self, center: Vec3, [right, up]: [Vec3; 2], cells_on: f64, aged: f32) -> Quad {
        let (columns, rows) = (self.look.columns, self.look.rows);
        let cell =
            ((f64::from(self.look.frame - 1) + cells_on + 1e-6) % f64::from(columns * rows)) as u32;
        let corner = Vec2::new((cell % columns) as f32, (cell / columns) as f32);
        let uvs = Vec4::from((corner, corner + 1.0))
            / Vec4::from([columns, rows, columns, rows].map(|cells| cells as f32));
        let corners =
            [up - right, up + right, -up - right, right - up].map(|offset| center + offset / 2.0);
        Quad {
            corners,
            uvs: uvs.into(),
            color: self.color(aged),
            cut: [self.look.figure() as u32, 0],
        }
    }

    fn sprite(&self) -> Quad {
        let (world, look, sprites) = (self.world(), self.look, &self.scene.sprites);
        let mut axes = [world.x_axis, world.y_axis].map(Vec3::from);
        if look.faces_camera {
            let [right, up] = self.screen_axes(
                self.scene.nodes.angles[sprites.node[self.row] as usize].z.to_radians(),
            );
            axes = [right * axes[0].length(), up * axes[1].length()];
        }
        let cells_on = (self.scene.time - sprites.made_at[self.row]) * f64::from(look.fps);
        self.quad(
            world.translation.into(),
            [axes[0] * look.size.x, axes[1] * look.size.z],
            cells_on,
            0.0,
        )
    }

    fn particles(&self) -> impl Iterator<Item = Quad> {
        let (look, emitter) = (self.look, &self.scene.sprites.emitter[self.row]);
        self.scene.sprites.particles[self.row].iter().filter_map(move |particle| {
            let age = (self.scene.time - particle.born).max(0.0) as f32;
            let aged = Some(age / particle.life).filter(|&aged| aged < 1.0)?;
            let ((center, velocity), size) =
                (emitter.flight(particle, age), look.size * particle.scale * self.scale(aged));
            let streak = self.camera.axes.map(|axis| axis.dot(velocity) * emitter.stretch);
            let angle = if emitter.stretch > 0.0 {
                (-streak[1]).atan2(streak[0])
            } else {
                particle.angle + particle.spin * age
            };
            let [right, up] = self.screen_axes(angle);
            let cells_on = if look.fps > 0.0 {
                age * look.fps
            } else {
                aged * (look.columns * look.rows) as f32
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
        let (time, life) = (self.scene.time, f64::from(self.look.life));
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
            let [slope, square, cube] =
                [c - a, 2.0 * a - 5.0 * b + 4.0 * c - d, 3.0 * (b - c) + d - a]
                    .map(|term| term.truncate() / 2.0);
            let (center, aged) = (
                b.truncate() + t * (slope + t * (square + t * cube)),
                (b.w + t * (c.w - b.w)).min(1.0),
            );
            let across = (slope + t * (2.0 * square + 3.0 * t * cube))
                .cross(self.camera.line_of_sight(center))
                .normalize_or_zero();
            let across = across * self.look.size.x * self.scale(aged) / 2.0;
            (center + across, center - across, aged)
        });
        let edges: Vec<_> = edges.collect();
        for [new, old] in edges.array_windows().rev().filter(|[new, _]| new.2 < 1.0) {
            let (corners, uvs) = ([new.0, old.0, new.1, old.1], [new.2, 0.0, old.2, 1.0]);
            quads.push(Quad {
                corners,
                uvs,
                color: self.color(new.2),
                cut: [self.look.figure() as u32, 1],
            });
        }
    }
}
