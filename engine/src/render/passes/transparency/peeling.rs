//! Depth peeling. The nearest few blended surfaces at each pixel cut its depth into slices. Each
//! fragment is then shaded once and blended into its own slice, and the slices are laid over each other.

use glam::{UVec2, Vec4};

use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::LIGHT_FORMAT;

/// The counts of peels that shaders are compiled for, with their defines.
pub const PEEL_COUNTS: [(usize, &str); 3] = [(1, "PEELS_1"), (3, "PEELS_3"), (6, "PEELS_6")];
const PEEL_NAMES: [&str; 6] = ["peel_0", "peel_1", "peel_2", "peel_3", "peel_4", "peel_5"];
const SLICE_NAMES: [&str; 6] = ["slice_0", "slice_1", "slice_2", "slice_3", "slice_4", "slice_5"];
/// The peel before the first, which is in front of the near plane and in no file group.
const BEFORE_ALL: Vec4 = Vec4::new(2.0, 0.0, 0.0, 0.0);

/// Gives a pass the targets and the inputs of one peel.
pub struct PeelTargets<'b> {
    previous: &'b Image,
    peel: Image,
    depth: Image,
    rect: [UVec2; 2],
}

impl PeelTargets<'_> {
    pub fn pass<'g, 'a>(&mut self, graph: &'g mut Graph<'a>) -> Pass<'g, 'a> {
        graph
            .pass("peel")
            .define("PEELING", true)
            .sample("previous_peel", self.previous)
            .target(&mut self.peel, Blend::Replace)
            .depth_target(&mut self.depth)
            .within(self.rect[0], self.rect[1])
    }
}

/// The peeled images, nearest first. Each holds a surface's depth and its file group.
#[derive(Default)]
pub struct Peels(Vec<Image>);

impl Peels {
    /// At least `wanted` of them, up to a limit. `draw` adds the passes that draw the surfaces once.
    pub fn new<'a>(
        graph: &mut Graph<'a>,
        wanted: usize,
        size: UVec2,
        rect: [UVec2; 2],
        draw: impl Fn(&mut Graph<'a>, &mut PeelTargets),
    ) -> Self {
        let mut peels = Vec::new();
        if wanted == 0 {
            return Self(peels);
        }
        let first = graph.constant_image("peel", Format::Rg32Float, BEFORE_ALL);
        for _ in 0..compiled_count(wanted).0 {
            let mut targets = PeelTargets {
                previous: peels.last().unwrap_or(&first),
                peel: graph.cleared_image("peel", Format::Rg32Float, size, Vec4::ZERO),
                depth: graph.cleared_image("peel depth", Format::Depth, size, Vec4::ZERO),
                rect,
            };
            draw(graph, &mut targets);
            peels.push(targets.peel);
        }
        Self(peels)
    }

    fn define<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define(compiled_count(self.0.len()).1, !self.0.is_empty())
    }
}

/// The first peel alone.
pub fn nearest_surface<'a>(
    graph: &mut Graph<'a>,
    size: UVec2,
    draw: impl Fn(&mut Graph<'a>, &mut PeelTargets),
) -> Image {
    Peels::new(graph, 1, size, [UVec2::ZERO, size], draw).0.swap_remove(0)
}

fn compiled_count(wanted: usize) -> (usize, &'static str) {
    PEEL_COUNTS
        .into_iter()
        .find(|count| count.0 >= wanted)
        .unwrap_or(PEEL_COUNTS[PEEL_COUNTS.len() - 1])
}

/// Where blended fragments go: one image for each slice, or with no peels the picture itself.
pub struct Slices<'b> {
    peels: &'b Peels,
    images: Vec<Image>,
    picture: &'b mut Image,
}

impl<'b> Slices<'b> {
    pub fn new(graph: &mut Graph, peels: &'b Peels, picture: &'b mut Image) -> Self {
        let count = if peels.0.is_empty() { 0 } else { peels.0.len() + 1 };
        let image = |_| graph.cleared_image("slice", LIGHT_FORMAT, picture.desc.size, Vec4::ZERO);
        Self { peels, images: (0..count).map(image).collect(), picture }
    }

    pub fn targets<'g, 'a>(&mut self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        if self.images.is_empty() {
            return pass.target(self.picture, Blend::Over);
        }
        let peels = PEEL_NAMES.into_iter().zip(&self.peels.0);
        let pass =
            peels.fold(self.peels.define(pass), |pass, (name, peel)| pass.sample(name, peel));
        self.images.iter_mut().fold(pass, |pass, image| pass.target(image, Blend::Over))
    }

    /// Lays the slices over the picture.
    pub fn composite(self, graph: &mut Graph, [first, end]: [UVec2; 2]) {
        let Some((last, nearer)) = self.images.split_last() else { return };
        let pass = self.peels.define(graph.fullscreen("transparent", "transparency/slices.frag"));
        let slices = SLICE_NAMES.into_iter().zip(nearer);
        let pass = slices.fold(pass, |pass, (name, slice)| pass.sample(name, slice));
        pass.sample("last_slice", last).target(self.picture, Blend::Over).within(first, end).draw();
    }
}
