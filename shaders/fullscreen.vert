// One triangle over the whole target, at the far plane.
#include "include/workarounds.glsl"

DECLARE_UNIFORM_RELAY(ViewUniforms, view, 0)
DECLARE_UNIFORM_RELAY(Lighting, lighting, CELLS_IN_ViewUniforms)

void main() {
    gl_Position = vec4(ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.0, 1.0);
    RELAY_UNIFORM(view);
    RELAY_UNIFORM(lighting);
}
