// A guess at what lies outside the picture, for rays that glass bends out of it: the mean colour of
// the picture's border in each direction from its centre.
#include "transparency/glass_layers.glsl"
#include "include/view.glsl"

uniform sampler2D behind;

layout(location = 0) out vec4 out_color;

const int TAPS = 32;

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float offset = (tap + 0.5) / TAPS * 2.0 - 1.0, angle = 2.0 * PI * (gl_FragCoord.x + offset) / SURROUNDINGS_WIDTH;
        vec2 direction = vec2(cos(angle), sin(angle));
        vec2 pixel = floor(view.size * (0.5 + 0.5 * direction / max(abs(direction.x), abs(direction.y))));
        float depth = TEXEL(earlier_depth, pixel).x;
        bool is_before_glass = depth > 0.0 && distance_at(depth) < params.nearest;
        float weight = (1.0 - abs(offset)) * (is_before_glass ? 1e-3 : 1.0);
        sum += weight * TEXEL(behind, pixel);
        total += weight;
    }
    out_color = sum / total;
}
