// One triangle over the whole target, at the far plane.

void main() {
    gl_Position = vec4(ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.0, 1.0);
}
