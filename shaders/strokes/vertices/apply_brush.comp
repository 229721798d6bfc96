// Makes the points of one pass of the brushes. A point depends only on its neighbourhood, and on that continuously,
// so a stroke is steady even while chains join and split.
#include "strokes/brushes.glsl"
#include "strokes/chains.glsl"

layout(local_size_x = 64) in;

TABLE(StrokeVertex, vertices, vertex_at)
CELLS(arcs);
writeonly buffer PointBlock { StrokePoint new_points[]; };

#include "strokes/phase.glsl"

// The taps to each side that give a stroke its direction, and its direction at an end.
const int TANGENT_TAPS = 3;
const int END_TAPS = 8;
// Each pass turns the noise by this angle, which gives it strays of its own.
const float GOLDEN_ANGLE = 2.39996;
// The standard deviation of a field of the surface's noise, after smoothing.
const float NOISE_DEVIATION = 0.34;

// How far the hand lifts when it comes to a vertex going forwards, for a direction of 1, or backwards.
float lift_of(StrokeVertex vertex, int direction) {
    vec4 lifts = unpackUnorm4x8(vertex.lift);
    return direction > 0 ? lifts.x : lifts.y;
}

bool breaks_after(StrokeVertex vertex) {
    return has_flag(vertex.lift, VERTEX_BREAKS);
}

// The pressure that is left at a distance from a place where the hand lifts.
float taper(float lift, float distance, float length) {
    float rest = saturate(1.0 - distance / max(length, 1e-6));
    return 1.0 - lift * rest * rest * float(length > 0.0);
}

// What lies to one side of a vertex.
struct Surroundings {
    float pressure;
    float shown_length;
    // The least and the greatest coordinates.
    vec4 bounds;
    // Two places on the same stroke.
    vec2 near;
    vec2 far;
};

Surroundings look_along(Chain chain, int rank, int direction, vec2 origin, BrushRow brush) {
    Surroundings found = Surroundings(1.0, 0.0, origin.xyxy, origin, origin);
    float scale = reference_pixel(), reach = brush.reach * scale, distance = 0.0, in_sight = 1.0, sharpest = 0.0;
    int stride = tap_stride();
    bool is_same_stroke = direction < 0 || !breaks_after(vertex_at(vertex_of(chain, rank)));
    int most = chain.is_closed ? chain.count / 2 : direction > 0 ? chain.count - 1 - rank : rank;
    for (int steps = 1; steps <= most && (distance < reach || steps <= END_TAPS * stride); steps++) {
        StrokeVertex there = vertex_at(vertex_of(chain, rank + direction * steps));
        distance += float(there.lengths & 0xffffu) / ARC_UNITS;
        found.shown_length += float(there.lengths >> 16) / ARC_UNITS;
        found.bounds = vec4(min(found.bounds.xy, there.position), max(found.bounds.zw, there.position));
        found.near = is_same_stroke && steps <= TANGENT_TAPS * stride ? there.position : found.near;
        found.far = is_same_stroke && steps <= END_TAPS * stride ? there.position : found.far;
        is_same_stroke = is_same_stroke && !breaks_after(there);

        // A stroke starts at its upper end.
        float is_end = smoothstep(-0.4, 0.4, dot(there.position - origin, HAND) / max(distance, 1e-3)), lift = in_sight * lift_of(there, direction);
        // What lies round a corner belongs to another stroke.
        float corner = unpackUnorm4x8(there.lift).z;
        sharpest = max(sharpest, corner);
        in_sight = min(in_sight, 1.0 - sharpest * float(corner < sharpest));
        found.pressure = min(found.pressure, taper(lift, distance + lift * brush.overshoot * scale, mix(brush.taper.x, brush.taper.y, is_end) * scale));
    }
    return found;
}

// The rank of the point that follows one.
int next_point(Chain chain, int rank) {
    int next = rank + 1, last = chain.is_closed ? rank + chain.count : chain.count - 1;
    while (next < last && !has_flag(vertex_at(vertex_of(chain, next)).lift, VERTEX_IS_POINT | VERTEX_BREAKS)) next++;
    return next;
}

