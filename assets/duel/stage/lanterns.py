"""Stone lanterns by the ring, and paper ones on a cord overhead."""

import numpy as np

from kit.maths import Y, stack
from kit.mesh import Mesh, join
from kit.shapes import ball, box, lathe, tube
from stage.buildings import roof
from stage.terrace import grounded


def _glow(y: float, radii: tuple[float, float, float], square: float) -> Mesh:
    """Paper around a flame: brightest at its waist."""
    mesh = ball("paper_rim", (0, 0, 0), radii, square).moved(y * Y)
    for material, reach in (("paper", 0.82), ("flame", 0.45)):
        mesh = mesh.repainted(material, np.abs(mesh.points[mesh.faces, 1] - y).max(axis=1) < reach * radii[1])
    return mesh


def _stone_lantern() -> Mesh:
    stem = [(0, 0.36), (0.14, 0.36), (0.2, 0.2), (0.28, 0.13), (0.8, 0.11), (0.95, 0.3), (1.03, 0.3), (1.031, 0)]
    parts = [lathe("stone", stem, 12), roof("stone", 0.38, 0.3).moved(1.36 * Y), ball("stone", 1.7 * Y, 0.07, sides=8)]
    parts += [box("stone", (0.15, 1.2, 0.15), (0.06, 0.36, 0.06)).turned(y=turn) for turn in range(0, 360, 90)]
    flame = _glow(1.19, (0.15, 0.24, 0.15), 2.2)
    return grounded(join(parts), 0.9) + flame


def _paper_lantern() -> Mesh:
    shade = _glow(-0.27, (0.15, 0.17, 0.15), 2.2)
    caps = join(box("bark", y * Y, (0.13, 0.035, 0.13)) for y in (-0.1, -0.44))
    return shade + caps + box("bark", -0.3 * Y, (0.012, 0.6, 0.012))


def lanterns() -> Mesh:
    t = np.linspace(0, 1, 13)
    cord = stack(-4.6 + 10.5 * t, 4.2 + 0.1 * t - 1.7 * t * (1 - t), -5.6 - 1.8 * t)
    hanging = join(_paper_lantern().moved(place) for place in cord[[3, 4, 7, 8, 9]])
    standing = _stone_lantern().turned(y=25).moved((4.05, 0, -3.3)).paired()
    return tube("bark", cord, 0.009, sides=4) + hanging + standing
