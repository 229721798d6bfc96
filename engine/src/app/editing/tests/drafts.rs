//! Unsaved edits on the disk.

use super::*;
use crate::app::editing::DraftFile;

fn draft_file(session: &Session) -> DraftFile {
    DraftFile::in_folder(Some(session.path("drafts")), Some(&session.path("scene.lua")))
}

fn write(file: &mut DraftFile, edits: &Edits) {
    let draft = file.encode(edits);
    file.write(draft.as_deref()).unwrap();
}

fn drafts(session: &Session) -> Vec<PathBuf> {
    let paths = session.path("drafts").read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "json")).collect()
}

#[test]
fn each_window_has_a_draft_of_its_own_which_goes_with_the_last_edit() {
    let mut session = Session::new("ink.sphere {}");
    let (mut first, mut second) = (draft_file(&session), draft_file(&session));
    session.set("sphere", "radius", "2");
    write(&mut first, &session.edits);
    assert!(second.adopt().0.all().is_empty());
    session.set("sphere", "radius", "3");
    write(&mut second, &session.edits);
    drop((first, second));

    for radius in ["2", "3"] {
        let mut file = draft_file(&session);
        session.edits = file.adopt().0;
        session.rewrite("-- A new line.\nink.sphere {}");
        assert_eq!(session.radii(), [radius]);
        write(&mut file, &Edits::default());
    }
    assert!(drafts(&session).is_empty());
}

#[test]
fn a_draft_of_version_1_opens_whole() {
    let mut session = Session::new("ink.model { 'ember.glb' }\n");
    let mut file = draft_file(&session);
    file.write(Some(include_bytes!("draft-version-1.json"))).unwrap();
    drop(file);
    session.edits = draft_file(&session).adopt().0;
    assert_eq!(session.reload(), [""; 0]);
    let hair = session.part(PartKind::Material, "hair");
    let curves = session.curves_of(hair).unwrap();
    assert_eq!(session.get_on(curves, "cel"), "{ { 0, 0 }, { 0.6, 1 }, ease = \"linear\" }");
    assert_eq!(
        [session.get_on(hair, "shift"), session.get("scene", "fog")],
        ["0.25", "\"#102030\""]
    );
}

#[test]
fn a_draft_that_cannot_be_read_is_named_and_left_as_it_is() {
    let good = include_str!("draft-version-1.json");
    for (text, cause) in [
        (&good[..200], "EOF while parsing"),
        (&good.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (&good.replace("\"target\": 2", "\"target\": 9"), "names no object"),
    ] {
        let mut session = Session::new("ink.sphere {}");
        draft_file(&session).write(Some(text.as_bytes())).unwrap();
        let (path, mut file) = (drafts(&session).remove(0), draft_file(&session));
        let (edits, notices) = file.adopt();
        assert!(
            edits.all().is_empty()
                && notices[0].contains(cause)
                && notices[0].contains(path.to_str().unwrap()),
            "{notices:?}"
        );
        session.set("sphere", "radius", "2");
        write(&mut file, &session.edits);
        assert_eq!((fs::read_to_string(path).unwrap(), drafts(&session).len()), (text.into(), 2));
    }
}
