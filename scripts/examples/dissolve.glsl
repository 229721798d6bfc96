#include "noise.glsl"

void surface(inout Surface s) {
    // From the object's origin, so that the holes move with it.
    float left = noise((s.position - s.origin) * grain) - (1.1 * amount - 0.1);
    s.opacity = step(0.0, left);
    if (left < 0.06) {
        s.color = s.shade = vec3(0.0);
        s.emission = ember;
    }
}
