//! Where lines are drawn, and how thick.

use std::f32::consts::TAU;

use crate::harness::{FLAT_VIEW, Folder, Picture, decode, render};

/// Black ink on white, whatever the light.
fn on_paper(outline: &str, body: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#fff', outline = {{ color = '#000', width = 34 }} }} ink.scene {{ outline = {{ {outline} }} }}
        ink.sun {{ shadows = false }}
        local function paper(fields) return ink.material {{ color = '#000', emission = '#fff' }}:set(fields) end
        {body}"
    )
}

fn is_inked(picture: &Picture, x: f32, y: f32) -> bool {
    picture.at(x, y)[1] < 128
}

#[test]
fn width_holds_at_any_size_distance_and_field_of_view() {
    for (size, radius, distance, fov, aa) in [
        ("270x270", 1.0, 5.0, 30, "8"),
        ("540x540", 20.0, 200.0, 15, "fast"),
        ("800x200", 0.1, 0.25, 60, "fast"),
        ("400x400", 1.0, 5.0, 30, "off"),
    ] {
        let body = format!(
            "ink.camera {{ position = {{0, 0, {distance}}}, fov = {fov} }} ink.sphere {{ radius = {radius}, segments = 256, material = paper() }}"
        );
        let picture = render(&on_paper("width = 9", &body), &format!("--size {size} --aa {aa}")).0;
        let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
        let darkness = picture.enumerate_pixels().map(|(x, y, pixel)| {
            (1.0 - decode(f32::from(pixel[1]) / 255.0))
                / (x as f32 + 0.5 - width / 2.0).hypot(y as f32 + 0.5 - height / 2.0)
        });
        let ratio = darkness.sum::<f32>() / TAU / (9.0 * height / 1080.0);
        assert!((ratio - 1.0).abs() < 0.06, "{size}: {ratio}");
    }
}

#[test]
fn a_line_is_centred_on_its_edge_and_pop_lights_do_not_cover_it() {
    let picture = render(
        &on_paper(
            "",
            "ink.box { material = paper() } ink.sun { pop = true, direction = {0, 0, -1} }",
        ),
        "",
    );
    let inked: Vec<u32> = (64..128).filter(|&x| picture.0.get_pixel(x, 64)[1] == 0).collect();
    assert_eq!(inked, [94, 95, 96, 97]);
}

#[test]
fn a_floor_seen_edge_on_has_no_false_line() {
    let body = "ink.camera { position = {0, 0.05, 0}, target = {0, 0.05, -10} } ink.plane { size = 200, material = paper() }";
    let picture = render(&on_paper("width = 8", body), "--size 256x256");
    let inked_rows: Vec<u32> =
        (0..256).filter(|&y| (0..256).any(|x| picture.0.get_pixel(x, y)[1] < 255)).collect();
    assert_eq!(inked_rows, [127, 128]);
}

#[test]
fn each_test_has_its_switch_and_its_cutoff() {
    let folder = Folder::new();
    folder.image(
        "halves.png",
        64,
        &[[[100, 100, 100, 255]; 32], [[160, 160, 160, 255]; 32]].concat(),
    );
    let side = |x| format!("ink.box {{ position = {{{x}}}, material = shared }}");
    let step = format!("local shared = paper() {} {}", side("-0.5, 0, 0"), side("0.5, 0, 0.2"));
    let flush = format!("local shared = paper() {} {}", side("-0.5, 0, 0"), side("0.5, 0, 0"));
    let crease = "ink.box { rotation = {0, 45, 0}, material = paper() }";
    let painted = "ink.box { material = paper { color = '#fff', texture = 'halves.png' } }";
    for (body, outline, expected) in [
        (&*step, "", true),
        (&step, "depth = false", false),
        (&step, "depth = 0.11", false),
        (&step, "depth = 0.09", true),
        (crease, "", true),
        (crease, "normal = false", false),
        (crease, "normal = 95", false),
        (&flush, "", false),
        (&flush, "id = true", true),
        (painted, "", false),
        (painted, "base_color = 0.1", true),
        (painted, "base_color = 0.3", false),
    ] {
        assert_eq!(
            is_inked(&folder.render(&on_paper(outline, body), ""), 0.0, 0.0),
            expected,
            "{outline}: {body}"
        );
    }
}

#[test]
fn a_line_belongs_to_the_nearer_surface() {
    let pair = |back: &str, front: &str| {
        let body = format!(
            "ink.box {{ size = 1.6, position = {{0, 0, -2}}, material = paper {{ {back} }} }} ink.box {{ size = 0.8, material = paper {{ {front} }} }}"
        );
        let picture = render(&on_paper("", &body), "");
        [0.38, 0.42, 0.8].map(|x| is_inked(&picture, x, 0.0))
    };
    assert_eq!(pair("shading = 'pbr'", ""), [true, true, false]);
    for front in ["shading = 'pbr'", "shading = 'unlit'", "outline = false"] {
        assert_eq!(pair("", front), [false, false, true], "{front}");
    }
}

#[test]
fn lines_follow_cut_outs_and_the_solid_part_of_a_blended_texture() {
    let folder = Folder::new();
    folder.image("fade.png", 64, &[[[255; 4]; 32], [[255, 255, 255, 60]; 32]].concat());
    for mode in ["mask", "blend"] {
        let body = format!(
            "ink.plane {{ size = 1.6, rotation = {{90, 0, 0}}, material = paper {{ texture = 'fade.png', alpha_mode = '{mode}' }} }}"
        );
        let picture = folder.render(&on_paper("", &body), "");
        assert_eq!(
            [-0.4, -0.02, 0.4].map(|x| is_inked(&picture, x, 0.0)),
            [false, true, false],
            "{mode}"
        );
        assert_eq!([-0.4, 0.4].map(|x| is_inked(&picture, x, 0.81)), [true, false], "{mode}");
    }
}
