//! Users' effects and material hooks, the engine's shaders as files, and `inkpop check`.

use glam::Vec3;
use serde_json::json;

use crate::gltf_builder::Asset;
use crate::harness::{FLAT_VIEW, Folder, Outcome, Picture, example_scripts, linear};

fn flat(body: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#00f', outline = false }} local sun = ink.sun {{ direction = {{0, 0, -1}} }} {body}"
    )
}

fn draw(shader: &str, body: &str, flags: &str) -> Picture {
    let folder = Folder::new();
    folder.write("own.glsl", shader);
    folder.image("dot.png", 1, &[[0, 128, 0, 255]]);
    folder.render(&flat(body), flags)
}

#[test]
fn each_kind_of_parameter_arrives_as_documented() {
    let shader = "vec4 effect(vec2 uv) {
        vec3 top = uv.x < 0.5 ? tint * amount : vec3(pair, float(on)) * veil.a;
        vec3 bottom = uv.x < 0.5 ? texture(picture, uv).rgb : triple * four.w * time * resolution.x / 128.0;
        return vec4(uv.y < 0.5 ? top : bottom, 1.0);
    }";
    let body = "local fx = ink.effect { 'own.glsl', tint = '#804020', amount = 9, pair = {0.5, 0.25}, on = true, veil = '#00000033',
          picture = 'dot.png', triple = {0.1, 0.2, 0.3}, four = {0, 0, 0, 0} }
        fx.amount = 0.5  fx:animate { four = { {0, 0, 0, 0}, {0, 0, 0, 4} } }";
    let picture = draw(shader, body, "--time 0.5");
    picture.expect_light(-0.5, 0.5, linear(0x804020) * 0.5);
    picture.expect_light(0.5, 0.5, Vec3::new(0.5, 0.25, 1.0) * 0.2);
    picture.expect(-0.5, -0.5, 0x008000);
    picture.expect_light(0.5, -0.5, Vec3::new(0.1, 0.2, 0.3));
}

#[test]
fn a_field_that_the_shader_uses_undeclared_is_a_parameter_wherever_it_is_set() {
    // `color` is only a member here, so it stays the material's field.
    let shader = "void surface(inout Surface s) { s.color *= vec3(thickness, opacity, 1); }";
    let fields =
        "shader = 'own.glsl', shading = 'unlit', color = '#ffff00', thickness = 9, opacity = 0";
    let folder = Folder::new();
    folder.write("own.glsl", shader);
    folder.write("card.glb", Asset::new().with("materials/0", json!({ "name": "paper" })).glb());
    for made in [
        format!("local own = ink.material {{ {fields} }} ink.box {{ material = own }}"),
        format!(
            "local card = ink.model {{ 'card.glb', override = {{ {fields} }} }}
            local own = card:material 'paper'"
        ),
    ] {
        let body = format!(
            "{FLAT_VIEW} {made} assert(own.thickness == 9) own.thickness = 0.5 own:animate {{ opacity = {{0.5}} }}"
        );
        folder.render(&body, "--time 0.5").expect_light(0.0, 0.0, Vec3::new(0.5, 0.25, 0.0));
    }
}

#[test]
fn effects_read_the_frame_and_run_in_order_after_the_ink() {
    let read = "vec4 effect(vec2 uv) { return vec4(scene_depth(uv) / 10.0 * scene_normal(uv).z, scene_is_toon(uv), scene_id(uv) == scene_id(vec2(0.5)), 1); }";
    let picture = draw(
        read,
        "ink.box {} ink.box { size = 0.2, position = {0.8, 0, 0}, material = ink.material { shading = 'pbr' } } ink.effect { 'own.glsl' }",
        "",
    );
    picture.expect_light(0.2, 0.0, Vec3::new(0.45, 1.0, 1.0));
    picture.expect_light(0.8, 0.0, Vec3::new(0.49, 0.0, 0.0));
    picture.expect(0.0, 0.9, 0);

    let body = "ink.box {} ink.scene { outline = { color = '#000', width = 40 } }
        ink.effect { 'own.glsl', gain = 1, lift = 0.5 } ink.effect { 'own.glsl', gain = 0, lift = 0, visible = false } ink.effect { 'own.glsl', gain = 0.5, lift = 0 }";
    let picture = draw(
        "vec4 effect(vec2 uv) { return scene_color(uv) * vec2(gain, 1).xxxy + vec2(lift, 0).xxxy; }",
        body,
        "--aa 2",
    );
    picture.expect_light(0.5, 0.0, Vec3::splat(0.25));
    picture.expect_light(0.0, 0.0, Vec3::splat(0.75));
}

