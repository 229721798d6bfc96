//! Input, recordings, timers and the maths library. Scripts check themselves with `assert`.

use std::time::Duration;

use inkpop::input::{Chord, Event};
use inkpop::script::{Script, ScriptOptions, Source};

use crate::desktop::Desktop;
use crate::harness::{FLAT_VIEW, Folder, Picture};
use crate::scripts::{expect_errors, load};

/// Lua helpers: `note` adds to a log, and `expect` compares and clears it. They fit on one line, so
/// the body still starts on line 2.
const HELPERS: &str = "local log = {} \
    local function note(...) for _, word in ipairs { ... } do log[#log + 1] = tostring(word) end end \
    local function expect(text) local seen = table.concat(log, ' ') log = {} assert(seen == text, seen) end \
    local function near(a, b) assert((ink.vec3(0, 0, 0) + a - b):length() < 2e-3, tostring(a)) end ";

#[track_caller]
fn load_with_helpers(body: &str) -> Script {
    load(&format!("{HELPERS}{body}"))
}

fn control(name: &str, value: f32) -> Event {
    Event::Control(Chord::named(name).unwrap()[0].control, value)
}

/// Runs one step for each list of events, at times 1, 2 and so on.
#[track_caller]
fn play(script: &mut Script, steps: &[&[Event]]) {
    for (time, events) in (1..).zip(steps) {
        script.world().input.devices.events.extend(*events);
        script.step(1.0, f64::from(time)).unwrap();
    }
}

/// Runs the steps from `first` to `last`, at 60 a second.
fn run(script: &mut Script, first: u32, last: u32) -> Result<(), String> {
    let stepped =
        (first..=last).try_for_each(|step| script.step(1.0 / 60.0, f64::from(step) / 60.0));
    stepped.map_err(|error| error.message)
}

#[test]
fn mistakes_with_input_and_time_are_explained() {
    expect_errors(&[
        (
            "ink.bind { a = 'mouse' }",
            "2: there is no key 'mouse'; did you mean 'mouse_x' or 'mouse_y' or 'mouse_left'",
        ),
        ("ink.bind { a = 'crtl+s' }", "2: there is no modifier 'crtl'; did you mean 'ctrl'?"),
        ("ink.bind { a = 'ctrl+' }", "2: \"ctrl+\" does not end in a key"),
        ("ink.on_release('a', print)", "2: there is no action 'a'; bind it first"),
        ("ink.pick(0.5)", "2: argument 2 of ink.pick must be a finite number, not nil"),
        ("ink.after(0/0, print)", "2: argument 1 of ink.after must be seconds from 0 up"),
        ("ink.every(0, print)", "2: argument 1 of ink.every must be seconds from 0.001 up"),
        ("ink.after(1)", "2: argument 2 of ink.after must be a function, not nil"),
        ("ink.wait(1)", "2: ink.wait works only in a coroutine"),
        ("ink.evry(1, print)", "2: ink has no 'evry'; did you mean 'every'?"),
        (
            "ink.box {}:animate { scale = {1, 2}, times = {0, 1, 2} }",
            "2: animate has 3 times and 2 values for 'scale'",
        ),
        (
            "ink.box {}:animate { scale = {1, 2}, times = {1, 0} }",
            "2: animate's 'times' must be in rising order",
        ),
        (
            "ink.set_all({ ink.box {} }, 'position', {1, 2})",
            "2: set_all has 1 objects and 2 values",
        ),
        ("ink.set_all({ ink.box {}, 5 }, 'scale', {1, 2})", "2: item 2: it must be a scene object"),
        (
            "ink.set_all({ ink.box {} }, 'position', {1, 0/0, 3})",
            "2: item 1: box's 'position' must be a vector",
        ),
        ("ink.get_all({ ink.box {} }, 'postion')", "2: item 1: box has no field 'postion'"),
        ("ink.quat({0, 0, 0}, 90)", "2: argument 1 of ink.quat must be a vector that is not zero"),
        ("local _ = 2 * ink.quat {0, 0, 0}", "2: a rotation multiplies a rotation or a vector"),
        ("ink.vec3(1, 2, 3).length()", "2: length works on vectors and is called with a colon"),
        (
            "ink.mix(1, {1, 2, 3}, 0.5)",
            "2: ink.mix takes two numbers, vectors, colours or rotations",
        ),
        ("ink.noise(1e12)", "2: ink.noise takes numbers within 1e8 of zero"),
    ]);
}

