//! A real window: its input, its errors and its surface.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::desktop::{ChildGuard, Desktop, TIMEOUT};
use crate::harness::{Folder, Outcome, Picture};

#[test]
fn the_window_takes_keys_orbits_and_resizes() {
    let mut desktop = Desktop::new("400x300");
    desktop.folder.scene(
        "local scene = ink.scene { background = '#c03060' } ink.camera { position = {0, 0, 4}, orbit = true }
        ink.plane { size = 2, rotation = {0, 0, -90}, position = {-0.01, 0, 0}, material = ink.material { shading = 'unlit', color = '#0f0', double_sided = true } }
        ink.bind { paint = 'space' } ink.on('paint', function() scene.background = '#3060c0' end)",
    );
    desktop.open("scene.lua --size 200x150");
    desktop.wait_for(0xc03060, 29_000);
    desktop.focus();
    desktop.xdotool("key space");
    desktop.wait_for(0x3060c0, 29_000);
    desktop.xdotool("mousemove 50 75 mousedown 1 mousemove 80 75 mousemove 110 75 mouseup 1");
    desktop.wait_for(0x00ff00, 5000);
    desktop.xdotool("search --name inkpop windowsize 1 1 windowunmap --sync windowmap --sync windowsize 400 300");
    desktop.wait_for(0x00ff00, 20_000);
    desktop.focus();
    desktop.xdotool("key Escape");
    assert_eq!(desktop.closed(), "");
}

#[test]
fn the_demo_runs_from_an_empty_folder_and_closes_after_its_frames() {
    let mut desktop = Desktop::new("400x300");
    desktop.open("--size 160x90 --frames 3");
    assert_eq!(desktop.closed(), "");
}

#[test]
fn the_window_waits_for_an_x_server_that_is_resetting() {
    let mut desktop = Desktop::new("400x300");
    desktop.folder.scene("");
    for _ in 0..5 {
        desktop.reset_server();
        desktop.open("scene.lua --size 16x16 --frames 1");
        assert_eq!(desktop.closed(), "");
    }
}

#[test]
fn errors_show_in_the_window_and_once_on_stderr_until_mended() {
    const ERROR_BORDER: u32 = 0xff6b6b;
    let mut desktop = Desktop::new("480x360");
    let scene = |background: &str| {
        format!(
            "local state = ink.keep {{ shown = false }} ink.scene {{ background = '{background}' }} ink.camera {{ position = {{0, 0, 4}}, orbit = true }}
            local card = ink.plane {{ size = 2, rotation = {{0, 0, -90}}, material = ink.material {{ shading = 'unlit', double_sided = true }} }}
            ink.effect {{ 'fx.frag' }} ink.bind {{ show = 's', fail = 'f' }} ink.on('show', function() state.shown = true end)
            ink.on('fail', function() error 'on purpose' end)
            function ink.update() card.visible = state.shown end"
        )
    };
    desktop.folder.write("fx.frag", "vec4 effect(vec2 uv) { return scene_color(uv); }");
    desktop.folder.scene("local = 1");
    desktop.open("scene.lua --size 480x360");
    desktop.wait_for(ERROR_BORDER, 300);
    desktop.folder.scene(&scene("#c00"));
    desktop.wait_for(0xcc0000, 480 * 360);

    desktop.focus();
    desktop.xdotool(
        "key s mousemove 100 300 mousedown 1 mousemove 150 300 mousemove 240 300 mouseup 1",
    );
    desktop.wait_for(0xffffff, 30_000);
    desktop.folder.scene(&scene("#00c"));
    desktop.wait_for(0x0000cc, 100_000);
    desktop.wait_for(0xffffff, 30_000);

    desktop.folder.write("fx.frag", "vec4 effect(vec2 uv) {\n  return nonsense;\n}");
    desktop.wait_for(ERROR_BORDER, 300);
    desktop.wait_for(0x0000cc, 50_000);
    desktop.folder.write("fx.frag", "vec4 effect(vec2 uv) { return scene_color(uv).rbga; }");
    desktop.wait_for(0x00cc00, 100_000);
    assert_eq!(desktop.screenshot().count_of(ERROR_BORDER), 0);

    desktop.xdotool("key f");
    desktop.wait_for(ERROR_BORDER, 300);
    desktop.xdotool("mousedown 1 mousemove 150 300 mousemove 100 300 mouseup 1");
    desktop
        .wait_until("the camera move on", |desktop| desktop.screenshot().count_of(0xffffff) < 3000);
    desktop.xdotool("key Escape");
    let log = desktop.closed();
    let places: Vec<&str> = log
        .lines()
        .filter(|line| !line.starts_with(' '))
        .map(|line| line.split(": ").next().unwrap())
        .collect();
    assert_eq!(places, ["scene.lua:2", "fx.frag:2", "scene.lua:5"], "{log}");
}

