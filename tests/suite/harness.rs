//! A scratch folder, the binary, and its pictures.

use std::path::{Path, PathBuf};
use std::process::Command;

use glam::{Vec3, Vec4};
use image::RgbaImage;
use serde_json::json;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whether this run rewrites the generated files and golden pictures, as `./dev update` does.
pub fn updating() -> bool {
    std::env::var_os("INKPOP_UPDATE").is_some()
}

/// How many times its usual number of cases a fuzzer tries. `./dev test --full` raises it.
pub fn fuzz_factor() -> usize {
    std::env::var("INKPOP_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}

/// A shell command that runs the words after it on a recent lavapipe and validation layer.
pub fn recent_lavapipe() -> String {
    std::env::var("INKPOP_RAY_QUERY_DRIVER").expect("run it with ./dev test --full")
}

/// The manifest of one of Debian's Mesa drivers.
pub fn mesa_driver(name: &str) -> String {
    format!("/usr/share/vulkan/icd.d/{name}_icd.{}.json", std::env::consts::ARCH)
}

/// For a test that measures its process's memory: reruns the test in its own process, and returns
/// true only there.
pub fn is_isolated_process() -> bool {
    is_isolated_process_with(&[])
}

/// The same with more in its environment.
pub fn is_isolated_process_with(variables: &[(&str, &str)]) -> bool {
    if std::env::var_os("INKPOP_ALONE").is_some() {
        return true;
    }
    let mut alone = Command::new(std::env::current_exe().unwrap());
    alone
        .args([
            "--exact",
            std::thread::current().name().unwrap(),
            "--nocapture",
            "--include-ignored",
        ])
        .env("INKPOP_ALONE", "1")
        .envs(variables.iter().copied())
        // Otherwise each concurrent thread gets a malloc arena, whose freed pages stay resident.
        .env("MALLOC_ARENA_MAX", "1")
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let said = Outcome::of(&mut alone).expect(0, &[]).stdout;
    println!("{said}");
    assert!(said.contains("1 passed"));
    false
}

pub fn resident_bytes() -> u64 {
    let counts = std::fs::read_to_string("/proc/self/statm").unwrap();
    4096 * counts.split(' ').nth(1).unwrap().parse::<u64>().unwrap()
}

/// Reads a file in the repository.
pub fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(name)).unwrap()
}

pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Expects a success that printed nothing except its progress.
    #[track_caller]
    pub fn expect_silence(self) {
        let said: Vec<_> = self.stderr.lines().filter(|line| !line.ends_with(" steps")).collect();
        assert_eq!((self.code, said), (Some(0), vec![]));
    }

    #[track_caller]
    pub fn expect(self, code: i32, words: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in: {}", self.stderr);
        }
        self
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with these files in it, each a name and a text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| _ = folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The sorted names in a folder, including hidden ones.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap().flatten();
        let mut names: Vec<_> = entries.map(|one| one.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// Writes `scene.lua`. The body starts on line 2.
    pub fn scene(&self, body: &str) -> PathBuf {
        self.write("scene.lua", format!("local ink = require \"inkpop\"\n{body}"))
    }

    pub fn image(&self, name: &str, width: u32, texels: &[[u8; 4]]) {
        let image =
            RgbaImage::from_raw(width, texels.len() as u32 / width, texels.as_flattened().into());
        image.unwrap().save(self.path(name)).unwrap();
    }

    /// Writes `take.json`. Each event is a step, a control, and whether it goes down.
    pub fn recording(&self, events: &[(u32, &str, bool)]) {
        let event = |&(step, name, down): &(u32, &str, bool)| json!([step, { "control": [name, f32::from(down)] }]);
        let events = Vec::from_iter(events.iter().map(event));
        let take =
            json!({ "format": "inkpop recording", "version": 1, "steps": 600, "events": events });
        self.write("take.json", take.to_string());
    }

    /// Expects a scene to fail to load, with these words in the error.
    #[track_caller]
    pub fn refuses(&self, body: &str, words: &[&str]) {
        self.scene(body);
        self.run("check scene.lua").expect(1, words);
    }

    /// A command that runs the binary. `arguments` is split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inkpop"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env("XDG_DATA_HOME", self.path(".data"));
        // No test may play through the machine's own sound device.
        let alsa = self.path(".alsa.conf");
        command.env(
            "ALSA_CONFIG_PATH",
            if alsa.exists() { alsa } else { Path::new(ROOT).join("tests/null_device.conf") },
        );
        // Scenes in scratch folders use the repository's models.
        command.env("INKPOP_ALLOW", ROOT);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Like `command`, but with no Vulkan driver available.
    pub fn driverless(&self, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        command.env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
        command
    }

    /// A shell, in which `inkpop` is the binary.
    pub fn shell(&self, script: &str) -> Command {
        let (own, mut shell) = (self.command(""), Command::new("bash"));
        let folder = Path::new(own.get_program()).parent().unwrap().display();
        for (name, value) in own.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        shell.current_dir(self.0.path()).args(["-e", "-o", "pipefail", "-c", script]);
        shell
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// The report on one frame of scene.lua.
    pub fn bench(&self, flags: &str) -> serde_json::Value {
        let outcome = self.run(&format!("bench scene.lua --frames 1 --json {flags}"));
        serde_json::from_str(&outcome.expect(0, &[]).stdout).unwrap()
    }

    /// Renders a scene at 128x128 without anti-aliasing, unless `flags` say otherwise.
    #[track_caller]
    pub fn render(&self, body: &str, flags: &str) -> Picture {
        self.scene(body);
        self.run(&format!("render scene.lua -o out.png --validate {}", with_defaults(flags)))
            .expect_silence();
        Picture::open(&self.path("out.png"))
    }

    /// Renders a scene as [`Self::render`] does, but to an EXR, whose values are not clamped or encoded.
    #[track_caller]
    pub fn render_floats(&self, body: &str, flags: &str) -> Floats {
        self.scene(body);
        self.run(&format!("render scene.lua -o out.exr --validate {}", with_defaults(flags)))
            .expect_silence();
        Floats::open(&self.path("out.exr"))
    }
}

fn with_defaults(flags: &str) -> String {
    let defaults = [("--size", "--size 128x128"), ("--aa", "--aa off")];
    let defaults = defaults.map(|(flag, default)| if flags.contains(flag) { "" } else { default });
    format!("{flags} {}", defaults.join(" "))
}

#[derive(PartialEq)]
pub struct Floats(pub image::Rgba32FImage);

impl Floats {
    pub fn open(path: &Path) -> Self {
        Self(image::open(path).unwrap().into_rgba32f())
    }

    pub fn pixel(&self, x: u32, y: u32) -> Vec4 {
        self.0.get_pixel(x, y).0.into()
    }

    /// Checks the first channels of a pixel, to the precision of a half float.
    #[track_caller]
    pub fn expect<const N: usize>(&self, x: u32, y: u32, expected: [f32; N]) {
        let found = self.pixel(x, y);
        let is_near = |channel: usize| {
            (found[channel] - expected[channel]).abs() <= 2e-3 * expected[channel].abs().max(0.5)
        };
        assert!((0..N).all(is_near), "at {x}, {y}: {found}, not {expected:?}");
    }
}

#[track_caller]
pub fn render(body: &str, flags: &str) -> Picture {
    Folder::new().render(body, flags)
}

/// Renders a scene of the repository's, or else the demo, which must give no warning.
#[track_caller]
pub fn render_shipped(scene: Option<&str>, flags: &str) -> Picture {
    let folder = Folder::new();
    let mut command = folder.command(&format!("render -o out.png --validate {flags}"));
    command.env_remove("INKPOP_ALLOW");
    println!("rendering {scene:?} with {flags}");
    Outcome::of(command.args(scene.map(|scene| Path::new(ROOT).join(scene)))).expect_silence();
    Picture::open(&folder.path("out.png"))
}

/// The whole path of each script in `scripts/examples/`.
pub fn example_scripts() -> Vec<String> {
    let entries = Path::new(ROOT).join("scripts/examples").read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path().display().to_string());
    paths.filter(|path| path.ends_with(".lua")).collect()
}

