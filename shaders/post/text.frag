// One text. Its image has the letters in red, and with their outline in green.

layout(set = DRAW_SET) uniform sampler2D label;

layout(location = 0) out vec4 out_color;

void main() {
    vec2 covered = texelFetch(label, ivec2(gl_FragCoord.xy) - ivec2(params.corner), 0).rg;
    vec4 outline = vec4(params.outline_color.rgb, 1.0) * params.outline_color.a * (covered.g - covered.r);
    out_color = (vec4(params.color.rgb, 1.0) * covered.r + outline) * params.color.a;
}
