"""Toll's skull, horns, ears and brows. The origin is the middle of the skull."""

import numpy as np

from kit.maths import X, Y, Z, array, profile, stack
from kit.mesh import Mesh, join
from kit.sculpt import blend, both, egg, rod, wrap
from kit.shapes import around, ball, hoop, surface, sweep, tube
from toll.fleece import clump

SKULL = blend(
    0.014,
    egg((0, 0.005, 0), (0.105, 0.11, 0.115)),
    rod((0, 0.02, 0.06), (0, -0.04, 0.165), 0.045, 0.042),
    egg((0, -0.068, 0.15), (0.066, 0.046, 0.066)),
    rod((0, -0.07, 0.02), (0, -0.112, 0.14), 0.068, 0.04),
    *both(egg((0.06, -0.055, 0.03), (0.05, 0.055, 0.065))),
)


def _horn() -> Mesh:
    """A spiral of overlapping rings, whose steps the ink picks out."""
    t = np.linspace(0, 1, 12 * 3 + 1)
    angle, reach = np.radians(-42 + 385 * t), profile((0.115, 0.15, 0.14, 0.115, 0.105), t)
    path = stack(
        profile((0.045, 0.125, 0.175, 0.205, 0.29), t), 0.005 + reach * np.cos(angle), -0.05 - reach * np.sin(angle)
    )
    grid = sweep(path, (0.052, 0.066, 0.06, 0.047, 0.031, 0), up=X, sides=12)
    segments = []
    for start in range(0, 27, 3):
        centres, rows = path[start : start + 4, None], grid[start : start + 4]
        flared = centres + (rows - centres) * array((0.92, 1, 1.04, 1.05))[:, None, None]
        segments += [
            surface("horn", flared),
            surface("horn", np.stack([flared[-1], (centres[-1] + rows[-1]) / 2]), inside=path[start]),
        ]
    return join(segments) + surface("bronze", grid[27:])


def head() -> Mesh:
    skull = wrap("fur", SKULL, (0, -0.02, 0), (0, -0.065, 0.14), 12, 32, cap=8)
    ear = tube(
        "fur", [(0.09, -0.01, -0.04), (0.16, -0.02, -0.045), (0.24, -0.045, -0.05)], (0.02, 0.036, 0.03, 0), 0.4, Z
    )
    brow = tube(
        "fleece", [(0.018, 0.033, 0.124), (0.062, 0.058, 0.104), (0.125, 0.105, 0.07)], (0.009, 0.02, 0.018, 0), 0.7, Z
    )
    forelock = clump((0, 0.115, 0.035), 0.055, (0, 1.3, 1.3)) + clump((0, 0.125, -0.03), 0.062, (0, 1.9, -0.6))
    nose = ball("hoof", (0, 0, 0), (0.036, 0.02, 0.022), 2.4).turned(x=-25).moved((0, -0.03, 0.207))
    ring = hoop("bronze", (X * np.sin(around(16))[:, None] + Y * np.cos(around(16))[:, None]) * 0.026, 0.0065)
    return skull + (_horn() + ear + brow).paired() + forelock + nose + ring.turned(x=-20).moved((0, -0.062, 0.232))
