//! A real window, on an X server of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::harness::{Folder, Outcome, Picture};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Kills its process, so that a failed test leaves none behind.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    pub folder: Folder,
    window: Option<Running>,
    display: String,
    _server: Running,
}

impl Desktop {
    pub fn new(size: &str) -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{size}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(command.spawn().expect("the window tests need Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder: Folder::new(), window: None, display: format!(":{number}"), _server: server }
    }

    pub fn open(&mut self, arguments: &str) {
        let log = std::fs::File::create(self.folder.path("log")).unwrap();
        let mut command = self.folder.command(&format!("run --validate {arguments}"));
        self.window =
            Some(Running(command.env("DISPLAY", &self.display).stderr(log).spawn().unwrap()));
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path("log")).unwrap()
    }

    pub fn xdotool(&self, arguments: &str) {
        Outcome::of(
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display),
        )
        .expect(0, &[]);
    }

    pub fn focus(&self) {
        self.xdotool("search --sync --onlyvisible --name inkpop windowfocus --sync");
    }

    pub fn screenshot(&self) -> Picture {
        let path = self.folder.path("screen.png");
        Outcome::of(
            Command::new("import").args(["-display", &self.display, "-window", "root"]).arg(&path),
        )
        .expect(0, &[]);
        Picture::open(&path)
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "never saw {what}: {}", self.log());
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits until at least `pixels` of the screen have this colour.
    #[track_caller]
    pub fn wait_for(&self, color: u32, pixels: usize) {
        self.wait_until(&format!("#{color:06x}"), |desktop| {
            desktop.screenshot().count_of(color) >= pixels
        });
    }

    /// Waits for a clean exit, and returns the log.
    #[track_caller]
    pub fn closed(&mut self) -> String {
        let start = Instant::now();
        while self.window.as_mut().unwrap().0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the window stayed open: {}", self.log());
            std::thread::sleep(Duration::from_millis(50));
        }
        assert!(self.window.take().unwrap().0.wait().unwrap().success(), "{}", self.log());
        self.log()
    }
}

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
