// Adds one sample to the running mean.
#include "include/common.glsl"

layout(binding = 0) uniform sampler2D source;
layout(binding = 1) uniform sampler2D earlier;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // Clamped first, or the edge of something very bright would stay jagged.
    out_color = saturate(texelFetch(source, pixel, 0)) * params.weight;
#ifdef EARLIER
    out_color += texelFetch(earlier, pixel, 0);
#endif
}
