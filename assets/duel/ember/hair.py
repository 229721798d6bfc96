"""Ember's hair: a fringe, swept-back sides and a ponytail shaped like a flame."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ember.skeleton import PONYTAIL, on_head
from kit.maths import Array, X, array, profile, smoothstep, spline, stack, unit
from kit.mesh import Mesh, join
from kit.shapes import around, surface, sweep, tube

CENTRE = array((0, 0.035, -0.008))
SCALP = array((0.108, 0.119, 0.118))

# Each lock's half width, then its path as (degrees from the front, degrees up, lift off the scalp).
FRINGE = [
    (0.027, [(8, 72, 0), (2, 45, 0.016), (-3, 12, 0.014), (5, -21, -0.004)]),
    (0.029, [(4, 74, 0), (-22, 48, 0.018), (-31, 20, 0.016), (-29, -6, 0.004)]),
    (0.028, [(20, 72, 0), (29, 46, 0.018), (36, 20, 0.016), (41, -5, 0.006)]),
    (0.028, [(-10, 76, 0), (-48, 50, 0.018), (-58, 16, 0.018), (-62, -17, 0.012)]),
    (0.028, [(35, 74, 0), (56, 48, 0.018), (63, 15, 0.018), (66, -17, 0.012)]),
    (0.012, [(10, 60, 0), (15, 36, 0.010), (17, 16, 0.010), (21, 0, 0.002)]),
    (0.012, [(0, 60, 0), (-12, 36, 0.010), (-16, 16, 0.010), (-13, -1, 0.002)]),
]
TUFTS = [
    (0.030, [(50, 66, -0.004), (88, 44, 0.016), (106, 26, 0.026), (122, 20, 0.058)]),
    (0.026, [(70, 30, -0.004), (95, 12, 0.010), (116, 0, 0.018), (132, -2, 0.044)]),
    (0.030, [(18, 64, -0.004), (60, 74, 0.018), (116, 62, 0.026), (140, 56, 0.056)]),
]


def _on_scalp(places: ArrayLike) -> Array:
    turn, rise, lift = np.moveaxis(array(places), -1, 0)
    turn, rise = np.radians(turn), np.radians(rise)
    return CENTRE + stack(np.sin(turn) * np.cos(rise), np.sin(rise), np.cos(turn) * np.cos(rise)) * (
        SCALP + lift[..., None]
    )


def _lock(points: ArrayLike, width: float, shape: ArrayLike = (0.45, 0.95, 1, 0.7, 0)) -> Mesh:
    path = spline(points, 14)
    return surface("hair", sweep(path, array(shape) * width, 0.36, path - CENTRE)).rounded(CENTRE, 0.45)


def _cap() -> Mesh:
    turn = np.degrees(around(32))
    hairline = profile((36, 32, 20, -8, -12, -42, -52, -56), 1 - np.abs(turn / 180 - 1))
    t = np.array([0, *np.linspace(0, 1, 11)])[:, None]
    lift = np.where(np.arange(12) == 0, -0.03, 0)[:, None]
    return surface("hair", _on_scalp(stack(turn, hairline + (90 - hairline) * t, lift)))


def _flame(points: Array, width: float, up: ArrayLike) -> Mesh:
    """A lock of the ponytail, whose tip turns gold along a jagged line."""
    grid = sweep(spline(points, 22), array((0.3, 0.8, 1, 0.92, 0.68, 0.36, 0)) * width, 0.7, up)
    whole = surface("hair", grid)
    rows, columns = np.divmod(whole.faces, grid.shape[1])
    is_tip = rows.sum(axis=1) / 3 > 15.5 + 0 * columns[:, 0]
    tip = replace(whole, faces=whole.faces[is_tip], materials=np.full(len(whole.points), "hair_tips"))
    return replace(whole, faces=whole.faces[~is_tip]) + tip


def _ponytail() -> Mesh:
    spine = spline(PONYTAIL, 41)
    outward = unit(np.cross(np.gradient(spine, axis=0), X))
    locks = [_flame(spine, 0.088, X)]
    # Each lock leaves the mass at its own length, and flicks away from it.
    for turn, reach, flick in (
        (0, 0.46, 0.13),
        (10, 0.68, 0.13),
        (-15, 0.88, 0.12),
        (70, 0.58, 0.09),
        (-70, 0.62, 0.09),
        (105, 0.86, 0.06),
        (-105, 0.82, 0.06),
        (180, 0.78, 0.08),
    ):
        count = round(reach * 40) + 1
        t = np.linspace(0, 1, count)[:, None]
        away = (outward * np.cos(np.radians(turn)) + X * np.sin(np.radians(turn)))[:count]
        path = spine[:count] + away * (0.052 * smoothstep(0, 0.45, t) + flick * t**4)
        locks.append(_flame(path, 0.056, spline(away + path, 22) - spline(path, 22)))
    band = tube("trim", [spine[0] + (0, -0.01, 0.008), spine[2]], (0.042, 0.046, 0.04), rings=4, sides=14)
    return join(locks).bound("head").strung("ponytail", PONYTAIL) + band.bound("head")


def hair() -> Mesh:
    fringe = join(_lock(_on_scalp(path), width) for width, path in FRINGE)
    tufts = join(_lock(_on_scalp(path), width) for width, path in TUFTS)
    sidelock = _lock([(0.07, 0.11, 0.02), (0.108, 0.04, 0.028), (0.105, -0.04, 0.03), (0.082, -0.125, 0.048)], 0.02)
    cowlick = _lock([(0, 0.14, 0.03), (-0.005, 0.185, 0.05), (-0.015, 0.2, 0.09), (-0.025, 0.175, 0.13)], 0.013)
    return on_head(_cap() + fringe + cowlick + (tufts + sidelock).paired()) + _ponytail()
