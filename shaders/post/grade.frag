// Exposure, tone mapping, a colour grade from a table, and then the vignette.
#include "include/common.glsl"

uniform sampler2D source;
CELLS(entries);

layout(location = 0) out vec4 out_color;

#define ENTRY(index) uintBitsToFloat(CELL(entries, index).xyz)

#if defined(CUBE) || defined(LINE)
vec3 looked_up(vec3 typed) {
    float last = params.size - 1.0;
    vec3 place = saturate((typed - params.domain_start) * params.inv_domain) * last;
    ivec3 low = ivec3(min(place, last - 1.0));
    vec3 share = place - low;
#ifdef CUBE
    // Through the tetrahedron that holds it, which keeps greys grey: one axis at a time, the furthest first.
    ivec3 strides = ivec3(1, params.size, params.size * params.size);
    float most = max3(share), least = -max3(-share), middle = share.x + share.y + share.z - most - least;
    int first = low.x + low.y * strides.y + low.z * strides.z, end = first + strides.x + strides.y + strides.z;
    int second = first + (share.x == most ? strides.x : share.y == most ? strides.y : strides.z);
    int third = end - (share.z == least ? strides.z : share.y == least ? strides.y : strides.x);
    return (1.0 - most) * ENTRY(first) + (most - middle) * ENTRY(second) + (middle - least) * ENTRY(third) + least * ENTRY(end);
#else
    return mix(vec3(ENTRY(low.r).r, ENTRY(low.g).g, ENTRY(low.b).b), vec3(ENTRY(low.r + 1).r, ENTRY(low.g + 1).g, ENTRY(low.b + 1).b), share);
#endif
}
#endif

vec3 tone_mapped(vec3 light) {
#ifdef NEUTRAL
    // Above the knee the brightest channel approaches 1 along a hyperbola, and what it loses pales the colour.
    const float KNEE = 0.8, ROOM = 1.0 - KNEE;
    float peak = max(max3(light), KNEE), mapped = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM);
    return mix(vec3(mapped), light * mapped / peak, 1.0 / (1.0 + 0.15 * (peak - mapped)));
#else
    // A sigmoid in the logarithm of each channel, which keeps middle grey.
    const float GREY = 0.18, CONTRAST = 1.5;
    vec3 odds = pow(max(light, 1e-9) / GREY, vec3(CONTRAST)) * GREY / (1.0 - GREY);
    return odds / (1.0 + odds);
#endif
}

void main() {
    out_color = TEXEL(source, ivec2(gl_FragCoord.xy)) * vec4(params.gain, 1.0);
#if defined(NEUTRAL) || defined(FILMIC)
    float coverage = max(saturate(max(out_color.a, max3(out_color.rgb))), 1e-6);
    out_color.rgb = tone_mapped(out_color.rgb / coverage) * coverage;
#endif
#if defined(CUBE) || defined(LINE)
    vec3 typed = to_srgb(saturate(out_color.rgb / max(out_color.a, 1e-6)));
    out_color.rgb = mix(out_color.rgb, to_linear(saturate(looked_up(typed))) * out_color.a, params.amount);
#endif
    // 1 in the corners.
    float outwards = length(2.0 * gl_FragCoord.xy * TEXEL_SIZE(source) - 1.0) / sqrt(2.0);
    out_color.rgb = mix(out_color.rgb, params.vignette_color * out_color.a, params.vignette * smoothstep(0.4, 1.0, outwards));
}
