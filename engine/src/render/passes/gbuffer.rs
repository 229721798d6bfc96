use glam::Vec4;

use super::mesh_draws::as_material_says;
use super::{FrameView, LIGHT_FORMAT};
use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image, Pass};

/// `include/gbuffer.glsl` says what each image holds.
pub struct GBuffer {
    pub depth: Image,
    pub geometry: Image,
    pub albedo: Image,
    pub shade: Image,
    pub object: Option<Image>,
    pub emission: Option<Image>,
}

impl GBuffer {
    /// Enough to find edges.
    pub fn shape_inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.sample("depth_image", &self.depth).sample("geometry_image", &self.geometry)
    }

    /// All that `read_surface` needs.
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.shape_inputs(pass)
            .sample("albedo_image", &self.albedo)
            .sample("shade_image", &self.shade)
            .with_some(self.emission.as_ref(), |pass, image| {
                pass.define("EMISSION_IMAGE", true).sample("emission_image", image)
            })
    }
}

/// Draws the opaque surfaces, and the opaque texels of blended ones.
pub fn gbuffer<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, with_objects: bool) -> GBuffer {
    let (frame, size) = (view.frame, view.frame.camera.size);
    let mut images = GBuffer {
        depth: graph.cleared_image("depth", Format::Depth, size, Vec4::ZERO),
        geometry: graph.cleared_image("geometry", Format::Rg32Uint, size, Vec4::ZERO),
        albedo: graph.image("albedo", Format::Rgba8Srgb, size),
        shade: graph.image("shade", Format::Rgba8Srgb, size),
        object: with_objects.then(|| graph.image("object", Format::R32Uint, size)),
        emission: frame.features.emission_maps.then(|| graph.image("emission", LIGHT_FORMAT, size)),
    };
    let pass = graph
        .pass("gbuffer")
        .with(|pass| FrameView { smooth: false, ..view }.inputs(pass))
        .target(&mut images.albedo, Blend::Replace)
        .target(&mut images.shade, Blend::Replace)
        .target(&mut images.geometry, Blend::Replace)
        .with_some(images.object.as_mut(), |pass, image| {
            pass.define("OBJECT_IMAGE", true).target(image, Blend::Replace)
        })
        .with_some(images.emission.as_mut(), |pass, image| {
            pass.define("EMISSION_IMAGE", true).target(image, Blend::Replace)
        })
        .depth_target(&mut images.depth);
    frame.meshes.draw_all(pass, "gbuffer.frag", &frame.visible.opaque, as_material_says);
    images
}
