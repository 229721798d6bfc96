// A vertex shader's inputs, in the order of the renderer's vertex streams.
#ifndef INSTANCE_GLSL
#define INSTANCE_GLSL

layout(location = 0) in vec3 in_position;
#ifndef SHADOW
layout(location = 1) in vec3 in_normal;
#endif
#ifdef NORMAL_MAP
layout(location = 2) in vec4 in_tangent;
#endif
#if defined(TEXTURED) || defined(CUTOUT)
layout(location = 3) in vec4 in_uvs;
#endif
#if defined(VERTEX_COLORS) || defined(CUTOUT)
layout(location = 4) in vec4 in_color;
#endif
layout(location = 5) in vec4 in_row_x;
layout(location = 6) in vec4 in_row_y;
layout(location = 7) in vec4 in_row_z;
// The node's row and the material's.
layout(location = 8) in uvec2 in_ids;

vec3 world_position() {
    return vec4(in_position, 1.0) * mat3x4(in_row_x, in_row_y, in_row_z);
}

#endif
