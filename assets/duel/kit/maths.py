"""Vectors, rotations and curves. Metres and degrees; +Y is up, +Z is forward and +X is a figure's left."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.interpolate import CubicSpline, PchipInterpolator
from scipy.spatial.transform import Rotation

Array = NDArray[Any]

X, Y, Z = np.eye(3)


def array(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=float)


def stack(*columns: ArrayLike) -> Array:
    """Vectors from components that broadcast against each other."""
    return np.stack(np.broadcast_arrays(*map(array, columns)), axis=-1)


def around_y(angles: ArrayLike, radius: ArrayLike, y: ArrayLike) -> Array:
    """Points about the Y axis, at radians from +Z."""
    return stack(np.sin(angles) * radius, y, np.cos(angles) * radius)


def length(vectors: ArrayLike) -> Array:
    return np.linalg.norm(array(vectors), axis=-1)


def unit(vectors: ArrayLike) -> Array:
    return array(vectors) / np.maximum(length(vectors), 1e-20)[..., None]


def across(vectors: ArrayLike, axis: Array) -> Array:
    """The direction that is left once the part along a unit axis is removed."""
    return unit(array(vectors) - axis * np.sum(array(vectors) * axis, axis=-1, keepdims=True))


def smoothstep(start: float, end: float, x: ArrayLike) -> Array:
    t = np.clip((array(x) - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def bell(x: ArrayLike, centre: float, width: float) -> Array:
    return np.exp(-(((array(x) - centre) / width) ** 2))


def euler(angles: ArrayLike) -> Array:
    """The matrix for degrees about x, y and z, in the engine's order: roll, then pitch, then yaw."""
    return Rotation.from_euler("zxy", array(angles)[[2, 0, 1]], degrees=True).as_matrix()


def about(axis: Array, degrees: float) -> Array:
    return Rotation.from_rotvec(axis * degrees, degrees=True).as_matrix()


def swing(start: ArrayLike, end: ArrayLike, amount: float = 1) -> Array:
    """The shortest rotation from one direction towards another."""
    a, b = unit(start), unit(end)
    return about(unit(np.cross(a, b)), amount * np.degrees(np.arccos(np.clip(a @ b, -1, 1))))


def profile(values: ArrayLike, t: ArrayLike) -> Array:
    """Reads evenly spaced values at t in 0..1, smoothly and with no overshoot."""
    keys = np.atleast_1d(array(values))
    keys = np.repeat(keys, 2, axis=0) if len(keys) == 1 else keys
    return PchipInterpolator(np.linspace(0, 1, len(keys)), keys)(t)


def spline(points: ArrayLike, count: int) -> Array:
    """Evenly spaced samples of a smooth curve through the points."""
    keys = array(points)
    knots = np.concatenate([[0], np.cumsum(length(np.diff(keys, axis=0)))])
    return CubicSpline(knots, keys, bc_type="natural")(np.linspace(0, knots[-1], count))


def linear(color: str) -> Array:
    """Linear light from "#rrggbb"."""
    srgb = array(list(bytes.fromhex(color[1:]))) / 255
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
