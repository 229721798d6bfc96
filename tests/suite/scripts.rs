//! The Lua API and its sandbox, without a GPU. Scripts check themselves with `assert`.

use std::time::Duration;

use inkpop::input::Key;
use inkpop::script::{Script, ScriptOptions, Source};

use crate::harness::Folder;

pub fn load_in(folder: &Folder, body: &str) -> Result<Script, String> {
    Script::load(&ScriptOptions::new(Source::File(folder.scene(body))))
        .map_err(|error| error.message)
}

#[track_caller]
pub fn load(body: &str) -> Script {
    load_in(&Folder::new(), body).unwrap_or_else(|message| panic!("{message}"))
}

#[track_caller]
pub fn expect_errors(mistakes: &[(&str, &str)]) {
    for (body, expected) in mistakes {
        let message = load_in(&Folder::new(), body).err().unwrap_or_else(|| panic!("{body} ran"));
        assert!(message.starts_with(&format!("scene.lua:{expected}")), "{body}\ngave: {message}");
    }
}

#[test]
fn mistakes_name_the_line_the_cause_and_the_remedy() {
    expect_errors(&[
        (
            "ink.point_light { colour = '#fff' }",
            "2: point_light has no field 'colour'; did you mean 'color'?",
        ),
        ("function ink.updte() end", "2: ink has no callback 'updte'; did you mean 'update'?"),
        ("ink.spere {}", "2: ink has no 'spere'; did you mean 'sphere'?"),
        (
            "local l = ink.sun {}\nl:destroy()\nl.color = '#fff'",
            "4: this light was destroyed at scene.lua:3",
        ),
        (
            "local g = ink.group {}\nlocal b = ink.box { parent = g }\ng:destroy()\nink.box { parent = b }",
            "5: this box was destroyed at scene.lua:4",
        ),
        (
            "ink.model { 'hero.glb' }",
            "2: cannot open model 'hero.glb': no such file in the scene's folder",
        ),
        (
            "ink.material { texture = 'scene.lua' }",
            "2: cannot open image 'scene.lua': it is not a whole PNG, JPEG",
        ),
        (
            "ink.material { shading = 'ton' }",
            "2: material's 'shading' must be one of toon, pbr, unlit, not \"ton\"; did you mean 'toon'?",
        ),
        ("ink.material { color = {255, 0, 0} }", "2: material's 'color' must be a colour"),
        ("ink.box { position = {0, 0/0, 0} }", "2: box's 'position' must be a vector"),
        ("ink.box { position = {1, nil, 3} }", "2: item 2 of a list here is nil"),
        (
            "ink.sphere { segments = 1e9 }",
            "2: sphere's 'segments' must be a whole number from 3 to 2048",
        ),
        (
            "ink.scene { outline = { widht = 2 } }",
            "2: outline has no field 'widht'; did you mean 'width'?",
        ),
        (
            "ink.curves { cel = { {0, 0}, {2, 1} } }",
            "2: item 2 of curves's 'cel' must be {x, y} with both from 0 to 1",
        ),
        ("ink.box {}.position.x = 1", "2: a vector cannot be changed; assign a whole one"),
        ("ink.box {}.destroy()", "2: call destroy with a colon"),
        (
            "ink.box {}:animate { position = {1, 2, 3} }",
            "2: animate needs a list of values for 'position'",
        ),
        ("ink.box {}:animate { visible = {true} }", "2: box's 'visible' cannot be animated"),
        (
            "local a = ink.group {}\na.parent = ink.group { parent = a }",
            "3: this group cannot hang from itself",
        ),
        (
            "ink.mesh { positions = { {0, 0, 0} }, indices = {1, 1, 2} }",
            "2: mesh has 1 positions, but its indices use 2",
        ),
        ("ink.camera { near = 5, far = 1 }", "2: camera's 'far' must be beyond its 'near'"),
        ("local t = {}\nt[1] = t\nink.box { position = t }", "4: a table is nested more than"),
        ("ink.bind { jump = 'spcae' }", "2: there is no key 'spcae'; did you mean 'space'?"),
        (
            "ink.bind { jump = 'space' }\nink.held 'jmup'",
            "3: there is no action 'jmup'; did you mean 'jump'?",
        ),
        (
            "function ink.update()\n local x = nil + 1\nend",
            "3: attempt to perform arithmetic on a nil value",
        ),
        ("local function f()\n error {}\nend\nf()", "3: table"),
        ("local function f() return 1 + f() end\nf()", "2: stack overflow"),
        ("for _ in pairs(nil) do end", "2: bad argument #1 to 'pairs'"),
        ("string.rep('x')", "2: bad argument"),
        ("local x = = 1", "2: unexpected symbol"),
        ("require 'absent'", "2: cannot open module 'absent.lua': no such file"),
    ]);
}

