//! The shipped game, played through from a recording.

use std::path::Path;

use inkpop::app::playback::Playback;
use inkpop::scene::{BodyKind, CursorMode};
use inkpop::script::{ScriptOptions, Source};

use crate::desktop::Desktop;
use crate::harness::{ROOT, render_shipped};

#[test]
fn the_play_through_finds_every_lantern_topples_the_crates_saves_and_quits() {
    let scripts = Path::new(ROOT).join("scripts");
    let options = ScriptOptions::new(Source::File(scripts.join("courtyard.lua")));
    let mut playback = Playback::replay(options, &scripts.join("courtyard/play.json")).unwrap();
    let mut state_at = |time| {
        playback.step_to(time).unwrap();
        let world = playback.script.world();
        let scene = &world.scene;
        let heights = |kind, name| {
            let nodes = world.made_called(name).into_iter().map(|object| object.key.row());
            let bodies = nodes.filter(|&node| scene.bodies.kind(node) == Some(kind));
            bodies.map(|node| scene.nodes.position[node].y).fold(f32::MIN, f32::max)
        };
        let texts =
            Vec::from_iter(scene.titles.shown().into_iter().map(|row| &*scene.titles.text[row]));
        let heights = [heights(BodyKind::Character, "model"), heights(BodyKind::Dynamic, "box")];
        (heights, texts.join("|"), scene.window.cursor, world.saved.table.clone(), world.has_quit)
    };

    let ([ember, top_crate], texts, cursor, saved, _) = state_at(1.2);
    assert!((ember - 0.48).abs() < 0.01 && top_crate > 1.35, "{ember} {top_crate}");
    assert!(texts.contains("1 / 6") && cursor == CursorMode::Locked && saved.is_none(), "{texts}");

    let ([ember, top_crate], texts, cursor, saved, has_quit) = state_at(12.6);
    assert!(ember.abs() < 0.01 && top_crate < 1.0, "{ember} {top_crate}");
    assert!(["6 / 6", "BEST TIME!", "Resume"].iter().all(|text| texts.contains(text)), "{texts}");
    assert!((saved.unwrap()["best"].as_f64().unwrap() - 10.9).abs() < 0.3);
    assert!(cursor == CursorMode::Normal && !has_quit && state_at(14.0).4);
}

#[test]
fn it_runs_packed_from_an_empty_folder() {
    let mut desktop = Desktop::new("200x200");
    let pack = format!("pack {ROOT}/scripts/courtyard.lua -o courtyard");
    let listed =
        desktop.folder.run(&pack).expect(0, &["assets/duel/bell.flac", "layout.csv"]).stderr;
    assert!(!listed.contains("toll.glb") && !listed.contains("play.json"), "{listed}");
    let mut game = desktop.folder.shell("exec ./courtyard --size 160x90 --frames 2 --validate");
    game.env_remove("INKPOP_ALLOW");
    desktop.start(game);
    assert_eq!(desktop.closed(), "");
}

#[test]
fn it_draws_with_its_minimap() {
    let picture = render_shipped(Some("scripts/courtyard.lua"), "--size 160x90 --aa off");
    let [red, green, blue, _] = picture.0.get_pixel(148, 16).0;
    assert!(red < 45 && green < 35 && (40..90).contains(&blue), "{red} {green} {blue}");
}
