//! Lights, and the defaults that depend on what kind each is.

use glam::{Affine3A, Vec3};

use crate::color::Color;
use crate::handle::table;
use crate::scene::schema::Layers;
use crate::scene::{Kind, Lighting, Scene, Viewpoint};

/// The frame that a light is placed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightSpace {
    World,
    Camera,
}

table! {
    Lights by LightId {
        node: u32 = 0,
        /// Greater for a light made later.
        serial: u64 = 0,
        space: LightSpace = LightSpace::World,
        color: Color = Color::WHITE,
        intensity: f32 = 1.0,
        /// The way that the light travels, before its node's rotation.
        direction: Vec3 = Vec3::NEG_Y,
        range: f32 = 3.0,
        /// Degrees from a spot's axis to its edge.
        angle: f32 = 30.0,
        softness: f32 = 0.15,
        /// A bit for each of the light layers that it shines on.
        layers: Layers = Layers::default(),
        pop: bool = false,
        priority: f32 = 0.0,
        key: Option<bool> = None,
        spill: Option<f32> = None,
        shadows: Option<bool> = None,
        /// Metres across for a lamp, and degrees for a sun.
        size: f32 = 0.0,
        shadow_size: u32 = 1024,
        cascades: u32 = 3,
    }
}

impl Scene {
    pub fn has_pop_lights(&self) -> bool {
        self.lights.slots.rows().any(|light| self.lights.pop[light])
    }

    pub(in crate::scene) fn add_light(&mut self, node: usize) -> usize {
        let light = self.lights.insert().row();
        (self.lights.node[light], self.lights.serial[light]) = (node as u32, self.made);
        if self.is_sun(light) {
            (self.lights.direction[light], self.lights.shadow_size[light]) =
                (Vec3::new(-1.0, -1.5, -1.0), 2048);
        }
        light
    }

    pub fn light_kind(&self, light: usize) -> Kind {
        self.nodes.kind[self.lights.node[light] as usize]
    }

    pub fn is_sun(&self, light: usize) -> bool {
        self.light_kind(light) == Kind::Sun
    }

    /// The frame that a light's position and rotation are given in, for a picture taken from `view`.
    pub(in crate::scene) fn light_frame(&self, light: usize, view: &Viewpoint) -> Affine3A {
        match self.lights.space[light] {
            LightSpace::World => self.nodes.parent_world(self.lights.node[light] as usize),
            LightSpace::Camera => Affine3A::from_rotation_translation(view.rotation, view.eye),
        }
    }

    pub(in crate::scene) fn light_to_world(&self, light: usize, view: &Viewpoint) -> Affine3A {
        let node = self.lights.node[light] as usize;
        match self.lights.space[light] {
            LightSpace::World => self.nodes.world[node],
            LightSpace::Camera => {
                self.light_frame(light, view) * self.nodes.transform(node).matrix()
            }
        }
    }

    pub(in crate::scene) fn is_camera_light(&self, node: usize) -> bool {
        self.nodes.kind[node].is_light()
            && self.lights.space[self.nodes.part[node] as usize] == LightSpace::Camera
    }

    /// A light's place in the world.
    pub fn light_position(&self, light: usize, view: &Viewpoint) -> Vec3 {
        self.light_to_world(light, view).translation.into()
    }

    /// The way that it travels, in the world.
    pub fn light_direction(&self, light: usize, view: &Viewpoint) -> Vec3 {
        let direction = self.lights.direction[light].normalize_or(Vec3::NEG_Y);
        self.light_to_world(light, view).transform_vector3(direction).normalize_or(direction)
    }

    pub fn shown_lights(&self) -> impl Iterator<Item = usize> {
        self.lights.slots.rows().filter(|&light| self.nodes.shown[self.lights.node[light] as usize])
    }

    /// The first visible ordinary sun.
    pub fn main_sun(&self) -> Option<usize> {
        let suns =
            self.shown_lights().filter(|&light| self.is_sun(light) && !self.lights.pop[light]);
        suns.min_by_key(|&light| self.lights.serial[light])
    }

    pub fn is_key(&self, light: usize, main_sun: Option<usize>) -> bool {
        let by_default = main_sun.map_or(!self.is_sun(light), |sun| sun == light);
        self.settings.lighting == Lighting::Strongest
            || self.lights.key[light].unwrap_or(by_default)
    }

    pub fn casts_shadows(&self, light: usize) -> bool {
        self.lights.shadows[light].unwrap_or(self.is_sun(light) && !self.lights.pop[light])
    }

    pub fn spill(&self, light: usize) -> f32 {
        self.lights.spill[light].unwrap_or(if self.is_sun(light) { 0.0 } else { 1.0 })
    }
}
