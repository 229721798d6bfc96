vec4 effect(vec2 uv) {
    vec4 color = scene_color(uv);
    if (on && all(lessThan(uv, corner))) return vec4(tint * (1.0 + time + resolution.y / resolution.x), 1.0);
    if (uv.y < 0.55 || !scene_is_toon(uv) || scene_id(uv) == 0u) return color;
    bool is_near = scene_depth(uv) < 6.0 && scene_position(uv).y > 0.0;
    return vec4(is_near && scene_normal(uv).x < 0.0 ? scene_albedo(uv).bgr : color.rgb, color.a);
}
