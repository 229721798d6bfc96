//! The inspector's panels, and the way from an edit in a real window to a saved script.

use std::fs;

use inkpop::scene::schema::Type;
use inkpop::scene::{Kind, Object};

use crate::desktop::{Desktop, PANEL};
use crate::harness::{Folder, Picture, ROOT};

pub const RED: u32 = 0xcc0000;
pub const BLUE: u32 = 0x0000ff;
/// With panels of 225 and 350 pixels, the picture is 325 wide and 217 high.
pub const SIZE: &str = "900x600";

/// Opens the inspector on a script that has a red background.
pub fn inspect(body: &str) -> Desktop {
    let mut desktop = Desktop::new(SIZE);
    desktop.folder.scene(&format!("ink.scene {{ background = '#c00' }}\n{body}"));
    desktop.open(&format!("scene.lua --size {SIZE} --aa off"));
    desktop.wait_for(RED, 10_000);
    desktop.open_inspector();
    desktop
}

/// Presses Ctrl+S, and returns the script.
pub fn save(desktop: &Desktop) -> String {
    desktop.act("key ctrl+s");
    desktop.wait_for_text("Changes (0)");
    fs::read_to_string(desktop.folder.path("scene.lua")).unwrap()
}

/// Closes the inspector and then the window, and checks that `render` draws what that showed.
fn expect_render_to_match(desktop: &mut Desktop, scene: &str) {
    let flags = format!("--size {SIZE} --aa off");
    desktop.folder.run(&format!("render {scene} {flags} -o drawn.png")).expect_silence();
    let drawn = Picture::open(&desktop.folder.path("drawn.png"));
    desktop.xdotool("key F1");
    desktop.wait_until("the rendered picture", |desktop| {
        desktop.screenshot().differences(&drawn, 1) == 0
    });
    desktop.xdotool("key Escape");
    assert_eq!(desktop.closed(), "");
}

#[test]
fn what_is_selected_edited_undone_scrubbed_and_saved_is_what_render_draws() {
    let body = "ink.camera { position = {0, 0, 5}, ortho = 2 } -- The camera.
        ink.sphere { radius = 0.8, material = ink.material { shading = 'unlit', color = '#00f' } }\n";
    let mut desktop = inspect(body);
    let before = fs::read_to_string(desktop.folder.path("scene.lua")).unwrap();
    let area = |desktop: &Desktop, color| desktop.screenshot().count_of(color);
    let large = area(&desktop, BLUE);
    desktop.click_at(desktop.in_picture(0, 0));
    desktop.wait_for(0xff9933, 500);
    desktop.enter("radius", "0.4");
    assert!((area(&desktop, BLUE) * 4).abs_diff(large) < large / 20);

    desktop.click_at(desktop.in_picture(0, 0));
    desktop.enter("color hex", "ffff00");
    desktop.enter("color hex", "00ff00");
    desktop.act("key ctrl+z");
    desktop.wait_for(0xffff00, large / 5);
    desktop.act("key ctrl+shift+z");
    desktop.drag(desktop.place_of("Time"), [-400, 0]);
    desktop.wait_for_text("Play");
    desktop.folder.write("scene.lua", format!("-- A new line.\n{before}"));
    desktop.wait_for_text("sphere at scene.lua:5");
    assert!((area(&desktop, 0x00ff00) * 4).abs_diff(large) < large / 5);

    assert_eq!(
        save(&desktop),
        format!("-- A new line.\n{}", before.replace("0.8", "0.4").replace("#00f", "#00ff00"))
    );
    expect_render_to_match(&mut desktop, "scene.lua");
}

#[test]
fn a_model_that_is_opened_by_itself_gets_a_look_which_render_uses() {
    let mut desktop = Desktop::new(SIZE);
    fs::copy(format!("{ROOT}/assets/duel/ember.glb"), desktop.folder.path("ember.glb")).unwrap();
    desktop.open(&format!("ember.glb --look flat --size {SIZE} --aa off"));
    desktop.wait_for_text("Press F1");
    desktop.open_inspector();
    desktop.enter("Search the scene", "hair");
    desktop.click("material \"hair\"");
    desktop.enter("color hex", "00ff00");
    desktop.click("Pose");
    desktop.enter("Search the pose", "rest");
    desktop.click("Rest pose");
    desktop.act("key ctrl+s");
    desktop.wait_for_text("Changes (0)");
    let look = fs::read_to_string(desktop.folder.path("ember.look.lua")).unwrap();
    assert!(
        look.contains("\"flat\",\n  materials = {\n    hair = { color = \"#00ff00\" },"),
        "{look}"
    );
    desktop.xdotool("key F1 key Escape");
    assert_eq!(desktop.closed(), "");

    desktop.open(&format!("ember.glb --size {SIZE} --aa off"));
    desktop.wait_for_text("Press F1");
    desktop.open_inspector();
    expect_render_to_match(&mut desktop, "ember.glb");
    assert!(
        Picture::open(&desktop.folder.path("drawn.png"))
            .count(|[red, green, blue, _]| green > 60 && red.max(blue) < 5)
            > 500
    );
}

