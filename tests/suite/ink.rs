//! Where lines are drawn, and how thick.

use std::f32::consts::TAU;

use crate::harness::{FLAT_VIEW, Folder, Picture, decode, distance, render};

/// Black ink on white, whatever the light.
pub fn on_paper(outline: &str, body: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#fff', outline = {{ color = '#000', width = 34 }} }} ink.scene {{ outline = {{ {outline} }} }}
        ink.sun {{ shadows = false }}
        local function paper(fields) return ink.material {{ color = '#000', emission = '#fff' }}:set(fields) end
        {body}"
    )
}

pub fn is_inked(picture: &Picture, x: f32, y: f32) -> bool {
    picture.at(x, y)[1] < 128
}

#[test]
fn width_holds_at_any_size_distance_and_field_of_view() {
    for (size, radius, distance, fov, aa) in [
        ("270x270", 1.0, 5.0, 30, "8"),
        ("540x540", 20.0, 200.0, 15, "fast"),
        ("800x200", 0.1, 0.25, 60, "fast"),
        ("400x400", 1.0, 5.0, 30, "off"),
        ("540x540", 0.3, 2.0, 30, "fast"),
        ("540x2160", 2.5, 50.0, 30, "fast"),
        ("1600x400", 1.0, 10.0, 15, "fast"),
        ("1600x400", 1.0, 2.5, 60, "fast"),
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

#[test]
fn a_transparent_picture_has_no_fringe_over_black_or_white() {
    let body = "ink.scene { outline = { color = '#502010' } } ink.sphere { radius = 0.7, material = paper() }";
    for aa in ["fast", "8"] {
        let picture = render(&on_paper("", body), &format!("--transparent --aa {aa}"));
        // Alpha is straight, so a pixel that the line only partly covers has the ink's own colour.
        let partial: Vec<_> =
            picture.0.pixels().filter(|pixel| (8..255).contains(&pixel[3])).collect();
        assert!(partial.len() > 200, "{aa}");
        for pixel in partial {
            assert!(distance(pixel.0, [0x50, 0x20, 0x10, pixel[3]]) <= 2, "{aa}: {pixel:?}");
        }
        let area = picture.0.pixels().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>();
        let radius = 0.7 * 64.0 + 17.0 * 128.0 / 1080.0;
        assert!(((2.0 * area / TAU).sqrt() - radius).abs() < 0.15, "{aa}: {area}");
    }
}

#[test]
fn a_masked_brow_leaves_no_hole_in_the_alpha() {
    let folder = Folder::new();
    folder.image("brow.png", 1, &[[255, 255, 255, 153]]);
    let body = "ink.box { size = 3, position = {0, 0, -2}, material = paper() }
        ink.plane { rotation = {90, 0, 0}, material = paper { texture = 'brow.png', alpha_mode = 'mask' } }";
    let picture = folder.render(&on_paper("", body), "--transparent --aa fast");
    assert!(is_inked(&picture, 0.5, 0.0));
    assert_eq!(picture.count(|pixel| pixel[3] < 255), 0);
}

#[test]
fn a_disc_cut_from_a_card_has_a_round_line_as_thin_as_any() {
    let folder = Folder::new();
    let from_middle = |at: u32| (at as f32 % 256.0 - 127.5).hypot((at / 256) as f32 - 127.5);
    let disc =
        (0..256 * 256).map(|at| [255, 255, 255, if from_middle(at) < 80.0 { 255 } else { 0 }]);
    folder.image("disc.png", 256, &Vec::from_iter(disc));
    // The second card acts as a second layer of hair: its own disc is hidden, and its corners are
    // transparent.
    let body = "local hair = paper { texture = 'disc.png', alpha_mode = 'mask' }
        ink.plane { size = 1.6, rotation = {90, 0, 0}, material = hair }
        ink.plane { size = 1.2, rotation = {90, 0, 0}, position = {0, 0, -0.3}, material = hair }";
    let cards = folder.render(&on_paper("", body), "--aa fast");
    let ball =
        render(&on_paper("", "ink.sphere { segments = 128, material = paper() }"), "--aa fast");
    assert!(is_inked(&cards, 0.354, 0.354));
    assert_eq!(cards.differences(&ball, 128), 0);
}

#[test]
fn a_wide_line_has_round_joins() {
    let picture = render(
        &on_paper("width = 100", "ink.box { material = paper() }"),
        "--size 216x216 --aa fast",
    );
    // The line is 20 pixels wide, which is 0.185 m.
    let beyond_corner = |metres: f32| 0.5 + metres / 2_f32.sqrt();
    assert_eq!(
        [0.075, 0.11].map(beyond_corner).map(|at| is_inked(&picture, at, at)),
        [true, false]
    );
}
