// Morphs and skins the copies of one mesh: x counts vertices, and y copies.
#include "include/common.glsl"

layout(local_size_x = SKIN_WORKGROUP_SIZE) in;

layout(set = DRAW_SET) TABLE(VertexGeometry, rest, rest_at)
// A joint above sixteen bits of weight. A vertex's heaviest comes first.
layout(set = DRAW_SET) WORDS(influences, influence_at)
layout(set = DRAW_SET) WORDS(first_offsets, first_offset_at)
layout(set = DRAW_SET) TABLE(MorphOffset, offsets, offset_at)
// For each copy: three rows for each joint, and then the morphs' weights.
layout(set = DRAW_SET) CELLS(poses);
layout(set = DRAW_SET) writeonly buffer PosedBlock { VertexGeometry posed_vertices[]; };

vec4 pose_at(uint index) {
    return uintBitsToFloat(CELL(poses, index));
}

void morph(inout VertexGeometry place, uint vertex, uint weights) {
    for (uint index = first_offset_at(vertex), end = first_offset_at(vertex + 1u); index < end; index++) {
        uint morph = offset_at(index).morph;
        float weight = pose_at(weights + morph / 4u)[morph % 4u];
        if (weight == 0.0) continue;
        place.position += weight * offset_at(index).position;
        place.normal += weight * offset_at(index).normal;
    }
}

#ifdef BENDS
layout(set = DRAW_SET) TABLE(SkinningMode, skinning_modes, bend_at)

// The rotation of a joint whose scale is uniform. The formula with the largest divisor is the most exact.
vec4 quaternion_of(mat3 m) {
    vec4 squares = 1.0 + vec4(1, -1, -1, 1) * m[0].x + vec4(-1, 1, -1, 1) * m[1].y + vec4(-1, -1, 1, 1) * m[2].z;
    vec3 sums = vec3(m[2].y + m[1].z, m[0].z + m[2].x, m[1].x + m[0].y), gaps = vec3(m[2].y - m[1].z, m[0].z - m[2].x, m[1].x - m[0].y);
    float most = max(max3(squares.xyz), squares.w);
    return normalize(most == squares.w ? vec4(gaps, most)
        : most == squares.x ? vec4(most, sums.z, sums.y, gaps.x)
        : most == squares.y ? vec4(sums.z, most, sums.x, gaps.y)
        : vec4(sums.y, sums.x, most, gaps.z));
}

vec3 turned(vec4 by, vec3 v) {
    return v + 2.0 * cross(by.xyz, cross(by.xyz, v) + by.w * v);
}

// The rows of a blend that stays rigid, in place of the mean of the joints' matrices.
mat3x4 bent_rows(SkinningMode bend, uint vertex, uint joints) {
    vec4 first = vec4(0.0), last = first, real = first, dual = first;
    vec3 throughput = vec3(0.0);
    float total = 0.0, scale = 0.0, weight = 0.0;
    for (uint place = 0u; place < params.influence_count; place++) {
        uint influence = influence_at(vertex * params.influence_count + place), joint = joints + 3u * (influence >> 16);
        if ((influence & 0xffffu) == 0u) break;
        mat3x4 rows = mat3x4(pose_at(joint), pose_at(joint + 1u), pose_at(joint + 2u));
        float size = max(length(rows[0].xyz), 1e-12);
        vec3 travel = vec3(rows[0].w, rows[1].w, rows[2].w);
        weight = float(influence & 0xffffu);
        last = quaternion_of(mat3(rows) / size);
        first = place == 0u ? last : first;
        last = dot(first, last) < 0.0 ? -last : last;
        real += weight * last;
        dual += weight * vec4(last.w * travel + cross(travel, last.xyz), -dot(travel, last.xyz));
        throughput += weight * (vec4(place == 0u ? bend.first_end : bend.second_end, 1.0) * rows);
        scale += weight * size;
        total += weight;
    }
    scale /= total;
    dual /= length(real);
    real = normalize(real);
    vec3 travel = real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz);
    if (bend.kind == 1u) {
        float angle = acos(min(dot(first, last), 1.0)), share = weight / total;
        real = angle > 0.01 ? normalize(sin((1.0 - share) * angle) * first + sin(share * angle) * last) : real;
        travel = throughput / total - scale * turned(real, bend.center);
    }
    return transpose(mat4x3(scale * turned(real, vec3(1, 0, 0)), scale * turned(real, vec3(0, 1, 0)), scale * turned(real, vec3(0, 0, 1)), travel));
}
#endif

void skin(inout VertexGeometry place, uint vertex, uint joints) {
    mat3x4 rows = mat3x4(0.0);
    uint index = vertex * params.influence_count, end = index + params.influence_count;
    uint influence = influence_at(index);
    float total = 0.0;
    bool continues = true;
    // Lanes leave at different times, which SwiftShader gets wrong in a do-while.
    while (continues) {
        uint joint = joints + 3u * (influence >> 16);
        float weight = float(influence & 0xffffu);
        rows += weight * mat3x4(pose_at(joint), pose_at(joint + 1u), pose_at(joint + 2u));
        total += weight;
        influence = ++index < end ? influence_at(index) : 0u;
        continues = (influence & 0xffffu) != 0u;
    }
    rows /= max(total, 1.0);
#ifdef BENDS
    if (bend_at(vertex).kind != 0u) rows = bent_rows(bend_at(vertex), vertex, joints);
#endif

    mat3 turn = normal_matrix(mat3(rows));
    vec4 tangent = unpackSnorm4x8(place.tangent);
    vec3 outward = unpackSnorm4x8(place.outward).xyz;
    place.position = vec4(place.position, 1.0) * rows;
    place.normal = safe_normalize(place.normal * turn);
    place.tangent = packSnorm4x8(vec4(safe_normalize(tangent.xyz * mat3(rows)), tangent.w));
    place.outward = packSnorm4x8(vec4(safe_normalize(outward * turn) * length(outward), 0.0));
}

void main() {
    uint vertex = gl_GlobalInvocationID.x, copy = gl_WorkGroupID.y;
    if (vertex >= params.vertex_count) return;
    VertexGeometry place = rest_at(vertex);
    if (params.has_morphs != 0u) morph(place, vertex, copy * params.pose_size + params.joints_size);
    if (params.influence_count != 0u) skin(place, vertex, copy * params.pose_size);
    uint index = copy * gl_NumWorkGroups.x * gl_WorkGroupSize.x + vertex;
#ifdef VERTEX_FRAMES
    posed_vertices[index] = place;
#else
    posed_vertices[index].position = place.position;
    posed_vertices[index].normal = place.normal;
#endif
}
