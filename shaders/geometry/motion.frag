// The motion of the surface that the G-buffer holds.
#include "geometry/motion.glsl"
#include "include/gbuffer_images.glsl"

layout(location = 13) in vec4 v_clip;
layout(location = 15) in vec4 v_previous_clip;
#if defined(HULL) && defined(WIDENED_HULLS)
layout(location = 14) in vec2 v_hull_offset;
#endif

layout(location = 0) out vec2 out_motion;

void main() {
    // A fragment in front of that surface lies in a hole of its own.
    if (compare_depth(gl_FragCoord.z, depth_at(ivec2(gl_FragCoord.xy))) > 0) discard;
    out_motion = motion_vector(v_clip, v_previous_clip);
}
