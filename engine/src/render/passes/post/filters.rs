//! The passes that treat the finished picture as a page: grade, vignette, palette and paper.

use glam::{Vec2, Vec3};

use crate::asset::REFERENCE_HEIGHT;
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::{FILTERED, FrameView, LIGHT_FORMAT, TILED};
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

    struct PaletteParams {
        /// Of levels, or of colours.
        count: u32,
        dither: f32,
        /// In pixels.
        dither_size: u32,
        pad: f32,
    }

    struct PaperParams {
        color: Vec3,
        amount: f32,
        /// A tile's size, in pixels.
        tile: Vec2,
        /// The texture's luminance.
        mean: f32,
        edge_darkening: f32,
    }
}

pub fn page<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, mut lit: Image) -> Image {
    for step in [grade, palette, paper] {
        lit = step(graph, view, &lit).unwrap_or(lit);
    }
    lit
}

fn filter<'a>(
    graph: &mut Graph<'a>,
    [name, shader]: [&'static str; 2],
    source: &Image,
    inputs: impl for<'g> FnOnce(Pass<'g, 'a>) -> Pass<'g, 'a>,
) -> Option<Image> {
    let mut result = graph.image(name, LIGHT_FORMAT, source.desc.size);
    let pass = graph.fullscreen(name, shader).with(inputs);
    pass.sample_with("source", source, FILTERED).overwrite(&mut result).draw();
    Some(result)
}

fn grade<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, lit: &Image) -> Option<Image> {
    let settings = view.frame.settings;
    let table = settings.grade.as_deref().filter(|_| settings.grade_amount > 0.0);
    if table.is_none() && settings.vignette == 0.0 {
        return None;
    }
    let [start, end] = table.map_or([Vec3::ZERO, Vec3::ONE], |table| table.domain);
    filter(graph, ["grade", "post/grade.frag"], lit, |pass| {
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
                .data("entries", view.frame.tables.grade)
        })
    })
}

fn palette<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, lit: &Image) -> Option<Image> {
    let palette = Some(&view.frame.settings.palette).filter(|palette| palette.enabled)?;
    let dither_size = palette.dither_size * lit.desc.size.y as f32 / REFERENCE_HEIGHT;
    filter(graph, ["palette", "post/palette.frag"], lit, |pass| {
        pass.params(PaletteParams {
            count: palette.colors.as_ref().map_or(palette.levels, |colors| colors.len() as u32),
            dither: palette.dither,
            dither_size: (dither_size.round() as u32).max(1),
            pad: 0.0,
        })
        .define("SMOOTH", view.smooth)
        .define("DITHER", palette.dither > 0.0)
        .define("KEEP_HUE", palette.keep_hue)
        .define("COLORS", palette.colors.is_some())
        .data("colors", view.frame.tables.palette)
    })
}

fn paper<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, lit: &Image) -> Option<Image> {
    let paper = &view.frame.settings.paper;
    let (image, texel) = (paper.image()?, paper.scale * lit.desc.size.y as f32 / REFERENCE_HEIGHT);
    filter(graph, ["paper", "post/paper.frag"], lit, |pass| {
        let pass = pass.params(PaperParams {
            color: paper.color.linear_rgb(),
            amount: paper.amount,
            tile: image.size.as_vec2() * texel,
            mean: image.mean_luminance(),
            edge_darkening: paper.edge_darkening,
        });
        let pass = pass.define("EDGE_DARKENING", paper.edge_darkening > 0.0);
        view.frame.pictures.input(pass, "paper", &image, TILED)
    })
}
