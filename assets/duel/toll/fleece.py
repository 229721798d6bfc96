"""Toll's fleece: a mane like a storm cloud, a beard, and a ruff at each ankle."""

import numpy as np
from numpy.typing import ArrayLike

from kit.maths import Y, around_y, array, spline, unit
from kit.mesh import Mesh, join
from kit.shapes import around, ball, surface, sweep, tube
from toll.skeleton import BEARD

MANE_CENTRE = (0, 1.62, -0.06)

# Each left-hand clump's centre and radius, and where its tip flicks to, in radii.
CLUMPS = [
    ((0.085, 1.63, 0.2), 0.085, (-0.6, -1.6, 0.7)),
    ((0.19, 1.69, 0.14), 0.1, (0.7, -1.3, 1.0)),
    ((0.27, 1.77, 0.02), 0.115, (1.8, 0.3, 0.1)),
    ((0.17, 1.85, -0.08), 0.14, (1.1, 1.0, -1.1)),
    ((0.29, 1.73, -0.15), 0.125, (1.5, 0.1, -1.1)),
    ((0.13, 1.75, -0.25), 0.145, (0.5, 0.1, -1.8)),
    ((0.19, 1.57, -0.24), 0.12, (0.6, -1.1, -1.3)),
]
RIDGE = [
    ((0, 1.93, -0.1), 0.14, (0, 1.2, -1.5)),
    ((0, 1.86, -0.25), 0.13, (0, 0.7, -1.9)),
    ((0, 1.57, -0.29), 0.135, (0, -0.9, -1.6)),
    ((0, 1.4, -0.25), 0.1, (0, -1.6, -1.0)),
]


def clump(centre: ArrayLike, radius: float, flick: ArrayLike, sides: int = 12) -> Mesh:
    """A ball of wool drawn out to a point that curls upwards."""
    tip = array(flick) * radius
    path = spline([-unit(tip) * radius, (0, 0, 0), tip * 0.6 - Y * radius * 0.14, tip + Y * radius * 0.15], 41)
    rows = [0, 1, 3, 7, 13, 19, 25, 30, 35, 40]
    grid = sweep(path, 1, sides=sides)[rows] - path[rows, None]
    girth = array((0, 0.36, 0.6, 0.84, 1, 0.95, 0.74, 0.46, 0.2, 0))[:, None, None] * radius
    return surface("fleece", path[rows, None] + grid * girth).moved(centre)


def _mane() -> Mesh:
    clumps = join(clump(*each) for each in CLUMPS).paired() + join(clump(*each) for each in RIDGE)
    return (clumps + ball("fleece", (0, 1.72, -0.07), (0.3, 0.17, 0.24))).rounded(MANE_CENTRE, 0.25).bound("chest")


def _beard() -> Mesh:
    return tube("fleece", BEARD, (0.035, 0.058, 0.05, 0.026, 0), sides=10).bound("head").strung("beard", BEARD)


def _ruff() -> Mesh:
    ring = around_y(around(6), 1, 0)
    clumps = [clump(out * 0.068 + (0.16, 0.25, 0), 0.062, out * 0.9 - Y * 1.7, sides=8) for out in ring]
    return join(clumps).rounded((0.16, 0.2, 0), 0.3).bound("leftLowerLeg")


def fleece() -> Mesh:
    return _mane() + _beard() + _ruff().paired()
