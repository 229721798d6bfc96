//! Skins and morphs, as the GPU draws them.

use glam::Mat4;
use serde_json::json;

use crate::gltf_builder::{Asset, scene};
use crate::harness::{FLAT_VIEW, Folder, count_in};

const BACKGROUND: u32 = 0x0000ff;

/// A white square on `count` bones that each pull on it equally. `go` takes the last 8 m to the right.
fn on_bones(count: u8) -> Asset {
    let mut asset = Asset::new().with("materials/0", json!({}));
    let bones: Vec<_> = (0..count)
        .map(|bone| (asset.push("nodes", json!({ "name": format!("bone{bone}") })), Mat4::IDENTITY))
        .collect();
    let weights: Vec<_> = (0..count).map(|bone| (bone, 1.0 / f32::from(count))).collect();
    let asset = asset
        .with("scenes/0/nodes", json!(Vec::from_iter(0..=count)))
        .skinned(&bones, &[&weights[..]; 4]);
    asset.clip("go").track(
        (count.into(), "translation"),
        "LINEAR",
        &[0.0, 8.0],
        &[[0.0; 3], [8.0, 0.0, 0.0]],
    )
}

#[test]
fn every_influence_counts_and_the_meshs_own_node_does_not() {
    let picture = on_bones(6)
        .with("nodes/0/translation", json!([0, 5, 0]))
        .draw("model:play('go', { from = 3 })");
    for (x, color) in [(-0.03, BACKGROUND), (0.03, 0xffffff), (0.97, 0xffffff)] {
        picture.expect(x, 0.0, color);
    }
}

#[test]
fn copies_in_different_poses_share_a_draw() {
    let folder = Folder::new();
    folder.write("card.glb", on_bones(1).glb());
    // The copy in the third row is out of view.
    let body = format!(
        "{FLAT_VIEW} ink.scene {{ background = '#00f', ambient = '#fff', outline = false }}
        for row = 0, 4 do
          ink.model {{ 'card.glb', scale = 0.2, position = {{-0.8, 0.8 - 0.4 * row, 0}}, override = {{ shading = 'unlit' }} }}
            :play('go', {{ from = row == 2 and 7.9 or row }})
        end
        ink.camera {{ position = {{-0.4, 0, 5}}, target = {{-0.4, 0, 0}}, ortho = 2, shutter = ink.args.shutter }}"
    );
    for flags in ["--set shutter=0", "--set shutter=0.001"] {
        let picture = folder.render(&body, flags);
        for row in [0.0, 1.0, 3.0, 4.0] {
            picture.expect(0.2 * row - 0.4, 0.8 - 0.4 * row, 0xffffff);
            picture.expect(0.2 * row - 0.6, 0.8 - 0.4 * row, BACKGROUND);
        }
        assert_eq!(
            count_in(&folder.bench(&format!("--size 64x64 {flags}")), "gbuffer", "draws"),
            1
        );
    }
}

#[test]
fn bounds_follow_the_pose() {
    let picture = on_bones(1).draw("model.position = {-7, 0, 0} model:play('go', { from = 7 })");
    assert_eq!(picture.count_of(0xffffff), 64 * 64);
    let stretched = Asset::new()
        .with("materials/0", json!({}))
        .morphed("reach", &[(1, [4.0, 0.0, 0.0]), (2, [4.0, 0.0, 0.0])]);
    let picture = stretched.draw("model.position = {-8.5, 0, 0} model:morph('reach').weight = 2");
    assert_eq!(picture.count_of(0xffffff), 64 * 64);
}

#[test]
fn morphs_come_before_the_skin_and_normals_turn_with_it() {
    let asset = on_bones(1)
        .morphed("unused", &[(0, [9.0; 3])])
        .morphed("up", &[0, 1, 2, 3].map(|vertex| (vertex, [0.0, 1.0, 0.0])));
    let picture =
        asset.draw("model:morph('up').weight = 0.5 model:node('bone0').rotation = {0, 0, 90}");
    picture.expect(-0.9, 0.4, 0xffffff);
    picture.expect(0.1, 0.0, BACKGROUND);
    let lit = |degrees: i32| {
        let more = format!(
            "model.override = {{ shade = '#f00' }} sun.direction = {{-1, 0, 0}} model:node('bone0').rotation = {{0, {degrees}, 0}}"
        );
        asset.draw(&more).at(0.0, 0.0)
    };
    assert_eq!([lit(30), lit(-30)], [[255; 4], [255, 0, 0, 255]]);
}

#[test]
fn hundreds_of_copies_each_have_their_own_pose_and_shadow() {
    let folder = Folder::new();
    folder.write("card.glb", on_bones(1).glb());
    // Each copy is offset by as much as its clip has moved it, so together they tile a square.
    let crowd = "model:destroy() sun.direction = {0, -1, -1}
        for i = 0, 255 do
          local from = i / 32
          ink.model { 'card.glb', scale = 1 / 16, position = {(i % 16 - 7.5 - from) / 16, (i // 16 + 0.5) / 16, 0} }:play('go', { from = from })
        end
        ink.plane { size = 4, position = {0, 0, -1}, rotation = {90, 0, 0}, material = ink.material { color = '#0f0', shade = '#f00' } }";
    let picture = folder.render(&scene("card.glb", crowd), "");
    assert_eq!(picture.count_of(0xffffff), 64 * 64);
    assert!(picture.count_of(0xff0000).abs_diff(64 * 64) < 130);
    picture.expect(0.0, -0.5, 0xff0000);
}

#[test]
fn a_prop_follows_a_bone_and_a_destroyed_bone_does_no_harm() {
    let prop = "ink.box { size = 0.2, position = {0, 0.8, 0}, parent = model:node 'bone0', material = ink.material { shading = 'unlit', color = '#f00' } }";
    on_bones(1)
        .draw(&format!("model:play('go', {{ from = 0.5 }}) {prop}"))
        .expect(0.5, 0.8, 0xff0000);
    assert_eq!(
        on_bones(2).draw("model:play 'go' model:node('bone1'):destroy()").count_of(0xffffff),
        64 * 64
    );
}
