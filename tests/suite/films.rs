//! Films, deep pictures and layers, and what is left when a render cannot finish.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use exr::prelude::read_first_rgba_layer_from_file;
use glam::Vec4;
use image::RgbaImage;
use serde_json::Value;

use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture, distance, linear};

/// An orange square, a half-clear blue one, and one whose green counts tenths of a second.
const SQUARES: &str = "
    ink.scene { background = '#304060' }
    local function square(x, y, look)
      look.shading = 'unlit'
      local material = ink.material(look)
      ink.box { position = {x, y, 0}, size = 0.8, material = material }
      return material
    end
    square(-0.5, 0.5, { color = '#ff7a1a' })
    square(0.5, 0.5, { color = '#2f7bff', opacity = 0.5 })
    local clock = square(-0.5, -0.5, {})
    function ink.update(_, t)
      assert(t < (ink.args.fail or 1e9), 'late')
      clock.color = {0, t % 0.5 * 400 / 255, 0}
    end";

fn squares() -> Folder {
    let folder = Folder::new();
    folder.scene(&format!("{FLAT_VIEW}{SQUARES}"));
    folder
}

const RENDER: &str = "render scene.lua --fps 10 --aa off --validate";

/// The film's description, and its frames as a player that heeds its tags would show them.
fn decode(folder: &Folder, name: &str) -> (Value, Vec<Picture>) {
    let output = |command: &mut Command, arguments: &str| {
        let file = format!("file:{}", folder.path(name).display());
        command.args(["-v", "error", "-i", &file]).args(arguments.split(' '));
        let output = command.output().expect("the tests need ffmpeg");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        output.stdout
    };
    let probed = output(&mut Command::new("ffprobe"), "-show_streams -of json");
    let stream = serde_json::from_slice::<Value>(&probed).unwrap()["streams"][0].take();
    let [width, height] = ["width", "height"].map(|side| stream[side].as_u64().unwrap() as u32);
    let mut ffmpeg = Command::new("ffmpeg");
    if name.ends_with(".webm") {
        // ffmpeg's own decoder leaves out the alpha.
        ffmpeg.args(["-c:v", "libvpx-vp9"]);
    }
    let flags = "-sws_flags accurate_rnd+full_chroma_int -vsync passthrough";
    let pixels = output(&mut ffmpeg, &format!("{flags} -f rawvideo -pix_fmt rgba -"));
    let frames = pixels.chunks((4 * width * height) as usize);
    let picture = |bytes: &[u8]| Picture(RgbaImage::from_raw(width, height, bytes.into()).unwrap());
    (stream, frames.map(picture).collect())
}

#[test]
fn each_kind_of_film_decodes_to_its_frames_colours_and_alpha() {
    let folder = squares();
    for (name, flags, levels) in [
        ("a.mp4", "--size 64x64", 3),
        ("a.webm", "--size 65x63", 3),
        ("clear.webm", "--size 65x63 --transparent", 3),
        ("a.mov", "--size 64x64", 1),
        ("clear.mov", "--size 65x63 --transparent", 1),
        ("a.gif", "--size 65x63", 1),
    ] {
        folder.run(&format!("{RENDER} --seconds 0.5 -o {name} {flags}")).expect(0, &[name]);
        let (stream, frames) = decode(&folder, name);
        assert_eq!((frames.len(), &stream["r_frame_rate"]), (5, &"10/1".into()), "{name}");
        assert!(flags.contains(&format!("{}x{}", stream["width"], stream["height"])), "{name}");
        if name != "a.gif" {
            let tags = ["color_space", "color_primaries", "color_transfer", "color_range"];
            assert_eq!(tags.map(|tag| &stream[tag]), ["bt709", "bt709", "iec61966-2-1", "tv"]);
        }
        for (index, frame) in frames.iter().enumerate() {
            let expect = |x, y, expected| {
                let found = frame.at(x, y);
                assert!(
                    distance(found, expected) <= levels,
                    "{name} {index}: {found:?} {expected:?}"
                );
            };
            expect(-0.5, 0.5, [0xff, 0x7a, 0x1a, 255]);
            expect(-0.5, -0.5, [0, 40 * index as u8, 0, 255]);
            if flags.contains("--transparent") {
                expect(0.5, 0.5, [0x2f, 0x7b, 0xff, 128]);
                expect(0.5, -0.5, [0; 4]);
            } else {
                expect(0.5, -0.5, [0x30, 0x40, 0x60, 255]);
            }
        }
    }
    assert_eq!(folder.names_in("").len(), 7);
}

