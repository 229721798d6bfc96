// The forward route: lights a blended surface with the same functions as an opaque one.
#include "include/lighting.glsl"
#include "include/material.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    float alpha;
    Surface surface = material_surface(alpha);
    surface.position = v_position;
    surface.position_step = mat2x3(dFdx(v_position), dFdy(v_position));
    surface.normal_step = mat2x3(dFdx(surface.normal), dFdy(surface.normal));

    alpha = coverage(surface.material, alpha);
    bool in_gbuffer = alpha >= SOLID && materials[surface.material].opacity == 1.0;
    if (alpha <= 0.0 || in_gbuffer) discard;
    out_color = vec4(shade_surface(surface), 1.0) * alpha;
}
