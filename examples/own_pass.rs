// Adds a pass to the frame: `cargo run --example own_pass -- out.png`.

/// Drains the colour from all but the toon surfaces, which it finds in the G-buffer.
const SPOTLIGHT: &str = "
vec4 effect(vec2 uv) {
    vec4 color = scene_color(uv);
    vec3 grey = vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
    return vec4(mix(color.rgb, grey, scene_is_toon(uv) ? 0.0 : amount), color.a);
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut renderer = inkpop::Renderer::open("scripts/duel.lua", 640, 360)?;
    renderer.add_pass("spotlight", SPOTLIGHT, &[("amount", 1.0)])?;
    let picture = renderer.render(1.0)?;
    let path = std::env::args().nth(1).unwrap_or("spotlight.png".into());
    Ok(image::save_buffer(
        path,
        &picture.rgba,
        picture.width,
        picture.height,
        image::ColorType::Rgba8,
    )?)
}
