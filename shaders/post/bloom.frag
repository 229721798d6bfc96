// One step of the bloom: GATHER the light above 1, HALVE it, SPREAD it back up, or ADD it.
#include "include/common.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;

// So that one stray pixel cannot flood the picture.
const float BRIGHTEST_GLOW = 64.0;

// `offset` is in pixels of the target.
vec3 tap(vec2 offset) {
    return textureLod(source, (gl_FragCoord.xy + offset) / params.target_size, 0.0).rgb;
}

vec3 four_taps(float reach) {
    return (tap(vec2(-reach, -reach)) + tap(vec2(reach, -reach)) + tap(vec2(-reach, reach)) + tap(vec2(reach, reach))) / 4.0;
}

void main() {
    vec3 light = vec3(0.0);
#if defined(GATHER)
    for (uint index = 0u; index < AT_RUN_TIME(params.taps * params.taps); index++) {
        vec3 seen = sanitize(tap((vec2(index % params.taps, index / params.taps) + 0.5) / params.taps - 0.5));
        float peak = max(max3(seen), 1.0);
        // A bright pixel glows in its own hue, and not just in the channels that are over 1.
        light += seen * min(peak - 1.0, BRIGHTEST_GLOW) / peak;
    }
    light /= params.taps * params.taps;
#elif defined(HALVE)
    light = four_taps(0.5);
#elif defined(SPREAD)
    light = four_taps(1.0);
#else
    light = tap(vec2(0.0));
#endif
    out_color = vec4(light * params.weight, 0.0);
}
