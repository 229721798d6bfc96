use crate::graph::{Buffer, Graph, Pass};
use crate::render::passes::Viewport;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::shader::shared_struct;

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

/// The lights of each tile. None when the scene has no light to bin.
pub struct Bins(Option<Buffer>);

impl Bins {
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.with_some(self.0.as_ref(), |pass, bins| pass.define("BINS", true).read("bins", bins))
    }
}

/// Lists the lights that reach each tile.
pub fn light_bins<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    path: ShadingPath,
) -> Bins {
    let (lights, lighting) = (&view.lights, view.lighting(view.frame.settings));
    let (name, is_needed, light_count) = match path {
        ShadingPath::Deferred => {
            ("light_bins", lights.features.deferred_binned, lights.deferred_count)
        }
        ShadingPath::Forward => {
            ("forward_bins", lights.features.binned, lights.volumes.len() as u32)
        }
    };
    if !is_needed {
        return Bins(None);
    }
    let mut bins = graph.buffer(name, lighting.bin_bytes());
    graph
        .compute(name, "lighting/light_bins.comp")
        .define("FORWARD", path == ShadingPath::Forward)
        .params(BinParams { light_count })
        .data("view", view.uniforms)
        .data("lighting", view.buffers.lighting)
        .data("volumes", view.buffers.light_volumes)
        .sample("depth_image", &gbuffer.depth)
        .write("bins", &mut bins)
        .dispatch(lighting.tiles.extend(lighting.groups));
    Bins(Some(bins))
}
