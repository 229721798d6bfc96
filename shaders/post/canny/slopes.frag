// The gradient of the blurred signal, scaled so that a sharp step gives its own height.
#include "include/common.glsl"

uniform usampler2D signal;

layout(location = 0) out uvec2 out_slope;

// Sobel's operator after a binomial blur, as one filter.
const float BLUR[5] = float[](1.0, 4.0, 6.0, 4.0, 1.0);
const float CHANGE[5] = float[](-1.0, -2.0, 0.0, 2.0, 1.0);

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = uintBitsToFloat(TEXEL(signal, pixel).x);
    vec2 slope = vec2(0.0);
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 5; x++) {
            float value = uintBitsToFloat(TEXEL(signal, pixel + ivec2(x, y) - 2).x) - own;
            slope += value * vec2(CHANGE[x] * BLUR[y], BLUR[x] * CHANGE[y]);
        }
    }
    out_slope = floatBitsToUint(slope / 48.0);
}
