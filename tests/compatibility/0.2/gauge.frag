vec4 effect(vec2 uv) {
    return uv.y > 0.9 && uv.x < texture(age, uv).r ? vec4(0.8, 0.1, 0.3, 1.0) : scene_color(uv);
}
