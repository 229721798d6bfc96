// Classifies the G-buffer's tiles. An invocation reads one block of pixels, and the pixels around that.
#include "include/gbuffer_images.glsl"
#include "tiles/tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

buffer ClassBlock { uint tile_classes[]; };

const int BLOCK = int(CLASS_BLOCK_SIZE);
// A block is flat if no depth lies further than this from its plane, in pixel widths. The smallest step that is an edge is far larger.
const float FLATNESS = 0.1;

uint any_bits(uvec4 four) {
    return four.x | four.y | four.z | four.w;
}

// Whether the part of the view that a block's pixels see, between two depths, reaches into the box around all shadows.
bool may_be_shadowed(ivec2 first, float nearest, float furthest) {
    vec2 middle = vec2(first) + 0.5 * BLOCK, distances = vec2(distance_at(nearest), distance_at(furthest));
    vec3 near = position_at(middle, distances.x), far = position_at(middle, distances.y);
    vec3 margin = (abs(view.right) + abs(view.down)) * 0.5 * BLOCK * pixel_size_at(distances.y);
    return all(lessThanEqual(min(near, far) - margin, params.shadowed_max.xyz)) && all(lessThanEqual(params.shadowed_min.xyz, max(near, far) + margin));
}

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * BLOCK;
    if (any(greaterThanEqual(first, ivec2(view.size)))) return;
    uvec2 own = geometry_at(first);
    float depth = depth_at(first), excess = 0.0;
    // A plane's depth is linear on the screen.
    vec2 slope = (vec2(depth_at(first + ivec2(BLOCK - 1, 0)), depth_at(first + ivec2(0, BLOCK - 1))) - depth) / (BLOCK - 1);
    uvec4 flags = uvec4(0u), differences = uvec4(0u);
    vec4 nearest = vec4(0.0), furthest = vec4(1.0);
    for (int y = 0; y <= BLOCK; y += 2) {
        for (int x = 0; x <= BLOCK; x += 2) {
            vec2 corner = vec2(first + ivec2(x, y)), uv = corner / view.size;
            uvec4 materials = textureGather(geometry_image, uv, 1);
            flags |= materials;
            vec4 depths = textureGather(depth_image, uv);
            nearest = max(nearest, depths);
            furthest = min(furthest, mix(depths, vec4(1.0), equal(depths, vec4(0.0))));
#ifdef SMOOTHED_EDGES
            differences |= materials ^ own.y | textureGather(geometry_image, uv, 0) ^ own.x;
            vec2 low = clamp(corner - 1.0, vec2(0.0), view.size - 1.0) - first, high = min(corner, view.size - 1.0) - first;
            vec4 plane = depth + slope.x * vec4(low.x, high.x, high.x, low.x) + slope.y * vec4(high.y, high.y, low.y, low.y);
            vec4 errors = abs(depths - plane);
            excess = max(excess, max(max(errors.x, errors.y), max(errors.z, errors.w)));
#endif
        }
    }
    uint seen = any_bits(flags);
    bool has_edges = has_flag(seen, SURFACE_INKED);
#ifdef SMOOTHED_EDGES
    float distance = distance_at(max(depth, 1e-30));
    bool is_flat = excess == 0.0 || distance - distance_at(depth + excess) < FLATNESS * pixel_size_at(distance);
#ifndef INK_WITHIN_PLANES
    has_edges = false;
#endif
    has_edges = has_edges || any_bits(differences) != 0u || !is_flat;
#endif
    uint lit_as = TILE_SHADOWED;
#ifdef SKIPS_SHADOWS
    lit_as = may_be_shadowed(first, max(max3(nearest.xyz), nearest.w), min(-max3(-furthest.xyz), furthest.w)) ? lit_as : TILE_UNSHADOWED;
#endif
    uint classes = (has_flag(seen, SURFACE_TOON) ? TILE_TOON : seen != 0u ? lit_as : 0u) | (has_edges ? TILE_EDGES : 0u);
    uvec2 tile = uvec2(first) / CLASS_TILE_SIZE;
    if (classes != 0u) atomicOr(tile_classes[tile.y * tile_count(view.size).x + tile.x], classes);
}
