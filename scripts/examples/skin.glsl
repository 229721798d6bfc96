vec3 light(Surface s, Light l) {
    float near_edge = 1.0 - smoothstep(0.0, spread, l.angle - 0.53);
    return mix(l.tone, blush, near_edge * l.cel);
}
