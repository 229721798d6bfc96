//! `inkpop doctor`. `./dev update` draws its references again.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::harness::{Folder, Outcome, ROOT};

fn report(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

fn pictures(report: &str) -> Vec<image::RgbImage> {
    let decode = |rest: &str| {
        let file = BASE64_STANDARD.decode(rest.split('\'').next().unwrap()).unwrap();
        image::load_from_memory(&file).unwrap().into_rgb8()
    };
    report.split("src='data:image/png;base64,").skip(1).map(decode).collect()
}

/// The pixels that the first check's map marks as wrong: those left of `column`, and the rest.
fn wrong_pixels(report: &str, column: u32) -> [Vec<(u32, u32)>; 2] {
    let map = &pictures(report)[2];
    let wrong = map.enumerate_pixels().filter(|pixel| pixel.2.0 == [255, 0, 0]);
    let (left, right) = wrong.map(|(x, y, _)| (x, y)).partition(|pixel| pixel.0 < column);
    [left, right]
}

/// A folder of shaders in which one file has a text replaced.
fn altered(folder: &Folder, file: &str, from: &str, to: &str) {
    folder.run(&format!("copy-shader {file}")).expect(0, &[]);
    let text = report(folder, &format!("shaders/{file}"));
    assert!(text.contains(from));
    folder.write(&format!("shaders/{file}"), text.replace(from, to));
}

#[test]
fn every_check_passes_and_the_report_stands_alone() {
    let folder = Folder::new();
    let mut command = folder.command("doctor --validate --size 64x36");
    let said = Outcome::of(command.env_remove("INKPOP_ALLOW"));
    println!("{}", said.stdout);
    said.expect(0, &["every check passed"]);
    assert_eq!(folder.names_in(""), ["inkpop-doctor.html"]);
    let report = report(&folder, "inkpop-doctor.html");
    let references = std::fs::read_dir(format!("{ROOT}/assets/doctor")).unwrap().count();
    assert_eq!([pictures(&report).len(), report.matches("src=").count()], [3 * references; 2]);
    for text in ["Every check passed", "Vulkan 1.", "gbuffer", " ms\n", "lighting/deferred.frag"] {
        assert!(report.contains(text), "{text}");
    }
    assert!(!report.contains("href=") && !report.contains(ROOT));
}

#[test]
fn a_picture_that_has_lost_its_lines_fails_and_the_map_shows_where() {
    let folder = Folder::new();
    // The references come from one driver, and another may differ in a few pixels anywhere.
    folder.run("doctor --only patterns -o unaltered.html").expect(0, &[]);
    let [left, right] = wrong_pixels(&report(&folder, "unaltered.html"), 191);
    altered(
        &folder,
        "outline/ink.frag",
        "void main() {",
        "void main() { if (gl_FragCoord.x > 192.0) discard;",
    );
    let said = folder.run("doctor --only patterns,canny --shaders shaders -o out/a.html");
    assert!(said.expect(1, &["failed: patterns;", "out/a.html"]).stdout.contains("FAILED"));
    let report = report(&folder, "out/a.html");
    assert!(report.contains("patterns: failed") && report.contains("canny: passed"));
    let wrong = wrong_pixels(&report, 191);
    assert_eq!(wrong[0], left);
    assert!(wrong[1].len() > right.len() + 100);
}

#[test]
fn a_failure_is_reported_without_the_user_s_folders_and_the_other_checks_go_on() {
    let folder = Folder::new();
    altered(&folder, "post/canny/lines.frag", "void main() {", "void main() { <oops>");
    let mut command = folder.command("doctor --only canny,shaders --shaders");
    Outcome::of(command.arg(folder.path("shaders"))).expect(1, &["failed: canny;"]);
    let text = report(&folder, "inkpop-doctor.html");
    assert!(text.contains("&lt;oops&gt;") && text.contains("shaders: passed"), "{text}");
    assert!(!text.contains(folder.path("").to_str().unwrap().trim_end_matches('/')));

    let mut command = folder.command("doctor --only canny");
    Outcome::of(command.env("INKPOP_TEST_SUBMISSIONS", "0")).expect(1, &[]);
    assert!(report(&folder, "inkpop-doctor.html").contains("stopped responding"));
}

#[test]
fn wrong_usage_or_a_missing_driver_writes_nothing() {
    let folder = Folder::new();
    folder.run("doctor -o scene.lua").expect(2, &[".html"]);
    folder.run("doctor --only demoo").expect(2, &["demo"]);
    folder.run("doctor --device none-such").expect(3, &["inkpop devices"]);
    Outcome::of(&mut folder.driverless("doctor")).expect(3, &["no usable Vulkan driver"]);
    assert!(folder.names_in("").is_empty());
}
