// One quad for each pop light, in the order in which they apply. It covers the light's volume on
// the screen and lies at the volume's far end, so the depth test drops all that is behind.
#include "include/view.glsl"

TABLE(LightVolume, volumes, volume_at)

layout(location = 0) flat out uint v_light;

void main() {
    uint index = params.first_volume + gl_VertexIndex / 6;
    LightVolume volume = volume_at(index);
    vec2 pixel = mix(volume.rect.xy, volume.rect.zw, quad_corner(gl_VertexIndex)) - view.corner;
    gl_Position = pixel_to_clip(clamp(pixel, vec2(0.0), view.size), volume.far_depth);
    v_light = params.sun_count + index;
}
