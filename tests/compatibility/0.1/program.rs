use inkpop::{Error, Picture, Renderer};

fn draw() -> Result<(u32, u32, Vec<u8>), Box<dyn std::error::Error + Send + Sync>> {
    let opened: Result<Renderer, Error> = Renderer::open("scene.lua", 64_u32, 64_u32);
    let mut renderer = opened.map_err(|error| error.clone())?;
    renderer.add_pass("name", "", &[("amount", 0.5_f32)])?;
    let picture: Picture = renderer.render(0.5_f64)?;
    assert_eq!(picture, picture.clone());
    Ok((picture.width, picture.height, picture.rgba))
}
