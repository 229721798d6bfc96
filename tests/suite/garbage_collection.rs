//! What nothing refers to is freed, and nothing else is.

use std::sync::Arc;

use inkpop::app::playback::Playback;
use inkpop::asset::Library;
use inkpop::script::Script;

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, render};
use crate::mmd_builder::{dance, dancer};
use crate::scripts::{load, load_in};

/// Makes enough garbage for several collections.
const MAKE_GARBAGE: &str = "for _ = 1, 2000 do ink.material { curves = ink.curves {} } end ";

fn played(script: Script, seconds: f64) -> Script {
    let mut playback = Playback::new(script, 60.0);
    playback.step_to(seconds).unwrap();
    playback.script
}

/// A flat image in a file of a few bytes.
fn large_image(folder: &Folder, name: &str, side: u16) {
    let mut file =
        [&[0, 0, 10][..], &[0; 9], &side.to_le_bytes(), &side.to_le_bytes(), &[32, 8]].concat();
    file.extend([255; 5].repeat(usize::from(side).pow(2) / 128));
    folder.write(name, file);
}

#[test]
fn materials_and_curve_sets_made_on_every_step_do_not_pile_up() {
    for update in [
        "box.material = ink.material { curves = ink.tones(3) }",
        "ink.scene { curves = ink.tones(3) }",
        "ink.material {}:animate { shift = {0, 1}, loop = true }",
        "ink.box { material = ink.material { curves = ink.curves {} } }:destroy()",
    ] {
        let script = load(&format!("local box = ink.box {{}} function ink.update() {update} end"));
        let mut script = played(script, 30.0);
        let scene = &script.world().scene;
        assert!(
            scene.materials.material.len() < 100 && scene.curve_sets.set.len() < 100,
            "{update}"
        );
    }
    assert!(load(&MAKE_GARBAGE.repeat(5)).world().scene.materials.material.len() < 1000);
}

#[test]
fn whatever_can_still_be_reached_survives() {
    let folder = Folder::new();
    folder.write("card.glb", Asset::new().with("materials/0/name", "skin").glb());
    let body = format!(
        "local function set(y) return ink.curves {{ cel = {{ {{0, y}} }} }} end
        local function level(curves) return curves.cel[1][2] end
        local held = ink.material {{ curves = set(1 / 8) }}
        local hidden = ink.box {{ visible = false, material = ink.material {{ curves = set(2 / 8) }} }}
        local scene = ink.scene {{ curves = set(3 / 8) }}
        local model = ink.model {{ 'card.glb', override = {{ curves = set(4 / 8) }}, override_for = {{ skin = {{ curves = set(5 / 8) }} }} }}
        local gone = ink.model {{ 'card.glb', override = {{ curves = set(6 / 8) }} }}
        local fields = gone.override
        gone:destroy()
        local waiting = coroutine.wrap(function(curves) coroutine.yield() return curves end)
        waiting(set(7 / 8))
        model:material('skin').curves = nil
        {MAKE_GARBAGE}
        model.override = model.override
        local sets = {{ held.curves, hidden.material.curves, scene.curves, model.override.curves, model:material('skin').curves, fields.curves, waiting() }}
        for place = 1, 7 do assert(level(sets[place]) == place / 8, place) end"
    );
    load_in(&folder, &body).unwrap();
}

#[test]
fn rows_are_reused_in_the_same_order_whenever_lua_collects() {
    let rows = |also: &str| {
        let script = load(&format!(
            "local boxes = {{ ink.box {{}}, ink.box {{}}, ink.box {{}} }}
            function ink.update() boxes[math.random(3)].material = ink.material {{}} {also} end"
        ));
        played(script, 9.0).world().scene.draws.material.clone()
    };
    assert_eq!(rows("collectgarbage()"), rows("collectgarbage 'stop'"));
}

#[test]
fn the_atlas_holds_only_distinct_sets_that_are_in_use() {
    let picture = render(
        &format!(
            "{FLAT_VIEW} ink.sun {{ direction = {{0, 0, -1}} }} local box, kept = ink.box {{}}, {{}}
            for i = 1, 1100 do kept[i] = ink.material {{ curves = ink.tones(3) }} end
            function ink.update(_, t) box.material = ink.material {{ curves = ink.curves {{ ramp = {{ {{0, {{t / 20, 0, 1}}}} }} }} }} end"
        ),
        "--time 20",
    );
    picture.expect(0.0, 0.0, 0xff00ff);
}

#[test]
fn the_library_drops_the_oldest_of_the_files_that_nothing_uses() {
    let (folder, library) = (Folder::new(), Library::default());
    let load = |number: usize| {
        let name = format!("{number}.tga");
        if !folder.path(&name).exists() {
            large_image(&folder, &name, 4096);
        }
        library.image(&folder.path(&name), &name, &Default::default()).unwrap()
    };
    let used = load(0);
    let unused = Vec::from_iter((1..=6).map(|number| Arc::downgrade(&load(number))));
    let cached = Vec::from_iter(unused.iter().map(|image| image.strong_count() > 0));
    assert_eq!(cached, [false, false, true, true, true, true]);
    assert!(Arc::ptr_eq(&used, &load(0)));
}

#[test]
fn a_dropped_material_or_value_lets_go_of_a_large_image_at_once() {
    let folder = Folder::new();
    (0..3).for_each(|frame| large_image(&folder, &format!("{frame}.tga"), 4096));
    let body = "collectgarbage 'stop' local box = ink.box {}
        function ink.update(_, t)
          box.material = ink.material { texture = math.floor(t) .. '.tga' }
          assert(box.material.texture)
        end";
    let mut script = load_in(&folder, body).unwrap();
    let first = script.world().scene.materials.material[1].maps[0]
        .as_ref()
        .map(|map| Arc::downgrade(&map.image));
    (1..3).for_each(|time| script.step(1.0, time.into()).unwrap());
    // The only remaining reference is the library's.
    assert_eq!(first.unwrap().strong_count(), 1);
}

#[test]
fn stopped_clips_go_and_a_playing_one_goes_on() {
    let folder = Folder::new();
    folder.write("m.pmx", dancer(1, 1, 4).bytes());
    for name in ["a.vmd", "b.vmd", "c.vmd"] {
        folder.write(name, dance().bytes());
    }
    let body = format!(
        "local model = ink.model {{ 'm.pmx' }}
        model:play 'a.vmd'
        held = model:play 'b.vmd'
        model:play 'c.vmd'.time = 0.25
        {MAKE_GARBAGE}
        assert(held.name == 'b' and model:play 'c.vmd'.time == 0.25)"
    );
    let mut script = load_in(&folder, &body).unwrap();
    let scene = &script.world().scene;
    let parts = scene.children(scene.roots()[0]);
    assert_eq!(parts.iter().filter(|part| part.kind == inkpop::scene::Kind::Clip).count(), 2);
}
