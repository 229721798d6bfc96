//! Every example draws.

use crate::harness::{Folder, Outcome, Picture, ROOT};

#[test]
fn every_example_draws_something() {
    let scripts = std::fs::read_dir(format!("{ROOT}/scripts/examples")).unwrap().flatten();
    let scripts = scripts
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|kind| kind == "lua"));
    let mut count = 0;
    for script in scripts {
        let folder = Folder::new();
        let mut command =
            folder.command("render -o out.png --size 96x54 --aa fast --time 0.7 --validate");
        let outcome = Outcome::of(command.arg(&script));
        assert_eq!((outcome.code, &*outcome.stderr), (Some(0), ""), "{}", script.display());
        let picture = Picture::open(&folder.path("out.png"));
        let corner = picture.0.get_pixel(0, 0).0;
        assert!(picture.count(|pixel| pixel != corner) > 200, "{}", script.display());
        count += 1;
    }
    assert!(count >= 25);
}