#[test]
fn a_film_takes_any_name_several_views_and_a_step() {
    let folder = squares();
    let mut command = folder.command(&format!("{RENDER} --range 0..5:2 --size 32x32"));
    command.args(["--view", "final,normal", "--output=-a:b %d;'$x'/-{view}:%03d.mp4"]);
    Outcome::of(&mut command).expect(0, &[]);
    assert_eq!(folder.names_in("-a:b %d;'$x'"), ["-final:%03d.mp4", "-normal:%03d.mp4"]);
    let (stream, frames) = decode(&folder, "-a:b %d;'$x'/-final:%03d.mp4");
    assert_eq!((frames.len(), &stream["r_frame_rate"]), (3, &"5/1".into()));
    assert!(distance(frames[2].at(-0.5, -0.5), [0, 160, 0, 255]) <= 4);
    let (_, normals) = decode(&folder, "-a:b %d;'$x'/-normal:%03d.mp4");
    assert!(distance(normals[2].at(-0.5, -0.5), [128, 128, 255, 255]) <= 4);
}

#[test]
fn a_png_of_16_bits_holds_what_lies_between_the_levels_of_8() {
    let folder = Folder::new();
    folder.scene("ink.scene { background = {0.1, 0.2, 0.3} }");
    folder.run(&format!("{RENDER} -o a.png --size 3x3 --bits 16")).expect(0, &[]);
    let picture = image::open(folder.path("a.png")).unwrap();
    let found = picture.as_rgb16().unwrap().get_pixel(2, 2).0;
    for (found, expected) in found.into_iter().zip([6554, 13107, 19661]) {
        assert!(found.abs_diff(expected) < 16, "{found}, not {expected}");
    }
}

#[test]
fn exr_layers_hold_linear_light_and_plain_data() {
    let folder = Folder::new();
    folder.scene(&format!(
        "{FLAT_VIEW} ink.scene {{ outline = false }} ink.sun {{}}
        ink.box {{ position = {{-0.5, 0.5, 0}}, size = 0.5, rotation = {{0, -30, 0}},
          material = ink.material {{ color = '#000', emission = '#ff8000', emission_strength = 4 }} }}
        ink.box {{ position = {{0.5, 0.5, 0}}, size = 0.53, material = ink.material {{ color = '#c84' }} }}
        ink.box {{ position = {{0.5, -0.5, 0}}, size = 0.5,
          material = ink.material {{ shading = 'unlit', color = '#f00', opacity = 0.25 }} }}"
    ));
    let flags = "--size 32x32 --transparent --view final,normal,depth --view albedo,emission";
    folder.run(&format!("render scene.lua -o {{view}}.exr {flags} --validate")).expect(0, &[]);
    let read = |view: &str| {
        let image = read_first_rgba_layer_from_file(
            folder.path(&format!("{view}.exr")),
            |_, _| [[Vec4::NAN; 32]; 32],
            |rows, at, rgba: (f32, f32, f32, f32)| rows[at.y()][at.x()] = rgba.into(),
        );
        image.unwrap().layer_data.channel_data.pixels
    };
    let glow = (4.0 * linear(0xff8000)).extend(1.0);
    for (view, [x, y], expected) in [
        ("final", [7, 8], glow),
        ("final", [24, 24], Vec4::new(0.25, 0.0, 0.0, 0.25)),
        ("final", [8, 24], Vec4::ZERO),
        ("emission", [7, 8], glow),
        ("normal", [7, 8], Vec4::new(-0.5, 0.0, 0.866, 1.0)),
        ("albedo", [24, 8], linear(0xcc8844).extend(1.0)),
        ("albedo", [8, 24], Vec4::ZERO),
        ("depth", [24, 8], Vec4::new(4.735, 4.735, 4.735, 1.0)),
    ] {
        let found = read(view)[y][x];
        assert!(found.abs_diff_eq(expected, 0.005), "{view} at {x}, {y}: {found}, not {expected}");
    }
    assert!(read("depth").as_flattened().iter().all(|depth| depth.x < 6.0 || depth.x == 1e9));
}

#[track_caller]
fn expect_only_the_older_film(folder: &Folder) {
    assert_eq!(folder.names_in("out"), ["a.mov"]);
    assert_eq!(std::fs::read(folder.path("out/a.mov")).unwrap(), b"older");
}

