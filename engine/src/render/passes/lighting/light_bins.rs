use crate::graph::{Buffer, Graph, Pass};
use crate::render::passes::FrameView;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::shader::shared_struct;

/// As in `lighting/light_bins.comp`.
const TILES_PER_WORKGROUP_SIDE: u32 = 8;

shared_struct! {
    struct BinParams {
        light_count: u32,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShadingPath {
    /// Bins for the G-buffer's surfaces.
    Deferred,
    /// Bins that hold for anything in front of them, and that list every pop light.
    Forward,
}

/// None when there is no light to bin.
pub struct Bins(Option<Buffer>);

impl Bins {
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.with_some(self.0.as_ref(), |pass, bins| pass.define("BINS", true).read("bins", bins))
    }
}

/// Lists the lights that reach each tile.
pub fn light_bins<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    path: ShadingPath,
) -> Bins {
    let (frame, lighting) = (view.frame, view.frame.lighting);
    let (name, light_count) = match path {
        ShadingPath::Deferred => ("light_bins", frame.lights.deferred_count),
        ShadingPath::Forward => ("forward_bins", frame.lights.volumes.len() as u32),
    };
    if light_count == 0 {
        return Bins(None);
    }
    let mut bins = graph.buffer(name, lighting.bin_bytes());
    graph
        .compute(name, "lighting/light_bins.comp")
        .define("FORWARD", path == ShadingPath::Forward)
        .params(BinParams { light_count })
        .data("view", view.uniforms)
        .data("lighting", frame.tables.lighting)
        .data("volumes", frame.tables.volumes)
        .sample("depth_image", &gbuffer.depth)
        .write("bins", &mut bins)
        .dispatch(
            lighting
                .tiles
                .map(|tiles| tiles.div_ceil(TILES_PER_WORKGROUP_SIDE))
                .extend(lighting.groups),
        );
    Bins(Some(bins))
}