#[test]
fn a_user_s_names_never_clash_with_the_engine_s() {
    let shader = "#define SMOOTH 2\n#define unit(x) 0\nconst float PI = 3.0, SOLID = 0.25; struct View { float x; };
        float saturate(float x) { return x; } float curve(float x) { return x; } bool has; float CUTOUT;
        void vertex(inout Vertex v) { v.position.x += view; }
        void surface(inout Surface s) { s.color = vec3(saturate(SOLID), curve(lights), distance * step + dFdx(gl_FragCoord.y)); }
        vec3 light(Surface s, Light l) { return l.tone * params * v * x; }";
    let body = "ink.box { material = ink.material { shader = 'own.glsl', view = 0.5, lights = 0.5, distance = 0.5, step = 1.5, params = 1, v = 1, x = 1 } }";
    draw(shader, body, "--aa fast").expect_light(0.8, 0.0, Vec3::new(0.25, 0.5, 0.75));
}

#[test]
fn a_moved_vertex_takes_its_shadow_and_ink_along_and_is_not_culled() {
    let body = "ink.scene { outline = { color = '#000', width = 34 } } sun.direction = {0, -0.5, -1}
        ink.plane { size = 4, rotation = {90, 0, 0}, material = ink.material { shade = '#0f0', outline = false } }
        ink.box { size = {0.4, 0.4, 0.01}, position = {4, 0.3, 1}, material = ink.material { color = '#f00', shader = 'own.glsl', shader_reach = 4 } }";
    let picture = draw("void vertex(inout Vertex v) { v.position.x -= v.origin.x; }", body, "");
    for (y, color) in [(0.3, 0xff0000), (0.5, 0), (-0.2, 0x00ff00), (-0.6, 0xffffff)] {
        picture.expect(0.0, y, color);
    }
}

#[test]
fn a_surface_hook_paints_cuts_and_blends() {
    let shader = "void surface(inout Surface s) {
        s.color = vec3(1, 0, 0); s.emission = vec3(0, 0.5, 0);
        s.opacity = s.uv.x < 0.33 ? 1.0 : s.uv.x < 0.66 ? 0.5 : 0.0;
    }";
    let picture = draw(
        shader,
        "ink.plane { size = 2, rotation = {90, 0, 0}, material = ink.material { shader = 'own.glsl' } }",
        "",
    );
    picture.expect_light(-0.7, 0.0, Vec3::new(1.0, 0.5, 0.0));
    picture.expect_light(0.0, 0.0, Vec3::new(0.5, 0.25, 0.5));
    picture.expect(0.7, 0.0, 0x0000ff);
}

#[test]
fn a_light_hook_replaces_the_tone_and_pop_lights_still_cover_it() {
    let body = "sun:set { direction = {0, -1, -1}, intensity = 0.5 } ink.box { material = ink.material { shader = 'own.glsl' } }
        ink.point_light { position = {0.3, 0.3, 0.6}, range = 0.2, color = '#0f0', pop = true }";
    let picture = draw(
        "vec3 light(Surface s, Light l) { return vec3(l.angle, l.direction.y, l.key) * s.color; }",
        body,
        "",
    );
    picture.expect_light(-0.3, 0.0, Vec3::new(0.853_55, 0.5_f32.sqrt(), 1.0) * 0.5);
    picture.expect(0.3, 0.3, 0x00ff00);
}

