//! The forward route: meshes lit as they are drawn, by the same functions as the G-buffer.

use glam::Vec4;

use super::gbuffer::GBuffer;
use super::light_bins::Bins;
use super::mesh_draws::{as_material_says, back_then_front};
use super::reflections::Reflected;
use super::skin::Skinned;
use super::{FrameView, LightInputs};
use crate::gpu::{Blend, DepthTest, Format};
use crate::graph::{Graph, Image, Pass};

pub struct Forward<'b, 'a> {
    pub view: FrameView<'a>,
    pub gbuffer: &'b GBuffer,
    pub lights: &'b LightInputs,
    pub skinned: &'b Skinned,
    pub bins: &'b Bins,
}

impl<'a> Forward<'_, 'a> {
    /// All but the targets.
    pub fn inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let pass = self.view.mesh_inputs(pass.define("FORWARD", true), self.skinned);
        self.bins.inputs(self.lights.inputs(self.view.frame, pass))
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
    /// Metal and mirrors that are not among the `reflected` stay plain.
    pub fn opaque(&self, graph: &mut Graph<'a>, reflected: &[Reflected], lit: &mut Image) {
        let frame = self.view.frame;
        for batches in frame.visible.self_lit.chunk_by(|a, b| a.key.reflects == b.key.reflects) {
            let shown = batches[0].key.reflects.and_then(|index| reflected.get(index as usize));
            let pass = self
                .pass(graph, "forward", &self.gbuffer.depth, lit)
                .define("OPAQUE", true)
                .with_some(shown, |pass, shown| shown.inputs(pass))
                .with(|pass| self.gbuffer.shape_inputs(pass));
            frame.meshes.draw_all(pass, "forward.frag", batches, as_material_says);
        }
    }

    /// Draws eyes and brows again, where nothing but a veil is in front of them.
    pub fn show_through(&self, graph: &mut Graph<'a>, lit: &mut Image) {
        let (frame, view) = (self.view.frame, FrameView { smooth: false, ..self.view });
        let Some([first, end]) = view.rect_around(frame.visible.showing_bounds) else { return };
        let mut depth =
            graph.cleared_image("unveiled", Format::Depth, view.region.size, Vec4::ZERO);
        let pass = graph.pass("show_through").with(|pass| view.mesh_inputs(pass, self.skinned));
        frame.meshes.draw_all(
            pass.define("DEPTH_ONLY", true).depth_target(&mut depth).within(first, end),
            "shadow.frag",
            &frame.visible.unveiled,
            as_material_says,
        );
        let pass = self
            .gbuffer
            .shape_inputs(self.pass(graph, "show_through", &depth, lit))
            .define("THROUGH", true);
        frame.meshes.draw_all(
            pass,
            "forward.frag",
            &frame.visible.showing_through,
            as_material_says,
        );
    }

    /// Blended surfaces, from back to front.
    /// For a view that is smoothed, gives how much of each pixel they cover.
    pub fn transparent(&self, graph: &mut Graph<'a>, lit: &mut Image) -> Option<Image> {
        let (frame, size) = (self.view.frame, self.view.region.size);
        frame.visible.blended.first()?;
        let mut coverage = (self.view.smooth)
            .then(|| graph.cleared_image("coverage", Format::Rgba8, size, Vec4::ZERO));
        let pass = self
            .pass(graph, "transparent", &self.gbuffer.depth, lit)
            .with_some(coverage.as_mut(), |pass, image| {
                pass.define("COVERAGE_IMAGE", true).target(image, Blend::Over)
            });
        frame.meshes.draw_all(pass, "forward.frag", &frame.visible.blended, back_then_front);
        coverage
    }
}
