//! The colour grade and the vignette.

use glam::Vec3;

use super::filter;
use crate::graph::{Graph, Image};
use crate::render::passes::Viewport;
use crate::shader::shared_struct;

shared_struct! {
    struct GradeParams {
        domain_start: Vec3,
        size: u32,
        inv_domain: Vec3,
        amount: f32,
        vignette_color: Vec3,
        vignette: f32,
    }
}

pub fn grade<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, light: &mut Image) {
    let settings = view.frame.settings;
    let table = settings.grade.as_deref().filter(|_| settings.grade_amount > 0.0);
    if table.is_none() && settings.vignette == 0.0 {
        return;
    }
    let [start, end] = table.map_or([Vec3::ZERO, Vec3::ONE], |table| table.domain);
    filter(graph, ["grade", "post/grade.frag"], light, |pass| {
        pass.params(GradeParams {
            domain_start: start,
            size: table.map_or(0, |table| table.size),
            inv_domain: (end - start).recip(),
            amount: settings.grade_amount,
            vignette_color: settings.vignette_color.linear_rgb(),
            vignette: settings.vignette,
        })
        .with_some(table, |pass, table| {
            pass.define(if table.is_cube { "CUBE" } else { "LINE" }, true)
                .data("entries", view.frame.buffers.grade)
        })
    });
}
