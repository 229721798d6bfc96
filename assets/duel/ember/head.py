"""Ember's head, lofted from its front and side outlines. The origin is at eye level, between the ears."""

from dataclasses import replace

import numpy as np
from scipy.interpolate import CubicSpline

from kit.maths import Array, array, bell, smoothstep, stack, unit
from kit.mesh import Mesh
from kit.shapes import ball, surface

CHIN, CROWN = -0.109, 0.142

# Height, half width, front, back.
OUTLINE = array(
    [
        (CHIN, 0.0, 0.072, 0.072),
        (-0.105, 0.015, 0.083, 0.052),
        (-0.094, 0.038, 0.088, 0.022),
        (-0.078, 0.062, 0.093, -0.010),
        (-0.060, 0.079, 0.098, -0.042),
        (-0.035, 0.091, 0.099, -0.076),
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


def half_width(y: Array) -> Array:
    return _SECTIONS(_latitude(y))[..., 0]


def _nose(x: Array, y: Array) -> Array:
    ridge = np.where(y > -0.040, bell(y, -0.040, 0.021), bell(y, -0.040, 0.0095))
    return 0.013 * ridge * bell(x, 0, 0.0095)


def front(x: Array, y: Array) -> Array:
    """The point on the face at x and y."""
    width, ahead, behind = np.moveaxis(_SECTIONS(_latitude(y)), -1, 0)
    # A flat mask gives the eyes room; the jaw below it is a wedge.
    power = 1.9 + 0.55 * smoothstep(-0.08, 0, y)
    share = np.clip(1 - np.abs(x / np.maximum(width, 1e-6)) ** power, 0, 1) ** (1 / power)
    return stack(x, y, (ahead + behind) / 2 + (ahead - behind) / 2 * share + _nose(x, y))


def shading(points: Array) -> Array:
    """Normals of a plainer shape than the face, so that light crosses it in one clean curve."""
    return unit((points - (0, -0.025, -0.01)) * (1, 0.65, 1.1))


def head() -> Mesh:
    y = np.concatenate(
        [[CHIN, -0.108, -0.106], np.linspace(-0.102, -0.02, 17), [-0.01, 0, 0.012, 0.025, 0.04, 0.06, 0.09, CROWN]]
    )
    width, ahead, behind = _SECTIONS(_latitude(y)).T[:, :, None]
    even = np.linspace(-1, 1, 27)
    face = front(width * np.sin((0.45 * even + 0.55 * even**3) * np.pi / 2), y[:, None])
    angle = np.linspace(0, np.pi, 8)[1:-1]
    back = stack(width * np.cos(angle), y[:, None], (ahead + behind) / 2 - (ahead - behind) / 2 * np.sin(angle))
    skull = surface("face", np.concatenate([face, back], axis=1))
    ear = ball("skin", (0, 0, 0), (0.008, 0.026, 0.016), sides=10).turned(-15, -28, -10).moved((0.096, -0.018, -0.008))
    earring = ball("trim", (0.098, -0.05, -0.003), (0.007, 0.011, 0.007), sides=8)
    return replace(skull, normals=shading(skull.points)) + (ear + earring).paired()
