//! Large scenes, and the short cuts that make frames fast without changing them.

use serde_json::Value;

use crate::harness::{FLAT_VIEW, Folder, Picture, count_in, render, render_shipped};

#[test]
fn each_of_16384_lamps_lights_its_own_cell() {
    // A lamp over each 4x4 pixels, red or green as on a chessboard. None reaches another's middle.
    let picture = render(
        &format!(
            "{FLAT_VIEW} ink.scene {{ outline = false }} ink.plane {{ size = 3, rotation = {{90, 0, 0}} }}
            for row = 0, 127 do for column = 0, 127 do
              ink.point_light {{
                position = {{(column + 0.5) / 64 - 1, 1 - (row + 0.5) / 64, 0.004}}, range = 0.012,
                color = (row + column) % 2 == 0 and '#f00' or '#0f0',
              }}
            end end"
        ),
        "--size 512x512",
    );
    for (row, column) in (0..128).flat_map(|row| (0..128).map(move |column| (row, column))) {
        let pixel = picture.0.get_pixel(4 * column + 2, 4 * row + 2).0;
        let own = (row + column) as usize % 2;
        assert!(pixel[own] > 128 && pixel[1 - own] == 0, "{row}, {column}: {pixel:?}");
    }
}

#[test]
#[ignore = "slow"]
fn each_of_a_million_objects_covers_its_own_pixel() {
    let picture = render(
        &format!(
            "{FLAT_VIEW} ink.scene {{ outline = false, background = '#000' }}
            local looks = {{ ink.material {{ shading = 'unlit', color = '#f00' }}, ink.material {{ shading = 'unlit', color = '#0f0' }} }}
            local tile = ink.group {{ rotation = {{90, 0, 0}}, scale = 0.002, position = {{-0.999, 0.999, 0}} }}
            -- Over ten steps, since an unoptimised build would pass the time limit of one.
            for row = 0, 999 do ink.after(row // 100 / 60, function() for column = 0, 999 do
              ink.plane {{ size = 0.8, parent = tile, position = {{column, 0, row}}, material = looks[(row + column) % 2 + 1] }}
            end end) end"
        ),
        "--size 1000x1000 --time 0.25",
    );
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255]];
    assert!(
        picture.0.enumerate_pixels().all(|(x, y, pixel)| pixel.0 == colors[(x + y) as usize % 2])
    );
}

#[test]
fn the_shaders_of_a_gpu_draw_what_those_of_the_software_driver_do() {
    for scene in [None, Some("benches/scenes/extras.lua"), Some("benches/scenes/lights.lua")] {
        // Both filter textures as a GPU does, so that only the shaders differ.
        let [software, hardware] = ["--as-lavapipe", ""].map(|flag| {
            render_shipped(
                scene,
                &format!("--size 256x144 --aa fast --time 1 --as-hardware {flag}"),
            )
        });
        assert_eq!(software.differences(&hardware, 1), 0, "{scene:?}");
    }
}

