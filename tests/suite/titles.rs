//! Shaped text, subtitles and panels.

use crate::harness::{Folder, Picture, render};

const STAGE: &str = "ink.scene { background = '#000' }";
const FLAGS: &str = "--size 384x216";

fn text(fields: &str) -> Picture {
    render(&format!("{STAGE} ink.text {{ size = 200, outline = 0, {fields} }}"), FLAGS)
}

/// The width and height of what is not black.
fn extent(picture: &Picture) -> [u32; 2] {
    let lit = Vec::from_iter(
        picture.0.enumerate_pixels().filter(|pixel| pixel.2[0] > 100).map(|(x, y, _)| [x, y]),
    );
    [0, 1].map(|axis| {
        1 + lit.iter().map(|at| at[axis]).max().unwrap()
            - lit.iter().map(|at| at[axis]).min().unwrap()
    })
}

/// The runs of columns that have ink.
fn pieces(picture: &Picture) -> usize {
    let inked = Vec::from_iter((0..384).map(|x| (0..216).any(|y| picture.0[(x, y)][0] > 100)));
    inked.split(|is_inked| !is_inked).filter(|run| !run.is_empty()).count()
}

#[test]
fn japanese_has_its_own_glyphs_and_arabic_is_joined() {
    // The character for "one" is a single horizontal stroke, nearly an em wide.
    let [width, height] = extent(&text("'一'"));
    assert!((25..30).contains(&width) && height < 7, "{width}x{height}");
    assert_eq!([pieces(&text("'سلم'")), pieces(&text("'س ل م'"))], [1, 3]);
}

#[test]
fn lines_wrap_at_words_and_between_kanji() {
    for words in ["'one two three four five'", "'国国国国国国国国国国'"] {
        let ([long, low], [short, tall]) =
            (extent(&text(words)), extent(&text(&format!("{words}, wrap = 0.5"))));
        assert!(long > 250 && short <= 192 && tall >= low + 36, "{long}x{low} {short}x{tall}");
    }
}

#[test]
fn a_font_is_a_file_or_an_installed_family_and_falls_back() {
    let folder = Folder::new();
    folder.write("thin.ttf", notosans::REGULAR_TTF);
    let ink = |fields: &str| {
        let body = format!("{STAGE} ink.text {{ size = 200, outline = 0, {fields} }}");
        folder.render(&body, FLAGS).count(|pixel| pixel[0] > 100)
    };
    assert!(ink("'Hill', font = 'thin.ttf'") < ink("'Hill'") * 4 / 5);
    assert!(ink("'国', font = 'thin.ttf'") > 200);
    assert_ne!(ink("'国', font = 'noto serif cjk jp'"), ink("'国'"));
    assert!(text("'国', italic = true").differences(&text("'国'"), 50) > 50);
}

#[test]
fn subtitles_follow_film_time_however_the_file_was_saved() {
    let folder = Folder::new();
    let clean =
        "1\n00:00:00,500 --> 00:00:01,000\n行く <3\n42\n\n2\n00:00:01,000 --> 00:00:02,000\nb\n";
    let messy = "\u{feff}\r\n1\r\n00:00:00.500 --> 00:00:01.000 X1:0\r\n{\\an8}<i>行く</i> <3 \r\n<font color=\"red\">42</font>\r\n\r\n\r\n2\r\n0:00:01,000-->0:00:02,000\r\nb";
    let utf16 = Vec::from_iter(messy.encode_utf16().flat_map(u16::to_le_bytes));
    let at = |time: f32| {
        folder.render(
            &format!("{STAGE} ink.hit_stop(9) ink.subtitles {{ 'a.srt' }}"),
            &format!("{FLAGS} --time {time}"),
        )
    };
    let expected = render(
        &format!(
            "{STAGE} ink.text {{ '行く <3\\n42', size = 72, outline = 5, position = {{0.5, 0.94}}, anchor = {{0.5, 1}} }}"
        ),
        FLAGS,
    );
    for file in [clean.as_bytes(), messy.as_bytes(), &utf16] {
        folder.write("a.srt", file);
        assert_eq!(at(0.5).differences(&expected, 0), 0);
    }
    assert_eq!([0.49, 2.0].map(|time| at(time).count_of(0x000000)), [384 * 216; 2]);
    folder.write("a.srt", encoding_rs::SHIFT_JIS.encode(clean).0);
    folder.refuses("ink.subtitles { 'a.srt' }", &["a.srt:3", "UTF-8"]);
    folder.write("a.srt", clean.replace('b', "\u{10fffd}"));
    folder.refuses("ink.subtitles { 'a.srt' }", &["a.srt:7", "no font has a glyph"]);
}

#[test]
fn panels_are_anchored_keep_their_images_shape_and_stack_with_text() {
    let folder = Folder::new();
    folder.image("logo.png", 4, &[[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 0]]);
    let picture = folder.render(
        "ink.text { 'hidden' } ink.panel { color = '#00f' }
        ink.panel { 'logo.png', width = 800, position = {1, 1}, anchor = {1, 1} }
        ink.panel { width = 400, height = 200, color = '#0f0', outline = 20, outline_color = '#fff', position = {0.5, 0.5}, anchor = {0.5, 0.5} }
        ink.panel { width = 200, height = 200, radius = 100, color = '#ff0', position = {0, 0.75} }",
        FLAGS,
    );

    assert_eq!(
        [0x00ff00, 0xffffff].map(|color| picture.count_of(color)),
        [80 * 40, 88 * 48 - 80 * 40]
    );
    assert!(
        picture.count(|pixel| pixel[0] > 187 && pixel[1] > 187 && pixel[2] < 190).abs_diff(1257)
            < 30
    );
    for (x, y, color) in [
        (230, 177, [255, 0, 0]),
        (230, 175, [0, 0, 255]),
        (222, 200, [0, 0, 255]),
        (380, 200, [0, 0, 255]),
    ] {
        assert_eq!(picture.0[(x, y)].0[..3], color, "{x}, {y}");
    }
}
