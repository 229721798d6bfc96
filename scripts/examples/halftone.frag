// Dots on toon surfaces, which grow as the surface turns from the light.

vec4 effect(vec2 uv) {
    vec4 color = scene_color(uv);
    vec2 grid = mat2(1.0, 1.0, -1.0, 1.0) * (uv * resolution / resolution.y) * rows * 0.707;
    float darkness = 0.6 - 0.6 * dot(scene_normal(uv), normalize(towards));
    float pixel = rows / resolution.y;
    float inside = clamp((0.55 * darkness - length(fract(grid) - 0.5)) / pixel + 0.5, 0.0, 1.0);
    inside *= float(scene_is_toon(uv)) * smoothstep(0.1, 0.2, darkness);
    return vec4(mix(color.rgb, min(color.rgb, tint), inside), color.a);
}
