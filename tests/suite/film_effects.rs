//! Light shafts, diffusion, speed lines, impact frames, tone mapping and dither.

use glam::Vec3;

use crate::harness::{Folder, render};

/// The right half is white, on a black background.
const HALVES: &str = "ink.scene { background = '#000' } ink.camera { position = {0, 0, 2}, ortho = 2 }
    ink.box { position = {1, 0, 0}, size = {2, 4, 0.1}, material = ink.material { shading = 'unlit', color = '#fff' } }";

#[test]
fn shafts_stream_from_a_gap_away_from_the_light() {
    let picture = render(
        "ink.scene { background = '#000', light_shafts = { position = {0.5, 0}, amount = 3, rays = 0, color = '#fff' } }
        ink.camera { position = {0, 0, 2}, ortho = 2 }
        local black = ink.material { shading = 'unlit', color = '#000' }
        ink.box { position = {0, -0.5, 0}, size = 2, scale = {1, 1, 0.1}, material = black }
        for x = -1, 1, 2 do ink.box { position = {x, 1, 0}, size = {1.9, 2, 0.1}, material = black } end",
        "",
    );
    assert!(picture.0[(64, 60)][0] > 100 && picture.0[(64, 60)][0] > picture.0[(64, 100)][0]);
    assert_eq!(picture.0[(10, 120)][0], 0);
}

#[test]
fn diffusion_lightens_only_the_dark_side_of_an_edge() {
    let picture =
        render(&format!("{HALVES} ink.scene {{ diffusion = {{ amount = 1, radius = 100 }} }}"), "");
    let [far, near, beside, light] = [30, 58, 63, 64].map(|x| picture.0[(x, 64)][0]);
    // Beside the edge the blur is nearly a half, and its square is 0.22.
    assert!(
        far == 0 && near > 0 && near < beside && beside.abs_diff(129) < 6 && light == 255,
        "{near} {beside}"
    );
}

#[test]
fn an_impact_frame_swaps_light_and_dark_for_two_colours() {
    let picture = render(
        &format!("{HALVES} ink.scene {{ impact_frame = {{ light = '#f00', dark = '#00f' }} }}"),
        "",
    );
    assert_eq!(
        [picture.0[(10, 10)].0, picture.0[(100, 10)].0],
        [[0, 0, 255, 255], [255, 0, 0, 255]]
    );
}

#[test]
fn speed_lines_leave_their_centre_clear_and_are_redrawn_through_a_hit_stop() {
    let lines = |fields: &str, time: f32| {
        render(
            &format!(
                "ink.hit_stop(9) ink.scene {{ background = '#000', speed_lines = {{ count = 30, {fields} }} }}"
            ),
            &format!("--time {time}"),
        )
    };
    let first = lines("", 0.0);
    let inked = Vec::from_iter(first.0.enumerate_pixels().filter(|pixel| pixel.2[0] > 0));
    assert!(
        inked.len() > 300
            && inked
                .iter()
                .all(|&(x, y, _)| (x as f32 - 63.5).hypot(y as f32 - 63.5) > 0.3 * 128.0)
    );
    assert!(
        first.differences(&lines("", 0.08), 0) == 0 && first.differences(&lines("", 0.09), 0) > 300
    );
    let parallel = lines("angle = 0, clear = 0", 0.0);
    let change = |dx, dy| {
        (0..127 * 127)
            .filter(|at| {
                parallel.0[(at % 127, at / 127)][0]
                    .abs_diff(parallel.0[(at % 127 + dx, at / 127 + dy)][0])
                    > 60
            })
            .count()
    };
    assert!(change(0, 1) > 100 + 10 * change(1, 0));
}

#[test]
fn tone_mapping_follows_its_curves() {
    let mapped = |stops: f32, curve: &str| {
        let body = format!(
            "ink.scene {{ background = '#fff', exposure = {stops}, tone_mapping = '{curve}' }}"
        );
        Folder::new().render_floats(&body, "").pixel(0, 0).truncate()
    };
    for (stops, curve, expected) in [
        (-1.0, "neutral", 0.5),
        (1.0, "neutral", 1.0 - 0.04 / 1.4),
        (0.18_f32.log2(), "filmic", 0.18),
        (0.72_f32.log2(), "filmic", 0.637),
    ] {
        assert!(
            mapped(stops, curve).abs_diff_eq(Vec3::splat(expected), 2e-3),
            "{curve} at {stops}"
        );
    }
}

#[test]
fn dither_keeps_a_value_between_two_levels_and_leaves_black_alone() {
    let mean = |level: f32| {
        let picture = render(
            &format!(
                "local v = {level} / 255 ink.scene {{ dither = true, background = {{v, v, v}} }}"
            ),
            "",
        );
        picture.0.pixels().map(|pixel| f32::from(pixel[0])).sum::<f32>() / (128.0 * 128.0)
    };
    assert!((mean(60.3) - 60.3).abs() < 0.05 && mean(0.0) == 0.0);
}
