// Instanced meshes, for shadows, the G-buffer and the forward route.
#include "include/surface.glsl"
#include "include/view.glsl"

// A solid shadow needs nothing but the position.
#if !defined(SHADOW) || defined(CUTOUT)
#define SHADED
#define VARYING out
#include "include/varyings.glsl"
#endif

// In the order of the renderer's vertex streams.
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
#ifdef NORMAL_MAP
layout(location = 2) in vec4 in_tangent;
#endif
#ifdef TEXTURED
layout(location = 3) in vec4 in_uvs;
#endif
#ifdef VERTEX_COLORS
layout(location = 4) in vec4 in_color;
#else
const vec4 in_color = vec4(1.0);
#endif
layout(location = 5) in vec4 in_row_x;
layout(location = 6) in vec4 in_row_y;
layout(location = 7) in vec4 in_row_z;
// The node's row and the material's.
layout(location = 8) in uvec2 in_ids;

// Some meshes are drawn by both routes, and must meet themselves exactly.
invariant gl_Position;

void main() {
    vec3 position = vec4(in_position, 1.0) * mat3x4(in_row_x, in_row_y, in_row_z);
    // The cofactors are the inverse transpose up to a scale, whose sign tells of mirroring.
    mat3 rows = mat3(in_row_x.xyz, in_row_y.xyz, in_row_z.xyz);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = unit(in_normal * cofactors) * handedness;
#ifdef TEXTURED
    vec4 uvs = in_uvs;
#endif
#ifdef INK_VERTEX_HOOK
    ink_vertex(position, normal, uvs.xy, in_color, vec3(in_row_x.w, in_row_y.w, in_row_z.w));
#endif

#ifdef SHADOW
    gl_Position = params.world_to_clip * vec4(position, 1.0);
#else
    gl_Position = view.world_to_clip * vec4(position, 1.0);
#endif

#ifdef SHADED
    v_normal = normal;
    v_ids = uvec3(in_ids, materials[in_ids.y].flags);
    v_color = materials[in_ids.y].color_and_pop;
    v_shade = materials[in_ids.y].shade_and_roughness;
#ifdef VERTEX_COLORS
    v_tint = in_color;
#endif
#ifdef TEXTURED
    v_uvs = uvs;
#endif
#ifdef NORMAL_MAP
    v_tangent = vec4(unit(in_tangent.xyz * rows), in_tangent.w * handedness);
#endif
#ifdef POSITIONS
    v_position = position;
    v_origin = vec3(in_row_x.w, in_row_y.w, in_row_z.w);
#endif
#endif
}
