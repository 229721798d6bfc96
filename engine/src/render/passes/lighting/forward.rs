//! The forward path: meshes lit as they are drawn, by the same functions as the G-buffer.

use glam::Vec4;

use super::light_bins::Bins;
use crate::gpu::{Blend, DepthTest, Format, Sampling};
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::SharedInputs;
use crate::render::passes::Viewport;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::geometry::mesh_draws::as_material_says;
use crate::render::passes::raytrace::bands::in_bands;
use crate::render::view::batches::Batch;

pub struct Forward<'b, 'a> {
    pub view: Viewport<'a>,
    pub gbuffer: &'b GBuffer,
    pub shared: &'b SharedInputs,
    pub bins: &'b Bins,
}

impl<'a> Forward<'_, 'a> {
    /// Adds every input of `lighting/forward.frag`. The caller adds the targets.
    pub fn inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let pass = self.view.mesh_inputs(pass.define("FORWARD", true), &self.shared.skinned);
        let pass = pass.with_some(self.gbuffer.fringes.as_ref(), |pass, depth| {
            pass.define("FRINGE_SHADOWS", true).sample_with("fringe_depth", depth, Sampling::Shadow)
        });
        self.bins.inputs(self.shared.lights.inputs(self.view, pass))
    }

    /// Metal and mirrors stay plain if their reflection has not been drawn.
    pub fn reflection_inputs<'g>(&self, pass: Pass<'g, 'a>, batch: &Batch) -> Pass<'g, 'a> {
        let shown = batch.key.reflects.and_then(|index| self.shared.reflected.get(index as usize));
        // A probe is right from anywhere, and a mirror's image only from the picture's camera.
        let shown = shown.filter(|shown| shown.is_probe() || self.view.target.reflector.is_none());
        pass.with_some(shown, |pass, shown| shown.inputs(pass))
    }

    fn pass<'g>(
        &self,
        graph: &'g mut Graph<'a>,
        name: &'static str,
        depth: &Image,
        lit: &mut Image,
    ) -> Pass<'g, 'a> {
        self.inputs(graph.pass(name)).depth_test(depth, DepthTest::InFront).target(lit, Blend::Over)
    }

    /// Lights those opaque surfaces again that need more than the G-buffer holds, such as a `light`
    /// hook, a face map or a pattern. The G-buffer has given them ink.
    pub fn opaque(&self, graph: &mut Graph<'a>, lit: &mut Image) {
        self.light_opaque(graph, lit, true);
    }

    /// The same under ordinary lights alone, for `--view light`.
    pub fn opaque_without_pop(&self, graph: &mut Graph<'a>, lit: &mut Image) {
        self.light_opaque(graph, lit, false);
    }

    fn light_opaque(&self, graph: &mut Graph<'a>, lit: &mut Image, pops: bool) {
        let (frame, view) = (self.view.frame, self.view);
        for batches in view.draws.forward_opaque.chunk_by(|a, b| a.key.reflects == b.key.reflects) {
            in_bands(graph, view.region.size, view.raster_shadow_rays(), |graph, [first, end]| {
                let pass = self
                    .pass(graph, "forward", &self.gbuffer.depth, lit)
                    .define("OPAQUE", true)
                    .define("WITHOUT_POP", !pops)
                    .with(|pass| self.reflection_inputs(pass, &batches[0]))
                    .with(|pass| self.gbuffer.shape_inputs(pass))
                    .within(first, end);
                frame.meshes.draw_all(pass, "lighting/forward.frag", batches, as_material_says);
            });
        }
    }

    /// Draws eyes and brows again, where nothing but a veil is in front of them.
    pub fn show_through(&self, graph: &mut Graph<'a>, lit: &mut Image) {
        let (frame, view) = (self.view.frame, Viewport { smooth: false, ..self.view });
        let Some([first, end]) = view.rect_around(view.draws.showing_bounds) else { return };
        let mut depth =
            graph.cleared_image("unveiled", Format::Depth, view.region.size, Vec4::ZERO);
        let pass =
            graph.pass("show_through").with(|pass| view.mesh_inputs(pass, &self.shared.skinned));
        frame.meshes.draw_all(
            pass.define("DEPTH_ONLY", true).depth_target(&mut depth).within(first, end),
            "geometry/shadow.frag",
            &view.draws.unveiled,
            as_material_says,
        );
        let pass = self
            .gbuffer
            .shape_inputs(self.pass(graph, "show_through", &depth, lit))
            .define("THROUGH", true);
        frame.meshes.draw_all(
            pass,
            "lighting/forward.frag",
            &view.draws.showing_through,
            as_material_says,
        );
    }
}
