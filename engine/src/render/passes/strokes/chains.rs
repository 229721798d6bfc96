//! Links the inked cracks into chains, and ranks them by pointer jumping.

use glam::{UVec2, UVec3};

use super::scan::scan;
use crate::diagnostic::warn_once;
use crate::graph::{Buffer, Graph, Image, Pass};
use crate::render::passes::CELL_BYTES;
use crate::render::passes::Viewport;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::shader_constants::{CRACK_BLOCK_HEIGHT, CRACK_BLOCK_WIDTH, JUMP_RADIX};
use crate::shader::shared_struct;

/// There is room for a crack in so many pixels, within these bounds. At the upper one, a table of
/// vertices is as large as every device can bind.
const PIXELS_PER_CRACK: u32 = 4;
const CAPACITIES: [u32; 2] = [1 << 16, 1 << 21];
/// The blocks in each row of a dispatch, since one row could have too many workgroups.
const BLOCKS_PER_ROW: u32 = 1 << 16;

shared_struct! {
    struct BlockParams {
        block_count: i32,
        row: u32,
        capacity: u32,
    }

    struct JumpParams {
        /// The steps that each pointer has covered so far.
        span: u32,
    }
}

/// How many cracks there are, which only the GPU knows.
#[derive(Clone)]
pub struct Counts {
    /// `strokes/chains.glsl` says what it holds.
    pub buffer: Buffer,
    pub capacity: u32,
}

impl Counts {
    /// A table with a row for each crack, and one more.
    pub fn table<Row>(&self, graph: &mut Graph, name: &'static str) -> Buffer {
        graph.buffer(name, size_of::<Row>() as u64 * u64::from(self.capacity + 1))
    }

    /// Ends a pass that runs once for each crack.
    pub fn dispatch(&self, pass: Pass) {
        pass.dispatch_for("counts", &self.buffer);
    }

    pub fn scan(&self, graph: &mut Graph, values: &Buffer) -> Buffer {
        scan(graph, values, self.capacity, Some(&self.buffer))
    }
}

/// `strokes/cracks.glsl` explains the tables.
pub struct Chains {
    pub counts: Counts,
    pub cracks: Image,
    pub list: Buffer,
    pub links: Buffer,
    /// For the crack at the head of each chain, the chain's first vertex.
    pub starts: Buffer,
}

/// The cracks by their numbers, and the tables that give a crack's number.
struct Numbering {
    counts: Counts,
    list: Buffer,
    blocks: Buffer,
    block_starts: Buffer,
}

fn number_cracks<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, cracks: &Image) -> Numbering {
    let size = view.region.size;
    let block_count =
        UVec2::new(size.x.div_ceil(CRACK_BLOCK_WIDTH), size.y.div_ceil(CRACK_BLOCK_HEIGHT))
            .element_product();
    let room = (size.element_product() / PIXELS_PER_CRACK).clamp(CAPACITIES[0], CAPACITIES[1]);
    // The graph rounds a buffer's size up to a power of two, and a table has one more row.
    let capacity = (1 << room.ilog2()) - 1;
    let params = BlockParams { block_count: block_count as i32, row: BLOCKS_PER_ROW, capacity };
    let grid = UVec3::new(block_count.min(BLOCKS_PER_ROW), block_count.div_ceil(BLOCKS_PER_ROW), 1);

    let mut blocks = graph.buffer("crack blocks", CELL_BYTES * u64::from(block_count));
    view.inputs(graph.compute("chains", "strokes/chains/count_cracks.comp"))
        .params(params)
        .sample("cracks", cracks)
        .write("found", &mut blocks)
        .dispatch(grid);
    let block_starts = scan(graph, &blocks, block_count, None);
    let mut counts = Counts { buffer: graph.buffer("crack counts", 3 * CELL_BYTES), capacity };
    let mut list = counts.table::<u32>(graph, "inked cracks");
    view.inputs(graph.compute("chains", "strokes/chains/list_cracks.comp"))
        .params(params)
        .read("blocks", &blocks)
        .read("block_starts", &block_starts)
        .write("listed", &mut list)
        .write("new_counts", &mut counts.buffer)
        .dispatch(grid);
    graph.read_on_host("chains", &counts.buffer, 3 * CELL_BYTES, move |bytes| {
        if bytemuck::pod_read_unaligned::<u32>(&bytes[bytes.len() - 4..]) > capacity {
            warn_once(
                "the picture has more lines than strokes have room for, so the lowest are left out; \
                 give the finest detail outline = false, or draw a larger picture",
            );
        }
    });
    Numbering { counts, list, blocks, block_starts }
}

impl Chains {
    pub fn new<'a>(
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        gbuffer: &GBuffer,
        cracks: &Image,
    ) -> Self {
        let Numbering { counts, list, blocks, block_starts } = number_cracks(graph, view, cracks);
        let mut links = counts.table::<[[u32; 4]; 2]>(graph, "links");
        counts.dispatch(
            gbuffer
                .shape_inputs(view.inputs(graph.compute("chains", "strokes/chains/link.comp")))
                .sample("cracks", cracks)
                .read("crack_list", &list)
                .read("blocks", &blocks)
                .read("block_starts", &block_starts)
                .write("new_links", &mut links),
        );
        for round in 0..=counts.capacity.ilog(JUMP_RADIX) {
            let mut jumped = counts.table::<[[u32; 4]; 2]>(graph, "links");
            counts.dispatch(
                graph
                    .compute("chains", "strokes/chains/jump.comp")
                    .params(JumpParams { span: JUMP_RADIX.pow(round) })
                    .read("links", &links)
                    .write("new_links", &mut jumped),
            );
            links = jumped;
        }
        let mut lengths = counts.table::<[u32; 4]>(graph, "chain lengths");
        counts.dispatch(
            graph
                .compute("chains", "strokes/chains/measure_chains.comp")
                .read("links", &links)
                .write("lengths", &mut lengths),
        );
        Self { starts: counts.scan(graph, &lengths), counts, cracks: cracks.clone(), list, links }
    }
}
