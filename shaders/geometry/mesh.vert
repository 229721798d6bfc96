// Instanced meshes, for shadows, the G-buffer and the forward path.
#include "material/maps.glsl"
#include "include/view.glsl"
#include "material/face_space.glsl"

// The depth of a solid needs nothing but the position.
#if !defined(DEPTH_ONLY) || defined(CUTOUT) && !defined(MOTION_VECTORS)
#define SHADED
#define VARYING out
#include "material/varyings.glsl"
#endif

#include "geometry/vertex_inputs.glsl"
#include "geometry/draw_inputs.glsl"

#ifdef MOTION_VECTORS
// Where the vertex is in this frame and was in the last, in clip space with no jitter.
layout(location = 13) out vec4 v_clip;
layout(location = 15) out vec4 v_previous_clip;
#endif

#ifdef CASTER_OPACITY
layout(location = 13) flat out float v_opacity;
#endif

#ifdef HULL
#ifdef WIDENED_HULLS
#include "hulls/thin_hulls.glsl"
layout(location = 14) out vec2 v_hull_offset;
#endif

// Where a hull's vertex goes. `mask` is the share of its width that it has there.
vec3 hull_position(vec3 position, vec3 outward, float mask) {
    float distance = dot(position - view.eye, view.forward), pixel = max(pixel_size_at(distance), 0.0);
    // Towards the picture's corners a metre across the line of sight covers more pixels.
    vec3 to_camera = towards_camera(position), across = safe_normalize(outward - to_camera * dot(outward, to_camera));
    vec3 on_screen = across - to_camera * dot(across, view.forward) / min(dot(to_camera, view.forward), -0.1);
    pixel /= max(length(on_screen), 1.0);
    float width = MATERIAL(in_ids.y, hull_metres) * in_hull_scale + MATERIAL(in_ids.y, hull_share) * view.picture_size.y * pixel;
    width = max(width, pixel) * mask;
#ifdef WIDENED_HULLS
    // Foreshortened to less than a pixel, a hull has gaps, and those thin its line already.
    float sideways = dot(outward, across), pixels = width / max(pixel, 1e-20);
    v_hull_offset = safe_normalize(on_screen) * mat2x3(view.right, view.down) * max(sideways * pixels, min(pixels, WIDENED_HULL));
    width = max(width, WIDENED_HULL * pixel);
#endif
    // The step back keeps it behind a sheet's own far side.
    return position + outward * width - to_camera * pixel;
}
#endif

// Some meshes are drawn by both routes, and must meet themselves exactly.
invariant gl_Position;

vec3 origin_of(mat3x4 rows) {
    return vec3(rows[0].w, rows[1].w, rows[2].w);
}

#if defined(NORMAL_MAP) || defined(INK_READS_TANGENT)
vec4 world_tangent(mat3 rows) {
    return vec4(safe_normalize(in_tangent.xyz * rows), determinant(rows) < 0.0 ? -in_tangent.w : in_tangent.w);
}
#endif

#ifdef INK_USER_CODE
// Gives a user's hooks the optional members that they name.
void set_hook_inputs(mat3 rows) {
#ifdef INK_READS_OBJECT_POSITION
    ink_object_position = in_position * MESH_SCALE;
#endif
#ifdef INK_READS_REST_POSITION
    ink_rest_position = in_rest_position * MESH_SCALE;
#endif
#ifdef INK_READS_TANGENT
    ink_tangent = world_tangent(rows);
#endif
    ink_vertex_color = in_color;
    ink_instance = COPY_INDEX;
}
#endif

#ifdef MOTION_VECTORS
// Where the vertex was in the frame before, as far as its pose, its transform and its hook move it.
vec3 previous_position() {
    mat3x4 rows = PREVIOUS_ROWS;
    vec3 position = vec4(PREVIOUS_POSITION, 1.0) * rows;
#ifdef INK_VERTEX_HOOK
    vec3 normal = safe_normalize(in_normal * normal_matrix(mat3(rows)));
    vec4 uvs = in_uvs;
    ink_set_time(ink_previous_time());
    ink_vertex(position, normal, uvs, in_color, origin_of(rows));
    ink_set_time(ink_time());
#endif
    return position;
}
#endif

