"""Toll's skull, horns, ears and brows. The origin is the middle of the skull."""

from dataclasses import replace

import numpy as np

from kit.maths import X, Z, array, profile, stack, unit
from kit.mesh import Mesh, join
from kit.sculpt import blend, both, egg, rod, wrap
from kit.shapes import surface, sweep, tube
from toll.fleece import lock

SKULL = blend(
    0.012,
    egg((0, 0.005, 0), (0.108, 0.11, 0.118)),
    egg((0, -0.002, 0.115), (0.046, 0.05, 0.1), (32, 0, 0)),
    egg((0, -0.066, 0.15), (0.064, 0.046, 0.07)),
    rod((0, -0.07, 0.02), (0, -0.116, 0.145), 0.072, 0.043),
    *both(egg((0.06, -0.06, 0.025), (0.055, 0.06, 0.068))),
)
RIDGES = 9


def _horn() -> Mesh:
    """A spiral of swollen rings. The ink picks out the creases where they meet."""
    t = np.linspace(0, 1, 37)
    angle, reach = np.radians(-52 + 360 * t), profile((0.07, 0.15, 0.135, 0.112, 0.125), t)
    outward = profile((0.035, 0.12, 0.175, 0.21, 0.3), t)
    path = stack(outward, 0.02 + reach * np.cos(angle), -0.06 + 0.05 * (1 - t) ** 4 - reach * np.sin(angle))
    grid = sweep(path, (0.052, 0.066, 0.06, 0.048, 0.034, 0), up=X, sides=12)
    tangents = unit(np.gradient(path, axis=0))[:, None]
    parts = [surface("bronze", grid[RIDGES * 3 :])]
    for start in range(0, RIDGES * 3, 3):
        rows = slice(start, start + 4)
        spokes = grid[rows] - path[rows, None]
        ring = surface("horn", grid[rows] + spokes * array((0, 0.07, 0.07, 0))[:, None, None])
        normals = unit(unit(spokes) + tangents[rows] * array((-0.5, -0.05, 0.05, 0.5))[:, None, None])
        parts.append(replace(ring, normals=normals.reshape(-1, 3)))
    return join(parts)


def _skull() -> Mesh:
    """Dark fur, which turns pale at a ring around the muzzle."""
    sides = 32
    whole = wrap("face", SKULL, (0, -0.02, 0), (0, -0.075, 0.145), 12, sides, cap=7)
    return whole.repainted("muzzle", whole.faces.min(axis=1) // sides >= 16)


def head() -> Mesh:
    ear_path = [(0.09, 0, -0.04), (0.16, 0, -0.05), (0.25, -0.015, -0.07)]
    ear = tube("face", ear_path, (0.02, 0.036, 0.03, 0), 0.4, Z, rings=7)
    brow_path = [(0.016, 0.04, 0.128), (0.062, 0.064, 0.108), (0.128, 0.1, 0.062)]
    brow = tube("fleece", brow_path, (0.011, 0.02, 0.017, 0), 0.7, Z, rings=8)
    forelock = lock(0.05, [(0, 0.06, 0.095), (0, 0.12, 0.085), (0, 0.175, 0.03), (0, 0.245, -0.03)], sides=8)
    return _skull() + (_horn() + ear + brow).paired() + forelock
