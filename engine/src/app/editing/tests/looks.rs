//! Saving the edits of a model that was opened by itself.

use super::*;
use crate::script::Argument;

fn viewer(look: Option<&str>) -> Session {
    let mut session = Session::with_files(&[], "ember.glb");
    show(&mut session, look);
    session
}

fn show(session: &mut Session, look: Option<&str>) {
    session.options.args =
        Vec::from_iter(look.map(|look| ("look".into(), Argument::Text(look.into()))));
    session.reload();
}

fn hair_shift(session: &mut Session) -> String {
    let hair = session.part(PartKind::Material, "hair");
    session.get_on(hair, "shift")
}

fn set_hair_shift(session: &mut Session, value: &str) {
    let hair = session.part(PartKind::Material, "hair");
    session.set_on(hair, "shift", value);
}

#[test]
fn edits_go_to_a_look_beside_the_model_which_the_viewer_and_scripts_use() {
    let mut session = viewer(Some("anime"));
    set_hair_shift(&mut session, "0.1");
    session.set("key", "intensity", "2");
    session.set("outline", "width", "4");
    session.set("model", "clip", "'walk'");
    let head = session.part(PartKind::Node, "head");
    let edit = session.edits.add_shade_edit(&mut session.script.world(), head).unwrap();
    session.set_on(edit, "radius", "0.05");
    assert_eq!(session.save(false), []);
    let read = |session: &Session| fs::read_to_string(session.path("ember.look.lua")).unwrap();
    let saved = r#"return {
  "anime",
  materials = {
    hair = { shift = 0.1 },
  },
  key = { intensity = 2 },
  scene = {
    outline = { width = 4 },
  },
  viewer = function(model)
    model.clip = "walk"
  end,
  shade_edits = {
    head = {
      shade_1 = { radius = 0.05 },
    },
  },
}
"#;
    assert!(read(&session).ends_with(saved), "{}", read(&session));

    show(&mut session, None);
    let edit = session.part(PartKind::ShadeEdit, "shade_1");
    session.set_on(edit, "radius", "0.07");
    session.set("model", "clip", "'idle'");
    session.set("camera", "fov", "20");
    assert_eq!(session.save(false), []);
    let saved = saved
        .replace("0.05", "0.07")
        .replace("\"walk\"", "\"idle\"\n    ink.find(\"camera\").fov = 20");
    assert!(read(&session).ends_with(&saved), "{}", read(&session));

    session.options = ScriptOptions::new(Source::File(session.path("scene.lua")));
    session.rewrite("ink.model { 'ember.glb', look = 'ember.look.lua' } ink.look 'ember.look.lua'");
    assert_eq!([hair_shift(&mut session), session.get("key", "intensity")], ["0.1", "2"]);
    assert_eq!(session.script.world().scene.shade_edits.slots.count(), 1);
}

#[test]
fn a_saved_look_stands_in_for_its_base_alone_and_is_kept_when_another_replaces_it() {
    let mut session = viewer(None);
    set_hair_shift(&mut session, "0.1");
    session.save(false);
    let first = fs::read(session.path("ember.look.lua")).unwrap();
    assert_eq!(hair_shift(&mut session), "0.1");
    show(&mut session, Some("comic"));
    assert_eq!(hair_shift(&mut session), "0");

    set_hair_shift(&mut session, "0.2");
    let kept = session.try_save(false).unwrap().kept_as.unwrap();
    assert_eq!(fs::read(kept).unwrap(), first);
    for look in [None, Some("comic")] {
        show(&mut session, look);
        assert_eq!(hair_shift(&mut session), "0.2");
    }
}

#[test]
fn a_look_of_the_user_s_own_takes_the_edits_itself() {
    let text = "local look = { 'cel', key = { intensity = 1 } } -- Mine.\nreturn look\n";
    let mut session = Session::with_files(&[("mine.lua", text.as_bytes())], "ember.glb");
    let path = session.path("mine.lua");
    show(&mut session, path.to_str());
    session.set("key", "intensity", "2");
    set_hair_shift(&mut session, "0.1");
    assert_eq!(session.save(false), []);
    let saved = text.replace("1 } }", "2 }, materials = { hair = { shift = 0.1 } } }");
    assert_eq!(
        (fs::read_to_string(path).unwrap(), session.path("ember.look.lua").exists()),
        (saved, false)
    );
}
