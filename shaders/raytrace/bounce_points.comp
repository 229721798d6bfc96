// The surfaces at which bounced light is gathered.
#include "raytrace/hit_surface.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba32f) uniform writeonly image2D points;

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(point, imageSize(points)))) return;
    vec3 origin, direction;
    camera_ray((vec2(point) + 0.5) * params.spacing, origin, direction);
    Hit hit = trace(origin, direction, RAY_KIND_SOLID);
    float coverage;
    Surface surface = surface_at(hit, origin, direction, coverage);
    float kind = hit.instance == 0u ? 0.0 : has_flag(surface.flags, SURFACE_TOON) ? -1.0 : float(has_flag(surface.flags, SURFACE_PBR));
    imageStore(points, point, kind == 0.0 ? vec4(0.0) : vec4(surface.normal, kind * dot(surface.position - view.eye, view.forward)));
}
