// Walks both ways along the cracks from each one, and fits the true edge to their staircase.
#include "outline/edges.glsl"
#ifdef WIDENED_HULLS
#include "include/gbuffer_images.glsl"
#include "hulls/thin_hulls.glsl"
#endif
#ifdef THINNING
#include "outline/thinning.glsl"
#endif

layout(local_size_x = 64) in;

readonly buffer CountBlock { uint crack_count; };
WORDS(crack_list, listed_crack)
uniform usampler2D cracks;
uniform usampler2D ink_mask;
layout(r32ui) writeonly uniform uimage2D seeds;

// These count cracks each way: to the end of a straight run, in the fitted curve, and in the mean
// that evens out a line's width.
const int LONGEST = int(MAX_EDGE_WALK);
const int FITTED = 12;
const int EVENED = 4;
// From this length on, a run's two ends place the edge better than a curve does.
const float LONG_RUN = 9.0;
// The fit ends where the path has bent away by this many pixels, so that corners stay sharp.
const float MAX_BEND = 2.2;
// The sum of a fit's weights from which it is trusted.
const float SURE_WEIGHT = 12.0;

// Headings are right, down, left and up.
struct Walker {
    // The bit of the cracks that it follows. A line must not stray along a crease that is only smoothed.
    uint kind;
    ivec2 corner;
    int heading;
    int previous;
    bool stopped;
    bool branched;
    // The distance from the start to the end of the straight run, or zero while the run goes on.
    float run;
    // Half a pixel to the side on which the run goes on, or zero at a corner or out of reach.
    float height;
};

ivec2 step_of(int heading) {
    return ivec2((heading & 1) ^ 1, heading & 1) * (1 - (heading & 2));
}

// Takes crack number `count` of its walk, and gives that crack's bits.
uint advance(inout Walker walker, int count) {
    uvec4 around = GATHER4(cracks, walker.corner);
    uvec4 arms = uvec4(around.z, around.x >> RIGHT_SHIFT, around.w, around.w >> RIGHT_SHIFT);
    uvec4 bits = min(arms & walker.kind, 1u) << uvec4(0, 1, 2, 3);
    uint open = (bits.x | bits.y | bits.z | bits.w) & ~(1u << (walker.heading ^ 2));
    // At a junction, a staircase most likely goes on as it came.
    int next = has_flag(open, 1u << walker.previous) ? walker.previous : has_flag(open, 1u << walker.heading) ? walker.heading : findLSB(open) & 3;
    walker.stopped = walker.stopped || open == 0u;
    walker.branched = walker.branched || walker.stopped || (open & open - 1u) != 0u;

    if (walker.run == float(count) - 1.5 && (next != walker.previous || walker.stopped)) walker.height = 0.0;
    if (walker.run == 0.0 && (next != walker.heading || walker.stopped)) {
        walker.run = float(count) - 0.5;
        walker.height = walker.stopped ? 0.0 : next < 2 ? 0.5 : -0.5;
    }
    walker.previous = walker.heading;
    walker.heading = next;
    walker.corner += step_of(next);
    uvec2 pair = next < 2 ? arms.xy : arms.zw;
    return (next & 1) == 0 ? pair.x : pair.y;
}

// The midpoint of the crack that the walker last took.
vec2 middle(Walker walker) {
    return vec2(walker.corner) - 0.5 * vec2(step_of(walker.heading));
}

// Whether the end of its run, and what follows that, are still unknown.
bool is_running(Walker walker, int count) {
    return walker.run == 0.0 || walker.run > float(count) - 1.0;
}

// Sums for a least-squares parabola through pairs of points at equal steps each way.
struct Fit {
    // The sums of the weights times the step to the powers 0, 2 and 4.
    vec3 moments;
    vec2 sum;
    vec2 curved_sum;
    vec2 tangent;
};

// Says whether the pair still belongs to one smooth curve.
bool add_pair(inout Fit fit, float count, vec2 ahead, vec2 back) {
    vec2 sum = ahead + back, chord = ahead - back;
    float span = length(chord), squared = count * count;
    if (span < count || abs(sum.x * chord.y - sum.y * chord.x) > MAX_BEND * span) return false;
    float weight = 1.0 - squared / float((FITTED + 1) * (FITTED + 1));
    fit.moments += 2.0 * weight * vec3(1.0, squared, squared * squared);
    fit.sum += weight * sum;
    fit.curved_sum += weight * squared * sum;
    fit.tangent += weight * weight * count * chord;
    return true;
}

vec2 fitted_point(Fit fit) {
    vec3 m = fit.moments;
    return (m.z * fit.sum - m.y * fit.curved_sum) / max(m.x * m.z - m.y * m.y, 1e-6);
}

// The offset and slope of a long run: it leaves its crack towards the steps at its ends.
vec2 ramp_line(Walker back, Walker ahead) {
    vec2 ends = vec2(back.run, ahead.run), heights = vec2(back.height, ahead.height);
    float ramp = max(ends.x, ends.y) > LONGEST ? LONGEST : (ends.x + ends.y) / 2.0;
    float nearer_ahead = 0.5 + 0.5 * sign(ends.x - ends.y);
    return vec2(dot(heights, max(1.0 - ends / ramp, 0.0)), mix(-heights.x, heights.y, nearer_ahead) / ramp);
}

uint kind_of(uint crack) {
    return max(crack & (CRACK_INKED | CRACK_HULLED), CRACK);
}

// A pixel has one seed. Of two cracks that is the one with a line, or else the one that is part of a run.
bool takes_right(ivec2 pixel, uint below, uint right) {
    if (below == 0u || right == 0u) return below == 0u;
    if ((width_of(below) > 0.0) != (width_of(right) > 0.0)) return width_of(right) > 0.0;
    if (kind_of(below) != kind_of(right)) return kind_of(right) > kind_of(below);
    return has_flag(bits_at(cracks, pixel - ivec2(0, 1)), kind_of(right) << RIGHT_SHIFT);
}