#[test]
fn a_stale_or_lost_surface_is_made_again_and_a_lost_device_is_reported() {
    let desktop = Desktop::new("64x64");
    desktop.folder.scene("");
    let recovered = desktop.run_with_faults(
        "ok,out_of_date,out_of_date,out_of_date,ok,surface_lost,surface_lost,ok,surface_lost",
    );
    assert_eq!(recovered.expect(0, &[]).stderr, "");
    std::fs::remove_file(desktop.folder.path("take.json")).unwrap();
    assert_eq!(
        desktop
            .run_with_faults("ok,ok,device_lost")
            .expect(3, &["the GPU stopped responding"])
            .stderr
            .lines()
            .count(),
        1
    );
    assert!(desktop.folder.path("take.json").exists());
}

/// Sway does not need a screen, and can resize, hide and scale a window on command.
#[test]
fn a_wayland_window_survives_resizing_hiding_and_a_change_of_scale() {
    const NOBODY_UID: u32 = 65534;
    let folder = Folder::new();
    folder.write("config", "xwayland disable\ndefault_border none\noutput * resolution 320x240\n");
    folder.scene("ink.scene { background = '#c03060' }");
    let in_session = |mut command: Command| {
        command
            .env("XDG_RUNTIME_DIR", folder.path(""))
            .env("SWAYSOCK", folder.path("sway"))
            .env_remove("DISPLAY");
        command
            .env("WAYLAND_DISPLAY", "wayland-1")
            .env("WLR_BACKENDS", "headless")
            .env("WLR_RENDERER", "pixman");
        command
    };
    let tool = |name: &str| in_session(Command::new(name));
    let mut sway = tool("sway");
    // Sway refuses to run as root.
    if folder.path("").metadata().unwrap().uid() == 0 {
        chown(folder.path(""), Some(NOBODY_UID), Some(NOBODY_UID)).unwrap();
        sway.uid(NOBODY_UID).gid(NOBODY_UID);
    }
    let sway = sway
        .args(["--unsupported-gpu", "-c"])
        .arg(folder.path("config"))
        .stderr(Stdio::null())
        .spawn();
    let _sway = ChildGuard(sway.expect("the window tests need sway"));
    let wait = |what: &str, holds: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !holds() {
            assert!(start.elapsed() < TIMEOUT, "never saw {what}");
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    let tell = |order: &str| Outcome::of(tool("swaymsg").arg(order)).code == Some(0);
    wait("sway", &|| tell("nop"));
    Outcome::of(&mut in_session(folder.driverless("run scene.lua")))
        .expect(3, &["none draws to Wayland", "mesa-vulkan-drivers"]);

    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut window = ChildGuard(
        in_session(folder.command("run scene.lua --validate")).stderr(log).spawn().unwrap(),
    );
    let shown_pixels = || {
        let shot = folder.path("screen.png");
        let is_taken = Outcome::of(tool("grim").arg(&shot)).code == Some(0);
        is_taken.then(|| Picture::open(&shot).count_of(0xc03060))
    };
    for (order, pixels) in [
        ("nop", 320 * 240),
        ("output * resolution 400x300", 400 * 300),
        ("output * scale 2", 400 * 300),
        ("workspace 2", 0),
        ("workspace 1", 400 * 300),
    ] {
        assert!(tell(order));
        wait(order, &|| shown_pixels() == Some(pixels));
    }
    assert!(tell("kill") && window.0.wait().unwrap().success());
    assert_eq!(std::fs::read_to_string(folder.path("log")).unwrap(), "");

    // A hidden window gets no redraws, and must notice Ctrl-C without one.
    let mut window =
        ChildGuard(in_session(folder.command("run scene.lua --validate")).spawn().unwrap());
    wait("the window", &|| shown_pixels() == Some(400 * 300));
    assert!(tell("workspace 2"));
    wait("it hidden", &|| shown_pixels() == Some(0));
    Outcome::of(Command::new("kill").args(["-INT", &window.0.id().to_string()])).expect(0, &[]);
    assert!(window.0.wait().unwrap().success());
}
