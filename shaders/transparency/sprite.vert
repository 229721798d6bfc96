// One quad of a sprite, a particle or a trail for each instance.
#include "include/view.glsl"

layout(location = 0) in vec3 in_top_left;
layout(location = 1) in vec3 in_top_right;
layout(location = 2) in vec3 in_bottom_left;
layout(location = 3) in vec3 in_bottom_right;
layout(location = 4) in vec4 in_uvs;
layout(location = 5) in vec4 in_color;
layout(location = 6) in uvec2 in_cut;

// The texture's coordinates, and the figure's from -1 to 1.
layout(location = 0) out vec4 v_place;
layout(location = 1) flat out vec4 v_color;
layout(location = 2) flat out uint v_figure;

void main() {
    bvec2 is_far = bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2);
    vec3 position = is_far.y ? (is_far.x ? in_bottom_right : in_bottom_left) : (is_far.x ? in_top_right : in_top_left);
    gl_Position = view.world_to_clip * vec4(position, 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(view.clip_plane, vec4(position, 1.0));
#endif
    v_place = vec4(mix(in_uvs.xy, in_uvs.zw, is_far), (2.0 * vec2(is_far) - 1.0) * vec2(in_cut.y == 0u, 1.0));
    v_color = in_color;
    v_figure = in_cut.x;
}
