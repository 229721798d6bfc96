// Adds 1 for each fragment, when it is blended with ONE, ONE_MINUS_SRC_ALPHA.
layout(location = 0) out vec4 out_count;

void main() {
    out_count = vec4(1.0, 0.0, 0.0, 0.0);
}
