//! Shots, film time, and cameras that move by themselves.

use glam::Vec3;

use crate::desktop::Desktop;
use crate::harness::{Folder, Picture, ROOT, render};
use crate::sound::ffmpeg;

const FILM: &str = "local function camera(color) return ink.camera { background = color } end
    ink.shots {
      { name = 'red', camera = camera '#f00', seconds = 0.3, setup = function() ink.hit_stop(5) end },
      { name = 'green', camera = camera '#0f0', seconds = 0.25 },
      { name = 'blue', camera = camera '#00f', seconds = 1, dissolve = 0.4, setup = function()
        ink.wait(0.5, 'film') ink.panel { color = '#fff' }
      end },
    }";

#[test]
fn shots_cut_dissolve_and_run_their_setups_on_film_time() {
    let at = |time: f32| render(FILM, &format!("--time {time}"));
    for (time, color) in
        [(0.29, 0xff0000), (0.3, 0x00ff00), (0.55, 0x00ff00), (1.0, 0x0000ff), (1.05, 0xffffff)]
    {
        at(time).expect(0.0, 0.0, color);
    }
    at(0.65).expect_light(0.0, 0.0, Vec3::new(0.0, 0.75, 0.25));
}

#[test]
fn render_knows_the_length_of_the_film_and_of_each_shot() {
    let folder = Folder::new();
    folder.scene(FILM);
    let render = |flags: &str| {
        folder.run(&format!("render scene.lua --size 16x16 --aa off --fps 10 --validate {flags}"))
    };
    render("-o film.mp4").expect(0, &[]);
    assert_eq!(ffmpeg(&folder, "-i film.mp4 -f rawvideo -pix_fmt gray -").len(), 16 * 16 * 16);
    render("--shot green -o green/%d.png").expect(0, &[]);
    assert_eq!(folder.names_in("green"), ["3.png", "4.png", "5.png"]);
    render("--shot 2 -o still.png").expect(0, &[]);
    Picture::open(&folder.path("still.png")).expect(0.0, 0.0, 0x00ff00);
    render("--shot gren -o a.mp4").expect(2, &["no such shot", "did you mean 'green'"]);
}

#[test]
fn a_wrong_shot_is_named() {
    for (shots, message) in [
        ("{ camera = c, secnds = 1 }", "shot 1 has no field 'secnds'; did you mean 'seconds'"),
        ("{ camera = c, seconds = 1 }, { seconds = 1 }", "shot 2's 'camera' must be"),
        ("{ camera = c, seconds = 1, setup = 3 }", "'setup' must be a function"),
        (
            "{ camera = c, seconds = 1 }, { camera = c, seconds = 1, dissolve = 2 }",
            "longer than its 'seconds'",
        ),
        ("", "takes a list of shots"),
    ] {
        Folder::new().refuses(
            &format!("local c = ink.camera {{}} ink.shots {{ {shots} }}"),
            &["scene.lua:2", message],
        );
    }
}

#[test]
fn a_camera_follows_a_spline_and_keeps_what_it_tracks_in_the_middle() {
    let body = "local ball = ink.sphere { radius = 0.1, material = ink.material { shading = 'unlit', color = '#f00' } }
        ball:animate { position = { {0, 0, 0}, {3, 2, 0} }, seconds = 3 }
        local camera = ink.camera { track = ball }
        camera:animate { position = { {0, 0, 4}, {2, 0, 4}, {2, 2, 4}, {0, 2, 4} }, spline = true, seconds = 3 }
        ink.after(1.5, function() local at = camera.position assert(math.abs(at.x - 2.25) + math.abs(at.y - 1) < 1e-4, tostring(at)) end)";
    for time in [0.4, 2.5] {
        render(body, &format!("--time {time}")).expect(0.0, 0.0, 0xff0000);
    }
}

#[test]
fn the_timeline_goes_to_a_shot_and_a_reload_keeps_its_setups() {
    let mut desktop = Desktop::new("900x600");
    let film = |color: &str| {
        format!(
        "local c = ink.camera {{}} ink.shots {{ {{ camera = c, seconds = 100 }},
        {{ name = 'late', camera = c, seconds = 100, setup = function() ink.scene {{ background = '{color}' }} end }} }}"
    )
    };
    desktop.folder.scene(&film("#0f0"));
    desktop.open("scene.lua --size 900x600");
    desktop.open_inspector();
    desktop.click("late");
    desktop.wait_for(0x00ff00, 10_000);
    desktop.folder.scene(&film("#00f"));
    desktop.wait_for(0x0000ff, 10_000);
}

#[test]
fn the_short_film_has_its_hit_heard_when_it_is_seen() {
    let folder = Folder::new();
    folder.run(&format!("render {ROOT}/scripts/short.lua --range 145..160 --fps 24 --size 64x36 --aa off --validate -o hit.mov")).expect(0, &[]);
    let frames = ffmpeg(&folder, "-i hit.mov -f rawvideo -pix_fmt rgb24 -");
    let is_impact = |frame: &[u8]| {
        frame.chunks(3).filter(|rgb| rgb[0] > 150 && rgb[1] < 50).count() > 64 * 36 / 4
    };
    let seen = frames.chunks(3 * 64 * 36).position(is_impact).unwrap() as f32 / 24.0;
    let sound: Vec<f32> =
        bytemuck::pod_collect_to_vec(&ffmpeg(&folder, "-i hit.mov -af pan=mono|c0=c1 -f f32le -"));
    let heard = sound.iter().position(|sample| sample.abs() > 0.5).unwrap() as f32 / 48_000.0;
    println!("seen at {seen} and heard at {heard}");
    assert!((-0.002..1.0 / 24.0).contains(&(seen - heard)));
}
