//! Bodies, characters, casts and overlaps. Scripts check themselves with `assert`.

use inkpop::app::playback::Playback;
use inkpop::script::{Script, ScriptOptions, Source};

use crate::harness::{Folder, ROOT};
use crate::scripts::expect_errors;

/// `walk` moves a character under gravity for some seconds, and returns whether it ends on the ground.
const HELPERS: &str = "local function near(a, b, slack) assert((ink.vec3(0, 0, 0) + a - b):length() <= (slack or 2e-3), tostring(a)) end \
    local function solid(size, position, rotation) return ink.box { size = size, position = position, rotation = rotation, body = 'static' } end \
    local function person(x, y, z) return ink.capsule { radius = 0.3, height = 1.8, position = {x, y + 0.9, z}, body = 'character' } end \
    local function walk(who, velocity, seconds) local fall, grounded = 0, false for _ = 1, seconds * 60 do \
      fall = fall - 9.81 / 60 grounded = who:move((ink.vec3(0, fall, 0) + velocity) / 60) if grounded then fall = 0 end ink.wait() end return grounded end \
    local floor = ink.plane { size = 200, body = 'static' } ";

/// Runs `body` as a coroutine, which must reach its end within 20 seconds.
fn load(body: &str) -> Playback {
    let folder = Folder::new();
    let scene = folder.scene(&format!("{HELPERS} ink.spawn(function() {body}\nink.quit() end)"));
    // The default watch is unconfined, and some scenes read the repository's models.
    let options =
        ScriptOptions { watch: Default::default(), ..ScriptOptions::new(Source::File(scene)) };
    Playback::new(Script::load(&options).unwrap_or_else(|error| panic!("{error}")), 60.0)
}

#[track_caller]
fn play(body: &str) {
    let mut playback = load(body);
    playback.step_to(20.0).unwrap_or_else(|error| panic!("{error}"));
    assert!(playback.script.world().has_quit);
}

#[test]
fn casts_meet_the_nearest_body_where_it_is_now() {
    play(
        "local wall, ghost = solid({1, 2, 2}, {4, 1, 0}), ink.sphere { position = {2, 1, 0} }
        local from, along = {0, 1, 0}, {9, 0, 0}
        local object, point, normal, distance = ink.raycast(from, along)
        assert(object == wall) near(point, {3.5, 1, 0}) near(normal, {-1, 0, 0}) near(distance, 3.5)
        object, point, normal, distance = ink.raycast(from, along, { radius = 0.25 })
        assert(object == wall) near(point, {3.5, 1, 0}, 0.02) near(normal, {-1, 0, 0}, 0.02) near(distance, 3.25, 0.01)
        assert(not ink.raycast(from, along, { distance = 3 }) and not ink.raycast(from, along, { ignore = { floor, wall } }))
        object, point = ink.raycast(from, along, { against = 'meshes' })
        assert(object == ghost) near(point, {1.5, 1, 0}, 0.01)
        assert(ink.raycast(from, along, { against = 'meshes', ignore = ghost }) == wall)
        near(select(4, ink.raycast({4, 1, 0}, along)), 0)
        near(select(3, ink.raycast({0, -1, 0}, {0, 1, 0})), {0, -1, 0})

        wall:set { position = {6, 1, 0}, visible = false }
        near(select(4, ink.raycast(from, along)), 5.5)
        wall.scale = {-3, 1, 1}
        near(select(4, ink.raycast(from, along)), 4.5)
        wall.body = false
        assert(not ink.raycast(from, along))
        ghost.body = 'static'
        assert(ink.raycast(from, along) == ghost)
        ghost:destroy()
        assert(not ink.raycast(from, along))
        ink.wait()
        assert(not ink.raycast(from, along))",
    );
}

