//! Particles. Each one's birth follows from a seed and a count, and its flight from its age alone.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use crate::animation::rig::springs::scale_of;
use crate::diagnostic::warn_once;
use crate::scene::{Object, Scene};

const MAX_PARTICLES: usize = 1_000_000;

#[derive(Clone)]
pub struct Emitter {
    /// Particles a second.
    pub rate: f32,
    pub prewarm: bool,
    /// The box that they start in.
    pub area: Vec3,
    pub direction: Vec3,
    /// Degrees from `direction`.
    pub spread: f32,
    pub speed: f32,
    pub gravity: Vec3,
    pub drag: f32,
    /// Degrees a second.
    pub spin: f32,
    /// Seconds of its flight that a particle is drawn out over.
    pub stretch: f32,
    pub variety: f32,
    pub seed: u32,
    /// How many it has made, and how much of the next is due.
    count: u64,
    owed: f64,
}

impl Emitter {
    pub const DEFAULT: Self = Self {
        rate: 0.0,
        prewarm: false,
        area: Vec3::ZERO,
        direction: Vec3::Y,
        spread: 180.0,
        speed: 1.0,
        gravity: Vec3::ZERO,
        drag: 0.0,
        spin: 0.0,
        stretch: 0.0,
        variety: 0.5,
        seed: 0,
        count: 0,
        owed: 0.0,
    };

    /// Where a particle is at an age, and its velocity there.
    pub fn flight(&self, particle: &Particle, age: f32) -> (Vec3, Vec3) {
        // The integrals of exp(-drag t), once and twice over.
        let (age, drag) = (f64::from(age), f64::from(self.drag).max(1e-6));
        let coasted = -(-drag * age).exp_m1() / drag;
        let [fallen, kept, coasted] =
            [(age - coasted) / drag, 1.0 - drag * coasted, coasted].map(|term| term as f32);
        (
            particle.start + particle.velocity * coasted + self.gravity * fallen,
            particle.velocity * kept + self.gravity * coasted,
        )
    }
}

#[derive(Clone, Copy)]
pub struct Particle {
    pub born: f64,
    pub life: f32,
    start: Vec3,
    velocity: Vec3,
    pub scale: f32,
    /// Radians at birth, and a second.
    pub angle: f32,
    pub spin: f32,
}

impl Scene {
    /// A burst, at this moment.
    pub fn emit(&mut self, emitter: Object, count: u32) {
        let world = self.world_now(emitter.key.row());
        (0..count).all(|_| self.bear(self.part(emitter), self.time, world));
    }

    pub(in crate::scene) fn step_particles(&mut self, row: usize, world: Affine3A) {
        let (time, life) = (self.time, f64::from(self.sprites.appearance[row].life));
        self.sprites.particles[row].retain(|one| time - one.born < one.life.into());
        let emitter = &mut self.sprites.emitter[row];
        let (since, from) = self.sprites.last[row]
            .unwrap_or((if emitter.prewarm { time - life } else { time }, world));
        // Particles born in a longer gap would be gone by now.
        let (span, rate) = ((time - since).clamp(0.0, life), f64::from(emitter.rate));
        let due = emitter.owed + span * rate;
        let count = (due + 1e-6).floor();
        emitter.owed = due - count;
        (1..=count as u64).all(|birth| {
            let ago = ((due - birth as f64) / rate).max(0.0);
            let translation =
                world.translation.lerp(from.translation, (ago / span.max(1e-9)) as f32);
            self.bear(row, time - ago, Affine3A { translation, ..world })
        });
    }

    /// False if there is no room.
    fn bear(&mut self, row: usize, born: f64, world: Affine3A) -> bool {
        if self.particle_count >= MAX_PARTICLES {
            warn_once(format_args!(
                "a scene may hold {MAX_PARTICLES} particles, so some are left out; lower a rate or a life"
            ));
            return false;
        }
        let emitter = &mut self.sprites.emitter[row];
        emitter.count += 1;
        let mut hasher = blake3::Hasher::new();
        let mut bits = [0_u32; 10];
        hasher
            .update(&emitter.seed.to_le_bytes())
            .update(&emitter.count.to_le_bytes())
            .finalize_xof()
            .fill(bytemuck::cast_slice_mut(&mut bits));
        let [x, y, z, tilt, turn, life, speed, scale, angle, spin] =
            bits.map(|bits| (bits >> 8) as f32 / (1 << 24) as f32);
        let varied = |chance: f32| 1.0 - emitter.variety * chance;
        // Even over the cone's cap.
        let height = 1.0 - tilt * (1.0 - emitter.spread.to_radians().cos());
        let heading = Quat::from_rotation_y(turn * TAU)
            * Vec3::new((1.0 - height * height).max(0.0).sqrt(), height, 0.0);
        let heading =
            Quat::from_rotation_arc(Vec3::Y, emitter.direction.normalize_or(Vec3::Y)) * heading;
        self.sprites.particles[row].push(Particle {
            born,
            life: self.sprites.appearance[row].life * varied(life),
            start: world.transform_point3((Vec3::new(x, y, z) - 0.5) * emitter.area),
            velocity: world.transform_vector3(heading * emitter.speed * varied(speed)),
            scale: scale_of(&world) * varied(scale),
            angle: if emitter.spin == 0.0 { 0.0 } else { angle * TAU },
            spin: emitter.spin.to_radians() * (2.0 * spin - 1.0),
        });
        self.particle_count += 1;
        true
    }
}
