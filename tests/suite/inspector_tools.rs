//! The inspector's tools, worked with the mouse in a real window.

use crate::desktop::Desktop;
use crate::inspector::{BLUE, RED, inspect, save};

/// The picture is 217 pixels high, so a metre is 50 of them.
const CAMERA: &str = "ink.camera { position = {0, 0, 5}, ortho = 4.34 }";

/// The numbers of a field in a script's text.
#[track_caller]
fn expect_field(script: &str, field: &str, expected: &[f32], tolerance: f32) {
    let rest = script.rsplit_once(&format!("{field} = ")).unwrap().1;
    let numbers = rest.split([' ', ',', '{', '}', '\n']).filter(|word| !word.is_empty());
    let is_near = |(word, expected): (&str, &f32)| {
        (word.parse::<f32>().unwrap() - expected).abs() <= tolerance
    };
    assert!(numbers.zip(expected).all(is_near), "{field} is not {expected:?} in: {script}");
}

#[test]
fn gizmos_move_turn_and_scale_an_object_in_its_parent_s_space() {
    let desktop = inspect(&format!(
        "{CAMERA} ink.sun {{}}\nink.box {{ parent = ink.group {{ scale = 0.5, rotation = {{0, 0, 90}} }} }}\n"
    ));
    desktop.click_at(desktop.in_picture(0, 0));
    desktop.click("Scale");
    desktop.drag(desktop.in_picture(0, -60), [0, -40]);
    desktop.click("Rotate");
    desktop.drag(desktop.in_picture(57, 57), [0, -114]);
    desktop.click("Move");
    desktop.drag(desktop.in_picture(60, 0), [50, 30]);
    let script = save(&desktop);
    expect_field(&script, "scale", &[1.5, 1.0, 1.0], 0.02);
    expect_field(&script, "rotation", &[0.0, 0.0, 90.0], 1.5);
    expect_field(&script, "position", &[0.0, -2.0, 0.0], 0.03);
}

#[test]
fn a_drag_on_a_surface_aims_the_key_light_or_places_a_shade_edit() {
    let desktop = inspect(&format!(
        "{CAMERA} ink.sun {{ shadows = false }}
        local ball = ink.sphere {{ radius = 2, segments = 128, material = ink.material {{ color = '#0f0', shade = '#00f' }} }}\n"
    ));
    desktop.click("Aim light");
    desktop.drag(desktop.in_picture(0, 0), [-60, 0]);
    desktop.click("Shade");
    let lit = desktop.screenshot().count_of(BLUE);
    desktop.drag(desktop.in_picture(0, -50), [30, 0]);
    assert!(desktop.screenshot().count_of(BLUE) > lit + 500);
    let script = save(&desktop);
    expect_field(&script, "direction", &[0.6, 0.0, -0.8], 0.02);
    expect_field(&script, "position", &[0.0, 1.0, 3.0_f32.sqrt()], 0.03);
    expect_field(&script, "radius", &[0.6], 0.02);
    assert!(script.ends_with("parent = ball }\n"), "{script}");
}

#[test]
fn a_highlight_is_placed_and_shaped() {
    let desktop = inspect(&format!(
        "{CAMERA} ink.sun {{ direction = {{0, 0, -1}} }} ink.sphere {{ radius = 2, segments = 128, material = ink.material {{ color = '#00f' }} }}\n"
    ));
    desktop.click("Highlight");
    desktop.drag(desktop.in_picture(0, 0), [30, 0]);
    let [x, y] = desktop.in_picture(36, 6);
    assert_eq!(desktop.screenshot().0.get_pixel(x as u32, y as u32).0, [255; 4]);
    desktop.drag(desktop.place_of("width, turn"), [-66, -99]);
    let script = save(&desktop);
    expect_field(&script, "highlight_offset", &[0.3, 0.0], 0.015);
    expect_field(&script, "highlight_angle", &[90.0], 1.0);
    expect_field(&script, "highlight_stretch", &[1.5, 1.0], 0.03);
}

