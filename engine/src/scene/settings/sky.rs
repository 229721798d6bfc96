//! The sky, and the time of day that it takes from a sun.

use std::sync::Arc;

use glam::{FloatExt, Vec3};

use super::declare::*;
use crate::asset::Image;
use crate::color::Color;
use crate::scene::{Kind, Object, Scene, Viewpoint};

/// The sine of the least height that a tied sun shines from. Shadows have no end at the horizon.
const LOWEST_LIGHT: f32 = 0.14;

settings_table! {
    /// A sky that is drawn behind everything, in place of `background`.
    sky: Sky, enabled = false {
        /// The colour of the sky's gradient overhead.
        zenith: Color = Color::hex(0x3f84dc), Type::Color;
        /// The colour of the sky's gradient at the horizon.
        horizon: Color = Color::hex(0xcfe8f7), Type::Color;
        /// The colour of the sky's gradient below the horizon.
        ground: Color = Color::hex(0xa9b4c4), Type::Color;
        /// An equirectangular image in place of the gradient. Its centre lies towards -Z.
        panorama: Option<Arc<Image>> = None, IMAGE;
        /// A cube map in place of the gradient and the panorama. Its six faces are right, left, up,
        /// down, front and back, and the front lies towards -Z.
        cube: Option<Vec<Arc<Image>>> = None, Type::Optional(&Type::Counted(&Type::Image, 6, 6));
        /// Rotates the sky's images and clouds about Y, in degrees.
        rotation: f32 = 0.0, DEGREES;
        /// The sky's exposure, in stops. Each step up doubles its light.
        exposure: f32 = 0.0, Type::Number(-20.0, 20.0);
        /// How strongly the `panorama` or the `cube` lights pbr surfaces. At 1, a white image shows each
        /// in its own colour.
        light: f32 = 0.0, Type::Number(0.0, 1000.0);
        /// Ties the sky to a sun. The sky's centre then turns to face that sun, and the sun's height
        /// takes the scene from day to night.
        sun: Option<Object> = None, Type::Optional(&Type::Object(Kind::Sun));
        /// The width of the sun's and the moon's discs, in degrees. 0 hides them.
        sun_size: f32 = 5.0, Type::Number(0.0, 90.0);
        /// The colour of the sun's disc.
        sun_color: Color = Color::hex(0xfff8e0), Type::Color;
        /// How much brighter the gradient is on the sun's side.
        glow: f32 = 0.6, UNIT;
        /// The colour of the glow, and of the sunlight, as the sun sets.
        dusk: Color = Color::hex(0xff9a5c), Type::Color;
        /// The colour of the sky's gradient overhead at night.
        night: Color = Color::hex(0x10163c), Type::Color;
        /// A colour that multiplies the sun, the soft lights, the fog and the sky's images at night.
        moonlight: Color = Color::hex(0x94a2e0), Type::Color;
        /// The brightness of the stars at night.
        stars: f32 = 1.0, UNIT;
        /// The fraction of the sky that clouds cover.
        clouds: f32 = 0.0, UNIT;
        /// The clouds' lit tone.
        cloud_color: Color = Color::WHITE, Type::Color;
        /// The clouds' darkest tone.
        cloud_shade: Color = Color::hex(0xb4c2e6), Type::Color;
        /// The number of tones that the clouds have.
        cloud_bands: u32 = 3, Type::Integer(1, 8);
        /// Scales the clouds.
        cloud_size: f32 = 1.0, Type::Number(0.1, 10.0);
        /// How fast the clouds drift about Y, in degrees a second.
        cloud_speed: f32 = 0.3, Type::Number(-1e4, 1e4);
    }
}

impl Sky {
    pub fn lights_surfaces(&self) -> bool {
        self.light > 0.0 && !self.images().is_empty()
    }

    /// The images that the sky is drawn from.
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
    /// The time of day, or none unless the sky is tied to a sun.
    pub fn daylight(&self, view: &Viewpoint) -> Option<Daylight> {
        let sky = &self.settings.sky;
        let light = self.part(sky.sun.filter(|&sun| sky.enabled && self.exists(sun))?);
        let towards_sun = -self.light_direction(light, view);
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
