//! Depth of field and motion blur.

use crate::harness::{Folder, Picture, ROOT, decode, render};

/// The picture is 2 m high at the focus, which is 2 m away, so a metre there is 64 pixels.
const STAGE: &str = "ink.scene { background = '#000' }
    local camera = ink.camera { position = {0, 0, 2}, fov = 53.1301 }
    local function unlit(color) return ink.material { shading = 'unlit', color = color } end
    local function card(x, z, size, color) return ink.box { position = {x, 0, z}, size = {size, size, 1e-4}, material = unlit(color) } end";

/// The pixels of the middle row whose red is between 10% and 90%.
fn edge_width(picture: &Picture) -> usize {
    (0..128)
        .filter(|&x| (0.1..0.9).contains(&decode(f32::from(picture.0[(x, 64)][0]) / 255.0)))
        .count()
}

#[test]
fn an_edge_is_blurred_by_its_circle_of_confusion_in_front_and_behind() {
    // The middle 80% of a disc's area spans 0.687 of its diameter.
    for (z, diameter) in [(0.0, 0.0), (-2.0, 6.4), (0.667, 6.4), (-18.0, 11.5)] {
        for aa in ["off", "8", "64"] {
            let picture = render(
                &format!("{STAGE} camera.aperture = 0.2 card(50, {z}, 100, '#f00')"),
                &format!("--aa {aa}"),
            );
            let width = edge_width(&picture) as f32;
            assert!((width - 0.687 * diameter).abs() < 1.7, "{width} pixels at {z} with --aa {aa}");
        }
    }
}

#[test]
fn a_subject_in_focus_keeps_its_ink_and_has_no_halo() {
    let body = |aperture| {
        format!(
        "{STAGE} ink.scene {{ ambient = '#fff', outline = {{ width = 30, color = '#0f0' }} }} card(0, -30, 200, '#00f')
        local subject = ink.box {{ position = {{0.2, 0, -1}}, size = {{1, 1, 1e-4}}, material = ink.material {{ color = '#f00' }} }}
        camera:set {{ aperture = {aperture}, focus = subject }}"
    )
    };
    for aa in ["--aa off", "--aa fast", "--aa 16"] {
        let (sharp, blurred) = (render(&body(0.0), aa), render(&body(0.3), aa));
        assert!(sharp.count(|pixel| pixel[1] > 200) > 300);
        assert_eq!(sharp.differences(&blurred, 70), 0, "{aa}");
        assert!(sharp.count_of(0x0000ff).abs_diff(blurred.count_of(0x0000ff)) < 30, "{aa}");
    }
}

#[test]
fn bokeh_has_the_apertures_shape_and_keeps_its_light() {
    let bokeh = |blades, aa| {
        let body = format!(
            "{STAGE} camera:set {{ aperture = 0.8, blades = {blades} }} card(0, -18, 0.625, '#fff')"
        );
        let picture = Folder::new().render_floats(&body, aa).0;
        let total: f32 = picture.pixels().map(|pixel| pixel[0]).sum();
        assert!((total - 16.0).abs() < 1.5, "{total}");
        picture.pixels().filter(|pixel| pixel[0] > 0.005).count() as f32
    };
    // A triangle has 0.41 of the area of the circle around it.
    let share = bokeh(3, "--aa 128") / bokeh(0, "--aa 128");
    assert!((0.38..0.62).contains(&share), "{share}");
}

#[test]
fn what_only_the_rim_of_the_lens_sees_is_not_culled() {
    let body = format!("{STAGE} camera.aperture = 0.6 card(11, -18, 1.6, '#fff')");
    assert!(render(&body, "--aa 64").count(|pixel| pixel[0] > 20) > 30);
}

#[test]
fn motion_is_blurred_over_the_shutters_time() {
    // 16 pixels a frame.
    let body = |shutter| {
        format!(
            "{STAGE} camera.shutter = {shutter} card(0, 0, 1, '#f00'):animate {{ position = {{ {{-0.5, 0, 0}}, {{2, 0, 0}} }} }}"
        )
    };
    let widths =
        [0.0, 0.5].map(|shutter| edge_width(&render(&body(shutter), "--fps 10 --time 0.2 --aa 8")));
    assert!(widths[0] <= 2 && widths[1].abs_diff(13) <= 3, "{widths:?}");
}

#[test]
fn a_stepped_pose_is_not_blurred() {
    let changed = |rate: &str| {
        let [sharp, blurred] = [0, 1].map(|shutter| {
            let body = format!(
                "ink.sun {{}} ink.camera {{ position = {{3, 1, 0}}, target = {{0, 1, 0}}, shutter = {shutter} }}
                ink.model {{ [[{ROOT}/assets/duel/ember.glb]], look = false, pose_rate = {rate} }}:play 'attack'"
            );
            render(&body, "--fps 24 --time 0.5")
        });
        sharp.differences(&blurred, 2)
    };
    assert!(changed("12") == 0 && changed("false") > 200);
}
