// A resolved offscreen layer, as one blended surface.
#include "transparency/blending.glsl"

uniform sampler2D layer_color;
uniform sampler2D layer_depth;

void main() {
    vec4 color = TEXEL(layer_color, gl_FragCoord.xy - 0.5);
    if (color == vec4(0.0)) discard;
    float depth = TEXEL(layer_depth, gl_FragCoord.xy - 0.5).x;
    gl_FragDepth = depth;
    blend(color, depth, 0.0);
}