// From 0 where the contour faces away from the key light to 1 where it faces it.
float litness(vec2 position, float distance, vec2 outward) {
    vec3 to_light = safe_normalize(params.light.xyz - position_at(position + view.center, distance) * params.light.w);
    return 0.5 + 0.5 * dot(view.right * outward.x + view.down * outward.y, to_light);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) {
        if (index == crack_count()) new_points[index].flags = POINT_END_OF_LIST;
        return;
    }
    StrokeVertex own = vertex_at(index);
    Chain chain = unpack_chain(own.chain);
    int rank = int(index) - chain.first;
    uint kind = own.surface & 0xffu, brush_row = brush_of(own.surface >> 8, kind);
    BrushRow brush = brush_at(brush_row);
    float scale = reference_pixel();
    vec2 side_and_curve = unpackHalf2x16(own.side_and_curve);

    // The vertex after a break starts the next stroke, from the corner itself.
    StrokeVertex before = vertex_at(vertex_of(chain, rank - 1));
    bool is_after_break = has_rank(chain, rank - 1) && breaks_after(before);
    bool starts = is_after_break || !has_rank(chain, rank - 1), ends = breaks_after(own) || !has_rank(chain, rank + 1);
    if (!starts && !ends && !has_flag(own.lift, VERTEX_IS_POINT)) {
        new_points[index] = StrokePoint(vec2(0.0), 0.0, POINT_ENDS, 0u, 0u, 0.0, index, uvec2(0u), 0u, 0u);
        return;
    }
    vec2 position = is_after_break ? before.position : own.position;
    float lift = is_after_break ? lift_of(before, -1) : starts ? lift_of(own, -1) : ends ? lift_of(own, 1) : min(lift_of(own, -1), lift_of(own, 1));

    Surroundings back = look_along(chain, rank, -1, position, brush), ahead = look_along(chain, rank, 1, position, brush);
    vec2 chord = starts ? ahead.far - position : ends ? position - back.far : ahead.near - back.near;
    vec2 tangent = chord / max(length(chord), 1e-6), normal = vec2(tangent.y, -tangent.x);
    float overshoot = lift * brush.overshoot * scale, moved = overshoot * (float(ends) - float(starts));
    float own_taper = mix(brush.taper.x, brush.taper.y, smoothstep(-0.4, 0.4, dot(tangent, HAND) * (float(ends) - float(starts))));
    float pressure = min(min(back.pressure, ahead.pressure), taper(lift, overshoot - abs(moved), own_taper * scale));

    float turn = GOLDEN_ANGLE * params.pass;
    mat2 rotation = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec4 noise = unpack_halves(own.noise) / NOISE_DEVIATION;
    vec2 stray = rotation * noise.xy, hand = rotation * noise.zw;
    // The first pass keeps closest to the form.
    stray *= inversesqrt(dot(stray, stray) + 1.5) * brush.wobble * scale * (params.pass == 0u && brush.passes > 1u ? 0.5 : 1.0);
    // Both are spread about evenly from 0 to 1.
    vec2 chances = 1.0 / (1.0 + exp(-1.7 * hand));

    float width = own.width * brush.width * mix(brush.tip, 1.0, pressure);
    width *= 1.0 + brush.pressure * (2.0 * chances.x - 1.0);
    width *= 1.0 + brush.swell * (2.0 * side_and_curve.y - 1.0);
    width *= 1.0 - brush.thin_by_light * litness(position, own.distance, normal * side_and_curve.x);
    width *= min(brush.fade_distance / max(own.distance, 1e-6), 1.0);
    width *= smoothstep(-0.08, 0.08, chances.y * 0.84 + 0.08 - brush.gaps) * float(brush.gaps < 1.0);
    float shown_length = back.shown_length + ahead.shown_length + float(own.lengths >> 16) / ARC_UNITS;
    // A piece of a longer line is not short.
    uvec2 chain_ends = uvec2(chain.first, chain.first + chain.count - 1);
    float goes_on = chain.is_closed || chain.count > 2.0 * brush.min_length * scale ? 0.0 : 2.0 - lift_of(vertex_at(chain_ends.x), -1) - lift_of(vertex_at(chain_ends.y), 1);
    // A line that doubles back, as round a slit, is no longer than the slit.
    float extent = distance(min(back.bounds.xy, ahead.bounds.xy), max(back.bounds.zw, ahead.bounds.zw));
    width *= smoothstep(0.6, 1.4, min(shown_length, 1.5 * extent + 1.0) / max(brush.min_length * scale, 1e-3) + 0.6 * goes_on);
    float opacity = brush.opacity * (1.0 - brush.fading * (1.0 - chances.x));

    float side = side_and_curve.x < 0.0 ? -1.0 : 1.0, phase = 0.0, presence = FULL_PRESENCE;
#ifdef PHASE
    phase = fract(side * phase_at(chain, rank, brush.period * scale, rotation[0]));
    presence = brush.dash < brush.period ? (0.5 * brush.dash - abs(phase - 0.5) * brush.period) * scale : presence;
#endif
#ifdef DRAWS_ON
    float drawn = params.progress * (float(CELL(arcs, crack_count()).y) / ARC_UNITS + width + 2.0) - 0.5 * width - 1.0;
    presence = min(presence, drawn - float(CELL(arcs, index).y) / ARC_UNITS);
#endif

    uint flags = brush_row << POINT_BRUSH_SHIFT | kind << POINT_KIND_SHIFT;
    flags |= (starts ? POINT_STARTS : 0u) | (ends ? POINT_ENDS : 0u) | (side < 0.0 ? POINT_FLIPPED : 0u);
    new_points[index] = StrokePoint(
        position + stray + moved * tangent, params.pass < brush.passes ? 0.5 * width : 0.0, flags,
        packSnorm2x16(tangent), packHalf2x16(vec2(phase, clamp(presence, -FULL_PRESENCE, FULL_PRESENCE))), own.distance, vertex_of(chain, next_point(chain, rank)),
        pack_halves(unpack_halves(own.color) * opacity), own.object, own.surface >> 8);
}