#[test]
fn a_computed_value_is_saved_only_once_an_assignment_is_accepted() {
    let desktop = inspect("local ball = ink.sphere { radius = 1 / 2 } ink.sun {}\n");
    let before = fs::read_to_string(desktop.folder.path("scene.lua")).unwrap();
    desktop.click("sphere at scene.lua:3");
    desktop.enter("radius", "2");
    desktop.act("key ctrl+s");
    desktop.wait_for_text("scene.lua:3 computes its value");
    assert_eq!(fs::read_to_string(desktop.folder.path("scene.lua")).unwrap(), before);
    desktop.click("Add assignments");
    assert_eq!(save(&desktop), format!("{before}ball.radius = 2\n"));
}

#[test]
fn curves_are_dragged_and_copied_as_lua_and_a_screenshot_has_no_panels() {
    let desktop = inspect(
        "ink.camera { position = {0, 0, 3} } ink.sun { direction = {0, -1, -0.4}, shadows = false }
        ink.box { material = ink.material { color = '#0f0', shade = '#00f' } }",
    );
    desktop.enter("Search fields", "cel");
    // The face's light angle is 0.69, so it turns to shade when the key passes that.
    desktop.drag(desktop.place_of("cel key 2"), [200, -20]);
    desktop.wait_for(BLUE, 5000);
    desktop.click("Screenshot");
    desktop.wait_for_text("wrote inkpop-1.png");
    let saved = Picture::open(&desktop.folder.path("inkpop-1.png"));
    assert!(saved.0.height() == 600 && saved.count_of(BLUE) > 50_000 && saved.count_of(PANEL) == 0);
    desktop.click("Copy as Lua");
    assert_eq!(
        desktop.log(),
        "-- curves of scene at scene.lua:2\ncurves = ink.curves {\n  cel = { { 0, 0 }, { 1, 1 } },\n},\n"
    );
    desktop.click("Reset cel");
    assert!(desktop.shows("Changes (0)") && desktop.screenshot().count_of(BLUE) == 0);
}

#[test]
fn a_ramp_that_a_material_inherits_from_an_image_is_shown_and_becomes_its_own() {
    let desktop = inspect("");
    desktop.folder.image(
        "ramp.png",
        50,
        &[[[0, 0, 255, 255]; 20].as_slice(), &[[255; 4]; 30]].concat(),
    );
    desktop.folder.scene("ink.scene { curves = ink.curves { ramp = 'ramp.png' } } ink.sun {}\nink.material { name = 'paint' }\n");
    desktop.click("material \"paint\"");
    desktop.enter("Search fields", "ramp");
    desktop.wait_for(BLUE, 1000);
    desktop.enter("ramp key 2", "0.1");
    let ramp = "{ { 0, \"#0000ff\" }, { 0.1, \"#0000ff\" }, { 0.4, \"#ffffff\" }, { 0.98, \"#ffffff\" }, ease = \"linear\" }";
    assert!(save(&desktop).ends_with(&format!(
        "ink.material {{ name = 'paint', curves = ink.curves {{ ramp = {ramp} }} }}\n"
    )));
}

#[test]
fn a_texture_is_picked_from_the_scene_s_folder_and_has_a_thumbnail() {
    let desktop = inspect(
        "ink.camera { position = {0, 0, 5}, ortho = 9 } ink.box { material = ink.material { shading = 'unlit' } }\n",
    );
    fs::create_dir(desktop.folder.path("maps")).unwrap();
    desktop.folder.image("maps/blue.png", 1, &[[0, 0, 255, 255]]);
    desktop.click("material at scene.lua:3");
    desktop.enter("Search fields", "texture");
    assert!(desktop.shows("No effect: shading is not \"toon\""));
    desktop.click("texture image");
    desktop.click("maps/blue.png");
    // The box covers 24 pixels each way, and the thumbnail 32.
    desktop.wait_for(BLUE, 1400);
    assert!(save(&desktop).ends_with("{ shading = 'unlit', texture = \"maps/blue.png\" } }\n"));
}

#[test]
fn the_colour_picker_shows_its_gradients() {
    let desktop = inspect("");
    desktop.click("background");
    desktop.wait_until("every hue, and the tints of red", |desktop| {
        let screen = desktop.screenshot();
        screen.count(|[red, green, blue, _]| red < 150 && green > 225 && blue < 150) > 100
            && screen.count(|[red, green, blue, _]| {
                red > 200 && green == blue && (80..160).contains(&green)
            }) > 1000
    });
    assert_eq!(desktop.log(), "");
}

