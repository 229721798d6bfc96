// Linear, premultiplied light to the picture's own pixels. `Encoding` in shot.rs lists the kinds.
#include "include/noise.glsl"

uniform sampler2D source;

#if defined(SIXTEEN_BITS)
layout(location = 0) out uvec2 out_color;
#elif defined(METRES)
layout(location = 0) out uint out_color;
#else
layout(location = 0) out vec4 out_color;
#endif

void main() {
    vec4 light = TEXEL(source, ivec2(gl_FragCoord.xy) - ivec2(params.corner));
    // Straight alpha cannot hold light that only adds, so that covers as much as it needs to.
    float alpha = saturate(max(light.a, max3(light.rgb)));
    vec4 color = saturate(vec4(light.rgb / max(alpha, 1e-6), alpha));
#ifdef DITHER
    // Triangular noise, whose strength does not depend on the value. It fades out at black and white.
    vec3 random = hash3(ivec3(gl_FragCoord.xy, 0)), encoded = to_srgb(color.rgb);
    color.rgb = to_linear(encoded + (random.x - random.y) * min(vec3(1.0 / 255.0), min(encoded, 1.0 - encoded)));
#endif
#ifndef TARGET_ENCODES
    color.rgb = to_srgb(color.rgb);
#endif
#if defined(SIXTEEN_BITS)
    out_color = uvec2(packUnorm2x16(color.rg), packUnorm2x16(color.ba));
#elif defined(METRES)
    out_color = floatBitsToUint(light.r);
#elif defined(FLOATS)
    out_color = light;
#elif defined(LINEAR)
    out_color = vec4(min(light.rgb, MAX_RADIANCE), saturate(light.a));
#else
    out_color = color;
#endif
}
