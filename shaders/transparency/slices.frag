// Lays the depth slices of the blended fragments over each other, from the nearest on.
#include "include/common.glsl"
#include "transparency/slices.glsl"

#define DECLARE(index) uniform sampler2D slice_##index;
EACH_PEEL(DECLARE)
uniform sampler2D last_slice;

layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(0.0);
#define UNDERLAY(slice) out_color += (1.0 - out_color.a) * TEXEL(slice, gl_FragCoord.xy - 0.5);
#define UNDERLAY_NUMBER(index) UNDERLAY(slice_##index)
    EACH_PEEL(UNDERLAY_NUMBER)
    UNDERLAY(last_slice)
}
