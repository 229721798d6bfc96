//! Toon lighting, pixel for pixel against the equations.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::equations::{Ball, COLOR, Light, SHADE, lamp, pop, sun};
use crate::harness::{FLAT_VIEW, Folder, linear, render};

const WHITE: u32 = 0xffffff;

fn key() -> Light {
    sun([-0.8, -0.7, -0.6], WHITE)
}

/// A bright, saturated colour that differs for each index.
fn distinct_color(index: u32) -> u32 {
    let (middle, low) = (40 + index * 53 % 200, index * 7 % 40);
    [0xff << 16 | middle << 8 | low, low << 16 | 0xff << 8 | middle, middle << 16 | low << 8 | 0xff]
        [index as usize % 3]
}

#[test]
fn a_white_sun_shows_the_authored_tones_whatever_the_ambient() {
    let picture = Ball { ambient: 0x808090, ..Ball::under([key()]) }.check();
    assert_eq!(picture.at(0.8, 0.4)[..3], COLOR.to_be_bytes()[1..]);
    assert_eq!(picture.at(-0.6, -0.6)[..3], SHADE.to_be_bytes()[1..]);
}

#[test]
fn further_lights_only_add() {
    let second_sun = Light { intensity: 2.5, ..sun([0.3, -0.9, -0.5], 0xffe0b0) };
    let spot = Light { cone: Some(25.0), ..lamp([1.0, -1.2, 1.6], 4.0, 0x40ff80) };
    let lights = [key(), lamp([-1.3, -0.9, 1.3], 3.0, 0x4080ff), second_sun, spot];
    Ball { emission: 0x201008, shift: 0.04, ..Ball::under(lights) }.check();
}

#[test]
fn without_a_sun_lamps_are_key_lights_that_end_at_their_range() {
    let added = Light { key: Some(false), ..lamp([0.0, 1.3, 1.3], 2.0, WHITE) };
    let lights =
        [lamp([-1.0, -0.8, 1.2], 1.3, 0xff8060), lamp([1.0, -0.8, 1.2], 1.6, 0x6080ff), added];
    Ball { ambient: 0x404050, ..Ball::under(lights) }.check();
}

#[test]
fn strongest_takes_the_greatest_light_channel_by_channel() {
    let lights =
        [key(), lamp([-1.2, 0.0, 1.2], 2.5, 0xff4040), lamp([0.0, -1.4, 1.0], 2.5, 0x4040ff)];
    Ball { strongest: true, ..Ball::under(lights) }.check();
}

#[test]
fn a_ramp_paints_the_tones_from_keys_or_from_an_image() {
    let ramp = vec![(0.0, 0x402060), (0.5, 0xc06040), (0.75, 0xfff0e0)];
    let ball = Ball { ramp, ..Ball::under([key()]) };
    let folder = Folder::new();
    let tones = [
        [0x40, 0x20, 0x60, 255],
        [0x40, 0x20, 0x60, 255],
        [0xc0, 0x60, 0x40, 255],
        [0xff, 0xf0, 0xe0, 255],
    ];
    folder.image("ramp.png", 4, &[[[0; 4]; 4], tones, [[0; 4]; 4]].concat());
    let from_image = folder.render(&(ball.script() + "curves.ramp = 'ramp.png'"), "--size 192x192");
    assert!(from_image == ball.check());
}

#[test]
fn two_pop_lights_overlap_by_order_or_priority_and_never_in_black() {
    let (red, blue) = (pop(sun([-0.6, 0.0, -1.0], 0xff2010)), pop(sun([0.6, 0.0, -1.0], 0x1040ff)));
    Ball::under([key(), red, blue]).check().expect(0.0, 0.0, 0x1040ff);
    Ball::under([key(), Light { priority: 1, ..red }, blue]).check().expect(0.0, 0.0, 0xff2010);
    let half_blue = Ball::under([key(), red, Light { intensity: 0.5, ..blue }]).check();
    half_blue.expect_light(0.0, 0.0, linear(0xff2010).lerp(linear(0x1040ff), 0.5));
}

#[test]
fn a_pale_pop_light_draws_its_second_band() {
    let cream = pop(sun([-0.3, -1.0, 0.0], 0xfff0d0));
    let spot =
        Light { cone: Some(20.0), intensity: 2.0, ..pop(lamp([0.5, -1.5, 1.5], 4.0, 0x603010)) };
    let ball = Ball::under([key(), cream, spot]);
    assert!(ball.check().count_of(0x20d060) > 1000);
    Ball { pop: 0.6, ..ball }.check();
}

