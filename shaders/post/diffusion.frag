// One step of the diffusion filter: SHRINK the picture, BLUR it along one axis, or lighten the picture with it.
#include "include/common.glsl"

uniform sampler2D source;
uniform sampler2D blurred;

layout(location = 0) out vec4 out_color;

// `offset` is in pixels of the target.
vec4 tap(vec2 offset) {
    return textureLod(source, (gl_FragCoord.xy + offset) / params.target_size, 0.0);
}

void main() {
    vec4 sum = vec4(0.0);
#if defined(SHRINK)
    for (uint index = 0u; index < AT_RUN_TIME(params.taps * params.taps); index++) {
        sum += saturate(tap((vec2(index % params.taps, index / params.taps) + 0.5) / params.taps - 0.5));
    }
    out_color = sum / (params.taps * params.taps);
#elif defined(BLUR)
    float total = 0.0;
    for (int index = -7; index <= 7; index++) {
        float weight = exp(-index * index / 18.0);
        sum += weight * tap(params.step * index);
        total += weight;
    }
    out_color = sum / total;
#else
    out_color = TEXEL(source, ivec2(gl_FragCoord.xy));
    vec3 glow = textureLod(blurred, gl_FragCoord.xy / params.target_size, 0.0).rgb;
    // Squared, so that only light colours spread.
    out_color.rgb += params.amount * max(glow - out_color.rgb, 0.0) * glow;
#endif
}
