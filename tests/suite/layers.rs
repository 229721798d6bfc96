//! Layers that add up: the multi-layer EXR, the PSD, mattes, holdouts and shadow catchers.

use std::collections::HashMap;
use std::process::Command;

use exr::prelude::read_first_flat_layer_from_file;
use glam::{Vec3, Vec4};
use serde_json::json;

use crate::harness::{Folder, Outcome, Picture, linear, render};
use crate::mmd_builder::dancer;
use crate::mtoon::card;

/// A ball that is lit from the right and shadows a wall, with a pop light from above.
const BALL: &str = "ink.scene { background = '#204060', outline = { width = 30, color = '#100010' } }
    ink.camera { position = {0, 0, 5}, ortho = 4 } ink.sun { direction = {-1, 0, -1} }
    ink.sun { direction = {0, -1, 0.3}, color = '#00ff00', pop = true }
    local red = ink.material { name = 'red', color = '#c04040', shade = '#402060', highlight = '#303030', emission = '#000020' }
    local toy = ink.group { name = 'toy' }
    local ball = ink.sphere { name = 'ボール', parent = toy, radius = 0.8, segments = 96, material = red }
    local wall = ink.box { name = 'wall', position = {-1, 0, -1.2}, size = {2, 3, 0.1}, material = ink.material { color = '#fff', shade = '#808080', pop = 0 } }";

struct Layers {
    width: usize,
    channels: HashMap<String, Vec<f32>>,
}

impl Layers {
    fn render(folder: &Folder, arguments: &str) -> Self {
        folder.run(&format!("render {arguments} --layers --validate -o out.exr")).expect_silence();
        let layer = read_first_flat_layer_from_file(folder.path("out.exr")).unwrap().layer_data;
        let channels = layer
            .channel_data
            .list
            .iter()
            .map(|one| (one.name.to_string(), one.sample_data.values_as_f32().collect()));
        Self { width: layer.size.0, channels: channels.collect() }
    }

    fn get(&self, prefix: &str, at: usize) -> Vec4 {
        Vec4::from_array(["R", "G", "B", "A"].map(|letter| {
            self.channels.get(&format!("{prefix}{letter}")).map_or(0.0, |all| all[at])
        }))
    }

    /// The manual's formula, without the `effects` layer.
    fn recombined(&self, at: usize) -> Vec4 {
        let [background, shade, lit_color, highlight, emission, pop, lines] =
            ["background.", "shade.", "lit_color.", "highlight.", "emission.", "pop.", "lines."]
                .map(|name| self.get(name, at));
        let surfaces = shade.lerp(lit_color, self.channels["lit.Y"][at]) + highlight + emission;
        let colors = surfaces + background * (1.0 - surfaces.w);
        let popped = (pop + colors * (1.0 - pop.w)).with_w(colors.w);
        lines + popped * (1.0 - lines.w)
    }

    /// The largest difference from the picture, relative to it where it is brighter than 1.
    fn worst_error(&self, with_effects: bool) -> f32 {
        let error = |at| {
            let (effects, picture) =
                (self.get("effects.", at) * f32::from(with_effects), self.get("", at));
            (self.recombined(at) + effects - picture).abs().max_element()
                / picture.max_element().max(1.0)
        };
        (0..self.channels["R"].len()).map(error).fold(0.0, f32::max)
    }

    fn count(&self, channel: &str) -> usize {
        self.channels[channel].iter().filter(|&&value| value > 0.05).count()
    }
}

