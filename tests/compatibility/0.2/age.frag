vec4 effect(vec2 uv) {
    return texture(previous, uv) + 1.0 / 32.0;
}