#[test]
fn a_stranger_s_scene_reaches_nothing_outside() {
    expect_errors(&[
        ("os.execute 'true'", "2: os.execute is not available"),
        ("io.open('x', 'w')", "2: io.open is not available"),
        ("package.loadlib('libc.so.6', 'system')", "2: package.loadlib is not available"),
        ("debug.sethook()", "2: debug.sethook is not available"),
        ("dofile 'scene.lua'", "2: dofile is not available"),
        ("require 'os'", "2: cannot open module 'os.lua'"),
        ("assert(load('\\27Lua', 'x', 'b'))", "2: attempt to load a binary chunk"),
        ("setmetatable({}, { __gc = print })", "2: __gc is not available"),
        ("ink.model { '.' }", "2: cannot open model '.': it is a folder or a device"),
        (
            "local s = ('x'):rep(2^20)\nlocal t = {}\nfor i = 1, 1e9 do t[i] = s:rep(64) end",
            "4: the script needs more than its 1024 MiB",
        ),
        ("while true do ink.point_light {} end", "2: a scene may hold 50000 lights"),
    ]);
    load("assert(string.dump == nil) assert(load('return 1 + 1')() == 2)");
}

#[test]
#[ignore = "slow"]
fn meshes_cannot_take_all_the_memory() {
    let folder = Folder::new();
    folder.scene("for i = 1, 100 do ink.sphere { segments = 2048 - i } end");
    folder
        .run("render scene.lua -o out.png")
        .expect(1, &["scene.lua:2: the scene's meshes, textures and tables need more than 3 GiB"]);
}

#[test]
fn a_loop_is_stopped_however_it_is_wrapped() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do load(function() while true do end end) end",
        "local box = ink.box {} function ink.update() while true do box.visible = true end end",
    ] {
        let folder = Folder::new();
        let options = ScriptOptions::new(Source::File(folder.scene(body)));
        let options = ScriptOptions {
            time_limit: Duration::from_millis(200),
            on_stuck: std::sync::Arc::new(drop),
            ..options
        };
        let message = Script::load(&options).err().unwrap().message;
        assert!(message.starts_with("scene.lua:2: the script was stopped"), "{body}: {message}");
    }
}

#[test]
fn a_pattern_that_backtracks_for_ever_is_stopped_with_its_line() {
    let folder = Folder::new();
    folder.scene("\nlocal found = ('a'):rep(200):find(('a*'):rep(20) .. 'b')");
    folder
        .run("render scene.lua -o out.png")
        .expect(1, &["scene.lua:3: the script was stopped after 10 seconds"]);
}

