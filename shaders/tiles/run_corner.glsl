// For the vertex shaders of passes that draw the runs of tiles/list_runs.comp.
#include "include/common.glsl"

CELLS(tile_runs);

// This vertex's corner of its run, in clip space.
vec2 run_corner() {
    vec4 corners = uintBitsToFloat(CELL(tile_runs, gl_VertexIndex / 6));
    return mix(corners.xy, corners.zw, quad_corner(gl_VertexIndex));
}