#[test]
fn a_film_that_fails_leaves_the_older_one_and_no_draft() {
    let folder = squares();
    folder.write("out/a.mov", "older");
    let film = format!("{RENDER} -o out/a.mov --size 64x64 --seconds 1");
    Outcome::of(folder.command(&film).env("PATH", folder.path("out")))
        .expect(1, &["'out/a.mov'", "need ffmpeg", "%04d.png"]);
    expect_only_the_older_film(&folder);
    folder.run(&format!("{film} --set fail=0.35")).expect(1, &["late"]);
    expect_only_the_older_film(&folder);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_as_the_cause() {
    let folder = squares();
    folder.write("out/a.mov", "older");
    // The short film fails as it ends, and the long one while frames are still arriving.
    for length in ["--range 0..0", "--seconds 1000"] {
        let film = format!("-o out/a.mov --size 64x64 {length}");
        with_ffmpeg_prelude(&folder, "ln -s /dev/full draft", &film)
            .expect(1, &["'out/a.mov': the disk is full"]);
        expect_only_the_older_film(&folder);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_whole_frames_and_leaves_no_draft() {
    use std::os::unix::process::ExitStatusExt;
    let folder = squares();
    folder
        .scene("function ink.update(_, t) if t > 0.5 and t < 0.52 then print 'under way' end end");
    folder.write("out/a.mov", "older");
    for (out, signal, words) in [("out/a.mov", 2, "no film"), ("frames/%d.png", 15, "--resume")] {
        let mut command = folder.command(&format!("{RENDER} -o {out} --size 8x8 --seconds 80000"));
        let mut render = command.stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut said) = (BufReader::new(render.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut said).unwrap();
        let kill = format!("kill -{signal} {}", render.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        stderr.read_to_string(&mut said).unwrap();
        assert_eq!(render.wait().unwrap().signal(), Some(signal), "{said}");
        assert!(said.starts_with("under way\ninterrupted after") && said.contains(words), "{said}");
    }
    expect_only_the_older_film(&folder);
    let count = folder.names_in("frames").len();
    assert!(count > 0);
    for frame in 0..count {
        assert_eq!(Picture::open(&folder.path(&format!("frames/{frame}.png"))).0.width(), 8);
    }
}

/// Runs `film` with a wrapper for ffmpeg that first runs `prelude` in the film's temporary folder.
#[cfg(unix)]
fn with_ffmpeg_prelude(folder: &Folder, prelude: &str, film: &str) -> Outcome {
    use std::os::unix::fs::PermissionsExt;
    let script = format!("#!/bin/sh\n{prelude}\nPATH=${{PATH#*:}} exec ffmpeg -y \"$@\"\n");
    let stand_in = folder.write("bin/ffmpeg", script);
    std::fs::set_permissions(stand_in, PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    Outcome::of(folder.command(&format!("{RENDER} {film}")).env("PATH", path))
}

#[cfg(unix)]
#[test]
fn a_film_that_cannot_take_its_name_is_kept_under_another() {
    let folder = squares();
    folder.write("out/final-1.mov", "taken");
    // The name becomes a folder once ffmpeg has its first frame, and then no rename can replace it.
    let prelude = "head -c 4096 >first; mkdir -p ../final.mov; PATH=${PATH#*:}\n\
        cat first - | ffmpeg \"$@\"; exit";
    let film = "-o out/{view}.mov --view final,normal --size 32x32 --seconds 0.5";
    with_ffmpeg_prelude(&folder, prelude, film)
        .expect(1, &["cannot write 'out/final.mov'", "kept as 'out/final-2.mov'"]);
    assert_eq!(folder.names_in("out"), ["final-1.mov", "final-2.mov", "final.mov", "normal.mov"]);
    for name in ["out/final-2.mov", "out/normal.mov"] {
        assert_eq!(decode(&folder, name).1.len(), 5);
    }
}

#[cfg(unix)]
#[test]
fn the_frames_of_a_gif_outlive_a_failure_of_its_palette() {
    let (folder, prelude) = (squares(), "case \"$*\" in *palettegen*) exit 1; esac");
    with_ffmpeg_prelude(&folder, prelude, "-o out/a.gif --size 32x32 --seconds 0.5")
        .expect(1, &["cannot write 'out/a.gif'", "kept as 'out/a-1.nut'"]);
    assert_eq!(folder.names_in("out"), ["a-1.nut"]);
    assert_eq!(decode(&folder, "out/a-1.nut").1.len(), 5);

    let prelude = "case \"$*\" in *palettegen*) kill -INT $PPID; exec sleep 60; esac";
    let said = with_ffmpeg_prelude(&folder, prelude, "-o out/a.gif --size 32x32 --seconds 0.5");
    assert!(
        said.code.is_none() && said.stderr.contains("kept as 'out/a-2.nut'"),
        "{}",
        said.stderr
    );
    assert_eq!(folder.names_in("out"), ["a-1.nut", "a-2.nut"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_system_that_cannot_sync_still_takes_films_and_pictures() {
    let folder = squares();
    folder.write(
        "no_sync.c",
        "#include <errno.h>\nint fdatasync(int file) { errno = CAUSE; return -1; }",
    );
    let render = |cause: &str, name: &str| {
        let script = format!(
            "cc -shared -fPIC -DCAUSE={cause} no_sync.c -o no_sync.so
            LD_PRELOAD=$PWD/no_sync.so inkpop {RENDER} --size 16x16 --range 0..1 -o {name}"
        );
        Outcome::of(&mut folder.shell(&script))
    };
    render("ENOTSUP", "out/a.mov").expect(0, &[]);
    render("EINVAL", "out/%d.png").expect(0, &[]);
    // An I/O error leaves the new film in doubt, so it does not replace the older one.
    render("EIO", "out/a.mov").expect(1, &["kept as 'out/a-1.mov'"]);
    assert_eq!(folder.names_in("out"), ["0.png", "1.png", "a-1.mov", "a.mov"]);
    assert_eq!(decode(&folder, "out/a.mov").1.len(), 2);
}
