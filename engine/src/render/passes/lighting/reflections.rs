use glam::{UVec2, Vec4};

use crate::graph::{Graph, Image, Pass};
use crate::render::passes::{FILTERED, LIGHT_FORMAT, Viewport};
use crate::render::view::ReflectorTarget;
use crate::shader::shared_struct;

shared_struct! {
    struct ReflectionParams {
        plane: Vec4,
        to_uv: Vec4,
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
        faces: &[Viewport<'a>],
        draw: impl Fn(&mut Graph<'a>, Viewport<'a>) -> Image,
    ) -> Self {
        let ReflectorTarget { plane, to_uv, .. } =
            faces[0].target.reflector.expect("the views are a reflector's");
        let region = faces[0].region;
        let image = match plane {
            Some(_) => graph.timed_as("mirror", |graph| draw(graph, faces[0])),
            None => graph.timed_as("probe", |graph| {
                let mut all = graph.image("probe", LIGHT_FORMAT, region.size * UVec2::new(3, 2));
                for (index, face) in (0..).zip(faces) {
                    let (light, cell) = (draw(graph, *face), UVec2::new(index % 3, index / 3));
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
        let params = ReflectionParams { plane: plane.unwrap_or_default(), to_uv };
        Self { image, params }
    }

    pub fn is_probe(&self) -> bool {
        self.params.plane == Vec4::ZERO
    }

    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define("REFLECTING", true).params(self.params).sample_with(
            "reflected",
            &self.image,
            FILTERED,
        )
    }
}