#[test]
fn a_group_and_a_model_collide_as_their_meshes() {
    play(&format!(
        "local function height(x, z) local object, point = ink.raycast({{x, 3, z}}, {{0, -1, 0}}) return point.y, object end
        local group = ink.group {{ body = 'static', scale = 2, position = {{20, 0, 0}}, rotation = {{0, 90, 0}} }}
        local ring = ink.torus {{ parent = group, position = {{0, 1, 0}} }}
        near(height(20, 0), 0) near(height(21, 0), 2.25, 0.02)
        assert(select(2, height(21, 0)) == group)
        ring.position = {{0, 0.5, 0}} near(height(21, 0), 1.25, 0.02)
        ring.visible = false near(height(21, 0), 0)
        ring:set {{ visible = true, body = 'static' }} assert(select(2, height(21, 0)) == ring)
        ring:set {{ body = false, parent = false }} near(height(21, 0), 0)

        local runner = ink.model {{ [[{ROOT}/assets/duel/runner.glb]], scale = 0.01, body = 'static' }}
        near(height(0.01, 0), 1.64, 0.02) near(height(0.4, 0.3), 0)
        runner:set {{ body = 'character', position = {{0, 1, 0}} }}
        assert(walk(runner, {{1, 0, 0}}, 1)) near(runner.position.x, 1) near(runner.bounds.min.y, 0)
        runner:set {{ body = 'dynamic', position = {{0, 2, 0}}, rotation = {{80, 0, 0}} }}
        ink.wait(3)
        near(runner.bounds.min.y, 0, 0.05) assert(runner.bounds.max.y < 0.7)"
    ));
}

