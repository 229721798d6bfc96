// A line just outside the selected object, in sRGB.

uniform sampler2D marked_depth;
uniform sampler2D nearest_depth;

layout(location = 0) out vec4 out_color;

const vec4 ORANGE = vec4(1.0, 0.6, 0.2, 1.0);
const float HIDDEN_OPACITY = 0.2;

// Whether the object shows at a pixel, and whether it is there at all.
vec2 coverage(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(marked_depth, 0) - 1);
    float depth = texelFetch(marked_depth, pixel, 0).x;
    return float(depth > 0.0) * vec2(depth >= texelFetch(nearest_depth, pixel, 0).x, 1.0);
}

void main() {
    int far = params.width, near = (2 * far + 1) / 3;
    vec2 around = coverage(ivec2(far, 0)) + coverage(ivec2(-far, 0)) + coverage(ivec2(0, far)) + coverage(ivec2(0, -far))
        + coverage(ivec2(near, near)) + coverage(ivec2(-near, near)) + coverage(ivec2(near, -near)) + coverage(ivec2(-near));
    vec2 lines = min(around, 1.0) * (1.0 - coverage(ivec2(0)));
    out_color = ORANGE * max(lines.x, HIDDEN_OPACITY * lines.y);
}
