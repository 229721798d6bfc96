// Finds the lights that reach each tile. One invocation fills one group of a tile's bits.
#include "include/bins.glsl"
#include "include/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D depth_image;
writeonly buffer BinBlock { uint bins[]; };
TABLE(LightVolume, volumes, volume_at)

const float FURTHEST = 1e18;

// The nearest and furthest distances at which something may be lit. Reversed if nothing can be.
vec2 distance_range(ivec2 first, ivec2 end) {
    float nearest = 0.0, furthest = 1.0;
    for (int y = first.y; y < end.y; y += 2) {
        for (int x = first.x; x < end.x; x += 2) {
            vec4 depths = GATHER4(depth_image, ivec2(x, y) + 1);
            nearest = max(nearest, max(max3(depths.xyz), depths.w));
#ifndef FORWARD
            depths = mix(depths, vec4(1.0), equal(depths, vec4(0.0)));
#endif
            furthest = min(furthest, min(-max3(-depths.xyz), depths.w));
        }
    }
#ifdef FORWARD
    // Blended surfaces lie anywhere in front of the opaque ones.
    return vec2(0.0, furthest > 0.0 ? distance_at(furthest) : FURTHEST);
#else
    return nearest > 0.0 ? vec2(distance_at(nearest), distance_at(furthest)) : vec2(1.0, 0.0);
#endif
}

void main() {
    uvec2 tile = gl_GlobalInvocationID.xy;
    uint group = gl_WorkGroupID.z;
    if (any(greaterThanEqual(tile, lighting.tiles))) return;
    vec2 first = vec2(tile << lighting.tile_shift), end = min(vec2(tile + 1u << lighting.tile_shift), view.size);
    vec2 range = distance_range(ivec2(first), ivec2(end));

    // The box around the tile's slice of the view, along the camera's right, down and forward.
    vec4 corners = vec4(first, end) - view.center.xyxy;
    vec4 near = corners * pixel_size_at(range.x), far = corners * pixel_size_at(range.y);
    vec3 low = vec3(min(near.xy, far.xy), range.x), high = vec3(max(near.zw, far.zw), range.y);

    uint start = group_start(tile, group), summary = 0u, bits = 0u;
    uint first_light = group * WORDS_PER_GROUP * 32u;
    uint count = min(max(params.light_count, first_light) - first_light, WORDS_PER_GROUP * 32u);
    vec2 corner = view.corner;
    for (uint light = 0u; light < count; light++) {
        LightVolume volume = volume_at(first_light + light);
        vec3 gap = max(max(low - volume.center, volume.center - high), 0.0);
        vec4 rect = volume.rect - corner.xyxy;
        bool on_tile = all(lessThan(vec4(rect.xy, first), vec4(end, rect.zw)));
        bool reaches = on_tile && range.x <= range.y && dot(gap, gap) <= volume.radius * volume.radius;
        bits |= uint(reaches) << (light & 31u);
        if ((light & 31u) == 31u || light + 1u == count) {
            bins[start + 1u + light / 32u] = bits;
            summary |= uint(bits != 0u) << (light / 32u);
            bits = 0u;
        }
    }
    bins[start] = summary;
}
