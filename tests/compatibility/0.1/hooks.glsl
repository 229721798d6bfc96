void vertex(inout Vertex v) {
    v.position.x += lean * (v.position.y - v.origin.y) + 0.0 * (v.normal.x + v.uv.x + v.color.a + time);
}

void surface(inout Surface s) {
    s.color = s.position.y - s.origin.y > 0.0 ? stripe : s.color;
    s.shade = 0.4 * s.color;
    s.emission += 0.0 * (s.to_camera + s.normal + s.uv.x + s.opacity + s.pop + s.metallic + s.roughness);
}

vec3 light(Surface s, Light l) {
    return l.key && l.angle * l.shadow > 0.6 ? l.tone : s.shade + 0.0 * l.cel * l.color * l.direction;
}
