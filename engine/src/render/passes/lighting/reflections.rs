use glam::{UVec2, Vec4};

use crate::graph::{Graph, Image, Pass};
use crate::render::passes::{FILTERED, FrameData, FrameView, LIGHT_FORMAT};
use crate::render::view::Reflection;
use crate::shader::shared_struct;

shared_struct! {
    struct ReflectionParams {
        plane: Vec4,
        to_place: Vec4,
    }
}

/// What a mirror shows, or the six faces of a probe.
pub struct Reflected {
    image: Image,
    params: ReflectionParams,
}

impl Reflected {
    /// `draw` gives the light of one view.
    pub fn draw<'a>(
        graph: &mut Graph<'a>,
        Reflection { plane, region, to_place, faces }: &'a Reflection<FrameData<'a>>,
        smooth: bool,
        draw: impl Fn(&mut Graph<'a>, FrameView<'a>) -> Image,
    ) -> Self {
        let view = |frame: &'a FrameData| FrameView {
            frame,
            visible: &frame.visible,
            region: *region,
            uniforms: frame.tables.view,
            smooth,
        };
        let image = match plane {
            Some(_) => graph.timed_as("mirror", |graph| draw(graph, view(&faces[0]))),
            None => graph.timed_as("probe", |graph| {
                let mut all = graph.image("probe", LIGHT_FORMAT, region.size * UVec2::new(3, 2));
                for (index, face) in (0..).zip(faces) {
                    let (light, cell) = (draw(graph, view(face)), UVec2::new(index % 3, index / 3));
                    graph.copy(
                        "probe",
                        (&light, UVec2::ZERO),
                        (&mut all, cell * region.size),
                        region.size,
                    );
                }
                all
            }),
        };
        let params = ReflectionParams { plane: plane.unwrap_or_default(), to_place: *to_place };
        Self { image, params }
    }

    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define("REFLECTING", true).params(self.params).sample_with(
            "reflected",
            &self.image,
            FILTERED,
        )
    }
}
