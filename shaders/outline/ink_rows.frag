// The first half of the search for inked seeds: along each pixel's own row.
#include "outline/ink_search.glsl"

layout(location = 0) out uvec2 out_columns;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 best = vec2(1e9);
    uvec2 columns = uvec2(0u);
    uint furthest = 0u;
    int x = -search.reach;
    do {
        uint seed = bits_at(seeds, pixel + ivec2(x, 0));
        float across = x + (has_flag(seed, SEED_RIGHT) ? 0.5 + seed_line(seed).x : 0.0), radius = radius_of(seed) + 0.5;
        // By Pythagoras, the seed with the least of the first reaches furthest up and down this column.
        vec2 scores = across * across - vec2(radius * radius, 0.0);
        bvec2 wins = lessThan(has_flag(seed, CRACK_INKED) ? scores : vec2(1e9), best);
        furthest = wins.x ? seed : furthest;
        best = mix(best, scores, wins);
        columns = mix(columns, uvec2(x + search.reach + 1), wins);
    } while (++x < search.reach);
    out_columns = uvec2(columns.x, furthest);
#ifdef MIXED_WIDTHS
    out_columns.x |= columns.y << NEAREST_SHIFT;
#endif
}
