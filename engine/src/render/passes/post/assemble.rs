use glam::UVec2;

use crate::graph::{Graph, Image, Pass};
use crate::render::passes::Viewport;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::user::versions::Versions;
use crate::render::passes::user::{ExtraImages, ViewInputs, run_stage};
use crate::render::view::tiles::Tile;
use crate::scene::EffectStage;
use crate::shader::Reads;

/// What drawing a view leaves for the finishing passes.
#[derive(Clone)]
pub struct ViewImages {
    pub light: Image,
    pub gbuffer: GBuffer,
    pub extras: ExtraImages,
    /// The user's buffers, after the passes that ran in the view.
    pub buffers: Versions,
}

impl ViewImages {
    pub fn run_stage<'a>(&mut self, graph: &mut Graph<'a>, view: Viewport<'a>, stage: EffectStage) {
        let Self { light, gbuffer, extras, buffers } = self;
        run_stage(graph, view, stage, buffers, ViewInputs { gbuffer, extras, light });
    }

    /// Gives a pass the inputs of `post/scene_inputs.glsl`.
    pub fn scene_inputs<'g, 'a>(
        &mut self,
        pass: Pass<'g, 'a>,
        view: Viewport<'a>,
        reads: Reads,
    ) -> Pass<'g, 'a> {
        let Self { light, gbuffer, extras, .. } = self;
        ViewInputs { gbuffer, extras, light }.add_to(view.inputs(pass), reads)
    }

    fn images(&mut self) -> impl Iterator<Item = &mut Image> {
        let GBuffer { depth, geometry, albedo, shade, object, emission, rim, .. } =
            &mut self.gbuffer;
        let ExtraImages { motion, lit, lines } = &mut self.extras;
        [&mut self.light, depth, geometry]
            .into_iter()
            .chain([albedo, shade, object, emission, rim, motion, lit].into_iter().flatten())
            .chain(lines.iter_mut().flat_map(|lines| [&mut lines.color, &mut lines.owner]))
            // A constant image is the same for every tile.
            .filter(|image| image.desc.size != UVec2::ONE)
    }
}

/// Has `draw` draw each tile of the view, and puts them together. Each tile is a submission of its own.
pub fn assemble_tiles<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    draw: impl Fn(&mut Graph<'a>, Viewport<'a>) -> ViewImages,
) -> ViewImages {
    let mut whole = None;
    for (tile, viewport) in view.tiles() {
        if whole.is_some() {
            graph.split_submission();
        }
        let part = draw(graph, viewport);
        whole = Some(assemble(graph, whole, part, tile, view.region.size));
    }
    whole.expect("a view has a tile")
}

/// Copies a tile's images into the whole picture's, which the first tile makes. Each copy is a pass
/// of its own, so the graph drops those images that nothing goes on to read.
fn assemble(
    graph: &mut Graph,
    earlier: Option<ViewImages>,
    mut part: ViewImages,
    tile: Tile,
    size: UVec2,
) -> ViewImages {
    if tile.kept.size == size {
        return part;
    }
    let mut whole = earlier.unwrap_or_else(|| {
        let mut whole = part.clone();
        whole.images().for_each(|image| *image = graph.image("assembled", image.desc.format, size));
        whole
    });
    for (from, to) in part.images().zip(whole.images()) {
        let from = (&*from, tile.kept.corner - tile.drawn.corner);
        graph.copy("assemble", from, (to, tile.kept.corner), tile.kept.size);
    }
    whole
}
