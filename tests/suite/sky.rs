//! The sky's gradient, images and sun, and the hour.

use glam::Vec3;

use crate::harness::{Folder, Picture, linear, render};

fn sky_scene(towards: &str, sky: &str) -> String {
    format!(
        "local sun = ink.sun {{ direction = {{ -(ink.args.x or 0), -(ink.args.y or 1), -(ink.args.z or 0) }} }}
        ink.camera {{ position = {{0, 0, 0}}, target = {towards}, fov = 60 }} ink.scene {{ sky = {{ {sky} }} }}\n"
    )
}

#[test]
fn a_gradient_runs_from_ground_to_zenith_and_takes_exposure() {
    let colors = "zenith = '#204080', horizon = '#a08060', ground = '#305030'";
    for (towards, color) in
        [("{0, 1, -0.01}", 0x204080), ("{0, 0, -1}", 0xa08060), ("{0, -1, -1}", 0x305030)]
    {
        render(&sky_scene(towards, colors), "--size 129x129").expect(0.0, 0.0, color);
    }
    let brighter = sky_scene("{0, -1, -1}", &format!("{colors}, exposure = 1"));
    render(&brighter, "").expect_light(0.0, 0.0, 2.0 * linear(0x305030));
    assert_eq!(render(&brighter, "--transparent").count(|pixel| pixel[3] > 0), 0);
}

#[test]
fn a_panorama_turns_and_faces_its_sun() {
    let folder = Folder::new();
    // The panorama is green in the middle, and blue a quarter-turn to the right.
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let row = [&[red; 6][..], &[green; 4], &[blue; 4], &[red; 2]].concat();
    folder.image("all.png", 16, &[row.repeat(6), vec![[255; 4]; 32]].concat());
    for (towards, more, flags, color) in [
        ("{0, 0, -1}", "", "", 0x00ff00),
        ("{1, 0, 0}", "", "", 0x0000ff),
        ("{0, -9, -1}", "", "", 0xffffff),
        ("{0, 0, -1}", "rotation = 90", "", 0x0000ff),
        ("{1, 0, 0}", "sun = sun", "--set x=1", 0x00ff00),
    ] {
        folder
            .render(&sky_scene(towards, &format!("panorama = 'all.png', {more}")), flags)
            .expect(0.0, 0.0, color);
    }
}

#[test]
fn a_cube_map_shows_each_face_the_right_way_round() {
    let folder = Folder::new();
    for face in 0..6 {
        // The image is white in its top right quarter.
        let texel = |index: u8| {
            if index % 8 >= 4 && index < 32 { [255; 4] } else { [40 * face, 0, 0, 255] }
        };
        folder.image(&format!("{face}.png"), 8, &Vec::from_iter((0..64).map(texel)));
    }
    let cube = "cube = { '0.png', '1.png', '2.png', '3.png', '4.png', '5.png' }";
    let ways =
        ["{1, 0, 0}", "{-1, 0, 0}", "{0, 1, -0.01}", "{0, -1, -0.01}", "{0, 0, -1}", "{0, 0, 1}"];
    for (face, towards) in (0..).zip(ways) {
        let picture = folder.render(&sky_scene(towards, cube), "");
        picture.expect(0.7, 0.7, 0xffffff);
        picture.expect(-0.7, 0.7, (40 * face) << 16);
        picture.expect(0.7, -0.7, (40 * face) << 16);
    }
    folder
        .render(&sky_scene("{0, 0, -1}", &format!("{cube}, rotation = 90")), "")
        .expect(-0.7, 0.7, 0);
}

#[test]
fn the_disc_and_the_bright_side_follow_the_sun() {
    let body = sky_scene("{0, 1, -1}", "sun = sun, sun_size = 20, sun_color = '#ff0'");
    let picture = render(&body, "--set z=-1");
    let radius = 64.0 * 10_f32.to_radians().tan() / 30_f32.to_radians().tan();
    let area = picture.count_of(0xffff00) as f32 / (std::f32::consts::PI * radius * radius);
    assert!((0.9..1.02).contains(&area), "{area}");
    let aside = render(
        &sky_scene("{0, 0.2, -1}", "sun = sun, sun_size = 0"),
        "--set x=2 --set y=0.4 --set z=-1",
    );
    assert!(aside.at(0.9, 0.3)[0] > aside.at(-0.9, 0.3)[0] + 10);
}

