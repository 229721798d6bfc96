//! Kept buffers, under samples, tiles, split ranges and reloads.

use glam::UVec2;
use inkpop::render::Antialiasing;

use crate::harness::{FLAT_VIEW, Floats, Folder};
use crate::reload::LiveHarness;

const COUNT: (&str, &str) = (
    "count.frag",
    "vec4 effect(vec2 uv) { return texture(previous, uv) + vec4(step, frame, dt, 0); }",
);
const SHOW: (&str, &str) =
    ("show.frag", "vec4 effect(vec2 uv) { return vec4(texture(source, uv).rgb * gain, 1); }");
const SMEAR: (&str, &str) = (
    "smear.frag",
    "vec4 effect(vec2 uv) { return mix(scene_color(uv + scene_motion(uv)), texture(previous, uv - vec2(0, 0.1)), 0.7); }",
);
const COUNTER: &str = "local b = ink.buffer { name = 'b', keep = true, format = 'rgba32f' }
    ink.effect { 'count.frag', previous = b, output = b, step = 1 } ink.effect { 'show.frag', source = b, gain = 1 }\n";

fn smear(stage: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.sun {{}} ink.sphere {{ radius = 0.3 }}:animate {{ position = {{ {{-1, 0.5, 0}}, {{1, 0.5, 0}} }}, seconds = 0.5 }}
        local b = ink.buffer {{ name = 'b', keep = true }}
        ink.effect {{ 'smear.frag', previous = b, output = b, stage = '{stage}' }} ink.effect {{ 'show.frag', source = b, gain = 1 }}\n"
    )
}

/// Renders a range of the folder's scene, and returns some of its frames.
fn frames<const N: usize>(folder: &Folder, flags: &str, numbers: [u32; N]) -> [Floats; N] {
    folder
        .run(&format!("render scene.lua --validate --size 64x64 {flags} -o %d.exr"))
        .expect(0, &[]);
    numbers.map(|number| Floats::open(&folder.path(&format!("{number}.exr"))))
}

#[test]
fn a_kept_buffer_advances_once_for_each_frame() {
    let folder = Folder::with(&[COUNT, SHOW]);
    for flags in [
        "--aa off",
        "--aa fast",
        "--aa 4",
        "--aa 2 --tile-side 32",
        "--aa 2 --raytrace --samples 1",
        "--view b",
    ] {
        folder.render_floats(COUNTER, &format!("--size 64x64 --time 0.2 {flags}")).expect(
            40,
            40,
            [7.0, 21.0, 7.0 / 30.0],
        );
    }
    folder.render_floats(COUNTER, "").expect(0, 0, [1.0, 0.0, 1.0 / 30.0]);
    // A time between two frames ends on a short one.
    folder.render_floats(COUNTER, "--fps 10 --time 0.25").expect(0, 0, [4.0, 6.0, 0.35]);
    // Several views of one frame do not advance it again.
    folder.run("render scene.lua --validate --size 8x8 --range 0..2 --view final,depth,b -o {view}%d.exr").expect(0, &[]);
    Floats::open(&folder.path("b2.exr")).expect(0, 0, [3.0]);
}

#[test]
fn no_time_passes_for_shaders_in_a_hit_stop() {
    let folder = Folder::with(&[COUNT, SHOW]);
    let scene = format!("{COUNTER} ink.after(0.1, function() ink.hit_stop(1) end)");
    folder.render_floats(&scene, "--fps 10 --time 0.5").expect(0, 0, [6.0, 15.0, 0.2]);
}

#[test]
fn a_frame_is_the_same_however_its_film_is_split() {
    let folder = Folder::with(&[SMEAR, SHOW]);
    for bound in ["nil", "3"] {
        folder.scene(&format!("{} ink.scene {{ history = {bound} }}", smear("post")));
        let whole = frames(&folder, "--aa 2 --range 0..11", [7, 11]);
        assert!(whole[0] != whole[1]);
        assert!(frames(&folder, "--aa 2 --range 7..11", [7, 11]) == whole);
        assert!(frames(&folder, "--aa 2 --range 3..11:4", [7, 11]) == whole);
        assert!(frames(&folder, "--aa 2 --range 11..11", [11])[0] == whole[1]);
    }
}

#[test]
fn history_reaches_from_one_to_two_times_its_bound() {
    let folder = Folder::with(&[COUNT, SHOW]);
    folder.scene(&format!("{COUNTER} ink.scene {{ history = 4 }}"));
    let counts = frames(&folder, "--aa off --range 0..13", [0, 7, 8, 11, 12, 13])
        .map(|frame| frame.pixel(0, 0).x);
    assert_eq!(counts, [1.0, 8.0, 5.0, 8.0, 5.0, 6.0]);
    frames(&folder, "--aa off --range 20001..20001", [20_001])[0].expect(0, 0, [6.0]);
}

#[test]
fn tiles_leave_no_seams_in_history_at_any_stage() {
    let folder = Folder::with(&[SMEAR, SHOW]);
    for stage in ["before_ink", "post"] {
        let [whole, tiled] = ["", "--tile-side 48"]
            .map(|flags| folder.render(&smear(stage), &format!("--time 0.2 --aa 2 {flags}")));
        assert!(whole.differences(&tiled, 2) <= 4, "{stage}");
    }
}

