// Grows Ember's fringe down over her eyes.
void vertex(inout Vertex v) {
    v.position += max(1.67 - v.position.y, 0.0) * vec3(0.0, -0.7, 0.15);
}
