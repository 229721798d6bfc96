// Mixes the picture with that of the shot before.
#include "include/common.glsl"

uniform sampler2D source;
uniform sampler2D earlier;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    out_color = mix(TEXEL(source, pixel), TEXEL(earlier, pixel), params.opacity);
}
