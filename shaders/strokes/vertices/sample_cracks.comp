// Puts each crack in its place along its chain, with all that strokes need of the surface there.
#include "outline/ink_color.glsl"
#include "strokes/brushes.glsl"
#include "strokes/chains.glsl"
#include "strokes/ranks.glsl"
#include "strokes/surface_noise.glsl"

layout(local_size_x = 64) in;

WORDS(crack_list, listed_crack)
CELLS(chain_starts);
uniform usampler2D seeds;
uniform sampler2D lit_image;
writeonly buffer SampleBlock { CrackSample new_samples[]; };

// The weight of a crack that has no seed, which is the riser of a step.
const float RISER_WEIGHT = 0.02;
// How much a crease's direction counts towards a stroke's side, against a contour's owner.
const float CREASE_VOTE = 0.2;
// Between these steps in depth, as shares of the picture's height, a stroke grows from its brush's `inner` to its whole width.
const vec2 OUTER_STEPS = vec2(0.03, 0.25);

// Where the true edge passes a crack.
struct EdgePoint {
    vec2 position;
    vec2 outward;
    float weight;
    float width;
};

EdgePoint edge_point(Crack crack, uint bits, LineStyle line_style) {
    vec2 across = vec2(seed_across(bits)), middle = vec2(crack.pixel) + 0.5 + 0.5 * across;
    vec2 outward = has_flag(bits, CRACK_FAR_SIDE) ? -across : across;
#ifdef SHADE_LINES
    float here = TEXEL(lit_image, crack.pixel).x, there = TEXEL(lit_image, crack.pixel + ivec2(across)).x;
    return EdgePoint(middle + across * ((0.5 - here) / (there - here) - 0.5), outward, 1.0, line_style.inner_width);
#else
    uint seed = TEXEL(seeds, crack.pixel).x;
    if (seed == 0u) return EdgePoint(middle, outward, RISER_WEIGHT, params.widest * width_of(bits));
    vec2 normal = seed_outward(seed), on_edge = vec2(crack.pixel) + 0.5 + vec2(seed_across(seed)) * (0.5 + seed_line(seed).x);
    normal = dot(normal, outward) < 0.0 ? -normal : normal;
    float width = has_flag(seed, CRACK_INKED) && width_of(bits) > 0.0 ? params.widest * width_of(seed) : 0.0;
    return EdgePoint(middle + normal * clamp(dot(on_edge - middle, normal), -0.5, 0.5), normal, 1.0, width);
#endif
}

uint object_at(ivec2 pixel) {
#ifdef OBJECT_IMAGE
    return TEXEL(object_image, pixel).x;
#else
    return 0u;
#endif
}

uint kind_of(uint bits, ivec2 owner, ivec2 other, LineStyle line_style) {
#ifdef SHADE_LINES
    return STROKE_SHADE;
#else
    if (has_flag(bits, CRACK_APART)) return STROKE_SILHOUETTE;
    float cosine = dot(unpack_normal(geometry_at(owner).x), unpack_normal(geometry_at(other).x));
    return cosine >= max(line_style.faint_cosine, -1.0) && (line_style.tests_id != 0u || line_style.color_cutoff <= 1.0) ? STROKE_BORDER
        : object_at(owner) != object_at(other) ? STROKE_INTERSECTION
        : STROKE_CREASE;
#endif
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) return;
    Crack crack = unpack_crack(listed_crack(index));
    Rank rank = rank_of(index);
    uint bits = bits_of(crack), first = CELL(chain_starts, rank.head).x;
    ivec2 owner = seed_owner(bits, crack.pixel), other = seed_owner(bits ^ CRACK_FAR_SIDE, crack.pixel);
    uint material = unpack_material(geometry_at(owner).y);
    LineStyle line_style = MATERIAL(material, line_style);
    EdgePoint edge = edge_point(crack, bits, line_style);
    uint kind = kind_of(bits, owner, other, line_style);
    BrushRow brush = brush_at(brush_of(material, kind));
    float distance = distance_at(depth_at(owner));
    float step = depth_at(other) > 0.0 ? (distance_at(depth_at(other)) - distance) / (pixel_size_at(distance) * view.picture_size.y) : 1.0;
    edge.width *= mix(brush.inner, 1.0, smoothstep(OUTER_STEPS.x, OUTER_STEPS.y, step));

    vec2 forward = vec2(seed_across(bits).yx) * (rank.is_reversed ? -1.0 : 1.0);
    bool has_side = kind == STROKE_SILHOUETTE || kind == STROKE_SHADE;
    float side = has_side ? sign(dot(edge.outward, vec2(forward.y, -forward.x))) : CREASE_VOTE * dot(forward, HAND);

    line_style.color = mix(line_style.color, brush.color, brush.has_color);
    line_style.tint *= 1.0 - brush.has_color;
    vec4 color = apply_fog(ink_color(line_style, owner) * params.opacity, distance, 1.0), noise = vec4(0.0), carrier = noise;
#ifdef SURFACE_NOISE
    float metres_per_pixel = pixel_size_at(distance), metres = metres_per_pixel * reference_pixel();
    vec4 rest = rest_position_beside(edge.position, kind == STROKE_SILHOUETTE ? -edge.outward : vec2(0.0), owner, metres_per_pixel);
    noise = surface_noise(rest, metres * brush.wavelength, 2u * brush.drawing);
#ifdef PHASE
    carrier = surface_noise(rest, metres * 0.3 * brush.period, 2u * brush.drawing + 1u);
#endif
#endif
    // Points are chosen by their place in the picture, so that every tile chooses the same ones.
    int along = crack.is_right ? crack.pixel.y + int(view.corner.y) : crack.pixel.x + int(view.corner.x);
    new_samples[first + rank.rank] = CrackSample(
        edge.position - view.center, edge.weight, edge.width * reference_pixel(),
        pack_halves(color), side, material << 8 | kind,
        pack_halves(noise), packHalf2x16(carrier.xy), distance,
        uvec2(first, rank.count | (rank.is_closed ? CHAIN_CLOSED : 0u)), object_at(owner), uint(along % (params.point_spacing * tap_stride()) == 0));
}