#[test]
fn plain_materials_look_the_same_beside_a_textured_one() {
    let folder = Folder::new();
    folder.image("white.png", 1, &[[255; 4]]);
    let scene = format!(
        "{FLAT_VIEW} ink.sun {{ direction = {{1, -1, -0.4}} }} ink.scene {{ outline = {{ width = 30, base_color = 0.1 }} }}
        ink.point_light {{ position = {{0, -1, 1}}, pop = true, color = '#f80' }}
        for index, look in ipairs {{
          {{ color = '#e0584c', pop = 0.4 }}, {{ color = '#4c86e0', shade = '#203040', hull = 30, hull_lighting = 1 }},
          {{ color = '#d8a070', shading = 'pbr', metallic = 0.5, roughness = 0.6 }}, {{ color = '#123456', shading = 'unlit' }},
        }} do
          ink.sphere {{ radius = 0.4, position = {{index % 2 - 0.5, index // 3 - 0.5, 0}}, material = ink.material(look) }}
        end"
    );
    let textured = folder.render(&format!("{scene} ink.material {{ texture = 'white.png' }}"), "");
    assert_eq!(folder.render(&scene, "").differences(&textured, 1), 0);
}

/// A post under a spot and another under a sun. Each frame changes one thing, or nothing.
const POSTS: &str = "ink.camera { position = {0, 6, 6} } ink.plane { size = 8 }
    local left, right = ink.box { size = {0.3, 2, 0.3}, position = {-2, 1, 0} }, ink.sphere { position = {2, 1, 0} }
    local lamp = ink.spot_light { position = {-2.5, 4, 1}, direction = {0.2, -1, -0.4}, angle = 30, range = 9, shadows = true }
    local sun = ink.sun { direction = {-1, -1, 0}, intensity = 0.4, shadow_size = 256 }
    local changes = {
      function() end,
      function() right.position = {2, 1, 0.1} end,
      function() left.size = {0.6, 2, 0.3} end,
      function() right.segments = 4 end,
      function() lamp.position = {-2, 4, 1} end,
      function() left.visible = false end,
      function() left.visible = true sun.shadows = false end,
      function() left.material = ink.material { cast_shadows = false } end,
    }
    for frame, change in ipairs(ink.args.still and {} or changes) do ink.after((frame - 0.5) / 30, change) end";

/// A box that circles over a detailed hill, which itself changes now and then.
const HILL: &str = "ink.camera { position = {0, 6, 6} } ink.plane { size = 8 }
    local hill = ink.sphere { radius = 2, segments = 64 }
    local box = ink.box { size = 0.4 }
    local lamp = ink.spot_light { position = {1, 6, 0}, direction = {-0.1, -1, 0}, angle = 40, range = 12, shadows = true, shadow_size = 256 }
    ink.sun { direction = {-1, -1, 0}, intensity = 0.4, shadow_size = 256, shadows = not ink.args.steady }
    local angle = 0
    local function circle() box.position = {math.cos(angle), 2.5, math.sin(angle)} end
    circle()
    function ink.update(dt)
      angle = angle + dt * (ink.args.steady and 0.001 or 20)
      circle()
    end
    if not ink.args.steady then
      ink.after(2.5 / 30, function() hill.position = {0.3, 0, 0} end)
      ink.after(4.5 / 30, function() lamp.position = {1.5, 6, 0} end)
      ink.after(6.5 / 30, function() hill.segments = 4 end)
    end";

#[test]
fn a_moving_caster_does_not_redraw_a_detailed_stage() {
    let folder = Folder::new();
    folder.scene(HILL);
    let report = folder.bench("--size 64x64 --set steady=true");
    assert_eq!(count_in(&report, "shadows", "draws"), 1);
}

#[test]
fn static_casters_that_are_copied_shade_as_new_ones_would() {
    expect_kept_shadows_to_match_new_ones(HILL);
}

#[test]
fn a_kept_shadow_map_is_what_a_new_one_would_be() {
    expect_kept_shadows_to_match_new_ones(POSTS);
}

fn expect_kept_shadows_to_match_new_ones(scene: &str) {
    let folder = Folder::new();
    folder.scene(scene);
    let flags = "render scene.lua --size 96x96 --aa off --validate --view final,atlas,shadows";
    folder
        .run(&format!("{flags} --range 0..8 -o all/{{view}}%d.png").replace("atlas,", ""))
        .expect(0, &[]);
    folder.run(&format!("{flags} --range 0..8 -o mixed/{{view}}%d.png")).expect(0, &[]);
    let open = |name: String| Picture::open(&folder.path(&name));
    for frame in 0..=8 {
        folder
            .run(&format!("{flags} --range {frame}..{frame} -o one/{{view}}%d.png"))
            .expect(0, &[]);
        for (run, view) in [("all", "final"), ("all", "shadows"), ("mixed", "final")] {
            let [kept, new] = [run, "one"].map(|run| open(format!("{run}/{view}{frame}.png")));
            assert_eq!(kept.differences(&new, 0), 0, "{run}/{view}{frame}");
        }
    }
    for frame in 2..=8 {
        assert!(
            open(format!("all/final{frame}.png"))
                .differences(&open(format!("all/final{}.png", frame - 1)), 0)
                > 0,
            "{frame}"
        );
    }
}

#[test]
fn materials_that_are_updated_row_by_row_look_as_they_do_when_uploaded_whole() {
    let folder = Folder::new();
    folder.write("card.glb", crate::models::plain_card([1.0, 0.5, 0.0]));
    folder.scene(&format!(
        "{FLAT_VIEW} ink.sun {{ direction = {{0, 0, -1}} }}
        local all = {{}}
        for index = 1, 40 do
          all[index] = ink.material {{ hull = 20 }}
          ink.box {{ size = 0.15, position = {{index % 8 / 4 - 0.9, index // 8 / 4 - 0.9, 1}}, material = all[index] }}
        end
        all[7]:animate {{ color = {{'#f00', '#00f'}}, seconds = 0.1 }}
        all[30]:animate {{ hull = {{20, 90}}, seconds = 0.1 }}
        ink.model {{ 'card.glb' }}:animate {{ opacity = {{0.9, 0.2}}, seconds = 0.1 }}"
    ));
    let flags = "render scene.lua --size 96x96 --aa off --validate";
    folder.run(&format!("{flags} --range 0..2 -o all/%d.png")).expect(0, &[]);
    folder.run(&format!("{flags} --range 2..2 -o one/%d.png")).expect(0, &[]);
    let [first, updated, whole] =
        ["all/0.png", "all/2.png", "one/2.png"].map(|name| Picture::open(&folder.path(name)));
    assert_eq!(updated.differences(&whole, 0), 0);
    assert!(updated.differences(&first, 0) > 0);
}

#[test]
fn still_shadows_are_not_drawn_again() {
    let folder = Folder::new();
    folder.scene(POSTS);
    let draws_shadows = |flags: &str| {
        let outcome = folder
            .run(&format!("bench scene.lua --size 64x64 --frames 4 --json --validate {flags}"));
        let report: Value = serde_json::from_str(&outcome.expect(0, &[]).stdout).unwrap();
        report["passes"].as_array().unwrap().iter().any(|pass| pass["name"] == "shadows")
    };
    assert_eq!([draws_shadows(""), draws_shadows("--set still=true")], [true, false]);
}
