// All that an effect sees besides `time`, `resolution` and its parameters. docs/shaders.md explains it.

vec4 scene_color(vec2 uv);
vec3 scene_albedo(vec2 uv);
float scene_depth(vec2 uv);
vec3 scene_position(vec2 uv);
vec3 scene_normal(vec2 uv);
uint scene_id(vec2 uv);
bool scene_is_toon(vec2 uv);

vec4 effect(vec2 uv);