#[test]
fn check_finds_faults_in_shaders_without_vulkan() {
    let effect = "ink.effect { 'own.glsl' }";
    for (shader, body, expected) in [
        (
            "\r\nvec4 effect(vec2 uv) {\r\n  return nonsense;\r\n}",
            effect,
            "own.glsl:3: 'nonsense': undeclared identifier",
        ),
        (
            "\u{feff}#include \"lib/a.glsl\"\nvec4 effect(vec2 uv) { return vec4(1); }",
            effect,
            "lib/b.glsl:2: ",
        ),
        (
            "\n#include \"gone.glsl\"",
            effect,
            "own.glsl:2: cannot open shader 'gone.glsl': no such file",
        ),
        ("#version 450\n", effect, "own.glsl:1: leave out the #version line"),
        ("uniform float amount;", effect, "own.glsl:1: leave out this declaration"),
        (
            "vec4 efect(vec2 uv) { return vec4(1); }",
            effect,
            "own.glsl: it must define vec4 effect(vec2 uv)",
        ),
        ("vec4 effect(vec3 uv) { return vec4(1); }", effect, "vec4 effect(vec2 uv)"),
        ("vec4 effect(vec2 uv) { return vec4(1);", effect, "own.glsl: "),
        (
            "void surface(inout Surface s) { s.colour = vec3(1); }",
            "ink.material { shader = 'own.glsl' }",
            "own.glsl:1: 'colour'",
        ),
        (
            "",
            "ink.effect { 'won.glsl' }",
            "scene.lua:2: cannot open shader 'won.glsl': no such file in the scene's folder; did you mean 'own.glsl'?",
        ),
        (
            "",
            "ink.effect { 'own.glsl', amount = 1 }.amont = 2",
            "scene.lua:2: effect has no field 'amont'; did you mean 'amount'?",
        ),
        (
            "",
            "ink.effect { 'own.glsl', amount = 1 }.amount = '#fff'",
            "scene.lua:2: effect's 'amount' must be a number",
        ),
        (
            "",
            "ink.effect { 'own.glsl', time = 1 }",
            "scene.lua:2: 'time' cannot name a shader's parameter",
        ),
        (
            "",
            "function ink.update(dt)\n  assert(dt == 0, 'late')\nend",
            "scene.lua:3: late\n    3 | assert(dt == 0, 'late')",
        ),
    ] {
        let folder = Folder::new();
        folder.write("own.glsl", shader);
        folder.write("lib/a.glsl", "#include \"b.glsl\"\n#include \"../own.glsl\"");
        folder.write("lib/b.glsl", "// fine\nfloat broken = ;");
        folder.scene(body);
        check(&folder, "scene.lua").expect(1, &[expected]);
    }
}

fn check(folder: &Folder, scene: &str) -> Outcome {
    Outcome::of(folder.driverless("check").arg(scene))
}

#[test]
fn every_example_passes_check_and_an_unused_parameter_warns() {
    let folder = Folder::new();
    let scripts = example_scripts();
    assert!(scripts.len() > 4);
    for script in scripts {
        assert_eq!(check(&folder, &script).expect(0, &[]).stderr, "no faults found\n");
    }
    folder.write("own.glsl", "void vertex(inout Vertex v) {}");
    folder.scene("ink.material { shader = 'own.glsl', colour = '#fff' }");
    check(&folder, "scene.lua").expect(0, &["own.glsl does not use its parameter 'colour'"]);
}

#[test]
fn a_copied_engine_shader_takes_over_until_the_version_changes() {
    let folder = Folder::new();
    assert!(folder.run("copy-shader").expect(0, &[]).stdout.contains("include/light.glsl\n"));
    folder.run("copy-shader post/output.frag --to mine").expect(0, &[]);
    let copy = std::fs::read_to_string(folder.path("mine/post/output.frag")).unwrap();
    let edited = copy.replace("to_srgb(color.rgb)", "to_srgb(color.bgr)");
    folder.write("mine/post/output.frag", &edited);
    folder.run("copy-shader post/output.frag --to mine").expect(1, &["exists already"]);
    folder.render(&flat(""), "--shaders mine").expect(0.0, 0.0, 0xff0000);
    folder.write("mine/post/output.frag", edited.replace("from inkpop ", "from inkpop 0.0.1-"));
    folder
        .run("check scene.lua --shaders mine")
        .expect(1, &["post/output.frag: it was copied from inkpop 0.0.1-", "inkpop copy-shader"]);
}

#[test]
fn bench_compares_two_variants_pass_by_pass() {
    let folder = Folder::new();
    folder.write("own.glsl", "vec4 effect(vec2 uv) { return scene_color(uv); }");
    folder.scene("if ink.args.fx then ink.effect { 'own.glsl' } end");
    let bench =
        |flags| folder.run(&format!("bench scene.lua --size 64x64 --frames 12 --validate {flags}"));
    let report: serde_json::Value =
        serde_json::from_str(&bench("--vs fx=true --json").expect(0, &[]).stdout).unwrap();
    let effect = report["passes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|pass| pass["name"] == "own.glsl")
        .unwrap();
    assert!(
        effect["median"] == 0.0
            && effect["vs"]["change"].as_f64() > Some(0.0)
            && effect["vs"]["within_noise"] == false
    );
    assert!(bench("--vs scene.lua --vs .").expect(0, &[]).stdout.contains("change"));
    bench("--vs absent.lua").expect(2, &["no such script"]);
}
