//! The text that saving leaves.

use super::*;

#[test]
fn a_literal_changes_in_place_and_a_new_field_joins_its_table() {
    #[rustfmt::skip]
    let cases = [
        ("ink.sphere { radius = 1 } -- 髪", "sphere", "radius", "2.5", "ink.sphere { radius = 2.5 } -- 髪"),
        ("--[[髪]] ink.sphere{radius=-0;}", "sphere", "radius", "2", "--[[髪]] ink.sphere{radius=2;}"),
        ("ink.sphere {}", "sphere", "radius", "2", "ink.sphere { radius = 2 }"),
        ("ink.sphere({ visible = true, })", "sphere", "radius", "2", "ink.sphere({ visible = true, radius = 2, })"),
        ("ink.sphere {\n\tsegments = (8) -- few\n}", "sphere", "radius", "2", "ink.sphere {\n\tsegments = (8), -- few\n\tradius = 2,\n}"),
        ("local x = 1 ink.box { position = {x, 0x0, --[[z]] 3} }", "box", "position", "{1, 0, -4}", "local x = 1 ink.box { position = {x, 0x0, --[[z]] -4} }"),
        ("ink.box { position = ink.vec3(1, 2, 3) }", "box", "position", "{1, 5, 3}", "ink.box { position = ink.vec3(1, 5, 3) }"),
        ("ink.box { scale = 2 }", "box", "scale", "{3, 3, 3}", "ink.box { scale = 3 }"),
        ("ink.box { scale = 2 }", "box", "scale", "{2, 3, 2}", "ink.box { scale = { 2, 3, 2 } }"),
        ("ink.sun { color = '#f00' }", "sun", "color", "'#00ff00'", "ink.sun { color = '#00ff00' }"),
        ("ink.sun { ['color'] = {1, 0, 0} }", "sun", "color", "'#00ff00'", "ink.sun { ['color'] = \"#00ff00\" }"),
        ("local a = ink.box { size = 1 }\na.size = 2", "box", "size", "{3, 3, 3}", "local a = ink.box { size = 1 }\na.size = 3"),
        ("ink.box {}\n  :set { visible = true }", "box", "visible", "false", "ink.box {}\n  :set { visible = false }"),
        ("ink.scene { outline = true }", "outline", "width", "5", "ink.scene { outline = { width = 5 } }"),
        ("ink.scene { outline = { id = true } } ink.scene {}", "outline", "width", "5", "ink.scene { outline = { id = true, width = 5 } } ink.scene {}"),
        ("ink.curves { cel = { {0, 0}, {0.5, 1} } }", "curves", "cel", "{{0, 0}, {0.3, 0.5}, {0.5, 1}}", "ink.curves { cel = { {0, 0}, { 0.3, 0.5 }, {0.5, 1} } }"),
        ("ink.curves { cel = { {0, 0}, {0.3, 0.5}, {0.5, 1} } }", "curves", "cel", "{{0, 0}, {0.5, 1}}", "ink.curves { cel = { {0, 0}, {0.5, 1} } }"),
        ("ink.model { 'ember.glb' }:play 'idle'", "model", "clip", "'walk'", "ink.model { 'ember.glb' }:play 'walk'"),
        ("ink.box {} -- last", "scene", "bloom", "1", "ink.box {} -- last\nink.scene { bloom = 1 }\n"),
        ("local rig = ink.look 'cel'\nreturn rig\n", "key", "intensity", "2", "local rig = ink.look 'cel'\nrig.key.intensity = 2\nreturn rig\n"),
        ("ink.look 'cel'\n", "rim", "visible", "false", "ink.look 'cel'\nink.find(\"rim\").visible = false\n"),
    ];
    for (before, name, field, value, after) in cases {
        let mut session = Session::new(before);
        session.set(name, field, value);
        assert_eq!((session.save(false), session.body()), (vec![], after.into()));
        assert!(session.edits.all().is_empty());
    }
}

#[test]
fn calls_on_one_line_are_told_apart() {
    let mut session =
        Session::new("ink.box { parent = ink.box { size = 1 }, size = 2 } ink.box { size = 3 }");
    for (index, size) in ["{4, 4, 4}", "{5, 5, 5}", "{6, 6, 6}"].into_iter().enumerate() {
        let object = session.find("box", index);
        session.set_on(object, "size", size);
    }
    session.save(false);
    assert_eq!(
        session.body(),
        "ink.box { parent = ink.box { size = 4 }, size = 5 } ink.box { size = 6 }"
    );
}

