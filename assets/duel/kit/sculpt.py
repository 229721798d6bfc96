"""Anatomy as blended distance fields, wrapped in regular grids so that it bends and shades cleanly."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kit.maths import Array, across, array, euler, length, stack, unit
from kit.mesh import Mesh
from kit.shapes import around, surface

Field = Callable[[Array], Array]


def egg(centre: ArrayLike, radii: ArrayLike, angles: ArrayLike = (0, 0, 0)) -> Field:
    def field(points: Array) -> Array:
        local = (points - array(centre)) @ euler(angles) / array(radii)
        return (length(local) - 1) / np.maximum(length(unit(local) / array(radii)), 1e-9) - 1e-9

    return field


def rod(start: ArrayLike, end: ArrayLike, first: float, last: float) -> Field:
    def field(points: Array) -> Array:
        offset, axis = points - array(start), array(end) - array(start)
        t = np.clip(offset @ axis / (axis @ axis), 0, 1)
        return length(offset - t[..., None] * axis) - (first + (last - first) * t)

    return field


def blend(softness: float, *fields: Field) -> Field:
    """A union whose curvature has no steps, which cel bands would show as kinks."""
    return lambda points: -softness * np.logaddexp.reduce([-field(points) / softness for field in fields])


def both(field: Field) -> tuple[Field, Field]:
    return field, lambda points: field(points * (-1, 1, 1))


def cast(field: Field, origins: ArrayLike, directions: ArrayLike, lift: float = 0) -> Array:
    """Where rays from inside the field leave it."""
    starts, rays = np.broadcast_arrays(array(origins), unit(directions))
    reach, step = np.zeros(starts.shape[:-1]), 0.5
    for _ in range(22):
        reach += step * (field(starts + rays * (reach + step)[..., None]) < lift)
        step /= 2
    return starts + rays * reach[..., None]


def normals(field: Field, points: Array, step: float = 0.002) -> Array:
    return unit(stack(*(field(points + axis * step) - field(points - axis * step) for axis in np.eye(3))))


def wrap(material: str, field: Field, start: ArrayLike, end: ArrayLike, rows: int, sides: int, cap: int = 6) -> Mesh:
    """The field's surface, as seen from a line inside it."""
    axis = unit(array(end) - array(start))
    u = across((0, 0.01, 1), axis)
    ring = u * np.cos(around(sides))[:, None] + np.cross(axis, u) * np.sin(around(sides))[:, None]
    fan = np.linspace(np.pi / 2, 0, cap, endpoint=False)
    tilt = np.concatenate([-fan, np.zeros(rows), fan[::-1]])[:, None, None]
    t = np.concatenate([np.zeros(cap), np.linspace(0, 1, rows), np.ones(cap)])[:, None, None]
    grid = cast(field, array(start) * (1 - t) + array(end) * t, ring * np.cos(tilt) + axis * np.sin(tilt))
    mesh = surface(material, grid)
    return replace(mesh, normals=normals(field, mesh.points))
