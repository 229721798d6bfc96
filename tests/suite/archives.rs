//! Models and motions in zip archives.

use std::io::{Cursor, Write};

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8};
use zip::write::SimpleFileOptions;

use crate::gltf_builder::{Asset, scene};
use crate::harness::{Folder, fuzz_factor};

/// The writer takes only UTF-8, so each name is written as a stand-in and replaced afterwards.
pub fn zip(page: &'static Encoding, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let names = Vec::from_iter(files.iter().zip('A'..).map(|(file, letter)| {
        let name = page.encode(file.0).0;
        (letter.to_string().repeat(name.len()), name)
    }));
    for (file, (stand_in, _)) in files.iter().zip(&names) {
        writer.start_file(stand_in, SimpleFileOptions::default()).unwrap();
        writer.write_all(file.1).unwrap();
    }
    let mut bytes = writer.finish().unwrap().into_inner();
    for (stand_in, name) in names {
        while let Some(at) = bytes.windows(name.len()).rposition(|one| one == stand_in.as_bytes()) {
            bytes[at..][..name.len()].copy_from_slice(&name);
        }
    }
    bytes
}

pub fn green(folder: &Folder) -> Vec<u8> {
    folder.image("green.png", 1, &[[0, 255, 0, 255]]);
    let bytes = std::fs::read(folder.path("green.png")).unwrap();
    std::fs::remove_file(folder.path("green.png")).unwrap();
    bytes
}

#[test]
fn a_model_finds_its_texture_in_any_code_page_and_nothing_is_unpacked() {
    // The second byte of 表 in Shift-JIS is a backslash.
    for (page, texture) in
        [(SHIFT_JIS, "表情/顔.png"), (GBK, "贴图/头发.png"), (UTF_8, "ボディ/A.png")]
    {
        let folder = Folder::new();
        let model = Asset::textured_by(&texture.replace('/', "\\").to_lowercase()).glb();
        let (image, stored) = (green(&folder), format!("pack/{texture}"));
        let files = [
            ("__MACOSX/pack/._hero.glb", &[0; 9000][..]),
            ("pack/hero.glb", &model),
            (&stored, &image),
        ];
        folder.write("hero.ZIP", zip(page, &files));
        folder.render(&scene("hero.ZIP", ""), "").expect(0.0, 0.0, 0x00ff00);
        assert!(!folder.names_in("").contains(&"pack".to_owned()));
    }
}

#[test]
fn the_largest_model_opens_and_a_path_names_any_other() {
    let folder = Folder::new();
    let walk = Asset::new().clip("walk").track(
        (0, "translation"),
        "LINEAR",
        &[0.0, 2.0],
        &[[0.0; 3], [2.0; 3]],
    );
    let small = Asset::new().with("nodes/0/name", "small");
    folder.write(
        "pack.zip",
        zip(UTF_8, &[("a/small.glb", &small.glb()), ("a/walk.glb", &walk.glb())]),
    );
    let opened = folder
        .run("inspect pack.zip")
        .expect(0, &["opened 'a/walk.glb'", "'pack.zip/a/small.glb'"]);
    assert!(opened.stdout.contains("walk"));
    assert!(folder.run("inspect pack.zip/a/small.glb").expect(0, &[]).stdout.contains("small"));
    folder.write("card.glb", Asset::new().glb());
    folder.run("check card.glb --motion pack.zip/a/walk.glb").expect(0, &[]);
    folder.refuses("ink.model { 'pack.zip/a/wlak.glb' }", &["did you mean 'pack.zip/a/walk.glb'"]);
}

#[test]
fn a_bad_archive_is_explained() {
    let (folder, whole) = (Folder::new(), zip(UTF_8, &[("hero.glb", &Asset::new().glb())]));
    let with_stated_size = |size: u32| {
        let (mut bytes, entry) =
            (whole.clone(), whole.windows(4).rposition(|one| one == b"PK\x01\x02").unwrap());
        bytes[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    for (file, message) in [
        (whole[..whole.len() / 2].to_vec(), "download it again"),
        (
            zip(UTF_8, &[("readme.txt", b"hello")]),
            "no model or motion that inkpop reads; it has [readme.txt]",
        ),
        (zip(UTF_8, &[("../hero.glb", &Asset::new().glb())]), "no model or motion"),
        (with_stated_size(100), "download it again"),
        (with_stated_size(3 << 30), "too large"),
    ] {
        folder.write("a.zip", file);
        folder.run("inspect a.zip").expect(1, &["a.zip", message]);
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 * fuzz_factor() {
        let mut file = whole.clone();
        file[random.usize(whole.len() - 90..whole.len())] = random.u8(..);
        folder.write("a.zip", file);
        assert!(matches!(folder.run("inspect a.zip").code, Some(0 | 1)));
    }
}
