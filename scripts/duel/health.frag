// Two slanted health bars that drain towards the middle. `earlier` is the health just lost.

const vec3 INK = vec3(0.010, 0.005, 0.018);
const vec2 HALF_SIZE = vec2(0.197, 0.017);

vec4 effect(vec2 uv) {
    vec4 color = scene_color(uv);
    int side = int(uv.x > 0.5);
    float aspect = resolution.x / resolution.y, down = uv.y - 0.063;
    float outwards = abs(uv.x - 0.5) - 0.25 + 0.5 * down / aspect;
    vec2 beyond = (abs(vec2(outwards, down)) - HALF_SIZE) * vec2(aspect, 1.0);
    // In pixels, so that each border is one pixel soft.
    float outside = max(beyond.x, beyond.y) * resolution.y, border = resolution.y / 400.0;
    float along = 0.5 + 0.5 * outwards / HALF_SIZE.x, per_pixel = 2.0 * HALF_SIZE.x * resolution.x;

    vec3 full = down < -0.004 ? vec3(1.0, 0.87, 0.35) : mix(vec3(1.0, 0.30, 0.02), vec3(1.0, 0.62, 0.04), along);
    vec3 bar = mix(vec3(0.035, 0.02, 0.09), vec3(0.8, 0.02, 0.08), clamp((earlier[side] - along) * per_pixel, 0.0, 1.0));
    bar = mix(bar, full, clamp((health[side] - along) * per_pixel, 0.0, 1.0));
    color = mix(color, vec4(1.0, 0.88, 0.62, 1.0), clamp(2.4 * border - outside, 0.0, 1.0));
    color = mix(color, vec4(INK, 1.0), clamp(1.4 * border - outside, 0.0, 1.0));
    return mix(color, vec4(bar, 1.0), clamp(-outside, 0.0, 1.0));
}
