// Finds what a ray meets. render/gpu_scene/raytrace/bvh.rs has the nodes' layout.
#include "raytrace/hit.glsl"

#ifdef RAY_SHADOWS
// What a ray is for: all that the G-buffer would hold; blended surfaces too; all but glass; or a shadow.
const int RAY_KIND_SOLID = 0, RAY_KIND_ALL = 1, RAY_KIND_PAST_GLASS = 2, RAY_KIND_CASTERS = 3;
const float MAX_RAY_DISTANCE = 1e30;

// Whether a ray stops at a triangle. A shadow's notes what it has `passed`: the tint of all the glass,
// as a power of two, and in alpha the greatest opacity of a translucent caster.
bool any_hit(Hit hit, bool is_only_for_shadows, int kind, inout vec4 passed) {
    uint flags = hit.record.w;
    float coverage = 1.0;
#ifdef ANY_HOLES
    if (has_flag(flags, RAY_HOLED)) coverage = coverage_at(hit, tint_at(hit).a);
#endif
    if (kind != RAY_KIND_CASTERS) {
        bool is_there = kind == RAY_KIND_ALL || has_flag(flags, RAY_GLASS) ? coverage > 0.02 : coverage >= OPAQUE_ALPHA && !has_flag(flags, RAY_BLENDED);
        return is_there && !is_only_for_shadows && (hit.is_front || has_flag(flags, RAY_TWO_SIDED));
    }
    float opacity = 1.0;
#ifdef ANY_TRANSLUCENCY
    if (has_flag(flags, RAY_BLENDED)) opacity = opacity_at(hit);
#endif
    // So a shape never shades its own far side, from which a ray only leaves it.
    bool blocks = coverage >= 0.5 * opacity && (has_flag(flags, RAY_CAPPED) ? hit.is_front : !is_only_for_shadows);
#ifdef ANY_GLASS
    if (has_flag(flags, RAY_GLASS)) {
        Optics optics = MATERIAL(hit.record.z, optics);
        vec3 tint = MATERIAL(hit.record.z, color_and_pop).rgb * tint_at(hit).rgb;
        // The way in counts against the way out.
        float inside = has_flag(flags, RAY_SOLID) && optics.thickness < 0.0 ? (hit.is_front ? -hit.distance : hit.distance) : max(optics.thickness, 0.0) * float(blocks);
        passed.rgb += optics.absorption * inside + (blocks ? log2(max(GLASS_SHADOW_TRANSMITTANCE * optics.glass * tint, 1e-6)) : vec3(0.0));
        return false;
    }
#endif
    passed.a = max(passed.a, blocks && opacity < 1.0 ? opacity : 0.0);
    return blocks && opacity >= 1.0;
}

bool is_wanted(uint flags, int kind) {
    return kind == RAY_KIND_CASTERS ? has_flag(flags, RAY_CASTS) : kind != RAY_KIND_PAST_GLASS || !has_flag(flags, RAY_GLASS);
}

// `trace` gives the nearest hit within `reach`, or for a shadow any.
#ifdef RAY_QUERIES
#extension GL_EXT_ray_query : require
// glslang wants a number here. It is replaced, as every binding is.
layout(binding = 0) uniform accelerationStructureEXT structure;

// Reads a query's candidate or its committed hit. That choice must be a constant, so this is a macro.
#define READ_HIT(hit, marks, query, is_committed) { \
    hit.instance = CELL(world, 0u).y + 4u * rayQueryGetIntersectionInstanceCustomIndexEXT(query, is_committed); \
    hit.record = CELL(world, hit.instance + 3u); \
    uint triangle = hit.record.y + 3u * rayQueryGetIntersectionPrimitiveIndexEXT(query, is_committed); \
    marks = uvec3(CELL(world, triangle).w, CELL(world, triangle + 1u).w, CELL(world, triangle + 2u).w); \
    vec2 solved = rayQueryGetIntersectionBarycentricsEXT(query, is_committed); \
    hit.weights = vec3(1.0 - solved.x - solved.y, solved); \
    hit.distance = rayQueryGetIntersectionTEXT(query, is_committed); \
    hit.is_front = rayQueryGetIntersectionFrontFaceEXT(query, is_committed); \
    hit.vertices = hit.record.x + (marks & ~ONLY_FOR_SHADOWS); \
}

