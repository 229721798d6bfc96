// Changes a scene from Rust, presses one of its keys, and reads the result: `cargo run --example control`.

fn main() -> Result<(), inkpop::Error> {
    let mut renderer = inkpop::Renderer::open("scripts/starter.lua", 320, 180)?;
    renderer.scene().set("scene", "background", "#203040")?;
    renderer.scene().input("space", 1.0)?;
    renderer.render(0.25)?;
    let position: [f32; 3] = renderer.scene().get("sphere", "world_position")?;
    println!("the ball has hopped to {position:?}");
    for (pass, time) in renderer.pass_times() {
        println!("{pass} took {time:.1?}");
    }
    Ok(())
}
