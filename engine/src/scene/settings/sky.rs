//! The sky, and the time of day that it takes from a sun.

use std::sync::Arc;

use glam::{FloatExt, Vec3};

use crate::asset::Image;
use crate::color::Color;
use crate::scene::{Object, Scene};

/// The sine of the least height that a tied sun shines from. Shadows have no end at the horizon.
const LOWEST_LIGHT: f32 = 0.14;

#[derive(Clone, Debug)]
pub struct Sky {
    pub enabled: bool,
    pub zenith: Color,
    pub horizon: Color,
    pub ground: Color,
    pub panorama: Option<Arc<Image>>,
    /// Right, left, up, down, front and back.
    pub cube: Option<Vec<Arc<Image>>>,
    /// In degrees, as is `sun_size`.
    pub rotation: f32,
    /// In stops.
    pub exposure: f32,
    pub sun: Option<Object>,
    pub sun_size: f32,
    pub sun_color: Color,
    pub glow: f32,
    pub dusk: Color,
    pub night: Color,
    pub moonlight: Color,
    pub stars: f32,
    pub clouds: f32,
    pub cloud_color: Color,
    pub cloud_shade: Color,
    pub cloud_bands: u32,
    pub cloud_size: f32,
    /// Degrees a second.
    pub cloud_speed: f32,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            enabled: false,
            zenith: Color::hex(0x3f84dc),
            horizon: Color::hex(0xcfe8f7),
            ground: Color::hex(0xa9b4c4),
            panorama: None,
            cube: None,
            rotation: 0.0,
            exposure: 0.0,
            sun: None,
            sun_size: 5.0,
            sun_color: Color::hex(0xfff8e0),
            glow: 0.6,
            dusk: Color::hex(0xff9a5c),
            night: Color::hex(0x10163c),
            moonlight: Color::hex(0x94a2e0),
            stars: 1.0,
            clouds: 0.0,
            cloud_color: Color::WHITE,
            cloud_shade: Color::hex(0xb4c2e6),
            cloud_bands: 3,
            cloud_size: 1.0,
            cloud_speed: 0.3,
        }
    }
}

impl Sky {
    /// Those that are drawn.
    pub fn images(&self) -> &[Arc<Image>] {
        match &self.cube {
            _ if !self.enabled => &[],
            Some(faces) => faces,
            None => self.panorama.as_slice(),
        }
    }
}

/// The hour, as the height of the sky's sun tells it.
#[derive(Clone, Copy)]
pub struct Daylight {
    /// The sun's row among the lights.
    pub light: usize,
    pub towards_sun: Vec3,
    /// From 0 with the sun on the horizon, to 1 with it well above; and to 1 with it well below.
    pub day: f32,
    pub night: f32,
    /// Multiplies the sun, the soft lights and the fog.
    pub tint: Vec3,
}

impl Daylight {
    /// At night the light comes from a moon, which mirrors the sun. So shadows never jump.
    pub fn towards_light(&self) -> Vec3 {
        let height = self.towards_sun.y.abs().max(LOWEST_LIGHT);
        let level = self.towards_sun.with_y(0.0).normalize_or_zero();
        (level * (1.0 - height * height).max(0.0).sqrt()).with_y(height)
    }
}

impl Scene {
    /// None unless a sky is tied to a sun.
    pub fn daylight(&self) -> Option<Daylight> {
        let sky = &self.settings.sky;
        let light = self.part(sky.sun.filter(|&sun| sky.enabled && self.exists(sun))?);
        let towards_sun = -self.light_direction(light);
        let passed = |from: f32, to: f32| {
            let share = f32::inverse_lerp(from, to, towards_sun.y).clamp(0.0, 1.0);
            share * share * (3.0 - 2.0 * share)
        };
        let (day, night) = (passed(0.0, 0.35), passed(0.03, -0.25));
        let sunlight = sky.dusk.linear_rgb().lerp(Vec3::ONE, 0.25 + 0.75 * day);
        let tint = sunlight.lerp(sky.moonlight.linear_rgb(), night);
        Some(Daylight { light, towards_sun, day, night, tint })
    }
}
