// What geometry/mesh.vert knows of its draw. It comes from the per-instance vertex stream, or for the
// copies of an instanced draw from one uniform and their own records.

#ifdef INSTANCED
#include "geometry/instances.glsl"

mat3x4 in_rows = COPY_ROWS(records, instancing.to_world, instancing.to_root);
// Each copy has an id of its own, so that the ink can tell it from its neighbours.
uvec2 in_ids = uvec2(instancing.node + uint(gl_InstanceIndex) % COPY_IDS * COPY_ID_STEP, instancing.material);

#define in_hull_scale instancing.hull_scale
#define in_skin_scale instancing.skin_scale
#define in_glass_thickness instancing.glass_thickness
#define in_flatten instancing.flatten
#define COPY_INDEX gl_InstanceIndex
#define MESH_SCALE instancing.mesh_scale
#define PREVIOUS_ROWS COPY_ROWS(previous_records, instancing.previous_to_world, instancing.previous_to_root)
#else
layout(location = 6) in vec4 in_row_x;
layout(location = 7) in vec4 in_row_y;
layout(location = 8) in vec4 in_row_z;
mat3x4 in_rows = mat3x4(in_row_x, in_row_y, in_row_z);
// The node's row and the material's.
layout(location = 9) in uvec2 in_ids;
#ifdef HULL
layout(location = 10) in float in_hull_scale;
#endif
#if defined(FORWARD) && defined(SURFACE_PATTERN) || defined(REST_IMAGE)
layout(location = 11) in float in_skin_scale;
#endif
#ifdef GLASS_TINTS
layout(location = 12) in float in_glass_thickness;
#endif
#ifdef FLATTENED
layout(location = 13) in vec2 in_flatten;
#endif

TABLE(InstanceExtras, instance_extras, extras_at)

#define COPY_INDEX 0
#define MESH_SCALE extras_at(gl_InstanceIndex).mesh_scale
#define PREVIOUS_ROWS mat3x4(extras_at(gl_InstanceIndex).row_x, extras_at(gl_InstanceIndex).row_y, extras_at(gl_InstanceIndex).row_z)
#endif
