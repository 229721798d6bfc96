//! The scenes that ship: the examples and the demo.

use crate::harness::{Folder, Picture, example_scripts, render_shipped};

#[test]
fn every_example_draws_something() {
    let scripts = example_scripts();
    assert!(scripts.len() >= 25);
    for script in scripts {
        let picture = render_shipped(Some(&script), "--size 96x54 --aa fast --time 0.7");
        let corner = picture.0.get_pixel(0, 0).0;
        assert!(picture.count(|pixel| pixel != corner) > 200, "{script}");
    }
}

#[test]
fn each_of_the_demo_s_keys_changes_the_picture() {
    let folder = Folder::new();
    let after = |keys: &[&str]| {
        folder.recording(&Vec::from_iter(keys.iter().map(|&key| (2, key, true))));
        let flags = "--size 320x180 --aa off --time 1.03 --set keys=false --validate";
        folder.run(&format!("render --replay take.json -o out.png {flags}")).expect(0, &[]);
        Picture::open(&folder.path("out.png"))
    };
    let untouched = after(&[]);
    for key in ["1", "2", "3", "4", "5", "6", "7", "8", "d", "pad_south"] {
        assert!(after(&[key]).differences(&untouched, 8) > 4, "{key}");
    }
}
