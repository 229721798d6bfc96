//! Outlines made of back faces.

use glam::Mat4;
use serde_json::json;

use crate::antialiasing::error_ratio;
use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Picture, decode, render};

const HULL: u32 = 0xff0000;
const INK: u32 = 0x000000;
const BACKGROUND: u32 = 0x0000ff;

fn scene(camera: &str, material: &str, shape: &str) -> String {
    format!(
        "{camera} ink.scene {{ background = '#00f', ambient = '#fff', outline = {{ color = '#000', width = 20 }} }}
        local look = ink.material {{ shade = '#fff', hull_color = '#f00', {material} }} ink.{shape}.material = look"
    )
}

/// The hull's width in pixels, at the right of the middle row and at the top of the middle column.
fn widths(picture: &Picture) -> [usize; 2] {
    let (width, height) = picture.0.dimensions();
    let is_hull = |x, y| picture.0.get_pixel(x, y).0 == [255, 0, 0, 255];
    [
        (width / 2..width).filter(|&x| is_hull(x, height / 2)).count(),
        (0..height / 2).filter(|&y| is_hull(width / 2, y)).count(),
    ]
}

#[track_caller]
fn expect_width(picture: &Picture, pixels: usize) {
    assert!(
        widths(picture).iter().all(|width| width.abs_diff(pixels) <= 1),
        "{:?}, not {pixels}",
        widths(picture)
    );
}

#[test]
fn a_width_in_pixels_ignores_distance_lens_and_aspect_and_is_not_doubled() {
    for (camera, size) in [
        ("position = {0, 0, 4}, fov = 30", "270x270"),
        ("position = {0, 0, 40}, fov = 3", "1080x270"),
        ("position = {0, 0, 4}, ortho = 2", "270x270"),
    ] {
        let body = scene(
            &format!("ink.camera {{ {camera} }}"),
            "hull = 40",
            "sphere { radius = 0.5, segments = 64 }",
        );
        let picture = render(&body, &format!("--size {size}"));
        expect_width(&picture, 10);
        assert_eq!(picture.count_of(INK), 0);
    }
}

#[test]
fn a_width_in_metres_grows_with_scale() {
    for (scale, pixels) in [(0.5, 5), (1.5, 15)] {
        let body = scene(
            FLAT_VIEW,
            "hull = 0.1, hull_unit = 'metres'",
            &format!("sphere {{ radius = 0.4, scale = {scale} }}"),
        );
        expect_width(&render(&body, "--size 200x200"), pixels);
    }
}

#[test]
fn hard_edges_have_no_gaps() {
    let picture =
        render(&scene(FLAT_VIEW, "hull = 0.1, hull_unit = 'metres'", "box {}"), "--size 200x200");
    assert_eq!(picture.count_of(HULL), 120 * 120 - 100 * 100);
}

#[test]
fn a_texture_or_a_vertex_colour_scales_the_width() {
    let folder = Folder::new();
    folder.image("width.png", 1, &[[255, 128, 0, 255]]);
    let fields = "hull = 0.2, hull_unit = 'metres'";
    expect_width(
        &folder.render(
            &scene(FLAT_VIEW, &format!("{fields}, hull_texture = 'width.png'"), "sphere {}"),
            "--size 200x200",
        ),
        10,
    );
    let corners = "{ {0.5, 0, 0}, {0, 0.5, 0}, {-0.5, 0, 0}, {0, -0.5, 0} }";
    let diamond = format!(
        "mesh {{ positions = {corners}, normals = {corners}, indices = {{3, 2, 1, 1, 4, 3}}, colors = {{ '#00000000', '#000000ff', '#00000000', '#00000000' }} }}"
    );
    let picture = folder.render(
        &scene(
            FLAT_VIEW,
            &format!("{fields}, hull_vertex_color = 'a', vertex_colors = false"),
            &diamond,
        ),
        "--size 200x200",
    );
    picture.expect(0.0, 0.65, HULL);
    picture.expect(0.0, -0.55, BACKGROUND);
}

#[test]
fn a_hull_fills_no_hole_and_darkens_nothing_see_through() {
    let folder = Folder::new();
    // The texture cuts a hole through one side of the sphere, at its equator.
    let texels: Vec<[u8; 4]> = (0..64 * 64)
        .map(|at| {
            [
                255,
                255,
                255,
                if (24..40).contains(&(at / 64)) && (at + 4) % 64 < 8 { 0 } else { 255 },
            ]
        })
        .collect();
    folder.image("hole.png", 64, &texels);
    let mut holes = 0;
    for turn in [0, 90, 180, 270] {
        let ball = format!("sphere {{ radius = 0.7, rotation = {{0, {turn}, 0}} }}");
        let picture = folder.render(
            &scene(FLAT_VIEW, "hull = 50, texture = 'hole.png', alpha_mode = 'mask'", &ball),
            "",
        );
        assert_ne!(picture.at(0.0, 0.0), [255, 0, 0, 255]);
        picture.expect(0.0, 0.74, HULL);
        holes += usize::from(picture.at(0.0, 0.0) == [0, 0, 255, 255]);
    }
    assert_eq!(holes, 1);
    for opacity in [0.4, 0.6] {
        let draw = |hull| {
            render(
                &scene(FLAT_VIEW, &format!("hull = {hull}, opacity = {opacity}"), "sphere {}"),
                "",
            )
            .at(0.1, 0.1)
        };
        assert_eq!(draw(50), draw(0));
    }
}

