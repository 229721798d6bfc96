//! Pbr, unlit and blended surfaces, textures, and the scene's hierarchy on screen.

use glam::Vec3;

use crate::harness::{FLAT_VIEW, Folder, Picture, decode, linear, render};

fn flat(body: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#000', outline = false }}
        local function card(fields, z) return ink.plane {{ size = 2, rotation = {{90, 0, 0}}, position = {{0, 0, z or 0}}, material = ink.material(fields) }} end
        {body}"
    )
}

#[test]
fn white_pbr_facing_a_white_sun_is_about_white_and_follows_the_cosine() {
    let lit = |direction| {
        let body = format!(
            "card {{ shading = 'pbr', roughness = 1 }} ink.sun {{ direction = {direction} }}"
        );
        decode(f32::from(render(&flat(&body), "").at(0.0, 0.0)[1]) / 255.0)
    };
    assert!(lit("{0, 0, -1}") > 0.95);
    assert!((lit("{0, -1.732, -1}") - 0.5).abs() < 0.03);
    render(
        &flat("card { shading = 'pbr', color = '#c08040' } ink.scene { ambient = '#808080' }"),
        "",
    )
    .expect_light(0.0, 0.0, linear(0xc08040) * linear(0x808080));
}

#[test]
fn pop_lights_only_spill_on_pbr() {
    let draw = |lights: &str| render(&flat(&format!("card {{ shading = 'pbr' }} {lights}")), "");
    let lamp = |more: &str| {
        format!("ink.point_light {{ position = {{0, 0, 0.3}}, range = 1, color = '#f80', {more} }}")
    };
    let plain = draw(&lamp(""));
    assert!(plain.at(0.0, 0.0)[0] > 200 && plain.at(0.5, 0.0)[0] < 160);
    plain.expect(0.97, 0.0, 0);
    assert!(plain == draw(&(lamp("pop = true") + "ink.sun { pop = true }")));
    assert!(draw(&lamp("intensity = 0.5")) == draw(&lamp("pop = true, spill = 0.5")));
    assert!(draw("ink.sun { shadows = false }") == draw("ink.sun { pop = true, spill = 1 }"));
}

#[test]
fn unlit_shows_colour_texture_and_emission_alone() {
    let folder = Folder::new();
    folder.image("t.png", 1, &[[255, 128, 64, 255]]);
    let body = "card { shading = 'unlit', color = '#80c0ff', texture = 't.png', emission = '#200000', emission_strength = 3 }
        ink.sun { pop = true, direction = {0, 0, -1} } ink.sun {}";
    folder.render(&flat(body), "").expect_light(
        0.0,
        0.0,
        linear(0x80c0ff) * linear(0xff8040) + 3.0 * linear(0x200000),
    );
}

#[test]
fn each_map_does_its_job() {
    let folder = Folder::new();
    let halves = |name, left, right| folder.image(name, 8, &[[left; 4], [right; 4]].concat());
    halves("mask.png", [0, 0, 0, 255], [255; 4]);
    halves("base.png", [255, 128, 0, 255], [0, 128, 255, 255]);
    halves("tilt.png", [128, 238, 190, 255], [128, 17, 190, 255]);
    let check = |body: &str, [left, right]: [Vec3; 2]| {
        let picture = folder.render(&flat(body), "");
        picture.expect_light(-0.5, 0.0, left);
        picture.expect_light(0.5, 0.0, right);
    };
    let (base, behind) = ([0xff8000, 0x0080ff].map(linear), "ink.sun { direction = {0, 0, 1} }");
    check(
        &format!("card {{ texture = 'base.png', shade = '#808080' }} {behind}"),
        base.map(|c| c * linear(0x808080)),
    );
    check(&format!("card {{ texture = 'mask.png', shade_texture = 'base.png' }} {behind}"), base);
    check(
        &format!(
            "card {{ color = '#000', emission = '#fff', emission_texture = 'base.png' }} {behind}"
        ),
        base,
    );
    check(
        "card { color = '#f00', pop = 'mask.png' } ink.sun {} ink.sun { pop = true, color = '#00f', direction = {0, 0, -1} }",
        [Vec3::X, Vec3::Z],
    );
    check(
        "card { shade = '#00f', normal_texture = 'tilt.png' } ink.sun { direction = {0, -1, -0.1}, shadows = false }",
        [Vec3::ONE, Vec3::Z],
    );
}

#[test]
fn without_a_shade_a_colour_gets_a_darker_and_more_saturated_one() {
    for color in [0xf2c09a, 0x60a0e0, 0x70b060, 0xfff0e0, 0xffffff] {
        let picture = render(
            &flat(&format!(
                "card {{ color = '#{color:06x}' }} ink.sun {{ direction = {{0, 0, 1}} }}"
            )),
            "",
        );
        let measure = |rgb: &[u8]| {
            let [least, most] =
                [rgb.iter().min(), rgb.iter().max()].map(|level| f32::from(*level.unwrap()));
            (most, 1.0 - least / most)
        };
        let (own, shade) =
            (measure(&u32::to_be_bytes(color)[1..]), measure(&picture.at(0.0, 0.0)[..3]));
        assert!(
            shade.0 < 0.85 * own.0 && shade.0 > 0.5 * own.0 && shade.1 > own.1,
            "{color:06x}: {shade:?}"
        );
    }
}