#[test]
fn a_model_takes_its_materials_in_its_table_and_its_pose_in_statements() {
    let mut session = Session::new("local hero = ink.model {\n  'ember.glb',\n}\n");
    let (hair, model) = (session.part(PartKind::Material, "hair"), session.find("model", 0));
    session.set_on(hair, "shift", "0.1");
    let curves = session.edits.add_curves(&mut session.script.world(), hair, "curves").unwrap();
    session.set_on(curves, "ramp", "false");
    let head = session.part(PartKind::Node, "head");
    session.set_on(head, "rotation", "{0, 20, 0}");
    session.edits.add_shade_edit(&mut session.script.world(), head).unwrap();
    session.set_on(model, "flatten", "0.5");
    assert_eq!(session.save(false), []);
    let saved = "local hero = ink.model {
  'ember.glb',
  override_for = {
    hair = { shift = 0.1, curves = ink.curves { ramp = false } },
  },
  flatten = 0.5,
}
hero:node(\"head\").rotation = { 0, 20, 0 }
ink.shade_edit { name = \"shade_1\", parent = hero:node(\"head\") }
";
    assert_eq!(session.body(), saved);
    assert_eq!(session.script.world().scene.shade_edits.slots.count(), 1);

    let (hair, head) =
        (session.part(PartKind::Material, "hair"), session.part(PartKind::Node, "head"));
    session.set_on(hair, "shift", "0.2");
    session.set_on(head, "rotation", "{0, 30, 0}");
    assert_eq!(
        (session.save(false), session.body()),
        (vec![], saved.replace("0.1", "0.2").replace("20", "30"))
    );
}

#[test]
fn what_cannot_change_in_place_is_left_until_an_assignment_is_allowed() {
    let place = || "scene.lua:2".to_owned();
    #[rustfmt::skip]
    let cases = [
        ("local ball = ink.sphere { radius = 1 / 2 }\n", "sphere", "radius", Obstacle::Computed(place()), "ball.radius = 2\n"),
        ("for i = 1, 2 do ink.sphere { radius = 1 } end\n", "sphere", "radius", Obstacle::Shared(place()), "ink.find(\"sphere\", 1).radius = 2\n"),
        ("ink.sphere { name = 'a\"b' }:animate { radius = { 1, 3 } }\n", "sphere", "radius", Obstacle::Animated(place()), "ink.find(\"a\\\"b\").radius = 2\n"),
        ("local function paint() return ink.material {} end\nlocal a = ink.box { material = paint() } paint()\n", "material", "shininess", Obstacle::Shared(place()), "a.material.shininess = 2\n"),
        ("local lines = {} ink.scene { outline = lines }\n", "outline", "width", Obstacle::Computed(place()), "ink.scene { outline = { width = 2 } }\n"),
        ("local a = ink.camera { ortho = 1 } a:frame(ink.box {})\n", "camera", "ortho", Obstacle::Overridden(place()), "a.ortho = 2\n"),
    ];
    for (before, name, field, obstacle, assignment) in cases {
        let mut session = Session::new(before);
        session.set(name, field, "2");
        assert_eq!((session.save(false), session.body()), (vec![obstacle], before.into()));
        assert_eq!((session.save(true), session.body()), (vec![], format!("{before}{assignment}")));
        session.set(name, field, "3");
        assert_eq!(
            (session.save(false), session.body()),
            (vec![], format!("{before}{}", assignment.replace("= 2", "= 3")))
        );
    }
}

#[test]
fn what_no_text_can_give_is_refused_and_the_rest_is_saved() {
    let body = "local ball = ink.sphere {}\nfunction ink.update(_, t) ball.radius = 1 + t end\n";
    let mut session = Session::new(body);
    session.set("sphere", "radius", "5");
    session.set("sphere", "segments", "8");
    assert_eq!(session.save(true), [Obstacle::SetAsItRuns]);
    assert_eq!(
        (session.body(), session.radii()),
        (body.replace("{}", "{ segments = 8 }"), vec!["5".into()])
    );

    session.options = ScriptOptions::new(Source::BuiltIn("starter.lua"));
    session.edits = Edits::default();
    session.reload();
    session.set("camera", "fov", "20");
    assert_eq!(session.save(true), [Obstacle::BuiltIn]);
}

#[test]
fn a_saved_edit_can_be_undone() {
    let mut session = Session::new("ink.sphere { radius = 1 }");
    session.set("sphere", "radius", "2");
    session.save(false);
    session.undo();
    assert_eq!((session.radii(), session.edits.all().len()), (vec!["1".into()], 1));
    session.redo();
    assert_eq!((session.radii(), session.edits.all().len()), (vec!["2".into()], 0));
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    let lines = |fields| format!("{HEAD}-- 髪\nink.sphere {{\n  segments = 8,\n{fields}}}\n");
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let mut session = Session::with_files(&[("scene.lua", &encode(&lines("")))], "scene.lua");
        session.set("sphere", "radius", "2");
        assert_eq!(session.save(false), []);
        assert_eq!(fs::read(session.path("scene.lua")).unwrap(), encode(&lines("  radius = 2,\n")));
    }
}

#[test]
fn no_file_is_written_if_one_has_changed_meanwhile() {
    let [main, module] =
        [format!("{HEAD}ink.sphere {{}} require 'set'"), format!("{HEAD}ink.box {{}}")];
    let mut session = Session::with_files(
        &[("scene.lua", main.as_bytes()), ("set.lua", module.as_bytes())],
        "scene.lua",
    );
    session.set("sphere", "radius", "2");
    session.set("box", "visible", "false");
    fs::write(session.path("set.lua"), "half typed").unwrap();
    assert!(
        session
            .try_save(false)
            .err()
            .unwrap()
            .message
            .contains("set.lua' has changed since it last ran")
    );
    let texts = |session: &Session| {
        ["scene.lua", "set.lua"].map(|name| fs::read_to_string(session.path(name)).unwrap())
    };
    assert_eq!(
        (texts(&session), session.edits.all().len()),
        ([main.clone(), "half typed".into()], 2)
    );

    fs::write(session.path("set.lua"), &module).unwrap();
    session.save(false);
    assert_eq!(
        texts(&session),
        [main.replace("{}", "{ radius = 2 }"), module.replace("{}", "{ visible = false }")]
    );
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_permissions_stay_and_a_read_only_file_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut session = Session::new("ink.sphere {}");
    let (link, real) = (session.path("scene.lua"), session.path("real.lua"));
    fs::rename(&link, &real).unwrap();
    symlink(&real, &link).unwrap();
    session.set("sphere", "radius", "2");
    fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(session.try_save(false).err().unwrap().message.contains("read-only"));
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    session.save(false);
    assert_eq!(
        (link.is_symlink(), real.metadata().unwrap().permissions().mode() & 0o777),
        (true, 0o640)
    );
    assert_eq!(session.body(), "ink.sphere { radius = 2 }");
}
