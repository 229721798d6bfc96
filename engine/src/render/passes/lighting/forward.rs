//! The forward route: meshes lit as they are drawn, by the same functions as the G-buffer.

use glam::Vec4;

use super::light_bins::Bins;
use super::reflections::Reflected;
use crate::gpu::{Blend, DepthTest, Format};
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::geometry::mesh_draws::as_material_says;
use crate::render::passes::geometry::skinning::Skinned;
use crate::render::passes::{FrameView, LightInputs};
use crate::render::view::batches::Batch;

pub struct Forward<'b, 'a> {
    pub view: FrameView<'a>,
    pub gbuffer: &'b GBuffer,
    pub lights: &'b LightInputs,
    pub skinned: &'b Skinned,
    pub bins: &'b Bins,
    /// Metal and mirrors that are not among these stay plain.
    pub reflected: &'b [Reflected],
}

impl<'a> Forward<'_, 'a> {
    /// All but the targets.
    pub fn inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let pass = self.view.mesh_inputs(pass.define("FORWARD", true), self.skinned);
        self.bins.inputs(self.lights.inputs(self.view.frame, pass))
    }

    pub fn reflection_inputs<'g>(&self, pass: Pass<'g, 'a>, batch: &Batch) -> Pass<'g, 'a> {
        let shown = batch.key.reflects.and_then(|index| self.reflected.get(index as usize));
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
        let (frame, view) = (self.view.frame, self.view);
        for batches in view.visible.forward_opaque.chunk_by(|a, b| a.key.reflects == b.key.reflects)
        {
            let pass = self
                .pass(graph, "forward", &self.gbuffer.depth, lit)
                .define("OPAQUE", true)
                .with(|pass| self.reflection_inputs(pass, &batches[0]))
                .with(|pass| self.gbuffer.shape_inputs(pass));
            frame.meshes.draw_all(pass, "lighting/forward.frag", batches, as_material_says);
        }
    }

    /// Draws eyes and brows again, where nothing but a veil is in front of them.
    pub fn show_through(&self, graph: &mut Graph<'a>, lit: &mut Image) {
        let (frame, view) = (self.view.frame, FrameView { smooth: false, ..self.view });
        let Some([first, end]) = view.rect_around(view.visible.showing_bounds) else { return };
        let mut depth =
            graph.cleared_image("unveiled", Format::Depth, view.region.size, Vec4::ZERO);
        let pass = graph.pass("show_through").with(|pass| view.mesh_inputs(pass, self.skinned));
        frame.meshes.draw_all(
            pass.define("DEPTH_ONLY", true).depth_target(&mut depth).within(first, end),
            "geometry/shadow.frag",
            &view.visible.unveiled,
            as_material_says,
        );
        let pass = self
            .gbuffer
            .shape_inputs(self.pass(graph, "show_through", &depth, lit))
            .define("THROUGH", true);
        frame.meshes.draw_all(
            pass,
            "lighting/forward.frag",
            &view.visible.showing_through,
            as_material_says,
        );
    }
}
