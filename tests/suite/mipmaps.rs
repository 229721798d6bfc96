//! Textures with alpha, seen small and large: their coverage, and the colour at their edges.

use crate::harness::{FLAT_VIEW, Folder, Picture, decode};

const SIDE: u32 = 256;
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

fn with_texture(width: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Folder {
    let folder = Folder::new();
    let texels = Vec::from_iter((0..width * SIDE).map(|at| texel(at % width, at / width)));
    folder.image("t.png", width, &texels);
    folder
}

/// A card that fills the view.
fn card(fields: &str) -> String {
    format!(
        "ink.plane {{ size = 2, rotation = {{90, 0, 0}}, material = ink.material {{ texture = 't.png', {fields} }} }}"
    )
}

fn over(background: &str, what: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '{background}', ambient = '#fff', outline = false }} {what}"
    )
}

fn mean_red(picture: &Picture, columns: std::ops::Range<u32>) -> f32 {
    let pixels = picture.0.enumerate_pixels().filter(|pixel| columns.contains(&pixel.0));
    let sum: f32 = pixels.map(|pixel| decode(f32::from(pixel.2[0]) / 255.0)).sum();
    sum / (columns.len() as u32 * picture.0.height()) as f32
}

#[test]
fn fine_strands_and_fine_gaps_keep_their_coverage_at_any_size() {
    let covers = |x: u32| x % 8 < if x < SIDE / 2 { 2 } else { 6 };
    let folder = with_texture(SIDE, |x, _| if covers(x) { WHITE } else { CLEAR });
    for (cutoff, side) in
        [(0.5, 64), (0.5, 44), (0.5, 32), (0.5, 22), (0.5, 16), (0.2, 32), (0.8, 32)]
    {
        let fields = format!("shading = 'unlit', alpha_mode = 'mask', alpha_cutoff = {cutoff}");
        let flags = format!("--size {side}x{side} --aa 16");
        let picture = folder.render(&over("#000", &card(&fields)), &flags);
        let halves = [0..side / 2, side / 2..side].map(|half| mean_red(&picture, half));
        assert!(
            (halves[0] - 0.25).abs() < 0.12 && (halves[1] - 0.75).abs() < 0.12,
            "{halves:?} at {side} pixels, with a cutoff of {cutoff}"
        );
    }
}

#[test]
fn a_solid_shape_keeps_a_clean_edge() {
    let radius = |x: u32, y: u32, side: u32| {
        (glam::uvec2(x, y).as_vec2() + 0.5).distance(glam::Vec2::splat(side as f32 / 2.0))
    };
    // The two slopes give a hard alpha edge and a soft one.
    for slope in [255.0, 2.0] {
        let alpha = |x, y| (128.0 + slope * (96.0 - radius(x, y, SIDE))) as u8;
        let folder = with_texture(SIDE, |x, y| [255, 255, 255, alpha(x, y)]);
        let disc = over("#000", &card("shading = 'unlit', alpha_mode = 'mask'"));
        for (x, y, pixel) in folder.render(&disc, "--size 32x32").0.enumerate_pixels() {
            let outside = radius(x, y, 32) - 12.0;
            assert!(outside.abs() < 0.3 || (pixel[0] == 0) == (outside > 0.0), "at {x}, {y}");
        }
    }
}

#[test]
fn the_black_under_clear_texels_never_shows() {
    // An odd width takes the filter's other path.
    let folder =
        with_texture(SIDE - 5, |x, y| if x % 13 < 9 && y % 11 < 8 { WHITE } else { CLEAR });
    std::fs::copy(folder.path("t.png"), folder.path("shade.png")).unwrap();
    let cutout = card("shading = 'unlit', alpha_mode = 'mask'");
    let everywhere = [
        cutout.clone(),
        card("shading = 'unlit'"),
        card("alpha_mode = 'mask', shade = '#fff', shade_texture = 'shade.png'") + " ink.sun {}",
        "ink.sprite { texture = 't.png', size = 2 }".into(),
    ];
    for (what, side) in everywhere.iter().flat_map(|what| [(what, 20), (what, 300)]) {
        let picture = folder.render(&over("#fff", what), &format!("--size {side}x{side}"));
        assert_eq!(picture.count(|pixel| pixel[0] < 254), 0, "{what} at {side} pixels");
    }
    let traced = folder.render(&over("#fff", &cutout), "--size 40x40 --raytrace=camera");
    assert_eq!(traced.count(|pixel| pixel[0] < 254), 0);
}

#[test]
fn an_opaque_material_shows_the_colours_under_alpha_that_another_hides() {
    let folder = with_texture(SIDE, |x, _| if x < SIDE / 2 { WHITE } else { [255, 0, 0, 0] });
    let [hiding, opaque] =
        ["mask", "opaque"].map(|mode| card(&format!("shading = 'unlit', alpha_mode = '{mode}'")));
    let scene =
        over("#00f", &format!("{hiding}.position = {{0, 1, 0}}; {opaque}.position = {{0, -1, 0}}"));
    let picture = folder.render(&scene, "--size 32x32");
    picture.expect(0.5, 0.5, 0x0000ff);
    picture.expect(0.5, -0.5, 0xff0000);
}