#[test]
fn a_chord_hides_its_plain_key_and_every_press_has_its_release() {
    let mut script = load_with_helpers(
        "ink.bind { save = 'Ctrl+S', back = 's', run = 'shift' }
        for _, action in ipairs { 'save', 'back', 'run' } do
          ink.on(action, function() note('+' .. action) end)
          ink.on_release(action, function() note('-' .. action) end)
        end
        function ink.update(_, t)
          note(ink.held 'save', ink.held 'back')
          expect(({ [0] = 'false false', '+save true false', '-save false false', '+run +back false true', '-run -back false false' })[t])
        end",
    );
    play(
        &mut script,
        &[
            &[control("right_ctrl", 1.0), control("s", 1.0)],
            &[control("right_ctrl", 0.0), control("s", 0.0)],
            &[control("left_shift", 1.0), control("s", 1.0)],
            &[Event::ReleaseAll],
        ],
    );
}

#[test]
fn sticks_the_wheel_and_the_mouse_are_axes() {
    let mut script = load_with_helpers(
        "ink.bind { steer = { 'pad_left_x', negative = 'a' }, zoom = 'wheel', look = 'mouse_x', click = 'mouse_left' }
        ink.on('steer', function(value) note('steer', value) end)
        ink.on('click', function() note('click', ink.cursor()) end)
        function ink.update(_, t)
          note(ink.axis 'steer', ink.axis 'zoom', ink.axis 'look', (ink.cursor()))
          expect(({ [0] = '0.0 0.0 0.0', '0.25 3.0 0.0 0.25', 'steer 0.75 click 0.5 0.25 0.75 0.0 1.0 0.75', 'steer -1.0 -1.0 0.0 0.0' })[t])
        end",
    );
    let cursor = |x| Event::Cursor(Some([x, 0.25]));
    play(
        &mut script,
        &[
            &[
                Event::Aspect(2.0),
                cursor(0.25),
                control("pad_left_x", 0.25),
                control("wheel", 1.0),
                control("wheel", 2.0),
            ],
            &[control("pad_left_x", 0.75), cursor(0.5), control("mouse_left", 1.0), cursor(0.75)],
            &[control("pad_left_x", -1.0), Event::Cursor(None)],
        ],
    );
}

#[test]
fn pick_finds_the_nearest_surface_that_is_drawn() {
    load_with_helpers(
        "local camera = ink.camera { position = {0, 0, 5}, fov = 90 }
        local wall = ink.plane { size = 100, rotation = {90, 0, 0}, position = {0, 0, -5} }
        local holder = ink.group {}
        local ball = ink.sphere { radius = 1, segments = 256, parent = holder, scale = {-1, 1, 2} }
        assert(ink.pick() == nil)
        local object, point, normal, node = ink.pick(0.5, 0.5)
        assert(object == ball and node == ball) near(point, {0, 0, 2}) near(normal, {0, 0, 1})
        object, point, normal = ink.pick(0.75, 0.25)
        assert(object == wall) near(point, {5 * 16 / 9, 5, -5}) near(normal, {0, 0, 1})

        camera.ortho = 2
        object, point, normal = ink.pick(0.5, 0.2)
        near(point, {0, 0.6, 1.6}) near(normal, ink.vec3(0, 0.6, 0.4):normalized())

        holder.visible = false
        assert(ink.pick(0.5, 0.5) == wall)
        wall.rotation = {-90, 0, 0}
        assert(ink.pick(0.5, 0.5) == nil)
        wall.material = ink.material { double_sided = true }
        near(select(3, ink.pick(0.5, 0.5)), {0, 0, 1})
        camera.far = 9
        assert(ink.pick(0.5, 0.5) == nil)",
    );
}

