// The ink's tests, between the hits of neighbouring pixels whose paths have been alike so far.
#include "raytrace/paths.glsl"

CELLS(marks);
// For each pixel: its line, and bits for the crack to its right and the one below it.
writeonly buffer CrackBlock { uint new_cracks[]; };

// A reflection that is made small has thin lines, and none where rays part by this many radians in
// a pixel of the reference height.
const float MAX_PARTING = 0.04;

HitRecord mark_at(ivec2 pixel) {
    uvec4 first = CELL(marks, 2u * index_of(pixel)), second = CELL(marks, 2u * index_of(pixel) + 1u);
    return HitRecord(uintBitsToFloat(first.xyz), first.w, second.x, second.y, second.z, second.w);
}

// The line's material + 1, and four bits for the share of its width. 0 is no line.
uint test_crack(HitRecord here, HitRecord there) {
    vec3 direction = unpack_normal(here.direction), gap = there.position - here.position;
    float share = 1.0 - distance(direction, unpack_normal(there.direction)) * 2.0 * params.ink_scale / MAX_PARTING;
    if (here.history != there.history || share <= 0.0) return 0u;
    vec3 normal = unpack_normal(here.normal), other_normal = unpack_normal(there.normal);
    bool is_silhouette = here.instance == 0u || there.instance == 0u;
    // On one smooth surface, the chord between two points is at right angles to their mean normal.
    float height = pixel_size_at(distance(view.eye, here.instance == 0u ? there.position : here.position)) * view.picture_size.y;
    float off_surface = abs(dot(gap, safe_normalize(normal + other_normal)));
    float step = is_silhouette ? 1e20 : off_surface > 0.2 * length(gap) ? abs(dot(gap, direction)) / height : 0.0;
    bool is_far_side = is_silhouette ? here.instance == 0u : step > 0.0 ? dot(gap, direction) < 0.0 : !has_flag(here.surface, SURFACE_INKED);
    uint owner = is_far_side ? there.surface : here.surface;
    LineStyle line_style = MATERIAL(unpack_material(owner), line_style);
    bool passes = step > line_style.depth_cutoff || !is_silhouette && dot(normal, other_normal) < line_style.normal_cosine;
    passes = passes || line_style.tests_id != 0u && line_style.group == 0u && here.instance != there.instance;
    return passes && has_flag(owner, SURFACE_INKED) ? unpack_material(owner) + 1u << 4 | uint(round(15.0 * share)) : 0u;
}

void main() {
    ivec2 pixel;
    if (!listed_pixel(pixel)) return;
    HitRecord here = mark_at(pixel);
    uvec2 lines = uvec2(test_crack(here, mark_at(within_picture(pixel + ivec2(1, 0)))), test_crack(here, mark_at(within_picture(pixel + ivec2(0, 1)))));
    new_cracks[index_of(pixel)] = max(lines.x, lines.y) << 2 | uint(lines.x != 0u) | uint(lines.y != 0u) << 1;
}