#[test]
fn a_hull_follows_its_skin() {
    let corners = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]]
        .map(|way| way.map(|x| x * 0.5_f32.sqrt()));
    let mut asset = Asset::new()
        .with("materials/0", json!({}))
        .attribute("NORMAL", &corners)
        .with("scenes/0/nodes", json!([0, 1]));
    asset.push("nodes", json!({ "name": "bone" }));
    let picture = asset.skinned(&[(1, Mat4::IDENTITY)], &[&[(0, 1.0)][..]; 4]).draw(
        "ink.scene { outline = true } model.override = { hull = 0.2, hull_unit = 'metres', hull_color = '#f00' }
        model:node('bone'):set { rotation = {0, 180, 45}, position = {-0.2, 0, 0} }",
    );
    picture.expect(0.65, 0.0, HULL);
    picture.expect(0.75, 0.0, BACKGROUND);
}

/// A white shape on white, 128 pixels high, with a black hull of so many pixels.
fn thin_hull(pixels: f32, material: &str, shape: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#fff' }}
        local look = ink.material {{ shading = 'unlit', hull = {pixels} * 1080 / 128, hull_color = '#000', {material} }}
        ink.{shape}.material = look"
    )
}

#[test]
fn a_thin_hull_is_even_and_has_its_true_width() {
    let folder = Folder::new();
    folder.image("third.png", 1, &[[85, 85, 85, 255]]);
    for (pixels, material, width) in
        [(1.0, "", 1.0), (1.5, "", 1.5), (1.0, "hull_texture = 'third.png'", 1.0 / 3.0)]
    {
        for (aa, roll) in [("fast", 4.0_f32), ("fast", 35.0), ("4", 4.0), ("4", 35.0)] {
            let rod = format!(
                "capsule {{ radius = 0.3, height = 9, segments = 64, rotation = {{0, 0, {roll}}} }}"
            );
            let picture = folder.render(&thin_hull(pixels, material, &rod), &format!("--aa {aa}"));
            // Each of these rows crosses both of the rod's lines.
            for row in picture.0.rows().skip(32).take(64) {
                let black: f32 = row.map(|pixel| 1.0 - decode(f32::from(pixel[0]) / 255.0)).sum();
                let found = black * roll.to_radians().cos() / 2.0;
                assert!(
                    (found / width - 1.0).abs() < 0.2,
                    "{found}, not {width}, at {roll} degrees with {aa}"
                );
            }
        }
    }
}

#[test]
fn fast_removes_most_of_the_error_of_a_thin_hull() {
    for (pixels, most) in [(1.0, 1.0 / 3.0), (1.5, 0.45)] {
        let ring = "torus { radius = 0.6, thickness = 0.5, rotation = {35, 0, 20} }";
        let share = error_ratio(|aa| render(&thin_hull(pixels, "color = '#fdb'", ring), aa));
        assert!(share <= most, "{pixels}: {share}");
    }
}

#[test]
fn under_fast_a_hull_is_as_near_to_its_true_picture_as_ink_is() {
    for pixels in [1.0, 1.5, 2.5, 4.0] {
        let width = pixels * 1080.0 / 128.0;
        let [ink, hull] = [String::new(), format!("hull = {width}, hull_color = '#000'")].map(|hull| {
            let body = format!(
                "{FLAT_VIEW} ink.scene {{ background = '#fff', ambient = '#fff', outline = {{ color = '#000', width = {width}, normal = false }} }}
                local look = ink.material {{ color = '#fdb', shade = '#fdb', {hull} }}
                ink.torus {{ radius = 0.6, thickness = 0.5, rotation = {{35, 0, 20}}, material = look }}"
            );
            let [fast, exact] = ["--aa fast", "--aa 64"].map(|aa| render(&body, aa));
            let squares = fast.0.iter().zip(exact.0.iter()).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2));
            squares.sum::<u32>()
        });
        assert!(hull <= ink, "at {pixels} pixels, {hull} against {ink}");
    }
}

#[test]
fn a_thin_hull_keeps_its_alpha_and_has_no_seams() {
    let ball = "sphere { radius = 0.8, segments = 64 }";
    for (material, opacity) in [("", 1.0), ("opacity = 0.5", 0.5)] {
        let scene = thin_hull(1.0, material, ball);
        let picture = render(&scene, "--aa fast --transparent");
        let black = |pixel: &image::Rgba<u8>| {
            (1.0 - decode(f32::from(pixel[0]) / 255.0)) * f32::from(pixel[3]) / 255.0
        };
        let area: f32 = picture.0.pixels().map(black).sum();
        let expected = opacity * std::f32::consts::TAU * (0.8 * 64.0 + 0.5);
        assert!((area / expected - 1.0).abs() < 0.1, "{area}, not {expected}");
        assert_eq!(
            render(&scene, "--aa fast --transparent --tile-side 48").differences(&picture, 2),
            0
        );
    }
}