#[test]
fn a_kept_array_starts_from_its_data_and_a_material_sees_the_last_frame_s_picture() {
    let folder = Folder::with(&[
        ("grow.comp", "void compute(int i) { target[i] *= 2.0; }"),
        ("grab.frag", "vec4 effect(vec2 uv) { return vec4(scene_color(uv).rgb + 0.125, 1); }"),
    ]);
    let scene = "ink.compute { 'grow.comp', output = ink.buffer { data = {3}, keep = true } }";
    folder.render_floats(scene, "--time 0.1 --view buffer1").expect(0, 0, [48.0]);
    let scene = format!(
        "{FLAT_VIEW} local b = ink.buffer {{ keep = true }} ink.effect {{ 'grab.frag', output = b }}
        ink.box {{ size = 3, material = ink.material {{ shading = 'unlit', texture = b, alpha_mode = 'opaque' }} }}"
    );
    assert!(
        (folder.render_floats(&scene, "--time 0.1 --aa 2").pixel(64, 64).x - 0.375).abs() < 0.01
    );
}

#[test]
fn each_viewport_has_a_history_of_its_own() {
    let folder = Folder::with(&[
        ("sum.frag", "vec4 effect(vec2 uv) { return texture(previous, uv) + scene_color(uv); }"),
        SHOW,
    ]);
    let scene = "ink.camera { viewport = {0, 0, 0.5, 1}, background = '#f00' } ink.camera { viewport = {0.5, 0, 0.5, 0.5}, background = '#0f0' }
        local b = ink.buffer { keep = true } ink.effect { 'sum.frag', previous = b, output = b } ink.effect { 'show.frag', source = b, gain = 1 }";
    let picture = folder.render_floats(scene, "--time 0.1");
    picture.expect(10, 10, [4.0, 0.0, 0.0]);
    picture.expect(100, 10, [0.0, 4.0, 0.0]);
}

#[test]
fn the_picture_and_a_viewport_start_from_one_buffer_s_data() {
    let scene = "ink.camera {} ink.camera { viewport = {0.5, 0, 0.5, 1} }
        local b = ink.buffer { size = {1, 1}, data = { {0.5, 0.5, 0.5, 1} }, keep = true, mipmaps = true }
        ink.effect { 'smear.frag', previous = b, output = b, stage = 'final' } ink.effect { 'show.frag', source = b, gain = 1 }";
    let picture = Folder::with(&[SMEAR, SHOW]).render_floats(scene, "--size 64x64");
    picture.expect(16, 32, [0.5; 3]);
    picture.expect(48, 32, [0.5; 3]);
}

#[test]
fn the_rust_api_has_the_same_history() {
    let folder = Folder::with(&[COUNT, SHOW]);
    let scene = folder.scene(&COUNTER.replace("gain = 1", "gain = 1 / 16"));
    let mut renderer = inkpop::Renderer::open(scene, 4, 4).unwrap();
    let reds = [0.0, 0.1, 0.1, 0.2].map(|seconds| renderer.render(seconds).unwrap().rgba[0]);
    assert_eq!(
        reds,
        [1.0, 4.0, 4.0, 7.0]
            .map(|count| crate::harness::encode(glam::Vec3::splat(count / 16.0))[0])
    );
}

/// The counter's value after one more frame, as the window would draw it.
fn next_count(harness: &mut LiveHarness, seconds: f64) -> f32 {
    harness.live.play(seconds);
    harness.draw_watched(UVec2::splat(8));
    harness.draw(UVec2::splat(8), Antialiasing::Samples(2));
    (crate::harness::decode(f32::from(harness.pixels()[0][0]) / 255.0) * 32.0).round()
}

#[test]
fn in_the_window_history_survives_pauses_reloads_and_faults() {
    let (folder, scene) =
        (Folder::with(&[COUNT, SHOW]), COUNTER.replace("gain = 1", "gain = 1 / 32"));
    folder.scene(&scene);
    let harness = &mut LiveHarness::new(folder);
    assert_eq!(
        [0.01, 0.01, 0.0, 0.01].map(|seconds| next_count(harness, seconds)),
        [1.0, 2.0, 2.0, 3.0]
    );

    harness.folder.write(COUNT.0, COUNT.1.replace("step", "2.0 * step"));
    assert!(!harness.reload().unwrap().script);
    assert_eq!(next_count(harness, 0.01), 5.0);
    harness.folder.scene(&format!("ink.buffer {{}} {}", scene.replace("step = 1", "step = 2")));
    assert!(harness.reload().unwrap().script);
    assert_eq!(next_count(harness, 0.01), 9.0);
    harness.folder.scene(&scene.replace("keep = true, ", ""));
    assert!(harness.reload().err().unwrap().contains("cycle"));
    assert_eq!(next_count(harness, 0.01), 13.0);

    harness.folder.scene(&scene);
    harness.reload().unwrap();
    harness.live.seek(0.01);
    harness.reload().unwrap();
    assert_eq!(next_count(harness, 0.01), 2.0);
}

#[test]
fn a_faulty_pass_made_in_mid_run_leaves_the_last_good_passes_running() {
    let folder = Folder::with(&[COUNT, SHOW]);
    folder.scene(&format!("{COUNTER} ink.after(0.05, function() ink.effect {{ 'show.frag', source = ink.buffer {{}}, gain = 1 }} end)"));
    let mut harness = LiveHarness::new(folder);
    harness.draw_watched(UVec2::splat(8));
    harness.live.play(0.1);
    harness.draw_watched(UVec2::splat(8));
    assert!(
        harness
            .live
            .renderer
            .schedule_error
            .as_ref()
            .unwrap()
            .message
            .contains("scene.lua:4: show.frag reads 'buffer2'")
    );
}
