"""Flat drawings for faces, as grids of (x, y) that a model lays on its own head."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from kit.maths import Array, profile, spline, stack, unit
from kit.mesh import Mesh


@dataclass(frozen=True)
class Expression:
    blink: float = 0
    shout: float = 0
    smile: float = 0
    wince: float = 0
    glance: float = 0
    """Turns the eyes to the opponent while the face stays open to the camera."""
    aa: float = 0
    ih: float = 0
    ou: float = 0
    ee: float = 0
    oh: float = 0


def stroke(points: ArrayLike, widths: ArrayLike, count: int = 12) -> Array:
    """A pen stroke through the points."""
    path = spline(points, count)
    sideways = unit(np.gradient(path, axis=0))[:, ::-1] * (-1, 1)
    half = np.maximum(profile(widths, np.linspace(0, 1, count)), 1e-5)[:, None] / 2
    return np.stack([path - sideways * half, path + sideways * half], axis=1)


def between(x: Array, low: Array, high: Array, rows: int = 4) -> Array:
    """The area between two curves."""
    return stack(x[:, None], low[:, None] + np.maximum(high - low, 1e-6)[:, None] * np.linspace(0, 1, rows))


def morphing(draw: Callable[[Expression], Mesh], names: list[str]) -> Mesh:
    """A calm face, with a morph for each of the named parts of an expression."""
    calm = draw(Expression())
    return replace(calm, morphs={name: draw(Expression(**{name: 1})).points - calm.points for name in names})
