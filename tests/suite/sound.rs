//! The sound of a film.

use std::process::Command;

use crate::harness::{Folder, Outcome};

const RENDER: &str = "render scene.lua --size 16x16 --aa off --fps 10 --validate";
const FILMS: [&str; 3] = ["out.mp4", "out.webm", "out.mov"];
/// An ffmpeg input that is silent for a second, and then loud for half a second.
const LATE_TONE: &str = "-f lavfi -i aevalsrc='gte(t,1)*sin(2000*t)':d=1.5";

pub fn ffmpeg(folder: &Folder, arguments: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    command.current_dir(folder.path("")).args(["-v", "error"]).args(arguments.split(' '));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

/// For each tenth of a second, `#` if the film is loud and `.` if not.
fn loudness(folder: &Folder, film: &str) -> String {
    let samples = ffmpeg(folder, &format!("-i {film} -ac 1 -ar 8000 -f s8 -"));
    let loud = |tenth: &[u8]| tenth.iter().filter(|&&one| (one as i8).unsigned_abs() > 10).count();
    samples
        .as_chunks::<800>()
        .0
        .iter()
        .map(|tenth| if loud(tenth) > 400 { '#' } else { '.' })
        .collect()
}

#[test]
fn a_film_takes_its_sound_from_the_time_of_its_first_frame() {
    let (folder, song) = (Folder::new(), "-a song: 100%.wav");
    ffmpeg(&folder, &format!("{LATE_TONE} tone.wav"));
    std::fs::rename(folder.path("tone.wav"), folder.path(song)).unwrap();
    folder.scene("");
    for film in FILMS {
        for (range, expected) in [("5..19", ".....#####....."), ("30..32", "...")] {
            let mut command = folder.command(&format!("{RENDER} --range {range} -o {film}"));
            Outcome::of(command.arg(format!("--audio={song}"))).expect(0, &[]);
            assert_eq!(loudness(&folder, film), expected, "{film}");
        }
    }
}

#[test]
fn surround_sound_damaged_frames_and_joined_files_all_give_a_film() {
    let folder = Folder::new();
    folder.scene("");
    ffmpeg(&folder, &format!("{LATE_TONE} -af aformat=channel_layouts=5.1(side) surround.flac"));
    ffmpeg(&folder, &format!("{LATE_TONE} -b:a 64k whole.mp3"));
    ffmpeg(&folder, "-f lavfi -i anullsrc=r=48000:cl=stereo -t 0.45 silence.mp3");
    ffmpeg(&folder, "-ss 0.5 -i whole.mp3 -ar 22050 rest.mp3");
    let read = |name| std::fs::read(folder.path(name)).unwrap();
    let mut damaged = read("whole.mp3");
    damaged[3000..3300].fill(0);
    folder.write("damaged.mp3", damaged);
    folder.write("joined.mp3", [read("silence.mp3"), read("rest.mp3")].concat());
    for song in ["surround.flac", "damaged.mp3", "joined.mp3"] {
        for film in FILMS {
            folder.run(&format!("{RENDER} --seconds 2 -o {film} --audio {song}")).expect(0, &[]);
            let heard = loudness(&folder, film);
            let is_in_time = heard.starts_with(".........") && heard[11..].starts_with("###");
            assert!(is_in_time && heard.len() == 20, "{song} in {film}: {heard}");
        }
    }
}

#[test]
fn a_file_without_sound_is_refused_before_the_script_runs() {
    let folder = Folder::new();
    folder.scene("print 'running'");
    folder.image("cover.png", 1, &[[255; 4]]);
    folder
        .run(&format!("{RENDER} --seconds 1 --audio scene.lua -o out.gif"))
        .expect(2, &["cannot hold sound"]);
    for (song, cause) in [("scene.lua", "ffmpeg failed"), ("cover.png", "it holds no sound")] {
        let outcome = folder.run(&format!("{RENDER} --seconds 1 --audio {song} -o out.mp4"));
        assert!(!outcome.expect(1, &[&format!("{song}': {cause}")]).stderr.contains("running"));
    }
    assert_eq!(folder.names_in(""), ["cover.png", "scene.lua"]);
}
