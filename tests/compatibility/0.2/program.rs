use std::sync::Arc;
use std::time::Duration;

use inkpop::{Antialiasing, Argument, Error, Options, Renderer, Scene, Viewport};
use winit::event::WindowEvent;
use winit::window::Window;

fn control(mut scene: Scene) -> Result<bool, Error> {
    let position: [f32; 3] = scene.get("hero", "position")?;
    scene.set("hero", "position", position)?;
    scene.input("space", 1.0_f32)?;
    scene.cursor(Some([0.5_f32; 2]))?;
    Ok(scene.call::<bool>("is_ready", (1, "two"))? && scene.has_quit())
}

fn options() -> Options {
    let options = Options::default().arg("a", 1).arg("b", "text").arg("c", Argument::Number(0.5));
    options.allow("models").antialiasing(Antialiasing::Samples(4)).device("0")
}

fn to_memory() -> Result<Vec<(&'static str, Duration)>, Error> {
    Renderer::open_allowing("scene.lua", 64_u32, 64_u32, &["models"])?;
    let mut renderer = Renderer::open_with("scene.lua", 64_u32, 64_u32, &options())?;
    renderer.resize(32_u32, 32_u32)?;
    renderer.set_view("normal")?;
    if control(renderer.scene())? && renderer.has_changed() {
        renderer.reload()?;
    }
    Ok(renderer.pass_times())
}

fn to_window(window: Arc<Window>, event: &WindowEvent) -> Result<Option<Error>, Error> {
    let mut viewport = Viewport::open(window, "scene.lua", 64_u32, 64_u32, &options())?;
    viewport.window_event(event);
    viewport.mouse_motion(1.0_f64, 0.0_f64);
    viewport.resize(32_u32, 32_u32);
    viewport.set_view("final")?;
    viewport.reload()?;
    control(viewport.scene())?;
    viewport.draw(viewport.pass_times()[0].1)?;
    Ok(viewport.error())
}
