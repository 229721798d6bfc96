use glam::{UVec2, Vec4};

use super::fringe_shadow::fringe_shadow;
use super::hull_coverage::HullCoverage;
use super::mesh_draws::as_material_says;
use super::skinning::Skinned;
use super::tile_classes::TileClasses;
use crate::gpu::{Blend, Cull, Format};
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::outline::thin_hulls::widens_hulls;
use crate::render::passes::{LIGHT_FORMAT, Viewport};
use crate::render::shot::DebugView;
use crate::shader::Reads;

/// `include/gbuffer.glsl` says what each image holds.
#[derive(Clone)]
pub struct GBuffer {
    pub depth: Image,
    pub geometry: Image,
    pub albedo: Option<Image>,
    /// Only a G-buffer with `albedo` has it.
    pub shade: Option<Image>,
    pub ink_mask: Option<Image>,
    pub object: Option<Image>,
    pub emission: Option<Image>,
    pub rim: Option<Image>,
    pub rest: Option<Image>,
    /// The depth of the fringes after they are shifted along the light, which faces read.
    pub fringes: Option<Image>,
    pub hull_coverage: Option<HullCoverage>,
    tile_classes: Option<TileClasses>,
}

impl GBuffer {
    /// A G-buffer with only its depth and geometry images.
    pub fn bare(graph: &mut Graph, size: UVec2) -> Self {
        Self {
            depth: graph.cleared_image("depth", Format::Depth, size, Vec4::ZERO),
            geometry: graph.cleared_image("geometry", Format::Rg32Uint, size, Vec4::ZERO),
            albedo: None,
            shade: None,
            ink_mask: None,
            object: None,
            emission: None,
            rim: None,
            rest: None,
            fringes: None,
            hull_coverage: None,
            tile_classes: None,
        }
    }

    /// Follows every pass that draws into it. The graph drops a classification that nothing reads.
    pub fn classify<'a>(&mut self, graph: &mut Graph<'a>, view: Viewport<'a>) {
        self.tile_classes = Some(TileClasses::new(graph, view, |pass| self.shape_inputs(pass)));
    }

    pub fn tile_classes(&self) -> &TileClasses {
        self.tile_classes.as_ref().expect("a G-buffer that is lit has been classified")
    }

    /// Starts a pass that draws into it with `geometry/gbuffer.frag`.
    pub fn pass<'g, 'a>(
        &mut self,
        graph: &'g mut Graph<'a>,
        view: Viewport<'a>,
        skinned: &Skinned,
    ) -> Pass<'g, 'a> {
        let optional = [
            ("ALBEDO_IMAGE", &mut self.albedo),
            ("SHADE_IMAGE", &mut self.shade),
            ("INK_MASK_IMAGE", &mut self.ink_mask),
            ("OBJECT_IMAGE", &mut self.object),
            ("EMISSION_IMAGE", &mut self.emission),
            ("RIM_IMAGE", &mut self.rim),
            ("REST_IMAGE", &mut self.rest),
        ];
        let pass = Viewport { smooth: false, ..view }.mesh_inputs(graph.pass("gbuffer"), skinned);
        let pass = pass
            .define("WIDENED_HULLS", widens_hulls(view))
            .target(&mut self.geometry, Blend::Replace);
        let add = |pass: Pass<'g, 'a>, (define, image): (_, &mut Option<Image>)| {
            pass.with_some(image.as_mut(), |pass, image| {
                pass.define(define, true).target(image, Blend::Replace)
            })
        };
        optional.into_iter().fold(pass, add).depth_target(&mut self.depth)
    }

    /// Adds depth and geometry, which are enough to find edges.
    pub fn shape_inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.sample("depth_image", &self.depth).sample("geometry_image", &self.geometry)
    }

    /// Adds the image that `albedo_at` reads besides the geometry and the materials.
    pub fn albedo_input<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.with_some(self.albedo.as_ref(), |pass, image| {
            pass.define("ALBEDO_IMAGE", true).sample("albedo_image", image)
        })
    }

    /// All that `read_surface` needs.
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.shape_inputs(pass)
            .with(|pass| self.albedo_input(pass))
            .with_some(self.shade.as_ref(), |pass, image| {
                pass.define("SHADE_IMAGE", true).sample("shade_image", image)
            })
            .with_some(self.emission.as_ref(), |pass, image| {
                pass.define("EMISSION_IMAGE", true).sample("emission_image", image)
            })
            .with_some(self.rim.as_ref(), |pass, image| {
                pass.define("RIM_IMAGE", true).sample("rim_image", image)
            })
    }
}

/// The depth of the back faces of those meshes whose hulls could show through their holes.
fn hull_mask<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, skinned: &Skinned) -> Option<Image> {
    let frame = view.frame;
    view.draws.hull_masks.first()?;
    let mut mask = graph.cleared_image("hull mask", Format::Depth, view.region.size, Vec4::ZERO);
    let pass = graph
        .pass("hull_mask")
        .with(|pass| Viewport { smooth: false, ..view }.mesh_inputs(pass, skinned))
        .define("DEPTH_ONLY", true)
        .depth_target(&mut mask);
    frame
        .meshes
        .draw_all(pass, "geometry/shadow.frag", &view.draws.hull_masks, |_, _| &[Cull::Front]);
    Some(mask)
}

/// Draws the opaque surfaces, the opaque texels of blended ones, and hulls.
pub fn gbuffer<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, skinned: &Skinned) -> GBuffer {
    let (frame, size) = (view.frame, view.region.size);
    let is_painted = frame.features.varying_colors || view.has_vertex_colors;
    let has_shades =
        frame.features.varying_shades || frame.features.own_shades && view.has_vertex_colors;
    let with_objects = view.user_reads().contains(Reads::IDS)
        || matches!(frame.shot.debug_view, DebugView::Id | DebugView::Rows)
        || frame.settings.outline.enabled && frame.features.ink.id_test
        || frame.has_strokes() && frame.features.strokes.objects;
    let mut images = GBuffer {
        albedo: is_painted.then(|| graph.image("albedo", Format::Rgba8Srgb, size)),
        shade: (is_painted && has_shades).then(|| graph.image("shade", Format::Rgba8Srgb, size)),
        ink_mask: (frame.features.ink.masks || frame.inks_cutouts())
            .then(|| graph.image("ink mask", Format::R16Uint, size)),
        object: with_objects.then(|| graph.image("object", Format::R32Uint, size)),
        emission: frame.features.emission_maps.then(|| graph.image("emission", LIGHT_FORMAT, size)),
        rim: frame.features.rims.then(|| graph.image("rim", Format::Rgba8Srgb, size)),
        rest: (frame.has_strokes() && frame.features.strokes.surface_noise)
            .then(|| graph.image("rest position", Format::Rgba32Float, size)),
        fringes: fringe_shadow(graph, view, skinned),
        ..GBuffer::bare(graph, size)
    };
    let hull_mask = hull_mask(graph, view, skinned);
    let pass = images
        .pass(graph, view, skinned)
        .define("INKED_CUTOUTS", frame.inks_cutouts())
        .with_some(hull_mask.as_ref(), |pass, image| pass.sample("hull_mask", image));
    frame.meshes.draw_all(pass, "geometry/gbuffer.frag", &view.draws.opaque, as_material_says);
    images.classify(graph, view);
    if widens_hulls(view) {
        images.hull_coverage = HullCoverage::draw(graph, view, skinned, hull_mask.as_ref());
    }
    images
}
