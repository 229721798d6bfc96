//! Cast shadows, from every kind of light.

use crate::harness::{Folder, render};

const LIT: u32 = 0xffffff;
const SHADED: u32 = 0x0000ff;

/// A toon floor, eight metres square, from straight above. The camera does not see past y = 0.5.
fn floor(body: &str) -> String {
    format!(
        "ink.scene {{ outline = false }} ink.camera {{ position = {{0, 0.5, 0}}, target = {{0, 0, 0}}, ortho = 8 }}
        local look = ink.material {{ shade = '#00f' }} ink.plane {{ size = 8, material = look }}
        {body}"
    )
}

#[test]
fn a_convex_shape_does_not_shadow_itself_however_coarse() {
    for segments in [128, 12] {
        // The first band reaches to N.L = -0.3.
        let draw = |shadows| {
            let body = format!(
                "ink.scene {{ curves = ink.curves {{ cel = {{ {{0, 0}}, {{0.35, 0.5}}, {{0.5, 1}} }} }} }}
                ink.sphere {{ radius = 1.5, segments = {segments} }} ink.sun {{ direction = {{-1, -0.7, -0.4}}, shadows = {shadows} }}"
            );
            render(&body, "--size 256x256")
        };
        assert_eq!(draw(true).differences(&draw(false), 0), 0, "{segments}");
    }
}

#[test]
fn a_shadow_touches_the_foot_of_what_casts_it() {
    let post = "ink.box { size = {0.5, 0.4, 0.5}, position = {0, 0.2, 0} } ink.sun { direction = {1, -0.3, 0} }";
    let picture = render(&floor(post).replace("ortho = 8", "ortho = 2"), "--size 256x256");
    for pixels in 1..20 {
        picture.expect(0.25 + (pixels as f32 + 0.5) / 128.0, 0.0, SHADED);
    }
}

#[test]
fn each_kind_of_light_casts_a_shadow_of_the_right_place_and_size() {
    // A card of 1 m, 1 m up and out of view. From 2 m up, a lamp doubles it.
    let card = "ink.plane { position = {0, 1, 0}, rotation = {180, 0, 0} }";
    for (light, center, side) in [
        ("sun { direction = {1, -1, 0} }", 0.25, 1.0),
        ("point_light { position = {-1, 2, 0}, range = 30, shadows = true }", 0.25, 2.0),
        ("point_light { position = {2, 2, 0}, range = 30, shadows = true }", -0.5, 2.0),
        (
            "spot_light { position = {0, 2, 0}, range = 30, angle = 55, softness = 0, shadows = true }",
            0.0,
            2.0,
        ),
    ] {
        let picture = render(&floor(&format!("{card} ink.{light}")), "");
        picture.expect(center, 0.0, SHADED);
        let share = picture.count_of(SHADED) as f32 / (16.0_f32 * side).powi(2);
        assert!((share - 1.0).abs() < 0.07, "{light}: {share}");
    }
}

#[test]
fn shadows_follow_cut_outs_and_hold_back_pop_lights() {
    let folder = Folder::new();
    folder.image("half.png", 64, &[[[255; 4]; 32], [[255, 255, 255, 0]; 32]].concat());
    let card = "ink.plane { size = 4, position = {0, 1, 0}, material = ink.material { texture = 'half.png', alpha_mode = 'mask' } }";
    let lights = "ink.sun { direction = {0, -1, 0}, shadows = false } ink.sun { direction = {0, -1, 0}, color = '#f00', pop = true, shadows = true }";
    let picture = folder.render(&floor(&format!("{card} {lights}")), "");
    picture.expect(-0.25, 0.0, LIT);
    picture.expect(0.25, 0.0, 0xff0000);
}

#[test]
fn a_shadow_covers_the_far_side_of_what_it_falls_on() {
    let body = "ink.scene { outline = false, background = '#000', curves = ink.curves { cel = { {0, 1} } } }
        ink.sphere { radius = 1, material = ink.material { shade = '#00f' } }
        ink.sphere { radius = 1.5, position = {9, 0, 0} } ink.sun { direction = {-1, 0, 0} }";
    let picture = render(body, "");
    assert!(picture.count_of(SHADED) > 2000 && picture.count_of(LIT) == 0);
}

#[test]
fn cascades_reach_from_the_subject_to_the_distance() {
    // Each ball hangs out of view, over a small target that fills part of the picture.
    let body = "ink.scene { outline = false, background = '#000' } ink.camera { position = {0, 0, 0}, target = {0, 0, -3} }
        ink.sun { direction = {0, -1, -0.3}, cascades = 4 }
        for index, distance in ipairs { 2, 9, 40, 300 } do
          local place = ink.group { position = ink.vec3(0.15 * index - 0.375, 0, -1) * distance, scale = distance }
          ink.sphere { parent = place, radius = 0.04, material = ink.material { shade = '#00f' } }
          ink.sphere { parent = place, radius = 0.06, position = {0, 1, 0.3} }
        end";
    let picture = render(body, "--size 256x256");
    assert!(picture.count_of(SHADED) > 1600 && picture.count_of(LIT) == 0);
}

