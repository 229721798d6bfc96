//! Streaks of the first key light, from where the background shows between things.

use glam::{UVec2, Vec2, Vec3};

use super::assemble::ViewImages;
use crate::gpu::Blend;
use crate::graph::Graph;
use crate::render::passes::{FILTERED, LIGHT_FORMAT, Viewport};
use crate::render::shader_constants::LightFlags;
use crate::shader::{Reads, shared_struct};

/// The streaks are made at this height, so that they are as soft in any picture.
const HEIGHT: u32 = 270;
const TAPS: u32 = 12;

shared_struct! {
    struct ShaftParams {
        /// The light's homogeneous position, in picture heights from the centre.
        light: Vec3,
        /// The distance that a step's taps span, in picture heights.
        span: f32,
        color: Vec3,
        taps: u32,
        target_size: Vec2,
        /// The distance beyond which a surface lets the light through.
        beyond: f32,
        spread: f32,
        /// Two axes across the light's direction, which measure a ray's angle around it.
        first_axis: Vec3,
        rays: f32,
        second_axis: Vec3,
        pad: f32,
    }
}

pub fn light_shafts<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, images: &mut ViewImages) {
    let (shafts, camera, size) =
        (&view.frame.settings.light_shafts, &view.camera, images.light.desc.size);
    if !shafts.enabled {
        return;
    }
    let key = view.lights.first_key();
    let seen = match key {
        Some(sun) if sun.flags & LightFlags::SUN.bits() != 0 => {
            camera.view_space(camera.eye - sun.direction)
        }
        Some(lamp) => camera.view_space(lamp.position),
        None => Vec3::NEG_Z,
    };
    let seen = seen.normalize_or(Vec3::NEG_Z);
    let slope = 2.0 * (view.family.viewpoint.lens.fov.to_radians() / 2.0).tan();
    let light = shafts.position.map_or(seen * Vec3::new(1.0, 1.0, slope), |place| {
        ((place - 0.5) * size.as_vec2() / size.y as f32).extend(1.0)
    });
    // A light behind the camera fades out.
    let facing = if shafts.position.is_some() { 1.0 } else { (1.0 + 2.0 * seen.z).clamp(0.0, 1.0) };
    let small = UVec2::new((size.x * HEIGHT).div_ceil(size.y).min(4096), HEIGHT);
    let first_axis = light.cross(Vec3::new(1.0, 0.01, 0.0)).normalize_or(Vec3::Y);
    let params = ShaftParams {
        light,
        span: shafts.length,
        color: shafts.color.linear_rgb() * shafts.amount * facing,
        taps: TAPS,
        target_size: small.as_vec2(),
        beyond: shafts.beyond.unwrap_or(1e8),
        spread: shafts.spread,
        first_axis,
        rays: shafts.rays,
        second_axis: light.cross(first_axis).normalize_or(Vec3::X),
        pad: 0.0,
    };
    let mut streaks = graph.image("light shafts", LIGHT_FORMAT, small);
    images
        .scene_inputs(
            graph.fullscreen("light_shafts", "post/shaft_sources.frag"),
            view,
            Reads::GBUFFER,
        )
        .params(params)
        .overwrite(&mut streaks)
        .draw();
    let mut longer = graph.image("light shafts", LIGHT_FORMAT, small);
    let step = |graph: &mut Graph<'a>, params, source: &_, target: &mut _, blend: Option<Blend>| {
        let pass = graph
            .fullscreen("light_shafts", "post/light_shafts.frag")
            .params::<ShaftParams>(params);
        let pass = pass.sample_with("source", source, FILTERED);
        match blend {
            Some(blend) => pass.target(target, blend).draw(),
            None => pass.overwrite(target).draw(),
        }
    };
    step(graph, ShaftParams { color: Vec3::ONE, rays: 0.0, ..params }, &streaks, &mut longer, None);
    // The second step fills the gaps between the first one's taps.
    let last =
        ShaftParams { span: shafts.length / TAPS as f32, target_size: size.as_vec2(), ..params };
    step(graph, last, &longer, &mut images.light, Some(Blend::Over));
}
