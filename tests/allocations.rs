//! Counts the allocations of a steady frame. The counter is the whole process's allocator, so this
//! test is a binary of its own.

use std::alloc::System;

use glam::UVec2;
use inkpop::app::playback::{Playback, STEPS_PER_SECOND};
use inkpop::gpu::{Buffer, Gpu, GpuOptions, Memory};
use inkpop::render::{Antialiasing, Destination, Renderer, Shot};
use inkpop::script::{Script, ScriptOptions, Source};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SIZE: UVec2 = UVec2::splat(32);
/// The most allocations that a frame may make. Nearly all are the frame graph's.
const MAX_ALLOCATIONS: usize = 800;
/// A list that is 32 times as long doubles its capacity five more times, and a frame has ten such
/// lists at most. One allocation for each added object, material or model would be well over this.
const MAX_GROWTH: usize = 5 * 10;

/// Everything moves: objects and materials by tweens, and models by clips, IK and their gaze.
const SCENE: &str = r##"
    ink.camera { position = {0, 2, 9} }
    ink.sun { direction = {-1, -2, -1}, shadow_size = 64 }
    local materials = {}
    for index = 1, MATERIALS do
      materials[index] = ink.material { color = "#d8a070" }
      materials[index]:animate { shift = {0, 0.5}, loop = "pingpong" }
    end
    for index = 1, OBJECTS do
      local box = ink.box { size = 0.1, position = {index % 7 - 3, 0, 0}, material = materials[index % MATERIALS + 1] }
      box:animate { rotation = {{0, 0, 0}, {0, 90, 0}}, loop = true }
    end
    for index = 1, COPIES do
      ink.model { "runner.glb", position = {index % 5 - 2, 0, 1} }:play(1)
      ink.model { "doll.pmx", position = {index % 5 - 2, 0, -1}, physics = false }:play("dance.vmd")
    end
"##;

/// The allocations, with reallocations, of the median frame once the first ones have been drawn.
fn steady_frame(gpu: &mut Gpu, [objects, materials, copies]: [usize; 3]) -> usize {
    let folder = tempfile::tempdir().unwrap();
    for file in [
        "assets/duel/runner.glb",
        "tests/compatibility/0.1/doll.pmx",
        "tests/compatibility/0.1/dance.vmd",
    ] {
        let name = file.rsplit('/').next().unwrap();
        std::fs::copy(format!("{ROOT}/{file}"), folder.path().join(name)).unwrap();
    }
    let counts = format!("local OBJECTS, MATERIALS, COPIES = {objects}, {materials}, {copies}");
    let path = folder.path().join("scene.lua");
    std::fs::write(&path, format!("local ink = require 'inkpop' {counts} {SCENE}")).unwrap();

    let options = ScriptOptions::new(Source::File(path));
    let mut playback = Playback::new(Script::load(&options).unwrap(), STEPS_PER_SECOND);
    let mut renderer = Renderer::new(None, options.watch.fresh()).unwrap();
    let bytes = 4 * u64::from(SIZE.element_product());
    let readback = Buffer::new(&gpu.device, "readback", bytes, Memory::Readback).unwrap();
    let draw = |step: u32| {
        let region = Region::new(ALLOCATOR);
        playback.show_at(f64::from(step) / 60.0).unwrap();
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        let shot = Shot::new(scene.viewpoint(), SIZE, Antialiasing::Fast);
        let (mut frame, to) = (gpu.begin_frame().unwrap(), Destination::Memory(readback.whole()));
        renderer.draw(&mut frame, scene, &shot, to, &mut Default::default()).unwrap();
        frame.submit().unwrap();
        gpu.drain().unwrap();
        let counted = region.change();
        counted.allocations + counted.reallocations
    };
    let mut frames = Vec::from_iter((1..=10).map(draw).skip(5));
    frames.sort_unstable();
    frames[frames.len() / 2]
}

#[test]
fn a_steady_frame_allocates_nothing_for_each_object_material_or_model() {
    let mut gpu = Gpu::new(&GpuOptions::default(), None).unwrap();
    let small = steady_frame(&mut gpu, [16, 16, 2]);
    assert!(small <= MAX_ALLOCATIONS, "{small} allocations");
    for counts in [[512, 16, 2], [16, 512, 2], [16, 16, 64]] {
        let large = steady_frame(&mut gpu, counts);
        assert!(large <= small + MAX_GROWTH, "{counts:?}: {large} allocations against {small}");
    }
}