#[test]
fn a_tied_sun_takes_the_scene_from_day_to_night() {
    let body = sky_scene("{0, 0, -1}", "sun = sun, moonlight = '#4060a0', dusk = '#ff8000'")
        + "ink.sphere { position = {0, -1, -4}, material = ink.material { shade = '#000' } }";
    let at = |height: f32| render(&body, &format!("--set z=1 --set y={height}"));
    let (day, dusk, night) = (at(1.0), at(0.03), at(-1.0));
    day.expect(0.0, -0.35, 0xffffff);
    dusk.expect_light(0.0, -0.35, linear(0xff8000).lerp(Vec3::ONE, 0.2656));
    // At night the light still comes from above, from the moon.
    night.expect(0.0, -0.35, 0x4060a0);
    let bright = |picture: &Picture| picture.count(|pixel| pixel[2] > 200);
    assert!(bright(&day) > 8000 && bright(&night) < 200);
}

#[test]
fn clouds_have_as_many_tones_as_bands_and_drift() {
    let draw = |fields: &str, time: u32| {
        let sky = format!(
            "zenith = '#00f', horizon = '#00f', cloud_color = '#ff0', cloud_shade = '#f00', {fields}"
        );
        render(&sky_scene("{0, 0.6, -1}", &sky), &format!("--size 400x300 --time {time}"))
    };
    let tones = |picture: &Picture| {
        // Each ring has a haze of its own, so tones are told apart by green over red.
        let clouds = picture.0.pixels().filter(|pixel| pixel[0] > 200);
        let mut counts = [0; 9];
        clouds.for_each(|pixel| {
            counts
                [(8.0 * (f32::from(pixel[1]) / f32::from(pixel[0])).powf(2.2)).round() as usize] +=
                1
        });
        counts.iter().filter(|&&count| count > 300).count()
    };
    let pictures = [1, 2, 3].map(|bands| draw(&format!("clouds = 1, cloud_bands = {bands}"), 0));
    assert_eq!(pictures.each_ref().map(tones), [1, 2, 3]);
    assert_eq!(tones(&draw("clouds = 0", 0)), 0);
    assert!(pictures[2].differences(&draw("clouds = 1, cloud_speed = 3", 1), 40) > 3000);
}

#[test]
fn no_cloud_reaches_the_zenith_at_any_cover() {
    let draw = |clouds| {
        render(
            &sky_scene("{0, 1, -0.001}", &format!("clouds = {clouds}"))
                .replace("fov = 60", "fov = 20"),
            "",
        )
    };
    let clear = draw(0.0);
    for clouds in [0.3, 0.45, 0.6, 0.75] {
        assert_eq!(draw(clouds).differences(&clear, 1), 0, "{clouds}");
    }
}

#[test]
fn a_panorama_or_a_cube_lights_pbr_surfaces_from_its_own_directions() {
    let folder = Folder::new();
    let (red, black) = ([255, 0, 0, 255], [0, 0, 0, 255]);
    // The panorama is red wherever x is positive.
    folder.image("half.png", 2, &[black, red]);
    folder.image("red.png", 1, &[red]);
    folder.image("black.png", 1, &[black]);
    let lit = |sky: &str| {
        let scene = format!(
            "ink.scene {{ outline = false, sky = {{ {sky} }} }} ink.camera {{ position = {{0, 0, 5}}, ortho = 2 }}
            ink.sphere {{ radius = 1, segments = 128, material = ink.material {{ shading = 'pbr', color = '#fff' }} }}"
        );
        let picture = folder.render_floats(&scene, "");
        [32, 64, 96].map(|x| picture.pixel(x, 64).x)
    };
    // A surface sees (1 + n.x) / 2 of that half. One that faces a cube's face sees 0.554 of it.
    for (sky, expected) in [
        ("panorama = 'half.png', light = 1", [0.25, 0.5, 0.75]),
        ("panorama = 'half.png', light = 4, exposure = -1, rotation = 180", [1.5, 1.0, 0.5]),
        ("panorama = 'half.png', light = 1, rotation = 90", [0.067, 0.0, 0.067]),
        (
            "cube = { 'black.png', 'black.png', 'black.png', 'black.png', 'black.png', 'red.png' }, light = 1",
            [0.47, 0.554, 0.47],
        ),
    ] {
        let found = lit(sky);
        assert!(glam::Vec3::from(found).abs_diff_eq(expected.into(), 0.025), "{sky}: {found:?}");
    }
}
