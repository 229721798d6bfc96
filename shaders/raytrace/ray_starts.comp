// Starts a path at each pixel that rays stand in for.
#include "include/gbuffer_images.glsl"
#include "raytrace/paths.glsl"

void main() {
    ivec2 pixel = ivec2(8u * gl_WorkGroupID.xy + uvec2(gl_LocalInvocationIndex % 8u, gl_LocalInvocationIndex / 8u));
    list_if(pixel == within_picture(pixel) && is_traced(geometry_at(pixel).y), pixel);
}