#[test]
fn pick_names_a_model_and_its_node() {
    let folder = Folder::new();
    let corners: [f32; 9] = [-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 0.0, 1.0, 0.0];
    folder.write("sign.bin", bytemuck::bytes_of(&corners));
    folder.write(
        "sign.gltf",
        r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "board", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "sign.bin", "byteLength": 36}]}"#,
    );
    let body = "local sign = ink.model { 'sign.gltf' }
        local object, _, _, node = ink.pick(0.5, 0.5)
        assert(object == sign and node == sign:node 'board')";
    crate::scripts::load_in(&folder, body).unwrap();
}

#[test]
fn timers_and_waits_keep_their_order_and_do_not_drift() {
    let mut script = load_with_helpers(
        "local step, beats, waits, spins = 0, 0, 0, 0
        ink.after(0.51, function() note('late', step) end)
        ink.after(0.505, function() note('early', step) end)
        ink.after(0.1, function() note 'cancelled' end):cancel()
        local thrice thrice = ink.every(0.25, function() note('beat', step) if step > 40 then thrice:cancel() end end)
        local task = ink.spawn(function(word) note(word) assert(pcall(ink.wait, 0.2)) note('woke', step) ink.wait(1) note 'cancelled' end, 'began')
        ink.after(1, function() task:cancel() end)
        local own = coroutine.wrap(function() ink.wait(2) note('own', step) end) own() own()
        ink.every(0.07, function() beats = beats + 1 end)
        ink.spawn(function() while true do ink.wait(0.07) waits = waits + 1 end end)
        ink.spawn(function() while true do ink.wait() spins = spins + 1 end end)
        function ink.update(_, t)
          step = step + 1
          if t == 7 then
            note(beats, waits, spins)
            expect 'began woke 12 beat 15 beat 30 early 31 late 31 beat 45 own 120 100 100 421'
            error 'all is well'
          end
        end",
    );
    let message = run(&mut script, 1, 420).unwrap_err();
    assert!(message.ends_with("all is well"), "{message}");
}

#[test]
fn a_reload_skips_past_timers_and_keeps_their_phase() {
    let mut script = load_with_helpers(
        "local now = 0
        ink.after(1, function() note 'past' end)
        ink.after(10.5, function() note('future', now) end)
        ink.every(2, function() note('beat', now) end)
        ink.spawn(function() while true do ink.wait(3) note('loop', now) end end)
        function ink.update(_, t)
          now = math.floor(t * 60 + 1.5)
          if t == 12.5 then expect 'beat 600 future 630 beat 720 loop 720' end
        end",
    );
    script.resume_at(9.0).unwrap();
    run(&mut script, 541, 750).unwrap();
}

#[test]
fn a_coroutine_s_error_has_its_line_and_its_loop_is_stopped() {
    for (body, expected) in [
        ("ink.spawn(function() ink.wait(0.1)\nink.box { size = 'big' } end)", "3: box's 'size'"),
        ("ink.after(0.1, function()\nerror {} end)", "3: table"),
        (
            "local function f()\nreturn nil + 1 end\nink.every(0.1, function() f() end)",
            "3: attempt to perform arithmetic on a nil value\n  called from scene.lua:4",
        ),
        ("coroutine.wrap(function()\nink.wait(0.1) error {} end)()", "3: table"),
        (
            "ink.spawn(function() ink.wait(0.1)\nwhile true do pcall(error) end end)",
            "3: the script was stopped",
        ),
        (
            "coroutine.wrap(function() ink.wait(0.1)\nwhile true do end end)()",
            "3: the script was stopped",
        ),
    ] {
        let folder = Folder::new();
        let options = ScriptOptions {
            time_limit: Duration::from_millis(500),
            on_stuck: std::sync::Arc::new(drop),
            ..ScriptOptions::new(Source::File(folder.scene(body)))
        };
        let message = run(&mut Script::load(&options).unwrap(), 1, 10).unwrap_err();
        assert!(message.starts_with(&format!("scene.lua:{expected}")), "{body}: {message}");
    }
}

