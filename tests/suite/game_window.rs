//! What a script asks of the window, and quitting, pausing and projection.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, GrabStatus};

use crate::desktop::Desktop;
use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture};
use crate::scripts::{expect_errors, load};

/// Whether another program holds the pointer.
fn is_grabbed(desktop: &Desktop) -> bool {
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let (root, mode) = (server.setup().roots[screen].root, GrabMode::ASYNC);
    let grab =
        server.grab_pointer(false, root, Default::default(), mode, mode, 0_u32, 0_u32, 0_u32);
    grab.unwrap().reply().unwrap().status == GrabStatus::ALREADY_GRABBED
}

#[test]
fn a_locked_mouse_goes_on_past_the_edge_lets_go_when_needed_and_replays() {
    let mut desktop = Desktop::new("200x150");
    let scene = "local window = ink.window { title = 'A\\0game', cursor = 'locked', vsync = false }
        ink.bind { look = 'mouse_x', menu = 'escape', tell = 't', quit = 'q' }
        local turned = 0
        ink.on('look', function(amount) turned = turned + amount end)
        ink.on('tell', function() print(('%.0f at %s'):format(1080 * turned, ink.cursor())) end)
        ink.on('menu', function() window:set { cursor = window.cursor == 'locked' and 'hidden' or 'locked', vsync = true } end)
        ink.on('quit', ink.quit)";
    desktop.folder.scene(scene);
    desktop.open("scene.lua --size 100x100 --record take.json");
    desktop.xdotool("search --sync --name ^A.game.-.inkpop$");
    let expect_lock =
        |is_locked| desktop.wait_until("the lock change", |all| is_grabbed(all) == is_locked);
    desktop.focus();
    expect_lock(true);
    desktop.xdotool(
        "mousemove_relative 400 0 mousemove_relative 400 0 mousemove_relative 100 0 key t",
    );
    desktop.wait_until("the turn", |desktop| desktop.log().contains("at"));
    for key in ["key Escape", "key F1"] {
        for is_locked in [false, true] {
            desktop.xdotool(key);
            expect_lock(is_locked);
        }
    }
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    server.set_input_focus(Default::default(), 0_u32, 0_u32).unwrap().check().unwrap();
    expect_lock(false);
    desktop.focus();
    expect_lock(true);
    desktop.xdotool("key q");
    assert_eq!(desktop.closed(), "900 at 0.5\n");
    let replay = "render scene.lua --size 8x8 --aa off --time 300 --replay take.json -o a.png";
    desktop.folder.run(replay).expect(0, &["900 at 0.5", "the script quit at"]);
}

/// There is no window manager, so the test listens for the request in its place.
#[test]
fn fullscreen_is_asked_of_the_window_manager() {
    use x11rb::protocol::Event;
    use x11rb::protocol::xproto::{ChangeWindowAttributesAux, EventMask};
    let desktop = Desktop::new("64x64");
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    server
        .change_window_attributes(server.setup().roots[screen].root, &listening)
        .unwrap()
        .check()
        .unwrap();
    desktop.folder.scene(
        "ink.after(0.2, function() ink.window { fullscreen = true } end) ink.after(0.6, ink.quit)",
    );
    Outcome::of(
        desktop.folder.command("run scene.lua --size 16x16").env("DISPLAY", &desktop.display),
    )
    .expect_silence();
    let state =
        server.intern_atom(false, b"_NET_WM_STATE_FULLSCREEN").unwrap().reply().unwrap().atom;
    let mut events = std::iter::from_fn(|| server.poll_for_event().unwrap());
    assert!(events.any(|event| matches!(event, Event::ClientMessage(sent) if sent.data.as_data32()[..2] == [1, state])));
}

#[test]
fn after_a_quit_a_render_holds_that_moment_and_a_bench_stops() {
    let folder = Folder::new();
    folder.scene(&format!(
        "{FLAT_VIEW} ink.box {{ size = 0.1, material = ink.material {{ shading = 'unlit', color = '#f00' }} }}
          :animate {{ position = {{ {{0, 0, 0}}, {{1, 0, 0}} }}, seconds = 1 }}
        ink.after(0.5, ink.quit) ink.after(0.6, error)"
    ));
    folder.recording(&[]);
    for replay in ["", "--replay take.json"] {
        let render = format!("render scene.lua --size 64x64 --time 0.91 -o a.png {replay}");
        folder.run(&render).expect(0, &["the script quit at 0.50 s"]);
        Picture::open(&folder.path("a.png")).expect(0.5, 0.0, 0xff0000);
    }
    folder
        .run("bench scene.lua --size 8x8 --frames 60")
        .expect(1, &["the script quit at 0.50 s", "fewer --frames"]);
}

#[test]
fn a_pause_holds_the_scene_s_time_until_it_is_lifted() {
    let mut script = load(
        "ink.after(1, function() ink.pause(true) ink.hit_stop(1) ink.wait(3, 'film') ink.pause(false) end)
        local times = {} function ink.update(_, t) times[#times + 1] = math.floor(t) ink.window { title = table.concat(times) } end",
    );
    (1..=6).for_each(|time| script.step(1.0, time.into()).unwrap());
    assert_eq!(script.world().scene.window.title.as_deref(), Some("0111123"));
}

#[test]
fn a_projected_point_is_where_a_pick_finds_it_and_a_panel_covers_it() {
    let picture = Folder::new().render(
        "local eye = ink.camera { position = {1, 2, 5}, target = {0, 0, 0} }
        local ball = ink.sphere { radius = 0.05, position = {1.5, -0.3, 0.5}, material = ink.material { shading = 'unlit', color = '#f00' } }
        local x, y, depth = ink.project(ball.position)
        assert(ink.pick(x, y) == ball and not ink.project {2, 4, 10})
        assert(math.abs(depth - (ball.position - eye.position):dot(-eye.position:normalized())) < 1e-4)
        ink.panel { position = {x, y}, anchor = {0.5, 0.5}, width = 50, height = 50, color = '#0f0' }
        local map = ink.camera { viewport = {0, 0, 0.25, 0.5}, position = {9, 0, 5}, target = {9, 0, 0}, ortho = 2 }
        x, y = ink.project({10, 1, 0}, map)
        assert(math.abs(x - 0.25) < 1e-5 and math.abs(y) < 1e-5)",
        "--size 256x128",
    );
    assert!(picture.count_of(0xff0000) == 0 && picture.count_of(0x00ff00) > 10);
}

#[test]
fn mistakes_with_the_window_are_explained() {
    expect_errors(&[
        (
            "ink.window { cursor = 'lokced' }",
            "2: window's 'cursor' must be one of normal, hidden, locked, not \"lokced\"; did you mean 'locked'?",
        ),
        ("ink.window {}:destroy()", "2: window has no field 'destroy'"),
        ("ink.pause()", "2: argument 1 of ink.pause must be true or false, not nil"),
        ("ink.project {0/0, 0, 0}", "2: argument 1 of ink.project must be a vector"),
        (
            "ink.project({0, 0, 0}, ink.box {})",
            "2: argument 2 of ink.project must be a camera, not a box",
        ),
    ]);
}
