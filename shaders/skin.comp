// Morphs and skins the copies of one mesh: x counts vertices, and y copies.
#include "include/common.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) TABLE(Place, rest, rest_at)
// A joint above sixteen bits of weight. A vertex's heaviest comes first.
layout(set = 1, binding = 1) WORDS(influences, influence_at)
layout(set = 1, binding = 2) WORDS(first_offsets, first_offset_at)
layout(set = 1, binding = 3) TABLE(MorphOffset, offsets, offset_at)
// For each copy: three rows for each joint, and then the morphs' weights.
layout(set = 1, binding = 4) CELLS(poses);
layout(set = 1, binding = 5) writeonly buffer PlaceBlock { Place places[]; };

vec4 pose_at(uint index) {
    return uintBitsToFloat(CELL(poses, index));
}

void morph(inout Place place, uint vertex, uint weights) {
    for (uint index = first_offset_at(vertex), end = first_offset_at(vertex + 1u); index < end; index++) {
        uint morph = offset_at(index).morph;
        float weight = pose_at(weights + morph / 4u)[morph % 4u];
        if (weight == 0.0) continue;
        place.position += weight * offset_at(index).position;
        place.normal += weight * offset_at(index).normal;
    }
}

void skin(inout Place place, uint vertex, uint joints) {
    mat3x4 rows = mat3x4(0.0);
    uint index = vertex * params.influence_count, end = index + params.influence_count;
    uint influence = influence_at(index);
    float total = 0.0;
    do {
        uint joint = joints + 3u * (influence >> 16);
        float weight = float(influence & 0xffffu);
        rows += weight * mat3x4(pose_at(joint), pose_at(joint + 1u), pose_at(joint + 2u));
        total += weight;
        influence = ++index < end ? influence_at(index) : 0u;
    } while ((influence & 0xffffu) != 0u);
    rows /= max(total, 1.0);

    mat3 turn = normal_matrix(mat3(rows));
    vec4 tangent = unpackSnorm4x8(place.tangent);
    vec3 outward = unpackSnorm4x8(place.outward).xyz;
    place.position = vec4(place.position, 1.0) * rows;
    place.normal = unit(place.normal * turn);
    place.tangent = packSnorm4x8(vec4(unit(tangent.xyz * mat3(rows)), tangent.w));
    place.outward = packSnorm4x8(vec4(unit(outward * turn) * length(outward), 0.0));
}

void main() {
    uint vertex = gl_GlobalInvocationID.x, copy = gl_WorkGroupID.y;
    if (vertex >= params.vertex_count) return;
    Place place = rest_at(vertex);
    if (params.has_morphs != 0u) morph(place, vertex, copy * params.pose_size + params.joints_size);
    if (params.influence_count != 0u) skin(place, vertex, copy * params.pose_size);
    uint index = copy * gl_NumWorkGroups.x * gl_WorkGroupSize.x + vertex;
#ifdef VERTEX_FRAMES
    places[index] = place;
#else
    places[index].position = place.position;
    places[index].normal = place.normal;
#endif
}
