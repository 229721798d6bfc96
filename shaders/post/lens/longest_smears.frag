// The longest smear in each tile.
#include "include/common.glsl"

uniform sampler2D smears;

layout(location = 0) out vec4 out_smear;

void main() {
    uint side = (params.tile + 1u) / 2u;
    vec2 longest = vec2(0.0);
    for (uint index = 0u; index < AT_RUN_TIME(side * side); index++) {
        vec2 smear = TEXEL(smears, ivec2(gl_FragCoord.xy) * int(params.tile) + 2 * ivec2(index % side, index / side)).xy;
        longest = dot(smear, smear) > dot(longest, longest) ? smear : longest;
    }
    out_smear = vec4(longest, 0.0, 0.0);
}
