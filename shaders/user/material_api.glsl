// All that a material's shader sees besides `time`, `resolution` and its parameters.
// docs/shaders.md explains it. Users' code depends on every name here.

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 origin;
};

struct Surface {
    vec3 position;
    vec3 origin;
    vec3 to_camera;
    vec2 uv;
    vec3 normal;
    vec3 color;
    vec3 shade;
    vec3 emission;
    float opacity;
    float pop;
    float metallic;
    float roughness;
};

struct Light {
    vec3 direction;
    vec3 color;
    float angle;
    float shadow;
    float cel;
    vec3 tone;
    bool key;
};

void vertex(inout Vertex v);
void surface(inout Surface s);
vec3 light(Surface s, Light l);
