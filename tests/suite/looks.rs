//! The named looks, and the keys of the sketchbook and the comic.

use std::path::Path;

use crate::harness::{Folder, Outcome, Picture, ROOT};

fn draw(folder: &Folder, scene: &str, flags: &str) -> Picture {
    let mut command =
        folder.command(&format!("render -o out.png --size 256x144 --aa off --validate {flags}"));
    let outcome = Outcome::of(command.arg(Path::new(ROOT).join(scene)));
    assert_eq!((outcome.code, &*outcome.stderr), (Some(0), ""));
    Picture::open(&folder.path("out.png"))
}

fn all_differ(pictures: &[Picture]) -> bool {
    let differs = |(index, one): (usize, &Picture)| {
        pictures[..index].iter().all(|other| one.differences(other, 8) > 300)
    };
    pictures.iter().enumerate().all(differs)
}

const RUNNER: &str = "assets/duel/runner.glb";

#[test]
fn each_look_differs_and_a_copy_is_the_same() {
    let folder = Folder::new();
    let names = folder.run("copy-look").expect(0, &[]).stdout;
    assert_eq!(names, "anime\ncomic\nfighter\nflat\nsketch\n");
    let pictures =
        Vec::from_iter(names.lines().map(|name| draw(&folder, RUNNER, &format!("--look {name}"))));
    assert!(all_differ(&pictures));
    folder.run("copy-look sketch --to mine").expect(0, &["--look mine"]);
    assert!(draw(&folder, RUNNER, "--look mine/sketch.lua") == pictures[4]);
    folder.run("copy-look sketch --to mine").expect(1, &["exists already"]);
    folder.render("ink.scene(require('inkpop.looks.flat').scene)", "").expect(0.0, 0.0, 0x7fc8c0);
}

#[test]
fn a_wrong_look_is_explained() {
    let folder = Folder::new();
    let check = |look: &str| {
        Outcome::of(folder.command("check --look").arg(look).arg(Path::new(ROOT).join(RUNNER)))
    };
    check("skech").expect(2, &["did you mean 'sketch'"]);
    check("absent.lua").expect(1, &["absent.lua", "no such file"]);
    for (text, cause) in [
        ("return 3", "must return a table"),
        ("return { materials = {} }", "a part 'materials'"),
        ("return { material = { colour = '#fff' } }", "did you mean 'color'"),
        ("return {", "mine.lua:1"),
    ] {
        folder.write("mine.lua", text);
        check("mine.lua").expect(1, &["mine.lua", cause]);
    }
    folder.run("check --look sketch").expect(2, &["is for a model"]);
}

#[test]
fn the_sketchbook_s_keys() {
    let folder = Folder::new();
    let after = |events: &[(u32, &str, bool)]| {
        folder.recording(events);
        draw(&folder, "scripts/sketchbook.lua", "--replay take.json --time 2.5")
    };
    let brightness =
        |picture: &Picture| picture.0.pixels().map(|pixel| u64::from(pixel[1])).sum::<u64>();
    let pictures = [&[][..], &[(1, "a", true)], &[(1, "d", true)], &[(1, "p", true)]].map(after);
    let [untouched, night, afternoon, _] = &pictures;
    assert!(all_differ(&pictures));
    assert!(3 * brightness(night) < 2 * brightness(untouched).min(brightness(afternoon)));
    assert!(after(&[(1, "a", true), (100, "a", false), (110, "r", true)]) == *untouched);

    let is_red = |pixel: [u8; 4]| pixel[0] > 190 && pixel[1] < 80;
    assert!(after(&[(1, "q", true)]).count(is_red) + 60 < untouched.count(is_red));
    assert!(after(&[(1, "q", true), (9, "q", false), (50, "q", true)]) == *untouched);
}

#[test]
fn the_comic_s_key_steps_through_six_styles_and_back() {
    let folder = Folder::new();
    let after = |presses: u32| {
        let events = (0..2 * presses).map(|step| (step + 1, "space", step % 2 == 0));
        folder.recording(&Vec::from_iter(events));
        draw(&folder, "scripts/comic.lua", "--replay take.json --time 0.3 --set keys=false")
    };
    let pictures = [0, 1, 2, 3, 4, 5].map(after);
    assert!(all_differ(&pictures) && after(6) == pictures[0]);
    let colors: std::collections::HashSet<_> = pictures[1].0.pixels().collect();
    assert_eq!(colors.len(), 5);
}
