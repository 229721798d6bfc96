// Returns tiles to the picture from the image that they were filtered into.
#include "include/common.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;

void main() {
    out_color = TEXEL(source, ivec2(gl_FragCoord.xy));
}
