//! A machine that fails: its GPU, its disk, its cache, or the process itself.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, UNIX_EPOCH};

use crate::harness::{Folder, Outcome, Picture, fuzz_factor};

const RENDER: &str = "render scene.lua --size 16x16 --aa off --validate";

fn lit_ball() -> Folder {
    let folder = Folder::new();
    folder.image("skin.png", 1, &[[255; 4]]);
    folder.scene(
        "ink.sun { shadow_size = 64 } ink.sphere { material = ink.material { texture = 'skin.png' } }
        function ink.update(_, t) if t > 0.5 and t < 0.52 then print 'under way' end end",
    );
    folder
}

/// Lets one more operation succeed on each run, until a run succeeds. Returns how many runs failed.
fn fail_at_each(folder: &Folder, variable: &str, stride: usize, flags: &str, words: &str) -> usize {
    let fails = |count: &usize| {
        folder.write("out/0.png", "older");
        let mut command = folder.command(&format!("{RENDER} -o out/%d.png --range 0..2 {flags}"));
        let outcome = Outcome::of(command.env(variable, count.to_string()));
        for name in folder.names_in("out") {
            let file = std::fs::read(folder.path("out").join(&name)).unwrap();
            assert!(file == b"older" || image::load_from_memory(&file).is_ok(), "{name}");
        }
        assert!(!outcome.stderr.contains("validation"), "at {count}: {}", outcome.stderr);
        outcome.code != Some(0) && outcome.expect(3, &[words]).code.is_some()
    };
    (0..).step_by(stride).take_while(fails).count()
}

#[test]
fn a_gpu_that_runs_out_of_memory_or_is_lost_says_so_and_spoils_no_file() {
    let (folder, stride) = (lit_ball(), if fuzz_factor() > 1 { 1 } else { 7 });
    let no_memory = fail_at_each(&folder, "INKPOP_TEST_ALLOCATIONS", stride, "", "out of memory");
    let lost = fail_at_each(&folder, "INKPOP_TEST_SUBMISSIONS", 1, "", "stopped responding");
    println!("{no_memory} failed allocations, and {lost} lost devices");
    assert!(no_memory >= 15 / stride && lost == 3);
}

#[test]
#[ignore = "slow"]
fn a_traced_picture_survives_each_failed_allocation() {
    let flags = "--raytrace --samples 4";
    let count = fail_at_each(&lit_ball(), "INKPOP_TEST_ALLOCATIONS", 1, flags, "out of memory");
    println!("{count} failed allocations");
    assert!(count >= 15);
}

#[test]
#[ignore = "needs the right to mount a small disk"]
fn a_full_disk_is_named_and_leaves_the_older_file_and_no_draft() {
    let (folder, bench) = (lit_ball(), "bench scene.lua --size 16x16 --frames 1 --validate");
    for (name, command) in [
        ("a.png", format!("{RENDER} -o full/a.png")),
        ("a.exr", format!("{RENDER} -o full/a.exr")),
        ("a.mp4", format!("{RENDER} --seconds 0.1 -o full/a.mp4")),
        ("a.json", format!("{bench} --timeline full/a.json")),
        ("a.svg", format!("{bench} --graph full/a.svg")),
        ("other", "copy-look sketch --to full".into()),
    ] {
        // The older file takes the disk's only page.
        let script = format!(
            "mkdir -p full; unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=1 none full
            echo older >full/{name}; inkpop {command} >/dev/null; echo $?; ls -A full; cat full/{name}'"
        );
        let outcome = Outcome::of(&mut folder.shell(&script)).expect(0, &["the disk is full"]);
        assert_eq!(outcome.stdout, format!("1\n{name}\nolder\n"));
    }
}

#[test]
fn a_write_that_stops_halfway_leaves_no_file() {
    let folder = Folder::new();
    Outcome::of(&mut folder.shell("trap '' XFSZ; ulimit -f 1; inkpop new toy"))
        .expect(1, &["cannot write 'toy/scene.lua'"]);
    assert!(folder.names_in("toy").is_empty());
}

#[test]
fn a_cache_that_is_shared_or_cannot_be_written_changes_no_picture() {
    let folder = lit_ball();
    // Nothing can be made below a file, not even by root.
    let script = format!(
        "XDG_CACHE_HOME=$PWD/cache inkpop {RENDER} -o a.png & XDG_CACHE_HOME=$PWD/cache inkpop {RENDER} -o b.png; wait $!
        XDG_CACHE_HOME=$PWD/cache inkpop {RENDER} -o c.png; XDG_CACHE_HOME=$PWD/scene.lua inkpop {RENDER} -o d.png"
    );
    Outcome::of(folder.shell(&script).env("MESA_SHADER_CACHE_DISABLE", "true")).expect_silence();
    let pictures =
        ["a", "b", "c", "d"].map(|name| Picture::open(&folder.path(&format!("{name}.png"))));
    assert!(pictures[0].count_of(0) < 256 && pictures.iter().all(|one| *one == pictures[0]));
    assert!(folder.names_in("cache/inkpop/v1").iter().all(|name| !name.starts_with('.')));
}

#[test]
fn the_cache_drops_its_oldest_entries_past_its_limit() {
    let folder = lit_ball();
    for (name, seconds) in [("older", 1), ("newer", 2)] {
        let entry = File::create(folder.write(&format!("cache/inkpop/v1/{name}"), "")).unwrap();
        entry.set_len(200 << 20).unwrap();
        entry.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    }
    Outcome::of(folder.command("check scene.lua").env("XDG_CACHE_HOME", folder.path("cache")))
        .expect(0, &[]);
    let kept = ["older", "newer"].map(|name| folder.path("cache/inkpop/v1").join(name).exists());
    assert_eq!(kept, [false, true]);
}

#[test]
fn a_kill_in_mid_film_keeps_the_older_one_and_a_sequence_resumes() {
    let folder = lit_ball();
    let older = folder.write("out/a.mp4", "older");
    for out in ["out/a.mp4", "frames/%d.png"] {
        let mut command = folder.command(&format!("{RENDER} -o {out} --seconds 80000"));
        let mut render = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(render.stderr.take().unwrap()).lines();
        assert!(said.any(|line| line.unwrap() == "under way"));
        render.kill().unwrap();
        render.wait().unwrap();
    }
    assert_eq!(std::fs::read(&older).unwrap(), b"older");
    folder.run(&format!("{RENDER} -o out/a.mp4 --seconds 0.1")).expect(0, &[]);
    assert_eq!(&std::fs::read(&older).unwrap()[4..8], b"ftyp");
    folder
        .run(&format!("{RENDER} -o frames/%d.png --range 0..19 --resume"))
        .expect(0, &["whole already"]);
    (0..20).for_each(|frame| _ = Picture::open(&folder.path(&format!("frames/{frame}.png"))));
}
