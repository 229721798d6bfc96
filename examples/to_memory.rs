// Draws a scene to memory: `cargo run --example to_memory -- scripts/duel.lua`.

fn main() -> Result<(), inkpop::Error> {
    let scene = std::env::args().nth(1).unwrap_or("scripts/duel.lua".into());
    let mut renderer = inkpop::Renderer::open(scene, 320, 180)?;
    for seconds in [0.0, 0.5, 1.0] {
        let picture = renderer.render(seconds)?;
        let middle = 4 * (picture.height / 2 * picture.width + picture.width / 2) as usize;
        println!("at {seconds} s the middle pixel is {:?}", &picture.rgba[middle..middle + 4]);
    }
    Ok(())
}
