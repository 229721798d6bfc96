//! What is hidden, or too small to cover a sample, is not drawn, and the picture is the same.

use crate::harness::{Folder, count_in};

const CAMERA: &str = "ink.camera { position = {0, 0, 6} } ink.sun { direction = {-1, -1, -1} }";

fn boxes_drawn(folder: &Folder, body: &str) -> u64 {
    folder.scene(&format!("{CAMERA} {body}"));
    count_in(&folder.bench("--size 256x256 --aa off"), "gbuffer", "triangles") / 12
}

#[test]
fn a_wall_hides_only_what_is_wholly_behind_it() {
    let folder = Folder::new();
    let scene = |material: &str| {
        format!(
            "ink.box {{ size = {{2, 2, 0.1}}, rotation = {{0, 20, 10}}, material = ink.material {{ {material} }} }}
            local hulled = ink.material {{ hull = 40 }}
            for x = -12, 12 do for z = -2, 0 do
              ink.box {{ size = 0.2, position = {{x / 6, z / 3, 1.5 * z}}, material = z == -1 and hulled or nil }}
            end end"
        )
    };
    // A veil looks the same here, but is never an occluder.
    let [culled, whole] = ["", "veil = true"].map(scene);
    assert!(boxes_drawn(&folder, &culled) + 15 < boxes_drawn(&folder, &whole));
    for aa in ["--size 256x256 --aa fast", "--size 256x256 --aa 4"] {
        let [culled, whole] =
            [&culled, &whole].map(|body| folder.render(&format!("{CAMERA} {body}"), aa));
        assert_eq!(culled.differences(&whole, 0), 0);
    }
}

#[test]
fn what_can_be_seen_through_hides_nothing() {
    let folder = Folder::new();
    folder.image("holes.png", 2, &[[255; 4], [0; 4]]);
    let red = |wall: &str| {
        let body = format!(
            "{CAMERA} ink.box {{ position = {{1, 0, -9}}, material = ink.material {{ shading = 'unlit', color = '#f00' }} }} ink.{wall}"
        );
        folder.render(&body, "").count(|pixel| pixel[0] > pixel[1].saturating_add(40))
    };
    assert_eq!(red("plane { size = 4, rotation = {90, 0, 0} }"), 0);
    for wall in [
        "plane { size = 4, rotation = {-90, 0, 0} }",
        "plane { size = 4, rotation = {90, 0, 0}, material = ink.material { opacity = 0.2 } }",
        "plane { size = 4, rotation = {90, 0, 0}, material = ink.material { texture = 'holes.png', alpha_mode = 'mask' } }",
        "box { size = {4, 4, 0.1}, material = ink.material { glass = 1 } }",
        "box { size = 14 }",
        "box { size = {4, 4, 0.001}, position = {0, 0, 5.995} }",
    ] {
        assert!(red(wall) > 0, "{wall}");
    }
}

#[test]
fn a_speck_is_drawn_only_where_it_covers_a_sample() {
    let folder = Folder::new();
    // Pixels are 1 m wide, with their centres at the halves.
    let specks = |offset: f32| {
        format!(
            "ink.camera {{ position = {{0, 0, 6}}, ortho = 256 }} ink.scene {{ background = '#000' }} ink.box {{ size = 2, position = {{0, 9, 0}} }}
            local red = ink.material {{ shading = 'unlit', color = '#f00' }}
            for x = 1, 10 do ink.box {{ size = 0.3, position = {{x + {offset}, 0.5, 0}}, material = red }} end"
        )
    };
    assert_eq!([0.0, 0.4].map(|offset| boxes_drawn(&folder, &specks(offset))), [1, 11]);
    let shown = |offset, aa| {
        let picture = folder.render(&format!("{CAMERA} {}", specks(offset)), aa);
        picture.count(|pixel| pixel[0] > 0 && pixel[1] == 0)
    };
    assert_eq!(shown(0.4, "--size 256x256"), 10);
    assert!(shown(0.0, "--size 256x256 --aa 32") >= 10);
}
