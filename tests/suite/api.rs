//! The Rust API, and the help for shells.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use inkpop::gpu::{GpuOptions, ValidationCount};
use inkpop::{Antialiasing, Options, Renderer, Viewport};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::{Window, WindowId};

use crate::desktop::{Desktop, TIMEOUT};
use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture, ROOT, is_isolated_process_with};

fn validated(work: impl FnOnce(Options)) {
    let messages = ValidationCount::default();
    work(
        Options::default()
            .gpu(GpuOptions { validation: Some(messages.clone()), ..GpuOptions::default() }),
    );
    assert_eq!(messages.get(), 0);
}

fn with_renderer(scene: &Path, work: impl FnOnce(&mut Renderer)) {
    validated(|options| work(&mut Renderer::open_with(scene, 48, 32, &options).unwrap()));
}

fn corner(renderer: &mut Renderer, seconds: f64) -> [u8; 3] {
    renderer.render(seconds).unwrap().rgba[..3].try_into().unwrap()
}

#[track_caller]
fn expect_error<T>(result: Result<T, inkpop::Error>, words: &str) {
    let message = result.err().unwrap().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_picture_in_memory_is_the_one_that_the_command_writes() {
    let folder = Folder::new();
    let body = format!(
        "{FLAT_VIEW} ink.sun {{}} ink.box {{}}:animate {{ rotation = {{ {{0, 0, 80}} }} }}"
    );
    let written = folder.render(&body, "--size 48x32 --aa 8 --time 0.5");
    with_renderer(&folder.path("scene.lua"), |renderer| {
        let [first, later, again] = [0.0, 0.5, 0.5].map(|time| renderer.render(time).unwrap());
        assert!(later.rgba == *written.0.as_raw() && later == again && later != first);
        for time in [0.25, f64::NAN, 1e30] {
            assert!(renderer.render(time).unwrap_err().to_string().contains("must be from 0.5"));
        }
    });
    let refusal =
        |name, width| Renderer::open(folder.path(name), width, 8).err().unwrap().to_string();
    assert!(refusal("scene.lua", 0).contains("from 1 to 16384"));
    assert!(refusal("absent.lua", 8).contains("absent.lua': no such file"));
}

#[test]
fn added_passes_run_in_order_and_a_broken_one_changes_nothing() {
    let folder = Folder::new();
    with_renderer(&folder.scene("ink.scene { background = '#f00' }"), |renderer| {
        let pass = |color| format!("vec4 effect(vec2 uv) {{\n return {color}; }}");
        assert_eq!(renderer.render(0.0).unwrap().rgba[..4], [255, 0, 0, 255]);
        renderer.add_pass("own", &pass("scene_color(uv).grba"), &[]).unwrap();
        let error = renderer.add_pass("own", &pass("absent"), &[]).unwrap_err().to_string();
        assert!(error.starts_with("own:2:") && error.contains("absent"), "{error}");
        renderer
            .add_pass("own", &pass("scene_color(uv) + vec4(0, 0, blue, 0)"), &[("blue", 0.5)])
            .unwrap();
        assert_eq!(renderer.render(0.0).unwrap().rgba[..4], [0, 255, 188, 255]);
    });
}

#[test]
fn a_host_passes_arguments_and_input_and_reaches_fields_and_functions() {
    let folder = Folder::new();
    let file = folder.scene(
        "local ball, jumps = ink.sphere { name = 'ball', radius = ink.args.radius }, 0 ink.camera {} ink.sun {}
        ink.bind { jump = 'space', leave = 'q' }
        ink.on('jump', function() jumps = jumps + 1 end) ink.on('leave', ink.quit)
        function status(label, extra) return { jumps = jumps + extra.bonus, [label .. ink.args.code] = ball.position.y } end
        function fail() error 'on purpose' end
        function leak() return print end",
    );
    validated(|options| {
        let options =
            options.arg("radius", 0.25).arg("code", "007").antialiasing(Antialiasing::Off);
        let renderer = &mut Renderer::open_with(&file, 48, 32, &options).unwrap();
        let mut scene = renderer.scene();
        scene.set("ball", "position", [1.0, 2.0, 3.0]).unwrap();
        scene.set("scene", "background", "#00ff00").unwrap();
        scene.input("space", 1.0).unwrap();
        assert_eq!(scene.get::<f32>("ball", "radius").unwrap(), 0.25);
        assert_eq!(scene.get::<[f32; 3]>("ball", "world_position").unwrap(), [1.0, 2.0, 3.0]);
        assert_eq!(scene.get::<u32>("camera", "fov").unwrap(), 45);
        assert_eq!(scene.get::<String>("scene", "background").unwrap(), "#00ff00");
        assert_eq!(scene.get::<Option<String>>("ball", "parent").unwrap(), None);
        assert_eq!(corner(renderer, 0.1), [0, 255, 0]);

        let mut scene = renderer.scene();
        let status: BTreeMap<String, i32> =
            scene.call("status", ("y\"", BTreeMap::from([("bonus", 10)]))).unwrap();
        assert_eq!(status, [("jumps".into(), 11), ("y\"007".into(), 2)].into());
        expect_error(scene.get::<f32>("bal", "radius"), "did you mean 'ball'");
        expect_error(scene.get::<f32>("ball", "raduis"), "did you mean 'radius'");
        expect_error(scene.get::<bool>("ball", "radius"), "ball.radius is 0.25");
        expect_error(scene.set("ball", "radius", "large"), "radius");
        expect_error(scene.set("ball", "position", [f32::NAN; 3]), "position");
        expect_error(scene.call::<()>("statsu", ()), "did you mean 'status'");
        expect_error(scene.call::<()>("fail", ()), "scene.lua:6: on purpose");
        expect_error(scene.call::<()>("leak", ()), "a function cannot leave");
        expect_error(scene.input("spcae", 1.0), "space");
        expect_error(scene.input("space", f32::NAN), "from -1 to 1");
        expect_error(scene.cursor(Some([f32::INFINITY; 2])), "fractions");
        scene.input("q", 1.0).unwrap();
        renderer.render(0.2).unwrap();
        assert!(renderer.scene().has_quit());
    });
    let options = Options::default().antialiasing(Antialiasing::Samples(0));
    expect_error(Renderer::open_with(&file, 8, 8, &options), "from 1 to 1024 samples");
}

#[test]
fn a_renderer_resizes_and_gives_views_and_pass_times() {
    let folder = Folder::new();
    let body = format!("{FLAT_VIEW} ink.sun {{}} ink.sphere {{}}");
    let written = folder.render(&body, "--size 20x40 --aa 8 --view normal");
    with_renderer(&folder.path(""), |renderer| {
        renderer.render(0.0).unwrap();
        assert!(renderer.pass_times().iter().any(|pass| pass.0 == "lighting" && !pass.1.is_zero()));
        expect_error(renderer.resize(0, 9), "from 1 to");
        renderer.resize(20, 40).unwrap();
        renderer.set_view("normal").unwrap();
        let picture = renderer.render(0.0).unwrap();
        assert!(picture.width == 20 && picture.rgba == *written.0.as_raw());
        renderer.set_view("nromal").unwrap();
        expect_error(renderer.render(0.0), "normal");
    });
}

#[test]
fn a_reload_keeps_data_and_added_passes_and_a_failed_one_keeps_the_scene() {
    let folder = Folder::new();
    let scene = |color: &str| {
        folder.scene(&format!(
            "ink.scene {{ background = '{color}' }} ink.effect {{ 'fx.frag' }} local state = ink.keep {{ count = 0 }}
            function count() state.count = state.count + 1 return state.count end"
        ))
    };
    let effect = |color| format!("vec4 effect(vec2 uv) {{ return {color}; }}");
    folder.write("fx.frag", effect("scene_color(uv)"));
    with_renderer(&scene("#f00"), |renderer| {
        renderer.add_pass("swap", &effect("scene_color(uv).grba"), &[]).unwrap();
        assert_eq!(renderer.scene().call::<u32>("count", ()).unwrap(), 1);
        assert!(corner(renderer, 0.5) == [0, 255, 0] && !renderer.has_changed());
        folder.write("fx.frag", effect("absent"));
        scene("#00ff00");
        assert!(renderer.has_changed());
        expect_error(renderer.reload(), "fx.frag:1");
        assert!(corner(renderer, 0.6) == [0, 255, 0] && !renderer.has_changed());
        folder.write("fx.frag", effect("scene_color(uv) + vec4(0, 0, 1, 0)"));
        assert!(renderer.has_changed());
        renderer.reload().unwrap();
        assert_eq!(corner(renderer, 0.7), [255, 0, 255]);
        assert_eq!(renderer.scene().call::<u32>("count", ()).unwrap(), 2);
    });
}

/// Runs its function once it can make a window.
struct Host<F>(Option<F>);

impl<F: FnOnce(Arc<Window>)> ApplicationHandler for Host<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let attributes =
            Window::default_attributes().with_inner_size(winit::dpi::PhysicalSize::new(64, 48));
        self.0.take().unwrap()(events.create_window(attributes).unwrap().into());
        events.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
fn a_viewport_plays_reloads_and_resizes_in_a_hosts_window() {
    // winit reads the display from the environment.
    let desktop = std::env::var_os("INKPOP_ALONE").is_none().then(|| Desktop::new("200x200"));
    let (display, silence) =
        (desktop.as_ref().map_or("", |one| &one.display), format!("{ROOT}/tests/null_device.conf"));
    if !is_isolated_process_with(&[("DISPLAY", display), ("ALSA_CONFIG_PATH", &silence)]) {
        return;
    }
    let folder = Folder::new();
    let scene = |color: &str| {
        folder.scene(&format!(
            "local scene = ink.scene {{ background = '{color}' }}
            ink.bind {{ paint = 'p' }} ink.on('paint', function() scene.background = ink.args.paint end)"
        ))
    };
    let wait_for = |viewport: &mut Viewport, color, pixels| {
        let (start, screen) = (Instant::now(), folder.path("screen.png"));
        loop {
            viewport.draw(Duration::from_millis(20)).unwrap();
            Outcome::of(Command::new("import").args(["-window", "root"]).arg(&screen))
                .expect(0, &[]);
            if Picture::open(&screen).count_of(color) == pixels {
                break;
            }
            assert!(start.elapsed() < TIMEOUT, "never saw {color:06x}");
        }
    };
    let play = |window: Arc<Window>| {
        validated(|options| {
            let options = options.arg("paint", "#0000ff");
            expect_error(
                Viewport::open(window.clone(), folder.scene("local = 1"), 64, 48, &options),
                "scene.lua:2",
            );
            let viewport =
                &mut Viewport::open(window.clone(), scene("#f00"), 64, 48, &options).unwrap();
            wait_for(viewport, 0xff0000, 64 * 48);
            viewport.scene().input("p", 1.0).unwrap();
            wait_for(viewport, 0x0000ff, 64 * 48);
            folder.scene("error 'on purpose'");
            expect_error(viewport.reload(), "on purpose");
            assert!(viewport.error().is_some());
            scene("#00ff00");
            wait_for(viewport, 0x00ff00, 64 * 48);
            assert!(viewport.error().is_none() && !viewport.pass_times().is_empty());
            viewport.resize(0, 0);
            viewport.draw(Duration::ZERO).unwrap();
            let size = winit::dpi::PhysicalSize::new(100, 80);
            _ = window.request_inner_size(size);
            viewport.window_event(&WindowEvent::Resized(size));
            wait_for(viewport, 0x00ff00, 100 * 80);
        });
    };
    EventLoop::builder()
        .with_x11()
        .with_any_thread(true)
        .build()
        .unwrap()
        .run_app(&mut Host(Some(play)))
        .unwrap();
}

#[test]
fn a_shell_completes_flags_and_each_command_has_a_man_page() {
    let folder = Folder::new();
    let script = "source <(inkpop completions bash); COMP_WORDS=(inkpop render --tra) COMP_CWORD=2
        _inkpop inkpop --tra render; echo $COMPREPLY; inkpop man-pages man; grep -c transparent man/inkpop-render.1";
    assert_eq!(Outcome::of(&mut folder.shell(script)).expect(0, &[]).stdout, "--transparent\n2\n");
}
