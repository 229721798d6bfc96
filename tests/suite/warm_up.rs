//! A window makes the pipelines of every viewpoint ahead of time.

use glam::UVec2;
use inkpop::app::playback::{Playback, STEPS_PER_SECOND};
use inkpop::gpu::{Buffer, Format, Gpu, GpuOptions, Memory, ValidationCount};
use inkpop::render::{Antialiasing, Destination, Renderer, Shot};
use inkpop::script::{Script, ScriptOptions, Source};

use crate::gltf_builder::Asset;
use crate::harness::Folder;

const SIZE: UVec2 = UVec2::splat(32);

/// Places 100 m apart that each need other shaders. The camera cuts to the next one every second.
const PLACES: &str = "local ink = require 'inkpop'
    local camera = ink.camera {}
    ink.sun { direction = {-1, -2, -1}, shadow_size = 64 }
    local veil = ink.material { opacity = 0.5, double_sided = true }
    ink.box {}
    ink.box { position = {100, 0, 0} }
    ink.spot_light { position = {100, 2, 0}, direction = {0, -1, 0}, range = 4, shadows = true, shadow_size = 64 }
    ink.point_light { position = {101, 1, 1}, range = 3, pop = true }
    ink.box { position = {200, 0, 0}, material = veil }
    for index = 1, 5 do ink.box { position = {300, 0, 0}, rotation = {0, 15 * index, 0}, material = veil } end
    ink.sprite { position = {400, 0, 0} }
    ink.sphere { position = {500, 0, 0}, material = ink.material { rim = '#fff', hull = 4 } }
    ink.plane { position = {600, -0.5, 0}, size = 3, material = ink.material { mirror = 0.8 } }
    ink.box { position = {600, 0, 0} }
    ink.model { 'card.glb', override = { rim = '#fff' } }:morph('grin').weight = 1
    local grin = ink.model { 'card.glb', position = {700, 0, 0} }:morph('grin')
    function ink.update(_, t)
      grin.weight = t > 7 and 1 or 0
      local x = 100 * math.floor(t)
      camera.position, camera.target = {x, 1, 4}, {x, 0, 0}
    end";

#[test]
fn moving_the_camera_makes_no_pipeline() {
    let folder = Folder::new();
    std::fs::write(folder.path("scene.lua"), PLACES).unwrap();
    folder.write("card.glb", Asset::new().morphed("grin", &[(0, [0.1; 3])]).glb());
    let options = ScriptOptions::new(Source::File(folder.path("scene.lua")));
    let messages = ValidationCount::default();
    let mut gpu =
        Gpu::new(&GpuOptions { validation: Some(messages.clone()), ..GpuOptions::default() }, None)
            .unwrap();
    let mut playback = Playback::new(Script::load(&options).unwrap(), STEPS_PER_SECOND);
    let mut renderer = Renderer::new(None, options.watch.fresh()).unwrap();
    let readback = Buffer::new(&gpu.device, "readback", 4 * 32 * 32, Memory::Readback).unwrap();
    let (mut counts, mut passes) = (Vec::new(), Vec::new());
    for place in 0..8 {
        playback.show_at(f64::from(place) + 0.5).unwrap();
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        let shot = Shot::new(scene.viewpoint(), SIZE, Antialiasing::Fast);
        let (mut frame, to) = (gpu.begin_frame().unwrap(), Destination::Memory(readback.whole()));
        renderer.draw(&mut frame, scene, &shot, to, &mut Default::default()).unwrap();
        frame.submit().unwrap();
        gpu.drain().unwrap();
        if place == 0 {
            renderer.warm_up(&gpu.device, scene, &shot, Format::Rgba8).unwrap();
        }
        counts.push(renderer.pipelines().count());
        passes.extend(renderer.newest_graph().plan.steps.iter().map(|step| step.name));
    }
    assert_eq!(counts, [counts[0]; 8]);
    for pass in ["pop", "peel", "sprites", "mirror", "translucent_shadows"] {
        assert!(passes.contains(&pass), "no place ran {pass}");
    }
    assert_eq!(messages.get(), 0);
}
