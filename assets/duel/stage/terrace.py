"""The round terrace: rings of flagstones and a balustrade. Vertex colours hold their wear and occlusion."""

import numpy as np

from kit.maths import Array, Y, around_y, array, length, linear, smoothstep
from kit.mesh import Mesh, join
from kit.shapes import ball, box, lathe, surface

RADIUS = 6.4

# Each ring's outer radius, number of stones and colour.
RINGS = [
    (0.55, 8, "#6f719f"),
    (0.6, 8, "#a88a74"),
    (1.35, 10, "#877fa6"),
    (2.1, 16, "#877fa6"),
    (2.75, 20, "#877fa6"),
    (2.81, 20, "#a88a74"),
    (3.12, 40, "#4f5f88"),
    (3.18, 20, "#a88a74"),
    (4.0, 26, "#7f789c"),
    (4.85, 30, "#7f789c"),
    (5.7, 34, "#7f789c"),
    (RADIUS + 0.4, 38, "#7f789c"),
]


def _flagstone(inner: float, outer: float, start: float, end: float) -> Mesh:
    """A slab whose bevel sinks into a dark joint."""
    radius = array((inner, inner + 0.014, outer - 0.014, outer))[:, None]
    t = array((0, *np.linspace(0, 1, 5), 1))
    rim = np.ones((4, 7), dtype=bool)
    rim[1:-1, 1:-1] = False
    margin = np.where(rim[1], 0, 0.014 / np.maximum(radius, 0.1))
    grid = around_y(start + margin + (end - start - 2 * margin) * t, radius, -0.006 * rim)
    slab = surface("paving", grid, closed=False, inside=-99 * Y)
    return slab.rounded(-999 * Y, 0.8).tinted(np.where(rim, 0.3, 1).reshape(-1, 1))


def _dusk(points: Array) -> Array:
    """A pool of light in the middle, which keeps the eye on the fight."""
    away = smoothstep(1.2, 5.5, length(points * (0.8, 0, 1.15)))[:, None]
    return 1 - away * (0.72, 0.68, 0.52)


def paving() -> Mesh:
    random = np.random.default_rng(3)
    stones, inner = [], 0.0
    for outer, count, color in RINGS:
        edges = (np.arange(count + 1) + random.random()) * 2 * np.pi / count
        for start, end in zip(edges[:-1], edges[1:], strict=True):
            wear = random.uniform(0.84, 1.08) * random.uniform(0.97, 1.03, 3)
            stones.append(_flagstone(inner, outer, start, end).tinted(linear(color) * wear))
        inner = outer
    floor = join(stones)
    return floor.tinted(_dusk(floor.points)) + lathe("stone", [(-6, 3), (-0.8, inner), (-0.006, inner)], 48).tinted(0.4)


def grounded(mesh: Mesh, height: float) -> Mesh:
    """Darkens towards the floor, as occlusion would."""
    return mesh.tinted(0.4 + 0.6 * smoothstep(0, height, mesh.points[:, 1:2]))


def balustrade() -> Mesh:
    step = 11.25
    span = 2 * RADIUS * np.tan(np.radians(step / 2))
    post = box("stone", (0, 0.4, 0), (0.17, 0.8, 0.17)) + box("stone", (0, 0.81, 0), (0.22, 0.05, 0.22))
    post += ball("stone", (0, 0.91, 0), (0.08, 0.09, 0.08), sides=10)
    rails = box("stone", (0, 0.07, 0), (span, 0.14, 0.26)) + box("lacquer", (0, 0.68, 0), (span, 0.07, 0.09))
    rails += box("lacquer", (0, 0.5, 0), (span, 0.04, 0.05))
    rails += join(box("lacquer", (x * span, 0.4, 0), (0.045, 0.54, 0.04)) for x in (-0.25, 0, 0.25))
    posts = [post.moved((0, 0, -RADIUS)).turned(y=step * (index + 0.5)) for index in range(-10, 10)]
    bays = [rails.moved((0, 0, -RADIUS)).turned(y=step * index) for index in range(-9, 10)]
    return grounded(join(posts + bays), 0.8)
