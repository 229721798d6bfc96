// What Canny's edges are found in.
#include "include/view.glsl"

uniform sampler2D source;

layout(location = 0) out uint out_signal;

const float FURTHEST = 1e4;

void main() {
    vec4 texel = TEXEL(source, ivec2(gl_FragCoord.xy));
#ifdef DEPTH
    // A change in this is a step in depth, as a share of the height that the picture covers there.
    float distance = texel.x == 0.0 ? FURTHEST : min(distance_at(texel.x), FURTHEST);
    float signal = mix(distance, log(distance), view.pixel_size.y > 0.0) / (view.size.y * pixel_size_at(1.0));
#else
    float signal = to_srgb(vec3(luminance(saturate(texel.rgb)))).x;
#endif
    out_signal = floatBitsToUint(signal);
}
