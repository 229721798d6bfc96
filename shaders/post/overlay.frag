// Premultiplied sRGB, blended as it is. It includes nothing, so that it can show any file's error.

layout(set = DRAW_SET) uniform sampler2D picture;

layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec4 v_color;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = v_color * texture(picture, v_uv);
#ifdef TARGET_ENCODES
    vec3 srgb = out_color.rgb;
    out_color.rgb = mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
#endif
}
