//! A window closes when it is asked to, and its recording and edits outlast it.

use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use crate::desktop::Desktop;

const RED: u32 = 0xcc0000;

/// Opens a window that records, and presses the space bar, whose callback ends with `then`.
fn press_space(then: &str) -> Desktop {
    let mut desktop = Desktop::new("800x600");
    // lavapipe ends a loop after 65,535 rounds, which for this many pixels takes minutes.
    desktop.folder.write(
        "endless.frag",
        "vec4 effect(vec2 uv) { while (uv.x < 5.0) uv = sin(cos(uv.yx * 3.0) * 3.0); return uv.xyxy; }",
    );
    desktop.folder.scene(&format!(
        "ink.scene {{ background = '#c00' }} ink.bind {{ go = 'space' }}
        ink.on('go', function() print 'pressed' {then} end)"
    ));
    desktop.open("scene.lua --size 800x600 --record take.json");
    desktop.wait_for(RED, 400_000);
    desktop.focus();
    desktop.xdotool("key space");
    desktop.wait_until("the press", |desktop| desktop.log().contains("pressed"));
    desktop
}

#[track_caller]
fn expect_recording(desktop: &Desktop, name: &str) {
    let text = std::fs::read_to_string(desktop.folder.path(name)).unwrap();
    assert!(text.contains(r#"{"control":["space",1.0]}"#) && text.ends_with("]}\n"), "{text}");
}

#[test]
fn a_signal_or_the_loss_of_the_display_writes_the_recording() {
    for (name, signal) in [("INT", None), ("TERM", Some(15)), ("HUP", Some(1))] {
        let mut desktop = press_space("");
        desktop.signal(name);
        assert_eq!(desktop.ended().signal(), signal);
        expect_recording(&desktop, "take.json");
    }
    let mut desktop = press_space("");
    desktop.stop_server();
    assert!(!desktop.ended().success());
    expect_recording(&desktop, "take.json");
}

#[test]
fn a_script_that_is_stuck_for_good_leaves_its_recording() {
    let mut desktop = press_space("string.rep('a', 60):find(string.rep('a*', 30) .. 'b')");
    assert_eq!(desktop.ended().code(), Some(1));
    assert!(desktop.log().contains("scene.lua:3: the script was stopped"), "{}", desktop.log());
    expect_recording(&desktop, "take.json");
}

#[test]
fn a_window_whose_shader_never_ends_still_closes() {
    let ways: [fn(&Desktop); 2] =
        [|desktop| desktop.xdotool("key Escape"), |desktop| desktop.signal("INT")];
    for close in ways {
        let mut desktop = press_space("ink.effect { 'endless.frag' }");
        desktop.xdotool("sleep 2");
        assert!(desktop.screenshot().count_of(RED) > 790 * 600, "the shader has ended");
        let start = Instant::now();
        close(&desktop);
        assert_eq!(desktop.closed(), "pressed\n");
        assert!(start.elapsed() < Duration::from_secs(15));
        expect_recording(&desktop, "take.json");
    }
}

#[test]
fn a_recording_whose_name_was_taken_meanwhile_is_kept_under_another() {
    let mut desktop = press_space("");
    let notes = desktop.folder.write("take.json", "notes");
    desktop.xdotool("key Escape");
    assert_eq!(desktop.ended().code(), Some(1));
    assert!(desktop.log().contains("kept as 'take-1.json'"), "{}", desktop.log());
    assert_eq!(std::fs::read(notes).unwrap(), b"notes");
    expect_recording(&desktop, "take-1.json");
}

#[test]
fn escape_closes_a_popup_and_drops_the_selection_before_it_closes_the_window() {
    let mut desktop = Desktop::new("900x600");
    desktop.folder.scene("ink.scene { background = '#c00' } ink.sun {}");
    desktop.open("scene.lua --size 900x600 --aa off");
    desktop.wait_for(RED, 400_000);
    desktop.open_inspector();
    desktop.click("sun at scene.lua:2");
    desktop.click("space");
    desktop.wait_for_text("camera");
    desktop.act("key Escape");
    assert!(!desktop.shows("camera") && desktop.shows("intensity"));
    desktop.act("key Escape");
    assert!(desktop.shows("background"));
    desktop.xdotool("key Escape");
    assert_eq!(desktop.closed(), "");
}

#[test]
fn unsaved_edits_come_back_after_quitting_and_after_a_crash() {
    let mut desktop = Desktop::new("900x600");
    let script = desktop.folder.scene("ink.scene { background = '#c00' }");
    let text = std::fs::read(&script).unwrap();
    let open = |desktop: &mut Desktop, color| {
        desktop.open("scene.lua --size 900x600 --aa off");
        desktop.wait_for(color, 400_000);
        desktop.open_inspector();
    };
    open(&mut desktop, RED);
    desktop.enter("background hex", "00cc00");
    desktop.xdotool("key Escape");
    assert!(desktop.closed().contains("unsaved changes, which come back"));

    open(&mut desktop, 0x00cc00);
    desktop.enter("background hex", "0000cc");
    let drafts = desktop.folder.path(".data/inkpop/drafts");
    let is_kept = |_: &Desktop| {
        let texts = drafts
            .read_dir()
            .unwrap()
            .flatten()
            .flat_map(|entry| std::fs::read_to_string(entry.path()));
        String::from_iter(texts).contains("#0000cc")
    };
    desktop.wait_until("the draft", is_kept);
    desktop.signal("KILL");
    assert_eq!(desktop.ended().signal(), Some(9));

    open(&mut desktop, 0x0000cc);
    desktop.click("Reset all");
    desktop.xdotool("key Escape");
    assert_eq!((desktop.closed(), is_kept(&desktop)), (String::new(), false));
    assert_eq!(std::fs::read(script).unwrap(), text);
}