// Opaque instances never come back as candidates. Their masks and sides stand for `is_wanted` and `any_hit`.
Hit trace(vec3 origin, vec3 direction, float reach, int kind, inout vec4 passed) {
    rayQueryEXT query;
    uint flags = gl_RayFlagsCullBackFacingTrianglesEXT | (kind == RAY_KIND_CASTERS ? gl_RayFlagsTerminateOnFirstHitEXT : 0u);
    uint mask = kind == RAY_KIND_CASTERS ? MASK_CASTERS : kind == RAY_KIND_PAST_GLASS ? MASK_PAST_GLASS : MASK_SEEN;
    rayQueryInitializeEXT(query, structure, flags, mask, origin, 0.0, direction, reach);
    uvec3 marks;
    while (rayQueryProceedEXT(query)) {
        Hit candidate;
        READ_HIT(candidate, marks, query, false)
        if (any_hit(candidate, has_flag(marks.x, ONLY_FOR_SHADOWS), kind, passed)) rayQueryConfirmIntersectionEXT(query);
    }
    Hit nearest = Hit(reach, 0u, uvec4(0u), uvec3(0u), vec3(0.0), false);
    if (rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT) READ_HIT(nearest, marks, query, true)
    return nearest;
}
#else
// One loop walks both the instances' tree and their meshes', so that lanes stay together.
Hit trace(vec3 origin, vec3 direction, float reach, int kind, inout vec4 passed) {
    Hit nearest = Hit(reach, 0u, uvec4(0u), uvec3(0u), vec3(0.0), false), next = nearest;
    uvec2 top = CELL(world, 0u).xy;
    uint root = top.x, end = top.y, node = root, resume = 0u;
    vec3 from = origin, along = direction;
    while (node < end && (kind != RAY_KIND_CASTERS || nearest.instance == 0u)) {
        vec3 inv_direction = 1.0 / mix(along, vec3(1e-20), lessThan(abs(along), vec3(1e-20)));
        uint item = 0u;
        while (item == 0u && node < end) {
            uvec4 low = CELL(world, node), high = CELL(world, node + 1u);
            vec3 to_low = (uintBitsToFloat(low.xyz) - from) * inv_direction, to_high = (uintBitsToFloat(high.xyz) - from) * inv_direction;
            vec3 leaves = max(to_low, to_high);
            bool enters = max(max3(min(to_low, to_high)), 0.0) <= 1.000001 * min(min(leaves.x, leaves.y), min(leaves.z, nearest.distance));
            item = enters ? high.w : 0u;
            node = enters ? node + 2u : root + low.w;
        }

        item += item == 0u ? 0u : root;
        uvec4 a = CELL(world, item), b = CELL(world, item + 1u), c = CELL(world, item + 2u);
        mat3x4 rows = mat3x4(uintBitsToFloat(a), uintBitsToFloat(b), uintBitsToFloat(c));
        if (item != 0u && resume == 0u) {
            uvec4 record = CELL(world, item + 3u);
            if (is_wanted(record.w, kind)) {
                next.instance = item;
                next.record = record;
                resume = node;
                node = root = record.x;
                end = record.y;
                from = vec4(origin, 1.0) * rows;
                along = direction * mat3(rows);
            }
        } else if (item != 0u) {
            vec3 side = rows[1].xyz - rows[0].xyz, other_side = rows[2].xyz - rows[0].xyz, from_corner = from - rows[0].xyz;
            vec3 across = cross(along, other_side), up = cross(from_corner, side);
            float area = dot(side, across);
            vec3 solved = vec3(dot(from_corner, across), dot(along, up), dot(other_side, up)) / area;
            next.weights = vec3(1.0 - solved.x - solved.y, solved.xy);
            next.distance = solved.z;
            next.is_front = area > 0.0;
            next.vertices = root + (uvec3(a.w, b.w, c.w) & ~ONLY_FOR_SHADOWS);
            // No ray slips between two triangles. One through glass must not count both, though.
            float slack = kind == RAY_KIND_CASTERS && has_flag(next.record.w, RAY_GLASS) ? 0.0 : -2e-5;
            bool is_met = area != 0.0 && all(greaterThanEqual(next.weights, vec3(slack))) && solved.z > 0.0 && solved.z < nearest.distance;
            if (is_met && any_hit(next, has_flag(a.w, ONLY_FOR_SHADOWS), kind, passed)) nearest = next;
        }
        if (node >= end && resume != 0u) {
            node = resume;
            resume = 0u;
            root = top.x;
            end = top.y;
            from = origin;
            along = direction;
        }
    }
    return nearest;
}
#endif

Hit trace(vec3 origin, vec3 direction, int kind) {
    vec4 unused = vec4(0.0);
    return trace(origin, direction, MAX_RAY_DISTANCE, kind, unused);
}

// Any two unit vectors at right angles to a third.
mat2x3 orthonormal_basis(vec3 axis) {
    vec3 first = safe_normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    return mat2x3(first, cross(axis, first));
}
#endif
