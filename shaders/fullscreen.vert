// One triangle over the whole target, at the far plane.

// include/data.glsl says why.
#if defined(READS_BY_LANE) && defined(RELAY)
#define RELAYS
layout(binding = 0) uniform ViewBlock { uvec4 view[CELLS_IN_View]; };
layout(binding = 13) uniform LightingBlock { uvec4 lighting[CELLS_IN_Lighting]; };
layout(location = 0) flat out uvec4 view_cells[CELLS_IN_View];
layout(location = CELLS_IN_View) flat out uvec4 lighting_cells[CELLS_IN_Lighting];
#endif

void main() {
    gl_Position = vec4(ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.0, 1.0);
#ifdef RELAYS
    view_cells = view;
    lighting_cells = lighting;
#endif
}