#[test]
fn a_lamp_is_selected_by_its_marker_which_shows_its_range() {
    let desktop = inspect(&format!(
        "{CAMERA} ink.point_light {{ name = 'orb', position = {{1, 0, 0}}, range = 1.5 }}"
    ));
    desktop.click_at(desktop.in_picture(50, 0));
    desktop.wait_for_text("range");
    let ([x, y], screen) = (desktop.in_picture(50 + 53, 53), desktop.screenshot());
    let greens = (-3..=3).map(|step| screen.0.get_pixel((x + step) as u32, y as u32).0[1]);
    assert!(greens.max() > Some(120));
}

#[test]
fn the_view_frames_pans_flies_and_can_become_the_script_s_camera() {
    let desktop = inspect(
        "ink.camera { position = {0, 0, 20}, target = {0, 0, 0} }
        ink.box { position = {6, 0, 0}, material = ink.material { shading = 'unlit', color = '#00f' } }\n",
    );
    let area = || desktop.screenshot().count_of(BLUE);
    let small = area();
    desktop.click("box at scene.lua:4");
    desktop.act("key f");
    // The front face fills the picture's height, less the margin.
    assert!(area().isqrt().abs_diff(189) <= 3, "{}", area());
    desktop.act("key Home");
    assert_eq!(area(), small);

    desktop.point_at(desktop.in_picture(0, 0));
    desktop.act("mousedown 3 keydown d");
    desktop.wait_until("the box leave", |_| area() == 0);
    desktop.act("keyup d mouseup 3 key Home key f keydown shift");
    desktop.drag(desktop.in_picture(0, 0), [0, 100]);
    desktop.act("keyup shift");
    desktop.click("Camera");
    desktop.click("Move the script's camera here");
    // The pivot is 1.888 m away, where the picture is 1.564 m high.
    expect_field(&save(&desktop), "target", &[6.0, 1.564 * 100.0 / 217.0, 0.0], 0.02);
}

#[test]
fn the_wipe_shows_the_picture_without_the_edits_on_its_left() {
    let desktop = inspect("");
    desktop.enter("background hex", "0000ff");
    desktop.click("Compare");
    let share = |desktop: &Desktop| {
        let screen = desktop.screenshot();
        screen.count_of(RED) as f32 / (screen.count_of(RED) + screen.count_of(BLUE)) as f32
    };
    assert!((share(&desktop) - 0.5).abs() < 0.02);
    desktop.drag(desktop.place_of("Wipe"), [-81, 0]);
    save(&desktop);
    assert!((share(&desktop) - 0.25).abs() < 0.02);
}

#[test]
fn the_pixel_tool_magnifies_and_reads_colours_distances_and_buffers() {
    let desktop = inspect(&format!(
        "{CAMERA} ink.box {{ size = 0.2, material = ink.material {{ shading = 'unlit', color = '#00f' }} }}
        ink.buffer {{ name = 'data', format = 'rgba32f', size = {{1, 1}}, data = {{ {{-2.5, 300, 0.125, 1}} }} }}"
    ));
    let small = desktop.screenshot().count_of(BLUE);
    desktop.click("Pixels");
    desktop.point_at(desktop.in_picture(0, 0));
    desktop.wait_for_text("#0000ff linear [0.000, 0.000, 1.000, 1.000]");
    // X11 reports the press and the release of an emulated wheel as a notch each.
    desktop.act("click 4");
    desktop.wait_for_text("4x at");
    assert!(desktop.screenshot().count_of(BLUE).abs_diff(16 * small) < 3 * small);
    for (view, value) in [("depth", "4.9000 m"), ("data", "[-2.5, 300, 0.125, 1]")] {
        desktop.click("View");
        desktop.click(view);
        desktop.point_at(desktop.in_picture(0, 0));
        desktop.wait_for_text(value);
    }
}

#[test]
fn a_script_gets_the_mouse_in_the_fitted_picture_only_with_the_interact_tool() {
    let desktop = inspect(
        "ink.bind { hit = 'mouse_left' } ink.on('hit', function() print(('%.2f %.2f'):format(ink.cursor())) end)",
    );
    desktop.click_at(desktop.in_picture(0, 0));
    desktop.click("Interact");
    desktop.click_at(desktop.in_picture(82, -54));
    desktop.wait_until("the click", |desktop| desktop.log() == "0.75 0.25\n");
}