#ifdef WIDENED_HULLS
// The share of the way by which an offset then moves to the middle of its range.
const float RANGE_PULL = 0.2;

// The offset of a line, narrowed down by its hull's outer side, which passes between two other pixels' centres.
float offset_within_hull(uint seed, ivec2 pixel, vec2 line, float width) {
    float outward = has_flag(seed, CRACK_FAR_SIDE) ? -1.0 : 1.0, covered = 0.0;
    ivec2 first = seed_owner(seed ^ CRACK_FAR_SIDE, pixel), across = int(outward) * seed_across(seed);
    for (int tap = 0; tap < 5; tap++) {
        covered += float(covered == tap && is_thin_hull(geometry_at(first + tap * across)));
    }
    float excess = covered - max(width, WIDENED_HULL) * length(vec2(1.0, line.y));
    vec2 range = clamp(excess + vec2(-0.5, 0.5), -0.5, 0.5);
    return abs(excess) < 1.0 ? outward * mix(clamp(outward * line.x, range.x, range.y), 0.5 * excess, RANGE_PULL) : line.x;
}
#endif

// The pixel's seed, or zero if its cracks need none.
uint fit_seed(ivec2 pixel) {
    uint both = TEXEL(cracks, pixel).x;
    uvec2 own = uvec2(both & 0xffffu, both >> RIGHT_SHIFT);
    bool right = takes_right(pixel, own.x, own.y);
    uint crack = right ? own.y : own.x;

    int heading = int(right);
    uint kind = kind_of(crack);
    Walker ahead = Walker(kind, pixel + 1, heading, heading, false, false, 0.0, 0.0);
    Walker back = Walker(kind, pixel + 1 - step_of(heading), heading + 2, heading + 2, false, false, 0.0, 0.0);
    vec2 start = middle(ahead), widths = vec2(width_of(crack), 1.0);
    Fit fit = Fit(vec3(1.0, 0.0, 0.0), vec2(0.0), vec2(0.0), 1e-3 * vec2(step_of(heading)));
    bool fitting = true;
    int count = 0;
    do {
        count++;
        uvec2 taken = uvec2(advance(back, count), advance(ahead, count));
        if (count <= EVENED) {
            vec2 counted = vec2(!back.branched && has_flag(taken.x, kind), !ahead.branched && has_flag(taken.y, kind));
            widths += vec2(dot(counted, vec2(width_of(taken.x), width_of(taken.y))), counted.x + counted.y);
        }
        fitting = fitting && count <= FITTED && !ahead.stopped && !back.stopped;
        if (fitting) fitting = add_pair(fit, float(count), middle(ahead) - start, middle(back) - start);
    } while (count <= LONGEST && (fitting || count < EVENED || is_running(back, count) || is_running(ahead, count)));
    if (back.run == 0.0) back.run = LONGEST + 0.5;
    if (ahead.run == 0.0) ahead.run = LONGEST + 0.5;

    vec2 line = ramp_line(back, ahead);
    bool is_doubtful = line.y == 0.0;
    if (back.run + ahead.run < LONG_RUN) {
        vec2 point = start + fitted_point(fit) - (vec2(pixel) + 0.5), tangent = fit.tangent;
        // With both cracks to choose from, the one that lies along the edge describes it.
        if (has_flag(own.x & own.y, kind)) right = abs(tangent.y) > abs(tangent.x);
        if (right) {
            point = point.yx;
            tangent = tangent.yx;
        }
        // The riser of a step: the runs before and after it describe the edge.
        if (abs(tangent.y) >= STEEPEST_SEED * abs(tangent.x)) return 0u;
        is_doubtful = fit.moments.x < SURE_WEIGHT;
        line.y = tangent.y / tangent.x;
        // The edge does pass between the two pixels' centres.
        line.x = clamp(point.y - point.x * line.y - 0.5, -0.5, 0.5);
    }

    uint seed = crack & CRACK_FLAGS | (right ? SEED_RIGHT : 0u) | (is_doubtful ? SEED_DOUBTFUL : 0u);
    float width = kind != CRACK ? widths.x / widths.y : 0.0;
#ifdef WIDENED_HULLS
    if (kind == CRACK_HULLED) {
        seed = seed & ~CRACK_FLAGS | (right ? own.y : own.x) & CRACK_FLAGS;
        // At a mitred corner the hull moves along the edge too, which adds nothing to its width.
        uvec2 beside = geometry_at(seed_owner(seed ^ CRACK_FAR_SIDE, pixel));
        width *= is_thin_hull(beside) ? dot(hull_outward(beside), outward_of(seed, line.y)) : 1.0;
        line.x = offset_within_hull(seed, pixel, line, width * THICK_HULL);
        return pack_seed(seed | pack_width(width), line.x, line.y);
    }
#endif
#ifdef INK_MASK_IMAGE
    width *= unpackUnorm4x8(TEXEL(ink_mask, seed_owner(seed, pixel)).x).x;
#endif
#ifdef THINNING
    width *= thinning(seed, pixel, normalize(right ? vec2(1.0, -line.y) : vec2(-line.y, 1.0)));
#endif
    uint packed_width = pack_width(width);
    return pack_seed(packed_width == 0u ? seed & ~CRACK_INKED : seed | packed_width, line.x, line.y);
}

void main() {
    uint index = gl_GlobalInvocationID.x, count = crack_count;
    if (index < count) do {
        ivec2 pixel = unpack_pixel(listed_crack(index));
        imageStore(seeds, pixel, uvec4(fit_seed(pixel)));
        index += gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    } while (index < count);
}
