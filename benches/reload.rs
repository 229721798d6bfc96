//! `cargo bench --bench reload`: from a save to the first finished picture that shows it, while
//! the `duel` scene draws without pause at 1280x720. Every edit is new, so no cache has seen it.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use glam::UVec2;
use inkpop::app::live::Live;
use inkpop::gpu::{Access, Format, Gpu, GpuOptions, Image, ImageDesc};
use inkpop::render::{Antialiasing, Destination, Shot};
use inkpop::scene::Scene;
use inkpop::script::{ScriptOptions, Source};

const SAVES: u32 = 9;
const SIZE: UVec2 = UVec2::new(1280, 720);

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Draws until a reload has reached the picture. Returns that moment, and how long its frame took.
fn draw_until_reloaded(
    gpu: &mut Gpu,
    live: &mut Live,
    picture: &Image,
) -> Outcome<(Instant, Duration)> {
    let viewpoint = Scene::new(1.0).viewpoint();
    let shot = Shot::new(viewpoint, SIZE, Antialiasing::Fast);
    loop {
        let reloaded = live.poll(&shot, Format::Rgba8).is_some();
        live.load_error.take().map_or(Ok(()), Err)?;
        let start = Instant::now();
        let Some(playback) = &mut live.playback else { continue };
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        let (mut frame, to) = (gpu.begin_frame()?, Destination::Offscreen(picture.reference()));
        live.renderer.draw(
            &mut frame,
            scene,
            &Shot { viewpoint: scene.viewpoint(), ..shot },
            to,
            &mut Default::default(),
        )?;
        frame.submit()?;
        gpu.drain()?;
        if reloaded {
            return Ok((Instant::now(), start.elapsed()));
        }
    }
}

fn main() -> Outcome<()> {
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !"reload".contains(&word)) {
        return Ok(());
    }
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir()?);
    fs::create_dir(folder.path().join("include"))?;
    for name in ["stage.lua", "lamps.lua"] {
        fs::copy(root.join("benches/scenes").join(name), folder.path().join(name))?;
    }
    let script = fs::read_to_string(root.join("benches/scenes/duel.lua"))?
        + "ink.effect { 'fx.frag' } ink.sun { intensity = 0.0001 }";
    let lighting = fs::read_to_string(root.join("shaders/include/lighting.glsl"))?;
    let files = [
        ("script", "duel.lua", script),
        ("effect", "fx.frag", "vec4 effect(vec2 uv) { return scene_color(uv) + 0.0001; }".into()),
        (
            "lighting include",
            "include/lighting.glsl",
            lighting.replace("+ lit.extra", "+ lit.extra + 0.0001"),
        ),
    ];
    for (_, name, text) in &files {
        fs::write(folder.path().join(name), text)?;
    }

    let mut gpu = Gpu::new(&GpuOptions::default(), None)?;
    let picture = Image::new(
        &gpu.device,
        "picture",
        ImageDesc::new(Format::Rgba8, SIZE),
        Access::COLOR_TARGET | Access::COPY_FROM,
    )?;
    let options = ScriptOptions::new(Source::File(folder.path().join("duel.lua")));
    let mut live = Live::new(&gpu.device, options, Some(folder.path().into()))?;
    draw_until_reloaded(&mut gpu, &mut live, &picture)?;
    println!(
        "\n== reload\n{}, seconds from save to picture, {SAVES} saves each\n",
        gpu.device.adapter.name
    );
    for (kind, name, text) in files {
        let (mut waits, mut frames) = (Vec::new(), Vec::new());
        for save in 0..SAVES {
            let novel = SystemTime::UNIX_EPOCH.elapsed()?.subsec_micros();
            let (path, text) =
                (folder.path().join(name), text.replace("0.0001", &format!("0.000{novel}")));
            // The saves are timed so that each lands at a different point in a frame.
            let editor = std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(300 + 23 * u64::from(save)));
                fs::write(path, text).map(|()| Instant::now())
            });
            let (shown, frame) = draw_until_reloaded(&mut gpu, &mut live, &picture)?;
            waits.push(shown - editor.join().map_err(|_| "the save failed")??);
            frames.push(frame);
        }
        let [wait, frame] = [waits, frames].map(|mut times| {
            times.sort();
            [times[times.len() / 2], times[times.len() - 1]].map(|time| time.as_secs_f32())
        });
        println!(
            "{kind:<18} median {:.2}, worst {:.2}; the new frame alone {:.2}",
            wait[0], wait[1], frame[0]
        );
    }
    Ok(())
}
