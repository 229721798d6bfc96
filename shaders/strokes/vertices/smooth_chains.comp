// Smooths everything along the chains, but rounds no corner.
#include "outline/edges.glsl"
#include "strokes/brushes.glsl"
#include "strokes/chains.glsl"

layout(local_size_x = 64) in;

TABLE(CrackSample, samples, sample_at)
CELLS(turns);
uniform usampler2D seeds;
writeonly buffer VertexBlock { StrokeVertex new_vertices[]; };

// The taps to each side, for the position and for the rest.
const int FIT_TAPS = 9;
const int MEAN_TAPS = 5;
const float TENT_AREA = float((MEAN_TAPS + 1) * (MEAN_TAPS + 1));
// The side and the noise take longer steps. That hides the noise's jump where one mesh meets another.
const int LONG_STRIDE = 3;
// The places ahead of a stroke's end at which it looks for a line that goes on.
const int PROBES = 4;
// Between these turns a bend becomes a corner. Nothing depends on one threshold, which would flicker.
const vec2 CORNER_TURNS = radians(vec2(42.0, 105.0));
// The share of its pressure that a hand gives up at a corner.
const float CORNER_LIFT = 0.7;
// A turn beyond this counts as no more curved, so that a corner does not swell the lines that meet there.
const float TIGHTEST_CURVE = radians(20.0);

vec4 turn_at(Chain chain, int rank) {
    return uintBitsToFloat(CELL(turns, vertex_of(chain, rank)));
}

float cornerness(float turn) {
    return smoothstep(CORNER_TURNS.x, CORNER_TURNS.y, turn);
}

// A least-squares parabola through pairs of taps. It gives the position, and the distance from one vertex to the next.
vec3 fitted(Chain chain, int rank) {
    vec4 own = turn_at(chain, rank);
    int stride = tap_stride(), room = room_around(chain, rank);
    vec3 moments = vec3(own.z, 0.0, 0.0);
    vec2 sum = vec2(0.0), curved_sum = sum, tangent = sum;
    float open = 1.0 - 0.9 * cornerness(own.w);
    for (int tap = 1; tap <= FIT_TAPS; tap++) {
        vec4 back = turn_at(chain, rank - tap * stride), ahead = turn_at(chain, rank + tap * stride);
        float squared = float(tap * tap), weight = 1.0 - squared / float((FIT_TAPS + 1) * (FIT_TAPS + 1));
        weight *= tap * stride <= room ? open * 0.5 * (back.z + ahead.z) : 0.0;
        vec2 pair = back.xy + ahead.xy - 2.0 * own.xy;
        moments += 2.0 * weight * vec3(1.0, squared, squared * squared);
        sum += weight * pair;
        curved_sum += weight * squared * pair;
        tangent += weight * tap * (ahead.xy - back.xy);
        open *= 1.0 - 0.6 * cornerness(max(back.w, ahead.w));
    }
    // The small terms keep a fit of few taps near its own vertex.
    moments += vec3(0.2, 0.0, 0.5);
    vec2 offset = (moments.z * sum - moments.y * curved_sum) / (moments.x * moments.z - moments.y * moments.y);
    return vec3(own.xy + offset, (length(tangent) / stride + 0.8) / (moments.y + 1.0));
}

// Whether the stroke breaks after this vertex, which is so at the very peak of a corner.
bool is_break(Chain chain, int rank) {
    float own = turn_at(chain, rank).w, others = CORNER_TURNS.x;
    int reach = 4 * tap_stride();
    for (int offset = 1; offset <= reach && own > others; offset++) {
        others = max(others, max(turn_at(chain, rank - offset).w, turn_at(chain, rank + offset).w - 1e-4));
    }
    return own > others;
}

