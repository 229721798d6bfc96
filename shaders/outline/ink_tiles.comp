// Lists a rectangle for each tile that needs one: that around its pixels within `params.reach` of a line.
#include "outline/edges.glsl"

layout(local_size_x = 64) in;

WORDS(edge_tiles, tile_word)
// An indirect draw command, and then the rectangles.
buffer RectBlock { uvec2 ink_rects[]; };

void main() {
    ivec2 count = ivec2(edge_tile_count());
    int index = int(gl_GlobalInvocationID.x);
    if (index >= count.x * count.y) return;
    ivec2 tile = ivec2(index % count.x, index / count.x);
    int size = int(EDGE_TILE_SIZE), spread = (params.reach + size - 1) / size;
    ivec2 first = max(tile - spread, 0), last = min(tile + spread, count - 1);
    ivec2 low = (tile + 1) * size, high = tile * size, other = first;
    do {
        uint marks = tile_word(params.first_word + other.y * count.x + other.x);
        uvec2 lines = uvec2(marks & 0xffffu, marks >> size);
        ivec2 from = max(other * size + findLSB(lines) - params.reach, tile * size);
        ivec2 to = min(other * size + findMSB(lines) + params.reach + 1, (tile + 1) * size);
        if (marks != 0u && all(lessThan(from, to))) {
            low = min(low, from);
            high = max(high, to);
        }
        other = other.x < last.x ? other + ivec2(1, 0) : ivec2(first.x, other.y + 1);
    } while (other.y <= last.y);
    if (index == 0) ink_rects[0].y = 1u;
    if (low.x < high.x) ink_rects[DRAW_COMMAND_WORDS / 2u + atomicAdd(ink_rects[0].x, 6u) / 6u] = uvec2(pack_pixel(low), pack_pixel(high));
}
