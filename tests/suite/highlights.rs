//! Shaped highlights, aimed lights, edits to the shade, and even tones.

use glam::Vec3;

use crate::harness::{FLAT_VIEW, Folder, Picture, render};

const WHITE: [u8; 4] = [255; 4];

/// A black ball of radius 1, lit from the camera. At (x, 0) the half vector's slope is -x / sqrt(1 - x²).
fn ball(fields: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#000', outline = false }}
        local sun = ink.sun {{ direction = {{0, 0, -1}} }}
        local paint = ink.material {{ color = '#000', highlight = '#fff', highlight_size = 0.02, {fields} }}
        ink.sphere {{ radius = 1, segments = 256, material = paint }}"
    )
}

/// The ends of each white run along a line through the middle, as slopes that grow along `way`.
fn slopes(picture: &Picture, [x, y]: [f32; 2]) -> Vec<f32> {
    let places: Vec<f32> = (-900..900).map(|step| step as f32 / 1000.0).collect();
    let is_white = |along: f32| picture.at(x * along, y * along) == WHITE;
    let ends = places.windows(2).filter(|pair| is_white(pair[0]) != is_white(pair[1]));
    ends.map(|pair| pair[1] / (1.0 - pair[1] * pair[1]).sqrt()).collect()
}

#[track_caller]
fn expect_slopes(fields: &str, way: [f32; 2], expected: &[f32]) {
    let found = slopes(&render(&ball(fields), "--size 512x512"), way);
    let is_near = |(found, expected): (&f32, &f32)| (found - expected).abs() < 0.006;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{fields}: {found:?}"
    );
}

#[test]
fn each_operation_covers_the_slopes_that_its_formula_gives() {
    let (right, up, diagonal) = ([1.0, 0.0], [0.0, 1.0], [0.5_f32.sqrt(); 2]);
    expect_slopes("", right, &[-0.203, 0.203]);
    expect_slopes("highlight_stretch = {2, 1}", right, &[-0.406, 0.406]);
    expect_slopes("highlight_stretch = {2, 1}", up, &[-0.203, 0.203]);
    expect_slopes("highlight_stretch = {2, 1}, highlight_angle = 45", diagonal, &[-0.406, 0.406]);
    expect_slopes("highlight_offset = {0.1, 0}", right, &[-0.103, 0.308]);
    expect_slopes("highlight_offset = {0, 0.1}", up, &[-0.103, 0.308]);
    expect_slopes("highlight_split = {0.1, 0}", right, &[-0.308, 0.308]);
    expect_slopes("highlight_split = {0.3, 0}", right, &[-0.545, -0.099, 0.099, 0.545]);
    expect_slopes("highlight_square = 1", right, &[-0.203, 0.203]);
    // At (a, a) the frame leans, so h.x / h.z = a / sqrt((1 - a²)(1 - 2a²)). That is 0.203 at a = 0.1915.
    expect_slopes("highlight_square = 1", diagonal, &[-0.281, 0.281]);
}

#[test]
fn a_shape_is_smoothed_animated_lit_by_lamps_and_hidden_by_pop_lights() {
    let square = ball("highlight_square = 1, highlight_angle = 20");
    let greys = render(&square, "--aa fast").count(|pixel| (20..235).contains(&pixel[0]));
    assert!((40..160).contains(&greys), "{greys}");
    let parted =
        square.clone() + "paint:animate { highlight_split = { {0, 0}, {0.6, 0} }, seconds = 2 }";
    render(&parted, "").expect(0.0, 0.0, 0xffffff);
    render(&parted, "--time 1").expect(0.0, 0.0, 0);

    let lamp = ball("highlight_stretch = {2, 1}")
        + "sun.direction = {0, 0, 1} ink.point_light { position = {0, 0, 99}, range = 999 }";
    render(&lamp, "").expect(0.33, 0.0, 0xffffff);
    render(&(lamp + "ink.sun { direction = {0, 0, -1}, color = '#f00', pop = true }"), "")
        .expect(0.33, 0.0, 0xff0000);
}

#[test]
fn streaks_slide_over_a_pane_and_never_fill_it() {
    let pane = |yaw: f32| {
        let body = ball("highlight_streaks = 0.5")
            + &format!(
                "ink.plane {{ size = 9, position = {{0, 0, 3}}, rotation = {{90, {yaw}, 0}}, material = paint }}"
            );
        render(&body, "")
    };
    let pictures = [0.0, 4.0, 12.0].map(pane);
    for picture in &pictures {
        let share = picture.count_of(0xffffff) as f32 / (128.0 * 128.0);
        assert!((share - 0.204).abs() < 0.02, "{share}");
    }
    assert!(pictures[0].differences(&pictures[1], 128) > 3000);
}

