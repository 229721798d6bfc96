// Shows one of the frame's intermediate images. Data is shown so that the PNG holds it as it is.
#include "include/bins.glsl"
#include "outline/edges.glsl"
#include "include/read_gbuffer.glsl"
#include "outline/recorded_ink.glsl"

uniform usampler2D seeds;
uniform sampler2D source;

layout(location = 0) out vec4 out_color;

// In sRGB: anything that is no part, and then the parts in the order of `asset::Part`.
const uint PART_COLORS[] = { 0x808080, 0xffd9b3, 0xff8040, 0xffa6a6, 0x00e5ff, 0x602000, 0xe00000, 0xff00ff, 0xe6c200, 0x40c040, 0x4060d0 };

// A tenth of the picture in one frame fills a channel.
const float MOTION_GAIN = 5.0;

vec3 distinct_color(uint id) {
    id = (id ^ id >> 15) * 0x9e3779b1u;
    return 0.2 + 0.8 * unpackUnorm4x8((id ^ id >> 13) * 0x85ebca77u).yzw;
}

// Black for none, then from blue for one through green and red to white for `most`.
vec3 heat(uint count, float most) {
    float level = log2(float(count)) / log2(most) * 3.0;
    vec3 color = saturate(1.0 - abs(level - vec3(2.0, 1.0, 0.0))) + saturate(level - 2.0);
    return count == 0u ? vec3(0.0) : saturate(color);
}

#ifdef SHOW_COST
TABLE(Light, lights, light_at)

// Each light that a surface tests counts once, and its shadow twice more. Only toon surfaces test pop lights.
uint light_cost(uint index, uint flags) {
    Light light = light_at(index);
    return has_flag(light.flags, LIGHT_POP) && !has_flag(flags, SURFACE_TOON) ? 0u : light.map_count > 0u ? 3u : 1u;
}

uint lighting_cost(uint flags) {
    uint cost = 0u;
    for (uint sun = 0u; sun < AT_RUN_TIME(lighting.sun_count); sun++) cost += light_cost(sun, flags);
#ifdef BINS
    BinCursor cursor = pixel_bin();
    while (has_more(cursor)) {
        BinWord word = next_word(cursor);
        while (word.bits != 0u) cost += light_cost(next_light(word), flags);
    }
#endif
    return has_flag(flags, SURFACE_TOON | SURFACE_PBR) ? cost : 0u;
}
#endif

vec3 shown(ivec2 pixel) {
#if defined(SHOW_SHADOWS)
    vec2 size = vec2(textureSize(source, 0));
    vec2 scale = size / view.picture_size;
    vec2 texel = (gl_FragCoord.xy + view.corner - view.picture_size / 2.0) * max(scale.x, scale.y) + size / 2.0;
    bool inside = all(lessThan(abs(texel - size / 2.0), size / 2.0));
    float depth = inside ? texelFetch(source, ivec2(texel), 0).x : 0.0;
    return inside ? vec3(depth > 0.0 ? 0.25 + 0.75 * sqrt(depth) : 0.0) : vec3(0.1, 0.1, 0.2);
#elif defined(SHOW_ATLAS)
    return texelFetch(source, pixel, 0).rgb;
#elif defined(SHOW_MOTION)
    return vec3(saturate(0.5 + MOTION_GAIN * texelFetch(source, pixel, 0).xy), 0.5);
#elif defined(SHOW_EDGES)
    uint seed = bits_at(seeds, pixel);
    return seed == 0u ? vec3(0.0) : has_flag(seed, CRACK_INKED) ? vec3(1.0) : vec3(0.2, 0.4, 0.9);
#elif defined(SHOW_BINS)
    uint count = 0u;
#ifdef BINS
    BinCursor cursor = pixel_bin();
    while (has_more(cursor)) count += bitCount(next_word(cursor).bits);
#endif
    return heat(count, 256.0);
#elif defined(SHOW_OVERDRAW)
    return heat(uint(texelFetch(source, pixel, 0).x), 16.0);
#elif defined(SHOW_COST)
    return heat(uint(texelFetch(source, pixel, 0).x) + lighting_cost(geometry_at(pixel).y), 256.0);
#else
    Surface surface = read_surface();
    if (surface.flags == 0u) return vec3(0.0);
#if defined(SHOW_PARTS)
    return has_flag(surface.flags, SURFACE_IS_HULL) ? vec3(0.0) : unpackUnorm4x8(PART_COLORS[MATERIAL(surface.material, part)]).zyx;
#elif defined(SHOW_NORMAL)
    return surface.normal * 0.5 + 0.5;
#elif defined(SHOW_DEPTH)
    float along = log(distance_at(depth_at(pixel)) / params.distances.x) / log(params.distances.y / params.distances.x);
    return vec3(mix(1.0, 0.1, saturate(along)));
#else
    return distinct_color(texelFetch(object_image, pixel, 0).x * 7919u + surface.flags);
#endif
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#if defined(RAW) && defined(SHOW_DEPTH)
    out_color = vec4(vec3(depth_at(pixel) > 0.0 ? distance_at(depth_at(pixel)) : BACKGROUND_DISTANCE), 1.0);
#elif defined(RAW) && defined(SHOW_NORMAL)
    out_color = vec4(depth_at(pixel) > 0.0 ? read_surface().normal : vec3(0.0), 1.0);
#elif defined(RAW) && defined(SHOW_MOTION)
    out_color = vec4(texelFetch(source, pixel, 0).xy, 0.0, 1.0);
#elif defined(SHOW_HULLS)
    out_color = hull_at(pixel);
#ifndef TRANSPARENT
    out_color += 1.0 - out_color.a;
#endif
    return;
#elif defined(SHOW_ROWS)
    uint material = unpack_material(geometry_at(pixel).y);
    bool is_cut_out = has_flag(MATERIAL(material, flags), SURFACE_HOLDOUT | SURFACE_SHADOW_CATCHER);
    vec2 rows = vec2(texelFetch(object_image, pixel, 0).x % COPY_ID_STEP, material) + 1.0;
#ifndef TRANSPARENT
    is_cut_out = false;
#endif
    out_color = vec4(depth_at(pixel) > 0.0 && !is_cut_out ? rows : vec2(0.0), 0.0, 1.0);
#else
    out_color = vec4(to_linear(shown(pixel)), 1.0);
#endif
#ifdef TRANSPARENT
    out_color.a = float(depth_at(pixel) > 0.0);
#endif
}