#[test]
fn a_fine_texture_averages_in_linear_light_from_afar() {
    let folder = Folder::new();
    let checks: Vec<[u8; 4]> = (0..512 * 512)
        .map(|i| if (i + i / 512) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] })
        .collect();
    folder.image("checks.png", 512, &checks);
    let picture =
        folder.render(&flat("card { shading = 'unlit', texture = 'checks.png' }"), "--size 50x50");
    assert_eq!(picture.count(|pixel| pixel[0].abs_diff(188) <= 2), 2500);
}

#[test]
fn blended_surfaces_mix_in_linear_light_from_back_to_front() {
    let body = "card({ shading = 'unlit', color = '#00f', opacity = 0.5 }, 1) card({ shading = 'unlit', color = '#f00', opacity = 0.5 }, 0)
        card({ shading = 'unlit', color = '#0f0' }, -1).scale = 0.5  card({ shading = 'unlit', opacity = 0.9 }, -2).scale = 0.4";
    render(&flat(body), "").expect_light(0.0, 0.0, Vec3::new(0.25, 0.25, 0.5));
    assert_eq!(render(&flat(body), "--transparent").at(0.9, 0.9), [156, 0, 213, 191]);
}

#[test]
fn a_transparent_background_leaves_no_fringe() {
    let picture = render(
        &flat(
            "ink.scene { background = '#0f0' } ink.sphere { material = ink.material { shading = 'unlit', color = '#f80' } }",
        ),
        "--transparent --aa 8",
    );
    assert!(picture.count(|pixel| (1..255).contains(&pixel[3])) > 100);
    assert_eq!(picture.count(|[r, g, b, a]| a > 0 && (r < 254 || g.abs_diff(136) > 1 || b > 0)), 0);
    assert_eq!(picture.at(0.9, 0.9)[3], 0);
}

#[test]
fn children_follow_their_parents_and_rotation_is_roll_pitch_yaw() {
    let picture = render(
        &flat(
            "local function dot(parent, color) return ink.sphere { parent = parent, radius = 0.1, position = {0.25, 0, 0}, material = ink.material { shading = 'unlit', color = color } } end
            dot(ink.group { rotation = {90, 90, 90}, scale = 2, position = {0, 0.5, 0} }, '#f00')
            dot(ink.group { scale = {-2, 1, 1} }, '#0f0')
            dot(ink.group { parent = ink.group { visible = false } }, '#00f')",
        ),
        "",
    );
    // +X rolls to +Y, pitches to +Z and yaws back to +X.
    picture.expect(0.5, 0.5, 0xff0000);
    picture.expect(-0.5, 0.0, 0x00ff00);
    assert_eq!(picture.count_of(0x0000ff), 0);
}

#[test]
fn nothing_is_clipped_from_a_decimetre_to_a_kilometre_unless_asked() {
    let scene = |lens: &str| {
        flat(&format!(
            "ink.camera {{ position = {{0, 0, 0}}, target = {{0, 0, -1}}, {lens} }}
            card({{ shading = 'unlit', color = '#f00' }}, -0.1).scale = 0.01  card({{ shading = 'unlit', color = '#00f' }}, -1000).scale = 1000"
        ))
    };
    let seen = |picture: Picture| [0xff0000, 0x0000ff].map(|color| picture.count_of(color) > 0);
    let lenses = ["", "ortho = 0.1", "near = 1", "far = 900"];
    assert_eq!(
        lenses.map(|lens| seen(render(&scene(lens), ""))),
        [[true, true], [true, true], [false, true], [true, false]]
    );
}

#[test]
fn meshes_can_change_and_outgrow_their_buffers_between_frames() {
    let folder = Folder::new();
    folder.scene(&flat(
        "local function look(color) return ink.material { shading = 'unlit', color = color } end
        ink.mesh { positions = { {-1, -1, 0}, {0, -1, 0}, {-1, 0, 0} }, colors = { '#0f0', '#0f0', '#0f0' }, material = look '#fff' }
        local ball = ink.sphere { radius = 0.4, material = look '#f00' }
        function ink.update(_, t) ball.segments = 8 + math.floor(t * 3000); ball.material.color = t > 0.1 and '#00f' or '#f00' end",
    ));
    folder
        .run("render scene.lua -o %d.png --range 0..4 --size 64x64 --aa off --validate")
        .expect(0, &[]);
    let last = Picture::open(&folder.path("4.png"));
    last.expect(0.0, 0.0, 0x0000ff);
    last.expect(-0.8, -0.8, 0x00ff00);
}
