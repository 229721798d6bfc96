// Adds one sample to the running mean.
#include "include/common.glsl"

uniform sampler2D source;
uniform sampler2D earlier;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    out_color = TEXEL(source, pixel + ivec2(params.corner));
#ifdef CLAMPED
    // Before the mean, or the edge of something very bright would stay jagged.
    out_color = saturate(out_color);
#endif
    out_color *= params.weight;
#ifdef EARLIER
    out_color += params.earlier_weight * TEXEL(earlier, pixel);
#endif
}
