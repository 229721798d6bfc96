//! Paper, palettes, grades, the vignette and Canny's edges.

use glam::Vec3;

use crate::harness::{FLAT_VIEW, Folder, linear, render, typed};

fn filled(color: u32, fields: &str) -> String {
    format!("{FLAT_VIEW} ink.scene {{ background = '#{color:06x}', {fields} }}\n")
}

fn luminance(light: Vec3) -> f32 {
    light.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

fn card(color: &str, fields: &str) -> String {
    format!(
        "ink.box {{ material = ink.material {{ shading = 'unlit', color = '{color}' }}, {fields} }}\n"
    )
}

#[test]
fn paper_dodges_and_then_multiplies_and_white_changes_nothing() {
    let folder = Folder::new();
    folder.image(
        "two.png",
        32,
        &[[[0xf0, 0xe8, 0xd8, 255]; 16], [[0xc0, 0xc0, 0xb0, 255]; 16]].concat(),
    );
    let [light, dark, color] = [0xf0e8d8, 0xc0c0b0, 0x6080a0].map(linear);
    for amount in [2.0, 50.0] {
        let paper =
            format!("paper = {{ texture = 'two.png', scale = 1080 / 32, amount = {amount} }}");
        let picture = folder.render(&filled(0x6080a0, &paper), "");
        let dodge = (amount * luminance(light - dark) / 2.0).min(0.5);
        picture.expect_light(-0.5, 0.0, color / (1.0 - dodge) * light);
        picture.expect_light(0.5, 0.0, color * dark);
    }
    folder.image("white.png", 3, &[[255; 4]; 15]);
    let white =
        folder.render(&filled(0x6080a0, "paper = { texture = 'white.png', amount = 100 }"), "");
    assert!(white == render(&filled(0x6080a0, ""), ""));
}

#[test]
fn the_two_papers_differ_and_pigment_gathers_at_edges() {
    let [blotchy, even] = ["true", "{ texture = 'tooth' }"]
        .map(|paper| render(&filled(0x6080a0, &format!("paper = {paper}")), ""));
    assert!(blotchy.differences(&even, 2) > 4000);

    let folder = Folder::new();
    folder.image("white.png", 1, &[[255; 4]]);
    let body = filled(0xffffff, "paper = { texture = 'white.png', edge_darkening = 1 }")
        + &card("#80a0c0", "");
    let picture = folder.render(&body, "--size 600x600");
    picture.expect(0.0, 0.0, 0x80a0c0);
    picture.expect(0.502, 0.0, 0xffffff);
    assert!(picture.at(0.498, 0.0)[0] < 0x60);
}

#[test]
fn levels_quantise_each_channel_or_luminance_alone() {
    render(&filled(0x2070e0, "palette = { levels = 4 }"), "").expect(0.0, 0.0, 0x0055ff);
    let color = linear(0x904020);
    let kept = color * luminance(linear(0x555555)) / luminance(color);
    render(&filled(0x904020, "palette = { levels = 4, keep_hue = true }"), "")
        .expect_light(0.0, 0.0, kept);
    // This colour is a quarter of the way from one level to the next.
    let dithered = render(&filled(0x404040, "palette = { levels = 2, dither = 1 }"), "");
    assert_eq!([dithered.count_of(0xffffff), dithered.count_of(0)], [128 * 32, 128 * 96]);
}

#[test]
fn a_palette_is_a_list_or_a_file_and_nothing_else_is_drawn() {
    let folder = Folder::new();
    folder.image("inks.png", 4, &[[0, 0, 0, 255], [255, 0, 0, 255], [9, 9, 200, 0], [255; 4]]);
    folder.write("inks.HEX", "\u{feff}000000\r\n#ff0000\r\n\r\nFFFFFF");
    folder.write(
        "inks.gpl",
        "GIMP Palette\nName: Inks\n#\n  0 0 0\tBlack\n255 0 0 Red\n255 255 255\n",
    );
    let draw = |colors: &str, dither: u32| {
        let palette = format!("palette = {{ colors = {colors}, dither = {dither} }}");
        folder.render(
            &(filled(0xfcc0c0, &palette)
                + &card("#c02818", "")
                + "ink.sun {} ink.sphere { position = {0.6, 0.6, 0} }"),
            "",
        )
    };
    let [snapped, dithered] = [0, 1].map(|dither| draw("{'#000', '#f00', '#fff'}", dither));
    snapped.expect(-0.2, -0.2, 0xff0000);
    snapped.expect(-0.8, -0.8, 0xffffff);
    for picture in [&snapped, &dithered] {
        assert_eq!(
            [0, 0xff0000, 0xffffff].map(|color| picture.count_of(color)).iter().sum::<usize>(),
            128 * 128
        );
    }
    let reds =
        (0..64).filter(|cell| dithered.0.get_pixel(cell % 8, 120 + cell / 8)[1] == 0).count();
    assert!((12..28).contains(&reds), "{reds}");
    for file in ["'inks.png'", "'inks.HEX'", "'inks.gpl'"] {
        assert!(draw(file, 1) == dithered, "{file}");
    }
}

#[test]
fn a_cube_file_grades_and_a_vignette_fades_the_corners() {
    let folder = Folder::new();
    let entry = |index: u32| {
        format!(
            "{} {} {}\r\n",
            (index / 9) as f32 / 2.0,
            (index % 3) as f32 / 2.0,
            1.0 - (index / 3 % 3) as f32 / 2.0
        )
    };
    let entries: String = (0..27).map(entry).collect();
    folder.write(
        "turn.cube",
        format!("\u{feff}# A note\r\nTITLE \"x y\"\r\nLUT_3D_SIZE 3\r\n\r\n{entries}"),
    );
    folder.render(&filled(0x2070e0, "grade = 'turn.cube'"), "").expect(0.0, 0.0, 0xe0208f);
    let half = folder.render(&filled(0x2070e0, "grade = 'turn.cube', grade_amount = 0.5"), "");
    half.expect_light(0.0, 0.0, linear(0x2070e0).midpoint(linear(0xe0208f)));
    folder.write("line.cube", "LUT_1D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 0.5 1 2\n0 1 0\n1 0 1");
    let graded =
        (typed(0x2070e0) * Vec3::new(2.0, -1.0, 0.5) + Vec3::Y).map(crate::harness::decode);
    folder.render(&filled(0x2070e0, "grade = 'line.cube'"), "").expect_light(0.0, 0.0, graded);

    let faded = render(&filled(0xffffff, "vignette = 0.5, vignette_color = '#f00'"), "");
    faded.expect(0.3, 0.3, 0xffffff);
    faded.expect_light(-0.999, 0.999, Vec3::new(1.0, 0.5, 0.5));
}

#[test]
fn a_missing_or_malformed_file_names_itself() {
    let folder = Folder::new();
    for (name, text, cause) in [
        ("a.cube", "LUT_3D_SIZE 2\n0 0 0\n0,5 1 1", "line 3: it should hold 3 numbers"),
        ("b.cube", "LUT_3D_SIZE 2\n0 0 0\n", "ends after 1 of its 8"),
        ("c.cube", "LUT_3D_SIZE 4000000", "line 1: the size must be"),
        ("d.cube", "0 0 0", "line 1: a LUT_3D_SIZE"),
        ("e.cube", "LUT_1D_SIZE 2\n0 0 0\nnan 1 1", "line 3"),
        ("f.cube", "LUT_1D_SIZE 2\nDOMAIN_MAX 0 1 1\n0 0 0\n1 1 1", "DOMAIN_MAX"),
        ("g.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "line 4: its size allows only 2"),
        ("h.cube", "", "no LUT_3D_SIZE"),
        ("a.hex", "ff0000\nred", "line 2: a colour is like ff8a7a"),
        ("b.hex", &"123456\n".repeat(300), "more than 256"),
        ("a.gpl", "GIMP Palette\n0 300 0", "line 2"),
        ("b.gpl", "GIMP Palette\n", "no colours"),
        ("a.png", "not one", "export it again"),
    ] {
        folder.write(name, text);
        let field = match name.ends_with("cube") {
            true => format!("grade = '{name}'"),
            false => format!("palette = {{ colors = '{name}' }}"),
        };
        folder.refuses(&format!("ink.scene {{ {field} }}"), &["scene.lua:2", name, cause]);
    }
    for (fields, words) in [
        ("grade = 'x.cube'", ["x.cube", "no such file"]),
        ("palette = { colors = 'x.gpl' }", ["x.gpl", "no such file"]),
        ("palette = { colors = {} }", ["'colors'", "1 to 256"]),
        ("paper = { texture = 'watercolour' }", ["watercolour", "built-in 'watercolor'"]),
        ("paper = { texture = 'a.png' }", ["a.png", "export it again"]),
        ("sky = { panorama = 'x.jpg' }", ["x.jpg", "no such file"]),
        ("sky = { cube = { 'dots' } }", ["'cube'", "a list of 6"]),
    ] {
        folder.refuses(&format!("ink.scene {{ {fields} }}"), &words);
    }
}

#[test]
fn canny_lines_are_one_or_two_pixels_wide_on_depth_or_luminance() {
    // One card differs from the wall in depth alone, and the other in colour alone.
    let cards = card("#fff", "size = {9, 9, 0.01}")
        + &card("#fff", "size = 0.5, position = {-0.5, 0, 1}")
        + &card("#888", "size = {0.5, 0.5, 0.02}, position = {0.5, 0, 0}");
    for (source, columns) in [("depth", [15, 47]), ("luminance", [79, 111])] {
        for width in 1..=2 {
            let canny =
                format!("canny = {{ source = '{source}', width = {width}, color = '#f00' }}");
            let picture = render(&(filled(0, &canny) + &cards), "");
            let drawn = (0..128).filter(|&x| picture.0.get_pixel(x, 64).0 == [255, 0, 0, 255]);
            assert!(drawn.eq(columns.into_iter().flat_map(|x| x..x + width)), "{source} {width}");
        }
    }
}

#[test]
fn a_weak_edge_is_drawn_only_if_it_joins_a_strong_one_however_far() {
    let folder = Folder::new();
    // Two bars with steps of 0.1. The upper one's grows to 0.3 at its far right end.
    folder.write(
        "bars.glsl",
        "void surface(inout Surface s) {
            float y = s.position.y, end = y > 0.0 ? 0.2 * smoothstep(7.0, 7.8, s.position.x) : 0.0;
            s.color = vec3(pow(0.5 + (abs(y) > 0.5 ? 0.1 + end : 0.0), 2.2));
        }",
    );
    let sheet = "ink.plane { size = 20, rotation = {90, 0, 0}, material = ink.material { shading = 'unlit', shader = 'bars.glsl' } }";
    let lines = |low: f32| {
        let canny = format!("canny = {{ low = {low}, high = 0.2, color = '#f00' }}");
        let picture = folder.render(&(filled(0, &canny) + sheet), "--size 512x64");
        [15, 47]
            .map(|y| (0..512).filter(|&x| picture.0.get_pixel(x, y).0 == [255, 0, 0, 255]).count())
    };
    assert_eq!(lines(0.05), [512, 0]);
    assert!(lines(0.15)[0] < 30);
}
