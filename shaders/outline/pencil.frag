// Draws the ink's lines as pencil strokes: each a copy that wanders, and presses harder and softer.
#include "include/noise.glsl"
#include "include/view.glsl"

uniform sampler2D lines;
uniform sampler2D paper;

layout(location = 0) out vec4 out_color;
#ifdef LINE_COLOR_IMAGE
layout(location = 1) out vec4 out_line_color;
#endif

// Bends of a stroke in the picture's height.
const float BENDS = 17.0;
// A difference in the paper's luminance that decides whether the lead reaches it.
const float TOOTH = 0.04;
// Texels of the paper in the picture's height.
const float PAPER_TEXELS = 1080.0;

void main() {
    vec2 place = (gl_FragCoord.xy + view.corner) / view.picture_size.y;
    int drawing = 8 * int(params.drawing);
    vec2 on_paper = place * PAPER_TEXELS * TEXEL_SIZE(paper) + hash3(ivec3(drawing)).xy;
    float hollow = saturate(0.5 + (params.paper_mean - luminance(texture(paper, on_paper).rgb)) / TOOTH);
    out_color = vec4(0.0);
    int stroke = 0;
    do {
        // Each has a grid of its own, or they would all bend in the same places.
        vec3 hand = smooth_noise(place * BENDS * (1.0 + 0.19 * stroke) + 0.37 * stroke, drawing + stroke);
        // The first keeps closest to the form.
        vec2 astray = (2.0 * hand.xy - 1.0) * params.spread * (stroke == 0 ? 0.5 : 1.0);
        float pressed = 1.0 - params.pressure * smoothstep(0.2, 0.8, hand.z);
        vec4 lead = textureLod(lines, (gl_FragCoord.xy + astray) / view.size, 0.0);
        // A light touch misses more of the hollows.
        lead *= pressed * saturate(1.0 - params.grain * hollow * (2.0 - pressed));
        out_color = lead + out_color * (1.0 - lead.a);
    } while (++stroke < AT_RUN_TIME(params.strokes));
#ifdef LINE_COLOR_IMAGE
    out_line_color = out_color;
#endif
}