#[test]
fn keys_are_reached_at_their_times_and_overshoot_stays_in_range() {
    let mut script = load_with_helpers(
        "local keyed, slow, ball, look = ink.group {}, ink.group {}, ink.sphere {}, ink.material {}
        keyed:animate { scale = {1, 3, 7, 9}, times = {0.5, 1, 3, 3} }
        slow:animate { scale = {1, 3, 7}, times = {0, 1, 3}, seconds = 6, ease = 'step' }
        ball:animate { radius = {1, 0}, position = { {0, 0, 0}, {1, 0, 0} }, segments = {20, 3}, seconds = 4, ease = 'back_out' }
        look:animate { opacity = {0, 1}, color = {'#00000000', '#ffffffff'}, seconds = 4, ease = 'back_out' }
        local expected = { [0] = {1, 1}, {3, 1}, {5, 3}, {9, 3} }
        function ink.update(_, t)
          near(keyed.scale, expected[t][1]) near(slow.scale, expected[t][2])
          if t == 2 then
            near(ball.position, {1.0877, 0, 0})
            assert(ball.radius == 0 and ball.segments == 3 and look.opacity == 1 and look.color.a == 1 and look.color.r <= 1)
          end
        end",
    );
    play(&mut script, &[&[], &[], &[]]);
}

#[test]
fn a_crowd_is_set_and_read_in_one_call() {
    load_with_helpers(
        "local crowd, looks = { ink.box {}, ink.sphere {} }, { ink.material {}, ink.material {} }
        ink.set_all(crowd, 'position', {1, 2, 3, 4, 5, 6})
        ink.set_all(crowd, 'material', looks)
        ink.set_all(looks, 'color', {1, 0, 0, 0, 0, 1})
        ink.set_all({}, 'scale', {})
        note(table.unpack(ink.get_all(crowd, 'position')))
        note(crowd[2].material.color)
        expect '{1, 2, 3} {4, 5, 6} #0000ff'",
    );
}

#[test]
fn vectors_rotations_colours_and_noise_add_up() {
    load_with_helpers(
        "local v = ink.vec3(3, 0, 4)
        assert(v:length() == 5 and v:dot {1, 1, 1} == 7 and v:distance {3, 2, 4} == 2)
        near(v:cross {0, 1, 0}, {-4, 0, 3}) near(v:normalized(), {0.6, 0, 0.8}) near((v * 0):normalized(), 0)

        local yaw, tilt = ink.quat({0, 2, 0}, 90), ink.quat {30, 0, 0}
        near(yaw * {0, 0, 1}, {1, 0, 0}) near((yaw * tilt):angles(), {30, 90, 0}) near(yaw:inverse() * (yaw * v), v)
        near(ink.facing {1, 2, -2} * {0, 0, 3}, {1, 2, -2})
        near(ink.mix(ink.quat {0, 170, 0}, ink.quat {0, -150, 0}, 0.5):angles(), {0, -170, 0})
        near(ink.mix(v, {5, 2, 4}, 0.5), {4, 1, 4})

        note(ink.mix(2, 4, 1.5), ink.hsv(390, 1, 2), ink.hsv(-120, 0.5, 1, 0), ink.mix('#000', '#fff', 0.5), ink.color '#f00'.r)
        expect '5.0 #ff8000 #8080ff00 #bcbcbc 1'
        for hue = 0, 359, 17 do near({ table.unpack({ ink.to_hsv(ink.hsv(hue, 0.5, 0.8)) }, 1, 3) }, {hue, 0.5, 0.8}) end

        local least, most = 0, 0
        for i = 1, 5000 do
          local here = ink.noise(i / 100, 0.3)
          assert(math.abs(here - ink.noise((i + 1) / 100, 0.3)) < 0.1)
          least, most = math.min(least, here), math.max(most, here)
        end
        assert(least < -0.5 and most > 0.5 and math.abs(ink.noise(1e8, -1e8, 1e8)) <= 1)",
    );
}

fn recording(version: u32, events: &str) -> String {
    format!(
        r#"{{"format": "inkpop recording", "version": {version}, "steps": 30, "events": [{events}]}}"#
    )
}