#[test]
fn each_layer_holds_its_term_of_the_equations() {
    let folder = Folder::new();
    folder.scene(&format!(
        "{BALL} toy:animate {{ position = {{ {{0, 0.1, 0}}, {{0, 0, 0}} }}, seconds = 0.1 }}"
    ));
    let layers = Layers::render(&folder, "scene.lua --size 128x128 --aa 4 --fps 10 --time 0.1");
    let at = |x: usize, y: usize| y * layers.width + x;
    let (lit, shaded, glint, top, shadowed, line) =
        (at(82, 72), at(42, 66), at(73, 64), at(64, 40), at(20, 64), at(89, 64));
    for (layer, pixel, expected) in [
        ("lit_color.", shaded, linear(0xc04040)),
        ("shade.", lit, linear(0x402060)),
        ("highlight.", glint, linear(0x303030)),
        ("highlight.", shaded, Vec3::ZERO),
        ("emission.", lit, linear(0x000020)),
        ("pop.", top, Vec3::Y),
        ("lines.", line, linear(0x100010)),
        ("background.", lit, linear(0x204060)),
        ("lit_color.", shadowed, Vec3::ONE),
    ] {
        assert!(
            layers.get(layer, pixel).truncate().abs_diff_eq(expected, 3e-3),
            "{layer} {}",
            layers.get(layer, pixel)
        );
    }
    let values =
        |channel: &str| [lit, shaded, shadowed].map(|pixel| layers.channels[channel][pixel]);
    assert_eq!([values("lit.Y"), values("cast_shadow.Y")], [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    assert_eq!(
        [layers.get("pop.", top).w, layers.get("lines.", line).w, layers.get("lines.", lit).w],
        [1.0, 1.0, 0.0]
    );
    assert!((values("motion.Y")[0] - 3.2).abs() < 0.01 && (values("Z")[2] - 6.15).abs() < 0.01);
    assert!(layers.worst_error(false) < 3e-3);
}

#[test]
fn the_layers_of_the_demo_recombine() {
    let layers = Layers::render(&Folder::new(), "--time 1 --size 192x108 --aa 2");
    assert!(
        ["lines.A", "pop.A", "highlight.R", "emission.R", "cast_shadow.Y", "effects.R"]
            .iter()
            .all(|one| layers.count(one) > 5)
    );
    assert!(layers.worst_error(true) < 5e-3);
}

#[test]
fn the_layers_of_mtoon_and_mmd_materials_recombine_with_hulls_among_the_lines() {
    let folder = Folder::new();
    let mtoon = json!({ "shadingToonyFactor": 0.5, "parametricRimColorFactor": [0.1, 0.2, 0.4], "shadeMultiplyTexture": { "index": 0 } });
    folder.write("a.glb", card(mtoon).glb());
    folder.write("a.pmx", dancer(2, 2, 12).bytes());
    // The card is flat, so it has ink and no hull.
    for (file, hull, flags) in [("a.glb", 0, ""), ("a.pmx", 20, "--transparent")] {
        folder.scene(&format!(
            "ink.sun {{ direction = {{-1, -1, -0.3}} }} local model = ink.model {{ '{file}', override = {{ outline = true, outline_color = '#0f0', outline_width = 20, hull = {hull}, hull_unit = 'pixels', hull_color = '#0f0', hull_lighting = 0 }} }}
            ink.camera {{ position = {{1, 1, 3}} }}:frame(model)
            ink.sphere {{ radius = 0.2, position = model.bounds.max, material = ink.material {{ color = '#f00', opacity = 0.5 }} }}"
        ));
        let layers = Layers::render(&folder, &format!("scene.lua --size 96x96 --aa 4 {flags}"));
        assert!(layers.count("lines.G") > 50 && layers.count("lit_color.A") > 500, "{file}");
        assert!(layers.worst_error(false) < 4e-3, "{file}: {}", layers.worst_error(false));
    }
}

#[test]
fn the_colour_views_have_blended_details_and_no_hulls() {
    let body = "ink.camera { position = {0, 0, 5}, ortho = 2 } ink.sun { color = '#ff8080' } ink.scene { shade_tint = '#8080ff' }
        ink.sphere { material = ink.material { color = '#fff', shade = '#fff', hull = 60, hull_color = '#0f0' } }
        ink.sphere { radius = 0.1, position = {0, 0, 1}, material = ink.material { color = '#00f', opacity = 0.5 } }";
    let albedo = render(body, "--view albedo");
    albedo.expect_light(0.0, 0.0, Vec3::new(0.5, 0.5, 1.0));
    assert_eq!(albedo.count_of(0x00ff00), 0);
    assert!(render(body, "--view ink").count_of(0x00ff00) > 300);
    render(body, "--view shade").expect_light(0.3, 0.0, linear(0xff8080) * linear(0x8080ff));
}

#[test]
fn openimageio_finds_named_objects_and_materials_in_the_cryptomattes() {
    let folder = Folder::new();
    folder.scene(BALL);
    let layers = Layers::render(&folder, "scene.lua --size 128x128 --aa 8");
    let header = Outcome::of(Command::new("iinfo").arg("-v").arg(folder.path("out.exr")))
        .expect(0, &[])
        .stdout
        .replace("\\\"", "\"");
    // A key is the start of the hash of its layer's name.
    for words in [
        "cryptomatte/3ae39a5/name: \"CryptoObject\"",
        "cryptomatte/be359d6/name: \"CryptoMaterial\"",
        "CryptoObject02.A",
        "uint32_to_float32",
    ] {
        assert!(header.contains(words), "{words}\n{header}");
    }
    for (layer, name) in [("CryptoObject", "toy/ボール"), ("CryptoMaterial", "red")] {
        let hash =
            u32::from_str_radix(&header.split_once(&format!("\"{name}\":\"")).unwrap().1[..8], 16)
                .unwrap();
        let share = |at| {
            let ranks = layers.get(&format!("{layer}00."), at);
            ranks.y * f32::from(ranks.x.to_bits() == hash)
                + ranks.w * f32::from(ranks.z.to_bits() == hash)
        };
        let area: f32 = (0..128 * 128).map(share).sum();
        assert!(
            (area / (std::f32::consts::PI * 25.6 * 25.6) - 1.0).abs() < 0.005,
            "{name}: {area}"
        );
    }
}

#[test]
fn a_matte_covers_a_named_object_with_its_children_or_a_material() {
    let [toy, red] = ["toy", "red"].map(|name| render(BALL, &format!("--matte {name} --aa 8")));
    let area = toy.0.pixels().map(|pixel| f32::from(pixel[0]) / 255.0).sum::<f32>();
    assert!((area - 2059.0).abs() < 10.0 && toy.differences(&red, 0) == 0, "{area}");
    let wall = render(BALL, "--matte wall --transparent");
    assert_eq!([wall.0[(20, 64)][3], wall.0[(50, 64)][3]], [255, 0]);
    let folder = Folder::new();
    folder.scene(BALL);
    for flags in ["-o a.png", "--seconds 1 -o %d.png"] {
        folder
            .run(&format!("render scene.lua --matte wal {flags}"))
            .expect(2, &["did you mean 'wall'"]);
    }
}

#[test]
fn a_psd_stacks_up_to_the_picture() {
    let folder = Folder::new();
    let body = format!("{BALL} ink.text {{ 'A', size = 200 }}");
    let picture = folder.render(&body, "--aa 4");
    folder.run("render scene.lua --size 128x128 --aa 4 --validate -o a.psd").expect_silence();
    let names =
        Outcome::of(&mut folder.shell("identify -format '%l,' a.psd")).expect(0, &[]).stdout;
    assert_eq!(names, ",background,shade,lit colour,highlight,emission,pop,lines,effects,");
    Outcome::of(&mut folder.shell("convert 'a.psd[1--1]' -flatten PNG32:flat.png")).expect(0, &[]);
    assert_eq!(Picture::open(&folder.path("flat.png")).differences(&picture, 3), 0);
}

#[test]
fn flags_that_layers_cannot_honour_are_refused() {
    for (flags, message) in [
        ("--layers -o a.png", "--layers is for EXR"),
        ("--raytrace -o a.psd", "leave --view and --raytrace out"),
        ("--seconds 1 -o %d.psd", "a PSD holds one picture"),
        ("--size 8000x4000 -o a.psd", "lower --size"),
    ] {
        Folder::new().run(&format!("render {flags}")).expect(2, &[message]);
    }
}

#[test]
fn holdouts_cut_holes_and_shadow_catchers_keep_their_shadows() {
    let with = |change: &str, flags| render(&format!("{BALL} {change}"), flags);
    let held = with("red.holdout = true", "--transparent");
    assert_eq!([held.0[(50, 64)][3], held.0[(90, 64)][3], held.0[(10, 25)][3]], [0, 0, 255]);
    with("red.holdout = true", "").expect(-0.5, 0.6, 0xffffff);
    for (shading, alpha) in [("toon", 200), ("pbr", 255)] {
        let caught = with(
            &format!("wall.material:set {{ shadow_catcher = true, shading = '{shading}' }}"),
            "--transparent",
        );
        assert_eq!([caught.0[(20, 64)].0, caught.0[(10, 25)].0], [[0, 0, 0, alpha], [0; 4]]);
        assert_eq!(caught.0[(50, 64)][3], 255);
    }
}

#[test]
fn glass_shows_each_colour_layer_of_what_is_behind_it() {
    let scene = "ink.camera { position = {0, 0, 5}, ortho = 4 } ink.sun { direction = {0, 0, -1}, shadows = false }
        ink.box { size = {4, 4, 0.1}, position = {0, 0, -2}, material = ink.material { color = '#40c040', shade = '#204060' } }
        ink.box { size = {2, 2, 0.1}, material = ink.material { glass = 1, color = '#fff', ior = 1 } }";
    for (view, color) in [("albedo", 0x40c040), ("lit_color", 0x40c040), ("shade", 0x204060)] {
        let (picture, behind) = (render(scene, &format!("--view {view}")), linear(color));
        picture.expect_light(0.1, 0.5, behind);
        picture.expect_light(0.5, 0.5, behind);
    }
}
