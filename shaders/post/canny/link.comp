// JOIN puts ridges that touch into one set. SETTLE then labels each with its set's lowest label.
// The result does not depend on the order in which pixels run.
#include "post/canny/canny.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(r32ui) coherent uniform uimage2D labels;

uint label_at(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(imageSize(labels)))) ? imageLoad(labels, pixel).x : NO_RIDGE;
}

uint parent_of(uint label) {
    return label == STRONG ? STRONG : imageLoad(labels, pixel_of(label)).x;
}

// Shortens the way for the next search as it goes.
uint lowest_in_set(uint label) {
    for (uint parent = parent_of(label); parent != label; parent = parent_of(label)) {
        imageAtomicMin(labels, pixel_of(label), parent_of(parent));
        label = parent;
    }
    return label;
}

void join(uint one, uint other) {
    while (one != other) {
        uvec2 lowest = uvec2(lowest_in_set(one), lowest_in_set(other));
        uint higher = max(lowest.x, lowest.y);
        other = min(lowest.x, lowest.y);
        // If another pixel has just given it a parent, that one is joined next.
        one = higher == other ? other : imageAtomicMin(labels, pixel_of(higher), other);
        one = one == higher ? other : one;
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint own = label_at(pixel);
    if (own == NO_RIDGE) return;
#ifdef JOIN
    // The neighbour to the left, and the three above.
    for (int index = 0; index < 4; index++) {
        uint other = label_at(pixel + ivec2(index % 3, index / 3) - 1);
        if (other != NO_RIDGE) join(own, other);
    }
#else
    imageAtomicMin(labels, pixel, lowest_in_set(own));
#endif
}
