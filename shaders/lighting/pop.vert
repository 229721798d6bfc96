// A pop light's quads: the toon tiles within its volume on the screen, or else one quad over all of that.
// Each lies at the volume's far end, so the depth test drops all that is behind.
#include "include/view.glsl"
#include "tiles/run_corner.glsl"

TABLE(LightVolume, volumes, volume_at)

layout(location = 0) flat out uint v_light;

void main() {
    bool is_tiled = params.is_tiled != 0u;
    uint index = params.first_volume + (is_tiled ? 0 : gl_VertexIndex / 6);
    LightVolume volume = volume_at(index);
    vec4 rect = volume.rect - view.corner.xyxy;
    vec2 pixel = mix(rect.xy, rect.zw, quad_corner(gl_VertexIndex));
    pixel = mix(pixel, min(max((0.5 + 0.5 * run_corner()) * view.size, rect.xy), rect.zw), bvec2(is_tiled));
    gl_Position = pixel_to_clip(clamp(pixel, vec2(0.0), view.size), volume.far_depth);
    v_light = params.sun_count + index;
}
