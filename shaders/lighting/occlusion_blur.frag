// The mean of the 4x4 cells around, as far as they are at the same distance.
#include "include/common.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_open;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    float distance = TEXEL(source, cell).y;
    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < 16; tap++) {
        vec2 other = TEXEL(source, cell + ivec2(tap % 4, tap / 4) - 2).xy;
        sum += vec2(other.x, 1.0) * step(abs(other.y - distance), 0.06 * distance);
    }
    out_open = vec4(sum.x / max(sum.y, 1.0));
}