void main() {
    vec3 position = vec4(in_position, 1.0) * in_rows, origin = origin_of(in_rows);
    mat3 rows = mat3(in_rows), turn = normal_matrix(rows);
    vec3 normal = safe_normalize(in_normal * turn);
#ifdef TEXTURED
    vec4 uvs = in_uvs;
#endif
#ifdef INK_USER_CODE
    set_hook_inputs(rows);
#endif
#ifdef INK_VERTEX_HOOK
    ink_vertex(position, normal, uvs, in_color, origin);
#endif
#ifdef INK_USER_CODE
    ink_pass_varyings();
#endif
#ifdef MOTION_VECTORS
    vec3 travelled = position - previous_position();
#endif
#ifdef ROUNDED
    vec3 center = (head * vec4(MATERIAL(in_ids.y, round_center), 1.0)).xyz + (1.0 - head[3].w) * origin;
    normal = safe_normalize(mix(normal, safe_normalize(position - center), MATERIAL(in_ids.y, round_normals)));
#endif
#if defined(FACE_SPACE) && defined(SHADED)
    v_face_position = (face.world_to_face * vec4(position, 1.0)).xyz;
#endif
#ifdef SHIFTED_ALONG_LIGHT
    position += MATERIAL(in_ids.y, fringe_shadow) * fringe_offset(position, params.light);
#endif
#ifdef FLATTENED
    // Flattening moves the vertex in the world, and for shadows too, so that a pixel's depth still tells where it is.
    vec3 from_eye = position - view.eye;
    position += view.right * dot(from_eye, view.right) * (in_flatten.x * dot(from_eye, view.forward) + in_flatten.y);
#endif
#ifdef HULL
    float mask = 1.0 - dot(1.0 - in_color, MATERIAL(in_ids.y, hull_channel));
#ifdef HULL_MAP
    mask *= textureLod(hull_map, map_uv(MAP_HULL, animate_uvs(uvs)), 0.0).g;
#endif
    position = hull_position(position, safe_normalize(in_outward * turn) * length(in_outward) * MAX_MITRE, max(mask, 0.0));
#endif

#ifdef SHADOW
    gl_Position = params.world_to_clip * vec4(position, 1.0);
#else
    gl_Position = view.world_to_clip * vec4(position, 1.0);
#endif
#ifdef MOTION_VECTORS
    v_clip = params.world_to_clip * vec4(position, 1.0);
    v_previous_clip = params.previous_world_to_clip * vec4(position - travelled, 1.0);
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(view.clip_plane, vec4(position, 1.0));
#endif

#ifdef CASTER_OPACITY
    v_opacity = MATERIAL(in_ids.y, opacity) * MATERIAL(in_ids.y, fade);
#endif
#ifdef SHADED
    v_normal = normal;
    v_ids = uvec3(in_ids, MATERIAL(in_ids.y, flags));
    v_color = MATERIAL(in_ids.y, color_and_pop);
#ifdef ONE_COLOR
    v_shade = plain_shade(in_ids.y, v_color.rgb);
#else
    v_shade = MATERIAL(in_ids.y, shade_and_roughness);
#endif
#ifdef SHIFT_CHANNEL
    v_shift = dot(in_color, MATERIAL(in_ids.y, shift_channel));
#endif
#if defined(VERTEX_COLORS) && defined(INSTANCED)
    v_tint = mix(vec4(1.0), in_color, instancing.vertex_colors) * vec4(copy_color(), 1.0);
#elif defined(VERTEX_COLORS)
    v_tint = in_color;
#endif
#ifdef TEXTURED
    v_uvs = uvs;
#endif
#ifdef NORMAL_MAP
    v_tangent = world_tangent(rows);
#endif
#if defined(FORWARD) && defined(SURFACE_PATTERN) || defined(REST_IMAGE)
    // A stretched shape keeps an even pattern, and one that only grows carries it along.
    vec3 scale = sqrt(rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]);
    v_rest_position = vec4(in_rest_position * scale, 1.0 / in_skin_scale) / max3(scale);
#endif
#if defined(FORWARD) && defined(SURFACE_PATTERN)
    v_rest_normal = in_rest_normal * scale.yzx * scale.zxy;
#endif
#if defined(FORWARD) && defined(FACETED)
    v_corner = position;
#endif
#ifdef REFRACTING
    WRITE_RELAY(v_optics, MATERIAL(in_ids.y, optics));
#endif
#ifdef GLASS_TINTS
    v_depth = in_glass_thickness;
#endif
#ifdef POSITIONS
    v_position = position;
    v_origin = origin;
#endif
#endif
}
