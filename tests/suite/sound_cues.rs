//! `ink.sound`: in films, in the window, and as numbers that a script reads.

use crate::desktop::Desktop;
use crate::harness::Folder;
use crate::sound::ffmpeg;

const RENDER: &str = "render scene.lua --size 16x16 --aa off --validate";
/// Ten milliseconds at half of full scale.
const CLICK: &str = "-f lavfi -i aevalsrc=0.5:s=48000 -af atrim=end_sample=480 click.wav";

fn with_click() -> Folder {
    let folder = Folder::new();
    ffmpeg(&folder, CLICK);
    folder
}

fn track(folder: &Folder, flags: &str) -> Vec<[f32; 2]> {
    folder.run(&format!("{RENDER} {flags} -o out.mov")).expect(0, &[]);
    bytemuck::pod_collect_to_vec(&ffmpeg(folder, "-i out.mov -ac 2 -ar 48000 -f f32le -"))
}

/// The samples at which the left channel rises from silence.
fn onsets(track: &[[f32; 2]]) -> Vec<usize> {
    let is_loud = |at: usize| track[at][0].abs() > 0.01;
    (0..track.len()).filter(|&at| is_loud(at) && (at == 0 || !is_loud(at - 1))).collect()
}

#[test]
fn cues_land_on_their_samples_at_any_frame_rate_and_through_a_hit_stop() {
    let folder = with_click();
    folder.scene(
        "local function click() ink.sound { 'click.wav' } end
        click() ink.after(0.123, click) ink.sound { 'click.wav', delay = 0.3001 }
        ink.after(0.5, function() ink.hit_stop(0.25) ink.after(0.1, click, 'film') ink.after(0.11, click) end)",
    );
    for fps in [1, 24, 30] {
        let all = track(&folder, &format!("--seconds 1 --fps {fps}"));
        assert_eq!(
            (all.len(), onsets(&all)),
            (48_000, vec![0, 5904, 14_405, 28_800, 41_280]),
            "{fps}"
        );
    }
    assert_eq!(onsets(&track(&folder, "--range 5..9 --fps 10")), [4800, 17_280]);
}

#[test]
fn volume_pan_loops_and_a_song_add_up() {
    let folder = with_click();
    ffmpeg(&folder, "-f lavfi -i aevalsrc=0.1|0.1:s=48000:d=1 song.wav");
    folder.scene(
        "local hum = ink.sound { 'click.wav', loop = true, pan = 0.5 }
        hum:animate { volume = { 0, 1 }, seconds = 0.5 }
        ink.after(0.75, function() hum:destroy() end)",
    );
    let all = track(&folder, "--seconds 1 --audio song.wav");
    for (at, expected) in [(12_000, [0.225, 0.35]), (30_000, [0.35, 0.6]), (40_000, [0.1, 0.1])] {
        assert!((0..2).all(|side| (all[at][side] - expected[side]).abs() < 1e-3), "{:?}", all[at]);
    }
}

#[test]
fn every_format_and_rate_starts_on_time_and_has_its_loudness_in_its_band() {
    let folder = Folder::new();
    let tone = "-f lavfi -i aevalsrc='0.5*gte(t,0.25)*cos(2*PI*1000*t)':d=1";
    let files = [
        "-ar 8000 -c:a pcm_u8 a.wav",
        "-ar 96000 -c:a pcm_s24le b.WAV",
        "c.mp3",
        "d.ogg",
        "-ar 22050 e.flac",
    ];
    for flags in files {
        ffmpeg(&folder, &format!("{tone} {flags}"));
        folder.scene(&format!(
            "local tone = ink.sound {{ '{}' }}
            ink.after(0.1, function() assert(tone.playing and tone.loudness < 0.01) end)
            ink.after(0.5, function() print(('%.2f %.2f %.2f'):format(tone.loudness, tone.bands[5], tone.bands[3])) end)",
            flags.rsplit(' ').next().unwrap()
        ));
        folder.run(&format!("{RENDER} --time 0.6 -o a.png")).expect(0, &["0.3", " 0.3", " 0.00"]);
        let start =
            track(&folder, "--seconds 0.5").iter().position(|frame| frame[0] > 0.25).unwrap();
        assert!(start.abs_diff(12_000) <= 4, "{flags}: {start}");
    }
}

