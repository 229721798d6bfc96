// Starts a path at each pixel that rays stand in for.
#define STARTING
#include "include/gbuffer_images.glsl"
#include "raytrace/paths.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    list_if(pixel == within_picture(pixel) && is_traced(geometry_at(pixel).y), pixel);
}
