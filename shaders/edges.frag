// Tests the cracks to the right of and below each pixel, and marks the tiles that have any.
#include "include/edges.glsl"
#include "include/read_gbuffer.glsl"

layout(binding = 16) writeonly buffer TileBlock { uint edge_tiles[]; };

layout(location = 0) out uint out_cracks;

// Steps and creases beyond these are smoothed, whether or not they are inked.
const float STEP_PIXELS = 2.0;
const float CREASE_COSINE = 0.94;

// The step between the middle two of four depths in a row, in pixel widths, beyond what either
// side's slope explains. A plane's depth is linear on the screen, so no tilt makes it a step.
float depth_step(vec4 depths) {
    vec3 steps = depths.yzw - depths.xyz;
    float explained = clamp(steps.y, min(steps.x, steps.z), max(steps.x, steps.z));
    // Vertices snap to a subpixel grid, so a steep plane's triangles do not meet exactly.
    float excess = max(abs(steps.y - explained) - 0.25 * min(abs(steps.x), abs(steps.z)), 0.0);
    float nearer = max(depths.y, depths.z), distance = distance_at(nearer);
    return (distance_at(max(nearer - excess, 1e-30)) - distance) / pixel_size_at(distance);
}

uint test_crack(ivec2 pixel, ivec2 across, uvec2 here, float depth) {
    ivec2 other = within_picture(pixel + across);
    uvec2 there = geometry_at(other);
    vec4 depths = vec4(
        depth_at(within_picture(pixel - across)), depth, depth_at(other), depth_at(within_picture(other + across)));
    if (depths.y == 0.0 && depths.z == 0.0) return 0u;

    bool silhouette = depths.y == 0.0 || depths.z == 0.0;
    float step = silhouette ? 1e30 : depth_step(depths);
    float cosine = silhouette ? 1.0 : dot(unpack_normal(here.x), unpack_normal(there.x));
    bool is_edge = step > params.depth_cutoff * view.size.y || cosine < params.normal_cosine;
#ifdef OBJECT_TEST
    is_edge = is_edge || here.y != there.y || texelFetch(object_image, pixel, 0).x != texelFetch(object_image, other, 0).x;
#endif
#ifdef COLOR_TEST
    vec3 change = to_srgb(texelFetch(albedo_image, pixel, 0).rgb) - to_srgb(texelFetch(albedo_image, other, 0).rgb);
    is_edge = is_edge || silhouette || greatest(abs(change)) > params.color_cutoff;
#endif

    // A line belongs to the nearer surface. Where two touch, it is the inked one's.
    bool apart = step > STEP_PIXELS;
    bool far_side = apart ? depths.z > depths.y : !has(here.y, SURFACE_INKED);
    uint side = far_side ? CRACK_FAR_SIDE : 0u;
    uint owner = far_side ? there.y : here.y;
    // A hull draws its own surface's contours, and ink beside it would double them.
    bool is_hulls = apart ? has(owner, SURFACE_HAS_HULL) : has(here.y | there.y, SURFACE_IS_HULL);
    if (is_edge && has(owner, SURFACE_INKED) && !is_hulls) return CRACK | CRACK_INKED | side;
#ifdef SMOOTH
    if (apart || cosine < CREASE_COSINE || here.y != there.y) return CRACK;
#endif
    return 0u;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec2 here = geometry_at(pixel);
    float depth = depth_at(pixel);
    uint cracks = test_crack(pixel, ivec2(0, 1), here, depth) | test_crack(pixel, ivec2(1, 0), here, depth) << RIGHT_SHIFT;
    out_cracks = cracks;
    if (cracks != 0u) {
        uvec2 tile = uvec2(pixel) / EDGE_TILE_SIZE;
        edge_tiles[tile.y * edge_tile_count().x + tile.x] = 1u;
    }
}