#[test]
fn a_bad_sound_font_or_subtitle_file_is_named_before_any_frame_is_drawn() {
    let folder = Folder::new();
    for name in ["wav", "flac", "ogg"] {
        ffmpeg(&folder, &format!("-f lavfi -i anoisesrc=d=3 whole.{name}"));
        let whole = std::fs::read(folder.path(&format!("whole.{name}"))).unwrap();
        folder.write(
            &format!("cut.{name}"),
            &whole[..if name == "ogg" { 2000 } else { whole.len() / 2 }],
        );
    }
    folder.write("text.mp3", "not a sound");
    folder.write("cut.ttf", &notosans::REGULAR_TTF[..50_000]);
    folder.write("bad.srt", "1\n00:00:01,000 --> 00:00:02,000\nHi\n\n2\n00:00:03 -> 4\nThere\n");
    let cases = [
        ("ink.sound { 'gone.wav' }", "cannot open sound 'gone.wav'"),
        ("ink.sound { 'cut.wav' }", "'cut.wav': it is damaged or cut short after 1."),
        ("ink.sound { 'cut.flac' }", "'cut.flac': it is damaged"),
        ("ink.sound { 'cut.ogg' }", "'cut.ogg': it is damaged"),
        ("ink.sound { 'text.mp3' }", "'text.mp3': it is damaged, or no WAV"),
        ("ink.text { 'a', font = 'cut.ttf' }", "cannot open font 'cut.ttf': it is damaged"),
        ("ink.text { 'a', font = 'Noto Sans CJK JQ' }", "did you mean 'Noto Sans CJK"),
        ("ink.subtitles { 'bad.srt' }", "bad.srt:6: expected a subtitle's times"),
        ("ink.text { '\\u{10FFFD}' }", "no font has a glyph for '\\u{10fffd}' (U+10FFFD)"),
    ];
    for (call, message) in cases {
        folder.scene(&format!("ink.after(0.5, function() {call} end)"));
        folder
            .run(&format!("{RENDER} --seconds 1 -o out/%d.png"))
            .expect(1, &["scene.lua:2", message]);
        assert!(!folder.path("out").exists(), "{call}");
    }
}

#[test]
fn finished_sounds_are_freed() {
    let folder = with_click();
    folder.scene("function ink.update() for _ = 1, 10 do ink.sound { 'click.wav' } end end");
    folder.run(&format!("{RENDER} --time 10 -o a.png")).expect_silence();
}

#[test]
fn the_window_plays_through_the_device_or_says_once_that_there_is_none() {
    let mut desktop = Desktop::new("320x240");
    let heard = desktop.folder.path("heard.raw");
    ffmpeg(&desktop.folder, "-f lavfi -i aevalsrc=0.125:s=48000:d=60 song.wav");
    ffmpeg(&desktop.folder, CLICK);
    desktop.folder.scene("ink.sound { 'click.wav', loop = true }");
    // The null device takes samples as fast as they come, so a pipe that closes bounds the recording.
    let recorder =
        format!("|tail -c +400001 | head -c 400000 >{}; cat >/dev/null", heard.display());
    desktop.folder.write(
        ".alsa.conf",
        format!(
            "pcm.default {{ type file slave.pcm {{ type null }} format raw file \"{recorder}\" }}"
        ),
    );
    desktop.open("scene.lua --size 64x64 --audio song.wav");
    desktop.wait_until("the sound", |_| {
        let samples = std::fs::read(&heard).unwrap_or_default();
        samples.as_chunks().0.iter().any(|&one| (f32::from_ne_bytes(one) - 0.625).abs() < 1e-3)
    });
    desktop.signal("TERM");
    desktop.ended();

    desktop.folder.write(".alsa.conf", "");
    desktop.open("scene.lua --size 64x64 --frames 20");
    assert!(desktop.ended().success());
    assert!(
        desktop.log().contains("no sound device") && desktop.log().lines().count() == 1,
        "{}",
        desktop.log()
    );
}
