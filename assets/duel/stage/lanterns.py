"""Stone lanterns by the ring, and paper ones on a cord overhead."""

import numpy as np

from kit.maths import Y, linear, smoothstep, stack
from kit.mesh import Mesh, join
from kit.shapes import ball, box, lathe, tube
from stage.buildings import roof
from stage.terrace import grounded


def _glowing(mesh: Mesh, centre: float, reach: float, rim: str) -> Mesh:
    fade = smoothstep(0, reach, np.abs(mesh.points[:, 1:2] - centre))
    return mesh.tinted(linear("#ffdf9a") * (1 - fade) + linear(rim) * fade)


def _stone_lantern() -> Mesh:
    stem = [(0, 0.36), (0.14, 0.36), (0.2, 0.2), (0.28, 0.13), (0.8, 0.11), (0.95, 0.3), (1.03, 0.3), (1.031, 0)]
    parts = [lathe("stone", stem, 12), roof("stone", 0.38, 0.3).moved(1.36 * Y), ball("stone", 1.7 * Y, 0.07, sides=8)]
    parts += [box("stone", (0.15, 1.2, 0.15), (0.06, 0.36, 0.06)).turned(y=turn) for turn in range(0, 360, 90)]
    flame = _glowing(ball("paper", 1.19 * Y, (0.15, 0.19, 0.15), square=6, sides=8), 1.16, 0.2, "#f08a48")
    return grounded(join(parts), 0.9) + flame


def _paper_lantern() -> Mesh:
    shade = _glowing(ball("paper", -0.27 * Y, (0.15, 0.17, 0.15), square=2.4, sides=14), -0.29, 0.19, "#e8543f")
    caps = join(box("bark", y * Y, (0.13, 0.035, 0.13)) for y in (-0.1, -0.44))
    return shade + caps + box("bark", -0.3 * Y, (0.012, 0.6, 0.012))


def lanterns() -> Mesh:
    t = np.linspace(0, 1, 10)
    cord = stack(-4.6 + 9.2 * t, 3.75 - 0.55 * t - 1.5 * t * (1 - t), -5.6 - 0.9 * t)
    hanging = join(_paper_lantern().moved(place) for place in cord[[1, 2, 3, 6, 7, 8]])
    standing = _stone_lantern().turned(y=25).moved((3.75, 0, -3.7)).paired()
    return tube("bark", cord, 0.012, sides=4) + hanging + standing
