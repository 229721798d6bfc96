"""Ember's head, lofted from its front and side outlines. The origin is at eye level, between the ears."""

from dataclasses import replace

import numpy as np
from scipy.interpolate import CubicSpline

from kit.maths import Array, array, bell, smoothstep, stack, unit
from kit.mesh import Mesh
from kit.shapes import ball, surface

CHIN, CROWN = -0.114, 0.142

# Height, half width, front, back.
OUTLINE = array(
    [
        (CHIN, 0.0, 0.078, 0.078),
        (-0.110, 0.014, 0.088, 0.056),
        (-0.098, 0.035, 0.092, 0.026),
        (-0.080, 0.059, 0.095, -0.008),
        (-0.060, 0.077, 0.099, -0.042),
        (-0.035, 0.089, 0.099, -0.076),
        (0.000, 0.095, 0.095, -0.100),
        (0.040, 0.099, 0.099, -0.114),
        (0.080, 0.092, 0.091, -0.110),
        (0.115, 0.067, 0.063, -0.084),
        (CROWN, 0.0, -0.010, -0.010),
    ]
)


def _latitude(y: Array) -> Array:
    """Spaces heights as on a globe, so that the loft closes roundly at both ends."""
    return np.arccos(np.clip(1 - 2 * (y - CHIN) / (CROWN - CHIN), -1, 1))


_SECTIONS = CubicSpline(_latitude(OUTLINE[:, 0]), OUTLINE[:, 1:])


def _nose(x: Array, y: Array) -> Array:
    ridge = np.where(y > -0.040, bell(y, -0.040, 0.021), bell(y, -0.040, 0.0095))
    return 0.0145 * ridge * bell(x, 0, 0.0095)


def front(x: Array, y: Array) -> Array:
    """The point on the face at x and y."""
    width, ahead, behind = np.moveaxis(_SECTIONS(_latitude(y)), -1, 0)
    # A flat mask gives the eyes room; the jaw below it is a wedge.
    power = 1.9 + 0.55 * smoothstep(-0.08, 0, y)
    share = np.clip(1 - np.abs(x / np.maximum(width, 1e-6)) ** power, 0, 1) ** (1 / power)
    return stack(x, y, (ahead + behind) / 2 + (ahead - behind) / 2 * share + _nose(x, y))


def shading(points: Array) -> Array:
    """Normals of a plainer shape than the face, so that light crosses it in one clean curve."""
    return unit((points - (0, -0.025, -0.01)) * (1, 0.5, 1.15))


def head() -> Mesh:
    y = np.concatenate([[CHIN, -0.113, -0.111], np.linspace(-0.108, 0.02, 36), [0.04, 0.06, 0.09, 0.12, CROWN]])
    width, ahead, behind = _SECTIONS(_latitude(y)).T[:, :, None]
    even = np.linspace(-1, 1, 33)
    face = front(width * np.sin((0.45 * even + 0.55 * even**3) * np.pi / 2), y[:, None])
    angle = np.linspace(0, np.pi, 13)[1:-1]
    back = stack(width * np.cos(angle), y[:, None], (ahead + behind) / 2 - (ahead - behind) / 2 * np.sin(angle))
    skull = surface("skin", np.concatenate([face, back], axis=1))
    ear = ball("skin", (0, 0, 0), (0.008, 0.026, 0.016), sides=12).turned(-15, -28, -10).moved((0.096, -0.018, -0.008))
    earring = ball("trim", (0.098, -0.05, -0.003), (0.007, 0.011, 0.007), sides=8)
    return replace(skull, normals=shading(skull.points)) + (ear + earring).paired()