#[test]
fn japanese_chinese_and_korean_names_have_glyphs_of_their_own() {
    let names = ["髪", "顔", "あ", "ア", "们", "这", "한", "글"];
    let desktop =
        inspect(&String::from_iter(names.map(|name| format!("ink.group {{ name = '{name}' }} "))));
    let (places, screen) =
        (names.map(|name| desktop.place_of(&format!("group \"{name}\""))), desktop.screenshot());
    // Missing glyphs would all be the same box.
    let glyph = |[_, y]: [i32; 2]| {
        image::imageops::crop_imm(&screen.0, 20, y as u32 - 9, 40, 18).to_image().into_raw()
    };
    assert_eq!(std::collections::HashSet::from(places.map(glyph)).len(), names.len());
}

#[test]
fn a_dropped_model_motion_or_script_opens_and_anything_else_is_named() {
    let desktop = inspect("");
    let runner = desktop.folder.path("runner.glb");
    fs::copy(format!("{ROOT}/assets/duel/runner.glb"), &runner).unwrap();
    let pose = desktop
        .folder
        .write("wave.vpd", fs::read(format!("{ROOT}/scripts/examples/wave.vpd")).unwrap());
    desktop.drop_file(&desktop.folder.write("notes.txt", "words"));
    desktop.wait_for_text("cannot open 'notes.txt'");
    desktop.drop_file(&pose);
    desktop.wait_for_text("'wave.vpd' is a motion");
    desktop.drop_file(&runner);
    desktop.wait_for_text("model \"runner.glb\"");
    desktop.drop_file(&pose);
    desktop.enter("Search the scene", "clip");
    desktop.wait_for_text("clip \"wave");

    let elsewhere = Folder::new();
    elsewhere.write("color.lua", "return '#00f'");
    desktop.drop_file(&elsewhere.scene("ink.scene { background = require 'color' }"));
    desktop.wait_for(BLUE, 50_000);
    assert_eq!(desktop.log(), "");
}

/// A value of a type that differs from any field's default.
fn unusual(ty: Type) -> Option<String> {
    Some(match ty {
        Type::Optional(inner) | Type::Either([inner, ..]) => return unusual(*inner),
        Type::Number(min, max) => (0.7 * max.min(9.0)).max(min).to_string(),
        Type::Integer(_, max) => max.min(7).to_string(),
        Type::Choice(names) => format!("'{}'", names[names.len() - 1]),
        Type::Color => "'#40c080'".into(),
        Type::Uv => "{0.3, 0.2}".into(),
        Type::Vector => "{0.3, 0.2, 0.1}".into(),
        Type::Image => "'dots'".into(),
        Type::Bool | Type::Cutoff { .. } => "false".into(),
        _ => return None,
    })
}

#[test]
fn the_fields_that_are_greyed_have_no_effect() {
    let states = [
        "",
        "shading = 'pbr'",
        "shading = 'unlit'",
        "outline = false, shade = '#806090', highlight = '#fff', highlight_size = 0.05, hair_band = '#fff', alpha_mode = 'mask'",
    ];
    let folder = Folder::new();
    let mut body = "ink.camera { position = {0, 0, 5}, ortho = 1.2 } ink.scene { ambient = '#222' }
        ink.sun {} ink.sun { direction = {1, 0, 0}, pop = true, color = '#08f' }\n"
        .to_owned();
    for (index, state) in states.iter().enumerate() {
        let x = index as f32 * 1.1 - 1.65;
        body += &format!(
            "ink.sphere {{ position = {{{x}, 0, 0}}, material = ink.material {{ color = '#e08060', {state} }} }}\n"
        );
    }
    let mut script = crate::scripts::load_in(&folder, &body).unwrap();
    let (world, mut changes) = (&*script.world(), Vec::new());
    let others = [("scene", Object::only(Kind::Scene)), ("sun", world.made_called("sun")[0])]
        .map(|(name, one)| (name, 1, one));
    let materials = (1..)
        .zip(world.made_called("material"))
        .map(|(index, material)| ("material", index, material));
    for (name, index, object) in materials.chain(others) {
        for field in object
            .kind
            .properties()
            .filter(|field| world.scene.why_unused(object, field.name, false).is_some())
        {
            let Some(value) = unusual(field.ty) else { continue };
            changes.push(format!("ink.find('{name}', {index}).{} = {value}\n", field.name));
        }
    }
    let draw = |changes: &[String]| {
        folder.render(&(body.clone() + &changes.concat()), "--size 400x110 --time 0.5 --aa off")
    };
    let plain = draw(&[]);
    // Any texture makes the G-buffer hold the colours, in eight bits.
    let differs = |count: &usize| draw(&changes[..*count]).differences(&plain, 1) > 0;
    let first_that_shows =
        || &changes[Vec::from_iter(1..changes.len()).partition_point(|count| !differs(count))];
    assert!(changes.len() > 200);
    assert!(!differs(&changes.len()), "{}", first_that_shows());
}
