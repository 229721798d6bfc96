use glam::Vec4;

use super::mesh_draws::as_material_says;
use super::skin::Skinned;
use super::{FrameView, LIGHT_FORMAT};
use crate::gpu::{Blend, Cull, Format};
use crate::graph::{Graph, Image, Pass};

/// `include/gbuffer.glsl` says what each image holds.
pub struct GBuffer {
    pub depth: Image,
    pub geometry: Image,
    /// Both or neither.
    pub albedo: Option<Image>,
    pub shade: Option<Image>,
    pub ink_mask: Option<Image>,
    pub object: Option<Image>,
    pub emission: Option<Image>,
    pub rim: Option<Image>,
}

impl GBuffer {
    /// Enough to find edges.
    pub fn shape_inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.sample("depth_image", &self.depth).sample("geometry_image", &self.geometry)
    }

    /// With those and the materials, enough for `albedo_at`.
    pub fn albedo_input<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.with_some(self.albedo.as_ref(), |pass, image| {
            pass.define("COLOR_IMAGES", true).sample("albedo_image", image)
        })
    }

    /// All that `read_surface` needs.
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.shape_inputs(pass)
            .with(|pass| self.albedo_input(pass))
            .with_some(self.shade.as_ref(), |pass, image| pass.sample("shade_image", image))
            .with_some(self.emission.as_ref(), |pass, image| {
                pass.define("EMISSION_IMAGE", true).sample("emission_image", image)
            })
            .with_some(self.rim.as_ref(), |pass, image| {
                pass.define("RIM_IMAGE", true).sample("rim_image", image)
            })
    }
}

/// The depth of the back faces of those meshes whose hulls could show through their holes.
fn hull_mask<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, skinned: &Skinned) -> Option<Image> {
    let frame = view.frame;
    frame.visible.hull_masks.first()?;
    let mut mask = graph.cleared_image("hull mask", Format::Depth, view.region.size, Vec4::ZERO);
    let pass = graph
        .pass("hull_mask")
        .with(|pass| skinned.inputs(FrameView { smooth: false, ..view }.inputs(pass)))
        .define("DEPTH_ONLY", true)
        .depth_target(&mut mask);
    frame.meshes.draw_all(pass, "shadow.frag", &frame.visible.hull_masks, |_, _| &[Cull::Front]);
    Some(mask)
}

/// Draws the opaque surfaces, the opaque texels of blended ones, and hulls.
pub fn gbuffer<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    skinned: &Skinned,
    with_objects: bool,
) -> GBuffer {
    let (frame, size) = (view.frame, view.region.size);
    let is_painted = frame.features.varying_colors || frame.visible.has_vertex_colors();
    let mut images = GBuffer {
        depth: graph.cleared_image("depth", Format::Depth, size, Vec4::ZERO),
        geometry: graph.cleared_image("geometry", Format::Rg32Uint, size, Vec4::ZERO),
        albedo: is_painted.then(|| graph.image("albedo", Format::Rgba8Srgb, size)),
        shade: is_painted.then(|| graph.image("shade", Format::Rgba8Srgb, size)),
        ink_mask: frame.features.ink.masks.then(|| graph.image("ink mask", Format::R8Uint, size)),
        object: with_objects.then(|| graph.image("object", Format::R32Uint, size)),
        emission: frame.features.emission_maps.then(|| graph.image("emission", LIGHT_FORMAT, size)),
        rim: frame.features.rims.then(|| graph.image("rim", Format::Rgba8Srgb, size)),
    };
    let hull_mask = hull_mask(graph, view, skinned);
    let pass = graph
        .pass("gbuffer")
        .with(|pass| FrameView { smooth: false, ..view }.inputs(pass))
        .with(|pass| skinned.inputs(pass))
        .with_some(hull_mask.as_ref(), |pass, image| pass.sample("hull_mask", image))
        .target(&mut images.geometry, Blend::Replace)
        .with_some(images.albedo.as_mut().zip(images.shade.as_mut()), |pass, (albedo, shade)| {
            pass.define("COLOR_IMAGES", true)
                .target(albedo, Blend::Replace)
                .target(shade, Blend::Replace)
        })
        .with_some(images.ink_mask.as_mut(), |pass, image| {
            pass.define("INK_MASK_IMAGE", true).target(image, Blend::Replace)
        })
        .with_some(images.object.as_mut(), |pass, image| {
            pass.define("OBJECT_IMAGE", true).target(image, Blend::Replace)
        })
        .with_some(images.emission.as_mut(), |pass, image| {
            pass.define("EMISSION_IMAGE", true).target(image, Blend::Replace)
        })
        .with_some(images.rim.as_mut(), |pass, image| {
            pass.define("RIM_IMAGE", true).target(image, Blend::Replace)
        })
        .depth_target(&mut images.depth);
    frame.meshes.draw_all(pass, "gbuffer.frag", &frame.visible.opaque, as_material_says);
    images
}
