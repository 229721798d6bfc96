// Inks each path's newest surface, adds it to the pixel, and lists the paths that go on.
#define TRACING
#include "raytrace/paths.glsl"

WORDS(cracks, crack_at)

// A path that could add no more than this ends.
const float FAINTEST = 0.002;

// Premultiplied.
vec4 ink_at(ivec2 pixel) {
#ifdef INK
    float nearest = 1e9;
    uint line = 0u;
    int side = 2 * AT_RUN_TIME(params.ink_reach), tap = 0;
    do {
        ivec2 offset = ivec2(tap % side, tap / side) - params.ink_reach;
        uint crack = pixel + offset == within_picture(pixel + offset) ? crack_at(index_of(pixel + offset)) : 0u;
        float to_crack = min(has_flag(crack, 1u) ? length(offset + vec2(0.5, 0.0)) : 1e9, has_flag(crack, 2u) ? length(offset + vec2(0.0, 0.5)) : 1e9);
        line = to_crack < nearest ? crack >> 2 : line;
        nearest = min(nearest, to_crack);
    } while (++tap < side * side);
    LineStyle line_style = MATERIAL(max(line >> 4, 1u) - 1u, line_style);
    float radius = line_style.width * params.ink_scale * float(line & 15u) / 15.0;
    return vec4(line_style.color.rgb, 1.0) * line_style.color.a * saturate(radius - nearest + 0.5) * min(2.0 * radius, 1.0);
#else
    return vec4(0.0);
#endif
}

void main() {
    ivec2 pixel;
    bool is_listed = listed_pixel(pixel);
    Path path = paths[index_of(pixel)];
    mat2x3 passed = unpack_pair(path.passed);
    vec4 ink = ink_at(pixel), own = ink + unpack_color(path.own_light) * (1.0 - ink.a);
    vec4 light = unpack_color(path.light) + own * vec4(passed[0], max3(passed[0]));
    vec3 onward = passed[0] * passed[1] * (1.0 - ink.a);
    if (has_flag(path.metal, IS_NEWEST)) {
        path.outer_light = pack_color(light);
        path.outer_passed = pack_color(vec4(onward, 0.0));
        light = vec4(0.0);
        onward = vec3(max3(onward) > FAINTEST);
    } else {
        path.outer_passed = pack_color(unpack_color(path.outer_passed) + vec4(0.0, 0.0, 0.0, ink.a * max3(passed[0])));
    }
    path.metal &= ~IS_NEWEST;
    path.light = pack_color(min(light, MAX_RADIANCE));
    path.passed = pack_pair(onward, vec3(0.0));
    if (is_listed) paths[index_of(pixel)] = path;
    list_if(is_listed && max3(onward) > FAINTEST, pixel);
}
