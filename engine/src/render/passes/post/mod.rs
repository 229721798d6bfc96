//! The passes that work on the finished picture.

pub mod accumulate;
pub mod assemble;
pub mod bloom;
pub mod canny;
pub mod depth_of_field;
pub mod diffusion;
pub mod grade;
pub mod impact;
pub mod light_shafts;
pub mod motion_blur;
pub mod output;
pub mod overlay;
pub mod palette;
pub mod paper;
pub mod titles;
pub mod viewport;

use super::{FILTERED, LIGHT_FORMAT};
use crate::graph::{Graph, Image, Pass};

/// Replaces an image with the result of a fullscreen shader, which samples the old one as `source`.
fn filter<'a>(
    graph: &mut Graph<'a>,
    [name, shader]: [&'static str; 2],
    source: &mut Image,
    inputs: impl for<'g> FnOnce(Pass<'g, 'a>) -> Pass<'g, 'a>,
) {
    let mut result = graph.image(name, LIGHT_FORMAT, source.desc.size);
    let pass = graph.fullscreen(name, shader).with(inputs);
    pass.sample_with("source", source, FILTERED).overwrite(&mut result).draw();
    *source = result;
}
