// Gathers the pixels that pass over this one while the shutter is open, along the longest smear nearby.
#include "include/noise.glsl"

uniform sampler2D source;
uniform sampler2D smears;
uniform sampler2D longest;

layout(location = 0) out vec4 out_color;

const uint TAPS = 24u;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 dominant = vec2(0.0);
    for (int index = 0; index < 9; index++) {
        vec2 smear = TEXEL(longest, pixel / int(params.tile) + ivec2(index % 3, index / 3) - 1).xy;
        dominant = dot(smear, smear) > dot(dominant, dominant) ? smear : dominant;
    }
    vec3 own = TEXEL(smears, pixel).xyz;
    float reach = length(dominant), own_reach = length(own.xy), phase = 0.999 * hash3(ivec3(pixel, params.seed)).x;
    vec4 center = TEXEL(source, pixel), sum = vec4(0.0);
    float covered = 0.0;
    for (uint tap = 0u; tap < (reach > 0.5 ? TAPS : 0u); tap++) {
        float along = 2.0 * (tap + phase) / TAPS - 1.0;
        ivec2 other = ivec2(gl_FragCoord.xy + dominant * along);
        vec3 smear = TEXEL(smears, other).xyz;
        // What is nearer covers this pixel by its own motion. What is further shows as this pixel moves away.
        float moved = smear.z < own.z - 0.01 ? length(smear.xy) : own_reach;
        float weight = moved > 0.5 && moved >= abs(along) * reach ? reach / (moved * TAPS) : 0.0;
        sum += TEXEL(source, other) * weight;
        covered += weight;
    }
    out_color = (sum + center * saturate(1.0 - covered)) / max(covered, 1.0);
}
