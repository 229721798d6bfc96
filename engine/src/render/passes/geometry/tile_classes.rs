//! Classifies the G-buffer's tiles, so that later passes draw only where they have work.

use glam::{UVec3, Vec3A, Vec4};

use super::shadows::has_shadow_maps;
use crate::gpu::BufferSlice;
use crate::graph::{Buffer, Graph, Pass, Recorder};
use crate::render::passes::outline::thin_hulls::widens_hulls;
use crate::render::passes::{CELL_BYTES, Viewport};
use crate::render::shader_constants::{CLASS_BAND_ROWS, CLASS_BLOCK_SIZE, CLASS_TILE_SIZE};
use crate::shader::{NameId, shared_struct};

const RUNS: &str = "tile_runs";

/// In the order of the bits in `tiles/tiles.glsl`.
#[derive(Clone, Copy, PartialEq)]
pub enum TileClass {
    /// The tiles with any toon surface.
    Toon,
    /// The tiles that have surfaces and no toon one, where a shadow may fall.
    Shadowed,
    /// The tiles in which an edge may be inked or smoothed, other than a border that vertex colours paint.
    Edges,
    /// The rest of the tiles that have surfaces.
    Unshadowed,
}

const CLASS_COUNT: u64 = 4;

shared_struct! {
    struct ClassParams {
        /// The corners of a box in the world, outside which no shadow falls.
        shadowed_min: Vec4,
        shadowed_max: Vec4,
    }
}

/// Whether a view leaves the shadow maps unread in some tiles. The scene decides that, whatever is in view.
pub fn skips_shadows(view: Viewport) -> bool {
    view.frame.features.pbr && has_shadow_maps(view)
}

fn class_params(view: Viewport) -> ClassParams {
    // A reflection shows other receivers than those that the maps were fitted to.
    let bounds = view.family.shadow_maps.shadowed.filter(|_| view.target.reflector.is_none());
    let [min, max] = bounds.map_or([Vec3A::MIN, Vec3A::MAX], |bounds| [bounds.min, bounds.max]);
    ClassParams { shadowed_min: min.extend(0.0), shadowed_max: max.extend(0.0) }
}

/// For each class, its tiles as an indirect draw of quads.
#[derive(Clone)]
pub struct TileClasses(Buffer);

impl TileClasses {
    /// `shape_inputs` adds the G-buffer's depth and geometry.
    pub fn new<'a>(
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        shape_inputs: impl for<'g> FnOnce(Pass<'g, 'a>) -> Pass<'g, 'a>,
    ) -> Self {
        let (size, ink) = (view.region.size, &view.frame.features.ink);
        let is_painted = view.smooth && view.has_vertex_colors;
        let tiles = size.map(|side| side.div_ceil(CLASS_TILE_SIZE));
        let class_bytes = u64::from(tiles.element_product()).div_ceil(4) * CELL_BYTES;
        let mut classes = graph.zeroed_buffer("classify", "tile classes", class_bytes);
        graph
            .compute("classify", "tiles/classify.comp")
            .with(shape_inputs)
            .define("SMOOTHED_EDGES", (view.smooth || widens_hulls(view)) && !is_painted)
            .define("INK_WITHIN_PLANES", ink.id_test || ink.color_test)
            .define("SKIPS_SHADOWS", skips_shadows(view))
            .params(class_params(view))
            .data("view", view.uniforms)
            .write("tile_classes", &mut classes)
            .dispatch(size.map(|side| side.div_ceil(CLASS_BLOCK_SIZE)).extend(1));
        let rows_and_bands = tiles.y + tiles.y.div_ceil(CLASS_BAND_ROWS);
        let most_runs = u64::from(tiles.x.div_ceil(2) * rows_and_bands);
        let mut runs = graph.zeroed_buffer(
            "classify",
            "tile runs",
            CLASS_COUNT * (1 + most_runs) * CELL_BYTES,
        );
        graph
            .compute("classify", "tiles/list_runs.comp")
            .data("view", view.uniforms)
            .read("tile_classes", &classes)
            .write("runs", &mut runs)
            .dispatch(UVec3::new(tiles.x, rows_and_bands, 1));
        Self(runs)
    }

    /// Ends a pass that [`Graph::fullscreen`] began, and draws it in one class's tiles alone.
    pub fn draw(&self, pass: Pass, class: TileClass) {
        pass.vertex_shader("tiles/runs.vert")
            .read_in_vertex(RUNS, &self.0)
            .draw_indirect(&self.0, class as u64 * CELL_BYTES);
    }

    /// For a pass that records its own draws, with a vertex shader that includes `tiles/run_corner.glsl`.
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.read_in_vertex(RUNS, &self.0).read_as_commands(RUNS, &self.0)
    }

    /// The indirect draw of one class, in such a pass.
    pub fn command(recorder: &Recorder, class: TileClass) -> BufferSlice {
        recorder.buffer(NameId::of(RUNS)).part(class as u64 * CELL_BYTES, CELL_BYTES)
    }
}
