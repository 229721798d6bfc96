//! A picture that is drawn in tiles is the picture that is drawn whole.

use crate::harness::Folder;

/// A scene with every feature that depends on the picture's size, a pixel's position or its
/// neighbours. Its triangles are small, because SwiftShader clips a long one at a tile's border and
/// rounding then moves its edge.
const SCENE: &str = "
    ink.scene { background = '#235', ambient = '#445', outline = { width = 60, id = true } }
    ink.camera { position = {0.3, 1.6, 4}, target = {0, 0.5, 0} }
    local floor = {}
    for cell = 0, 36 * 36 - 1 do
        for _, corner in ipairs { {0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1} } do
            floor[#floor + 1] = { (cell % 36 + corner[1]) / 4 - 4.5, 0, (cell // 36 + corner[2]) / 4 - 4.5 }
        end
    end
    ink.mesh { positions = floor, material = ink.material { shading = 'pbr', color = '#8a8496' } }
    ink.torus { position = {0, 0.8, 0}, rotation = {60, 20, 0}, material = ink.material { color = '#f87' } }
    ink.box { size = 0.6, position = {-1.4, 0.5, 0}, rotation = {0, 30, 4}, material = ink.material { shader = 'hatch.glsl' } }
    ink.sphere { position = {1.4, 0.5, 0}, material = ink.material { color = '#8f7', hull = 30 } }
    ink.sphere { position = {0.6, 0.5, 1.2}, material = ink.material { color = '#48f', opacity = 0.4 } }
    ink.sun { direction = {-1, -1.5, -1} }
    ink.point_light { position = {1.2, 0.3, 1}, range = 1.2, color = '#f80' }
    ink.point_light { position = {0.7, 1.2, 0.6}, range = 1.3, color = '#2f7bff', pop = true }
    if ink.args.drawn then
        ink.scene { sky = { clouds = 1 }, paper = true, canny = true, outline = { width = 12, pencil = 2, pencil_spread = 50 } }
        local paint = ink.material { pattern = 'dots', pattern_space = 'screen', pattern_scale = 6, rim = '#fff', rim_width = 100 }
        ink.sphere { position = {-0.5, 1.3, 1}, material = paint }
    end
    if ink.args.effect then ink.effect { 'mirror.frag' } end";

#[test]
fn tiles_leave_no_seams() {
    let folder = Folder::new();
    folder.write(
        "hatch.glsl",
        "void surface(inout Surface s) { s.color = vec3(gl_FragCoord.xy / resolution, 0.5); }",
    );
    folder.write(
        "mirror.frag",
        "vec4 effect(vec2 uv) {
            vec2 far = 1.0 - uv;
            vec3 shape = scene_albedo(far) + abs(scene_normal(far)) + float(scene_id(far) % 3u);
            return vec4(0.7 * scene_color(far).rgb + 0.1 * shape * min(1.0, 3.0 / scene_depth(far)), 1.0);
        }",
    );
    for flags in [
        "--aa fast",
        "--aa 3 --transparent",
        "--aa 2 --set effect=true",
        "--aa fast --set drawn=true",
        "--view bins",
        "--view shadows",
    ] {
        let flags = format!("{flags} --size 251x173");
        let whole = folder.render(SCENE, &flags);
        let tiled = folder.render(SCENE, &format!("{flags} --tile-side 64"));
        // A vertex may round to the next subpixel. A seam would be 173 pixels long.
        let differences = whole.differences(&tiled, 2);
        assert!(differences <= 12, "{flags}: {differences} pixels differ");
        assert!(whole.count(|pixel| pixel != whole.0.get_pixel(0, 0).0) > 1000, "{flags}");
    }
}
