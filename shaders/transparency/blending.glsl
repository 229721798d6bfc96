// Where a blended fragment goes: under PEELING into the next peel, and otherwise into its depth slice.
//
// A peel holds a surface's depth and its file group. Surfaces of one group that follow each other in
// depth count as one, so they share a slice, and there the file's order holds. Zero is no group.
#include "transparency/glass_layers.glsl"
#include "outline/lines.glsl"
#include "transparency/slices.glsl"

#if defined(PEELING)
uniform sampler2D previous_peel;

layout(location = 0) out vec2 out_peel;

void blend(vec4 color, float depth, float group) {
    vec2 previous = TEXEL(previous_peel, gl_FragCoord.xy - 0.5).xy;
    if (color == vec4(0.0) || depth >= previous.x || group != 0.0 && group == previous.y) discard;
    out_peel = vec2(depth, group);
}
#elif defined(BLENDING)
#define DECLARE_PEEL(index) uniform sampler2D peel_##index;
EACH_PEEL(DECLARE_PEEL)

layout(location = 0) out vec4 out_slices[PEEL_COUNT + 1];

// Counts the peels in front of a fragment, but for the last of them if that is of its own group.
int slice_of(float depth, float group) {
    int count = 0;
    bool follows_own_group = false;
    vec2 peel;
#define COUNT_PEEL(index) \
    peel = TEXEL(peel_##index, gl_FragCoord.xy - 0.5).xy; \
    count += int(peel.x > depth); \
    follows_own_group = peel.x > depth ? peel.y == group : follows_own_group;
    EACH_PEEL(COUNT_PEEL)
    return count - int(follows_own_group && group != 0.0);
}

// The colour is premultiplied.
void blend(vec4 color, float depth, float group) {
#ifdef BEHIND_GLASS
    if (is_before_glass(depth)) discard;
#endif
#ifdef LINES
    color = behind_lines(color, depth);
#endif
    int slice = slice_of(depth, group);
#define WRITE_SLICE(index) out_slices[index] = slice == index ? color : vec4(0.0);
    EACH_PEEL(WRITE_SLICE)
    WRITE_SLICE(PEEL_COUNT)
}
#endif
