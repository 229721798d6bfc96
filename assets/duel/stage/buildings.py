"""Roofs with upswept corners, and the belfry and the pagoda under them."""

import numpy as np

from kit.maths import Y, smoothstep, stack
from kit.mesh import Mesh, join
from kit.shapes import ball, box, lathe, rings, surface, tube
from stage.terrace import grounded


def roof(material: str, half: float, height: float, ribs: int = 0) -> Mesh:
    """A square roof whose eaves are at y = 0."""
    u, t = np.linspace(-1, 1, ribs or 7), np.linspace(0.04, 1, 6)[:, None]
    grid = stack(u * t * half, height * (1 - t) ** 1.7 + 0.2 * half * t**3 * np.abs(u) ** 3, t * half)
    eave = grid[-1] - Y * half * 0.05
    side = surface(material, grid, closed=False, inside=-9 * Y)
    side += surface(material, np.stack([grid[-1], eave]), closed=False, inside=(0, 0, 0))
    side += surface(material, np.stack([eave, eave * (0.2, 0, 0.2)]), closed=False, inside=9 * Y).tinted(0.5)
    if ribs:
        side += tube(material, grid[:, 0], half * 0.035, rings=6, sides=5)
        for end in grid[-1, 1:-1]:
            reach = np.linspace(max(abs(end[0]) / half, 0.04), 1, 4)
            y = height * (1 - reach) ** 1.7 + 0.2 * half * abs(end[0] / half) ** 3
            side += tube(material, stack(end[0], y, reach * half * 1.01), half * 0.02, rings=4, sides=4)
    return join(side.turned(y=turn) for turn in range(0, 360, 90))


def belfry() -> Mesh:
    side = lathe("lacquer", [(0.3, 0.13), (1.4, 0.125), (2.9, 0.11)], 12).moved((1.15, 0, 1.15))
    side += lathe("brass", [(0.3, 0.16), (0.55, 0.15), (0.56, 0.12)], 12).moved((1.15, 0, 1.15))
    side += box("lacquer", (0, 2.4, 1.15), (2.9, 0.14, 0.1)) + box("lacquer", (0, 2.78, 1.15), (3.2, 0.2, 0.16))
    side += join(box("brass", (x, 2.57, 1.15), (0.12, 0.22, 0.08)) for x in (-0.6, 0, 0.6))
    frame = join(side.turned(y=turn) for turn in range(0, 360, 90))
    outline = [(1.15, 0.6), (1.3, 0.52), (1.8, 0.46), (2.15, 0.38), (2.3, 0.06), (2.9, 0.05)]
    bell = surface("brass", rings([(y, radius, radius, 0) for y, radius in outline], 20, 14))
    bell += join(
        lathe("roof", [(y, radius), (y + 0.07, radius - 0.008)], 20) for y, radius in ((1.32, 0.53), (1.9, 0.455))
    )
    top = roof("roof", 2.2, 1.35, ribs=17).moved(2.85 * Y) + ball("brass", 4.25 * Y, (0.16, 0.26, 0.16), sides=10)
    plinth = box("stone", 0.15 * Y, (3.1, 0.3, 3.1)) + box("stone", -3 * Y, (3.6, 6, 3.6))
    inside = frame + bell
    return grounded(inside.tinted(1 - 0.5 * smoothstep(1.8, 2.9, inside.points[:, 1:2])) + top + plinth, 0.9)


def pagoda(material: str) -> Mesh:
    """Five storeys, about a unit wide."""
    parts = [lathe(material, [(2.5, 0.035), (3.4, 0)], 5)]
    for storey in range(5):
        half, y = 0.62 - 0.07 * storey, 0.5 * storey
        parts += [box(material, (0, y + 0.2, 0), (half, 0.5, half)), roof(material, half, 0.28).moved((0, y + 0.36, 0))]
    return join(parts)
