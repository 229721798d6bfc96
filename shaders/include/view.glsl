// The camera. Depth is reversed: 1 at the near plane and 0 where nothing was drawn.
#include "include/common.glsl"

UNIFORM(ViewUniforms, view, 0)

// What users are given where nothing was drawn.
const float BACKGROUND_DISTANCE = 1e9;

// Metres along the camera's axis.
float distance_at(float depth) {
    vec4 terms = view.depth_to_distance;
    return (depth * terms.x + terms.y) / (depth * terms.z + terms.w);
}

float depth_of(float distance) {
    vec4 terms = view.depth_to_distance;
    distance = max(distance, distance_at(1.0));
    return saturate((terms.y - distance * terms.w) / (distance * terms.z - terms.x));
}

// The width of a pixel in metres.
float pixel_size_at(float distance) {
    return view.pixel_size.x + view.pixel_size.y * distance;
}

vec3 position_at(vec2 pixel, float distance) {
    vec2 offset = (pixel - view.center) * pixel_size_at(distance);
    return view.eye + view.forward * distance + view.right * offset.x + view.down * offset.y;
}

vec3 towards_camera(vec3 position) {
    // Not a branch on a uniform, for the same reason as AT_RUN_TIME.
    return safe_normalize(mix(-view.forward, view.eye - position, bvec3(view.pixel_size.y > 0.0)));
}

// The camera's ray through a pixel, from its near plane.
void camera_ray(vec2 pixel, out vec3 origin, out vec3 direction) {
    origin = position_at(pixel, distance_at(1.0));
    direction = safe_normalize(view.forward + (view.right * (pixel.x - view.center.x) + view.down * (pixel.y - view.center.y)) * view.pixel_size.y);
}

// A pixel's angle. All of an orthographic camera's rays would see one colour, so it sees the sky as a lens of 45 degrees does.
float sky_pixel() {
    return mix(0.828 / view.picture_size.y, view.pixel_size.y, view.pixel_size.y > 0.0);
}

vec3 sky_direction(vec2 pixel) {
    vec2 offset = (pixel - view.center) * sky_pixel();
    return safe_normalize(view.forward + view.right * offset.x + view.down * offset.y);
}

ivec2 within_picture(ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(view.size) - 1);
}

vec4 pixel_to_clip(vec2 pixel, float depth) {
    return vec4(pixel / view.size * 2.0 - 1.0, depth, 1.0);
}