// How surely some line goes straight on from a place, from 0 to 1. Which of two chains takes a line through a
// junction changes from frame to frame, but this does not, so the hand lifts only where the eye sees the line end.
float continuation(vec2 position, vec2 from, bool is_wanted) {
    float sum = 0.0;
#ifndef SHADE_LINES
    vec2 ahead = safe_normalize(vec3(position - from, 0.0)).xy, across = vec2(-ahead.y, ahead.x);
    for (int probe = 0; probe < (is_wanted ? PROBES : 0); probe++) {
        float best = 0.0;
        for (int side = -1; side <= 1; side += 2) {
            vec2 place = position + view.center + ahead * (3.0 + 2.0 * probe) * tap_stride() + across * side * (0.7 + 0.2 * probe);
            uvec4 four = GATHER4(seeds, round(place - 0.25));
            for (int index = 0; index < 4; index++) {
                float alignment = abs(dot(seed_outward(four[index]), across));
                best = max(best, has_flag(four[index], CRACK_INKED) ? smoothstep(0.6, 0.9, alignment) : 0.0);
            }
        }
        sum += best;
    }
#endif
    return sum / PROBES;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) return;
    CrackSample own = sample_at(index);
    Chain chain = unpack_chain(own.chain);
    int rank = int(index) - chain.first, stride = tap_stride();

    vec4 color = vec4(0.0), votes = color, noise = color;
    vec2 carrier = vec2(0.0);
    // This removes the detail that the phase's taps would alias.
    float carrier_stride = 0.05 * brush_at(brush_of(own.surface >> 8, own.surface & 0xffu)).period * reference_pixel();
    float width = 0.0, shown = 0.0, side = 0.0, curve = 0.0, total = 0.0;
    for (int tap = -MEAN_TAPS; tap <= MEAN_TAPS; tap++) {
        CrackSample there = sample_at(vertex_of(chain, rank + tap * stride));
        float tent = float(MEAN_TAPS + 1 - abs(tap)), weight = has_rank(chain, rank + tap * stride) ? tent * there.weight : 0.0;
        color += weight * unpack_halves(there.color);
        votes += weight * vec4(equal(uvec4(there.surface & 3u), uvec4(0, 1, 2, 3)));
        width += weight * there.width;
        shown += weight * float(there.width > 0.0);
        total += weight;
        CrackSample further = sample_at(vertex_of(chain, rank + tap * stride * LONG_STRIDE));
        side += tent / TENT_AREA * further.side;
        curve += tent / TENT_AREA * min(turn_at(chain, rank + tap * stride * LONG_STRIDE).w, TIGHTEST_CURVE) / TIGHTEST_CURVE;
#ifdef SURFACE_NOISE
        noise += tent / TENT_AREA * unpack_halves(further.noise);
#endif
#ifdef PHASE
        carrier += tent / TENT_AREA * unpackHalf2x16(sample_at(vertex_of(chain, rank + int(round(tap * carrier_stride)))).carrier);
#endif
    }
    shown /= total;
#ifdef SHADE_LINES
    uint kind = STROKE_SHADE;
#else
    float most = max(max3(votes.xyz), votes.w);
    uint kind = votes.x == most ? 0u : votes.y == most ? 1u : votes.z == most ? 2u : 3u;
#endif

    // A line that leaves the picture does not end there.
    vec3 fit = fitted(chain, rank);
    vec2 in_picture = own.position + 0.5 * view.picture_size;
    bool is_inside = all(greaterThan(min(in_picture, view.picture_size - in_picture), vec2(2.0)));
    float is_end = float(!chain.is_closed && room_around(chain, rank) == 0 && is_inside);
    float corner = cornerness(turn_at(chain, rank).w), lift = max(is_end, max(CORNER_LIFT * corner, 1.0 - smoothstep(0.1, 0.6, shown)));
    vec2 goes_on = vec2(
        continuation(fit.xy, turn_at(chain, rank - 7 * stride).xy, lift > 0.0),
        continuation(fit.xy, turn_at(chain, rank + 7 * stride).xy, lift > 0.0));
    vec2 lifts = lift * (1.0 - smoothstep(0.1, 0.9, goes_on));

    uint material = own.surface >> 8;
    // A tiny loop might miss every point.
    uint flags = (is_break(chain, rank) ? VERTEX_BREAKS : 0u) | (own.is_point != 0u || chain.count < 16 * stride ? VERTEX_IS_POINT : 0u);
    uvec2 lengths = uvec2(fit.z * vec2(1.0, shown) * ARC_UNITS + 0.5);
    new_vertices[index] = StrokeVertex(
        fit.xy, lengths.x | lengths.y << 16, packUnorm4x8(vec4(lifts, corner, 0.0)) | flags,
        pack_halves(color / total), pack_halves(noise),
        width / total, packHalf2x16(vec2(side, curve)), own.distance, packHalf2x16(carrier),
        own.chain, own.object, material << 8 | kind);
}