#[test]
fn too_many_shadow_maps_shrink_and_none_is_dropped() {
    let folder = Folder::new();
    folder.scene(&floor(
        "ink.scene { ambient = '#fff' }
        for i = 0, 15 do
          local lamp = ink.point_light { position = {i % 4 * 2 - 3, 0.9, i // 4 * 2 - 3}, range = 1.25, shadows = true }
          ink.sphere { parent = lamp, position = {0, -0.2, 0}, radius = 0.06 }
        end",
    ));
    folder
        .run("render scene.lua -o out.png --size 128x128 --aa off --validate")
        .expect(0, &["1/2 of its shadow_size"]);
    let picture = crate::harness::Picture::open(&folder.path("out.png"));
    for index in 0..16 {
        let [x, y] = [index % 4, index / 4].map(|cell| cell as f32 * 0.5 - 0.75);
        picture.expect(x, y, SHADED);
        picture.expect(x + 0.11, y, LIT);
    }
}

#[test]
fn a_material_may_neither_cast_nor_receive() {
    let shaded = |more: &str| {
        let card = "local own = ink.material {} ink.plane { position = {0, 1, 0}, material = own } ink.sun { direction = {1, -1, 0} }";
        render(&floor(&format!("{card} {more}")), "").count_of(SHADED)
    };
    assert!(shaded("") > 200);
    assert_eq!(
        [shaded("own.cast_shadows = false"), shaded("look.receive_shadows = false")],
        [0, 0]
    );
}

#[test]
fn shallow_relief_leaves_a_face_clean_and_a_fringe_does_not() {
    let shaded = |height: f32| {
        let scene = |shadows: bool| {
            format!(
                "ink.camera {{ position = {{0, 0, 1}}, ortho = 0.1 }} ink.scene {{ outline = false }}
                ink.sun {{ direction = {{-1, 0, -0.45}}, shadows = {shadows} }}
                local skin = ink.material {{ color = '#ffffff', shade = '#000000' }}
                ink.sphere {{ radius = 0.2, segments = 128, position = {{0, 0, -0.2}}, material = skin }}
                ink.sphere {{ radius = 0.01, position = {{0.02, 0, {height} - 0.011}}, material = skin }}"
            )
        };
        render(&scene(true), "").differences(&render(&scene(false), ""), 8)
    };
    assert_eq!(shaded(0.003), 0);
    assert!(shaded(0.02) > 200);
}

#[test]
fn a_vast_floor_keeps_the_shadows_of_small_casters() {
    let body = "ink.plane { size = 100000, position = {0, -0.001, 0}, material = look } ink.sun { direction = {1, -0.1, 0} }
        ink.box { size = 0.3, position = {0, 0.15, 0} }";
    render(&floor(body), "").expect(0.4, 0.0, SHADED);
}

#[test]
fn no_pixel_at_a_shadow_s_edge_is_brighter_than_the_lit_tone() {
    // Lanes that widen the filter lie beside lanes that do not.
    let body = "ink.scene { background = '#000', outline = false } ink.camera { position = {0, 4, 5}, target = {0, 0.5, 0} }
        ink.sun { direction = {0.2, -1, 0.3} } ink.plane { size = 8, material = ink.material { shading = 'pbr', color = '#606060', roughness = 1 } }
        local grey = ink.material { color = '#606060', shader = 'nothing.glsl' }
        ink.box { position = {0, 1.5, 0}, material = grey }
        for i = 1, 9 do ink.torus { position = {i % 3 - 1, 0.3 * i, 1}, rotation = {i * 40, i * 25, 0}, material = grey } end";
    let folder = Folder::new();
    folder.write("nothing.glsl", "void vertex(inout Vertex v) { }");
    for aa in ["off", "fast"] {
        let picture = folder.render(body, &format!("--size 640x360 --aa {aa}"));
        assert!(picture.count_of(0x606060) > 1000);
        assert_eq!(picture.count(|pixel| pixel[0] > 0x60 + 8), 0, "{aa}");
    }
}

#[test]
fn a_floor_shades_what_shows_beneath_it() {
    let scene = |eye: &str| {
        format!(
        "ink.scene {{ outline = false }} ink.camera {{ position = {eye}, target = {{0, -2, 0}}, fov = 5 }} ink.sun {{ direction = {{0, -1, 0}} }}
        ink.plane {{ size = 4 }} ink.box {{ position = {{0, -2.5, 0}}, material = ink.material {{ color = '#fff', shade = '#f00' }} }}"
    )
    };
    for eye in ["{0, 1, 9}", "{0, -1, 4}"] {
        crate::harness::render(&scene(eye), "").expect(0.0, 0.0, 0xff0000);
    }
}

/// A lamp that reaches everywhere makes every tile look its shadows up.
#[test]
fn tiles_that_skip_the_shadow_maps_lose_no_shadow() {
    for camera in [
        "position = {0, 1, 4}, target = {0, 0.5, 0}",
        "position = {4, 7, 3}, ortho = 9",
        "position = {-1.5, 1, -1}, target = {-2, 0, -1.5}, fov = 100",
    ] {
        let scene = format!(
            "ink.camera {{ {camera} }} ink.sun {{ direction = {{-1, -0.8, -0.6}} }}
            local plain = ink.material {{ shading = 'pbr', color = '#fff' }}
            ink.plane {{ size = 40, material = plain }}
            ink.box {{ size = {{0.8, 2, 0.8}}, position = {{0, 1, 0}}, material = plain }}
            ink.point_light {{ position = {{0, 30, 0}}, range = 500, intensity = 1e-6, shadows = ink.args.lamp or false }}"
        );
        let [skipping, whole] =
            ["", "--set lamp=true"].map(|flag| render(&scene, &format!("--size 300x170 {flag}")));
        assert!(skipping.count_of(0x000000) > 300, "{camera}");
        assert_eq!(skipping.differences(&whole, 1), 0, "{camera}");
    }
}
