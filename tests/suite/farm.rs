//! Render farms: the manual's Slurm job, and joining a sequence into a film.

use crate::harness::{Folder, Outcome, ROOT, read};
use crate::sound::ffmpeg;

const SPINNING: &str = "ink.sun {} ink.camera { shutter = 0.5 } ink.box {}:animate { rotation = { {0, 0, 0}, {0, 900, 0} }, seconds = 9 }";

#[test]
fn a_joined_sequence_is_the_film_that_one_command_makes() {
    let folder = Folder::new();
    folder.scene(&format!(
        "{SPINNING} ink.after(0.2, function() ink.sound {{ [[{ROOT}/assets/duel/hit.flac]] }} end)"
    ));
    let render = |flags: &str| folder.run(&format!("render scene.lua --fps 10 {flags}"));
    render("--size 32x32 --aa 2 --validate --seconds 1 -o whole.mp4").expect(0, &[]);
    render("--size 32x32 --aa 2 --validate --seconds 1 -o frames/f%03d.png").expect(0, &[]);
    Outcome::of(
        &mut folder.driverless("render scene.lua --fps 10 --from frames/f%03d.png -o joined.mp4"),
    )
    .expect(0, &["joined.mp4"]);
    let [whole, joined] =
        ["whole.mp4", "joined.mp4"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert!(whole == joined);
    assert!(ffmpeg(&folder, "-i joined.mp4 -ac 1 -f s8 -").iter().any(|&sample| sample as i8 > 50));

    folder.write("frames/f008.png", "half");
    render("--from frames/f%03d.png -o bad.mp4")
        .expect(1, &["frame 8, 'frames/f008.png'", "--resume"]);
    [2, 4, 5, 6].iter().for_each(|frame| {
        std::fs::remove_file(folder.path(&format!("frames/f00{frame}.png"))).unwrap()
    });
    render("--from frames/f%03d.png --seconds 1.2 -o bad.mp4")
        .expect(1, &["lacks frames 2, 4..6, 10..11"]);
    assert!(!folder.path("bad.mp4").exists());
}

#[test]
#[ignore = "it starts Slurm's daemons; ./dev test --full installs them"]
fn the_manuals_slurm_job_survives_a_killed_task() {
    let (folder, manual) = (Folder::new(), read("docs/films.md"));
    let job = manual.split("```").find(|block| block.contains("#SBATCH")).unwrap();
    folder.write(
        "job.sh",
        job.strip_prefix("sh\n").unwrap().replace("--resume", "--resume --size 48x48 --aa 2"),
    );
    folder.scene(SPINNING);
    let outcome = Outcome::of(&mut folder.shell(&format!("bash {ROOT}/tests/slurm.sh job.sh")))
        .expect(0, &[]);
    assert!(outcome.stdout.contains("were whole already"), "{}", outcome.stdout);
    folder
        .run("render scene.lua -o alone/%04d.png --range 0..2399 --size 48x48 --aa 2")
        .expect(0, &[]);
    assert_eq!(folder.names_in("alone").len(), 2400);
    for name in folder.names_in("alone") {
        let [alone, farmed] = ["alone", "frames"]
            .map(|one| std::fs::read(folder.path(&format!("{one}/{name}"))).unwrap());
        assert!(alone == farmed, "{name}");
    }
}
