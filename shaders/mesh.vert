// Instanced meshes, for the G-buffer and for the forward route.
#include "include/instance.glsl"
#include "include/surface.glsl"
#include "include/view.glsl"
#define VARYING out
#include "include/varyings.glsl"

// A blended mesh is drawn in both routes, and must meet itself exactly.
invariant gl_Position;

void main() {
    vec3 position = world_position();
    gl_Position = view.world_to_clip * vec4(position, 1.0);

    // The cofactors are the inverse transpose up to a scale, whose sign tells of mirroring.
    mat3 rows = mat3(in_row_x.xyz, in_row_y.xyz, in_row_z.xyz);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v_normal = unit(in_normal * cofactors) * handedness;

    v_ids = uvec3(in_ids, materials[in_ids.y].flags);
    v_color = materials[in_ids.y].color_and_pop;
    v_shade = materials[in_ids.y].shade_and_roughness;
#ifdef VERTEX_COLORS
    v_tint = in_color;
#endif
#ifdef TEXTURED
    v_uvs = in_uvs;
#endif
#ifdef NORMAL_MAP
    v_tangent = vec4(unit(in_tangent.xyz * rows), in_tangent.w * handedness);
#endif
#ifdef FORWARD
    v_position = position;
#endif
}