#[test]
fn a_replay_takes_the_same_steps_at_any_frame_rate() {
    let folder = Folder::new();
    folder.write("take.json", recording(1, r#"[7, {"control": ["d", 1]}], [22, {"control": ["d", 0]}], [30, {"control": ["d", 1]}]"#));
    let scene = format!(
        "{FLAT_VIEW} local box = ink.box {{ size = 0.1, material = ink.material {{ shading = 'unlit', color = '#f00' }} }}
        ink.bind {{ go = 'd' }}
        function ink.update(dt) box.position = box.position + {{ink.axis 'go' / 32, 0, 0}} assert(dt == 0 or dt == 1 / 60) end"
    );
    let still = folder.render(&scene, "--replay take.json --time 1.01");
    still.expect(0.5, 0.0, 0xff0000);
    for fps in [24, 144] {
        let flags = format!("--size 128x128 --aa off --validate --fps {fps} --range {fps}..{fps}");
        folder
            .run(&format!("render scene.lua --replay take.json -o %d.png {flags}"))
            .expect(0, &[]);
        assert!(Picture::open(&folder.path(&format!("{fps}.png"))) == still, "{fps}");
    }
}

#[test]
fn a_bad_recording_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.scene("");
    for (text, cause) in [
        (recording(3, "{}"), "it has version 3, and this inkpop reads versions 1 to 2"),
        (recording(1, "")[..50].into(), "it is damaged, or not a recording"),
        (recording(1, r#"[1, {"control": ["spcae", 1]}]"#), "there is no key 'spcae'"),
        (recording(1, r#"[2, "release_all"], [1, "release_all"]"#), "event 2 is out of order"),
        (recording(1, r#"[1, {"aspect": 1e39}]"#), "out of range"),
    ] {
        folder.write("take.json", text);
        folder
            .run("render scene.lua -o out.png --replay take.json")
            .expect(1, &["cannot replay 'take.json'", cause]);
    }
}

#[test]
fn a_bad_place_to_record_is_refused_at_the_start() {
    let mut desktop = Desktop::new("200x200");
    let scene = desktop.folder.scene("");
    for (path, cause) in [
        (".", "it is a folder"),
        ("scene.lua", "it holds something other than a recording"),
        ("scene.lua/take.json", ""),
    ] {
        desktop.open(&format!("scene.lua --record {path}"));
        let expected = format!("cannot record to '{path}': {cause}");
        desktop.wait_until(&expected, |desktop| desktop.log().contains(&expected));
    }
    assert!(std::fs::read_to_string(scene).unwrap().starts_with("local ink"));
}

#[test]
fn a_performance_replays_with_its_orbit_and_its_picks() {
    let mut desktop = Desktop::new("200x150");
    let scene = "local scene = ink.scene { background = '#c03060' } ink.camera { position = {0, 0, 4}, orbit = true }
        local function flat(color) return ink.material { shading = 'unlit', color = color } end
        local wall = ink.plane { size = 2, rotation = {0, 0, 90}, position = {0.01, 0, 0}, material = flat '#0f0' }
        ink.bind { mark = 'ctrl+mouse_middle', dusk = 'wheel' }
        ink.on('dusk', function() scene.background = '#3060c0' end)
        ink.on('mark', function()
          local object, point = ink.pick()
          assert(object == wall)
          ink.sphere { radius = 0.2, position = point, material = flat '#ff0' }
        end)";
    desktop.folder.scene(scene);
    desktop.open("scene.lua --size 200x150 --aa off --record takes/one.json");
    desktop.wait_for(0xc03060, 29_000);
    desktop.focus();
    desktop
        .xdotool("mousemove 50 75 mousedown 1 mousemove 70 80 mousemove 95 85 mouseup 1 click 4");
    desktop.wait_for(0x3060c0, 5000);
    desktop.wait_for(0x00ff00, 5000);
    desktop.xdotool("mousemove 120 55 keydown ctrl click 2 keyup ctrl");
    desktop.wait_for(0xffff00, 100);
    let live = desktop.screenshot();
    assert_eq!(live.0.get_pixel(120, 55).0, [255, 255, 0, 255]);
    desktop.xdotool("key Escape");
    assert_eq!(desktop.closed(), "");
    let replayed =
        desktop.folder.render(scene, "--size 200x150 --replay takes/one.json --time 300");
    assert!(replayed.differences(&live, 1) < 10);
}
