// The surfaces at which bounced light is gathered.
#include "include/hit_surface.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 49, rgba32f) uniform writeonly image2D points;

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(point, imageSize(points)))) return;
    vec3 origin, way;
    camera_ray((vec2(point) + 0.5) * params.spacing, origin, way);
    Hit hit = trace(origin, way, SEES_SOLID);
    float coverage;
    Surface surface = surface_at(hit, origin, way, coverage);
    float kind = hit.instance == 0u ? 0.0 : has(surface.flags, SURFACE_TOON) ? -1.0 : float(has(surface.flags, SURFACE_PBR));
    imageStore(points, point, kind == 0.0 ? vec4(0.0) : vec4(surface.normal, kind * dot(surface.position - view.eye, view.forward)));
}
