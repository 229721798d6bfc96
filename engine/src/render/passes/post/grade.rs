//! Exposure, tone mapping, the colour grade and the vignette.

use glam::Vec3;

use super::filter;
use crate::graph::{Graph, Image};
use crate::render::passes::Viewport;
use crate::scene::ToneMapping;
use crate::shader::shared_struct;

shared_struct! {
    struct GradeParams {
        domain_start: Vec3,
        size: u32,
        inv_domain: Vec3,
        amount: f32,
        vignette_color: Vec3,
        vignette: f32,
        gain: Vec3,
        pad: f32,
    }
}

pub fn grade<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, light: &mut Image) {
    let settings = view.frame.settings;
    let table = settings.grade.as_deref().filter(|_| settings.grade_amount > 0.0);
    if table.is_none()
        && settings.vignette == 0.0
        && settings.exposure == 0.0
        && settings.tone_mapping.is_none()
    {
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
            gain: Vec3::splat(settings.exposure.exp2()),
            pad: 0.0,
        })
        .define("NEUTRAL", settings.tone_mapping == Some(ToneMapping::Neutral))
        .define("FILMIC", settings.tone_mapping == Some(ToneMapping::Filmic))
        .with_some(table, |pass, table| {
            pass.define(if table.is_cube { "CUBE" } else { "LINE" }, true)
                .data("entries", view.frame.buffers.grade)
        })
    });
}