#[test]
fn tables_are_walked_and_sorted_in_a_fixed_order() {
    load(
        "local a, b = ink.box {}, ink.box {}
        local t = { 'one', 'two', zebra = 'z', apple = 'a', [b] = 'second', [true] = 'yes', [a] = 'first', [-1] = 'minus' }
        for _, walk in ipairs { pairs, function(t) return next, t end } do
          local seen = {}
          for _, value in walk(t) do seen[#seen + 1] = value end
          assert(table.concat(seen, ' ') == 'minus one two a z yes first second')
        end
        for key in next, t do t[key] = nil end
        assert(next(t) == nil)
        local list = {}
        for i = 1, 500 do list[i] = { rank = i * 7 % 3, id = i } end
        table.sort(list, function(x, y) return x.rank < y.rank end)
        for i = 2, 500 do assert(list[i - 1].rank < list[i].rank or list[i - 1].id < list[i].id) end",
    );
}

#[test]
fn fields_read_back_what_was_assigned() {
    load(
        "local group = ink.group {}
        local ball = ink.sphere { parent = group, rotation = {0, 400, 0}, scale = 2 }
        ball.position = ball.position + {1, 2, 3} * ink.vec3(2, 2, 2)
        ball.radius = 1.5
        assert(ball.parent == group and ball.rotation.y == 400 and ball.position == ink.vec3(2, 4, 6))
        assert(ball.bounds.max.y == 7 and ball.material == nil)

        local look = ink.material { opacity = 0.5, color = '#ff800040' }
        look.shade = look.color
        assert(look.opacity == 0.5 and tostring(look.shade) == '#ff800040' and look.color.r == 1)
        local curves = ink.curves { cel = { {0.5, 1}, {0, 0} } }
        curves.pop = curves.cel
        assert(curves.pop[2][1] == 0.5 and curves.band == nil)

        local scene = ink.scene { ambient = '#111', outline = { width = 7 } }
        ink.scene { outline = { id = true } }
        assert(scene.outline.width == 7 and scene.outline.id and scene.outline.normal == 40 and tostring(scene.ambient) == '#111111')

        local lamp = ink.point_light {}
        assert(lamp.key and not lamp.shadows and lamp.spill == 1)
        local sun = ink.sun {}
        assert(sun.key and sun.shadows and not lamp.key)

        local ok, message = pcall(ball.set, ball, { radius = 9, segments = 1 })
        assert(not ok and message:find 'segments' and ball.radius == 1.5)",
    );
}

#[test]
fn frame_fits_the_subject_in_view() {
    load(
        "local box = ink.box { size = {1, 2, 1}, position = {3, 0, 0} }
        local camera = ink.camera { position = {0, 0, 5}, fov = 90 }:frame(box)
        assert(camera.target == ink.vec3(3, 0, 0) and math.abs(camera.position.z - 1.6) < 1e-5)",
    );
}

#[test]
fn tweens_are_exact_at_any_moment_and_stop_when_assigned() {
    let mut script = load(
        "local a, b, c = ink.point_light {}, ink.point_light { range = 1 }, ink.point_light {}
        a:animate { range = {2, 4}, seconds = 2, ease = 'sine', loop = 'pingpong' }
        b:animate { range = {9}, delay = 1, seconds = 4 }
        c:animate { range = {0, 1, 5}, loop = true }
        local expected = { [0] = {2, 1, 0}, [1] = {3, 1, 0}, [2.75] = {3.38268, 4.5, 3}, [3] = {3, 5, 0}, [9] = {3, 7, 0} }
        function ink.update(_, t)
          for index, light in ipairs { a, b, c } do assert(math.abs(light.range - expected[t][index]) < 1e-4, light.range) end
          if t == 3 then b.range = 7 end
        end",
    );
    for time in [1.0, 2.75, 3.0, 9.0] {
        script.step(0.0, time).unwrap();
    }
}

#[test]
fn actions_are_pressed_held_and_steered() {
    let mut script = load(
        "ink.bind { jump = { 'space', 'w' }, turn = { negative = 'a', positive = 'd' } }
        local jumps, seen = 0, {}
        ink.on('jump', function() jumps = jumps + 1 end)
        function ink.update(_, t)
          seen[#seen + 1] = ('%d %s %d'):format(jumps, ink.held 'jump', ink.axis 'turn')
          assert(t < 3 or table.concat(seen, ', ') == '0 false 0, 1 true -1, 1 true 0, 2 false 0', table.concat(seen, ', '))
        end",
    );
    let steps: [&[(Key, bool)]; 3] = [
        &[(Key::Space, true), (Key::KeyA, true)],
        &[(Key::Space, true), (Key::KeyD, true)],
        &[(Key::Space, false), (Key::KeyW, true), (Key::KeyW, false)],
    ];
    for (time, keys) in (1..).zip(steps) {
        keys.iter().for_each(|&(key, down)| script.world().input.set_key(key, down));
        script.step(1.0, f64::from(time)).unwrap();
    }
}

#[test]
fn modules_and_paths_are_relative_to_the_script_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("lib/inner.lua", "\u{feff}return {\r\n}\r\n");
    let wide = "\u{feff}return require 'inkpop'.material { texture = 'dot.png' }, 'é'"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    folder.write("lib/look/init.lua", wide.collect::<Vec<u8>>());
    folder.image("lib/look/dot.png", 1, &[[255; 4]]);
    folder.write("lib/outer.lua", "#!/usr/bin/env lua\nreturn (require 'inner')");
    folder.write("lib/broken.lua", "\nlocal x = nil .. 1");
    folder.write("circle.lua", "require 'circle'");
    load_in(
        &folder,
        "assert(require 'lib.outer' == require 'lib.inner') assert(require('lib.look').texture)",
    )
    .unwrap();
    let message = |body| load_in(&folder, body).err().unwrap();
    assert_eq!(
        message("require 'lib.broken'"),
        "lib/broken.lua:2: attempt to concatenate a nil value\n  called from scene.lua:2"
    );
    assert!(message("require 'circle'").starts_with("circle.lua:1: circle.lua requires itself"));
    assert!(
        message("ink.material { texture = 'lib/look/Dot.PNG' }")
            .ends_with("did you mean 'lib/look/dot.png'?")
    );
}
