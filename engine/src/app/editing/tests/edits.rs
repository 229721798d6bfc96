//! Undo, and edits against a script that runs on and runs anew.

use super::*;

const BALLS: &str = "for i = 1, 2 do ink.sphere { radius = i } end\n";

#[test]
fn a_gesture_is_undone_and_redone_whole() {
    let mut session = Session::new(BALLS);
    let [first, second] = [0, 1].map(|index| session.find("sphere", index));
    for (ball, radius) in [(first, 3.0), (second, 4.0), (first, 5.0)] {
        session
            .edits
            .set(&mut session.script.world(), ball, "radius", Literal::Number(radius))
            .unwrap();
    }
    session.edits.end_gesture();
    session.set_on(first, "radius", "6");
    for expected in [["5", "4"], ["1", "2"], ["1", "2"]] {
        session.undo();
        assert_eq!(session.radii(), expected);
    }
    assert!(session.edits.all().is_empty());
    session.redo();
    assert_eq!(session.radii(), ["5", "4"]);
    session.set_on(second, "radius", "7");
    assert!(!session.edits.can_redo());
    assert_eq!(
        session.edits.lua(),
        "-- sphere at scene.lua:2\nradius = 5,\n\n-- sphere at scene.lua:2\nradius = 7,\n"
    );
}

#[test]
fn a_value_that_a_field_refuses_changes_nothing() {
    let mut session = Session::new("ink.camera { near = 1 }");
    let camera = session.find("camera", 0);
    let refusal = session.edits.set(&mut session.script.world(), camera, "far", literal("0.5"));
    assert!(refusal.unwrap_err().message.contains("must be beyond its 'near'"));
    assert!(session.edits.all().is_empty() && !session.edits.can_undo());
}

#[test]
fn an_edit_follows_its_object_through_reloads_until_the_script_changes_that_field() {
    let mut session = Session::new(BALLS);
    let ball = session.find("sphere", 1);
    session.set_on(ball, "radius", "9");

    assert!(session.rewrite(&format!("ink.sphere {{ radius = 2 }}\n\n{BALLS}")).is_empty());
    assert_eq!(session.radii(), ["2", "1", "9"]);
    assert_eq!(session.edits.lua(), "-- sphere at scene.lua:4\nradius = 9,\n");

    assert!(session.rewrite("ink.sphere { radius = 2 }\n")[0].contains("scene.lua:4 is gone"));
    assert_eq!((session.radii(), session.edits.all().len()), (vec!["2".into()], 1));

    assert!(
        session
            .rewrite(&format!("ink.sphere {{ radius = 2 }}\n\n{}", BALLS.replace("= i", "= 4")))
            .is_empty()
    );
    assert_eq!(session.radii(), ["2", "4", "4"]);
    assert!(session.edits.all().is_empty());
}

#[test]
fn an_edit_holds_against_update_and_reaches_an_object_that_is_made_later() {
    let mut session = Session::new(
        "local ball = ink.sphere {}
        ink.after(1, function() ink.box {} end)
        function ink.update(_, t) ball.radius = 1 + t end",
    );
    session.script.step(2.0, 2.0).unwrap();
    session.set("sphere", "radius", "9");
    session.set("box", "visible", "false");
    session.script = Script::load(&session.options).unwrap();
    assert!(session.edits.restore(&mut session.script.world(), false).is_empty());
    session.script.step(3.0, 3.0).unwrap();
    assert!(session.edits.hold(&mut session.script.world()).is_empty());
    assert_eq!([session.get("sphere", "radius"), session.get("box", "visible")], ["9", "false"]);
}

#[test]
fn undo_gives_a_field_back_to_its_tween_and_a_bone_and_a_clip_back_to_the_script() {
    let mut session = Session::new(
        "ink.sphere {}:animate { radius = { 1, 3 }, seconds = 2 } ink.model { 'ember.glb' }:play 'walk'",
    );
    let model = session.find("model", 0);
    let bone = session
        .script
        .world()
        .scene
        .model_node(model, crate::asset::Pick::Named("leftUpperLeg"))
        .unwrap();
    let at = |session: &mut Session, time| {
        session.script.world().scene.set_time(time).unwrap();
        [
            session.get("sphere", "radius"),
            session.get_on(bone, "rotation"),
            session.get("model", "clip"),
        ]
    };
    let scripted = at(&mut session, 0.3);
    assert_ne!(at(&mut session, 0.0)[1], scripted[1]);
    session.set("sphere", "radius", "9");
    session.set_on(bone, "rotation", "{1, 2, 3}");
    session.set("model", "clip", "'idle'");
    assert_eq!(at(&mut session, 0.3), ["9", "{ 1, 2, 3 }", "\"idle\""]);
    (0..3).for_each(|_| session.undo());
    assert_eq!(at(&mut session, 0.3), scripted);
}

#[test]
fn an_edit_of_an_animated_field_survives_a_reload_at_another_time() {
    let mut session = Session::new("ink.sphere {}:animate { radius = { 1, 3 }, seconds = 2 }");
    session.script.step(1.0, 1.0).unwrap();
    session.set("sphere", "radius", "9");
    session.reload();
    assert_eq!(session.radii(), ["9"]);
}

#[test]
fn new_objects_and_the_settings_are_restored_and_go_with_their_edits() {
    let mut session = Session::new("ink.model { 'ember.glb' }");
    session.set("scene", "fog", "'#102030'");
    session.set("scene", "outline", "false");
    let (hair, model) = (session.part(PartKind::Material, "hair"), session.find("model", 0));
    let curves = session.edits.add_curves(&mut session.script.world(), hair, "curves").unwrap();
    session.set_on(curves, "cel", "{{0, 0}, {0.6, 1}}");
    session.edits.add_shade_edit(&mut session.script.world(), model).unwrap();
    let lua = session.edits.lua();
    assert!(
        lua.contains("curves = ink.curves {\n  cel = { { 0, 0 }, { 0.6, 1 } },\n},\n"),
        "{lua}"
    );

    assert!(session.rewrite("ink.material {} ink.curves {}\nink.model { 'ember.glb' }").is_empty());
    let hair = session.part(PartKind::Material, "hair");
    let curves = session.curves_of(hair).unwrap();
    assert_eq!(session.get_on(curves, "cel"), "{ { 0, 0 }, { 0.6, 1 } }");
    let state = |session: &mut Session| {
        let shade_edits = session.script.world().scene.shade_edits.slots.count();
        (session.get("scene", "fog"), session.get("scene", "outline"), shade_edits)
    };
    assert_eq!(state(&mut session), ("\"#102030\"".into(), "false".into(), 1));
    (0..4).for_each(|_| session.undo());
    assert_eq!(state(&mut session), ("nil".into(), "true".into(), 0));
    assert_eq!(session.curves_of(hair), None);
    (0..4).for_each(|_| session.redo());
    assert_eq!(session.edits.lua(), lua);
}
