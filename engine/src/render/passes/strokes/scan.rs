//! Prefix sums, in which no workgroup waits for another.

use glam::UVec3;

use crate::graph::{Buffer, Graph};
use crate::render::passes::CELL_BYTES;
use crate::render::shader_constants::SCAN_GROUP;
use crate::shader::shared_struct;

shared_struct! {
    struct ScanParams {
        count: u32,
    }
}

/// The sums before each of `count` cells, and then their total. With `counts`, only as many cells as there are cracks.
pub fn scan(graph: &mut Graph, values: &Buffer, count: u32, counts: Option<&Buffer>) -> Buffer {
    let mut level = |define, inputs: &[(&'static str, &Buffer)], invocations: u32, cells: u32| {
        let mut result = graph.buffer("prefix sums", CELL_BYTES * u64::from(cells));
        let pass = graph.compute("chains", "strokes/scan.comp").define(define, true);
        inputs
            .iter()
            .fold(pass, |pass, (name, buffer)| pass.read(name, buffer))
            .params(ScanParams { count })
            .with_some(counts, |pass, counts| {
                pass.define("OVER_CRACKS", true).read("counts", counts)
            })
            .write("result", &mut result)
            .dispatch(UVec3::new(invocations, 1, 1));
        result
    };
    let groups = count / SCAN_GROUP + 1;
    let outer_groups = groups / SCAN_GROUP + 1;
    let group_sums = level("GROUP_SUMS", &[("values", values)], groups, groups);
    let outer_sums = level("OUTER_SUMS", &[("values", &group_sums)], outer_groups, outer_groups);
    let inputs = [("values", values), ("group_sums", &group_sums), ("outer_sums", &outer_sums)];
    level("RESULT", &inputs, groups, count + 1)
}
