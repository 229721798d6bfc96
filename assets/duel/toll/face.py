"""Toll's eyes and grin, drawn flat and cast onto the skull. Each morph is a redrawing."""

from dataclasses import replace

import numpy as np

from kit.drawing import Expression, between, morphing, stroke
from kit.maths import Array, array, linear, spline, stack, unit
from kit.mesh import Mesh, join
from kit.sculpt import cast, normals
from kit.shapes import surface
from toll.head import SKULL

LAYER = 0.0008
UPPER_LID = [(0, -0.004), (0.018, 0.012), (0.042, 0.026), (0.068, 0.034)]
LOWER_LID = [(0, -0.004), (0.022, -0.016), (0.054, -0.007), (0.068, 0.034)]


def _lay(material: str, origins: Array, directions: Array, layer: int) -> Mesh:
    grid = cast(SKULL, origins, directions, LAYER * (layer + 1))
    mesh = surface(material, grid, closed=False, inside=(0, 0, -9))
    return replace(mesh, normals=normals(SKULL, mesh.points))


def _on_eye(material: str, drawing: Array, layer: int, color: str = "#ffffff") -> Mesh:
    origins = array((-0.004, 0.008, 0.066)) + drawing[..., :1] * unit((1, 0, -0.85)) + drawing[..., 1:] * (0, 1, 0)
    return _lay(material, origins, array((0.85, 0, 1)), layer).tinted(linear(color))


def _eye(mood: Expression) -> Mesh:
    upper, lower = spline(UPPER_LID, 12), spline(LOWER_LID, 12)
    shut = upper * 0.85 + lower * 0.15 - (0, 0.006)
    upper, lower = (lid + (shut - lid) * mood.blink for lid in (upper, lower))

    def opening(x: Array) -> tuple[Array, Array]:
        return np.interp(x, *lower.T), np.interp(x, *upper.T)

    def oval(centre: tuple[float, float], radii: tuple[float, float], layer: int, color: str) -> Mesh:
        angle = np.linspace(np.pi, 0, 9)
        x, half = centre[0] + radii[0] * np.cos(angle), radii[1] * np.sin(angle)
        low, high = (np.clip(centre[1] + sign * half, *opening(x)) for sign in (-1, 1))
        return _on_eye("eyes", between(x, low, high, 3), layer, color)

    return join(
        [
            _on_eye("eyes", between(upper[:, 0], *opening(upper[:, 0]), 4), 0, "#fffbe8"),
            oval((0.029, 0.008), (0.016, 0.018), 1, "#ffa51f"),
            oval((0.028, 0.008), (0.008, 0.0095), 2, "#1f1430"),
            oval((0.036, 0.013), (0.0035, 0.0035), 3, "#ffffff"),
            _on_eye("lines", stroke(upper + (0, 0.002), (0.003, 0.008, 0.009, 0.007)), 4),
            _on_eye("lines", stroke(lower, (0.002, 0.003, 0.004, 0.005)), 4),
        ]
    )


def _on_muzzle(material: str, drawing: Array, layer: int) -> Mesh:
    """The drawing's x runs from -1 to 1 around the muzzle, from cheek to cheek."""
    turn = drawing[..., 0] * 1.45
    origins = stack(0, drawing[..., 1], 0.145 - 0.06 * drawing[..., 0] ** 2)
    return _lay(material, origins, stack(np.sin(turn), 0, np.cos(turn)), layer)


def _mouth(mood: Expression) -> Mesh:
    """Bared teeth, whose corners turn up in a grin and down in a roar."""
    x = np.linspace(-1, 1, 23)
    high = -0.092 + (0.024 - 0.034 * mood.shout + 0.014 * mood.smile) * np.abs(x) ** 2.5 + 0.012 * mood.shout
    closed = 0.013 + 0.018 * x**2 + 0.012 * mood.smile
    gap = (closed + mood.shout * (0.042 - 0.026 * x**2)) * (1 - x**8)
    teeth = np.minimum(gap, closed * (1 - mood.shout) + 0.012 * mood.shout)
    fang = array((0.42, 0.52, 0.62))
    root = np.interp(fang, x, high - gap)
    tusk = _on_muzzle("teeth", between(fang, root, root + (0, 0.004 + 0.018 * mood.shout, 0), 2), 3)
    gaps = []
    for place in (0.45, 0.72):
        edges = place + array((-0.008, 0.008))
        gaps.append(
            _on_muzzle("lines", between(edges, np.interp(edges, x, high - teeth), np.interp(edges, x, high), 3), 3)
        )
    return join(
        [
            _on_muzzle("lines", between(x * 1.03, high - gap - 0.003, high + 0.003, 5), 0),
            _on_muzzle("mouth", between(x, high - gap, high, 5), 1),
            _on_muzzle("teeth", between(x, high - teeth, high, 3), 2),
            (tusk + join(gaps)).paired(),
        ]
    )


def _nose() -> Mesh:
    x = np.linspace(-1, 1, 11)
    pad = between(x * 0.52, -0.062 + 0.03 * np.abs(x) ** 0.9, -0.04 + 0.012 * x**2, 3)
    return _on_muzzle("lines", pad, 1) + _on_muzzle(
        "lines", between(array((-0.022, 0.022)), np.full(2, -0.082), np.full(2, -0.058)), 1
    )


def face() -> Mesh:
    return morphing(lambda mood: _eye(mood).paired() + _mouth(mood) + _nose(), ["blink", "shout", "smile"])