/// A camera that sees two metres square around the origin, looking down -Z.
pub const FLAT_VIEW: &str = "ink.camera { position = {0, 0, 5}, target = {0, 0, 0}, ortho = 2 }\n";

#[derive(PartialEq)]
pub struct Picture(pub RgbaImage);

impl Picture {
    pub fn open(path: &Path) -> Self {
        Self(image::open(path).unwrap().into_rgba8())
    }

    /// The pixel at a point of [`FLAT_VIEW`].
    pub fn at(&self, x: f32, y: f32) -> [u8; 4] {
        let (width, height) = (self.0.width() as f32, self.0.height() as f32);
        self.0
            .get_pixel((width / 2.0 + x * height / 2.0) as u32, ((1.0 - y) * height / 2.0) as u32)
            .0
    }

    #[track_caller]
    pub fn expect(&self, x: f32, y: f32, color: u32) {
        self.expect_light(x, y, linear(color));
    }

    #[track_caller]
    pub fn expect_light(&self, x: f32, y: f32, light: Vec3) {
        let (found, expected) = (self.at(x, y), encode(light));
        assert!(distance(found, expected) <= 1, "at {x}, {y}: {found:?}, not {expected:?}");
    }

    pub fn count(&self, wanted: impl Fn([u8; 4]) -> bool) -> usize {
        self.0.pixels().filter(|pixel| wanted(pixel.0)).count()
    }

    pub fn count_of(&self, color: u32) -> usize {
        self.count(|pixel| distance(pixel, encode(linear(color))) <= 1)
    }

    /// How many pixels are more than `levels` away from the other's.
    pub fn differences(&self, other: &Self, levels: u8) -> usize {
        assert_eq!(self.0.dimensions(), other.0.dimensions());
        self.0.pixels().zip(other.0.pixels()).filter(|(a, b)| distance(a.0, b.0) > levels).count()
    }

    /// Like `differences`, but only where this picture is flat for two pixels around. Also returns
    /// the number of such pixels.
    pub fn differences_off_edges(&self, other: &Self, levels: u8) -> (usize, usize) {
        let is_even = |&(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
            let around =
                (0..25).map(|tap| ((x + tap % 5).wrapping_sub(2), (y + tap / 5).wrapping_sub(2)));
            around
                .filter_map(|(x, y)| self.0.get_pixel_checked(x, y))
                .all(|near| distance(near.0, pixel.0) <= 8)
        };
        let even: Vec<_> = self.0.enumerate_pixels().filter(is_even).collect();
        let differ = even
            .iter()
            .filter(|&&(x, y, pixel)| distance(pixel.0, other.0.get_pixel(x, y).0) > levels);
        (differ.count(), even.len())
    }
}

pub fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

pub fn typed(color: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| (color >> shift & 255) as f32 / 255.0))
}

pub fn decode(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

pub fn linear(color: u32) -> Vec3 {
    typed(color).map(decode)
}

pub fn encode(light: Vec3) -> [u8; 4] {
    let curve =
        |x: f32| if x <= 0.003_130_8 { x * 12.92 } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 };
    light
        .clamp(Vec3::ZERO, Vec3::ONE)
        .map(curve)
        .extend(1.0)
        .to_array()
        .map(|x| (x * 255.0).round() as u8)
}

/// One pass's `draws`, `triangles` or `pixels` in a report.
pub fn count_in(report: &serde_json::Value, pass: &str, counter: &str) -> u64 {
    let passes = report["passes"].as_array().unwrap();
    passes.iter().find(|one| one["name"] == pass).unwrap()[counter].as_u64().unwrap()
}
