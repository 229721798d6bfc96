// One step of a radial blur towards the light.
#include "include/noise.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;

void main() {
    vec2 uv = gl_FragCoord.xy / params.target_size, aspect = params.target_size / params.target_size.y;
    // In homogeneous form, so that a light at the camera's side gives parallel shafts.
    vec2 towards = params.light.xy - params.light.z * (uv - 0.5) * aspect;
    towards *= params.span / max(length(towards), max(params.light.z * params.span, 1e-6)) / aspect;
    float sum = 0.0;
    for (uint tap = 0u; tap < AT_RUN_TIME(params.taps); tap++) {
        sum += textureLod(source, uv + towards * tap / params.taps, 0.0).r;
    }
    vec3 ray = vec3((uv - 0.5) * aspect, 1.0);
    vec2 around = safe_normalize(vec3(dot(ray, params.first_axis), dot(ray, params.second_axis), 0.0)).xy;
    float pattern = smoothstep(0.45, 0.75, 0.65 * smooth_noise(7.0 * around, 0).x + 0.35 * smooth_noise(23.0 * around, 1).x);
    out_color = vec4(params.color * mix(1.0, pattern, params.rays) * sum / params.taps, 0.0);
}
