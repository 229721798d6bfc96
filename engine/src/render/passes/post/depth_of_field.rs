//! Blurs one sample by its share of the aperture. `view/aperture.rs` spreads the samples over the rest.

use super::assemble::ViewImages;
use super::filter;
use crate::gpu::Format;
use crate::graph::Graph;
use crate::render::passes::Viewport;
use crate::shader::{Reads, shared_struct};

/// The widest blur of one sample, as a fraction of the picture's height.
const MAX_RADIUS: f32 = 0.05;
/// What is near may be blurred this many times as much as what is infinitely far.
const NEAR_FACTOR: f32 = 2.0;
const FILL_TAPS: u32 = 16;

shared_struct! {
    struct FocusParams {
        /// The circle of confusion's radius at infinity, and its limit, in pixels.
        far_radius: f32,
        max_radius: f32,
        focal_distance: f32,
        blade_angle: f32,
        first_angle: f32,
        taps: u32,
        /// Multiplies every radius.
        scale: f32,
        pad: f32,
    }
}

pub fn depth_of_field<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, images: &mut ViewImages) {
    let (aperture, size) = (view.camera.aperture, images.light.desc.size);
    if aperture.radius == 0.0 {
        return;
    }
    let far_radius = aperture.blurred_share * aperture.radius
        / view.camera.pixel_size_at(aperture.focal_distance);
    let max_radius = (NEAR_FACTOR * far_radius).min(MAX_RADIUS * size.y as f32);
    let params = FocusParams {
        far_radius,
        max_radius,
        focal_distance: aperture.focal_distance,
        blade_angle: aperture.blade_angle,
        first_angle: view.sample as f32,
        taps: ((6.0 * max_radius * aperture.blurred_share.sqrt()) as u32).clamp(FILL_TAPS, 128),
        scale: 1.0,
        pad: 0.0,
    };
    let mut radii = graph.image("circle of confusion", Format::R32Float, size);
    images
        .scene_inputs(
            graph.fullscreen("depth_of_field", "post/lens/confusion.frag"),
            view,
            Reads::INK,
        )
        .params(params)
        .overwrite(&mut radii)
        .draw();
    // A second, smaller blur fills the gaps between the first one's taps. Several samples fill each other's.
    let scale = 2.2 / (params.taps as f32).sqrt();
    let fill = (max_radius * scale > 1.5 && aperture.blurred_share == 1.0).then_some(FocusParams {
        scale,
        taps: FILL_TAPS,
        ..params
    });
    for params in [params].into_iter().chain(fill) {
        filter(
            graph,
            ["depth_of_field", "post/lens/depth_of_field.frag"],
            &mut images.light,
            |pass| pass.params(params).sample("radii", &radii),
        );
    }
}
