//! A model as the scene.

use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{Folder, Picture};

fn view(asset: &Asset, flags: &str) -> Picture {
    let folder = Folder::new();
    folder.write("Card.GLB", asset.glb());
    let outcome = folder
        .run(&format!("render Card.GLB -o out.png --size 160x160 --aa off --validate {flags}"));
    assert_eq!(outcome.expect(0, &[]).stderr, "");
    Picture::open(&folder.path("out.png"))
}

#[test]
fn any_unit_scale_is_framed_lit_and_inked_alike() {
    let unlit = Asset::new().with("materials/0/extensions/KHR_materials_unlit", json!({}));
    let at = |scale: f32| {
        view(
            &unlit
                .clone()
                .with("nodes/0/scale", json!([scale, scale, scale]))
                .with("nodes/0/translation", json!([9.0 * scale, 0, 0])),
            "",
        )
    };
    let metres = at(1.0);
    assert!(
        metres.count_of(0xff0000) > 6000
            && metres.count_of(0x14101c) > 400
            && metres.count_of(0x8f92c2) > 100
    );
    for scale in [0.0001, 5000.0] {
        assert!(at(scale).differences(&metres, 2) < 100, "{scale}");
    }
    assert_eq!(view(&unlit, "--transparent").at(-0.97, -0.97)[3], 0);
}

#[test]
fn it_plays_the_plainest_idle_or_the_clip_asked_for() {
    let clips = [("Run", 0.5), ("Sword_Idle", 0.5), ("Armature|Idle", 0.5), ("Idle", -0.5)];
    let asset = clips.into_iter().fold(Asset::new(), |asset, (name, width)| {
        asset.clip(name).track((0, "scale"), "STEP", &[0.0], &[[width, 1.0, 1.0]])
    });
    view(&asset, "").expect(0.1, 0.0, 0xff0000);
    view(&asset, "--set clip=Run").expect(-0.1, 0.0, 0xff0000);
}

#[test]
fn a_file_with_nothing_to_show_or_a_damaged_one_is_explained() {
    let folder = Folder::new();
    folder.write("empty.glb", Asset::new().with("nodes/0", json!({})).glb());
    folder.write("cut.vrm", &Asset::new().glb()[..200]);
    folder.run("check empty.glb").expect(1, &["'empty.glb' has nothing to show"]);
    assert!(
        folder
            .run("check cut.vrm")
            .expect(1, &[])
            .stderr
            .starts_with("cannot open model 'cut.vrm'")
    );
}
