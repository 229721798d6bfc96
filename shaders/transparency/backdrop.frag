// One over the distance to what is behind the glass, much blurred, so that nothing tears as it bends.
#include "transparency/glass_layers.glsl"
#include "include/view.glsl"

layout(location = 0) out vec4 out_nearness;

const int TAPS = 8;

void main() {
    float sum = 0.0, count = 0.0;
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        vec2 offset = (vec2(tap % TAPS, tap / TAPS) + 0.5) / TAPS * 2.0 - 1.0;
        float depth = TEXEL(earlier_depth, floor((gl_FragCoord.xy + 1.5 * offset) * params.cell)).x;
        float nearness = depth > 0.0 ? params.nearest / distance_at(depth) : 0.0;
        // What is in front of all the glass is no part of it.
        float weight = (1.0 - abs(offset.x)) * (1.0 - abs(offset.y)) * (nearness > 1.0 ? 1e-3 : 1.0);
        sum += weight * min(nearness, 1.0);
        count += weight;
    }
    out_nearness = vec4(sum / count);
}
