// Stands for fullscreen.vert in a pass that draws one class of tiles.
#include "tiles/run_corner.glsl"

DECLARE_UNIFORM_RELAY(ViewUniforms, view, 0)
DECLARE_UNIFORM_RELAY(Lighting, lighting, CELLS_IN_ViewUniforms)

void main() {
    gl_Position = vec4(run_corner(), 0.0, 1.0);
    RELAY_UNIFORM(view);
    RELAY_UNIFORM(lighting);
}
