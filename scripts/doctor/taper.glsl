// Narrows a post towards its top.
void vertex(inout Vertex v) {
    v.position.xz = mix(v.position.xz, v.origin.xz, 0.5 * v.position.y);
}