#[test]
fn fifty_pop_lights_overlap_on_the_same_pixels() {
    let lights = (0..50).map(|index| {
        let (sin, cos) = (index as f32 * 0.4).sin_cos();
        let intensity = if index % 7 == 0 { 1.0 } else { 0.3 };
        Light {
            intensity,
            priority: index as i32 % 3,
            ..pop(lamp([0.1 * cos, 0.1 * sin, 3.0], 6.0, distinct_color(index)))
        }
    });
    Ball::under(lights.chain([key()])).check();
}

#[test]
fn deleting_a_light_does_not_reorder_the_rest() {
    let script = Ball::under([key()]).script()
        + "local function add(color) return ink.sun { direction = {0, 0, -1}, color = color, pop = true } end
           local first = add '#ff0000'; add '#00ff00'; first:destroy(); add '#0000ff'";
    render(&script, "").expect(0.0, 0.0, 0x0000ff);
}

#[test]
fn no_light_is_dropped_from_a_crowded_tile() {
    // The lights fill three groups of the light bins, and only the very last is blue.
    let crowd =
        (0..2100).map(|_| Light { intensity: 0.002, ..lamp([0.0, 0.0, 1.2], 0.35, 0xff8000) });
    Ball::under(crowd.chain([key(), lamp([0.0, 0.0, 1.2], 0.35, 0x0000ff)])).check();
}

#[test]
fn small_lamps_reach_every_tile_that_they_touch() {
    let swarm = (0..40).map(|index| {
        let (turn, z) = (index as f32 * 0.382 * TAU, 0.4 + index as f32 / 70.0);
        let position = 1.1 * (glam::Vec2::from_angle(turn) * (1.0 - z * z).sqrt()).extend(z);
        Light { pop: index % 5 == 0, ..lamp(position.into(), 0.2, distinct_color(index)) }
    });
    Ball::under(swarm.chain([key()])).check_with("", 0.006);
}

#[test]
fn lamps_light_the_same_in_perspective_by_either_route() {
    // The floor's corners fall on whole pixels, because rounding them would shift the deferred and
    // forward paths against each other.
    let scene = |opacity| {
        format!(
            "ink.camera {{ position = {{0, 1, 3}}, target = {{0, 1, 0}}, fov = 90 }} ink.scene {{ outline = false, ambient = '#404040', background = '#000' }}
            ink.plane {{ size = {{16, 7}}, position = {{0, 0, -1.5}}, material = ink.material {{ opacity = {opacity} }} }}
            for i = 0, 59 do ink.point_light {{ position = {{i % 10 - 4.5, 0.3, 3.2 - i // 10}}, range = 0.8, pop = i % 4 == 0, color = '#f80' }} end
            ink.point_light {{ position = {{0, 1, 3.5}}, range = 2, color = '#00f' }}"
        )
    };
    let deferred = render(&scene(1.0), "");
    assert!(deferred.count_of(0xff8800) > 500);
    assert!(deferred.differences(&render(&scene(0.9999), ""), 2) < 5);
}

#[test]
fn a_blended_surface_obeys_the_same_equations() {
    let lights = [
        key(),
        lamp([-1.3, -0.9, 1.3], 3.0, 0x4080ff),
        pop(sun([1.0, 0.5, -0.3], 0xfff0d0)),
        pop(lamp([-0.5, -1.2, 1.0], 1.5, 0xff2010)),
    ];
    Ball { opacity: 0.6, ..Ball::under(lights) }.check();
}

#[test]
fn smoothing_keeps_flat_colours_exact_and_nears_many_samples() {
    let ball = Ball::under([key(), pop(sun([1.0, 0.5, -0.3], 0x20c0ff))]);
    let [off, fast, truth] =
        ["off", "fast", "32"].map(|aa| ball.check_with(&format!("--aa {aa}"), 0.025));
    let error = |picture: &crate::harness::Picture| {
        picture
            .0
            .iter()
            .zip(truth.0.iter())
            .map(|(a, b)| f32::from(a.abs_diff(*b)).powi(2))
            .sum::<f32>()
            .sqrt()
    };
    assert!(error(&fast) < 0.45 * error(&off), "{} against {}", error(&fast), error(&off));
}

#[test]
fn a_linear_curve_interpolates_and_missing_curves_come_from_the_scene() {
    let picture = render(
        &format!(
            "{FLAT_VIEW} ink.scene {{ curves = ink.curves {{ cel = {{ {{0, 0}}, {{1, 1}}, ease = 'linear' }} }} }}
            ink.sun {{ direction = {{0, -1, -1}} }}
            ink.box {{ material = ink.material {{ color = '#fff', shade = '#000', curves = ink.curves {{ pop = {{ {{0, 1}} }} }} }} }}"
        ),
        "",
    );
    picture.expect_light(0.0, 0.0, Vec3::splat(0.5 + 0.5 * 0.5_f32.sqrt()));
}