#[test]
fn overlaps_list_what_touches_a_sphere_a_body_or_a_hidden_zone() {
    play(
        "local hero, crate = person(0, 0, 0), solid(1, {3, 0.5, 0})
        local zone = ink.cylinder { radius = 2, height = 3, top_radius = 1, position = {0, 1.6, 0}, visible = false }
        local function expect(found, ...) assert(#found == select('#', ...), #found) for i, one in ipairs { ... } do assert(found[i] == one) end end
        expect(ink.overlaps({2, 1, 0}, 0.45))
        expect(ink.overlaps({2, 1, 0}, 0.55), crate)
        expect(ink.overlaps({1.5, 1, 0}, 1.5), floor, hero, crate)
        expect(ink.overlaps(zone), hero)
        expect(ink.overlaps(hero), floor)
        walk(hero, {3, 0, 0}, 1)
        expect(ink.overlaps(hero), floor, crate)
        zone.position = {-1, 1.6, 0}
        expect(ink.overlaps(zone))",
    );
}

#[test]
fn a_character_slides_along_walls_and_keeps_its_speed_on_steps_and_ramps() {
    play(
        "solid({0.2, 3, 6}, {1, 1.5, 0})
        local hero = person(0, 0, 0)
        assert(walk(hero, {2, 0, 1}, 1)) near(hero.position, {0.59, 0.9, 1}, 0.005)
        hero:move {500, 0, 0} near(hero.position.x, 0.59, 0.02)

        local low, high = solid({9, 0.29, 2}, {5, 0.145, 10}), solid({9, 0.35, 2}, {5, 0.175, 20})
        for _, speed in ipairs { 1, 6 } do
          hero.position = {0, 0.9, 10} assert(walk(hero, {speed, 0, 0}, 1)) near(hero.position, {speed, 1.19, 10}, 0.005)
          assert(walk(hero, {-speed, 0, 0}, 1)) near(hero.position, {0, 0.9, 10}, 0.005)
          hero.position = {0, 0.9, 20} assert(walk(hero, {speed, 0, 0}, 0.5)) near(hero.position, {0.19, 0.9, 20}, 0.01)
        end
        hero.step_height = 0.4 walk(hero, {2, 0, 0}, 0.5) near(hero.position.y, 1.25)

        local ramp = solid({20, 0.01, 2}, {1, 0, 30}, {0, 0, 40})
        hero.position = {0, 0.9, 30} assert(walk(hero, {2, 0, 0}, 1)) near(hero.position.x, 2) assert(hero.position.y > 1.7)
        local before = hero.position assert(walk(hero, {0, 0, 0}, 0.5)) near(hero.position, before)
        hero.max_slope = 30 assert(not walk(hero, {0, 0, 0}, 0.1))
        assert(walk(hero, {2, 0, 0}, 2)) near(hero.position.y, 0.9, 0.01)

        solid({2, 1, 2}, {0, 2.5, 40}) hero.position = {0, 0.9, 40}
        assert(not hero:move {0, 1, 0}) near(hero.position.y, 1.09, 0.005)",
    );
}

#[test]
fn a_character_pushes_light_props_and_rides_platforms() {
    play(
        "local hero, crate = person(0, 0, 0), ink.box { size = 0.6, position = {1, 0.3, 0}, body = 'dynamic' }
        walk(hero, {2, 0, 0}, 1.5)
        assert(hero.position.x > 2.5 and crate.position.x > 3) near(hero.position.y, 0.9)
        hero.position = {0, 0.9, 0}
        crate:set { position = {1, 0.3, 0}, rotation = {0, 0, 0}, velocity = {0, 0, 0}, mass = 5000 }
        walk(hero, {2, 0, 0}, 1) near(crate.position, {1, 0.3, 0}, 0.01)

        local lift = solid({3, 0.2, 3}, {0, 1, 10})
        hero.position, crate.position = {0, 2, 10}, {1, 1.4, 10}
        walk(hero, {0, 0, 0}, 0.2)
        lift:animate { position = { {2, 2, 10} }, seconds = 2, ease = 'sine' }
        assert(walk(hero, {0, 0, 0}, 2.1))
        near(hero.position, {2, 3, 10}, 0.01) near(crate.position, {3, 2.4, 10}, 0.05)",
    );
}

#[test]
fn props_fall_bounce_take_impulses_and_stop_in_a_pause() {
    play(
        "local holder = ink.group { position = {5, 1, 0}, rotation = {0, 90, 0}, scale = 2 }
        local props = { ink.box { parent = holder, position = {0, 1, 0}, size = 0.5 }, ink.sphere { position = {0, 5.5, 0} },
          ink.torus { position = {-3, 1, 0} }, ink.plane { position = {-6, 1, 0} }, ink.cylinder { position = {-9, 1, 0}, top_radius = 0 } }
        ink.set_all(props, 'body', { 'dynamic', 'dynamic', 'dynamic', 'dynamic', 'dynamic' })
        local ball = props[2]:set { bounce = 0.5, mass = 2 }
        ink.wait(0.5) near(ball.velocity, {0, -4.905, 0}, 0.01) near(ball.position.y, 5.5 - 1.226, 0.05)
        local before = ball.position
        ink.pause(true) ink.wait(1, 'film') assert(ball.position == before) ink.pause(false)
        repeat ink.wait() until ball.velocity.y > 0
        near(ball.velocity.y, 4.95, 0.3)
        ink.wait(4)
        for _, prop in ipairs(props) do near(prop.bounds.min.y, 0, 0.02) end
        near(props[1].world_position, {5, 0.5, 0}, 0.02)

        ink.scene { gravity = {0, 0, 0} }
        ball:set { position = {0, 3, 0}, velocity = {1, 0, 0} }:push {0, 0, 4}
        near(ball.velocity, {1, 0, 2}) ink.wait(1) near(ball.position, {1, 3, 2}, 0.01)
        ball:push({0, 0, 0.2}, ball.position + {0.5, 0, 0}) near(ball.angular_velocity.y, -math.deg(0.5), 0.1)
        ink.scene { gravity = {0, 5, 0} } ink.wait(1) assert(props[1].world_position.y > 2)",
    );
}

#[test]
fn a_pile_falls_the_same_way_however_often_it_is_shown() {
    let pile = |shown_per_second: u32| {
        let mut playback = load(
            "solid({4, 0.5, 0.5}, {0, 0.3, 0}):animate { rotation = { {0, 0, 0}, {0, 360, 0} }, seconds = 3 }
            for i = 1, 12 do ink.box { size = 0.4, position = {math.random(), i / 2, math.random()}, body = 'dynamic' } end
            walk(person(-3, 0, 0.5), {2, 0, 0}, 3)",
        );
        for frame in 1..=2 * shown_per_second {
            playback.show_at(f64::from(frame) / f64::from(shown_per_second)).unwrap();
            playback.script.world().scene.update_transforms();
        }
        playback.script.world().scene.nodes.world.clone()
    };
    let once = pile(1);
    assert!(once.iter().all(|place| place.translation.y < 3.0) && once == pile(144));
}

#[test]
fn a_scene_with_no_body_has_no_stage_for_them_and_is_told_when_it_casts() {
    let mut script = crate::scripts::load("ink.box { mass = 3 }");
    script.step(0.1, 0.1).unwrap();
    assert!(script.step_times.0.iter().all(|span| span.name != "bodies"));
    let folder = Folder::new();
    folder.scene(
        "assert(not ink.raycast({0, 0, 0}, {1, 0, 0}))\nink.box { size = 1e8, body = 'static' }",
    );
    let warnings = [
        "scene.lua:2: ink.raycast meets only bodies",
        "scene.lua:3: this box is more than 1,000 km",
    ];
    folder.run("check scene.lua").expect(0, &warnings);
}

#[test]
fn extreme_shapes_and_speeds_leave_every_number_finite() {
    play(
        "local all = { ink.group {}, ink.mesh {}, ink.mesh { positions = { {0, 0, 0}, {0, 0, 0}, {1, 0, 0} } } }
        for _, scale in ipairs { 0, 1e-20, {1, 0, 1}, {1e-4, 1e4, -1}, 1e5, 1e9 } do
          for _, kind in ipairs { 'box', 'plane', 'sphere', 'torus' } do
            all[#all + 1] = ink[kind] { scale = scale }
            if kind == 'sphere' or kind == 'torus' then all[#all].segments = 6 end
          end
        end
        for _, object in ipairs(all) do
          object.body = 'static' assert(pcall(ink.overlaps, object) or object.scale.x == 1e9) ink.raycast({0, 9, 0}, {0, -1, 0}, { radius = 1 })
          object:set { body = 'character' }:move {1, -1, 0}
          object:set { body = 'dynamic', velocity = {1e9, 0, 0}, angular_velocity = {0, 1e9, 0} } ink.wait()
          object:push({1e9, 1e9, 0}, {1e9, 0, 0}) ink.wait()
          object:set { position = object.position, rotation = object.rotation, velocity = object.velocity }
          object.position = {1e9, 0, 0} ink.wait()
          object:destroy()
        end",
    );
}

#[test]
fn mistakes_with_bodies_are_explained() {
    expect_errors(&[
        (
            "ink.box { body = 'dinamic' }",
            "2: box's 'body' must be one of static, dynamic, character, not \"dinamic\"; did you mean 'dynamic'?",
        ),
        ("ink.box { mass = 0 }", "2: box's 'mass' must be a number from 0.001"),
        (
            "ink.box {}:move {1, 0, 0}",
            "2: only a character can move in this way; give this box body = \"character\"",
        ),
        ("ink.box { body = 'character' }:move {0/0, 0, 0}", "2: move's 'offset' must be a vector"),
        (
            "ink.box { body = 'character' }:move {1e6, 0, 0}",
            "2: a character moves at most 1000 m at once",
        ),
        ("ink.box { body = 'static' }:push {1, 0, 0}", "2: only a dynamic body can be pushed"),
        (
            "ink.raycast({0, 0, 0}, {0, 0, 0})",
            "2: argument 2 of ink.raycast must be a vector that is not zero",
        ),
        ("ink.raycast({0, 0, 0}, {1, 0, 0}, 5)", "2: raycast's last argument takes one table"),
        (
            "ink.raycast({0, 0, 0}, {1, 0, 0}, { raduis = 1 })",
            "2: raycast has no option 'raduis'; did you mean 'radius'?",
        ),
        (
            "ink.raycast({0, 0, 0}, {1, 0, 0}, { radius = 1, against = 'meshes' })",
            "2: only a ray can be cast against meshes",
        ),
        ("ink.overlaps {0, 0, 0}", "2: argument 2 of ink.overlaps must be a radius"),
        (
            "ink.overlaps(ink.sun {})",
            "2: argument 1 of ink.overlaps must be a shape, a model, a group or a point, not a sun",
        ),
        ("ink.overlaps(ink.box {}, 2)", "2: ink.overlaps takes a radius only with a point"),
        (
            "local box = ink.box {} box:destroy()\nink.overlaps(box)",
            "3: this box was destroyed at scene.lua:2",
        ),
    ]);
}
