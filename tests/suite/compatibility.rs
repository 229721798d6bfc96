//! What worked in a release still works. Each folder of tests/compatibility is frozen: add one for a
//! new release, and never edit an old one.

use std::collections::BTreeSet;

use glam::Vec3;
use inkpop::scene::Kind;

use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture, ROOT, read};

const RELEASES: [&str; 2] = ["0.1", "0.2"];

/// Each line of a release's list is an owner and the names that the release added.
fn expect_names(file: &str, offered: impl Fn(&str) -> BTreeSet<String>) {
    for release in RELEASES {
        for line in read(&format!("tests/compatibility/{release}/{file}")).lines() {
            let (owner, names) = line.split_once(": ").unwrap();
            let offered = offered(owner);
            names
                .split(' ')
                .for_each(|name| assert!(offered.contains(name), "{owner} has lost {name}"));
        }
    }
}

fn words(text: &str) -> BTreeSet<String> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter))
        .map(Into::into)
        .collect()
}

#[test]
fn every_lua_name_is_still_offered() {
    let types = inkpop::script::reference::editor_types();
    let after = |text: &str, start| -> BTreeSet<String> {
        let name =
            |line: &str| Some(line.strip_prefix(start)?.split([' ', '?', '(']).next()?.into());
        text.lines().filter_map(name).collect()
    };
    expect_names("lua.txt", |owner| {
        let is_own = |class: &&str| class.split([':', ' ', '\n']).next() == Some(owner);
        let class = types
            .split("---@class ")
            .map(|class| class.trim_start_matches("(exact) "))
            .find(is_own);
        if owner == "ink" {
            after(&types, "function ink.")
        } else {
            after(class.unwrap(), "---@field ")
        }
    });
}

/// A script may have given its shader a parameter by any name that was free in its release. Every
/// field's name is tried, so this holds for whichever fields a release has added.
#[test]
fn no_field_takes_the_name_of_a_shaders_parameter() {
    let folder = Folder::new();
    let kinds = [
        (Kind::Material, "void surface(inout Surface s) { s.emission = vec3(MEAN, 0, 0); }"),
        (Kind::Effect, "vec4 effect(vec2 uv) { return vec4(MEAN, 0, 0, 1); }"),
    ];
    for (kind, shader) in kinds {
        // GLSL reserves the word `output`, so no parameter can have it.
        let is_free = |name: &&str| !["shader", "output"].contains(name);
        let fields = kind.properties().map(|field| field.name).filter(is_free);
        let names = Vec::from_iter(fields.chain(["never_a_field"]));
        // A shader may have 64 parameters.
        for names in names.chunks(64) {
            let mean = format!("({}) / {}.0", names.join(" + "), 100 * names.len());
            folder.write("own.glsl", shader.replace("MEAN", &mean));
            let given: String = names.iter().map(|name| format!("{name} = 25, ")).collect();
            let made = format!("ink.{} {{ shader = 'own.glsl', {given} }}", kind.name());
            let body = match kind {
                Kind::Material => format!("ink.box {{ material = {made} }}"),
                _ => made,
            };
            let picture =
                folder.render(&format!("{FLAT_VIEW} ink.sun {{ intensity = 0 }} {body}"), "");
            picture.expect_light(0.0, 0.0, Vec3::X * 0.25);
        }
    }
}

#[test]
fn every_command_flag_and_json_field_is_still_offered() {
    let folder = Folder::new();
    folder.scene("ink.box {} ink.sun {}");
    folder.write(
        "model.vrm",
        crate::vrm_files::avatar().clip("a").track((0, "scale"), "STEP", &[0.0], &[[1.0; 3]]).glb(),
    );
    expect_names("commands.txt", |command| words(&folder.run(command).expect(0, &[]).stdout));
}

#[test]
fn frozen_scripts_shaders_and_stored_files_give_their_pictures() {
    for release in RELEASES {
        let folder = Folder::new();
        let script = format!("cp -r '{ROOT}/tests/compatibility/{release}/.' .; source run.sh");
        let said = Outcome::of(&mut folder.shell(&script)).expect(0, &[]).stderr;
        // The saved report comes from one device, so any other device correctly gets a warning.
        let mut warnings = said.lines().filter(|line| line.starts_with("warning"));
        assert!(warnings.all(|line| line.contains("the baseline is of")), "{said}");
        let names = folder.names_in("expected");
        assert_eq!(names, folder.names_in("out"));
        for name in names {
            let [then, now] =
                ["expected", "out"].map(|own| Picture::open(&folder.path(own).join(&name)));
            // Lines and smoothing may get better. Flat colours must stay.
            let (differ, even) = then.differences_off_edges(&now, 3);
            assert!(even > 5000 && differ < even / 200, "{name}: {differ} of {even} pixels differ");
        }
    }
}

/// These functions are never called: the test is that they compile.
#[allow(dead_code)]
#[path = "../compatibility"]
mod programs {
    #[path = "0.1/program.rs"]
    mod first;
    #[path = "0.2/program.rs"]
    mod second;
}
