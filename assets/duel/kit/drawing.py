"""Flat drawings for faces, as grids of (x, y) that a model lays on its own head."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kit.maths import Array, profile, spline, stack, unit
from kit.mesh import Mesh


def stroke(points: ArrayLike, widths: ArrayLike, count: int = 12) -> Array:
    """A pen stroke through the points."""
    path = spline(points, count)
    sideways = unit(np.gradient(path, axis=0))[:, ::-1] * (-1, 1)
    half = np.maximum(profile(widths, np.linspace(0, 1, count)), 1e-5)[:, None] / 2
    return np.stack([path - sideways * half, path + sideways * half], axis=1)


def between(x: Array, low: Array, high: Array, rows: int = 4) -> Array:
    """The area between two curves."""
    return stack(x[:, None], low[:, None] + np.maximum(high - low, 1e-6)[:, None] * np.linspace(0, 1, rows))


def morphing(draw: Callable[[float, float], Mesh]) -> Mesh:
    """A calm face with `blink` and `shout` morphs, from a function of those two weights."""
    calm = draw(0, 0)
    return replace(calm, morphs={"blink": draw(1, 0).points - calm.points, "shout": draw(0, 1).points - calm.points})
