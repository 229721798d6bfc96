//! Flat, unlit things that face the camera: sprites, particles and trails.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::particles::{Emitter, Particle};
use crate::asset::Texture;
use crate::color::Color;
use crate::handle::table;
use crate::scene::{Kind, Scene};

/// The step between one emitter's default seed and the next's. It is odd, so that none repeats, and large,
/// so that they miss the small numbers that scripts choose.
const SEED_STRIDE: u32 = 0x9e37_79b9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteShape {
    Square,
    Disc,
    Glow,
    Ring,
    Star,
}

#[derive(Clone)]
pub struct SpriteAppearance {
    pub shape: Option<SpriteShape>,
    pub texture: Option<Arc<Texture>>,
    pub color: Color,
    pub intensity: f32,
    pub additive: bool,
    /// The size in metres: x across and z up, as for a plane.
    pub size: Vec3,
    pub faces_camera: bool,
    /// The cells of a flipbook.
    pub columns: u32,
    pub rows: u32,
    /// The flipbook's first cell, counted from 1.
    pub frame: u32,
    pub fps: f32,
    /// Seconds over which a particle, or a point of a trail, goes to the end colour and scale.
    pub life: f32,
    pub end_color: Option<Color>,
    pub end_scale: f32,
}

impl SpriteAppearance {
    const DEFAULT: Self = Self {
        shape: None,
        texture: None,
        color: Color::WHITE,
        intensity: 1.0,
        additive: false,
        size: Vec3::ONE,
        faces_camera: true,
        columns: 1,
        rows: 1,
        frame: 1,
        fps: 0.0,
        life: 1.0,
        end_color: None,
        end_scale: 0.0,
    };

    pub fn shape(&self) -> SpriteShape {
        self.shape.unwrap_or(if self.texture.is_some() {
            SpriteShape::Square
        } else {
            SpriteShape::Disc
        })
    }
}

table! {
    Sprites by SpriteId {
        node: u32 = 0,
        /// Among those equally far away, the greater is drawn later.
        serial: u64 = 0,
        made_at: f64 = 0.0,
        appearance: SpriteAppearance = SpriteAppearance::DEFAULT,
        emitter: Emitter = Emitter::DEFAULT,
        /// Particles and trail points are in world space, from the oldest to the newest.
        particles: Vec<Particle> = Vec::new(),
        path: VecDeque<(f64, Vec3)> = VecDeque::new(),
        /// When it last had a step, and where it was then.
        last: Option<(f64, Affine3A)> = None,
    }
}

impl Scene {
    pub(in crate::scene) fn add_sprite(&mut self, node: usize) -> usize {
        let (row, sprites) = (self.sprites.insert().row(), &mut self.sprites);
        (sprites.node[row], sprites.serial[row], sprites.made_at[row]) =
            (node as u32, self.made, self.time);
        if self.nodes.kind[node] != Kind::Sprite {
            sprites.appearance[row].size = Vec3::splat(0.1);
        }
        if self.nodes.kind[node] == Kind::Particles {
            sprites.emitter[row].seed = self.emitters_made.wrapping_mul(SEED_STRIDE);
            self.emitters_made = self.emitters_made.wrapping_add(1);
        }
        row
    }

    pub(in crate::scene) fn step_sprites(&mut self) {
        self.particle_count = self.sprites.particles.iter().map(Vec::len).sum();
        for row in 0..self.sprites.node.len() {
            let node = self.sprites.node[row] as usize;
            if !self.sprites.slots.in_use(row) || self.nodes.kind[node] == Kind::Sprite {
                continue;
            }
            if !self.nodes.ancestors(node).all(|one| self.nodes.visible[one]) {
                self.sprites.particles[row].clear();
                self.sprites.path[row].clear();
                self.sprites.last[row] = None;
                continue;
            }
            let world = self.world_now(node);
            match self.nodes.kind[node] {
                Kind::Trail => self.extend_trail(row, world.translation.into()),
                _ => self.step_particles(row, world),
            }
            self.sprites.last[row] = Some((self.time, world));
        }
    }

    fn extend_trail(&mut self, row: usize, point: Vec3) {
        let (path, oldest) =
            (&mut self.sprites.path[row], self.time - f64::from(self.sprites.appearance[row].life));
        path.pop_back_if(|last| last.0 >= self.time);
        path.push_back((self.time, point));
        while path.get(1).is_some_and(|next| next.0 <= oldest) {
            path.pop_front();
        }
    }
}
