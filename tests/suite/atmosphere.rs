//! Fog, sky light, occlusion and bloom.

use glam::Vec3;

use crate::harness::{FLAT_VIEW, decode, linear, render};

#[test]
fn fog_covers_surfaces_pop_lights_ink_and_sprites_by_their_distance() {
    let body = format!(
        "{FLAT_VIEW} ink.scene {{ background = '#000', fog = '#00f', fog_start = 4, fog_end = 8, outline = {{ color = '#0f0', width = 60 }} }}
        local function card(x, fields) ink.plane {{ size = 0.3, position = {{x, 0, 0}}, rotation = {{90, 0, 0}}, material = ink.material(fields) }} end
        card(-0.8, {{ shading = 'unlit' }}) card(-0.4, {{ shading = 'unlit', fog = 0 }}) card(0, {{}})
        ink.sprite {{ size = 0.3, position = {{0.4, 0, 0}} }} ink.sprite {{ size = 0.3, position = {{0.8, 0, 0}}, additive = true }}
        ink.sun {{ direction = {{0, 0, -1}}, color = '#f00', pop = true }}"
    );
    // A quarter of the way, smoothstep is 5/32.
    let (picture, fogged) = (render(&body, ""), |color: Vec3| color.lerp(Vec3::Z, 5.0 / 32.0));
    for (x, light) in [
        (-0.8, fogged(Vec3::ONE)),
        (-0.4, Vec3::ONE),
        (0.0, fogged(Vec3::X)),
        (0.15, fogged(Vec3::Y)),
        (0.4, fogged(Vec3::ONE)),
        (0.8, Vec3::splat(27.0 / 32.0)),
    ] {
        picture.expect_light(x, 0.0, light);
    }
    picture.expect(0.0, 0.8, 0x000000);
}

#[test]
fn sky_light_turns_with_the_normal_and_leaves_toon_alone() {
    let body = format!(
        "{FLAT_VIEW} ink.scene {{ sky_light = '#00f', ground_light = '#f00' }}
        ink.sphere {{ radius = 1, segments = 128, material = ink.material {{ shading = 'pbr' }} }} ink.box {{ size = 0.2, position = {{0.6, 0, 2}} }}"
    );
    let picture = render(&body, "");
    for y in [-40.5 / 64.0, 0.5 / 64.0, 32.5 / 64.0] {
        picture.expect_light(0.0, y, Vec3::X.lerp(Vec3::Z, 0.5 + 0.5 * y));
    }
    picture.expect(0.6, 0.0, 0x000000);
}

#[test]
fn occlusion_darkens_a_corner_and_no_open_floor_in_tiles_too() {
    let body = "ink.scene { ambient = '#ccc', occlusion = 1 } ink.camera { position = {0, 3, 3} }
        local stone = ink.material { shading = 'pbr' }
        ink.plane { size = 20, material = stone } ink.box { size = {1, 2, 1}, position = {0, 0, -0.5}, material = stone }";
    let picture = render(body, "--size 256x256");
    picture.expect_light(0.0, -0.5, linear(0xcccccc));
    picture.expect_light(0.8, 0.8, linear(0xcccccc));
    assert!((120..190).contains(&picture.at(0.0, -0.02)[0]), "{:?}", picture.at(0.0, -0.02));
    assert_eq!(picture.differences(&render(body, "--size 256x256 --tile-side 64"), 2), 0);
}

#[test]
fn bloom_spreads_only_the_light_above_one_and_keeps_its_size() {
    let draw = |strength: f32, size: u32| {
        let body = format!(
            "{FLAT_VIEW} ink.scene {{ background = '#000', bloom = 0.5 }}
            ink.box {{ size = 0.25, material = ink.material {{ shading = 'unlit', color = '#000', emission = '#f00', emission_strength = {strength} }} }}"
        );
        render(&body, &format!("--size {size}x{size}"))
    };
    assert_eq!(draw(1.0, 128).count(|pixel| pixel[0] > 0), 16 * 16);
    let glows = [128, 1024].map(|size| {
        [0.18, 0.25].map(|x| decode(f32::from(draw(5.0, size).at(x + 0.5 / 64.0, 0.0)[0]) / 255.0))
    });
    assert!(glows[0][0] > 2.0 * glows[0][1] && glows[0][1] > 0.005, "{glows:?}");
    assert!((glows[0][0] / glows[1][0] - 1.0).abs() < 0.2, "{glows:?}");
}
