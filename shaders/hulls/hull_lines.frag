// Mixes each pixel beside a thin hull from three colours, by area: the surface, its hull, and what is behind both.
#include "include/gbuffer_images.glsl"
#include "outline/edges.glsl"
#include "hulls/thin_hulls.glsl"

uniform usampler2D seeds;
// The lit picture, and the same after hulls/fade_hulls.frag.
uniform sampler2D source;
uniform sampler2D faded;

layout(location = 0) out vec4 out_color;

// A pixel is mixed if its centre is this near to the line.
const float MARGIN = 0.7;
// The share of a pixel that is the mean along the line, where the fit is sure and where it is doubtful.
const vec2 STREAK_SHARES = vec2(0.15, 0.6);
const float STREAK_STEP = 0.7;
const int HULL_SEARCH = 3;

// The nearest edge that has a thin hull.
struct Edge {
    uint seed;
    ivec2 place;
    float distance;
};

Edge nearest_edge(ivec2 pixel) {
    // A seed lies to the right of its pixel or below it. Few pixels have one, so a bit marks each first.
    const int REACH = int(HULL_LINE_REACH), SIDE = 2 * REACH;
    uvec2 marks = uvec2(0u);
    for (int y = 0; y < SIDE; y += 2) {
        for (int x = 0; x < SIDE; x += 2) {
            uvec4 four = GATHER4(seeds, pixel + ivec2(x, y) - REACH + 1);
            uvec4 bits = min(four & FULL_WIDTH << WIDTH_SHIFT, 1u) << uvec4(8, 9, 1, 0) + x + 8 * (y & 3);
            marks[y / 4] |= bits.x | bits.y | bits.z | bits.w;
        }
    }
    Edge edge = Edge(0u, pixel, 1e9);
    while (marks != uvec2(0u)) {
        int bit = marks.x != 0u ? findLSB(marks.x) : 32 + findLSB(marks.y);
        marks &= marks - uvec2(marks.x != 0u, marks.x == 0u);
        ivec2 offset = ivec2(bit & 7, bit >> 3) - REACH;
        uint seed = bits_at(seeds, pixel + offset);
        float distance = distance_to_seed(seed, -vec2(offset));
        if (is_hull_seed(seed) && distance < edge.distance) edge = Edge(seed, pixel + offset, distance);
    }
    return edge;
}

// Moves `hull` to a pixel of a thin hull, and says whether there is one. A half-buried hull has gaps, so its colour may
// have to come from further along the edge.
bool find_hull(inout ivec2 hull, vec2 along, bool wanted) {
    ivec2 start = hull;
    bool is_found = false;
    for (int tap = 0; wanted && !is_found && tap <= 2 * HULL_SEARCH; tap++) {
        hull = start + ivec2(round(along * float((tap + 1 >> 1) * ((tap & 1) * 2 - 1))));
        is_found = is_thin_hull(geometry_at(hull));
    }
    return is_found;
}

// The first colour from `start` outwards that the line does not hide, which may be another line's.
// `start` is `outside` pixels from the edge.
vec4 behind_line(ivec2 start, float outside, vec2 outward) {
    vec4 behind = vec4(0.0);
    float hidden = 1.0;
    for (int tap = 0; tap < 3; tap++) {
        vec2 offset = round(tap * outward);
        uvec2 there = geometry_at(start + ivec2(offset));
        bool runs_alike = has_flag(there.y, SURFACE_IS_HULL) && dot(hull_outward(there), outward) > 0.5;
        // The fit may be a little out, so the line's own pixels end gradually.
        float own = runs_alike ? saturate((max(hull_width(there), WIDENED_HULL) - outside - dot(offset, outward)) / MARGIN + 1.0) : 0.0;
        behind += hidden * (1.0 - own) * saturate(TEXEL(faded, start + ivec2(offset)));
        hidden *= own;
    }
    return behind + hidden * saturate(TEXEL(faded, start + ivec2(round(3.0 * outward))));
}

// The mean along the hull. It needs no fit, so it also joins up strands and crowded lines.
vec4 streak(vec2 outward) {
    vec2 along = vec2(-outward.y, outward.x) * STREAK_STEP, texel = 1.0 / vec2(textureSize(faded, 0));
    vec4 sum = vec4(0.0);
    for (int tap = -2; tap <= 2; tap++) {
        sum += float(3 - abs(tap)) * saturate(textureLod(faded, (gl_FragCoord.xy + tap * along) * texel, 0.0));
    }
    return sum / 9.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec2 geometry = geometry_at(pixel);
    Edge edge = nearest_edge(pixel);
    vec2 outward = seed_outward(edge.seed);
    vec2 from_edge = vec2(pixel - edge.place) - vec2(seed_across(edge.seed)) * (0.5 + seed_line(edge.seed).x);
    float width = width_of(edge.seed) * THICK_HULL, outside = dot(from_edge, outward) < 0.0 ? -edge.distance : edge.distance;
    bool is_past_end = abs(dot(from_edge, vec2(-outward.y, outward.x))) > 0.9 + 0.5 * max(outside, 0.0);
    bool is_beside = !is_past_end && outside > -MARGIN && outside < max(width, WIDENED_HULL) + MARGIN;
    ivec2 beyond = seed_owner(edge.seed ^ CRACK_FAR_SIDE, edge.place), hull = is_thin_hull(geometry) ? pixel : beyond;
    if (!find_hull(hull, vec2(-outward.y, outward.x), is_beside || is_thin_hull(geometry))) discard;
    out_color = streak(hull_outward(geometry_at(hull)));
    if (!is_beside) return;

    ivec2 owner = seed_owner(edge.seed, edge.place);
    bool is_surface = !has_flag(geometry.y, SURFACE_IS_HULL) && (outside < 0.0 || pixel == owner);
    ivec2 start = is_surface ? beyond : pixel;
    // As with ink, only a whole pixel's softness keeps the width of a thin line true.
    float softness = mix(params.softness, 1.0, saturate(2.0 - 2.0 * width));
    vec2 shares = saturate((vec2(0.0, width) - outside) / softness + 0.5);
    vec4 mixed = shares.x * saturate(TEXEL(source, is_surface ? pixel : owner))
        + (shares.y - shares.x) * saturate(TEXEL(source, hull))
        + (1.0 - shares.y) * behind_line(start, outside + dot(vec2(start - pixel), outward), outward);
    // The stairs of a nearly level line are longer than a streak, which would bring them back.
    float sure_share = min(STREAK_SHARES.x, abs(seed_line(edge.seed).y));
    out_color = mix(mixed, out_color, has_flag(edge.seed, SEED_DOUBTFUL) ? STREAK_SHARES.y : sure_share);
}
