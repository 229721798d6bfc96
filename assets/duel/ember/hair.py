"""Ember's hair: a fringe, swept-back sides and a ponytail shaped like a flame."""

import numpy as np
from numpy.typing import ArrayLike

from ember.skeleton import PONYTAIL, on_head
from kit.maths import Array, X, around_y, array, length, profile, spline, stack
from kit.mesh import Mesh, join
from kit.shapes import around, hoop, surface, sweep

CENTRE = array((0, 0.035, -0.008))
SCALP = array((0.108, 0.119, 0.118))

# Each lock's half width, then its path as (degrees from the front, degrees up, lift off the scalp).
FRINGE = [
    (0.028, [(8, 74, 0), (2, 46, 0.026), (-3, 13, 0.024), (6, -19, 0.002)]),
    (0.030, [(4, 76, 0), (-21, 49, 0.028), (-30, 22, 0.026), (-30, -1, 0.016)]),
    (0.029, [(20, 74, 0), (28, 47, 0.028), (35, 21, 0.026), (42, -1, 0.020)]),
    (0.028, [(-10, 78, 0), (-48, 52, 0.022), (-60, 19, 0.022), (-68, -10, 0.026)]),
    (0.028, [(35, 76, 0), (56, 50, 0.022), (64, 18, 0.022), (71, -10, 0.026)]),
    (0.022, [(10, 62, 0), (14, 42, 0.010), (16, 24, 0.010), (19, 7, 0.006)]),
    (0.022, [(-4, 62, 0), (-12, 42, 0.010), (-16, 24, 0.010), (-15, 6, 0.006)]),
    (0.022, [(30, 60, 0), (45, 40, 0.008), (51, 22, 0.008), (55, 3, 0.006)]),
    (0.022, [(-22, 60, 0), (-40, 40, 0.008), (-46, 22, 0.008), (-49, 4, 0.006)]),
]
TUFTS = [
    (0.032, [(50, 66, -0.004), (86, 46, 0.014), (106, 30, 0.020), (122, 24, 0.052)]),
    (0.026, [(70, 30, -0.004), (95, 12, 0.010), (116, 0, 0.018), (132, -2, 0.044)]),
    (0.034, [(10, 66, -0.008), (60, 72, 0.008), (120, 62, 0.012), (160, 50, 0.006)]),
    (0.024, [(112, 0, -0.004), (128, -22, 0.006), (138, -38, 0.012), (142, -44, 0.046)]),
]

# Each lock of the ponytail: its half width, and its path from the band.
FLAMES = [
    (0.095, [(0, 1.8, -0.2), (0, 1.78, -0.36), (0, 1.61, -0.46), (0, 1.4, -0.47), (0, 1.16, -0.6)]),
    (0.06, [(0, 1.82, -0.18), (0, 1.89, -0.3), (0, 1.88, -0.43), (0, 1.92, -0.58)]),
    (0.072, [(0, 1.82, -0.19), (0, 1.83, -0.38), (0, 1.7, -0.54), (0, 1.63, -0.71)]),
]
SIDE_FLAMES = [
    (0.066, [(0.025, 1.8, -0.2), (0.06, 1.77, -0.37), (0.075, 1.6, -0.5), (0.08, 1.47, -0.56), (0.09, 1.38, -0.69)]),
    (0.06, [(0.02, 1.78, -0.2), (0.055, 1.72, -0.32), (0.065, 1.55, -0.37), (0.06, 1.42, -0.36), (0.05, 1.28, -0.41)]),
]
GOLD_FROM = 18
LINK_LENGTH = 0.19


def _on_scalp(places: ArrayLike) -> Array:
    turn, rise, lift = np.moveaxis(array(places), -1, 0)
    turn, rise = np.radians(turn), np.radians(rise)
    return CENTRE + stack(np.sin(turn) * np.cos(rise), np.sin(rise), np.cos(turn) * np.cos(rise)) * (
        SCALP + lift[..., None]
    )


def _lock(material: str, points: ArrayLike, width: float) -> Mesh:
    path = spline(points, 14)
    grid = sweep(path, array((0.45, 0.95, 1, 0.68, 0)) * width, 0.42, path - CENTRE, sides=6)
    return surface(material, grid).rounded(CENTRE, 0.35)


def _cap() -> Mesh:
    turn = np.degrees(around(24))
    hairline = profile((44, 40, 22, -8, -12, -42, -52, -56), 1 - np.abs(turn / 180 - 1))
    t = np.array([0, *np.linspace(0, 1, 8)])[:, None]
    lift = np.where(np.arange(9) == 0, -0.03, 0)[:, None]
    return surface("hair", _on_scalp(stack(turn, hairline + (90 - hairline) * t, lift)))


def _flame(width: float, points: ArrayLike) -> Mesh:
    """A lock of the ponytail, whose tip turns gold along a jagged line."""
    path = spline([PONYTAIL[0], *array(points)], 26)
    grid = sweep(path, array((0.3, 0.55, 0.95, 1, 0.78, 0.4, 0)) * width, 0.8, X, sides=10)
    grid[GOLD_FROM, ::2] += 0.95 * (grid[GOLD_FROM - 1, ::2] - grid[GOLD_FROM, ::2])
    grid[GOLD_FROM, 1::2] += 0.95 * (grid[GOLD_FROM + 1, 1::2] - grid[GOLD_FROM, 1::2])
    # Weights follow the length along each lock, so that one which leaves the mass still bends as a whole.
    links = np.linspace(0, length(np.diff(path, axis=0)).sum() / LINK_LENGTH, len(path)).repeat(grid.shape[1])
    whole = surface("hair", grid).bound("head").chained("ponytail", len(PONYTAIL) - 1, links)
    return whole.repainted("hair_tips", whole.faces.min(axis=1) // grid.shape[1] >= GOLD_FROM)


def _ponytail() -> Mesh:
    locks = join(_flame(*each) for each in FLAMES) + join(_flame(*each) for each in SIDE_FLAMES).paired()
    band = (
        hoop("trim", around_y(around(16), 0.046, 0), 0.021, sides=8)
        .turned(x=-42)
        .moved(PONYTAIL[0] + (0, 0.04, -0.036))
    )
    return locks.rounded((0, 1.58, -0.36), 0.15) + band.bound("head")


def hair() -> Mesh:
    fringe = join(_lock("fringe", _on_scalp(path), width) for width, path in FRINGE)
    tufts = join(_lock("hair", _on_scalp(path), width) for width, path in TUFTS)
    sidelock = _lock(
        "hair", [(0.07, 0.11, 0.0), (0.114, 0.04, 0.014), (0.112, -0.04, 0.016), (0.092, -0.12, 0.036)], 0.021
    )
    cowlick = _lock("hair", [(0, 0.14, 0.02), (0.012, 0.182, 0.04), (0.045, 0.198, 0.075), (0.085, 0.18, 0.115)], 0.015)
    return on_head(_cap() + fringe + cowlick + (tufts + sidelock).paired()) + _ponytail()
