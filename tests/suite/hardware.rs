//! What a GPU does differently from a software driver, as far as one can stand in for it.

use inkpop::app::bench::Subject;
use inkpop::gpu::{Access, Gpu, GpuOptions};

use crate::desktop::Desktop;
use crate::harness::{
    FLAT_VIEW, Folder, Outcome, Picture, ROOT, count_in, mesa_driver, recent_lavapipe,
    render_shipped,
};

/// A floor that runs to the horizon, with a material that is given these fields.
fn floor(fields: &str) -> String {
    format!(
        "ink.camera {{ position = {{0, 0.3, 0}}, target = {{0, 0, -3}} }} ink.scene {{ outline = false }}
        ink.box {{ size = {{40, 0.01, 40}}, material = ink.material {{ {fields} }} }}"
    )
}

#[test]
fn as_hardware_filters_textures_anisotropically_but_not_patterns() {
    let folder = Folder::new();
    let stripes = (0..512 * 512).map(|at| if at / 4 % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    folder.image("stripes.png", 512, &Vec::from_iter(stripes));
    let both =
        |body: &str| ["--as-lavapipe", "--as-hardware"].map(|flag| folder.render(body, flag));
    let sharp = both(&floor("shading = 'unlit', texture = 'stripes.png'"))
        .map(|picture| picture.count(|pixel| pixel[0] > 240));
    assert!(sharp[1] > sharp[0] + 100, "{sharp:?}");

    let [plain, hardware] = ["--as-lavapipe", "--as-hardware"].map(|flag| {
        render_shipped(
            Some("scripts/examples/patterns.lua"),
            &format!("--size 256x144 --aa off {flag}"),
        )
    });
    assert_eq!(plain.differences(&hardware, 2), 0);
}

#[test]
fn a_nan_from_a_shader_is_black_and_spreads_nowhere() {
    let code = "vec4 effect(vec2 uv) { return vec4(uv.x < 0.5 ? uintBitsToFloat(0xffc00001u + uint(uv.y)) : 1.0, 1, 0, 1); }";
    let folder = Folder::with(&[("nan.glsl", code)]);
    for stage in ["post", "final"] {
        let picture = folder
            .render_floats(&format!("ink.effect {{ shader = 'nan.glsl', stage = '{stage}' }}"), "");
        picture.expect(10, 64, [0.0, 1.0, 0.0]);
        picture.expect(100, 64, [1.0, 1.0, 0.0]);
    }
}

#[test]
fn glass_and_motion_hold_when_a_fragment_s_depth_is_a_bit_off_the_stored_one() {
    let folder = Folder::new();
    let scene = "ink.camera { position = {0, 1, 4} } ink.sun {} ink.box { position = {0, 0, -2} }
        local glass = ink.material { glass = 1, color = '#8cf' }
        ink.mesh { positions = { {-1, -1, 0}, {1, -1, 1}, {0, 1, 0}, {-1, -1, -1}, {1, -1, -1}, {0, 1, -0.5} }, material = glass }
        local ball = ink.sphere {} function ink.update(_, t) ball.position = {t - 2, 0, 0} end";
    for view in ["final", "motion"] {
        let flags = format!("--time 1 --view {view}");
        let exact = folder.render(scene, &flags);
        for steps in [-1, 1] {
            let to = format!("{view}{steps}");
            folder.run(&format!("copy-shader include/data.glsl --to {to}")).expect(0, &[]);
            let path = format!("{to}/include/data.glsl");
            let copy = std::fs::read_to_string(folder.path(&path)).unwrap();
            let depth = format!("intBitsToFloat(floatBitsToInt(gl_FragCoord.z) + {steps})");
            folder.write(
                &path,
                format!(
                    "{copy}\n#define gl_FragCoord vec4(gl_FragCoord.xy, {depth}, gl_FragCoord.w)\n"
                ),
            );
            let off = folder.render(scene, &format!("{flags} --shaders {to}"));
            assert_eq!(off.differences(&exact, 2), 0, "{view}, {steps}");
        }
    }
}

#[test]
fn a_texture_that_has_spun_many_turns_stands_where_it_should() {
    let folder = Folder::new();
    folder.image("halves.png", 64, &[[[255, 0, 0, 255]; 32], [[0, 0, 255, 255]; 32]].concat());
    let spinning = |speed: u32| {
        let material = format!("shading = 'unlit', texture = 'halves.png', uv_spin = {speed}");
        let scene =
            format!("{FLAT_VIEW} ink.box {{ size = 2, material = ink.material {{ {material} }} }}");
        folder.render(&scene, "--time 10")
    };
    assert_eq!(spinning(3).differences(&spinning(3 + 36 * 27_000), 2), 0);
    assert!(spinning(3).differences(&spinning(0), 2) > 1000);
}

#[test]
fn many_traced_lights_cut_a_pass_into_bands_that_join_without_seams() {
    let folder = Folder::new();
    // The lamps reach no surface, so their rays count in the estimate and cost nothing.
    let scene = format!(
        "{FLAT_VIEW} ink.sun {{ direction = {{1, -1, -1}} }} ink.sphere {{ radius = 0.4, position = {{0, 0, 0.6}} }}
        ink.box {{ size = {{3, 3, 0.1}}, material = ink.material {{ shading = 'pbr' }} }}
        ink.box {{ size = 0.5, position = {{-0.5, 0, 0.6}}, material = ink.material {{ opacity = 0.5 }} }}
        for _ = 1, 64 do ink.point_light {{ position = {{0.8, 0, 3}}, range = 0.1, size = 0.01, shadows = ink.args.many }} end"
    );
    let flags =
        |many| format!("--size 128x100 --samples 4 --set many={many} --raytrace=shadows,indirect");
    for camera in ["", ",camera"] {
        let [whole, banded] =
            [false, true].map(|many| folder.render(&scene, &(flags(many) + camera)));
        assert_eq!(whole.differences(&banded, 1), 0);
    }
    for (camera, passes) in
        [("", &["transparent"][..]), (",camera", &["lighting", "bounce", "rays"])]
    {
        let [whole, banded] = [false, true].map(|many| folder.bench(&(flags(many) + camera)));
        for pass in passes {
            assert!(count_in(&banded, pass, "draws") > count_in(&whole, pass, "draws"), "{pass}");
        }
    }
}

#[test]
fn no_image_is_both_a_colour_target_and_a_storage_image() {
    let folder = Folder::new();
    let scene = folder.scene("ink.scene { canny = { width = 2 } } ink.sun {} ink.sphere {}");
    let subject = Subject::from_args(&[scene.to_str().unwrap(), "--size", "32x32"]).unwrap();
    let images = &subject.renderer.newest_graph().plan.allocations;
    let names = |usage| {
        Vec::from_iter(images.iter().filter(|one| one.usage.contains(usage)).map(|one| one.name))
    };
    assert!(names(Access::COMPUTE_WRITE).contains(&"seeds"));
    assert_eq!(names(Access::COMPUTE_WRITE | Access::COLOR_TARGET), [""; 0]);
}

#[test]
fn passes_are_timed_only_on_request() {
    let mut gpu = Gpu::new(&GpuOptions::default(), None).unwrap();
    for is_timed in [true, false, true] {
        gpu.times_passes = is_timed;
        let mut frame = gpu.begin_frame().unwrap();
        frame.pass("empty", |_| Ok(())).unwrap();
        frame.submit().unwrap();
        gpu.drain().unwrap();
        assert_eq!((gpu.stats().times.0.len(), gpu.stats().passes.len()), (is_timed.into(), 1));
    }
}

/// A scene whose forward pass reads more than 16 textures.
fn many_textures() -> Folder {
    let folder = Folder::new();
    folder.image("a.png", 1, &[[255; 4]]);
    let reads = ('a'..='h').map(|name| format!(" * texture({name}{name}, s.uv).rgb"));
    folder.write(
        "own.glsl",
        format!("vec3 light(Surface s, Light l) {{ return l.tone{}; }}", String::from_iter(reads)),
    );
    let parameters = ('a'..='h').map(|name| format!("{name}{name}"));
    let maps = [
        "texture",
        "shade_texture",
        "shift_texture",
        "emission_texture",
        "normal_texture",
        "matcap",
        "pop",
    ]
    .map(String::from);
    let fields =
        String::from_iter(parameters.chain(maps).map(|name| format!(", {name} = 'a.png'")));
    folder.scene(&format!(
        "ink.sun {{}} ink.sphere {{ material = ink.material {{ shader = 'own.glsl'{fields} }} }}"
    ));
    folder
}

const RENDER: &str = "render scene.lua --size 64x64 --aa off --validate";

#[test]
fn more_textures_than_a_device_can_bind_are_refused_with_both_numbers() {
    let folder = many_textures();
    Outcome::of(
        folder.command(&format!("{RENDER} -o out.png")).env("INKPOP_TEST_SAMPLERS", "16,16"),
    )
    .expect(1, &["forward.frag would read 1", "this GPU allows 16", "fewer"]);
    assert!(!folder.path("out.png").exists());
}

#[test]
#[ignore = "needs a recent lavapipe, which `./dev test --full` installs"]
fn more_than_sixteen_textures_go_through_update_after_bind_layouts() {
    let (folder, driver) = (many_textures(), recent_lavapipe());
    let script = format!(
        "{driver} inkpop {RENDER} -o plain.png; INKPOP_TEST_SAMPLERS=16,1024 {driver} inkpop {RENDER} -o other.png"
    );
    Outcome::of(&mut folder.shell(&script)).expect_silence();
    assert!(Picture::open(&folder.path("plain.png")) == Picture::open(&folder.path("other.png")));
}

#[test]
#[ignore = "needs a recent lavapipe, which `./dev test --full` installs"]
fn as_hardware_drops_every_workaround_on_a_recent_lavapipe_and_the_doctor_passes() {
    let (folder, driver) = (Folder::new(), recent_lavapipe());
    let run = |words: &str| {
        Outcome::of(&mut folder.shell(&format!("{driver} inkpop {words}"))).expect(0, &[]).stdout
    };
    let shaders = format!("shaders '{ROOT}/scripts/starter.lua' --json");
    assert!(run(&shaders).contains("\"LAVAPIPE\""));
    assert!(!run(&format!("{shaders} --as-hardware")).contains("LAVAPIPE"));
    println!("{}", run("doctor --as-hardware --validate --size 64x36"));
}

#[test]
#[ignore = "needs Debian's RADV beside its lavapipe"]
fn a_window_passes_over_a_gpu_that_cannot_reach_the_display() {
    let desktop = Desktop::new("64x64");
    desktop.folder.scene("");
    // RADV's null device counts as a discrete GPU, and cannot present to Xvfb.
    let drivers = ["radeon", "lvp"].map(mesa_driver).join(":");
    let run = |flags: &str| {
        let mut command =
            desktop.folder.command(&format!("run scene.lua --size 64x64 --frames 2 {flags}"));
        command.env("VK_ICD_FILENAMES", &drivers).env("RADV_FORCE_FAMILY", "navi21");
        Outcome::of(command.env("DISPLAY", &desktop.display))
    };
    run("").expect(0, &[]);
    run("--device navi21").expect(3, &["cannot reach this display"]);
}