#[test]
fn a_light_is_aimed_so_that_its_highlight_lands_on_a_point() {
    let lights = [
        "local light = sun sun.rotation = {20, 50, 0}",
        "sun:destroy() local light = ink.point_light { position = {0, 5, 0}, range = 50, parent = ink.group { scale = 2 } }",
        "sun:destroy() local light = ink.spot_light { position = {0, 5, 0}, range = 50, angle = 5 }",
    ];
    for light in lights {
        let aimed =
            "paint.highlight_size = 0.001 light:aim_highlight(select(2, ink.pick(0.7, 0.35)))";
        let picture = render(&format!("{} {light} {aimed}", ball("")), "");
        picture.expect(0.4, 0.3, 0xffffff);
        assert!(picture.count_of(0xffffff) < 40);
    }
    Folder::new().refuses(
        "ink.sun {}:aim_highlight({0, 0, 0}, {0, 0, 0})",
        &["scene.lua:2", "'normal'", "not zero"],
    );
}

/// A sheet that fills the view, whose light angle is 0.4.
fn shaded_quad(then: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ outline = false }} local sun = ink.sun {{ direction = {{-0.98, 0, 0.2}} }}
        local paint = ink.material {{ color = '#fff', shade = '#000' }}
        ink.plane {{ size = 4, rotation = {{90, 0, 0}}, material = paint }} {then}"
    )
}

#[test]
fn a_shade_edit_moves_the_band_inside_its_ellipsoid_alone() {
    // The band's edge needs 0.13 more, which is half of the shift: half way through the fade.
    let edit = "local head = ink.group { position = {0.2, 0, 0} }
        local edit = ink.shade_edit { parent = head, radius = 0.4, scale = {2, 1, 1}, softness = 0.5, shift = 0.26 }";
    for route in ["", "paint.faceted = true"] {
        let picture = render(&shaded_quad(&format!("{edit} {route}")), "");
        for (x, y, color) in [
            (0.77, 0.0, 0xffffff),
            (0.83, 0.0, 0),
            (0.2, 0.27, 0xffffff),
            (0.2, 0.33, 0),
            (-0.43, 0.0, 0),
        ] {
            picture.expect(x, y, color);
        }
    }
    let greys =
        render(&shaded_quad(edit), "--aa fast").count(|pixel| (20..235).contains(&pixel[0]));
    assert!((80..300).contains(&greys), "{greys}");
    for gone in [
        "head.visible = false",
        "head:destroy()",
        "edit.scale = 0",
        "edit:animate { shift = {0}, seconds = 1 }",
    ] {
        assert_eq!(
            render(&shaded_quad(&format!("{edit} {gone}")), "--time 1").count_of(0xffffff),
            0
        );
    }
    let darkened =
        render(&shaded_quad("sun.direction = {0, 0, -1} ink.shade_edit { shift = -1 }"), "");
    darkened.expect(0.0, 0.0, 0);
    darkened.expect(0.15, 0.0, 0xffffff);
}

#[test]
fn a_shade_edit_lifts_a_cast_shadow() {
    let nose = "sun.direction = {-1, 0, -1} ink.box { size = {1, 1, 0.1}, position = {2, 0, 2} } ink.shade_edit { radius = 0.2 }";
    let picture = render(&shaded_quad(nose), "");
    picture.expect(0.0, 0.0, 0xffffff);
    picture.expect(0.3, 0.0, 0);
}

#[test]
fn even_tones_count_the_shadow_or_add_it() {
    for (count, extra) in [(1, false), (1, true), (2, false), (3, true), (4, false)] {
        let body = format!(
            "{FLAT_VIEW} ink.scene {{ background = '#f00', outline = false }} ink.sun {{ direction = {{-1, 0, 0}} }}
            local paint = ink.material {{ shade = '#000', curves = ink.tones({count}, {{ extra_shadow = {extra} }}) }}
            ink.sphere {{ radius = 1, material = paint }} ink.box {{ size = {{0.1, 0.2, 4}}, position = {{3, 0.5, 0}} }}"
        );
        let picture = render(&body, "");
        let greys = picture.0.pixels().filter(|pixel| pixel[0] == pixel[1]).map(|pixel| pixel[0]);
        let steps = count - 1 + usize::from(extra);
        assert_eq!(std::collections::BTreeSet::from_iter(greys).len(), steps + 1);
        picture.expect(0.95, 0.0, 0xffffff);
        if steps > 0 {
            picture.expect(0.6, 0.5, 0);
            picture.expect_light(
                -0.5,
                0.0,
                Vec3::splat((f32::from(extra) / steps as f32).powf(1.5)),
            );
        }
    }
    Folder::new().refuses("ink.tones(0)", &["scene.lua:2", "from 1 to 64"]);
    Folder::new().refuses("ink.tones(2, { shadow = true })", &["scene.lua:2", "extra_shadow"]);
}
