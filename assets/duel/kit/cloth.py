"""Loose cloth, gathered into folds."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from kit.maths import Array, smoothstep, unit
from kit.mesh import Mesh, join
from kit.shapes import sheet

Sleeve = Callable[[Array, Array, Array], Array]
"""From radians around, 0..1 downwards and a factor on the radius, to a point."""


def gathered(material: str, sleeve: Sleeve, folds: list[float], twist: float, rows: int = 17) -> Mesh:
    """A sleeve whose folds each start somewhere down it, and sharpen to the cuff until the ink draws them."""

    def gore(index: int) -> Mesh:
        def point(u: Array, t: Array) -> Array:
            first, second = (smoothstep(folds[each % len(folds)], 1, t) ** 0.7 for each in (index, index + 1))
            depth = 0.015 + 0.26 * (first + (second - first) * u)
            return sleeve((index + u) * 2 * np.pi / len(folds) + twist * t, t, 1 - depth * (1 - np.sin(np.pi * u)))

        u, t, step = np.linspace(0, 1, 5), np.sin(np.linspace(0, 1.3, rows))[:, None] / np.sin(1.3), 1e-4
        grid = point(u, t)
        normals = np.cross(grid - point(u, np.abs(t - step)), point(u + step, t) - grid)
        normals[0] = normals[1]
        return replace(sheet(material, grid, closed=False), normals=unit(normals).reshape(-1, 3))

    return join(gore(index) for index in range(len(folds)))
