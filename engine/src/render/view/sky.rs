//! The sky's colours at the present hour.

use glam::{Mat4, Vec3};

use crate::asset::{Irradiance, SkyMapping};
use crate::render::shader_types::Sky;
use crate::scene::{Daylight, Scene, Viewpoint};

/// Lights the clouds of a sky that has no sun.
const USUAL_LIGHT: Vec3 = Vec3::new(-0.48, 0.8, -0.36);
/// These turn the colour of dusk into that of the sky away from the sun. Mixed with blue it would be grey.
const ROSE: Vec3 = Vec3::new(1.0, 1.4, 4.0);
const VIOLET: Vec3 = Vec3::new(0.12, 0.3, 4.2);

/// The radians by which the sky's images are turned.
fn image_rotation(scene: &Scene, hour: Option<Daylight>) -> f32 {
    let facing = hour.map_or(0.0, |hour| f32::atan2(-hour.towards_sun.x, -hour.towards_sun.z));
    scene.settings.sky.rotation.to_radians() + facing
}

/// The light that the sky's images shed on pbr surfaces.
fn irradiance(scene: &Scene, hour: Option<Daylight>) -> Irradiance {
    let sky = &scene.settings.sky;
    if !sky.lights_surfaces() {
        return [Mat4::ZERO; 3];
    }
    let mapping =
        |face| if sky.cube.is_some() { SkyMapping::CubeFace(face) } else { SkyMapping::Panorama };
    let into_image = Mat4::from_rotation_y(-image_rotation(scene, hour));
    let strength = sky.light * sky.exposure.exp2() * hour.map_or(Vec3::ONE, |hour| hour.tint);
    [0, 1, 2].map(|channel| {
        let shares = sky
            .images()
            .iter()
            .enumerate()
            .map(|(face, image)| image.irradiance(mapping(face))[channel]);
        into_image.transpose() * shares.sum::<Mat4>() * into_image * strength[channel]
    })
}

pub fn row(scene: &Scene, viewpoint: &Viewpoint) -> Sky {
    let (sky, hour) = (&scene.settings.sky, scene.daylight(viewpoint));
    let noon =
        Daylight { light: 0, towards_sun: USUAL_LIGHT, day: 1.0, night: 0.0, tint: Vec3::ONE };
    let Daylight { towards_sun, day, night, tint, .. } = hour.unwrap_or(noon);
    // Mixed as a painter sees them. In linear light the brighter colour would last nearly to the end.
    let mixed = |from: Vec3, to: Vec3, share: f32| {
        from.map(f32::sqrt).lerp(to.map(f32::sqrt), share).powf(2.0)
    };
    let [dusk, dark, sun] = [sky.dusk, sky.night, sky.sun_color].map(|color| color.linear_rgb());
    let low = 1.0 - day;
    let drift = (f64::from(sky.cloud_speed) * scene.time % 360.0) as f32;
    let in_the_dark = |color: Vec3| color * tint * (1.0 - 0.55 * night);
    let [irradiance_red, irradiance_green, irradiance_blue] = irradiance(scene, hour);
    Sky {
        irradiance_red,
        irradiance_green,
        irradiance_blue,
        zenith: mixed(mixed(sky.zenith.linear_rgb(), dusk * VIOLET, 0.7 * low), dark, night),
        horizon: mixed(mixed(sky.horizon.linear_rgb(), dusk * ROSE, 0.9 * low), 5.0 * dark, night),
        ground: in_the_dark(sky.ground.linear_rgb()),
        tint,
        exposure: sky.exposure.exp2(),
        rotation: image_rotation(scene, hour),
        cloud_rotation: (sky.rotation + drift).to_radians(),
        glow: mixed(dusk, sun, day)
            .extend(hour.map_or(0.0, |_| sky.glow * (1.0 - night) * (1.0 + 0.6 * low))),
        towards_sun,
        sun_radius: hour.map_or(0.0, |_| sky.sun_size.to_radians() / 2.0),
        sun_color: sun,
        night,
        stars: sky.stars * night * night,
        clouds: sky.clouds,
        cloud_color: in_the_dark(sky.cloud_color.linear_rgb()),
        cloud_shade: in_the_dark(sky.cloud_shade.linear_rgb()),
        cloud_bands: sky.cloud_bands as f32,
        cloud_size: sky.cloud_size,
        pad: Vec3::ZERO,
    }
}
