"""Ember's eyes, brows and mouth: a flat drawing, laid on the head in layers. Each morph is a redrawing."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ember import head
from kit.maths import Array, array, linear, spline, stack
from kit.mesh import Mesh, join
from kit.drawing import between, morphing, stroke
from kit.shapes import surface

LAYER = 0.00035
UPPER_LID = [(0.019, -0.009), (0.027, 0.004), (0.042, 0.0125), (0.060, 0.015), (0.075, 0.009)]
LOWER_LID = [(0.019, -0.009), (0.029, -0.018), (0.047, -0.0225), (0.066, -0.016), (0.075, 0.009)]
SHUT_LID = [(0.019, -0.009), (0.030, -0.013), (0.046, -0.0145), (0.062, -0.011), (0.075, -0.003)]


def _lay(material: str, drawing: Array, layer: int, color: str = "#ffffff") -> Mesh:
    grid = head.front(drawing[..., 0], drawing[..., 1])
    grid = grid + head.shading(grid) * LAYER * (layer + 1)
    # Winding must not depend on the expression, so it comes from the drawing's own axes.
    mesh = surface(material, grid, closed=False, inside=(0, 0, -9))
    return replace(mesh, normals=head.shading(mesh.points)).tinted(linear(color))


def _eye(blink: float, shout: float) -> Mesh:
    shut = spline(SHUT_LID, 24)
    upper = spline(array(UPPER_LID) - np.outer((0, 0.003, 0.003, 0.001, 0), (0, shout)), 24)
    upper, lower = (lid + (shut - lid) * blink for lid in (upper, spline(LOWER_LID, 24)))

    def opening(x: Array) -> tuple[Array, Array]:
        return np.interp(x, *lower.T), np.interp(x, *upper.T)

    def oval(centre: tuple[float, float], radii: tuple[float, float], layer: int, color: str) -> Mesh:
        angle = np.linspace(np.pi, 0, 13)
        x, half = centre[0] + radii[0] * np.cos(angle), radii[1] * np.sin(angle)
        low, high = (np.clip(centre[1] + sign * half, *opening(x)) for sign in (-1, 1))
        return _lay("eyes", between(x, low, high), layer, color)

    def lash(points: ArrayLike, widths: ArrayLike, count: int = 8) -> Mesh:
        return _lay("lashes", stroke(points, widths, count), 7)

    x = upper[:, 0]
    low, high = opening(x)
    corner = upper[-1]
    return join(
        [
            _lay("eyes", between(x, low, high), 0, "#fffaf6"),
            _lay("eyes", between(x, np.maximum(high - 0.0065, low), high, 2), 1, "#c9c0e0"),
            oval((0.0455, -0.003), (0.0148, 0.0200), 2, "#0b3446"),
            oval((0.0455, -0.004), (0.0128, 0.0172), 3, "#0f8791"),
            oval((0.0455, -0.0125), (0.0100, 0.0080), 4, "#5ff0cf"),
            oval((0.0455, -0.001), (0.0058, 0.0098), 5, "#0a1c30"),
            oval((0.0520, 0.0035), (0.0042, 0.0046), 6, "#ffffff"),
            oval((0.0390, -0.012), (0.0019, 0.0019), 6, "#ffffff"),
            lash(upper + (0, 0.0015), (0.0005, 0.004, 0.0058, 0.007, 0.0062), 20),
            lash([corner + (-0.008, 0.003), corner + (0.001, 0.003), corner + (0.008, 0.009)], (0.006, 0.006, 0)),
            lash(lower[:16:-1], (0.005, 0.003, 0)),
            lash(lower[7:17], (0, 0.0018, 0.0014, 0)),
            _lay("brows", stroke(upper[4:15] + (-0.002, 0.008), (0, 0.0011, 0)), 1),
        ]
    )


def _brow(shout: float) -> Mesh:
    line = array([(0.015, 0.019), (0.034, 0.029), (0.058, 0.039), (0.078, 0.038)])
    return _lay("brows", stroke(line - np.outer((0.008, 0.006, 0.001, 0), (0, shout)), (0.004, 0.0065, 0.005, 0)), 8)


def _mouth(shout: float) -> Mesh:
    t = np.linspace(-1, 1, 15)
    x = t * (0.0165 + 0.004 * shout)
    smirk = -0.0715 + 0.003 * t**2 - 0.0014 * t
    arch = np.sqrt(1 - t**2)
    high = smirk + arch * (0.0008 + 0.009 * shout) - 0.002 * shout
    low = smirk - arch**0.8 * (0.0009 + 0.021 * shout) - 0.002 * shout
    inner = slice(2, -2)
    teeth = between(x[inner], (high - 0.001 - 0.005 * shout * arch)[inner], (high - 0.001)[inner], 2)
    tongue = between(x[inner], (low + 0.001)[inner], (low + 0.001 + 0.011 * shout * arch**3)[inner], 3)
    lip = stroke([(-0.005, -0.0785), (0, -0.0793), (0.005, -0.0785)], (0, 0.0016, 0), 5) - (0, 0.021 * shout)
    return join(
        [
            _lay("mouth", between(x, low, high, 7), 1, "#5c1428"),
            _lay("mouth", teeth, 2, "#fffaf6"),
            _lay("mouth", tongue, 2, "#ec6f7c"),
            _lay("mouth", lip, 1, "#d0786f"),
        ]
    )


def _drawing(blink: float, shout: float) -> Mesh:
    nose = _lay("mouth", stroke([(0, -0.036), (0, -0.042), (0, -0.047)], (0, 0.0026, 0), 7), 1, "#b8625f")
    return (_eye(blink, shout) + _brow(shout)).paired() + _mouth(shout) + nose


def face() -> Mesh:
    return morphing(_drawing)
