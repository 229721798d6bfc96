// Linear, premultiplied light to the picture's own pixels: clamped, with straight alpha, in sRGB.
#include "include/common.glsl"

layout(binding = 0) uniform sampler2D source;

layout(location = 0) out vec4 out_color;

void main() {
    vec4 color = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    out_color = saturate(vec4(color.rgb / max(color.a, 1e-6), color.a));
#ifndef TARGET_ENCODES
    out_color.rgb = to_srgb(out_color.rgb);
#endif
}
