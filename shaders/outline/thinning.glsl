// Thick and thin: the share of its width that a line keeps at a seed.
#include "outline/edges.glsl"
#include "include/gbuffer_images.glsl"

// A form of this radius, as a share of the picture's height, loses half of `thin_by_curvature`.
const float SLENDER = 0.02;

vec2 on_screen(vec3 direction) {
    return vec2(dot(direction, view.right), dot(direction, view.down));
}

// On a round form the normal's part across the screen grows evenly, from the middle to the contour.
float slenderness(ivec2 owner, uvec2 geometry, vec2 inwards) {
    ivec2 offset = ivec2(round(3.0 * inwards));
    uvec2 inner = geometry_at(within_picture(owner + offset));
    float turn = inner.y != geometry.y ? 1.0 : length(on_screen(unpack_normal(geometry.x) - unpack_normal(inner.x)));
    float bend = turn * SLENDER * view.picture_size.y / length(vec2(offset));
    return bend / (bend + 1.0);
}

// `normal` is the edge's, in pixels, and points across the crack.
float thinning(uint seed, ivec2 pixel, vec2 normal) {
    ivec2 owner = seed_owner(seed, pixel);
    uvec2 geometry = geometry_at(owner);
    float distance = distance_at(depth_at(owner));
    vec3 position = position_at(vec2(owner) + 0.5, distance), facing = unpack_normal(geometry.x);
    if (!has_flag(seed, CRACK_APART)) {
        facing = safe_normalize(facing + unpack_normal(geometry_at(seed_owner(seed ^ CRACK_FAR_SIDE, pixel)).x));
    }
    // Beside a contour the part towards the camera changes with every pixel, and would roughen the line.
    vec3 to_camera = towards_camera(position), outwards = facing - to_camera * dot(facing, to_camera);
    float lit = dot(outwards / max(length(outwards), 0.5), safe_normalize(params.light.xyz - position * params.light.w));
    float slender = slenderness(owner, geometry, has_flag(seed, CRACK_FAR_SIDE) ? normal : -normal);
    return min(params.fade_distance / max(distance, 1e-6), 1.0)
        * (1.0 - params.thin_by_light * (0.5 + 0.5 * lit))
        * (1.0 - params.thin_by_curvature * slender);
}
